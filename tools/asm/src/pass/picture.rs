//! `picture`, whose pixels are in the source, and `incpng`, whose pixels are in a file.

use super::Pass;
use super::dispatch::keyword_of;
use super::include::FileName;
use crate::Drawing;
use crate::picture::{CELL, Format, Order, PictureError, check_division};
use crate::problem::{Choice, Problem, Quantity, Step};
use crate::syntax::{Cursor, Directive, Keyword, Token};
use zxforge_source::{Span, plain_char};

/// For each pixel.
const EFFORT_TO_FIT: usize = 200;

/// Where the pixels are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Text,
    Png,
}

/// Rows of tiles that stand side by side.
#[derive(Default)]
struct Band<'a> {
    rows: Vec<Vec<&'a [u8]>>,
    first_row: Option<Span>,
}

impl<'a> Pass<'_, 'a> {
    /// `picture width, height, options`, rows of pixels, `endpicture`
    pub(super) fn picture(&mut self, word: &Token<'a>, cursor: &mut Cursor<'_, 'a>) -> Step {
        let mut format = self.picture_format(cursor, (CELL, CELL), Source::Text);
        let mut band = Band::default();
        let mut tokens = Vec::new();
        // After a fault the rows are still passed over, so that they are not read as code.
        loop {
            let mut statement = self.input.reader;
            let Some((line, span)) = self.input.reader.raw_line().filter(|_| self.stop.is_none())
            else {
                return Err(Problem::Unclosed(word.text.into(), "endpicture").at(word.span));
            };
            self.spend(line.len() + 1);
            statement = statement.until(span.end);
            statement.statement(&mut tokens);
            let is_end = tokens.first().and_then(keyword_of)
                == Some(Keyword::Directive(Directive::EndPicture));
            let is_label = matches!(&tokens[..], [_, colon] if colon.is(b':'));
            if let Ok(known) = &format {
                let read = if is_end || is_label || line.trim().is_empty() {
                    band.check_is_empty(known)
                } else {
                    band.add_row(line, span, known).map(|()| self.emit_band(&mut band, known, span))
                };
                format = read.and(format);
            }
            if is_label {
                self.execute(&tokens, true)?;
            } else if is_end {
                return format.and_then(|_| Cursor::after(&tokens[0], &tokens[1..]).finish());
            }
        }
    }

    /// Emits the tiles of a band that has all its rows.
    fn emit_band(&mut self, band: &mut Band, format: &Format, last_row: Span) {
        if band.rows.len() < format.height {
            return;
        }
        let Band { rows, first_row } = std::mem::take(band);
        let mut bytes = Vec::new();
        for (tile, _) in rows[0].iter().enumerate() {
            format.pack(|x, y| rows[y][tile][x] == b'#', &mut bytes);
        }
        let statement = self.statement;
        if self.host.options.references {
            let pixel = |row: &[u8], x| format.is_set(|x, _| row[x] == b'#', x, 0);
            let pixels = |row| (0..format.width).map(|x| pixel(row, x)).collect();
            let tile = |tile: usize| rows.iter().map(|row| pixels(row[tile])).collect();
            let earlier = self.out.drawings.last().map(|it| it.span);
            let is_first = earlier.is_none_or(|it| {
                it.file != statement.file || !(statement.start..last_row.start).contains(&it.end)
            });
            let start = first_row.filter(|_| !is_first).unwrap_or(statement).start;
            self.out.drawings.push(Drawing {
                span: Span { start, ..last_row },
                mapping: self.out.image.map.len(),
                tiles: (0..rows[0].len()).map(tile).collect(),
            });
        }
        self.statement = first_row.unwrap_or(statement);
        self.emit(&bytes, None);
        self.statement = statement;
    }

    /// `incpng name, width, height, options`. Without a size, the image is one tile.
    pub(super) fn include_png(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = FileName::read(cursor)?;
        let at_name = |error| Problem::Picture(error).at(name.span);
        let png = self.read_binary(&name)?;
        let photo = self.host.photo(&png).map_err(at_name)?;
        cursor.eat(b',');
        let whole = (photo.width, photo.height);
        if !self.has_size(cursor) {
            check_division(whole, (CELL, CELL)).map_err(at_name)?;
        }
        let format = self.picture_format(cursor, whole, Source::Png)?;
        self.spend(photo.width * photo.height * 8);
        let tiles = if format.fit {
            self.spend(photo.width * photo.height * EFFORT_TO_FIT);
            let (fitted, fitting) = photo.fitted(format.colour);
            self.complain(Problem::Fitted(fitting), name.span);
            fitted.tiles(&format)
        } else {
            photo.tiles(&format)
        };
        let tiles = tiles.map_err(at_name)?;
        if format.zx0 {
            return self.emit_packed(&tiles);
        }
        self.emit(&tiles, None);
        Ok(())
    }

    /// A size, and then options. `mirror` is short for `mirror=1`, and an option can be empty.
    fn picture_format(
        &mut self,
        cursor: &mut Cursor<'_, 'a>,
        usual_size: (usize, usize),
        source: Source,
    ) -> Step<Format> {
        let mut format = Format { width: usual_size.0, height: usual_size.1, ..Format::default() };
        if self.has_size(cursor) {
            let mut side =
                |cursor: &mut Cursor<'_, 'a>| self.amount(cursor, Quantity::Pixels, 1..=4096);
            format.width = side(cursor)? as usize;
            cursor.expect(b',')?;
            format.height = side(cursor)? as usize;
        }
        while !cursor.at_end() {
            if cursor.eat(b',') {
                continue;
            }
            let option = cursor.name()?;
            let is_on =
                !cursor.eat(b'=') || self.value(cursor)?.number.is_some_and(|number| number != 0);
            match option.text.to_ascii_lowercase().as_str() {
                "rows" | "screen" if !is_on => {}
                "rows" => format.order = Order::Rows,
                "screen" => format.order = Order::Screen,
                "mirror" => format.mirror = is_on,
                "inverse" => format.inverse = is_on,
                "colour" | "color" => format.colour = is_on,
                "fit" | "zx0" if source == Source::Text => {
                    return Err(Problem::OnlyForPng(option.text.into()).at(option.span));
                }
                "fit" => format.fit = is_on,
                "zx0" => format.zx0 = is_on,
                _ => {
                    let (found, what) = (option.text.into(), Choice::PictureOption);
                    return Err(Problem::BadChoice { found, what }.at(option.span));
                }
            }
        }
        format.check().map_err(|error| Problem::from(error).at(self.statement))?;
        Ok(format)
    }

    /// Whether a size comes next, and not an option.
    fn has_size(&mut self, cursor: &Cursor<'_, 'a>) -> bool {
        const OPTIONS: [&str; 6] = ["rows", "screen", "mirror", "inverse", "colour", "color"];
        // A source may have values of its own by these names.
        const UNRESERVED: [&str; 2] = ["fit", "zx0"];
        cursor.peek().is_some_and(|next| {
            let is_among = |options: &[&str]| options.iter().any(|option| next.is_word(option));
            !is_among(&OPTIONS) && (!is_among(&UNRESERVED) || self.is_defined(next, true))
        })
    }
}

