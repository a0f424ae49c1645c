//! The screen as characters, recognised from its pixels.

use std::fmt;

/// A character's eight rows of pixels.
pub(crate) type Glyph = [u8; 8];

pub(crate) const ROWS: usize = 24;
const UNKNOWN: char = '░';
const SOLID: char = '█';

/// A cell's colours, as the Spectrum packs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute(pub u8);

#[allow(missing_docs, reason = "each is named after its BASIC keyword")]
impl Attribute {
    pub(crate) const BLACK_ON_WHITE: Self = Self(0o070);

    pub fn ink(self) -> u8 {
        self.0 & 7
    }

    pub fn paper(self) -> u8 {
        self.0 >> 3 & 7
    }

    pub fn bright(self) -> bool {
        self.0 & 0x40 != 0
    }

    pub fn flash(self) -> bool {
        self.0 & 0x80 != 0
    }
}

/// One character place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// What it looks like. UDGs are `Ⓐ` to `Ⓤ`, and pixels that match nothing are `░`.
    pub character: char,
    /// Whether the character is drawn in paper on ink.
    pub inverse: bool,
    /// Its colours.
    pub attribute: Attribute,
    /// Its pixels, top row first.
    pub pixels: [u8; 8],
}

/// 24 rows of 32 cells, or of 64 in the TS2068's high resolution. It displays as lines of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    /// The rows, from the top.
    pub rows: Vec<Vec<Cell>>,
}

/// The shapes to look for. Where two are alike, the earlier wins.
pub(crate) struct Font(Vec<(u64, char)>);

impl FromIterator<(Glyph, char)> for Font {
    fn from_iter<I: IntoIterator<Item = (Glyph, char)>>(glyphs: I) -> Self {
        let blank = std::iter::once(([0; 8], ' '));
        let mut shapes: Vec<_> =
            blank.chain(glyphs).map(|(glyph, c)| (u64::from_ne_bytes(glyph), c)).collect();
        shapes.sort_by_key(|&(shape, _)| shape);
        shapes.dedup_by_key(|&mut (shape, _)| shape);
        Self(shapes)
    }
}

impl Font {
    fn find(&self, shape: u64) -> Option<char> {
        self.0.binary_search_by_key(&shape, |&(shape, _)| shape).ok().map(|index| self.0[index].1)
    }

    fn recognise(&self, pixels: Glyph, attribute: Attribute) -> Cell {
        let is_invisible = attribute.ink() == attribute.paper();
        let shape = if is_invisible { 0 } else { u64::from_ne_bytes(pixels) };
        let (character, inverse) = match self.find(shape) {
            Some(character) => (character, false),
            None => self.find(!shape).map_or((UNKNOWN, false), |character| (character, true)),
        };
        Cell { character, inverse, attribute, pixels }
    }
}

impl Screen {
    pub(crate) fn read(
        columns: usize,
        font: &Font,
        cell: impl Fn(usize, usize) -> (Glyph, Attribute),
    ) -> Self {
        let row = |row| {
            let cells = (0..columns).map(|column| cell(row, column));
            let mut cells: Vec<_> =
                cells.map(|(pixels, attribute)| font.recognise(pixels, attribute)).collect();
            find_inverse_spaces(&mut cells);
            cells
        };
        Self { rows: (0..ROWS).map(row).collect() }
    }

    /// One row's characters.
    pub fn row_text(&self, row: usize) -> String {
        self.rows.get(row).into_iter().flatten().map(|cell| cell.character).collect()
    }

    /// The row and column at which some text first stands.
    pub fn find(&self, text: &str) -> Option<(usize, usize)> {
        (0..ROWS).find_map(|row| {
            let line = self.row_text(row);
            line.find(text).map(|at| (row, line[..at].chars().count()))
        })
    }
}

/// A solid cell is a block graphic, unless it runs on from inverse text, where it is a space.
fn find_inverse_spaces(row: &mut [Cell]) {
    for run in
        row.chunk_by_mut(|a, b| [a, b].iter().all(|cell| cell.inverse || cell.character == SOLID))
    {
        if run.iter().any(|cell| cell.inverse) {
            for cell in run.iter_mut().filter(|cell| cell.character == SOLID) {
                (cell.character, cell.inverse) = (' ', true);
            }
        }
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..ROWS).try_for_each(|row| writeln!(f, "{}", self.row_text(row).trim_end()))
    }
}
