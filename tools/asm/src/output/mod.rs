//! The texts that describe an assembly: its listing, its symbols and its data for a debugger.

mod hex;
mod listing;
mod sld;

pub use hex::hex_file;
pub use listing::ListedStatement;
pub use sld::DebuggerComment;

use crate::{Assembly, SymbolKind};
use std::fmt::Write;

impl Assembly {
    /// The source's own symbols as `equ` lines, which any of the dialects can include.
    pub fn symbol_file(&self) -> String {
        let mut text = String::new();
        for symbol in self.symbols.iter().filter(|symbol| symbol.kind != SymbolKind::Builtin) {
            let sign = if symbol.value < 0 { "-" } else { "" };
            let name = format!("{}:", symbol.name);
            let _ = writeln!(text, "{name:<23} equ {sign}${:04X}", symbol.value.unsigned_abs());
        }
        text
    }
}
