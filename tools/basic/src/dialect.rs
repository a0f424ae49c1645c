//! What differs between the four BASICs.

use crate::number::Rounding;
#[allow(clippy::enum_glob_use, reason = "the tables name every keyword")]
use crate::word::Word::{self, *};
use std::sync::OnceLock;
use zxforge_model::{Charset, Model};

/// One machine's BASIC.
pub(crate) struct Dialect {
    /// The first machine to have it.
    pub model: Model,
    /// Runs of consecutive keyword codes, each with its first code.
    keywords: &'static [(u8, &'static [Word])],
    /// Where the ROM departs from a keyword's usual spelling.
    spellings: &'static [(Word, &'static str)],
    /// Punctuation that is stored as a keyword would be, even inside a string.
    punctuation: &'static [(u8, &'static str)],
    /// The code that ends a line.
    pub enter: u8,
    /// What a quote inside a string is stored as.
    pub inner_quote: &'static [u8],
    /// The code that hides a number's value behind its digits, and how the ROM works that out.
    /// A BASIC without hidden numbers has no lengths in its lines either.
    pub numbers: Option<(u8, Rounding)>,
    /// The address of the first line.
    pub origin: u16,
    tables: OnceLock<Tables>,
}

#[rustfmt::skip]
const SPECTRUM_KEYWORDS: (u8, &[Word]) = (165, &[
    Rnd, Inkey, Pi, Fn, Point, ScreenText, Attr, At, Tab, ValText, Code, Val, Len, Sin, Cos, Tan,
    Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs, Peek, In, Usr, Str, Chr, Not, Bin, Or, And, AtMost,
    AtLeast, Unequal, Line, Then, To, Step, DefFn, Cat, Format, Move, Erase, Open, Close, Merge,
    Verify, Beep, Circle, Ink, Paper, Flash, Bright, Inverse, Over, Out, Lprint, Llist, Stop, Read,
    Data, Restore, New, Border, Continue, Dim, Rem, For, GoTo, GoSub, Input, Load, List, Let, Pause,
    Next, Poke, Print, Plot, Run, Save, Randomize, If, Cls, Draw, Clear, Return, Copy,
]);

#[rustfmt::skip]
static ZX80: Dialect = Dialect {
    model: Model::Zx80,
    keywords: &[
        (213, &[Then, To]), (219, &[Not]), (224, &[And, Or, Power]),
        (230, &[List, Return, Cls, Dim, Save, For, GoTo, Poke, Input, Randomize, Let]),
        (243, &[Next, Print]), (246, &[New, Run, Stop, Continue, If, GoSub, Load, Clear, Rem]),
    ],
    spellings: &[(Randomize, "RANDOMISE")],
    punctuation: &[(215, ";,)("), (220, "-+*/"), (227, "=><")],
    enter: 118,
    inner_quote: &[],
    numbers: None,
    origin: 16424,
    tables: OnceLock::new(),
};

#[rustfmt::skip]
static ZX81: Dialect = Dialect {
    model: Model::Zx81,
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
    numbers: Some((126, Rounding::Zx81)),
    origin: 16509,
    tables: OnceLock::new(),
};

static ZX48: Dialect = Dialect {
    model: Model::Zx48,
    keywords: &[SPECTRUM_KEYWORDS],
    spellings: &[],
    punctuation: &[],
    enter: 13,
    inner_quote: b"\"\"",
    numbers: Some((14, Rounding::Zx48)),
    origin: 23755,
    tables: OnceLock::new(),
};

static TS2068: Dialect = Dialect {
    model: Model::Ts2068,
    keywords: &[SPECTRUM_KEYWORDS, (12, &[Delete]), (123, &[OnErr, Stick, Sound, Free, Reset])],
    spellings: &[],
    punctuation: &[],
    enter: 13,
    inner_quote: b"\"\"",
    numbers: Some((14, Rounding::Ts2068)),
    origin: 26710,
    tables: OnceLock::new(),
};

