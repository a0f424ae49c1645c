//! What a machine asks of its circuit board, and what is plugged into every board.

use crate::deck::Deck;
use crate::sound::Change;
use crate::spectrum::Spectrum;
use crate::stops::StopMap;
use crate::stride::Marks;
use crate::zx81::Zx81;
use crate::{Cartridge, CartridgeError, Flash, Keys, Picture, Screen};
use std::ops::{Deref, DerefMut};
use zxforge_model::AddOn;
use zxforge_z80::Cpu;

pub(crate) trait Board {
    /// T-states since power-on.
    fn now(&self) -> u64;

    /// Gives the CPU an interrupt, if one is due and it takes it.
    fn interrupt(&mut self, cpu: &mut Cpu) -> bool;

    /// Whether an interrupt that the CPU would take is ever going to come.
    fn can_interrupt(&self, cpu: &Cpu) -> bool;

    /// Runs one step, then on until `until`, a stop, the frame's end, a possible interrupt or a
    /// read that is watched for.
    fn run(&mut self, cpu: &mut Cpu, until: u64, stops: &StopMap);

    /// The same, but no further than `marks` allow.
    fn stride(&mut self, cpu: &mut Cpu, until: u64, stops: &StopMap, marks: &Marks);

    /// Starts the next frame, if this one is over.
    fn turn_frame(&mut self) -> bool;

    fn peek(&self, address: u16) -> u8;

    /// Writes as the CPU would, but in no time.
    fn poke(&mut self, address: u16, value: u8);

    /// Which of the board's own ROMs the CPU finds at `address`, in the order of their image.
    fn rom_at(&self, address: u16) -> Option<usize>;

    /// Plugs in something that fits, unless it is there already.
    fn fit(&mut self, add_on: AddOn);

    /// Whether the CPU is making the picture when it runs at `address`.
    fn is_display(&self, _address: u16) -> bool {
        false
    }

    fn insert(&mut self, _cartridge: &Cartridge) -> Result<(), CartridgeError> {
        Err(CartridgeError::NoSlot)
    }

    /// The keys that a read of `port` would show.
    fn keys_on(&self, port: u16) -> Keys;

    fn has_picture(&self) -> bool {
        true
    }

    fn picture(&self, flash: Flash) -> Picture;

    /// `peek` reads the fonts that a program has set up.
    fn screen(&self, peek: &dyn Fn(u16) -> u8) -> Screen;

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
    /// The last read that was watched for. Such a read ends [`Board::run`].
    pub read: Option<Read>,
    pub watches_ports: bool,
    /// The first address of the page of memory whose reads are watched for.
    watched_page: u16,
}

/// Something that the CPU has read.
#[derive(Clone, Copy)]
pub(crate) enum Read {
    Port(u16),
    Memory(u16),
}

/// Pages are 64 bytes, and so none starts at `NO_PAGE`. One comparison then serves every read.
const PAGE: u16 = !0x3F;
const NO_PAGE: u16 = 1;

impl Sockets {
    pub fn new(deck: Deck) -> Self {
        Self {
            keys: Keys::NONE,
            deck,
            sound: None,
            writes: None,
            read: None,
            watches_ports: false,
            watched_page: NO_PAGE,
        }
    }

    /// Starts or stops watching for reads of the ports, and of the page that holds `address`.
    pub fn watch_reads(&mut self, watch: bool, address: Option<u16>) {
        self.watches_ports = watch;
        self.watched_page = address.filter(|_| watch).map_or(NO_PAGE, |address| address & PAGE);
    }

    #[inline]
    pub fn watches_memory(&self, address: u16) -> bool {
        address & PAGE == self.watched_page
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
