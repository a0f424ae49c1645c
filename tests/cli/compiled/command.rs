//! `zxforge compile`, `--compile`, and what the other commands make of a compiled tape.

use super::{ANSWER, MACHINES, SUM, assert_has, sandbox_with};
use zxforge_testkit::{Ran, Sandbox};

#[test]
fn a_compiled_source_starts_by_itself_on_its_own_machine() {
    let sandbox = sandbox_with(&[("sum.bas", SUM)]);
    for (machine, ending) in MACHINES {
        assert!(!sandbox.ok(&format!("run sum.bas -m {machine}")).contains(ANSWER));
        assert_has(&sandbox.ok(&format!("run sum.bas -m {machine} --compile")), ANSWER);
        sandbox.ok(&format!("compile sum.bas -m {machine} -o sum.{ending}"));
        assert_has(&sandbox.ok(&format!("run sum.{ending}")), ANSWER);
        assert_has(&sandbox.ok(&format!("info sum.{ending}")), "starts at line");
    }
}

#[test]
fn every_kind_of_image_can_be_written_with_no_rom() {
    let sandbox = sandbox_with(&[("sum.bas", SUM)]);
    let outputs = ["tzx", "pzx", "csw", "wav", "sna", "z80", "szx"].map(|it| ("zx48", it));
    let others = [("ts2068", "dck"), ("ts2068", "szx"), ("zx128", "szx"), ("zx81", "wav")];
    for (machine, ending) in outputs.into_iter().chain(others) {
        let mut command = sandbox.command(&format!("compile sum.bas -m {machine} -o out.{ending}"));
        let nowhere = sandbox.path("nowhere");
        command.envs(["ZXFORGE_ROMS", "XDG_DATA_HOME", "HOME"].map(|name| (name, &nowhere)));
        let said = Ran::of(&mut command).with_status(0).stdout;
        assert_has(&said, &format!("out.{ending} ("));
        assert_has(&sandbox.ok(&format!("run out.{ending} -m {machine}")), ANSWER);
    }
}

#[test]
fn the_emitted_source_assembles_to_the_program() {
    let sandbox = sandbox_with(&[("sum.bas", SUM)]);
    let said = sandbox.ok("compile sum.bas -m zx48 -o sum.bin --emit-asm sum.asm --explain");
    assert_has(&said.to_lowercase(), "integer");
    sandbox.ok("asm sum.asm -m zx48 -o again.bin");
    assert!(sandbox.read("again.bin") == sandbox.read("sum.bin"));
}

/// A loader, a block of code, and a program that was saved with a variable.
fn someones_tape() -> Sandbox {
    let recipe = "machine = 'zx48'\nfile = [{ basic = 'loader.bas' }, { code = 'a.asm' }, \
                  { text = 'side A' }, { basic = 'main.bas', variables = 'a.vars' }]";
    let sandbox = sandbox_with(&[
        ("a.toml", recipe),
        ("loader.bas", "#autostart 10\n10 CLEAR 39999: LOAD \"\" CODE: LOAD \"\"\n"),
        ("main.bas", "#autostart 20\n10 STOP\n20 PRINT \"GOT \";k*USR 40000\n"),
        ("a.asm", " org 40000\n ld bc,7\n ret\n"),
    ]);
    sandbox.write("a.vars", [b'k', 0, 0, 6, 0, 0]);
    sandbox.ok("build a.toml -o a.tzx");
    sandbox
}

#[test]
fn a_tape_keeps_its_variables_and_its_other_blocks() {
    let sandbox = someones_tape();
    sandbox.ok("compile a.tzx -m zx48 -o b.tzx --emit-asm b.asm");
    assert!(sandbox.path("b.asm").exists() && sandbox.path("b-2.asm").exists());
    let info = sandbox.ok("info b.tzx");
    assert_has(&info, "side A");
    assert_eq!(info.matches("compiled for the Spectrum").count(), 2, "{info}");
    for arguments in ["b.tzx", "a.tzx -m ts2068 --compile"] {
        assert_has(&sandbox.ok(&format!("run {arguments}")), "GOT 42");
    }
}

#[test]
fn a_program_with_no_autostart_can_be_given_one_that_keeps_its_variables() {
    let sandbox = someones_tape();
    let refusal = sandbox.fails("compile a.tzx -m zx48 -o b.tzx --autostart 10");
    assert_has(&refusal, "has an autostart already");
    sandbox.write("main.bas", "10 STOP\n20 PRINT \"GOT \";k*USR 40000\n");
    sandbox.ok("build a.toml -o a.tzx");
    assert_has(&sandbox.fails("compile a.tzx -m zx48 -o b.tzx --autostart 21"), "ends before");
    sandbox.ok("compile a.tzx -m zx48 -o b.tzx --autostart 20");
    assert_has(&sandbox.ok("run b.tzx"), "GOT 42");
}

