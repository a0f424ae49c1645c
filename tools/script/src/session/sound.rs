//! Checks of what has been heard since the script last acted.

use super::Tester;
use crate::fault::{Checked, Mismatch, ensure};
use crate::script::SoundCheck;
use std::cmp::Ordering;
use std::time::Duration;
use zxforge_machine::sound::{Note, Voice, notes};

/// Half a semitone.
const PITCH_TOLERANCE: f64 = 0.03;
const LENGTH_TOLERANCE: f64 = 0.1;
/// A note that lasted until this many seconds ago may not have ended.
const STILL_SOUNDING: f64 = 0.01;
/// How far to run at a time, and to look ahead.
const MOMENT: Duration = Duration::from_millis(100);

/// The notes since the script last acted.
struct Heard {
    notes: Vec<Note>,
    /// When the listening ended, in seconds since power-on.
    until: f64,
}

impl Heard {
    fn is_sounding(&self, note: &Note) -> bool {
        note.start + note.seconds >= self.until - STILL_SOUNDING
    }

    fn goes_on(&self) -> bool {
        self.notes.iter().any(|note| self.is_sounding(note))
    }

    /// From the start of the first note to the end of the last.
    fn seconds(&self) -> Option<f64> {
        let end = self.notes.iter().map(|note| note.start + note.seconds).fold(0.0, f64::max);
        self.notes.first().map(|first| end - first.start)
    }
}

impl Tester<'_> {
    /// A note that is still sounding is heard out, up to `limit`.
    fn listen(&mut self, limit: Duration) -> Heard {
        let deadline = self.machine().after(limit);
        loop {
            let heard = self.heard();
            if !heard.goes_on() || self.machine().now() >= deadline {
                return heard;
            }
            let left = deadline - self.machine().now();
            let left = Duration::from_secs_f64(self.seconds(left + 1));
            self.driver.run_for(MOMENT.min(left));
        }
    }

    /// A note that has only just begun cannot be told from a click but by what comes next.
    fn heard(&self) -> Heard {
        let mut future = self.driver.future();
        future.run_for(MOMENT);
        let changes = [&self.driver.observer.0.sound[..], &future.machine.take_sound()].concat();
        let (since, until) = (self.seconds(self.acted_at), self.seconds(self.machine().now()));
        let mut notes = notes(&changes, future.machine.now(), self.machine().clock_hz());
        notes.retain(|note| note.start + note.seconds > since && note.start <= until);
        for note in &mut notes {
            note.seconds = note.seconds.min(until - note.start);
        }
        Heard { notes, until }
    }

    fn seconds(&self, t_states: u64) -> f64 {
        t_states as f64 / f64::from(self.machine().clock_hz())
    }

    pub(super) fn check_sound(&mut self, wanted: SoundCheck, limit: Duration) -> Checked {
        let heard = self.listen(limit);
        let goes_on = heard.goes_on();
        let holds = match wanted {
            SoundCheck::Silence => heard.notes.is_empty(),
            SoundCheck::Length(comparison, length) => {
                let (seconds, length) = (heard.seconds(), length.as_secs_f64());
                let holds = seconds.is_some_and(|actual| {
                    let is_same =
                        comparison.is_about_equality() && is_near(actual, length, LENGTH_TOLERANCE);
                    let ordering =
                        if is_same { Ordering::Equal } else { actual.total_cmp(&length) };
                    // A sound that has not ended is only known to be longer than it has been.
                    comparison.accepts(ordering) && (!goes_on || ordering.is_gt())
                });
                return ensure(holds, Mismatch::SoundLength { wanted, seconds, goes_on });
            }
            SoundCheck::Note { hz, length, on_ay } => heard.notes.iter().any(|note| {
                let pitch_fits = match (note.hz, hz) {
                    (Some(actual), Some(wanted)) => is_near(actual, wanted, PITCH_TOLERANCE),
                    (actual, wanted) => actual.is_none() && wanted.is_none(),
                };
                let length_fits = |length: Duration| {
                    is_near(note.seconds, length.as_secs_f64(), LENGTH_TOLERANCE)
                        && !heard.is_sounding(note)
                };
                pitch_fits
                    && length.is_none_or(length_fits)
                    && on_ay.is_none_or(|on_ay| on_ay == (note.voice != Voice::Beeper))
            }),
        };
        ensure(holds, Mismatch::Notes { wanted, heard: heard.notes, goes_on })
    }
}

fn is_near(actual: f64, wanted: f64, tolerance: f64) -> bool {
    (actual - wanted).abs() <= wanted * tolerance
}
