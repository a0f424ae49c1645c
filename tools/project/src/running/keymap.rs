//! The keys of a host's keyboard, and what each is on the machine.

use zxforge_machine::{Keys, Machine};
use zxforge_model::Charset;

/// A key of the host's, by the part that it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
#[non_exhaustive]
pub enum Key {
    /// A digit or a letter.
    Labelled(char),
    /// CAPS SHIFT, or a ZX80's or ZX81's SHIFT.
    CapsShift,
    /// SYMBOL SHIFT, or a ZX80's or ZX81's SHIFT.
    SymbolShift,
    Enter,
    Space,
    Delete,
    Break,
    /// EXTEND, or FUNCTION.
    Extend,
    Left,
    Down,
    Up,
    Right,
    Fire,
    /// One that means only what it types, by any number that tells it from the rest.
    Other(u32),
}

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyEvent {
    /// A key went down, or repeated.
    Down(Key),
    /// Follows the `Down` of a key that types something, by the user's own keyboard layout.
    Typed(char),
    /// A key came up.
    Up(Key),
}

/// What differs between the machines' keyboards.
pub(super) struct Layout {
    symbol_shift: Keys,
    break_keys: Keys,
    extend: Keys,
    /// Whether the ROM takes a new key straight after another. If not, it must first see none.
    pub has_rollover: bool,
}

impl Layout {
    pub fn of(charset: Charset) -> Self {
        match charset {
            Charset::Zx80 | Charset::Zx81 => Self {
                symbol_shift: Keys::SHIFT,
                break_keys: Keys::SPACE,
                extend: Keys::SHIFT | Keys::ENTER,
                has_rollover: false,
            },
            Charset::Spectrum => Self {
                symbol_shift: Keys::SYMBOL,
                break_keys: Keys::SHIFT | Keys::SPACE,
                extend: Keys::SHIFT | Keys::SYMBOL,
                has_rollover: true,
            },
        }
    }
}

/// The strokes for a key that has gone down and may have typed something, while others are `held`.
/// For a ROM that `is_waiting`, a shift is no key by itself.
pub(super) fn strokes(
    key: Key,
    typed: Option<char>,
    held: &[Key],
    is_waiting: bool,
    machine: &Machine,
) -> Vec<Keys> {
    let layout = Layout::of(machine.model().charset());
    let shifts = [(Key::CapsShift, Keys::SHIFT), (Key::SymbolShift, layout.symbol_shift)];
    let shifts = shifts
        .iter()
        .filter(|(shift, _)| held.contains(shift))
        .fold(Keys::NONE, |all, &(_, keys)| all | keys);
    let shifted = |digit| Keys::SHIFT | Keys::labelled(digit).unwrap_or_default();
    let is_in_editor = is_waiting && !machine.is_running_program();
    let arrow = |stick, digit| if is_in_editor { shifted(digit) } else { stick };
    // AltGr is Ctrl and Alt to some systems, and types characters of its own.
    let typed = typed.filter(|c| shifts == Keys::NONE || !c.is_ascii_alphanumeric() && *c != ' ');
    match typed.map(|c| machine.strokes_for(c)) {
        Some(Ok(strokes)) => return strokes,
        // An `é` is not the key that it shares with a 2. But with a shift, a key is just that key.
        Some(Err(_)) if shifts == Keys::NONE && matches!(key, Key::Labelled(_)) => {
            return Vec::new();
        }
        _ => {}
    }
    vec![match key {
        Key::CapsShift | Key::SymbolShift if !is_waiting => shifts,
        Key::Enter => Keys::ENTER | shifts,
        Key::Space => Keys::SPACE | shifts,
        Key::Delete => shifted('0'),
        Key::Break => layout.break_keys,
        Key::Extend => layout.extend,
        Key::Left => arrow(Keys::LEFT, '5'),
        Key::Down => arrow(Keys::DOWN, '6'),
        Key::Up => arrow(Keys::UP, '7'),
        Key::Right => arrow(Keys::RIGHT, '8'),
        Key::Fire => Keys::FIRE,
        Key::Labelled(c) => {
            return Keys::labelled(c).map(|keys| keys | shifts).into_iter().collect();
        }
        Key::CapsShift | Key::SymbolShift | Key::Other(_) => return Vec::new(),
    }]
}
