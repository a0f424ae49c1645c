//! The `zxforge` command.

mod cache;
mod commands;
mod console;
mod disk;
mod emulator;
mod job;
mod outputs;
mod tapes;

use std::process::ExitCode;

fn main() -> ExitCode {
    let command = commands::Command::from_command_line();
    let mut job = job::Job::default();
    let outcome = command.run(&mut job);
    job.finish(outcome)
}
