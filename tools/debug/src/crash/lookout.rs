//! The symptoms of a crash, as far as they can be seen without slowing the machine.

use super::ground::{Ground, Trespass};
use crate::Symbols;
use crate::family::Family;
use crate::flow;
use std::collections::BTreeSet;
use std::sync::Arc;
use zxforge_inspect::{DebugInfo, EndOfCode};
use zxforge_machine::{Event, Machine};

/// How many frames a machine may try in vain to make a picture.
const MOST_DARK_FRAMES: u32 = 50;
/// How often a display file is looked at, and how often in a row it may be found broken.
const FRAMES_BETWEEN_LOOKS: u32 = 11;
const MOST_BROKEN_LOOKS: u32 = 12;
/// How often a piece of code may be found changed by other means than the stack.
const MOST_FALSE_ALARMS: u8 = 3;

#[derive(Clone, Debug)]
pub(crate) enum Symptom {
    Restart,
    Halt,
    Trespass(Trespass),
    /// The stack may have grown into it.
    CodeChanged(EndOfCode),
    /// The next instruction may be a return to there.
    ReturnIntoRom(u16),
    InterruptIntoRom,
    NoPicture,
}

#[derive(Clone)]
pub(crate) struct Lookout {
    ground: Ground,
    returns: Arc<BTreeSet<u16>>,
    /// Each return and each handler is looked at once, however often it is reached.
    examined: BTreeSet<u16>,
    guards: Vec<Guard>,
    frames: u32,
    dark_frames: u32,
    /// How many times in a row the display file has been found broken.
    broken_looks: u32,
    was_interrupted: bool,
    was_halted: bool,
}

#[derive(Clone)]
struct Guard {
    code: EndOfCode,
    was_whole: bool,
    alarms: u8,
}

impl Lookout {
    /// Sets a tripwire wherever the sources have no instruction, and on each of their returns.
    pub fn new(info: &DebugInfo, machine: &mut Machine) -> Self {
        let mut is_code = vec![false; 0x10000];
        info.instructions().for_each(|address| is_code[usize::from(address)] = true);
        let is_wired = |&address: &u16| {
            !is_code[usize::from(address)]
                && !machine.is_rom(address)
                && !machine.is_system_code(address)
        };
        let wires: Vec<_> = (0..=u16::MAX).filter(is_wired).collect();
        let returns = info.opcodes().filter(|&(_, opcode)| flow::is_return(opcode));
        let returns: BTreeSet<_> = returns.map(|(address, _)| address).collect();
        machine.set_tripwires(wires.into_iter().chain(returns.iter().copied()));
        machine.set_breakpoint(0, true);
        let guard = |code| Guard { code, was_whole: false, alarms: 0 };
        Self {
            ground: Ground::default(),
            returns: returns.into(),
            examined: BTreeSet::new(),
            guards: info.ends_of_code().into_iter().map(guard).collect(),
            frames: 0,
            dark_frames: 0,
            broken_looks: 0,
            was_interrupted: false,
            was_halted: false,
        }
    }

    /// Starts afresh with a machine that is at another moment.
    pub fn rejoin(&mut self, machine: &Machine) {
        (self.ground, self.dark_frames) = (Ground::default(), 0);
        self.examined.clear();
        (self.was_halted, self.broken_looks) = (false, 0);
        for guard in &mut self.guards {
            (guard.was_whole, guard.alarms) = (guard.is_whole(machine), 0);
        }
    }

    #[inline]
    pub fn notice(
        &mut self,
        machine: &Machine,
        event: Event,
        symbols: &Symbols,
    ) -> Option<Symptom> {
        match event {
            Event::Interrupt => {
                self.was_interrupted = true;
                if machine.cpu.interrupt_mode == 2 && machine.is_rom(machine.cpu.pc) {
                    return self.at_vector_into_rom(machine, symbols);
                }
            }
            Event::Frame => return self.at_frame(machine),
            Event::Breakpoint(_) => return self.at_tripwire(machine, symbols),
            // Code is loaded and run within a frame.
            Event::Loading | Event::Line(_) => self.find_loaded_code(machine),
            _ => {}
        }
        None
    }

    fn at_tripwire(&mut self, machine: &Machine, symbols: &Symbols) -> Option<Symptom> {
        let (pc, top) = (machine.cpu.pc, machine.peek_word(machine.cpu.sp));
        if machine.is_at_restart() {
            Some(Symptom::Restart)
        } else if self.returns.contains(&pc) && symbols.info.instruction(pc, machine).is_some() {
            let is_odd = self.examined.insert(pc) && symbols.is_amid_rom(top, machine);
            is_odd.then_some(Symptom::ReturnIntoRom(top))
        } else {
            self.ground.examine(machine, &symbols.info).map(Symptom::Trespass)
        }
    }

