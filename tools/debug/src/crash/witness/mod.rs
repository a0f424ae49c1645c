//! Follows a replay closely, and remembers who did what.

mod arrivals;
mod doers;
mod findings;
mod overruns;
mod picture;
mod returns;

use super::misstep::{Misstep, Slip};
use crate::flow::{self, Flow};
use crate::history::History;
use crate::program::Program;
use crate::stepper::{Arrival, Step, Stepper};
use crate::{Spot, Symbols};
use overruns::ends_of_basic;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use zxforge_inspect::EndOfCode;
use zxforge_machine::{Cpu, Event, Machine, Statement};

/// A program that has made and finished this many calls of its own since a misstep is well.
const CALLS_OF_A_WELL_PROGRAM: u32 = 16;
/// `out ($FD),a`, which stops a ZX81's interrupts.
const OUT_TO_NMI_OFF: u16 = 0xFDD3;

pub(super) struct Witness<'a> {
    symbols: &'a Symbols,
    memory: Vec<Cell>,
    /// What has not been forgiven, in order of time.
    suspects: Vec<Suspect>,
    /// The steps from and to that have been suspected. What a program does twice, it means.
    habits: HashSet<(u16, u16)>,
    /// The last step of the CPU, and the one that last did each of these things.
    last: Option<Deed>,
    own_steps: u64,
    disabled_interrupts: Option<Deed>,
    popped: Option<Deed>,
    moved_stack: Option<Deed>,
    /// Everywhere that the program has put SP. What is just below one is there to be pushed over.
    stack_tops: HashSet<u16>,
    /// HL' as the ROM last gave it to the program's own code.
    hl_alt_at_entry: Option<u16>,
    /// Where its areas ended when it was last well.
    ends_of_basic: [(u16, &'static str); 3],
    /// Its program, and where that was, as a crash may hide it.
    program: (Range<u16>, Program),
    /// Each block instruction that has run, as it was before it could write over itself.
    blocks: HashMap<u16, Spot>,
    ends_of_code: BTreeMap<u16, EndOfCode>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    value: u8,
    /// Whether the sources have an instruction there, or one has run.
    is_code: bool,
    writer: Option<Deed>,
    /// The first to change it since it last ran.
    changer: Option<Deed>,
}

/// One step, and enough to say later who took it.
#[derive(Clone, Copy)]
struct Deed {
    time: u64,
    /// How many steps of the program's own came before it.
    number: u64,
    pc: u16,
    sp: u16,
    flow: Flow,
    is_load: bool,
    agent: Agent,
}

/// Whom a step was taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Agent {
    /// The program's own code took it. The ROM took the rest.
    Own,
    Interrupt,
    /// For the call at this address.
    Call(u16),
    Statement(Statement),
    Rom,
}

struct Suspect {
    misstep: Misstep,
    /// Its step from and to.
    key: (u16, u16),
    /// How many calls were under way, and how many have been finished since.
    depth: usize,
    calls_since: u32,
    /// Whether it is no trick, however the program may limp on.
    is_sure: bool,
}

impl<'a> Witness<'a> {
    /// Replays from the checkpoint at or before `since`, unless that does not lead to `machine`.
    pub fn of(
        since: u64,
        machine: &Machine,
        history: &History,
        symbols: &'a Symbols,
    ) -> Option<Self> {
        Self::replay(since, machine, history, symbols).map(|(witness, _)| witness)
    }

    fn replay(
        since: u64,
        machine: &Machine,
        history: &History,
        symbols: &'a Symbols,
    ) -> Option<(Self, Stepper)> {
        let (mut stepper, end) = (history.checkpoint(since), machine.now());
        let mut witness = Self {
            symbols,
            memory: vec![Cell::default(); 0x10000],
            suspects: Vec::new(),
            habits: HashSet::new(),
            last: None,
            own_steps: 0,
            disabled_interrupts: None,
            popped: None,
            moved_stack: None,
            stack_tops: HashSet::new(),
            hl_alt_at_entry: None,
            ends_of_code: symbols.info.ends_of_code().into_iter().map(|it| (it.end, it)).collect(),
            program: (stepper.machine.program_area(), Program::of(&stepper.machine)),
            blocks: HashMap::new(),
            ends_of_basic: ends_of_basic(&stepper.machine),
        };
        symbols.info.instructions().for_each(|address| witness.cell(address).is_code = true);
        witness.read_memory(&stepper.machine);
        while stepper.now < end {
            witness.take_step(&mut stepper, end, history);
        }
        (stepper.now == end && stepper.machine.cpu == machine.cpu).then_some((witness, stepper))
    }

    /// The same, and then on until the instruction that `machine` is at has run.
    pub fn of_next_instruction_too(
        since: u64,
        machine: &Machine,
        history: &History,
        symbols: &'a Symbols,
    ) -> Option<Self> {
        let (mut witness, mut stepper) = Self::replay(since, machine, history, symbols)?;
        let (pc, end) = (machine.cpu.pc, machine.now() + u64::from(machine.clock_hz()) / 10);
        while stepper.now < end
            && witness
                .last
                .is_none_or(|last| last.time < machine.now() || last.pc != pc || !last.is_own())
        {
            witness.take_step(&mut stepper, end, history);
        }
        Some(witness)
    }

    fn take_step(&mut self, stepper: &mut Stepper, until: u64, history: &History) {
        let (before, mut events) = (stepper.machine.cpu, Vec::new());
        history.step(stepper, until, &mut |_, event| events.push(event));
        self.see(&before, stepper, &events);
    }

