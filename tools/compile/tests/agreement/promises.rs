//! What a compiled program does that has no counterpart in the interpreter's, or takes a keyboard.

use crate::rig::{compiled, finish, interpreting, running, tokenize};
use zxforge_asm::Assembler;
use zxforge_compile::{Options, compile};
use zxforge_machine::{Driver, Keys, Loading};
use zxforge_model::Computer::{self, Ts2068, Zx48, Zx81};
use zxforge_source::{Diagnostic, MemoryFiles, Sources};
use zxforge_testkit::{boot, seconds, type_command};

const ALL: [Computer; 3] = [Zx81, Zx48, Ts2068];

fn run(computer: Computer, source: &str) -> Driver {
    running(computer, &compiled(computer, source).unwrap())
}

fn refusal(computer: Computer, source: &str) -> String {
    let errors = compiled(computer, source).unwrap_err();
    errors.into_iter().find(Diagnostic::is_error).unwrap().message
}

fn duration(mut driver: Driver) -> f64 {
    let start = driver.machine.now();
    driver.wait_for_report(seconds(100.0)).unwrap();
    driver.machine.since(start).as_secs_f64()
}

#[test]
fn the_smallest_program_is_under_1k() {
    for computer in ALL {
        let size = compiled(computer, "10 PRINT \"HI\"").unwrap().bytes.len();
        assert!(size < 1024, "{computer}: {size}");
    }
}

#[test]
fn the_source_assembles_to_the_bytes() {
    for computer in ALL {
        let compiled = compiled(computer, "10 FOR I=1 TO 3\n20 PRINT SQR I\n30 NEXT I").unwrap();
        let mut sources = Sources::default();
        let file = sources.add("a.asm", compiled.source.clone());
        let assembly = Assembler::default().assemble(file, &mut sources, &MemoryFiles::default());
        assert_eq!(zxforge_compile::compiled_for(&compiled.bytes), Some(computer.model()));
        assert!(running(computer, &compiled).machine.holds_compiled_code());
        assert!(!interpreting(computer, "10 GO TO 10").machine.holds_compiled_code());
        assert_eq!((assembly.bytes, assembly.diagnostics), (compiled.bytes, Vec::new()));
        assert!(compiled.source.contains("; 20 PRINT SQR I\nline_20:"));
    }
}

#[test]
fn break_stops_every_kind_of_endless_loop() {
    let loops = [
        "10 GOTO 10",
        "10 FOR I=1 TO 2 STEP 0\n20 LET A=I\n30 NEXT I",
        "10 FOR I=1 TO 2\n20 LET I=1\n30 NEXT I",
        "10 FOR I=1 TO 900\n20 FOR J=1 TO 900\n30 LET A=J\n40 NEXT J\n50 NEXT I",
        "10 LET A=10+RND/9\n20 GOTO A",
        "10 RUN",
        "10 PAUSE 30000",
    ];
    for (computer, source) in ALL.into_iter().flat_map(|it| loops.map(|source| (it, source))) {
        let mut driver = run(computer, source);
        driver.run_for(seconds(0.5));
        driver.hold_now(break_keys(computer), seconds(1.0));
        let report = driver.wait_for_report(seconds(1.0)).expect(source);
        // A Spectrum's PAUSE takes BREAK for a key, so either it ends or it is broken.
        assert!(matches!(report.code, 'D' | 'L') || source.contains("PAUSE"), "{source}: {report}");
    }
}

#[test]
fn break_does_not_wait_for_a_loop_of_few_turns_that_are_slow() {
    let loops = [
        ("10 FOR I=1 TO 200\n20 LET X=I\n30 NEXT I", Some((20, 2.0))),
        ("10 DIM A$(2,4000)\n15 FOR I=1 TO 200\n20 LET A$(1)=A$(2)\n30 NEXT I", None),
        ("10 FOR I=1 TO 9000\n20 LET Z=RND\n30 NEXT I", None),
    ];
    for (computer, (source, pace)) in ALL.into_iter().flat_map(|it| loops.map(|case| (it, case))) {
        let mut options = Options::default();
        (options.autostart, options.paces) = (Some(10), Vec::from_iter(pace));
        let compiled = compile(&tokenize(computer, source).tree(), &options).unwrap();
        let mut driver = running(computer, &compiled);
        driver.run_for(seconds(0.5));
        driver.hold_now(break_keys(computer), seconds(1.0));
        let report = driver.wait_for_report(seconds(1.0)).expect(source);
        assert!(matches!(report.code, 'D' | 'L'), "{source}: {report}");
    }
}

fn break_keys(computer: Computer) -> Keys {
    if computer == Zx81 { Keys::SPACE } else { Keys::SHIFT | Keys::SPACE }
}

