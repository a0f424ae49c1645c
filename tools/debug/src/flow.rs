//! What a step of the CPU did to the stack and to the flow of control.

use zxforge_machine::Machine;

/// No instruction is longer.
pub(crate) const LONGEST_INSTRUCTION: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    /// It went on to the next instruction, and left the stack pointer alone.
    Plain,
    /// CALL or RST.
    Call,
    Interrupt,
    Return,
    Push,
    Pop,
    /// To an address that is in the instruction.
    Jump,
    /// To an address in a register.
    ComputedJump,
    /// It gave SP a value of its own.
    MoveStack,
    /// It is a block instruction that has more to do.
    Repeat,
    /// The CPU was halted, or making a row of a picture.
    Idle,
}

impl Flow {
    /// Of the instruction at `pc`, which found the stack at `sp` and has just run.
    #[inline]
    pub fn of(machine: &Machine, pc: u16, sp: u16) -> Self {
        let (went, grew) = (machine.cpu.pc.wrapping_sub(pc), sp.wrapping_sub(machine.cpu.sp));
        if grew == 0 && (1..=LONGEST_INSTRUCTION).contains(&went) {
            return Self::Plain;
        }
        match (opcode(machine, pc), grew as i16) {
            (PREFIX_ED, 0) if went == 0 => Self::Repeat,
            (JP_HL, 0) => Self::ComputedJump,
            (_, 0) => Self::Jump,
            (CALL, 2) => Self::Call,
            (RET, -2) => Self::Return,
            (PREFIX_ED, -2) if machine.peek(pc.wrapping_add(1)) & 0xC7 == RETN => Self::Return,
            (opcode, 2) if matches!(opcode & 0xC7, CALL_IF | RST) => Self::Call,
            (opcode, -2) if opcode & 0xC7 == RET_IF => Self::Return,
            (opcode, 2) if opcode & 0xCF == PUSH => Self::Push,
            (opcode, -2) if opcode & 0xCF == POP => Self::Pop,
            _ => Self::MoveStack,
        }
    }
}

const CALL: u8 = 0xCD;
const RET: u8 = 0xC9;
const JP_HL: u8 = 0xE9;
const EX_SP_HL: u8 = 0xE3;
pub(crate) const HALT: u8 = 0x76;
const PREFIX_ED: u8 = 0xED;
/// These stand for groups, with the bits of the condition, the address or the pair left out.
const CALL_IF: u8 = 0xC4;
const RET_IF: u8 = 0xC0;
const RETN: u8 = 0x45;
const RST: u8 = 0xC7;
const PUSH: u8 = 0xC5;
const POP: u8 = 0xC1;

/// The opcode at an address, past any prefix for IX or IY.
fn opcode(machine: &Machine, address: u16) -> u8 {
    match machine.peek(address) {
        0xDD | 0xFD => machine.peek(address.wrapping_add(1)),
        opcode => opcode,
    }
}

/// Whether an opcode is that of RET, with a condition or without.
pub(crate) fn is_return(opcode: u8) -> bool {
    opcode == RET || opcode & 0xC7 == RET_IF
}

/// Whether the instruction at an address swaps a register with the top of the stack.
pub(crate) fn is_stack_swap(machine: &Machine, address: u16) -> bool {
    opcode(machine, address) == EX_SP_HL
}

/// Whether the instruction at an address is CPIR, LDIR or another that repeats.
pub(crate) fn is_block(machine: &Machine, address: u16) -> bool {
    machine.peek(address) == PREFIX_ED && machine.peek(address.wrapping_add(1)) & 0xF4 == 0xB0
}

/// Where the CALL is that would return to an address, and where it goes.
pub(crate) fn call_before(machine: &Machine, back: u16) -> Option<(u16, u16)> {
    let site = back.wrapping_sub(3);
    let opcode = machine.peek(site);
    (opcode == CALL || opcode & 0xC7 == CALL_IF)
        .then(|| (site, machine.peek_word(site.wrapping_add(1))))
}
