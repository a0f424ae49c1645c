//! Sound through the system's own interface, on Windows and macOS.

use super::{NoDevice, RATE};
use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use tinyaudio::{OutputDeviceParameters, run_output_device};

const BUFFER_SAMPLES: usize = 1024;

/// Plays for as long as the program runs.
pub(super) fn play(frames: Receiver<Vec<f32>>) -> Result<(), NoDevice> {
    let parameters = OutputDeviceParameters {
        sample_rate: RATE as usize,
        channels_count: 2,
        channel_sample_count: BUFFER_SAMPLES,
    };
    let mut waiting = VecDeque::new();
    let fill = move |buffer: &mut [f32]| {
        for both_sides in buffer.chunks_mut(2) {
            if waiting.is_empty() {
                waiting.extend(frames.try_recv().unwrap_or_default());
            }
            both_sides.fill(waiting.pop_front().unwrap_or(0.0));
        }
    };
    let _device = run_output_device(parameters, fill).map_err(|_| NoDevice)?;
    loop {
        std::thread::park();
    }
}
