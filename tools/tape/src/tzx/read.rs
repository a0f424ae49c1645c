//! TZX to blocks.

use super::{Layout, SIGNATURE};
use crate::{Bits, Block, Csw, Damaged, Fault, Generalized, Tape, Timing, csw, zx8x};
use nom::Parser;
use nom::combinator::all_consuming;
use nom::multi::{length_count, length_data};
use nom::number::complete::{le_i16, le_u8};

pub(crate) fn read(file: &[u8]) -> Result<Tape, Damaged> {
    let mut tape = Tape::default();
    let mut rest = match file.strip_prefix(SIGNATURE) {
        Some([1, revision, rest @ ..]) => {
            tape.tzx_revision = *revision;
            rest
        }
        Some([major, _, ..]) => {
            return Err(Damaged::new(tape, SIGNATURE.len(), Fault::Version(*major)));
        }
        _ => return Err(Damaged::new(tape, 0, Fault::NoSignature)),
    };
    let mut allowance = csw::INFLATION_LIMIT;
    while let Some((&id, after_id)) = rest.split_first() {
        let offset = file.len() - rest.len();
        if tape.blocks.len() == Tape::MOST_BLOCKS {
            return Err(Damaged::new(tape, offset, Fault::TooManyBlocks));
        }
        let length = Layout::of(id).body_length(after_id);
        let Some((body, after)) = after_id.split_at_checked(length) else {
            let fault = Fault::Truncated { needed: length.saturating_add(1), left: rest.len() };
            return Err(Damaged::new(tape, offset, fault).with_remains(remains(id, after_id)));
        };
        match block(id, body, &mut allowance) {
            Ok(block) => tape.blocks.push(block),
            Err(fault) => return Err(Damaged::new(tape, offset, fault)),
        }
        rest = after;
    }
    Ok(tape)
}

/// A block from its body, which is at least as long as its layout's head.
fn block(id: u8, body: &[u8], allowance: &mut usize) -> Result<Block, Fault> {
    let layout = Layout::of(id);
    let items = &body[layout.head_length()..];
    let word = |at: usize| u16::from_le_bytes([body[at], body[at + 1]]);
    let words = || items.chunks_exact(2).map(|word| u16::from_le_bytes([word[0], word[1]]));
    let bits = |at: usize| Bits { bytes: items.to_vec(), used_in_last: body[at] };
    let other = || Block::Other { id, body: body.to_vec() };
    Ok(match id {
        0x10 => Block::Standard { pause_ms: word(0), data: items.to_vec() },
        0x11 => {
            let [pilot, first, second, zero, one, pilot_pulses] = [0, 2, 4, 6, 8, 10].map(word);
            let timing = Timing { pilot, pilot_pulses, sync: [first, second], zero, one };
            Block::Turbo { timing, data: bits(12), pause_ms: word(13) }
        }
        0x12 => Block::Tone { pulse: word(0), count: word(2) },
        0x13 => Block::Pulses(words().collect()),
        0x14 => Block::PureData { zero: word(0), one: word(2), data: bits(4), pause_ms: word(5) },
        0x15 => Block::Direct { t_states_per_sample: word(0), pause_ms: word(2), samples: bits(4) },
        0x18 => Block::Csw(Csw::read(items, allowance)?),
        0x19 => zx8x::from_generalized(Generalized::read(items).ok_or(Fault::malformed(id))?),
        0x20 => Block::Pause(word(0)),
        0x21 => Block::GroupStart(items.to_vec()),
        0x22 => Block::GroupEnd,
        0x23 => Block::Jump(word(0).cast_signed()),
        0x24 => Block::LoopStart(word(0)),
        0x25 => Block::LoopEnd,
        0x26 => Block::Call(words().map(u16::cast_signed).collect()),
        0x27 => Block::Return,
        0x28 => texts(items, le_i16).map_or_else(other, Block::Select),
        0x2A if items.is_empty() => Block::StopIf48K,
        0x2B if matches!(items, [0 | 1]) => Block::SetLevel { high: items[0] == 1 },
        0x30 => Block::Text(items.to_vec()),
        0x31 => Block::Message { seconds: body[0], text: items.to_vec() },
        0x32 => texts(items, le_u8).map_or_else(other, Block::ArchiveInfo),
        _ => other(),
    })
}

/// A count, then that many texts, each after its key and its length.
fn texts<'a, K>(
    items: &'a [u8],
    key: impl Parser<&'a [u8], Output = K, Error = ()>,
) -> Option<Vec<(K, Vec<u8>)>> {
    let entry = (key, length_data(le_u8).map(<[u8]>::to_vec));
    all_consuming(length_count(le_u8, entry)).parse(items).ok().map(|(_, texts)| texts)
}

/// The data that a block holds up to where the file ends.
fn remains(id: u8, body: &[u8]) -> Option<Block> {
    let items = body.get(Layout::of(id).head_length()..).filter(|items| !items.is_empty())?;
    match id {
        0x10 | 0x11 | 0x14 | 0x15 => block(id, body, &mut 0).ok(),
        0x19 => {
            let head = zx8x::to_generalized(Vec::new(), 0).to_body().len();
            let data = items.get(head..).filter(|data| zx8x::recognise(data).is_some())?;
            Some(zx8x::from_generalized(zx8x::to_generalized(data.to_vec(), 0)))
        }
        _ => None,
    }
}
