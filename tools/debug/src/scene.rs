//! Where a program is: one stack of Z80 calls and BASIC's GO SUBs, and what led there.

use crate::calls::{Call, Kind};
use crate::flow::Flow;
use crate::history::History;
use crate::program::Program;
use crate::stepper::Stepper;
use crate::{Spot, Symbols, registers};
use std::collections::VecDeque;
use std::fmt;
use zxforge_inspect::{Place, one_line};
use zxforge_machine::{Cpu, Machine, Statement};

const LAST_INSTRUCTIONS: usize = 8;
/// A runaway recursion has thousands, and this many at each end tell the story.
const FRAMES_AT_EACH_END: usize = 6;
const LONGEST_ROM_ROUTINE: u16 = 64;
const LONGEST_TEXT: usize = 100;

/// A routine or a subroutine that is under way, and its place in its code.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// The routine, or the line of BASIC.
    pub name: String,
    /// Where machine code is.
    pub address: Option<u16>,
    /// Where BASIC is.
    pub statement: Option<Statement>,
    /// Its source.
    pub place: Option<Place>,
    /// Where in that line, in characters from 1.
    pub column: usize,
    /// Its source's text, or else its listing or disassembly.
    pub text: String,
    /// Whether it is in the ROM.
    pub is_system: bool,
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let address = self.address.map(|address| format!("${address:04X} in ")).unwrap_or_default();
        let place = self.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        let text = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        let line = format!("{address}{}{place}: {}", self.name, shortened(&text, LONGEST_TEXT));
        f.write_str(&one_line(&line))
    }
}

pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

impl Frame {
    /// `call` is the one that led to this code, if that is known.
    fn of_code(address: u16, call: Option<&Call>, symbols: &Symbols, machine: &Machine) -> Self {
        let Spot { text, place, .. } = symbols.spot(address, machine);
        let is_system = !symbols.is_own_code(address, machine);
        // The ROM jumps about, and its names are only those of its entries.
        let is_near = |entry: u16| !is_system || address.wrapping_sub(entry) < LONGEST_ROM_ROUTINE;
        let is_its = |&entry: &u16| machine.is_system_code(entry) == is_system && is_near(entry);
        let entry = call.map(|call| call.entry).filter(is_its);
        let of_source = symbols.routine(address, machine).map(|(_, name)| name);
        // The ROM's names in RAM are those of its variables and its screens.
        let start = entry.unwrap_or(address);
        let label = if is_system {
            symbols.label(start, machine)
        } else {
            symbols.info.label(start, machine)
        };
        let name = match of_source.or(label) {
            Some(name) => name.to_owned(),
            None if machine.is_display(address) => "the display file".into(),
            None if machine.is_compiled_code(address) => "compiled BASIC".into(),
            None if is_system => "the ROM".into(),
            None => entry.map_or("machine code".into(), |entry| format!("routine ${entry:04X}")),
        };
        let is_handler = call.is_some_and(|call| matches!(call.kind, Kind::Interrupt { .. }));
        Self {
            name: if is_handler { name + " (interrupt)" } else { name },
            address: Some(address),
            statement: None,
            text: place.as_ref().map_or(text, |place| place.text.clone()),
            place,
            column: 1,
            is_system,
        }
    }

    /// None if the program has no such statement.
    pub(crate) fn of_statement(
        statement: Statement,
        program: &Program,
        symbols: &Symbols,
        machine: &Machine,
    ) -> Option<Self> {
        let (place, column, text) = match symbols.info.statement(statement, machine).cloned() {
            Some(excerpt) => (Some(excerpt.place), excerpt.column, excerpt.text),
            None => (None, 1, program.text(statement.line).filter(|_| program.has(statement))?),
        };
        let (name, statement) = (statement.to_string(), Some(statement));
        Some(Self { name, address: None, statement, place, column, text, is_system: false })
    }

    /// A statement, and the GO SUBs that led to it.
    pub(crate) fn of_basic(
        statement: Statement,
        symbols: &Symbols,
        machine: &Machine,
    ) -> Vec<Self> {
        let program = Program::of(machine);
        let statements = std::iter::once(statement).chain(machine.gosubs());
        statements.map_while(|it| Self::of_statement(it, &program, symbols, machine)).collect()
    }
}

