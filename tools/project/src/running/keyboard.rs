//! Feeds a host's keys to the machine.
//!
//! A game gets keys as they are held, several at once. The ROM's editor, or BASIC that is busy between
//! two INKEY$s, would lose most of a quick typist's, so those are queued and fed at its own pace.

use super::keymap::{Key, KeyEvent, Layout, strokes};
use std::collections::VecDeque;
use std::ops::BitOr;
use zxforge_machine::{Event, Keys, Machine};
use zxforge_model::Charset;

/// In frames: how long the shortest tap is down, and how long the ROMs want to see no key.
const SHORTEST_TAP: u32 = 3;
const DEBOUNCE: u32 = 7;
/// A program that asked for a key is expected to ask again within this many frames.
const ATTENTION_SPAN: u32 = 40;

#[derive(Clone, Copy)]
struct Stroke {
    /// The host's key, if it has a name.
    origin: Option<Key>,
    keys: Keys,
    frames_down: u32,
    /// Whether the program has asked for a key since this went down.
    is_seen: bool,
}

impl Stroke {
    fn is_among(&self, held: &[Key]) -> bool {
        self.origin.is_some_and(|key| held.contains(&key))
    }
}

#[derive(Default)]
pub(super) struct Keyboard {
    /// The host's keys that are down.
    held: Vec<Key>,
    /// What is down on the machine.
    down: Vec<Stroke>,
    queue: VecDeque<Stroke>,
    /// What was down last, and in how many frames the program has since found no key.
    last_down: Keys,
    quiet_frames: u32,
    /// How the program last asked for a key, and how many frames ago.
    asked: Option<(Event, u32)>,
}

impl Keyboard {
    pub fn handle(&mut self, events: &[KeyEvent], machine: &Machine) {
        let was_idle = self.down.is_empty() && self.queue.is_empty();
        for (index, &event) in events.iter().enumerate() {
            match (event, events.get(index + 1)) {
                // The host repeats a held key, and the machine has its own ideas about that.
                (KeyEvent::Down(key), next) if !self.held.contains(&key) => {
                    self.held.push(key);
                    let typed = if let Some(&KeyEvent::Typed(c)) = next { Some(c) } else { None };
                    self.add(
                        Some(key),
                        &strokes(key, typed, &self.held, self.is_waiting(), machine),
                    );
                }
                // A host has no name for some keys of other layouts, and tells only what they type.
                (KeyEvent::Typed(c), _)
                    if !matches!(events[..index].last(), Some(KeyEvent::Down(_))) =>
                {
                    self.add(None, &machine.strokes_for(c).unwrap_or_default());
                }
                (KeyEvent::Up(key), _) => self.held.retain(|&held| held != key),
                _ => {}
            }
        }
        if was_idle && !self.is_waiting() && self.is_queue_a_chord() {
            self.down.extend(self.queue.drain(..));
        }
    }

    /// Whether what is queued is several keys that are all still down, as for a diagonal.
    fn is_queue_a_chord(&self) -> bool {
        let origins = self.queue.iter().map(|stroke| stroke.origin);
        self.queue.len() > 1
            && self.queue.iter().all(|stroke| stroke.is_among(&self.held))
            && origins.clone().zip(origins.skip(1)).all(|(first, next)| first != next)
    }

    fn add(&mut self, origin: Option<Key>, strokes: &[Keys]) {
        let is_chord =
            !self.down.is_empty() && self.down.iter().all(|stroke| stroke.is_among(&self.held));
        // A host that was held up tells of many taps at once, and they were never down together.
        let follows_unplayed_tap =
            self.down.iter().any(|stroke| stroke.frames_down == 0 && !stroke.is_among(&self.held));
        let must_queue = self.is_waiting()
            || follows_unplayed_tap
            || self.asked.is_some() && !is_chord
            || strokes.len() > 1
            || !self.queue.is_empty();
        let strokes =
            strokes.iter().map(|&keys| Stroke { origin, keys, frames_down: 0, is_seen: false });
        if must_queue { self.queue.extend(strokes) } else { self.down.extend(strokes) }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Is told of all that the machine does.
    pub fn notice(&mut self, event: Event) {
        if matches!(event, Event::Waiting | Event::Polling) {
            self.asked = Some((event, 0));
            self.down.iter_mut().for_each(|stroke| stroke.is_seen = true);
        }
    }

    fn is_waiting(&self) -> bool {
        matches!(self.asked, Some((Event::Waiting, _)))
    }

    /// What is down for the next frame.
    pub fn next_frame(&mut self, charset: Charset) -> Keys {
        if !self.down.is_empty() {
            self.quiet_frames = 0;
        } else if self.asked.is_none_or(|(_, frames_ago)| frames_ago == 0) {
            self.quiet_frames = self.quiet_frames.saturating_add(1);
        }
        self.asked = self
            .asked
            .map(|(how, frames_ago)| (how, frames_ago + 1))
            .filter(|&(_, ago)| ago < ATTENTION_SPAN);

        // In the editor a key makes way for the next. In a game it stays as long as it is held.
        let makes_way = !self.queue.is_empty();
        self.down.retain(|stroke| {
            let is_owed =
                stroke.frames_down < SHORTEST_TAP || self.asked.is_some() && !stroke.is_seen;
            is_owed || !makes_way && stroke.is_among(&self.held)
        });
        if self
            .queue
            .front()
            .is_some_and(|next| self.quiet_frames >= self.gap_before(next.keys, charset))
        {
            self.down.extend(self.queue.pop_front());
        }
        for stroke in &mut self.down {
            (stroke.frames_down, self.last_down) =
                (stroke.frames_down.saturating_add(1), stroke.keys);
        }
        self.down.iter().map(|stroke| stroke.keys).fold(Keys::NONE, Keys::bitor)
    }

    /// Only the ROM's own key handling needs a real gap, and with rollover only for the same key.
    fn gap_before(&self, next: Keys, charset: Charset) -> u32 {
        let is_polled = matches!(self.asked, Some((Event::Polling, _)));
        if is_polled || Layout::of(charset).has_rollover && !next.shares_a_key_with(self.last_down)
        {
            2
        } else {
            DEBOUNCE
        }
    }
}
