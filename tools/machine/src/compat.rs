//! The first release's names, over those that have taken their place.

use crate::{Cartridge, CartridgeError, Driver, Event, Machine, Step, Touch, Watcher};
use zxforge_media::cartridge::{DckError, read_dck};

/// A [`Watcher`] that may also change the machine. Every `Watcher` is one, and is to be preferred.
pub trait Observer {
    /// Whether to be told of every step, which makes the machine several times slower.
    fn wants_steps(&self) -> bool {
        false
    }

    /// See [`Watcher::has_seen_enough`].
    fn has_seen_enough(&self) -> bool {
        false
    }

    /// The CPU has taken a step.
    fn step(&mut self, _machine: &Machine, _step: Step) {}

    /// See [`Watcher::touched`].
    fn touched(&mut self, _machine: &Machine, _touch: Touch) {}

    /// Something has happened.
    fn event(&mut self, _machine: &mut Machine, _event: Event) {}
}

impl<W: Watcher> Observer for W {
    fn wants_steps(&self) -> bool {
        Watcher::wants_steps(self)
    }

    fn has_seen_enough(&self) -> bool {
        Watcher::has_seen_enough(self)
    }

    fn step(&mut self, machine: &Machine, step: Step) {
        Watcher::step(self, machine, step);
    }

    fn touched(&mut self, machine: &Machine, touch: Touch) {
        Watcher::touched(self, machine, touch);
    }

    fn event(&mut self, machine: &mut Machine, event: Event) {
        if self.wants_sound() {
            let changes = machine.take_sound();
            if !changes.is_empty() {
                self.sound(&changes);
            }
        }
        Watcher::event(self, machine, event);
    }
}

impl<O: Observer> Observer for Option<O> {
    fn wants_steps(&self) -> bool {
        self.as_ref().is_some_and(O::wants_steps)
    }

    fn has_seen_enough(&self) -> bool {
        self.as_ref().is_some_and(O::has_seen_enough)
    }

    fn step(&mut self, machine: &Machine, step: Step) {
        if let Some(observer) = self {
            observer.step(machine, step);
        }
    }

    fn touched(&mut self, machine: &Machine, touch: Touch) {
        if let Some(observer) = self {
            observer.touched(machine, touch);
        }
    }

    fn event(&mut self, machine: &mut Machine, event: Event) {
        if let Some(observer) = self {
            observer.event(machine, event);
        }
    }
}

impl Driver {
    /// Like [`Driver::watched`], for an [`Observer`].
    pub fn observed<O: Observer>(self, observer: O) -> Driver<O> {
        self.with(observer)
    }
}

impl Cartridge {
    /// Reads a DCK file, with [`read_dck`].
    pub fn from_dck(file: &[u8]) -> Result<Self, CartridgeError> {
        read_dck(file).map(Self::from_iter).map_err(|error| match error {
            DckError::UnknownBank(offset) => CartridgeError::UnknownBank(offset),
            DckError::UnknownChunk(offset) => CartridgeError::UnknownChunk(offset),
            _ => CartridgeError::Truncated(file.len()),
        })
    }
}
