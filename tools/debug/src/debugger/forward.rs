//! Runs forwards, and lays down the history as it goes.

use super::motion::Goal;
use super::{Debugger, Stop};
use crate::crash::{self, Symptom};
use crate::flow::Flow;
use crate::stepper::{Arrival, Stepper};
use crate::{Stoppage, Symbols};
use zxforge_inspect::one_line;
use zxforge_machine::{Event, Machine, Report};

/// With one a second, ten minutes and a bit.
const MOST_CHECKPOINTS: usize = 640;
/// How many frames a wait for a key is given to draw its prompt.
const FRAMES_FOR_PROMPT: u32 = 10;
/// How long a run that is ending waits for each kind of place.
const WAITS_A_SECOND: u64 = 20;
/// A PAUSE of more seconds than this is taken for a wait for a key.
const LONGEST_PAUSE: u64 = 10;

pub(super) struct Run {
    goal: Goal,
    /// When the limit is up.
    deadline: u64,
    has_begun: bool,
    /// Why it is to stop as soon as it is somewhere worth seeing, and since when.
    ending: Option<(Stop, u64)>,
}

/// What the machine has said in one step.
#[derive(Default)]
struct News {
    symptom: Option<Symptom>,
    report: Option<Report>,
    has_ended_frame: bool,
}

impl Run {
    pub fn new(goal: Goal, debugger: &Debugger) -> Self {
        let deadline = debugger.settings.limit.map_or(u64::MAX, |it| debugger.machine().after(it));
        Self { goal, deadline, has_begun: false, ending: None }
    }

    /// A frame ends at an interrupt, where there is nothing of the program to see.
    pub fn end_soon(&mut self, stop: Stop, now: u64) {
        self.ending.get_or_insert((stop, now));
    }
}

impl Debugger {
    pub(super) fn run_frame(&mut self, run: &mut Run, tell: &mut dyn FnMut(Event)) -> Option<Stop> {
        let start = self.stepper.now;
        if !std::mem::replace(&mut run.has_begun, true) {
            self.traps.rejoin(&self.stepper);
            if self.is_unmoved && matches!(run.goal, Goal::None) {
                self.traps.notice_arrival(&self.stepper, &self.symbols);
                if let Some(stop) = self.traps.take_stop(&self.stepper, &self.symbols) {
                    return Some(stop);
                }
            }
        }
        let stop = loop {
            let mut news = News::default();
            let may_stride = run.ending.is_none() && run.goal.allows_stride(&self.stepper);
            self.step_forward(may_stride, &mut news, tell);
            // Nearly every step has nothing to it.
            let is_plain = news.symptom.is_none()
                && news.report.is_none()
                && !self.traps.has_sprung()
                && !self.settings.check_returns;
            if !(is_plain && matches!(run.goal, Goal::None))
                && let Some(stop) = self.reason_to_stop(&news, &run.goal)
            {
                break Some(stop);
            }
            if run.ending.as_ref().is_some_and(|(_, since)| self.is_at_rest(*since)) {
                break run.ending.take().map(|(stop, _)| stop);
            }
            if news.has_ended_frame {
                break None;
            }
        };
        self.frontier = self.frontier.max(self.stepper.now);
        if self.machine().is_reading_tape() {
            run.deadline = run.deadline.saturating_add(self.stepper.now - start);
        }
        if let Some(reason) = self.reason_to_give_up(run) {
            run.end_soon(reason, self.stepper.now);
        }
        stop
    }

    /// The program's own code or a statement is best, then the ROM outside an interrupt.
    fn is_at_rest(&self, since: u64) -> bool {
        let Stepper { machine, last, calls, now, .. } = &self.stepper;
        let waits = (now - since) * WAITS_A_SECOND / u64::from(machine.clock_hz());
        let is_in_main_program = last.arrival != Arrival::Not && calls.interrupts() == 0;
        let is_own = || last.starts_statement || self.symbols.is_own_code(machine.cpu.pc, machine);
        match waits {
            0 => is_in_main_program && is_own(),
            1 => is_in_main_program && !machine.is_display(machine.cpu.pc),
            _ => true,
        }
    }

