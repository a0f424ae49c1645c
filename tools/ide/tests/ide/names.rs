use crate::{Fixture, RECIPE};
use std::path::Path;
use zxforge_ide::Position;

/// From each marked place, the references are all of them, and renaming changes just those.
#[track_caller]
fn assert_one_name(new: &str, marked: &[(&str, &str)]) {
    let renamed = |text: &str| text.split(['«', '»']).step_by(2).collect::<Vec<_>>().join(new);
    let expected: Vec<_> = marked.iter().map(|it| renamed(it.1)).collect();
    let count: usize = marked.iter().map(|it| it.1.matches('«').count()).sum();
    for (path, text) in marked {
        for (start, _) in text.match_indices('«') {
            let mut it = Fixture::new(marked);
            let (path, at) =
                (Path::new(path), crate::end_of(&text[..start].replace(['«', '»'], "")));
            assert_eq!(it.workspace.references(path, at).len(), count, "{at:?} in {text}");
            let edits = it.workspace.rename(path, at, new).unwrap();
            assert_eq!(it.after(&edits), expected);
        }
    }
}

#[test]
fn a_routine_is_one_name_in_every_language() {
    assert_one_name(
        "paint",
        &[
            (
                "a.bas",
                "@twice = «draw»*2\r\nLET draw=1: PRINT \"£▀ draw\";USR @«draw»;VAL \"@«draw»\"",
            ),
            ("a.asm", "«draw»: jr «draw» ; draw\r\n"),
            (
                "tests/deep/a.zxtest",
                "load ../../tapes/a.toml\ncall «draw»\nwait routine @«draw»+1\nexpect draw = 1",
            ),
            RECIPE,
            (
                "tapes/b.toml",
                "machine='zx48'\noutputs=['szx']\nfile=[{code='../a.asm'}]\n[snapshot]\nentry='«draw»'",
            ),
            ("other.asm", "draw: ret"),
        ],
    );
}

#[test]
fn two_recipes_that_give_a_name_different_code_are_renamed_together() {
    let other = ("tapes/b.toml", "machine='ts2068'\nfile=[{basic='../a.bas'},{code='../b.asm'}]");
    assert_one_name(
        "x",
        &[
            ("a.bas", "PRINT USR @«go»"),
            ("a.asm", "«go»: ret"),
            ("b.asm", "«go»: jr «go»"),
            RECIPE,
            other,
        ],
    );
}

#[test]
fn modules_local_labels_macros_and_structures_are_told_apart() {
    let basic = |[module, label, local]: [&str; 3]| format!("PRINT @{module}.{label}.{local}");
    let code = |[module, label, local]: [&str; 3]| {
        format!(
            " module {module}\n{label}:\n.{local}: jr .{local}\nnext:\n.row: jr .row\n endmodule\nfill: dw {module}.{label}"
        )
    };
    for parts in [["«gfx»", "fill", "row"], ["gfx", "«fill»", "row"], ["gfx", "fill", "«row»"]]
    {
        assert_one_name("fresh", &[("a.bas", &basic(parts)), ("a.asm", &code(parts)), RECIPE]);
    }
    assert_one_name("fresh", &[("a.asm", " macro «put» n\n db n\n endm\n «put» 1")]);
    let code = " struct vec\n«x» db 0\n ends\nship: vec\n dw vec.«x»";
    assert_one_name("fresh", &[("a.asm", code), ("a.bas", "PRINT @ship.«x»"), RECIPE]);
}

