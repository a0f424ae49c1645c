//! What differs between the families of machine, as far as a script can tell.

use zxforge_model::{Charset, Model};

pub(crate) struct Family {
    /// Whether numbers are in floating point. If not, they are whole.
    pub has_fractions: bool,
    /// Whether the ROM makes its picture with IX and AF', so that a routine must leave them alone.
    pub picture_takes_registers: bool,
}

impl Family {
    pub fn of(model: Model) -> Self {
        match model.charset() {
            Charset::Zx80 => Self { has_fractions: false, picture_takes_registers: true },
            Charset::Zx81 => Self { has_fractions: true, picture_takes_registers: true },
            Charset::Spectrum => Self { has_fractions: true, picture_takes_registers: false },
        }
    }
}