    #[inline]
    fn step_forward(&mut self, may_stride: bool, news: &mut News, tell: &mut dyn FnMut(Event)) {
        let Self { history, stepper, traps, lookout, symbols, waiting_frames, .. } = self;
        traps.foresee(stepper);
        history.stride(
            stepper,
            u64::MAX,
            may_stride.then_some(&traps.marks),
            &mut |machine, event| {
                match event {
                    Event::Frame => {
                        news.has_ended_frame = true;
                        *waiting_frames = waiting_frames.map(|frames| frames.saturating_add(1));
                    }
                    Event::Waiting => *waiting_frames = waiting_frames.or(Some(0)),
                    Event::KeyTaken | Event::Line(_) => *waiting_frames = None,
                    Event::Stopped(report) => news.report = Some(report),
                    _ => {}
                }
                if let Some(symptom) = lookout.notice(machine, event, symbols) {
                    news.symptom = Some(symptom);
                }
                tell(event);
            },
        );
        traps.notice(stepper, symbols);
        if stepper.last.starts_statement || news.has_ended_frame {
            self.keep_checkpoint();
        }
    }

    /// The start of a statement is worth waiting for, since the variables are then in order.
    fn keep_checkpoint(&mut self) {
        let (stepper, second) = (&self.stepper, u64::from(self.machine().clock_hz()));
        let since = stepper.now.saturating_sub(self.history.last_checkpoint());
        if since >= if stepper.last.starts_statement { second } else { second + second / 10 } {
            self.history.add_checkpoint(stepper.clone());
            self.history.trim(0, MOST_CHECKPOINTS);
        }
    }

    #[inline]
    fn reason_to_stop(&mut self, news: &News, goal: &Goal) -> Option<Stop> {
        let (stepper, history, symbols) = (&self.stepper, &self.history, &self.symbols);
        if let Some(symptom) = &news.symptom
            && let Some(crash) = crash::investigate(symptom, &stepper.machine, history, symbols)
        {
            self.traps.forget_news();
            self.cause = Some(crash.time);
            return Some(Stop::Crash(crash.into()));
        }
        if let Some(stop) = self.traps.take_stop(stepper, symbols) {
            return Some(stop);
        }
        if self.settings.check_returns && is_stray_return(stepper, symbols) {
            let machine = &stepper.machine;
            let (by, to) =
                (symbols.spot(stepper.last.pc, machine), symbols.describe(machine.cpu.pc, machine));
            return Some(Stop::StrayReturn(one_line(&format!(
                "{by} went to {to}, which is not where its call was made"
            ))));
        }
        // What is yet to be typed, such as RUN after LOAD, follows on from a report.
        if let Some(report) = news.report.filter(|it| it.is_error() || !self.has_keys_to_come()) {
            let machine = &stepper.machine;
            let cause = report.is_error().then(|| crash::misstep_before(machine, history, symbols));
            let (time, cause) = cause.flatten().unzip();
            self.cause = time.or(self.cause);
            return Some(Stop::Report(
                Stoppage { cause, ..Stoppage::new(report, symbols, machine) }.into(),
            ));
        }
        (stepper.last.arrival != Arrival::Not && goal.is_met(stepper, symbols))
            .then_some(Stop::Arrived)
    }

    fn reason_to_give_up(&mut self, run: &Run) -> Option<Stop> {
        if self.has_keys_to_come() {
            self.waiting_frames = self.waiting_frames.map(|_| 0);
        }
        if self.waiting_frames == Some(FRAMES_FOR_PROMPT)
            && !self.settings.has_keyboard
            && !will_go_on(self.machine())
        {
            return Some(Stop::Waiting);
        }
        self.settings.limit.filter(|_| self.stepper.now >= run.deadline).map(Stop::TimeUp)
    }
}

/// A routine may move its return address on, past data, but must keep to the word that holds it.
fn is_stray_return(stepper: &Stepper, symbols: &Symbols) -> bool {
    let Stepper { machine, last, .. } = stepper;
    last.flow == Flow::Return
        && symbols.is_own_code(last.pc, machine)
        && last
            .ended
            .is_none_or(|call| call.slot != last.sp || call.is_popped || last.calls_ended > 1)
}

/// Whether a machine that is waiting for a key will soon stop waiting without one.
fn will_go_on(machine: &Machine) -> bool {
    let mut future = machine.clone();
    future.keep_writes(false);
    let end = future.now() + LONGEST_PAUSE * u64::from(future.clock_hz());
    std::iter::from_fn(|| (future.now() < end).then(|| future.advance(end)))
        .any(|event| matches!(event, Event::KeyTaken | Event::Line(_) | Event::Stopped(_)))
}
