//! The cassette recorder, worked as a person would work it.
//!
//! It starts when the machine listens, and then keeps rolling, so that a program which dawdles
//! between blocks misses one here as it would on a desk. A person who turns to the keyboard has
//! stopped it, and wound it back to what the machine last heard.

use zxtape::{Block, CLOCK_HZ, Event, Player, Tape};

/// How long a tape may play with nothing new on it, and still be worth waiting for. A pause in a
/// file lasts up to 65 s, and then comes a pilot tone, which a loop may make.
const LONGEST_GAP: u64 = 75;
const LONGEST_REPEAT: u64 = 15;
/// How long a tape is worth waiting for in all. These are all in seconds.
const LONGEST_TAPE: u64 = 2 * 60 * 60;

/// How a tape gets into the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Loading {
    /// What the ROM's own routine would load is copied at once. The rest plays as pulses.
    #[default]
    Instant,
    /// Everything plays as pulses, and SAVE takes its full time.
    Real,
}

#[derive(Clone)]
pub(crate) struct Deck {
    pub loading: Loading,
    /// What programs have saved.
    pub saved: Vec<Block>,
    clock_hz: u32,
    /// Silence before the signal, in the tape's T-states.
    leader: u32,
    player: Player,
    /// The place at which the machine last listened.
    heard: Player,
    motor: Option<Motor>,
    reads: u32,
    listening: bool,
    /// When the last frame ended.
    frame_start: u64,
    /// T-states of playing in all.
    played: u64,
    /// Those since the last data that had not been played before, and how many were repeated sound.
    gap: u64,
    repeated: u64,
}

#[derive(Clone, Copy)]
struct Motor {
    /// By the machine's clock.
    started: u64,
    /// By the tape's clock, from the start.
    next_edge: u64,
    high: bool,
}

impl Deck {
    pub fn new(clock_hz: u32, leader: u32) -> Self {
        let player = Player::new(Tape::default());
        Self {
            loading: Loading::Instant,
            saved: Vec::new(),
            clock_hz,
            leader,
            heard: player.clone(),
            player,
            motor: None,
            reads: 0,
            listening: false,
            frame_start: 0,
            played: 0,
            gap: 0,
            repeated: 0,
        }
    }

    pub fn insert(&mut self, tape: Tape, loading: Loading) {
        self.player = Player::new(tape);
        (self.heard, self.motor, self.loading) = (self.player.clone(), None, loading);
        (self.played, self.gap, self.repeated) = (0, 0, 0);
    }

    pub fn replace(&mut self, tape: Tape) {
        let blocks_left = |mut player: Player| {
            std::iter::from_fn(|| player.block().is_some().then(|| player.skip_block())).count()
        };
        let left = blocks_left(self.heard.clone())
            - usize::from(self.heard.block().is_some() && self.heard.is_past_pilot());
        self.heard = Player::new(tape);
        (left..blocks_left(self.heard.clone())).for_each(|_| self.heard.skip_block());
        self.stop();
    }

    pub fn play(&mut self, now: u64) {
        if self.motor.is_none() && self.player.block().is_some() {
            self.motor = Some(Motor { started: now, next_edge: self.leader.into(), high: false });
        }
    }

    pub fn is_playing(&self) -> bool {
        self.motor.is_some()
    }

    pub fn is_listened_to(&self) -> bool {
        self.listening
    }

    /// Whether it is playing something that may yet load, and not just a tone, a loop or silence.
    pub fn is_worth_waiting_for(&self) -> bool {
        let seconds = |t_states| t_states / u64::from(self.clock_hz);
        self.is_playing()
            && seconds(self.played) < LONGEST_TAPE
            && seconds(self.gap) < LONGEST_GAP
            && seconds(self.repeated) < LONGEST_REPEAT
    }

    /// Reads of the EAR port in this frame.
    pub fn reads(&self) -> u32 {
        self.reads
    }

    /// Puts a steady signal in place of the tape's, and counts the reads afresh.
    pub fn hold_level(&mut self, high: bool) {
        (self.motor, self.reads) = (Some(Motor { started: 0, next_edge: u64::MAX, high }), 0);
    }

    /// Stops and winds back, unless the machine is loading.
    pub fn stop_if_unheard(&mut self) {
        if !self.listening {
            self.stop();
        }
    }

    fn stop(&mut self) {
        self.motor = None;
        self.player = self.heard.clone();
    }

    /// The level at the EAR socket, if the tape is playing.
    pub fn read(&mut self, now: u64) -> Option<bool> {
        self.reads += 1;
        self.roll(now);
        self.motor.map(|motor| motor.high)
    }

    pub fn end_frame(&mut self, now: u64, is_listened_to: bool) {
        self.roll(now);
        let frame = now - std::mem::replace(&mut self.frame_start, now);
        if self.is_playing() {
            self.played += frame;
            (self.gap, self.repeated) = match (self.player.block(), self.player.is_repeating()) {
                (Some(Block::Pause(_)), _) | (Some(Block::Tone { .. }), false) => {
                    (self.gap + frame, self.repeated)
                }
                (_, true) => (self.gap + frame, self.repeated + frame),
                (_, false) => (0, 0),
            };
        }
        let was_listening = std::mem::replace(&mut self.listening, is_listened_to);
        self.reads = 0;
        if self.listening || was_listening {
            self.heard = self.player.clone();
        }
        if self.listening {
            self.play(now);
        }
    }

    /// Takes the next block off the tape, if it is one that loads at once.
    pub fn take_block(&mut self) -> Option<Block> {
        let is_recording = |block: &Block| matches!(block, Block::Direct { .. } | Block::Csw(_));
        if self.loading == Loading::Real || self.player.block().is_some_and(is_recording) {
            return None;
        }
        let mut ahead = if self.listening { self.player.clone() } else { self.heard.clone() };
        while ahead.is_past_pilot() || !ahead.block()?.has_signal() {
            ahead.skip_block();
        }
        let block = ahead.block().filter(|block| block.rom_data().is_some())?.clone();
        ahead.skip_block();
        (self.heard, self.listening, self.reads) = (ahead, false, 0);
        self.stop();
        Some(block)
    }

    fn roll(&mut self, now: u64) {
        let Some(motor) = &mut self.motor else { return };
        let played = (now - motor.started) * u64::from(CLOCK_HZ) / u64::from(self.clock_hz);
        while motor.next_edge <= played {
            let Some(Event::Pulse(pulse)) = self.player.next() else {
                self.motor = None;
                return;
            };
            motor.high = pulse.level.is_high();
            motor.next_edge += u64::from(pulse.t_states);
        }
    }
}
