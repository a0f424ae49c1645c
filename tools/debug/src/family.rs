//! What differs between the families of machine, as far as a debugger can tell.

use std::ops::Range;
use zxforge_machine::Machine;
use zxforge_model::{Charset, Model};

pub(crate) struct Family {
    /// The lowest subscript of an array of numbers.
    pub first_subscript: usize,
    /// Whether a string variable starts with its length. If not, it ends with a quote.
    pub strings_have_lengths: bool,
    /// What stands for a quote inside a string.
    pub quote: u8,
    /// Whether a line can hold several statements, each of which the ROM starts for itself.
    pub has_statements: bool,
    /// Whether USR is run by the calculator, which keeps its place in HL'.
    pub usr_must_keep_hl_alt: bool,
    pub system_variables: Range<u16>,
    /// Where the CPU makes the picture.
    pub display: Option<Display>,
}

/// The system variables of a picture that the CPU makes.
#[derive(Clone, Copy)]
pub(crate) struct Display {
    /// Points to the display file.
    pub d_file: u16,
    /// Points just past it.
    pub end: u16,
    /// CDFLAG, whose top bit is set in SLOW.
    pub mode: Option<u16>,
    /// What to poke, and then which of the ROM's routines to run in turn, for an endless picture.
    pub preparation: &'static [(u16, &'static [u8])],
    pub routines: &'static [Stretch],
}

/// Code of the ROM's, and where to leave it.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub start: u16,
    pub end: Option<u16>,
}

impl Display {
    /// Whether a ZX81 that is showing its display file runs off the end of it, for want of NEWLINEs.
    pub fn is_broken(self, machine: &Machine) -> bool {
        const ROWS: usize = 25;
        const LONGEST: usize = 1 + 24 * 33;
        let newlines = || {
            let file = machine.peek_bytes(machine.peek_word(self.d_file), LONGEST);
            file.into_iter().filter(|&byte| byte == crate::flow::HALT).count()
        };
        // With IX in RAM, the program makes the picture in its own way.
        self.is_slow(machine)
            && machine.has_picture()
            && machine.is_system_code(machine.cpu.ix)
            && newlines() < ROWS
    }

    pub fn is_slow(self, machine: &Machine) -> bool {
        self.mode.is_some_and(|mode| machine.peek(mode) & 0x80 != 0)
    }
}

impl Family {
    pub fn of(model: Model) -> Self {
        match model.charset() {
            Charset::Zx80 => Self {
                first_subscript: 0,
                strings_have_lengths: false,
                quote: 0x01,
                has_statements: false,
                usr_must_keep_hl_alt: false,
                system_variables: 0x4000..0x4028,
                display: Some(Display {
                    d_file: 0x400C,
                    end: 0x4010,
                    mode: None,
                    preparation: &[],
                    // The ROM's way to a report, without the report: the two ends of its rows, and the picture.
                    routines: &[
                        Stretch { start: 0x0488, end: Some(0x0492) },
                        Stretch { start: 0x04B1, end: None },
                    ],
                }),
            },
            Charset::Zx81 => Self {
                first_subscript: 1,
                strings_have_lengths: true,
                quote: 0xC0,
                has_statements: false,
                usr_must_keep_hl_alt: true,
                system_variables: 0x4000..0x407D,
                display: Some(Display {
                    d_file: 0x400C,
                    end: 0x4010,
                    mode: Some(0x403B),
                    // FRAMES, so that it is no PAUSE; LAST_K and DEBOUNCE, so that no key ends it; and CDFLAG.
                    preparation: &[
                        (0x4034, &[0xFF, 0xFF]),
                        (0x4025, &[0xFF, 0xFF, 0xFF]),
                        (0x403B, &[0]),
                    ],
                    routines: &[Stretch { start: 0x0229, end: None }],
                }),
            },
            Charset::Spectrum => Self {
                first_subscript: 1,
                strings_have_lengths: true,
                quote: b'"',
                has_statements: true,
                usr_must_keep_hl_alt: true,
                system_variables: 0x5C00..0x5CB6,
                display: None,
            },
        }
    }
}
