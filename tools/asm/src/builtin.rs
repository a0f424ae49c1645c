//! The includes that name each machine's ports, system variables and ROM routines.

use crate::{Assembler, Symbol};
use std::collections::BTreeMap;
use std::path::Path;
use zxforge_model::{Computer, Model};
use zxforge_source::{MemoryFiles, Sources};

const RAM_START: i64 = 0x4000;

/// The name that messages give the machine's include, and its text.
pub fn include(computer: Computer) -> (&'static str, &'static str) {
    match computer.model() {
        Model::Zx80 => ("<zx80>", include_str!("../include/zx80.inc")),
        Model::Zx81 | Model::Ts1000 => ("<zx81>", include_str!("../include/zx81.inc")),
        Model::Ts2068 => (
            "<ts2068>",
            concat!(include_str!("../include/spectrum.inc"), include_str!("../include/ts2068.inc")),
        ),
        Model::Zx48 if computer == Computer::Zx128 => {
            ("<zx128>", include_str!("../include/zx128.inc"))
        }
        Model::Zx48 => (
            "<zx48>",
            concat!(include_str!("../include/spectrum.inc"), include_str!("../include/zx48.inc")),
        ),
    }
}

/// Whether `path` is the name that messages give one of the includes.
pub fn is_include(path: &Path) -> bool {
    Computer::ALL.iter().any(|&computer| path == Path::new(include(computer).0))
}

/// The routines of the machine's main ROM and its system variables, by address, under the names that
/// its include gives them.
pub fn rom_names(model: Model) -> BTreeMap<u16, String> {
    rom_names_for(model.into())
}

/// The same for any machine.
pub fn rom_names_for(computer: Computer) -> BTreeMap<u16, String> {
    let mut sources = Sources::default();
    let (path, text) = include(computer);
    let file = sources.add(path, text);
    let assembly = Assembler::default().assemble(file, &mut sources, &MemoryFiles::default());
    let is_address = |symbol: &Symbol| {
        symbol.name.starts_with("ROM_")
            || symbol.value >= RAM_START && !symbol.name.starts_with("PORT_")
    };
    let addresses = assembly.symbols.into_iter().filter(is_address);
    addresses.map(|symbol| (symbol.value as u16, symbol.name)).collect()
}
