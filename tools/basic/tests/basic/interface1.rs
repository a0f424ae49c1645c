//! Interface 1's statements.

use crate::{build, bytes, listed, messages};
use zxforge_basic::spectrum_computer;
use zxforge_basic::syntax::StatementKind;
use zxforge_model::Computer;
use zxforge_model::Model::{Zx48, Zx81};

const LINES: [&str; 10] = [
    r#"LOAD *"m";1;"game" CODE 32768"#,
    r#"SAVE *"m",d,a$(1 TO 2) LINE 10: VERIFY *"n";0 SCREEN$"#,
    r#"IF a THEN MERGE *"b": LOAD *"m";1;"a" DATA a$()"#,
    r#"OPEN #4;"m";d;a$: PRINT #4;"x": CLOSE #4"#,
    r#"OPEN #5,"n",3-u"#,
    "CLS #: CLEAR #",
    "CAT 1: CAT #3;d+1",
    r#"FORMAT "m";1;"blank": FORMAT "t";9600"#,
    r#"ERASE "m";1;"x""#,
    r#"MOVE "m";1;"a" TO #2: MOVE #1 TO "t""#,
];

#[test]
fn its_lines_list_plainly_and_have_the_bytes_that_an_unchecked_line_has() {
    for line in LINES {
        let source = format!("#addon interface1\n10 {line}\n");
        let program = bytes(Zx48, &source);
        assert_eq!(program, bytes(Zx48, &format!("10 \\{{UNCHECKED}}{line}")));
        assert_eq!(listed(Zx48, &program), source);
        let tree = build(Zx48, &source).0.tree();
        assert!(!tree.statements().any(|it| matches!(it.kind(), StatementKind::Invalid)), "{line}");
        let refusals = messages(Zx48, &format!("10 {line}"));
        assert!(refusals[0].ends_with("this line needs Interface 1"), "{refusals:?}");
    }
}

#[test]
fn what_it_would_refuse_is_still_refused() {
    for (line, refusal) in [
        (r#"LOAD *"m";"a""#, "2:14 expected a number, but this is a string"),
        ("CAT #3", "2:10 expected `;`"),
        ("MOVE #1,#2", "2:11 expected `TO`"),
        ("CLS #2", "2:9 expected the end of the statement"),
        ("PRINT *", "2:10 expected an expression"),
    ] {
        let said = messages(Zx48, &format!("#addon interface1\n10 {line}"));
        assert!(said[0].starts_with(refusal), "{said:?}");
    }
    assert!(build(Zx81, "#addon interface1\n10 LOAD *\"M\"").0.has_errors());
    let other = "10 \\{UNCHECKED}LOAD *1\n";
    assert_eq!(listed(Zx48, &bytes(Zx48, other)), other);
}

#[test]
fn its_format_is_no_sign_of_the_128k() {
    let sign = |more| {
        spectrum_computer(&bytes(Zx48, &format!("#addon interface1\n10 FORMAT \"t\";9600\n{more}")))
    };
    assert_eq!((sign(""), sign("20 OPEN #4;\"t\"")), (Some(Computer::Zx128), None));
}
