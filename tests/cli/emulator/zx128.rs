//! The 128K Spectrum: its pages, its menu and its BASIC.

use std::fmt::Write;
use zxforge_machine::{Driver, Event, Flash, Keys, Loading, Machine, Rom, Setup, Statement};
use zxforge_model::Computer::Zx128;
use zxforge_model::Model::Zx48;
use zxforge_testkit::{Sandbox, boot, build_text, rom, seconds, type_command};

/// It has loaded and started a source.
fn started(name: &str, source: &str) -> Driver {
    let mut driver = boot(Zx128);
    driver.start(build_text(Zx48, name, source).tape, Loading::Instant).unwrap();
    driver
}

fn after_code(code: &str) -> Machine {
    let mut driver = started("a.asm", &format!(" include <zx128>\n org $8000\n di\n{code}\n jr $"));
    driver.run_for(seconds(2.0));
    driver.machine
}

fn page(value: &str) -> String {
    format!(" ld bc,PORT_PAGING\n ld a,{value}\n out (c),a\n")
}

#[test]
fn it_starts_at_its_menu() {
    let screen = boot(Zx128).look().screen();
    assert_eq!(screen.find("Tape Loader"), Some((8, 8)));
    assert!(screen.find("1986 Sinclair Research Ltd").is_some());
}

#[test]
fn each_page_keeps_its_own_bytes_and_two_are_seen_twice() {
    let code = (0..8).fold(String::new(), |mut code, number| {
        let _ = writeln!(code, "{} ld ($FFF0),a", page(&format!("$10+{number}")));
        code
    });
    let machine = after_code(&code);
    for number in 0..8 {
        assert_eq!(machine.read_page(number).unwrap()[0x3FF0], 0x10 + number);
    }
    assert_eq!([0x7FF0, 0xBFF0, 0xFFF0].map(|at| machine.peek(at)), [0x15, 0x12, 0x17]);
    let pages = [0, 0x4000, 0x8000, 0xC000].map(|at| machine.page_at(at));
    assert_eq!(pages, [None, Some(5), Some(2), Some(7)]);
}

#[test]
fn the_rom_can_be_switched_and_the_lock_holds() {
    let roms = rom(Zx128);
    assert!(after_code(&page("0")).peek_bytes(0, 0x4000) == roms[..0x4000]);
    let locked = after_code(&(page("PAGING_LOCK+PAGING_ROM+3") + &page("0")));
    assert!(locked.peek_bytes(0, 0x4000) == roms[0x4000..]);
    assert_eq!(locked.page_at(0xC000), Some(3));
}

#[test]
fn the_second_screen_is_shown_from_the_moment_that_it_is_chosen() {
    let fill = |at: &str, paper: u8| {
        format!(" ld hl,{at}\n ld de,{at}+1\n ld bc,767\n ld (hl),{paper}*9\n ldir\n")
    };
    let (first, second) = (page("$17"), page("$17+PAGING_SCREEN"));
    // Half a frame after each interrupt, it changes screens.
    let wait = " ld de,1350\n.wait: dec de\n ld a,d\n or e\n jr nz,.wait\n";
    let (red, green) = (fill("$5800", 2), fill("$D800", 4));
    let machine = after_code(&format!(
        " ld sp,$BFF0\n{first}{red}{green}frame: ei\n halt\n{first}{wait}{second} jr frame"
    ));
    let picture = machine.picture(Flash::Still);
    assert_eq!([picture.at(100, 30), picture.at(100, 200)], [2, 4]);
}

