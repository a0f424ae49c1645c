//! What the blocks of a Spectrum or TS2068 mean.

use crate::{Block, Tape};

/// The bytes of one block: a flag, the data, and a checksum that makes their XOR zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet<'a>(pub &'a [u8]);

impl<'a> Packet<'a> {
    /// The flag of a header.
    pub const HEADER: u8 = 0x00;
    /// The flag of the data that follows a header.
    pub const DATA: u8 = 0xFF;

    /// The bytes of a header, with its flag and checksum.
    pub const HEADER_SIZE: usize = 19;

    /// The bytes of a packet that holds `data`.
    pub fn encode(flag: u8, data: &[u8]) -> Vec<u8> {
        [&[flag], data, &[flag ^ parity(data)]].concat()
    }

    /// The first byte, unless the block is empty.
    pub fn flag(self) -> Option<u8> {
        self.0.first().copied()
    }

    /// All between the flag and the checksum.
    pub fn data(self) -> &'a [u8] {
        if let [_, data @ .., _] = self.0 { data } else { &[] }
    }

    /// The last byte, if there is one after the flag.
    pub fn checksum(self) -> Option<u8> {
        if let [_, .., checksum] = self.0 { Some(*checksum) } else { None }
    }

    /// Whether it has a checksum, and the right one.
    pub fn is_intact(self) -> bool {
        self.0.len() >= 2 && parity(self.0) == 0
    }

    /// Whether the ROM would load `size` bytes of it, counting the flag and the checksum. It does
    /// not listen to any that follow.
    pub fn is_intact_to(self, size: usize) -> bool {
        self.0.get(..size).is_some_and(|loaded| Packet(loaded).is_intact())
    }

    /// How many of its bytes the ROM would listen to, if it is a header or the data of the header
    /// `before` it.
    pub fn loaded_size(self, before: Option<Header>) -> Option<usize> {
        let announced = before.filter(|_| self.flag() == Some(Self::DATA));
        self.header().map(|_| Self::HEADER_SIZE).or(announced.map(|header| header.packet_size()))
    }

    /// The header that it holds, if it has a header's flag and length and a known kind. A longer
    /// block holds one if the ROM would accept its first bytes, and they announce some data.
    pub fn header(self) -> Option<Header> {
        let (head, spare) = self.0.split_at_checked(Self::HEADER_SIZE)?;
        let &[Self::HEADER, kind, ref name @ .., l0, l1, a0, a1, b0, b1, _] = head else {
            return None;
        };
        if !spare.is_empty() && (!Packet(head).is_intact() || [l0, l1] == [0, 0]) {
            return None;
        }
        Some(Header {
            kind: *FileKind::ALL.get(usize::from(kind))?,
            name: name.try_into().ok()?,
            length: u16::from_le_bytes([l0, l1]),
            parameters: [u16::from_le_bytes([a0, a1]), u16::from_le_bytes([b0, b1])],
        })
    }
}

fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |parity, byte| parity ^ byte)
}

/// What a header announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// BASIC, then its variables.
    Program,
    /// An array of numbers.
    Numbers,
    /// An array of characters.
    Characters,
    /// Bytes, for an address.
    Code,
}

impl FileKind {
    /// Every kind, in the order of its number in a header.
    pub const ALL: [Self; 4] = [Self::Program, Self::Numbers, Self::Characters, Self::Code];
}

/// The 17 bytes that announce a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// What follows.
    pub kind: FileKind,
    /// Padded with spaces.
    pub name: [u8; 10],
    /// The bytes of data that follow.
    pub length: u16,
    /// For a program, its first line to run and its length without variables. For code, the first
    /// is its address. For an array, the high byte of the first is its name.
    pub parameters: [u16; 2],
}

impl Header {
    /// What the ROM writes in a parameter that says nothing.
    pub const UNUSED: u16 = 0x8000;

    /// A header of any kind. A name is cut to 10 characters.
    pub fn new(kind: FileKind, name: &[u8], length: u16, parameters: [u16; 2]) -> Self {
        let name = std::array::from_fn(|at| name.get(at).copied().unwrap_or(b' '));
        Self { kind, name, length, parameters }
    }

