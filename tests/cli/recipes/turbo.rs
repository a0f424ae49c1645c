//! Turbo tapes, played as pulses into the real ROMs.

use super::speed::at_speed;
use super::{project, tape};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::time::Duration;
use zxforge_machine::{Driver, Loading};
use zxforge_model::Model;
use zxforge_testkit::{Sandbox, boot, seconds};
use zxtape::{Block, Tape};

/// Bytes that pack to about half their size.
fn data(seed: u64, length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut bytes = vec![seed as u8];
    while bytes.len() < length {
        let from = random.usize(bytes.len().saturating_sub(3000)..bytes.len());
        bytes.extend_from_within(from..bytes.len().min(from + random.usize(..12)));
        bytes.extend((0..random.usize(..4)).map(|_| random.u8(..)));
    }
    bytes.truncate(length);
    bytes
}

/// A program that loads bytes for each of some addresses.
struct Game {
    sandbox: Sandbox,
    code: Vec<(u16, Vec<u8>)>,
}

impl Game {
    fn new(model: Model, turbo: &str, basic: &str, code: Vec<(u16, Vec<u8>)>) -> Self {
        let sandbox = project(&[("a.bas", basic)]);
        let mut recipe = vec![format!("machine = '{}'\n[turbo]\n{turbo}", model.id())];
        recipe.push("[[file]]\nbasic = 'a.bas'\nautostart = 10".into());
        for (address, bytes) in &code {
            sandbox.write(format!("{address}.bin"), bytes);
            recipe.push(format!("[[file]]\nbytes = '{address}.bin'\naddress = {address}"));
        }
        sandbox.write("a.toml", recipe.join("\n"));
        Self { sandbox, code }
    }

    fn usual(speed: &str) -> Self {
        let basic =
            "10 CLEAR 59999: LOAD \"\" CODE: READ a: GO SUB 30: STOP\n30 PRINT a*7: RETURN: DATA 6";
        Self::new(Model::Ts2068, &format!("speed = '{speed}'"), basic, vec![(64535, data(1, 1001))])
    }

    fn tape(&self) -> Tape {
        self.sandbox.ok("build");
        tape(&self.sandbox, "a.tzx")
    }

    /// Plays a tape, which must leave all the code in memory and reach a STOP.
    #[track_caller]
    fn loads(&self, model: Model, tape: Tape) -> Driver {
        let (driver, report) = play(model, tape);
        assert_eq!(report, '9', "{model}:\n{}", driver.look().screen());
        for (address, bytes) in self.code.iter().filter(|(address, _)| *address > 23000) {
            assert!(
                driver.machine.peek_bytes(*address, bytes.len()) == *bytes,
                "code at {address}"
            );
        }
        driver
    }
}

/// The machine when it first gives a report, and that report's code.
fn play(model: Model, tape: Tape) -> (Driver, char) {
    let mut driver = boot(model);
    let limit = tape.duration() + seconds(15.0);
    driver.load(tape, Loading::Real).unwrap();
    let report = driver.wait_for_report(limit).unwrap();
    (driver, report.code)
}

#[test]
fn one_tape_loads_on_both_machines_with_its_speed_off_by_five_percent() {
    for speed in ["cassette", "digital"] {
        let game = Game::usual(speed);
        let tape = game.tape();
        for (model, speed) in [(Model::Ts2068, 0.95), (Model::Ts2068, 1.05), (Model::Zx48, 1.05)] {
            let driver = game.loads(model, at_speed(&tape, speed));
            assert!(driver.look().screen().to_string().starts_with("42\n"));
            assert_eq!(driver.machine.peek_word(23730), 59999);
        }
    }
}

#[test]
fn a_bad_load_ends_in_a_report_and_basic_still_works() {
    let tape = Game::usual("digital").tape();
    let spoil = |index: usize, change: fn(&mut Vec<u8>)| {
        let mut tape = tape.clone();
        let Block::Turbo { data, .. } = &mut tape.blocks[index] else { panic!() };
        change(&mut data.bytes);
        tape
    };
    let without =
        |index: usize| (0..4).filter(|&at| at != index).map(|at| tape.blocks[at].clone()).collect();
    for (model, spoilt) in [Model::Zx48, Model::Ts2068].into_iter().cycle().zip([
        spoil(2, |bytes| bytes[100] ^= 0x80),
        spoil(2, |bytes| bytes.swap(10, 11)),
        spoil(3, |bytes| bytes.truncate(20)),
        without(2),
        without(3),
    ]) {
        let (mut driver, report) = play(model, spoilt);
        assert_eq!(report, 'R');
        driver.enter(&zxforge_basic::typed_line(model, "PRINT 6*7").unwrap()).unwrap();
        driver.wait_for_text("42", seconds(1.0)).unwrap();
    }
}

#[test]
fn a_program_that_fills_the_machine_loads_with_its_screen() {
    let mut code = data(2, 400).repeat(103);
    code.truncate(65536 - 24576);
    let picture = data(3, 64).repeat(108);
    let basic = "10 CLEAR 24575: LOAD \"16384\" SCREEN$: LOAD \"\" CODE: STOP";
    let blocks = vec![(16384, picture.clone()), (24576, code)];
    let game = Game::new(Model::Zx48, "speed = 'digital'", basic, blocks);
    let tape = game.tape();
    assert!(tape.duration() < Duration::from_secs(13));
    assert_eq!(
        game.loads(Model::Zx48, tape.clone()).machine.peek_bytes(16384, 4096),
        picture[..4096]
    );
    assert_eq!(play(Model::Ts2068, tape).1, '4', "a machine that has no room says so");
}

