//! What is refused, where, and in what words.

use crate::messages;
use zxforge_model::Model::{self, Ts2068, Zx48, Zx80, Zx81};

#[track_caller]
fn check(model: Model, cases: &[(&str, &str)]) {
    let found: Vec<_> =
        cases.iter().map(|&(text, _)| (text, messages(model, text).join("\n"))).collect();
    let wrong: Vec<_> =
        found.iter().zip(cases).filter(|((_, found), (_, expected))| found != expected).collect();
    assert!(wrong.is_empty(), "{model}: {wrong:#?}");
}

#[test]
fn syntax() {
    check(
        Zx48,
        &[
            ("10 PRNT 1", "1:4 unknown command `PRNT`"),
            ("10 letter=1", "1:4 an assignment needs `LET`"),
            ("10 IF a GO TO 1", "1:9 expected `THEN`, found `GO TO`"),
            ("10 PRINT a PRINT b", "1:12 expected the end of the statement, found `PRINT`"),
            ("10 PRINT (1", "1:12 expected `)`, found the end of the line"),
            ("10 PRINT 1+", "1:12 expected an expression, found the end of the line"),
            ("10 PRINT SIN", "1:13 expected an expression, found the end of the line"),
            ("10 FOR i=1 TO STEP 2", "1:15 the keyword `STEP` cannot stand here"),
            ("10 PRINT \"a", "1:10 this string has no closing quote"),
            (
                "10 LOAD /\"a\"",
                "1:9 this slash is for the Oliger disk system, and the ROM refuses it",
            ),
            ("10 PRINT 1 000", "1:12 expected the end of the statement, found `000`"),
        ],
    );
}

#[test]
fn habits_from_other_basics_get_a_hint() {
    let hint = |text| crate::build(Zx48, text).0.diagnostics.remove(0).hint.unwrap();
    assert_eq!(hint("10 IF 1 THEN 20"), "a jump is written in full: `GO TO 20`");
    assert!(hint("10 PLAY \"abc\"").contains("128K"));
}

#[test]
fn types_and_names() {
    check(
        Zx48,
        &[
            ("10 LET a=b$", "1:10 expected a number, but this is a string"),
            ("10 PRINT a$+1", "1:13 expected a string, but this is a number"),
            ("10 PRINT a$-b$", "1:12 this operator does not work on strings"),
            ("10 LET name$=\"\"", "1:8 the name of a string must be a single letter"),
            ("10 DIM ab(1)", "1:8 the name of an array must be a single letter"),
            ("10 NEXT row", "1:9 the name of a loop's variable must be a single letter"),
        ],
    );
}

#[test]
fn numbers_and_characters() {
    check(
        Zx48,
        &[
            ("10 PRINT 1e39", "1:10 this number is out of the machine's range"),
            ("10 PRINT BIN 10000000000000000", "1:14 this number is out of the machine's range"),
            ("10 PRINT \"é\"", "1:11 the 48K Spectrum has no character `é`"),
            ("10 PRINT \"\\z\"", "1:11 unknown escape `\\z`"),
            ("10 REM \\{256}", "1:8 unknown escape `\\{256}`"),
            ("10 PRINT \"\\{13}\"", "1:10 code 13 would end the string early"),
        ],
    );
    check(Zx81, &[("10 PRINT \"HI!\"", "1:13 the ZX81 has no character `!`")]);
    check(
        Zx80,
        &[
            ("10 PRINT 32768", "1:10 this number is out of the machine's range"),
            ("10 REM \\{118}", "1:8 code 118 would end the line early"),
        ],
    );
}

