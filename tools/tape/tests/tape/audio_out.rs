//! Tapes as WAV files.

use crate::samples;
use std::io::Cursor;
use zxtape::wav::{self, Depth, Settings, WriteError};
use zxtape::{Block, Tape};

fn samples_of(tape: &Tape, settings: Settings) -> Result<Vec<i16>, WriteError> {
    let mut file = Cursor::new(Vec::new());
    wav::write(tape, settings, &mut file)?;
    let reader = hound::WavReader::new(&file.get_ref()[..]).unwrap();
    Ok(reader.into_samples().map(Result::unwrap).collect())
}

#[test]
fn rounding_does_not_add_up() {
    let tone = Tape::from_iter([Block::Tone { pulse: 875, count: 4000 }]);
    for rate in [22_050, 44_100, 96_000] {
        let samples = samples_of(&tone, Settings { rate, ..Settings::default() }).unwrap();
        let second = rate as usize;
        assert_eq!(samples.iter().position(|&sample| sample == i16::MIN), Some(second));
        assert_eq!(samples.iter().rposition(|&sample| sample == i16::MAX), Some(2 * second - 1));
        assert_eq!((samples[2 * second], samples.last()), (i16::MIN, Some(&-1)), "a closed end");
    }
}

#[test]
fn depth_and_inversion_change_only_the_levels() {
    let plain = samples_of(&samples::zx80(), Settings::default()).unwrap();
    let settings = Settings { invert: true, depth: Depth::Bits8, ..Settings::default() };
    let expected: Vec<i16> = plain.iter().map(|sample| !sample >> 8).collect();
    assert!(samples_of(&samples::zx80(), settings).unwrap() == expected);
}

#[test]
fn an_odd_number_of_bytes_is_padded() {
    for count in [1, 2] {
        let tape = Tape::from_iter([Block::Tone { pulse: 79, count }]);
        let mut file = Cursor::new(Vec::new());
        wav::write(&tape, Settings { depth: Depth::Bits8, ..Settings::default() }, &mut file)
            .unwrap();
        let file = file.into_inner();
        let length = |at: usize| u32::from_le_bytes(*file[at..].first_chunk().unwrap()) as usize;
        assert_eq!(length(40), 44_100 + usize::from(count) + 44 + 4410);
        assert_eq!((length(4) + 8, file.len()), (file.len(), 44 + length(40).next_multiple_of(2)));
    }
}

#[test]
fn over_two_hours_is_refused() {
    let tape = Tape::from_iter([Block::LoopStart(200), Block::Pause(60_000), Block::LoopEnd]);
    assert!(matches!(samples_of(&tape, Settings::default()), Err(WriteError::TooLong)));
}
