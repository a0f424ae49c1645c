//! Everything that differs between the machines, as data.

use crate::asking::{self, Ask};
use crate::spectrum::{Bank, Device, FIRST_PAGES, Fittings, Port, Timing};
use crate::{Keys, Machine, editor128, spectrum, zx81};
use std::ops::{Range, RangeInclusive};
use zxforge_model::{Computer, Model};
use zxtape::Zx8x;

/// On every machine.
pub(crate) const RAM_START: u16 = 0x4000;

pub(crate) struct Profile {
    pub clock_hz: u32,
    /// Frame rates. The first is the usual one.
    pub rates: &'static [u8],
    pub rom_size: usize,
    pub hardware: Hardware,
    /// What is known of each stock ROM, in the order of their image.
    pub roms: &'static [RomMap],
    /// Whether it starts at a menu, and has an editor in which keywords are spelt out.
    pub has_menu: bool,
    /// Where the ROM keeps routines of its own in RAM.
    pub code_in_ram: Range<u16>,
    pub tape: TapeRoutines,
    pub keyboard: Keyboard,
    /// Where the tables of that keyboard start, in the image.
    pub key_tables: u16,
    /// Just after its test for a new key, in the routine that machine code can call for one.
    pub key_test: Option<u16>,
    /// The keys that only change what others mean.
    pub shifts: Keys,
    /// The keys that stop a program, which never asks for them.
    pub break_keys: Keys,
    /// Without joystick ports, a stick works the keys that bear the arrows.
    pub has_sticks: bool,
    pub basic: &'static Basic,
}

pub(crate) struct RomMap {
    /// Where it does what a user would notice.
    pub landmarks: &'static [(u16, Landmark)],
    /// Where it starts a statement. Only a debugger stops there, so it is no landmark.
    pub statement: Option<u16>,
}

pub(crate) enum Hardware {
    Spectrum(spectrum::Design),
    Zx81(zx81::Design),
}

/// How the ROM loads and saves.
pub(crate) struct TapeRoutines {
    pub scheme: TapeScheme,
    /// The silence that it wants before it trusts a signal, in the tape's T-states.
    pub leader: u32,
    /// Where it goes when it has loaded or saved.
    pub exit: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TapeScheme {
    /// Headers and data, each with a flag and a checksum.
    Packets,
    /// All of BASIC's memory at once.
    Image(Zx8x),
}

/// What is written on the keys, and the modes that reach it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keyboard {
    Zx80,
    Zx81,
    Spectrum,
}

/// A place in the ROM.
#[derive(Clone, Copy)]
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
    /// Such a loop in the 128K's editor.
    Editing,
    /// The way out of such a loop.
    KeyTaken,
    /// Something is about to be read. This says whether it is keys, and which.
    Polling(fn(&Machine) -> Option<Ask>),
    /// SAVE is about to read the keyboard for itself, to see if the tape has been started.
    SavePrompt,
    /// A direct command is about to be obeyed.
    Command,
    /// The editor starts afresh, as after NEW.
    Editor,
    /// The 128K's editor takes over, from power-on or from a report.
    Menu,
}

/// The system variables and tokens that a driver needs.
pub(crate) struct Basic {
    pub err_nr: u16,
    pub ppc: u16,
    /// The statement number, where a line can hold several.
    pub subppc: Option<u16>,
    /// FLAGS, if the ROM starts statements to check their syntax too.
    pub flags: Option<u16>,
    pub gosubs: GoSubs,
    /// Where the ROM keeps what it found on the keyboard. All are in one page of 64 bytes.
    pub key_variables: &'static [RangeInclusive<u16>],
    /// Whether it keeps one key there, and not the lines of all that are down.
    pub finds_one_key: bool,
    pub program: Start,
    /// The variable that points just past the program.
    pub program_end: u16,
    /// The variables that point to areas which move when something before them grows. The last is
    /// the end of all that is in use.
    pub pointers: RangeInclusive<u16>,
    /// The editor's cursor, if it is not among those.
    pub cursor: Option<u16>,
    /// DEST and STRLEN: where the string is that LET or INPUT is about to replace, and its length.
    pub assignment: Option<[u16; 2]>,
    pub vars: u16,
    pub e_line: u16,
    /// The variable that says where BASIC's memory ends. Without one, it ends at the stack.
    pub ramtop: Option<u16>,
    pub seed: u16,
    /// The meaning of each report code.
    pub reports: &'static [&'static str],
    /// Whether the key that dismisses a report is lost.
    pub report_takes_key: bool,
    pub load_command: &'static [u8],
    pub run_command: &'static [u8],
}

