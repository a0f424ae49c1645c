//! A machine's state, to keep in a file.
//!
//! Users store these, so a field never changes its name or its meaning, and a new one has a default.
//! No ROM and no tape is in it, and no absolute time: a restored machine's clock runs on.

use crate::board::AnyBoard;
use crate::stops::Progress;
use crate::{Machine, Setup, Touch, spectrum, zx81};
use serde::{Deserialize, Serialize};
use zxforge_z80::Cpu;

const VERSION: u32 = 1;

/// The CPU, the RAM and the chips.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedState {
    /// The version of this format.
    zxforge_state: u32,
    /// The machine that it is of.
    pub setup: Setup,
    cpu: Cpu,
    is_running: bool,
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
    #[error("it is of another machine: a {}K {} at {} Hz", .0.ram, .0.model, .0.hz)]
    OtherMachine(Setup),
    #[error("it is damaged")]
    Damaged,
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
            cpu: self.cpu,
            is_running: self.is_running,
            board,
        }
    }

    /// Goes back to a saved state.
    pub fn restore_state(&mut self, state: &SavedState) -> Result<(), StateError> {
        if state.zxforge_state > VERSION {
            return Err(StateError::Newer);
        } else if state.setup != self.setup() {
            return Err(StateError::OtherMachine(state.setup));
        }
        match (&mut self.board, &state.board) {
            (AnyBoard::Spectrum(board), BoardState::Spectrum(saved)) => board.restore(saved)?,
            (AnyBoard::Zx81(board), BoardState::Zx81(saved)) => board.restore(saved)?,
            _ => return Err(StateError::Damaged),
        }
        (self.cpu, self.is_running, self.report) = (state.cpu, state.is_running, None);
        (self.stops.progress, self.is_obeying) = (Progress::default(), false);
        self.note(Touch::Other);
        Ok(())
    }
}
