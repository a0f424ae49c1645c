//! Any bytes can be read, and what is read without error is written back the same.

use crate::samples;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use zxtape::{Format, MemoryImage, Player, Tape, Zx8x};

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
