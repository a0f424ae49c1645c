//! The bytes of single lines.

use crate::{body, bytes, listed, unhex};
use zxforge_basic::typed_line;
use zxforge_model::Model::{self, Ts2068, Zx48, Zx80, Zx81};

#[track_caller]
fn check(model: Model, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(body(model, text), *expected, "{model}: {text}");
    }
}

#[test]
fn only_literals_get_hidden_numbers() {
    check(
        Zx48,
        &[
            ("LET x42=1", "F1 78 34 32 3D 31 0E 00 00 01 00 00"),
            ("PRINT 5-3", "F5 35 0E 00 00 05 00 00 2D 33 0E 00 00 03 00 00"),
            ("PRINT CODE a$-32", "F5 AF 61 24 2D 33 32 0E 00 00 20 00 00"),
            ("DATA 206: REM a,b", "E4 32 30 36 0E 00 00 CE 00 00 3A EA 61 2C 62"),
            ("PRINT \"1\": REM 2", "F5 22 31 22 3A EA 32"),
        ],
    );
}

#[test]
fn every_form_of_literal() {
    check(
        Zx48,
        &[
            ("PRINT BIN 00001001", "F5 C4 30 30 30 30 31 30 30 31 0E 00 00 09 00 00"),
            ("PRINT BIN 101", "F5 C4 31 30 31 0E 00 00 05 00 00"),
            ("PRINT BIN", "F5 C4 0E 00 00 00 00 00"),
            ("PRINT BIN 0x1F", "F5 C4 30 78 31 46 0E 00 00 1F 00 00"),
            ("PRINT 1e6", "F5 31 65 36 0E 94 74 24 00 00"),
            ("PRINT 1E3", "F5 31 45 33 0E 00 00 E8 03 00"),
            ("PRINT 2.34e-2", "F5 32 2E 33 34 65 2D 32 0E 7B 3F B1 5B 57"),
            ("PRINT 1. 5", "F5 31 2E 20 35 0E 81 40 00 00 00"),
            ("PRINT 1\\{32};", "F5 31 20 0E 00 00 01 00 00 3B"),
        ],
    );
    check(
        Zx81,
        &[("PRINT 1 0", "F5 1D 00 1C 7E 84 20 00 00 00"), ("PRINT .", "F5 1B 7E 00 00 00 00 00")],
    );
    check(Zx80, &[("PRINT 10", "F4 1D 1C")]);
}

#[test]
fn each_rom_rounds_in_its_own_way() {
    for (literal, ts2068, zx48, zx81) in [
        (".5", "80 00 00 00 00", "7F 7F FF FF FF", "7F 7F FF FF FF"),
        (".01", "7A 23 D7 0A 3E", "7A 23 D7 0A 3D", "7A 23 D7 0A 3D"),
        ("1e38", "FF 16 76 99 51", "FF 16 76 99 51", "FF 16 76 99 52"),
        ("10e-1", "81 00 00 00 00", "81 00 00 00 00", "81 00 00 00 00"),
        ("1.0", "00 00 01 00 00", "00 00 01 00 00", "81 00 00 00 00"),
        ("65536", "91 00 00 00 00", "91 00 00 00 00", "91 00 00 00 00"),
    ] {
        for (model, hidden) in [(Ts2068, ts2068), (Zx48, zx48), (Zx81, zx81)] {
            assert!(
                body(model, &format!("PRINT {literal}")).ends_with(hidden),
                "{model}: {literal}"
            );
        }
    }
    assert!(body(Zx48, "#numbers nearest\nPRINT .1").ends_with("7D 4C CC CC CD"));
    assert!(body(Zx81, "#numbers ts1500\nPRINT .25").ends_with("7F 00 00 00 01"));
}

#[test]
fn only_parameters_get_slots() {
    check(
        Zx48,
        &[
            (
                "DEF FN a(x)=(x+y): REM t",
                "CE 61 28 78 0E 00 00 00 00 00 29 3D 28 78 2B 79 29 3A EA 74",
            ),
            ("DEF FN a(x$)=PI", "CE 61 28 78 24 0E 00 00 00 00 00 29 3D A7"),
            ("deffna()=FNb(x,y)", "CE 61 28 29 3D A8 62 28 78 2C 79 29"),
        ],
    );
}

