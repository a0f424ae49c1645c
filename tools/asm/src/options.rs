//! What the host decides.

use crate::Dialect;
use std::path::PathBuf;
use zxforge_model::Model;

/// How to assemble a source.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Without one, a source that is plainly TASM's or sjasmplus's is read as that, with a note, and
    /// any other as our own.
    pub dialect: Option<Dialect>,
    /// The machine that `include <machine>` describes.
    pub model: Option<Model>,
    /// Where to look for a file that is not beside the one that names it.
    pub include_folders: Vec<PathBuf>,
    /// Names and their values, as `-D` gives them. A number makes a constant, and any other text
    /// is put in the name's place.
    pub defines: Vec<(String, String)>,
    /// The address of code that comes before any `org`.
    pub origin: u16,
    /// Whether to keep what [`Assembly::listing`](crate::Assembly::listing) and
    /// [`Assembly::sld`](crate::Assembly::sld) need.
    pub listing: bool,
}
