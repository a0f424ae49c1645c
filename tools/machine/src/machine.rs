//! A whole computer.

use crate::board::{AnyBoard, Board, Sockets};
use crate::compiled::{Repertoire, Trail};
use crate::deck::Deck;
use crate::layout::Layout;
use crate::listening::Ear;
use crate::profile::{Hardware, Landmark, Profile, RAM_START};
use crate::sound::Change;
use crate::spectrum::Spectrum;
use crate::stops::{Progress, Stop, StopMap, Stops};
use crate::zx81::Zx81;
use crate::{
    Cartridge, CartridgeError, Flash, Keys, Loading, Picture, Report, Rom, Screen, Setup,
    SetupError, Touch, editor128,
};
use std::sync::Arc;
use std::time::Duration;
use zxforge_model::{AddOn, AddOnError, AddOns, Computer, Model};
use zxforge_z80::Cpu;
use zxtape::Tape;

const NANOSECONDS: u128 = 1_000_000_000;

/// Why [`Machine::advance`] came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Only time has passed.
    Ran,
    /// The CPU has taken an interrupt, and is at its handler.
    Interrupt,
    /// The time of one television frame is over.
    Frame,
    /// BASIC is about to run this line, or to go on with it after RETURN or NEXT.
    Line(u16),
    /// BASIC has stopped.
    Stopped(Report),
    /// The editor, INPUT or PAUSE is waiting for a key.
    Waiting,
    /// It has got one.
    KeyTaken,
    /// A program is about to read the keyboard or a joystick, with INKEY$ or in another way through the ROM.
    Polling,
    /// The ROM has begun to look for a block on the tape, or has been given it at once.
    Loading,
    /// The CPU is at an address given to [`Machine::set_breakpoint`] or [`Machine::set_tripwires`].
    /// If the address means something in the ROM too, that event comes next.
    Breakpoint(u16),
}

/// A computer, with its keyboard, television and cassette recorder.
#[derive(Clone)]
pub struct Machine {
    /// The processor.
    pub cpu: Cpu,
    pub(crate) board: AnyBoard,
    pub(crate) layout: Arc<Layout>,
    pub(crate) report: Option<Report>,
    /// Whether a program has started, and not stopped.
    pub(crate) is_running: bool,
    /// Whether a direct command has started, and not ended.
    pub(crate) is_obeying: bool,
    /// Whether the 128K's editor or its menu is in charge.
    pub(crate) is_editing: bool,
    pub(crate) ear: Ear,
    setup: Setup,
    profile: &'static Profile,
    add_ons: AddOns,
    pub(crate) stops: Stops,
    pub(crate) repertoire: Repertoire,
    pub(crate) touch: Option<Touch>,
}

impl Machine {
    /// A machine at the moment of power-on.
    pub fn new(setup: Setup, rom: Rom) -> Result<Self, SetupError> {
        let Setup { model, .. } = setup.check()?;
        let profile = Profile::of(setup.computer());
        let (image, roms) = match rom {
            Rom::Stock(image) => (image, profile.roms),
            Rom::Custom(image) => (image, &[][..]),
        };
        if image.len() != profile.rom_size {
            return Err(SetupError::RomSize {
                model,
                expected: profile.rom_size,
                found: image.len(),
            });
        }
        let sockets = Sockets::new(Deck::new(profile.clock_hz, profile.tape.leader));
        let board = match profile.hardware {
            Hardware::Spectrum(design) => AnyBoard::Spectrum(Spectrum::new(design, image, sockets)),
            Hardware::Zx81(design) => AnyBoard::Zx81(Zx81::new(design, setup, image, sockets)),
        };
        Ok(Self {
            cpu: Cpu::new(),
            board,
            layout: Layout::new(profile, image).into(),
            report: None,
            is_running: false,
            is_obeying: false,
            is_editing: false,
            ear: Ear::default(),
            setup,
            profile,
            add_ons: AddOns::NONE,
            stops: Stops::new(roms),
            repertoire: Repertoire::default(),
            touch: None,
        })
    }

    /// Plugs these in, beside any that it has.
    pub fn fit(&mut self, add_ons: AddOns) -> Result<(), AddOnError> {
        for add_on in add_ons.check(self.computer())?.iter() {
            self.board.fit(add_on);
            self.note(Touch::Other);
        }
        self.add_ons = self.add_ons.with(add_ons);
        Ok(())
    }

    /// Takes up a state that has come from outside, in which nothing is known of BASIC.
    pub(crate) fn go_on_from(&mut self, cpu: Cpu) {
        (self.cpu, self.report, self.stops.progress) = (cpu, None, Progress::default());
        (self.is_running, self.is_obeying, self.is_editing) = (false, false, false);
        self.find_compiled();
        self.note(Touch::Other);
    }

