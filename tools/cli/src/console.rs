//! Results go to stdout and messages to stderr. Neither panics when its pipe is closed.

use crate::failure::{Failure, Outcome};
use std::fmt::Display;
use std::io::{ErrorKind, Write};

/// Writes a result, as it is.
pub fn print(text: impl Display) -> Outcome {
    let mut stdout = std::io::stdout().lock();
    match write!(stdout, "{text}").and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen enough. The job's files and status still matter.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Stdout(error)),
        _ => Ok(()),
    }
}

/// Writes a message and ends the line. Colour is dropped under `NO_COLOR` and in pipes.
pub fn say(text: impl Display) {
    // There is nowhere left to report a failure of stderr.
    let _ = writeln!(anstream::stderr(), "{text}");
}
