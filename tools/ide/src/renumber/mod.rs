//! Gives a program's lines other numbers, or labels. The result is read again, and refused unless
//! every jump lands where it did.

mod safety;

pub(crate) use safety::check_addresses;

use crate::refusal::Reason;
use crate::unit::{Name, Program, Reading, Unit, line_digits};
use crate::{Edit, Location, NameKind, Refusal, Workspace};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use zxforge_basic::Value;
use zxforge_basic::syntax::{Role, StoredLine, Symbol};
use zxforge_source::{Files, Span, line_end};

const LAST_LINE: u16 = 9999;
/// What takes the place of a line's number, so that labels stand out.
const INDENT: &str = "    ";

/// What becomes of the numbers that a source gives its lines. Line 0 stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// They start at the first of these, and go up by the second.
    Steps(u16, u16),
    /// They go, and each line that is named anywhere gets a label.
    Labels,
}

/// From 10, in tens.
impl Default for Numbering {
    fn default() -> Self {
        Self::Steps(10, 10)
    }
}

/// What each line is to be called, by its old number.
enum Plan {
    Numbers(BTreeMap<u16, u16>),
    Labels(BTreeMap<u16, String>),
}

impl Workspace<'_> {
    /// The edits that renumber the program which a file is a part of. Recipes and test scripts that
    /// name its lines are edited too.
    pub fn renumber(&mut self, path: &Path, numbering: Numbering) -> Result<Vec<Edit>, Refusal> {
        let (unit, file) = self.find(path).ok_or(Reason::NotBasic)?;
        let Some(Reading::Basic(program)) = unit.reading(file) else {
            return Err(Reason::NotBasic.into());
        };
        safety::check_before(&unit, program)?;
        let plan = match numbering {
            Numbering::Steps(first, step) => Plan::Numbers(steps(program, first, step)?),
            Numbering::Labels => Plan::Labels(labels(&unit, program)),
        };
        self.carry_out(&unit, program, &plan)
    }

    /// Whether a file is a part of a program that states any line's number.
    pub fn has_line_numbers(&mut self, path: &Path) -> bool {
        let Some((unit, file)) = self.find(path) else { return false };
        let Some(Reading::Basic(program)) = unit.reading(file) else { return false };
        program.analysis.tree.lines().any(|line| line.number_span().is_some())
    }

    /// Gives one line another number, between those of its neighbours.
    pub(crate) fn move_line(
        &mut self,
        unit: &Unit,
        line: &Name,
        to: u16,
    ) -> Result<Vec<Edit>, Refusal> {
        let program = unit
            .programs
            .iter()
            .find(|it| Some(it.file) == line.program)
            .ok_or(Reason::NotBasic)?;
        safety::check_before(unit, program)?;
        let from = line.full.parse().map_err(|_| Reason::NoName)?;
        let numbers = follow(program, |old, _| if old == from { to.into() } else { old.into() })?;
        if numbers.get(&from) != Some(&to) {
            return Err(Reason::NoNumbers.into());
        }
        self.carry_out(unit, program, &Plan::Numbers(numbers))
    }

    fn carry_out(
        &mut self,
        unit: &Unit,
        program: &Program,
        plan: &Plan,
    ) -> Result<Vec<Edit>, Refusal> {
        let (sources, tree) = (&unit.sources, &program.analysis.tree);
        let (mut edits, mut named) =
            self.edit_other_languages(&sources[program.file].path, plan)?;
        let mut replace = |span, text: String| {
            if sources[span] != text {
                edits.insert(Edit { location: Location::of(sources, span), text });
            }
        };
        for (symbol, occurrences) in tree.index().iter() {
            let &Symbol::Line(old) = symbol else { continue };
            let operands =
                occurrences.iter().filter(|it| it.role != Role::Defines).filter_map(|it| it.span);
            // A label follows its line by itself.
            for operand in operands.filter(|&it| !sources[it].contains('@')) {
                let span = line_digits(sources, operand).unwrap_or(operand);
                named.insert(old);
                plan.operand(old, sources[span].parse().ok())
                    .into_iter()
                    .for_each(|new| replace(span, new));
            }
        }
        let line_end = self.overlay().read(&sources[program.file].path).map_or("\n", line_end);
        for line in
            tree.lines().filter(|line| line.number() > 0 || matches!(plan, Plan::Numbers(_)))
        {
            let Some(start) =
                line.number_span().or(line.span().map(|it| Span { end: it.start, ..it }))
            else {
                continue;
            };
            match plan {
                Plan::Numbers(numbers) if line.number_span().is_some() => {
                    replace(start, numbers[&line.number()].to_string());
                }
                Plan::Numbers(_) => {}
                Plan::Labels(labels) => {
                    let label = &labels[&line.number()];
                    let is_new = named.contains(&line.number())
                        && !program.analysis.program.names.contains_key(label);
                    let label = if is_new { format!("@{label}:{line_end}") } else { String::new() };
                    let span = with_its_blanks(unit, start);
                    if is_new || line.number_span().is_some() {
                        let is_first =
                            sources[span.file].line_range(span.start).start == span.start as usize;
                        replace(span, label + if is_first || is_new { INDENT } else { " " });
                    }
                }
            }
        }
        let edits = Vec::from_iter(edits);
        safety::check_after(unit, program, &self.after(unit, &edits)).map(|()| edits)
    }

    /// The edits of the recipes and scripts that name a program's lines by number, and those lines.
    fn edit_other_languages(
        &mut self,
        program: &Path,
        plan: &Plan,
    ) -> Result<(BTreeSet<Edit>, BTreeSet<u16>), Refusal> {
        let (mut edits, mut named) = (BTreeSet::new(), BTreeSet::new());
        for unit in self.units_with(program) {
            let own = unit.sources.find(program);
            for line in
                unit.names.iter().filter(|it| it.kind == NameKind::Line && it.program == own)
            {
                let Ok(old) = line.full.parse() else { continue };
                for &span in &line.uses {
                    let (written, reading) = (&unit.sources[span], unit.reading(span.file));
                    let Some(Reading::Recipe | Reading::Script) = reading else { continue };
                    let Some(mut text) =
                        plan.operand(old, written.parse().ok()).filter(|it| it != written)
                    else {
                        continue;
                    };
                    if unit.names_on(span).any(|other| unit.names[other].program != own) {
                        return Err(Reason::Ambiguous(written.into()).at(&unit.sources, span));
                    }
                    let is_quoted = unit.sources[Span { start: 0, end: span.start, ..span }]
                        .ends_with(['"', '\'']);
                    if matches!((reading, plan), (Some(Reading::Recipe), Plan::Labels(_)))
                        && !is_quoted
                    {
                        text = format!("\"{text}\"");
                    }
                    named.insert(old);
                    edits.insert(Edit { location: Location::of(&unit.sources, span), text });
                }
            }
        }
        Ok((edits, named))
    }
}

