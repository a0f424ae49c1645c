//! The 48K Spectrum's board, and the 128K's and the TS2068's, which extend it.
//!
//! Left out: the snow that a Spectrum shows when I points into the screen, the 128K's keypad and
//! serial port, and the TS2068's bank expansion unit, which was never sold.

mod ay;
mod bus;
mod cartridge;
mod memory;
mod ports;
mod raster;
mod state;
mod text;
mod timing;

pub use cartridge::{Cartridge, CartridgeError};
pub use memory::PAGE_SIZE;
pub(crate) use memory::{Bank, FIRST_PAGES, Fittings, paging};
pub(crate) use ports::{Device, Port};
pub use state::Chips;
pub(crate) use state::State;
pub(crate) use timing::Timing;

use crate::board::{Board, Sockets};
use crate::stops::StopMap;
use crate::stride::Marks;
use crate::{Flash, Keys, Picture, Screen};
use ay::Ay;
use bus::Running;
use memory::Memory;
use raster::{Mode, Raster};
use zxforge_model::AddOn;
use zxforge_z80::Cpu;

/// Bits of the TS2068's port FF, above the video mode.
const INTERRUPT_OFF: u8 = 0x40;
const EXROM_NOT_DOCK: u8 = 0x80;

#[derive(Clone, Copy)]
pub(crate) struct Design {
    pub timing: Timing,
    pub fittings: Fittings,
    /// What answers on the ports. Where several would be read, the first wins.
    pub ports: &'static [Port],
    /// The bits of the keyboard port that nothing drives, and that read as 1.
    pub high_bits: u8,
    /// Whether a port that nothing answers gives the byte that the ULA is fetching.
    pub has_floating_bus: bool,
    pub has_cartridge_slot: bool,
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
    /// The design's, and then those of add-ons.
    ports: Vec<Port>,
    sockets: Sockets,
}

impl Spectrum {
    pub fn new(design: Design, rom: &[u8], sockets: Sockets) -> Box<Self> {
        Box::new(Self {
            design,
            frames: 0,
            t: 0,
            run_end: 0,
            memory: Memory::new(design.fittings, rom),
            raster: Raster::new(design.timing),
            ay: Ay::default(),
            ula: 0,
            control: 0,
            ports: design.ports.to_vec(),
            sockets,
        })
    }

    pub fn frame_t_states(&self) -> u32 {
        self.design.timing.frame
    }

    pub fn page_at(&self, address: u16) -> Option<u8> {
        self.memory.page_at(address)
    }

    pub fn page(&self, page: u8) -> Option<&[u8]> {
        self.memory.page(page)
    }

    pub fn page_mut(&mut self, page: u8) -> Option<&mut [u8]> {
        self.catch_up();
        self.memory.page_mut(page)
    }

    fn mode(&self) -> Mode {
        Mode(self.control)
    }

    #[inline]
    fn wait_for_ula(&mut self) {
        self.t += self.design.timing.delay_at(self.t);
    }

    /// When the CPU gets an address that it wants at `t`.
    #[inline]
    fn after_delay(&self, address: u16, t: u32) -> u32 {
        if self.memory.is_contended(address) { t + self.design.timing.delay_at(t) } else { t }
    }

    fn spend(&mut self, address: u16, t_states: u32) {
        self.t = self.after_delay(address, self.t) + t_states;
    }

    /// Draws what the beam has passed, before something changes it.
    #[inline(never)]
    fn catch_up(&mut self) {
        self.raster.draw_until(self.t, self.memory.screen(), self.mode());
    }

    /// A write that the television or a watcher may see.
    #[inline]
    fn write_in_view(&mut self, address: u16, value: u8) {
        if let Some(writes) = &mut self.sockets.writes {
            writes.push(address);
        }
        if self.mode().shows(self.memory.offset_in_screen(address)) {
            self.catch_up();
        }
        self.memory.write(address, value);
    }
}

impl Spectrum {
    #[inline]
    fn start_run(&mut self, until: u64) -> Running<'_> {
        let allowed = until.saturating_sub(self.now()).min(u32::MAX.into()) as u32;
        self.run_end = match self.t {
            t if t < self.design.timing.interrupt => 0,
            t => t.saturating_add(allowed).min(self.frame_t_states()),
        };
        Running::new(self)
    }
}

impl Board for Spectrum {
    fn now(&self) -> u64 {
        self.frames * u64::from(self.frame_t_states()) + u64::from(self.t)
    }

    fn interrupt(&mut self, cpu: &mut Cpu) -> bool {
        if self.t >= self.design.timing.interrupt || self.control & INTERRUPT_OFF != 0 {
            return false;
        }
        let mut bus = Running::new(self);
        let is_taken = cpu.interrupt(&mut bus);
        bus.finish();
        is_taken
    }

    fn can_interrupt(&self, cpu: &Cpu) -> bool {
        cpu.iff1 && self.control & INTERRUPT_OFF == 0
    }

    fn run(&mut self, cpu: &mut Cpu, until: u64, stops: &StopMap) {
        let mut bus = self.start_run(until);
        cpu.run(&mut bus, |bus, pc, _| bus.is_over() || stops[usize::from(pc)]);
        bus.finish();
    }

    fn stride(&mut self, cpu: &mut Cpu, until: u64, stops: &StopMap, marks: &Marks) {
        let mut bus = self.start_run(until);
        cpu.run(&mut bus, |bus, pc, _| {
            bus.is_over() || stops[usize::from(pc)] || marks.end_at(pc, |at| bus.peek(at))
        });
        bus.finish();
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

    fn rom_at(&self, address: u16) -> Option<usize> {
        self.memory.rom_at(address)
    }

    fn fit(&mut self, add_on: AddOn) {
        for &port in Port::of(add_on) {
            if !self.has(port.device) {
                self.ports.push(port);
            }
        }
    }

    fn insert(&mut self, cartridge: &Cartridge) -> Result<(), CartridgeError> {
        if !self.design.has_cartridge_slot {
            return Err(CartridgeError::NoSlot);
        }
        for chunk in &cartridge.chunks {
            self.memory.fit(chunk.bank, chunk.number, &chunk.contents, chunk.is_ram);
        }
        Ok(())
    }

    fn keys_on(&self, port: u16) -> Keys {
        self.keys_on_port(port)
    }

    fn picture(&self, flash: Flash) -> Picture {
        const FRAMES_PER_FLASH: u64 = 16;
        self.raster.picture(flash == Flash::Live && self.frames / FRAMES_PER_FLASH % 2 == 1)
    }

    fn screen(&self, peek: &dyn Fn(u16) -> u8) -> Screen {
        // The 128K's first ROM has no font, and prints with its second.
        let rom = self.has(Device::Paging).then(|| self.memory.second_rom());
        let in_rom = |address| rom?.get(usize::from(address)).copied();
        text::read(self.memory.screen(), self.mode(), &|at| in_rom(at).unwrap_or_else(|| peek(at)))
    }

    fn sockets(&self) -> &Sockets {
        &self.sockets
    }

    fn sockets_mut(&mut self) -> &mut Sockets {
        &mut self.sockets
    }
}
