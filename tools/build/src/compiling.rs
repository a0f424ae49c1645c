//! What a build is told about compiling, and what it gives of each compiled program.

use std::sync::Arc;
use zxforge_compile::Compiled;
use zxforge_model::Model;

/// The KiB that a ZX81 or a TS1000 must have, and is taken to have unless something says otherwise.
pub(crate) const LEAST_RAM: u8 = 16;

/// What to compile beyond a recipe's own `compile = true`, and for what.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Compiling {
    /// Compiles every program that does not say `compile = false`.
    pub everything: bool,
    /// The machine that is to load the tape, if not the recipe's. Compiled code runs on only one.
    pub model: Option<Model>,
    /// Its RAM in KiB, likewise.
    pub ram: Option<u8>,
    /// Lines to pace in any program that has them, as `#pace` does.
    pub paces: Vec<(u16, f64)>,
    /// Whether only the messages are wanted. They are the same, but a turbo tape is hardly compressed.
    pub is_only_check: bool,
    /// The line at which to start any program that has no autostart, with its saved variables.
    pub autostart: Option<u16>,
}

/// What has taken the place of a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compilation {
    /// Where the original is among the [`parts`](crate::Built::parts).
    pub part: usize,
    /// Its code, and all that is known of that.
    pub compiled: Arc<Compiled>,
}
