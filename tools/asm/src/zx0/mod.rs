//! ZX0, Einar Saukas's format for compressed data, in its version 2. [`DECODER`] describes it.
//!
//! ```
//! use zxforge_asm::zx0;
//!
//! let packed = zx0::pack(&[0x55; 1000]).unwrap();
//! assert!(packed.bytes.len() < 10);
//! ```

mod check;
mod recent;
mod search;

pub use check::verify;
pub(crate) use recent::pack_or_recall;

/// The source of the Z80 routine `unzx0`, which `include <zx0>` assembles.
pub const DECODER: &str = include_str!("../../include/zx0.inc");

/// The time to find the best packing grows with the square of the length. Past this, matches are
/// looked for only nearby.
const LONGEST_THOROUGH: usize = 24 << 10;
const ADJACENT: usize = 2;
const NEARBY: usize = 17 * 128;
/// The longest distance that the format can hold.
const FURTHEST: usize = 255 * 128;

/// Packed bytes, and what unpacking them takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The bytes.
    pub bytes: Vec<u8>,
    /// How far ahead of their destination they must start, where they overlap it.
    pub lead: usize,
    /// At most, on a Z80 that the display holds up.
    pub t_states: usize,
}

impl Packed {
    /// Bytes that stay as they are, and so take nothing to unpack.
    pub fn verbatim(bytes: Vec<u8>) -> Self {
        Self { bytes, lead: 0, t_states: 0 }
    }
}

/// The length of data that cannot be packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("ZX0 holds from 1 to 65535 bytes, and there are {0}")]
pub struct WrongLength(usize);

/// Packs data, and unpacks it again to be sure.
pub fn pack(data: &[u8]) -> Result<Packed, WrongLength> {
    let reach = match data.len() {
        // A fuzzer tries thousands of layouts, and a poor packing tests them as well.
        _ if cfg!(fuzzing) => ADJACENT,
        ..=LONGEST_THOROUGH => FURTHEST,
        _ => NEARBY,
    };
    pack_within(data, reach)
}

/// The same in a moment, with little but runs made shorter. It is never smaller than [`pack`]'s.
pub fn pack_roughly(data: &[u8]) -> Result<Packed, WrongLength> {
    pack_within(data, ADJACENT)
}

fn pack_within(data: &[u8], reach: usize) -> Result<Packed, WrongLength> {
    if let length @ (0 | 0x10000..) = data.len() {
        return Err(WrongLength(length));
    }
    Ok(verify(search::pack(data, reach), data).expect("what is packed unpacks"))
}
