//! The warnings, and the good programs that must not get them.

use crate::{brief, build, unhex};
use zxforge_basic::{CheckOptions, check, read_variables};
use zxforge_model::Model::{self, Ts1000, Ts2068, Zx48, Zx81};

#[track_caller]
fn warnings_with(model: Model, text: &str, options: &CheckOptions) -> String {
    let (program, sources) = build(model, &text.replace(" / ", "\n"));
    assert!(!program.has_errors(), "{text}");
    brief(&check(&program, options), &sources).join("\n")
}

/// A slash parts the lines of each program.
#[track_caller]
fn expect(model: Model, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(warnings_with(model, text, &CheckOptions::default()), *expected, "{text}");
    }
}

#[test]
fn a_jump_past_the_last_line() {
    expect(
        Zx48,
        &[
            ("10 GO TO 30 / 20 STOP", "1:4 there is no line 30 or later: the last is 20"),
            ("10 GO SUB VAL \"30\"", "1:4 there is no line 30 or later: the last is 10"),
            ("10 SAVE \"a\" LINE 11", "1:4 there is no line 11 or later: the last is 10"),
            ("10 GO TO 15 / 20 GO TO 99-RND", ""),
            ("10 GO TO 1e9", ""),
            ("10 MERGE \"\": GO TO 30", ""),
        ],
    );
}

#[test]
fn a_variable_that_is_never_set() {
    expect(
        Zx48,
        &[
            ("10 LET score=0: PRINT scroe;scroe", "1:23 `scroe` is never set"),
            ("10 LET a=1: PRINT a$", "1:19 `a$` is never set"),
            ("10 LET a=1: LET a(1)=2", "1:17 the array `a` has no `DIM`"),
            ("10 DEF FN f(x)=x+y", "1:18 `y` is never set"),
            (
                "10 PRINT A;b$(1);c(1);my x;i / 20 READ a: INPUT LINE b$: LOAD \"\" DATA c(): LET MYX=1: FOR i=1 TO 2",
                "",
            ),
            ("10 \\{UNCHECKED}INPUT *a / 20 PRINT a", ""),
        ],
    );
    let variables = read_variables(Zx48, &unhex("61 00 00 01 00 00")).found;
    assert_eq!(
        warnings_with(Zx48, "10 PRINT a", &CheckOptions { variables, ..Default::default() }),
        ""
    );
}

#[test]
fn next_without_for() {
    expect(
        Zx48,
        &[
            ("10 FOR i=1 TO 2: NEXT j", "1:18 `NEXT j` has no `FOR j` before it"),
            ("10 NEXT i / 20 FOR i=1 TO 2", "1:4 `NEXT i` has no `FOR i` before it"),
            ("10 GO TO 30 / 20 NEXT I: STOP / 30 FOR i=1 TO 2: GO TO 20", ""),
        ],
    );
}

#[test]
fn a_jump_that_leaves_a_subroutine() {
    expect(
        Zx48,
        &[
            (
                "10 GO SUB 30 / 20 GO TO 10 / 30 IF RND THEN GO TO 10 / 40 IF RND THEN GO TO 10 / 50 RETURN",
                "3:16 this jump leaves the subroutine at line 30 for good, and so does the one in line 40",
            ),
            (
                "10 GO TO 10+10*RND / 20 GO SUB 40: GO TO 10: REM / 30 GO SUB 50: GO TO 10 / 40 RETURN / 50 GO TO 10",
                "5:4 this jump leaves the subroutine at line 50 for good",
            ),
            // A shared tail, a restart that empties the stack, and a way out of the program.
            ("10 GO SUB 30: GO SUB 40: GO TO 10 / 30 GO TO 40 / 40 RETURN", ""),
            ("10 CLEAR / 20 GO SUB 30: GO TO 20 / 30 IF RND THEN GO TO 10 / 40 RETURN", ""),
            ("10 GO SUB 30: GO TO 10 / 20 STOP / 30 IF RND THEN GO TO 20 / 40 RETURN", ""),
        ],
    );
}

#[test]
fn a_program_too_large_for_the_ram() {
    let long = format!("10 CLS / 20 REM {}", "A".repeat(1900));
    expect(
        Ts1000,
        &[(&long, "2:1 the program needs 1912 bytes, but a TS1000 with 2K has 1829 free")],
    );
    expect(Zx81, &[(&long, "")]);
    expect(
        Zx48,
        &[
            (
                "10 DIM a(100,100)",
                "1:4 the program needs 50036 bytes with its arrays, but a 48K Spectrum with 48K has 41506 free",
            ),
            ("10 DIM a(5000): DIM a(5000)", ""),
            ("10 CLEAR 23760", "1:4 this leaves no room for the program, which ends at 23772"),
        ],
    );
}

#[test]
fn code_over_the_stack() {
    expect(
        Zx48,
        &[
            ("10 LOAD \"\" CODE 60000,5535", "1:4 this loads over the machine's stack at 65303"),
            (
                "10 LOAD \"\" CODE 60000",
                "1:4 this loads over the machine's stack at 65303, if the code is longer than 5303 bytes",
            ),
            (
                "10 LOAD \"a\" CODE / 20 SAVE \"a\" CODE 40000,25500",
                "1:4 this loads over the machine's stack at 65303",
            ),
            (
                "10 CLEAR 40000: LOAD \"\" CODE 39000,2000",
                "1:17 this loads over the machine's stack at 39936",
            ),
            ("10 CLEAR 59999: LOAD \"\" CODE 60000,5535: LOAD \"\" CODE 16384: LOAD \"\" CODE", ""),
            ("10 LOAD \"\" CODE 65368,168", ""),
        ],
    );
    expect(
        Ts2068,
        &[
            ("10 LOAD \"\" CODE 60000,5535", ""),
            (
                "10 CLEAR 29999: LOAD \"\" CODE 24000,2000",
                "1:17 this loads over the machine's stack at 25024",
            ),
        ],
    );
}

#[test]
fn a_clear_counts_only_from_where_it_runs() {
    let over = "this loads over the machine's stack at 65303";
    let into = "this moves the machine's stack into the code that was loaded at 50000";
    let range = "1:4 `CLEAR` takes an address from 0 to 65535";
    expect(
        Zx48,
        &[
            (
                "#autostart 1 / 1 LOAD \"\" CODE 65340,9 / 2 CLEAR 65339: GO TO 2",
                &format!("2:3 {over}"),
            ),
            ("#autostart 9 / 1 LOAD \"\" CODE 65340,9 / 9 CLEAR 60000: GO TO 1", ""),
            ("#autostart 1 / 1 GO SUB 9: LOAD \"\" CODE 65340,9 / 9 CLEAR 60000: RETURN", ""),
            (
                "#autostart 1 / 1 CLEAR 49999: LOAD \"\" CODE 5e4,40 / 2 CLEAR 50020",
                &format!("3:3 {into}"),
            ),
            ("#autostart 1 / 1 CLEAR 49999: LOAD \"\" CODE 5e4,40: STOP / 2 CLEAR 50020", ""),
            ("10 CLEAR 65536", range),
            ("10 CLEAR -1", range),
            ("10 CLEAR 65535", ""),
        ],
    );
}
