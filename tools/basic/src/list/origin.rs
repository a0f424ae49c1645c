//! What a program's bytes show of the machine or the tool that made them.

use crate::dialect::{Dialect, Numbers};
use crate::grammar::parse_stored;
use crate::lex::Literal;
use crate::notation::Reader;
use crate::number::{Arithmetic, Rounding};
use crate::syntax::{NodeKind, Statement, StatementKind, StoredLine, Token, TokenKind, Tree};
use zxforge_model::{Computer, Model};

/// What a number's text says, and what is hidden behind it.
type Sample = (Literal, Option<[u8; 5]>);

/// The 128K, if a program has statements that only it accepts, or else its [`spectrum_model`].
pub fn spectrum_computer(program: &[u8]) -> Option<Computer> {
    let model = spectrum_model(program);
    let [zx128, zx48] = [Computer::Zx128, Computer::Zx48].map(|it| Tree::from_bytes(it, program));
    let is_valid = |line: StoredLine| line.statements().all(Statement::is_valid);
    // Interface 1 has the 128K's `FORMAT` too, so where it is needed anyway that is no sign.
    let has_interface1 = needs_interface1(&zx128);
    let suits_48k = |line| is_valid(line) || has_interface1 && suits_interface1(line, &zx48);
    let is_its_own = |(new, old)| is_valid(new) && !suits_48k(old);
    if model != Some(Model::Ts2068) && zx128.lines().zip(zx48.lines()).any(is_its_own) {
        return Some(Computer::Zx128);
    }
    model.map(Computer::from)
}

/// Tells a TS2068 program from a 48K one: by lines that only it accepts, or else by
/// how its hidden numbers are rounded. Most short programs show no sign of either.
pub fn spectrum_model(program: &[u8]) -> Option<Model> {
    let [ts2068, zx48] = [Model::Ts2068, Model::Zx48].map(|model| Tree::from_bytes(model, program));
    let is_valid = |line: StoredLine| line.statements().all(is_editors_own);
    // Disk systems for the TS2068 borrow the 48K's `CAT`, so the reverse is no sign.
    if ts2068.lines().zip(zx48.lines()).any(|(timex, other)| is_valid(timex) && !is_valid(other)) {
        return Some(Model::Ts2068);
    }
    let samples = samples(&zx48);
    match [Rounding::Ts2068, Rounding::Zx48, Rounding::Nearest]
        .map(|by| explained(&samples, zx48.dialect(), by))
    {
        [ts2068, zx48, nearest] if ts2068 > zx48.max(nearest) => Some(Model::Ts2068),
        [ts2068, zx48, nearest] if zx48 > ts2068.max(nearest) => Some(Model::Zx48),
        _ => None,
    }
}

/// Whether some line that the editor would refuse is sound with Interface 1.
pub(super) fn needs_interface1(tree: &Tree) -> bool {
    let mut refused = tree.lines().filter(|line| !line.statements().all(Statement::is_valid));
    refused.any(|line| suits_interface1(line, tree))
}

fn suits_interface1(line: StoredLine, tree: &Tree) -> bool {
    let (reader, mut nodes) = (Reader::new(tree.dialect(), None).with_interface1(true), Vec::new());
    parse_stored(line.body(), 0, reader, &mut nodes);
    nodes.iter().all(|node| node.kind != NodeKind::Invalid)
}

/// The editor hides no numbers in what it leaves to a device, but an add-on's does.
fn is_editors_own(statement: Statement) -> bool {
    let is_hidden = |token: Token| matches!(token.kind(), TokenKind::Number { hidden: Some(_) });
    match statement.kind() {
        StatementKind::Invalid => false,
        StatementKind::Device { operands, .. } => {
            let end = operands.last().map_or(0, |last| last.range().end);
            !statement.tokens().filter(|token| token.range().start >= end).any(is_hidden)
        }
        _ => true,
    }
}

/// The rounding that explains most hidden numbers, unless it makes no difference on any machine
/// that could load the program.
pub(super) fn rounding(tree: &Tree) -> Option<Rounding> {
    let (dialect, samples) = (tree.dialect(), samples(tree));
    let Numbers::Floating { own, readable, .. } = dialect.numbers else { return None };
    let best = readable.iter().copied().max_by_key(|&rounding| {
        (explained(&samples, dialect, rounding), rounding == own, rounding != Rounding::Nearest)
    })?;
    let chosen = Arithmetic::new(dialect, Some(best));
    let kin = Dialect::ALL.into_iter().filter(|other| other.charset() == dialect.charset());
    let differs =
        |other| samples.iter().any(|(literal, _)| literal.hidden(other) != literal.hidden(chosen));
    kin.map(|other| Arithmetic::new(other, None)).any(differs).then_some(best)
}

/// How many of the hidden numbers a rounding would give.
fn explained(samples: &[Sample], dialect: &Dialect, rounding: Rounding) -> usize {
    let arithmetic = Arithmetic::new(dialect, Some(rounding));
    samples.iter().filter(|(literal, hidden)| literal.hidden(arithmetic) == *hidden).count()
}

fn samples(tree: &Tree) -> Vec<Sample> {
    let tokens = tree.lines().flat_map(StoredLine::body_tokens);
    let samples = tokens.filter_map(|token| match token.kind() {
        TokenKind::Number { hidden } => Some((token.literal()?.clone(), hidden)),
        _ => None,
    });
    samples.collect()
}
