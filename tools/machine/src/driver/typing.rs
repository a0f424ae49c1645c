//! Presses keys when the machine is ready for them, so that none is lost and none counts twice.

use super::Driver;
use super::chance::{Chance, DEBOUNCE, Turn};
use super::fingers::{Fingers, Held};
use super::menu::Item;
use crate::asking::Way;
use crate::setup::family_name;
use crate::{Event, Keys, Observer, Report, Untypeable};
use std::time::Duration;
use zxforge_model::Model;

/// Why keys did not reach a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum TypingError {
    #[error("the program did not ask for key {} of {total} within {} s", typed + 1, limit.as_secs_f64())]
    NotAsked { typed: usize, total: usize, limit: Duration },
    #[error("the program stopped with {0}")]
    Stopped(Report),
    #[error("a {} has no second joystick", family_name(*.0))]
    NoSecondStick(Model),
}

impl Driver {
    /// How long a key stays down when it is tapped.
    pub const TAP: Duration = Duration::from_millis(120);
    /// As long as it takes for [`Driver::release`] to be called. Nothing waits for such keys.
    pub const UNTIL_RELEASED: Duration = Duration::MAX;
    /// How long a program may take to ask for a key, where no limit is given.
    pub const PATIENCE: Duration = Duration::from_mins(1);
}

impl<O: Observer> Driver<O> {
    /// Taps keys one after another, each when the program asks, which must be within `limit`. If
    /// it stops with an error meanwhile, the rest are left, so that its report stays on the screen.
    pub fn type_keys(&mut self, strokes: &[Keys], limit: Duration) -> Result<(), TypingError> {
        strokes.iter().try_for_each(|&keys| self.check_sticks(keys))?;
        for (typed, &keys) in strokes.iter().enumerate() {
            let earlier = self.machine.report();
            let duration = self.wait_for_turn(keys, Driver::TAP, limit);
            match (self.machine.report(), duration) {
                (Some(report), _) if report.is_error() && earlier != Some(report) => {
                    return Err(TypingError::Stopped(report));
                }
                (_, Some(duration)) => self.answer(keys, duration),
                (_, None) => {
                    return Err(TypingError::NotAsked { typed, total: strokes.len(), limit });
                }
            }
        }
        Ok(())
    }

    /// Puts keys down for `duration` when the program asks, which must be within `limit`. This
    /// returns as soon as it has them, and they come up by themselves. Keys that are being held
    /// stay down, and are waited for only if the program cannot see both.
    pub fn hold_when_asked(
        &mut self,
        keys: Keys,
        duration: Duration,
        limit: Duration,
    ) -> Result<(), TypingError> {
        self.check_sticks(keys)?;
        let duration = self.wait_for_turn(keys, duration, limit);
        self.answer(keys, duration.ok_or(TypingError::NotAsked { typed: 0, total: 1, limit })?);
        Ok(())
    }

    /// Puts keys down at once, ready or not, beside any that are down.
    pub fn hold_too(&mut self, keys: Keys, duration: Duration) -> Result<(), TypingError> {
        self.check_sticks(keys).map(|()| self.put_down(keys, duration))
    }

    /// Puts keys down at once, ready or not, in place of any that are down.
    pub fn hold_now(&mut self, keys: Keys, duration: Duration) {
        self.fingers = Fingers::default();
        self.put_down(keys, duration);
    }

    /// Lets go of some keys, or else of all, and says whether they were down.
    pub fn release(&mut self, keys: Option<Keys>) -> bool {
        let were_down = self.fingers.let_go(keys.unwrap_or(self.fingers.keys()));
        self.machine.set_keys(self.fingers.keys());
        were_down
    }

    /// Taps keys together, as [`Driver::hold`] does.
    pub fn press(&mut self, keys: Keys) {
        self.hold(keys, Driver::TAP);
    }

    /// Lets all keys come up, and then holds these when the program asks, or else after
    /// [`Driver::PATIENCE`].
    pub fn hold(&mut self, keys: Keys, duration: Duration) {
        self.finish_typing();
        if self.hold_when_asked(keys, duration, Driver::PATIENCE).is_err() {
            self.put_down(keys, duration);
        }
    }

    /// Like [`Driver::type_keys`], but a key that is not asked for goes down as for [`Driver::hold`].
    pub fn press_each(&mut self, strokes: &[Keys]) -> Result<(), Report> {
        for &keys in strokes {
            self.finish_typing();
            match self.type_keys(&[keys], Driver::PATIENCE) {
                Ok(()) => {}
                Err(TypingError::Stopped(report)) => return Err(report),
                Err(_) => self.put_down(keys, Driver::TAP),
            }
        }
        Ok(())
    }

    /// Runs until no key is down.
    pub fn finish_typing(&mut self) {
        self.wait_for_release(|_| true);
    }

