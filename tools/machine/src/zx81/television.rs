//! A television, which knows only sync pulses and pixels.

use super::LINE_T_STATES;
use crate::picture::{HEIGHT, LEFT, TOP, WIDTH, eight_pixels};
use crate::screen::Font;
use crate::{Attribute, Picture, Screen};
use std::ops::Range;

/// T-states from a line sync to the end of the fetch that draws the first column of text.
const TEXT_START: u64 = 57;
/// A shorter vertical sync only resets the board's glyph row, as high resolution programs do.
const SHORTEST_VERTICAL_SYNC: u64 = 2 * LINE_T_STATES;
/// A spare byte on each row takes the end of a glyph that is not aligned.
const ROW_BYTES: usize = WIDTH / 8 + 1;

const BLACK: u8 = 0;
const WHITE: u8 = 15;
const NO_PICTURE: u8 = 7;

#[derive(Clone)]
struct Frame {
    /// A set bit is black.
    rows: Vec<[u8; ROW_BYTES]>,
    /// Where the top of a glyph was first drawn, which shows how the cells lie.
    first_glyph: Option<(usize, usize)>,
}

#[derive(Clone)]
pub(super) struct Television {
    /// Lines from the vertical sync to the text, and in a whole frame.
    margin: usize,
    frame_lines: u64,
    line: usize,
    drawing: Frame,
    drawing_since: u64,
    shown: Frame,
    /// When `shown` fades, for want of another.
    shown_until: u64,
}

impl Television {
    pub fn new(hz: u8) -> Self {
        let (margin, frame_lines) = if hz == 50 { (56, 310) } else { (32, 262) };
        let frame = Frame { rows: vec![[0; _]; HEIGHT], first_glyph: None };
        Self {
            margin,
            frame_lines,
            line: 0,
            drawing: frame.clone(),
            drawing_since: 0,
            shown: frame,
            shown_until: 0,
        }
    }

    pub fn frame_t_states(&self) -> u64 {
        self.frame_lines * LINE_T_STATES
    }

    pub fn line_sync(&mut self) {
        self.line += 1;
    }

    pub fn vertical_sync(&mut self, pulse: Range<u64>) {
        if pulse.end - pulse.start < SHORTEST_VERTICAL_SYNC {
            return;
        }
        // A set locks on to frames within about a third of their proper length.
        let frame = self.frame_t_states();
        if (pulse.end - self.drawing_since).abs_diff(frame) < frame / 3 {
            std::mem::swap(&mut self.drawing, &mut self.shown);
            self.shown_until = pulse.end + 2 * frame;
        }
        self.drawing.rows.fill([0; _]);
        (self.drawing.first_glyph, self.drawing_since, self.line) = (None, pulse.end, 0);
    }

    /// Shows eight pixels, two to a T-state.
    pub fn draw(&mut self, since_line_sync: u64, pixels: u8, glyph_row: u8) {
        let x = (LEFT + 2 * since_line_sync as usize).wrapping_sub(2 * TEXT_START as usize);
        let y = (TOP + self.line).wrapping_sub(self.margin);
        if x < WIDTH && y < HEIGHT {
            let [first, second] = (u16::from(pixels) << (8 - x % 8)).to_be_bytes();
            self.drawing.rows[y][x / 8] |= first;
            self.drawing.rows[y][x / 8 + 1] |= second;
            if glyph_row == 0 {
                self.drawing.first_glyph.get_or_insert((x, y));
            }
        }
    }

    pub fn is_locked(&self, now: u64) -> bool {
        now < self.shown_until
    }

    fn frame(&self, now: u64) -> Option<&Frame> {
        self.is_locked(now).then_some(&self.shown)
    }

    pub fn picture(&self, now: u64) -> Picture {
        let pixels = match self.frame(now) {
            None => vec![NO_PICTURE; WIDTH * HEIGHT],
            Some(frame) => {
                let mut pixels = Vec::with_capacity(WIDTH * HEIGHT);
                for &byte in frame.rows.iter().flat_map(|row| &row[..WIDTH / 8]) {
                    pixels.extend(eight_pixels(byte, [WHITE, BLACK]));
                }
                pixels
            }
        };
        Picture { width: WIDTH, height: HEIGHT, pixels }
    }

    pub fn screen(&self, now: u64, font: &Font) -> Screen {
        let frame = self.frame(now);
        let (x, y) = frame.and_then(|frame| frame.first_glyph).unwrap_or((LEFT, TOP));
        // A program's own display routine may be a few pixels off the ROM's.
        let nearest = |usual: usize, seen: usize| usual - 4 + (seen + 4) % 8;
        let (left, top) = (nearest(LEFT, x), nearest(TOP, y));
        Screen::read(32, font, |row, column| {
            let byte = |line| {
                frame.map_or(0, |frame| frame.byte_at(left + 8 * column, top + 8 * row + line))
            };
            (std::array::from_fn(byte), Attribute::BLACK_ON_WHITE)
        })
    }
}

impl Frame {
    fn byte_at(&self, x: usize, y: usize) -> u8 {
        (u16::from_be_bytes([self.rows[y][x / 8], self.rows[y][x / 8 + 1]]) >> (8 - x % 8)) as u8
    }
}
