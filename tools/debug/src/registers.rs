//! The CPU's registers and flags, by name.

use zxforge_machine::Cpu;

/// A pair, or one half of it.
#[derive(Debug)]
pub struct Register {
    name: &'static str,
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
const IX: Pair = Pair::Field(|cpu| &mut cpu.ix);
const IY: Pair = Pair::Field(|cpu| &mut cpu.iy);

const fn register(name: &'static str, pair: Pair, mask: u16) -> Register {
    Register { name, pair, mask }
}

/// Every register.
pub static REGISTERS: &[Register] = &[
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
    register("ix", IX, BOTH),
    register("iy", IY, BOTH),
    register("sp", Pair::Field(|cpu| &mut cpu.sp), BOTH),
    register("pc", Pair::Field(|cpu| &mut cpu.pc), BOTH),
    register("i", Pair::Ir, HIGH),
    register("r", Pair::Ir, LOW),
    register("ixh", IX, HIGH),
    register("ixl", IX, LOW),
    register("iyh", IY, HIGH),
    register("iyl", IY, LOW),
];

/// The bits of F. An expression names each with a final `f`, so that `cf` is not `c`.
pub const FLAGS: [(&str, u8); 6] =
    [("s", 0x80), ("z", 0x40), ("h", 0x10), ("pv", 0x04), ("n", 0x02), ("c", 0x01)];

impl Register {
    /// The register of this name, in either case.
    pub fn named(name: &str) -> Option<&'static Self> {
        REGISTERS.iter().find(|register| register.name.eq_ignore_ascii_case(name))
    }

    /// In lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// 1 or 2.
    pub fn bytes(&self) -> usize {
        self.mask.count_ones() as usize / 8
    }

    /// What it holds.
    pub fn get(&self, cpu: &Cpu) -> u16 {
        (self.pair.get(*cpu) & self.mask) >> self.mask.trailing_zeros()
    }

    /// Gives it a value that fits it.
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

/// The bit of F that a name such as `zf` stands for.
pub(crate) fn flag(name: &str) -> Option<u8> {
    let letters = name.strip_suffix(['f', 'F'])?;
    FLAGS.iter().find(|(flag, _)| flag.eq_ignore_ascii_case(letters)).map(|&(_, mask)| mask)
}

/// All of them, on three lines.
pub(crate) fn describe(cpu: &Cpu) -> String {
    let row = |names: &[&str]| {
        let shown = names.iter().filter_map(|name| Register::named(name)).map(|register| {
            let (name, digits) = (register.name.to_uppercase(), 2 * register.bytes());
            format!("{name:<3} ${:0digits$X}", register.get(cpu))
        });
        shown.collect::<Vec<_>>().join("  ")
    };
    let set = FLAGS.iter().filter(|(_, mask)| cpu.f & mask != 0).map(|(name, _)| *name);
    let flags = Some(set.collect::<Vec<_>>().join(" ")).filter(|flags| !flags.is_empty());
    format!(
        "{}\n{}\nflags: {}; interrupts {}, mode {}",
        row(&["af", "bc", "de", "hl", "ix", "iy"]),
        row(&["af'", "bc'", "de'", "hl'", "sp", "pc", "i", "r"]),
        flags.map_or("none".into(), |flags| flags.to_uppercase()),
        if cpu.iff1 { "on" } else { "off" },
        cpu.interrupt_mode,
    )
}
