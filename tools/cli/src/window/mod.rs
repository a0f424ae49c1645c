//! The window, and the keys that are pressed in it.

mod keys;
mod pace;

pub use pace::Pace;

use crate::failure::{Failure, Outcome};
use minifb::{InputCallback, Key, ScaleMode, WindowOptions};
use std::sync::mpsc::{Receiver, Sender, channel};
use zxforge_machine::{PALETTE, Picture};

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Down(Key),
    /// Follows the `Down` of a key that types something, by the user's own keyboard layout.
    Typed(char),
    Up(Key),
}

pub struct Window {
    native: minifb::Window,
    inputs: Receiver<Input>,
    title: String,
    had_focus: bool,
}

struct Relay(Sender<Input>);

// Sending fails only once the window has gone.
impl InputCallback for Relay {
    fn add_char(&mut self, code: u32) {
        if let Some(c) = char::from_u32(code).filter(|&c| is_text(c)) {
            let _ = self.0.send(Input::Typed(c));
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let _ = self.0.send(if is_down { Input::Down(key) } else { Input::Up(key) });
    }
}

/// macOS gives the arrows and the function keys as characters too, from a range for private use.
fn is_text(c: char) -> bool {
    !c.is_control() && !('\u{F700}'..='\u{F8FF}').contains(&c)
}

impl Window {
    pub fn open(width: usize, height: usize) -> Outcome<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::AspectRatioStretch,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new("zxforge", width, height, options)
            .map_err(|_| Failure::NoDisplay)?;
        let (sender, inputs) = channel();
        window.set_input_callback(Box::new(Relay(sender)));
        window.set_target_fps(0);
        Ok(Self { native: window, inputs, title: String::new(), had_focus: false })
    }

    pub fn is_open(&self) -> bool {
        self.native.is_open()
    }

    /// Shows a picture, and gives what the user has done since the last.
    pub fn show(&mut self, picture: &Picture, title: String) -> Outcome<Vec<Input>> {
        if title != self.title {
            self.native.set_title(&title);
            self.title = title;
        }
        let colours = PALETTE.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        let pixels: Vec<u32> =
            picture.pixels.iter().map(|&index| colours[usize::from(index)]).collect();
        self.native
            .update_with_buffer(&pixels, picture.width, picture.height)
            .map_err(Failure::Drawing)?;
        Ok(self.inputs.try_iter().collect())
    }

    /// Whether another window has just taken the keyboard, and with it the news of keys coming up.
    pub fn has_lost_focus(&mut self) -> bool {
        let has_focus = self.native.is_active();
        std::mem::replace(&mut self.had_focus, has_focus) && !has_focus
    }
}

#[cfg(test)]
mod tests {
    use super::{Input, InputCallback, Key, Relay, channel};

    #[test]
    fn an_arrow_on_macos_is_a_key_and_types_nothing() {
        let (sender, inputs) = channel();
        let mut relay = Relay(sender);
        for (key, code) in [(Key::Up, 0xF700), (Key::A, 0x61)] {
            relay.set_key_state(key, true);
            relay.add_char(code);
        }
        let told: Vec<_> = inputs.try_iter().collect();
        assert_eq!(told, [Input::Down(Key::Up), Input::Down(Key::A), Input::Typed('a')]);
    }
}
