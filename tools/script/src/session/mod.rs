//! One run of a script's steps on one machine.

mod conditions;
mod lines;
mod loading;
mod memory;
mod print;
mod record;
mod routine;
mod screen;
mod sound;
mod variables;
mod waits;

use crate::expression::Expression;
use crate::family::Family;
use crate::fault::{Checked, Fault, Goal, Mismatch, Stop, ensure};
use crate::runner::Shared;
use crate::script::{Action, Check, Setting, Step, Target, Test};
use crate::{Failure, Unavailable, Verdict};
use record::Record;
use std::sync::Arc;
use std::time::Duration;
use zxforge_debug::{Sentry, Value};
use zxforge_inspect::{Coverage, DebugInfo, Loadable};
use zxforge_machine::{Driver, Keys, Machine, Report, TypingError};
use zxforge_model::Computer;
use zxforge_source::{Span, nearest};

/// A fault, with the step that it is of.
type Ran = Result<(), (Span, Fault)>;

const USUAL_LIMIT: Duration = Duration::from_secs(10);

/// A test in progress. It has no machine until a step needs one, since a `load` may say which.
#[derive(Clone)]
pub(crate) struct Session<'a> {
    shared: &'a Shared<'a>,
    target: Option<Target>,
    /// How many other setups of the same model the script runs on.
    rivals: usize,
    /// The limit that the script has set.
    limit: Option<Duration>,
    tester: Option<Tester<'a>>,
    /// The round that each `repeat` is in. The innermost is last.
    rounds: Vec<u16>,
    pub printed: Vec<String>,
}

/// Works the machine under test, and remembers what it has seen from step to step.
#[derive(Clone)]
struct Tester<'a> {
    shared: &'a Shared<'a>,
    driver: Driver<(Record, Sentry)>,
    /// What was loaded last, and its sources.
    subject: Option<Arc<Loadable>>,
    info: Arc<DebugInfo>,
    /// Whether the program has been given something to do, and nothing has waited for it.
    is_busy: bool,
    subject_of_checks: Option<routine::Subject>,
    /// A copy of the session's, for the names of pictures.
    rounds: Vec<u16>,
    /// When the last step that acts began. Sound checks are about what came after.
    acted_at: u64,
}

impl<'a> Session<'a> {
    pub fn new(shared: &'a Shared, target: Option<Target>, rivals: usize) -> Self {
        Self {
            shared,
            target,
            rivals,
            limit: None,
            tester: None,
            rounds: Vec::new(),
            printed: Vec::new(),
        }
    }

    /// Runs the steps that tests share. They may end on a restart, for each test to expect.
    pub fn prepare(&mut self, steps: &[Step]) -> Verdict {
        let ran = self.run(steps, true);
        self.conclude(ran)
    }

    /// Runs a test, which also fails if it ends on an error report that it did not expect.
    pub fn run_to_end(&mut self, test: &Test) -> Verdict {
        let ran = self.run(&test.steps, false).and_then(|()| {
            let ended = self.tester.as_ref().map_or(Ok(()), Tester::ensure_no_error);
            ended.map_err(|fault| (test.span, fault))
        });
        self.conclude(ran)
    }

    fn conclude(&mut self, ran: Ran) -> Verdict {
        self.tester.iter_mut().for_each(Tester::hand_in_coverage);
        ran.map_or_else(|(span, fault)| self.verdict(span, fault), |()| Verdict::Passed)
    }

    /// Runs steps until one fails. A crash explains a failure better than the step can.
    fn run(&mut self, steps: &[Step], may_end_on_restart: bool) -> Ran {
        for (index, Step { span, action }) in steps.iter().enumerate() {
            if let Action::Repeat(times, steps) = action {
                let times = self.tester().and_then(|tester| tester.times(times));
                self.repeat(times.map_err(|fault| (*span, fault))?, steps)?;
                continue;
            }
            let stepped = self.step(action);
            if matches!(action, Action::Set(_) | Action::Press { .. } | Action::Release(_)) {
                self.tester.iter_mut().for_each(Tester::renew_routine);
            }
            let is_restart_next = steps.get(index + 1).map_or(may_end_on_restart, |next| {
                matches!(next.action, Action::Expect(Check::Restart))
            });
            match self.tester.as_ref().and_then(|tester| tester.driver.observer.1.crash()) {
                Some(crash) if crash.is_restart && is_restart_next && !action.is_check() => {}
                Some(crash) => return Err((*span, Fault::Crashed(crash.clone().into()))),
                None => stepped.map_err(|fault| (*span, fault))?,
            }
        }
        Ok(())
    }

    fn repeat(&mut self, times: u16, steps: &[Step]) -> Ran {
        for round in 1..=times {
            self.rounds.push(round);
            self.run(steps, false)?;
            self.rounds.pop();
        }
        Ok(())
    }

