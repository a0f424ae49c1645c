//! Whether a program, its arrays and the code that it loads have room.

use super::CodeFile;
use super::statement::Statement;
use crate::dialect::Dialect;
use crate::grammar::{Kind, Variable};
use crate::program::Program;
use crate::warning::Warning;
use crate::word::{Type, Word};
use std::collections::BTreeMap;
use std::ops::Range;
use zxforge_model::Model;
use zxforge_source::Diagnostic;

const RAM_START: usize = 16384;
/// Where a Spectrum's BASIC memory ends until a `CLEAR`: the UDGs are above.
const RAMTOP: usize = 65367;
/// The least that a ROM needs for its stacks and work space.
const WORKING_ROOM: usize = 80;
/// How deep the stack is while a tape loads.
const STACK_DEPTH: usize = 24;
/// `CLEAR` does not move it.
const TS2068_STACK: Range<usize> = 25088 - STACK_DEPTH..25088;
/// With less room than this below the stack, code of unknown length is worth a warning.
const USUAL_CODE: usize = 8192;

/// The bytes that a program and its variables can have.
fn free(model: Model, ram: u8) -> usize {
    let top = (RAM_START + usize::from(ram) * 1024).min(RAMTOP);
    let screen = match model {
        Model::Zx81 | Model::Ts1000 if ram > 3 => 793,
        Model::Zx80 | Model::Zx81 | Model::Ts1000 => 25,
        Model::Ts2068 | Model::Zx48 => 0,
    };
    top.saturating_sub(usize::from(Dialect::of(model).origin) + screen + WORKING_ROOM)
}

pub(super) fn too_large(
    program: &Program,
    statements: &[Statement],
    ram: u8,
) -> Option<Diagnostic> {
    let (model, free) = (program.model, free(program.model, ram));
    let warning = |needed, arrays| Warning::TooLarge { needed, free, arrays, model, ram };
    let mut needed = program.bytes.len();
    if needed > free {
        let first_over = program.lines.iter().rfind(|line| line.offset <= free)?;
        return Some(warning(needed, false).at(first_over.span));
    }
    // A second `DIM` replaces the first.
    let mut sizes = BTreeMap::new();
    statements.iter().filter(|statement| statement.is(Word::Dim)).find_map(|statement| {
        let (name, size) = array_size(statement, model)?;
        needed = needed.saturating_add(size) - sizes.insert(name, size).unwrap_or(0);
        (needed > free).then(|| warning(needed, true).at(statement.span()))
    })
}

fn array_size(dim: &Statement, model: Model) -> Option<((String, Type), usize)> {
    let [name, _, dimensions @ .., _] = dim.operands() else { return None };
    let Kind::Variable(Variable { holds, .. }) = name.kind else { return None };
    let count = dim
        .addresses(dimensions)
        .into_iter()
        .try_fold(1, |count: usize, size| Some(count.saturating_mul(size?)))?;
    let element = match holds {
        Type::Text => 1,
        Type::Number if model == Model::Zx80 => 2,
        Type::Number => 5,
    };
    Some(((dim.text(name).to_ascii_lowercase(), holds), count.saturating_mul(element)))
}

/// The mistakes of `CLEAR n` and `LOAD … CODE`.
pub(super) fn clashes(
    program: &Program,
    statements: &[Statement],
    files: &[CodeFile],
) -> Vec<Diagnostic> {
    let end = usize::from(Dialect::of(program.model).origin) + program.bytes.len();
    let is_clear =
        |statement: &&Statement| statement.is(Word::Clear) && !statement.operands().is_empty();
    let ramtop = |clear: &Statement| clear.address(clear.operands()).map(usize::from);
    // A loader's lines are often at the end, and run first. So a later `CLEAR` may be in force
    // too, if there is a jump to come back by.
    let jumps = statements.iter().any(|statement| statement.destination().is_some());
    let mut top = statements.iter().find(is_clear).filter(|_| jumps).map_or(Some(RAMTOP), ramtop);
    let saved: BTreeMap<_, _> =
        statements.iter().filter(|s| s.is(Word::Save)).filter_map(code_file).collect();
    let mut warnings = Vec::new();
    for statement in statements {
        if is_clear(&statement) {
            top = ramtop(statement);
            let too_low = top.is_some_and(|top| top != 0 && top < end + STACK_DEPTH);
            warnings.extend(too_low.then(|| Warning::ClearTooLow(end).at(statement.span())));
        } else if statement.is(Word::Load)
            && let Some((name, stated)) = code_file(statement)
        {
            let nth = |list: &[Option<usize>], n: usize| list.get(n).copied();
            let part = |n| {
                nth(&stated, n)
                    .or_else(|| nth(saved.get(&name).filter(|_| name.is_some())?, n))
                    .flatten()
            };
            let warning = part(0).and_then(|start| {
                let length = length_on_tape(files, name.as_deref(), start).or_else(|| part(1));
                over_stack(program.model, top, start, length)
            });
            warnings.extend(warning.map(|warning| warning.at(statement.span())));
        }
    }
    warnings
}

/// The numbers in `LOAD "name" CODE …` or `SAVE "name" CODE …`, and the name if it is fixed.
fn code_file(statement: &Statement) -> Option<(Option<String>, Vec<Option<usize>>)> {
    let numbers = statement.after(Word::Code)?;
    let numbers = if numbers.is_empty() { Vec::new() } else { statement.addresses(numbers) };
    let name = statement.operands().first().filter(|name| name.kind == Kind::Text);
    Some((name.map(|name| statement.text(name)), numbers))
}

/// The length of the file that a `LOAD` to `start` gets. Where it could be several, the least.
fn length_on_tape(files: &[CodeFile], name: Option<&str>, start: usize) -> Option<usize> {
    // A statement's text has no spaces.
    let name = name.map_or("", |name| name.trim_matches('"'));
    let named = files.iter().filter(|file| name.is_empty() || file.name.replace(' ', "") == name);
    let likeliest = named.min_by_key(|file| (usize::from(file.address) != start, file.length));
    likeliest.map(|file| file.length)
}

fn over_stack(
    model: Model,
    ramtop: Option<usize>,
    start: usize,
    length: Option<usize>,
) -> Option<Warning> {
    let movable = model != Model::Ts2068;
    let stack = if movable {
        ramtop.map(|top| top.saturating_sub(STACK_DEPTH)..top)?
    } else {
        TS2068_STACK
    };
    let room = stack.start.saturating_sub(start);
    let is_screen = start < RAM_START + 6912;
    let reaches = length
        .map_or(room == 0 || movable && room < USUAL_CODE && !is_screen, |length| length > room);
    let room = (length.is_none() && room > 0).then_some(room);
    (start < stack.end && reaches).then_some(Warning::OverStack {
        start,
        stack: stack.start,
        room,
        movable,
    })
}
