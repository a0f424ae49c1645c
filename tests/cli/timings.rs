//! Whatever timing a ROM loads from a recording, `convert` reads from it.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::io::Cursor;
use zxforge_machine::Loading;
use zxforge_model::Model;
use zxforge_testkit::boot;
use zxtape::{Block, Header, MemoryImage, Tape, Timing, Zx8x, wav};

/// A REM of all sorts of bytes, for a machine whose lines end with `newline`.
fn program(rem: u8, newline: u8) -> Vec<u8> {
    let text = (0..40_u8).map(|at| at.wrapping_mul(77));
    [0, 1, 42, 0, rem].into_iter().chain(text).chain([newline]).collect()
}

fn audio(tape: &Tape) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    wav::write(tape, wav::Settings::default(), &mut file).unwrap();
    file.into_inner()
}

fn rom_loads(model: Model, tape: Tape, program: &[u8]) -> bool {
    let mut driver = boot(model);
    driver.load(tape, Loading::Real).is_ok() && {
        let area = driver.machine.program_area();
        driver.machine.peek_bytes(area.start, area.len()) == program
    }
}

/// Says whether the ROM loads the tape's audio. If it does, so must both kinds of decoding.
#[track_caller]
fn keeps_up(model: Model, tape: &Tape, program: &[u8]) -> bool {
    let audio = audio(tape);
    let levels = wav::square(&audio[..]).unwrap();
    let loads = rom_loads(model, levels.clone(), program);
    for read in [wav::recover(&audio[..], None).unwrap().good_blocks(), levels] {
        let found = zxforge_build::programs(&read);
        let is_read = matches!(&found[..], [Ok(only)] if only.bytes == program);
        assert!(is_read || !loads, "{model}: {:?}", tape.blocks.get(..2));
    }
    loads
}

fn spectrum_tape(timing: Timing, program: &[u8]) -> Tape {
    let timing = Timing { pilot_pulses: 3000, ..timing };
    let blocks = Header::program(b"timing", program.len() as u16, None).with_data(program);
    let retimed = |block: &Block| {
        let data = block.packet().unwrap().0.to_vec().into();
        Block::Turbo { timing, data, pause_ms: 300 }
    };
    blocks.iter().map(retimed).collect()
}

#[test]
fn both_roms_load_the_limits_that_we_claim_for_them_and_not_far_beyond() {
    let (program, usual) = (program(0xEA, 0x0D), Timing::rom(0));
    let limits = [
        Timing { pilot: 1800, sync: [1050, 3000], zero: 520, one: 2700, ..usual },
        Timing { pilot: 3250, sync: [480, 480], zero: 1190, one: 1350, ..usual },
    ];
    let beyond = [
        Timing { pilot: 1650, ..usual },
        Timing { pilot: 3500, ..usual },
        Timing { sync: [1200, 735], ..usual },
        Timing { zero: 400, ..usual },
        Timing { zero: 1350, ..usual },
        Timing { one: 1200, ..usual },
        Timing { one: 2900, ..usual },
    ];
    for model in [Model::Zx48, Model::Ts2068] {
        for timing in limits.into_iter().chain(beyond) {
            let tape = spectrum_tape(timing, &program);
            let is_claimed = tape.blocks[0].rom_data().is_some();
            let loads = rom_loads(model, tape, &program);
            assert_eq!([is_claimed, loads], [limits.contains(&timing); 2], "{model}, {timing:?}");
        }
    }
}

#[test]
fn bits_out_of_proportion_to_the_tone_load_and_are_read() {
    let program = program(0xEA, 0x0D);
    for (zero, one) in
        [(945, 1575), (855, 1575), (940, 1880), (770, 1540), (1150, 1400), (600, 2168)]
    {
        let tape = spectrum_tape(Timing { zero, one, ..Timing::rom(0) }, &program);
        assert!(keeps_up(Model::Zx48, &tape, &program), "{zero}, {one}");
    }
}

fn zx81_tape(halves: [u16; 2], cycles: [usize; 2], gap: u16, program: &[u8]) -> Tape {
    let image = MemoryImage::new(Zx8x::Zx81, program.into()).to_bytes().unwrap();
    let bits =
        [0xA6].iter().chain(&image).flat_map(|byte| (0..8).rev().map(move |at| byte >> at & 1));
    let bursts = bits.map(|bit| {
        let pulses = halves.repeat(cycles[usize::from(bit)]);
        Block::Pulses([&pulses[..pulses.len() - 1], &[gap]].concat())
    });
    [Block::SetLevel { high: true }].into_iter().chain(bursts).chain([Block::Pause(500)]).collect()
}

#[test]
fn a_zx81s_tightened_signals_load_and_are_read() {
    let program = program(0xEA, 0x76);
    for (halves, cycles, gap) in
        [([530, 520], [3, 7], 2200), ([440, 440], [4, 9], 2200), ([700, 700], [4, 9], 9000)]
    {
        assert!(
            keeps_up(Model::Zx81, &zx81_tape(halves, cycles, gap, &program), &program),
            "{halves:?}"
        );
    }
}

// These reach past the ROMs' limits on every side.
proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(30) })]

    #[test]
    fn any_timing_that_a_spectrum_loads_is_read(
        pilot in 1700..3450_u16,
        sync in [100..1150_u16, 100..3600_u16],
        (zero, one) in (470..1280_u16, 1270..2850_u16),
        model in prop::sample::select(&[Model::Zx48, Model::Ts2068][..]),
    ) {
        let program = program(0xEA, 0x0D);
        keeps_up(model, &spectrum_tape(Timing { pilot, sync, zero, one, ..Timing::rom(0) }, &program), &program);
    }

    #[test]
    fn any_timing_that_a_zx81_loads_is_read(
        halves in [300..900_u16, 300..900_u16],
        cycles in [2..6_usize, 6..12_usize],
        gap in 1300..20_000_u16,
    ) {
        let program = program(0xEA, 0x76);
        keeps_up(Model::Zx81, &zx81_tape(halves, cycles, gap, &program), &program);
    }
}
