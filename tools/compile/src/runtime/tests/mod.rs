//! The library against the ROMs, a routine at a time.

mod numbers;
mod screen;

use super::{Feature, chosen_lines, files, link, routines_in};
use std::collections::HashSet;
use zxforge_asm::{Assembler, Assembly};
use zxforge_model::Computer;
use zxforge_source::{MemoryFiles, Sources};

/// Assembles some code at `origin`, with what it needs of the library.
fn assemble(computer: Computer, origin: u16, code: &str) -> Assembly {
    let linked = link(code, &Feature::of(computer));
    let source = format!(" include <machine>\n{}{code}\n{}", linked.constants, linked.code);
    let mut assembler = Assembler::default();
    (assembler.model, assembler.ram) = (Some(computer.model()), computer.fixed_ram());
    assembler.origin = origin;
    let mut sources = Sources::default();
    let file = sources.add("test.asm", source);
    let assembly = assembler.assemble(file, &mut sources, &MemoryFiles::default());
    let lines = assembly.diagnostics.iter().map(|it| (&it.message, it.span.map(|at| &sources[at])));
    assert_eq!(lines.collect::<Vec<_>>(), []);
    assembly
}

#[test]
fn only_what_is_named_is_linked() {
    let assembly = assemble(Computer::Zx48, 0x8000, " jp out_of_data ; not invalid_colour");
    assert_eq!(assembly.bytes, [0xC3, 0x03, 0x80, 0xCF, 13]);
}

/// The linker would take one of the two, and the assembler would never see the other.
#[test]
fn no_two_routines_have_one_name() {
    for computer in [Computer::Zx81, Computer::Zx48, Computer::Zx128, Computer::Ts2068] {
        let features = Feature::of(computer);
        let routines = files::all().flat_map(|text| routines_in(&chosen_lines(text, &features)));
        let mut seen = HashSet::new();
        let twice: Vec<_> =
            routines.flat_map(|it| it.labels).filter(|&it| !seen.insert(it)).collect();
        assert_eq!(twice, [""; 0], "{computer}");
    }
}
