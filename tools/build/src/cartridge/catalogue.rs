//! Finds the files in a cartridge.

use super::launcher::{FILE_SIZE, MOVE_SIZE};
use std::ops::Range;
use zxforge_media::cartridge::{self, CHUNK_SIZE, Dck, Start};
use zxtape::{Header, Packet, Tape};

/// What `z80/cartridge.asm` has just after its header. The last byte is the version.
const SIGNATURE: &[u8] = b"zxforge\x01";
/// The first byte of a line is the high byte of its number.
const NO_LINE: u8 = 0x40;

/// What a launcher says of itself.
pub(crate) struct Catalogue {
    pub files: Tape,
    pub ramtop: u16,
    pub entry: Option<u16>,
    /// A set bit for each chunk that it and its files take up.
    pub chunks: u8,
    /// What is in the spare room after its tables.
    pub fill: u8,
}

/// The files that a cartridge copies into RAM, or the BASIC that it runs, as a tape would hold
/// them. Of someone else's machine code nothing can be told.
pub fn files_in(dck: &Dck) -> Tape {
    if let Some(catalogue) = Catalogue::of(dck) {
        return catalogue.files;
    }
    let blocks = resident_lines(dck).map(|place| {
        let lines = &dck.dock()[place];
        let first = lines.first_chunk().map(|&number| u16::from_be_bytes(number));
        let autostart = first.filter(|_| dck.header().is_some_and(|header| header.autostart));
        Header::program(b"", lines.len() as u16, autostart).with_data(lines)
    });
    blocks.into_iter().flatten().collect()
}

/// Where an AROS of BASIC has its whole lines.
pub(crate) fn resident_lines(dck: &Dck) -> Option<Range<usize>> {
    let start = usize::from(dck.header().filter(|it| it.start == Start::Basic)?.entry);
    let (memory, mut end) = (dck.dock(), start);
    while let [..NO_LINE, _, low, high, ref text @ ..] = memory[end..]
        && let length = usize::from(u16::from_le_bytes([low, high]))
        && length < text.len()
    {
        end += 4 + length;
    }
    Some(start..end)
}

impl Catalogue {
    pub fn of(dck: &Dck) -> Option<Self> {
        dck.header().filter(|header| header.start == Start::Code)?;
        let memory = dck.dock();
        let fields = memory[cartridge::Header::AFTER_AROS.into()..].strip_prefix(SIGNATURE)?;
        let word = |bytes: &[u8], at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let [table, ramtop, entry] = [0, 2, 4].map(|at| word(fields, at));
        let (moves, rest) =
            memory[table.into()..].split_at_checked(usize::from(fields[6]) * MOVE_SIZE)?;
        let (headers, spare) = rest.split_at_checked(usize::from(fields[7]) * FILE_SIZE)?;

        let (mut carried, mut chunks) = (Vec::new(), 1 << (usize::from(table) / CHUNK_SIZE));
        for entry in moves.chunks(MOVE_SIZE) {
            carried.extend(memory[word(entry, 1).into()..].get(..word(entry, 5).into())?);
            chunks |= entry[0];
        }
        let (mut files, mut rest) = (Tape::default(), &carried[..]);
        for bytes in headers.chunks(FILE_SIZE) {
            let header = Packet(&Packet::encode(Packet::HEADER, bytes)).header()?;
            files.blocks.extend(header.with_data(rest.split_off(..header.length.into())?));
        }
        Some(Self {
            files,
            ramtop,
            entry: (entry != 0).then_some(entry),
            chunks,
            fill: *spare.first()?,
        })
    }
}
