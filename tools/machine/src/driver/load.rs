//! Loads a tape by typing the ROM's own command, or from the 128K's menu.

use super::menu::Item;
use super::{Driver, Observer};
use crate::profile::{RAM_START, TapeScheme};
use crate::setup::family_name;
use crate::{Event, Loading, Machine, Report, Untypeable};
use std::time::Duration;
use zxforge_model::Model;
use zxtape::{Block, FileKind, RomData, Tape, Zx8x};

/// How long a machine may search after its tape has stopped.
const PATIENCE: Duration = Duration::from_secs(3);
/// The Spectrum's keyword.
const CODE: u8 = 0xAF;

/// Why a tape did not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum LoadError {
    #[error("the tape ended, or played nothing new, before the {} found a program on it", family_name(*.0))]
    NothingFound(Model),
    #[error(
        "the program is {bytes} bytes with its system variables, which is too large for {ram}K of RAM"
    )]
    TooLarge { bytes: usize, ram: u8 },
    #[error("loading stopped with {0}")]
    Stopped(Report),
    #[error(transparent)]
    Untypeable(#[from] Untypeable),
}

impl<O: Observer> Driver<O> {
    /// Loads the first program, or else the first code, and says whether it started by itself.
    /// If it did, the machine is at the start of its first line. A cartridge's program that is
    /// running is left to read the tape for itself.
    pub fn load(&mut self, tape: Tape, loading: Loading) -> Result<bool, LoadError> {
        let needs_run = first_program_needs_run(&tape);
        if !self.offer(tape, loading)? {
            return Ok(true);
        }
        let has_started = self.wait_until_loaded()?;
        // Another BASIC does not say what it is doing, and so always seems to have started.
        let is_in_doubt = needs_run && self.machine.bank_of_other_basic().is_some();
        Ok(has_started && !(is_in_doubt && self.wait_for_editor(PATIENCE).is_ok()))
    }

    /// Puts a tape in and types the command that loads it, but does not wait.
    pub fn begin_loading(&mut self, tape: Tape, loading: Loading) -> Result<(), LoadError> {
        self.offer(tape, loading).map(drop)
    }

    /// The same, and says whether there was a BASIC to type it to.
    fn offer(&mut self, tape: Tape, loading: Loading) -> Result<bool, LoadError> {
        self.check_size(&tape)?;
        self.raise_ramtop()?;
        let is_code = holds_only_code(&tape);
        let mut command = self.machine.profile().basic.load_command.to_vec();
        command.extend(is_code.then_some(CODE));
        self.machine.insert_tape(tape, loading);
        let has_basic = self.reach_basic()?;
        if has_basic && (is_code || !self.choose(Item::TapeLoader)) {
            self.enter(&command)?;
        }
        Ok(has_basic)
    }

    /// A ZX81's ROM looks for no more than 16K, so the owner of more tells it before loading.
    fn raise_ramtop(&mut self) -> Result<(), Untypeable> {
        const RAMTOP: u16 = 16388;
        const AT_MOST: u16 = 0x8000;
        const POKE: u8 = 0xF4;
        const NEW: u8 = 0xE6;
        let machine = &self.machine;
        let end = u16::try_from(ram_end(machine)).unwrap_or(u16::MAX);
        let is_zx81 = machine.profile().tape.scheme == TapeScheme::Image(Zx8x::Zx81);
        if !is_zx81 || !machine.has_stock_rom() || end <= AT_MOST {
            return Ok(());
        }
        if machine.peek_word(RAMTOP) == AT_MOST {
            let charset = machine.model().charset();
            for (address, byte) in (RAMTOP..).zip(end.to_le_bytes()).filter(|&(_, byte)| byte > 0) {
                let operands = format!("{address},{byte}");
                let operands = operands.chars().filter_map(|c| charset.to_code(c));
                self.enter(&[POKE].into_iter().chain(operands).collect::<Vec<_>>())?;
            }
            self.enter(&[NEW])?;
        }
        Ok(())
    }

