//! Changes the cells of an image that a Spectrum could not show.

use super::photo::{BLACK, WHITE};
use super::{Cell, Photo};
use std::fmt;

type Rgb = [u8; 3];

/// The level of a gun that is on.
const DIM: u8 = 0xD7;
const BRIGHT: u8 = 0xFF;

/// How much of an image had to be changed. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fitting {
    /// The cells that were changed.
    pub changed: usize,
    /// All of its cells.
    pub cells: usize,
}

impl Photo {
    /// The nearest image that can be shown, in `colour` or in black and white.
    pub fn fitted(&self, colour: bool) -> (Self, Fitting) {
        let pairs =
            if colour { all_pairs() } else { vec![[BLACK, WHITE].map(|it| rgb(it, BRIGHT))] };
        let (mut fitted, mut changed) = (self.clone(), 0);
        for cell in self.cells().filter(|&cell| !self.can_show(cell, colour)) {
            let pair = self.nearest_pair(cell, &pairs);
            for (x, y) in self.places(cell) {
                fitted.pixels[y * self.width + x] = self.pixel(x, y).map(|it| nearer(pair, it));
            }
            changed += 1;
        }
        (fitted, Fitting { changed, cells: self.cells().count() })
    }

    fn nearest_pair(&self, cell: Cell, pairs: &[[Rgb; 2]]) -> [Rgb; 2] {
        let pixels: Vec<_> = self.places(cell).filter_map(|(x, y)| self.pixel(x, y)).collect();
        let error = |&pair: &[Rgb; 2]| -> u32 {
            pixels.iter().map(|&pixel| distance(pixel, nearer(pair, pixel))).sum()
        };
        pairs.iter().copied().min_by_key(error).unwrap_or_default()
    }
}

impl fmt::Display for Fitting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { changed, cells } = self;
        write!(f, "to fit the screen's colours, {changed} of the picture's {cells} cells changed")
    }
}

/// Every two colours that a cell can have.
fn all_pairs() -> Vec<[Rgb; 2]> {
    let codes = (BLACK..=WHITE).flat_map(|paper| (BLACK..paper).map(move |ink| [ink, paper]));
    codes.flat_map(|codes| [DIM, BRIGHT].map(|level| codes.map(|code| rgb(code, level)))).collect()
}

fn rgb(code: u8, level: u8) -> Rgb {
    [code >> 1, code >> 2, code].map(|gun| (gun & 1) * level)
}

fn nearer([first, second]: [Rgb; 2], pixel: Rgb) -> Rgb {
    if distance(pixel, first) <= distance(pixel, second) { first } else { second }
}

/// The eye tells greens apart best, and blues worst.
fn distance(one: Rgb, other: Rgb) -> u32 {
    const WEIGHTS: [u32; 3] = [3, 4, 2];
    (0..3).map(|gun| WEIGHTS[gun] * u32::from(one[gun].abs_diff(other[gun])).pow(2)).sum()
}
