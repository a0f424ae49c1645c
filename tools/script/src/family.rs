//! What differs between the families of machine, as far as a script can tell.

use zxforge_model::{Charset, Model};

pub(crate) struct Family {
    /// Whether numbers are in floating point. If not, they are whole.
    pub has_fractions: bool,
    /// The lowest subscript of an array of numbers.
    pub first_subscript: usize,
    /// Whether a string variable starts with its length. If not, it ends with a quote.
    pub strings_have_lengths: bool,
    /// What stands for a quote inside a string.
    pub quote: u8,
    /// Whether the ROM makes its picture with IX and AF', so that a routine must leave them alone.
    pub picture_takes_registers: bool,
}

impl Family {
    pub fn of(model: Model) -> Self {
        match model.charset() {
            Charset::Zx80 => Self {
                has_fractions: false,
                first_subscript: 0,
                strings_have_lengths: false,
                quote: 0x01,
                picture_takes_registers: true,
            },
            Charset::Zx81 => Self {
                has_fractions: true,
                first_subscript: 1,
                strings_have_lengths: true,
                quote: 0xC0,
                picture_takes_registers: true,
            },
            Charset::Spectrum => Self {
                has_fractions: true,
                first_subscript: 1,
                strings_have_lengths: true,
                quote: b'"',
                picture_takes_registers: false,
            },
        }
    }
}
