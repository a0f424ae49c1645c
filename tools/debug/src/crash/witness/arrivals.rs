//! Whether the CPU has come to somewhere that it should not be.

use super::{Deed, Suspect, Witness};
use crate::crash::misstep::{Misstep, Slip};
use crate::flow::Flow;
use crate::stepper::Stepper;

/// A run of zeros that is worth a mention, if a crash follows.
const ZEROS: usize = 8;

impl Witness<'_> {
    /// An interrupt, or USR, may have sent the CPU where there is nothing for it.
    pub(super) fn see_handover(&mut self, deed: Deed, stepper: &Stepper) {
        let (machine, cpu) = (&stepper.machine, &stepper.machine.cpu);
        let is_usr = || {
            let caller = self.symbols.of_rom(machine).get(&machine.peek_word(cpu.sp));
            cpu.bc == cpu.pc && caller.is_some_and(|name| name == "ROM_STACK_BC")
        };
        let slip = match deed.flow {
            Flow::Interrupt
                if cpu.interrupt_mode == 2 && !self.memory[usize::from(cpu.pc)].is_code =>
            {
                Slip::BadVector {
                    vector: u16::from_be_bytes([cpu.i, 0xFF]),
                    to: self.named(cpu.pc, machine),
                }
            }
            Flow::Return
                if machine.is_rom(cpu.pc)
                    && is_usr()
                    && self.symbols.is_amid_rom(cpu.pc, machine) =>
            {
                Slip::UsrIntoRom { by: self.doer(deed, machine), to: cpu.pc }
            }
            _ => return,
        };
        self.suspect(Misstep { time: deed.time, slip }, (deed.pc, cpu.pc), stepper);
    }

    /// The CPU has reached an instruction in RAM.
    pub(super) fn see_arrival(&mut self, deed: Deed, stepper: &Stepper) {
        let (machine, info) = (&stepper.machine, &self.symbols.info);
        let pc = machine.cpu.pc;
        if machine.is_system_code(pc) {
            return;
        }
        let cell = self.cell(pc);
        let (was_code, changer) = (std::mem::replace(&mut cell.is_code, true), cell.changer.take());
        if let Some(changer) = changer.filter(|_| was_code) {
            let (at, writer) = (self.named(pc, machine), self.doer(changer, machine));
            let slip = Slip::RanChangedCode { at, writer, was_stack: changer.is_push() };
            // Only the program's own code makes code: the ROM and the stack spoil it.
            if !changer.is_own() || changer.is_push() || info.instruction(pc, machine).is_none() {
                self.suspect(Misstep { time: changer.time, slip }, (changer.pc, pc), stepper);
            }
        } else if !was_code {
            let is_blank = |at| machine.peek_bytes(at, ZEROS).iter().all(|&byte| byte == 0);
            let has_left_source = || {
                info.instruction(deed.pc, machine).is_some()
                    && info.instruction(pc, machine).is_none()
            };
            if has_left_source() || is_blank(pc) && !is_blank(deed.pc) {
                self.suspect(self.journey(deed, machine), (deed.pc, pc), stepper);
            }
        } else if !self.suspects.is_empty() && info.instruction(pc, machine).is_some() {
            // Instructions that were written as numbers, or made as the program ran.
            let was_detour = |it: &Suspect| {
                matches!(it.misstep.slip, Slip::FellThrough { .. } | Slip::Went { .. })
                    && (machine.peek(it.key.1) != 0 || info.data(it.key.1, machine).is_some())
            };
            self.suspects.retain(|suspect| !was_detour(suspect));
        }
    }
}
