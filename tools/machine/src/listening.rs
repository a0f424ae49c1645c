//! Whether a program is listening to the tape.
//!
//! The tape's signal shares a port with the keyboard, so a loop that waits for a key reads it as
//! hard as a loader does. They differ in that the signal changes what a loader does next.

use crate::Machine;

/// A loader reads the port a thousand times in a frame, and the ROM's keyboard scan eight.
const READS_OF_A_LOADER: u32 = 200;
/// How far to follow a program, to see whether the signal matters to it.
const TRIAL_READS: u32 = 32;
const TRIAL_STEPS: usize = 2000;

/// What was last found out about a program that is reading the port hard.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ear {
    is_loader: bool,
    /// For how many more frames to believe it.
    frames_left: u8,
}

impl Machine {
    /// Tells the recorder whether anyone listened to it in the frame that has ended.
    #[inline(never)]
    pub(crate) fn end_tape_frame(&mut self) {
        // A loader runs with interrupts off.
        let reads_hard = self.board.sockets().deck.reads() > READS_OF_A_LOADER && !self.cpu.iff1;
        self.ear = match self.ear.frames_left.checked_sub(1) {
            _ if !reads_hard => Ear::default(),
            Some(frames_left) => Ear { frames_left, ..self.ear },
            // A loader must not be kept waiting, and should not be slowed by trials.
            None => match self.heeds_tape() {
                Some(true) => Ear { is_loader: true, frames_left: 15 },
                Some(false) => Ear { is_loader: false, frames_left: 3 },
                None => self.ear,
            },
        };
        let now = self.now();
        self.board.sockets_mut().deck.end_frame(now, self.ear.is_loader);
    }

    /// Whether copies that hear a low and a high signal go different ways, if they hear it at all.
    fn heeds_tape(&self) -> Option<bool> {
        let mut copies = [false, true].map(|high| {
            let mut board = self.board.clone();
            board.sockets_mut().deck.hold_level(high);
            (self.cpu, board)
        });
        for _ in 0..TRIAL_STEPS {
            let [low, high] = copies.each_mut().map(|(cpu, board)| {
                board.run(cpu, 0, self.stops.map());
                cpu.pc
            });
            if low != high || copies[0].1.sockets().deck.reads() > TRIAL_READS {
                return Some(low != high);
            }
        }
        None
    }
}
