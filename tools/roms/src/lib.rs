//! ROM images: which there are, where they are on this computer, and how to get them.
//!
//! The project holds no ROM. An image is known by its SHA-1, whatever its file is called.

mod catalogue;
mod download;
mod error;
mod npm;
mod store;

pub use catalogue::{CATALOGUE, Rom};
pub use error::Error;
pub use store::{Firmware, Store};
