//! Checks of what has been heard since the script last acted.

use super::Tester;
use crate::fault::{Checked, Mismatch, ensure};
use crate::script::SoundCheck;
use std::time::Duration;
use zxforge_machine::sound::{Note, Voice, notes};

/// Half a semitone.
const PITCH_TOLERANCE: f64 = 0.03;
const LENGTH_TOLERANCE: f64 = 0.1;
/// A note that lasted until this many seconds ago may not have ended.
const STILL_SOUNDING: f64 = 0.01;

impl Tester<'_> {
    /// The notes since the script last acted. One that is still sounding is heard out, up to `limit`.
    fn listen(&mut self, limit: Duration) -> Vec<Note> {
        const MOMENT: Duration = Duration::from_millis(100);
        let (clock_hz, deadline) = (self.machine().clock_hz(), self.machine().after(limit));
        let seconds = |t_states: u64| t_states as f64 / f64::from(clock_hz);
        loop {
            let now = self.machine().now();
            let mut heard = notes(&self.driver.observer.sound, now, clock_hz);
            heard.retain(|note| note.start + note.seconds > seconds(self.acted_at));
            if now >= deadline
                || heard
                    .iter()
                    .all(|note| note.start + note.seconds < seconds(now) - STILL_SOUNDING)
            {
                return heard;
            }
            self.driver.run_for(MOMENT);
        }
    }

    pub(super) fn check_sound(&mut self, check: &SoundCheck, limit: Duration) -> Checked {
        let heard = self.listen(limit);
        match *check {
            SoundCheck::Silence => {
                ensure(heard.is_empty(), Mismatch::Notes { wanted: *check, heard })
            }
            SoundCheck::Length(comparison, wanted) => {
                let end = heard.iter().map(|note| note.start + note.seconds).fold(0.0, f64::max);
                let (actual, wanted) =
                    (heard.first().map(|first| end - first.start), wanted.as_secs_f64());
                let ordering = |actual: f64| {
                    let is_same =
                        comparison.is_about_equality() && is_near(actual, wanted, LENGTH_TOLERANCE);
                    if is_same { std::cmp::Ordering::Equal } else { actual.total_cmp(&wanted) }
                };
                let holds = actual.is_some_and(|actual| comparison.accepts(ordering(actual)));
                ensure(holds, Mismatch::SoundLength { wanted: *check, seconds: actual })
            }
            SoundCheck::Note { hz, length, on_ay } => {
                let seconds = length.map(|length| length.as_secs_f64());
                let is_it = |note: &Note| {
                    let pitch_fits = match (note.hz, hz) {
                        (Some(actual), Some(wanted)) => is_near(actual, wanted, PITCH_TOLERANCE),
                        (actual, wanted) => actual.is_none() && wanted.is_none(),
                    };
                    pitch_fits
                        && seconds
                            .is_none_or(|seconds| is_near(note.seconds, seconds, LENGTH_TOLERANCE))
                        && on_ay.is_none_or(|on_ay| on_ay == (note.voice != Voice::Beeper))
                };
                ensure(heard.iter().any(is_it), Mismatch::Notes { wanted: *check, heard })
            }
        }
    }
}

fn is_near(actual: f64, wanted: f64, tolerance: f64) -> bool {
    (actual - wanted).abs() <= wanted * tolerance
}
