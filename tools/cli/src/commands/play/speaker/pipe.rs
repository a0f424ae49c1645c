//! Sound through the system's own player, so that building needs no sound library's headers.

use super::{NoDevice, RATE};
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::mpsc::Receiver;

/// For PulseAudio or PipeWire, and then for ALSA. The rate comes last.
const PLAYERS: [(&str, &str); 2] = [
    ("pacat", "--raw --format=s16le --channels=1 --latency-msec=60 --client-name=zxforge --rate"),
    ("aplay", "--quiet --file-type=raw --format=S16_LE --channels=1 --buffer-time=80000 --rate"),
];

/// Plays until the frames end. A player that has no device soon exits, and the next takes over.
#[expect(clippy::needless_pass_by_value, reason = "the other systems' version must own it")]
pub(super) fn play(frames: Receiver<Vec<f32>>) -> Result<(), NoDevice> {
    for (program, arguments) in PLAYERS {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).arg(RATE.to_string());
        let Ok(mut player) =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
        else {
            continue;
        };
        let has_finished = player.stdin.take().is_some_and(|mut pipe| {
            let bytes = |sample: &f32| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes();
            frames.iter().all(|samples| {
                pipe.write_all(&samples.iter().flat_map(bytes).collect::<Vec<_>>()).is_ok()
            })
        });
        let _exited = player.wait();
        if has_finished {
            return Ok(());
        }
    }
    Err(NoDevice)
}
