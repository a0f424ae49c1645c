//! The I/O ports. The 48K decodes one address line, and the TS2068 the whole low byte.

use super::memory::Bank;
use super::{Board, EXROM_NOT_DOCK, Spectrum};
use crate::sound::Change;

const BORDER: u8 = 0x07;
const SPEAKER: u8 = 0x10;
const EAR: u8 = 0x40;
/// Bits 5 and 7 of the keyboard port, which float high on the 48K only.
const UNUSED: u8 = 0xA0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Device {
    Ula,
    Chunks,
    Control,
    AySelect,
    AyData,
    Nothing,
}

impl Spectrum {
    fn device(&self, port: u16) -> Device {
        match (self.design.is_timex, port as u8) {
            (false, low) if low & 1 == 0 => Device::Ula,
            (true, 0xFE) => Device::Ula,
            (true, 0xF4) => Device::Chunks,
            (true, 0xFF) => Device::Control,
            (true, 0xF5) => Device::AySelect,
            (true, 0xF6) => Device::AyData,
            _ => Device::Nothing,
        }
    }

    /// The middle two T-states of a port cycle, and the delays before its last.
    pub(super) fn await_port(&mut self, port: u16) {
        if matches!(self.device(port), Device::Ula | Device::Chunks | Device::Control) {
            self.wait_for_ula();
            self.t += 2;
        } else {
            self.spend(port, 1);
            self.spend(port, 1);
            self.spend(port, 0);
        }
    }

    pub(super) fn read_port(&mut self, port: u16) -> u8 {
        match self.device(port) {
            Device::Ula => {
                let now = self.now();
                let ear = self.sockets.deck.read(now).unwrap_or(self.ula & SPEAKER != 0);
                let unused = if self.design.is_timex { 0 } else { UNUSED };
                self.sockets.keys.scan(port) | unused | if ear { EAR } else { 0 }
            }
            Device::Chunks => self.chunks,
            Device::Control => self.control,
            Device::AyData => self.ay.read(self.sockets.keys.sticks(port)),
            Device::Nothing if !self.design.is_timex => {
                self.raster.floating_bus(self.t, &self.memory)
            }
            Device::AySelect | Device::Nothing => 0xFF,
        }
    }

    pub(super) fn write_port(&mut self, port: u16, value: u8) {
        let now = self.now();
        match self.device(port) {
            Device::Ula => {
                if (self.ula ^ value) & SPEAKER != 0 {
                    self.sockets.note_sound(now, Change::Speaker(value & SPEAKER != 0));
                }
                self.raster.set_border(self.t, value & BORDER);
                self.ula = value;
            }
            Device::Chunks => self.set_banks(value, self.control),
            Device::Control => {
                self.catch_up();
                self.set_banks(self.chunks, value);
            }
            Device::AySelect => self.ay.select(value),
            Device::AyData => {
                if let Some(change) = self.ay.write(value) {
                    self.sockets.note_sound(now, change);
                }
            }
            Device::Nothing => {}
        }
    }

    pub(super) fn set_banks(&mut self, chunks: u8, control: u8) {
        (self.chunks, self.control) = (chunks, control);
        self.memory
            .select(chunks, if control & EXROM_NOT_DOCK == 0 { Bank::Dock } else { Bank::Exrom });
    }
}
