//! The ways in which one BASIC can differ from another.

use crate::keyword::{Keyword, Type};
use crate::number::Rounding;
use std::ops::{Range, RangeInclusive};
use zxforge_model::Computer;

/// What a number is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbers {
    /// Two bytes, with a sign. A line holds only the digits, true is -1, and logic works on bits.
    Whole,
    /// Five bytes, which a line hides behind the digits.
    Floating {
        /// The code that comes before them.
        marker: u8,
        /// Whether a whole number up to 65535 is kept as one.
        short_form: bool,
        /// How the ROM works them out.
        own: Rounding,
        /// The roundings that make numbers which the machine can read.
        readable: &'static [Rounding],
    },
}

/// What the character set has.
pub(crate) struct Characters {
    pub escapes: Escapes,
    pub lower_case: bool,
    /// Whether no keyword has taken a UDG's code.
    pub has_all_udgs: bool,
    /// Codes for colours and places, which the ROM steps over as it does spaces.
    pub control_codes: bool,
    /// No key gives these codes, and no colour takes them as its value.
    pub untypeable: &'static [RangeInclusive<u8>],
}

/// The notations give most escapes two meanings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escapes {
    /// Inverse video and greys.
    Zx81,
    /// UDGs and colours.
    Spectrum,
}

/// What the editor accepts.
#[allow(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub(crate) struct Syntax {
    pub statements: Statements,
    pub literals: Literals,
    /// The functions that are typed letter by letter, with what each takes and gives.
    pub spelt_functions: &'static [(Keyword, Type, Type)],
    /// `:` between statements.
    pub colons: bool,
    pub unary_plus: bool,
    /// `INKEY$ #1`.
    pub streams: bool,
    /// `USR "a"`.
    pub usr_takes_text: bool,
    /// `+`, `AND` and slices.
    pub string_operators: bool,
    /// Without this, an element is taken to have the type of its one subscript.
    pub checks_subscripts: bool,
    pub blanks_in_names: bool,
    /// `8/2*2` is 2.
    pub multiplies_before_dividing: bool,
    /// Whether what the ROM steps over is meant for a device, and so is no mistake.
    pub leaves_text_to_devices: bool,
    /// A close relative's functions, which would pass for variables here.
    pub lacked_functions: Option<(Computer, &'static [Keyword])>,
    /// Where the editor accepts slips such as `1 000`, and takes newer keywords for names, a line
    /// is plainly its own only with one of these.
    pub hallmarks: Option<&'static [&'static str]>,
}

/// Whose table says what follows each command.
#[derive(Clone, Copy)]
pub(crate) enum Statements {
    Zx80,
    Zx81,
    Spectrum,
    Zx128,
    Timex,
}

/// How a number can be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Literals {
    Digits,
    /// With spaces anywhere, and any part empty.
    Loose,
    /// With spaces only after the point or the `E`.
    Strict,
}

/// How variables lie in memory.
pub(crate) struct VariableLayout {
    /// What the top three bits of the first byte mean, from 010 up.
    pub shapes: [Option<Shape>; 6],
    /// What those bits are in the code of a letter.
    pub letter_bits: u8,
    pub first_subscript: usize,
    /// The bytes of an array before its elements, but for two for each dimension.
    pub array_header: usize,
    /// Whether a tape holds the byte that ends them, even where there are none.
    pub saves_end: bool,
    pub counter_has_step: bool,
    pub counter_has_statement: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// A number whose name is one letter.
    Short,
    /// A number with a longer name.
    Long,
    Counter,
    /// An array of any dimensions.
    Numbers,
    /// An array of one dimension, after its last subscript.
    Vector,
    /// A string after its length.
    String,
    /// A string that a quote ends.
    QuotedString,
    /// An array of characters.
    Characters,
}

/// What the ROM needs of memory. Tests on the ROMs hold each figure to the byte.
pub(crate) struct Room {
    /// The bytes from RAMTOP at power-on to the end of the RAM.
    pub above_basic: usize,
    /// For a program that is started with `RUN`.
    pub typed: Needs,
    /// For one that starts by itself.
    pub autostarted: Needs,
    /// What the screen grows by, where there is RAM enough to keep all of it.
    pub screen: usize,
    /// On a machine that can load code.
    pub stack: Option<Stack>,
}

/// The bytes that must lie between a program and RAMTOP.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    /// To load it, and run a statement.
    pub run: usize,
    /// The same, once the screen has grown.
    pub run_on_full_screen: usize,
    /// For `DIM` to succeed, beside the array itself.
    pub dim: usize,
    /// How many fewer that is after `CLEAR`, which drops what a menu has left on the stack.
    pub left_by_menu: usize,
    /// For `CLEAR` to accept that RAMTOP.
    pub clear: usize,
    /// For a `LOAD` to follow such a `CLEAR`.
    pub load: usize,
}

/// The memory that the ROM's stack uses while it loads code and calls it.
pub(crate) enum Stack {
    UnderRamtop { depth: usize },
    Fixed(Range<usize>),
}