    /// Loads a tape, and types RUN unless it starts by itself or has no program.
    pub fn start(&mut self, tape: Tape, loading: Loading) -> Result<(), LoadError> {
        let has_program = !holds_only_code(&tape);
        if !self.load(tape, loading)? && has_program {
            self.enter(self.machine.profile().basic.run_command)?;
        }
        Ok(())
    }

    fn wait_until_loaded(&mut self) -> Result<bool, LoadError> {
        let mut has_begun = false;
        loop {
            // Above zero if the machine is mostly in a loader.
            let mut in_loader = 0;
            let waited = self.wait(PATIENCE, |machine, event| {
                has_begun |= event == Event::Loading;
                if event == Event::Frame {
                    in_loader += if is_in_loader(machine) { 1 } else { -1 };
                }
                has_begun && matches!(event, Event::Line(_) | Event::Stopped(_) | Event::Waiting)
            });
            let deck = &self.machine.board.sockets().deck;
            return match waited {
                Ok(Event::Stopped(report)) if report.is_error() => Err(LoadError::Stopped(report)),
                Ok(event) => Ok(matches!(event, Event::Line(_))),
                Err(_) if in_loader > 0 && deck.is_worth_waiting_for() => continue,
                Err(_) if in_loader > 0 && deck.is_playing() || self.has_run_out_of_tape() => {
                    Err(LoadError::NothingFound(self.machine.model()))
                }
                // The block brought machine code that took over, or the ROM is not one that we know.
                Err(_) => Ok(true),
            };
        }
    }

    /// Whether a loader is listening to a tape that has ended, and is going to go on listening. A
    /// loop that waits for a key straight after the last block is at first taken for the loader.
    pub fn has_run_out_of_tape(&self) -> bool {
        const SECOND_LOOK: Duration = Duration::from_millis(500);
        self.machine.is_waiting_for_tape() && {
            let mut future = self.future();
            future.run_for(SECOND_LOOK);
            future.machine.is_waiting_for_tape()
        }
    }

    /// A ZX80 or ZX81 loads over its own stack and crashes, which would explain nothing.
    fn check_size(&self, tape: &Tape) -> Result<(), LoadError> {
        let (family, image) = match tape.blocks.iter().find_map(Block::rom_data) {
            Some(RomData::Zx80 { image }) => (Zx8x::Zx80, image),
            Some(RomData::Zx81 { image, .. }) => (Zx8x::Zx81, image),
            _ => return Ok(()),
        };
        if self.machine.profile().tape.scheme != TapeScheme::Image(family) {
            return Ok(());
        }
        let length = family.loaded_length(image).unwrap_or(image.len());
        let (bytes, ram) =
            (usize::from(family.origin() - RAM_START) + length, self.machine.setup().ram);
        if usize::from(RAM_START) + bytes > ram_end(&self.machine) {
            Err(LoadError::TooLarge { bytes, ram })
        } else {
            Ok(())
        }
    }
}

/// The address after the last of the RAM.
fn ram_end(machine: &Machine) -> usize {
    (usize::from(RAM_START) + usize::from(machine.setup().ram) * 1024).min(0x1_0000)
}

/// The ROM's loader does not listen all the time: it sits out the first second of any signal.
fn is_in_loader(machine: &Machine) -> bool {
    machine.is_reading_tape() || machine.is_in_stock_rom() && !machine.cpu.iff1
}

fn first_program_needs_run(tape: &Tape) -> bool {
    let mut headers = tape.blocks.iter().filter_map(|block| block.packet()?.header());
    headers.find(|it| it.kind == FileKind::Program).is_some_and(|it| it.autostart().is_none())
}

fn holds_only_code(tape: &Tape) -> bool {
    let kinds: Vec<_> =
        tape.blocks.iter().filter_map(|block| Some(block.packet()?.header()?.kind)).collect();
    kinds.contains(&FileKind::Code) && !kinds.contains(&FileKind::Program)
}
