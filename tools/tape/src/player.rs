//! Plays a tape.

use crate::signal::{MILLISECOND, Phrase, Stroke};
use crate::{Block, Polarity, Tape};
use std::sync::Arc;

/// The voltage on the lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The bottom of the wave.
    Low,
    /// The top of the wave.
    High,
    /// A pause, which a machine reads as low.
    Silent,
}

impl Level {
    /// What a machine reads.
    pub fn is_high(self) -> bool {
        self == Self::High
    }
}

/// A time at one level. The next may have the same level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulse {
    /// The level.
    pub level: Level,
    /// How long it lasts. This is never zero.
    pub t_states: u32,
}

/// What a tape does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It holds a level.
    Pulse(Pulse),
    /// It asks to be stopped until the program wants more.
    Stop {
        /// Whether a machine with 128K should play on.
        only_48k: bool,
    },
}

/// A tape and a place on it: an iterator of [`Event`]s in playing order, which is cheap to clone.
///
/// The last pulse is always closed by an edge. There is no silence before the first, though a ZX80
/// or ZX81 needs half a second of it.
#[derive(Clone, Debug)]
pub struct Player {
    tape: Arc<Tape>,
    order: Arc<[usize]>,
    /// For each of those, whether it has come before.
    repeats: Arc<[bool]>,
    /// Into `order`.
    position: usize,
    /// How many phrases of that block have been loaded.
    phrases: usize,
    phrase: Phrase,
    /// Into `phrase`.
    stroke: usize,
    last: Level,
    next_is_high: bool,
}

impl Player {
    /// A player at the start of a tape. It ends where the tape's [`play_order`](Tape::play_order)
    /// does.
    pub fn new(tape: impl Into<Arc<Tape>>) -> Self {
        let tape = tape.into();
        let (order, mut played) = (tape.play_order().blocks, vec![false; tape.blocks.len()]);
        Self {
            repeats: order
                .iter()
                .map(|&index| std::mem::replace(&mut played[index], true))
                .collect(),
            order: order.into(),
            tape,
            position: 0,
            phrases: 0,
            phrase: Phrase::default(),
            stroke: 0,
            last: Level::Silent,
            next_is_high: false,
        }
    }

    /// The whole tape.
    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// The block that is playing or about to, unless the tape has ended.
    pub fn block(&self) -> Option<&Block> {
        self.order.get(self.position).map(|&index| &self.tape.blocks[index])
    }

    /// Whether [`Player::block`] has been played beyond its pilot tone, so that a ROM which began
    /// to listen now would miss it.
    pub fn is_past_pilot(&self) -> bool {
        self.phrases > 1
    }

    /// Whether a loop, a jump or a call has led back to [`Player::block`].
    pub fn is_repeating(&self) -> bool {
        self.repeats.get(self.position) == Some(&true)
    }

    /// Winds on to the start of the next block, as after loading this one at once.
    pub fn skip_block(&mut self) {
        self.next_block();
        (self.last, self.next_is_high) = (Level::Silent, false);
    }

    /// The rest of the signal, playing on through stops.
    pub fn pulses(self) -> impl Iterator<Item = Pulse> + Clone {
        self.filter_map(|event| if let Event::Pulse(pulse) = event { Some(pulse) } else { None })
    }

    /// The same, each with its block's position in the order of play.
    pub(crate) fn placed_pulses(mut self) -> impl Iterator<Item = (usize, Pulse)> {
        std::iter::from_fn(move || {
            loop {
                if let Event::Pulse(pulse) = self.next()? {
                    // The edge that closes the last block comes after its end.
                    return Some((self.position.min(self.order.len() - 1), pulse));
                }
            }
        })
    }

    fn next_block(&mut self) {
        self.position = self.order.len().min(self.position + 1);
        (self.phrases, self.phrase.times) = (0, 0);
    }

    fn next_stroke(&mut self) -> Option<Stroke> {
        while self.phrase.times == 0 || self.phrase.strokes.is_empty() {
            let block = &self.tape.blocks[*self.order.get(self.position)?];
            self.stroke = 0;
            if self.phrase.load(block, self.phrases) {
                self.phrases += 1;
            } else {
                self.next_block();
            }
        }
        let stroke = self.phrase.strokes[self.stroke];
        self.stroke += 1;
        if self.stroke == self.phrase.strokes.len() {
            self.stroke = 0;
            self.phrase.times -= 1;
        }
        Some(stroke)
    }

    fn pulse(&mut self, high: bool, t_states: u32) -> Pulse {
        self.last = if high { Level::High } else { Level::Low };
        self.next_is_high = !high;
        Pulse { level: self.last, t_states }
    }

    fn silence(&mut self, t_states: u32) -> Pulse {
        (self.last, self.next_is_high) = (Level::Silent, false);
        Pulse { level: self.last, t_states }
    }

    /// An edge to end the last pulse, unless a pause has ended it already.
    fn close(&mut self) -> Pulse {
        let level = match self.last {
            Level::Low => Level::High,
            Level::High => Level::Low,
            Level::Silent => Level::Silent,
        };
        Pulse { level, ..self.silence(MILLISECOND) }
    }

    /// The pulse that a stroke makes, if it makes one.
    fn play(&mut self, stroke: Stroke) -> Option<Pulse> {
        match stroke {
            Stroke::Pulse(polarity, t_states) => {
                let high = match polarity {
                    Polarity::Opposite => self.next_is_high,
                    Polarity::Same => self.last.is_high(),
                    Polarity::Low => false,
                    Polarity::High => true,
                };
                return Some(self.pulse(high, t_states));
            }
            Stroke::Close => return Some(self.close()),
            Stroke::Silence(t_states) => return Some(self.silence(t_states)),
            Stroke::Prepare { high } => self.next_is_high = high,
            Stroke::Hold => self.next_is_high = self.last.is_high(),
            Stroke::Stop { .. } => {}
        }
        None
    }
}

impl Iterator for Player {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            match self.next_stroke() {
                None => return (self.last != Level::Silent).then(|| Event::Pulse(self.close())),
                Some(Stroke::Stop { only_48k }) => return Some(Event::Stop { only_48k }),
                Some(stroke) => {
                    if let Some(pulse) = self.play(stroke).filter(|pulse| pulse.t_states > 0) {
                        return Some(Event::Pulse(pulse));
                    }
                }
            }
        }
    }
}
