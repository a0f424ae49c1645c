//! The lister. [`listed`] checks each time that the text rebuilds the bytes.

use crate::{bytes, listed, unhex};
use zxforge_basic::{ListOptions, list, spectrum_model};
use zxforge_model::Model::{self, Ts2068, Zx48, Zx80, Zx81};

/// Each text must list as itself.
#[track_caller]
fn stable(model: Model, texts: &[&str]) {
    for text in texts {
        assert_eq!(listed(model, &bytes(model, text)).trim_end_matches('\n'), *text);
    }
}

#[test]
fn ordinary_lines_are_plain() {
    stable(
        Zx48,
        &[
            r#"10 IF a$="" AND b<>2 THEN PRINT AT 1,2;INK 3;"a ""b""": GO TO 10"#,
            r#"10 LOAD "a" CODE 1,2: OPEN #4,"p": CLS: PRINT a$( TO 2);RND*PI;BIN 101"#,
            "10 DEF FN a(x,y$)=x: LET my score=poke: REM  spaces  ",
            r#"10 PRINT "£©▀\a\\""#,
        ],
    );
    stable(Zx81, &[r#"10 IF A**2>=RND THEN PRINT "A""b\$▒\!.£";INKEY$"#, "10 GOSUB 20\n20 RAND"]);
    stable(Zx80, &[r#"10 IF RND(3)=2 THEN PRINT CHR$(1);"A+B""#, "10 GO SUB 20\n20 RANDOMISE"]);
    stable(Ts2068, &[r#"10 ON ERR RESET: SOUND 1,FREE: PRINT "{~}|""#]);
}

#[test]
fn only_oddities_get_escapes() {
    stable(Zx81, &[r"10 SAVE A$: LET A\{0}A=B"]);
    stable(
        Zx48,
        &[
            r#"10 PRINT "\{INK 2}a\{AT 1,2}\{16}\{>=}""#,
            r"10 GO TO 9\{NUMBER 77}: PRINT 1\{NUMBER 0x8100000000};2\{NUMBER NONE}",
            r"10 DEF FN b(a$\{NUMBER 0x01D05C0200})=1",
            r"10 REM \{FOR}",
            r"10 \{32}CLS \{INK 1}",
            r"10 PRINT 1\{NUMBER 1}\{32};",
            r#"10 PRINT "\{123}A}""#,
            r#"10 \{UNCHECKED}SAVE /"a" LINE 1"#,
            r"10 PRINT \{80}I",
            r"10 \{UNCHECKED}PRESS\{32}\{49}0\{32}\{84}O\{32}\{71}O",
        ],
    );
    stable(
        Zx81,
        &[r"1 REM \{62}\{65}\{118}\{118}\{126}\{1}\{2}\{3}\{201}", r#"10 PRINT "\{142} \{154},""#],
    );
}

#[test]
fn a_keyword_is_escaped_where_a_variable_has_its_spelling() {
    stable(Zx48, &["10 LET PI=3\n20 PRINT PI;\\{PI};INT a"]);
}

#[test]
fn the_structure_can_be_wrong() {
    for (hex, text) in [
        ("00 14 02 00 FB 0D 00 0A 02 00 FB 0D", "#lines unchecked\n20 CLS\n10 CLS\n"),
        ("FF FF 02 00 FB 0D", "#lines unchecked\n65535 CLS\n"),
        ("00 00 FF FF FB 0D 00 01 02 00 FB 0D", "0 \\{LENGTH 65535}CLS\n1 CLS\n"),
        ("00 01 09 00 F5 22 61", "1 \\{LENGTH 9}\\{UNENDED}\\{UNCHECKED}PRINT \"a\n"),
        ("00 01 01 00 0D 80 01 02", "1\n#bytes 800102\n"),
    ] {
        assert_eq!(listed(Zx48, &unhex(hex)), text);
    }
    assert_eq!(list(&unhex("00 01 01 00 0D 80"), ListOptions::new(Zx48)).damage, Some(5));
}

#[test]
fn an_edited_line_gets_a_new_length_and_new_numbers() {
    let listing = listed(Zx48, &bytes(Zx48, "10 \\{UNCHECKED}CAT 1\n20 GO TO 9\\{NUMBER 77}"));
    let edited = bytes(Zx48, &listing.replace("CAT 1", "CAT 22"));
    assert_eq!(edited[..14], unhex("00 0A 0A 00 CF 32 32 0E 00 00 16 00 00 0D"));
}

#[test]
fn the_rounding_is_named_once_and_holds_on_any_machine() {
    for (rounding, literal) in [("zx48", ".5"), ("ts2068", ".25"), ("nearest", ".25")] {
        let program = bytes(Zx48, &format!("#numbers {rounding}\n1 PRINT {literal}"));
        let listing = listed(Zx48, &program);
        assert_eq!(listing, format!("#numbers {rounding}\n1 PRINT {literal}\n"));
        assert_eq!(bytes(Ts2068, &listing), program);
    }
}

#[test]
fn a_ts2068_program_shows_by_its_keywords_or_its_numbers() {
    assert_eq!(spectrum_model(&bytes(Ts2068, "PRINT FREE")), Some(Ts2068));
    assert_eq!(spectrum_model(&bytes(Ts2068, "PRINT .25")), Some(Ts2068));
    assert_eq!(spectrum_model(&bytes(Zx48, "PRINT .25")), Some(Zx48));
    assert_eq!(spectrum_model(&bytes(Zx48, "PRINT \"{|}~\";126: REM ~")), None);
}

#[test]
fn ascii_listings_use_the_escapes_of_zmakebas() {
    for (model, text, ascii) in [(Zx48, "£©▀", r"`\*\''"), (Zx81, "£▒█", r"\\\!:\::")] {
        let options = ListOptions { ascii: true, ..ListOptions::new(model) };
        let listing = list(&bytes(model, &format!("1 REM {text}")), options).text;
        assert!(listing.ends_with(&format!("1 REM {ascii}\n")), "{listing}");
    }
}

#[test]
fn every_pair_of_codes_in_a_string_is_listed_as_a_string() {
    for (model, quote, enter) in [(Zx48, 34, 13), (Zx81, 11, 118), (Zx80, 1, 118)] {
        let allowed = || (0..=255).filter(|code| ![quote, enter].contains(code));
        for first in allowed() {
            let escapes: Vec<_> =
                allowed().map(|second| format!("\\{{{first}}}\\{{{second}}}")).collect();
            let listing =
                listed(model, &bytes(model, &format!("1 PRINT \"{}\"", escapes.concat())));
            assert!(listing.starts_with("1 PRINT \""), "{model}: {listing}");
        }
    }
}
