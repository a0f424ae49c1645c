//! The ZX81's turbo tapes, played as pulses into its ROM.

use super::fast81::{Program, holds, machine_with};
use super::speed::at_speed;
use super::{project, tape};
use zxforge_machine::{Driver, Keys, Loading};
use zxforge_model::Model::{Ts1000, Zx81};
use zxforge_testkit::{boot, seconds, type_command};
use zxtape::{Block, Tape};

fn report_after(mut driver: Driver, tape: Tape) -> (Driver, char) {
    driver.load(tape, Loading::Real).unwrap();
    let report = driver.wait_for_report(seconds(15.0)).unwrap();
    driver.run_for(seconds(0.5));
    (driver, report.code)
}

#[test]
fn noise_of_8k_loads_five_times_as_fast_from_a_cassette_with_its_speed_off() {
    let program = Program::noise(8192, "");
    let (fast, plain) = (program.fast("tzx"), program.plain());
    assert!(5 * fast.duration() < plain.duration(), "{:?}", fast.duration());
    for speed in [0.9, 1.1] {
        assert!(holds(boot(Zx81), at_speed(&fast, speed), &plain), "{speed}");
    }
}

#[test]
fn noise_that_fills_16k_runs_within_30_seconds_at_the_digital_speed() {
    let program = Program::noise(15_800, "speed = 'digital'");
    let (mut driver, audio) = (boot(Zx81), program.fast("wav"));
    assert!(holds(driver.clone(), audio.clone(), &program.plain()));
    driver.begin_loading(audio, Loading::Real).unwrap();
    let start = driver.machine.now();
    assert_eq!(driver.wait_for_report(seconds(30.0)).unwrap().code, '9');
    assert!(driver.machine.since(start) < seconds(30.0), "{:?}", driver.machine.since(start));
}

#[test]
fn a_program_comes_as_the_rom_would_leave_it() {
    let basic = "10 PRINT \"NOT THIS\"\n20 PRINT 6*7\n30 GOSUB 50\n40 STOP\n50 RETURN";
    for (keys, ending) in [("autostart = 20", "9/40"), ("system = { CDFLAG = 0 }", "0/0")] {
        let recipe = format!("machine = 'ts1000'\n[turbo]\n[[file]]\nbasic = 'a.bas'\n{keys}");
        let sandbox = project(&[("a.toml", &recipe), ("a.bas", basic)]);
        assert!(sandbox.run("build").with_status(0).stderr.contains("would load sooner without"));
        sandbox.write("a.toml", recipe.replace("[turbo]", ""));
        sandbox.ok("build");
        let [fast, plain] = ["a.tzx", "a.p"].map(|name| {
            let machine = report_after(boot(Ts1000), tape(&sandbox, name)).0.machine;
            // From ERR_NR to PPC, which are not on tape, and CDFLAG.
            (machine.screen().to_string(), machine.peek_bytes(0x4002, 7), machine.peek(0x403B))
        });
        assert_eq!(fast, plain);
        assert!(fast.0.contains(ending), "{}", fast.0);
    }
}

#[test]
fn a_bad_load_says_so_and_run_tries_again() {
    let program = Program::noise(1000, "speed = 'digital'");
    let good = program.fast("tzx");
    let spoil = |change: fn(&mut Vec<u8>)| {
        let mut tape = good.clone();
        let Block::Turbo { data, .. } = &mut tape.blocks[1] else { panic!() };
        change(&mut data.bytes);
        tape
    };
    for spoilt in [
        spoil(|bytes| bytes[100] ^= 0x80),
        spoil(|bytes| bytes.swap(400, 401)),
        spoil(|bytes| *bytes.iter_mut().nth_back(1).unwrap() ^= 1),
        spoil(|bytes| bytes.truncate(20)),
        Tape::from_iter([good.blocks[0].clone()]),
    ] {
        let (mut driver, code) = report_after(boot(Zx81), spoilt.clone());
        assert_eq!(code, 'R');
        for (tape, shown) in [(&spoilt, "TAPE LOADING ERROR"), (&good, "9/20")] {
            assert!(driver.machine.screen().find("TAPE LOADING ERROR").is_some());
            driver.machine.insert_tape(tape.blocks[1..].iter().cloned().collect(), Loading::Real);
            type_command(&mut driver, "RUN");
            driver.wait_for_text(shown, seconds(1.0)).unwrap();
        }
    }
    program
        .sandbox
        .write("b.tzx", spoil(|it| it[9] ^= 4).write(zxtape::Format::Tzx).unwrap().bytes);
    assert!(program.sandbox.fails("run b.tzx").contains("report R (Tape loading error)"));
}

