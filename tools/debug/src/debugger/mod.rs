//! A program under control: stopped at a moment of its history, or on its way to another.

mod backward;
mod breakpoint;
mod forward;
mod keys;
mod location;
mod motion;
mod still;
mod stop;
mod traps;
mod watch;

pub use breakpoint::{Breakpoint, Count, Rules};
pub use keys::Planner;
pub use location::Location;
pub use motion::{Direction, Motion};
pub use stop::{Hit, Stop};
pub use watch::{Target, Use};

use crate::crash::Lookout;
use crate::expression::{self, Scope};
use crate::history::History;
use crate::scene::{self, Frame};
use crate::stepper::Stepper;
use crate::{Error, Result, Symbols, Value};
use backward::Search;
use forward::Run;
use motion::Goal;
use std::sync::Arc;
use std::time::Duration;
use traps::Traps;
use zxforge_inspect::DebugInfo;
use zxforge_machine::sound::Change;
use zxforge_machine::{Event, Keys, Machine};

/// How a debugger behaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of the user's")]
pub struct Settings {
    /// Whether a step goes into the ROM.
    pub step_rom: bool,
    /// Whether it goes into interrupt handlers.
    pub step_interrupts: bool,
    /// Whether to stop after any return of the program's own that is not to its caller.
    pub check_returns: bool,
    /// How much of the machine's time a program may run for at one go, apart from loading.
    pub limit: Option<Duration>,
    /// Whether someone can press keys as the program runs. If not, it stops to ask for them.
    pub has_keyboard: bool,
}

/// Works one program. [`Debugger::go`] sets it off, and the host calls [`Debugger::run`] until it stops.
pub struct Debugger {
    /// They can be changed at any stop.
    pub settings: Settings,
    symbols: Symbols,
    stepper: Stepper,
    history: History,
    /// The history as it was at the start of the program.
    origin: History,
    lookout: Lookout,
    traps: Traps,
    journey: Option<Journey>,
    /// The latest moment that has been reached, and the one that the last journey started from.
    frontier: u64,
    departure: u64,
    /// Whether a breakpoint where the program starts has yet to have its chance.
    is_unmoved: bool,
    /// Whether the host has asked for a pause in the last journey, which may have ended by itself.
    was_paused: bool,
    /// For how many frames the ROM has been waiting for a key.
    waiting_frames: Option<u32>,
    live_keys: Keys,
    /// The moment before what led to the last crash.
    cause: Option<u64>,
}

enum Journey {
    Forward(Run),
    Backward(Search),
}

impl Debugger {
    /// Takes over a machine as it is.
    pub fn new(mut machine: Machine, info: Arc<DebugInfo>) -> Self {
        info.introduce(&mut machine);
        let lookout = Lookout::new(&info, &mut machine);
        let stepper = Stepper::new(machine);
        let history = History::starting_at(stepper.clone());
        let limit = Some(Duration::from_mins(1));
        Self {
            settings: Settings {
                step_rom: false,
                step_interrupts: false,
                check_returns: false,
                limit,
                has_keyboard: false,
            },
            symbols: Symbols::new(info),
            origin: history.clone(),
            history,
            lookout,
            traps: Traps::default(),
            journey: None,
            frontier: stepper.now,
            departure: stepper.now,
            is_unmoved: true,
            was_paused: false,
            waiting_frames: None,
            live_keys: Keys::NONE,
            cause: None,
            stepper,
        }
    }

    /// Makes this moment the start of the program, with no past, and with the keys that are planned.
    pub fn start_here(&mut self) {
        self.history.start_at(self.stepper.clone());
        self.keep_plans();
        (self.departure, self.is_unmoved) = (self.stepper.now, true);
    }

    /// Makes the keys that are planned a part of every restart.
    pub fn keep_plans(&mut self) {
        self.origin = self.history.clone();
    }

    /// Goes back to the start, and forgets all that has been set and typed since.
    pub fn restart(&mut self) {
        (self.history, self.journey, self.cause) = (self.origin.clone(), None, None);
        self.move_to(self.history.checkpoint(0));
        (self.frontier, self.departure) = (self.stepper.now, self.stepper.now);
        (self.is_unmoved, self.live_keys) = (true, Keys::NONE);
        self.traps.forget_hits();
    }

