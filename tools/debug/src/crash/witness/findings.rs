//! What a witness can say when the replay is over.

use super::Witness;
use crate::crash::misstep::{Doer, Misstep, Slip};
use crate::flow::Flow;
use zxforge_inspect::EndOfCode;
use zxforge_machine::Machine;

impl Witness<'_> {
    /// The earliest misstep that the program has not got over.
    pub fn first(&self) -> Option<Misstep> {
        let missteps = || self.suspects.iter().map(|suspect| &suspect.misstep);
        // Code that changes itself is common, and a stray return in code that is as it was written is not.
        let has_sure_one =
            missteps().any(|it| it.slip.bad_return().is_some_and(|by| by.place.is_some()));
        let is_doubtful = |it: &&Misstep| {
            matches!(it.slip, Slip::RanChangedCode { writer: Doer::Code(_), was_stack: false, .. })
        };
        missteps().find(|it| !(has_sure_one && is_doubtful(it))).cloned()
    }

    pub fn first_against_picture(&self) -> Option<Misstep> {
        let mut missteps = self.suspects.iter().map(|suspect| &suspect.misstep);
        missteps.find(|misstep| misstep.slip.is_against_picture()).cloned()
    }

    pub fn forgotten_pop_since(&self, time: u64) -> Option<Misstep> {
        let sure = self.suspects.iter().find(|it| it.is_sure && it.misstep.time >= time);
        sure.map(|suspect| suspect.misstep.clone())
    }

    /// How the CPU came to be where it is.
    pub fn arrival(&self, machine: &Machine) -> Option<Misstep> {
        self.last.map(|last| self.journey(last, machine))
    }

    pub fn came_by_stray_return(&self) -> bool {
        let last = self.last.filter(|last| last.flow == Flow::Return);
        last.is_some_and(|last| self.suspects.iter().any(|it| it.misstep.time == last.time))
    }

    pub fn interrupts_off(&self, machine: &Machine) -> Option<Misstep> {
        let by = self.doer(self.disabled_interrupts?, machine);
        // The scene is best at the HALT.
        Some(Misstep { time: self.last?.time, slip: Slip::InterruptsOff { by } })
    }

    /// The push that wrote over the end of some code, unless SP was put there on purpose.
    pub fn stack_overrun(&self, code: &EndOfCode, machine: &Machine) -> Option<Misstep> {
        let changers =
            [1, 2].map(|back| self.memory[usize::from(code.end.wrapping_sub(back))].changer);
        let push = changers.into_iter().flatten().min_by_key(|deed| deed.time)?;
        let is_meant = self.stack_tops.contains(&code.end);
        let slip = Slip::StackOverrun { by: self.doer(push, machine), sp: push.sp };
        (push.is_push() && !is_meant).then_some(Misstep { time: push.time, slip })
    }
}
