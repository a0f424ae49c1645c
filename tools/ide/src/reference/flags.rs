//! What each instruction does to the flags.

const NAMES: [&str; 6] = ["S", "Z", "H", "P/V", "N", "C"];

/// A sign for each of S, Z, H, P/V, N and C, for an instruction as the disassembler writes it:
/// `-` for no change, `0`, `1`, `*` for a change, `P` for parity and `V` for overflow.
pub(crate) fn flags(instruction: &str) -> &'static str {
    let (mnemonic, operands) = instruction.split_once(' ').unwrap_or((instruction, ""));
    let is_wide =
        ["bc", "de", "hl", "sp", "ix", "iy"].contains(&operands.split(',').next().unwrap_or(""));
    match (mnemonic, operands) {
        ("add", _) if is_wide => "--*-0*",
        ("add" | "adc", _) => "***V0*",
        ("sub" | "sbc" | "cp" | "neg", _) => "***V1*",
        ("inc", _) if !is_wide => "***V0-",
        ("dec", _) if !is_wide => "***V1-",
        ("and", _) => "**1P00",
        ("or" | "xor", _) => "**0P00",
        ("rlca" | "rrca" | "rla" | "rra", _) => "--0-0*",
        ("rlc" | "rrc" | "rl" | "rr" | "sla" | "sra" | "sll" | "srl", _) => "**0P0*",
        ("rld" | "rrd", _) => "**0P0-",
        ("in", _) if operands.ends_with("(c)") => "**0P0-",
        ("bit", _) => "**1*0-",
        ("daa", _) => "***P-*",
        ("cpl", _) => "--1-1-",
        ("scf", _) => "--0-01",
        ("ccf", _) => "--*-0*",
        ("ld", "a,i" | "a,r") => "**0*0-",
        ("ldi" | "ldd" | "ldir" | "lddr", _) => "--0*0-",
        ("cpi" | "cpd" | "cpir" | "cpdr", _) => "****1-",
        ("ini" | "ind" | "inir" | "indr" | "outi" | "outd" | "otir" | "otdr", _)
        | ("pop", "af")
        | ("ex", "af,af'") => "******",
        _ => "------",
    }
}

pub(crate) fn describe_flags(signs: &str) -> String {
    let changes = NAMES.iter().zip(signs.chars()).filter_map(|(name, sign)| match sign {
        '-' => None,
        '*' => Some((*name).to_string()),
        'P' => Some(format!("{name} (parity)")),
        'V' => Some(format!("{name} (overflow)")),
        value => Some(format!("{name}={value}")),
    });
    match changes.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => "Changes no flags.".into(),
        some => format!("Changes the flags {some}."),
    }
}

#[cfg(test)]
mod tests {
    use zxforge_z80::{Bus, Cpu};

    /// Some code at 0, and noise everywhere else.
    struct Noise(Vec<u8>, fastrand::Rng);

    impl Bus for Noise {
        fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
            self.read(address)
        }
        fn acknowledge(&mut self, _refresh: u16) -> u8 {
            0xFF
        }
        fn read(&mut self, address: u16) -> u8 {
            self.0.get(usize::from(address)).copied().unwrap_or_else(|| self.1.u8(..))
        }
        fn write(&mut self, _address: u16, _value: u8) {}
        fn idle(&mut self, _address: u16, _t_states: u8) {}
        fn input(&mut self, _port: u16) -> u8 {
            self.1.u8(..)
        }
        fn output(&mut self, _port: u16, _value: u8) {}
    }

    #[test]
    fn the_cpu_agrees_for_every_opcode() {
        let mut random = fastrand::Rng::with_seed(1);
        let pages = |byte| {
            [
                [byte, 9, 9, 9],
                [0xCB, byte, 9, 9],
                [0xED, byte, 9, 9],
                [0xDD, byte, 9, 9],
                [0xFD, 0xCB, 9, byte],
            ]
        };
        for bytes in (0..=255).flat_map(pages) {
            let text = zxforge_asm::disassemble_one(&bytes, 0, &|_| None).text;
            let mut changed = 0;
            for _ in (0..64).filter(|_| !text.starts_with("db")) {
                let mut cpu = Cpu::new();
                let load_hl = [0x21, random.u8(..), random.u8(..)];
                let mut bus = Noise([&load_hl[..], &bytes].concat(), random.fork());
                cpu.step(&mut bus);
                let before = random.u16(..);
                cpu.set_af(before);
                cpu.step(&mut bus);
                changed |= before ^ cpu.af();
                for (sign, bit) in super::flags(&text).chars().zip([7, 6, 4, 2, 1, 0]) {
                    let wanted = if sign == '-' {
                        Some(before >> bit & 1)
                    } else {
                        sign.to_digit(2).map(|it| it as u16)
                    };
                    assert!(wanted.is_none_or(|it| it == cpu.af() >> bit & 1), "{text}, bit {bit}");
                }
            }
            for (sign, bit) in super::flags(&text).chars().zip([7, 6, 4, 2, 1, 0]) {
                // Taking a number from itself borrows just when there was a carry.
                let is_kept = bit == 0 && text.starts_with("sbc");
                assert!(is_kept || (sign != '-') == (changed >> bit & 1 == 1), "{text}, bit {bit}");
            }
        }
    }
}
