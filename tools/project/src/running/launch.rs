//! A program that is ready to run, and the machine that runs it.

use crate::{Error, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use zxforge_build::{Compilation, Part};
use zxforge_inspect::{DebugInfo, Medium};
use zxforge_machine::{Cartridge, Driver, Loading, Machine, Rom, SavedState, Setup, Snapshot};
use zxforge_model::{AddOns, Computer};
use zxforge_source::{Diagnostic, Sources};
use zxtape::Tape;

/// Where a host keeps the machines' ROMs.
pub trait Roms {
    /// All of a machine's ROM, or else why it cannot be had and what to do.
    fn firmware(&self, computer: Computer) -> Result<Firmware, Box<Diagnostic>>;
}

/// A machine's ROM chips, joined in one image.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Firmware {
    /// The maker's own.
    Stock(Vec<u8>),
    /// Any other.
    Custom(Vec<u8>),
}

/// A machine at the moment of power-on.
pub fn power_on(setup: Setup, roms: &dyn Roms) -> Result<Machine> {
    Ok(match roms.firmware(setup.computer()).map_err(Error::NoRom)? {
        Firmware::Stock(image) => Machine::new(setup, Rom::Stock(&image))?,
        Firmware::Custom(image) => Machine::new(setup, Rom::Custom(&image))?,
    })
}

/// What is to be run, on which machine, and what is known of its sources.
#[derive(Clone)]
pub struct Runnable {
    pub(super) paths: Vec<PathBuf>,
    pub(super) setup: Setup,
    pub(super) add_ons: AddOns,
    pub(super) start: Start,
    /// One that is plugged in while a tape is loaded.
    pub(super) cartridge: Option<Cartridge>,
    /// One that waits in the recorder for a snapshot's program to read.
    pub(super) waiting_tape: Option<Tape>,
    /// Whether all that was built ends up in RAM.
    pub(super) is_patchable: bool,
    pub(super) loading: Loading,
    /// The saved state that it goes on from.
    pub(super) state_path: Option<PathBuf>,
    pub(super) info: Arc<DebugInfo>,
    /// What was built, and from which texts.
    pub(super) parts: Vec<Part>,
    pub(super) compilations: Vec<Compilation>,
    pub(super) sources: Sources,
}

#[derive(Clone)]
pub(super) enum Start {
    Empty,
    From(Medium),
    Resume(Box<SavedState>),
    Snapshot(Arc<Snapshot>),
}

impl Runnable {
    pub(super) fn new(setup: Setup, start: Start) -> Self {
        Self {
            paths: Vec::new(),
            setup,
            add_ons: AddOns::NONE,
            start,
            cartridge: None,
            waiting_tape: None,
            is_patchable: true,
            loading: Loading::Instant,
            state_path: None,
            info: Arc::default(),
            parts: Vec::new(),
            compilations: Vec::new(),
            sources: Sources::default(),
        }
    }

    /// The file that it came from, or the first of several. An empty machine has none.
    pub fn path(&self) -> Option<&Path> {
        self.paths.first().map(PathBuf::as_path)
    }

    /// All the files that it came from.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Its machine.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// What is plugged into that.
    pub fn add_ons(&self) -> AddOns {
        self.add_ons
    }

    /// Where each instruction and each line of BASIC came from.
    pub fn debug_info(&self) -> &Arc<DebugInfo> {
        &self.info
    }

    /// The saved state that it goes on from, if it does.
    pub fn state_path(&self) -> Option<&Path> {
        self.state_path.as_deref()
    }

    /// Whether it goes on from the whole state of a machine, and does not boot.
    pub(super) fn is_resumed(&self) -> bool {
        !matches!(self.start, Start::Empty | Start::From(_))
    }

    pub(super) fn is_cartridge(&self) -> bool {
        matches!(self.start, Start::From(Medium::Cartridge(_)))
    }

    /// Its machine, with its cartridge in or its state restored. A tape is yet to be loaded.
    pub fn boot(&self, roms: &dyn Roms) -> Result<Driver> {
        let machine = self.switch_on(roms)?;
        Ok(if self.is_resumed() { Driver::new(machine) } else { Driver::boot(machine) })
    }

    /// The same before it has run at all.
    pub(super) fn switch_on(&self, roms: &dyn Roms) -> Result<Machine> {
        let mut machine = power_on(self.setup, roms)?;
        machine.fit(self.add_ons)?;
        let path = || self.paths.first().cloned().unwrap_or_default();
        let cartridge = match &self.start {
            Start::Resume(state) => {
                machine.restore_state(state).map_err(|error| Error::State(path(), error))?;
                return Ok(machine);
            }
            Start::Snapshot(snapshot) => {
                machine.restore_snapshot(snapshot).map_err(|error| Error::State(path(), error))?;
                if let Some(tape) = &self.waiting_tape {
                    machine.insert_tape(tape.clone(), self.loading);
                }
                return Ok(machine);
            }
            Start::From(Medium::Cartridge(cartridge)) => Some(cartridge),
            Start::From(Medium::Tape(_)) | Start::Empty => self.cartridge.as_ref(),
        };
        if let Some(cartridge) = cartridge {
            machine.insert_cartridge(cartridge).map_err(|error| Error::Cartridge(path(), error))?;
        }
        Ok(machine)
    }

    pub(super) fn tape(&self) -> Option<&Tape> {
        if let Start::From(Medium::Tape(tape)) = &self.start { Some(tape) } else { None }
    }
}
