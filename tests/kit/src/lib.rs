//! What zxforge's tests and benchmarks share.
#![allow(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

mod desktop;
mod machines;
mod programs;
mod sandbox;
mod suite;

pub use desktop::Desktop;
pub use machines::{StockRoms, boot, boot_with, rom, seconds};
pub use programs::{build, build_text, line_of, number_in, text_in, type_command, value_of};
pub use sandbox::{Ran, Sandbox, zxforge_path};
pub use suite::{Need, Suite};

use std::path::{Path, PathBuf};

const SHARED_VARIABLE: &str = "ZXFORGE_SHARED";

/// A path in this checkout.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("tests/kit").join(path)
}

/// A path in the folder of reference material that `ZXFORGE_SHARED` names.
pub fn shared(path: &str) -> PathBuf {
    let folder = std::env::var_os(SHARED_VARIABLE);
    Path::new(&folder.expect("set ZXFORGE_SHARED to the folder of reference material")).join(path)
}
