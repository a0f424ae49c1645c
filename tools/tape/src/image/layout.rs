//! Where the ZX80 and ZX81 keep things, and values of their system variables that load and run.

use super::Part::{Display, End, Variables};
use super::Setting::{self, In, Number};

/// One of the values at the start of an image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SystemVariable {
    /// Its name in the machine's manual, such as `NXTLIN`.
    pub name: &'static str,
    /// Its length in bytes.
    pub size: usize,
    /// Whether it holds an address in the image, which moves when the program grows.
    pub is_pointer: bool,
    pub(super) usual: Setting,
}

pub(super) struct Layout {
    /// The address of an image's first byte.
    pub origin: u16,
    /// In order, and with no gaps, up to the program.
    pub system: &'static [SystemVariable],
    /// An empty screen, at its smallest. The ZX80 does not save its screen.
    pub display: &'static [u8],
}

pub(super) const NEWLINE: u8 = 0x76;

const fn value(name: &'static str, size: usize, usual: u16) -> SystemVariable {
    SystemVariable { name, size, is_pointer: false, usual: Number(usual) }
}

const fn pointer(name: &'static str, usual: Setting) -> SystemVariable {
    SystemVariable { name, size: 2, is_pointer: true, usual }
}

pub(super) static ZX80: Layout = Layout {
    origin: 0x4000,
    display: &[],
    system: &[
        value("ERR_NR", 1, 0xFF),
        value("FLAGS", 1, 0x88),
        value("PPC", 2, 0xFFFE),
        pointer("P_PTR", In(End, 2)),
        value("E_PPC", 2, 0),
        pointer("VARS", In(Variables, 0)),
        pointer("E_LINE", In(End, 0)),
        pointer("D_FILE", In(End, 1)),
        pointer("DF_EA", In(End, 3)),
        pointer("DF_END", In(End, 4)),
        value("DF_SZ", 1, 2),
        value("S_TOP", 2, 0),
        pointer("X_PTR", Number(0)),
        value("OLDPPC", 2, 0),
        value("FLAGX", 1, 0),
        value("T_ADDR", 2, 0),
        value("SEED", 2, 0),
        value("FRAMES", 2, 0),
        pointer("DEST", Number(0)),
        value("RESULT", 2, 0),
        value("S_POSN", 2, 0x1721),
        pointer("CH_ADD", Number(0)),
    ],
};

pub(super) static ZX81: Layout = Layout {
    origin: 0x4009,
    display: &[NEWLINE; 25],
    system: &[
        value("VERSN", 1, 0),
        value("E_PPC", 2, 0),
        pointer("D_FILE", In(Display, 0)),
        pointer("DF_CC", In(Display, 1)),
        pointer("VARS", In(Variables, 0)),
        pointer("DEST", Number(0)),
        pointer("E_LINE", In(End, 0)),
        pointer("CH_ADD", In(End, 4)),
        value("X_PTR", 2, 0),
        pointer("STKBOT", In(End, 5)),
        pointer("STKEND", In(End, 5)),
        value("BERG", 1, 0),
        pointer("MEM", Number(0x405D)),
        value("SPARE1", 1, 0),
        value("DF_SZ", 1, 2),
        value("S_TOP", 2, 0),
        value("LAST_K", 2, 0xFFFF),
        value("DEBOUNCE", 1, 0xFF),
        value("MARGIN", 1, 55),
        pointer("NXTLIN", In(Display, 0)),
        value("OLDPPC", 2, 0),
        value("FLAGX", 1, 0),
        value("STRLEN", 2, 0),
        value("T_ADDR", 2, 0x0C8D),
        value("SEED", 2, 0),
        value("FRAMES", 2, 0xFFFF),
        value("COORDS", 2, 0),
        value("PR_CC", 1, 0xBC),
        value("S_POSN", 2, 0x1821),
        value("CDFLAG", 1, 0x40),
        value("PRBUFF", 32, 0),
        value("PRBUFF_END", 1, NEWLINE as u16),
        value("MEMBOT", 30, 0),
        value("SPARE2", 2, 0),
    ],
};
