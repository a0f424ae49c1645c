//! Whether the CPU has any business where it is.
//!
//! Programs write instructions as numbers, include music players from other files, make code as
//! they run and waste time in NOPs. So all that is taken for code, and only what cannot be is not.

use crate::flow::LONGEST_INSTRUCTION;
use std::ops::Range;
use zxforge_asm::disassemble_one;
use zxforge_inspect::{Data, DataKind, DebugInfo};
use zxforge_machine::Machine;

/// Zeros that lead nowhere are unwritten memory, if there are this many.
const FEWEST_ZEROS: usize = 64;
/// More than this before the sources' code are no delay that anyone meant.
const LONGEST_PADDING: usize = 512;
/// Nothing above this is taken for somewhere that a long run of zeros was meant to lead.
const LAST_PAGE: usize = 0xFF00;
/// How far below SP the stack may have left its litter.
const STACK_LITTER: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Trespass {
    Text,
    /// With whether they are whole instructions, which end where the source's own begin.
    Numbers {
        reads_as_code: bool,
    },
    /// Just after the last byte of a block.
    PastEnd,
    Unwritten,
}

#[derive(Clone, Default)]
pub(super) struct Ground {
    /// What has been examined already, as a part of something longer.
    known: Vec<Range<usize>>,
}

impl Ground {
    pub fn examine(&mut self, machine: &Machine, info: &DebugInfo) -> Option<Trespass> {
        let pc = machine.cpu.pc;
        if self.known.iter().any(|known| known.contains(&pc.into())) || machine.is_system_code(pc) {
            return None;
        }
        let data = info.is_as_assembled(pc, machine).then(|| info.data(pc, machine)).flatten();
        match data {
            Some(data) => self.examine_data(data, machine, info),
            None if is_past_end(machine, info) => Some(Trespass::PastEnd),
            None => self.examine_zeros(machine, info),
        }
    }

    fn examine_data(
        &mut self,
        data: &Data,
        machine: &Machine,
        info: &DebugInfo,
    ) -> Option<Trespass> {
        let (pc, start) = (machine.cpu.pc, usize::from(machine.cpu.pc));
        let bytes = machine.peek_bytes(pc, data.end_of_run - start);
        let padding = bytes.iter().take_while(|&&byte| byte == 0).count();
        if padding >= data.addresses.end - start {
            self.known.push(start..data.addresses.end);
            return None;
        }
        self.known.push(start..data.end_of_run);
        let is_untouched = (0..bytes.len().min(LONGEST_INSTRUCTION.into()))
            .all(|offset| info.is_as_assembled(pc.wrapping_add(offset as u16), machine));
        match data.kind {
            DataKind::Text if is_untouched => Some(Trespass::Text),
            DataKind::Numbers if is_untouched && bytes.len() > LONGEST_INSTRUCTION.into() => {
                let end = sweep(&bytes, pc)?;
                let reads_as_code = info.instruction(end, machine).is_some();
                Some(Trespass::Numbers { reads_as_code })
            }
            _ => None,
        }
    }

    fn examine_zeros(&mut self, machine: &Machine, info: &DebugInfo) -> Option<Trespass> {
        let pc = machine.cpu.pc;
        if machine.peek(pc) != 0 || info.instruction(pc, machine).is_some() {
            return None;
        }
        let is_blank = |&address: &u16| machine.peek(address) == 0 && !machine.is_display(address);
        let zeros = (pc..=u16::MAX).take_while(is_blank).count();
        let (end, sp) = (usize::from(pc) + zeros, usize::from(machine.cpu.sp));
        if zeros < FEWEST_ZEROS {
            return None;
        }
        self.known.push(pc.into()..end);
        let leads_to_code = info.instruction(end as u16, machine).is_some();
        let leads_nowhere = end >= LAST_PAGE
            || machine.is_display(end as u16)
            || (sp.saturating_sub(STACK_LITTER)..=sp).contains(&end);
        (if leads_to_code { zeros >= LONGEST_PADDING } else { leads_nowhere })
            .then_some(Trespass::Unwritten)
    }
}

/// Whether the CPU is just past something of the sources, with nothing there that could be code.
fn is_past_end(machine: &Machine, info: &DebugInfo) -> bool {
    let pc = machine.cpu.pc;
    let is_source = |address: u16| {
        info.is_as_assembled(address, machine)
            && (info.instruction(address, machine).is_some()
                || info.data(address, machine).is_some())
    };
    let is_empty = || machine.peek_bytes(pc, FEWEST_ZEROS / 4).iter().all(|&byte| byte == 0);
    let is_end_of_rem = || {
        let end_of_line = crate::flow::HALT;
        machine.program_area().contains(&pc) && machine.peek(pc) == end_of_line
    };
    (is_end_of_rem() || machine.peek(pc) == 0 && is_empty())
        && !is_source(pc)
        && (1..=LONGEST_INSTRUCTION).any(|back| is_source(pc.wrapping_sub(back)))
}

/// Where the CPU would come out if it ran `bytes`, unless they hold a jump or a return of their own.
fn sweep(bytes: &[u8], start: u16) -> Option<u16> {
    let mut offset = 0;
    while offset < bytes.len() {
        // An instruction that is cut short takes its operand from what follows.
        let mut next = bytes[offset..].iter().copied().chain([0; 3]);
        let window: [u8; 4] = std::array::from_fn(|_| next.next().unwrap_or(0));
        let instruction = disassemble_one(&window, start.wrapping_add(offset as u16), &|_| None);
        if !instruction.goes_on {
            return None;
        }
        offset += instruction.length;
    }
    Some(start.wrapping_add(offset as u16))
}
