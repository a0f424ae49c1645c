//! An editor's keys, which it names as the web's `KeyboardEvent.code` does.

use serde::Deserialize;
use std::hash::{DefaultHasher, Hash, Hasher};
use zxforge_project::{Key, KeyEvent};

#[derive(Deserialize)]
pub(crate) struct Keys {
    keys: Vec<Change>,
}

#[derive(Deserialize)]
struct Change {
    code: String,
    down: bool,
    /// What the key types, by the user's own layout.
    text: Option<char>,
}

impl Keys {
    pub fn events(&self) -> Vec<KeyEvent> {
        let events = |change: &Change| match part_of(&change.code) {
            key if change.down => [Some(KeyEvent::Down(key)), change.text.map(KeyEvent::Typed)],
            key => [Some(KeyEvent::Up(key)), None],
        };
        self.keys.iter().flat_map(events).flatten().collect()
    }
}

/// The same parts as in the window of `zxforge play`.
fn part_of(code: &str) -> Key {
    match code {
        "AltLeft" | "F8" => Key::CapsShift,
        "ControlLeft" => Key::SymbolShift,
        "Enter" | "NumpadEnter" => Key::Enter,
        "Space" => Key::Space,
        "Backspace" | "Delete" => Key::Delete,
        "Escape" => Key::Break,
        "Tab" => Key::Extend,
        "ArrowLeft" => Key::Left,
        "ArrowDown" => Key::Down,
        "ArrowUp" => Key::Up,
        "ArrowRight" => Key::Right,
        "ControlRight" | "Insert" | "Backquote" => Key::Fire,
        _ => label_of(code).map_or_else(|| Key::Other(number_for(code)), Key::Labelled),
    }
}

fn label_of(code: &str) -> Option<char> {
    let label = code.strip_prefix("Key").or_else(|| code.strip_prefix("Digit"))?;
    label.to_ascii_lowercase().parse().ok()
}

fn number_for(code: &str) -> u32 {
    let mut hasher = DefaultHasher::new();
    code.hash(&mut hasher);
    hasher.finish() as u32
}
