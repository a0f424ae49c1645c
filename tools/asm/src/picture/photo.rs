//! Reads tiles from a PNG.

use super::{CELL, Cell, Format, PictureError};
use png::{Decoder, Transformations};
use std::io::Cursor;

/// 64K of bytes, at eight pixels each.
const MOST_PIXELS: usize = 8 << 16;
const BLACK: u8 = 0;
const WHITE: u8 = 7;
const BRIGHT: u8 = 0x40;

/// An image in its own colours.
pub struct Photo {
    pub width: usize,
    pub height: usize,
    /// Red, green and blue, or None where it is transparent.
    pixels: Vec<Option<[u8; 3]>>,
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
        self.check_size(format)?;
        let columns = self.width.div_ceil(CELL);
        let cells = (0..self.height.div_ceil(CELL))
            .flat_map(|row| (0..columns).map(move |column| Cell { column, row }));
        let attributes: Vec<_> =
            cells.map(|cell| self.attribute(cell, format.colour)).collect::<Result<_, _>>()?;
        let attribute = |x: usize, y: usize| attributes[y / CELL * columns + x / CELL];
        let is_ink = |x, y| {
            let Attribute { ink, paper, .. } = attribute(x, y);
            ink != paper
                && self
                    .pixel(x, y)
                    .and_then(spectrum_colour)
                    .is_some_and(|(colour, _)| colour == ink)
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

    fn check_size(&self, format: &Format) -> Result<(), PictureError> {
        let tiles = [Some((format.width, format.height)), format.colour.then_some((CELL, CELL))];
        for (whole, tile) in
            [(self.width, self.height), (format.width, format.height)].into_iter().zip(tiles)
        {
            let Some(tile) = tile else { continue };
            let cut = match (whole.0 % tile.0, whole.1 % tile.1) {
                (0, 0) => continue,
                (0, extra) => Cell::at(0, whole.1 - extra),
                (extra, _) => Cell::at(whole.0 - extra, 0),
            };
            return Err(PictureError::WrongSize { image: whole, tile, cut });
        }
        Ok(())
    }

    /// The cell's colours, the darker as ink. Without `colour`, they must be black and white.
    fn attribute(&self, cell: Cell, colour: bool) -> Result<Attribute, PictureError> {
        let (left, top) = (cell.column * CELL, cell.row * CELL);
        let mut found = if colour { Vec::new() } else { vec![BLACK, WHITE] };
        let mut bright = None;
        for y in top..self.height.min(top + CELL) {
            for x in left..self.width.min(left + CELL) {
                let Some(rgb) = self.pixel(x, y) else { continue };
                let wrong = |why| {
                    let colour = u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]);
                    PictureError::WrongColour { cell, x, y, colour, why }
                };
                let shade = spectrum_colour(rgb).filter(|(code, _)| colour || found.contains(code));
                let why = if colour {
                    "not one of the Spectrum's"
                } else {
                    "not black, white or transparent"
                };
                let (code, is_bright) = shade.ok_or_else(|| wrong(why))?;
                if !found.contains(&code) {
                    found.push(code);
                }
                if found.len() > 2 {
                    return Err(wrong("its third"));
                }
                if colour && code != BLACK && *bright.get_or_insert(is_bright) != is_bright {
                    return Err(wrong("not as bright or as dim as the rest"));
                }
            }
        }
        let is_partly_clear = (top..top + CELL).any(|y| {
            (left..left + CELL)
                .any(|x| x < self.width && y < self.height && self.pixel(x, y).is_none())
        });
        found.sort_unstable();
        let (ink, paper) = match found[..] {
            [ink, paper] => (ink, paper),
            [ink] if is_partly_clear => (ink, if ink == WHITE { BLACK } else { WHITE }),
            [paper] => (if paper == BLACK { WHITE } else { BLACK }, paper),
            _ => (BLACK, WHITE),
        };
        Ok(Attribute { ink, paper, bright: bright == Some(true) })
    }

    fn pixel(&self, x: usize, y: usize) -> Option<[u8; 3]> {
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

/// The colour's number, and whether it is bright. Palettes differ, so each gun is only on or off.
fn spectrum_colour([red, green, blue]: [u8; 3]) -> Option<(u8, bool)> {
    let gun = |level: u8| match level {
        0..0x40 => Some(0),
        0xA0.. => Some(1),
        _ => None,
    };
    Some((gun(green)? << 2 | gun(red)? << 1 | gun(blue)?, red.max(green).max(blue) >= 0xF0))
}
