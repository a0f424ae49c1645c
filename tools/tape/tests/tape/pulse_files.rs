//! PZX and CSW.

use crate::samples::{self, seeded};
use proptest::prelude::*;
use zxtape::{Block, CLOCK_HZ, Fault, Format, Loss, Player, Tape, Timing, csw, pzx, wav};

/// A PZX file of these chunks.
fn pzx_of(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let chunk = |&(tag, body): &(&[u8; 4], &[u8])| {
        [&tag[..], &(body.len() as u32).to_le_bytes(), body].concat()
    };
    [(b"PZXT", &[1, 0][..])].iter().chain(chunks).flat_map(chunk).collect()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Each stretch at one level: positive if it is high.
fn levels(tape: &Tape) -> Vec<i64> {
    let pulses: Vec<_> = Player::new(tape.clone()).pulses().collect();
    let stretches = pulses.chunk_by(|a, b| a.level.is_high() == b.level.is_high());
    let signed = stretches.map(|alike| {
        let length: i64 = alike.iter().map(|pulse| i64::from(pulse.t_states)).sum();
        if alike[0].level.is_high() { length } else { -length }
    });
    signed.collect()
}

fn through_pzx(tape: &Tape) -> Tape {
    pzx::read(&pzx::write(tape).unwrap().bytes).unwrap()
}

#[test]
fn a_standard_block_as_the_standard_spells_it_is_one_block() {
    let data = [words(&[24, 0x8000, 945, 0x0202, 855, 855, 1710, 1710]), vec![0xFF, 1, 0xFE]];
    let file = pzx_of(&[
        (b"PZXT", "\u{1}\0Caf\u{e9}\0Year\x001984\0Tester\0me".as_bytes()),
        (b"PULS", &words(&[0x8000 + 3223, 2168, 667, 735])),
        (b"DATA", &data.concat()),
        (b"PAUS", &CLOCK_HZ.to_le_bytes()),
        (b"mine", b"passed over"),
        (b"BRWS", b"level 2"),
        (b"STOP", &[1, 0]),
    ]);
    let info = vec![(0, b"Caf\xE9".into()), (3, b"1984".into()), (0xFF, b"Tester: me".into())];
    let expected = Tape::from_iter([
        Block::ArchiveInfo(info),
        Block::spectrum(0xFF, &[1]),
        Block::Text(b"level 2".into()),
        Block::StopIf48K,
    ]);
    assert_eq!(pzx::read(&file).as_ref(), Ok(&expected));
    assert_eq!(through_pzx(&expected), expected);
}

#[test]
fn each_chunk_starts_at_its_own_level_and_a_pulse_of_no_length_changes_it() {
    let data =
        |level, symbols: &[u16]| [words(&[3, level, 9]), words(symbols), vec![0xA0]].concat();
    for (chunk, expected) in [
        ((b"PULS", words(&[0, 0x8002, 5, 0x8000, 0x9000])), &[5, -5, 0x9000][..]),
        ((b"PULS", words(&[0x8001, 0x8002, 1, 0, 4, 6])), &[-0x2_0005, 6]),
        ((b"DATA", data(0x8000, &[0x0201, 4, 5, 6])), &[5, -6, 4, -5, 6, -9]),
        ((b"DATA", data(0, &[0x0202, 79, 0, 0, 79])), &[79, -79, 79, -9]),
        ((b"DATA", data(0x8000, &[0x0202, 79, 0, 0, 79])), &[-79, 79, -79, 9]),
        ((b"DATA", data(0, &[0x0301, 4, 5, 0, 6])), &[-11, 4, -11, 9]),
        ((b"PAUS", words(&[500, 0x8000])), &[500]),
    ] {
        // One pulse and two leave a player at different levels. The last stretch closes the tape.
        for before in [&[0, 0, 0][..], &[0, 0]] {
            let file = pzx_of(&[(b"PULS", &words(before)), (chunk.0, &chunk.1)]);
            assert_eq!(levels(&pzx::read(&file).unwrap()).split_last().unwrap().1, expected);
        }
    }
}

#[test]
fn plain_blocks_come_back_from_pzx_as_they_were() {
    let timing =
        Timing { pilot: 1000, pilot_pulses: 40_000, sync: [300, 300], zero: 400, one: 800 };
    let turbo = samples::retimed(&samples::spectrum(9), timing, 1);
    for tape in [samples::spectrum(300), turbo, samples::zx81(), samples::zx80()] {
        assert_eq!(through_pzx(&tape), tape);
    }
}

#[test]
fn loops_are_spelt_out_and_what_is_never_played_is_a_loss() {
    let block = || Block::spectrum(0xFF, b"again");
    let tape =
        Tape::from_iter([Block::LoopStart(2), block(), Block::LoopEnd, Block::Jump(2), block()]);
    assert_eq!(through_pzx(&tape).blocks, [block(), block()]);
    assert_eq!(pzx::write(&tape).unwrap().losses, [Loss::Signal(4, "standard data")]);
    let mut every = Tape::read(&samples::every_block(), Format::Tzx).unwrap();
    every.blocks.retain(|block| *block != Block::StopIf48K);
    every.blocks.push(block());
    assert_eq!(levels(&through_pzx(&every)), levels(&every));
}

#[test]
fn damage_to_a_pzx_file_is_given_with_its_offset_and_costs_nothing_before_it() {
    let tape = samples::spectrum(30);
    let whole = pzx::write(&tape).unwrap().bytes;
    let endless = words(&[0xFFFF, 0x8001, 0, 0xFFFF, 0x8002, 0].repeat(600));
    for (more, fault) in [
        (&b"DATA\x09\0\0\0"[..], Fault::Truncated { needed: 17, left: 8 }),
        (b"DATA\x08\0\0\0\x01\0\0\0\0\0\0\0", Fault::Malformed("data")),
        (b"PULS\x02\0\0\0\x02\x80", Fault::Malformed("pulses")),
        (b"PZXT\x02\0\0\0\x02\0", Fault::UnknownVersion("PZX", 2)),
        (&[0; 8], Fault::BadField("block's tag")),
        (&pzx_of(&[(b"PULS", &endless)])[10..], Fault::InflatesTooFar),
    ] {
        let damaged = pzx::read(&[&whole, more].concat()).unwrap_err();
        assert_eq!((damaged.error.offset, damaged.error.fault), (whole.len(), fault));
        assert_eq!(damaged.salvaged, tape);
    }
}

#[test]
fn a_csw_file_of_version_1_starts_at_the_level_that_it_states() {
    let file = [csw::SIGNATURE, b"\x01\x01\xB8\x88\x01\x01\0\0\0\x02\0\x2C\x01\0\0"].concat();
    assert_eq!(levels(&csw::read(&file).unwrap())[..2], [200, -30_000]);
    let error = csw::read(&file[..36]).unwrap_err().error;
    assert_eq!((error.offset, error.fault), (36, Fault::PulsesCutShort));
}

#[test]
fn each_family_comes_back_from_csw_either_way_up() {
    for tape in [samples::spectrum(300), samples::zx81(), samples::zx80()] {
        for invert in [false, true] {
            let file = csw::write(&tape, wav::Settings { invert, ..Default::default() }).unwrap();
            let decoded = csw::read(&file).unwrap().decoded().unwrap();
            let heard = decoded.blocks.iter().filter_map(Block::rom_data);
            assert!(heard.eq(tape.blocks.iter().filter_map(Block::rom_data)));
        }
    }
}

#[test]
fn a_csw_file_that_is_cut_short_keeps_its_first_blocks() {
    let tape = samples::spectrum(3000);
    let file = csw::write(&tape, wav::Settings::default()).unwrap();
    let damaged = csw::read(&file[..file.len() / 2]).unwrap_err();
    assert_eq!(
        (damaged.error.offset, damaged.error.fault),
        (file.len() / 2, Fault::PulsesCutShort)
    );
    assert_eq!(
        samples::packets(&damaged.salvaged.contents().tape())[0],
        samples::packets(&tape)[0]
    );
    assert_eq!(damaged.salvaged.decoded(), None);
}

fn signal_block() -> impl Strategy<Value = Block> {
    let length = || prop_oneof![0..3_u16, any::<u16>()];
    let bits = || {
        let bytes = prop::collection::vec(any::<u8>(), 0..4);
        (bytes, 0..10_u8).prop_map(|(bytes, used_in_last)| zxtape::Bits { bytes, used_in_last })
    };
    prop_oneof![
        (length(), 0..5_u16).prop_map(|(pulse, count)| Block::Tone { pulse, count }),
        prop::collection::vec(length(), 0..5).prop_map(Block::Pulses),
        any::<bool>().prop_map(|high| Block::SetLevel { high }),
        (length(), length(), bits()).prop_map(|(zero, one, data)| Block::PureData {
            zero,
            one,
            data,
            pause_ms: 0
        }),
        (length(), bits()).prop_map(|(t_states_per_sample, samples)| Block::Direct {
            t_states_per_sample,
            samples,
            pause_ms: 0
        }),
        (prop::array::uniform5(length()), 0..5_u16, bits(), 0..3_u16).prop_map(
            |([pilot, first, second, zero, one], pilot_pulses, data, pause)| Block::Turbo {
                timing: Timing { pilot, pilot_pulses, sync: [first, second], zero, one },
                data,
                pause_ms: pause * 2
            }
        ),
    ]
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_signal_has_the_same_edges_in_pzx(blocks in prop::collection::vec(signal_block(), 0..6)) {
        let tape: Tape = blocks.into_iter().chain([Block::spectrum(0xFF, &[])]).collect();
        prop_assert_eq!(levels(&through_pzx(&tape)), levels(&tape));
    }
}
