//! Where each kind of step ends.
//!
//! A program can be seen at *points*: the start of a statement, and each instruction of its own.
//! A step goes to the nearest point, in either direction, that is not too deep in calls.

use super::{Debugger, Location};
use crate::stepper::{Arrival, Stepper};
use crate::{Error, Result, Symbols};
use zxforge_inspect::Place;
use zxforge_machine::Statement;

/// How far to go. A breakpoint, a crash or a report stops any of them sooner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Motion {
    /// With no end of its own.
    Continue,
    /// One statement or instruction, into a GO SUB, a USR or a CALL.
    Step,
    /// The same, but over them, and over a macro.
    Next,
    /// Out of the routine or subroutine.
    Finish,
    /// One instruction, even of the ROM.
    Instruction,
    /// The same, but over a call.
    NextInstruction,
    /// Like `Next`, but not back round a loop.
    PastLoop,
    /// To a location, or else out of the routine.
    Until(Location),
    /// To the first point that has a source, if anything has.
    Entry,
}

/// Which way in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Direction {
    Forward,
    Backward,
}

#[derive(Clone)]
pub(super) enum Goal {
    None,
    Entry,
    Point(Box<Bounds>),
}

#[derive(Clone)]
pub(super) struct Bounds {
    /// A point must be under fewer calls, GO SUBs and interrupts than these.
    calls: usize,
    gosubs: usize,
    interrupts: u16,
    in_rom: bool,
    /// The ROM's return from an interrupt is no new point, unless the step began in it.
    from_interrupts: u16,
    /// The macro that is being stepped over, and the address in it that the step began at.
    in_macro: Option<(Place, u16)>,
    /// At the same depth, a point must come later in the program than this.
    past: Option<(u16, Option<Statement>)>,
    or_at: Option<Location>,
}

impl Goal {
    pub fn new(motion: &Motion, direction: Direction, debugger: &Debugger) -> Result<Self> {
        let Debugger { stepper, settings, symbols, .. } = debugger;
        let (machine, interrupts) = (&stepper.machine, stepper.calls.interrupts());
        let (calls, pc) = (stepper.calls.depth(), machine.cpu.pc);
        let is_in_basic = stepper.last.starts_statement;
        // The ROM is a part of the statement, unless the program's own code has called it.
        let is_for_basic = is_in_basic
            || debugger.frames().iter().all(|it| it.is_system || it.statement.is_some());
        let anywhere = Bounds {
            calls: usize::MAX,
            gosubs: usize::MAX,
            interrupts: if settings.step_interrupts { u16::MAX } else { interrupts + 1 },
            in_rom: settings.step_rom,
            from_interrupts: if settings.step_interrupts { u16::MAX } else { interrupts },
            in_macro: None,
            past: None,
            or_at: None,
        };
        let over = Bounds {
            calls: if is_for_basic { 0 } else { calls + 1 },
            gosubs: stepper.gosubs + 1,
            in_macro: symbols.info.macro_call(pc, machine).map(|call| (call.clone(), pc)),
            ..anywhere.clone()
        };
        let out = Bounds {
            calls: if is_in_basic { 0 } else { calls },
            gosubs: stepper.gosubs + usize::from(!is_in_basic),
            ..anywhere.clone()
        };
        Ok(Self::Point(Box::new(match motion {
            Motion::Continue => return Ok(Self::None),
            Motion::Entry => return Ok(Self::Entry),
            Motion::Step => anywhere,
            Motion::Next => over,
            Motion::Finish if out.gosubs == 0 => return Err(Error::NoCaller),
            Motion::Finish => out,
            Motion::Instruction => Bounds { in_rom: true, ..anywhere },
            Motion::NextInstruction => Bounds { in_rom: true, calls: calls + 1, ..anywhere },
            Motion::PastLoop if direction == Direction::Backward => over,
            Motion::PastLoop => {
                Bounds { past: Some((pc, machine.statement().filter(|_| is_in_basic))), ..over }
            }
            Motion::Until(location) if is_for_basic => {
                Bounds { or_at: Some(location.clone()), calls: 0, gosubs: stepper.gosubs, ..out }
            }
            Motion::Until(location) => Bounds { or_at: Some(location.clone()), ..out },
        })))
    }

    /// Whether it cannot be met at any plain instruction that follows.
    #[inline]
    pub fn allows_stride(&self, stepper: &Stepper) -> bool {
        let is_in_rom = || {
            stepper.machine.is_rom(stepper.machine.cpu.pc)
                && stepper.machine.is_system_code(stepper.machine.cpu.pc)
        };
        match self {
            Self::None => true,
            Self::Entry => is_in_rom(),
            Self::Point(bounds) => !bounds.in_rom && bounds.or_at.is_none() && is_in_rom(),
        }
    }

    #[inline]
    pub fn is_met(&self, stepper: &Stepper, symbols: &Symbols) -> bool {
        match self {
            Self::None => false,
            Self::Entry => is_entry(stepper, symbols),
            Self::Point(bounds) => bounds.admit(stepper, symbols),
        }
    }
}

fn is_entry(stepper: &Stepper, symbols: &Symbols) -> bool {
    let (machine, info) = (&stepper.machine, &symbols.info);
    if stepper.last.starts_statement {
        let has_source = |statement| info.statement(statement, machine).is_some();
        return !info.has_sources() || machine.statement().is_some_and(has_source);
    }
    stepper.last.arrival == Arrival::Fresh
        && symbols.is_own_code(machine.cpu.pc, machine)
        && (!info.has_sources() || info.instruction(machine.cpu.pc, machine).is_some())
}

impl Bounds {
    fn admit(&self, stepper: &Stepper, symbols: &Symbols) -> bool {
        let Stepper { machine, calls, last, .. } = stepper;
        let pc = machine.cpu.pc;
        match last.arrival {
            Arrival::Fresh
                if self.or_at.as_ref().is_some_and(|it| it.is_reached(stepper, symbols)) =>
            {
                return true;
            }
            Arrival::Fresh => {}
            Arrival::Again if calls.interrupts() < self.from_interrupts => {}
            _ => return false,
        }
        if last.starts_statement {
            let is_past = |(_, start): (_, Option<_>)| {
                stepper.gosubs + 1 < self.gosubs || machine.statement() > start
            };
            return stepper.gosubs < self.gosubs && self.past.is_none_or(is_past);
        }
        let is_as_deep = calls.depth() + 1 == self.calls;
        let is_in_macro = |(call, start): &(Place, u16)| {
            is_as_deep && pc != *start && symbols.info.macro_call(pc, machine) == Some(call)
        };
        calls.depth() < self.calls
            && calls.interrupts() < self.interrupts
            && (self.in_rom && !machine.is_display(pc) || symbols.is_own_code(pc, machine))
            && !self.in_macro.as_ref().is_some_and(is_in_macro)
            && self.past.is_none_or(|(start, _)| !is_as_deep || pc > start)
    }
}
