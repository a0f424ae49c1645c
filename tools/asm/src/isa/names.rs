//! Mnemonics, registers and conditions.

/// Declares an enum whose variants each have a name in the source.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident { $($variant:ident $name:literal)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type { $($variant),* }

        impl $type {
            #[allow(dead_code, reason = "not every type needs its list")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

named! {
    /// The name of an instruction.
    Mnemonic {
        Adc "adc" Add "add" And "and" Bit "bit" Call "call" Ccf "ccf" Cp "cp" Cpd "cpd" Cpdr "cpdr"
        Cpi "cpi" Cpir "cpir" Cpl "cpl" Daa "daa" Dec "dec" Di "di" Djnz "djnz" Ei "ei" Ex "ex"
        Exx "exx" Halt "halt" Im "im" In "in" Inc "inc" Ind "ind" Indr "indr" Ini "ini" Inir "inir"
        Jp "jp" Jr "jr" Ld "ld" Ldd "ldd" Lddr "lddr" Ldi "ldi" Ldir "ldir" Neg "neg" Nop "nop"
        Or "or" Otdr "otdr" Otir "otir" Out "out" Outd "outd" Outi "outi" Pop "pop" Push "push"
        Res "res" Ret "ret" Reti "reti" Retn "retn" Rl "rl" Rla "rla" Rlc "rlc" Rlca "rlca"
        Rld "rld" Rr "rr" Rra "rra" Rrc "rrc" Rrca "rrca" Rrd "rrd" Rst "rst" Sbc "sbc" Scf "scf"
        Set "set" Sla "sla" Sll "sll" Sra "sra" Srl "srl" Sub "sub" Xor "xor"
    }
}

named! {
    /// A register or a condition. They are one type because `c` is both.
    Register {
        A "a" B "b" C "c" D "d" E "e" H "h" L "l" I "i" R "r"
        Ixh "ixh" Ixl "ixl" Iyh "iyh" Iyl "iyl"
        Af "af" Bc "bc" De "de" Hl "hl" Sp "sp" Ix "ix" Iy "iy" OtherAf "af'"
        F "f" Nz "nz" Z "z" Nc "nc" Po "po" Pe "pe" P "p" M "m"
    }
}

impl Register {
    /// The high and low bytes of a pair.
    pub fn halves(self) -> Option<(Self, Self)> {
        match self {
            Self::Bc => Some((Self::B, Self::C)),
            Self::De => Some((Self::D, Self::E)),
            Self::Hl => Some((Self::H, Self::L)),
            Self::Ix => Some((Self::Ixh, Self::Ixl)),
            Self::Iy => Some((Self::Iyh, Self::Iyl)),
            _ => None,
        }
    }

    /// Whether it means something to a few instructions only, and is an ordinary name elsewhere.
    pub fn is_flag(self) -> bool {
        matches!(
            self,
            Self::F | Self::Nz | Self::Z | Self::Nc | Self::Po | Self::Pe | Self::P | Self::M
        )
    }

    /// Whether it can stand in brackets.
    pub fn can_point(self) -> bool {
        matches!(self, Self::C | Self::Bc | Self::De | Self::Hl | Self::Sp | Self::Ix | Self::Iy)
    }

    pub fn is_index(self) -> bool {
        matches!(self, Self::Ix | Self::Iy)
    }
}