/// Quick ways into a dialect, made on first use.
struct Tables {
    words: [Option<Word>; 256],
    codes: [Option<u8>; 256],
    from_ascii: [Option<u8>; 128],
    to_ascii: [Option<u8>; 256],
    by_initial: [Vec<(&'static str, Word)>; 128],
    /// For each initial, a bit for each character that can come second.
    seconds: [u32; 128],
}

impl Dialect {
    pub const ALL: [&'static Self; 4] = [&ZX48, &TS2068, &ZX81, &ZX80];

    pub fn of(model: Model) -> &'static Self {
        match model {
            Model::Zx80 => &ZX80,
            Model::Zx81 | Model::Ts1000 => &ZX81,
            Model::Ts2068 => &TS2068,
            Model::Zx48 => &ZX48,
        }
    }

    /// The other BASICs, the one most easily taken for this one first.
    pub fn relatives(&self) -> [&'static Self; 3] {
        match self.model {
            Model::Zx80 => [&ZX81, &ZX48, &TS2068],
            Model::Zx81 | Model::Ts1000 => [&ZX80, &ZX48, &TS2068],
            Model::Ts2068 => [&ZX48, &ZX81, &ZX80],
            Model::Zx48 => [&TS2068, &ZX81, &ZX80],
        }
    }

    pub fn charset(&self) -> Charset {
        self.model.charset()
    }

    pub fn is_spectrum(&self) -> bool {
        self.charset() == Charset::Spectrum
    }

    pub fn is_zx80(&self) -> bool {
        self.model == Model::Zx80
    }

    pub fn marker(&self) -> Option<u8> {
        self.numbers.map(|(marker, _)| marker)
    }

    /// Every keyword, with its code.
    pub fn keywords(&self) -> impl Iterator<Item = (u8, Word)> {
        self.keywords.iter().flat_map(|&(first, run)| (first..=u8::MAX).zip(run.iter().copied()))
    }

    pub fn word(&self, code: u8) -> Option<Word> {
        self.tables().words[usize::from(code)]
    }

    pub fn code(&self, word: Word) -> Option<u8> {
        self.tables().codes[word as usize]
    }

    /// How the machine lists a keyword.
    pub fn spelling(&self, word: Word) -> &'static str {
        let own = self.spellings.iter().find(|&&(known, _)| known == word);
        own.map_or(word.spellings()[0], |&(_, spelling)| spelling)
    }

    /// The spellings that start with a character, longest first.
    pub fn spellings_from(&self, initial: u8) -> &[(&'static str, Word)] {
        &self.tables().by_initial[usize::from(initial.to_ascii_uppercase() & 0x7F)]
    }

    /// A quick test that most names and all punctuation fail.
    pub fn may_start_keyword(&self, first: u8, second: u8) -> bool {
        let seconds = self.tables().seconds[usize::from(first.to_ascii_uppercase() & 0x7F)];
        seconds >> (second % 32) & 1 == 1
    }

    /// The code that a key gives. Without lower case, both cases give the capital.
    pub fn encode(&self, ascii: u8) -> Option<u8> {
        self.tables().from_ascii[usize::from(ascii & 0x7F)]
    }

    /// The key that gives a code.
    pub fn decode(&self, code: u8) -> Option<u8> {
        self.tables().to_ascii[usize::from(code)]
    }

    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| Tables::new(self))
    }
}

impl Tables {
    fn new(dialect: &Dialect) -> Self {
        let mut tables = Self {
            words: [None; 256],
            codes: [None; 256],
            from_ascii: [None; 128],
            to_ascii: [None; 256],
            by_initial: [const { Vec::new() }; 128],
            seconds: [0; 128],
        };
        for (code, word) in dialect.keywords() {
            tables.words[usize::from(code)] = Some(word);
            tables.codes[word as usize] = Some(code);
            for &spelling in word.spellings() {
                let initial = usize::from(spelling.as_bytes()[0]);
                tables.seconds[initial] |= spelling.as_bytes().get(1).map_or(!0, |c| 1 << (c % 32));
                let rivals = &mut tables.by_initial[initial];
                let place = rivals.partition_point(|(rival, _)| rival.len() > spelling.len());
                rivals.insert(place, (spelling, word));
            }
        }
        let punctuation = dialect.punctuation.iter();
        let punctuation = punctuation.flat_map(|&(first, run)| (first..=u8::MAX).zip(run.chars()));
        for (code, c) in dialect.charset().characters().chain(punctuation) {
            if c.is_ascii() {
                tables.from_ascii[c as usize] = Some(code);
            }
        }
        for ascii in 0..128 {
            if let Some(code) = tables.from_ascii[usize::from(ascii)] {
                tables.to_ascii[usize::from(code)] = Some(ascii);
            } else {
                let capital = tables.from_ascii[usize::from(ascii.to_ascii_uppercase())];
                tables.from_ascii[usize::from(ascii)] = capital;
            }
        }
        tables
    }
}

/// The address of a program's first line.
pub fn program_address(model: Model) -> u16 {
    Dialect::of(model).origin
}

/// The address of the first byte after the `REM` that starts a program: 16514 on a ZX81.
pub fn first_rem_address(model: Model) -> u16 {
    let dialect = Dialect::of(model);
    dialect.origin + if dialect.is_zx80() { 3 } else { 5 }
}

/// How a machine lists the keyword that has `code`.
pub fn keyword(model: Model, code: u8) -> Option<&'static str> {
    let dialect = Dialect::of(model);
    dialect.word(code).map(|word| dialect.spelling(word))
}
