//! A debugger's commands, in gdb's words. Text comes in and text goes out.

mod breaking;
mod commands;
mod completion;
mod looking;
mod memory;
mod moving;

pub use completion::Vocabulary;

use crate::{Debugger, Direction, Motion, Result, Stop};
use std::path::PathBuf;
use zxforge_inspect::one_line;

/// What the host is to do about a command.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// Show this, which is whole lines or nothing.
    Text(String),
    /// Show this. The program is now at another moment.
    Moved(String),
    /// Run the debugger until it stops, and then call [`Console::stopped`].
    Run,
    /// Write the screen to a PNG.
    Screenshot(PathBuf),
    /// Write the machine's state to a file.
    SaveState(PathBuf),
    /// End the session.
    Quit,
}

/// What is remembered from one command to the next.
#[derive(Default)]
pub struct Console {
    /// The frame of the stack that names and listings are about.
    frame: usize,
    /// Expressions to show at each stop, with their numbers.
    displays: Vec<(u32, String)>,
    last_display: u32,
    /// The step that is being taken, and how many more times.
    steps_left: Option<(Motion, Direction, u32)>,
    /// The command that an empty line stands for.
    repeat: Option<String>,
}

/// One command, as it is being carried out.
struct Order<'a> {
    console: &'a mut Console,
    debugger: &'a mut Debugger,
    /// What follows a slash, as in `x/8x`.
    format: &'a str,
    arguments: &'a str,
}

impl Console {
    /// Carries out a line. `#` starts a comment at the start of one.
    pub fn obey(&mut self, line: &str, debugger: &mut Debugger) -> Result<Reply> {
        let line: String =
            line.replace('\t', " ").chars().map(zxforge_source::plain_char).collect();
        let line = line.trim_start_matches('\u{FEFF}').trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(Reply::Text(String::new()));
        }
        let (word, format, arguments) = split(line);
        let command = commands::find(word)?;
        (self.steps_left, self.repeat) = (None, command.repeats.then(|| line.to_owned()));
        if !format.is_empty() && !command.usage.starts_with("[/") {
            return Err(crate::Error::expected("a space after the command", &line[word.len()..]));
        }
        if command.usage.is_empty() && !arguments.is_empty() {
            return Err(crate::Error::expected("nothing more", arguments));
        }
        (command.obey)(&mut Order { console: self, debugger, format, arguments })
    }

    /// Makes commands be about a frame of the stack, as `frame` does.
    pub fn look_at(&mut self, frame: usize) {
        self.frame = frame;
    }

    /// The command that a person means by an empty line: the last, if it was a step.
    pub fn repetition(&self) -> Option<&str> {
        self.repeat.as_deref()
    }

    /// What to do about a stop: [`Reply::Run`] if there are more steps to take.
    pub fn stopped(&mut self, stop: &Stop, debugger: &mut Debugger) -> Reply {
        if let Some((motion, direction, left @ 1..)) = &mut self.steps_left
            && matches!((stop, &*motion), (Stop::Arrived, _) | (Stop::Hit(_), Motion::Continue))
        {
            *left -= 1;
            if debugger.go_on(motion, *direction) {
                return Reply::Run;
            }
        }
        (self.steps_left, self.frame) = (None, 0);
        let advice = match stop {
            Stop::NeverWritten(_) => return Reply::Text(stop.to_string()),
            Stop::Crash(_) => "`cause` goes back to that moment\n",
            Stop::Report(it) if it.cause.is_some() => "`cause` goes back to that moment\n",
            Stop::Waiting => "`type` gives it some, and `continue` goes on\n",
            Stop::TimeUp(_) => "`continue` goes on, and `set limit` allows longer\n",
            _ => "",
        };
        Reply::Text(format!("{stop}{advice}{}", self.position(debugger)))
    }

    /// Where the program is, the T-states that it took to get there, and the displays.
    pub fn position(&self, debugger: &Debugger) -> String {
        let frames = debugger.frames();
        let time = match debugger.t_states_since_stop() {
            0 => String::new(),
            t_states => format!("  [{t_states:+} T]"),
        };
        let mut rows: Vec<_> = frames.first().map(|it| format!("{it}{time}")).into_iter().collect();
        if frames.first().is_some_and(|frame| frame.is_system) {
            rows.extend(frames.get(1).map(|caller| format!("  from {caller}")));
        }
        rows.extend(self.displays.iter().map(|display| looking::display(display, debugger)));
        lines(rows)
    }
}

/// A command's word, its format and its arguments.
fn split(line: &str) -> (&str, &str, &str) {
    let is_of_word = |c: char| c.is_alphanumeric() || c == '-' || c == '?';
    let (word, rest) = line.split_at(line.find(|c| !is_of_word(c)).unwrap_or(line.len()));
    let word = if word.is_empty() { line } else { word };
    match rest
        .trim_start()
        .strip_prefix('/')
        .filter(|_| rest.starts_with('/') || word.len() < 6 && word.starts_with(['x', 'p']))
    {
        Some(rest) => {
            let (format, arguments) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            (word, format, arguments.trim())
        }
        None => (word, "", rest.trim()),
    }
}

/// Rows as text, with nothing from a file that could steer a terminal.
fn lines(rows: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    rows.into_iter().map(|row| one_line(row.as_ref()) + "\n").collect()
}

#[expect(clippy::unnecessary_wraps, reason = "it ends a command")]
fn say(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Reply> {
    Ok(Reply::Text(lines(rows)))
}

fn done() -> Result<Reply> {
    say([""; 0])
}

fn number<T: std::str::FromStr>(text: &str, wanted: &'static str) -> Result<T> {
    text.trim().parse().map_err(|_| crate::Error::expected(wanted, text))
}

/// Text without the quotes around it, if it has them.
fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}
