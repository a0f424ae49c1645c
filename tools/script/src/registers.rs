//! The registers that a script can name.

use zxforge_machine::Cpu;

/// A pair, or one half of it.
#[derive(Debug)]
pub(crate) struct Register {
    pub name: &'static str,
    pair: Pair,
    /// Which of the pair's bits.
    mask: u16,
}

#[derive(Clone, Copy, Debug)]
enum Pair {
    Af,
    Ir,
    Field(fn(&mut Cpu) -> &mut u16),
}

const HIGH: u16 = 0xFF00;
const LOW: u16 = 0x00FF;
const BOTH: u16 = 0xFFFF;

const BC: Pair = Pair::Field(|cpu| &mut cpu.bc);
const DE: Pair = Pair::Field(|cpu| &mut cpu.de);
const HL: Pair = Pair::Field(|cpu| &mut cpu.hl);

const fn register(name: &'static str, pair: Pair, mask: u16) -> Register {
    Register { name, pair, mask }
}

pub(crate) static REGISTERS: [Register; 20] = [
    register("a", Pair::Af, HIGH),
    register("f", Pair::Af, LOW),
    register("af", Pair::Af, BOTH),
    register("b", BC, HIGH),
    register("c", BC, LOW),
    register("bc", BC, BOTH),
    register("d", DE, HIGH),
    register("e", DE, LOW),
    register("de", DE, BOTH),
    register("h", HL, HIGH),
    register("l", HL, LOW),
    register("hl", HL, BOTH),
    register("af'", Pair::Field(|cpu| &mut cpu.af_alt), BOTH),
    register("bc'", Pair::Field(|cpu| &mut cpu.bc_alt), BOTH),
    register("de'", Pair::Field(|cpu| &mut cpu.de_alt), BOTH),
    register("hl'", Pair::Field(|cpu| &mut cpu.hl_alt), BOTH),
    register("ix", Pair::Field(|cpu| &mut cpu.ix), BOTH),
    register("iy", Pair::Field(|cpu| &mut cpu.iy), BOTH),
    register("sp", Pair::Field(|cpu| &mut cpu.sp), BOTH),
    register("i", Pair::Ir, HIGH),
];

/// The bits of F.
pub(crate) const FLAGS: [(&str, u8); 6] =
    [("s", 0x80), ("z", 0x40), ("h", 0x10), ("pv", 0x04), ("n", 0x02), ("c", 0x01)];

impl Register {
    /// 1 or 2.
    pub fn bytes(&self) -> usize {
        self.mask.count_ones() as usize / 8
    }

    pub fn get(&self, cpu: &Cpu) -> u16 {
        (self.pair.get(*cpu) & self.mask) >> self.mask.trailing_zeros()
    }

    pub fn set(&self, cpu: &mut Cpu, value: u16) {
        let value = self.pair.get(*cpu) & !self.mask | value << self.mask.trailing_zeros();
        match self.pair {
            Pair::Af => cpu.set_af(value),
            Pair::Ir => [cpu.i, cpu.r] = value.to_be_bytes(),
            Pair::Field(field) => *field(cpu) = value,
        }
    }
}

impl Pair {
    fn get(self, mut cpu: Cpu) -> u16 {
        match self {
            Self::Af => cpu.af(),
            Self::Ir => u16::from_be_bytes([cpu.i, cpu.r]),
            Self::Field(field) => *field(&mut cpu),
        }
    }
}
