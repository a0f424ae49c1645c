//! Follows a replay closely, and remembers who did what.

mod overruns;
mod picture;
mod returns;

use super::misstep::{Doer, Misstep, Named, Slip};
use crate::calls::{Call, Kind};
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
/// The ROM's own calls go no deeper.
const DEEPEST_ROM: usize = 32;
/// `out ($FD),a`, which stops a ZX81's interrupts.
const OUT_TO_NMI_OFF: u16 = 0xFDD3;
/// A run of zeros that is worth a mention, if a crash follows.
const ZEROS: usize = 8;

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

    pub fn forgotten_pop_since(&self, time: u64) -> Option<Misstep> {
        let sure = self.suspects.iter().find(|it| it.is_sure && it.misstep.time >= time);
        sure.map(|suspect| suspect.misstep.clone())
    }

    /// The earliest misstep that the program has not got over.
    pub fn first(&self) -> Option<Misstep> {
        let missteps = || self.suspects.iter().map(|suspect| &suspect.misstep);
        // Code that changes itself is common, and a stray return in code that is as it was written is not.
        let has_sure_one =
            missteps().any(|it| it.slip.bad_return().is_some_and(|by| by.place.is_some()));
        let is_doubtful = |it: &&Misstep| {
            matches!(it.slip, Slip::RanChangedCode { writer: Doer::Code(_), was_stack: false, .. })
        };
        missteps().find(|it| !(has_sure_one && is_doubtful(it))).cloned()
    }

    pub fn first_against_picture(&self) -> Option<Misstep> {
        let mut missteps = self.suspects.iter().map(|suspect| &suspect.misstep);
        missteps.find(|misstep| misstep.slip.is_against_picture()).cloned()
    }

    /// How the CPU came to be where it is.
    pub fn arrival(&self, machine: &Machine) -> Option<Misstep> {
        self.last.map(|last| self.journey(last, machine))
    }

    pub fn came_by_stray_return(&self) -> bool {
        let last = self.last.filter(|last| last.flow == Flow::Return);
        last.is_some_and(|last| self.suspects.iter().any(|it| it.misstep.time == last.time))
    }

    pub fn interrupts_off(&self, machine: &Machine) -> Option<Misstep> {
        let by = self.doer(self.disabled_interrupts?, machine);
        // The scene is best at the HALT.
        Some(Misstep { time: self.last?.time, slip: Slip::InterruptsOff { by } })
    }

    /// The push that wrote over the end of some code, unless SP was put there on purpose.
    pub fn stack_overrun(&self, code: &EndOfCode, machine: &Machine) -> Option<Misstep> {
        let changers =
            [1, 2].map(|back| self.memory[usize::from(code.end.wrapping_sub(back))].changer);
        let push = changers.into_iter().flatten().min_by_key(|deed| deed.time)?;
        let is_meant = self.stack_tops.contains(&code.end);
        let slip = Slip::StackOverrun { by: self.doer(push, machine), sp: push.sp };
        (push.is_push() && !is_meant).then_some(Misstep { time: push.time, slip })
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
        if before.iff1 && !cpu.iff1 || !cpu.iff1 && stops_nmi() {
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

    /// An interrupt, or USR, may have sent the CPU where there is nothing for it.
    fn see_handover(&mut self, deed: Deed, stepper: &Stepper) {
        let (machine, cpu) = (&stepper.machine, &stepper.machine.cpu);
        let is_usr = || {
            let caller = self.symbols.of_rom(machine).get(&machine.peek_word(cpu.sp));
            cpu.bc == cpu.pc && caller.is_some_and(|name| name == "ROM_STACK_BC")
        };
        let slip = match deed.flow {
            Flow::Interrupt
                if cpu.interrupt_mode == 2 && !self.memory[usize::from(cpu.pc)].is_code =>
            {
                Slip::BadVector {
                    vector: u16::from_be_bytes([cpu.i, 0xFF]),
                    to: self.named(cpu.pc, machine),
                }
            }
            Flow::Return
                if machine.is_rom(cpu.pc)
                    && is_usr()
                    && self.symbols.is_amid_rom(cpu.pc, machine) =>
            {
                Slip::UsrIntoRom { by: self.doer(deed, machine), to: cpu.pc }
            }
            _ => return,
        };
        self.suspect(Misstep { time: deed.time, slip }, (deed.pc, cpu.pc), stepper);
    }

    /// The CPU has reached an instruction in RAM.
    fn see_arrival(&mut self, deed: Deed, stepper: &Stepper) {
        let (machine, info) = (&stepper.machine, &self.symbols.info);
        let pc = machine.cpu.pc;
        if machine.is_system_code(pc) {
            return;
        }
        let cell = self.cell(pc);
        let (was_code, changer) = (std::mem::replace(&mut cell.is_code, true), cell.changer.take());
        if let Some(changer) = changer.filter(|_| was_code) {
            let (at, writer) = (self.named(pc, machine), self.doer(changer, machine));
            let slip = Slip::RanChangedCode { at, writer, was_stack: changer.is_push() };
            // Only the program's own code makes code: the ROM and the stack spoil it.
            if !changer.is_own() || changer.is_push() || info.instruction(pc, machine).is_none() {
                self.suspect(Misstep { time: changer.time, slip }, (changer.pc, pc), stepper);
            }
        } else if !was_code {
            let is_blank = |at| machine.peek_bytes(at, ZEROS).iter().all(|&byte| byte == 0);
            let has_left_source = || {
                info.instruction(deed.pc, machine).is_some()
                    && info.instruction(pc, machine).is_none()
            };
            if has_left_source() || is_blank(pc) && !is_blank(deed.pc) {
                self.suspect(self.journey(deed, machine), (deed.pc, pc), stepper);
            }
        } else if !self.suspects.is_empty() && info.instruction(pc, machine).is_some() {
            // Instructions that were written as numbers, or made as the program ran.
            let was_detour = |it: &Suspect| {
                matches!(it.misstep.slip, Slip::FellThrough { .. } | Slip::Went { .. })
                    && (machine.peek(it.key.1) != 0 || info.data(it.key.1, machine).is_some())
            };
            self.suspects.retain(|suspect| !was_detour(suspect));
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

    /// The step `deed`, as what brought the CPU to where it is.
    fn journey(&self, deed: Deed, machine: &Machine) -> Misstep {
        let to = self.named(machine.cpu.pc, machine);
        let slip = match (self.doer(deed, machine), deed.flow) {
            (Doer::Interrupt, _) => Slip::Interrupted { to },
            (Doer::Code(last), Flow::Plain | Flow::Push | Flow::Pop | Flow::MoveStack) => {
                Slip::FellThrough { last }
            }
            (Doer::Code(by), _) => Slip::Went { by, to },
            (by, _) => Slip::Basic { by, to },
        };
        Misstep { time: deed.time, slip }
    }

    fn doer(&self, deed: Deed, machine: &Machine) -> Doer {
        let as_it_was = || self.blocks.get(&deed.pc).filter(|_| deed.flow == Flow::Repeat).cloned();
        let spot = || as_it_was().unwrap_or_else(|| self.symbols.spot(deed.pc, machine));
        match deed.agent {
            _ if deed.is_load => Doer::Tape,
            Agent::Own => Doer::Code(spot()),
            Agent::Interrupt => Doer::Interrupt,
            Agent::Call(site) => Doer::RomFor(self.symbols.spot(site, machine)),
            // A crash may have made nonsense of the system variables.
            Agent::Statement(statement) if self.program.1.has(statement) => {
                let excerpt = self.symbols.info.statement(statement, machine);
                Doer::Basic(statement, excerpt.map(|excerpt| excerpt.place.clone()))
            }
            Agent::Statement(_) | Agent::Rom => Doer::Rom(spot()),
        }
    }

    fn agent(&self, stepper: &Stepper) -> Agent {
        let Stepper { machine, last, calls, .. } = stepper;
        let is_own = |address| self.symbols.is_own_code(address, machine);
        let caller = |call: &Call| match call.kind {
            Kind::Interrupt { .. } => Some(Agent::Interrupt),
            _ => is_own(call.site).then_some(Agent::Call(call.site)),
        };
        if last.flow != Flow::Interrupt && is_own(last.pc) {
            return Agent::Own;
        }
        let of_basic = || machine.statement().map(Agent::Statement);
        calls
            .innermost_first()
            .take(DEEPEST_ROM)
            .find_map(caller)
            .or_else(of_basic)
            .unwrap_or(Agent::Rom)
    }

    fn named(&self, address: u16, machine: &Machine) -> Named {
        // `ROM_START` would only distract from the number.
        if address == 0 { "$0000".into() } else { self.symbols.describe(address, machine) }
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
