//! What a debugger needs of a machine. None of it changes how the machine runs.

use crate::{Keys, Machine};
use zxforge_z80::{Bus, State};

/// Something done to a machine from outside, which a replay must do too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touch {
    /// One call of [`Machine::set_keys`].
    Keys(Keys),
    /// Anything more: a poke, a tape or a state.
    Other,
}

/// A use of memory or a port, other than a write to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Access {
    Read(u16),
    Input(u16),
    Output(u16, u8),
}

impl Machine {
    /// Makes [`Machine::advance`] come back as for a breakpoint, but only the first time that the
    /// CPU reaches each of these addresses.
    pub fn set_tripwires(&mut self, addresses: impl IntoIterator<Item = u16>) {
        self.stops.set_tripwires(addresses);
    }

    /// What has been done to it since the last call.
    #[inline]
    pub fn take_touch(&mut self) -> Option<Touch> {
        self.touch.take()
    }

    pub(crate) fn note(&mut self, touch: Touch) {
        self.touch = Some(if self.touch.is_some() { Touch::Other } else { touch });
    }

    /// Starts an empty list of [`Machine::writes`], or stops keeping one.
    #[inline]
    pub fn keep_writes(&mut self, keep: bool) {
        match (&mut self.board.sockets_mut().writes, keep) {
            (Some(writes), true) => writes.clear(),
            (writes, _) => *writes = keep.then(Vec::new),
        }
    }

    /// The addresses that have been written to, in order.
    #[inline]
    pub fn writes(&self) -> &[u16] {
        self.board.sockets().writes.as_deref().unwrap_or_default()
    }

    /// Tells of what the next instruction will read, other than itself, and of the ports that it
    /// will use. A copy of the CPU tries it, so that the machine pays nothing for being watched.
    #[inline]
    pub fn foresee(&self, tell: &mut dyn FnMut(Access)) {
        if self.cpu.state != State::Running || may_access(self.peek(self.cpu.pc)) {
            self.rehearse(tell);
        }
    }

    fn rehearse(&self, tell: &mut dyn FnMut(Access)) {
        if !self.is_display(self.cpu.pc) {
            let mut cpu = self.cpu;
            cpu.step(&mut Rehearsal { machine: self, next: Some(self.cpu.pc), tell });
        }
    }

    /// Whether the CPU has come to where the maker's ROM starts at power-on.
    pub fn is_at_restart(&self) -> bool {
        // The TS2068's second ROM starts only to bring back the first.
        let is_start = |rom| rom == 0 || self.profile().has_menu;
        self.cpu.pc == 0 && self.has_stock_rom() && self.board.rom_at(0).is_some_and(is_start)
    }

    /// Whether the CPU is waiting for an interrupt that cannot come.
    pub fn is_halted_for_good(&self) -> bool {
        self.cpu.state == State::Halted && !self.board.can_interrupt(&self.cpu)
    }

    /// Whether the television has a steady picture. Only a ZX80's or a ZX81's may not.
    pub fn has_picture(&self) -> bool {
        self.board.has_picture()
    }

    /// Whether the code at an address is the maker's: its ROM, what that copies to RAM, or a
    /// ZX80's or ZX81's picture. Compiled BASIC does the ROM's work, and counts too.
    pub fn is_system_code(&self, address: u16) -> bool {
        let is_makers = if self.is_rom(address) {
            self.board.rom_at(address).is_some()
        } else {
            self.profile().code_in_ram.contains(&address) || self.is_behind_editor(address)
        };
        is_makers && self.has_stock_rom()
            || self.is_display(address)
            || self.is_compiled_code(address)
    }
}

/// Whether an instruction that starts so can read data or use a port. Most cannot.
fn may_access(opcode: u8) -> bool {
    match opcode {
        // LD A,(BC) and its kind, INC (HL) and DEC (HL); the prefixes, OUT, IN and EX (SP),HL.
        0x0A | 0x1A | 0x2A | 0x3A | 0x34 | 0x35 | 0xCB | 0xDD | 0xED | 0xFD | 0xD3 | 0xDB
        | 0xE3 => true,
        // With (HL) as the source.
        0x40..=0xBF => opcode & 7 == 6,
        // Returns and pops.
        0xC0.. => opcode & 7 <= 1,
        _ => false,
    }
}

/// A bus on which nothing is written, and no time passes.
struct Rehearsal<'a> {
    machine: &'a Machine,
    /// The next byte of the instruction, until something else has been read.
    next: Option<u16>,
    tell: &'a mut dyn FnMut(Access),
}

impl Bus for Rehearsal<'_> {
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.next = Some(address.wrapping_add(1));
        self.machine.board.peek(address)
    }

    fn acknowledge(&mut self, _refresh: u16) -> u8 {
        0xFF
    }

    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        self.next = self.next.filter(|&next| next == address).map(|next| next.wrapping_add(1));
        if self.next.is_none() {
            (self.tell)(Access::Read(address));
        }
        self.machine.board.peek(address)
    }

    fn write(&mut self, _address: u16, _value: u8) {}

    fn idle(&mut self, _address: u16, _t_states: u8) {}

    fn input(&mut self, port: u16) -> u8 {
        (self.tell)(Access::Input(port));
        0xFF
    }

    fn output(&mut self, port: u16, value: u8) {
        (self.tell)(Access::Output(port, value));
    }
}

#[cfg(test)]
mod tests {
    use crate::{Machine, Rom, Setup};
    use zxforge_model::Model;

    #[test]
    fn no_access_goes_unforeseen() {
        let mut machine = Machine::new(Setup::of(Model::Zx48), Rom::Custom(&[0; 0x4000])).unwrap();
        let mut accesses = 0;
        for (opcode, flags) in (0..=255).flat_map(|opcode| [(opcode, 0), (opcode, 0xFF)]) {
            machine.poke(0x8000, &[opcode, 0x46, 0x46, 0x46]);
            (machine.cpu.pc, machine.cpu.f) = (0x8000, flags);
            let (mut all, mut foreseen) = (Vec::new(), Vec::new());
            machine.rehearse(&mut |access| all.push(access));
            machine.foresee(&mut |access| foreseen.push(access));
            assert_eq!(foreseen, all, "{opcode:02X}");
            accesses += all.len();
        }
        assert!(accesses > 50);
    }
}
