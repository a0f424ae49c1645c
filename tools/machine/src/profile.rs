//! Everything that differs between the machines, as data.

use crate::{spectrum, zx81};
use zxforge_model::Model;

pub(crate) struct Profile {
    pub clock_hz: u32,
    /// Frame rates. The first is the usual one.
    pub rates: &'static [u8],
    pub rom_size: usize,
    pub hardware: Hardware,
    /// Where the stock ROM does what a user would notice.
    pub landmarks: &'static [(u16, Landmark)],
    /// Where the ROM goes when it has loaded or saved.
    pub after_tape: u16,
    pub key_tables: u16,
    pub basic: &'static Basic,
}

pub(crate) enum Hardware {
    Spectrum(spectrum::Design),
    Zx81(zx81::Design),
}

/// A place in the ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landmark {
    /// The start of the routine that reads a block.
    Load,
    /// The start of the routine that writes one.
    Save,
    /// The number of the line about to run has just been stored.
    Line,
    /// The program or command has ended, and its report is next.
    Report,
    /// A loop that waits for a key: the editor, INPUT or PAUSE.
    Waiting,
    /// The way out of such a loop.
    KeyTaken,
    /// INKEY$ is about to read the keyboard.
    Polling,
}

/// The system variables and tokens that a driver needs.
pub(crate) struct Basic {
    pub err_nr: u16,
    pub ppc: u16,
    /// The statement number, where a line can hold several.
    pub subppc: Option<u16>,
    pub vars: u16,
    pub e_line: u16,
    pub seed: u16,
    /// The meaning of each report code.
    pub reports: &'static [&'static str],
    /// Whether the key that dismisses a report is lost.
    pub report_takes_key: bool,
    pub load_command: &'static [u8],
    pub run_command: &'static [u8],
}

use Landmark::{KeyTaken, Line, Load, Polling, Report, Save, Waiting};

const ZX80: Profile = Profile {
    clock_hz: 3_250_000,
    rates: &[50, 60],
    rom_size: 0x1000,
    hardware: Hardware::Zx81(zx81::Design { has_ula: false }),
    landmarks: &[
        (0x0207, Load),
        (0x01B7, Save),
        (0x0480, Line),
        (0x0488, Report),
        (0x0143, Waiting),
        (0x0323, KeyTaken),
        (0x04B7, KeyTaken),
    ],
    after_tape: 0x0283,
    key_tables: 0x006C,
    basic: &Basic {
        err_nr: 0x4000,
        ppc: 0x4002,
        subppc: None,
        vars: 0x4008,
        e_line: 0x400A,
        seed: 0x401C,
        reports: ZX81_REPORTS,
        report_takes_key: true,
        load_command: &[0xFC],
        run_command: &[0xF7],
    },
};

const ZX81: Profile = Profile {
    clock_hz: 3_250_000,
    rates: &[50, 60],
    rom_size: 0x2000,
    hardware: Hardware::Zx81(zx81::Design { has_ula: true }),
    landmarks: &[
        (0x0347, Load),
        (0x02FC, Save),
        (0x0699, Line),
        (0x06AE, Report),
        (0x04CF, Waiting), // in SLOW
        (0x02A9, Waiting), // in FAST and PAUSE
        (0x04D7, KeyTaken),
        (0x0F3D, KeyTaken),
        (0x0FA1, Polling),
    ],
    after_tape: 0x0207,
    key_tables: 0x007E,
    basic: &Basic {
        err_nr: 0x4000,
        ppc: 0x4007,
        subppc: None,
        vars: 0x4010,
        e_line: 0x4014,
        seed: 0x4032,
        reports: ZX81_REPORTS,
        report_takes_key: false,
        load_command: &[0xEF, 0x0B, 0x0B],
        run_command: &[0xF7],
    },
};

const TS1000: Profile = Profile { rates: &[60, 50], ..ZX81 };

const TS2068: Profile = Profile {
    clock_hz: 3_528_000,
    rates: &[60],
    rom_size: 0x6000,
    hardware: Hardware::Spectrum(spectrum::Design {
        lines: 262,
        first_pixel: 9169,
        is_timex: true,
    }),
    landmarks: &[
        (0x00FC, Load), // in the EXROM
        (0x0068, Save), // likewise
        (0x1B20, Line),
        (0x0EC8, Report), // after ON ERR has had its chance
        (0x11D9, Waiting),
        (0x1FF2, Waiting),
        (0x0C1E, KeyTaken),
        (0x2004, KeyTaken),
        (0x2A04, Polling),
    ],
    after_tape: 0x00E5,
    key_tables: 0x0227,
    basic: &SPECTRUM_BASIC,
};

const ZX48: Profile = Profile {
    clock_hz: 3_500_000,
    rates: &[50],
    rom_size: 0x4000,
    hardware: Hardware::Spectrum(spectrum::Design {
        lines: 312,
        first_pixel: 14336,
        is_timex: false,
    }),
    landmarks: &[
        (0x0556, Load),
        (0x04C2, Save),
        (0x1BCA, Line),
        (0x1303, Report),
        (0x15DE, Waiting),
        (0x1F3D, Waiting),
        (0x10B8, KeyTaken),
        (0x1F4F, KeyTaken),
        (0x2646, Polling),
    ],
    after_tape: 0x053F,
    key_tables: 0x0205,
    basic: &SPECTRUM_BASIC,
};

const SPECTRUM_BASIC: Basic = Basic {
    err_nr: 0x5C3A,
    ppc: 0x5C45,
    subppc: Some(0x5C47),
    vars: 0x5C4B,
    e_line: 0x5C59,
    seed: 0x5C76,
    reports: SPECTRUM_REPORTS,
    report_takes_key: false,
    load_command: b"\xEF\"\"",
    run_command: &[0xF7],
};

/// These machines show only the code. The ZX80 stops at 9.
const ZX81_REPORTS: &[&str] = &[
    "OK",
    "NEXT without FOR",
    "Variable not found",
    "Subscript out of range",
    "Out of memory",
    "Screen full",
    "Number too big",
    "RETURN without GOSUB",
    "INPUT outside a program",
    "STOP statement",
    "Invalid argument",
    "Integer out of range",
    "Not a number, in VAL",
    "BREAK, or STOP in INPUT",
    "Unused report",
    "Empty program name",
];

const SPECTRUM_REPORTS: &[&str] = &[
    "OK",
    "NEXT without FOR",
    "Variable not found",
    "Subscript wrong",
    "Out of memory",
    "Out of screen",
    "Number too big",
    "RETURN without GOSUB",
    "End of file",
    "STOP statement",
    "Invalid argument",
    "Integer out of range",
    "Nonsense in BASIC",
    "BREAK - CONT repeats",
    "Out of DATA",
    "Invalid file name",
    "No room for line",
    "STOP in INPUT",
    "FOR without NEXT",
    "Invalid I/O device",
    "Invalid colour",
    "BREAK into program",
    "RAMTOP no good",
    "Statement lost",
    "Invalid stream",
    "FN without DEF",
    "Parameter error",
    "Tape loading error",
    "Missing LROS",
];

impl Profile {
    pub fn of(model: Model) -> &'static Self {
        match model {
            Model::Zx80 => &ZX80,
            Model::Zx81 => &ZX81,
            Model::Ts1000 => &TS1000,
            Model::Ts2068 => &TS2068,
            Model::Zx48 => &ZX48,
        }
    }
}
