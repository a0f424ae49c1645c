//! Test scripts see a compiled program by its lines and variables.

use super::{assert_has, sandbox_with};
use zxforge_testkit::{Ran, Sandbox, project};

const ALL_MACHINES: &str = "machine zx81, ts2068, zx48, zx128\nload a.bas\n";
const COUNTER: &str = "\
10 LET A$=\"A\"
20 DIM B(2,2)
30 LET C$=\"END\"
40 LET X=RND
50 FOR I=1 TO 5
60 LET A$=A$+\"B\"
70 LET B(2,1)=B(2,1)+X/3
80 NEXT I
90 IF INKEY$=\"\" THEN GOTO 90
100 PRINT A$;C$;B(2,1)>99
110 STOP
120 PRINT \"NEVER\"
";

fn test(script: &str, options: &str) -> (Sandbox, Ran) {
    let script = format!("{ALL_MACHINES}{script}");
    let sandbox = sandbox_with(&[("a.bas", COUNTER), ("a.zxtest", &script)]);
    let ran = sandbox.run(&format!("test {options}"));
    (sandbox, ran)
}

#[test]
fn one_script_passes_compiled_and_interpreted() {
    let script = "\
wait line 60 3 times
expect i = 3
expect a$ = \"ABB\"
set a$ = \"A MUCH LONGER ONE\"
set x = 300.75
set b(2,1) = 0.5
wait i = 4
expect b(2,1) = 100.75
wait input
expect a$ = \"A MUCH LONGER ONEBBB\"
set a$ = \"Z\"
type \"B\"
wait report
expect text \"ZEND1\"
expect i = 6
expect report 9 in line 110
";
    for options in ["", "--compile"] {
        assert_has(&test(script, options).1.stdout, "4 passed, 0 failed");
    }
}

#[test]
fn a_value_that_the_code_does_not_allow_for_is_refused() {
    let script = "wait line 60\nset i = 0.5\n";
    assert_has(&test(script, "").1.stdout, "4 passed, 0 failed");
    let refusal = test(script, "--compile").1.with_status(1).stdout;
    assert_has(&refusal, "the compiled code counts on `i` not being 0.5 here");
}

#[test]
fn keys_go_to_a_peek_or_an_in_and_not_to_the_test_for_break() {
    let basic = "10 FOR i=1 TO 9000: LET k=i: NEXT i: POKE 23560,0\n20 LET k=PEEK 23560: IF k=0 THEN GO TO 20\n\
                 30 FOR i=1 TO 9000: LET j=i: NEXT i\n40 IF IN 32766=255 OR IN 32766=191 THEN GO TO 40\n";
    let script = "machine zx48\nload a.bas\nwait input within 9 s\nexpect i = 9001\ntype \"bm\"\n\
                  wait report\nexpect k = 98\nexpect j = 9000\n";
    sandbox_with(&[("a.bas", basic), ("a.zxtest", script)]).ok("test --compile");
}

#[test]
fn coverage_counts_the_lines_of_the_source() {
    let (sandbox, ran) = test("type \"B\"\nexpect report 9\n", "--compile --coverage");
    assert_has(&ran.with_status(0).stdout, "BASIC coverage: 11 of 12 lines");
    assert_has(&sandbox.text("lcov.info"), "DA:6,20\n");
}

#[test]
fn hyperchess_passes_its_own_scripts() {
    let mut command = Sandbox::default().command("test tests/games/hyperchess --compile");
    let ran = Ran::of(command.current_dir(project(""))).with_status(0);
    assert!(ran.stdout.ends_with(" passed, 0 failed\n"), "{}", ran.stdout);
}
