//! The assembler against other assemblers, and against what they are recorded as doing.

mod dialects;
mod grammar;
mod opcodes;
mod programs;

use std::process::Command;
use zxforge_asm::{Assembler, Assembly, Dialect};
use zxforge_source::{MemoryFiles, Sources};
use zxforge_testkit::{Need, Sandbox, Suite};

pub fn add_to(suite: &mut Suite) {
    for peer in [Peer::Z80ASM, Peer::PASMO, Peer::SJASMPLUS] {
        let name = format!("assembler::every_opcode_agrees_with_{}", peer.program);
        suite.add(&name, &[Need::Program(peer.program)], move || opcodes::agree_with(peer));
    }
    for (peer, dialect) in [(Peer::PASMO, Dialect::Pasmo), (Peer::SJASMPLUS, Dialect::Sjasmplus)] {
        let name = format!("assembler::random_expressions_agree_with_{}", peer.program);
        suite.add(&name, &[Need::Program(peer.program)], move || {
            dialects::expressions_agree(peer, dialect)
        });
    }
    for comparison in programs::COMPARISONS {
        let name = format!("assembler::random_programs_agree_with_{}", comparison.name);
        suite.add(&name, &[Need::Program(comparison.program)], move || comparison.run());
    }
    suite.add(
        "assembler::t_states_agree_with_recorded_steps",
        &[Need::Shared],
        opcodes::take_the_recorded_time,
    );
    suite.add(
        "assembler::each_dialect_gives_its_recorded_bytes",
        &[Need::Shared],
        dialects::give_the_recorded_bytes,
    );
}

/// Another assembler, and its arguments to make `out.bin` of `in.asm`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Peer {
    program: &'static str,
    arguments: &'static str,
}

impl Peer {
    const Z80ASM: Self = Self { program: "z80asm", arguments: "in.asm -o out.bin" };
    const PASMO: Self = Self { program: "pasmo", arguments: "in.asm out.bin" };
    const SJASMPLUS: Self = Self { program: "sjasmplus", arguments: "--raw=out.bin in.asm" };

    fn assemble(self, source: &str) -> Vec<u8> {
        let sandbox = Sandbox::default();
        sandbox.write("in.asm", source);
        let mut command = Command::new(self.program);
        let output =
            command.args(self.arguments.split(' ')).current_dir(sandbox.path("")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        sandbox.read("out.bin")
    }

    /// Checks that each line makes the same bytes here and there.
    fn assert_agrees(self, lines: &[String], dialect: Dialect) {
        let source = lines.join("\n") + "\n";
        let (ours, theirs) = (assembled(&source, dialect), self.assemble(&source));
        assert!(!ours.failed(), "{:?}", ours.diagnostics);
        assert_eq!(ours.map.len(), lines.len());
        for (line, at) in lines.iter().zip(&ours.map) {
            let range = usize::from(at.address)..usize::from(at.address) + at.length as usize;
            assert_eq!(ours.bytes.get(range.clone()), theirs.get(range), "{line}");
        }
        assert_eq!(ours.bytes.len(), theirs.len());
    }
}

fn assembled(source: &str, dialect: Dialect) -> Assembly {
    let mut sources = Sources::default();
    let file = sources.add("in.asm", source);
    let mut assembler = Assembler::default();
    assembler.dialect = Some(dialect);
    assembler.assemble(file, &mut sources, &MemoryFiles::default())
}
