//! The `zxforge` command: arguments, the disk, a window, sound and printing. What to do with a file
//! is decided in `zxforge-project`.

mod cache;
mod commands;
mod console;
mod disk;
mod failure;
mod job;
mod options;
mod outputs;
mod roms;
mod window;

use std::process::ExitCode;

fn main() -> ExitCode {
    let command = commands::Command::from_command_line();
    let mut job = job::Job::default();
    let outcome = command.run(&mut job);
    job.finish(outcome).into()
}
