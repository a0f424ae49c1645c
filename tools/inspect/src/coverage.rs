//! Which lines of the sources have run.

use crate::{DebugInfo, one_line};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;
use zxforge_machine::{Event, Machine, Watcher};

/// Counts the runs of each instruction and line of BASIC of one tape.
#[derive(Clone, Default)]
pub struct Coverage {
    info: Arc<DebugInfo>,
    hits: Vec<u64>,
}

/// What a source is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Language {
    Basic,
    Z80,
}

/// How many lines can run, and how many did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Lines that ran.
    pub covered: usize,
    /// Lines that can.
    pub total: usize,
}

/// The runs of each line of each file, summed over any number of tapes and machines.
#[derive(Clone, Debug, Default)]
pub struct LineHits(BTreeMap<(Language, Arc<Path>), BTreeMap<usize, u64>>);

impl Coverage {
    /// Starts counting. A breakpoint on each instruction leaves the ROM to run at full speed.
    pub fn new(info: Arc<DebugInfo>, machine: &mut Machine) -> Self {
        for block in info.parts.iter().filter(|part| part.is_code()) {
            block.code_lines.keys().for_each(|&address| machine.set_breakpoint(address, true));
        }
        Self { hits: vec![0; info.code_lines.len()], info }
    }

    /// Adds the counts to `lines`, and starts again from none.
    pub fn drain_into(&mut self, lines: &mut LineHits) {
        for (code_line, hits) in self.info.code_lines.iter().zip(&mut self.hits) {
            let file =
                lines.0.entry((code_line.language, code_line.place.path.clone())).or_default();
            *file.entry(code_line.place.line).or_default() += std::mem::take(hits);
        }
    }
}

impl Watcher for Coverage {
    fn event(&mut self, machine: &Machine, event: Event) {
        let index = match event {
            Event::Line(number) => self.info.line_index(number, machine),
            Event::Breakpoint(address) => self.info.instruction_index(address, machine),
            _ => None,
        };
        if let Some(index) = index {
            self.hits[index] += 1;
        }
    }
}

impl LineHits {
    /// The totals for one language.
    pub fn tally(&self, language: Language) -> Tally {
        let files = self.0.iter().filter(|((its, _), _)| *its == language);
        Tally::of(files.flat_map(|(_, lines)| lines.values()))
    }

    /// An lcov tracefile.
    pub fn to_lcov(&self) -> String {
        let mut lcov = String::new();
        for ((_, path), lines) in &self.0 {
            let Tally { covered, total } = Tally::of(lines.values());
            // Writing to a string cannot fail.
            let _ = writeln!(lcov, "SF:{}", one_line(&path.to_string_lossy()));
            for (line, hits) in lines {
                let _ = writeln!(lcov, "DA:{line},{hits}");
            }
            let _ = writeln!(lcov, "LF:{total}\nLH:{covered}\nend_of_record");
        }
        lcov
    }
}

impl Tally {
    fn of<'a>(hits: impl Iterator<Item = &'a u64>) -> Self {
        hits.fold(Self::default(), |sum, &hits| Self {
            covered: sum.covered + usize::from(hits > 0),
            total: sum.total + 1,
        })
    }
}