#[test]
fn it_can_be_run_again_but_not_entered_anywhere_else() {
    for computer in ALL {
        let mut driver =
            run(computer, "10 LET A=1\n20 FOR I=1 TO 2\n30 LET A=A*3\n40 NEXT I\n50 STOP");
        let first = finish(&mut driver, "");
        type_command(&mut driver, "GO TO 30");
        assert_eq!(driver.machine.report().unwrap().code, if computer == Zx81 { 'C' } else { 'N' });
        type_command(&mut driver, "RUN");
        let second = finish(&mut driver, "");
        assert_eq!((second.report, second.variables), (first.report, first.variables));
    }
}

#[test]
fn it_refuses_to_run_once_it_has_been_moved() {
    let mut driver = run(Zx48, "10 FOR i=1 TO 2: PRINT i: NEXT i");
    finish(&mut driver, "");
    type_command(&mut driver, "1 REM one more line");
    type_command(&mut driver, "RUN");
    assert_eq!(driver.machine.report().unwrap().code, 'N');
}

#[test]
fn a_program_that_saves_itself_loads_again_with_its_variables() {
    let zx81 = "10 LET A=2.5\n20 LET A$=\"KEPT\"\n30 SAVE \"X\"\n40 PRINT A;A$";
    let spectrum = zx81.replace("\"X\"", "\"X\" LINE 40");
    for (computer, source, keys) in
        [(Zx81, zx81, ""), (Zx48, &spectrum, "x"), (Ts2068, &spectrum, "x")]
    {
        let mut first = run(computer, source);
        finish(&mut first, keys);
        let mut second = boot(computer);
        second.load(first.machine.saved(), Loading::Instant).unwrap();
        let outcome = finish(&mut second, "");
        assert_eq!(outcome.report, "report 0 (OK) in line 40");
        assert!(outcome.text.iter().any(|row| row.starts_with("2.5KEPT")), "{:?}", outcome.text);
    }
}

#[test]
fn an_address_that_turns_out_to_be_in_the_code_stops_the_program() {
    for statement in ["POKE a,0", "PRINT PEEK a", "PRINT USR a", "POKE a-10+23627-23900,0"] {
        let source = format!("10 LET a=VAL (\"239\"+\"10\")\n20 {statement}");
        let report = finish(&mut run(Zx48, &source), "").report;
        assert_eq!(report, "report A (Invalid argument) in line 20", "{statement}");
    }
}

#[test]
fn an_empty_loop_keeps_its_time() {
    let remarks: String = (1..=50).map(|line| line.to_string() + " REM\n").collect();
    let source = remarks + "100 FOR I=1 TO 100\n110 NEXT I";
    for computer in ALL {
        let ratio = duration(run(computer, &source)) / duration(interpreting(computer, &source));
        assert!((0.9..1.1).contains(&ratio), "{computer}: {ratio}");
    }
}

#[test]
fn a_pace_holds_a_line_to_so_many_turns_a_second() {
    for computer in [Zx81, Computer::Ts1000, Zx48, Ts2068] {
        let program = tokenize(computer, "10 FOR I=0 TO 35\n20 PRINT AT 0,0;I\n30 NEXT I");
        let mut options = Options::default();
        (options.autostart, options.paces) = (Some(10), vec![(20, 7.0)]);
        let seconds = duration(running(computer, &compile(&program.tree(), &options).unwrap()));
        assert!((4.9..5.3).contains(&seconds), "{computer}: {seconds}");
    }
}

#[test]
fn a_pace_that_fast_would_undo_is_warned_of() {
    let warnings = |source: &str| {
        let mut options = Options::default();
        options.paces = vec![(20, 7.0)];
        let warnings = compile(&tokenize(Zx81, source).tree(), &options).unwrap().warnings;
        warnings.into_iter().map(|it| it.message).collect::<String>()
    };
    assert!(warnings("10 FAST\n20 GOTO 20").starts_with("line 10: no frames pass in FAST"));
    assert_eq!(warnings("10 FAST\n15 SLOW\n20 GOTO 20"), "");
}

