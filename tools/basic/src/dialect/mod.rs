//! What differs between the BASICs. The rest of the crate asks for a fact, never for a model.

mod facts;
mod index;
mod table;

pub(crate) use facts::{Escapes, Literals, Needs, Numbers, Shape, Stack, Statements};

use crate::keyword::Keyword;
use crate::number::Rounding;
use facts::{Characters, Room, Syntax, VariableLayout};
use index::Index;
use std::sync::OnceLock;
use table::{TS2068, ZX48, ZX80, ZX81, ZX128};
use zxforge_model::{Charset, Computer, Model};

/// One machine's BASIC.
pub(crate) struct Dialect {
    /// The first machine to have it.
    pub computer: Computer,
    /// When that went on sale.
    pub year: u16,
    /// The other BASICs, the one most easily taken for this one first.
    relatives: &'static [Computer],
    /// Runs of consecutive keyword codes, each with its first code.
    keywords: &'static [(u8, &'static [Keyword])],
    /// Where the ROM departs from a keyword's usual spelling.
    spellings: &'static [(Keyword, &'static str)],
    /// Punctuation that is stored as a keyword would be, even inside a string.
    punctuation: &'static [(u8, &'static str)],
    /// The code that ends a line.
    pub enter: u8,
    /// What a quote inside a string is stored as.
    pub inner_quote: &'static [u8],
    /// Whether a line holds its length. If not, the first ENTER ends it, even in a remark.
    pub line_lengths: bool,
    /// The address of the first line.
    pub origin: u16,
    pub numbers: Numbers,
    pub characters: Characters,
    pub syntax: Syntax,
    pub variables: VariableLayout,
    pub room: Room,
    index: OnceLock<Index>,
}

impl Dialect {
    pub const ALL: [&'static Self; 5] = [&ZX48, &TS2068, &ZX128, &ZX81, &ZX80];

    /// The one with most keywords, and with colons. It serves to skim a line of any.
    pub const FULLEST: &'static Self = &TS2068;

    pub fn of(computer: impl Into<Computer>) -> &'static Self {
        let computer = computer.into();
        match computer.model() {
            Model::Zx80 => &ZX80,
            Model::Zx81 | Model::Ts1000 => &ZX81,
            Model::Ts2068 => &TS2068,
            Model::Zx48 if computer == Computer::Zx128 => &ZX128,
            Model::Zx48 => &ZX48,
        }
    }

    pub fn relatives(&self) -> impl Iterator<Item = &'static Self> {
        self.relatives.iter().copied().map(Self::of)
    }

    pub fn charset(&self) -> Charset {
        self.computer.model().charset()
    }

    /// The bytes of a line before its first statement.
    pub fn line_header(&self) -> usize {
        if self.line_lengths { 4 } else { 2 }
    }

    /// The code that hides a number's value behind its digits.
    pub fn marker(&self) -> Option<u8> {
        match self.numbers {
            Numbers::Floating { marker, .. } => Some(marker),
            Numbers::Whole => None,
        }
    }

    /// The roundings that make numbers which the machine can read.
    pub fn roundings(&self) -> &'static [Rounding] {
        match self.numbers {
            Numbers::Floating { readable, .. } => readable,
            Numbers::Whole => &[],
        }
    }

    /// The bytes in a variable's value.
    pub fn number_size(&self) -> usize {
        match self.numbers {
            Numbers::Floating { .. } => 5,
            Numbers::Whole => 2,
        }
    }

    /// Every keyword, with its code.
    pub fn keywords(&self) -> impl Iterator<Item = (u8, Keyword)> {
        self.keywords.iter().flat_map(|&(first, run)| (first..=u8::MAX).zip(run.iter().copied()))
    }

    pub fn keyword(&self, code: u8) -> Option<Keyword> {
        self.index().keywords[usize::from(code)]
    }

    pub fn code(&self, keyword: Keyword) -> Option<u8> {
        self.index().codes[keyword as usize]
    }

    /// How the machine lists a keyword.
    pub fn spelling(&self, keyword: Keyword) -> &'static str {
        let own = self.spellings.iter().find(|&&(known, _)| known == keyword);
        own.map_or(keyword.spelling(), |&(_, spelling)| spelling)
    }

    /// The spellings that start with a character, longest first.
    pub fn spellings_from(&self, initial: u8) -> &[(&'static str, Keyword)] {
        &self.index().by_initial[usize::from(initial.to_ascii_uppercase() & 0x7F)]
    }

    /// A quick test that most names and all punctuation fail.
    pub fn may_start_keyword(&self, first: u8, second: u8) -> bool {
        let seconds = self.index().seconds[usize::from(first.to_ascii_uppercase() & 0x7F)];
        seconds >> (second % 32) & 1 == 1
    }

    /// The code that a key gives. Without lower case, both cases give the capital.
    pub fn encode(&self, ascii: u8) -> Option<u8> {
        self.index().from_ascii[usize::from(ascii & 0x7F)]
    }

    /// The key that gives a code.
    pub fn decode(&self, code: u8) -> Option<u8> {
        self.index().to_ascii[usize::from(code)]
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self))
    }
}

/// The address of a program's first line.
pub fn program_address(model: Model) -> u16 {
    Dialect::of(model).origin
}

/// The address of the first byte after the `REM` that starts a program: 16514 on a ZX81.
pub fn first_rem_address(model: Model) -> u16 {
    let dialect = Dialect::of(model);
    dialect.origin + dialect.line_header() as u16 + 1
}

/// How a machine lists the keyword that has `code`.
pub fn keyword(model: Model, code: u8) -> Option<&'static str> {
    let dialect = Dialect::of(model);
    dialect.keyword(code).map(|keyword| dialect.spelling(keyword))
}
