//! Any bytes can be read, and what is read without error is written back the same.

use crate::samples;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use zxtape::{Block, Format, MemoryImage, Player, Tape, Zx8x, wav};

fn exercise(file: &[u8], format: Format) {
    let tape = match Tape::read(file, format) {
        Ok(tape) => {
            assert_eq!(tape.write(format).unwrap().bytes, file);
            tape
        }
        Err(damaged) => {
            assert!(damaged.error.offset <= file.len());
            damaged.salvaged
        }
    };
    for machine in [Zx8x::Zx80, Zx8x::Zx81] {
        if let (Ok(image), Ok(_)) = (MemoryImage::parse(machine, file), machine.loaded_length(file))
        {
            assert_eq!(image.to_bytes().unwrap(), file);
        }
        assert!(MemoryImage::salvage(machine, file).program.len() <= file.len());
    }
    assert!(tape.contents().items.iter().all(|item| item.index < tape.blocks.len()));
    let _ = (Format::ALL.map(|format| tape.write(format)), tape.spectrum_files(), tape.duration());
    assert!(Player::new(tape).pulses().take(5000).all(|pulse| pulse.t_states > 0));
}

#[derive(Clone, Copy, Debug)]
enum Change {
    CutAfter,
    Insert(u8),
    Set(u8),
}

fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        1 => Just(Change::CutAfter),
        1 => any::<u8>().prop_map(Change::Insert),
        1 => select(&[0, 1, 0x80, 0xFF][..]).prop_map(Change::Set),
        3 => any::<u8>().prop_map(Change::Set),
    ]
}

fn originals() -> Vec<(Vec<u8>, Format)> {
    let written = |tape: Tape, format| (tape.write(format).unwrap().bytes, format);
    vec![
        (samples::every_block(), Format::Tzx),
        written(samples::spectrum(20), Format::Tap),
        written(samples::spelt_out(&samples::spectrum(20)), Format::Tzx),
        written(samples::zx81(), Format::Tzx),
        written(samples::zx81(), Format::P81),
        written(samples::zx81(), Format::P),
        written(samples::zx80(), Format::O),
    ]
}

proptest! {
    #![proptest_config(samples::seeded(3000))]

    #[test]
    fn changed_images_never_panic(
        (mut file, format) in select(originals()),
        changes in prop::collection::vec((any::<Index>(), change()), 1..4),
    ) {
        for (place, change) in changes {
            let at = place.index(file.len());
            match change {
                Change::CutAfter => file.truncate(at + 1),
                Change::Insert(byte) => file.insert(at, byte),
                Change::Set(byte) => file[at] = byte,
            }
        }
        exercise(&file, format);
    }
}

/// Tones, clicks, bits and pauses of any lengths.
fn signal() -> impl Strategy<Value = Block> {
    let pulse = || prop_oneof![0..4000_u16, select(&[667, 855, 1710, 2168, 4689, u16::MAX][..])];
    let bytes = prop::collection::vec(prop_oneof![any::<u8>(), Just(0), Just(0xFF)], 0..40);
    prop_oneof![
        (0..4000_u16, 0..700_u16).prop_map(|(pulse, count)| Block::Tone { pulse, count }),
        prop::collection::vec(pulse(), 0..4).prop_map(Block::Pulses),
        (0..2000_u16, 0..4000_u16, bytes, 0..3_u16).prop_map(|(zero, one, bytes, pause_ms)| {
            Block::PureData { zero, one, data: bytes.into(), pause_ms }
        }),
        (0..30_u16).prop_map(Block::Pause),
    ]
}

proptest! {
    #![proptest_config(samples::seeded(100))]

    #[test]
    fn any_signal_can_be_listened_to(blocks in prop::collection::vec(signal(), 0..12)) {
        let tape = Tape::from_iter(blocks);
        exercise(&tape.write(Format::Tzx).unwrap().bytes, Format::Tzx);
        let recovery = wav::recover(&samples::audio(&tape, 22_050)[..], None).unwrap();
        prop_assert!(recovery.found.is_sorted_by_key(|found| found.time.end));
    }
}
