//! A PC's keyboard as the machine's.
//!
//! A game gets keys as they are held, several at once. The ROM's editor would lose most of a quick
//! typist's, so while it is listening they are queued, and fed to it at its own pace.

use super::window::Input;
use minifb::Key;
use std::collections::VecDeque;
use std::ops::BitOr;
use zxforge_machine::{Keys, Machine};
use zxforge_model::Charset;

/// In frames: how long the shortest tap is down, and how long the ROMs want to see no key.
const SHORTEST_TAP: u32 = 3;
const DEBOUNCE: u32 = 7;
/// The editor counts as listening for this many frames after it last did.
const REDRAW_TIME: u32 = 30;

#[derive(Clone, Copy)]
struct Stroke {
    /// The PC's key.
    origin: Key,
    keys: Keys,
    frames_down: u32,
}

#[derive(Default)]
pub struct Keyboard {
    /// The PC's keys that are down.
    held: Vec<Key>,
    /// What is down on the machine.
    down: Vec<Stroke>,
    queue: VecDeque<Stroke>,
    /// What the queue fed last, and for how many frames the machine has since seen no key.
    last_fed: Keys,
    quiet_frames: u32,
    /// Counts down from when the editor last listened.
    editing_frames: u32,
}

impl Keyboard {
    pub fn handle(&mut self, inputs: &[Input], machine: &Machine) {
        for (index, &input) in inputs.iter().enumerate() {
            match input {
                // The PC repeats a held key, and the machine has its own ideas about that.
                Input::Down(key) if !self.held.contains(&key) => {
                    self.held.push(key);
                    let typed = inputs
                        .get(index + 1)
                        .and_then(|&next| if let Input::Typed(c) = next { Some(c) } else { None });
                    let strokes = self.strokes(key, typed, machine);
                    let must_queue = self.editing_frames > 0 && !is_shift(key)
                        || strokes.len() > 1
                        || !self.queue.is_empty();
                    let strokes = strokes.into_iter().map(|keys| Stroke {
                        origin: key,
                        keys,
                        frames_down: 0,
                    });
                    if must_queue { self.queue.extend(strokes) } else { self.down.extend(strokes) }
                }
                // The window has no name for some keys of other layouts, and tells only what they type.
                Input::Typed(c) if !matches!(inputs[..index].last(), Some(Input::Down(_))) => {
                    let strokes = machine.strokes_for(c).unwrap_or_default().into_iter();
                    self.queue.extend(strokes.map(|keys| Stroke {
                        origin: Key::Unknown,
                        keys,
                        frames_down: 0,
                    }));
                }
                Input::Up(key) => self.held.retain(|&held| held != key),
                _ => {}
            }
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// What is down for the next frame. `editor_listened` is about the last.
    pub fn next_frame(&mut self, editor_listened: bool, charset: Charset) -> Keys {
        self.editing_frames =
            if editor_listened { REDRAW_TIME } else { self.editing_frames.saturating_sub(1) };
        let is_idle = self.queue.is_empty();
        self.down.retain(|stroke| {
            stroke.frames_down < SHORTEST_TAP || is_idle && self.held.contains(&stroke.origin)
        });
        if !self.down.is_empty() {
            self.quiet_frames = 0;
        } else if let Some(next) = self.queue.front() {
            // A Spectrum tracks two keys, so only a repeated one needs the full gap.
            let is_new =
                charset == Charset::Spectrum && !next.keys.shares_a_key_with(self.last_fed);
            if self.quiet_frames >= if is_new { 2 } else { DEBOUNCE } {
                self.last_fed = next.keys;
                self.down.extend(self.queue.pop_front());
            }
        }
        if self.down.is_empty() && (editor_listened || self.editing_frames == 0) {
            self.quiet_frames = self.quiet_frames.saturating_add(1);
        }
        self.down
            .iter_mut()
            .for_each(|stroke| stroke.frames_down = stroke.frames_down.saturating_add(1));
        self.down.iter().map(|stroke| stroke.keys).fold(Keys::NONE, Keys::bitor)
    }

    fn strokes(&self, key: Key, typed: Option<char>, machine: &Machine) -> Vec<Keys> {
        let is_spectrum = machine.model().charset() == Charset::Spectrum;
        let symbol = if is_spectrum { Keys::SYMBOL } else { Keys::SHIFT };
        let shifts = [(Key::LeftAlt, Keys::SHIFT), (Key::LeftCtrl, symbol)];
        let shifts = shifts
            .iter()
            .filter(|(shift, _)| self.held.contains(shift))
            .fold(Keys::NONE, |all, &(_, keys)| all | keys);
        let shifted = |digit| Keys::SHIFT | Keys::labelled(digit).unwrap_or_default();
        let is_in_editor = self.editing_frames > 0 && !machine.is_running_program();
        let arrow = |stick, digit| if is_in_editor { shifted(digit) } else { stick };
        // AltGr is Ctrl and Alt to some systems, and types characters of its own.
        let typed =
            typed.filter(|c| shifts == Keys::NONE || !c.is_ascii_alphanumeric() && *c != ' ');
        vec![match (key, typed) {
            (_, Some(c)) => return machine.strokes_for(c).unwrap_or_default(),
            (Key::LeftAlt | Key::LeftCtrl, _) if self.editing_frames == 0 => shifts,
            (Key::Enter | Key::NumPadEnter, _) => Keys::ENTER | shifts,
            (Key::Space, _) => Keys::SPACE | shifts,
            (Key::Backspace | Key::Delete, _) => shifted('0'),
            (Key::Escape, _) => Keys::SPACE | if is_spectrum { Keys::SHIFT } else { Keys::NONE },
            (Key::Tab, _) => Keys::SHIFT | if is_spectrum { Keys::SYMBOL } else { Keys::ENTER },
            (Key::Left, _) => arrow(Keys::LEFT, '5'),
            (Key::Down, _) => arrow(Keys::DOWN, '6'),
            (Key::Up, _) => arrow(Keys::UP, '7'),
            (Key::Right, _) => arrow(Keys::RIGHT, '8'),
            (Key::RightCtrl | Key::Insert, _) => Keys::FIRE,
            _ => return labelled(key).map(|keys| keys | shifts).into_iter().collect(),
        }]
    }
}

fn is_shift(key: Key) -> bool {
    matches!(key, Key::LeftAlt | Key::LeftCtrl)
}

/// The window numbers its keys from 0 to 9 and then from A to Z.
fn labelled(key: Key) -> Option<Keys> {
    Keys::labelled(char::from_digit(key as u32, 36)?)
}
