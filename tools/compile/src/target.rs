//! What differs between the machines, as far as the compiler must know.

use crate::problem::Problem;
use std::ops::Range;
use zxforge_basic::program_address;
use zxforge_model::Computer;

const RAM_START: u32 = 0x4000;
const LEAST_RAM: u8 = 16;

pub(crate) struct Target {
    pub computer: Computer,
    /// Where the program's first line is.
    pub origin: u16,
    /// The first address that BASIC cannot use, until a CLEAR says otherwise.
    pub top: u32,
    pub facts: &'static Facts,
}

pub(crate) struct Facts {
    pub end_of_line: u8,
    /// What follows the last line, so that the ROM looks no further.
    pub end_of_program: &'static [u8],
    pub frames_per_second: f64,
    /// Whether STR$ of a fraction, and SCREEN$, leave a stray value under their result.
    pub leaves_strays: bool,
    /// The bytes between the program and its variables.
    pub display_size: u32,
    /// Code must end below this.
    pub code_limit: u32,
    /// Where the RAM starts that the picture does not slow down.
    pub quick_ram: Option<u16>,
    pub empty_loop: EmptyLoop,
    /// So many instructions take under half a second, even with the picture on.
    pub brief_effort: usize,
    /// The system variable that points to the variables.
    pub vars: u16,
    /// The one that points to the end of the program.
    pub program_end: u16,
    /// The one that points to its start.
    pub prog: Option<u16>,
    /// The one that points to the next line.
    pub nxtlin: u16,
    /// Those that say where the program is. Compiled code keeps them only on demand.
    pub place: Range<u16>,
    /// Those that steer the interpreter, and mean nothing or something else to compiled code.
    pub steering: &'static [(Range<u16>, &'static str)],
}

/// The T-states that the interpreter takes over a turn of an empty FOR loop.
pub(crate) struct EmptyLoop {
    pub turn: u32,
    /// It searches for the loop's line from the first.
    pub per_line: u32,
    /// Then for the statement, from the start of the line. Hidden numbers are passed at a step.
    pub per_byte: u32,
}

const ZX81: Facts = Facts {
    end_of_line: 0x76,
    end_of_program: &[0x76, 0x76],
    frames_per_second: 50.0,
    leaves_strays: false,
    display_size: 793,
    code_limit: 0x8000,
    quick_ram: None,
    empty_loop: EmptyLoop { turn: 13_500, per_line: 247, per_byte: 0 },
    brief_effort: 35_000,
    vars: 0x4010,
    program_end: 0x400C,
    prog: None,
    nxtlin: 0x4029,
    place: 0x4007..0x4009,
    steering: &[
        (0x4002..0x4004, "ERR_SP"),
        (0x4010..0x4012, "VARS"),
        (0x4014..0x4016, "E_LINE"),
        (0x4016..0x4018, "CH_ADD"),
        (0x401A..0x401E, "STKBOT or STKEND"),
        (0x4029..0x402B, "NXTLIN"),
    ],
};

const TS1000: Facts = Facts { frames_per_second: 60.0, ..ZX81 };

const ZX48: Facts = Facts {
    end_of_line: 0x0D,
    end_of_program: &[0x80],
    frames_per_second: 50.08,
    leaves_strays: true,
    display_size: 0,
    code_limit: 0x1_0000,
    quick_ram: Some(0x8000),
    empty_loop: EmptyLoop { turn: 12_200, per_line: 252, per_byte: 143 },
    brief_effort: 150_000,
    vars: 0x5C4B,
    program_end: 0x5C4B,
    prog: Some(0x5C53),
    nxtlin: 0x5C55,
    place: 0x5C45..0x5C48,
    steering: SPECTRUM_STEERING.split_at(SPECTRUM_STEERING.len() - 1).0,
};

const TS2068: Facts = Facts {
    frames_per_second: 60.11,
    leaves_strays: false,
    steering: SPECTRUM_STEERING,
    empty_loop: EmptyLoop { turn: 13_400, per_line: 270, per_byte: 152 },
    ..ZX48
};

/// The last is only the TS2068's.
const SPECTRUM_STEERING: &[(Range<u16>, &str)] = &[
    (0x5C3D..0x5C3F, "ERR_SP"),
    (0x5C42..0x5C45, "NEWPPC or NSPPC"),
    (0x5C4B..0x5C4D, "VARS"),
    (0x5C53..0x5C55, "PROG"),
    (0x5C55..0x5C57, "NXTLIN"),
    (0x5C57..0x5C59, "DATADD"),
    (0x5C59..0x5C5B, "E_LINE"),
    (0x5C5D..0x5C5F, "CH_ADD"),
    (0x5C61..0x5C67, "WORKSP, STKBOT or STKEND"),
    (0x5CB6..0x5CB8, "ERRLN"),
];

/// RAMTOP at power-on, and one more.
const SPECTRUM_TOP: u32 = 65368;

impl Target {
    pub fn new(computer: Computer, ram: Option<u8>) -> Result<Self, Problem> {
        let facts = match computer {
            Computer::Zx81 => &ZX81,
            Computer::Ts1000 => &TS1000,
            Computer::Ts2068 => &TS2068,
            Computer::Zx48 | Computer::Zx128 => &ZX48,
            _ => return Err(Problem::Machine(computer)),
        };
        let mut target =
            Self { computer, origin: program_address(computer.model()), top: SPECTRUM_TOP, facts };
        if target.is_zx81() {
            let ram = ram.unwrap_or(LEAST_RAM);
            if ram < LEAST_RAM {
                return Err(Problem::TooLittleRam(ram));
            }
            target.top = RAM_START + (u32::from(ram.min(48)) << 10);
        }
        Ok(target)
    }

    pub fn is_zx81(&self) -> bool {
        matches!(self.computer, Computer::Zx81 | Computer::Ts1000)
    }

    /// Whether the library's `print_plain` takes some codes.
    pub fn is_row_of_font(&self, codes: &[u8]) -> bool {
        let is_in_font = |code| (b' '..=b'z').contains(code);
        !self.is_zx81() && codes.len() <= 32 && codes.iter().all(is_in_font)
    }

    /// The code of a letter, a digit or a sign.
    pub fn code_of(&self, character: char) -> u8 {
        self.computer.model().charset().to_code(character).unwrap_or_default()
    }
}
