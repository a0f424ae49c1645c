//! Keeps the machine's time in step with the wall clock.

use std::time::{Duration, Instant};
use zxforge_machine::Machine;

/// After a longer hold-up the machine goes on from where it is, and does not race to catch up.
const LONGEST_LAG: Duration = Duration::from_millis(150);

/// A moment by both clocks.
pub struct Pace(Instant, u64);

impl Pace {
    pub fn from_now(machine: &Machine) -> Self {
        Self(Instant::now(), machine.now())
    }

    /// Sleeps until the wall clock has caught up.
    pub fn keep(&mut self, machine: &Machine) {
        let (emulated, real) = (machine.since(self.1), self.0.elapsed());
        if emulated.abs_diff(real) > LONGEST_LAG {
            *self = Self::from_now(machine);
        } else {
            std::thread::sleep(emulated.saturating_sub(real));
        }
    }
}