#[test]
fn basic_has_labels_variables_and_lines() {
    let recipe = |start| format!("machine='zx48'\n[[file]]\nbasic='a.bas'\nautostart={start}");
    assert_one_name(
        "top",
        &[("a.bas", "#autostart @«go»\n@«go»: GO TO @«go»"), ("a.toml", &recipe("'@«go»'"))],
    );
    let basic = "10 DIM a(2): LET «a»=1: LET a$=\"a\": DEF FN f(a)=a\n20 PRINT «A»;a(1)";
    assert_one_name(
        "lives",
        &[("a.bas", basic), ("a.zxtest", "load a.bas\nexpect «a» = 1\nexpect a(1) = 0")],
    );
    assert_one_name("b$", &[("a.bas", "10 LET «a$»=\"\": LET a=1: PRINT «a$»(1)")]);
    let basic = "10 GO SUB «20»: PRINT 20\n«20» GO TO VAL \"«20»\"\n30 STOP";
    let script = ("a.zxtest", "load a.toml\nwait line «20»\nwait frames 20");
    assert_one_name("25", &[("a.bas", basic), ("a.toml", &recipe("«20»")), script]);
}

#[test]
fn a_name_that_would_change_the_program_is_refused() {
    for (path, text, new, why) in [
        ("a.asm", "¦one: nop\ntwo: nop", "two", "with the name `two`"),
        ("a.asm", "¦one: jp one", "hl", "`hl`"),
        ("a.asm", "one: nop\n module m\n¦two: dw one\n endmodule", "one", "another meaning"),
        ("a.asm", "¦one: nop", "a b", "cannot be the name"),
        ("a.asm", " include <zx48>\n call ¦ROM_CLS", "x", "built in"),
        ("a.asm", "m macro n\n dw row##n\n endm\n¦row1: m 1", "x", "from parts"),
        ("a.bas", "10 LET ¦a=1: LET b=2", "B", "another meaning"),
        ("a.bas", "10 FOR ¦i=1 TO 2: NEXT i", "count", "with the name `count`"),
        ("a.bas", "10 LET ¦a=1", "a$", "cannot be the name"),
        ("a.bas", "10 LET ¦a=1: PRINT VAL \"a+1\"", "b", "as the program runs"),
        ("a.bas", "10 LET f$=\"x*x\": LET ¦x=2: PRINT VAL f$", "y", "as the program runs"),
        ("a.bas", "10 LET ¦x=2: READ f$: PRINT VAL f$: DATA \"x\"", "y", "as the program runs"),
        ("a.bas", "10 LET ¦top score=1: PRINT VAL \"top score\"", "b", "as the program runs"),
        (
            "a.bas",
            "#machine zx81\n1 LET ¦A=1\n2 REM 12345678\n3 RAND USR 16533",
            "SCORE",
            "would move",
        ),
        ("a.bas", "¦10 CLS\n20 CLS", "30", "do not rise"),
        ("a.bas", "10 ¦CLS", "x", "no name"),
    ] {
        let mut it = Fixture::new(&[(path, text)]);
        let refusal = it.workspace.rename(&it.path, it.at, new).expect_err(text);
        assert!(refusal.message.contains(why), "{text}: {refusal}");
    }
}

#[test]
fn definitions_lead_to_names_lines_and_files() {
    let others = [("a.bas", "10 STOP"), ("a.asm", "\n  draw: ret"), RECIPE];
    for (path, text, target, place) in [
        ("a.bas", "PRINT USR ¦@draw", "a.asm", (1, 2)),
        ("b.bas", "10 GO TO 1¦5\n20 STOP", "b.bas", (1, 0)),
        ("b.bas", "#include \"a.¦bas\"", "a.bas", (0, 0)),
        ("b.asm", " include \"¦a.asm\"", "a.asm", (0, 0)),
        ("b.toml", "machine='zx48'\nfile=[{code='a.a¦sm'}]", "a.asm", (0, 0)),
        ("a.zxtest", "load tapes/a.toml\ncall draw¦", "a.asm", (1, 2)),
        ("a.zxtest", "load tapes/¦a.toml", "tapes/a.toml", (0, 0)),
    ] {
        let mut it = Fixture::new(&[&others[..], &[(path, text)]].concat());
        let found = it.workspace.definitions(&it.path, it.at);
        let found: Vec<_> =
            found.iter().map(|it| (it.path.to_str().unwrap(), it.range.start)).collect();
        assert_eq!(found, [(target, Position::new(place.0, place.1))], "{text}");
    }
}
