//! Any bytes can be read, and what is read without error is written back the same.

use crate::samples;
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
    }
    let _ = (Format::ALL.map(|format| tape.write(format)), tape.spectrum_files(), tape.duration());
    assert!(Player::new(tape).pulses().take(5000).all(|pulse| pulse.t_states > 0));
}

#[test]
fn mutated_images_never_panic() {
    let written = |tape: Tape, format| (tape.write(format).unwrap().bytes, format);
    let originals = [
        (samples::every_block(), Format::Tzx),
        written(samples::spectrum(20), Format::Tap),
        written(samples::zx81(), Format::Tzx),
        written(samples::zx81(), Format::P81),
        written(samples::zx81(), Format::P),
        written(samples::zx80(), Format::O),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (mut file, format) in originals.into_iter().cycle().take(3000) {
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..file.len());
            match random.u8(..6) {
                0 => file.truncate(at + 1),
                1 => file.insert(at, random.u8(..)),
                2 => file[at] = random.choice([0, 1, 0x80, 0xFF]).unwrap(),
                _ => file[at] = random.u8(..),
            }
        }
        exercise(&file, format);
    }
}
