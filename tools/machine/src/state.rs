//! A machine's state, to keep in a file.
//!
//! Users store these, so a field never changes its name or its meaning, and a new one has a default.
//! No ROM and no tape is in it, and no absolute time: a restored machine's clock runs on.

use crate::board::AnyBoard;
use crate::{Machine, Setup, spectrum, zx81};
use serde::{Deserialize, Serialize};
use zxforge_model::AddOns;
use zxforge_z80::Cpu;

const VERSION: u32 = 1;

/// The CPU, the RAM and the chips.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedState {
    /// The version of this format.
    zxforge_state: u32,
    /// The machine that it is of.
    pub setup: Setup,
    #[serde(default, skip_serializing_if = "AddOns::is_empty")]
    add_ons: AddOns,
    cpu: Cpu,
    is_running: bool,
    #[serde(default)]
    is_editing: bool,
    board: BoardState,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum BoardState {
    Spectrum(spectrum::State),
    Zx81(zx81::State),
}

/// Why a state cannot be restored. The machine is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum StateError {
    #[error("it was saved by a later zxforge")]
    Newer,
    #[error("it is of another machine: a {} at {} Hz", with_ram(*.0), .0.hz)]
    OtherMachine(Setup),
    #[error("it is damaged")]
    Damaged,
}

/// A Spectrum's name says how much it has.
fn with_ram(setup: Setup) -> String {
    let (size, name) = (format!("{}K ", setup.ram), setup.computer().to_string());
    if name.starts_with(&size) { name } else { size + &name }
}

impl SavedState {
    /// What was plugged into its machine.
    pub fn add_ons(&self) -> AddOns {
        self.add_ons
    }
}

impl Machine {
    /// The state at this moment.
    pub fn save_state(&self) -> SavedState {
        let board = match &self.board {
            AnyBoard::Spectrum(board) => BoardState::Spectrum(board.state()),
            AnyBoard::Zx81(board) => BoardState::Zx81(board.state()),
        };
        SavedState {
            zxforge_state: VERSION,
            setup: self.setup(),
            add_ons: self.add_ons(),
            cpu: self.cpu,
            is_running: self.is_running,
            is_editing: self.is_editing,
            board,
        }
    }

    /// Goes back to a saved state, and plugs in its add-ons.
    pub fn restore_state(&mut self, state: &SavedState) -> Result<(), StateError> {
        if state.zxforge_state > VERSION {
            return Err(StateError::Newer);
        } else if state.setup != self.setup() {
            return Err(StateError::OtherMachine(state.setup));
        }
        let is_sound = match (&self.board, &state.board) {
            (AnyBoard::Spectrum(board), BoardState::Spectrum(saved)) => board.suits(saved),
            (AnyBoard::Zx81(board), BoardState::Zx81(saved)) => board.suits(saved),
            _ => false,
        };
        if !is_sound || self.fit(state.add_ons).is_err() {
            return Err(StateError::Damaged);
        }
        match (&mut self.board, &state.board) {
            (AnyBoard::Spectrum(board), BoardState::Spectrum(saved)) => board.restore(saved)?,
            (AnyBoard::Zx81(board), BoardState::Zx81(saved)) => board.restore(saved),
            _ => return Err(StateError::Damaged),
        }
        self.go_on_from(state.cpu);
        self.is_running = state.is_running;
        self.is_editing = state.is_editing && self.profile().has_menu;
        Ok(())
    }
}
