//! What each of a PC's keys is on the machine.

use minifb::Key;
use zxforge_machine::{Keys, Machine};
use zxforge_model::Charset;

/// The strokes for a key that has gone down and may have typed something, while others are `held`.
/// For a ROM that `is_waiting`, a shift is no key by itself.
pub fn strokes(
    key: Key,
    typed: Option<char>,
    held: &[Key],
    is_waiting: bool,
    machine: &Machine,
) -> Vec<Keys> {
    let is_spectrum = machine.model().charset() == Charset::Spectrum;
    let symbol = if is_spectrum { Keys::SYMBOL } else { Keys::SHIFT };
    let shifts = [(Key::LeftAlt, Keys::SHIFT), (Key::LeftCtrl, symbol)];
    let shifts = shifts
        .iter()
        .filter(|(shift, _)| held.contains(shift))
        .fold(Keys::NONE, |all, &(_, keys)| all | keys);
    let shifted = |digit| Keys::SHIFT | Keys::labelled(digit).unwrap_or_default();
    let is_in_editor = is_waiting && !machine.is_running_program();
    let arrow = |stick, digit| if is_in_editor { shifted(digit) } else { stick };
    // AltGr is Ctrl and Alt to some systems, and types characters of its own.
    let typed = typed.filter(|c| shifts == Keys::NONE || !c.is_ascii_alphanumeric() && *c != ' ');
    vec![match (key, typed) {
        (_, Some(c)) => return machine.strokes_for(c).unwrap_or_default(),
        (Key::LeftAlt | Key::LeftCtrl, _) if !is_waiting => shifts,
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

/// The window numbers its keys from 0 to 9 and then from A to Z.
fn labelled(key: Key) -> Option<Keys> {
    Keys::labelled(char::from_digit(key as u32, 36)?)
}