    fn verdict(&self, span: Span, fault: Fault) -> Verdict {
        if let Fault::Unavailable(Unavailable::Absent(why)) = fault {
            return Verdict::Skipped(why);
        }
        let screen = self.tester.as_ref().map(|tester| tester.driver.look().screen());
        Verdict::Failed(Box::new(Failure { span, fault, rounds: self.rounds.clone(), screen }))
    }

    fn step(&mut self, action: &Action) -> Checked {
        let [limit, key_limit] = [USUAL_LIMIT, Driver::PATIENCE].map(|it| self.limit.unwrap_or(it));
        match action {
            Action::Limit(limit) => self.limit = Some(*limit),
            Action::Load(load) => self.load(load, limit)?,
            Action::Type(text) => self.tester()?.type_text(text, key_limit)?,
            Action::Command(text) => self.tester()?.command(text, limit)?,
            Action::Press { keys, duration, at_once } => {
                self.tester()?.hold(*keys, *duration, (!at_once).then_some(key_limit))?;
            }
            Action::Release(keys) => {
                self.tester()?.driver.release(*keys).then_some(()).ok_or(Fault::NotHeld)?;
            }
            Action::Print(items) => {
                let line = self.tester()?.settle(limit).print(items, limit)?;
                self.printed.push(line);
            }
            Action::Screenshot(path) => self.tester()?.settle(limit).screenshot(path)?,
            // Its steps are run as the others are.
            Action::Repeat(..) => {}
            Action::Expect(Check::Restart) => self.tester()?.check_restart(limit)?,
            Action::Wait(awaited, within) => {
                self.tester()?.wait(awaited, within.unwrap_or(limit))?;
            }
            Action::Set(setting) => self.tester()?.set(setting, limit)?,
            Action::Call { routine, registers, limit: within } => {
                self.tester()?.settle(limit).call(routine, registers, within.unwrap_or(limit))?;
            }
            Action::Expect(check) => {
                let rivals = self.rivals;
                self.tester()?.settle(limit).check(check, limit, rivals)?;
            }
        }
        Ok(())
    }

    fn tester(&mut self) -> Checked<&mut Tester<'a>> {
        if let (None, Some(target)) = (&self.tester, self.target) {
            let mut driver = self.shared.boot(target.setup(None))?;
            driver.machine.fit(target.add_ons)?;
            self.tester = Some(Tester::new(self.shared, driver));
        }
        let tester = self.tester.as_mut().ok_or(Fault::NoMachine)?;
        tester.rounds.clone_from(&self.rounds);
        Ok(tester)
    }
}

impl<'a> Tester<'a> {
    fn new(shared: &'a Shared, mut driver: Driver) -> Self {
        let unexpected = driver.machine.report().filter(|report| report.is_error());
        let sentry = Sentry::new(Arc::default(), &mut driver.machine);
        Self {
            shared,
            acted_at: driver.machine.now(),
            driver: driver.watched((Record { unexpected, ..Record::default() }, sentry)),
            subject: None,
            info: Arc::default(),
            is_busy: false,
            subject_of_checks: None,
            rounds: Vec::new(),
        }
    }

    fn machine(&self) -> &Machine {
        &self.driver.machine
    }

    fn family(&self) -> Family {
        Family::of(self.machine().model())
    }

    fn follow(&mut self, opened: Arc<Loadable>) {
        self.hand_in_coverage();
        let info = opened.subject.info.clone();
        let count = || Coverage::new(info.clone(), &mut self.driver.machine);
        self.driver.observer.0.coverage = self.shared.options.coverage.then(count);
        self.driver.observer.1 = Sentry::new(info.clone(), &mut self.driver.machine);
        (self.subject, self.info) = (Some(opened), info);
    }

    fn hand_in_coverage(&mut self) {
        if let Some(coverage) = &mut self.driver.observer.0.coverage {
            coverage.drain_into(&mut self.shared.coverage());
        }
    }

    /// Notes that the program is about to be given something to do.
    fn act(&mut self) {
        (self.is_busy, self.acted_at) = (true, self.machine().now());
    }

    fn type_text(&mut self, text: &str, limit: Duration) -> Checked {
        self.ensure_no_error()?;
        let strokes = self.machine().strokes_for_text(text)?;
        self.act();
        self.driver.type_keys(&strokes, limit).map_err(|error| self.not_typed(error))
    }

    fn command(&mut self, text: &str, limit: Duration) -> Checked {
        let codes = zxforge_basic::typed_line_for(self.machine().computer(), text)
            .map_err(|error| Fault::Basic(error.message))?;
        self.wait_for_editor(limit)?;
        self.act();
        Ok(self.driver.enter(&codes)?)
    }