    /// Runs until something happens, and at the latest to the first instruction that ends at or
    /// after the T-state `until`. With `until` in the past, it takes a single step. Where several
    /// things happen at one moment, each call gives the next, and no time passes.
    pub fn advance(&mut self, until: u64) -> Event {
        self.advance_by(|board, cpu, stops| board.run(cpu, until, stops))
    }

    #[inline]
    pub(crate) fn advance_by(
        &mut self,
        run: impl FnOnce(&mut dyn Board, &mut Cpu, &StopMap),
    ) -> Event {
        if let Some(event) = self.due_event() {
            return event;
        }
        if self.board.turn_frame() {
            self.end_tape_frame();
            return Event::Frame;
        }
        let stop = self.stops.place_of(&self.cpu);
        if self.board.interrupt(&mut self.cpu) {
            if let Some(stop) = stop {
                self.stops.interrupt(stop);
            }
            self.stops.arrive(&self.cpu);
            return Event::Interrupt;
        }
        run(&mut *self.board, &mut self.cpu, self.stops.map());
        self.stops.arrive(&self.cpu);
        self.due_event().unwrap_or(Event::Ran)
    }

    /// What is still to be said of the address that the CPU is at.
    #[inline]
    pub(crate) fn due_event(&mut self) -> Option<Event> {
        if self.stops.has_arrived() { self.take_due_event() } else { None }
    }

    #[inline(never)]
    fn take_due_event(&mut self) -> Option<Event> {
        match self.stops.take_due(self.cpu.pc)? {
            Stop::Breakpoint => Some(Event::Breakpoint(self.cpu.pc)),
            Stop::Landmark => match self.landmark() {
                Some(landmark) => self.pass(landmark),
                None => self.pass_sites(),
            },
        }
    }

    /// The landmark that the CPU is at, in the ROM that is in view.
    pub(crate) fn landmark(&self) -> Option<Landmark> {
        self.stops.landmark_at(self.board.rom_at(self.cpu.pc)?, self.cpu.pc)
    }

    fn pass(&mut self, landmark: Landmark) -> Option<Event> {
        Some(match landmark {
            Landmark::Load => {
                // A replay loads it for itself.
                let touch = self.touch;
                self.trap_load();
                self.touch = touch;
                Event::Loading
            }
            Landmark::Save => {
                self.trap_save();
                Event::Ran
            }
            Landmark::Line => {
                (self.report, self.is_running, self.is_editing) = (None, true, false);
                self.find_compiled();
                // The lines that start compiled code are not the program's own.
                let line = Event::Line(self.peek_word(self.profile().basic.ppc));
                self.compiled().is_none().then_some(line)?
            }
            Landmark::Report => {
                (self.is_running, self.is_obeying) = (false, false);
                self.stops.progress.trail = Trail::default();
                Event::Stopped(*self.report.insert(Report::read(self)))
            }
            Landmark::Waiting => Event::Waiting,
            Landmark::Editing => {
                self.is_editing = true;
                editor128::has_no_key(self).then_some(Event::Waiting)?
            }
            Landmark::KeyTaken => Event::KeyTaken,
            Landmark::Polling(ask) => ask(self).map(|_| Event::Polling)?,
            Landmark::SavePrompt => Event::Polling,
            Landmark::Command => {
                (self.report, self.is_obeying, self.is_editing) = (None, true, false);
                return None;
            }
            Landmark::Editor | Landmark::Menu => {
                (self.is_running, self.is_obeying) = (false, false);
                self.stops.progress.trail = Trail::default();
                self.is_editing = matches!(landmark, Landmark::Menu);
                return None;
            }
        })
    }

    /// Makes [`Machine::advance`] come back whenever the CPU reaches an address, or no longer.
    pub fn set_breakpoint(&mut self, address: u16, set: bool) {
        self.stops.set_breakpoint(address, set);
    }

    /// The model and its options.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The model.
    pub fn model(&self) -> Model {
        self.setup.model
    }

    /// The machine that its model and its RAM make.
    pub fn computer(&self) -> Computer {
        self.setup.computer()
    }

    /// What has been plugged in.
    pub fn add_ons(&self) -> AddOns {
        self.add_ons
    }

    /// Whether it runs the maker's ROM, and so can tell what BASIC is doing.
    pub fn has_stock_rom(&self) -> bool {
        self.stops.has_landmarks()
    }

