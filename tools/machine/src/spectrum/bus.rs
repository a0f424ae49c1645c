//! The board as the CPU meets it, cycle by cycle.
#![expect(clippy::inline_always, reason = "a call would take the clock out of its register")]

use super::Spectrum;
use crate::board::Read;
use zxforge_z80::Bus;

/// A board while the CPU runs. It has a copy of the clock, which nearly every cycle moves on, so
/// that the compiler can keep that in a register. Whatever is rare is left to the board.
pub(super) struct Running<'a> {
    t: u32,
    board: &'a mut Spectrum,
}

impl<'a> Running<'a> {
    #[inline(always)]
    pub fn new(board: &'a mut Spectrum) -> Self {
        Self { t: board.t, board }
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.t >= self.board.run_end
    }

    #[inline(always)]
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    /// Gives the clock back.
    #[inline(always)]
    pub fn finish(self) {
        self.board.t = self.t;
    }

    #[inline(always)]
    fn on_board<T>(&mut self, work: impl FnOnce(&mut Spectrum) -> T) -> T {
        self.board.t = self.t;
        let result = work(self.board);
        self.t = self.board.t;
        result
    }
}

impl Bus for Running<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        let byte = self.board.memory.read_at_once(address).unwrap_or_else(|| {
            let byte;
            (byte, self.t) = self.board.slow_fetch(address, self.t);
            byte
        });
        self.t += 4;
        byte
    }

    #[inline(always)]
    fn halted_fetch(&mut self, address: u16, refresh: u16) {
        self.fetch(address, refresh);
    }

    #[inline(always)]
    fn skip_halted_fetches(&mut self, address: u16) -> u32 {
        let left = self.board.run_end.saturating_sub(self.t);
        let cycles = if self.board.memory.is_contended(address) { 0 } else { left.div_ceil(4) };
        self.t += 4 * cycles;
        cycles
    }

    fn acknowledge(&mut self, _refresh: u16) -> u8 {
        self.t += 6;
        0xFF
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let byte = self.board.memory.read_at_once(address).unwrap_or_else(|| {
            let byte;
            (byte, self.t) = self.board.slow_read(address, self.t);
            byte
        });
        self.t += 3;
        byte
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        match self.board.memory.write_at_once(address) {
            Some(byte) if self.board.sockets.writes.is_none() => {
                *byte = value;
                self.t += 3;
            }
            _ => self.t = self.board.slow_write(address, value, self.t),
        }
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        if self.board.memory.is_contended(address) {
            self.t = self.board.contended_idle(t_states, self.t);
        } else {
            self.t += u32::from(t_states);
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.on_board(|board| board.input(port))
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.on_board(|board| board.output(port, value));
    }
}

/// The cycles that the ULA or the page table has a say in. Those that are given the time give it back.
impl Spectrum {
    #[cold]
    #[inline(never)]
    fn slow_fetch(&self, address: u16, t: u32) -> (u8, u32) {
        (self.memory.read(address), self.after_delay(address, t))
    }

    /// What is watched for is in the system variables, so other reads need not be compared.
    #[cold]
    #[inline(never)]
    fn slow_read(&mut self, address: u16, t: u32) -> (u8, u32) {
        if self.sockets.watches_memory(address) {
            self.note(Read::Memory(address));
        }
        (self.memory.read(address), self.after_delay(address, t))
    }

    #[cold]
    #[inline(never)]
    fn contended_idle(&self, t_states: u8, t: u32) -> u32 {
        (0..t_states).fold(t, |t, _| t + self.design.timing.delay_at(t) + 1)
    }

    #[cold]
    #[inline(never)]
    fn slow_write(&mut self, address: u16, value: u8, t: u32) -> u32 {
        self.t = self.after_delay(address, t) + 3;
        self.write_in_view(address, value);
        self.t
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        self.spend(port, 1);
        self.await_port(port);
        let value = self.read_port(port);
        if self.sockets.watches_ports {
            self.note(Read::Port(port));
        }
        self.t += 1;
        value
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        self.spend(port, 1);
        self.write_port(port, value);
        self.await_port(port);
        self.t += 1;
    }

    fn note(&mut self, read: Read) {
        (self.sockets.read, self.run_end) = (Some(read), 0);
    }
}
