//! When the ULA does what.

/// The part of a line in which the ULA reads the screen.
pub(super) const FETCH_T_STATES: u32 = 128;
pub(super) const SCREEN_LINES: u32 = 192;

/// One ULA's frame. All times are T-states.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub line: u32,
    pub frame: u32,
    /// From the interrupt to the top left pixel.
    pub first_pixel: u32,
    /// How long the interrupt is asked for.
    pub interrupt: u32,
    /// How long the ULA keeps the CPU from its RAM, at each T-state of the frame.
    pub delays: &'static [u8; LONGEST_FRAME],
}

/// More than any frame, with an instruction that runs over its end.
const LONGEST_FRAME: usize = 72_000;

/// A [`Timing`], whose table of delays is worked out as the crate is compiled.
macro_rules! timing {
    (line: $line:expr, lines: $lines:expr, first_pixel: $first:expr, interrupt: $length:expr) => {{
        static DELAYS: [u8; LONGEST_FRAME] = delays($line, $first);
        let frame = $line * $lines;
        Timing { line: $line, frame, first_pixel: $first, interrupt: $length, delays: &DELAYS }
    }};
}

impl Timing {
    pub const TS2068: Self = timing!(line: 224, lines: 262, first_pixel: 9169, interrupt: 32);
    pub const ZX48: Self = timing!(line: 224, lines: 312, first_pixel: 14336, interrupt: 32);
    pub const ZX128: Self = timing!(line: 228, lines: 311, first_pixel: 14362, interrupt: 36);

    #[inline]
    pub fn delay_at(&self, t: u32) -> u32 {
        self.delays.get(t as usize).map_or(0, |&delay| delay.into())
    }
}

/// Of every eight T-states in which it fetches, the ULA takes six, from one before the first pixel.
#[expect(clippy::large_stack_arrays, reason = "it runs only in the compiler")]
const fn delays(line: u32, first_pixel: u32) -> [u8; LONGEST_FRAME] {
    let mut delays = [0; _];
    let mut t = 0;
    while t < SCREEN_LINES * line {
        if t % line < FETCH_T_STATES {
            delays[(first_pixel - 1 + t) as usize] = 6u8.saturating_sub((t % line % 8) as u8);
        }
        t += 1;
    }
    delays
}
