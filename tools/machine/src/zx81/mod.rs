//! The ZX80's board, and the ZX81's, which adds a line timer, NMI and WAIT.
//!
//! There is no video chip. The CPU runs the display file in the top half of memory; the board
//! takes each character off the bus, hands the CPU a NOP, and shifts the glyph out to the
//! television. An interrupt wired to the refresh address ends each line.

mod memory;
mod state;
mod television;

pub(crate) use state::State;

use crate::board::{Board, Read, Sockets};
use crate::screen::Font;
use crate::stops::StopMap;
use crate::stride::Marks;
use crate::{Flash, Keys, Picture, Screen, Setup};
use memory::Memory;
use television::Television;
use zxforge_model::{AddOn, Charset, INVERSE};
use zxforge_z80::{Bus, Cpu};

const LINE_T_STATES: u64 = 207;
/// The length of the line sync pulse, which is also the NMI pulse.
const SYNC_T_STATES: u64 = 16;
/// From the start of an interrupt's acknowledgement to the line sync that it causes.
const ACKNOWLEDGE_TO_SYNC: u64 = 18;

/// Address lines.
const RAM: u16 = 0x4000;
const DISPLAY: u16 = 0x8000;
const NO_INTERRUPT: u16 = 0x0040;
/// A byte with this bit is not drawn but executed, as HALT is.
const NOT_A_GLYPH: u8 = 0x40;
const NOP: u8 = 0x00;

/// Bits of the keyboard port.
const UNUSED: u8 = 0x20;
const FIFTY_HZ: u8 = 0x40;
const EAR: u8 = 0x80;

#[derive(Clone, Copy)]
pub(crate) struct Design {
    /// Whether lines are timed by the ZX81's ULA, and not only by interrupts.
    pub has_ula: bool,
}

/// The sync logic's counters and flip-flops. Times are T-states since power-on.
#[derive(Clone, Default)]
struct Logic {
    clock: u64,
    last_line_sync: u64,
    next_line_sync: u64,
    /// When the vertical sync that is now on began.
    vertical_sync: Option<u64>,
    /// Which row of the glyphs is being drawn.
    glyph_row: u8,
    nmi_enabled: bool,
    nmi_due: bool,
    refresh: u16,
}

#[derive(Clone)]
pub(crate) struct Zx81 {
    design: Design,
    setup: Setup,
    memory: Memory,
    logic: Logic,
    /// A frame here is only a slice of time: the program makes pictures when it likes.
    frame_end: u64,
    /// When the present run ends.
    run_end: u64,
    television: Television,
    sockets: Sockets,
}

impl Zx81 {
    pub fn new(design: Design, setup: Setup, rom: &[u8], sockets: Sockets) -> Box<Self> {
        Box::new(Self {
            design,
            setup,
            memory: Memory::new(rom, setup.ram),
            logic: Logic::default(),
            frame_end: 0,
            run_end: 0,
            television: Television::new(setup.hz),
            sockets,
        })
    }

    /// Lets the line syncs up to `t` happen.
    #[inline]
    fn sync_until(&mut self, t: u64) {
        while self.logic.next_line_sync <= t {
            self.line_sync();
        }
    }

    #[inline(never)]
    fn line_sync(&mut self) {
        let logic = &mut self.logic;
        logic.last_line_sync = logic.next_line_sync;
        logic.next_line_sync =
            if self.design.has_ula { logic.last_line_sync + LINE_T_STATES } else { u64::MAX };
        logic.glyph_row = if logic.vertical_sync.is_some() { 0 } else { (logic.glyph_row + 1) % 8 };
        logic.nmi_due |= logic.nmi_enabled;
        self.television.line_sync();
    }

    fn nmi_pulse_end(&self) -> u64 {
        if self.logic.nmi_enabled { self.logic.last_line_sync + SYNC_T_STATES } else { 0 }
    }

    /// A machine cycle. WAIT holds its second T-state until any NMI pulse is over.
    #[inline]
    fn cycle(&mut self, t_states: u64) {
        let second = self.logic.clock + 1;
        self.sync_until(second);
        self.logic.clock = second.max(self.nmi_pulse_end()) + t_states - 1;
    }

    #[inline(never)]
    fn draw(&mut self, code: u8, refresh: u16) {
        // With I in RAM the board has no say in the address, which gives true high resolution.
        let in_font =
            refresh & 0xFE00 | u16::from(code & 0x3F) << 3 | u16::from(self.logic.glyph_row);
        let pixels = self.peek(if self.memory.is_rom(refresh) { in_font } else { refresh });
        let pixels = if code & INVERSE == 0 { pixels } else { !pixels };
        self.television.draw(
            self.logic.clock - self.logic.last_line_sync,
            pixels,
            self.logic.glyph_row,
        );
    }

    #[inline]
    fn note(&mut self, read: Read) {
        (self.sockets.read, self.run_end) = (Some(read), 0);
    }

    #[expect(clippy::inline_always, reason = "it follows every instruction")]
    #[inline(always)]
    fn is_run_over(&mut self, iff1: bool) -> bool {
        // Interrupts are sampled at the start of an instruction's last T-state.
        self.sync_until(self.logic.clock - 1);
        self.logic.nmi_due || self.interrupt_is_due(iff1) || self.logic.clock >= self.run_end
    }

    fn interrupt_is_due(&self, iff1: bool) -> bool {
        iff1 && self.logic.refresh & NO_INTERRUPT == 0
    }
}

