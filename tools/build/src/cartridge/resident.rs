//! Files that are used where they lie in the cartridge, and the header that starts them.

use super::check::{STACK_CHUNK, header_faults};
use super::{Fault, SYSTEM_CHUNKS, Space};
use crate::embedded;
use crate::target::MEMORY_END;
use zxforge_asm::{Assembly, Mapping};
use zxforge_media::cartridge::{Bank, CHUNK_SIZE, Dck, Header, Start};
use zxforge_source::Diagnostic;

const DI: u8 = 0xF3;
const LD_SP: u8 = 0x31;
/// Where the Z80 goes on an interrupt.
const INTERRUPT: usize = 0x38;

/// Runs of bytes, each with its address.
pub(crate) struct Resident<'a> {
    pub bank: Bank,
    pub runs: Vec<(usize, &'a [u8])>,
}

impl<'a> Resident<'a> {
    /// Code, without the chunks that lie wholly in a gap between two `org`s.
    pub fn code(bank: Bank, assembly: &'a Assembly) -> Self {
        let (origin, bytes) = (usize::from(assembly.origin), &assembly.bytes[..]);
        let (first, rest) = bytes.split_at(bytes.len().min(CHUNK_SIZE - origin % CHUNK_SIZE));
        let later = (origin + first.len()..).step_by(CHUNK_SIZE).zip(rest.chunks(CHUNK_SIZE));
        let is_gap = |&(start, run): &(usize, &[u8])| {
            let made_there = assembly.map.iter().map(|mapping| {
                let from = usize::from(mapping.address);
                (from + mapping.length as usize)
                    .min(start + run.len())
                    .saturating_sub(from.max(start))
            });
            start + run.len() < origin + bytes.len()
                && run.iter().all(|&byte| byte == 0)
                && made_there.sum::<usize>() < run.len()
        };
        Self {
            bank,
            runs: [(origin, first)].into_iter().chain(later.filter(|it| !is_gap(it))).collect(),
        }
    }

    pub fn put(&self, space: &mut Space) -> Result<(), Fault> {
        self.runs.iter().try_for_each(|&(address, bytes)| space.put(self.bank, address, bytes))
    }
}

/// Checks the header that the files have, or else makes one and gives it.
///
/// It starts the `lines` of a resident program, or else the code at `entry`. An entry that was
/// `stated` must agree with a header that is there already.
pub(crate) fn add_header(
    space: &mut Space,
    stated: Option<u16>,
    entry: Option<u16>,
    lines: Option<u16>,
    said: &mut Vec<Diagnostic>,
) -> Result<Option<Header>, Fault> {
    let dck = space.to_dck();
    // `ld a,2` at 32768 is no header, and nor is anything that is said to be where the code starts.
    let is_meant = |own: &Header| {
        own.start == Start::Lros
            || !matches!(own.start, Start::Unknown(_)) && stated != Some(own.address())
    };
    if let Some(own) = dck.header().filter(is_meant) {
        if let Some(stated) = stated.filter(|&stated| stated != own.entry) {
            return Err(Fault::TwoEntries { stated, header: own.entry });
        }
        said.extend(header_faults(&dck, own).into_iter().map(Diagnostic::from));
        let hidden =
            space.dock_chunks() & !own.chunks & !(1 << (own.address() as usize / CHUNK_SIZE));
        said.extend((hidden != 0).then(|| Fault::NotPagedIn(hidden).into()));
        return Ok(None);
    }
    let chunks = space.dock_chunks() & !(1 << STACK_CHUNK);
    said.extend((chunks != space.dock_chunks()).then(|| Fault::BehindStack.into()));
    let header = match lines {
        Some(lines) => basic_header(space, lines, chunks)?,
        None => code_header(space, entry.ok_or(Fault::NoEntry)?, chunks, said)?,
    };
    Ok(Some(header))
}

fn basic_header(space: &mut Space, lines: u16, chunks: u8) -> Result<Header, Fault> {
    let header = Header::new(Start::Basic, lines, chunks & 0xF0);
    if lines < Header::AFTER_AROS || !has_room(space, header) {
        return Err(Fault::NoRoomForBasicHeader);
    }
    space.put(Bank::Dock, header.address().into(), &header.to_bytes()).map(|()| header)
}

/// An AROS keeps to the top 32K, and so needs the smaller EPROM.
fn code_header(
    space: &mut Space,
    entry: u16,
    chunks: u8,
    said: &mut Vec<Diagnostic>,
) -> Result<Header, Fault> {
    let is_high = chunks.trailing_zeros() as usize >= SYSTEM_CHUNKS.end / CHUNK_SIZE;
    let starts = is_high.then_some(Start::Code).into_iter().chain([Start::Lros]);
    let mut choices = starts.map(|start| Header::new(start, entry, chunks));
    let header = choices.find(|&it| has_room(space, it)).ok_or(Fault::NoRoomForHeader)?;
    let (at, first) = (usize::from(entry), space.peek(entry.into()));
    if first.is_none() || !header.pages_in(at) {
        return Err(Fault::EntryOutside(entry));
    }
    if header.pages_in(INTERRUPT) && space.peek(INTERRUPT).is_none() && first != Some(DI) {
        said.push(Fault::NoInterruptHandler.into());
    }
    let place =
        usize::from(header.address())..usize::from(header.address()) + header.to_bytes().len();
    // Code that starts by taking a stack of its own will not return.
    let takes_over = space.peek(at + usize::from(first == Some(DI))) == Some(LD_SP);
    let caller = |origin| embedded::assemble("return.asm", origin, &[("ENTRY", at)]).bytes;
    let size = caller(0).len();
    let is_spare = |&start: &usize| {
        (start..start + size).all(|at| header.pages_in(at) && !place.contains(&at))
            && space.is_free(start..start + size)
    };
    let mut made = header;
    if let Some(start) =
        (0..=MEMORY_END - size).rev().find(is_spare).filter(|_| is_high && !takes_over)
    {
        space.put(Bank::Dock, start, &caller(start))?;
        made.entry = start as u16;
    }
    space.put(Bank::Dock, place.start, &made.to_bytes()).map(|()| header)
}

fn has_room(space: &Space, header: Header) -> bool {
    let start = usize::from(header.address());
    space.is_free(start..start + header.to_bytes().len())
}

/// A warning of the first instruction that stores to a fixed address in the cartridge's ROM.
pub(crate) fn stores_into_rom(dck: &Dck, assembly: &Assembly) -> Option<Diagnostic> {
    let header = dck.header()?;
    let target = |mapping: &Mapping| {
        let offset = usize::from(mapping.address.checked_sub(assembly.origin)?);
        match *assembly.bytes.get(offset..offset + mapping.length as usize)? {
            [0x22 | 0x32, low, high]
            | [0xDD | 0xFD, 0x22, low, high]
            | [0xED, 0x43 | 0x53 | 0x63 | 0x73, low, high] => Some(u16::from_le_bytes([low, high])),
            _ => None,
        }
    };
    let is_rom = |&address: &u16| {
        header.pages_in(address.into())
            && dck.dock_chunk(address.into()).is_some_and(|it| !it.is_ram())
    };
    let mut instructions = assembly.map.iter().filter(|mapping| mapping.is_instruction());
    instructions.find_map(|mapping| {
        let address = target(mapping).filter(is_rom)?;
        Some(Diagnostic::from(Fault::StoreInRom(address)).at(mapping.span))
    })
}
