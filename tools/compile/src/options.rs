//! What the compiler is told about a program's surroundings.

/// How a program is loaded, and with what. Start from the default, and set what matters.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The line at which it starts once loaded. Without one, it starts at its first.
    pub autostart: Option<u16>,
    /// The variables that were saved with it, without their end mark.
    pub variables: Vec<u8>,
    /// The blocks that are loaded with it, each after its address.
    pub blocks: Vec<(u16, Vec<u8>)>,
    /// The machine's RAM in KiB. Without it, a ZX81 or a TS1000 has 16K.
    pub ram: Option<u8>,
    /// Lines that are to be started no more than so many times a second.
    pub paces: Vec<(u16, f64)>,
}
