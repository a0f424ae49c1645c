//! The registers of the AY-3-8912. Its sound is made outside the machine, from their changes.

use crate::sound::{Change, ay};
use serde::{Deserialize, Serialize};

/// The bits that each register has.
const WIDTHS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];
const IO_PORT: usize = 14;
/// In the mixer register.
const PORT_IS_OUTPUT: u8 = 0x40;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Ay {
    pub registers: [u8; 16],
    pub selected: u8,
}

impl Ay {
    pub fn new(registers: [u8; 16], selected: u8) -> Self {
        Self { registers: std::array::from_fn(|it| registers[it] & WIDTHS[it]), selected }
    }

    pub fn select(&mut self, register: u8) {
        self.selected = register;
    }

    /// `pins` is what is put on the chip's port.
    pub fn read(&self, pins: u8) -> u8 {
        match usize::from(self.selected) {
            IO_PORT if self.registers[ay::MIXER] & PORT_IS_OUTPUT == 0 => pins,
            IO_PORT => pins & self.registers[IO_PORT],
            register => self.registers.get(register).copied().unwrap_or(0xFF),
        }
    }

    /// Whether a read gives the chip's port.
    pub fn shows_pins(&self) -> bool {
        usize::from(self.selected) == IO_PORT
    }

    /// What would make another chip sound like this one.
    pub fn changes_from_rest(&self) -> impl Iterator<Item = Change> {
        (0..)
            .zip(self.registers)
            .take(IO_PORT)
            .map(|(register, value)| Change::Ay { register, value })
    }

    /// Gives the change, if it can be heard.
    pub fn write(&mut self, value: u8) -> Option<Change> {
        let register = usize::from(self.selected);
        let value = value & WIDTHS.get(register)?;
        self.registers[register] = value;
        (register < IO_PORT).then_some(Change::Ay { register: self.selected, value })
    }
}
