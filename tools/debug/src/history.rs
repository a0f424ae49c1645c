//! The past of a run: copies of the machine, and all that was done to it between them.

use crate::stepper::Stepper;
use std::collections::VecDeque;
use std::sync::Arc;
use zxforge_machine::{Event, Keys, Machine, Marks};

/// It always has a checkpoint.
#[derive(Clone)]
pub(crate) struct History {
    /// In order of time, and at most one to a moment.
    checkpoints: VecDeque<Checkpoint>,
    /// Each change of the keys. Those that are planned lie in the future.
    keys: VecDeque<(u64, Keys)>,
}

#[derive(Clone)]
struct Checkpoint {
    stepper: Arc<Stepper>,
    /// Whether the machine was changed from outside, so that no replay would lead to it.
    is_cut: bool,
}

impl History {
    pub fn starting_at(stepper: Stepper) -> Self {
        let first = Checkpoint { stepper: stepper.into(), is_cut: false };
        Self { checkpoints: [first].into(), keys: VecDeque::new() }
    }

    /// Forgets all before a moment.
    pub fn start_at(&mut self, stepper: Stepper) {
        self.checkpoints.drain(..self.count_before(stepper.now + 1));
        self.checkpoints.push_front(Checkpoint { stepper: stepper.into(), is_cut: false });
        self.trim(0, usize::MAX);
    }

    /// The earliest moment that can be gone back to.
    pub fn start(&self) -> u64 {
        self.checkpoints[0].stepper.now
    }

    pub fn last_checkpoint(&self) -> u64 {
        self.checkpoints[self.checkpoints.len() - 1].stepper.now
    }

    /// Adds a moment that is later than all the others.
    pub fn add_checkpoint(&mut self, stepper: Stepper) {
        self.checkpoints.push_back(Checkpoint { stepper: stepper.into(), is_cut: false });
    }

    /// Adds a machine that has just been changed. What followed is forgotten, but for the keys.
    pub fn cut(&mut self, stepper: Stepper) {
        self.checkpoints.truncate(self.count_before(stepper.now));
        self.checkpoints.push_back(Checkpoint { stepper: stepper.into(), is_cut: true });
    }

    /// Forgets all that came after a moment.
    pub fn forget_after(&mut self, time: u64) {
        self.checkpoints.truncate(self.count_before(time + 1));
        self.keys.truncate(self.keys.partition_point(|&(at, _)| at < time));
    }

    /// Drops the oldest checkpoints, as long as the next is no later than `time` or there are more
    /// than `most`.
    pub fn trim(&mut self, time: u64, most: usize) {
        while self.checkpoints.len() > most
            || self.checkpoints.get(1).is_some_and(|next| next.stepper.now <= time)
        {
            self.checkpoints.pop_front();
        }
        let start = self.start();
        self.keys.drain(..self.keys.partition_point(|&(at, _)| at < start));
    }

    /// Adds a change that is no earlier than the others.
    pub fn add_keys(&mut self, time: u64, keys: Keys) {
        self.keys.push_back((time, keys));
    }

    /// When the keys last change.
    pub fn last_keys(&self) -> Option<u64> {
        self.keys.back().map(|&(at, _)| at)
    }

    /// Whether any key goes down after a moment.
    pub fn has_press_after(&self, time: u64) -> bool {
        let later = self.keys.iter().rev().take_while(|&&(at, _)| at > time);
        later.into_iter().any(|&(_, keys)| keys != Keys::NONE)
    }

    /// The machine as it was changed at a moment, if it was.
    pub fn cut_at(&self, time: u64) -> Option<&Machine> {
        let checkpoint = self.checkpoints.get(self.count_before(time))?;
        (checkpoint.is_cut && checkpoint.stepper.now == time).then_some(&checkpoint.stepper.machine)
    }

    /// The last checkpoint that is no later than `time`, or else the first.
    pub fn checkpoint(&self, time: u64) -> Stepper {
        let index = self.count_before(time.saturating_add(1)).saturating_sub(1);
        let mut stepper = Stepper::clone(&self.checkpoints[index].stepper);
        stepper.look_for_inputs();
        stepper
    }

    /// The machine at a moment.
    pub fn at(&self, time: u64) -> Stepper {
        let mut stepper = self.checkpoint(time);
        self.run(&mut stepper, time);
        stepper
    }

    pub fn run(&self, stepper: &mut Stepper, until: u64) {
        while stepper.now < until {
            self.step(stepper, until, &mut |_, _| {});
        }
    }

    /// Takes a step as it was taken before, or as it is planned.
    #[inline]
    pub fn step(&self, stepper: &mut Stepper, until: u64, tell: &mut impl FnMut(&Machine, Event)) {
        self.stride(stepper, until, None, tell);
    }

    /// The same, but with `marks` it may pass over instructions that touch only registers.
    #[inline]
    pub fn stride(
        &self,
        stepper: &mut Stepper,
        until: u64,
        marks: Option<&Marks>,
        tell: &mut impl FnMut(&Machine, Event),
    ) {
        if stepper.now >= stepper.next_input {
            self.press_keys(stepper);
        }
        stepper.step(until.min(stepper.next_input), marks, tell);
        if stepper.now >= stepper.next_input {
            self.cross_cut(stepper);
        }
    }

    fn press_keys(&self, stepper: &mut Stepper) {
        let now = stepper.now;
        let [first, next] =
            [stepper.inputs_done, now + 1].map(|time| self.keys.partition_point(|it| it.0 < time));
        for &(_, keys) in self.keys.range(first.min(next)..next) {
            stepper.machine.set_keys(keys);
        }
        let cut = self.checkpoints.range(self.count_before(now + 1)..).find(|it| it.is_cut);
        let times = [self.keys.get(next).map(|it| it.0), cut.map(|cut| cut.stepper.now)];
        stepper.inputs_done = now + 1;
        stepper.next_input = times.into_iter().flatten().min().unwrap_or(u64::MAX);
    }

    fn cross_cut(&self, stepper: &mut Stepper) {
        let passed =
            self.count_before(stepper.last.started + 1)..self.count_before(stepper.now + 1);
        if let Some(cut) = self.checkpoints.range(passed).rfind(|it| it.is_cut) {
            (stepper.machine, stepper.now) = (cut.stepper.machine.clone(), cut.stepper.now);
            stepper.last.was_cut = true;
            stepper.look_for_inputs();
        }
    }

    fn count_before(&self, time: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.stepper.now < time)
    }
}
