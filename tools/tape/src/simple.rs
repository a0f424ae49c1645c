//! Writes the formats that hold only a ROM's bytes, and notes what that leaves out.

use crate::{Block, Family, Format, Loss, RomData, Tape, WriteError, Written, tap, zx8x};
use std::collections::BTreeSet;

pub(crate) fn write(tape: &Tape, format: Format, wanted: Family) -> Result<Written, WriteError> {
    let mut unplayed: BTreeSet<usize> = (0..tape.blocks.len()).collect();
    let mut losses = BTreeSet::new();
    let mut bytes = Vec::new();
    let mut is_empty = true;
    for index in tape.play_order().blocks.into_iter().filter(|index| unplayed.remove(index)) {
        let block = &tape.blocks[index];
        let data = block.rom_data().or(block.packet().map(RomData::Spectrum));
        let Some(data) = data.filter(|data| data.family() == wanted) else {
            losses.extend(loss_in_dropped(index, block));
            continue;
        };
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
        losses.extend(loss_in_kept(index, block));
        is_empty = false;
    }
    losses.extend(unplayed.into_iter().filter_map(|at| loss_in_dropped(at, &tape.blocks[at])));
    match tape.family() {
        _ if !is_empty || (tape.blocks.is_empty() && format == Format::Tap) => {
            Ok(Written { bytes, losses: losses.into_iter().collect() })
        }
        Some(found) if found != wanted => Err(WriteError::WrongMachine { format, wanted, found }),
        _ => Err(WriteError::NothingFits(format)),
    }
}

fn loss_in_kept(index: usize, block: &Block) -> Option<Loss> {
    if block.rom_data().is_none() {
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
