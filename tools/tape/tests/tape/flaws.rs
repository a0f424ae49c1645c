//! A flaw in a tone makes no block, and costs none.

use crate::samples::{self, packets, retimed, seeded};
use crate::wear::{NONE, USUAL, Wear};
use proptest::prelude::*;
use proptest::sample::select;
use std::sync::LazyLock;
use zxtape::{Block, Tape, Timing, wav};

const RATE: u32 = 22_050;
const TIMING: Timing = Timing { pilot_pulses: 700, ..Timing::rom(0) };
const TONE_SECONDS: f64 = 700.0 * 2168.0 / 3_500_000.0;
const RIFF_HEADER: usize = 44;
/// 20 ms.
const LONGEST_FLAW: usize = 441;

static TAPE: LazyLock<Tape> = LazyLock::new(|| retimed(&samples::spectrum(80), TIMING, 300));
static RECORDINGS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [NONE, USUAL].map(|wear| Wear { rate: RATE, speed: 1.0, ..wear }.record(&TAPE))
});

#[derive(Clone, Copy, Debug)]
enum Flaw {
    Cut,
    Dropout,
    Click(i16),
    Hiss(u64),
    /// From this many seconds into the data.
    Splice(f64),
}

fn flaw() -> impl Strategy<Value = Flaw> {
    prop_oneof![
        3 => Just(Flaw::Cut),
        1 => Just(Flaw::Dropout),
        1 => select(&[i16::MIN, i16::MAX][..]).prop_map(Flaw::Click),
        1 => any::<u64>().prop_map(Flaw::Hiss),
        1 => (0.0..0.4).prop_map(Flaw::Splice),
    ]
}

/// The sample that is so many seconds into a block.
fn sample_at(block: usize, seconds: f64) -> usize {
    let before: f64 = TAPE.blocks[..block].iter().map(|it| it.duration().as_secs_f64()).sum();
    ((1.0 + before + seconds) * f64::from(RATE)) as usize
}

fn with_flaw(file: &[u8], flaw: Flaw, start: usize, length: usize) -> Vec<u8> {
    let (header, samples) = file.split_at(RIFF_HEADER);
    let mut samples: Vec<i16> =
        samples.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
    let (place, rest) = (start..start + length, samples[0]);
    match flaw {
        Flaw::Cut => drop(samples.drain(place)),
        Flaw::Dropout => samples[place].fill(rest),
        Flaw::Click(level) => samples[start..=start + length / 20].fill(level),
        Flaw::Hiss(seed) => {
            let mut random = fastrand::Rng::with_seed(seed);
            samples[place].fill_with(|| rest + random.i16(-4000..4000));
        }
        Flaw::Splice(seconds) => {
            let from = sample_at(1, TONE_SECONDS + seconds);
            samples.copy_within(from..from + length, start);
        }
    }
    header.iter().copied().chain(samples.into_iter().flat_map(i16::to_le_bytes)).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_flaw_in_a_tone_changes_nothing(
        recording in 0..2_usize,
        block in 0..2_usize,
        seconds in 0.0..TONE_SECONDS - 0.03,
        length in 1..=LONGEST_FLAW,
        flaw in flaw(),
    ) {
        let file = with_flaw(&RECORDINGS[recording], flaw, sample_at(block, seconds), length);
        let recovery = wav::recover(&file[..], None).unwrap();
        prop_assert_eq!(recovery.good_blocks(), samples::spectrum(80));
        prop_assert_eq!((recovery.found.len(), recovery.unread), (2, Vec::new()));
    }

    #[test]
    fn a_flaw_anywhere_gives_no_wrong_block_and_is_not_passed_over(
        recording in 0..2_usize,
        seconds in TONE_SECONDS - 0.03..TONE_SECONDS + 0.5,
        length in 1..=LONGEST_FLAW,
        flaw in flaw().prop_filter("other bits can add up", |it| !matches!(it, Flaw::Splice(_))),
    ) {
        let file = with_flaw(&RECORDINGS[recording], flaw, sample_at(1, seconds), length);
        let recovery = wav::recover(&file[..], None).unwrap();
        let good = recovery.good_blocks();
        let is_reported = recovery.found.len() > good.blocks.len() || recovery.lone_headers().count() > 0;
        prop_assert!(packets(&TAPE).starts_with(&packets(&good)), "{recovery:?}");
        prop_assert!(good.blocks.len() == 2 || is_reported, "{recovery:?}");
    }
}

#[test]
fn a_tone_that_leads_nowhere_is_reported_and_is_no_block() {
    let tone = [
        Block::Tone { pulse: 2168, count: 900 },
        Block::Pulses(vec![500, 3000]),
        Block::Tone { pulse: 2168, count: 40 },
        Block::Pause(900),
    ];
    let tape: Tape = tone.into_iter().chain(TAPE.blocks.clone()).collect();
    let recovery = wav::recover(&USUAL.record(&tape)[..], None).unwrap();
    assert_eq!((recovery.all_blocks(), recovery.unread.len()), (samples::spectrum(80), 1));
}

#[test]
fn a_short_block_that_has_lost_its_tone_is_reported_and_clicks_are_not() {
    let unread_after = |sound: Block, wear: Wear| {
        let tape: Tape = TAPE
            .blocks
            .iter()
            .cloned()
            .chain([Block::Pause(500), sound, Block::Pause(500)])
            .collect();
        let recovery = wav::recover(&wear.record(&tape)[..], None).unwrap();
        assert_eq!(recovery.all_blocks(), samples::spectrum(80));
        recovery.unread.len()
    };
    for wear in [NONE, USUAL] {
        for length in [6, 19, 100] {
            let data = samples::noise(4, length).into();
            let bits = Block::PureData { zero: 855, one: 1710, data, pause_ms: 0 };
            assert_eq!(unread_after(bits, wear), 1, "{length}, {wear:?}");
        }
        let clicks = Block::Pulses([900, 1700, 400, 30_000].repeat(20));
        assert_eq!(unread_after(clicks, wear), 0, "{wear:?}");
    }
}