#[test]
fn what_cannot_be_kept_is_refused_by_its_statement() {
    let refusals = [
        (
            "10 PRINT: LIST",
            "line 10, statement 2: LIST needs the program's lines, and a compiled program has none",
        ),
        (
            "10 PRINT 1\n20 POKE 23760,50",
            "line 20: this POKE to 23760 changes line 10 of the program itself",
        ),
        (
            "10 POKE 23620,1",
            "line 10: this POKE to NEWPPC or NSPPC steers the interpreter, which is not what runs a compiled program",
        ),
        (
            "10 PRINT PEEK 23635",
            "line 10: this reads PROG to find the program's own lines, and a compiled program has none",
        ),
        (
            "10 CONTINUE",
            "line 10: CONTINUE goes on from wherever the machine last stopped, which compiled code cannot",
        ),
        (
            "10 GO TO 40000",
            "line 10: the ROM takes line 40000 to mean the last command that was typed",
        ),
    ];
    for (source, expected) in refusals {
        assert_eq!(refusal(Zx48, source), expected);
    }
    assert!(compiled(Zx48, "10 STOP\n20 LIST").is_ok(), "nothing leads to it");
}

#[test]
fn a_program_that_does_not_fit_is_refused_with_the_sizes() {
    let message = refusal(Zx48, "10 CLEAR 24999: DIM a(100): PRINT SQR a(1)");
    let (start, end) =
        ("the compiled program does not fit: it takes ", "but there are 1245 below CLEAR 24999");
    assert!(message.starts_with(start) && message.ends_with(end), "{message}");
    let message = refusal(Zx48, "10 POKE 24000,1: PRINT SQR 2");
    assert!(
        message.starts_with("line 10: address 24000 is inside the compiled program"),
        "{message}"
    );
}

#[test]
fn memory_that_the_program_counts_on_is_not_taken_in_silence() {
    let message =
        refusal(Zx48, "10 GO TO 30\n20 PRINT \"A\": STOP : REM x\n30 POKE 23775,66: GO TO 20");
    assert!(message.ends_with("changes line 20 of the program itself"), "{message}");
    let message = refusal(Zx48, "10 POKE 26200,7\n20 DIM a(400)\n30 PRINT PEEK 26200");
    assert!(message.starts_with("line 10: address 26200 is inside"), "{message}");
}

#[test]
fn code_that_would_run_past_the_end_of_memory_does_not_fit() {
    let lines = (1..=400).map(|line| line.to_string() + " LET a=" + &"a/b-".repeat(10) + "a\n");
    let message = refusal(Zx48, &lines.collect::<String>());
    assert!(message.starts_with("the compiled program does not fit"), "{message}");
}

#[test]
fn what_may_go_otherwise_is_warned_of() {
    let cases = [
        (Zx48, "10 FOR i=1 TO 3: SAVE \"x\" LINE 20\n20 NEXT i", "line 20: if `i` has been saved"),
        (Zx48, "10 PRINT USR 60000", "line 10: the machine code that this calls is taken"),
        (Zx48, "10 PRINT 1-LEN SCREEN$ (0,0)", "line 10: the ROM takes the address of a stray"),
        (Zx48, "10 LET d=3 AND SCREEN$ (0,0)=\"a\"", "line 10: the ROM takes the address"),
        (
            Zx48,
            "10 DEF FN s()=CODE SCREEN$ (0,0)\n20 IF RND AND FN s() THEN PRINT 2*FN s()",
            "line 20, statement 2: the ROM takes the address",
        ),
        (Zx48, "10 CLEAR 25199: PRINT 1", "the compiled program leaves only "),
        (Ts2068, "10 PRINT FREE", "line 10: FREE gives the compiled program's figure"),
        (
            Ts2068,
            "1 DEF FN f(x)=1/x\n2 ON ERR GO TO 3: LET x=FN f(0)\n3 STOP",
            "line 2, statement 2: if ON ERR",
        ),
    ];
    for (computer, source, start) in cases {
        let warnings = compiled(computer, source).unwrap().warnings;
        assert!(matches!(&warnings[..], [only] if only.message.starts_with(start)), "{warnings:?}");
    }
}

#[test]
fn code_is_not_made_larger_for_speed_at_the_cost_of_its_strings() {
    let size = |ramtop: usize| {
        let source = format!("10 CLEAR {ramtop}\n20 FOR i=1 TO 9: LET a=a*a+i-b: NEXT i");
        compiled(Zx48, &source).unwrap().bytes.len()
    };
    let fastest = size(30000);
    assert!(size(23755 + fastest + 500) < fastest);
}

#[test]
fn code_moves_to_quicker_ram_only_if_that_is_not_wanted() {
    let moves = |first: &str| {
        let source = format!("10 {first}\n20 FOR i=1 TO 9: LET a=i: NEXT i");
        !compiled(Zx48, &source).unwrap().gap.is_empty()
    };
    assert!(moves("DIM a(100)") && moves("CLEAR 59999: POKE 60000,1"));
    for first in
        ["CLEAR 39999", "POKE 30000,1", "DIM a(6000)", "INPUT n: DIM a(n)", "LOAD \"\"CODE"]
    {
        assert!(!moves(first), "{first}");
    }
}
