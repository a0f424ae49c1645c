//! Compiles Sinclair BASIC to Z80 code that does what the ROM would have done.

mod compiled;
mod options;
mod runtime;

pub use compiled::{Compiled, Site, Slot};
pub use options::Options;

use zxforge_basic::syntax::Tree;
use zxforge_source::Diagnostic;

/// Compiles a program, or gives every reason why it cannot be.
pub fn compile(_tree: &Tree, _options: &Options) -> Result<Compiled, Vec<Diagnostic>> {
    Err(vec![Diagnostic::error("the compiler has no code generator")])
}
