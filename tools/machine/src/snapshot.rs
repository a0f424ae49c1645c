//! A machine as other emulators save it.

use crate::{Cartridge, Chips, Cpu, Machine, StateError};
use zxforge_media::cartridge::Chunk;
use zxforge_media::snapshot::{Registers, Snapshot};
use zxforge_z80::{Latches, State};

const HALT: u8 = 0x76;

impl Machine {
    /// A Spectrum or a TS2068 at this moment. No snapshot has a place for a ZX80 or a ZX81.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let (chips, frame) = (self.chips()?, self.frame_t_states()?);
        let mut snapshot = Snapshot::new(self.computer());
        for &page in self.ram_pages() {
            snapshot.page_mut(page).copy_from_slice(&self.read_page(page)?);
        }
        let ports = &mut snapshot.ports;
        (ports.ula, ports.paging) = (chips.port_fe, chips.port_7ffd);
        (ports.chunks, ports.control) = (chips.port_f4, chips.port_ff);
        (ports.ay_selected, ports.ay_registers) = (chips.ay_selected, chips.ay_registers);
        snapshot.registers = registers_of(&self.cpu);
        snapshot.t_states = Some(chips.t_states_into_frame % frame);
        snapshot.add_ons = self.add_ons();
        let chunk = |(bank, number, is_ram, bytes)| {
            if is_ram { Chunk::ram(bank, number, bytes) } else { Chunk::rom(bank, number, bytes) }
        };
        snapshot.cartridge = self.cartridge().chunks().map(chunk).collect();
        Some(snapshot)
    }

    /// Goes on from a snapshot of the same kind of computer. Its add-ons are the caller's to fit.
    pub fn restore_snapshot(&mut self, snapshot: &Snapshot) -> Result<(), StateError> {
        if snapshot.computer() != self.computer() {
            return Err(StateError::OtherMachine(snapshot.computer().into()));
        }
        if !snapshot.cartridge.is_empty() {
            let cartridge = snapshot.cartridge.iter().cloned().collect::<Cartridge>();
            self.insert_cartridge(&cartridge).map_err(|_| StateError::Damaged)?;
        }
        for &page in snapshot.pages() {
            self.write_page(page, 0, snapshot.page(page)).map_err(|_| StateError::Damaged)?;
        }
        let ports = snapshot.ports;
        let chips = Chips {
            port_fe: ports.ula,
            port_7ffd: ports.paging,
            port_f4: ports.chunks,
            port_ff: ports.control,
            ay_registers: ports.ay_registers,
            ay_selected: ports.ay_selected,
            t_states_into_frame: snapshot.time_into_frame(),
        };
        self.resume(cpu_of(snapshot.registers), &chips)?;
        if snapshot.registers.is_halted {
            // Most emulators leave PC at the HALT, and a few have gone past it as we do.
            let is_at_halt = self.peek(self.cpu.pc) == HALT;
            self.cpu.pc = self.cpu.pc.wrapping_add(is_at_halt.into());
            self.cpu.state = State::Halted;
        }
        Ok(())
    }
}

fn registers_of(cpu: &Cpu) -> Registers {
    let mut to = Registers::default();
    (to.af, to.bc, to.de, to.hl) = (cpu.af(), cpu.bc, cpu.de, cpu.hl);
    (to.af_alt, to.bc_alt, to.de_alt, to.hl_alt) = (cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt);
    (to.ix, to.iy, to.sp, to.i, to.r, to.memptr) =
        (cpu.ix, cpu.iy, cpu.sp, cpu.i, cpu.r, cpu.memptr);
    (to.iff1, to.iff2, to.interrupt_mode) = (cpu.iff1, cpu.iff2, cpu.interrupt_mode);
    (to.follows_ei, to.has_set_flags) = (cpu.latches.enabled_interrupts, cpu.latches.q != 0);
    // A HALT or a prefix that is under way is fetched again.
    to.pc = cpu.pc.wrapping_sub((cpu.state != State::Running).into());
    to.is_halted = cpu.state == State::Halted;
    to
}

fn cpu_of(from: Registers) -> Cpu {
    let Registers { bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, i, r, .. } = from;
    let Registers { memptr, iff1, iff2, interrupt_mode, .. } = from;
    let [a, f] = from.af.to_be_bytes();
    let q = if from.has_set_flags { f } else { 0 };
    let latches = Latches { q, enabled_interrupts: from.follows_ei, read_iff2: false };
    let main = Cpu { a, f, bc, de, hl, ix, iy, sp, pc, i, r, ..Cpu::default() };
    Cpu { af_alt, bc_alt, de_alt, hl_alt, memptr, iff1, iff2, interrupt_mode, latches, ..main }
}
