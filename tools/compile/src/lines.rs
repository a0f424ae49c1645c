//! The BASIC that a compiled program still has.
//!
//! First come any of the original's bytes that must stay where they were. Then, at each line where
//! the program can be started, there is one that calls the code. The same line stands guard at the
//! end of each stretch between those, so that a GO TO from the keyboard is refused, not misled.

use crate::access::is_remark;
use crate::analysis::Analysis;
use crate::ir::{Action, Node, Program, StepId};
use crate::target::Target;
use std::collections::{BTreeMap, BTreeSet};
use zxforge_basic::syntax::{Keyword, Statement, StoredLine, Tree};
use zxforge_basic::{Options, tokenize};
use zxforge_source::{MemoryFiles, Sources};

/// The highest that the editor allows.
const LAST_LINE: u16 = 9999;
/// The same on every machine.
const REM_TOKEN: u8 = 0xEA;
/// A line's number and its length.
const LINE_HEADER: usize = 4;
/// How far the code's first instruction is from the program's end.
pub(crate) const START_SIZE: usize = 11;

pub(crate) struct Lines {
    /// Some bytes, each after what they are.
    pub parts: Vec<(String, Vec<u8>)>,
    /// The lines that call the code, each with the step that it starts.
    pub entries: BTreeMap<u16, StepId>,
    pub autostart: u16,
    pub autostart_offset: usize,
}

struct Line {
    number: u16,
    text: String,
    tokens: Vec<u8>,
}

pub(crate) fn lay_out(
    tree: &Tree,
    target: &Target,
    (program, analysis): (&Program, &Analysis),
    kept: usize,
    autostart: Option<u16>,
) -> Lines {
    let typed =
        |number, text: &str| Line { number, text: text.into(), tokens: tokens_of(text, target) };
    let end = target.facts.program_end;
    let call = format!("GO TO USR (PEEK {end}+256*PEEK {}-{START_SIZE})", end + 1);
    let entries: BTreeMap<_, _> =
        analysis.entries.iter().map(|&it| (number_for(it, tree), it)).collect();
    let mut lines = lines_for_rom(tree, program, analysis);
    lines.extend(calling_lines(tree, &entries).into_iter().map(|number| typed(number, &call)));
    lines.sort_by_key(|line| line.number);
    let autostart = if let Some(line) = autostart {
        number_for(program.landings(line.into(), line.into())[0].1, tree)
    } else {
        let number = lines.last().map_or(LAST_LINE, |last| last.number) + 1;
        lines.extend(target.is_zx81().then(|| typed(number, "CLS")));
        lines.push(typed(number, "RUN"));
        number
    };
    let before = lines.iter().take_while(|line| line.number < autostart);
    let autostart_offset =
        kept + before.map(|line| LINE_HEADER + line.tokens.len() + 1).sum::<usize>();
    let stored = lines.into_iter().map(|Line { number, text, tokens }| {
        let length = (tokens.len() as u16 + 1).to_le_bytes();
        let bytes =
            [&number.to_be_bytes()[..], &length, &tokens, &[target.facts.end_of_line]].concat();
        (format!("{number} {text}"), bytes)
    });
    let kept = (kept > 0)
        .then(|| ("The program's first lines, as they were".into(), kept_bytes(tree, kept)));
    let end = ("The ROM looks no further".into(), target.facts.end_of_program.to_vec());
    Lines {
        parts: kept.into_iter().chain(stored).chain([end]).collect(),
        entries,
        autostart,
        autostart_offset,
    }
}

fn tokens_of(statement: &str, target: &Target) -> Vec<u8> {
    let (mut sources, model) = (Sources::default(), target.computer.model());
    let file = sources.add("line.bas", format!("1 {statement}"));
    let line = tokenize(file, &mut sources, &MemoryFiles::default(), &Options::new(model)).bytes;
    line[LINE_HEADER..line.len() - 1].to_vec()
}

/// The number of the line that starts a step: that of the first from there that does something.
fn number_for(step: StepId, tree: &Tree) -> u16 {
    let last = tree.lines().map(StoredLine::number).max().unwrap_or(0);
    let Some(own) = tree.statements().nth(step).map(Statement::line) else { return last + 1 };
    tree.lines().skip(own.index()).find(|&line| !is_remark(line)).unwrap_or(own).number()
}

fn calling_lines(tree: &Tree, entries: &BTreeMap<u16, StepId>) -> BTreeSet<u16> {
    let numbers: BTreeSet<_> =
        tree.lines().filter(|&it| !is_remark(it)).map(StoredLine::number).collect();
    let guards = entries.keys().filter_map(|entry| numbers.range(..entry).next_back().copied());
    let last = numbers.iter().chain(entries.keys()).copied().fold(LAST_LINE, u16::max);
    entries.keys().copied().chain(guards).chain([last]).collect()
}

/// Any DEF FN and DATA that the ROM may look for.
fn lines_for_rom(tree: &Tree, program: &Program, analysis: &Analysis) -> Vec<Line> {
    let mut nodes = program.nodes.iter().enumerate().filter(|&(id, _)| analysis.note(id).is_some());
    let mut actions = program.steps.iter().flat_map(|step| &step.actions);
    let may_call = nodes.any(|(_, node)| matches!(node, Node::Value(..) | Node::Rom(..)))
        || actions.any(|action| matches!(action, Action::Rom(it) if it.reads.is_none()));
    let wanted = tree.statements().filter(|statement| match statement.command() {
        Some(Keyword::DefFn) => may_call,
        Some(Keyword::Data) => program.rom_reads_data,
        _ => false,
    });
    let line = |statement: Statement| Line {
        number: statement.line().number(),
        text: format!("{}, for the ROM", statement.command().map_or("", Keyword::spelling)),
        tokens: tree.bytes()[statement.range()].to_vec(),
    };
    wanted.map(line).collect()
}

/// Unless they are all REMs, they are made into one, so that the interpreter passes over them.
fn kept_bytes(tree: &Tree, kept: usize) -> Vec<u8> {
    let mut bytes = tree.bytes()[..kept].to_vec();
    if !tree.lines().take_while(|line| line.range().end <= kept).all(is_remark) {
        bytes[2..4].copy_from_slice(&(kept as u16 - 4).to_le_bytes());
        bytes[4] = REM_TOKEN;
    }
    bytes
}
