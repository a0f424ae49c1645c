//! Pulses, and the order of blocks.

use crate::samples::{self, CSW, DEFLATED_CSW, GENERALIZED, tzx};
use zxtape::{Block, Event, FlowError, Format, Level, Player, Tape};

/// The signal, as `H` high, `L` low or `S` silent and a length.
fn spell(tape: Tape) -> Vec<String> {
    let word = |event| match event {
        Event::Pulse(pulse) => {
            let level = match pulse.level {
                Level::Low => 'L',
                Level::High => 'H',
                Level::Silent => 'S',
            };
            format!("{level}{}", pulse.t_states)
        }
        Event::Stop { .. } => "stop".into(),
    };
    Player::new(tape).map(word).collect()
}

#[track_caller]
fn plays(blocks: &[&[u8]], expected: &str) {
    assert_eq!(spell(Tape::read(&tzx(blocks), Format::Tzx).unwrap()).join(" "), expected);
}

#[test]
fn each_kind_of_signal() {
    plays(
        &[b"\x11\x10\0\x11\0\x12\0\x13\0\x14\0\x02\0\x03\x05\0\x01\0\0\xA0"],
        "L16 H16 L17 H18 L20 H20 L19 H19 L20 H20 L3500 S14000",
    );
    plays(&[b"\x12\x64\0\x03\0", b"\x13\x02\x01\0\x02\0"], "L100 H100 L100 H1 L2 H3500");
    plays(&[b"\x14\x0A\0\x14\0\x02\0\0\x01\0\0\x80"], "L20 H20 L10 H10 L3500");
    plays(&[b"\x15\x4F\0\0\0\x04\x01\0\0\xD0", b"\x13\x01\x05\0"], "H79 H79 L79 H79 H5 L3500");
    plays(&[CSW], "L200 H30000 L3500");
    plays(&[DEFLATED_CSW], "L200 H30000 L3500");
    plays(&[GENERALIZED], "L100 H100 L100 L6 H7 L8 L9 H3500");
    plays(&[b"\x2B\x01\0\0\0\x01", b"\x13\x01\x05\0", b"\x20\0\0"], "H5 L3500 stop");
}

#[test]
fn a_standard_block_has_the_roms_timing_and_a_closed_end() {
    let signal = spell(Tape::from_iter([Block::spectrum(0x80, &[])]));
    assert_eq!(signal[3222..3228], ["L2168", "H667", "L735", "H1710", "L1710", "H855"]);
    assert_eq!(signal[3225 + 31..], ["L855", "H3500", "S3496500"]);
}

#[test]
fn a_zx81_bit_is_four_or_nine_cycles_and_a_gap() {
    let signal = spell(samples::zx81()).join(" ");
    let bit = |cycles: usize| "H530 L520 ".repeat(cycles - 1) + "H530 L4689 ";
    assert!(signal.starts_with(&[4, 4, 9, 4, 4, 9, 9, 4].map(bit).concat()));
    assert!(signal.ends_with("H530 L4689 S3500000"));
}

#[test]
fn the_playing_time_is_that_of_the_pulses() {
    let every = Tape::read(&samples::every_block(), Format::Tzx).unwrap();
    for tape in [every, samples::spectrum(50), samples::zx80()] {
        let played: u32 = Player::new(tape.clone()).pulses().map(|pulse| pulse.t_states).sum();
        assert_eq!(tape.duration(), std::time::Duration::from_secs(played.into()) / 3_500_000);
    }
}

#[test]
fn loops_jumps_and_calls_are_followed() {
    use Block::{Call, GroupEnd as Mark, Jump, LoopEnd, LoopStart, Return};
    let order = |blocks: &[Block]| {
        let order = blocks.iter().cloned().collect::<Tape>().play_order();
        (order.blocks, order.error)
    };
    assert_eq!(order(&[LoopStart(3), Mark, LoopEnd, Mark]), (vec![1, 1, 1, 3], None));
    let calls = [Call(vec![4, 3]), Mark, Jump(4), Mark, Mark, Return];
    assert_eq!(order(&calls), (vec![4, 3, 4, 1], None));
    assert_eq!(order(&[Mark, Jump(-1)]), (vec![0], Some(FlowError::Endless(1))));
    assert_eq!(order(&[Mark, Jump(-2)]), (vec![0], Some(FlowError::Outside(1))));
    assert_eq!(order(&[Call(vec![0])]).1, Some(FlowError::TooLong(0)));
}

#[test]
fn a_block_can_be_skipped() {
    let tape = samples::spectrum(3);
    let mut player = Player::new(tape.clone());
    player.nth(8062);
    assert!(!player.is_past_pilot());
    player.next();
    assert!(player.is_past_pilot());
    player.skip_block();
    assert_eq!(player.block(), tape.blocks.get(1));
    assert_eq!(player.pulses().next().map(|pulse| pulse.level), Some(Level::Low));
}
