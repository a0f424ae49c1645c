//! Programs on machines: with nobody watching, or with someone at the keys.

mod debugging;
mod headless;
mod keyboard;
mod keymap;
mod launch;
mod live;
mod open;
mod parts;
mod patch;
mod trouble;

pub use debugging::Debugging;
pub use headless::Headless;
pub use keymap::{Key, KeyEvent};
pub use launch::{Firmware, Roms, Runnable, power_on};
pub use live::{Live, Update};
pub use open::LaunchOptions;
pub use trouble::Trouble;
