use crate::{Fixture, RECIPE};

#[test]
fn each_place_offers_what_fits_it() {
    let others = [("a.bas", "@go: LET score=1"), ("a.asm", "draw: ret"), RECIPE];
    let scoped = "one:\n.x: nop\ntwo:\n.y: nop\n macro put n\n db n\n endm\n";
    for (path, text, typed, offered, absent) in [
        ("a.bas", "@go: PRINT USR @dr¦", "@dr", "@draw @go", "PRINT"),
        ("a.bas", "10 CLS: PR¦", "PR", "PRINT BEEP", "SIN SOUND"),
        ("a.bas", "LET score=1\nPRINT \"£\";s¦", "s", "score SIN INK", "s STOP"),
        ("a.bas", "PRINT \"a ¦", "", "", "SIN"),
        ("a.bas", "10 REM a ¦", "", "", "SIN"),
        ("a.bas", "#mac¦", "mac", "machine include", "PRINT"),
        ("a.bas", "#machine ¦", "", "zx81", "include"),
        ("b.b81", "10 ¦", "", "GOTO UNPLOT", "BEEP"),
        ("a.bas", "LET a=1: GO TO V¦", "V", "VAL a", "THEN"),
        ("a.bas", "LET a=1: PLOT ¦", "", "INK SIN a", "AT TAB THEN STEP AND LINE"),
        ("a.bas", "LET a=1: PRINT a+¦", "", "SIN a", "INK AT"),
        ("a.bas", "10 PRINT 1;\\\n  T¦", "T", "TAB", "STOP"),
        ("a.bas", "10 IF 1 THEN P¦", "P", "PRINT", "PI"),
        ("a.bas", "10 PRINT \":\";P¦", "P", "PI", "PRINT"),
        ("a.bas", "PRINT \"a\\{I¦", "I", "INK AT ENTER CHR$", "UNCHECKED"),
        ("b.b81", "PRINT \"\\{¦", "", "ENTER RND", "INK"),
        ("a.bas", "PRINT \"\\{INK 2}¦", "", "", "INK"),
        ("a.asm", " include <zx48>\nN equ 1\n call ¦", "", "nz pe N ROM_CLS", "hl FRAMES"),
        ("a.asm", &format!("{scoped} ld a,¦"), "", "b one", "nz put"),
        ("a.asm", &format!("{scoped} ld hl,1+¦"), "", "one", "b"),
        ("a.asm", " include \"¦", "", "a.asm", "a.bas"),
        ("a.zxtest", "press SHIFT+¦", "", "ENTER SPACE", "now"),
        ("a.zxtest", "load tapes/a.toml ¦", "", "from no-run", "a.bas"),
        ("a.bas", "#notation zxtext2p\nPRINT \"\\\"\";S¦", "S", "SIN", ""),
        ("a.zxtest", "machine zx¦", "zx", "zx81 zx128", "expect"),
        ("a.zxtest", "machine zx48 ¦", "", "kempston", "zx81"),
        (
            "b.toml",
            "machine = 'zx48'\n[[file]]\n¦\ncode='a.asm'",
            "",
            "dialect name",
            "code basic compile",
        ),
        ("b.toml", "machine = 'zx81'\noutputs = ['¦']", "", "p wav", "tap dck szx"),
        ("b.toml", "machine = 'zx48'\nwith = ¦", "", "[\"kempston\"]", ""),
        ("a.asm", &format!("{scoped} p¦"), "p", "push picture put", "one"),
        ("a.asm", "one:\n.x: nop\ntwo:\n.y: jr .¦", ".", ".y one.x two nz", ".x push hl"),
        ("a.asm", &format!("{scoped} dw ¦"), "", "one", "n"),
        ("a.asm", " include <zx81>\n call ROM¦", "ROM", "ROM_SLOW", "ROM_BEEP"),
        ("a.asm", " incbin \"tapes/¦", "", "a.toml", "a.bas"),
        ("a.asm", " nop ; ¦x", "", "", "hl nop"),
        ("a.zxtest", "ex¦", "ex", "expect wait", "text"),
        ("a.zxtest", "load tapes/a.toml\nexpect t-¦", "t-", "t-states text score", "draw"),
        ("a.zxtest", "load tapes/a.toml\nwait routine d¦", "d", "draw", "score go"),
        ("a.zxtest", "load tapes/¦", "", "a.toml", "expect"),
        ("b.toml", "machine = \"zx¦", "zx", "zx48 ts2068", "basic"),
        ("b.toml", "machine = 'zx48'\n[[file]]\nba¦", "ba", "basic code", "machine"),
        ("b.toml", "machine = 'zx48'\nfile = [{ code = 'a.asm', dialect = '¦", "", "tasm", "zx48"),
    ] {
        let mut it = Fixture::new(&[&others[..], &[(path, text)]].concat());
        it.texts.reverse();
        let offer = it.workspace.completions(&it.path, it.at);
        let has = |word| offer.items.iter().any(|item| item.text == word);
        assert_eq!(it.slice(&it.path, offer.range), typed, "{text}");
        offered.split_whitespace().for_each(|word| assert!(has(word), "{text} lacks {word}"));
        absent.split_whitespace().for_each(|word| assert!(!has(word), "{text} has {word}"));
    }
}

