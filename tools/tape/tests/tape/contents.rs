//! Seeing the bytes on a tape, however it carries them.

use crate::samples::{self, audio, packets, spelt_out, tzx};
use crate::wear::{USUAL, Wear};
use zxtape::wav::{self, Damage};
use zxtape::{Block, Family, Format, Generalized, Loss, Player, Symbol, SymbolTable, Tape, Timing};

fn direct(tape: &Tape) -> Tape {
    wav::square(&audio(tape, 44_100)[..]).unwrap()
}

/// A CSW block with a sample for each T-state.
fn csw(tape: &Tape) -> Tape {
    let mut runs: Vec<(bool, u32)> = vec![(false, 100_000)];
    for pulse in Player::new(tape.clone()).pulses() {
        match runs.last_mut() {
            Some((high, length)) if *high == pulse.level.is_high() => *length += pulse.t_states,
            _ => runs.push((pulse.level.is_high(), pulse.t_states)),
        }
    }
    let mut body = [&[0, 0], &3_500_000_u32.to_le_bytes()[..3], &[1, 0, 0, 0, 0]].concat();
    body.extend(runs.iter().flat_map(|(_, length)| [&[0], &length.to_le_bytes()[..]].concat()));
    let file = tzx(&[b"\x18", &(body.len() as u32).to_le_bytes(), &body]);
    Tape::read(&file, Format::Tzx).unwrap()
}

/// Generalized blocks in which each symbol is two bits.
fn generalized(tape: &Tape) -> Tape {
    let table = |symbols: &[[u16; 4]]| SymbolTable {
        width: 4,
        size: symbols.len() as u8,
        symbols: symbols.iter().map(|slots| Symbol { flags: 0, slots: slots.into() }).collect(),
    };
    let pairs = [[855, 855], [855, 1710], [1710, 855], [1710, 1710]].map(|[a, b]| [a, a, b, b]);
    let block = |bytes: &[u8]| {
        Block::Generalized(Generalized {
            pause_ms: 700,
            pilot_symbols: table(&[[2168, 0, 0, 0], [667, 735, 0, 0]]),
            pilot: vec![(0, 3223), (1, 1)],
            data_symbols: table(&pairs),
            data_length: 4 * bytes.len() as u32,
            data: bytes.into(),
        })
    };
    packets(tape).into_iter().map(block).collect()
}

#[track_caller]
fn holds(carrier: &Tape, plain: &Tape, format: Format) {
    let written = carrier.write(format).unwrap();
    assert_eq!(written.bytes, plain.write(format).unwrap().bytes);
    assert!(!written.losses.iter().any(|loss| loss.affects_loading()), "{:?}", written.losses);
    assert_eq!(carrier.family(), plain.family());
}

#[test]
fn a_spectrums_files_are_seen_in_any_signal() {
    let tape: Tape =
        [samples::spectrum(300).blocks, samples::spectrum(1).blocks].concat().into_iter().collect();
    for carry in [direct, csw, generalized, spelt_out] {
        holds(&carry(&tape), &tape, Format::Tap);
    }
}

#[test]
fn a_zx80s_or_zx81s_program_is_seen_in_any_signal() {
    let quick = |tape: &Tape| samples::bursts(tape, [530, 520], [3, 7], 1700);
    for (tape, format) in [(samples::zx80(), Format::O), (samples::zx81(), Format::P81)] {
        for carry in [direct, csw, quick] {
            holds(&carry(&tape), &tape, format);
        }
    }
}

#[test]
fn a_direct_recording_of_a_worn_tape_is_read() {
    let tape = samples::spectrum(300);
    let recording = wav::square(&Wear { hiss: 0.03, ..USUAL }.record(&tape)[..]).unwrap();
    assert_eq!(recording.contents().tape(), tape);
}

#[test]
fn a_tone_may_be_a_loop_and_data_may_come_in_pieces() {
    let tape = Tape::from_iter([Block::spectrum(0xFF, b"in pieces")]);
    let (first, rest) = packets(&tape)[0].split_at(4);
    let bits = |bytes: &[u8]| Block::PureData {
        zero: 855,
        one: 1710,
        data: bytes.to_vec().into(),
        pause_ms: 0,
    };
    let tone = [Block::LoopStart(1500), Block::Pulses(vec![2168; 2]), Block::LoopEnd];
    let sync = Block::Pulses(vec![667, 735]);
    holds(
        &tone.iter().cloned().chain([sync, bits(first), bits(rest)]).collect(),
        &tape,
        Format::Tap,
    );

    let timing = Timing { pilot_pulses: 0, ..Timing::rom(0) };
    let toneless = |bytes: &[u8]| Block::Turbo { timing, data: bytes.to_vec().into(), pause_ms: 0 };
    holds(&tone.iter().cloned().chain([toneless(first), bits(rest)]).collect(), &tape, Format::Tap);
    holds(&tone.iter().cloned().chain([toneless(packets(&tape)[0])]).collect(), &tape, Format::Tap);
}

