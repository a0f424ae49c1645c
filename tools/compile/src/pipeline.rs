//! The passes, in order.

use crate::analysis::{Analysis, Range, analyse};
use crate::assemble::{Assembled, Failure, assemble};
use crate::compiled::Tolerances;
use crate::generate::Design;
use crate::ir::{Action, Effect, Exit, Node, Program, StepId};
use crate::lines::{self, Lines};
use crate::lower::{Setting, lower};
use crate::memory::Memory;
use crate::problem::Problem;
use crate::target::Target;
use crate::{Compiled, Options, explain, exposure, heat, strays};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use zxforge_basic::syntax::{Keyword, Statement, Tree};
use zxforge_basic::{Contents, ListOptions, Variable, Variables, list_for, read_variables};
use zxforge_source::Diagnostic;

/// A ZX81's `D_FILE` and `DF_CC`.
const DISPLAY_POINTERS: [u16; 2] = [0x400C, 0x400E];

/// Problems, each after its statement if it has one.
type Problems = Vec<(Option<usize>, Problem)>;

/// Compiles a program, or gives every reason why it cannot be.
pub fn compile(tree: &Tree, options: &Options) -> Result<Compiled, Vec<Diagnostic>> {
    let refusal = |problem: Problem| vec![problem.nowhere()];
    let target = Target::new(tree.computer(), options.ram).map_err(refusal)?;
    let saved = read_variables(tree.model(), &options.variables);
    check_whole(tree, saved.damage).map_err(refusal)?;
    let paces = paces(tree, options, &target).map_err(refusal)?;
    let (program, analysis) = understand(tree, options, &target, &saved.found, &paces);

    let mut problems = remarks(tree, &program, &analysis, &target, &saved.found);
    problems.extend(oddities(tree, options, &saved).into_iter().map(|it| (None, it)));
    problems.extend(endless_fast(tree, &analysis).filter(|_| !paces.is_empty()));
    let mut say = |statement, problem| problems.push((Some(statement), problem));
    let memory = Memory::survey(tree, options, &target, (&program, &analysis), &mut say);
    let mut warnings = worded(tree, problems);
    if warnings.iter().any(Diagnostic::is_error) {
        return Err(warnings);
    }

    let lines =
        lines::lay_out(tree, &target, (&program, &analysis), memory.kept, options.autostart);
    let design = Design {
        program: &program,
        analysis: &analysis,
        target: &target,
        memory: &memory,
        hot: &[],
        listing: &listing(tree),
        entries: &lines.entries,
    };
    let assembled = fastest_that_fits(&design, &lines, tree.bytes().len() as u32)
        .map_err(|problems| [warnings.clone(), worded(tree, problems)].concat())?;
    let scant_room = memory.scant_room(assembled.bytes.len() as u32, &target);
    warnings.extend(scant_room.map(|room| Problem::ScantRoom(room).nowhere()));
    let (steps, sites): (Vec<_>, _) = assembled.sites.into_iter().unzip();
    Ok(Compiled {
        bytes: assembled.bytes,
        autostart: lines.autostart,
        autostart_offset: lines.autostart_offset,
        code: assembled.code,
        gap: assembled.gap,
        source: assembled.source,
        sites,
        slots: assembled.slots,
        routines: assembled.routines,
        explanation: explain::explain(&program, &analysis),
        finds_display: target.is_zx81() && DISPLAY_POINTERS.iter().any(|&it| memory.may_read(it)),
        warnings,
        tolerances: Tolerances::new(&program, &analysis, &steps).into(),
    })
}

fn check_whole(tree: &Tree, damage: Option<usize>) -> Result<(), Problem> {
    tree.lines().last().ok_or(Problem::Empty)?;
    damage.map_or(Ok(()), |_| Err(Problem::DamagedVariables))
}

/// What there is to say of the program as it was saved.
fn oddities(tree: &Tree, options: &Options, saved: &Variables) -> Vec<Problem> {
    const END_MARK: u8 = 0x80;
    let leftovers = tree.bytes().len() - tree.lines().last().map_or(0, |it| it.range().end);
    let are_cleared = options.autostart.is_none() && !saved.found.is_empty();
    let unmarked = options.variables.strip_suffix(&[END_MARK]);
    let are_marked = unmarked.is_some_and(|it| read_variables(tree.model(), it) == *saved);
    let oddities = [
        (leftovers > 0, Problem::Leftovers(leftovers)),
        (are_cleared, Problem::VariablesCleared),
        (are_marked && !are_cleared, Problem::VariablesEnded),
    ];
    oddities.into_iter().filter_map(|(is_so, problem)| is_so.then_some(problem)).collect()
}