#[test]
fn play_sounds_the_ay() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "#machine zx128\n10 PLAY \"O5ace\"");
    let mut driver = boot(Zx128);
    driver.machine.take_sound();
    sandbox.ok("tokenize a.bas -o a.tap");
    let tape = zxtape::Tape::read(&sandbox.read("a.tap"), zxtape::Format::Tap).unwrap();
    driver.start(tape, Loading::Instant).unwrap();
    assert!(!driver.wait_for_report(seconds(10.0)).unwrap().is_error());
    let (changes, machine) = (driver.machine.take_sound(), &driver.machine);
    let notes = zxforge_machine::sound::notes(&changes, machine.now(), machine.clock_hz());
    let pitches: Vec<_> = notes.iter().filter_map(|note| note.hz).map(f64::round).collect();
    assert!(pitches.ends_with(&[440.0, 261.0, 330.0]), "{pitches:?}");
}

#[test]
fn basic_tells_of_its_lines_statements_and_subroutines() {
    let mut driver = started("a.bas", "10 LET a=1: GO SUB 100\n20 PRINT b\n100 PRINT 1: RETURN");
    let (mut lines, mut statements) = (Vec::new(), Vec::new());
    let report = loop {
        match driver.machine.advance(0) {
            Event::Line(line) => lines.push(line),
            Event::Stopped(report) => break report,
            Event::Ran if driver.machine.is_at_statement() => {
                statements.push((driver.machine.statement().unwrap(), driver.machine.gosubs()));
            }
            _ => driver.machine.set_keys(Keys::NONE),
        }
        assert!(driver.machine.now() < 100_000_000);
    };
    assert_eq!(lines, [10, 100, 10, 20]);
    assert_eq!(report.to_string(), "report 2 (Variable not found) in line 20");
    let at = Statement::new;
    let called = || vec![at(10, 2)];
    let expected = [(at(10, 1), vec![]), (at(10, 2), vec![]), (at(100, 1), called())];
    assert_eq!(statements[..3], expected);
    assert_eq!(statements[3..], [(at(100, 2), called()), (at(20, 1), vec![])]);
}

#[test]
fn its_own_reports_have_small_letters() {
    let sandbox = Sandbox::default();
    let stderr = sandbox.fails("run -m zx128 -c 'PLAY \"z\"'");
    assert!(stderr.contains("report k (Invalid note name) in a direct command"), "{stderr}");
    let steps = "command LOAD !\"x\"\nexpect report h\nexpect text \"h File does not exist\"";
    sandbox.write("a.zxtest", format!("machine zx128\n{steps}"));
    assert!(sandbox.ok("test").contains("1 passed"));
}

/// The editor finds the keywords for itself, so this judges both the typing and the tokenizer.
#[test]
fn what_is_typed_is_stored_as_the_tokenizer_would_store_it() {
    let lines = [
        r#"10 PLAY "abc",a$,"T120(c)": SPECTRUM"#,
        r#"20 IF a>1 OR a<=b AND a<>c THEN PRINT "a to  b[]{}~|\\©";INKEY$;RND*PI"#,
        r#"30 SAVE !"a" LINE 10: LOAD !"a"CODE 1,2: MERGE !"a": CAT !: ERASE !"a""#,
        r#"40 FORMAT "p";9600: OPEN #4,"s": DEF FN f()=x^2: GO SUB 10"#,
        r#"50 FOR i=a TO b STEP INT 2.5: LET total=VAL$ a$<"1": REM print this"#,
        r#"60 PRINT "▚\a": IF a<2 THEN GO TO 10"#,
    ];
    let mut driver = boot(Zx128);
    for line in lines {
        type_command(&mut driver, line);
    }
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", lines.join("\n"));
    sandbox.ok("tokenize -m zx128 a.bas -o a.bin");
    let area = driver.machine.program_area();
    let stored = driver.machine.peek_bytes(area.start, area.len());
    assert_eq!(stored.escape_ascii().to_string(), sandbox.read("a.bin").escape_ascii().to_string());
}

