//! The facts of each BASIC.

use super::Dialect;
use super::facts::{
    Characters, Escapes, Literals, Needs, Numbers, Room, Shape, Stack, Statements, Syntax,
    VariableLayout,
};
#[allow(clippy::enum_glob_use, reason = "the tables name every keyword")]
use crate::keyword::Keyword::{self, *};
use crate::keyword::Type;
use crate::number::Rounding;
use std::sync::OnceLock;
use zxforge_model::Computer;

#[rustfmt::skip]
pub(super) static ZX80: Dialect = Dialect {
    computer: Computer::Zx80,
    year: 1980,
    relatives: &[Computer::Zx81, Computer::Zx48, Computer::Ts2068],
    keywords: &[
        (213, &[Then, To]), (219, &[Not]), (224, &[And, Or, Power]),
        (230, &[List, Return, Cls, Dim, Save, For, GoTo, Poke, Input, Randomize, Let]),
        (243, &[Next, Print]), (246, &[New, Run, Stop, Continue, If, GoSub, Load, Clear, Rem]),
    ],
    spellings: &[(Randomize, "RANDOMISE")],
    punctuation: &[(215, ";,)("), (220, "-+*/"), (227, "=><")],
    enter: 118,
    inner_quote: &[],
    line_lengths: false,
    origin: 16424,
    numbers: Numbers::Whole,
    characters: ZX81_CHARACTERS,
    syntax: Syntax {
        statements: Statements::Zx80,
        literals: Literals::Digits,
        spelt_functions: &[
            (Abs, Type::Number, Type::Number), (Chr, Type::Number, Type::Text),
            (Code, Type::Text, Type::Number), (Peek, Type::Number, Type::Number),
            (Rnd, Type::Number, Type::Number), (Str, Type::Number, Type::Text),
            (Tail, Type::Text, Type::Text), (Usr, Type::Number, Type::Number),
        ],
        string_operators: false,
        checks_subscripts: false,
        blanks_in_names: false,
        multiplies_before_dividing: true,
        hallmarks: Some(&["RND (", "TL$", "LOAD", "SAVE"]),
        ..ZX81_SYNTAX
    },
    variables: VariableLayout {
        shapes: [
            Some(Shape::Long), Some(Shape::Short), Some(Shape::QuotedString), Some(Shape::Vector),
            None, Some(Shape::Counter),
        ],
        first_subscript: 0,
        array_header: 0,
        counter_has_step: false,
        ..ZX81_VARIABLES
    },
    room: Room {
        above_basic: 0,
        typed: zx8x_needs(40, 40, 55),
        autostarted: zx8x_needs(40, 40, 55),
        screen: 0,
        stack: None,
    },
    index: OnceLock::new(),
};

#[rustfmt::skip]
pub(super) static ZX81: Dialect = Dialect {
    computer: Computer::Zx81,
    year: 1981,
    relatives: &[Computer::Zx80, Computer::Zx48, Computer::Ts2068],
    keywords: &[
        (64, &[Rnd, Inkey, Pi]), (193, &[At, Tab]),
        (196, &[
            Code, Val, Len, Sin, Cos, Tan, Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs, Peek, Usr,
            Str, Chr, Not, Power, Or, And, AtMost, AtLeast, Unequal, Then, To, Step, Lprint, Llist,
            Stop, Slow, Fast, New, Scroll, Continue, Dim, Rem, For, GoTo, GoSub, Input, Load, List,
            Let, Pause, Next, Poke, Print, Plot, Run, Save, Randomize, If, Cls, Unplot, Clear,
            Return, Copy,
        ]),
    ],
    spellings: &[(GoTo, "GOTO"), (GoSub, "GOSUB"), (Continue, "CONT"), (Randomize, "RAND")],
    punctuation: &[],
    enter: 118,
    inner_quote: &[192],
    line_lengths: true,
    origin: 16509,
    numbers: Numbers::Floating {
        marker: 126,
        short_form: false,
        own: Rounding::Zx81,
        readable: &[Rounding::Zx81, Rounding::Ts1500, Rounding::Nearest],
    },
    characters: ZX81_CHARACTERS,
    syntax: ZX81_SYNTAX,
    variables: ZX81_VARIABLES,
    room: Room {
        above_basic: 0,
        typed: zx8x_needs(94, 862, 81),
        autostarted: zx8x_needs(78, 847, 81),
        screen: 768,
        stack: None,
    },
    index: OnceLock::new(),
};

/// These machines have no `CLEAR` that moves RAMTOP.
const fn zx8x_needs(run: usize, run_on_full_screen: usize, dim: usize) -> Needs {
    Needs { run, run_on_full_screen, dim, left_by_menu: 0, clear: 0, load: 0 }
}

const ZX81_CHARACTERS: Characters = Characters {
    escapes: Escapes::Zx81,
    lower_case: false,
    has_all_udgs: true,
    control_codes: false,
    untypeable: &[67..=117, 119..=127],
};

const ZX81_SYNTAX: Syntax = Syntax {
    statements: Statements::Zx81,
    literals: Literals::Loose,
    spelt_functions: &[],
    colons: false,
    unary_plus: false,
    streams: false,
    usr_takes_text: false,
    string_operators: true,
    checks_subscripts: true,
    blanks_in_names: true,
    multiplies_before_dividing: false,
    leaves_text_to_devices: false,
    lacked_functions: None,
    hallmarks: Some(&["**"]),
};

#[rustfmt::skip]
const ZX81_VARIABLES: VariableLayout = VariableLayout {
    shapes: [
        Some(Shape::String), Some(Shape::Short), Some(Shape::Numbers), Some(Shape::Long),
        Some(Shape::Characters), Some(Shape::Counter),
    ],
    letter_bits: 0x20,
    first_subscript: 1,
    array_header: 4,
    saves_end: true,
    counter_has_step: true,
    counter_has_statement: false,
};