#[test]
fn blocks_are_seen_once_and_in_the_order_of_play() {
    let tape = samples::spectrum(9);
    let repeated = [vec![Block::LoopStart(3)], spelt_out(&tape).blocks, vec![Block::LoopEnd]];
    assert_eq!(repeated.concat().into_iter().collect::<Tape>().contents().tape(), tape);

    let [header, data] = tape.blocks.clone().try_into().unwrap();
    let jumbled = [Block::Jump(3), data, Block::Jump(3), header, Block::Jump(-3)];
    assert_eq!(Tape::from_iter(jumbled).contents().tape(), tape);
}

#[test]
fn sound_that_is_no_block_is_kept_or_named() {
    let tape = samples::spectrum(9);
    let tune = (1..40).map(|note| Block::Tone { pulse: 3000 + 500 * note, count: 20 });
    let with_tune: Tape = spelt_out(&tape).blocks.into_iter().chain(tune.clone()).collect();
    assert_eq!(with_tune.contents().tape().blocks, [tape.blocks, tune.collect()].concat());
    let losses = direct(&with_tune).write(Format::Tap).unwrap().losses;
    assert_eq!(losses, [Loss::Part(0, "direct recording")]);
}

#[test]
fn a_file_that_is_damaged_in_its_signal_is_named_and_not_converted() {
    let mut recording = direct(&samples::zx81());
    let Block::Direct { samples, .. } = &mut recording.blocks[0] else { unreachable!() };
    samples.bytes.truncate(20_000);
    let item = &recording.contents().items[0];
    assert!(matches!(item.damage, Some(Damage::Short { expected: 182, .. })), "{item:?}");
    assert_eq!(recording.family(), Some(Family::Zx81));
    assert!(recording.write(Format::P).is_err());
}

#[test]
fn a_tape_that_plays_for_too_long_is_not_listened_to() {
    let tone = Block::Tone { pulse: 1, count: u16::MAX };
    assert!(
        Tape::from_iter([Block::LoopStart(u16::MAX), tone, Block::LoopEnd]).contents().is_too_long
    );
}

#[test]
fn a_long_block_is_a_header_only_if_its_data_follows() {
    let tape = samples::with_tails(&samples::spectrum(9), &[1, 2, 3]);
    let [file] = tape.spectrum_files()[..] else { panic!("{tape:?}") };
    assert_eq!(
        (file.header.unwrap().short_name(), file.data()),
        (&b"noise"[..], &samples::noise(1, 9)[..])
    );
    let alone = Tape::from_iter([tape.blocks[0].clone()]);
    assert_eq!(alone.spectrum_files()[0].header, None);
}

#[test]
fn spare_bits_after_a_checksum_do_not_hide_a_short_block() {
    let plain = samples::spectrum(4);
    let bytes = [packets(&plain)[1], &[0xA0]].concat();
    for pause_ms in [0, 1000] {
        let data = zxtape::Bits { bytes: bytes.clone(), used_in_last: 3 };
        let longer = Block::Turbo { timing: Timing::rom(0xFF), data, pause_ms };
        let tape = Tape::from_iter([plain.blocks[0].clone(), longer]);
        assert_eq!(packets(&tape.contents().tape()), packets(&plain));
        if pause_ms > 0 {
            assert_eq!(packets(&direct(&tape).contents().tape()), packets(&plain));
        }
    }
}

#[test]
fn a_block_that_is_played_again_may_be_missed_in_a_tap_file() {
    let looped = [vec![Block::LoopStart(2)], samples::spectrum(4).blocks, vec![Block::LoopEnd]];
    let mut losses = Tape::from_iter(looped.concat()).write(Format::Tap).unwrap().losses;
    losses.retain(|loss| loss.affects_loading());
    assert_eq!(losses, [Loss::Repeats(1), Loss::Repeats(2)]);
}
