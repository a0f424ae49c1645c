//! Pictures and fonts: from pixels to the bytes that a screen or a character table holds.

mod fit;
mod photo;

pub use fit::Fitting;
pub use photo::Photo;

/// The side of a character cell, in pixels.
pub const CELL: usize = 8;
const SCREEN: (usize, usize) = (256, 192);

/// What is wrong with a picture.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has its message")]
pub enum PictureError {
    #[error("`{0}` is not a pixel: use `#` for ink and `.` for paper")]
    NotPixel(char),
    #[error("this row of a tile has {found} pixels, and should have {wanted}")]
    RowWidth { found: usize, wanted: usize },
    #[error("this row has {found} tiles, and the one above has {wanted}")]
    TileCount { found: usize, wanted: usize },
    #[error("these tiles have {found} rows, and should have {wanted}")]
    RowCount { found: usize, wanted: usize },
    #[error("a tile {0} pixels high is not made of whole cells: add `rows` to store it by rows")]
    PartCells(usize),
    #[error("a screen is 256 by 192 pixels, and this is {0} by {1}")]
    NotScreen(usize, usize),
    #[error("this is not a PNG that can be read: {0}")]
    NotPng(String),
    #[error("the image is {0} by {1} pixels, which is more than 64K can hold")]
    TooLarge(usize, usize),
    #[error(
        "the image is {} by {} pixels, so its tile of {} by {} at {cut} is cut short",
        image.0, image.1, tile.0, tile.1
    )]
    WrongSize { image: (usize, usize), tile: (usize, usize), cut: Cell },
    #[error("{cell} has the colour #{colour:06X} at pixel {x},{y}, which is {why}")]
    WrongColour { cell: Cell, x: usize, y: usize, colour: u32, why: &'static str },
}

/// A character cell of an image, counting from 0.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    column: usize,
    row: usize,
}

impl Cell {
    fn at(x: usize, y: usize) -> Self {
        Self { column: x / CELL, row: y / CELL }
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "the cell in column {}, row {}", self.column, self.row)
    }
}

/// The order of a tile's bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Eight bytes for each cell, left to right and then top to bottom.
    #[default]
    Cells,
    /// Each row of pixels from left to right.
    Rows,
    /// As in the Spectrum's display file.
    Screen,
}

/// The size of a tile, and how to store one.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub struct Format {
    pub width: usize,
    pub height: usize,
    pub order: Order,
    pub mirror: bool,
    pub inverse: bool,
    /// Each tile of an image is followed by the attribute of each of its cells.
    pub colour: bool,
    /// An image's colours are changed where they must be.
    pub fit: bool,
    /// An image's bytes are compressed.
    pub zx0: bool,
}

impl Format {
    pub fn check(&self) -> Result<(), PictureError> {
        match self.order {
            Order::Screen if (self.width, self.height) != SCREEN => {
                Err(PictureError::NotScreen(self.width, self.height))
            }
            Order::Cells if self.width > CELL && !self.height.is_multiple_of(CELL) => {
                Err(PictureError::PartCells(self.height))
            }
            _ => Ok(()),
        }
    }

    /// Whether a pixel of the stored tile is ink, given whether each of the original is.
    pub fn is_set(&self, is_ink: impl Fn(usize, usize) -> bool, x: usize, y: usize) -> bool {
        x < self.width
            && is_ink(if self.mirror { self.width - 1 - x } else { x }, y) != self.inverse
    }

    /// Appends one tile, given whether each pixel is ink. A short last byte is filled with paper.
    pub fn pack(&self, is_ink: impl Fn(usize, usize) -> bool, bytes: &mut Vec<u8>) {
        let pixel = |x, y| self.is_set(&is_ink, x, y);
        let byte = |column: usize, y| {
            (0..CELL).fold(0, |byte, bit| byte << 1 | u8::from(pixel(column * CELL + bit, y)))
        };
        let columns = 0..self.width.div_ceil(CELL);
        let band = if self.order == Order::Cells { CELL } else { 1 };
        for top in (0..self.height).step_by(band) {
            // The display file swaps the two low octal digits of the row.
            let top = if self.order == Order::Screen {
                top & 0o300 | top >> 3 & 7 | (top & 7) << 3
            } else {
                top
            };
            for column in columns.clone() {
                bytes.extend((top..self.height.min(top + band)).map(|y| byte(column, y)));
            }
        }
    }
}

/// Checks that whole tiles fill an image. Each is a width and a height.
pub fn check_division(image: (usize, usize), tile: (usize, usize)) -> Result<(), PictureError> {
    let cut = match (image.0 % tile.0, image.1 % tile.1) {
        (0, 0) => return Ok(()),
        (0, extra) => Cell::at(0, image.1 - extra),
        (extra, _) => Cell::at(image.0 - extra, 0),
    };
    Err(PictureError::WrongSize { image, tile, cut })
}

/// The 6912 bytes of a Spectrum screen, from an image of 256 by 192 pixels in its colours.
pub fn screen_from_png(png: &[u8]) -> Result<Vec<u8>, PictureError> {
    screen(&decode_screen(png)?)
}

/// The same from an image in any colours. Each cell that a Spectrum could not show becomes the
/// nearest that it can.
pub fn fitted_screen_from_png(png: &[u8]) -> Result<(Vec<u8>, Fitting), PictureError> {
    let (photo, fitting) = decode_screen(png)?.fitted(true);
    Ok((screen(&photo)?, fitting))
}

fn decode_screen(png: &[u8]) -> Result<Photo, PictureError> {
    Photo::decode(png).map_err(|error| match error {
        PictureError::TooLarge(width, height) => PictureError::NotScreen(width, height),
        other => other,
    })
}

fn screen(photo: &Photo) -> Result<Vec<u8>, PictureError> {
    let (width, height) = (photo.width, photo.height);
    let format = Format { width, height, order: Order::Screen, colour: true, ..Format::default() };
    format.check()?;
    photo.tiles(&format)
}
