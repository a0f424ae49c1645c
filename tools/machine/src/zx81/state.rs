//! The board's part of a saved state.

use super::memory::LOW_RAM_SIZE;
use super::{Logic, Zx81};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    t_states_since_line_sync: u16,
    /// A ZX80 has none coming, until an interrupt.
    t_states_to_line_sync: Option<i16>,
    in_vertical_sync: bool,
    glyph_row: u8,
    nmi_enabled: bool,
    nmi_due: bool,
    refresh: u16,
    #[serde(with = "hex")]
    ram: Vec<u8>,
    /// From 8K to 16K.
    #[serde(default, with = "hex", skip_serializing_if = "Vec::is_empty")]
    low_ram: Vec<u8>,
}

impl Zx81 {
    pub fn state(&self) -> State {
        let Logic {
            clock,
            last_line_sync,
            next_line_sync,
            glyph_row,
            nmi_enabled,
            nmi_due,
            refresh,
            ..
        } = self.logic;
        State {
            t_states_since_line_sync: clock
                .saturating_sub(last_line_sync)
                .try_into()
                .unwrap_or(u16::MAX),
            t_states_to_line_sync: (i128::from(next_line_sync) - i128::from(clock)).try_into().ok(),
            in_vertical_sync: self.logic.vertical_sync.is_some(),
            glyph_row,
            nmi_enabled,
            nmi_due,
            refresh,
            ram: self.memory.ram().to_vec(),
            low_ram: self.memory.low_ram().to_vec(),
        }
    }

    /// Whether [`Zx81::restore`] can take a state.
    pub fn suits(&self, state: &State) -> bool {
        state.ram.len() == self.memory.ram().len()
            && [0, LOW_RAM_SIZE].contains(&state.low_ram.len())
            && state.glyph_row < 8
    }

    pub fn restore(&mut self, state: &State) {
        // Late enough that the saved times all fall after power-on.
        let clock = self.logic.clock + u64::from(u16::MAX);
        let State { glyph_row, nmi_enabled, nmi_due, refresh, .. } = *state;
        self.logic = Logic {
            clock,
            last_line_sync: clock - u64::from(state.t_states_since_line_sync),
            next_line_sync: state
                .t_states_to_line_sync
                .map_or(u64::MAX, |to| clock.saturating_add_signed(to.into())),
            vertical_sync: state.in_vertical_sync.then_some(clock),
            glyph_row,
            nmi_enabled,
            nmi_due,
            refresh,
        };
        self.memory.restore(&state.ram, &state.low_ram);
    }
}
