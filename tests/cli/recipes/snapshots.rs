//! Snapshots that are built, with no ROM, and then run on each ROM.

use super::{ANSWER, project};
use zxforge_machine::{Driver, Loading, Machine, Rom};
use zxforge_media::snapshot::{Format, Snapshot};
use zxforge_model::Computer::{self, Ts2068, Zx48, Zx128};
use zxforge_testkit::{Sandbox, boot, rom, seconds};

const MACHINES: [Computer; 3] = [Zx48, Zx128, Ts2068];
const PROGRAM: &str = "[[file]]\nbasic = 'a.bas'\nautostart = 10\n";

fn recipe(computer: Computer, rest: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = project(files);
    let machine = computer.id();
    sandbox
        .write("a.toml", format!("machine = '{machine}'\noutputs = ['szx', 'z80', 'tap']\n{rest}"));
    sandbox
}

fn resumed(sandbox: &Sandbox) -> Driver {
    let snapshot = Snapshot::read(&sandbox.read("a.szx"), Format::Szx).unwrap();
    let computer = snapshot.computer();
    let mut machine = Machine::new(computer.into(), Rom::Stock(&rom(computer))).unwrap();
    machine.restore_snapshot(&snapshot).unwrap();
    Driver::new(machine)
}

#[test]
fn basic_and_code_start_at_once_on_each_machine() {
    let basic = "5 PRINT \"not this\"\n10 CLEAR 32767: LOAD \"\" CODE: DEF FN d(x)=2*x\n\
                 20 GO SUB 30: STOP\n30 READ a: PRINT FN d(USR @answer)+a: RETURN: DATA 1";
    for computer in MACHINES {
        let files = format!("{PROGRAM}[[file]]\ncode = 'answer.asm'");
        let sandbox = recipe(computer, &files, &[("a.bas", basic), ANSWER]);
        let built = sandbox.run("build").with_status(0);
        assert!(built.stdout.starts_with(&format!("a.szx (a {computer})\n")), "{built:?}");
        assert!(built.stderr.contains("the LOAD in line 10 is left out, since the snapshot"));
        for name in ["a.szx", "a.z80"] {
            let screen = sandbox.ok(&format!("run {name} -s 1"));
            assert!(screen.starts_with("85\n") && screen.contains("9 STOP"), "{screen}");
            assert!(sandbox.ok(&format!("list {name}")).contains("DEF FN d(x)=2*x"));
        }
        // The editor works too.
        let screen = sandbox.ok("run a.szx -c CLS:PRINT(a+41)");
        assert!(screen.contains("42\n"), "{computer}: {screen}");
    }
}

#[test]
fn a_program_finds_the_machine_as_a_tape_would_leave_it() {
    for computer in MACHINES {
        let sandbox = recipe(computer, PROGRAM, &[("a.bas", "10 PAUSE 0: PAUSE 0")]);
        sandbox.ok("build");
        let mut from_tape = boot(computer);
        from_tape.load(super::tape(&sandbox, "a.tap"), Loading::Instant).unwrap();
        let [ours, tapes] = [resumed(&sandbox), from_tape].map(|mut driver| {
            driver.type_text("a").unwrap();
            driver.run_for(seconds(0.5));
            let machine = &driver.machine;
            let channels = machine.peek_word(0x5C4F);
            // REPDEL to STRMS, CHARS to ERR_NR, VARS, CHANS, PROG, E_LINE, UDG, the colours, RAMTOP.
            let areas = [(0x5C09, 2), (0x5C10, 43), (0x5C4B, 2), (0x5C4F, 2), (0x5C53, 2)];
            let more = [(0x5C59, 2), (0x5C7B, 2), (0x5C8D, 5), (0x5CB2, 4), (channels, 21)];
            let areas = areas.into_iter().chain(more).chain([(0xFF58, 168), (0x4000, 0x100)]);
            areas.map(|(start, length)| machine.peek_bytes(start, length)).collect::<Vec<_>>()
        });
        assert_eq!(ours, tapes, "{computer}");
    }
}

