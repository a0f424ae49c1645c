//! The assembler and the disassembler, through their public interface.

mod compression;
mod descriptions;
mod disassembly;
mod fixtures;
mod hostile;
mod hosts;
mod images;
mod pages;
mod reading;
mod references;

use proptest::test_runner::{Config, RngSeed};
use zxforge_asm::{Assembler, Assembly};
use zxforge_source::{MemoryFiles, Sources};

/// An assembly with its sources. The main one is called `a.asm`.
struct Run {
    assembly: Assembly,
    sources: Sources,
}

/// So many cases of a property, which are the same on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2068), failure_persistence: None, ..Config::default() }
}

/// The default assembler, with a few settings changed.
fn assembler(change: impl FnOnce(&mut Assembler)) -> Assembler {
    let mut assembler = Assembler::default();
    change(&mut assembler);
    assembler
}

impl Run {
    fn of(text: impl Into<Vec<u8>>) -> Self {
        Self::with(text, &MemoryFiles::default(), &Assembler::default())
    }

    fn with(text: impl Into<Vec<u8>>, files: &MemoryFiles, assembler: &Assembler) -> Self {
        let mut sources = Sources::default();
        let file = sources.add("a.asm", text);
        Self { assembly: assembler.assemble(file, &mut sources, files), sources }
    }

    /// Every diagnostic, as a terminal would show it.
    fn said(&self) -> String {
        let rendered =
            self.assembly.diagnostics.iter().map(|it| it.render(&self.sources, false) + "\n");
        rendered.collect()
    }

    /// The bytes of an assembly that had nothing to say.
    #[track_caller]
    fn bytes(self) -> Vec<u8> {
        assert_eq!(self.said(), "");
        self.assembly.bytes
    }

    /// The message of its first error.
    #[track_caller]
    fn error(&self) -> &str {
        let error = self.assembly.diagnostics.iter().find(|it| it.is_error());
        &error.expect("it should have failed").message
    }
}