#[test]
fn a_tape_that_is_run_on_another_machine_says_which_it_is_for() {
    let sandbox = sandbox_with(&[("a.bas", "10 PRINT 1\n")]);
    sandbox.ok("compile a.bas -m ts2068 -o a.tap");
    assert_eq!(sandbox.run("run a.tap").with_status(0).stderr, "");
    assert_has(&sandbox.fails("run a.tap -m zx48"), "`a.tap` is compiled for the TS2068");
}

#[test]
fn a_zx81s_image_keeps_its_variables_and_its_screen() {
    let basic = "10 LET A$=\"KEPT\"\n20 PRINT \"SHOWN\"\n30 SAVE \"A\"\n40 PRINT A$\n";
    let sandbox = sandbox_with(&[("a.b81", basic)]);
    sandbox.ok("run a.b81 --ram 1K --save a.p");
    sandbox.ok("compile a.p -o b.p");
    assert!(sandbox.ok("run b.p").starts_with("SHOWN\nKEPT\n"));
    sandbox.ok("unpack b.p -o parts");
    assert_eq!(sandbox.read("parts/01.dfile").len(), 793);
}

#[test]
fn a_compiled_tape_says_so_and_unpacks_to_the_same_bytes() {
    for (machine, ending) in MACHINES {
        let sandbox = sandbox_with(&[("sum.bas", SUM)]);
        sandbox.ok(&format!("compile sum.bas -m {machine} -o sum.{ending}"));
        let listed = sandbox.run(&format!("list sum.{ending}")).with_status(0);
        assert_has(&listed.stderr, "note: this program is compiled");
        assert!(!listed.stderr.contains("warning"), "{listed:?}");
        assert_has(&sandbox.ok(&format!("info sum.{ending} --json")), "\"compiled_for\"");
        sandbox.ok(&format!("check --strict sum.{ending}"));
        sandbox.ok(&format!("unpack sum.{ending} -o parts"));
        sandbox.ok(&format!("build parts/tape.toml -o again.{ending}"));
        assert!(sandbox.read(format!("again.{ending}")) == sandbox.read(format!("sum.{ending}")));
        let again = sandbox.fails(&format!("compile sum.{ending} -o twice.{ending}"));
        assert_has(&again, &format!("`sum.{ending}` is compiled already"));
    }
}

#[test]
fn what_cannot_be_compiled_is_refused_and_nothing_is_written() {
    let sandbox = sandbox_with(&[("sum.bas", SUM), ("a.asm", " ret\n"), ("z.b80", "10 STOP\n")]);
    sandbox.write("a.scr", [0; 6912]);
    sandbox.ok("convert a.scr -o screen.tap");
    for (arguments, status, said) in [
        ("z.b80 -o out.o", 1, "the ZX80's BASIC cannot be compiled"),
        ("sum.bas --ram 2K -o out.p", 1, "needs 16K of RAM, and this ZX81 has 2K"),
        ("screen.tap -o out.tap", 1, "`screen.tap` holds no BASIC program"),
        ("a.asm -o out.tap", 1, "is Z80 source, not BASIC, a tape or a recipe"),
        ("sum.bas -o out.tap", 2, "cannot tell which machine"),
        ("sum.bas -m zx48 -o out.p", 2, "cannot load a file like `out.p`"),
        ("sum.bas -m zx48 -o out.dck", 1, "cartridge"),
        ("sum.bas -m zx48 -o out.tap --pace 25=1", 1, "has a line 25 to pace"),
        ("sum.bas -m zx48 -o out.tap --pace 20=0", 2, "a number above 0"),
    ] {
        let ran = sandbox.run(&format!("compile {arguments}")).with_status(status);
        assert_has(&ran.stderr, said);
        assert!(!ran.stderr.contains("tape.toml"), "{ran:?}");
    }
    assert!(["o", "p", "tap", "dck"].iter().all(|it| !sandbox.path(format!("out.{it}")).exists()));
    let idle = sandbox.run("run a.asm -m zx48 --compile").with_status(0).stderr;
    assert_has(&idle, "`--compile` does nothing for `a.asm`");
}

#[test]
fn an_error_on_a_tape_is_shown_in_its_listing() {
    let sandbox = sandbox_with(&[("a.bas", "10 CLS\n20 PRINT 1: MERGE \"more\"\n")]);
    sandbox.ok("tokenize a.bas -m zx48 -o a.tap");
    let error = sandbox.fails("compile a.tap -m zx48 -o b.tap");
    assert_has(&error, "20 PRINT 1: MERGE \"more\"");
    assert_has(&error, "line 20, statement 2");
    assert_has(&sandbox.fails("compile a.bas -m zx48 -o b.tap"), "a.bas:2:13");
}

#[test]
fn a_ts1000_is_taken_to_have_its_ram_pack() {
    let sandbox = sandbox_with(&[("sum.bas", SUM)]);
    sandbox.ok("compile sum.bas -m ts1000 -o sum.p");
    assert_has(&sandbox.ok("run sum.bas -m ts1000 --compile"), ANSWER);
}

