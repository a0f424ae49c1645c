//! One instruction as text.

use crate::isa::{self, Mnemonic, Opcode, Page, Register, Shape, Slot};

/// An instruction, or a byte that does not start one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// As the assembler reads it, such as `ld a,(ix+5)`.
    pub text: String,
    /// How many bytes it takes.
    pub length: usize,
    /// Where it jumps or calls to, if it says.
    pub target: Option<u16>,
    /// Whether the next instruction can be reached from it.
    pub goes_on: bool,
    /// False for the duplicate opcodes, whose text would assemble to other bytes.
    pub reassembles: bool,
}

/// The instruction that `bytes` start with, when they are at `address`.
///
/// `name` can give a name for an address that is jumped to, called, read or written. A prefix that
/// the CPU ignores, or an instruction that is cut short, comes back as `db`.
pub fn disassemble_one(
    bytes: &[u8],
    address: u16,
    name: &dyn Fn(u16) -> Option<String>,
) -> Instruction {
    let Some(opcode) = opcode_at(bytes).filter(|opcode| opcode.length() <= bytes.len()) else {
        let length = bytes.len().min(if bytes.starts_with(&[0xED]) && opcode_at(bytes).is_none() {
            2
        } else {
            1
        });
        return Instruction {
            text: data(&bytes[..length]),
            length,
            target: None,
            goes_on: true,
            reassembles: true,
        };
    };
    let (mnemonic, length) = (opcode.form.mnemonic, opcode.length());
    let named = |address| name(address).unwrap_or_else(|| format!("${address:04X}"));
    let (mut operands, mut target) = (Vec::new(), None);
    let mut rest = &bytes[opcode.offsets().1..];
    for slot in opcode.form.slots() {
        let number = rest[..slot.length()].iter().rfold(0, |sum, &byte| sum << 8 | u16::from(byte));
        rest = &rest[slot.length()..];
        operands.push(match slot {
            Slot::Is(register) => register.name().into(),
            Slot::At(register) => format!("({})", register.name()),
            Slot::Indexed(register) => format!("({}{:+})", register.name(), number as i8),
            Slot::Literal(restart) if mnemonic == Mnemonic::Rst => {
                name(*target.insert(restart.into())).unwrap_or_else(|| format!("${restart:02X}"))
            }
            Slot::Literal(number) => number.to_string(),
            Slot::Byte => format!("${number:02X}"),
            Slot::Port => format!("(${number:02X})"),
            Slot::Word if mnemonic == Mnemonic::Ld => format!("${number:04X}"),
            Slot::Word => named(*target.insert(number)),
            Slot::Relative => {
                named(*target.insert(address.wrapping_add_signed(i16::from(number as i8) + 2)))
            }
            Slot::Address => format!("({})", named(number)),
        });
    }
    let text = format!("{} {}", mnemonic.name(), operands.join(",")).trim_end().into();
    let goes_on = match mnemonic {
        Mnemonic::Jp | Mnemonic::Jr => operands.len() == 2,
        Mnemonic::Ret | Mnemonic::Reti | Mnemonic::Retn => operands.len() == 1,
        _ => true,
    };
    let usual = isa::find(mnemonic, opcode.form.slots().map(Shape::from));
    Instruction {
        text,
        length,
        target,
        goes_on,
        reassembles: usual.is_some_and(|(usual, _)| *usual == opcode),
    }
}

/// A `db` statement.
pub fn data(bytes: &[u8]) -> String {
    let bytes: Vec<_> = bytes.iter().map(|byte| format!("${byte:02X}")).collect();
    format!("db {}", bytes.join(","))
}

fn opcode_at(bytes: &[u8]) -> Option<Opcode> {
    let index = |prefix| if prefix == 0xDD { Register::Ix } else { Register::Iy };
    match *bytes {
        [prefix @ (0xDD | 0xFD), 0xCB, _, byte, ..] => {
            isa::decode(Page::IndexBits(index(prefix)), byte)
        }
        [prefix @ (0xDD | 0xFD), byte, ..] => isa::decode(Page::Index(index(prefix)), byte),
        [0xCB, byte, ..] => isa::decode(Page::Bits, byte),
        [0xED, byte, ..] => isa::decode(Page::Extended, byte),
        [byte, ..] => isa::decode(Page::Main, byte),
        [] => None,
    }
}
