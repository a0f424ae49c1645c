//! Blocks to TZX.

use super::{Layout, SIGNATURE};
use crate::{Block, Format, Tape, Timing, WriteError, zx8x};

pub(crate) fn write(tape: &Tape) -> Result<Vec<u8>, WriteError> {
    let mut file = [SIGNATURE, &[1, tape.tzx_revision]].concat();
    for (index, block) in tape.blocks.iter().enumerate() {
        file.push(block.tzx_id());
        file.extend(body(block).ok_or(WriteError::TooLong { format: Format::Tzx, index })?);
    }
    Ok(file)
}

/// All that follows a block's ID, unless something is too long for its length field.
fn body(block: &Block) -> Option<Vec<u8>> {
    let join = |fixed: &[u8], items: &[u8]| Layout::of(block.tzx_id()).join(fixed, items);
    let zx8x = |data, pause_ms| join(&[], &zx8x::to_generalized(data, pause_ms).to_body());
    match block {
        Block::Standard { data, pause_ms } => join(&pause_ms.to_le_bytes(), data),
        Block::Turbo { timing, data, pause_ms } => {
            let Timing { pilot, pilot_pulses, sync, zero, one } = *timing;
            let pulses = words([pilot, sync[0], sync[1], zero, one, pilot_pulses]);
            join(&[pulses, vec![data.used_in_last], words([*pause_ms])].concat(), &data.bytes)
        }
        Block::Tone { pulse, count } => join(&words([*pulse, *count]), &[]),
        Block::Pulses(pulses) => join(&[], &words(pulses.iter().copied())),
        Block::PureData { zero, one, data, pause_ms } => {
            let fixed = [words([*zero, *one]), vec![data.used_in_last], words([*pause_ms])];
            join(&fixed.concat(), &data.bytes)
        }
        Block::Direct { t_states_per_sample, samples, pause_ms } => {
            let fixed = [words([*t_states_per_sample, *pause_ms]), vec![samples.used_in_last]];
            join(&fixed.concat(), &samples.bytes)
        }
        Block::Csw(recording) => join(&[], &recording.to_body()),
        Block::Generalized(generalized) => join(&[], &generalized.to_body()),
        Block::Zx81 { name, image, pause_ms } => {
            zx8x([zx8x::name_on_tape(name), image].concat(), *pause_ms)
        }
        Block::Zx80 { image, pause_ms } => zx8x(image.clone(), *pause_ms),
        Block::Pause(word) | Block::LoopStart(word) => join(&word.to_le_bytes(), &[]),
        Block::GroupStart(text) | Block::Text(text) => join(&[], text),
        Block::GroupEnd | Block::LoopEnd | Block::Return | Block::StopIf48K => join(&[], &[]),
        Block::Jump(distance) => join(&distance.to_le_bytes(), &[]),
        Block::Call(distances) => join(&[], &words(distances.iter().map(|d| d.cast_unsigned()))),
        Block::Select(choices) => join(&[], &texts(choices, i16::to_le_bytes)?),
        Block::SetLevel { high } => join(&[], &[u8::from(*high)]),
        Block::Message { seconds, text } => join(&[*seconds], text),
        Block::ArchiveInfo(entries) => join(&[], &texts(entries, u8::to_le_bytes)?),
        Block::Other { body, .. } => Some(body.clone()),
    }
}

fn words(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

/// A count, then that many texts, each after its key and its length.
fn texts<K: Copy, const N: usize>(
    entries: &[(K, Vec<u8>)],
    key_bytes: fn(K) -> [u8; N],
) -> Option<Vec<u8>> {
    let mut items = vec![entries.len().try_into().ok()?];
    for (key, text) in entries {
        items.extend(key_bytes(*key));
        items.push(text.len().try_into().ok()?);
        items.extend(text);
    }
    Some(items)
}
