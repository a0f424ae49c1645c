//! The parts that problems are made of, each with its wording.

use thiserror::Error;

/// What should have come next in a statement.
#[derive(Clone, Copy, Debug, Error)]
pub enum Wanted {
    #[error("`{}`", char::from(*.0))]
    Mark(u8),
    #[error("a name")]
    Name,
    #[error("a string")]
    String,
    #[error("a value")]
    Value,
    #[error("a digit")]
    Digit,
    #[error("an operand")]
    Operand,
    #[error("a file name")]
    FileName,
    #[error("an instruction")]
    Instruction,
    #[error("an instruction with a number in it")]
    InstructionWithNumber,
    #[error("hexadecimal digits")]
    HexDigits,
    #[error("pairs of hexadecimal digits")]
    HexPairs,
    #[error("eight pixels for each byte")]
    Pixels,
    #[error("`db`, `dw`, `ds`, a structure or `ends`")]
    Field,
    #[error("the end of the statement")]
    End,
}

/// What a number that has bounds stands for.
#[derive(Clone, Copy, Debug, Error)]
pub enum Quantity {
    #[error("an address")]
    Address,
    #[error("a size")]
    Size,
    #[error("a size in pixels")]
    Pixels,
    #[error("an alignment")]
    Alignment,
    #[error("a count")]
    Count,
    #[error("an index")]
    Index,
    #[error("an index offset")]
    IndexOffset,
    #[error("the offset")]
    Offset,
    #[error("the length")]
    Length,
    #[error("a page")]
    Page,
    #[error("the size of a page")]
    PageSize,
    #[error("RAMTOP")]
    Ramtop,
}

/// The space that a number has to fit in.
#[derive(Clone, Copy, Debug, Error)]
pub enum Room {
    #[error("a signed byte")]
    SignedByte,
    #[error("{}", match .0 { 1 => "a byte", 2 => "a word", 3 => "three bytes", _ => "four bytes" })]
    Bytes(usize),
}

/// Something that has only a few right spellings or values.
#[derive(Clone, Copy, Debug, Error)]
pub enum Choice {
    #[error("a bit number")]
    Bit,
    #[error("a restart address")]
    Restart,
    #[error("an interrupt mode")]
    InterruptMode,
    #[error("something that `out` can send")]
    OutValue,
    #[error("a character set")]
    Charset,
    #[error("an option of a picture")]
    PictureOption,
    #[error("a device")]
    Device,
    /// With the last that there is.
    #[error("a slot")]
    Slot(usize),
    #[error("something that `opt` can set")]
    Opt,
    #[error("a letter of `--syntax`")]
    Syntax,
    #[error("the name of an array")]
    ArrayName,
}

impl Choice {
    pub fn right_ones(self) -> &'static str {
        match self {
            Self::Bit => "0 to 7",
            Self::Restart => "$00, $08, $10 and so on to $38",
            Self::InterruptMode => "0, 1 and 2",
            Self::OutValue => "a register and 0",
            Self::Charset => "ascii, zx80, zx81 and spectrum",
            Self::PictureOption => "rows, screen, mirror, inverse, colour, fit and zx0",
            Self::Device => "none, noslot64k, zxspectrum48, zxspectrum128 and sjasmplus's others",
            Self::Slot(_) => "the device's slots",
            Self::Opt => {
                "push, pop, reset, --syntax, --nofakes, --dirbol, --reversepop, -W and those for listings"
            }
            Self::Syntax => "a, b, B, f, F, i, M, s and w",
            Self::ArrayName => "'a' to 'z'",
        }
    }
}

/// Why another place in the source matters to a problem.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Relation {
    #[error("it is defined here")]
    Defined,
    #[error("it is first defined here")]
    FirstDefined,
    #[error("it is used here")]
    Used,
    #[error("`{0}` is defined here")]
    InCycle(String),
    #[error("it uses `{0}`, which is defined here")]
    Needs(String),
    #[error("that code comes from here")]
    Overwritten,
    #[error("this one has had no `endregion`")]
    OpenRegion,
    #[error("in the file included here")]
    Included,
    #[error("in this call of `{0}`")]
    Called(String),
}

/// Where we do not give the bytes that the dialect's own assembler would.
#[derive(Clone, Debug, Error)]
pub enum Departure {
    #[error("{0} uses this value before it knows it, and may write other bytes than these")]
    TooFewPasses(&'static str),
    #[error("`__PASS__` is always 3 here, so nothing happens only in an earlier pass")]
    OnePass,
    #[error("`{0}` is always 0 here, and sjasmplus would count warnings of its own")]
    Warnings(String),
    #[error("sjasmplus gives the local labels after this to `{0}`, and would refuse this source")]
    VariableScope(String),
    #[error("sjasmplus skips a field here, unless the inner structure's values are in braces")]
    InnerDefaults,
    #[error("sjasmplus forgets what this device holds, unless its name is in capitals")]
    ForgottenDevice,
    #[error(
        "sjasmplus makes `{0}` of this, by replacing a part of it, and may write other bytes than these"
    )]
    PartFirst(String),
    #[error("this tape gets zxforge's loader, and not sjasmplus's")]
    Loader,
    #[error(
        "the user-defined graphics from $FF58 on are read as zeros, where sjasmplus has a copy of the ROM's letters"
    )]
    Graphics,
    #[error("sjasmplus takes the size of `{0}` for 0, and may write other bytes than these")]
    InstanceSize(String),
}

/// Something surprising that sjasmplus does, and so we do.
#[derive(Clone, Debug, Error)]
pub enum Habit {
    #[error("`{0}` is also a parameter of the macro, so sjasmplus replaces it there too")]
    ReplacesAgain(String),
    #[error("sjasmplus ignores a `{0}` inside another")]
    IgnoresInnerPhase(String),
    #[error("a negative size moves the address back")]
    MovesBack,
    #[error("with a length of {0}, sjasmplus saves everything up to $FFFF")]
    SavesTheRest(i64),
    #[error("with a length of 0, no file is saved")]
    SavesNothing,
    #[error("a snapshot holds only the first 128K of this device")]
    SavesOnly128k,
    #[error("the page goes in slot {0}, and this address is in another")]
    PagesAnotherSlot(usize),
}

/// Why there can be no snapshot.
#[derive(Clone, Copy, Debug, Error)]
pub enum Lacks {
    #[error("it needs `device zxspectrum48` or `device zxspectrum128`")]
    Spectrum,
    #[error("it needs an address to start at, after the file's name or after `end`")]
    Entry,
}

/// Why an `assert` is said to have failed.
#[derive(Clone, Debug, Error)]
pub enum Failure {
    #[error("{0}")]
    Explained(String),
    #[error("`{0}`")]
    Condition(String),
    #[error("`{condition}` compares {left} with {right}")]
    Comparison { condition: String, left: i64, right: i64 },
}
