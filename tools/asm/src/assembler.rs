//! What the host decides.

use crate::{Assembly, Dialect, solve};
use std::path::PathBuf;
use zxforge_model::Model;
use zxforge_source::{FileId, Files, Sources};

/// How to assemble a source. Start from the default, and set what matters.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub struct Assembler {
    /// Without one, a source that is plainly TASM's or sjasmplus's is read as that, with a note, and
    /// any other as our own.
    pub dialect: Option<Dialect>,
    /// The machine that `include <machine>` describes.
    pub model: Option<Model>,
    /// Its RAM in KiB, which tells the 128K Spectrum from the 48K.
    pub ram: Option<u8>,
    /// Where to look for a file that is not beside the one that names it.
    pub include_folders: Vec<PathBuf>,
    /// Names and their values, as `-D` gives them. A number makes a constant, and any other text
    /// is put in the name's place.
    pub defines: Vec<(String, String)>,
    /// The address of code that comes before any `org`.
    pub origin: u16,
    /// The page of a 128K Spectrum that is at $C000 until the source names another.
    pub page: Option<u8>,
    /// The address to call, as an expression, in place of any that the source gives.
    pub entry: Option<String>,
    /// Whether a name that starts with `_` is local to the stretch between two other labels, as with
    /// pasmo's `--alocal`.
    pub auto_locals: bool,
    /// Whether to keep what [`Assembly::listing`] and [`Assembly::sld`] need.
    pub listing: bool,
    /// Whether to find [`Assembly::names`].
    pub references: bool,
    /// Whether `zx0` hardly compresses, which is much quicker where only the names matter.
    pub packs_roughly: bool,
}

impl Assembler {
    /// Assembles `file`, and adds what it includes to `sources`.
    pub fn assemble(&self, file: FileId, sources: &mut Sources, files: &dyn Files) -> Assembly {
        solve::assemble(file, sources, files, self)
    }
}
