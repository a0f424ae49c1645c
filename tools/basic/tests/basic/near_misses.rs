//! What is almost a directive, a continuation or a comment is never passed over in silence.

use crate::{brief, build_with, bytes, listed, messages};
use zxforge_basic::{Options, declared_machine};
use zxforge_model::Model::{Zx48, Zx81};
use zxforge_source::MemoryFiles;

/// Whether the line was obeyed, and what was said of it.
fn outcome(line: &str) -> (bool, String) {
    let files = MemoryFiles::default().with("lib.bas", "10 CLS");
    let (program, sources) = build_with(&format!("{line}\n20 STOP"), &Options::new(Zx48), &files);
    let is_obeyed = program.lines.len() == 2 || program.autostart == Some(20);
    (is_obeyed || declared_machine(line).is_some(), brief(&program.diagnostics, &sources).concat())
}

#[test]
fn a_directive_is_obeyed_in_any_case_and_with_any_punctuation() {
    for line in [
        "#INCLUDE \"lib.bas\"",
        "#include\"lib.bas\"",
        "#include <lib.bas>",
        "#include 'lib.bas' ; helpers",
        "#include “lib.bas”",
        "#include \"lib.bas\" # helpers",
        "#include \"lib.bas\"// helpers",
        "#autostart=20",
        "#Autostart: 20",
        "#autostart20",
        "#autostart\t20\t// go",
        "#!Basic-Start = 20",
        "#Machine = ZX48",
        "#machine \"zx48\"",
    ] {
        assert_eq!(outcome(line), (true, String::new()), "{line}");
    }
}

#[test]
fn what_is_nearly_a_directive_is_warned_of() {
    for (line, meant) in [
        ("#inlcude \"lib.bas\"", "include"),
        ("#import \"lib.bas\"", "include"),
        ("# include \"lib.bas\"", "include"),
        ("#Include lib.bas", "include"),
        ("#include my lib.bas", "include"),
        ("#include \"lib.bas\" and more", "include"),
        ("#autostart", "autostart"),
        ("#auto-start 20", "autostart"),
        ("#autorun 20", "autostart"),
        ("#autostart 20 or so", "autostart"),
        ("#autostart line 20", "autostart"),
        ("#machine ZX Spectrum", "machine"),
        ("#target zx48", "machine"),
        ("#Bytes 1024", "bytes"),
    ] {
        let warning = format!("1:1 this is taken for a comment, but looks like `#{meant}`");
        assert_eq!(outcome(line), (false, warning), "{line}");
    }
}

#[test]
fn ordinary_comments_are_not() {
    for line in [
        "#",
        "#-----",
        "#include the following in a comment",
        "#Machine code goes here",
        "# machine code",
        "# autostart = 20",
        "# bytes 1024",
        "#lines 10 to 20 draw",
        "#start of the loop",
        "// #include \"lib.bas\"",
    ] {
        assert_eq!(outcome(line), (false, String::new()), "{line}");
    }
}

#[test]
fn a_directive_that_has_no_effect_says_so() {
    assert_eq!(
        messages(Zx48, "#autostart 10\n#numbers zx81\n#autostart 20"),
        [
            "1:12 this is not obeyed, since a later line names another start",
            "2:1 this is not obeyed, since the 48K Spectrum cannot read such numbers"
        ]
    );
}

#[test]
fn blanks_may_follow_a_final_backslash() {
    for model in [Zx48, Zx81] {
        for after in [" ", "  ", "\t", " \u{A0} ", "// why", "\t// why"] {
            let text = format!("10 PRINT 1;\\{after}\n 2");
            assert_eq!(bytes(model, &text), bytes(model, "10 PRINT 1;2"), "{text}");
        }
    }
    assert_eq!(listed(Zx48, &bytes(Zx48, "10 PRINT \"a\\ \nb\"")), "10 PRINT \"ab\"\n");
    let (doubtful, _) =
        build_with("10 REM a\\ \n20 CLS", &Options::new(Zx48), &MemoryFiles::default());
    assert!(doubtful.has_errors(), "line 20 must not become part of the remark");
    let block = "10 REM \\  \n20 CLS\n";
    assert_eq!(listed(Zx48, &bytes(Zx48, block)), block);
}

#[test]
fn other_languages_comments_are_named() {
    for model in [Zx48, Zx81] {
        for marker in ["'", ";", "/*", "!"] {
            let text = format!("{marker}A title\n10 LET X=1\t{marker}set: X\n20 PRINT X");
            let error = |place| format!("{place} `{marker}` does not start a comment here");
            let trailing = if marker == "/*" { "2:13" } else { "2:12" };
            assert_eq!(messages(model, &text), [error("1:1"), error(trailing)]);
        }
        assert_eq!(messages(model, "10 CLS # clear"), ["1:8 `#` does not start a comment here"]);
    }
}

#[test]
fn a_pace_goes_to_the_next_line_and_is_never_an_error() {
    let read = |text: &str| {
        let (program, sources) = build_with(text, &Options::new(Zx48), &MemoryFiles::default());
        assert!(!program.has_errors(), "{text}");
        (program.tree().paces().to_vec(), brief(&program.diagnostics, &sources).concat())
    };
    assert_eq!(read("CLS\n#pace 12.5\n@go:\nSTOP"), (vec![(12, 12.5)], String::new()));
    for comment in ["#pace of the game is set below", "#page 2", "#space 8", "# pace yourself"] {
        assert_eq!(read(&format!("{comment}\n10 CLS")), (Vec::new(), String::new()));
    }
    for doubtful in ["#pace fast", "#pace 0", "#pace -1", "#pace inf", "# pace 5"] {
        let (paces, said) = read(&format!("{doubtful}\n10 CLS"));
        assert!(paces.is_empty() && said.contains("looks like `#pace`"), "{doubtful}: {said}");
    }
    let (paces, said) = read("#pace 1\n#pace 2\n10 CLS\n#pace 3");
    assert_eq!((paces, said.matches("is not obeyed").count()), (vec![(10, 2.0)], 2));
}
