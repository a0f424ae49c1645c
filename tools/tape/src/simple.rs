//! Writes the formats that hold only a ROM's bytes, and notes what that leaves out.

use crate::{Block, Family, Format, Item, Loss, RomData, Tape, WriteError, Written, tap, zx8x};
use std::collections::BTreeSet;

pub(crate) fn write(tape: &Tape, format: Format, wanted: Family) -> Result<Written, WriteError> {
    let contents = tape.contents();
    let part_of = |&index: &usize| Loss::Part(index, tape.blocks[index].kind());
    let mut losses: BTreeSet<Loss> = contents.partly_read.iter().map(part_of).collect();
    let mut times_played = vec![0_usize; tape.blocks.len()];
    for index in tape.play_order().blocks {
        times_played[index] += 1;
    }
    let mut bytes = Vec::new();
    let (mut is_empty, mut follows_header) = (true, false);
    for &Item { ref block, index, is_played, damage, .. } in &contents.items {
        let data = block.rom_data().or(block.packet().map(RomData::Spectrum));
        let Some(data) =
            data.filter(|data| data.family() == wanted && is_played && damage.is_none())
        else {
            losses.extend(loss_in_dropped(index, &tape.blocks[index]));
            continue;
        };
        let is_header = block.packet().is_some_and(|packet| packet.header().is_some());
        let is_in_file = std::mem::replace(&mut follows_header, is_header) || is_header;
        match data {
            RomData::Spectrum(packet) => {
                tap::append(&mut bytes, packet).ok_or(WriteError::TooLong { format, index })?;
            }
            RomData::Zx81 { name, image } if format == Format::P81 => {
                bytes.extend([zx8x::name_on_tape(name), image].concat());
            }
            _ if !is_empty => losses.extend([Loss::Program(index)]),
            RomData::Zx81 { name, image } => {
                losses.extend((!name.is_empty()).then_some(Loss::Name));
                bytes.extend(image);
            }
            RomData::Zx80 { image } => bytes.extend(image),
        }
        losses.extend(loss_in_kept(index, block, is_in_file));
        losses.extend((times_played[index] > 1).then_some(Loss::Repeats(index)));
        is_empty = false;
    }
    if !is_empty || (tape.blocks.is_empty() && format == Format::Tap) {
        return Ok(Written { bytes, losses: losses.into_iter().collect() });
    }
    match tape.family() {
        Some(found) if found != wanted => Err(WriteError::WrongMachine { format, wanted, found }),
        _ => Err(WriteError::NothingFits(format)),
    }
}

fn loss_in_kept(index: usize, block: &Block, is_in_file: bool) -> Option<Loss> {
    // With no header, a block that the ROM could load may yet be meant for another loader.
    let may_need_speed =
        matches!(block, Block::Turbo { timing, .. } if !is_in_file && !timing.is_near_standard());
    if block.rom_data().is_none() || may_need_speed {
        Some(Loss::Speed(index))
    } else {
        (block.pause_ms() != Some(Block::USUAL_PAUSE_MS)).then_some(Loss::Pauses)
    }
}

fn loss_in_dropped(index: usize, block: &Block) -> Option<Loss> {
    match block {
        _ if block.has_signal() => Some(Loss::Signal(index, block.kind())),
        Block::Pause(0) | Block::StopIf48K => Some(Loss::Stops),
        Block::Pause(_) => Some(Loss::Pauses),
        Block::Jump(_) | Block::LoopStart(_) | Block::Call(_) | Block::Select(_) => {
            Some(Loss::Flow)
        }
        Block::SetLevel { .. } | Block::LoopEnd | Block::Return => None,
        _ => Some(Loss::Notes),
    }
}
