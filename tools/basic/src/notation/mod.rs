//! The ways of writing a machine's characters in a text file.
//!
//! A [`Reader`] turns text in any notation into [`Cell`]s, which are all that the grammar sees.

mod bas2tap;
mod blocks;
mod braces;
mod zmakebas;
mod zxtext2p;

pub(crate) use bas2tap::starts_with_escape as starts_with_bas2tap;
pub(crate) use blocks::drawing;

use crate::dialect::Dialect;
use crate::number::Arithmetic;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use zxforge_model::Charset;
use zxforge_model::INVERSE;
use zxforge_source::plain_char;

/// A way of writing graphics and control codes, named after the tool that introduced it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", rename_all = "lowercase")]
pub enum Notation {
    /// Backslash escapes, with those of zmakebas+ and BASinC that do not clash with them.
    #[default]
    Zmakebas,
    /// `%A` for inverse video, as in EightyOne and zx81-bastop too.
    Zxtext2p,
    /// `{A}` for a UDG and `{INK 2}` for a colour.
    Bas2tap,
}

impl Notation {
    /// Every notation.
    pub const ALL: [Self; 3] = [Self::Zmakebas, Self::Zxtext2p, Self::Bas2tap];

    /// The name that the command line and recipes use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Zmakebas => "zmakebas",
            Self::Zxtext2p => "zxtext2p",
            Self::Bas2tap => "bas2tap",
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.id())
    }
}

/// A name that is not a [`Notation::id`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown notation `{0}`: choose from zmakebas, zxtext2p (or eightyone), bas2tap")]
pub struct UnknownNotation(pub String);

impl FromStr for Notation {
    type Err = UnknownNotation;

    fn from_str(name: &str) -> Result<Self, UnknownNotation> {
        let names = Self::ALL.map(|notation| (notation.id(), notation));
        let mut names = names.into_iter().chain([("eightyone", Self::Zxtext2p)]);
        let known = names.find(|(id, _)| id.eq_ignore_ascii_case(name));
        known.map(|(_, notation)| notation).ok_or_else(|| UnknownNotation(name.to_owned()))
    }
}

impl TryFrom<String> for Notation {
    type Error = UnknownNotation;

    fn try_from(name: String) -> Result<Self, UnknownNotation> {
        name.parse()
    }
}

/// What a character or an escape stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)] // A tag of its own is quicker to test than one that is hidden in a field.
pub(crate) enum Key {
    /// An ASCII character, whose meaning depends on where it is.
    Typed(u8),
    /// Exactly this code.
    Code(u8),
    /// `\{NUMBER …}`: the value to hide behind a literal, or none at all.
    Hidden(Option<[u8; 5]>),
    /// `\{CODE name}`: a named block of bytes.
    Block,
    /// `\{UNCHECKED}`: the rest of the line need not be valid.
    Unchecked,
    /// `\{LENGTH n}`: what to store as the line's length.
    Length(u16),
    /// `\{UNENDED}`: the line has no final ENTER.
    Unended,
    /// Nothing. It is an error unless it turns out to be in a comment.
    Bad(Flaw),
}

/// Why some text stands for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Character,
    Escape,
    Foreign(Notation),
}

/// A key, and the bytes of the file that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub key: Key,
    pub start: u32,
    pub end: u32,
}

impl Cell {
    /// The character, if it was typed as itself, or else NUL.
    pub fn typed(&self) -> u8 {
        if let Key::Typed(ascii) = self.key { ascii } else { 0 }
    }

    /// The other notation that the text looks like, if it does.
    pub fn foreign(&self) -> Option<Notation> {
        if let Key::Bad(Flaw::Foreign(notation)) = self.key { Some(notation) } else { None }
    }
}

/// The text after an escape, and what the escape stands for.
type Escape<'a> = (&'a str, Vec<Key>);

fn code(rest: &str, code: u8) -> Escape<'_> {
    (rest, vec![Key::Code(code)])
}

