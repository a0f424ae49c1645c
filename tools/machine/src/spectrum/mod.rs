//! The 48K Spectrum's board, and the TS2068's, which extends it.
//!
//! Left out: the snow that a 48K shows when I points into the screen, and the TS2068's bank
//! expansion unit, which was never sold.

mod ay;
mod cartridge;
mod memory;
mod ports;
mod raster;
mod state;
mod text;

pub use cartridge::{Cartridge, CartridgeError};
pub(crate) use memory::Bank;
pub(crate) use ports::{Device, Port};
pub(crate) use state::State;

use crate::board::{Board, Read, Sockets};
use crate::stops::StopMap;
use crate::{Flash, Keys, Picture, Screen};
use ay::Ay;
use memory::Memory;
use raster::{Mode, Raster};
use zxforge_z80::{Bus, Cpu};

const LINE_T_STATES: u32 = 224;
/// The part of a line in which the ULA reads the screen.
const FETCH_T_STATES: u32 = 128;
const SCREEN_LINES: u32 = 192;
const INTERRUPT_T_STATES: u32 = 32;

/// Bits of the TS2068's port FF, above the video mode.
const INTERRUPT_OFF: u8 = 0x40;
const EXROM_NOT_DOCK: u8 = 0x80;

/// How long the ULA keeps the CPU from its RAM, for each T-state from one before the first pixel.
static CONTENTION: [u8; (SCREEN_LINES * LINE_T_STATES) as usize] = {
    let mut delays = [0; _];
    let mut t = 0;
    while t < SCREEN_LINES * LINE_T_STATES {
        if t % LINE_T_STATES < FETCH_T_STATES {
            delays[t as usize] = 6u8.saturating_sub((t % 8) as u8);
        }
        t += 1;
    }
    delays
};

#[derive(Clone, Copy)]
pub(crate) struct Design {
    pub lines: u32,
    /// T-states from the interrupt to the top left pixel.
    pub first_pixel: u32,
    /// What answers on the ports. The first that fits wins.
    pub ports: &'static [Port],
    /// The bits of the keyboard port that nothing drives, and that read as 1.
    pub high_bits: u8,
    /// Whether a port that nothing answers gives the byte that the ULA is fetching.
    pub has_floating_bus: bool,
    pub has_cartridge_slot: bool,
    /// The bank whose ROM holds the tape routines.
    pub tape_bank: Bank,
}

#[derive(Clone)]
pub(crate) struct Spectrum {
    design: Design,
    frames: u64,
    /// T-states since this frame's interrupt.
    t: u32,
    /// The value of `t` at which the present run ends.
    run_end: u32,
    memory: Memory,
    raster: Raster,
    ay: Ay,
    /// What was last written to port FE: border, MIC and speaker.
    ula: u8,
    /// Port FF: video mode, interrupt and bank.
    control: u8,
    /// Port F4: the chunks that are not HOME.
    chunks: u8,
    sockets: Sockets,
}

impl Spectrum {
    pub fn new(design: Design, rom: &[u8], sockets: Sockets) -> Box<Self> {
        Box::new(Self {
            design,
            frames: 0,
            t: 0,
            run_end: 0,
            memory: Memory::new(rom),
            raster: Raster::new(design.first_pixel),
            ay: Ay::default(),
            ula: 0,
            control: 0,
            chunks: 0,
            sockets,
        })
    }

    fn frame_t_states(&self) -> u32 {
        self.design.lines * LINE_T_STATES
    }

    fn mode(&self) -> Mode {
        Mode(self.control)
    }

    #[inline]
    fn wait_for_ula(&mut self) {
        let since_first_fetch = (self.t + 1).wrapping_sub(self.design.first_pixel);
        self.t += CONTENTION.get(since_first_fetch as usize).map_or(0, |&delay| delay.into());
    }

    #[inline]
    fn spend(&mut self, address: u16, t_states: u32) {
        if is_contended(address) {
            std::hint::cold_path();
            self.wait_for_ula();
        }
        self.t += t_states;
    }

    #[inline]
    fn note(&mut self, read: Read) {
        (self.sockets.read, self.run_end) = (Some(read), 0);
    }

    /// Draws what the beam has passed, before something changes it.
    fn catch_up(&mut self) {
        self.raster.draw_until(self.t, &self.memory, self.mode());
    }

