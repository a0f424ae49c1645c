//! Running over the instructions that a debugger has no need to see one by one.
//!
//! Most touch nothing but registers, and each return to the debugger costs as much as twenty of them.

use crate::{Event, Machine};

const PREFIX_CB: u8 = 0xCB;

/// The addresses that a stride must not pass.
#[derive(Clone)]
pub struct Marks(Box<[bool; 0x10000]>);

impl Default for Marks {
    fn default() -> Self {
        Self(Box::new([false; _]))
    }
}

impl Marks {
    /// Just these, and the starts of a statement, in the ROM and in compiled code.
    pub fn of(machine: &Machine, addresses: impl Iterator<Item = u16>) -> Self {
        let mut marks = Self::default();
        let statements = machine.profile().roms.iter().filter_map(|rom| rom.statement);
        let statements = statements.chain(machine.repertoire.site_addresses());
        addresses.chain(statements).for_each(|address| marks.0[usize::from(address)] = true);
        marks
    }

    /// Whether an address is among them.
    #[inline]
    pub fn has(&self, address: u16) -> bool {
        self.0[usize::from(address)]
    }

    /// Whether a stride ends on reaching `pc`.
    #[inline]
    pub(crate) fn end_at(&self, pc: u16, peek: impl Fn(u16) -> u8) -> bool {
        self.has(pc) || !is_plain(pc, peek)
    }
}

/// Whether an instruction leaves memory, the ports and SP alone, and any jump of its is direct.
#[inline]
fn is_plain(pc: u16, peek: impl Fn(u16) -> u8) -> bool {
    static PLAIN: [bool; 256] = {
        let (mut table, mut opcode) = ([false; _], 0);
        while opcode < table.len() {
            table[opcode] = is_plain_opcode(opcode as u8);
            opcode += 1;
        }
        table
    };
    match peek(pc) {
        PREFIX_CB => peek(pc.wrapping_add(1)) & 7 != 6,
        opcode => PLAIN[usize::from(opcode)],
    }
}

const fn is_plain_opcode(opcode: u8) -> bool {
    match opcode {
        // LD SP, INC SP and DEC SP; INC, DEC and LD of (HL); stores to (HL), and HALT.
        0x31 | 0x33 | 0x3B | 0x34..=0x36 | 0x70..=0x77 => false,
        // LD (BC),A and its kind are the third column.
        ..0x40 => opcode & 7 != 2,
        // (HL) is the seventh source.
        0x40..=0xBF => opcode & 7 != 6,
        // JP, EXX, EX DE,HL, DI and EI.
        0xC3 | 0xD9 | 0xEB | 0xF3 | 0xFB => true,
        // Conditional jumps, and sums with a constant.
        0xC0.. => matches!(opcode & 7, 2 | 6),
    }
}

impl Machine {
    /// Whether the next instruction can be the first of a stride.
    #[inline]
    pub fn can_stride(&self) -> bool {
        self.cpu.state == zxforge_z80::State::Running
            && is_plain(self.cpu.pc, |at| self.board.peek(at))
    }

    /// Like [`Machine::advance`], but it also comes back at a mark, and before any instruction that
    /// uses memory, a port or the stack, or jumps to an address in a register.
    #[inline]
    pub fn stride(&mut self, until: u64, marks: &Marks) -> Event {
        self.advance_by(|board, cpu, stops| board.stride(cpu, until, stops, marks))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Machine, Rom, Setup};
    use zxforge_model::Model;

    #[test]
    fn a_plain_instruction_touches_nothing_but_registers() {
        let fresh = Machine::new(Setup::of(Model::Zx48), Rom::Custom(&[0; 0x4000])).unwrap();
        let mut plain = 0;
        for opcode in 0..=255 {
            for (bytes, flags) in [([opcode, 6], 0), ([opcode, 6], 0xFF), ([0xCB, opcode], 0)] {
                let mut machine = fresh.clone();
                machine.poke(0x8000, &bytes);
                (machine.cpu.pc, machine.cpu.f) = (0x8000, flags);
                if machine.can_stride() {
                    plain += 1;
                    machine.foresee(&mut |access| panic!("{bytes:02X?}: {access:?}"));
                    machine.keep_writes(true);
                    machine.advance(0);
                    assert!(
                        machine.writes().is_empty() && machine.cpu.sp == fresh.cpu.sp,
                        "{bytes:02X?}"
                    );
                }
            }
        }
        assert!(plain > 500);
    }
}
