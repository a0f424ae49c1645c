//! Sound, if there is anything to play it on.

#[cfg_attr(all(feature = "system-sound", any(windows, target_os = "macos")), path = "device.rs")]
#[cfg_attr(not(all(feature = "system-sound", any(windows, target_os = "macos"))), path = "pipe.rs")]
mod output;

use crate::console;
use std::sync::mpsc::{SyncSender, sync_channel};

pub const RATE: u32 = 44_100;
/// Frames of sound that may wait. More are dropped, so that it never lags far behind the picture.
const BACKLOG: usize = 6;

pub struct Speaker(SyncSender<Vec<f32>>);

impl Speaker {
    pub fn open() -> Self {
        let (sender, frames) = sync_channel(BACKLOG);
        std::thread::spawn(move || {
            if output::play(frames).is_err() {
                console::say("note: there is no sound device, so this plays in silence");
            }
        });
        Self(sender)
    }

    pub fn play(&self, samples: Vec<f32>) {
        let _dropped = self.0.try_send(samples);
    }
}

/// Nothing would play the sound.
struct NoDevice;
