//! Tapes of the ZX80, ZX81, ZX Spectrum and Timex Sinclair 2068.
//!
//! A [`Tape`] is a list of [`Block`]s. It is read from and written to any [`Format`], and a
//! [`Player`] turns it into [`Pulse`]s.
//!
//! ```
//! use zxtape::{Format, Header, Player, Tape};
//!
//! let code = [0xC9];
//! let header = Header::code(b"return", code.len() as u16, 32768);
//! let tape = Tape::from_iter(header.with_data(&code));
//!
//! let tzx = tape.write(Format::Tzx)?.bytes;
//! assert_eq!(Tape::read(&tzx, Format::Tzx)?, tape);
//!
//! let first = Player::new(tape).pulses().next().unwrap();
//! assert_eq!(first.t_states, 2168);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read or write an image file | [`Tape::read`], [`Tape::write`] |
//! | feed an emulator | [`Player`], and [`Block::rom_data`] to load at once |
//! | keep what a program saves | [`Block::spectrum`], [`Block::zx81`], [`Block::zx80`] |
//! | see the bytes in tones, pulses and recordings | [`Tape::contents`] |
//! | see a Spectrum tape's files | [`Tape::spectrum_files`] |
//! | make or open a ZX80 or ZX81 program | [`MemoryImage`] |
//! | read or write a file of pulses | [`pzx`], [`csw`] |
//! | write or recover audio | [`wav`] |
//!
//! Writing back a [`Format`]'s file that was read without error gives the same bytes. No input makes a reader
//! panic, and no length field decides an allocation before its bytes are known to be there.
//! All times are in T-states of [`CLOCK_HZ`], whatever the machine.

mod block;
mod contents;
pub mod csw;
mod decode;
mod error;
mod format;
mod generalized;
mod image;
mod loss;
mod order;
mod player;
pub mod pzx;
mod signal;
mod simple;
mod spectrum;
mod splice;
mod tap;
mod tape;
mod timing;
mod tzx;
pub mod wav;
mod zx8x;

pub use block::{Bits, Block, RomData};
pub use contents::{Contents, Item};
pub use csw::Csw;
pub use error::{Damaged, Fault, ReadError, WriteError};
pub use format::{Family, Format};
pub use generalized::{Generalized, Polarity, Symbol, SymbolTable};
pub use image::{ImageError, MemoryImage, Part, Setting, SystemVariable, Zx8x};
pub use loss::Loss;
pub use order::{FlowError, PlayOrder};
pub use player::{Event, Level, Player, Pulse};
pub use spectrum::{FileKind, Header, Packet, SpectrumFile};
pub use tape::{Tape, Written};
pub use timing::Timing;
pub use zx8x::zx81_name;

/// T-states in a second.
pub const CLOCK_HZ: u32 = 3_500_000;
