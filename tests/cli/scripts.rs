//! `zxforge test`, and the language of its scripts.

use std::fmt::Write;
use zxforge_testkit::Sandbox;

const PROGRAM: &str = r#"#autostart 10
10 CLEAR 39999: LOAD "" CODE: BORDER 1: CLS
20 LET score=5: LET n$="abc": DIM g(2,3): LET g(2,1)=.1: DIM t$(2,3): LET t$(2)="xyz"
30 PRINT AT 1,2; INK 2; PAPER 6; BRIGHT 1;"READY"
@ask: 40 LET k$=INKEY$: IF k$="" THEN GO TO @ask
50 IF k$="b" THEN BEEP .2,9
60 IF k$="e" THEN PRINT missing
70 IF k$="s" THEN STOP
80 GO TO @ask
90 PRINT "never"
"#;

const CODE: &str = "
        org 40000
double: add hl,hl
        ld (result),hl
        ret
spin:   jr spin
result: dw $1234
same:   dw $1234
";

const RECIPE: &str = "machine = 'zx48'\n[[file]]\nbasic = 'a.bas'\n[[file]]\ncode = 'a.asm'\n";

fn project(script: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    for (name, text) in
        [("a.bas", PROGRAM), ("a.asm", CODE), ("a.toml", RECIPE), ("a.zxtest", script)]
    {
        sandbox.write(name, text);
    }
    sandbox
}

