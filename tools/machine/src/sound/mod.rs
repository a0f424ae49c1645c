//! Sound. A machine only notes what changed and when; this turns that into samples or notes.

mod channel;
mod notes;
mod synthesiser;

pub use notes::{Note, Voice, notes};
pub use synthesiser::Synthesiser;

/// Something that alters the sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The beeper's cone moved out, or back.
    Speaker(bool),
    /// A register of the AY chip was written.
    Ay {
        /// 0 to 13.
        register: u8,
        /// Its new value.
        value: u8,
    },
}

/// The AY chip's registers, after the three pairs that set the tones.
pub(crate) mod ay {
    pub const MIXER: usize = 7;
    pub const VOLUMES: usize = 8;
    pub const ENVELOPE_PERIOD: usize = 11;
    pub const ENVELOPE_SHAPE: usize = 13;
    /// The chip's clock is the CPU's, divided by this.
    pub const DIVIDER: u32 = 2;
}