    /// A write that the television or a watcher may see.
    #[inline(never)]
    fn write_in_view(&mut self, address: u16, value: u8) {
        if let Some(writes) = &mut self.sockets.writes {
            writes.push(address);
        }
        if self.mode().shows(address) {
            self.catch_up();
        }
        self.memory.write(address, value);
    }
}

#[inline]
fn is_contended(address: u16) -> bool {
    address & 0xC000 == 0x4000
}

impl Bus for Spectrum {
    #[inline]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.spend(address, 4);
        self.memory.read(address)
    }

    fn acknowledge(&mut self, _refresh: u16) -> u8 {
        self.t += 6;
        0xFF
    }

    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        // What is watched for is in the system variables, so other reads need not be compared.
        if is_contended(address) {
            std::hint::cold_path();
            self.wait_for_ula();
            if self.sockets.watches_memory(address) {
                self.note(Read::Memory(address));
            }
        }
        self.t += 3;
        self.memory.read(address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.spend(address, 3);
        if raster::may_show(address) || self.sockets.writes.is_some() {
            self.write_in_view(address, value);
        } else {
            self.memory.write(address, value);
        }
    }

    #[inline]
    fn idle(&mut self, address: u16, t_states: u8) {
        if is_contended(address) {
            (0..t_states).for_each(|_| self.spend(address, 1));
        } else {
            self.t += u32::from(t_states);
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        self.spend(port, 1);
        self.await_port(port);
        let value = self.read_port(port);
        if self.sockets.watches_ports {
            self.note(Read::Port(port));
        }
        self.t += 1;
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.spend(port, 1);
        self.write_port(port, value);
        self.await_port(port);
        self.t += 1;
    }
}

impl Board for Spectrum {
    fn now(&self) -> u64 {
        self.frames * u64::from(self.frame_t_states()) + u64::from(self.t)
    }

    fn interrupt(&mut self, cpu: &mut Cpu) -> bool {
        self.t < INTERRUPT_T_STATES && self.control & INTERRUPT_OFF == 0 && cpu.interrupt(self)
    }

    fn can_interrupt(&self, cpu: &Cpu) -> bool {
        cpu.iff1 && self.control & INTERRUPT_OFF == 0
    }

    fn run(&mut self, cpu: &mut Cpu, until: u64, stops: &StopMap) {
        let allowed = until.saturating_sub(self.now()).min(u32::MAX.into()) as u32;
        self.run_end = match self.t {
            ..INTERRUPT_T_STATES => 0,
            t => t.saturating_add(allowed).min(self.frame_t_states()),
        };
        loop {
            cpu.step(self);
            if self.t >= self.run_end || stops[usize::from(cpu.pc)] {
                break;
            }
        }
    }

    fn turn_frame(&mut self) -> bool {
        let is_over = self.t >= self.frame_t_states();
        if is_over {
            self.catch_up();
            self.raster.turn();
            self.t -= self.frame_t_states();
            self.frames += 1;
        }
        is_over
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.write_in_view(address, value);
    }

    fn shows_rom(&self, address: u16, tape_routines: bool) -> bool {
        let bank = if tape_routines { self.design.tape_bank } else { Bank::Home };
        self.memory.bank_at(address) == bank
    }

    fn insert(&mut self, cartridge: &Cartridge) -> Result<(), CartridgeError> {
        if !self.design.has_cartridge_slot {
            return Err(CartridgeError::NoSlot);
        }
        for (bank, number, chunk) in &cartridge.chunks {
            self.memory.fit(*bank, *number, chunk.clone());
        }
        Ok(())
    }

    fn keys_on(&self, port: u16) -> Keys {
        match self.device(port) {
            Device::Ula => Keys::on_keyboard_port(port),
            Device::AyData if self.ay.shows_pins() => Keys::on_stick_port(port),
            _ => Keys::NONE,
        }
    }

    fn picture(&self, flash: Flash) -> Picture {
        const FRAMES_PER_FLASH: u64 = 16;
        self.raster.picture(flash == Flash::Live && self.frames / FRAMES_PER_FLASH % 2 == 1)
    }

    fn screen(&self) -> Screen {
        text::read(&self.memory, self.mode())
    }

    fn sockets(&self) -> &Sockets {
        &self.sockets
    }

    fn sockets_mut(&mut self) -> &mut Sockets {
        &mut self.sockets
    }
}
