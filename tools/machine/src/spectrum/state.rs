//! The board's part of a saved state.

use super::ay::Ay;
use super::memory::{Bank, CHUNK_SIZE, CHUNKS, Chunk};
use super::{Board, LINE_T_STATES, Spectrum};
use crate::StateError;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    t_states_into_frame: u32,
    port_fe: u8,
    port_f4: u8,
    port_ff: u8,
    ay: Ay,
    ram: Vec<SavedChunk>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedChunk {
    bank: Bank,
    number: usize,
    /// Without the zeros at its end.
    #[serde(with = "hex")]
    bytes: Vec<u8>,
}

impl Spectrum {
    pub fn state(&self) -> State {
        let saved = |(bank, number, bytes): (Bank, usize, &[u8; CHUNK_SIZE])| {
            let length = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
            SavedChunk { bank, number, bytes: bytes[..length].to_vec() }
        };
        State {
            t_states_into_frame: self.t,
            port_fe: self.ula,
            port_f4: self.chunks,
            port_ff: self.control,
            ay: self.ay.clone(),
            ram: self.memory.ram().map(saved).collect(),
        }
    }

    pub fn restore(&mut self, state: &State) -> Result<(), StateError> {
        let fits = |chunk: &SavedChunk| chunk.number < CHUNKS && chunk.bytes.len() <= CHUNK_SIZE;
        if state.t_states_into_frame > self.frame_t_states() + LINE_T_STATES
            || !state.ram.iter().all(fits)
        {
            return Err(StateError::Damaged);
        }
        self.set_banks(state.port_f4, state.port_ff);
        for chunk in &state.ram {
            self.memory.fit(chunk.bank, chunk.number, Chunk::new(&chunk.bytes, true));
        }
        (self.frames, self.t) = (self.frames + 2, state.t_states_into_frame);
        self.raster.turn();
        self.write_port(0xFE, state.port_fe);
        self.ay = state.ay.clone();
        let now = self.now();
        self.ay.changes_from_rest().for_each(|change| self.sockets.note_sound(now, change));
        Ok(())
    }
}