/// For each line that has a pace, the time between its starts in sixteenths of a frame.
fn paces(tree: &Tree, options: &Options, target: &Target) -> Result<HashMap<u16, u16>, Problem> {
    let period = |&(line, rate): &(u16, f64)| {
        if !(0.1..=500.0).contains(&rate) {
            return Err(Problem::Pace(rate));
        }
        tree.lines().find(|it| it.number() == line).ok_or(Problem::NoLineToPace(line))?;
        Ok((line, (16.0 * target.facts.frames_per_second / rate).round() as u16))
    };
    options.paces.iter().map(period).collect()
}

/// Lowers and analyses. STR$ is taken to be harmless until a fraction is found to reach it.
pub(crate) fn understand(
    tree: &Tree,
    options: &Options,
    target: &Target,
    saved: &[Variable],
    paces: &HashMap<u16, u16>,
) -> (Program, Analysis) {
    let is_exposed = exposure::is_exposed(tree, options, target);
    let mut distrusted = BTreeSet::new();
    loop {
        let program =
            lower(tree, &Setting { target, saved, paces, is_exposed, distrusted: &distrusted });
        let analysis = analyse(&program, target, options.autostart);
        let is_real =
            |&&node: &&usize| analysis.note(node).is_some_and(|it| it.range == Range::Any);
        let hazards: Vec<_> = program.hazards.iter().filter(is_real).collect();
        if hazards.is_empty() {
            return (program, analysis);
        }
        distrusted.extend(hazards.into_iter().map(|&node| program.node_statements[node]));
    }
}

/// What there is to say of the statements that can run.
fn remarks(
    tree: &Tree,
    program: &Program,
    analysis: &Analysis,
    target: &Target,
    saved: &[Variable],
) -> Problems {
    let commands: Vec<_> = tree.statements().map(Statement::command).collect();
    let counts = |statement: usize| {
        analysis.is_reached(statement)
            || matches!(commands[statement], Some(Keyword::DefFn | Keyword::Data))
    };
    let mut remarks: Vec<_> =
        program.remarks.iter().filter(|(it, _)| counts(*it)).cloned().collect();
    if target.facts.leaves_strays {
        let takers = strays::taken_as_numbers(tree).into_iter().filter(|&it| counts(it));
        remarks.extend(takers.map(|it| (it, Problem::StrayAsNumber)));
    }
    remarks.extend(analysis.vague_entries.iter().map(|&it| (it, Problem::UnknownEntry)));
    let mut saved_loops = BTreeSet::new();
    for (id, step) in program.steps.iter().enumerate() {
        let Some(state) = &analysis.states[id] else { continue };
        for action in &step.actions {
            match action {
                Action::Expose => remarks.push((id, Problem::SeesVariables)),
                Action::Rom(it)
                    if it.effects.iter().any(|it| matches!(it, Effect::SavesEntry { .. })) =>
                {
                    let loops = program.loops.iter().filter(|it| state[it.state].fors != 0);
                    saved_loops.extend(loops.map(|it| &program.variables[it.counter].name));
                }
                _ => {}
            }
        }
    }
    let counters = saved.iter().filter(|it| matches!(it.contents, Contents::Counter { .. }));
    saved_loops.extend(counters.map(|it| &it.name));
    remarks.extend(lingering_arguments(program, analysis));
    for (id, step) in program.steps.iter().enumerate() {
        let Some(state) = &analysis.states[id] else { continue };
        match step.exit {
            Exit::GoTo { line } | Exit::GoSub { line, .. } if !target.is_zx81() => {
                let line = analysis.range(line).only().filter(|it| (0x8000..0xF000).contains(it));
                remarks.extend(line.map(|line| (id, Problem::JumpToCommand(line))));
            }
            Exit::Next { ref test, .. } if state[program.loops[test.of].state].is_unsure => {
                let name = &program.variables[program.loops[test.of].counter].name;
                remarks
                    .extend(saved_loops.get(name).map(|&it| (id, Problem::SavedLoop(it.clone()))));
            }
            _ => {}
        }
    }
    remarks.into_iter().map(|(statement, problem)| (Some(statement), problem)).collect()
}

