//! ROM images: which there are, where they are on this computer, and how to get them.
//!
//! The project holds no ROM. An image is known by its SHA-1, whatever its file is called.
//! On WebAssembly there is only the catalogue.
#![cfg_attr(target_family = "wasm", expect(dead_code, reason = "nothing there fetches an image"))]

mod catalogue;
#[cfg(not(target_family = "wasm"))]
mod download;
mod error;
#[cfg(not(target_family = "wasm"))]
mod npm;
#[cfg(not(target_family = "wasm"))]
mod store;

pub use catalogue::{CATALOGUE, Rom};
pub use error::{Error, FirmwareError};
#[cfg(not(target_family = "wasm"))]
pub use store::{Firmware, Store};
