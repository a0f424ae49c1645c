//! What a program costs to run.

use std::process::{Command, Stdio};
use std::time::Duration;
use wait4::Wait4;

/// The cost of one run.
#[derive(Clone, Copy)]
pub struct Usage {
    /// User and system time together.
    pub cpu: Duration,
    pub peak_bytes: u64,
}

/// The median run of each command. They take turns, so that other work slows them all alike.
pub fn side_by_side(commands: &mut [Command], rounds: usize) -> Vec<Usage> {
    let mut runs = vec![Vec::new(); commands.len()];
    for _ in 0..rounds {
        for (command, runs) in commands.iter_mut().zip(&mut runs) {
            runs.push(once(command));
        }
    }
    let median = |mut runs: Vec<Usage>| {
        runs.sort_by_key(|usage| usage.cpu);
        runs[runs.len() / 2]
    };
    runs.into_iter().map(median).collect()
}

fn once(command: &mut Command) -> Usage {
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let ended = child.wait4().unwrap();
    assert!(ended.status.success(), "{command:?} failed");
    Usage { cpu: ended.rusage.utime + ended.rusage.stime, peak_bytes: ended.rusage.maxrss }
}
