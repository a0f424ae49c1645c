//! What a machine asks of its circuit board, and what is plugged into every board.

use crate::deck::Deck;
use crate::sound::Change;
use crate::spectrum::Spectrum;
use crate::stops::StopMap;
use crate::zx81::Zx81;
use crate::{Cartridge, CartridgeError, Flash, Keys, Picture, Screen};
use std::ops::{Deref, DerefMut};
use zxforge_z80::Cpu;

pub(crate) trait Board {
    /// T-states since power-on.
    fn now(&self) -> u64;

    /// Gives the CPU an interrupt, if one is due and it takes it.
    fn interrupt(&mut self, cpu: &mut Cpu) -> bool;

    /// Runs one step, then on until `until`, a stop, the frame's end or a possible interrupt.
    fn run(&mut self, cpu: &mut Cpu, until: u64, stops: &StopMap);

    /// Starts the next frame, if this one is over.
    fn turn_frame(&mut self) -> bool;

    fn peek(&self, address: u16) -> u8;

    /// Writes as the CPU would, but in no time.
    fn poke(&mut self, address: u16, value: u8);

    /// Whether the ROM's tape routines, or else the rest of it, are in the CPU's view at `address`.
    fn shows_rom(&self, _address: u16, _tape_routines: bool) -> bool {
        true
    }

    /// Whether the CPU is making the picture when it runs at `address`.
    fn is_display(&self, _address: u16) -> bool {
        false
    }

    fn insert(&mut self, _cartridge: &Cartridge) -> Result<(), CartridgeError> {
        Err(CartridgeError::NoSlot)
    }

    fn picture(&self, flash: Flash) -> Picture;

    fn screen(&self) -> Screen;

    fn sockets(&self) -> &Sockets;

    fn sockets_mut(&mut self) -> &mut Sockets;
}

/// The world outside the board.
#[derive(Clone)]
pub(crate) struct Sockets {
    pub keys: Keys,
    pub deck: Deck,
    /// Every change of sound with its time, while someone listens.
    pub sound: Option<Vec<(u64, Change)>>,
    /// Every address that the CPU writes to, while someone watches.
    pub writes: Option<Vec<u16>>,
}

impl Sockets {
    pub fn new(deck: Deck) -> Self {
        Self { keys: Keys::NONE, deck, sound: None, writes: None }
    }

    pub fn note_sound(&mut self, now: u64, change: Change) {
        if let Some(sound) = &mut self.sound {
            sound.push((now, change));
        }
    }
}

/// A board that can be cloned, which `dyn Board` cannot.
#[derive(Clone)]
pub(crate) enum AnyBoard {
    Spectrum(Box<Spectrum>),
    Zx81(Box<Zx81>),
}

impl Deref for AnyBoard {
    type Target = dyn Board;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Spectrum(board) => &**board,
            Self::Zx81(board) => &**board,
        }
    }
}

impl DerefMut for AnyBoard {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Spectrum(board) => &mut **board,
            Self::Zx81(board) => &mut **board,
        }
    }
}