fn flaw(rest: &str, flaw: Flaw) -> Escape<'_> {
    (rest, vec![Key::Bad(flaw)])
}

/// The text after its first character.
fn after_one(text: &str) -> &str {
    &text[text.ceil_char_boundary(1)..]
}

/// Whether each byte stands for itself in every notation.
const IS_PLAIN: [bool; 256] = {
    let (mut table, mut c) = ([false; 256], b' ');
    while c <= b'~' {
        table[c as usize] = !matches!(c, b'\\' | b'`' | b'{' | b'%' | b'#' | b'[');
        c += 1;
    }
    table
};

/// How to read one program's text.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub dialect: &'static Dialect,
    /// Without one, the text is read as zmakebas, and refused where it looks like another.
    pub notation: Option<Notation>,
    pub arithmetic: Arithmetic,
    /// Whether Interface 1's statements are accepted too.
    pub has_interface1: bool,
}

impl Reader {
    pub fn new(dialect: &'static Dialect, notation: Option<Notation>) -> Self {
        Self {
            dialect,
            notation,
            arithmetic: Arithmetic::new(dialect, None),
            has_interface1: false,
        }
    }

    /// The same with Interface 1, if it is wanted and the BASIC is one that it extends.
    pub fn with_interface1(self, is_wanted: bool) -> Self {
        Self { has_interface1: is_wanted && self.dialect.charset() == Charset::Spectrum, ..self }
    }

    /// The cells of a whole text.
    pub fn cells(&self, text: &str) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.read(text, 0..text.len(), &mut cells);
        cells
    }

    /// Adds the cells of `file[range]`.
    pub fn read(&self, file: &str, range: Range<usize>, cells: &mut Vec<Cell>) {
        let mut rest = &file[range.clone()];
        cells.reserve(rest.len());
        loop {
            let plain = rest.bytes().position(|c| !IS_PLAIN[usize::from(c)]).unwrap_or(rest.len());
            let first = (range.end - rest.len()) as u32;
            cells.extend(rest.as_bytes()[..plain].iter().enumerate().map(|(at, &c)| {
                let start = first + at as u32;
                Cell { key: Key::Typed(c), start, end: start + 1 }
            }));
            rest = &rest[plain..];

            let Some(c) = rest.chars().next() else { return };
            let start = (range.end - rest.len()) as u32;
            let character = || (&rest[c.len_utf8()..], Vec::from_iter(self.character(c)));
            let (after, keys) =
                c.is_ascii().then(|| self.escape(rest)).flatten().unwrap_or_else(character);
            let end = (range.end - after.len()) as u32;
            cells.extend(keys.into_iter().map(|key| Cell { key, start, end }));
            rest = after;
        }
    }

    /// The code that a character stands for in a string or a REM.
    pub fn text_code(&self, ascii: u8) -> Option<u8> {
        let inverse = ascii.is_ascii_lowercase() && self.lower_case_is_inverse();
        self.dialect.encode(ascii).map(|code| if inverse { code | INVERSE } else { code })
    }

    pub fn lower_case_is_inverse(&self) -> bool {
        !self.dialect.characters.lower_case
            && self.notation.unwrap_or_default() == Notation::Zmakebas
    }

    fn escape<'a>(&self, text: &'a str) -> Option<Escape<'a>> {
        match self.notation.unwrap_or_default() {
            Notation::Zmakebas => zmakebas::escape(text, self),
            Notation::Zxtext2p => zxtext2p::escape(text, self),
            Notation::Bas2tap => bas2tap::escape(text, self.dialect),
        }
    }

    fn character(&self, c: char) -> Option<Key> {
        Some(match plain_char(c) {
            plain @ (' '..='~' | '\t') => Key::Typed(plain as u8),
            '↑' => Key::Typed(b'^'),
            // Invisible: soft hyphens, zero-width spaces and stray byte order marks.
            '\u{AD}' | '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}' => return None,
            _ => self.dialect.charset().to_code(c).map_or(Key::Bad(Flaw::Character), Key::Code),
        })
    }
}
