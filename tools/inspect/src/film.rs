//! The television, as an animated GIF.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use std::io::{self, Write};
use zxforge_machine::{Event, Flash, Machine, PALETTE, Picture, Watcher};

/// Twice the usual picture, so that the TS2068's high resolution fits too.
const WIDTH: usize = 640;
const HEIGHT: usize = 480;
/// In hundredths of a second. Browsers slow down anything faster.
const SHORTEST_FRAME: u64 = 2;
/// How long the last picture stays before the film starts again.
const FINAL_PAUSE: u64 = 150;

/// Writes a GIF as the machine runs. Only the rows that change are stored.
pub struct Film<W: Write> {
    /// The first error ends the film.
    encoder: Result<Encoder<W>, EncodingError>,
    /// What has been written so far looks like this.
    written: Vec<u8>,
    /// The picture that is on now, and since when. Its length is not known yet.
    showing: Option<(Picture, u64)>,
}

impl<W: Write> Film<W> {
    /// Starts a film that repeats.
    pub fn new(out: W) -> Self {
        let encoder = Encoder::new(out, WIDTH as u16, HEIGHT as u16, PALETTE.as_flattened())
            .and_then(|mut encoder| encoder.set_repeat(Repeat::Infinite).map(|()| encoder));
        Self { encoder, written: Vec::new(), showing: None }
    }

    /// Ends the film, and gives the writer back.
    pub fn finish(mut self, machine: &Machine) -> io::Result<W> {
        self.show(machine.picture(Flash::Live), hundredths(machine));
        self.write_showing(hundredths(machine) + FINAL_PAUSE);
        self.encoder.and_then(Encoder::into_inner).map_err(io::Error::other)
    }

    fn show(&mut self, picture: Picture, now: u64) {
        if self.showing.as_ref().is_none_or(|(showing, _)| *showing != picture) {
            self.write_showing(now);
            self.showing = Some((picture, now));
        }
    }

    fn write_showing(&mut self, until: u64) {
        let (Ok(encoder), Some((picture, since))) = (&mut self.encoder, &self.showing) else {
            return;
        };
        let pixels = picture.resized(WIDTH, HEIGHT).pixels;
        let changed =
            |y: &usize| self.written.chunks(WIDTH).nth(*y) != pixels.chunks(WIDTH).nth(*y);
        let rows =
            (0..HEIGHT).find(changed).unwrap_or(0)..(0..HEIGHT).rfind(changed).unwrap_or(0) + 1;
        let frame = Frame {
            delay: (until - since).clamp(SHORTEST_FRAME, u16::MAX.into()) as u16,
            dispose: DisposalMethod::Keep,
            top: rows.start as u16,
            width: WIDTH as u16,
            height: rows.len() as u16,
            buffer: pixels[rows.start * WIDTH..rows.end * WIDTH].into(),
            ..Frame::default()
        };
        if let Err(error) = encoder.write_frame(&frame) {
            self.encoder = Err(error);
        }
        self.written = pixels;
    }
}

impl<W: Write> Watcher for Film<W> {
    fn event(&mut self, machine: &Machine, event: Event) {
        if event == Event::Frame {
            let now = hundredths(machine);
            if self.showing.as_ref().is_none_or(|&(_, since)| now >= since + SHORTEST_FRAME) {
                self.show(machine.picture(Flash::Live), now);
            }
        }
    }
}

fn hundredths(machine: &Machine) -> u64 {
    machine.now() * 100 / u64::from(machine.clock_hz())
}
