use crate::Fixture;
use zxforge_ide::Numbering;

fn renumbered(numbering: Numbering, files: &[(&str, &str)]) -> Result<Vec<String>, String> {
    let mut it = Fixture::new(files);
    let edits = it.workspace.renumber(&it.path, numbering).map_err(|it| it.message)?;
    Ok(it.after(&edits))
}

#[test]
fn every_kind_of_line_number_follows() {
    for (before, after) in [
        ("1 LET a=23618: LET b=9: POKE b,a", "10 LET a=23618: LET b=9: POKE b,a"),
        (
            "#autostart 2\n1 GO TO 3: PRINT 3\n2 GO SUB VAL \"3\"\n3 RUN 2",
            "#autostart 20\n10 GO TO 30: PRINT 3\n20 GO SUB VAL \"30\"\n30 RUN 20",
        ),
        (
            "5 RESTORE 6: LIST 7\r\n7 SAVE \"£\" LINE 7: GO TO 0\r\n",
            "10 RESTORE 20: LIST 20\r\n20 SAVE \"£\" LINE 20: GO TO 0\r\n",
        ),
        (
            "0 REM\n1 GO TO 2*1\n2 GO TO 3: GO TO 500",
            "0 REM\n10 GO TO 20\n20 GO TO 9999: GO TO 500",
        ),
        (
            "#machine ts2068\n1 ON ERR GO TO 2\n2 DELETE 1,2",
            "#machine ts2068\n10 ON ERR GO TO 20\n20 DELETE 10,20",
        ),
        (
            "1+7 CLS\n@a: CLS\nCLS\n99 GO TO @a: GO TO 8",
            "10+7 CLS\n@a: CLS\nCLS\n30 GO TO @a: GO TO 17",
        ),
    ] {
        assert_eq!(renumbered(Numbering::default(), &[("a.bas", before)]).unwrap(), [after]);
    }
}

#[test]
fn numbers_become_labels_in_recipes_and_scripts_too() {
    let files = [
        ("a.bas", " 10 CLS\r\n 20 GO SUB 35\r\n 30 GO TO VAL \"10\"\r\n 40 RETURN\r\n"),
        ("a.toml", "machine='zx48'\nfile=[{basic='a.bas',autostart=20}]"),
        ("a.zxtest", "load a.toml\nwait line 40"),
    ];
    let expected = [
        "@line10:\r\n    CLS\r\n@line20:\r\n    GO SUB @line40\r\n    GO TO VAL \"@line10\"\r\n@line40:\r\n    RETURN\r\n",
        "machine='zx48'\nfile=[{basic='a.bas',autostart=\"@line20\"}]",
        "load a.toml\nwait line @line40",
    ];
    assert_eq!(renumbered(Numbering::Labels, &files).unwrap(), expected);
}

#[test]
fn what_depends_on_the_numbers_is_refused() {
    for (text, why) in [
        ("1 INPUT a: GO TO 100+a", "`100+a` is a line number that is worked out"),
        ("1 INPUT a: RESTORE a", "`a` is a line number"),
        ("@n = 3\n1 GO TO @n\n2 CLS\n3 CLS", "`@n` would no longer lead"),
        ("1 POKE 23618,2: POKE 23620,1\n2 CLS", "NEWPPC"),
        ("1 LET a=23618: POKE a,2", "NEWPPC"),
        ("1 POKE c,2: LET c=b+1: LET b=a: LET a=c: READ a\n2 DATA 23618", "NEWPPC"),
        ("1 DEF FN p(x)=PEEK x: LET a=23621: PRINT FN p(a)", "address of PPC"),
        ("1 DEF FN a()=23618: LET b=FN a(): POKE b,2", "NEWPPC"),
        (
            "#machine zx81\n1 GOTO 3\n2 REM 12345678\n3 LET A=16528\n4 LET B=A\n5 RAND USR B",
            "would move",
        ),
        ("#machine zx81\n1 GOTO 3\n2 REM 12345678\n3 LET A=16528\n4 RAND USR A", "would move"),
        ("1 \\{UNCHECKED}SAVE /\"a\" LINE 1", "is left to an add-on"),
        ("1 MERGE \"\"", "MERGE"),
        ("1 PRINT (", "has an error"),
        ("CLS", "no line has a number"),
        (
            "#machine zx81\n1 GOTO 3\n2 REM 12345678\n3 RAND USR 16528",
            "`16528` is an address in a line that would move",
        ),
    ] {
        for numbering in [Numbering::default(), Numbering::Labels] {
            let refusal = renumbered(numbering, &[("a.bas", text)]).expect_err(text);
            assert!(refusal.contains(why), "{text}: {refusal}");
        }
    }
    let empty = renumbered(Numbering::Labels, &[("a.bas", "10 CLS\n20\n30 GO TO 20")]);
    assert!(empty.unwrap_err().starts_with("line 20 is empty"));
    let too_high = renumbered(Numbering::Steps(9999, 1), &[("a.bas", "1 CLS\n2 CLS")]);
    assert_eq!(too_high.unwrap_err(), "the line numbers would pass 9999");
}
