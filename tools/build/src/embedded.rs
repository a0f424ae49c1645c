//! Builds the crate's own loaders, which it keeps as source.

use zxforge_asm::Assembly;
use zxforge_basic::Program;
use zxforge_model::Model;
use zxforge_source::{MemoryFiles, Sources};

/// Assembles Z80 source at `origin`. The caller has made sure that it fits there.
pub(crate) fn assemble(source: &str, origin: usize, constants: &[(&str, usize)]) -> Assembly {
    let defines = constants.iter().map(|&(name, value)| (name.to_owned(), value.to_string()));
    let options = zxforge_asm::Options {
        origin: origin as u16,
        defines: defines.collect(),
        ..Default::default()
    };
    let mut sources = Sources::default();
    let file = sources.add("loader.asm", source);
    let assembly = zxforge_asm::assemble(file, &mut sources, &MemoryFiles::default(), &options);
    assert!(!assembly.failed(), "a loader does not assemble: {:?}", assembly.diagnostics);
    assembly
}

/// Tokenizes BASIC, in which `\{CODE code}` stands for `code`.
pub(crate) fn tokenize(model: Model, source: &str, code: &[u8]) -> Program {
    let blocks = [("code".to_owned(), code.to_vec())].into();
    let options = zxforge_basic::Options { blocks, ..zxforge_basic::Options::new(model) };
    let mut sources = Sources::default();
    let file = sources.add("loader.bas", source);
    let program = zxforge_basic::tokenize(file, &mut sources, &MemoryFiles::default(), &options);
    assert!(!program.has_errors(), "a loader does not tokenize: {:?}", program.diagnostics);
    program
}