    pub(crate) fn profile(&self) -> &'static Profile {
        self.profile
    }

    /// T-states in a second.
    pub fn clock_hz(&self) -> u32 {
        self.profile().clock_hz
    }

    /// T-states since power-on.
    pub fn now(&self) -> u64 {
        self.board.now()
    }

    /// The T-state at which `duration` from now will be over.
    pub fn after(&self, duration: Duration) -> u64 {
        self.now().saturating_add(self.t_states(duration))
    }

    /// The machine time from an earlier T-state to now.
    pub fn since(&self, earlier: u64) -> Duration {
        self.duration(self.now().saturating_sub(earlier))
    }

    pub(crate) fn t_states(&self, duration: Duration) -> u64 {
        let t_states = duration.as_nanos() * u128::from(self.clock_hz()) / NANOSECONDS;
        t_states.try_into().unwrap_or(u64::MAX)
    }

    pub(crate) fn duration(&self, t_states: u64) -> Duration {
        Duration::from_secs_f64(t_states as f64 / f64::from(self.clock_hz()))
    }

    /// Whether an address is among those of the machine's own ROM.
    pub fn is_rom(&self, address: u16) -> bool {
        address < RAM_START && !self.is_low_ram(address)
    }

    fn is_low_ram(&self, address: u16) -> bool {
        self.spectrum().is_none() && self.board.rom_at(address).is_none()
    }

    /// Whether the CPU is running the maker's ROM, and not a cartridge in its place.
    pub(crate) fn is_in_stock_rom(&self) -> bool {
        let pc = self.cpu.pc;
        self.has_stock_rom() && self.is_rom(pc) && self.board.rom_at(pc).is_some()
    }

    /// Whether the CPU is making a ZX80's or ZX81's picture when it runs at an address.
    pub fn is_display(&self, address: u16) -> bool {
        self.board.is_display(address)
    }

    /// The byte that the CPU would read. Where the 128K's editor has put its own page in place of
    /// BASIC's, it is the byte that a program would read.
    pub fn peek(&self, address: u16) -> u8 {
        if self.is_behind_editor(address) {
            return self.peek_behind_editor(address);
        }
        self.board.peek(address)
    }

    /// Two bytes, low first.
    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// `length` bytes from `address` up.
    pub fn peek_bytes(&self, address: u16, length: usize) -> Vec<u8> {
        (0..length).map(|offset| self.peek(address.wrapping_add(offset as u16))).collect()
    }

    /// Writes bytes from `address` up, to where [`Machine::peek`] reads. ROM stays as it is.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.note(Touch::Other);
        for (offset, &byte) in bytes.iter().enumerate() {
            match address.wrapping_add(offset as u16) {
                address if self.is_behind_editor(address) => self.poke_behind_editor(address, byte),
                address => self.board.poke(address, byte),
            }
        }
    }

    /// How BASIC stopped, until it runs another line or command.
    pub fn report(&self) -> Option<Report> {
        self.report
    }

    /// Holds these keys down and lets go of all others.
    pub fn set_keys(&mut self, keys: Keys) {
        self.note(Touch::Keys(keys));
        let wired = self.wired(keys);
        let sockets = self.board.sockets_mut();
        sockets.keys = wired;
        if keys != Keys::NONE {
            sockets.deck.stop_if_unheard();
        }
    }

    /// What the board sees when `keys` are down.
    pub(crate) fn wired(&self, keys: Keys) -> Keys {
        let has_stick = self.profile().has_sticks || self.add_ons.contains(AddOn::Kempston);
        if has_stick { keys } else { keys.with_cursor_stick() }
    }

    /// Puts a tape in the recorder, which plays when the machine listens.
    pub fn insert_tape(&mut self, tape: Tape, loading: Loading) {
        self.note(Touch::Other);
        self.board.sockets_mut().deck.insert(tape, loading);
    }

    /// Swaps the tape for another with the same blocks, wound to the same block.
    pub fn replace_tape(&mut self, tape: Tape) {
        self.note(Touch::Other);
        self.board.sockets_mut().deck.replace(tape);
    }

    /// Whether a BASIC program has started, and not stopped.
    pub fn is_running_program(&self) -> bool {
        self.is_running
    }

    /// Whether pulses are coming from the tape, and a loader is listening to them.
    pub fn is_reading_tape(&self) -> bool {
        let deck = &self.board.sockets().deck;
        deck.is_playing() && deck.is_listened_to()
    }

    /// Whether a loader is listening to a tape that has ended.
    pub fn is_waiting_for_tape(&self) -> bool {
        let deck = &self.board.sockets().deck;
        !deck.is_playing() && deck.is_listened_to()
    }

    /// All that has been saved through the ROM.
    pub fn saved(&self) -> Tape {
        self.board.sockets().deck.saved.iter().cloned().collect()
    }

    /// Plugs a cartridge into a TS2068, which looks for one only at power-on.
    pub fn insert_cartridge(&mut self, cartridge: &Cartridge) -> Result<(), CartridgeError> {
        self.note(Touch::Other);
        self.minding_rom(|machine| machine.board.insert(cartridge))
    }

    /// The last whole picture on the television.
    pub fn picture(&self, flash: Flash) -> Picture {
        self.board.picture(flash)
    }

    /// The screen as characters.
    pub fn screen(&self) -> Screen {
        self.board.screen(&|address| self.peek(address))
    }

    /// The changes of sound since the last call, each with its T-state. The first call starts them.
    pub fn take_sound(&mut self) -> Vec<(u64, Change)> {
        self.board.sockets_mut().sound.replace(Vec::new()).unwrap_or_default()
    }
}