#[rustfmt::skip]
const SPECTRUM_KEYWORDS: (u8, &[Keyword]) = (165, &[
    Rnd, Inkey, Pi, Fn, Point, ScreenText, Attr, At, Tab, ValText, Code, Val, Len, Sin, Cos, Tan,
    Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs, Peek, In, Usr, Str, Chr, Not, Bin, Or, And, AtMost,
    AtLeast, Unequal, Line, Then, To, Step, DefFn, Cat, Format, Move, Erase, Open, Close, Merge,
    Verify, Beep, Circle, Ink, Paper, Flash, Bright, Inverse, Over, Out, Lprint, Llist, Stop, Read,
    Data, Restore, New, Border, Continue, Dim, Rem, For, GoTo, GoSub, Input, Load, List, Let, Pause,
    Next, Poke, Print, Plot, Run, Save, Randomize, If, Cls, Draw, Clear, Return, Copy,
]);

pub(super) static ZX48: Dialect = Dialect {
    computer: Computer::Zx48,
    year: 1982,
    relatives: &[Computer::Ts2068, Computer::Zx128, Computer::Zx81, Computer::Zx80],
    keywords: &[SPECTRUM_KEYWORDS],
    spellings: &[],
    punctuation: &[],
    enter: 13,
    inner_quote: b"\"\"",
    line_lengths: true,
    origin: 23755,
    numbers: spectrum_numbers(Rounding::Zx48),
    characters: SPECTRUM_CHARACTERS,
    syntax: Syntax {
        lacked_functions: Some((Computer::Ts2068, &[Free, Stick])),
        ..SPECTRUM_SYNTAX
    },
    variables: SPECTRUM_VARIABLES,
    room: Room {
        above_basic: 169,
        typed: spectrum_needs(136, 104, 55, 152),
        autostarted: spectrum_needs(136, 106, 57, 154),
        screen: 0,
        stack: Some(Stack::UnderRamtop { depth: 64 }),
    },
    index: OnceLock::new(),
};

pub(super) static ZX128: Dialect = Dialect {
    computer: Computer::Zx128,
    year: 1986,
    relatives: &[Computer::Zx48, Computer::Ts2068, Computer::Zx81, Computer::Zx80],
    keywords: &[SPECTRUM_KEYWORDS, (163, &[Spectrum, Play])],
    spellings: &[],
    punctuation: &[],
    enter: 13,
    inner_quote: b"\"\"",
    line_lengths: true,
    origin: 23755,
    numbers: spectrum_numbers(Rounding::Zx48),
    characters: Characters { has_all_udgs: false, ..SPECTRUM_CHARACTERS },
    syntax: Syntax {
        statements: Statements::Zx128,
        lacked_functions: Some((Computer::Ts2068, &[Free, Stick])),
        ..SPECTRUM_SYNTAX
    },
    variables: SPECTRUM_VARIABLES,
    room: Room {
        above_basic: 169,
        typed: spectrum_needs(142, 106, 55, 152),
        autostarted: Needs { left_by_menu: 2, ..spectrum_needs(140, 110, 57, 154) },
        screen: 0,
        stack: Some(Stack::UnderRamtop { depth: 64 }),
    },
    index: OnceLock::new(),
};

pub(super) static TS2068: Dialect = Dialect {
    computer: Computer::Ts2068,
    year: 1983,
    relatives: &[Computer::Zx48, Computer::Zx128, Computer::Zx81, Computer::Zx80],
    keywords: &[SPECTRUM_KEYWORDS, (12, &[Delete]), (123, &[OnErr, Stick, Sound, Free, Reset])],
    spellings: &[],
    punctuation: &[],
    enter: 13,
    inner_quote: b"\"\"",
    line_lengths: true,
    origin: 26710,
    numbers: spectrum_numbers(Rounding::Ts2068),
    characters: SPECTRUM_CHARACTERS,
    syntax: Syntax {
        statements: Statements::Timex,
        leaves_text_to_devices: true,
        ..SPECTRUM_SYNTAX
    },
    variables: SPECTRUM_VARIABLES,
    room: Room {
        above_basic: 169,
        typed: spectrum_needs(125, 85, 55, 129),
        autostarted: spectrum_needs(125, 87, 57, 131),
        screen: 0,
        stack: Some(Stack::Fixed(25024..25086)),
    },
    index: OnceLock::new(),
};

/// These machines' screens do not grow.
const fn spectrum_needs(run: usize, dim: usize, clear: usize, load: usize) -> Needs {
    Needs { run, run_on_full_screen: run, dim, left_by_menu: 0, clear, load }
}

const fn spectrum_numbers(own: Rounding) -> Numbers {
    let readable = &[Rounding::Zx48, Rounding::Ts2068, Rounding::Nearest];
    Numbers::Floating { marker: 14, short_form: true, own, readable }
}

const SPECTRUM_CHARACTERS: Characters = Characters {
    escapes: Escapes::Spectrum,
    lower_case: true,
    has_all_udgs: true,
    control_codes: true,
    untypeable: &[10..=11, 14..=15, 24..=31],
};

const SPECTRUM_SYNTAX: Syntax = Syntax {
    statements: Statements::Spectrum,
    literals: Literals::Strict,
    colons: true,
    unary_plus: true,
    streams: true,
    usr_takes_text: true,
    hallmarks: None,
    ..ZX81_SYNTAX
};

const SPECTRUM_VARIABLES: VariableLayout = VariableLayout {
    letter_bits: 0x60,
    saves_end: false,
    counter_has_statement: true,
    ..ZX81_VARIABLES
};
