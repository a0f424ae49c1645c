//! What lay behind a report of BASIC's.

use crate::program::Program;
use crate::scene::{self, Frame, section, shortened};
use crate::{Symbols, crash, variables};
use std::fmt;
use zxforge_machine::{Machine, Report};

const LONGEST_VALUE: usize = 100;
const FRAMES_AT_EACH_END: usize = 4;

/// A report, with its statement. It displays as that statement's variables and GO SUBs, if it has any.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stoppage {
    /// The report.
    pub report: Report,
    /// The statement, and then the GO SUBs that led to it. A direct command has none.
    pub frames: Vec<Frame>,
    /// Each variable that the statement names, as `a = 5`.
    pub values: Vec<String>,
    /// What machine code did wrong just before, if it did.
    pub cause: Option<String>,
}

impl Stoppage {
    /// Of a machine that has just stopped.
    pub(crate) fn new(report: Report, symbols: &Symbols, machine: &Machine) -> Self {
        // The lines that start compiled code are not the ones that its reports name.
        let has_lines = !crash::is_compiled_without_source(machine);
        let Some(statement) = scene::failed_statement(machine).filter(|_| has_lines) else {
            return Self { report, frames: Vec::new(), values: Vec::new(), cause: None };
        };
        let all = variables::all(machine);
        let value = |name: &String| match all.iter().find(|it| variables::spelt(it) == *name) {
            Some(variable) => shortened(&variable.to_string(), LONGEST_VALUE),
            None => format!("{name} has no value"),
        };
        let values = Program::of(machine).variables(statement).iter().map(value).collect();
        Self { report, frames: Frame::of_basic(statement, symbols, machine), values, cause: None }
    }
}

impl fmt::Display for Stoppage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(cause) = &self.cause {
            writeln!(f, "likely cause: {cause}")?;
        }
        if !self.frames.is_empty() {
            f.write_str(&section(
                "call stack",
                &scene::backtrace(&self.frames, FRAMES_AT_EACH_END),
            ))?;
        }
        if !self.values.is_empty() {
            f.write_str(&section("variables", &self.values.join("\n")))?;
        }
        Ok(())
    }
}
