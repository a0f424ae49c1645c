//! Builds the crate's own loaders, which it keeps as source.

use zxforge_asm::Assembly;
use zxforge_basic::Program;
use zxforge_model::Model;
use zxforge_source::{MemoryFiles, Sources};

const Z80_SOURCES: [(&str, &str); 8] = [
    ("cartridge.asm", include_str!("../z80/cartridge.asm")),
    ("launch.asm", include_str!("../z80/launch.asm")),
    ("newlines.asm", include_str!("../z80/newlines.asm")),
    ("return.asm", include_str!("../z80/return.asm")),
    ("snapshot.asm", include_str!("../z80/snapshot.asm")),
    ("turbo.asm", include_str!("../z80/turbo.asm")),
    ("turbo81.asm", include_str!("../z80/turbo81.asm")),
    ("unpack81.asm", include_str!("../z80/unpack81.asm")),
];

/// Assembles one of the Z80 sources at `origin`. The caller has made sure that it fits there.
pub(crate) fn assemble(name: &str, origin: usize, constants: &[(&str, usize)]) -> Assembly {
    let defines = constants.iter().map(|&(name, value)| (name.to_owned(), value.to_string()));
    let mut assembler = zxforge_asm::Assembler::default();
    (assembler.origin, assembler.defines) = (origin as u16, defines.collect());
    let mut sources = Sources::default();
    let with = |files: MemoryFiles, (name, text)| files.with(name, text);
    let files = Z80_SOURCES.into_iter().fold(MemoryFiles::default(), with);
    let file = sources.load(&files, name.as_ref()).expect("one of the sources");
    let assembly = assembler.assemble(file, &mut sources, &files);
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
