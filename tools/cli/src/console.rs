//! Results go to stdout and messages to stderr. Neither panics when its pipe is closed.

use crate::failure::{Failure, Outcome};
use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use zxforge_source::printable;

/// Writes a result: as it is to a file or a pipe, and to a terminal with nothing that could steer it.
pub fn print(text: impl Display) -> Outcome {
    let (mut stdout, mut text) = (std::io::stdout().lock(), text.to_string());
    if stdout.is_terminal() {
        text = text.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    }
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen enough. The job's files and status still matter.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Stdout(error)),
        _ => Ok(()),
    }
}

/// Writes a line of news, in which a file's name stays text.
pub fn say(text: impl Display) {
    say_in_colour(&printable(&text.to_string()));
}

/// Writes a message and ends the line. Colour is dropped under `NO_COLOR` and in pipes.
pub fn say_in_colour(text: &str) {
    // There is nowhere left to report a failure of stderr.
    let _ = writeln!(anstream::stderr(), "{text}");
}