#[test]
fn another_machines_basic_is_named() {
    let timex =
        |word| format!("`{word}` is a keyword of the TS2068, which the 48K Spectrum does not have");
    check(
        Zx48,
        &[
            ("10 SOUND 7,56", &format!("1:4 {}", timex("SOUND"))),
            ("10 ON ERR GO TO 1", &format!("1:4 {}", timex("ON ERR"))),
            ("10 PRINT FREE", &format!("1:10 {}", timex("FREE"))),
            ("10 PRINT STICK (1,2)", &format!("1:10 {}", timex("STICK"))),
        ],
    );
    check(
        Zx81,
        &[
            (
                "10 LET D=RND(61)",
                "1:13 expected the end of the line, found `(`: this is ZX80 BASIC, not ZX81 BASIC",
            ),
            (
                "10 LET X=CODE(TL$(Y$))",
                "1:15 the name of a string must be a single letter: this is ZX80 BASIC, not ZX81 BASIC",
            ),
            (
                "10 CLS: STOP",
                "1:7 expected the end of the line, found `:`: this is 48K Spectrum BASIC, not ZX81 BASIC",
            ),
        ],
    );
    check(
        Ts2068,
        &[("10 FAST", "1:4 `FAST` is a keyword of the ZX81, which the TS2068 does not have")],
    );
}

#[test]
fn line_numbers() {
    check(
        Zx48,
        &[
            ("20 CLS\n10 CLS", "2:1 line 10 comes after line 20"),
            ("10 CLS\n10 CLS", "2:1 there are two lines numbered 10"),
            ("10000 CLS", "1:1 line numbers end at 9999"),
            ("9998+2 CLS\nCLS\nCLS", "2:1 line numbers end at 9999"),
            ("10 IF a THEN\nPRINT a\n20 CLS", "2:1 this line has no number"),
        ],
    );
}

#[test]
fn labels_constants_and_directives() {
    check(
        Zx48,
        &[
            ("GO TO @nowhere", "1:7 `@nowhere` is not defined"),
            ("@a: CLS\n@a = 1", "2:1 `@a` is defined twice"),
            (
                "@a = b\n@b = a\nPRINT @a",
                "2:6 `@a` is defined in terms of itself, or through too many other constants",
            ),
            ("@a = 1/0", "1:7 division by zero"),
            ("@a =", "1:5 expected a number, a string or a name, found the end of the line"),
            ("REM \\{CODE a}", "1:5 no block of code is named `a`"),
            ("#machine c64", "1:1 `#machine` takes zx80, zx81, ts1000, ts2068 or zx48"),
        ],
    );
}

#[test]
fn one_run_reports_every_line() {
    assert_eq!(messages(Zx48, "10 PRNT\n20 CLS\n30 LET a\n5 CLS").len(), 3);
}

#[test]
fn what_the_zx81_ignores_is_stored_with_a_warning() {
    check(Zx81, &[("10 SAVE STR$ PI(", "1:16 expected the end of the line, found `(`")]);
    check(
        Zx81,
        &[("10 SAVE \"A\" LINE 1", "1:13 the editor accepts this, but the machine ignores it")],
    );
}

#[test]
fn limits() {
    let brackets = |depth| format!("PRINT {}1{}", "(".repeat(depth), ")".repeat(depth));
    let doubling: String =
        (0..40).flat_map(|n| [format!("@s{}$ = s{n}$+s{n}$", n + 1), "\n".into()]).collect();
    check(
        Zx48,
        &[
            (&brackets(256), ""),
            (&brackets(257), "1:264 brackets are nested more than 256 deep"),
            (&format!("PRINT {}1", "-".repeat(60000)), ""),
            (&format!("CLS{}", ":CLS".repeat(126)), ""),
            (
                &format!("CLS{}", ":CLS".repeat(127)),
                "1:509 a line can hold no more than 127 statements",
            ),
            (
                &format!("REM {0}\nREM {0}", "a".repeat(40000)),
                "2:1 the program is larger than 65535 bytes",
            ),
            (&format!("@s0$ = \"a\"\n{doubling}"), "17:13 the program is larger than 65535 bytes"),
        ],
    );
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let all = messages(Zx48, &"1 PRNT\n".repeat(3000));
    assert_eq!((all.len(), &*all[1000]), (1001, "stopped after 1000 errors"));
}

#[test]
fn constants_cannot_fill_the_memory() {
    let copies: String =
        (0..300).flat_map(|n| ["@s".into(), n.to_string(), "$ = s$\n".into()]).collect();
    let source = format!("@s$ = \"{}\"\n{copies}", "a".repeat(60000));
    assert_eq!(messages(Zx48, &source), ["280:1 the constants come to more than 16 MiB"]);
}
