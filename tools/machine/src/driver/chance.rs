//! Finds the moment at which a key should go down.
//!
//! A person knows from the screen when a program wants a key. We cannot, but a machine is a value:
//! a copy runs ahead, and shows each time that the program is going to look for one.

use super::Driver;
use crate::asking::{Ask, Way};
use crate::{Event, Keys, Observer};
use std::time::Duration;

/// How long the ROMs must see no key before they believe in another.
pub(super) const DEBOUNCE: Duration = Duration::from_millis(150);
/// Machine code that reads the keyboard for less than this, before the ROM is asked for a key, is
/// taken to be a tune or the like, which a key would only cut short.
const LONGEST_INTERLUDE: Duration = Duration::from_secs(5);
/// The machine is kept this close behind its copy, so that whoever watches it is not left waiting.
const FURTHEST_AHEAD: Duration = Duration::from_secs(70);

/// Keys that are waiting to go down.
pub(super) struct Turn {
    pub keys: Keys,
    pub limit: Duration,
    /// When the limit is up. It starts afresh while a key that is held is in the way.
    pub deadline: u64,
    /// Whether the ROM has seen no key for long enough. If not, its first look is passed over.
    pub has_had_gap: bool,
}

/// A moment to press a key.
#[derive(Clone, Copy)]
pub(super) struct Chance {
    pub at: u64,
    pub ask: Ask,
    fit: Fit,
}

/// How well a look suits a key, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It is for other keys.
    Blind,
    /// It is the first, which may only be making sure that the last key is up.
    First,
    /// It is machine code's own, which may be an interlude.
    Direct,
    Good,
}

/// When the program first looked where a key is: through the ROM, and for itself.
#[derive(Default)]
struct FirstLooks {
    through_rom: Option<u64>,
    direct: Option<u64>,
}

impl<O: Observer> Driver<O> {
    /// The best moment for the keys, if the program looks for a key at all in their time.
    pub(super) fn find_chance(&mut self, turn: &mut Turn) -> Option<Chance> {
        let (mut future, keys) = (self.future(), self.machine.wired(turn.keys));
        let mut first = FirstLooks { through_rom: turn.has_had_gap.then_some(0), direct: None };
        let mut best: Option<Chance> = None;
        let follows_a_poll = self.last_answered.is_some_and(|ask| ask.way != Way::Waiting);
        future.machine.watch_for_direct_asks(true);
        while let Some(event) = future.advance_to(turn.deadline) {
            match event {
                Event::Frame if future.machine.since(self.machine.now()) > FURTHEST_AHEAD => {
                    let so_far = future.machine.now() - self.machine.t_states(FURTHEST_AHEAD / 2);
                    self.run_until(best.map_or(so_far, |best| best.at));
                    // Nothing better has come, or nobody is watching any more.
                    if future.machine.since(self.machine.now()) > FURTHEST_AHEAD {
                        break;
                    }
                }
                // A loader reads the keyboard's port too.
                Event::Frame => {
                    let is_loading = future.machine.is_reading_tape();
                    future.machine.watch_for_direct_asks(!is_loading);
                    if is_loading {
                        (best, first.direct) = (best.filter(|best| !best.ask.is_direct), None);
                    }
                }
                // What looked was the program, unless it was only waiting for a key to come up.
                Event::Stopped(_) if best.is_some() && !follows_a_poll => break,
                _ => {}
            }
            let Some(ask) = future.machine.take_ask(event) else { continue };
            if future.machine.would_hide(future.machine.wired(future.fingers.keys()), keys, ask) {
                if future.fingers.timed().next().is_some() {
                    turn.deadline = future.deadline(turn.limit);
                }
                continue;
            }
            let fit = self.fit(&future, keys, ask, &mut first);
            let at = future.machine.now().saturating_sub(self.machine.t_states(lead(ask)));
            best = best.filter(|best| best.fit >= fit).or(Some(Chance { at, ask, fit }));
            let is_no_interlude = |since| future.machine.since(since) > LONGEST_INTERLUDE;
            if fit == Fit::Good || fit == Fit::Direct && first.direct.is_some_and(is_no_interlude) {
                break;
            }
        }
        best
    }

    fn fit(&self, future: &Driver, keys: Keys, ask: Ask, first: &mut FirstLooks) -> Fit {
        if !ask.keys.overlaps(keys) {
            return Fit::Blind;
        }
        let first = if ask.is_direct { &mut first.direct } else { &mut first.through_rom };
        let needs_gap = ask.is_direct || ask.way == Way::Variables;
        let is_ready =
            first.is_some_and(|first| !needs_gap || future.machine.since(first) >= DEBOUNCE);
        first.get_or_insert(future.machine.now());
        match ask.way {
            // The ROM will still be there when it has been given its gap.
            Way::Waiting => Fit::Good,
            _ if !is_ready => Fit::First,
            _ if ask.is_direct && !self.last_answered.is_some_and(|ask| ask.is_direct) => {
                Fit::Direct
            }
            _ => Fit::Good,
        }
    }
}

/// How far ahead of a look a key must go down: by the ROM's next scan, or by an instruction.
fn lead(ask: Ask) -> Duration {
    match ask.way {
        Way::Variables => Duration::from_millis(25),
        _ if ask.is_direct => Duration::from_micros(50),
        _ => Duration::ZERO,
    }
}
