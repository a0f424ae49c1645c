//! From sources to tapes, and back.

mod image;
mod name;
mod target;

pub use image::{Code, Image, Program, code_blocks, programs};
pub use name::{NameError, name_codes, name_from_path, name_text};
pub use target::{family_of, model_for};
