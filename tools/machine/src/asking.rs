//! The ways in which a program asks for a key.
//!
//! The ROM's ways are landmarks. Machine code is seen at the board, as it reads a port or one of
//! the variables in which the ROM keeps the keys.

use crate::board::Read;
use crate::profile::{Landmark, RAM_START};
use crate::{Event, Keys, Machine};

/// One look for a key.
#[derive(Clone, Copy)]
pub(crate) struct Ask {
    /// The keys that it would find.
    pub keys: Keys,
    pub way: Way,
    /// Whether machine code did it for itself, which leaves no [`Event`].
    pub is_direct: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    /// The ROM waits until there is one.
    Waiting,
    /// The ROM scans the keyboard, and makes one key of it or none.
    Scan,
    /// A port is read, where each key has a bit of its own.
    Port,
    /// What the ROM found in its last frame is read from memory.
    Variables,
}

impl Ask {
    const fn of(keys: Keys, way: Way) -> Self {
        Self { keys, way, is_direct: false }
    }
}

/// For INKEY$.
#[expect(clippy::unnecessary_wraps, reason = "it is one of a table's functions")]
pub(crate) fn inkey(_: &Machine) -> Option<Ask> {
    Some(Ask::of(Keys::KEYBOARD, Way::Scan))
}

/// For the ZX81's INKEY$, which reads the keyboard while a line's syntax is checked too.
pub(crate) fn inkey_if_running(machine: &Machine) -> Option<Ask> {
    const FLAGS: u16 = 0x4001;
    const RUNNING: u8 = 0x80;
    inkey(machine).filter(|_| machine.peek(FLAGS) & RUNNING != 0)
}

/// For the ROM's keyboard scan, which its own interrupt calls too.
pub(crate) fn scan_called_from_ram(machine: &Machine) -> Option<Ask> {
    let way = if machine.profile().basic.finds_one_key { Way::Scan } else { Way::Port };
    (machine.peek_word(machine.cpu.sp) >= RAM_START).then_some(Ask::of(Keys::KEYBOARD, way))
}

/// For the IN function, with the port in BC.
pub(crate) fn port_in_bc(machine: &Machine) -> Option<Ask> {
    machine.ask_of(Read::Port(machine.cpu.bc))
}

/// For the PEEK function, with the address in BC.
pub(crate) fn address_in_bc(machine: &Machine) -> Option<Ask> {
    machine.ask_of(Read::Memory(machine.cpu.bc))
}

/// For STICK, with the port in BC. D is 1 for the directions, and 2 for the button.
pub(crate) fn stick(machine: &Machine) -> Option<Ask> {
    let is_button = machine.cpu.de >> 8 == 2;
    let part = |keys: Keys| {
        if is_button { keys.among(Keys::BUTTONS) } else { keys.without(Keys::BUTTONS) }
    };
    port_in_bc(machine).map(|ask| Ask { keys: part(ask.keys), ..ask })
}

impl Machine {
    /// Makes [`Machine::advance`] come back after each read that may be a look for a key, or not.
    pub(crate) fn watch_for_direct_asks(&mut self, watch: bool) {
        let variables = self.profile().basic.key_variables.first();
        self.board.sockets_mut().watch_reads(watch, variables.map(|range| *range.start()));
    }

    /// How the program asked for a key in the run that ended with `event`, if it did.
    pub(crate) fn take_ask(&mut self, event: Event) -> Option<Ask> {
        let (read, pc) = (self.board.sockets_mut().read.take(), self.cpu.pc);
        match (event, read) {
            (Event::Waiting, _) => Some(Ask::of(Keys::KEYBOARD, Way::Waiting)),
            (Event::Polling, _) => match self.landmark()? {
                Landmark::Polling(ask) => ask(self),
                _ => Some(Ask::of(Keys::KEYBOARD, Way::Port)),
            },
            (_, Some(read)) if self.is_compiled_housekeeping(read) => None,
            (_, Some(read)) if !self.is_in_stock_rom() || self.profile().key_test == Some(pc) => {
                self.ask_of(read).map(|ask| Ask { is_direct: true, ..ask })
            }
            _ => None,
        }
    }

    fn ask_of(&self, read: Read) -> Option<Ask> {
        match read {
            Read::Port(port) => {
                let keys = self.board.keys_on(port);
                (keys != Keys::NONE).then_some(Ask::of(keys, Way::Port))
            }
            Read::Memory(address) => {
                let variables = self.profile().basic.key_variables;
                let is_one = variables.iter().any(|range| range.contains(&address));
                is_one.then_some(Ask::of(Keys::KEYBOARD, Way::Variables))
            }
        }
    }

    /// Whether `ask` would miss `keys` because `held` are down too.
    pub(crate) fn would_hide(&self, held: Keys, keys: Keys, ask: Ask) -> bool {
        let profile = self.profile();
        let finds_one = match ask.way {
            Way::Waiting | Way::Scan => true,
            Way::Variables => profile.basic.finds_one_key,
            Way::Port => false,
        };
        let has_plain_key = |keys: Keys| Keys::KEYBOARD.without(profile.shifts).overlaps(keys);
        finds_one && has_plain_key(held) && has_plain_key(keys)
    }
}
