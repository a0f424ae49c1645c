//! Recovering signals that are not timed as the ROM would save them.

use crate::samples::{self, audio, packets, retimed, seeded};
use crate::wear::{NONE, USUAL, Wear};
use proptest::prelude::*;
use proptest::sample::select;
use zxtape::{Block, Tape, Timing, wav};

const SHORT_TONE: Timing = Timing { pilot_pulses: 600, ..Timing::rom(0) };

/// The blocks of a recording that has nothing wrong with it.
#[track_caller]
fn recovered(file: &[u8]) -> Tape {
    let recovery = wav::recover(file, None).unwrap();
    let is_sound = recovery.found.iter().all(|found| found.damage.is_none());
    assert!(is_sound && recovery.unread.is_empty(), "{recovery:?}");
    recovery.good_blocks()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_timing_within_the_spectrum_roms_limits(
        pilot in 1790..3350_u16,
        sync in (200..1080_u16, 200..3300_u16),
        (zero, one) in (505..1210_u16, 1320..2750_u16),
        pause_ms in select(&[0, 5, 1000][..]),
    ) {
        let timing = Timing { pilot, sync: sync.into(), zero, one, ..SHORT_TONE };
        let tape = retimed(&samples::spectrum(60), timing, pause_ms);
        let heard = recovered(&audio(&tape, 44_100));
        prop_assert_eq!(packets(&heard), packets(&tape));
    }

    #[test]
    fn any_bursts_within_the_zx8x_roms_limits(
        tape in select(vec![samples::zx80(), samples::zx81()]),
        halves in [500..700_u16, 500..700_u16],
        cycles in select(&[[3, 7], [4, 9], [3, 9]][..]),
        gap in 1600..9000_u16,
    ) {
        let bursts = samples::bursts(&tape, halves, cycles, gap);
        prop_assert_eq!(recovered(&audio(&bursts, 44_100)), tape);
    }
}

#[test]
fn bits_of_other_lengths_are_learnt_on_a_worn_tape() {
    for (zero, one) in [(945, 1575), (855, 1575), (940, 1880), (770, 1540)] {
        let tape = retimed(&samples::spectrum(100), Timing { zero, one, ..SHORT_TONE }, 300);
        for wear in [USUAL, Wear { hiss: 0.7, gains: &[0.2], ..NONE }] {
            assert_eq!(recovered(&wear.record(&tape)), samples::spectrum(100), "{zero}, {wear:?}");
        }
    }
}

#[test]
fn a_fast_loader_keeps_its_timing_and_its_pauses() {
    let fast =
        |pilot, sync, zero, one| Timing { pilot, pilot_pulses: 700, sync: [sync; 2], zero, one };
    let worn = Wear { speed: 1.0, ..USUAL };
    for (timing, wear) in [
        (fast(2165, 714, 564, 1129), worn),
        (fast(1270, 397, 438, 876), worn),
        (fast(1270, 397, 438, 876), Wear { hiss: 0.5, gains: &[0.2], ..NONE }),
        (fast(1270, 397, 159, 318), NONE),
    ] {
        for pause_ms in [0, 250] {
            let tape = retimed(&samples::spectrum(300), timing, pause_ms);
            let heard = recovered(&wear.record(&tape));
            assert_eq!(packets(&heard), packets(&tape), "{timing:?}, {wear:?}");
            let Block::Turbo { timing: measured, pause_ms: pause, .. } = heard.blocks[0] else {
                panic!("{heard:?}")
            };
            let lengths = |it: Timing| [it.pilot, it.pilot_pulses, it.zero, it.one];
            let mut pairs = lengths(measured).into_iter().zip(lengths(timing));
            let is_near = pairs.all(|(heard, real)| heard.abs_diff(real) <= real / 16);
            assert!(is_near && pause.abs_diff(pause_ms) < 10, "{measured:?}, {pause}, {wear:?}");
        }
    }
}

#[test]
fn long_runs_of_one_bit_are_not_tones() {
    let data =
        [vec![0; 400], vec![0xFF; 400], vec![0xB6; 1], [0xDB, 0x6D, 0xB6].repeat(40)].concat();
    let blocks = [
        Block::spectrum(0xFF, &data),
        Block::spectrum(0x10, &data),
        Block::spectrum(0xFF, &[0xFF; 99]),
    ];
    for timing in
        [SHORT_TONE, Timing { pilot: 1270, sync: [397; 2], zero: 438, one: 876, ..SHORT_TONE }]
    {
        let tape = retimed(&blocks.iter().cloned().collect(), timing, 0);
        for wear in [NONE, USUAL] {
            assert_eq!(
                packets(&recovered(&wear.record(&tape))),
                packets(&tape),
                "{timing:?}, {wear:?}"
            );
        }
    }
}

#[test]
fn bits_that_are_all_alike_follow_a_neighbour_or_are_a_stated_guess() {
    let [zeros, ones] = [0, 0xFF].map(|byte| Block::spectrum(byte, &[byte; 30]));
    let mixed = Block::spectrum(0xFF, b"both kinds of bit");
    let fast = Timing { zero: 400, one: 800, ..SHORT_TONE };
    let slow = Timing { pilot: 3300, zero: 1500, one: 3000, ..SHORT_TONE };
    for (timing, saved, read, guesses) in [
        (fast, vec![&mixed, &ones], vec![&mixed, &ones], 0),
        (fast, vec![&ones, &mixed], vec![&ones, &mixed], 0),
        (slow, vec![&mixed, &zeros], vec![&mixed, &zeros], 0),
        (SHORT_TONE, vec![&zeros, &ones], vec![&zeros, &ones], 0),
        (slow, vec![&zeros], vec![&zeros], 1),
        (fast, vec![&ones], vec![&zeros], 1),
    ] {
        let [saved, read] = [saved, read].map(|it| it.into_iter().cloned().collect::<Tape>());
        let file = audio(&retimed(&saved, timing, 500), 44_100);
        let recovery = wav::recover(&file[..], None).unwrap();
        assert_eq!(packets(&recovery.good_blocks()), packets(&read), "{timing:?}");
        assert_eq!(recovery.guessed_blocks().count(), guesses, "{recovery:?}");
        assert_eq!(wav::square(&file[..]).unwrap().contents().guessed.len(), guesses, "{timing:?}");
    }
}
