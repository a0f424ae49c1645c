//! TAP: each block's bytes after their 16-bit length.

use crate::{Block, Damaged, Fault, Packet, Tape};

pub(crate) fn read(file: &[u8]) -> Result<Tape, Damaged> {
    let block =
        |data: &[u8]| Block::Standard { data: data.to_vec(), pause_ms: Block::USUAL_PAUSE_MS };
    let mut tape = Tape::default();
    let mut rest = file;
    while !rest.is_empty() {
        if tape.blocks.len() == Tape::MOST_BLOCKS {
            return Err(Damaged::new(tape, file.len() - rest.len(), Fault::TooManyBlocks));
        }
        let length = rest.first_chunk().map_or(0, |&length| u16::from_le_bytes(length));
        let needed = 2 + usize::from(length);
        let Some(data) = rest.get(2..needed) else {
            let fault = Fault::Truncated { needed, left: rest.len() };
            let remains = rest.get(2..).filter(|data| !data.is_empty()).map(block);
            return Err(Damaged::new(tape, file.len() - rest.len(), fault).with_remains(remains));
        };
        tape.blocks.push(block(data));
        rest = &rest[needed..];
    }
    Ok(tape)
}

/// Fails if the packet is too long.
pub(crate) fn append(file: &mut Vec<u8>, packet: Packet) -> Option<()> {
    file.extend(u16::try_from(packet.0.len()).ok()?.to_le_bytes());
    file.extend(packet.0);
    Some(())
}
