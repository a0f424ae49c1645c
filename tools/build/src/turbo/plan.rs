//! Decides where the loader lives, and where each block lands before it is unpacked.
//!
//! Memory that nothing has been loaded into yet is free to use meanwhile.

use super::loader::UNSTASH_SIZE;
use super::pack::{Packed, Packer};
use crate::layout::overlaps;
use crate::target::MEMORY_END;
use std::ops::Range;

/// Above this, the display does not slow the Z80.
const UNCONTENDED: usize = 0x8000;
/// What is cut from the end of a block that has no room to be unpacked in place.
const TAIL: usize = 256;

/// Bytes, and where they belong.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub address: usize,
    pub bytes: &'a [u8],
}

/// One block on the tape.
pub(super) struct Transfer {
    pub load_at: usize,
    pub bytes: Vec<u8>,
    pub destination: Destination,
    /// How long it takes to unpack.
    pub t_states: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Destination {
    /// It is not packed.
    AsLoaded,
    Address(usize),
    /// Wherever the machine keeps its program.
    Prog,
}

pub(super) struct Plan<'a> {
    /// The room for the loader.
    pub home: Range<usize>,
    /// Where the bytes that belong at `home` wait until the loader is done.
    pub stash: Option<usize>,
    pub transfers: Vec<Transfer>,
    /// What must not be written to from now on.
    taken: Vec<Range<usize>>,
    /// BASIC's free space ends here. It is the first choice, as no program expects anything of it.
    ramtop: usize,
    packer: Packer<'a>,
}

impl Transfer {
    /// What a loader starts from, for the sum of the bytes and the sum of those sums to end at zero.
    pub fn sums(&self) -> [u16; 2] {
        let sums = |start: u16| {
            self.bytes.iter().fold((start, 0_u16), |(first, second), &byte| {
                let first = first.wrapping_add(byte.into());
                (first, second.wrapping_add(first))
            })
        };
        let first = sums(0).0.wrapping_neg();
        [first, sums(first).1.wrapping_neg()]
    }
}

impl Piece<'_> {
    pub fn place(self) -> Range<usize> {
        self.address..self.address + self.bytes.len()
    }

    fn split_at(self, offset: usize) -> (Self, Self) {
        let (head, tail) = self.bytes.split_at(offset);
        (Self { bytes: head, ..self }, Self { address: self.address + offset, bytes: tail })
    }
}

impl<'a> Plan<'a> {
    pub fn new(taken: Vec<Range<usize>>, ramtop: u16, packer: Packer<'a>) -> Self {
        Self {
            home: 0..0,
            stash: None,
            transfers: Vec::new(),
            taken,
            ramtop: ramtop.into(),
            packer,
        }
    }

    /// Houses a loader of `size` bytes outside the program's place, and sends the code.
    pub fn send_code(&mut self, code: &[Piece], program: &Range<usize>, size: usize) -> Option<()> {
        let mut wanted: Vec<_> =
            code.iter().map(|piece| piece.place()).chain([program.clone()]).collect();
        let mut pieces = code.to_vec();
        wanted.push(0..UNCONTENDED);
        if let Some(home) = self.gap(size, &wanted) {
            self.home = home..home + size;
        } else {
            // The loader lodges at the end of some code, whose bytes go elsewhere for now.
            wanted.pop();
            let size = size + UNSTASH_SIZE;
            let stash = self.gap(size, &wanted)?;
            let is_roomy =
                |piece: &Piece| piece.place().end >= piece.address.max(UNCONTENDED) + size;
            let host = pieces.iter().position(is_roomy)?;
            let (rest, evicted) = pieces[host].split_at(pieces[host].bytes.len() - size);
            pieces.splice(host..=host, [rest, Piece { address: stash, ..evicted }]);
            (self.home, self.stash) = (evicted.place(), Some(stash));
        }
        self.taken.push(self.home.clone());
        for piece in pieces {
            self.send(piece);
        }
        Some(())
    }

    /// Sends a program that may be unpacked anywhere in `place`.
    pub fn send_movable(&mut self, program: &[u8], place: Range<usize>) -> Option<()> {
        if let Some(packed) = self.packer.pack(program) {
            let load_at = self.gap(packed.bytes.len(), &[place])?;
            self.push(load_at, packed, Destination::Prog);
        }
        Some(())
    }

    /// Sends a piece packed if there is room for that, and as it is if not.
    pub fn send(&mut self, piece: Piece) {
        if self.send_packed(piece) {
            return;
        }
        let (head, tail) = piece.split_at(piece.bytes.len().saturating_sub(TAIL));
        let rest = if self.send_packed(head) { tail } else { piece };
        if !rest.bytes.is_empty() {
            let packed = Packed::verbatim(rest.bytes.to_vec());
            self.push(rest.address, packed, Destination::AsLoaded);
            self.taken.push(rest.place());
        }
    }

    fn send_packed(&mut self, piece: Piece) -> bool {
        let packed = self.packer.pack(piece.bytes);
        let Some(packed) = packed.filter(|packed| packed.bytes.len() < piece.bytes.len()) else {
            return false;
        };
        let size = packed.bytes.len();
        let in_place = piece.address + packed.lead..piece.address + packed.lead + size;
        let in_place = self.is_free(&in_place, &[]).then_some(in_place.start);
        let Some(load_at) = self.gap(size, &[piece.place()]).or(in_place) else { return false };
        self.push(load_at, packed, Destination::Address(piece.address));
        self.taken.push(piece.place());
        true
    }

    fn push(&mut self, load_at: usize, packed: Packed, destination: Destination) {
        let Packed { bytes, t_states, .. } = packed;
        self.transfers.push(Transfer { load_at, bytes, destination, t_states });
    }

    /// The best start for `size` free bytes that are also outside `avoided`.
    fn gap(&self, size: usize, avoided: &[Range<usize>]) -> Option<usize> {
        let ends = self.taken.iter().chain(avoided).map(|range| range.start).chain([MEMORY_END]);
        let starts = ends.filter_map(|end| end.checked_sub(size));
        let free = starts.filter(|&start| self.is_free(&(start..start + size), avoided));
        free.max_by_key(|&start| (start < self.ramtop, start))
    }

    fn is_free(&self, place: &Range<usize>, avoided: &[Range<usize>]) -> bool {
        place.end <= MEMORY_END
            && !self.taken.iter().chain(avoided).any(|other| overlaps(other, place))
    }
}
