//! What the user did at the keys, as the page tells it.

use serde::Deserialize;
use zxforge_project::{Key, KeyEvent};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Down(String),
    Typed(char),
    Up(String),
}

impl From<&Input> for KeyEvent {
    fn from(input: &Input) -> Self {
        match input {
            Input::Down(name) => Self::Down(key_called(name)),
            Input::Typed(c) => Self::Typed(*c),
            Input::Up(name) => Self::Up(key_called(name)),
        }
    }
}

fn key_called(name: &str) -> Key {
    match name {
        "shift" => Key::CapsShift,
        "symbol" => Key::SymbolShift,
        "enter" => Key::Enter,
        "space" => Key::Space,
        "delete" => Key::Delete,
        "break" => Key::Break,
        "extend" => Key::Extend,
        "left" => Key::Left,
        "down" => Key::Down,
        "up" => Key::Up,
        "right" => Key::Right,
        "fire" => Key::Fire,
        _ => match name.parse::<char>() {
            Ok(label) if label.is_ascii_alphanumeric() => Key::Labelled(label.to_ascii_lowercase()),
            _ => Key::Other(name.bytes().fold(0, |all, it| all.wrapping_mul(31) ^ u32::from(it))),
        },
    }
}