#[test]
fn a_place_that_takes_few_words_offers_just_those_with_the_likeliest_first() {
    let basic = "10 FOR k=1 TO 2: NEXT k\n@go: LET s=1\n30 DATA 1\n40 DEF FN f()=1\n";
    let code = "N equ 1\ndraw: nop\n.x: ret\n";
    let entry = "machine = 'zx48'\n[[file]]\nbasic = 'a.bas'\n";
    for (path, line, expected) in [
        ("a.bas", "50 FOR i=1 TO 2: FOR j=1 TO 2: NEXT ¦", "j, i, k"),
        ("a.bas", "50 GO TO ¦", "@go, 10, 30, 40, 50"),
        ("a.bas", "50 IF s THEN gosub 3¦", "@go, 10, 30, 40, 50"),
        ("a.bas", "50 SAVE \"a\" LINE @¦", "@go, 10, 30, 40, 50"),
        ("a.bas", "50 RESTORE ¦", "30"),
        ("a.bas", "50 GO ¦", "GO TO, GO SUB"),
        ("a.bas", "50 LET ¦", "k, s"),
        ("a.bas", "50 PRINT FN ¦", "f"),
        ("a.bas", "50 IF s=1 ¦", "OR, AND, THEN"),
        ("a.bas", "50 FOR i=1 TO PI ¦", "OR, AND, STEP"),
        ("a.bas", "50 CLS ¦", ""),
        ("a.bas", "50 REM a: @¦", ""),
        ("a.bas", "50 REM \\{CODE ¦", "a"),
        ("a.bas", "50 PRINT \"\\{INK ¦", ""),
        ("a.asm", " jr ¦", "nz, z, nc, c, .x, draw"),
        ("a.asm", " JP nz,¦", ".x, draw, N"),
        ("a.asm", " jp (¦", "hl, ix, iy"),
        ("a.asm", "y: djnz ¦", "draw, draw.x, y"),
        ("a.asm", " ret ¦", "nz, z, nc, c, po, pe, p, m"),
        ("a.asm", " push ¦", "af, bc, de, hl, ix, iy"),
        ("a.asm", " db ¦", ".x, draw, N"),
        ("a.asm", " nop ¦", ""),
        ("a.asm", " nop : djnz ¦", ".x, draw"),
        ("a.asm", " db \"a: ¦", ""),
        ("a.asm", " ld a,low ¦", ".x, draw, N"),
        ("a.zxtest", "load tapes/a.toml\nwait line ¦", "go, 10, 30, 40"),
        ("a.zxtest", "load tapes/a.toml\nexpect report 0 in line @¦", "@go, 10, 30, 40"),
        ("b.toml", "compile = ¦", "true, false"),
        ("b.toml", "notation = ¦", "\"zmakebas\", \"zxtext2p\", \"bas2tap\""),
        ("b.toml", "autostart = '¦'", "@go"),
        ("b.toml", "autostart = ¦", "\"@go\", 10, 30, 40"),
        ("b.toml", "[wav]\nbits = ¦", "8, 16"),
        ("b.toml", "[[¦", "file"),
    ] {
        let lead = [("a.bas", basic), ("a.asm", code), ("b.toml", entry)];
        let text = lead.iter().find(|it| it.0 == path).map_or("", |it| it.1).to_owned() + line;
        let mut it = Fixture::new(&[lead[0], lead[1], RECIPE, (path, &text)]);
        let offer = it.workspace.completions(&it.path, it.at);
        let words: Vec<_> = offer.items.into_iter().map(|it| it.text).collect();
        assert_eq!(words.join(", "), expected, "{line}");
    }
}