impl Plan {
    /// What to write for an operand that lands on the line `old`, unless it can stay as it is.
    fn operand(&self, old: u16, written: Option<u16>) -> Option<String> {
        let past_the_end = || (old < LAST_LINE).then(|| LAST_LINE.to_string());
        match self {
            _ if old == 0 => None,
            Self::Labels(labels) => {
                labels.get(&old).map(|it| format!("@{it}")).or_else(past_the_end)
            }
            Self::Numbers(numbers) => {
                let Some(&new) = numbers.get(&old) else {
                    return past_the_end().filter(|_| numbers.values().any(|&it| it >= old));
                };
                // `GO TO 0` means the first line, whatever its number.
                let is_start =
                    |it: u16| it != old && it <= new && numbers.keys().next() == Some(&old);
                (!written.map_or(new == old, is_start)).then(|| new.to_string())
            }
        }
    }
}

fn steps(program: &Program, first: u16, step: u16) -> Result<BTreeMap<u16, u16>, Reason> {
    let (first, step) = (u32::from(first), u32::from(step));
    if first == 0 || step == 0 {
        return Err(Reason::Zero);
    }
    follow(program, |old, previous| match previous {
        _ if old == 0 => 0,
        Some(previous) if previous >= first => previous + step - (previous - first) % step,
        _ => first,
    })
}

/// The number of each line, given that of each numbered one from its old number and the new one
/// before it. The others keep their distance from the line above.
fn follow(
    program: &Program,
    number: impl Fn(u16, Option<u32>) -> u32,
) -> Result<BTreeMap<u16, u16>, Reason> {
    let (mut numbers, mut previous) = (BTreeMap::new(), None::<(u16, u32)>);
    for line in program.analysis.tree.lines() {
        let old = line.number();
        let new = match (line.number_span(), previous) {
            (Some(_), _) => number(old, previous.map(|it| it.1)),
            (None, Some((old_above, new_above))) => new_above + u32::from(old - old_above),
            (None, None) => old.into(),
        };
        if previous.is_some_and(|(_, above)| new <= above) {
            return Err(Reason::OutOfOrder);
        }
        numbers.insert(
            old,
            u16::try_from(new).ok().filter(|&it| it <= LAST_LINE).ok_or(Reason::TooHigh)?,
        );
        previous = Some((old, new));
    }
    Ok(numbers)
}

/// A label for each line: its own if it has one, and else one that says what its number was.
fn labels(unit: &Unit, program: &Program) -> BTreeMap<u16, String> {
    let own = unit
        .names
        .iter()
        .filter(|it| it.kind == NameKind::Label && it.program == Some(program.file));
    let own: BTreeMap<_, _> = own
        .filter_map(|it| match it.value {
            Some(Value::Number(line)) => Some((line as u16, it.full.clone())),
            _ => None,
        })
        .collect();
    let new = |number: u16| {
        let mut name = format!("line{number}");
        while program.analysis.program.names.contains_key(&name) {
            name.push('_');
        }
        name
    };
    let numbers = program.analysis.tree.lines().map(StoredLine::number);
    numbers
        .map(|number| (number, own.get(&number).cloned().unwrap_or_else(|| new(number))))
        .collect()
}

/// A line's number, with the blanks around it and any `+5` that sets the step.
fn with_its_blanks(unit: &Unit, number: Span) -> Span {
    let text = &unit.sources[number.file].text;
    let (before, after) = (&text[..number.start as usize], &text[number.end as usize..]);
    let after = after
        .strip_prefix('+')
        .map_or(after, |it| it.trim_start_matches(|c: char| c.is_ascii_digit()));
    let is_blank = |c: char| c.is_whitespace() && c != '\n';
    Span::new(
        number.file,
        before.trim_end_matches(is_blank).len()
            ..text.len() - after.trim_start_matches(is_blank).len(),
    )
}