#[test]
fn space_gives_up_the_wait_and_too_little_ram_is_report_4() {
    let tape = Program::noise(3000, "").fast("tzx");
    assert_eq!(report_after(machine_with(2), tape.clone()).1, '4');
    let mut driver = boot(Zx81);
    driver.load(Tape::from_iter([tape.blocks[0].clone()]), Loading::Real).unwrap();
    driver.run_for(seconds(1.0));
    driver.hold_now(Keys::SPACE, Driver::TAP);
    assert_eq!(driver.wait_for_report(seconds(1.0)).unwrap().code, 'D');
}

#[test]
fn the_largest_program_that_builds_loads_in_each_size_of_ram() {
    for ram in [1, 2] {
        let recipe =
            format!("machine = 'zx81'\nram = {ram}\n[[file]]\nbasic = 'a.bas'\nautostart = 20\n");
        let sandbox = project(&[("a.toml", &recipe)]);
        sandbox.write("b.toml", recipe + "[turbo]\nspeed = 'digital'");
        let write =
            |length| sandbox.write("a.bas", format!("10 REM {}\n20 STOP", "X".repeat(length)));
        let longest = 1024 * usize::from(ram) - 210;
        write(longest);
        let error = sandbox.fails("build b.toml");
        let excess = error.split("the program is ").nth(1).and_then(|it| it.split(' ').next());
        write(longest - excess.unwrap().parse::<usize>().unwrap());
        sandbox.ok("build");
        assert!(holds(machine_with(ram), tape(&sandbox, "b.tzx"), &tape(&sandbox, "a.p")));
    }
}

#[test]
fn ramtop_is_set_and_one_program_can_load_the_next() {
    let recipe = "machine = 'zx81'\nturbo = { speed = 'digital', ramtop = 30000 }\n\
                  file = [{ basic = 'a.bas', autostart = 10 }, { tape = 'b.p' }]";
    let next = "#autostart 10\n10 PRINT PEEK 16388+256*PEEK 16389\n20 STOP";
    let sandbox = project(&[("a.toml", recipe), ("a.bas", "10 LOAD \"\""), ("b.bas", next)]);
    sandbox.ok("tokenize b.bas -o b.p");
    for how in ["", "--real-tape"] {
        assert!(sandbox.ok(&format!("run a.toml {how}")).starts_with("30000\n"));
    }
    for (from, to, error) in [
        ("30000", "40000", "past the end of 16K"),
        ("ramtop = 30000", "skip_loads = true", "unknown key `skip_loads`"),
        ("zx81", "zx80", "no turbo loader for the ZX80"),
    ] {
        sandbox.write("a.toml", recipe.replace(from, to));
        assert!(sandbox.fails("build").contains(error), "{error}");
    }
}

#[test]
fn a_recording_decodes_to_a_tape_that_loads_and_a_p_file_is_refused() {
    for speed in ["", "speed = 'digital'"] {
        let program = Program::noise(1000, speed);
        program.fast("wav");
        let converted = program.sandbox.run("convert fast.wav -o b.tzx");
        assert_eq!(converted.with_status(0).stderr, "");
        assert!(holds(boot(Zx81), tape(&program.sandbox, "b.tzx"), &program.plain()));
        assert!(program.sandbox.fails("build fast.toml -o a.p").contains("would not load"));
    }
}
