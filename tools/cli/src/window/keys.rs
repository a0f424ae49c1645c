//! The part that each of a PC's keys plays.

use super::Input;
use minifb::Key as PcKey;
use zxforge_project::{Key, KeyEvent};

impl From<Input> for KeyEvent {
    fn from(input: Input) -> Self {
        match input {
            Input::Down(key) => Self::Down(part_of(key)),
            Input::Typed(c) => Self::Typed(c),
            Input::Up(key) => Self::Up(part_of(key)),
        }
    }
}

fn part_of(key: PcKey) -> Key {
    match key {
        // On Windows the window never tells of Alt.
        PcKey::LeftAlt | PcKey::F8 => Key::CapsShift,
        PcKey::LeftCtrl => Key::SymbolShift,
        PcKey::Enter | PcKey::NumPadEnter => Key::Enter,
        PcKey::Space => Key::Space,
        PcKey::Backspace | PcKey::Delete => Key::Delete,
        PcKey::Escape => Key::Break,
        PcKey::Tab => Key::Extend,
        PcKey::Left => Key::Left,
        PcKey::Down => Key::Down,
        PcKey::Up => Key::Up,
        PcKey::Right => Key::Right,
        // A MacBook has neither of the first two.
        PcKey::RightCtrl | PcKey::Insert | PcKey::Backquote => Key::Fire,
        // The window numbers its keys from 0 to 9 and then from A to Z.
        _ => char::from_digit(key as u32, 36).map_or(Key::Other(key as u32), Key::Labelled),
    }
}
