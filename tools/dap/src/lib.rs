//! The Debug Adapter Protocol, with which an editor works a debugger.
//!
//! This crate only converts: every answer comes from `zxforge-debug`, and files, ROMs and the
//! window from a [`Host`]. A request that makes no sense gets an error, and the session goes on.

mod adapter;
mod breakpoints;
mod error;
mod evaluate;
mod keys;
mod launch;
mod memory;
mod running;
mod screen;
mod stack;
mod variables;
mod wire;

pub use launch::Launch;

use adapter::Adapter;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;
use zxforge_debug::{Reply, Stop};
use zxforge_machine::Machine;
use zxforge_project::Debugging;

/// What an adapter needs from outside. An error is in words for the user.
pub trait Host {
    /// Builds a program, and stops at its start.
    fn launch(&mut self, launch: &Launch) -> Result<(Debugging, Stop), String>;

    /// The errors, warnings and notes since the last call.
    fn take_messages(&mut self) -> Vec<String>;

    /// A source's path as an editor can open it.
    fn full_path(&self, path: &Path) -> PathBuf;

    /// Whether two paths lead to one file.
    fn is_same_file(&self, one: &Path, other: &Path) -> bool;

    /// Writes the file that a command has asked for.
    fn write(&mut self, reply: &Reply, debugging: &Debugging) -> Result<(), String>;

    /// Is called often, to show the screen and take keys. It may keep a running machine to its true
    /// speed. `has_changed` says that a request may have moved or changed it.
    fn show(&mut self, debugging: &mut Debugging, has_changed: bool);

    /// Sleeps until the wall clock has caught up with a machine that the editor is showing. `None`
    /// says that the machine has stopped, or is not to be held back.
    fn keep_pace(&mut self, machine: Option<&Machine>);
}

/// Answers requests until the editor disconnects, or its `input` ends.
pub fn serve(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    host: &mut dyn Host,
) -> io::Result<()> {
    let (sender, messages) = channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        std::iter::from_fn(|| wire::read(&mut input))
            .try_for_each(|message| sender.send(message).ok())
    });
    Adapter::new(host).serve(&messages, &mut wire::Writer::new(&mut output))
}
