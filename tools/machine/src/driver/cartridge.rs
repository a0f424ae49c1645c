//! Tapes and commands for a machine that has a cartridge in it.

use super::{Driver, Observer, Timeout};
use crate::stops::Stops;
use crate::{Event, Keys, Machine, Untypeable};
use std::time::Duration;
use zxforge_media::cartridge::{Bank, CHUNK_SIZE};

/// How long a cartridge's program may take to ask for the tape, or to end.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long another BASIC takes to test the memory and start.
const RESTART: Duration = Duration::from_secs(3);
/// How long an editor may take to put a key in its line.
const ECHO: Duration = Duration::from_millis(300);
/// `OUT 244,3`, which is how an owner pages in a Spectrum's ROM that does not start by itself.
const PAGE_IN: &[u8] = b"\xDF244,3";

/// Where a ROM spells LOAD, as each that comes from Sinclair's BASIC does in its first chunk.
fn load_keyword(rom: &[u8]) -> Option<usize> {
    rom.windows(4).position(|word| word == b"LOA\xC4")
}

impl Machine {
    /// Whether a cartridge is plugged in.
    pub fn has_cartridge(&self) -> bool {
        self.cartridge().chunks().next().is_some()
    }

    /// Makes a change that may put another ROM in the maker's place, where no landmark would hold.
    pub(crate) fn minding_rom<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let layout = |machine: &Self| load_keyword(&machine.peek_bytes(0, CHUNK_SIZE));
        let (before, result) = (layout(self), change(self));
        if layout(self) != before {
            self.stops = Stops::new(&[]);
        }
        result
    }

    /// The bank in which the cartridge has a BASIC of its own.
    pub(super) fn bank_of_other_basic(&self) -> Option<Bank> {
        let cartridge = self.cartridge();
        let mut first_chunks = cartridge.chunks().filter(|&(_, number, ..)| number == 0);
        first_chunks.find(|(.., bytes)| load_keyword(bytes).is_some()).map(|(bank, ..)| bank)
    }

    /// A set bit for each chunk that is paged in.
    fn paged_chunks(&self) -> u8 {
        self.chips().map_or(0, |chips| chips.port_f4)
    }
}

impl<O: Observer> Driver<O> {
    /// Another BASIC has no landmarks, so its editor is known by what it does with a key.
    pub(super) fn wait_for_other_editor(&mut self, limit: Duration) -> Result<(), Timeout> {
        let deadline = self.deadline(limit);
        loop {
            let is_ready = !self.machine.is_reading_tape() && self.would_edit();
            // The copy may have reached the editor only at the end of its time.
            self.run_for(ECHO);
            if is_ready {
                return Ok(());
            } else if self.advance_to(deadline).is_none() {
                return Err(Timeout(limit));
            }
        }
    }

    /// Whether a digit that was pressed now would open the line that is being edited.
    fn would_edit(&self) -> bool {
        const DIGIT: u8 = b'7';
        let e_line = self.machine.profile().basic.e_line;
        let has_digit = |machine: &Machine| machine.peek(machine.peek_word(e_line)) == DIGIT;
        let mut future = self.future();
        future.hold_now(Keys::labelled(DIGIT.into()).unwrap_or(Keys::NONE), Driver::TAP);
        future.run_for(ECHO);
        !has_digit(&self.machine) && has_digit(&future.machine)
    }

    /// Runs until a cartridge has left BASIC ready for LOAD, if it is going to. If not, its own
    /// program is in charge, and the tape is for that to read when it likes.
    pub(super) fn reach_basic(&mut self) -> Result<bool, Untypeable> {
        if !self.machine.has_cartridge() {
            return Ok(true);
        }
        if let Some(bank) = self.machine.bank_of_other_basic() {
            if bank == Bank::Dock && self.machine.paged_chunks() & 1 == 0 {
                self.enter(PAGE_IN)?;
            }
            self.run_for(RESTART);
            return Ok(true);
        }
        // Code in the cartridge may wait for a key just as the editor does.
        let is_editor = |machine: &Machine, event| {
            event == Event::Waiting
                && !machine.is_running
                && !machine.is_obeying
                && machine.paged_chunks() == 0
        };
        let wants_tape =
            |machine: &Machine, event| event == Event::Loading || machine.is_reading_tape();
        let mut future = self.future();
        let next = future.wait(PATIENCE, |it, event| is_editor(it, event) || wants_tape(it, event));
        Ok(next == Ok(Event::Waiting) && self.wait(PATIENCE, is_editor).is_ok())
    }
}
