//! What the television shows.

use std::ops::Range;

/// Red, green and blue for the eight colours, then for the same eight bright.
pub const PALETTE: [[u8; 3]; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut colour = 0;
    while colour < 16 {
        let level = if colour < 8 { 0xD7 } else { 0xFF };
        palette[colour as usize] =
            [(colour >> 1 & 1) * level, (colour >> 2 & 1) * level, (colour & 1) * level];
        colour += 1;
    }
    palette
};

pub(crate) const WIDTH: usize = 320;
pub(crate) const HEIGHT: usize = 240;
/// The border around the 256 by 192 pixels that programs draw on.
pub(crate) const LEFT: usize = 32;
pub(crate) const TOP: usize = 24;

/// A byte's pixels from the left, given the colours of a clear and of a set bit.
#[inline]
pub(crate) fn eight_pixels(byte: u8, [clear, set]: [u8; 2]) -> [u8; 8] {
    std::array::from_fn(|x| if byte << x < 0x80 { clear } else { set })
}

/// What to do about flashing cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flash {
    /// Show them as they are at this moment.
    Live,
    /// Show them unswapped, so that the picture does not depend on the time.
    Still,
}

/// One frame with its border: 320 by 240, or twice that in the TS2068's high resolution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// Row by row, as indexes into [`PALETTE`].
    pub pixels: Vec<u8>,
}

impl Picture {
    /// The colour of a pixel.
    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * self.width + x]
    }

    /// Red, green, blue and full opacity for each pixel.
    pub fn to_rgba(&self) -> Vec<u8> {
        let colours = PALETTE.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        let pixels: Vec<_> = self.pixels.iter().map(|&it| colours[usize::from(it & 15)]).collect();
        pixels.into_flattened()
    }

    /// The part that some cells cover, on a screen that is `columns_across` cells wide.
    #[must_use]
    pub fn cells(&self, rows: Range<usize>, columns: Range<usize>, columns_across: usize) -> Self {
        let scale = self.width / WIDTH;
        let (cell_width, cell_height) = ((WIDTH - 2 * LEFT) * scale / columns_across, 8 * scale);
        let xs = LEFT * scale + columns.start * cell_width..LEFT * scale + columns.end * cell_width;
        let ys = TOP * scale + rows.start * cell_height..TOP * scale + rows.end * cell_height;
        let (width, height) = (xs.len(), ys.len());
        let pixels = ys.flat_map(|y| xs.clone().map(move |x| self.at(x, y))).collect();
        Self { width, height, pixels }
    }

    /// The same picture at another size, with square-edged pixels.
    #[must_use]
    pub fn resized(&self, width: usize, height: usize) -> Self {
        let row =
            |y| (0..width).map(move |x| self.at(x * self.width / width, y * self.height / height));
        Self { width, height, pixels: (0..height).flat_map(row).collect() }
    }
}
