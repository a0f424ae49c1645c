//! From a program's bytes to text that tokenizes to exactly those bytes.
//!
//! Nothing is taken on trust: each line is tokenized again, and written more explicitly until it
//! comes back the same.

mod characters;
mod pieces;
mod render;
mod split;

pub(crate) use characters::Speller;

use crate::dialect::Dialect;
use crate::error::LAST_LINE;
use crate::grammar::{Assigned, Context};
use crate::names::Names;
use crate::notation::Reader;
use crate::number::{Arithmetic, Rounding};
use crate::source::is_one_plain_line;
use pieces::{Piece, pieces};
use render::{Renderer, Style};
use split::{StoredLine, split};
use std::fmt::Write;
use zxforge_model::Model;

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
    let dialect = Dialect::of(options.model);
    let (lines, leftover) = split(program, dialect);
    let pieces: Vec<_> = lines.iter().map(|line| pieces(line.body, dialect)).collect();
    let mut text = format!("#machine {}\n", options.model.id());
    if let Some(line) = options.autostart {
        let _ = writeln!(text, "#autostart {line}");
    }

    let votes = votes(&pieces, dialect);
    let rounding = votes.iter().rev().max_by_key(|&&(_, votes)| votes).map(|&(best, _)| best);
    if let Some(rounding) = rounding.filter(|_| matters(&pieces, dialect, rounding)) {
        let _ = writeln!(text, "#numbers {}", rounding.id());
    }
    let in_order = lines.is_sorted_by(|a, b| a.number < b.number);
    if !in_order || lines.last().is_some_and(|line| line.number > LAST_LINE) {
        text += "#lines unchecked\n";
    }

    let reader = Reader { dialect, notation: None, arithmetic: Arithmetic::new(dialect, rounding) };
    let renderer = Renderer { speller: Speller { dialect, ascii: options.ascii }, reader };
    for (line, body) in lines.iter().zip(bodies(&lines, &pieces, &renderer)) {
        let gap = if body.is_empty() { "" } else { " " };
        let _ = writeln!(text, "{}{gap}{body}", line.number);
    }
    for row in leftover.chunks(32) {
        let _ = writeln!(text, "#bytes {}", hex(row));
    }
    let damaged = lines.iter().find(|line| !line.ended || line.false_length.is_some());
    let leftover = (!leftover.is_empty()).then_some(program.len() - leftover.len());
    Listing {
        text,
        lines: lines.iter().map(|line| (line.number, line.offset)).collect(),
        damage: damaged.map(|line| line.offset).or(leftover),
    }
}

/// Tells a TS2068 program from a 48K one, by its keywords or else by its hidden numbers.
///
/// Most short programs show no sign of either.
pub fn spectrum_model(program: &[u8]) -> Option<Model> {
    let timex = Dialect::of(Model::Ts2068);
    let lines = split(program, timex).0;
    let pieces: Vec<_> = lines.iter().map(|line| pieces(line.body, timex)).collect();
    let renderer = Renderer {
        speller: Speller { dialect: timex, ascii: true },
        reader: Reader::new(timex, None),
    };
    let is_extra = |piece: &Piece| matches!(piece, Piece::Keyword(word) if Dialect::of(Model::Zx48).code(*word).is_none());
    // Machine code holds those codes too, but does not make a valid line of them.
    let valid = |(line, pieces): (&StoredLine, &Vec<Piece>)| {
        let text = renderer.line(line, pieces, Style::Explicit);
        reads_back(&text, line, &renderer.reader, &Assigned::default())
    };
    if lines.iter().zip(&pieces).filter(|(_, pieces)| pieces.iter().any(is_extra)).any(valid) {
        return Some(Model::Ts2068);
    }
    match votes(&pieces, timex)[..] {
        [(_, ts2068), (_, zx48), (_, nearest)] if ts2068 > zx48.max(nearest) => Some(Model::Ts2068),
        [(_, ts2068), (_, zx48), (_, nearest)] if zx48 > ts2068.max(nearest) => Some(Model::Zx48),
        _ => None,
    }
}

/// The text of each line, in the plainest style that reads back.
fn bodies(lines: &[StoredLine], pieces: &[Vec<Piece>], renderer: &Renderer) -> Vec<String> {
    let render = |at: usize, style| (style, renderer.line(&lines[at], &pieces[at], style));
    let mut bodies: Vec<_> = (0..lines.len()).map(|at| render(at, Style::Plain)).collect();
    // How a line reads depends on the names that the others set, so go round until none changes.
    loop {
        let assigned = Assigned::of(bodies.iter().map(|(_, text)| &**text));
        let changes: Vec<_> = (bodies.iter().zip(lines).enumerate())
            .filter(|(_, ((_, text), line))| !reads_back(text, line, &renderer.reader, &assigned))
            .filter_map(|(at, ((style, _), _))| Some((at, render(at, style.next()?))))
            .collect();
        if changes.is_empty() {
            return bodies.into_iter().map(|(_, text)| text).collect();
        }
        for (at, body) in changes {
            bodies[at] = body;
        }
    }
}

fn reads_back(text: &str, line: &StoredLine, reader: &Reader, assigned: &Assigned) -> bool {
    let cells = reader.cells(text);
    let context = Context { reader: *reader, names: &Names::default(), assigned, entered: true };
    let same = |bytes: &[u8]| bytes[..bytes.len() - usize::from(line.ended)] == *line.body;
    is_one_plain_line(text) && context.line(text, &cells).is_ok_and(|body| same(&body.bytes))
}

/// How many hidden numbers each rounding explains, with the machine's own first.
fn votes(pieces: &[Vec<Piece>], dialect: &Dialect) -> Vec<(Rounding, usize)> {
    let Some((_, own)) = dialect.numbers else { return Vec::new() };
    let others = Rounding::ALL
        .into_iter()
        .filter(|&other| other != own && other.suits(dialect.is_spectrum()));
    let count = |rounding| {
        let arithmetic = Arithmetic::new(dialect, Some(rounding));
        let explained = |piece: &&Piece| matches!(piece, Piece::Number { literal, hidden, .. } if literal.value(arithmetic) == *hidden);
        (rounding, pieces.iter().flatten().filter(explained).count())
    };
    [own].into_iter().chain(others).map(count).collect()
}

/// Whether any machine that could load the program would round one of its numbers otherwise.
fn matters(pieces: &[Vec<Piece>], dialect: &Dialect, rounding: Option<Rounding>) -> bool {
    let chosen = Arithmetic::new(dialect, rounding);
    let mut kin = Dialect::ALL.into_iter().filter(|other| other.charset() == dialect.charset());
    kin.any(|other| {
        pieces.iter().flatten().any(|piece| {
            matches!(piece, Piece::Number { literal, .. }
                if literal.value(Arithmetic::new(other, None)) != literal.value(chosen))
        })
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut digits, byte| {
        let _ = write!(digits, "{byte:02X}");
        digits
    })
}
