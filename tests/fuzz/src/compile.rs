//! The BASIC compiler. It may refuse a program, but not for a fault of its own.

use crate::pick;
use zxforge_basic::syntax::Tree;
use zxforge_basic::tokenize_for;
use zxforge_compile::Options;
use zxforge_model::Computer;
use zxforge_source::{MemoryFiles, Sources};

const COMPUTERS: [Computer; 4] =
    [Computer::Zx81, Computer::Zx48, Computer::Zx128, Computer::Ts2068];

/// A source, if it is text. Otherwise a program's lines, and then its variables.
pub fn compile(data: &[u8]) {
    let (computer, mut options) = (pick(&COMPUTERS, data), Options::default());
    options.autostart = pick(&[None, Some(0), Some(100)], data);
    let bytes = std::str::from_utf8(data).map_or(data.to_vec(), |text| tokenized(computer, text));
    let end = Tree::from_bytes(computer, &bytes).lines().last().map_or(0, |it| it.range().end);
    options.variables = bytes[end..].to_vec();
    let refusals = zxforge_compile::compile(&Tree::from_bytes(computer, &bytes[..end]), &options);
    for refusal in refusals.err().into_iter().flatten() {
        assert!(!refusal.message.contains("does not assemble"), "{}", refusal.message);
    }
}

fn tokenized(computer: Computer, text: &str) -> Vec<u8> {
    let (mut sources, options) =
        (Sources::default(), zxforge_basic::Options::new(computer.model()));
    let file = sources.add("a.bas", text);
    tokenize_for(computer, file, &mut sources, &MemoryFiles::default(), &options).bytes
}
