//! The keywords of all the BASICs. Which machine has which, and under what code, is in `dialect`.

use Class::{Command, Constant, Function, Infix, Modifier, Screen};
use Type::{Number, Text};

/// What an expression gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Type {
    /// A number.
    Number,
    /// A string.
    Text,
}

/// Where a keyword can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Starts a statement.
    Command,
    /// Follows an operand: `AND`, `THEN`.
    Infix,
    /// Is an operand by itself: `PI`.
    Constant(Type),
    /// Takes one operand of the first type, and gives the second.
    Function(Type, Type),
    /// Takes two numbers in brackets: `ATTR (y,x)`.
    Screen(Type),
    /// Has a syntax of its own: `AT`, `FN`.
    Modifier,
}

macro_rules! keywords {
    ($($class:expr => { $($word:ident $($spelling:literal)|+),+ $(,)? })+) => {
        /// A keyword, whatever its spelling and code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Keyword { $($($(#[doc = concat!("`", $spelling, "`")])+ $word,)+)+ }

        impl Keyword {
            /// The usual spelling, then any others. The space inside one may be left out.
            pub(crate) fn spellings(self) -> &'static [&'static str] {
                match self { $($(Self::$word => &[$($spelling),+],)+)+ }
            }

            pub(crate) fn class(self) -> Class {
                match self { $($(Self::$word)|+ => $class,)+ }
            }
        }
    };
}

keywords! {
    Command => {
        Beep "BEEP", Border "BORDER", Bright "BRIGHT", Cat "CAT", Circle "CIRCLE", Clear "CLEAR",
        Close "CLOSE #", Cls "CLS", Continue "CONTINUE" | "CONT", Copy "COPY", Data "DATA",
        DefFn "DEF FN", Delete "DELETE", Dim "DIM", Draw "DRAW", Erase "ERASE", Fast "FAST",
        Flash "FLASH", For "FOR", Format "FORMAT", GoSub "GO SUB", GoTo "GO TO", If "IF",
        Ink "INK", Input "INPUT", Inverse "INVERSE", Let "LET", List "LIST", Llist "LLIST",
        Load "LOAD", Lprint "LPRINT", Merge "MERGE", Move "MOVE", New "NEW", Next "NEXT",
        OnErr "ON ERR", Open "OPEN #", Out "OUT", Over "OVER", Paper "PAPER", Pause "PAUSE",
        Play "PLAY", Plot "PLOT", Poke "POKE", Print "PRINT",
        Randomize "RANDOMIZE" | "RANDOMISE" | "RAND",
        Read "READ", Rem "REM", Reset "RESET", Restore "RESTORE", Return "RETURN", Run "RUN",
        Save "SAVE", Scroll "SCROLL", Slow "SLOW", Sound "SOUND", Spectrum "SPECTRUM", Stop "STOP",
        Unplot "UNPLOT", Verify "VERIFY",
    }
    Infix => {
        And "AND", AtLeast ">=", AtMost "<=", Or "OR", Power "**" | "^", Step "STEP", Then "THEN",
        To "TO", Unequal "<>",
    }
    Constant(Number) => { Bin "BIN", Free "FREE", Pi "PI", Rnd "RND" }
    Constant(Text) => { Inkey "INKEY$" }
    Function(Number, Number) => {
        Abs "ABS", Acs "ACS", Asn "ASN", Atn "ATN", Cos "COS", Exp "EXP", In "IN", Int "INT",
        Ln "LN", Not "NOT", Peek "PEEK", Sgn "SGN", Sin "SIN", Sqr "SQR", Tan "TAN", Usr "USR",
    }
    Function(Number, Text) => { Chr "CHR$", Str "STR$" }
    Function(Text, Number) => { Code "CODE", Len "LEN", Val "VAL" }
    Function(Text, Text) => { Tail "TL$", ValText "VAL$" }
    Screen(Number) => { Attr "ATTR", Point "POINT", Stick "STICK" }
    Screen(Text) => { ScreenText "SCREEN$" }
    Modifier => { At "AT", Fn "FN", Line "LINE", Tab "TAB" }
}

impl Keyword {
    /// The commands that can also colour one `PRINT`, in the order of their control codes.
    pub(crate) const COLOURS: [Self; 6] =
        [Self::Ink, Self::Paper, Self::Flash, Self::Bright, Self::Inverse, Self::Over];

    /// How most machines list it.
    pub fn spelling(self) -> &'static str {
        self.spellings()[0]
    }

    pub(crate) fn is_colour(self) -> bool {
        Self::COLOURS.contains(&self)
    }

    pub(crate) fn is_tape_command(self) -> bool {
        matches!(self, Self::Load | Self::Merge | Self::Save | Self::Verify)
    }
}