impl Bus for Zx81 {
    #[inline]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.cycle(4);
        self.logic.refresh = refresh;
        if address & DISPLAY == 0 {
            return self.peek(address);
        }
        // A large RAM pack leaves the opcodes of the top 16K to the display file that they echo.
        let byte = self.peek(if address & RAM == 0 { address } else { address & !DISPLAY });
        if byte & NOT_A_GLYPH != 0 {
            return byte;
        }
        self.draw(byte, refresh);
        NOP
    }

    /// HALT keeps WAIT off, so the CPU meets the end of the NMI pulse to the T-state.
    fn halted_fetch(&mut self, _address: u16, refresh: u16) {
        self.logic.clock += 4;
        self.logic.refresh = refresh;
    }

    fn acknowledge(&mut self, refresh: u16) -> u8 {
        self.sync_until(self.logic.clock);
        self.logic.next_line_sync = self.logic.clock + ACKNOWLEDGE_TO_SYNC;
        self.logic.clock += 6;
        self.logic.refresh = refresh;
        0xFF
    }

    #[expect(clippy::inline_always, reason = "left to itself, the compiler calls it")]
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(3);
        if self.sockets.watches_memory(address) {
            std::hint::cold_path();
            self.note(Read::Memory(address));
        }
        self.peek(address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(3);
        self.poke(address, value);
    }

    #[inline]
    fn idle(&mut self, _address: u16, t_states: u8) {
        self.logic.clock += u64::from(t_states);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.cycle(4);
        if port & 1 != 0 {
            return 0xFF;
        }
        if self.sockets.watches_ports {
            self.note(Read::Port(port));
        }
        if !self.logic.nmi_enabled {
            self.logic.vertical_sync.get_or_insert(self.logic.clock);
        }
        let ear = if self.sockets.deck.read(self.logic.clock) == Some(true) { EAR } else { 0 };
        self.sockets.keys.scan(port) | UNUSED | ear | if self.setup.hz == 50 { FIFTY_HZ } else { 0 }
    }

    fn output(&mut self, port: u16, _value: u8) {
        self.cycle(4);
        if let Some(start) = self.logic.vertical_sync.take() {
            self.logic.glyph_row = 0;
            self.television.vertical_sync(start..self.logic.clock);
        }
        if port & 2 == 0 {
            self.logic.nmi_enabled = false;
        } else if port & 1 == 0 && self.design.has_ula && !self.logic.nmi_enabled {
            self.logic.nmi_enabled = true;
            self.logic.nmi_due |= self.logic.clock < self.nmi_pulse_end();
        }
    }
}

impl Board for Zx81 {
    fn now(&self) -> u64 {
        self.logic.clock
    }

    fn interrupt(&mut self, cpu: &mut Cpu) -> bool {
        if self.logic.nmi_due && cpu.nmi(self) {
            self.logic.nmi_due = false;
            return true;
        }
        self.interrupt_is_due(cpu.iff1) && cpu.interrupt(self)
    }

    fn can_interrupt(&self, cpu: &Cpu) -> bool {
        cpu.iff1 || self.logic.nmi_enabled || self.logic.nmi_due
    }

    fn run(&mut self, cpu: &mut Cpu, until: u64, stops: &StopMap) {
        self.run_end = until.min(self.frame_end);
        cpu.run(
            self,
            #[inline(always)]
            |board, pc, iff1| board.is_run_over(iff1) || stops[usize::from(pc)],
        );
    }

    fn stride(&mut self, cpu: &mut Cpu, until: u64, stops: &StopMap, marks: &Marks) {
        self.run_end = until.min(self.frame_end);
        cpu.run(self, |board, pc, iff1| {
            board.is_run_over(iff1)
                || stops[usize::from(pc)]
                || marks.end_at(pc, |at| board.peek(at))
        });
    }

    fn turn_frame(&mut self) -> bool {
        let is_over = self.logic.clock >= self.frame_end;
        if is_over {
            self.frame_end = self.logic.clock + self.television.frame_t_states();
        }
        is_over
    }

    #[inline]
    fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }

    #[inline]
    fn poke(&mut self, address: u16, value: u8) {
        if let Some(writes) = &mut self.sockets.writes {
            writes.push(address);
        }
        self.memory.write(address, value);
    }

    fn rom_at(&self, address: u16) -> Option<usize> {
        self.memory.is_rom(address).then_some(0)
    }

    fn fit(&mut self, add_on: AddOn) {
        if add_on == AddOn::LowRam {
            self.memory.fit_low_ram();
        }
    }

    fn is_display(&self, address: u16) -> bool {
        address & DISPLAY != 0
    }

    fn keys_on(&self, port: u16) -> Keys {
        if port & 1 == 0 { Keys::on_keyboard_port(port) } else { Keys::NONE }
    }

    fn has_picture(&self) -> bool {
        self.television.is_locked(self.now())
    }

    fn picture(&self, _: Flash) -> Picture {
        self.television.picture(self.now())
    }

    /// The font is the last 512 bytes of the ROM.
    fn screen(&self, _peek: &dyn Fn(u16) -> u8) -> Screen {
        let rom = self.memory.rom();
        let (glyphs, _) = rom[rom.len() - 512..].as_chunks::<8>();
        let glyph = |code: u8| {
            let plain = glyphs[usize::from(code & !INVERSE)];
            if code & INVERSE == 0 { plain } else { plain.map(|row| !row) }
        };
        let charset: Charset = self.setup.model.charset();
        let font: Font = charset.characters().map(|(code, c)| (glyph(code), c)).collect();
        self.television.screen(self.now(), &font)
    }

    fn sockets(&self) -> &Sockets {
        &self.sockets
    }

    fn sockets_mut(&mut self) -> &mut Sockets {
        &mut self.sockets
    }
}