/// Steps that pass, the same with one thing wrong, and what is then said. `;` separates steps.
const CHECKS: &[(&str, &str, &str)] = &[
    (r#"expect text "READY""#, r#"expect text "STEADY""#, "it is not there"),
    (r#"expect text "READY" at 1,2"#, r#"expect text "READY" at 1,3"#, r#"actual: "EADY ""#),
    (r#"expect no text "GO""#, r#"expect no text "READY""#, "it is at 1,2"),
    (
        "expect cell 1,2 ink red paper 6 bright no flash",
        "expect cell 1,2 ink blue",
        "actual: ink red",
    ),
    ("expect cell 23,31 no inverse", "expect cell 24,0 bright", "no row 24"),
    ("expect border blue", "expect border red", "actual: blue"),
    ("expect SCORE = 5; expect score >= 5", "expect score < 5", "expected: < 5\n  actual: 5"),
    (
        "expect g(2,1) = .1; expect g(1) = 0,0,0",
        "expect g() = 0,0,0,0,0,0",
        "actual: 0, 0, 0, 0.1, 0, 0",
    ),
    ("set score = -3.5; expect score < -3.4", "expect score = 5.9", "expected: 5.9"),
    ("expect g(2,3) = 0", "expect g(3,1) = 0", "its size is 2, 3"),
    (
        r#"expect n$ = "a" + "bc"; expect n$(2 TO 3) = "bc""#,
        r#"expect n$ = "abd""#,
        r#"actual: "abc""#,
    ),
    (r#"expect t$(2) = "xyz"; expect t$(2,2) = "y""#, "expect t$(2) = 1", "goes in quotes"),
    (
        "set score = 2*3-20/2; expect score == -4; expect score != 1/3",
        "expect scor = 5",
        "did you mean `score`?",
    ),
    (
        r#"set n$ = "a""b"; expect n$(2) = """"; expect score = 5"#,
        r#"set t$(1) = "x"; expect score = 5"#,
        "takes 3 characters",
    ),
    (
        "expect word result = $1234; expect byte result+1 = %10010",
        "expect byte result = 52, 19",
        "actual: 52, 18",
    ),
    (
        "set word result = -1; expect byte result = 255",
        "set byte 0 = 1; expect running",
        "cannot be written",
    ),
    (
        "set byte result = 255; expect running",
        "set byte result = 256; expect running",
        "256 does not fit in a byte",
    ),
    (
        "expect copy of 2 bytes from result at same",
        "expect copy of 2 bytes from reslt at same",
        "did you mean `result`?",
    ),
    (
        "set random-seed = 9; expect word 23670 = 9",
        "expect copy of 2 bytes from double at same",
        "actual: 52",
    ),
    (
        r#"type "s"; expect report 9 in line 70"#,
        r#"type "s"; expect report 9 in line 80"#,
        "actual: report 9",
    ),
    (
        r#"type "e"; wait report; expect report 2"#,
        r#"type "e"; wait text "X""#,
        "stopped with report 2",
    ),
    (r#"type "x"; expect running"#, r#"type "e"; expect text "READY""#, "stopped with report 2"),
    (
        "press B; expect tone 440 Hz for 0.2 s on beeper",
        "press B; expect tone 466 Hz",
        "actual: 440 Hz for 0.2",
    ),
    (
        "press B; expect sound lasts = 200 ms",
        "press B; expect tone 440 Hz for 0.3 s",
        "440 Hz for 0.300 s",
    ),
    (
        "press B; wait input; press X; expect silence",
        "press B; expect silence",
        "expected: silence",
    ),
    ("hold B for 1 s; expect sound lasts > 0.9 s", "press X; expect noise", "actual: silence"),
    ("wait line @ask within 50 ms", "wait line 90 within 1 s", "line 90 to run within 1 s"),
    ("wait line 40", "wait line 45", "the program has no line 45; the next is 50"),
    (
        r#"type "s"; command CLS; wait no text "READY""#,
        r#"limit 1 s; wait no text "READY""#,
        "in line 40, at a.bas:5",
    ),
    (
        r#"type "s"; command PRINT USR 40000; wait routine double"#,
        "wait routine double within 1 s",
        "reach 40000",
    ),
    (
        "call double with hl=21; expect register hl = 42",
        "call double with h=0, l=1; expect register l > 2",
        "actual: 2 ($02)",
    ),
    (
        "call double with hl=$8000; expect flag c",
        "call double with hl=$8000; expect no flag c",
        "actual: set",
    ),
    (
        "call double; expect preserved a, bc, de, hl', ix",
        "call double; expect preserved hl",
        "hl to stay",
    ),
    ("call double; expect t-states = 37", "call double; expect t-states < 37", "actual: 37"),
    (
        "call double; expect writes only result to result+1",
        "call double; expect writes only result+1",
        "wrote to 40007 (result)",
    ),
    ("call spin-1; expect no writes", "call double; expect no writes", "expected: no writes"),
    (
        "call double; expect interrupts on",
        "call spin within 0.1 s; expect running",
        "the routine to return within 0.1 s",
    ),
    (
        "call double; wait line @ask",
        "expect register a = 0",
        "put a `call` or a `wait routine` before this",
    ),
];

fn script_of(tests: impl Iterator<Item = &'static str>) -> String {
    tests.enumerate().fold("load a.toml\nwait input\n".into(), |mut script, (index, steps)| {
        writeln!(script, "test \"{index}\"\n{}", steps.replace("; ", "\n")).unwrap();
        script
    })
}

#[test]
fn every_check_can_pass() {
    let output = project(&script_of(CHECKS.iter().map(|check| check.0))).ok("test");
    assert!(output.ends_with(&format!("\n{} passed, 0 failed\n", CHECKS.len())), "{output}");
}

#[test]
fn every_check_can_fail_and_says_why() {
    let output =
        project(&script_of(CHECKS.iter().map(|check| check.1))).run("test").with_status(1).stdout;
    let failures: Vec<_> = output.split("\n---- ").skip(1).collect();
    assert_eq!(failures.len(), CHECKS.len(), "{output}");
    for (failure, (_, steps, said)) in failures.iter().zip(CHECKS) {
        assert!(failure.contains(said), "`{steps}` should say `{said}`:\n{failure}");
    }
}

#[test]
fn variables_are_never_read_while_the_rom_moves_them() {
    let sandbox =
        project("machine zx81 1K, ts1000, zx48\nload b.bas\nwait text \"READY\"\nexpect B(2) = -7");
    sandbox.write("b.bas", "10 DIM B(40)\n20 LET B(2)=-7\n30 PRINT AT 0,0;\"READY\"\n40 DIM C(9)\n50 CLS\n60 DIM D(9)\n70 GO TO 30");
    assert!(sandbox.ok("test").ends_with("3 passed, 0 failed\n"));
}

#[test]
fn a_note_that_sounds_through_a_pause_is_heard_out() {
    let script = "machine ts2068\ncommand SOUND 7,62;0,250;1,0;8,15: PAUSE 30: SOUND 8,0\nexpect tone 441 Hz for 0.5 s on ay";
    assert!(project(script).ok("test").ends_with("1 passed, 0 failed\n"));
}

#[test]
fn a_borrowed_stack_pointer_hides_no_writes() {
    let sandbox = project("machine zx48\nload f.asm\ncall fill\nexpect no writes");
    sandbox.write("f.asm", " ret\nfill: di\n push af\n ld hl,0\n add hl,sp\n ld sp,22528\n push hl\n ld sp,hl\n pop af\n ei\n ret");
    assert!(
        sandbox.run("test").with_status(1).stdout.contains("actual: it wrote to 22526, 22527\n")
    );
}

#[test]
fn a_failure_shows_the_line_both_values_and_the_screen() {
    let output = project("load a.toml\n  expect score = 6  # too many\n")
        .run("test a.zxtest")
        .with_status(1)
        .stdout;
    let expected = "\
FAILED   a.zxtest: a

---- a.zxtest: a
error: the check failed
 --> a.zxtest:2:3
  |
2 |   expect score = 6  # too many
  |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
expected: 6
  actual: 5
   ┌────────────────────────────────┐
 0 │                                │
 1 │  READY                         │
";
    assert!(output.starts_with(expected) && output.ends_with("0 passed, 1 failed\n"), "{output}");
}

#[test]
fn a_script_that_makes_no_sense_is_refused_before_anything_runs() {
    for (script, said) in [
        ("", "the test `a` checks nothing"),
        ("load a.toml\ntype \"x\"\nwait input", "checks nothing"),
        ("expect running\ntest \"idle\"\npress A", "the test `idle` checks nothing"),
        ("expct running", "did you mean `expect`?"),
        ("wait 2 s", "never for a fixed time"),
        ("wait text \"\"", "this text is empty"),
        ("expect text \"a", "no closing quote"),
        ("wait text \"a\" within 2", "expected one of: s, ms"),
        ("machine zx81 4K", "1K or 2K or 16K"),
        ("machine c64", "unknown machine `c64`"),
        ("press TAB", "no key called `TAB`"),
        ("expect running now", "a.zxtest:1:16"),
        ("include a.zxtest\ninclude a.zxtest", "include itself"),
    ] {
        let error = project(script).fails("test");
        assert!(error.contains(said), "`{script}` should say `{said}`:\n{error}");
    }
}

#[test]
fn golden_screens_are_made_by_update_and_then_compared() {
    let sandbox = project("machine zx48, ts2068\nload a.toml\nexpect screen shots/{machine}.png");
    assert!(sandbox.run("test").with_status(1).stdout.contains("`--update` makes it"));
    sandbox.ok("test --update");
    assert!(sandbox.ok("test").contains("ok       a.zxtest: a [ts2068]"));
    let golden = sandbox.read("shots/zx48.png");
    sandbox.write("a.bas", PROGRAM.replace("READY", "READY."));
    assert!(
        sandbox
            .run("test")
            .with_status(1)
            .stdout
            .contains("64 of its pixels differ, the first at 88,32")
    );
    assert!(
        sandbox.read("shots/zx48.png") == golden && sandbox.read("shots/zx48.actual.png") != golden
    );
}

#[test]
fn writes_junit_and_lcov() {
    let sandbox = project(
        "load a.toml\ntest \"<good> & \"\"well\"\"\"\ncall double\nexpect running\ntest \"bad\"\nexpect score = 1",
    );
    let output = sandbox.run("test --junit r.xml --coverage c.info").with_status(1).stdout;
    assert!(
        output.contains("BASIC coverage: 4 of 9 lines (44%)\nZ80 coverage: 3 of 4 lines (75%)"),
        "{output}"
    );
    let xml = sandbox.text("r.xml");
    assert!(
        xml.contains(r#"<testsuite name="a.zxtest" tests="2" failures="1" errors="0" time="0."#),
        "{xml}"
    );
    assert!(
        xml.contains("&lt;good&gt; &amp; &quot;well&quot;")
            && xml.contains(r#"<failure message="expected 1; actual: 5">"#)
    );
    assert!(
        sandbox
            .text("c.info")
            .ends_with("SF:a.asm\nDA:3,1\nDA:4,1\nDA:5,1\nDA:6,0\nLF:4\nLH:3\nend_of_record\n")
    );
}

#[test]
fn setups_of_one_model_share_a_golden_screen_unless_they_differ() {
    let sandbox = project("machine zx81 1K, zx81 16K\nload b.bas\nexpect screen {machine}.png");
    sandbox.write("b.bas", "10 PRINT \"ALIKE\"");
    sandbox.ok("test --update");
    sandbox.ok("test");
    assert!(sandbox.path("zx81.png").exists() && !sandbox.path("zx81-1k-50hz.png").exists());

    // The high byte of RAMTOP.
    sandbox.write("b.bas", "10 PRINT PEEK 16389");
    assert!(sandbox.run("test").with_status(1).stdout.ends_with("0 passed, 2 failed\n"));
    let [small, large] = ["1k", "16k"].map(|ram| format!("zx81-{ram}-50hz"));
    assert!(sandbox.read(small.clone() + ".actual.png") != sandbox.read(large + ".actual.png"));
    let shared = sandbox.read("zx81.png");
    sandbox.ok("test --update --filter 1K");
    assert!(sandbox.read("zx81.png") == shared && sandbox.path(small + ".png").exists());
    assert!(sandbox.run("test").with_status(1).stdout.ends_with("1 passed, 1 failed\n"));
    sandbox.ok("test --update");
    sandbox.ok("test");
}

#[test]
fn a_run_that_stops_early_leaves_no_passing_report() {
    for (script, arguments, said) in [
        ("load a.toml\nexpct running", "", "a.zxtest:2:1"),
        ("load a.toml\nexpect running", "missing.zxtest", "no such file"),
        ("load a.toml\nexpect running", "--filter other", "no test ran"),
        ("load a.toml\nexpect screen a.bas/b.png", "--update", "cannot write"),
    ] {
        let sandbox = project("load a.toml\nexpect running");
        sandbox.ok("test --junit r.xml --coverage c.info");
        sandbox.write("a.zxtest", script);
        let error = sandbox.fails(&format!("test {arguments} --junit r.xml --coverage c.info"));
        let xml = sandbox.text("r.xml");
        assert!(xml.contains(r#"errors="1""#) && xml.contains("<error message="), "{xml}");
        assert!(xml.contains(said) && error.matches(said).count() == 1, "{xml}\n{error}");
        assert_eq!(sandbox.text("c.info"), "");
    }
    let sandbox = project("expct running");
    sandbox.fails("test --junit a.toml --coverage a.bas");
    assert_eq!([sandbox.text("a.toml"), sandbox.text("a.bas")], [RECIPE, PROGRAM]);
}

#[cfg(unix)]
#[test]
fn a_line_end_in_a_path_splits_no_record() {
    let sandbox = Sandbox::default();
    sandbox.write("x\ny/a.zxtest", "machine zx48\nload a.bas\nexpect report 0");
    sandbox.write("x\ny/a.bas", "10 CLS");
    assert!(sandbox.ok("test --coverage").starts_with("ok       x\u{FFFD}y/a.zxtest: a [zx48]\n"));
    assert!(sandbox.text("lcov.info").starts_with("SF:x\u{FFFD}y/a.bas\nDA:1,1\n"));
}

#[test]
fn a_run_with_no_test_in_it_fails() {
    assert!(
        project("load a.toml\nexpect running").fails("test --filter other").contains("no test ran")
    );
    assert!(Sandbox::default().fails("test").contains("no *.zxtest file"));
}

#[test]
fn a_broken_source_fails_its_tests_with_its_own_error() {
    let sandbox = project("load a.toml\nexpect running");
    sandbox.write("a.asm", " rett");
    let ran = sandbox.run("test").with_status(1);
    assert!(
        ran.stderr.contains("a.asm:1:2") && ran.stdout.contains("`a.toml` has errors"),
        "{ran:?}"
    );
}
