//! Runs a machine an instruction at a time, and keeps what the machine itself forgets.

use crate::calls::{Call, Calls, Kind};
use crate::flow::{Flow, HALT};
use zxforge_machine::{Event, Machine, Marks};
use zxforge_z80::State;

/// The most characters in a row of a ZX80's or ZX81's picture, and its HALT.
const LONGEST_ROW: u16 = 35;
/// A byte with this bit is not drawn but executed.
pub(crate) const NOT_A_GLYPH: u8 = 0x40;

/// A machine at a moment between two steps. Time alone names the moment, since every step takes some.
#[derive(Clone)]
pub(crate) struct Stepper {
    pub machine: Machine,
    pub now: u64,
    pub calls: Calls,
    /// How it got here.
    pub last: Step,
    /// When the statement that is running started, and under how many GO SUBs.
    pub statement_start: u64,
    pub gosubs: usize,
    /// Its place among the inputs of a history: those before this time have been made.
    pub inputs_done: u64,
    /// When the next may be due.
    pub next_input: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub started: u64,
    /// PC and SP before it.
    pub pc: u16,
    pub sp: u16,
    pub flow: Flow,
    /// The outermost of the calls that it ended, and how many those were.
    pub ended: Option<Call>,
    pub calls_ended: usize,
    pub arrival: Arrival,
    /// Whether the ROM is now about to start a statement.
    pub starts_statement: bool,
    /// Whether BASIC has just come to a report.
    pub has_stopped: bool,
    /// Whether the machine was then changed from outside.
    pub was_cut: bool,
}

/// How the CPU stands to the instruction that it is at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// It is halted, or in the middle of it.
    Not,
    /// It was there before an interrupt.
    Again,
    Fresh,
}

impl Stepper {
    pub fn new(machine: Machine) -> Self {
        let (now, cpu) = (machine.now(), machine.cpu);
        let last = Step {
            started: now,
            pc: cpu.pc,
            sp: cpu.sp,
            flow: Flow::Idle,
            ended: None,
            calls_ended: 0,
            arrival: if cpu.state == State::Running { Arrival::Fresh } else { Arrival::Not },
            starts_statement: machine.is_at_statement(),
            has_stopped: false,
            was_cut: false,
        };
        let calls = Calls::guess(&machine);
        let gosubs = machine.statement().map_or(0, |_| machine.gosubs().len());
        let (statement_start, inputs_done, next_input) = (now, now, now);
        Self { machine, now, calls, last, statement_start, gosubs, inputs_done, next_input }
    }

    /// For when its history has been given other inputs.
    pub fn look_for_inputs(&mut self) {
        (self.inputs_done, self.next_input) = (self.now, 0);
    }

    /// Takes one step, and tells of each event. An idle CPU is run to its interrupt, but not past
    /// the T-state `until`. With `marks`, a step may be a stride over several instructions.
    #[inline]
    pub fn step(
        &mut self,
        until: u64,
        marks: Option<&Marks>,
        tell: &mut impl FnMut(&Machine, Event),
    ) {
        let machine = &mut self.machine;
        machine.keep_writes(true);
        let (pc, sp, was_halted) =
            (machine.cpu.pc, machine.cpu.sp, machine.cpu.state == State::Halted);
        let is_idle = was_halted || pc >= 0x8000 && is_in_row(machine);
        let marks =
            marks.filter(|_| !is_idle && !self.calls.may_end_by_jump() && machine.can_stride());
        let started = self.now;
        let mut event = Event::Ran;
        while self.now == started {
            event = match marks {
                Some(marks) => machine.stride(until, marks),
                None => machine.advance(if is_idle { until } else { 0 }),
            };
            self.now = machine.now();
            if event != Event::Ran {
                tell(machine, event);
            }
        }
        let flow = match event {
            Event::Interrupt => Flow::Interrupt,
            _ if is_idle => Flow::Idle,
            _ if marks.is_some() => Flow::Plain,
            _ => Flow::of(machine, pc, sp),
        };
        let depth = self.calls.depth();
        let ended = self.calls.follow(machine, flow, (pc, sp), was_halted);
        let calls_ended = depth.saturating_sub(self.calls.depth());
        let arrival = match ended {
            _ if machine.cpu.state != State::Running || flow == Flow::Repeat => Arrival::Not,
            Some(Call { kind: Kind::Interrupt { woke: false }, back, .. })
                if back == machine.cpu.pc =>
            {
                Arrival::Again
            }
            _ => Arrival::Fresh,
        };
        let starts_statement = arrival == Arrival::Fresh && machine.is_at_statement();
        if starts_statement {
            (self.statement_start, self.gosubs) = (self.now, machine.gosubs().len());
        }
        let has_stopped = matches!(event, Event::Stopped(_));
        if starts_statement || has_stopped {
            self.calls.clear();
        }
        self.last = Step {
            started,
            pc,
            sp,
            flow,
            ended,
            calls_ended,
            arrival,
            starts_statement,
            has_stopped,
            was_cut: false,
        };
    }
}

/// Whether the CPU has nothing but characters to draw before the HALT that ends their row.
fn is_in_row(machine: &Machine) -> bool {
    let pc = machine.cpu.pc;
    let mut bytes = (0..LONGEST_ROW).map(|offset| machine.peek(pc.wrapping_add(offset)));
    machine.is_display(pc) && bytes.find(|byte| byte & NOT_A_GLYPH != 0) == Some(HALT)
}
