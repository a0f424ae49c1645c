//! What a program's bytes show of the machine or the tool that made them.

use super::pieces::{Literal, Piece};
use super::render::{Renderer, Style};
use super::split::{StoredLine, split};
use crate::dialect::Dialect;
use crate::grammar::Assigned;
use crate::notation::Reader;
use crate::number::{Arithmetic, Rounding};
use zxforge_model::Model;

/// Tells a TS2068 program from a 48K one: by lines that only it accepts, or else by
/// how its hidden numbers are rounded. Most short programs show no sign of either.
pub fn spectrum_model(program: &[u8]) -> Option<Model> {
    let [ts2068, zx48] = [Model::Ts2068, Model::Zx48].map(Dialect::of);
    let (as_ts2068, as_zx48) = (split(program, ts2068).0, split(program, zx48).0);
    // Disk systems for the TS2068 borrow the 48K's `CAT`, so the reverse is no sign.
    if as_ts2068.iter().zip(&as_zx48).any(|(a, b)| !is_valid(b, zx48) && is_valid(a, ts2068)) {
        return Some(Model::Ts2068);
    }
    match [Rounding::Ts2068, Rounding::Zx48, Rounding::Nearest]
        .map(|by| explained(&as_zx48, zx48, by))
    {
        [ts2068, zx48, nearest] if ts2068 > zx48.max(nearest) => Some(Model::Ts2068),
        [ts2068, zx48, nearest] if zx48 > ts2068.max(nearest) => Some(Model::Zx48),
        _ => None,
    }
}

fn is_valid(line: &StoredLine, dialect: &'static Dialect) -> bool {
    let reader = Reader::new(dialect, None);
    let renderer = Renderer { reader, ascii: true, assigned: &Assigned::default() };
    renderer.reads_back(&renderer.line(line, Style::Explicit), line)
}

/// The rounding that explains most hidden numbers, unless it makes no difference on any machine
/// that could load the program.
pub(super) fn rounding(lines: &[StoredLine], dialect: &Dialect) -> Option<Rounding> {
    let (_, own) = dialect.numbers?;
    let possible =
        Rounding::ALL.into_iter().filter(|rounding| rounding.suits(dialect.is_spectrum()));
    let best = possible.max_by_key(|&rounding| {
        (explained(lines, dialect, rounding), rounding == own, rounding != Rounding::Nearest)
    })?;
    let chosen = Arithmetic::new(dialect, Some(best));
    let kin = Dialect::ALL.into_iter().filter(|other| other.charset() == dialect.charset());
    let differs =
        |other| literals(lines).any(|(literal, _)| literal.value(other) != literal.value(chosen));
    kin.map(|other| Arithmetic::new(other, None)).any(differs).then_some(best)
}

/// How many of the hidden numbers a rounding would give.
fn explained(lines: &[StoredLine], dialect: &Dialect, rounding: Rounding) -> usize {
    let arithmetic = Arithmetic::new(dialect, Some(rounding));
    literals(lines).filter(|&(literal, hidden)| literal.value(arithmetic) == hidden).count()
}

fn literals<'a>(lines: &'a [StoredLine]) -> impl Iterator<Item = (&'a Literal, Option<[u8; 5]>)> {
    lines.iter().flat_map(|line| &line.pieces).filter_map(|piece| match piece {
        Piece::Number { literal, hidden, .. } => Some((literal, *hidden)),
        _ => None,
    })
}