#[test]
fn a_line_is_paced_from_the_source_or_the_command_line() {
    let basic = "10 LET n=0\n20 LET n=n+1: PRINT AT 0,0;n\n30 GO TO 20\n";
    let paced = basic.replace("20 LET", "#pace 2.5\n20 LET");
    let sandbox = sandbox_with(&[("free.bas", basic), ("paced.bas", &paced)]);
    sandbox.ok("tokenize free.bas -m zx48 --name a -o free.tap");
    sandbox.ok("tokenize paced.bas -m zx48 --name a -o paced.tap");
    assert!(sandbox.read("free.tap") == sandbox.read("paced.tap"));
    for (arguments, turns) in [("paced.bas", 25), ("free.tap --pace 20=5", 50)] {
        sandbox.ok(&format!("compile {arguments} -m zx48 -o out.tap"));
        let shown: u32 = sandbox.ok("run out.tap").trim().parse().unwrap();
        assert!(shown.abs_diff(turns) <= 2, "{arguments}: {shown}");
    }
}

#[test]
fn a_report_a_trace_and_a_profile_speak_of_the_source() {
    let basic = "10 DIM A(3)\n20 LET K=4\n30 GOSUB 100\n40 STOP\n100 PRINT K\n110 LET A(K)=1\n";
    let sandbox = sandbox_with(&[("a.bas", basic)]);
    for (machine, _) in MACHINES {
        let run = |more| sandbox.run(&format!("run a.bas -m {machine} --compile {more}"));
        let report = run("").with_status(1).stderr.to_lowercase();
        for part in ["report 3", "#0  line 110 at a.bas:6", "#1  line 30 at a.bas:3", "k = 4"] {
            assert_has(&report, part);
        }
        assert!(!report.contains("cause"), "{report}");
        let trace = run("--trace").stdout;
        // A TS2068 loads with code that its ROM has put in RAM, and that is traced.
        let rows = trace.lines().skip_while(|row| !row.contains(" line "));
        let lines: Vec<_> = rows.filter_map(|row| row.split_whitespace().nth(2)).take(5).collect();
        assert_eq!(lines, ["10", "20", "30", "100", "110"]);
        let profile = run("--profile").stdout;
        for part in ["(compiled BASIC)", "go_sub", "100  a.bas:5"] {
            assert_has(&profile, part);
        }
    }
}

#[test]
fn a_crash_in_the_programs_own_code_is_laid_at_its_door() {
    let sandbox = sandbox_with(&[
        ("a.toml", "machine = 'zx48'\nfile = [{ basic = 'a.bas' }, { code = 'a.asm' }]"),
        ("a.bas", "10 CLEAR 39999: LOAD \"\" CODE: GO SUB 30\n20 STOP\n30 LET z=USR @bad\n"),
        ("a.asm", " org 40000\nbad: ld hl,0\n push hl\n ret\n"),
    ]);
    let crash = sandbox.fails("run a.toml --compile");
    for part in ["the machine restarted", "`ret` at a.asm:4", "line 30 at a.bas:3", "line 10:3"] {
        assert_has(&crash, part);
    }
}

#[test]
fn a_compiled_tapes_report_blames_neither_the_library_nor_the_lines_that_start_it() {
    let source = "10 DIM a(2): FOR i=1 TO 3: LET a(i)=1: NEXT i\n";
    let sandbox = sandbox_with(&[("a.bas", source)]);
    sandbox.ok("compile a.bas -m zx48 -o moves.tap");
    sandbox.write("b.bas", "10 PRINT \"A\"\n20 GOTO 10\n");
    sandbox.ok("compile b.bas -m zx81 -o stays.p");
    for (tape, report) in [("moves.tap", "report 3"), ("stays.p", "report 5")] {
        let error = sandbox.fails(&format!("run {tape}"));
        assert_has(&error, report);
        assert!(!error.contains("likely cause") && !error.contains("USR"), "{error}");
    }
}

#[test]
fn the_test_for_break_does_not_take_a_key_from_a_compiled_tape() {
    let source = "10 FOR i=1 TO 9: BEEP .1,0: PRINT i;: NEXT i\n\
                  20 LET a$=INKEY$: IF a$=\"\" THEN GO TO 20\n30 PRINT \"got \";a$\n";
    let sandbox = sandbox_with(&[("a.bas", source)]);
    sandbox.ok("compile a.bas -m zx48 -o a.tap");
    assert_has(&sandbox.ok("run a.tap -m zx48 --keys m --text"), "got m");
}

#[test]
fn a_zx81_program_that_peeks_its_screen_keeps_its_short_rows() {
    let source = "#autostart 10\n10 PRINT \"A\"\n20 PRINT \"B\"\n\
                  30 PRINT PEEK (PEEK 16396+256*PEEK 16397+3)\n";
    let sandbox = sandbox_with(&[("a.bas", source)]);
    assert_has(&sandbox.ok("run a.bas -m zx81 --compile --text"), "B\n39");
}
