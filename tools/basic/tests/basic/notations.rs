//! Escapes, and text as people save it.

use crate::{body, brief, build_with, bytes, messages};
use zxforge_basic::{Notation, Options};
use zxforge_model::Model::{self, Zx48, Zx80, Zx81};
use zxforge_source::{MemoryFiles, Sources};

/// Each text is put in a `REM`.
#[track_caller]
fn check(model: Model, notation: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let codes = body(model, &format!("#notation {notation}\n1 REM {text}"));
        assert_eq!(&codes[3..], *expected, "{model}: {text}");
    }
}

#[test]
fn zmakebas_on_the_spectrum() {
    check(
        Zx48,
        "zmakebas",
        &[
            (r"\a\U", "90 A4"),
            (r"\*`\\\@", "7F 60 5C 40"),
            (r"\{16}\{0x10}\{020}", "10 10 10"),
            (r"\  \ '\' \':\:.\::", "80 81 82 87 8E 8F"),
            (r"\{INK 2}\{over 1}\{AT 1,2}\{TAB 5}\{ENTER}", "10 02 15 01 16 01 02 17 05 00 0D"),
            (r"\{CHR$}\{go to}", "C2 EC"),
            ("£©▀↑", "60 7F 83 5E"),
            ("{A}", "7B 41 7D"),
        ],
    );
}

#[test]
fn basinc_escapes_need_no_option() {
    assert_eq!(body(Zx48, r#"PRINT "\{p7} \i\::""#), "F5 22 11 07 20 98 8F 22");
    check(Zx48, "zmakebas", &[(r"\{i2p6vi}\#016\`", "10 02 11 06 14 01 10 60")]);
    assert_eq!(bytes(Zx48, "Check 0A1B2C3D\nAuto 10\n10 CLS"), bytes(Zx48, "10 CLS"));
}

#[test]
fn zmakebas_on_the_zx81() {
    check(
        Zx81,
        "zmakebas",
        &[
            (r"Aa\A\5\$", "26 A6 A6 A1 8D"),
            (r#"\\\@`\""#, "0C 8C C0 8B"),
            (r"\{62}\{65}\{201}", "3E 41 C9"),
            (r"\' \ .\::", "01 87 80"),
            (r"\!:\!.\!'\|:\|.\|'", "08 09 0A 88 89 8A"),
            (r"\:A\.A\,,", "8E 26 9B 26 9A 1A"),
            ("£▒▀█", "0C 08 03 80"),
        ],
    );
    assert_eq!(body(Zx81, r#"PRINT "";"A""B""#), "F5 0B 0B 19 0B 26 C0 27 0B");
    check(Zx80, "zmakebas", &[(r"\!:\: \::a", "09 02 80 A6")]);
}

#[test]
fn zxtext2p_and_its_kin() {
    check(
        Zx81,
        "zxtext2p",
        &[
            ("hi%A%a% %#", "2D 2E A6 A6 80 8C"),
            (r#"#\"\::"#, "0C C0 80"),
            (r"\##\,,\~~\@@\;;\!!", "08 09 0A 88 89 8A"),
            (r"\C9[HEX:3E41,76][DEC:1,255][201][PRINT]", "C9 3E 41 76 01 FF C9 F5"),
        ],
    );
}

#[test]
fn bas2tap() {
    check(
        Zx48,
        "bas2tap",
        &[
            ("{A}{u}{16}{(C)}", "90 A4 16 7F"),
            ("{-1}{-8}{+1}{+8}", "81 80 8E 8F"),
            ("{INK 2}{AT 1,10}{TAB 3}{CODE}", "10 02 16 01 0A 17 03 00 AF"),
            ("{x}\ta\\", "7B 78 7D 06 61 5C"),
        ],
    );
}

#[test]
fn keywords_in_strings_are_letters_unless_asked_for() {
    assert_eq!(body(Zx48, r#"LET l$="CHR$ 8""#), "F1 6C 24 3D 22 43 48 52 24 20 38 22");
    assert_eq!(body(Zx48, r#"LET l$="\{CHR$}8""#), "F1 6C 24 3D 22 C2 38 22");
}

#[test]
fn another_notation_is_named_and_not_miscompiled() {
    assert_eq!(
        messages(Zx48, r#"PRINT "{INK 2}a""#),
        ["1:8 `{INK 2}` looks like bas2tap notation"]
    );
    assert_eq!(messages(Zx81, r#"PRINT "%A""#), ["1:8 `%` looks like zxtext2p notation"]);
    assert_eq!(messages(Zx81, r#"PRINT "\,,""#), [r"1:8 `\,,` looks like zxtext2p notation"]);
    assert_eq!(
        messages(Zx81, "#notation zxtext2p\nREM \\!:"),
        [r"2:5 `\!:` looks like zmakebas notation"]
    );
    assert_eq!(
        messages(Zx81, r#"PRINT "Hello""#),
        ["1:1 lower-case letters are stored as inverse video, as in zmakebas"]
    );

    let options = Options { notation: Some(Notation::Bas2tap), ..Options::new(Zx81) };
    let (program, sources) = build_with("CLS", &options, &MemoryFiles::default());
    assert_eq!(brief(&program.diagnostics, &sources), ["bas2tap notation is not for the ZX81"]);
}

#[test]
fn text_is_read_as_people_save_it() {
    let plain = bytes(Zx48, "10 PRINT \"a b\";-1\n20 REM £\n");
    for saved in [
        "\u{FEFF}10 PRINT \"a b\";-1\r\n20 REM £\r\n".as_bytes(),
        "\u{A0}10\u{A0}PRINT\u{A0}“a\u{A0}b”;–1\r20 REM £".as_bytes(),
        "10\tPRINT\t\"a\u{200B} b\";\t-1  \n\n  \n20 REM £".as_bytes(),
        b"10 PRINT \x93a b\x94;-1\n20 REM \xA3\n\x1A",
    ] {
        let mut sources = Sources::default();
        let file = sources.add("a.bas", saved);
        let files = MemoryFiles::default();
        assert_eq!(
            zxforge_basic::tokenize(file, &mut sources, &files, &Options::new(Zx48)).bytes,
            plain
        );
    }
    assert_eq!(messages(Zx48, "PRINT “a”;“b”"), ["1:7 curly quotes are read as straight ones"]);
}
