//! From a program's bytes to text that tokenizes to exactly those bytes.
//!
//! Nothing is taken on trust: each line is tokenized again, and written more explicitly until it
//! comes back the same.

mod characters;
mod origin;
mod render;

pub(crate) use characters::Speller;
pub use origin::{spectrum_computer, spectrum_model};

use crate::dialect::Dialect;
use crate::error::LAST_LINE;
use crate::grammar::Assigned;
use crate::notation::Reader;
use crate::number::Arithmetic;
use crate::syntax::{StoredLine, Tree};
use render::{Renderer, Style};
use std::fmt::Write;
use zxforge_model::{Computer, Model};

/// How to list a program.
#[derive(Clone, Copy, Debug)]
pub struct ListOptions {
    /// The machine.
    pub model: Model,
    /// Writes `£`, `©` and block graphics as escapes, for tools that cannot read Unicode.
    pub ascii: bool,
    /// The line to name in `#autostart`.
    pub autostart: Option<u16>,
}

impl ListOptions {
    /// The defaults for a machine.
    pub fn new(model: Model) -> Self {
        Self { model, ascii: false, autostart: None }
    }
}

/// A program as text.
#[derive(Clone, Debug)]
pub struct Listing {
    /// A source that [`tokenize`](crate::tokenize) turns back into the same bytes.
    pub text: String,
    /// The number of each line, and where it starts in the bytes.
    pub lines: Vec<(u16, usize)>,
    /// Where the bytes first stop being well-formed lines, if they do.
    pub damage: Option<usize>,
}

/// Lists any bytes at all, up to the 65535 that a program can have.
pub fn list(program: &[u8], options: ListOptions) -> Listing {
    list_for(options.model.into(), program, options)
}

/// The same for a machine that takes the place of [`ListOptions::model`].
pub fn list_for(computer: Computer, program: &[u8], options: ListOptions) -> Listing {
    let dialect = Dialect::of(computer);
    let tree = Tree::from_bytes(computer, program);
    let lines: Vec<_> = tree.lines().collect();
    let leftover = &program[lines.last().map_or(0, |last| last.range().end)..];
    let rounding = origin::rounding(&tree);
    let reader = Reader::new(dialect, None).with_interface1(origin::needs_interface1(&tree));
    let reader = Reader { arithmetic: Arithmetic::new(dialect, rounding), ..reader };
    let in_order = lines.is_sorted_by(|a, b| a.number() < b.number())
        && lines.last().is_none_or(|last| last.number() <= LAST_LINE);

    let mut rows = vec![format!("#machine {}", computer.id())];
    rows.extend(reader.has_interface1.then(|| "#addon interface1".into()));
    rows.extend(options.autostart.map(|line| format!("#autostart {line}")));
    rows.extend(rounding.map(|rounding| format!("#numbers {}", rounding.id())));
    rows.extend((!in_order).then(|| "#lines unchecked".into()));
    for (line, body) in lines.iter().zip(bodies(&lines, reader, options.ascii)) {
        rows.push(format!("{}{}{body}", line.number(), if body.is_empty() { "" } else { " " }));
    }
    rows.extend(leftover.chunks(32).map(|bytes| format!("#bytes {}", hex(bytes))));

    let damaged = lines.iter().find(|line| !line.is_ended() || line.false_length().is_some());
    let leftover = (!leftover.is_empty()).then_some(program.len() - leftover.len());
    Listing {
        text: rows.join("\n") + "\n",
        lines: lines.iter().map(|line| (line.number(), line.range().start)).collect(),
        damage: damaged.map(|line| line.range().start).or(leftover),
    }
}

/// The text of each line, in the plainest style that reads back.
fn bodies(lines: &[StoredLine], reader: Reader, ascii: bool) -> Vec<String> {
    let first = Renderer { reader, ascii, assigned: &Assigned::default() };
    let mut bodies: Vec<_> = lines.iter().map(|&line| first.line(line, Style::Plain)).collect();
    // How a line reads depends on the names that the others set, and an escape can hide one.
    for round in 0.. {
        let renderer = Renderer {
            assigned: &Assigned::of(reader, bodies.iter().map(|body| &**body)),
            ..first
        };
        // A line soon settles. If not, its bytes alone depend on nothing.
        let styles = if round < 8 { &Style::READABLE[..] } else { &[] };
        let rewrite = |line| {
            let mut texts = styles.iter().map(|&style| renderer.line(line, style));
            texts
                .find(|text| renderer.reads_back(text, line))
                .unwrap_or_else(|| renderer.line(line, Style::Bytes))
        };
        let wrong = (0..lines.len()).filter(|&at| !renderer.reads_back(&bodies[at], lines[at]));
        let changes: Vec<_> = wrong
            .map(|at| (at, rewrite(lines[at])))
            .filter(|(at, text)| *text != bodies[*at])
            .collect();
        if changes.is_empty() {
            break;
        }
        for (at, text) in changes {
            bodies[at] = text;
        }
    }
    bodies
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut digits, byte| {
        let _ = write!(digits, "{byte:02X}");
        digits
    })
}
