//! Stows a tape's files in a cartridge, behind the launcher of `z80/cartridge.asm`.
//!
//! Nothing is packed: six chunks hold more than the RAM does, and a plain copy starts soonest.

use super::{END_MARKER, Fault, Space};
use crate::cargo::{Cargo, Vessel};
use crate::embedded;
use crate::target::SYSTEM_VARIABLES;
use std::ops::Range;
use zxforge_basic::program_address;
use zxforge_media::cartridge::{self, Bank, CHUNK_SIZE, ERASED, MODEL};
use zxtape::Header;

/// The chunks that can be paged in while the launcher runs. The first is its own.
const CHUNKS: [usize; 6] = [4, 5, 6, 7, 0, 1];
/// What keeps the ROM from taking the start of chunk 0 for an LROS.
const NO_LROS: [u8; 2] = [ERASED; 2];
/// The stack, where the launcher also runs.
const WORKPLACE: Range<usize> = 0x6000..0x6200;
pub(super) const MOVE_SIZE: usize = 7;
pub(super) const FILE_SIZE: usize = 17;

/// Bytes that are in one chunk of the cartridge, and go to one chunk of RAM.
struct Move<'a> {
    from: usize,
    to: usize,
    bytes: &'a [u8],
}

impl Cargo {
    pub fn stow(&self, space: &mut Space) -> Result<(), Fault> {
        let command = self.command(MODEL);
        let tail = [&[END_MARKER], &command[..]].concat();
        let prog = usize::from(program_address(MODEL));
        let tail_start = prog + self.program().map_or(0, |header| usize::from(header.length));
        self.check(Vessel::Cartridge, SYSTEM_VARIABLES..tail_start + tail.len(), WORKPLACE)?;
        let placed = self
            .files
            .iter()
            .map(|(header, bytes)| (header.address().map_or(prog, usize::from), &bytes[..]));
        let pieces: Vec<_> = placed.chain([(tail_start, &tail[..])]).collect();

        // A piece is cut where it enters a chunk of RAM, and one of them where a chunk is full.
        let cuts = pieces.iter().map(|(_, bytes)| bytes.len() / CHUNK_SIZE + 2).sum::<usize>();
        let most_moves = u8::try_from(cuts + CHUNKS.len()).map_err(|_| Fault::TooManyFiles)?;
        let launcher_size = self.launcher(most_moves.into(), command.len()).len();
        let moves = plan(&pieces, free_runs(space, launcher_size)?)?;

        let mut launcher = self.launcher(moves.len(), command.len());
        launcher.truncate(launcher.len() - moves.len() * MOVE_SIZE - self.files.len() * FILE_SIZE);
        launcher.extend(moves.iter().flat_map(Move::to_bytes));
        launcher.extend(self.files.iter().flat_map(|(header, _)| header.to_bytes()));
        space.put(Bank::Dock, cartridge::Header::AROS_ADDRESS.into(), &launcher)?;
        if moves.iter().any(|it| it.from < CHUNK_SIZE) {
            space.put(Bank::Dock, 0, &NO_LROS)?;
        }
        moves.iter().try_for_each(|it| space.put(Bank::Dock, it.from, it.bytes))?;
        let start = space.to_dck().header().map(|header| header.start);
        if start == Some(cartridge::Start::Lros) { Err(Fault::TwoHeaders) } else { Ok(()) }
    }

    fn launcher(&self, moves: usize, command: usize) -> Vec<u8> {
        let of_program = |field: fn(Header) -> u16| self.program().map_or(0, field).into();
        let constants = [
            ("MOVES", moves),
            ("FILES", self.files.len()),
            ("NEW_RAMTOP", self.ramtop.into()),
            ("LINES", of_program(|header| header.parameters[1])),
            ("LINES_AND_VARS", of_program(|header| header.length)),
            ("COMMAND", command),
            ("ENTRY", self.entry.map_or(0, |entry| entry.address).into()),
        ];
        embedded::assemble("cartridge.asm", cartridge::Header::AROS_ADDRESS.into(), &constants)
            .bytes
    }
}

/// What the launcher and the resident files leave of the DOCK bank, a chunk at a time.
fn free_runs(space: &Space, launcher_size: usize) -> Result<Vec<Range<usize>>, Fault> {
    let is_free = |number: &usize| space.dock_chunks() >> number & 1 == 0;
    if !is_free(&CHUNKS[0]) {
        return Err(Fault::LauncherDisplaced);
    }
    let runs = CHUNKS.into_iter().filter(is_free).map(|number| {
        let taken = match number {
            0 => NO_LROS.len(),
            _ if number == CHUNKS[0] => launcher_size,
            _ => 0,
        };
        number * CHUNK_SIZE + taken..(number + 1) * CHUNK_SIZE
    });
    Ok(runs.collect())
}

fn plan<'a>(pieces: &[(usize, &'a [u8])], free: Vec<Range<usize>>) -> Result<Vec<Move<'a>>, Fault> {
    let size = pieces.iter().map(|(_, bytes)| bytes.len()).sum();
    let room = free.iter().map(Range::len).sum();
    let (mut moves, mut free, mut run) = (Vec::new(), free.into_iter(), 0..0);
    for &(mut to, mut rest) in pieces {
        while !rest.is_empty() {
            if run.is_empty() {
                run = free.next().ok_or(Fault::TooLarge { size, room })?;
            }
            let length = rest.len().min(run.len()).min(CHUNK_SIZE - to % CHUNK_SIZE);
            moves.push(Move { from: run.start, to, bytes: &rest[..length] });
            (run.start, to, rest) = (run.start + length, to + length, &rest[length..]);
        }
    }
    Ok(moves)
}

impl Move<'_> {
    fn to_bytes(&self) -> Vec<u8> {
        let words = [self.from, self.to, self.bytes.len()].map(|word| (word as u16).to_le_bytes());
        [&[1 << (self.from / CHUNK_SIZE)], words.as_flattened()].concat()
    }
}
