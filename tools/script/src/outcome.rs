//! How the tests ended.

use crate::fault::Fault;
use std::fmt::Write;
use std::path::PathBuf;
use zxforge_inspect::LineHits;
use zxforge_machine::Screen;
use zxforge_source::{Diagnostic, Sources, Span, printable};

/// All that a run gives.
#[derive(Debug, Default)]
pub struct Results {
    /// Each test on each of its machines, in the order of the scripts.
    pub outcomes: Vec<Outcome>,
    /// How often each line of the sources ran, if that was asked for.
    pub coverage: LineHits,
    /// PNG files to write: new golden screens when updating, or else what failed to match them.
    pub pictures: Vec<(PathBuf, Vec<u8>)>,
}

/// One test on one machine.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Its script.
    pub script: PathBuf,
    /// Its name, with the machine's if the script names any.
    pub name: String,
    /// How it ended.
    pub verdict: Verdict,
    /// How long it took, by the host's clock.
    pub seconds: f64,
}

/// How a test ended.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// Every step worked.
    Passed,
    /// It could not run here, for this reason.
    Skipped(String),
    /// A step failed.
    Failed(Box<Failure>),
}

/// The step that failed, and the screen at that moment.
#[derive(Clone, Debug)]
pub struct Failure {
    pub(crate) span: Span,
    pub(crate) fault: Fault,
    /// Of each `repeat` that the step is in, from 1. The innermost is last.
    pub(crate) rounds: Vec<u16>,
    pub(crate) screen: Option<Screen>,
}

impl Failure {
    /// The cause, on one line.
    pub fn summary(&self) -> String {
        match self.fault.sides() {
            Some((expected, actual)) => format!("expected {expected}; actual: {actual}"),
            None => match &self.fault {
                Fault::Crashed(crash) => format!("the program crashed: {crash}"),
                fault => fault.to_string(),
            },
        }
    }

    /// The line of the script, what was expected beside what there was, and the screen.
    pub fn render(&self, sources: &Sources) -> String {
        let mut text = Diagnostic::error(&self.fault).at(self.span).render(sources, false) + "\n";
        // Writing to a string cannot fail.
        for round in &self.rounds {
            let _ = writeln!(text, "in round {round} of a `repeat`");
        }
        if let Some((expected, actual)) = &self.fault.sides() {
            let _ = writeln!(
                text,
                "expected: {}\n  actual: {}",
                printable(expected),
                printable(actual)
            );
        }
        text += &self.fault.details();
        if let Some(screen) = &self.screen {
            let edge = "─".repeat(screen.rows[0].len());
            let _ = writeln!(text, "   ┌{edge}┐");
            for row in 0..screen.rows.len() {
                let _ = writeln!(text, "{row:>2} │{}│", screen.row_text(row));
            }
            let _ = writeln!(text, "   └{edge}┘");
        }
        text
    }
}
