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
        ("a.asm", &format!("{scoped} p¦"), "p", "push picture put", "one"),
        ("a.asm", "one:\n.x: nop\ntwo:\n.y: jr .¦", ".", ".y one.x two hl", ".x push"),
        ("a.asm", &format!("{scoped} dw ¦"), "", "one", "n"),
        ("a.asm", " include <zx81>\n call ROM¦", "ROM", "ROM_SLOW", "ROM_BEEP"),
        ("a.asm", " include \"tapes/¦", "", "a.toml", "a.bas"),
        ("a.asm", " nop ; ¦x", "", "", "hl nop"),
        ("a.zxtest", "ex¦", "ex", "expect wait", "text"),
        ("a.zxtest", "load tapes/a.toml\nexpect t-¦", "t-", "t-states text score", "draw"),
        ("a.zxtest", "load tapes/a.toml\nwait routine d¦", "d", "draw go", "score"),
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