    /// Lets the program leave its start without stopping at a breakpoint that is there.
    pub fn pass_breakpoints_here(&mut self) {
        self.is_unmoved = false;
    }

    /// The machine, at this moment.
    pub fn machine(&self) -> &Machine {
        &self.stepper.machine
    }

    /// Like [`Machine::take_sound`]. After a move into the past, the first call gives stale changes.
    pub fn take_sound(&mut self) -> Vec<(u64, Change)> {
        self.stepper.machine.take_sound()
    }

    /// Its names.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The call stack, innermost first.
    pub fn frames(&self) -> Vec<Frame> {
        scene::frames(&self.stepper, &self.symbols)
    }

    /// The BASIC program that the machine holds, as the number and the listing of each line.
    pub fn listing(&self) -> Vec<(u16, String)> {
        crate::program::Program::of(self.machine()).listing()
    }

    /// T-states since the last stop, which are negative after going back.
    pub fn t_states_since_stop(&self) -> i64 {
        self.stepper.now as i64 - self.departure as i64
    }

    /// How far back it can go.
    pub fn past(&self) -> Duration {
        self.machine().since(self.history.start())
    }

    /// Sets the program off.
    pub fn go(&mut self, motion: &Motion, direction: Direction) -> Result {
        if direction == Direction::Forward
            && self.machine().is_halted_for_good()
            && self.cause.is_some()
        {
            return Err(Error::HaltedForGood);
        }
        let goal = Goal::new(motion, direction, self)?;
        self.depart(match direction {
            Direction::Forward => Journey::Forward(Run::new(goal, self)),
            Direction::Backward => Journey::Backward(Search::new(goal, self.traps.clone(), self)),
        });
        Ok(())
    }

    /// The same, as a part of the last journey, unless that was paused. Says whether it has set off.
    pub(crate) fn go_on(&mut self, motion: &Motion, direction: Direction) -> bool {
        let departure = self.departure;
        let has_gone = !self.was_paused && self.go(motion, direction).is_ok();
        self.departure = departure;
        has_gone
    }

    /// Sets it off backwards, to just before the last write to a target.
    pub fn go_to_last_write(&mut self, target: Target) {
        let mut traps = Traps::default();
        traps.add(Breakpoint::watching(target, Use::Write));
        self.depart(Journey::Backward(Search::new(Goal::None, traps, self).or_else_stay()));
    }

    fn depart(&mut self, journey: Journey) {
        (self.journey, self.departure, self.was_paused) = (Some(journey), self.stepper.now, false);
    }

    /// Whether it has been set off, and has not stopped.
    pub fn is_running(&self) -> bool {
        self.journey.is_some()
    }

    /// Whether it is running forwards, so that a host may keep it to the speed of a real machine.
    pub fn is_running_forward(&self) -> bool {
        matches!(self.journey, Some(Journey::Forward(_)))
    }

    /// Goes on for a frame, or back for about a second, and tells of what happens going forwards.
    pub fn run(&mut self, tell: &mut dyn FnMut(Event)) -> Option<Stop> {
        let Some(mut journey) = self.journey.take() else { return Some(Stop::Paused) };
        let stop = match &mut journey {
            Journey::Forward(run) => self.run_frame(run, tell),
            Journey::Backward(search) => self.search_further(search),
        };
        self.is_unmoved = false;
        self.journey = stop.is_none().then_some(journey);
        stop
    }

    /// Runs until it stops, which without a limit may be never.
    pub fn run_to_stop(&mut self) -> Stop {
        loop {
            if let Some(stop) = self.run(&mut |_| {}) {
                return stop;
            }
        }
    }

    /// Makes [`Debugger::run`] stop within a few frames. A search of the past ends where it began.
    pub fn pause(&mut self) {
        self.was_paused = true;
        match &mut self.journey {
            Some(Journey::Forward(run)) => run.end_soon(Stop::Paused, self.stepper.now),
            _ => self.journey = None,
        }
    }

    /// Goes to just before the cause of the last crash.
    pub fn go_to_cause(&mut self) -> Result {
        let time = self.cause.filter(|&time| time >= self.history.start()).ok_or(Error::NoCrash)?;
        self.departure = self.stepper.now;
        self.move_to(self.history.at(time));
        Ok(())
    }

