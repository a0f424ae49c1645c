//! Recovering tapes from worn recordings.

use crate::samples::{self, noise};
use crate::wear::{NONE, USUAL, Wear};
use zxtape::wav::{self, Damage, ReadError, Recovery};
use zxtape::{Block, Tape};

fn recover(wear: Wear, tape: &Tape) -> Recovery {
    wav::recover(&wear.record(tape)[..], None).unwrap()
}

#[track_caller]
fn survives(wears: &[Wear]) {
    let spectrum = Tape::from_iter([Block::spectrum(0xFF, &noise(3, 300))]);
    for &wear in wears {
        for tape in [&spectrum, &samples::zx81(), &samples::zx80()] {
            let recovery = recover(wear, tape);
            assert!(recovery.all_blocks() == *tape, "{wear:?}\n{recovery:?}");
            assert_eq!((recovery.found[0].damage, recovery.unread), (None, vec![]), "{wear:?}");
        }
    }
}

#[test]
fn any_size_of_sample_and_any_rate() {
    survives(&[
        Wear { bits: 8, rate: 22_050, ..NONE },
        Wear { bits: 24, rate: 96_000, ..NONE },
        Wear { bits: 32, rate: 48_000, ..NONE },
    ]);
}

#[test]
fn stereo_with_a_dead_or_an_opposite_channel() {
    survives(&[Wear { gains: &[0.0, 0.3], ..USUAL }, Wear { gains: &[0.3, -0.3], ..USUAL }]);
}

#[test]
fn a_low_level_on_a_large_offset() {
    survives(&[0.4, -0.4].map(|offset| Wear { gains: &[-0.003], offset, ..NONE }));
}

#[test]
fn loud_hiss_and_lost_treble() {
    survives(&[Wear { hiss: 0.4, ..NONE }, Wear { treble_hz: 1200.0, hiss: 0.02, ..NONE }]);
}

#[test]
fn a_wrong_and_wavering_speed() {
    survives(&[0.9, 1.1].map(|speed| Wear { speed, wow: 0.025, ..USUAL }));
}

#[test]
fn a_dip_in_level() {
    survives(&[Wear { dropout: (3.3, 3.4, 0.3), ..NONE }]);
}

#[test]
fn blocks_with_no_pause_between_them() {
    let block = |seed, pause_ms| Block::Standard {
        data: zxtape::Packet::encode(0xFF, &noise(seed, 40 + seed as usize)),
        pause_ms,
    };
    let tape = Tape::from_iter([block(1, 0), block(2, 20), block(3, 1000)]);
    let expected: Tape = (1..=3).map(|seed| block(seed, 1000)).collect();
    assert_eq!(recover(USUAL, &tape).good_blocks(), expected);
}

#[test]
fn a_damaged_block_is_timed_and_its_neighbours_are_kept() {
    let tape = Tape::from_iter([samples::spectrum(200).blocks, samples::zx80().blocks].concat());
    let recovery = recover(Wear { dropout: (9.5, 9.6, 0.0), ..USUAL }, &tape);
    assert_eq!(recovery.good_blocks().blocks, [tape.blocks[0].clone(), tape.blocks[2].clone()]);
    let Some(Damage::Dropout(time)) = recovery.found[1].damage else { panic!("{recovery:?}") };
    assert!((time.as_secs_f64() - 9.5).abs() < 0.05, "{time:?}");
}

#[test]
fn a_program_with_no_checksum_is_not_trusted_after_a_dropout() {
    for dropout in [(3.0, 3.03, 0.0), (4.0, 99.0, 0.0)] {
        let recovery = recover(Wear { dropout, ..USUAL }, &samples::zx81());
        assert!(recovery.found[0].damage.is_some(), "{recovery:?}");
    }
}

#[test]
fn a_program_outlasts_a_moment_of_lost_treble() {
    for step in 0..6 {
        let start = 3.0 + 0.137 * f64::from(step);
        let wear =
            Wear { lift: (start, start + 0.03, 1400.0), treble_hz: 8000.0, hum: 0.02, ..USUAL };
        assert_eq!(recover(wear, &samples::zx81()).good_blocks(), samples::zx81(), "{wear:?}");
    }
}

#[test]
fn a_program_whose_pointers_have_other_uses_is_not_damaged() {
    let mut image = samples::image(zxtape::Zx8x::Zx81);
    image[3..9].fill(0x11);
    *image.last_mut().unwrap() = 0;
    let tape = Tape::from_iter([Block::zx81(&[0x26], image.clone())]);
    assert_eq!(recover(USUAL, &tape).good_blocks(), tape);

    let with_spare = Tape::from_iter([Block::zx81(&[0x26], [image, vec![7; 5]].concat())]);
    let heard = wav::recover(&samples::audio(&with_spare, 44_100)[..], None).unwrap();
    assert_eq!(heard.good_blocks(), with_spare);
    let tzx = with_spare.write(zxtape::Format::Tzx).unwrap().bytes;
    assert_eq!(Tape::read(&tzx, zxtape::Format::Tzx).unwrap(), with_spare);
}

#[test]
fn blocks_may_go_on_after_what_the_rom_loads() {
    let tape = samples::with_tails(&samples::spectrum(30), &[0x12, 0x34, 0x56]);
    for wear in [NONE, USUAL] {
        assert_eq!(recover(wear, &tape).good_blocks(), tape, "{wear:?}");
    }
}

#[test]
fn a_header_whose_data_is_lost_is_noticed() {
    let recovery = recover(Wear { dropout: (6.5, 9.1, 0.0), ..NONE }, &samples::spectrum(600));
    assert_eq!((recovery.lone_headers().count(), recovery.unread.len()), (1, 1));
}

#[test]
fn hiss_alone_is_no_block() {
    let silence = Tape::from_iter([Block::Pause(20_000)]);
    assert_eq!(recover(USUAL, &silence).found, []);
}

#[test]
fn a_padded_chunk_and_an_unknown_length_are_read() {
    let mut file = NONE.record(&samples::zx80());
    file[40..44].fill(0xFF);
    file.splice(36..36, *b"LIST\x01\0\0\0x\0");
    assert_eq!(wav::recover(&file[..], None).unwrap().good_blocks(), samples::zx80());
}

#[test]
fn over_two_hours_is_refused_from_the_header() {
    let mut file = NONE.record(&Tape::default());
    file[40..44].copy_from_slice(&(7201 * 2 * 44_100_u32).to_le_bytes());
    assert!(matches!(wav::recover(&file[..], None), Err(ReadError::TooLong)));
}