#[test]
fn the_editor_and_the_tokenizer_accept_the_same_statements() {
    let tunes = |count| format!("PLAY {}", ["a$"].repeat(count).join(","));
    let statements = [
        "PLAY",
        "PLAY 1",
        "PLAY a$;a$",
        "PLAY a$,",
        &tunes(8),
        &tunes(9),
        "SPECTRUM 1",
        "CAT",
        "CAT 1",
        "CAT !a$",
        "ERASE a$",
        "ERASE !",
        "ERASE !a$+a$",
        "FORMAT a$",
        "FORMAT a$,1",
        "FORMAT a$;a",
        "MOVE a$,a$",
        "SAVE !",
        "SAVE !a$ CODE",
        "SAVE !a$ SCREEN$",
        "SAVE !a$ DATA a()",
        "LOAD !a$ LINE 1",
        "VERIFY !a$",
        "MERGE !a$ CODE",
        "LOAD *a$",
        "COPY 1",
        "LIST #2;1",
        "NEW 1",
        "CLEAR 1",
    ];
    let disagreements = statements.into_iter().filter(|statement| {
        let mut driver = boot(Zx128);
        type_command(&mut driver, &format!("1 \\{{UNCHECKED}}{statement}"));
        let is_stored = !driver.machine.program_area().is_empty();
        is_stored != zxforge_basic::typed_line_for(Zx128, statement).is_ok()
    });
    assert_eq!(disagreements.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_two_udgs_that_it_lacks_are_warned_of_and_a_new_project_passes_its_tests() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "10 PRINT \"\\s\\u\"");
    let warnings = sandbox.run("check -m zx128 a.bas").with_status(0).stderr;
    assert!(warnings.contains("no UDG U, and prints `PLAY` here"), "{warnings}");
    assert!(sandbox.ok("run -m zx128 a.bas").contains("PLAY"));
    assert_eq!(sandbox.run("check -m zx48 a.bas").with_status(0).stderr, "");
    sandbox.ok("new game -m zx128");
    assert!(sandbox.ok("test game").contains("2 passed"));
}

#[test]
fn a_turbo_tape_loads_through_the_menu_and_leaves_128_basic_working() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "a.bas",
        "#autostart 10\n10 GO SUB 30: PRINT \"DONE\"\n20 STOP\n30 PLAY \"1c\": RETURN",
    );
    sandbox.write("a.toml", "machine = \"zx128\"\n[turbo]\n[[file]]\nbasic = \"a.bas\"");
    let output = sandbox.run("run a.toml").with_status(0).stdout;
    assert!(output.contains("DONE") && output.contains("9 STOP statement, 20:1"), "{output}");
}

#[test]
fn a_name_is_typed_so_that_the_editor_cannot_spoil_it() {
    let command = "LET to=5: LET sin=2: LET b=9: PRINT 100+(to>b-to);100+(b<to*2)";
    let output = Sandbox::default().ok(&format!("run -m zx128 -c '{command}'"));
    assert!(output.contains("101101"), "{output}");
}

#[test]
fn a_command_is_typed_from_any_menu_and_in_48_basic() {
    let (down, edit) = ("{SHIFT+6}", "{SHIFT+1}");
    for keys in [
        down.repeat(4),
        format!("{down}{down}\n"),
        format!("{down}{down}\n{edit}{down}"),
        format!("{down}\n{edit}{down}{down}"),
        format!("{}\n", down.repeat(3)),
    ] {
        let mut driver = boot(Zx128);
        driver.type_text(&keys).unwrap();
        type_command(&mut driver, "PRINT 6*7");
        assert!(driver.look().screen().find("42").is_some(), "{keys}");
    }
    let output = Sandbox::default().ok("run -m zx128 -c '10 PRINT 6*7' -c SPECTRUM -c RUN");
    assert!(output.starts_with("42"), "{output}");
}