    fn move_to(&mut self, stepper: Stepper) {
        self.lookout.rejoin(&stepper.machine);
        (self.stepper, self.waiting_frames) = (stepper, None);
    }

    /// Where names mean what they do in a frame of the stack.
    fn scope(&self, frame: usize) -> Scope<'_> {
        let frames = self.frames();
        let frame = frames.iter().skip(frame).find(|frame| !frame.is_system);
        let is_in_basic = frame.is_none_or(|frame| frame.statement.is_some());
        Scope::new(self.machine(), &self.symbols, is_in_basic)
    }

    fn scope_of_basic(&self) -> Scope<'_> {
        Scope::new(self.machine(), &self.symbols, true)
    }

    /// The value of an expression, in a frame of the stack. The registers are always the innermost's.
    pub fn evaluate(&self, expression: &str, frame: usize) -> Result<Value> {
        self.scope(frame).expression(expression)?.value(self.machine())
    }

    /// The values of many, in the innermost frame.
    pub fn evaluate_each<'a>(
        &self,
        expressions: impl Iterator<Item = &'a str>,
    ) -> Vec<Result<Value>> {
        let (scope, all) = (self.scope(0), crate::variables::all(self.machine()));
        expressions.map(|text| scope.expression(text)?.value_among(&all, self.machine())).collect()
    }

    /// Whether an expression can be read, whatever it may come to.
    pub(crate) fn check(&self, expression: &str, frame: usize) -> Result {
        self.scope(frame).expression(expression).map(drop)
    }

    /// Like [`Debugger::evaluate`], for a person: a label of data also says what is there.
    pub fn describe(&self, expression: &str, frame: usize) -> Result<String> {
        let (expression, machine) = (self.scope(frame).expression(expression)?, self.machine());
        let value = expression.value(machine)?;
        let held = || {
            let expression::Expression::Symbol(name, _) = &expression else { return None };
            let address =
                value.integer(2).ok().filter(|_| self.symbols.is_address(name, machine))?;
            let size = self.symbols.size_of_data(address, machine)?;
            let held =
                if size == 2 { machine.peek_word(address) } else { machine.peek(address).into() };
            let verb = if size > 2 { "starts with" } else { "holds" };
            Some(format!(", which {verb} {}", Value::from(held)))
        };
        Ok(format!("{value}{}", held().unwrap_or_default()))
    }

    /// The names that an expression can use.
    pub fn names(&self) -> Vec<String> {
        let scope = self.scope(0);
        let variables = scope.variables().iter().map(|name| name.trim_end_matches(')'));
        let registers = crate::registers::REGISTERS.iter().map(|it| it.name().to_owned());
        let names = variables.chain(self.symbols.names(self.machine()));
        names.map(str::to_owned).chain(registers).collect()
    }

    /// Carries out `TARGET = VALUE`, and gives what the target then holds. The run goes on from
    /// there, with the same keys, in place of whatever had followed.
    pub fn assign(&mut self, assignment: &str, frame: usize) -> Result<Value> {
        let (target, values) = self.scope(frame).assignment(assignment)?;
        let values: Vec<_> =
            values.iter().map(|it| it.value(self.machine())).collect::<Result<_>>()?;
        let can_move = self.stepper.last.starts_statement
            || self.waiting_frames.is_some()
            || self.machine().report().is_some();
        self.change(|machine| target.assign(&values, machine, can_move))?;
        target.value(self.machine())
    }

    /// Writes memory, as [`Debugger::assign`] does.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) -> Result {
        self.change(|machine| expression::poke(machine, address, bytes))
    }

    fn change(&mut self, change: impl FnOnce(&mut Machine) -> Result) -> Result {
        let mut stepper = self.stepper.clone();
        change(&mut stepper.machine)?;
        if stepper.machine.cpu.pc != self.machine().cpu.pc {
            stepper.last.starts_statement = false;
        }
        stepper.look_for_inputs();
        self.history.cut(stepper.clone());
        self.lookout.rejoin(&stepper.machine);
        self.stepper = stepper;
        self.start_new_future();
        Ok(())
    }

    /// What once followed this moment, and any crash in it, will not happen again.
    fn start_new_future(&mut self) {
        self.frontier = self.stepper.now;
        self.cause.take_if(|&mut time| time >= self.stepper.now);
    }
}
