//! The beam. It keeps each byte as it was when the beam passed, and makes pixels only when asked.

use super::timing::{FETCH_T_STATES, SCREEN_LINES, Timing};
use crate::picture::{HEIGHT, LEFT, TOP, WIDTH, eight_pixels};
use crate::{Attribute, Picture};

pub(super) const COLUMNS: usize = 32;
const LINES: usize = SCREEN_LINES as usize;
const T_STATES_PER_COLUMN: u32 = 4;

/// Offsets in the screen's page.
const FIRST_FILE: usize = 0x0000;
const SECOND_FILE: usize = 0x2000;
const ATTRIBUTES: usize = 0x1800;
const FILE_SIZE: usize = 0x1B00;

/// The video bits of the TS2068's port FF. A Spectrum is always in mode 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Mode(pub u8);

impl Mode {
    const USES_SECOND_FILE: u8 = 1;
    const ATTRIBUTE_PER_LINE: u8 = 2;
    const HIGH_RESOLUTION: u8 = 4;

    /// Where a line's pixels start, and its attributes: the odd columns, in high resolution.
    pub fn offsets(self, line: usize) -> [usize; 2] {
        let scattered = (line & 0o300) << 5 | (line & 0o007) << 8 | (line & 0o070) << 2;
        let file = if self.0 & Self::USES_SECOND_FILE == 0 { FIRST_FILE } else { SECOND_FILE };
        let by_cell = self.0 & Self::ATTRIBUTE_PER_LINE == 0;
        [
            file + scattered,
            if by_cell { file + ATTRIBUTES + line / 8 * 32 } else { SECOND_FILE + scattered },
        ]
    }

    /// The one pair of colours of high resolution, if that is the mode.
    pub fn high_resolution(self) -> Option<Attribute> {
        const BRIGHT: u8 = 0x40;
        let ink = self.0 >> 3 & 7;
        (self.0 & Self::HIGH_RESOLUTION != 0).then_some(Attribute(BRIGHT | (7 - ink) << 3 | ink))
    }

    pub fn shows(self, offset: usize) -> bool {
        let uses_second = self.0 & (Self::USES_SECOND_FILE | Self::ATTRIBUTE_PER_LINE) != 0;
        may_show(offset) && (offset < SECOND_FILE || uses_second)
    }
}

/// Whether an offset in the screen's page is in either display file.
#[inline]
fn may_show(offset: usize) -> bool {
    offset & !SECOND_FILE < FILE_SIZE
}

#[derive(Clone, Copy, Default)]
struct Line {
    /// Pixels, then attributes.
    bytes: [[u8; COLUMNS]; 2],
    mode: Mode,
}

#[derive(Clone)]
struct Frame {
    lines: Vec<Line>,
    /// Each colour of the border from its T-state on. The first is from 0.
    border: Vec<(u32, u8)>,
}

#[derive(Clone)]
pub(super) struct Raster {
    timing: Timing,
    drawing: Frame,
    finished: Frame,
    /// Columns drawn so far, over all lines.
    drawn: usize,
}

impl Raster {
    pub fn new(timing: Timing) -> Self {
        let frame = Frame { lines: vec![Line::default(); LINES], border: vec![(0, 0)] };
        Self { timing, drawing: frame.clone(), finished: frame, drawn: 0 }
    }

    pub fn set_border(&mut self, t: u32, colour: u8) {
        if self.drawing.border_at(u32::MAX) != colour {
            self.drawing.border.push((t, colour));
        }
    }

    pub fn draw_until(&mut self, t: u32, screen: &[u8], mode: Mode) {
        let beam = t.saturating_sub(self.timing.first_pixel);
        let column = (beam % self.timing.line).min(FETCH_T_STATES) / T_STATES_PER_COLUMN;
        let passed =
            ((beam / self.timing.line) as usize * COLUMNS + column as usize).min(LINES * COLUMNS);
        while self.drawn < passed {
            let (number, start) = (self.drawn / COLUMNS, self.drawn % COLUMNS);
            let columns = start..COLUMNS.min(start + passed - self.drawn);
            let line = &mut self.drawing.lines[number];
            line.mode = mode;
            for (bytes, offset) in line.bytes.iter_mut().zip(mode.offsets(number)) {
                // Most lines are drawn whole, and a copy of a known length needs no call.
                if columns.len() == COLUMNS {
                    *bytes = screen[offset..].first_chunk().copied().unwrap_or_default();
                } else {
                    bytes[columns.clone()].copy_from_slice(&screen[offset..][columns.clone()]);
                }
            }
            self.drawn += columns.len();
        }
    }