impl<'a> Band<'a> {
    /// Adds the pixels on a line, unless it is only a comment.
    fn add_row(&mut self, line: &'a str, span: Span, format: &Format) -> Step {
        let pixels = line.split(';').next().unwrap_or(line);
        let place = |part: &str| {
            let start = span.start as usize + (part.as_ptr().addr() - line.as_ptr().addr());
            Span::new(span.file, start..start + part.len())
        };
        let fault = |error, part| Err(Problem::Picture(error).at(place(part)));
        let mut row = Vec::new();
        for tile in pixels.split(|c| plain_char(c).is_whitespace()).filter(|tile| !tile.is_empty())
        {
            if let Some((at, odd)) = tile.char_indices().find(|(_, c)| !matches!(c, '.' | '#')) {
                return fault(PictureError::NotPixel(odd), &tile[at..at + odd.len_utf8()]);
            }
            if tile.len() != format.width {
                return fault(
                    PictureError::RowWidth { found: tile.len(), wanted: format.width },
                    tile,
                );
            }
            row.push(tile.as_bytes());
        }
        match self.rows.last() {
            _ if row.is_empty() => {}
            Some(above) if above.len() != row.len() => {
                return fault(
                    PictureError::TileCount { found: row.len(), wanted: above.len() },
                    pixels.trim(),
                );
            }
            _ => {
                self.first_row.get_or_insert(place(pixels.trim()));
                self.rows.push(row);
            }
        }
        Ok(())
    }

    /// Only whole bands can be parted.
    fn check_is_empty(&self, format: &Format) -> Step {
        let short = PictureError::RowCount { found: self.rows.len(), wanted: format.height };
        self.first_row.map_or(Ok(()), |span| Err(Problem::from(short).at(span)))
    }
}