#[test]
fn names_that_look_like_keywords_stay_names() {
    check(
        Zx48,
        &[
            ("LET poke=tox", "F1 70 6F 6B 65 3D 74 6F 78"),
            ("LET to1=to1", "F1 74 6F 31 3D 74 6F 31"),
            ("LET on=free", "F1 6F 6E 3D 66 72 65 65"),
            ("LET my score=a", "F1 6D 79 20 73 63 6F 72 65 3D 61"),
            ("INK ink", "D9 69 6E 6B"),
            ("PRINT INK ink;tab", "F5 D9 69 6E 6B 3B 74 61 62"),
            ("FOR i=go TO to STEP step", "EB 69 3D 67 6F CC 74 6F CD 73 74 65 70"),
            ("PRINT len-a;RAND", "F5 6C 65 6E 2D 61 3B 52 41 4E 44"),
        ],
    );
}

#[test]
fn a_word_that_could_be_either_is_a_name_if_the_program_sets_it() {
    let last_line =
        |text: &str| listed(Zx48, &bytes(Zx48, text)).lines().last().unwrap().to_owned();
    for (setting, using, read_as) in [
        ("CLS", "print pi;int -a;usr0", "PRINT PI;INT -a;USR 0"),
        ("LET pi=3", "print pi;PI", "PRINT pi;PI"),
        ("READ a,int", "print int-a;int (a)", "PRINT int-a;INT (a)"),
        ("INPUT \"?\";usr0", "print usr0", "PRINT usr0"),
        ("IF a THEN LET last line=1", "print last line", "PRINT last line"),
        ("LET POKE=1", "PRINT POKE", "PRINT POKE"),
        ("REM LET pi=3", "print pi", "PRINT PI"),
        ("INPUT AT 1,pi;\"?\";PI;a", "print pi;PI", "PRINT PI;PI"),
        ("INPUT a$(CODE \"\",1, TO 2)", "print a$( TO 1)", "PRINT a$( TO 1)"),
    ] {
        assert_eq!(last_line(&format!("1 {setting}\n2 {using}")), format!("2 {read_as}"));
    }
}

#[test]
fn keywords_are_taken_in_any_case_and_spelling() {
    for model in Model::ALL {
        let usual = bytes(model, "GO TO 1\nGO SUB 1\nRANDOMIZE\nCONTINUE\nPRINT A^B");
        assert_eq!(bytes(model, "goto1\nGoSub 1\nrandomise\ncont\nprint A^B"), usual, "{model}");
        assert_eq!(bytes(model, "go  to 1\nGOSUB 1\nRAND\nCONT\nPRINT A ^ B"), usual, "{model}");
    }
    check(Zx81, &[("PRINT A**B", "F5 26 D8 27"), ("if a<=b then stop", "FA 26 DB 27 DE E3")]);
}

#[test]
fn brackets_can_start_an_argument_or_be_part_of_it() {
    check(
        Zx48,
        &[
            ("PRINT ATTR (a-b,c)", "F5 AB 28 61 2D 62 2C 63 29"),
            ("PRINT ATTR ((a),b)", "F5 AB 28 28 61 29 2C 62 29"),
        ],
    );
}

#[test]
fn the_ts2068_has_six_more_keywords() {
    check(
        Ts2068,
        &[
            ("ON ERR GO TO a: ON ERR RESET", "7B EC 61 3A 7B 7F"),
            ("SOUND a,STICK (b,c);d,FREE", "7D 61 2C 7C 28 62 2C 63 29 3B 64 2C 7E"),
            ("DELETE ,a: RESET #b", "0C 2C 61 3A 7F 23 62"),
        ],
    );
}

#[test]
fn the_zx80_spells_its_functions_and_has_tokens_for_punctuation() {
    check(
        Zx80,
        &[("PRINT CHR$ (A);\"+\"", "F4 28 2D 37 0D DA 26 D9 D7 01 DD 01"), ("REM (", "FE DA")],
    );
}

#[test]
fn line_0_is_kept() {
    assert_eq!(bytes(Zx48, "0 REM hi"), unhex("00 00 04 00 EA 68 69 0D"));
}

#[test]
fn a_typed_line_has_no_hidden_numbers() {
    assert_eq!(typed_line(Zx48, "10 GO TO 20"), Ok(unhex("31 30 EC 32 30")));
    assert_eq!(typed_line(Zx48, "DEF FN a(x)=1"), Ok(unhex("CE 61 28 78 29 3D 31")));
    assert_eq!(typed_line(Zx81, "print 7"), Ok(unhex("F5 23")));
    assert_eq!(typed_line(Zx81, "\\{UNCHECKED}PRINT +"), Ok(unhex("F5 15")));
    assert_eq!(
        typed_line(Zx81, "PRINT +").unwrap_err().message,
        "expected an expression, found `+`"
    );
}
