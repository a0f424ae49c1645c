//! Results go to stdout and messages to stderr. Neither panics when its pipe is closed.

use crate::failure::{Failure, Outcome};
use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use zxforge_source::{decode, printable};

/// Writes a result: as it is to a file or a pipe, and to a terminal with nothing that could steer it.
pub fn print(text: impl Display) -> Outcome {
    let mut text = text.to_string();
    if std::io::stdout().is_terminal() {
        text = text.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    }
    write(text.as_bytes())
}

/// Writes a text file in its own encoding, which only a terminal is spared.
pub fn print_file(bytes: Vec<u8>) -> Outcome {
    if std::io::stdout().is_terminal() { print(decode(bytes).0) } else { write(&bytes) }
}

fn write(bytes: &[u8]) -> Outcome {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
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