    /// Types characters one by one, as to a program. See [`Machine::strokes_for_text`](crate::Machine::strokes_for_text).
    pub fn type_text(&mut self, text: &str) -> Result<(), Untypeable> {
        self.machine.strokes_for_text(text)?.into_iter().for_each(|keys| self.press(keys));
        Ok(())
    }

    /// Types a line or a command into the editor, given as the machine's codes, and presses ENTER.
    /// From the 128K's menu, it first goes to 128 BASIC.
    pub fn enter(&mut self, codes: &[u8]) -> Result<(), Untypeable> {
        let strokes = if self.next_prompt().is_some() {
            let strokes = self.machine.strokes_to_spell(codes)?;
            self.choose(Item::Basic);
            strokes
        } else {
            self.machine.strokes_for_codes(codes)?
        };
        if self.machine.profile().basic.report_takes_key {
            self.finish_typing();
            self.wait_for_turn(Keys::ENTER, Driver::TAP, Driver::PATIENCE);
            if self.machine.report().is_some() {
                self.press(Keys::ENTER);
            }
        }
        strokes.into_iter().chain([Keys::ENTER]).for_each(|keys| self.press(keys));
        self.machine.report = None;
        Ok(())
    }

    fn check_sticks(&self, keys: Keys) -> Result<(), TypingError> {
        if keys.overlaps(Keys::SECOND_STICK) && !self.machine.profile().has_sticks {
            return Err(TypingError::NoSecondStick(self.machine.model()));
        }
        Ok(())
    }

    fn put_down(&mut self, keys: Keys, duration: Duration) {
        let (until, is_tap) = (self.machine.after(duration), duration <= Driver::TAP);
        self.fingers.add(Held { keys, until, is_tap });
        self.machine.set_keys(self.fingers.keys());
    }

    fn answer(&mut self, keys: Keys, duration: Duration) {
        self.put_down(keys, duration);
        if self.last_answered.is_some_and(|ask| ask.way == Way::Waiting) {
            // SHIFT by itself is never taken, so running out of time is no fault.
            let _ = self.wait(duration.min(Driver::TAP), |_, event| event == Event::KeyTaken);
        }
    }

    fn wait_for_release(&mut self, counts: impl Fn(&Held) -> bool) {
        if let Some(time) = self.fingers.last_release(counts) {
            self.run_until(time);
            self.release_keys();
        }
    }

    /// Runs to the moment for `keys`, and says how long they must be down: `duration` at least. If
    /// none comes, it runs to the limit.
    fn wait_for_turn(
        &mut self,
        keys: Keys,
        duration: Duration,
        limit: Duration,
    ) -> Option<Duration> {
        self.wait_for_release(|held| held.is_tap || held.keys.shares_a_key_with(keys));
        let mut turn = Turn { keys, limit, deadline: self.deadline(limit), has_had_gap: false };
        let mut chance = self.find_chance(&mut turn);
        if let Some(waiting) = chance.filter(|chance| chance.ask.way == Way::Waiting) {
            self.run_until(waiting.at);
            self.run_for(DEBOUNCE);
            // The gap is ours and not the program's, so it has time to ask again whatever is left.
            (turn.deadline, turn.has_had_gap) = (turn.deadline.max(self.deadline(DEBOUNCE)), true);
            chance = self.find_chance(&mut turn);
        }
        self.last_answered = chance.map(|chance| chance.ask);
        if let Some(Chance { at, .. }) = chance {
            self.run_until(at);
            return Some(duration);
        }
        let needed = self.time_to_be_noticed(keys, turn.deadline);
        while needed.is_none() && self.advance_to(turn.deadline).is_some() {}
        needed.map(|time| time.max(duration))
    }

    /// How long keys that are not asked for must be down to have an effect all the same, if they
    /// have one. BREAK does, and so does a key that a routine of the ROM happens to test.
    fn time_to_be_noticed(&self, keys: Keys, deadline: u64) -> Option<Duration> {
        let limit =
            self.machine.duration(deadline.saturating_sub(self.clock())).min(Driver::PATIENCE);
        let break_keys = self.machine.profile().break_keys;
        let is_break = keys.among(break_keys) == break_keys;
        let (mut future, mut lines) = (self.future(), 0);
        future.put_down(keys, if is_break { limit } else { Driver::TAP });
        // ON ERR leaves no report, but BREAK is tested between any two lines.
        let is_noticed = |_: &_, event| {
            lines += usize::from(is_break && matches!(event, Event::Line(_)));
            lines == 2 || matches!(event, Event::Stopped(_) | Event::Waiting)
        };
        future.wait(limit, is_noticed).ok()?;
        Some(if is_break { future.machine.since(self.machine.now()) } else { Driver::TAP })
    }
}