#[test]
fn bytes_that_do_not_pack_are_sent_as_they_are() {
    let mut random = fastrand::Rng::with_seed(4);
    let code = vec![(40000, (0..300).map(|_| random.u8(..)).collect()), (50000, vec![7])];
    let game = Game::new(Model::Zx48, "", "10 STOP", code);
    game.loads(Model::Zx48, game.tape());
}

#[test]
fn code_where_a_48k_has_its_stack_loads_only_on_a_ts2068() {
    let game =
        Game::new(Model::Ts2068, "speed = 'digital'", "10 STOP", vec![(65000, data(6, 536))]);
    game.loads(Model::Ts2068, game.tape());
    assert_eq!(play(Model::Zx48, game.tape()).1, '4');
}

#[test]
fn one_turbo_program_can_load_the_next() {
    let game =
        Game::new(Model::Zx48, "", "10 CLEAR 49999: LOAD \"b\"", vec![(50000, data(5, 300))]);
    game.sandbox.write("b.bas", "10 CLEAR 39999: STOP");
    let recipe = game.sandbox.text("a.toml") + "\n[[file]]\nbasic = 'b.bas'\nautostart = 10";
    game.sandbox.write("a.toml", recipe);
    assert_eq!(game.loads(Model::Zx48, game.tape()).machine.peek_word(23730), 39999);
}

#[test]
fn skipping_a_load_is_noted_and_a_tap_is_refused() {
    let sandbox = Game::usual("cassette").sandbox;
    let errors = sandbox.fails("build -o a.tap");
    assert!(errors.contains("note: the LOAD in line 10 is left out"), "{errors}");
    assert!(errors.contains("`a.tap` would not load"), "{errors}");
}

#[test]
fn the_cache_is_used_but_never_trusted() {
    let game = Game::usual("cassette");
    let first = game.tape();
    let folder = std::fs::read_dir(game.sandbox.path(".zxforge-cache")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let entries: Vec<_> = paths.filter(|path| path.extension().is_some()).collect();
    let written = || entries.iter().map(|path| path.metadata().unwrap().modified().unwrap()).max();
    let before = written();
    assert_eq!((game.tape(), written(), entries.len()), (first.clone(), before, 2));

    std::fs::copy(&entries[0], &entries[1]).unwrap();
    std::fs::write(&entries[0], [0x55; 300]).unwrap();
    assert_eq!(game.tape(), first);
}

#[test]
fn a_turbo_recording_runs_and_needs_enough_samples() {
    let game = Game::usual("digital");
    game.sandbox.ok("build -o a.wav");
    assert!(game.sandbox.ok("run a.wav --seconds 12").starts_with("42\n"));
    game.sandbox.write("a.toml", game.sandbox.text("a.toml") + "\n[wav]\nrate = 22050");
    assert!(game.sandbox.fails("build -o a.wav").contains("too few samples"));
}

#[test]
fn a_recording_of_a_turbo_tape_decodes_to_one_that_plays() {
    for recipe in ["hyperchess-turbo", "hyperchess-digital"] {
        let (sandbox, built) = (Sandbox::default(), super::shipped::built(recipe, "tzx"));
        sandbox.write("a.tzx", built.write(zxtape::Format::Tzx).unwrap().bytes);
        sandbox.ok("convert a.tzx -o a.wav");
        assert_eq!(sandbox.run("convert a.wav -o b.tzx").with_status(0).stderr, "");
        let decoded = tape(&sandbox, "b.tzx");
        let packets =
            [&decoded, &built].map(|it| it.blocks.iter().map(Block::packet).collect::<Vec<_>>());
        assert!(packets[0] == packets[1], "{recipe}");
        assert!(super::shipped::reaches_the_board(Model::Ts2068, decoded), "{recipe}");
    }
}

/// Bytes that pack well, badly or not at all.
fn filling(kind: u64, length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(kind);
    match kind {
        0 => data(0, 600).into_iter().cycle().take(length).collect(),
        1 => data(1, length),
        _ => (0..length).map(|_| random.u8(..)).collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(8, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_nearly_full_layout_loads_or_has_no_room(
        (model, program_start) in select(&[(Model::Zx48, 23755), (Model::Ts2068, 26710)][..]),
        (remark, below) in (0..3000_usize, prop_oneof![0..900_usize, 0..5000_usize]),
        (between, above) in (0..500_usize, prop_oneof![Just(0), 0..700_usize]),
        (first_length, kinds) in (0..3000_usize, [0..3_u64, 0..3_u64]),
    ) {
        let start = program_start + remark + 100 + below;
        let second = start + first_length + between;
        let basic = format!("10 CLEAR {}: STOP: REM {}", start - 1, "x".repeat(remark));
        let code = vec![
            (start as u16, filling(kinds[0], first_length)),
            (second as u16, filling(kinds[1], 0x1_0000 - above - second)),
        ];
        let game = Game::new(model, "speed = 'digital'", &basic, code);
        let built = game.sandbox.run("build");
        if built.status == 0 {
            game.loads(model, tape(&game.sandbox, "a.tzx"));
        } else {
            prop_assert!(built.status == 1 && built.stderr.contains("no room"), "{}", built.stderr);
            prop_assert!(below < 800, "there was room");
        }
    }
}

#[test]
fn a_loader_that_lodges_in_the_code_has_room_to_put_it_back() {
    let code = vec![(28000, vec![0; 37000])];
    let game = Game::new(Model::Zx48, "", "10 CLEAR 27999: STOP", code);
    game.loads(Model::Zx48, game.tape());
}
