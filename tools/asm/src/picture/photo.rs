//! Reads tiles from a PNG.

use super::{CELL, Cell, Format, PictureError, check_division};
use png::{Decoder, Transformations};
use std::io::Cursor;

/// 64K of bytes, at eight pixels each.
const MOST_PIXELS: usize = 8 << 16;
pub(super) const BLACK: u8 = 0;
pub(super) const WHITE: u8 = 7;
const BRIGHT: u8 = 0x40;

/// An image in its own colours.
#[derive(Clone)]
pub struct Photo {
    pub width: usize,
    pub height: usize,
    /// Red, green and blue, or None where it is transparent.
    pub(super) pixels: Vec<Option<[u8; 3]>>,
}

/// The colours of a cell.
#[derive(Clone, Copy)]
struct Attribute {
    ink: u8,
    paper: u8,
    bright: bool,
}

impl Photo {
    pub fn decode(png: &[u8]) -> Result<Self, PictureError> {
        let unreadable =
            |error: png::DecodingError| PictureError::NotPng(error.to_string().to_lowercase());
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        if width.saturating_mul(height) > MOST_PIXELS {
            return Err(PictureError::TooLarge(width, height));
        }
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(unreadable)?;
        let pixel = |samples: &[u8]| match *samples {
            [_, alpha] | [_, _, _, alpha] if alpha < 128 => None,
            [red, green, blue, ..] => Some([red, green, blue]),
            _ => Some([samples[0]; 3]),
        };
        let pixels =
            samples[..frame.buffer_size()].chunks(frame.color_type.samples()).map(pixel).collect();
        Ok(Self { width: frame.width as usize, height: frame.height as usize, pixels })
    }

    /// Every tile, left to right and then top to bottom.
    pub fn tiles(&self, format: &Format) -> Result<Vec<u8>, PictureError> {
        let tile = (format.width, format.height);
        check_division((self.width, self.height), tile)?;
        if format.colour {
            check_division(tile, (CELL, CELL))?;
        }
        let plain = self.plain_attribute();
        let colours_of = |cell| {
            if format.colour {
                self.attribute(cell)
            } else {
                self.check_is_black_and_white(cell).map(|()| plain)
            }
        };
        let columns = self.width.div_ceil(CELL);
        let attributes: Vec<_> = self.cells().map(colours_of).collect::<Result<_, _>>()?;
        let attribute = |x: usize, y: usize| attributes[y / CELL * columns + x / CELL];
        let is_ink = |x, y| {
            let ink = attribute(x, y).ink;
            self.pixel(x, y).and_then(spectrum_colour).is_some_and(|(colour, _)| colour == ink)
        };
        let mut bytes = Vec::new();
        for top in (0..self.height).step_by(format.height) {
            for left in (0..self.width).step_by(format.width) {
                format.pack(|x, y| is_ink(left + x, top + y), &mut bytes);
                for y in (0..format.height).step_by(CELL).filter(|_| format.colour) {
                    let across = (0..format.width).step_by(CELL);
                    let across =
                        across.map(|x| if format.mirror { format.width - 1 - x } else { x });
                    bytes.extend(across.map(|x| attribute(left + x, top + y).byte(format.inverse)));
                }
            }
        }
        Ok(bytes)
    }

    /// Without `colour`, black is ink. So is white, in an image that has nothing else on nothing.
    fn plain_attribute(&self) -> Attribute {
        let is_black =
            |pixel: &Option<[u8; 3]>| matches!(pixel.and_then(spectrum_colour), Some((BLACK, _)));
        let is_white_on_nothing = self.pixels.contains(&None) && !self.pixels.iter().any(is_black);
        let (ink, paper) = if is_white_on_nothing { (WHITE, BLACK) } else { (BLACK, WHITE) };
        Attribute { ink, paper, bright: false }
    }

    /// The cell's own colours, the darker as ink.
    fn attribute(&self, cell: Cell) -> Result<Attribute, PictureError> {
        let (mut found, mut bright, mut is_partly_clear) = (Vec::new(), None, false);
        for (x, y) in self.places(cell) {
            let Some(rgb) = self.pixel(x, y) else {
                is_partly_clear = true;
                continue;
            };
            let wrong = |why| wrong_colour(x, y, rgb, why);
            let (code, is_bright) =
                spectrum_colour(rgb).ok_or_else(|| wrong("not one of the Spectrum's"))?;
            if !found.contains(&code) {
                found.push(code);
            }
            if found.len() > 2 {
                return Err(wrong("its third"));
            }
            if code != BLACK && *bright.get_or_insert(is_bright) != is_bright {
                return Err(wrong("not as bright or as dim as the rest"));
            }
        }
        found.sort_unstable();
        let (ink, paper) = match found[..] {
            [ink, paper] => (ink, paper),
            [ink] if is_partly_clear => (ink, if ink == WHITE { BLACK } else { WHITE }),
            [paper] => (if paper == BLACK { WHITE } else { BLACK }, paper),
            _ => (BLACK, WHITE),
        };
        Ok(Attribute { ink, paper, bright: bright == Some(true) })
    }

    fn check_is_black_and_white(&self, cell: Cell) -> Result<(), PictureError> {
        self.places(cell).try_for_each(|(x, y)| match self.pixel(x, y) {
            Some(rgb) if !matches!(spectrum_colour(rgb), Some((BLACK | WHITE, _))) => {
                Err(wrong_colour(x, y, rgb, "not black, white or transparent"))
            }
            _ => Ok(()),
        })
    }

    /// Whether a cell can be shown as it is, in `colour` or in black and white.
    pub(super) fn can_show(&self, cell: Cell, colour: bool) -> bool {
        if colour {
            self.attribute(cell).is_ok()
        } else {
            self.check_is_black_and_white(cell).is_ok()
        }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let columns = self.width.div_ceil(CELL);
        (0..self.height.div_ceil(CELL))
            .flat_map(move |row| (0..columns).map(move |column| Cell { column, row }))
    }

    pub(super) fn places(&self, cell: Cell) -> impl Iterator<Item = (usize, usize)> {
        let (left, top) = (cell.column * CELL, cell.row * CELL);
        let across = left..self.width.min(left + CELL);
        (top..self.height.min(top + CELL)).flat_map(move |y| across.clone().map(move |x| (x, y)))
    }

    pub(super) fn pixel(&self, x: usize, y: usize) -> Option<[u8; 3]> {
        self.pixels[y * self.width + x]
    }
}

impl Attribute {
    /// Inverse pixels swap the colours too, so that the picture looks the same.
    fn byte(self, inverse: bool) -> u8 {
        let (ink, paper) = if inverse { (self.paper, self.ink) } else { (self.ink, self.paper) };
        ink | paper << 3 | if self.bright { BRIGHT } else { 0 }
    }
}

fn wrong_colour(
    x: usize,
    y: usize,
    [red, green, blue]: [u8; 3],
    why: &'static str,
) -> PictureError {
    let colour = u32::from_be_bytes([0, red, green, blue]);
    PictureError::WrongColour { cell: Cell::at(x, y), x, y, colour, why }
}

/// The colour's number, and whether it is bright. Palettes differ, so each gun is only on or off.
fn spectrum_colour([red, green, blue]: [u8; 3]) -> Option<(u8, bool)> {
    let gun = |level: u8| match level {
        0..0x40 => Some(0),
        0xA0.. => Some(1),
        _ => None,
    };
    Some((gun(green)? << 2 | gun(red)? << 1 | gun(blue)?, red.max(green).max(blue) >= 0xF0))
}