/// The innermost is first. Of the ROM's own calls, only the place of the CPU is among them.
pub(crate) fn frames(stepper: &Stepper, symbols: &Symbols) -> Vec<Frame> {
    let machine = &stepper.machine;
    let statement =
        if stepper.last.has_stopped { failed_statement(machine) } else { machine.statement() };
    let basic = statement.map(|it| Frame::of_basic(it, symbols, machine)).unwrap_or_default();
    if !basic.is_empty() && (stepper.last.starts_statement || stepper.last.has_stopped) {
        return basic;
    }
    let addresses = std::iter::once(machine.cpu.pc)
        .chain(stepper.calls.innermost_first().map(|call| call.site));
    let calls = stepper.calls.innermost_first().map(Some).chain([None]);
    let shown = addresses
        .zip(calls)
        .enumerate()
        .filter(|&(depth, (address, _))| depth == 0 || symbols.is_own_code(address, machine));
    let code = shown.map(|(_, (address, call))| Frame::of_code(address, call, symbols, machine));
    code.chain(basic).collect()
}

/// The statement that the last report was about.
pub(crate) fn failed_statement(machine: &Machine) -> Option<Statement> {
    let report = machine.report()?;
    Some(Statement::new(report.line?, report.statement.unwrap_or(1)))
}

/// A stack, with its frames numbered.
pub(crate) fn backtrace(frames: &[Frame], at_each_end: usize) -> String {
    let hidden = at_each_end..frames.len().saturating_sub(at_each_end);
    let row = |(number, frame): (usize, &Frame)| {
        if hidden.len() > 1 && hidden.contains(&number) {
            return (number == hidden.start).then(|| format!("    … {} more\n", hidden.len()));
        }
        Some(format!("#{number:<2} {frame}\n"))
    };
    frames.iter().enumerate().filter_map(row).collect()
}

pub(crate) fn section(heading: &str, text: &str) -> String {
    let rows = text.lines().map(|row| ["  ", &one_line(row), "\n"].concat());
    format!("{heading}:\n{}", rows.collect::<String>())
}

/// The state of a program at a moment. It displays as a call stack, the registers and the last
/// instructions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The innermost is first.
    pub frames: Vec<Frame>,
    /// The registers.
    pub cpu: Cpu,
    /// Those of the program's own, ending with the one that is next.
    pub last_instructions: Vec<Spot>,
    /// At a time-out, what machine code has lately done wrong, if it has.
    pub cause: Option<String>,
}

impl Scene {
    /// Replays from the checkpoint at or before `since`, to see the calls being made.
    pub(crate) fn at(time: u64, since: u64, history: &History, symbols: &Symbols) -> Self {
        let (mut stepper, mut last) = (history.checkpoint(since), VecDeque::new());
        while stepper.now < time {
            history.step(&mut stepper, time, &mut |_, _| {});
            let step = stepper.last;
            if step.starts_statement || step.was_cut {
                last.clear();
            } else if !matches!(step.flow, Flow::Idle | Flow::Interrupt | Flow::Repeat)
                && symbols.is_own_code(step.pc, &stepper.machine)
            {
                last.push_back(step.pc);
                last.drain(..last.len().saturating_sub(LAST_INSTRUCTIONS - 1));
            }
        }
        let machine = &stepper.machine;
        let next = Some(machine.cpu.pc).filter(|&pc| symbols.is_own_code(pc, machine));
        let last_instructions =
            last.into_iter().chain(next).map(|address| symbols.spot(address, machine)).collect();
        Self { frames: frames(&stepper, symbols), cpu: machine.cpu, last_instructions, cause: None }
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cause.iter().try_for_each(|cause| writeln!(f, "likely cause: {cause}"))?;
        f.write_str(&section("call stack", &backtrace(&self.frames, FRAMES_AT_EACH_END)))?;
        f.write_str(&section("registers", &registers::describe(&self.cpu)))?;
        if self.last_instructions.is_empty() {
            return Ok(());
        }
        let rows: Vec<_> = self.last_instructions.iter().map(Spot::row).collect();
        f.write_str(&section("last instructions", &rows.join("\n")))
    }
}
