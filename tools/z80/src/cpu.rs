//! The CPU's state, and how it is interrupted.

use crate::core::Core;
use crate::{Bus, Pointer, flag};
use serde::{Deserialize, Serialize};

const NMI_HANDLER: u16 = 0x0066;
const MODE_1_HANDLER: u16 = 0x0038;

/// Everything in a Z80.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the registers have their data sheet names")]
pub struct Cpu {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    /// The hidden address register, also called WZ. `BIT n,(HL)` shows two of its bits.
    pub memptr: u16,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: u8,
    pub state: State,
    pub latches: Latches,
}

/// Where the CPU stands between two steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// PC is at the next instruction.
    #[default]
    Running,
    /// Waiting for an interrupt, with PC just past the HALT.
    Halted,
    /// Within a run of index prefixes, which may be endless and so is not one step.
    Prefixed(Pointer),
}

/// What an instruction leaves behind for the next step only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(align(4))]
pub struct Latches {
    /// F if the instruction worked out flags, else 0. SCF and CCF show two of its bits.
    pub q: u8,
    /// It was EI, so no interrupt is taken yet.
    pub enabled_interrupts: bool,
    /// It was `LD A,I` or `LD A,R`, whose parity flag an interrupt spoils.
    pub read_iff2: bool,
}

impl Cpu {
    /// The CPU at power-on.
    pub fn new() -> Self {
        Self { a: 0xFF, f: 0xFF, sp: 0xFFFF, ..Self::default() }
    }

    /// Takes a maskable interrupt, if the CPU allows one now.
    pub fn interrupt(&mut self, bus: &mut impl Bus) -> bool {
        if !self.iff1 || self.latches.enabled_interrupts || self.is_prefixed() {
            return false;
        }
        self.f &= !flag::when(self.latches.read_iff2, flag::PV);
        self.iff2 = false;
        self.wake();
        self.work(|core| {
            let supplied = bus.acknowledge(core.refresh());
            match core.interrupt_mode {
                0 => core.execute(bus, supplied, Pointer::Hl, 0),
                1 => core.restart(bus, MODE_1_HANDLER),
                _ => {
                    core.restart(bus, u16::from_be_bytes([core.i, supplied]));
                    let handler = Core::read_word(bus, core.pc);
                    core.jump(handler);
                }
            }
        });
        true
    }

    /// Takes a non-maskable interrupt, unless an instruction is half fetched.
    pub fn nmi(&mut self, bus: &mut impl Bus) -> bool {
        if self.is_prefixed() {
            return false;
        }
        self.wake();
        self.work(|core| {
            bus.fetch(core.pc, core.refresh());
            core.restart(bus, NMI_HANDLER);
        });
        true
    }

    /// A and F as a pair.
    #[inline(always)]
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    /// Sets A and F.
    #[inline(always)]
    pub fn set_af(&mut self, value: u16) {
        [self.a, self.f] = value.to_be_bytes();
    }

    fn is_prefixed(&self) -> bool {
        matches!(self.state, State::Prefixed(_))
    }

    fn wake(&mut self) {
        self.iff1 = false;
        self.state = State::Running;
        self.latches = Latches::default();
    }
}