    /// Programs do borrow a RET of the ROM's for a handler that does nothing, or an EI before one.
    fn at_vector_into_rom(&mut self, machine: &Machine, symbols: &Symbols) -> Option<Symptom> {
        const EI: u8 = 0xFB;
        let pc = machine.cpu.pc;
        let is_borrowed = flow::is_return(machine.peek(pc)) || machine.peek(pc) == EI;
        let is_odd = self.examined.insert(pc) && !is_borrowed && symbols.is_amid_rom(pc, machine);
        (is_odd && symbols.info.has_sources()).then_some(Symptom::InterruptIntoRom)
    }

    fn find_loaded_code(&mut self, machine: &Machine) {
        for guard in self.guards.iter_mut().filter(|guard| !guard.was_whole) {
            guard.was_whole = guard.is_whole(machine);
        }
    }

    fn at_frame(&mut self, machine: &Machine) -> Option<Symptom> {
        let mut changed = None;
        for guard in &mut self.guards {
            let is_whole = guard.is_whole(machine);
            let was_whole = std::mem::replace(&mut guard.was_whole, is_whole);
            if was_whole && !is_whole && guard.alarms < MOST_FALSE_ALARMS {
                guard.alarms += 1;
                // A stack that has run over several met the highest first.
                changed = changed
                    .filter(|it: &EndOfCode| it.end > guard.code.end)
                    .or_else(|| Some(guard.code.clone()));
            }
        }
        let is_halted = machine.is_halted_for_good();
        let has_halted = is_halted && !std::mem::replace(&mut self.was_halted, is_halted);
        self.was_halted = is_halted;
        self.dark_frames =
            if self.is_dark(machine) { self.dark_frames.saturating_add(1) } else { 0 };
        changed.map(Symptom::CodeChanged).or(has_halted.then_some(Symptom::Halt)).or((self
            .dark_frames
            == MOST_DARK_FRAMES
            || self.has_broken_display(machine))
        .then_some(Symptom::NoPicture))
    }

    /// The ROM breaks it for a moment whenever it moves it.
    fn has_broken_display(&mut self, machine: &Machine) -> bool {
        self.frames = self.frames.wrapping_add(1);
        let display = Family::of(machine.model()).display;
        let Some(display) = display.filter(|_| self.frames.is_multiple_of(FRAMES_BETWEEN_LOOKS))
        else {
            return false;
        };
        self.broken_looks =
            if display.is_broken(machine) { self.broken_looks.saturating_add(1) } else { 0 };
        self.broken_looks == MOST_BROKEN_LOOKS
    }

    /// Whether there is no picture, though the machine is trying to make one.
    fn is_dark(&mut self, machine: &Machine) -> bool {
        let was_interrupted = std::mem::take(&mut self.was_interrupted);
        if machine.has_picture() || !machine.has_stock_rom() {
            return false;
        }
        let pc = machine.cpu.pc;
        let display = Family::of(machine.model()).display;
        // The program's own code may turn the picture off to be quick, and may call the ROM then.
        let is_stuck_in_rom = || {
            display.is_some_and(|display| display.is_slow(machine))
                && machine.is_rom(pc)
                && machine.cpu.iy != 0x4000
        };
        was_interrupted || machine.is_display(pc) || is_stuck_in_rom()
    }
}

impl Guard {
    fn is_whole(&self, machine: &Machine) -> bool {
        machine.peek_word(self.code.end.wrapping_sub(2)) == self.code.last_word
    }
}

impl Symptom {
    pub fn describe(&self, symbols: &Symbols, machine: &Machine) -> String {
        let pc = machine.cpu.pc;
        match self {
            Self::Restart => "the machine restarted".into(),
            Self::Halt => {
                let halt = symbols.spot(pc.wrapping_sub(1), machine);
                format!("{halt} stopped the CPU for good, as interrupts are off")
            }
            Self::Trespass(Trespass::Unwritten) => {
                format!("the CPU ran into unwritten memory at ${pc:04X}")
            }
            Self::Trespass(Trespass::PastEnd) => {
                format!("the CPU ran past the end of the code, to ${pc:04X}")
            }
            Self::Trespass(_) => {
                let place = symbols.info.data(pc, machine).map(|data| format!(", {}", data.place));
                let address = symbols.describe(pc, machine);
                format!("the CPU ran into data at {address}{}", place.unwrap_or_default())
            }
            Self::CodeChanged(code) => format!("the stack grew into the code at {}", code.place),
            Self::ReturnIntoRom(to) => {
                format!("the CPU returned into the middle of the ROM, at ${to:04X}")
            }
            Self::InterruptIntoRom => {
                format!("an interrupt went into the middle of the ROM, at ${pc:04X}")
            }
            Self::NoPicture => format!("the {} has lost its display", machine.computer()),
        }
    }
}
