//! The I/O ports.

use super::memory::Bank;
use super::{Board, EXROM_NOT_DOCK, Spectrum};
use crate::sound::Change;

const BORDER: u8 = 0x07;
const SPEAKER: u8 = 0x10;
const EAR: u8 = 0x40;

/// What a port leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Device {
    Ula,
    Chunks,
    Control,
    AySelect,
    AyData,
    Nothing,
}

/// A device, which answers when the address lines in `mask` are as in `address`.
#[derive(Clone, Copy)]
pub(crate) struct Port {
    pub mask: u16,
    pub address: u16,
    pub device: Device,
}

impl Spectrum {
    pub(super) fn device(&self, address: u16) -> Device {
        let port = self.design.ports.iter().find(|port| address & port.mask == port.address);
        port.map_or(Device::Nothing, |port| port.device)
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
                self.sockets.keys.scan(port) | self.design.high_bits | if ear { EAR } else { 0 }
            }
            Device::Chunks => self.chunks,
            Device::Control => self.control,
            Device::AyData => self.ay.read(self.sockets.keys.sticks(port)),
            Device::Nothing if self.design.has_floating_bus => {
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
