//! From saving a picture of Hyperchess to its being patched into the running game.

use std::time::{Duration, Instant};
use zxforge_testkit::{Desktop, Need, Sandbox, project};

const PICTURES: &str = "z80src/hyperchess/pictures.asm";
const SAVES: u32 = 21;

pub fn run() {
    if let Some(lack) = Need::Program("Xvfb").lack() {
        return println!("skipped: {lack}");
    }
    let sandbox = Sandbox::default();
    for path in ["basic", "z80src", "tapes/hyperchess.toml"] {
        sandbox.copy(&project(path), path);
    }
    let desktop = Desktop::play(&sandbox, "--from chesslodr --watch --mute --scale 2");
    // The opening tune holds any patch back.
    std::thread::sleep(Duration::from_secs(6));

    let original = sandbox.text(PICTURES);
    let versions = [original.replacen("...###....", "..####....", 1), original];
    let save = |count: u32| {
        // An odd interval, so that saves fall all over the frame.
        std::thread::sleep(Duration::from_millis(137));
        let start = Instant::now();
        sandbox.write(PICTURES, &versions[count as usize % 2]);
        desktop.wait_for("patched");
        start.elapsed()
    };
    let mut times: Vec<_> = (0..SAVES).map(save).collect();
    times.sort();
    let (median, worst) = (times[times.len() / 2].as_millis(), times[times.len() - 1].as_millis());
    println!("from save to patched: median {median} ms, worst {worst} ms of {SAVES} saves");
}