/// Where the GO SUB stack starts. It is the top of the machine's own.
#[derive(Clone, Copy)]
pub(crate) enum GoSubs {
    /// Above the word that this variable points to.
    AboveVariable(u16),
    /// Above this return address, if a statement has begun.
    AboveReturn(u16),
}

/// Where a program starts.
pub(crate) enum Start {
    At(u16),
    /// Where this variable says.
    Variable(u16),
}

use Landmark::{
    Command, Editing, Editor, KeyTaken, Line, Load, Menu, Polling, Report, Save, SavePrompt,
    Waiting,
};

const ONE_SECOND: u32 = zxtape::CLOCK_HZ;

const ZX80: Profile = Profile {
    clock_hz: 3_250_000,
    rates: &[50, 60],
    rom_size: 0x1000,
    hardware: Hardware::Zx81(zx81::Design { has_ula: false }),
    roms: &[RomMap {
        landmarks: &[
            (0x0207, Load),
            (0x01B7, Save),
            (0x0480, Line),
            (0x0488, Report),
            (0x0143, Waiting),
            (0x0323, KeyTaken),
            (0x04B7, KeyTaken),
        ],
        statement: Some(0x0480),
    }],
    has_menu: false,
    code_in_ram: 0..0,
    tape: TapeRoutines { scheme: TapeScheme::Image(Zx8x::Zx80), leader: ONE_SECOND, exit: 0x0283 },
    keyboard: Keyboard::Zx80,
    key_tables: 0x006C,
    key_test: None,
    shifts: Keys::SHIFT,
    break_keys: Keys::SPACE,
    has_sticks: false,
    basic: &Basic {
        err_nr: 0x4000,
        ppc: 0x4002,
        subppc: None,
        flags: None,
        gosubs: GoSubs::AboveReturn(0x0447),
        key_variables: &[],
        finds_one_key: true,
        program: Start::At(0x4028),
        program_end: 0x4008,
        pointers: 0x4008..=0x4010,
        cursor: Some(0x4004),
        assignment: None,
        vars: 0x4008,
        e_line: 0x400A,
        ramtop: None,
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
    roms: &[RomMap {
        landmarks: &[
            (0x0347, Load),
            (0x02FC, Save),
            (0x0413, Editor),
            (0x0667, Command),
            (0x0699, Line),
            (0x06AE, Report),
            (0x04CF, Waiting), // in SLOW
            (0x02A9, Waiting), // in FAST and PAUSE
            (0x04D7, KeyTaken),
            (0x0F3D, KeyTaken),
            (0x0FA1, Polling(asking::inkey_if_running)),
            (0x02BB, Polling(asking::scan_called_from_ram)),
            (0x1AC1, Polling(asking::address_in_bc)),
        ],
        statement: Some(0x0699),
    }],
    has_menu: false,
    code_in_ram: 0..0,
    tape: TapeRoutines { scheme: TapeScheme::Image(Zx8x::Zx81), leader: ONE_SECOND, exit: 0x0207 },
    keyboard: Keyboard::Zx81,
    key_tables: 0x007E,
    key_test: None,
    shifts: Keys::SHIFT,
    break_keys: Keys::SPACE,
    has_sticks: false,
    basic: &Basic {
        err_nr: 0x4000,
        ppc: 0x4007,
        subppc: None,
        flags: None,
        gosubs: GoSubs::AboveVariable(0x4002),
        // LAST_K and DEBOUNCE, and CDFLAG.
        key_variables: &[0x4025..=0x4027, 0x403B..=0x403B],
        finds_one_key: false,
        program: Start::At(0x407D),
        program_end: 0x400C,
        pointers: 0x400C..=0x401C,
        cursor: None,
        assignment: Some([0x4012, 0x402E]),
        vars: 0x4010,
        e_line: 0x4014,
        ramtop: None,
        seed: 0x4032,
        reports: ZX81_REPORTS,
        report_takes_key: false,
        load_command: &[0xEF, 0x0B, 0x0B],
        run_command: &[0xF7],
    },
};

const TS1000: Profile = Profile { rates: &[60, 50], ..ZX81 };

const FITTINGS_48K: Fittings = Fittings { pages: &FIRST_PAGES, contended: &[5], second_rom: None };

const TS2068: Profile = Profile {
    clock_hz: 3_528_000,
    rates: &[60],
    rom_size: 0x6000,
    hardware: Hardware::Spectrum(spectrum::Design {
        timing: Timing::TS2068,
        fittings: Fittings { second_rom: Some(Bank::Exrom), ..FITTINGS_48K },
        ports: &[
            Port { mask: 0x00FF, address: 0xFE, device: Device::Ula },
            Port { mask: 0x00FF, address: 0xF4, device: Device::Chunks },
            Port { mask: 0x00FF, address: 0xFF, device: Device::Control },
            Port { mask: 0x00FF, address: 0xF5, device: Device::AySelect },
            Port { mask: 0x00FF, address: 0xF6, device: Device::AyData },
        ],
        high_bits: 0,
        has_floating_bus: false,
        has_cartridge_slot: true,
    }),
    roms: &[
        RomMap {
            landmarks: &[
                (0x0E32, Editor),
                (0x1AD8, Command),
                (0x1B20, Line),
                (0x0EC8, Report), // after ON ERR has had its chance
                (0x11D9, Waiting),
                (0x1FF2, Waiting),
                (0x0C1E, KeyTaken),
                (0x2004, KeyTaken),
                (0x2A04, Polling(asking::inkey)),
                (0x2914, Polling(asking::stick)),
                (0x02B0, Polling(asking::scan_called_from_ram)),
                (0x3867, Polling(asking::port_in_bc)),
                (0x386E, Polling(asking::address_in_bc)),
            ],
            statement: Some(0x1A5A),
        },
        RomMap {
            landmarks: &[(0x00FC, Load), (0x0068, Save), (0x08B6, SavePrompt)],
            statement: None,
        },
    ],
    has_menu: false,
    code_in_ram: 0x6200..0x6840,
    tape: TapeRoutines { scheme: TapeScheme::Packets, leader: 0, exit: 0x00E5 },
    keyboard: Keyboard::Spectrum,
    key_tables: 0x0227,
    key_test: Some(0x0C1A),
    shifts: Keys::SHIFT.with(Keys::SYMBOL),
    break_keys: Keys::SHIFT.with(Keys::SPACE),
    has_sticks: true,
    basic: &SPECTRUM_BASIC,
};

const ZX48_ROM: RomMap = RomMap {
    landmarks: &[
        (0x0556, Load),
        (0x04C2, Save),
        (0x12AC, Editor),
        (0x1B8A, Command),
        (0x1BCA, Line),
        (0x1303, Report),
        (0x15DE, Waiting),
        (0x1F3D, Waiting),
        (0x10B8, KeyTaken),
        (0x1F4F, KeyTaken),
        (0x2646, Polling(asking::inkey)),
        (0x028E, Polling(asking::scan_called_from_ram)),
        (0x34A8, Polling(asking::port_in_bc)),
        (0x34AF, Polling(asking::address_in_bc)),
    ],
    statement: Some(0x1B3D),
};

const ZX48: Profile = Profile {
    clock_hz: 3_500_000,
    rates: &[50],
    rom_size: 0x4000,
    hardware: Hardware::Spectrum(spectrum::Design {
        timing: Timing::ZX48,
        fittings: FITTINGS_48K,
        ports: &[Port::ULA],
        high_bits: 0xA0,
        has_floating_bus: true,
        has_cartridge_slot: false,
    }),
    roms: &[ZX48_ROM],
    has_menu: false,
    code_in_ram: 0..0,
    tape: TapeRoutines { scheme: TapeScheme::Packets, leader: 0, exit: 0x053F },
    keyboard: Keyboard::Spectrum,
    key_tables: 0x0205,
    key_test: Some(0x10B4),
    shifts: Keys::SHIFT.with(Keys::SYMBOL),
    break_keys: Keys::SHIFT.with(Keys::SPACE),
    has_sticks: false,
    basic: &SPECTRUM_BASIC,
};

const ZX128: Profile = Profile {
    clock_hz: 3_546_900,
    rom_size: 0x8000,
    hardware: Hardware::Spectrum(spectrum::Design {
        timing: Timing::ZX128,
        fittings: Fittings {
            pages: &[0, 1, 2, 3, 4, 5, 6, 7],
            contended: &[1, 3, 5, 7],
            second_rom: Some(Bank::Home),
        },
        ports: &[Port::ULA, Port::PAGING, Port::AY_SELECT, Port::AY_WRITE],
        high_bits: 0xA0,
        has_floating_bus: true,
        has_cartridge_slot: false,
    }),
    // The first ROM runs the statements, and leaves most of their work to the 48K's.
    roms: &[
        RomMap {
            landmarks: &[
                (0x259F, Menu),
                (0x25CB, Menu),
                (0x1838, Command),
                (0x187B, Line),
                (0x0321, Report),
                (editor128::AFTER_REPORT, Editing),
                (editor128::KEY_LOOP, Editing),
                (0x3687, KeyTaken),
            ],
            statement: Some(0x17D6),
        },
        ZX48_ROM,
    ],
    has_menu: true,
    code_in_ram: 0x5B00..0x5B5E,
    key_tables: 0x4205,
    ..ZX48
};

const SPECTRUM_BASIC: Basic = Basic {
    err_nr: 0x5C3A,
    ppc: 0x5C45,
    subppc: Some(0x5C47),
    flags: Some(0x5C3B),
    gosubs: GoSubs::AboveVariable(0x5C3D),
    // KSTATE and LAST_K, and FLAGS.
    key_variables: &[0x5C00..=0x5C08, 0x5C3B..=0x5C3B],
    finds_one_key: true,
    program: Start::Variable(0x5C53),
    program_end: 0x5C4B,
    pointers: 0x5C4B..=0x5C65,
    cursor: None,
    assignment: Some([0x5C4D, 0x5C72]),
    vars: 0x5C4B,
    e_line: 0x5C59,
    ramtop: Some(0x5CB2),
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

/// The 128K's own, which it shows as `a` to `p`.
pub(crate) const ZX128_REPORTS: &[&str] = &[
    "MERGE error",
    "Wrong file type",
    "CODE error",
    "Too many brackets",
    "File already exists",
    "Invalid name",
    "File does not exist",
    "File does not exist",
    "Invalid device",
    "Invalid baud rate",
    "Invalid note name",
    "Number too big",
    "Note out of range",
    "Out of range",
    "Too many tied notes",
    "Too many strings in PLAY",
];

impl Profile {
    pub fn of(computer: Computer) -> &'static Self {
        match computer.model() {
            Model::Zx80 => &ZX80,
            Model::Zx81 => &ZX81,
            Model::Ts1000 => &TS1000,
            Model::Ts2068 => &TS2068,
            Model::Zx48 if computer == Computer::Zx128 => &ZX128,
            Model::Zx48 => &ZX48,
        }
    }
}
