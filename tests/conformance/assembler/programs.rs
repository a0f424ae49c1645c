//! Whole programs, made at random, through a dialect and through its own assembler.

use super::grammar::Grammar;
use std::collections::BTreeMap;
use std::process::Command;
use zxforge_testkit::Sandbox;

const PROGRAMS: u64 = 300;
/// The warnings that excuse other bytes, which name a bug of the peer's.
const EXCUSE: &str = "may write other bytes than these";
/// The files that the programs write. The first tape is there beforehand.
const FILES: [&str; 6] = ["raw.bin", "a.bin", "b.bin", "c.bin", "old.tap", "b.tap"];
const OLD_TAPE: [u8; 5] = [3, 0, 0xFF, 1, 0xFE];

const COMMON: &str = include_str!("grammars/common.txt");
const PASMO: &str = include_str!("grammars/pasmo.txt");

#[derive(Clone, Copy)]
pub struct Comparison {
    pub name: &'static str,
    pub program: &'static str,
    /// Its arguments to make `raw.bin` of `in.asm`, and the options that mean the same to us.
    arguments: &'static str,
    options: &'static str,
    grammars: &'static [&'static str],
}

pub const COMPARISONS: [Comparison; 4] = [
    Comparison {
        name: "sjasmplus",
        program: "sjasmplus",
        arguments: "--raw=raw.bin in.asm",
        options: "--dialect sjasmplus",
        grammars: &[COMMON, include_str!("grammars/sjasmplus.txt")],
    },
    Comparison {
        name: "pasmo",
        program: "pasmo",
        arguments: "in.asm raw.bin",
        options: "--dialect pasmo",
        grammars: &[COMMON, PASMO],
    },
    Comparison {
        name: "pasmo_alocal",
        program: "pasmo",
        arguments: "--alocal in.asm raw.bin",
        options: "--dialect pasmo --alocal",
        grammars: &[COMMON, PASMO, include_str!("grammars/alocal.txt")],
    },
    Comparison {
        name: "uz80as",
        program: "uz80as",
        arguments: "in.asm raw.bin",
        options: "--dialect tasm",
        grammars: &[COMMON, include_str!("grammars/tasm.txt")],
    },
];

type Files = BTreeMap<&'static str, Vec<u8>>;

impl Comparison {
    /// Whatever the peer assembles, we do too, and write the same files.
    pub fn run(self) {
        let grammar = Grammar::of(self.grammars);
        let (mut equal, mut excused) = (0, 0);
        for seed in 0..PROGRAMS {
            let source = grammar.program(seed);
            let Some(theirs) = self.theirs(&source) else { continue };
            let (ours, said) = self.ours(&source);
            match FILES.into_iter().find(|name| ours.get(name) != theirs.get(name)) {
                None => equal += 1,
                Some(_) if said.contains(EXCUSE) => excused += 1,
                Some(name) => panic!("seed {seed} gives another {name}:\n{source}\n{said}"),
            }
        }
        println!("{}: {equal} equal and {excused} excused, of {PROGRAMS}", self.name);
        assert!(equal > PROGRAMS * 9 / 10, "only {equal} programs were compared");
    }

    fn theirs(self, source: &str) -> Option<Files> {
        let sandbox = with_source(source);
        let mut command = Command::new(self.program);
        command.args(self.arguments.split(' ')).current_dir(sandbox.path(""));
        command.output().unwrap().status.success().then(|| files_in(&sandbox))
    }

    fn ours(self, source: &str) -> (Files, String) {
        let sandbox = with_source(source);
        let said = sandbox.run(&format!("asm in.asm {} -o raw.bin", self.options)).stderr;
        // Without `-o`, it writes the files that the source names.
        let said_then = sandbox.run(&format!("asm in.asm {}", self.options)).stderr;
        (files_in(&sandbox), said + &said_then)
    }
}

fn with_source(source: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("in.asm", source);
    sandbox.write("old.tap", OLD_TAPE);
    sandbox
}

fn files_in(sandbox: &Sandbox) -> Files {
    let written = FILES.into_iter().filter(|name| sandbox.path(name).exists());
    written.map(|name| (name, sandbox.read(name))).collect()
}