    /// The header of a program that has no variables.
    pub fn program(name: &[u8], length: u16, autostart: Option<u16>) -> Self {
        Self::new(FileKind::Program, name, length, [autostart.unwrap_or(Self::UNUSED), length])
    }

    /// The header of bytes for `address`.
    pub fn code(name: &[u8], length: u16, address: u16) -> Self {
        Self::new(FileKind::Code, name, length, [address, Self::UNUSED])
    }

    /// The name without its padding.
    pub fn short_name(&self) -> &[u8] {
        &self.name[..self.name.iter().rposition(|&code| code != b' ').map_or(0, |last| last + 1)]
    }

    /// The line at which a program starts by itself. The ROM ignores any from 16384 up.
    pub fn autostart(&self) -> Option<u16> {
        Some(self.parameters[0]).filter(|&line| self.kind == FileKind::Program && line < 0x4000)
    }

    /// Where code loads.
    pub fn address(&self) -> Option<u16> {
        (self.kind == FileKind::Code).then_some(self.parameters[0])
    }

    /// The size of the packet that it announces.
    pub fn packet_size(&self) -> usize {
        usize::from(self.length) + 2
    }

    /// Whether a packet is the data that it announces, by its flag and its size or checksum.
    pub fn is_followed_by(&self, packet: Packet) -> bool {
        let size = self.packet_size();
        packet.flag() == Some(Packet::DATA) && (packet.0.len() == size || packet.is_intact_to(size))
    }

    /// Its 17 bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = [self.length, self.parameters[0], self.parameters[1]].map(u16::to_le_bytes);
        [&[self.kind as u8], &self.name[..], words.as_flattened()].concat()
    }

    /// Its own block, and one for the data.
    pub fn with_data(&self, data: &[u8]) -> [Block; 2] {
        [Block::spectrum(Packet::HEADER, &self.to_bytes()), Block::spectrum(Packet::DATA, data)]
    }
}

/// A block of data, with the header that announced it if there was one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpectrumFile<'a> {
    /// The header.
    pub header: Option<Header>,
    /// The block that holds the data.
    pub packet: Packet<'a>,
    /// Which block of the tape that is.
    pub index: usize,
}

impl<'a> SpectrumFile<'a> {
    /// What the ROM would load. If the block was cut short, its last byte is data too.
    pub fn data(&self) -> &'a [u8] {
        let Some(header) = self.header else { return self.packet.data() };
        let after_flag = self.packet.0.get(1..).unwrap_or_default();
        &after_flag[..after_flag.len().min(header.length.into())]
    }

    /// The lines and the variables, if it is a program.
    pub fn program(&self) -> Option<(&'a [u8], &'a [u8])> {
        let header = self.header.filter(|header| header.kind == FileKind::Program)?;
        Some(self.data().split_at(self.data().len().min(header.parameters[1].into())))
    }
}

impl Tape {
    /// The blocks of data at any speed, each with its header. To see those in tones, pulses and
    /// recordings too, ask the tape of its [`contents`](Tape::contents).
    pub fn spectrum_files(&self) -> Vec<SpectrumFile<'_>> {
        let mut files = Vec::new();
        let mut announced = None;
        let packets = self.blocks.iter().enumerate();
        let mut packets = packets.filter_map(|(at, block)| Some((at, block.packet()?))).peekable();
        while let Some((index, packet)) = packets.next() {
            // A long block may only happen to start as a header does.
            let is_borne_out = |header: &Header| {
                packet.0.len() == Packet::HEADER_SIZE
                    || packets.peek().is_some_and(|&(_, next)| header.is_followed_by(next))
            };
            if let Some(header) = packet.header().filter(is_borne_out) {
                announced = Some(header);
            } else {
                let header = announced.take().filter(|_| packet.flag() == Some(Packet::DATA));
                files.push(SpectrumFile { header, packet, index });
            }
        }
        files
    }
}
