//! Finds that a program has crashed, and why.
//!
//! The [`Lookout`] is cheap, and sees only symptoms. For each, the last seconds are replayed before
//! a [`Witness`], who notes every step that might be a misstep and forgives those that the program
//! survives. The earliest that is left is the cause.

mod ground;
mod lookout;
mod misstep;
mod witness;

pub(crate) use lookout::{Lookout, Symptom};

use crate::history::History;
use crate::program::Program;
use crate::{Scene, Symbols};
use ground::Trespass;
use misstep::{Doer, Misstep, Slip};
use std::fmt;
use witness::Witness;
use zxforge_basic::syntax::Keyword;
use zxforge_inspect::one_line;
use zxforge_machine::Machine;

/// How far back a cause is looked for, in seconds.
const MEMORY: u64 = 6;

/// A crash. It displays as one line, of what happened and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Crash {
    /// What happened, such as "the machine restarted".
    pub symptom: String,
    /// The first thing that went wrong, if that could be found.
    pub cause: Option<String>,
    /// Whether the machine restarted.
    pub is_restart: bool,
    /// The program as it was just before the cause, or else at the crash.
    pub scene: Scene,
    /// When that was.
    pub(crate) time: u64,
}

impl Crash {
    /// The cause and the scene, on several lines.
    pub fn details(&self) -> String {
        let cause = self.cause.as_ref().map(|cause| format!("cause: {cause}\n"));
        format!("{}{}", cause.unwrap_or_default(), self.scene)
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.symptom)?;
        self.cause.iter().try_for_each(|cause| write!(f, ": {cause}"))
    }
}

/// The earliest moment that an investigation would look at.
pub(crate) fn earliest_cause(machine: &Machine) -> u64 {
    machine.now().saturating_sub(MEMORY * u64::from(machine.clock_hz()))
}

/// The crash that a symptom is of, unless it is innocent. `history` leads up to `machine`.
pub(crate) fn investigate(
    symptom: &Symptom,
    machine: &Machine,
    history: &History,
    symbols: &Symbols,
) -> Option<Crash> {
    let now = machine.now();
    // Working programs raise these too, so a short replay comes first.
    let replay = |since| match symptom {
        Symptom::ReturnIntoRom(_) => {
            Witness::of_next_instruction_too(since, machine, history, symbols)
        }
        _ => Witness::of(since, machine, history, symbols),
    };
    if matches!(symptom, Symptom::Trespass(_) | Symptom::CodeChanged(_) | Symptom::ReturnIntoRom(_))
    {
        let lately = now.saturating_sub(u64::from(machine.clock_hz()) / 50);
        immediate_cause(symptom, &replay(lately)?, machine, symbols)?;
    }
    let since = earliest_cause(machine);
    let witness = replay(since);
    let cause = witness.as_ref().and_then(|witness| {
        let immediate = || immediate_cause(symptom, witness, machine, symbols);
        match symptom {
            Symptom::CodeChanged(_) | Symptom::ReturnIntoRom(_) => immediate(),
            Symptom::NoPicture => witness.first_against_picture().or_else(|| witness.first()),
            _ => witness.first().or_else(immediate),
        }
    });
    if matches!(symptom, Symptom::Restart) && is_asked_for(cause.as_ref(), machine) {
        return None;
    }
    let time = cause.as_ref().map_or(now, |cause| cause.time);
    Some(Crash {
        symptom: one_line(&symptom.describe(symbols, machine)),
        cause: cause.map(|cause| one_line(&cause.to_string())),
        is_restart: matches!(symptom, Symptom::Restart),
        scene: Scene::at(time, since, history, symbols),
        time,
    })
}

/// Whether the program was compiled earlier, so that its lines and its library are not known.
pub(crate) fn is_compiled_without_source(machine: &Machine) -> bool {
    machine.compiled().is_none() && machine.holds_compiled_code()
}

/// What machine code did wrong just before a report or a time-out, if it did, and when.
pub(crate) fn misstep_before(
    machine: &Machine,
    history: &History,
    symbols: &Symbols,
) -> Option<(u64, String)> {
    // The library returns through words that it has pushed, and would be taken for the user's code.
    if is_compiled_without_source(machine) {
        return None;
    }
    let since = machine.now().saturating_sub(u64::from(machine.clock_hz()) / 2);
    let misstep = Witness::of(since, machine, history, symbols)?.first()?;
    misstep.slip.is_telling().then(|| (misstep.time, one_line(&misstep.to_string())))
}

/// The last thing that led to a symptom. For one that working programs raise too, none acquits it.
fn immediate_cause(
    symptom: &Symptom,
    witness: &Witness,
    machine: &Machine,
    symbols: &Symbols,
) -> Option<Misstep> {
    match symptom {
        Symptom::Restart | Symptom::InterruptIntoRom => witness.arrival(machine),
        Symptom::Halt => witness.interrupts_off(machine),
        Symptom::ReturnIntoRom(_) if machine.is_rom(machine.cpu.sp) => witness.first(),
        Symptom::ReturnIntoRom(_) => witness.forgotten_pop_since(machine.now()),
        Symptom::NoPicture => None,
        Symptom::CodeChanged(code) => witness.stack_overrun(code, machine),
        Symptom::Trespass(trespass) => {
            let arrival = witness.arrival(machine)?;
            let fell = matches!(arrival.slip, Slip::FellThrough { .. });
            let is_guilty = match *trespass {
                Trespass::Text | Trespass::Unwritten => true,
                Trespass::PastEnd => fell,
                Trespass::Numbers { reads_as_code } => {
                    let is_labelled = symbols.info.label(machine.cpu.pc, machine).is_some();
                    !reads_as_code || fell && is_labelled || witness.came_by_stray_return()
                }
            };
            is_guilty.then_some(arrival)
        }
    }
}

/// Whether a restart is the user's own command, or the ZX80's way to do NEW.
fn is_asked_for(cause: Option<&Misstep>, machine: &Machine) -> bool {
    let is_by_rom = cause.is_some_and(|cause| {
        matches!(cause.slip, Slip::Basic { by: Doer::Basic(..) | Doer::Rom(_), .. })
    });
    is_by_rom && machine.statement().is_none_or(|it| Program::of(machine).does(it, Keyword::New))
}