    pub fn turn(&mut self) {
        std::mem::swap(&mut self.drawing, &mut self.finished);
        self.drawing.border.clear();
        self.drawing.border.push((0, self.finished.border_at(u32::MAX)));
        self.drawn = 0;
    }

    /// What a Spectrum reads from a port that nothing answers: the byte that the ULA is fetching.
    /// In each eight T-states it takes pixels and attributes for two columns, then rests.
    pub fn floating_bus(&self, t: u32, screen: &[u8]) -> u8 {
        let beam = t.wrapping_sub(self.timing.first_pixel + 2);
        let (line, phase) = ((beam / self.timing.line) as usize, beam % self.timing.line);
        if line >= LINES || phase >= FETCH_T_STATES || phase % 8 >= 4 {
            return 0xFF;
        }
        let column = phase / 8 * 2 + phase % 8 / 2;
        screen[Mode::default().offsets(line)[phase as usize % 2] + column as usize]
    }

    pub fn picture(&self, flash_swapped: bool) -> Picture {
        let frame = &self.finished;
        let scale = if frame.lines.iter().any(|line| line.mode.high_resolution().is_some()) {
            2
        } else {
            1
        };
        let mut pixels = Vec::with_capacity(WIDTH * HEIGHT * scale * scale);
        for y in 0..HEIGHT {
            let start = pixels.len();
            let line = &frame.lines[y.saturating_sub(TOP).min(LINES - 1)];
            for x in (0..WIDTH).step_by(8) {
                let column = x.wrapping_sub(LEFT) / 8;
                if (TOP..TOP + LINES).contains(&y) && column < COLUMNS {
                    line.paint(column, scale, flash_swapped, &mut pixels);
                } else {
                    let colour = match line.mode.high_resolution() {
                        Some(attribute) => colours(attribute, false)[0],
                        None => frame.border_at(self.time_of(x, y)),
                    };
                    (0..scale).for_each(|_| pixels.extend([colour; 8]));
                }
            }
            if scale == 2 {
                pixels.extend_from_within(start..);
            }
        }
        Picture { width: WIDTH * scale, height: HEIGHT * scale, pixels }
    }

    fn time_of(&self, x: usize, y: usize) -> u32 {
        let offset = |x, y| y as u32 * self.timing.line + x as u32 / 2;
        self.timing.first_pixel + offset(x, y) - offset(LEFT, TOP)
    }
}

impl Frame {
    fn border_at(&self, t: u32) -> u8 {
        self.border[self.border.partition_point(|&(from, _)| from <= t) - 1].1
    }
}

impl Line {
    fn paint(&self, column: usize, scale: usize, flash_swapped: bool, pixels: &mut Vec<u8>) {
        let [first, second] = [self.bytes[0][column], self.bytes[1][column]];
        let mut paint = |byte: u8, attribute, width| {
            let colours = colours(attribute, flash_swapped);
            let eight = eight_pixels(byte, colours);
            if width == 1 {
                pixels.extend(eight);
            } else {
                pixels.extend(eight.map(|it| [it; 2]).as_flattened());
            }
        };
        match self.mode.high_resolution() {
            Some(attribute) => {
                paint(first, attribute, 1);
                paint(second, attribute, 1);
            }
            None => paint(first, Attribute(second), scale),
        }
    }
}

/// The palette indexes of a clear and of a set pixel. There is only one black.
fn colours(attribute: Attribute, flash_swapped: bool) -> [u8; 2] {
    let index = |colour| if attribute.bright() && colour != 0 { colour + 8 } else { colour };
    let (paper, ink) = (index(attribute.paper()), index(attribute.ink()));
    if attribute.flash() && flash_swapped { [ink, paper] } else { [paper, ink] }
}