    fn cell(&mut self, address: u16) -> &mut Cell {
        &mut self.memory[usize::from(address)]
    }

    /// Takes memory as it is, when nobody was seen to write it.
    fn read_memory(&mut self, machine: &Machine) {
        for (cell, value) in self.memory.iter_mut().zip(machine.peek_bytes(0, 0x10000)) {
            if cell.value != value {
                *cell = Cell { value, is_code: cell.is_code, ..Cell::default() };
            }
        }
    }

    fn see(&mut self, before: &Cpu, stepper: &Stepper, events: &[Event]) {
        let Stepper { machine, last: step, .. } = stepper;
        if step.was_cut {
            self.last = None;
            return self.read_memory(machine);
        }
        let Step { started: time, pc, sp, flow, .. } = *step;
        let mut deed = Deed {
            time,
            number: self.own_steps,
            pc,
            sp,
            flow,
            is_load: false,
            agent: self.agent(stepper),
        };
        self.own_steps += u64::from(deed.is_own() && flow != Flow::Idle);
        for event in events {
            match event {
                Event::Loading => deed.is_load = true,
                Event::Frame if machine.has_picture() => self.forgive_for_picture(machine),
                Event::Waiting => self.forgive_for_basic(),
                _ => {}
            }
        }
        if flow == Flow::Idle {
            return;
        }
        deed.is_load |= !deed.is_own() && machine.is_reading_tape();
        if flow == Flow::Return {
            self.see_return(deed, stepper);
        }
        if flow == Flow::Repeat && deed.is_own() {
            self.blocks.entry(pc).or_insert_with(|| self.symbols.spot(pc, machine));
        }
        self.see_handover(deed, stepper);
        self.see_writes(deed, stepper);
        self.see_registers(deed, before, stepper);
        if step.starts_statement {
            self.ends_of_basic = ends_of_basic(machine);
            if self.program.0 != machine.program_area() {
                self.program = (machine.program_area(), Program::of(machine));
            }
            self.forgive_for_basic();
        } else if step.arrival == Arrival::Fresh && !machine.is_rom(machine.cpu.pc) {
            self.see_arrival(deed, stepper);
        }
        if step.arrival != Arrival::Again {
            self.last = Some(deed);
        }
    }

    fn see_writes(&mut self, deed: Deed, stepper: &Stepper) {
        let machine = &stepper.machine;
        for &address in machine.writes() {
            let (old, new) = (self.cell(address).value, machine.peek(address));
            let cell = self.cell(address);
            // A routine that steps over its inline data still returns to its caller.
            if !flow::is_stack_swap(machine, deed.pc) {
                cell.writer = Some(deed);
            }
            if deed.is_push() {
                self.see_growth_of_stack(deed, address, old, stepper);
            } else if deed.flow == Flow::Repeat && deed.is_own() {
                self.see_block_write(deed, address, stepper);
            }
            let cell = self.cell(address);
            if old != new {
                cell.value = new;
                cell.changer = cell.changer.or(Some(deed)).filter(|_| !deed.is_load);
                self.see_change_to_display(deed, address, old, stepper);
            }
        }
    }

    fn see_registers(&mut self, deed: Deed, before: &Cpu, stepper: &Stepper) {
        let cpu = &stepper.machine.cpu;
        let stops_nmi = || deed.is_own() && stepper.machine.peek_word(deed.pc) == OUT_TO_NMI_OFF;
        if !cpu.iff1 && (before.iff1 || stops_nmi()) {
            self.disabled_interrupts = Some(deed);
        }
        if deed.is_own() {
            match deed.flow {
                Flow::MoveStack => {
                    self.moved_stack = Some(deed);
                    self.stack_tops.insert(cpu.sp);
                }
                Flow::Pop if stepper.calls.has_lost(deed.sp) => self.popped = Some(deed),
                _ => {}
            }
            self.see_registers_of_picture(deed, before, stepper);
        } else if stepper.calls.is_just_entered(cpu) {
            self.hl_alt_at_entry = Some(cpu.hl_alt);
        }
    }

    fn suspect(&mut self, misstep: Misstep, key: (u16, u16), stepper: &Stepper) {
        if self.suspects.last().is_some_and(|last| last.misstep.time == misstep.time) {
            return;
        }
        if self.habits.insert(key) || misstep.slip.is_against_picture() {
            let depth = stepper.calls.depth();
            self.suspects.push(Suspect { misstep, key, depth, calls_since: 0, is_sure: false });
        } else {
            self.suspects.retain(|suspect| suspect.key != key || suspect.is_sure);
        }
    }

    /// BASIC is going on as usual.
    fn forgive_for_basic(&mut self) {
        self.suspects.retain(|suspect| suspect.misstep.slip.is_against_picture());
        self.habits.clear();
    }

    /// A call that was made at `depth` has returned as it should.
    fn forgive_for_return(&mut self, depth: usize, is_own: bool) {
        self.suspects.retain_mut(|suspect| {
            suspect.calls_since += u32::from(is_own);
            // What has been written over is missed only later.
            let is_unsettled = suspect.depth <= depth
                || matches!(suspect.misstep.slip, Slip::Overran { .. } | Slip::StackGrew { .. });
            suspect.is_sure
                || suspect.misstep.slip.is_against_picture()
                || is_unsettled && suspect.calls_since < CALLS_OF_A_WELL_PROGRAM
        });
    }
}

impl Deed {
    fn is_own(self) -> bool {
        self.agent == Agent::Own
    }

    fn is_push(self) -> bool {
        matches!(self.flow, Flow::Push | Flow::Call | Flow::Interrupt) && !self.is_load
    }
}