    /// Without a limit, the keys go down at once.
    fn hold(&mut self, keys: Keys, duration: Duration, limit: Option<Duration>) -> Checked {
        self.act();
        match limit {
            Some(limit) => self.driver.hold_when_asked(keys, duration, limit),
            None => self.driver.hold_too(keys, duration),
        }
        .map_err(|error| self.not_typed(error))
    }

    fn not_typed(&self, error: TypingError) -> Fault {
        match error {
            TypingError::NotAsked { total: 1, limit, .. } => self.late(Goal::Input, limit),
            TypingError::NotAsked { typed, total, limit } => {
                self.late(Goal::Key { number: typed + 1, total }, limit)
            }
            TypingError::Stopped(report) => Fault::Stopped(self.stop(report)),
            other => Fault::Typing(other),
        }
    }

    fn set(&mut self, setting: &Setting, limit: Duration) -> Checked {
        self.settle(limit);
        match setting {
            Setting::Variable(variable, value) => {
                self.let_rom_finish(limit).set_variable(variable, value, limit)
            }
            Setting::Memory(memory) => self.set_memory(memory),
            Setting::Seed(seed) => self.word(seed).map(|seed| self.driver.machine.set_seed(seed)),
        }
    }

    fn check(&mut self, check: &Check, limit: Duration, rivals: usize) -> Checked {
        let checked = match check {
            Check::Report { code, line } => return self.check_report(*code, line.as_ref()),
            Check::Screen(check) => self.check_screen(check, rivals),
            Check::Condition(condition) => self.check_condition(condition, limit),
            Check::TStates(stretch, comparison, budget) => {
                self.check_t_states(*stretch, *comparison, budget, limit)
            }
            Check::Restart => self.check_restart(limit),
            Check::Copy { copy, original, length } => self.check_copy(copy, original, length),
            Check::Sound(check) => self.check_sound(*check, limit),
            Check::Call(check) => self.check_call(check, limit),
        };
        // An error report explains a failed check better than the check can.
        checked.or_else(|fault| self.ensure_no_error().and(Err(fault)))
    }

    fn check_report(&mut self, code: Option<char>, line: Option<&Expression>) -> Checked {
        let (report, line) =
            (self.machine().report(), line.map(|line| self.word(line)).transpose()?);
        self.driver.observer.0.unexpected.take_if(|unexpected| Some(*unexpected) == report);
        // Only the 128K has codes that are small letters.
        let has_small = self.machine().computer() == Computer::Zx128;
        let code = code.map(|code| if has_small { code } else { code.to_ascii_uppercase() });
        let holds = report.map(|report| report.code) == code
            && line.is_none_or(|line| report.is_some_and(|it| it.line == Some(line)));
        if holds {
            return Ok(());
        }
        ensure(
            false,
            Mismatch::Report { code, line, actual: report.map(|report| self.stop(report)) },
        )
    }

    fn ensure_no_error(&self) -> Checked {
        let unexpected = self.driver.observer.0.unexpected;
        unexpected.map_or(Ok(()), |report| Err(Fault::Stopped(self.stop(report))))
    }

    fn stop(&self, report: Report) -> Stop {
        let place = report.line.and_then(|line| self.info.line(line, self.machine())).cloned();
        Stop(report, place, self.driver.observer.1.stoppage(report).map(Box::new))
    }

    fn check_restart(&mut self, limit: Duration) -> Checked {
        self.is_busy = false;
        let _ended_by_a_crash = self.driver.wait(limit, |_, _| false);
        match self.driver.observer.1.take_crash() {
            Some(crash) if crash.is_restart => {
                self.driver.observer.0.unexpected = None;
                Ok(())
            }
            Some(crash) => Err(Fault::Crashed(crash.into())),
            None => Err(self.late(Goal::Restart, limit)),
        }
    }

    /// A number of times or of frames.
    fn times(&self, expression: &Expression) -> Checked<u16> {
        let number = self.number(expression)?;
        self.word(expression).ok().filter(|_| number >= 1.0).ok_or(Fault::NoTimes)
    }

    fn number(&self, expression: &Expression) -> Checked<f64> {
        expression.value(|name| {
            let unknown = || {
                Fault::UnknownName(name.into(), nearest(name, self.info.names()).map(str::to_owned))
            };
            self.info.number(name, self.machine()).ok_or_else(unknown)
        })
    }

    /// A whole number of one or two bytes, which may be given with a sign.
    fn integer(&self, expression: &Expression, bytes: usize) -> Checked<u16> {
        let number = self.number(expression)?;
        let fault = if bytes == 1 { Fault::NotAByte } else { Fault::NotAWord };
        Value::Number(number).integer(bytes).map_err(|_| fault(number))
    }

    fn word(&self, expression: &Expression) -> Checked<u16> {
        self.integer(expression, 2)
    }
}
