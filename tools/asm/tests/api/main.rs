//! The assembler and the disassembler, through their public interface.

mod descriptions;
mod disassembly;
mod fixtures;
mod hostile;
mod images;
mod reading;

use zxforge_asm::{Assembly, Options, assemble};
use zxforge_source::{MemoryFiles, Sources};

/// An assembly with its sources. The main one is called `a.asm`.
struct Run {
    assembly: Assembly,
    sources: Sources,
}

impl Run {
    fn of(text: impl Into<Vec<u8>>) -> Self {
        Self::with(text, &MemoryFiles::default(), &Options::default())
    }

    fn with(text: impl Into<Vec<u8>>, files: &MemoryFiles, options: &Options) -> Self {
        let mut sources = Sources::default();
        let file = sources.add("a.asm", text);
        Self { assembly: assemble(file, &mut sources, files, options), sources }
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