/// A FAST that nothing undoes.
fn endless_fast(tree: &Tree, analysis: &Analysis) -> Option<(Option<usize>, Problem)> {
    let first = |keyword| {
        tree.statements()
            .position(|it| it.command() == Some(keyword) && analysis.is_reached(it.index()))
    };
    let fast = first(Keyword::Fast).filter(|_| first(Keyword::Slow).is_none())?;
    Some((Some(fast), Problem::PaceInFast))
}

/// The calls under ON ERR of functions whose parameters have the names of variables.
fn lingering_arguments(program: &Program, analysis: &Analysis) -> Vec<(usize, Problem)> {
    let is_variable =
        |name: &&String| program.variables.iter().any(|it| it.is_named() && it.name == **name);
    let calls = program.nodes.iter().zip(&program.node_statements);
    let calls = calls.filter(|(_, statement)| analysis.guarded.contains(statement));
    let lingering = calls.filter_map(|(node, &statement)| {
        let &Node::Call { function, .. } = node else { return None };
        let parameters = program.functions[function].parameters.iter();
        let name = parameters.map(|&it| &program.variables[it].name).find(is_variable)?;
        Some((statement, Problem::LingeringArgument(name.clone())))
    });
    lingering.collect()
}

/// In the program's order. A warning is given once, however many statements it is true of.
fn worded(tree: &Tree, mut problems: Problems) -> Vec<Diagnostic> {
    problems.sort_by_key(|&(statement, _)| statement);
    let mut said: Problems = Vec::new();
    for (statement, problem) in problems {
        let is_warning = !problem.clone().nowhere().is_error();
        if !said.iter().any(|(at, earlier)| *earlier == problem && (is_warning || *at == statement))
        {
            said.push((statement, problem));
        }
    }
    let word = |(statement, problem): (Option<usize>, Problem)| match statement {
        Some(statement) => problem.at(tree, statement),
        None => problem.nowhere(),
    };
    said.into_iter().map(word).collect()
}

/// The text of each line, by its first step.
fn listing(tree: &Tree) -> BTreeMap<StepId, String> {
    const LONGEST: usize = 200;
    let text = list_for(tree.computer(), tree.bytes(), ListOptions::new(tree.model())).text;
    let rows = text.lines().filter(|row| row.starts_with(|it: char| it.is_ascii_digit()));
    let firsts = tree.lines().filter_map(|line| Some(line.statements().next()?.index()));
    firsts.zip(rows.map(|row| row.chars().take(LONGEST).collect())).collect()
}

fn fastest_that_fits(design: &Design, lines: &Lines, basic: u32) -> Result<Assembled, Problems> {
    let mut problems = Vec::new();
    let mut choices = heat::choices(design.analysis).into_iter().peekable();
    while let Some(hot) = choices.next() {
        let design = &Design { hot: &hot, ..*design };
        let (assembled, size) = match assemble(design, lines, None) {
            Ok(assembled) => {
                let size = assembled.bytes.len() as u32;
                (Some(assembled), size)
            }
            Err(Failure::TooBig(size)) => (None, size),
            Err(Failure::Fault(problem)) => return Err(vec![(None, problem)]),
        };
        if choices.peek().is_some() && design.memory.scant_room(size, design.target).is_some() {
            continue;
        }
        problems = design.memory.check(size, basic, design.target);
        if let Some(assembled) = assembled.filter(|_| problems.is_empty()) {
            return Ok(moved_up(design, lines, &assembled).unwrap_or(assembled));
        }
    }
    Err(problems)
}

/// The same code in quicker RAM, if it has loops and the memory below that can be spared.
fn moved_up(design: &Design, lines: &Lines, unmoved: &Assembled) -> Option<Assembled> {
    /// More than the code that does the moving.
    const MOVER: u16 = 64;
    let address = design.target.facts.quick_ram.filter(|&it| unmoved.code.start + MOVER < it)?;
    let end = u32::from(address + MOVER) + unmoved.code.len() as u32;
    let is_worth_it = design.hot.contains(&true) && design.memory.can_spare(end);
    is_worth_it.then(|| assemble(design, lines, Some(address)).ok())?
}
