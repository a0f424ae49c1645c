//! What makes a program depend on its line numbers in ways that edits cannot follow.

use crate::refusal::Reason;
use crate::unit::{Program, Unit};
use crate::values::parts_behind;
use crate::{Refusal, rom};
use zxforge_basic::program_address;
use zxforge_basic::syntax::{
    Expression, ExpressionKind, Keyword, Statement, StatementKind, StoredLine, TokenKind, Tree,
};
use zxforge_source::Span;

/// The system variables that hold the number of a line to run, or of one that has run.
const LINE_VARIABLES: [&str; 5] = ["NEWPPC", "PPC", "OLDPPC", "ERRLN", "ERRC"];

pub(super) fn check_before(unit: &Unit, program: &Program) -> Result<(), Refusal> {
    let (sources, tree) = (&unit.sources, &program.analysis.tree);
    if let Some(error) = program.analysis.program.diagnostics.iter().find(|it| it.is_error()) {
        return Err(Reason::HasError(error.message.clone()).at(sources, error.span));
    }
    if tree.lines().all(|line| line.number_span().is_none()) {
        return Err(Reason::NoNumbers.into());
    }
    if let Some((_, line)) =
        tree.lines().zip(tree.lines().skip(1)).find(|(above, line)| line.number() <= above.number())
    {
        return Err(Reason::OutOfOrder.at(sources, line.span()));
    }
    if let Some(merge) = tree.statements().find(|it| it.command() == Some(Keyword::Merge)) {
        return Err(Reason::Merges.at(sources, merge.span()));
    }
    if let Some(invalid) = tree.statements().find(|it| !it.is_valid() && has_jump(*it)) {
        return Err(refuse(unit, Reason::AddOn, invalid.span()));
    }
    if let Some(computed) = operands(tree).find(|it| it.constant_word().is_none()) {
        return Err(refuse(unit, Reason::Computed, computed.span()));
    }
    let names = rom::names(tree.computer());
    for (address, span) in addresses(tree) {
        let mut words = [address, address.wrapping_sub(1)]
            .into_iter()
            .filter_map(|it| Some(&names.get(&it)?.name));
        if let Some(name) = words.find(|name| LINE_VARIABLES.contains(&name.as_str())) {
            return Err(refuse(unit, |text| Reason::Peeked(text, name.clone()), span));
        }
    }
    Ok(())
}

pub(super) fn check_after(unit: &Unit, program: &Program, after: &Unit) -> Result<(), Refusal> {
    let path = &unit.sources[program.file].path;
    let twin = after
        .programs
        .iter()
        .find(|it| after.sources[it.file].path == *path)
        .ok_or(Reason::OtherLines)?;
    let (old, new) = (&program.analysis.tree, &twin.analysis.tree);
    if let Some(error) = twin.analysis.program.diagnostics.iter().find(|it| it.is_error()) {
        return Err(Reason::WouldHaveError(error.message.clone()).into());
    }
    if let Some(empty) =
        old.lines().find(|&it| new.lines().len() < old.lines().len() && is_empty(unit, it))
    {
        return Err(Reason::Empty(empty.number()).at(&unit.sources, empty.number_span()));
    }
    let shape = |tree: &Tree| {
        tree.statements().map(|it| (it.line().index(), it.command())).collect::<Vec<_>>()
    };
    let start =
        |it: &Program| it.analysis.program.autostart.map(|line| landing(&it.analysis.tree, line));
    if shape(old) != shape(new) || start(program) != start(twin) {
        return Err(Reason::OtherLines.into());
    }
    let (old_numbers, new_numbers) = (numbers(old), numbers(new));
    for (before, after) in old.statements().zip(new.statements()) {
        // `DELETE 10,15` ends before line 20, and not at it.
        let is_range = before.command() == Some(Keyword::Delete);
        let place = |numbers: &[u16], it: Expression| {
            let found = numbers.binary_search(&it.constant_word()?);
            Some((found.unwrap_or_else(|next| next), is_range && found.is_ok()))
        };
        let mut pairs = before.line_operands().into_iter().zip(after.line_operands());
        if let Some((misled, _)) =
            pairs.find(|&(one, other)| place(&old_numbers, one) != place(&new_numbers, other))
        {
            return Err(refuse(unit, Reason::Misled, misled.span()));
        }
    }
    check_addresses(unit, old, new)
}

/// A longer number or name pushes along the code in any REM after it.
pub(crate) fn check_addresses(unit: &Unit, old: &Tree, new: &Tree) -> Result<(), Refusal> {
    for (address, span) in addresses(old) {
        let Some(offset) = address.checked_sub(program_address(old.model())) else { continue };
        let line = old.lines().find(|line| line.range().contains(&offset.into()));
        if line.is_some_and(|line| {
            new.lines().nth(line.index()).map(StoredLine::range) != Some(line.range())
        }) {
            return Err(refuse(unit, Reason::Moves, span));
        }
    }
    Ok(())
}

fn refuse(unit: &Unit, reason: impl FnOnce(String) -> Reason, span: Option<Span>) -> Refusal {
    reason(span.map_or("", |span| &unit.sources[span]).into()).at(&unit.sources, span)
}

/// Whether a line that can lose its number has nothing else.
fn is_empty(unit: &Unit, line: StoredLine) -> bool {
    line.number() > 0
        && line.number_span().is_some_and(|number| {
            let source = &unit.sources[number.file];
            source.text[source.line_range(number.start)].trim() == &unit.sources[number]
        })
}

/// Whether a statement that is left to an add-on may name a line.
fn has_jump(statement: Statement) -> bool {
    let jumps = [Keyword::GoTo, Keyword::GoSub, Keyword::Run, Keyword::Restore, Keyword::Line];
    statement
        .tokens()
        .any(|it| matches!(it.kind(), TokenKind::Keyword(word) if jumps.contains(&word)))
}

fn numbers(tree: &Tree) -> Vec<u16> {
    tree.lines().map(StoredLine::number).collect()
}

fn landing(tree: &Tree, number: u16) -> Option<usize> {
    tree.line_from(number).map(StoredLine::index)
}

fn operands(tree: &Tree) -> impl Iterator<Item = Expression<'_>> {
    tree.statements().flat_map(Statement::line_operands)
}

/// The constants that `PEEK`, `POKE` and `USR` are given, alone, in a sum or through variables and functions.
fn addresses(tree: &Tree) -> impl Iterator<Item = (u16, Option<Span>)> {
    let poked = tree.statements().filter_map(|it| match it.kind() {
        StatementKind::Poke { address, .. } => Some(address),
        _ => None,
    });
    let read =
        tree.statements().flat_map(Statement::expressions).filter_map(|it| match it.kind() {
            ExpressionKind::Function { keyword: Keyword::Peek | Keyword::Usr, arguments } => {
                arguments.first().copied()
            }
            _ => None,
        });
    parts_behind(tree, poked.chain(read))
        .into_iter()
        .filter_map(|it| Some((it.constant_word()?, it.span())))
}
