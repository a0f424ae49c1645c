//! The board's part of a saved state, and of a snapshot.

use super::ay::Ay;
use super::memory::{Bank, CHUNK_SIZE, CHUNKS, PAGE_SIZE};
use super::{Board, Device, Spectrum};
use crate::StateError;
use serde::{Deserialize, Serialize};

/// What a Spectrum or a TS2068 holds, beside its CPU and its memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chips {
    /// The last write to the ULA: border, MIC and speaker.
    pub port_fe: u8,
    /// The 128K's choice of pages.
    pub port_7ffd: u8,
    /// The TS2068's choice of chunks.
    pub port_f4: u8,
    /// Its video mode, interrupt and bank.
    pub port_ff: u8,
    /// The registers of the sound chip.
    pub ay_registers: [u8; 16],
    /// The one that is selected.
    pub ay_selected: u8,
    /// T-states since the last interrupt was due. An instruction may run a little past the frame's end.
    pub t_states_into_frame: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    t_states_into_frame: u32,
    port_fe: u8,
    port_f4: u8,
    port_ff: u8,
    #[serde(default)]
    port_7ffd: u8,
    ay: Ay,
    /// The RAM of a machine that has banks, or nothing to switch.
    ram: Vec<SavedChunk>,
    /// That of one that has pages, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pages: Vec<Bytes>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedChunk {
    bank: Bank,
    number: usize,
    bytes: Bytes,
}

/// RAM, without the zeros at its end.
#[derive(Clone, Serialize, Deserialize)]
struct Bytes(#[serde(with = "hex")] Vec<u8>);

impl Bytes {
    fn of(ram: &[u8]) -> Self {
        Self(ram[..ram.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)].to_vec())
    }
}

impl Spectrum {
    pub fn chips(&self) -> Chips {
        let switches = self.memory.switches();
        Chips {
            port_fe: self.ula,
            port_7ffd: switches.paging,
            port_f4: switches.chunks,
            port_ff: self.control,
            ay_registers: self.ay.registers,
            ay_selected: self.ay.selected,
            t_states_into_frame: self.t,
        }
    }

    /// Starts a new frame with the chips as given. Those that the board lacks are left out.
    pub fn set_chips(&mut self, chips: &Chips) -> Result<(), StateError> {
        let timing = self.design.timing;
        if chips.t_states_into_frame > timing.frame + timing.line {
            return Err(StateError::Damaged);
        }
        for (device, value) in [(Device::Chunks, chips.port_f4), (Device::Control, chips.port_ff)] {
            if self.has(device) {
                self.write_device(device, value);
            }
        }
        if self.has(Device::Paging) {
            self.set_paging(chips.port_7ffd);
        }
        (self.frames, self.t) = (self.frames + 2, chips.t_states_into_frame);
        self.raster.turn();
        self.write_device(Device::Ula, chips.port_fe);
        if self.has(Device::AyData) || self.has(Device::AyWrite) {
            self.ay = Ay::new(chips.ay_registers, chips.ay_selected);
            let now = self.now();
            self.ay.changes_from_rest().for_each(|change| self.sockets.note_sound(now, change));
        }
        Ok(())
    }

    pub fn state(&self) -> State {
        let Chips { port_fe, port_7ffd, port_f4, port_ff, t_states_into_frame, .. } = self.chips();
        let (mut ram, mut pages) = (Vec::new(), Vec::new());
        if self.has(Device::Paging) {
            pages.extend((0..=u8::MAX).map_while(|page| self.memory.page(page)).map(Bytes::of));
        } else {
            let saved = |(bank, number, ram)| SavedChunk { bank, number, bytes: Bytes::of(ram) };
            ram.extend(self.memory.ram().map(saved));
        }
        let ay = self.ay.clone();
        State { t_states_into_frame, port_fe, port_f4, port_ff, port_7ffd, ay, ram, pages }
    }

    /// Whether [`Spectrum::restore`] can take a state.
    pub fn suits(&self, state: &State) -> bool {
        let fits = |chunk: &SavedChunk| chunk.number < CHUNKS && chunk.bytes.0.len() <= CHUNK_SIZE;
        let has_ram = if self.has(Device::Paging) {
            state.ram.is_empty()
                && state.pages.len() == self.design.fittings.pages.len()
                && state.pages.iter().all(|page| page.0.len() <= PAGE_SIZE)
        } else {
            state.pages.is_empty() && state.ram.iter().all(fits)
        };
        let timing = self.design.timing;
        has_ram && state.t_states_into_frame <= timing.frame + timing.line
    }

    pub fn restore(&mut self, state: &State) -> Result<(), StateError> {
        let State { t_states_into_frame, port_fe, port_f4, port_ff, port_7ffd, .. } = *state;
        let Ay { registers: ay_registers, selected: ay_selected } = state.ay;
        self.set_chips(&Chips {
            port_fe,
            port_7ffd,
            port_f4,
            port_ff,
            ay_registers,
            ay_selected,
            t_states_into_frame,
        })?;
        for chunk in &state.ram {
            self.memory.fit(chunk.bank, chunk.number, &chunk.bytes.0, true);
        }
        for (number, Bytes(saved)) in (0..).zip(&state.pages) {
            let page = self.memory.page_mut(number).ok_or(StateError::Damaged)?;
            page.fill(0);
            page[..saved.len()].copy_from_slice(saved);
        }
        Ok(())
    }
}
