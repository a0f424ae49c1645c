//! What packaging needs to know of each machine.

use std::ops::Range;
use zxforge_model::{Computer, Model};
use zxtape::{Family, Format, Zx8x};

pub(crate) const RAM_START: usize = 0x4000;
pub(crate) const MEMORY_END: usize = 0x1_0000;
/// The pixels and colours of a Spectrum or TS2068.
pub(crate) const SCREEN: Range<usize> = RAM_START..0x5B00;
/// Where their system variables start.
pub(crate) const SYSTEM_VARIABLES: usize = 0x5C00;
/// What a 128K has besides, in the place of the others' buffer for the printer.
pub(crate) const SYSTEM_OF_128K: Range<usize> = SCREEN.end..SYSTEM_VARIABLES;
/// Their RAMTOP at power-on.
pub(crate) const USUAL_RAMTOP: u16 = 65367;

pub(crate) struct Target {
    pub family: Family,
    /// What a recipe writes unless it says.
    pub format: Format,
    /// For a machine that saves its whole memory.
    pub zx8x: Option<Zx8xFacts>,
}

/// What packaging needs to know of a ZX80 or a ZX81.
#[derive(Clone, Copy)]
pub(crate) struct Zx8xFacts {
    pub machine: Zx8x,
    /// Whether a tape can start its program.
    pub autostarts: bool,
    /// Whether a program has a name on tape.
    pub has_names: bool,
    /// Whether the first NEWLINE in a REM ends its line, there being no length.
    pub newline_ends_rem: bool,
    /// What the ROM needs above an image to finish loading it: the edit line and the stack.
    pub workspace: usize,
    /// The lines that call code, whose address is `@entry`. The first is line 10.
    pub call: &'static str,
}

impl Zx8xFacts {
    const ZX80: Self = Self {
        machine: Zx8x::Zx80,
        autostarts: false,
        has_names: false,
        newline_ends_rem: true,
        workspace: 39,
        call: "10 RANDOMISE USR(@entry)",
    };
    const ZX81: Self = Self {
        machine: Zx8x::Zx81,
        autostarts: true,
        has_names: true,
        newline_ends_rem: false,
        workspace: 40,
        // CLS gives the code a whole screen to write on, where there is room for one.
        call: "10 CLS\n20 RAND USR @entry",
    };

    /// The line at which the [`call`](Self::call) starts by itself, if it can.
    pub fn autostart(self) -> Option<u16> {
        self.autostarts.then_some(10)
    }

    pub fn of(machine: Zx8x) -> Self {
        match machine {
            Zx8x::Zx80 => Self::ZX80,
            Zx8x::Zx81 => Self::ZX81,
        }
    }
}

const fn target(family: Family, format: Format, zx8x: Option<Zx8xFacts>) -> Target {
    Target { family, format, zx8x }
}

const SPECTRUM: Target = target(Family::Spectrum, Format::Tap, None);
const ZX81: Target = target(Family::Zx81, Format::P, Some(Zx8xFacts::ZX81));

impl Target {
    pub fn of(model: Model) -> Self {
        match model {
            Model::Zx80 => target(Family::Zx80, Format::O, Some(Zx8xFacts::ZX80)),
            Model::Zx81 | Model::Ts1000 => ZX81,
            Model::Ts2068 | Model::Zx48 => SPECTRUM,
        }
    }
}

/// Where all of a Spectrum's or a TS2068's system variables start.
pub(crate) fn system_start(computer: Computer) -> usize {
    if computer == Computer::Zx128 { SYSTEM_OF_128K.start } else { SYSTEM_VARIABLES }
}

/// The machines whose tapes a model shares.
pub fn family_of(model: Model) -> Family {
    Target::of(model).family
}

/// The model to assume for a family's tape, when nothing says which.
pub fn model_for(family: Family) -> Model {
    match family {
        Family::Zx80 => Model::Zx80,
        Family::Zx81 => Model::Zx81,
        Family::Spectrum => Model::Zx48,
    }
}

/// Where to assemble code that has no `org`, so that [`package::code`](crate::package::code) can
/// wrap it.
pub fn default_origin(model: Model) -> u16 {
    if Target::of(model).zx8x.is_some() { zxforge_basic::first_rem_address(model) } else { 0x8000 }
}
