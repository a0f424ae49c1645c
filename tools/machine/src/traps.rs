//! Does at once what the ROMs' tape routines take minutes over.

use crate::profile::TapeScheme::{Image, Packets};
use crate::{Loading, Machine};
use zxforge_model::INVERSE;
use zxforge_z80::flag;
use zxtape::Zx8x::{self, Zx80, Zx81};
use zxtape::{Block, RomData};

/// The longest name that a ZX81 can load by.
const LONGEST_NAME: usize = 127;

impl Machine {
    pub(crate) fn trap_load(&mut self) {
        while let Some(block) = self.board.sockets_mut().deck.take_block() {
            match (block.rom_data(), self.profile().tape.scheme) {
                (Some(RomData::Spectrum(packet)), Packets) => self.load_packet(packet.0),
                (Some(RomData::Zx80 { image }), Image(Zx80)) => self.load_image(Zx80, image),
                (Some(RomData::Zx81 { name, image }), Image(Zx81)) if self.wants_name(name) => {
                    self.load_image(Zx81, image);
                }
                _ => continue,
            }
            return self.leave_tape_routine();
        }
        let now = self.now();
        self.board.sockets_mut().deck.play(now);
    }

    pub(crate) fn trap_save(&mut self) {
        let block = match self.profile().tape.scheme {
            Packets => {
                Block::spectrum(self.cpu.a, &self.peek_bytes(self.cpu.ix, self.cpu.de.into()))
            }
            Image(Zx81) => Block::zx81(&self.name_at(self.cpu.hl), self.image(Zx81)),
            Image(Zx80) => Block::zx80(self.image(Zx80)),
        };
        let deck = &mut self.board.sockets_mut().deck;
        deck.saved.push(block);
        if deck.loading == Loading::Instant {
            self.leave_tape_routine();
        }
    }

    fn leave_tape_routine(&mut self) {
        self.cpu.pc = self.profile().tape.exit;
        self.stops.arrive(&self.cpu);
    }

    /// On entry A is the flag byte, IX the address, DE the length, and carry is clear to verify.
    /// On exit carry says whether all went well, and H is the checksum.
    fn load_packet(&mut self, packet: &[u8]) {
        let verifying = self.cpu.f & flag::C == 0;
        self.cpu.f &= !flag::C;
        let Some((&flag_byte, rest)) = packet.split_first() else { return };
        if flag_byte != self.cpu.a {
            return;
        }
        let mut checksum = flag_byte;
        for &byte in rest {
            checksum ^= byte;
            self.cpu.hl = u16::from_be_bytes([checksum, byte]);
            if self.cpu.de == 0 {
                self.cpu.f |= if checksum == 0 { flag::C } else { 0 };
                return;
            } else if !verifying {
                self.poke(self.cpu.ix, &[byte]);
            } else if self.peek(self.cpu.ix) != byte {
                return;
            }
            (self.cpu.ix, self.cpu.de) = (self.cpu.ix.wrapping_add(1), self.cpu.de - 1);
        }
    }

    /// The ROM stops at the end that the image itself gives, whatever follows.
    fn load_image(&mut self, family: Zx8x, image: &[u8]) {
        let length = family.loaded_length(image).unwrap_or(image.len());
        self.poke(family.origin(), &image[..length]);
    }

    fn image(&self, family: Zx8x) -> Vec<u8> {
        let length = self.variables_area().end.saturating_sub(family.origin());
        self.peek_bytes(family.origin(), length.into())
    }

    /// DE points to the wanted name, or has its top bit set for `LOAD ""`. A `.p` file has no name.
    fn wants_name(&self, name: &[u8]) -> bool {
        self.cpu.de & 0x8000 != 0 || name.is_empty() || self.name_at(self.cpu.de) == name
    }

    /// A ZX81 name ends with an inverse character.
    fn name_at(&self, address: u16) -> Vec<u8> {
        let mut name = self.peek_bytes(address, LONGEST_NAME);
        name.truncate(
            name.iter().position(|code| code & INVERSE != 0).map_or(LONGEST_NAME, |last| last + 1),
        );
        name
    }
}