#[test]
fn a_128ks_own_statements_work_in_a_program_of_any_size() {
    let filler = (100..130).map(|line| format!("{line} REM {}\n", "x".repeat(1000)));
    let basic = "10 PLAY \"T240c\": SAVE !\"a\" CODE 0,9: CAT !: PRINT \"done\": STOP\n";
    for basic in [basic.to_owned(), filler.fold(basic.to_owned(), |all, line| all + &line)] {
        let sandbox = recipe(Zx128, PROGRAM, &[("a.bas", &basic)]);
        sandbox.ok("build");
        let screen = sandbox.ok("run a.szx");
        assert!(screen.starts_with("a\n") && screen.contains("done"), "{screen}");
    }
}

#[test]
fn a_screen_and_graphics_of_its_own_are_kept() {
    for computer in MACHINES {
        let files = "[[file]]\nscreen = 'a.scr'\n[[file]]\nbytes = 'b.bin'\naddress = 65376\n";
        let sandbox = recipe(computer, &format!("{PROGRAM}{files}"), &[("a.bas", "10 GO TO 10")]);
        let picture: Vec<_> = (0..6912_u32).map(|at| (at % 127) as u8).collect();
        sandbox.write("a.scr", &picture);
        sandbox.write("b.bin", [0xA5; 8]);
        sandbox.ok("build");
        let mut driver = resumed(&sandbox);
        driver.run_for(seconds(0.5));
        assert!(driver.machine.peek_bytes(0x4000, 6912) == picture, "{computer}");
        let letters = driver.machine.peek_bytes(0x3E08, 24);
        let wanted = [&letters[..8], &[0xA5; 8], &letters[16..]].concat();
        assert!(computer == Zx128 || driver.machine.peek_bytes(0xFF58, 24) == wanted);
    }
}

#[test]
fn a_table_picks_the_program_or_the_entry_point() {
    let code = " org 40000\n ret\nsecond: ld a,2\n call $1601\n ld a,'K'\n rst 16\n ret";
    let recipe = "machine = 'zx48'\nwith = ['kempston']\n[snapshot]\nentry = 'second'\n[[file]]\ncode = 'a.asm'";
    let sandbox = project(&[("a.toml", recipe), ("a.asm", code)]);
    assert!(sandbox.ok("build").starts_with("a.szx"));
    assert!(sandbox.ok("run a.szx").starts_with("K\n") && sandbox.ok("run").starts_with("K\n"));
    assert!(sandbox.ok("info a.szx").contains("with kempston"));

    sandbox.write("one.bas", "10 PRINT 1");
    sandbox.write("two.bas", "10 PRINT 2");
    let two = "machine = 'zx48'\nfile = [{ basic = 'one.bas' }, { basic = 'two.bas' }]\n";
    sandbox.write("a.toml", two);
    assert!(sandbox.fails("build -o b.sna").contains("`program` in `[snapshot]` picks one of"));
    sandbox.write("a.toml", format!("{two}[snapshot]\nprogram = 'two'"));
    sandbox.ok("build -o b.sna");
    assert!(sandbox.ok("run b.sna").starts_with("2\n"));
}

#[test]
fn what_no_snapshot_can_hold_is_refused() {
    for (machine, rest, message) in [
        ("zx81", "outputs = ['z80']", "the Z80 format cannot hold a ZX81"),
        ("zx81", "snapshot = {}", "cannot hold a ZX81"),
        ("ts2068", "outputs = ['sna']", "write a .szx or a .z80 file"),
        ("zx48", "snapshot = { ramtop = 23760 }", "leaves BASIC no room"),
        ("zx48", "snapshot = { entry = 1 }", "`entry` does nothing for a snapshot"),
    ] {
        let recipe = format!("machine = '{machine}'\n{rest}\n[[file]]\nbasic = 'a.bas'");
        let errors = project(&[("a.toml", &recipe), ("a.bas", "10 STOP")]).fails("build");
        assert!(errors.contains(message), "{errors}");
    }
    let recipe = "machine = 'zx48'\noutputs = ['z80']\n[[file]]\ncode = 'a.z80'";
    let sandbox = project(&[("a.toml", recipe), ("a.z80", " ret\n")]);
    sandbox.fails("build");
    assert_eq!(sandbox.text("a.z80"), " ret\n");
}