#[test]
fn a_script_sees_basics_page_while_the_editor_has_its_own_in() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "a.toml",
        "machine = \"zx128\"\n[[file]]\nbasic = \"a.bas\"\n[[file]]\ncode = \"b.asm\"",
    );
    sandbox.write("a.bas", "10 CLEAR 59999: LOAD \"\"CODE: DIM a(6000): LET n=7: PRINT \"\\a\"");
    sandbox.write("b.asm", " include <machine>\n org 60000\nshow: ld a,(glyphs+8*33+1)\n ld (seen),a\n ld a,(BANKM)\n ret\nseen: db 0\nglyphs equ $3D00");
    let steps = "load a.toml\nwait report\nwait input\nexpect n = 7\nset n = 8\ncall show\n\
                 expect byte seen = $3C\nexpect register a = $10\ncommand PRINT n;PEEK 60000\nexpect text \"858\"";
    sandbox.write("a.zxtest", steps);
    assert!(sandbox.ok("test").contains("1 passed"));
}

#[test]
fn it_is_named_by_a_flag_a_recipe_a_source_or_its_keywords() {
    let sandbox = Sandbox::default();
    let is_128 = |arguments: &str| {
        // Only the 128K has the routine that switches ROMs.
        sandbox.ok(&format!("run {arguments} -c 'CLS: PRINT PEEK 23296'")).starts_with("245")
    };
    sandbox.write("plain.bas", "10 PRINT 1");
    sandbox.write("named.bas", "#machine zx128\n10 PRINT 1");
    sandbox.write("tune.bas", "10 PLAY \"c\"");
    sandbox.write("code.asm", " include <zx128>\n ret");
    sandbox.write("a.toml", "machine = \"zx128\"\n[[file]]\nbasic = \"plain.bas\"");
    sandbox.write("b.toml", "machine = \"zx48\"\nram = 128\n[[file]]\nbasic = \"tune.bas\"");
    sandbox.ok("build b.toml");
    let named = ["-m zx128 plain.bas", "-m zx48 --ram 128", "named.bas", "code.asm", "a.toml"];
    assert!(named.into_iter().chain(["b.toml", "tune.bas", "b.tap"]).all(is_128));
    assert!(!["plain.bas", "-m zx48 a.toml", "-m ts2068 named.bas"].into_iter().any(is_128));

    assert_eq!(sandbox.ok("list b.tap"), "#machine zx128\n10 PLAY \"c\"\n");
    sandbox.ok("unpack b.tap -o parts");
    assert!(sandbox.text("parts/tape.toml").starts_with("machine = \"zx128\""));
    let refusal = sandbox.fails("check -m zx48 tune.bas");
    assert!(refusal.contains("`PLAY` is a keyword of the 128K Spectrum"), "{refusal}");
    let refusal = sandbox.run("run -m zx128 --ram 48").with_status(2).stderr;
    assert!(refusal.contains("a 128K Spectrum has 128K of RAM, not 48K"), "{refusal}");
}

#[test]
fn a_saved_state_and_a_snapshot_each_go_on_as_the_machine_does() {
    let mut driver = started("a.bas", "10 PRINT AT 0,0;RND: GO TO 10");
    driver.run_for(seconds(1.0));
    driver.machine.write_page(3, 100, b"kept").unwrap();
    let original = &mut driver.machine;
    let fresh = || Machine::new(Setup::from(Zx128), Rom::Stock(&rom(Zx128))).unwrap();
    let (mut restored, mut resumed) = (fresh(), fresh());
    let json = serde_json::to_string(&original.save_state()).unwrap();
    restored.restore_state(&serde_json::from_str(&json).unwrap()).unwrap();
    for &number in original.ram_pages() {
        resumed.write_page(number, 0, &original.read_page(number).unwrap()).unwrap();
    }
    resumed.resume(original.cpu, &original.chips().unwrap()).unwrap();
    let [a, b, c] = [original, &mut restored, &mut resumed].map(|machine| {
        let until = machine.after(seconds(1.0));
        while machine.now() < until {
            machine.advance(until);
        }
        (machine.cpu, machine.chips(), [0, 3, 5, 7].map(|number| machine.read_page(number)))
    });
    assert!(a == b && a == c);
    assert!(
        resumed.write_page(8, 0, &[0]).is_err() && resumed.write_page(0, 0x3FFF, &[0; 2]).is_err()
    );
}
