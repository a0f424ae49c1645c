//! Looking on, with no way to touch.

use crate::sound::Change;
use crate::{Event, Machine, Touch};
use zxforge_z80::{Cpu, State};

/// One instruction that has run, or one cycle of a HALT.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The CPU before it.
    pub before: Cpu,
    /// How long it took, with any wait states.
    pub t_states: u32,
}

impl Step {
    /// Whether the CPU only waited for an interrupt.
    pub fn is_idle(&self) -> bool {
        self.before.state == State::Halted
    }
}

/// Looks on while a [`Driver`](crate::Driver) works. It cannot change the machine, so a run is the
/// same with it or without. `()` looks at nothing.
pub trait Watcher {
    /// Whether to be told of every step, which makes the machine several times slower.
    fn wants_steps(&self) -> bool {
        false
    }

    /// Whether to be told of sound.
    fn wants_sound(&self) -> bool {
        false
    }

    /// Whether there is no point in going on. Every wait then ends at once, as if its time were up.
    fn has_seen_enough(&self) -> bool {
        false
    }

    /// The CPU has taken a step.
    fn step(&mut self, _machine: &Machine, _step: Step) {}

    /// The sound has changed, at these T-states. This comes before the event that follows them.
    fn sound(&mut self, _changes: &[(u64, Change)]) {}

    /// The driver or its user has changed the machine, which has not run since.
    fn touched(&mut self, _machine: &Machine, _touch: Touch) {}

    /// Something has happened.
    fn event(&mut self, _machine: &Machine, _event: Event) {}
}

impl Watcher for () {}

/// Both look on, and it ends when either has seen enough.
impl<A: Watcher, B: Watcher> Watcher for (A, B) {
    fn wants_steps(&self) -> bool {
        self.0.wants_steps() || self.1.wants_steps()
    }

    fn wants_sound(&self) -> bool {
        self.0.wants_sound() || self.1.wants_sound()
    }

    fn has_seen_enough(&self) -> bool {
        self.0.has_seen_enough() || self.1.has_seen_enough()
    }

    fn step(&mut self, machine: &Machine, step: Step) {
        self.0.step(machine, step);
        self.1.step(machine, step);
    }

    fn sound(&mut self, changes: &[(u64, Change)]) {
        self.0.sound(changes);
        self.1.sound(changes);
    }

    fn touched(&mut self, machine: &Machine, touch: Touch) {
        self.0.touched(machine, touch);
        self.1.touched(machine, touch);
    }

    fn event(&mut self, machine: &Machine, event: Event) {
        self.0.event(machine, event);
        self.1.event(machine, event);
    }
}
