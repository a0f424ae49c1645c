//! The I/O ports.

use super::memory::{Switches, paging};
use super::{Board, EXROM_NOT_DOCK, Spectrum};
use crate::Keys;
use crate::sound::Change;
use zxforge_model::AddOn;

const BORDER: u8 = 0x07;
const SPEAKER: u8 = 0x10;
const EAR: u8 = 0x40;
/// What the AY's port reads on a 128K, with no keypad and nothing on the serial line.
const IDLE_PINS: u8 = 0xBF;

/// What a port leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Device {
    Ula,
    /// The TS2068's choice of chunks.
    Chunks,
    /// Its video mode, interrupt and bank.
    Control,
    /// The 128K's choice of pages.
    Paging,
    AySelect,
    AyData,
    /// As the 128K wires the chip: a write selects a register, and a read gives it.
    AySelectOrRead,
    AyWrite,
    Kempston,
}

/// A device, which answers when the address lines in `mask` are as in `address`.
#[derive(Clone, Copy)]
pub(crate) struct Port {
    pub mask: u16,
    pub address: u16,
    pub device: Device,
}

impl Port {
    pub const ULA: Self = Self { mask: 0x0001, address: 0, device: Device::Ula };
    pub const PAGING: Self = Self { mask: 0x8002, address: 0, device: Device::Paging };
    pub const AY_SELECT: Self =
        Self { mask: 0xC002, address: 0xC000, device: Device::AySelectOrRead };
    pub const AY_WRITE: Self = Self { mask: 0xC002, address: 0x8000, device: Device::AyWrite };
    const KEMPSTON: Self = Self { mask: 0x0020, address: 0, device: Device::Kempston };

    pub(super) fn of(add_on: AddOn) -> &'static [Self] {
        match add_on {
            AddOn::Kempston => &[Self::KEMPSTON],
            AddOn::Ay => &[Self::AY_SELECT, Self::AY_WRITE],
            _ => &[],
        }
    }

    fn answers(self, address: u16) -> bool {
        address & self.mask == self.address
    }
}

impl Spectrum {
    pub(super) fn has(&self, device: Device) -> bool {
        self.ports.iter().any(|port| port.device == device)
    }

    /// Few address lines are decoded, so one port may lead to several.
    fn devices(&self, address: u16) -> impl Iterator<Item = Device> {
        self.ports.iter().filter(move |port| port.answers(address)).map(|port| port.device)
    }

    /// The middle two T-states of a port cycle, and the delays before its last.
    pub(super) fn await_port(&mut self, port: u16) {
        if self.devices(port).any(|it| matches!(it, Device::Ula | Device::Chunks | Device::Control))
        {
            self.wait_for_ula();
            self.t += 2;
        } else {
            self.spend(port, 1);
            self.spend(port, 1);
            self.spend(port, 0);
        }
    }

    pub(super) fn read_port(&mut self, port: u16) -> u8 {
        let value = match self.source_of(port) {
            Some(Device::Ula) => {
                let now = self.now();
                let ear = self.sockets.deck.read(now).unwrap_or(self.ula & SPEAKER != 0);
                self.sockets.keys.scan(port) | self.design.high_bits | if ear { EAR } else { 0 }
            }
            Some(Device::Chunks) => self.memory.switches().chunks,
            Some(Device::Control) => self.control,
            Some(Device::AyData) => self.ay.read(self.sockets.keys.sticks(port)),
            Some(Device::AySelectOrRead) => self.ay.read(IDLE_PINS),
            Some(Device::Kempston) => self.sockets.keys.kempston(),
            _ if self.design.has_floating_bus => {
                self.raster.floating_bus(self.t, self.memory.screen())
            }
            _ => 0xFF,
        };
        // The latch does not tell a read from a write, and takes whatever is on the bus.
        if self.devices(port).any(|device| device == Device::Paging) {
            self.write_device(Device::Paging, value);
        }
        value
    }

    /// The device that puts a byte on the bus when a port is read.
    fn source_of(&self, port: u16) -> Option<Device> {
        self.devices(port)
            .find(|it| !matches!(it, Device::Paging | Device::AySelect | Device::AyWrite))
    }

    pub(super) fn keys_on_port(&self, port: u16) -> Keys {
        match self.source_of(port) {
            Some(Device::Ula) => Keys::on_keyboard_port(port),
            Some(Device::AyData) if self.ay.shows_pins() => Keys::on_stick_port(port),
            Some(Device::Kempston) => Keys::FIRST_STICK,
            _ => Keys::NONE,
        }
    }

    pub(super) fn write_port(&mut self, address: u16, value: u8) {
        for index in 0..self.ports.len() {
            if self.ports[index].answers(address) {
                self.write_device(self.ports[index].device, value);
            }
        }
    }

    pub(super) fn write_device(&mut self, device: Device, value: u8) {
        let (now, switches) = (self.now(), self.memory.switches());
        match device {
            Device::Ula => {
                if (self.ula ^ value) & SPEAKER != 0 {
                    self.sockets.note_sound(now, Change::Speaker(value & SPEAKER != 0));
                }
                self.raster.set_border(self.t, value & BORDER);
                self.ula = value;
            }
            Device::Chunks => self.memory.switch(Switches { chunks: value, ..switches }),
            Device::Control => {
                self.catch_up();
                self.control = value;
                self.memory.switch(Switches { exrom: value & EXROM_NOT_DOCK != 0, ..switches });
            }
            Device::Paging if switches.paging & paging::LOCKED == 0 => self.set_paging(value),
            Device::AySelect | Device::AySelectOrRead => self.ay.select(value),
            Device::AyData | Device::AyWrite => {
                if let Some(change) = self.ay.write(value) {
                    self.sockets.note_sound(now, change);
                }
            }
            Device::Paging | Device::Kempston => {}
        }
    }

    /// Sets port 7FFD, even if it is locked.
    pub(crate) fn set_paging(&mut self, value: u8) {
        let switches = self.memory.switches();
        if (switches.paging ^ value) & paging::SECOND_SCREEN != 0 {
            self.catch_up();
        }
        self.memory.switch(Switches { paging: value, ..switches });
    }
}
