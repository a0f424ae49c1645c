use crate::{Fixture, RECIPE};
use std::path::Path;
use zxforge_build::{Builder, NoCache};
use zxforge_ide::{Position, Range};
use zxforge_source::{MemoryFiles, Sources};

fn messages(it: &mut Fixture) -> Vec<String> {
    it.workspace.problems(&it.path).into_iter().map(|it| it.message).collect()
}

#[test]
fn each_language_has_fixes_that_leave_no_problem() {
    for (path, wrong, right) in [
        ("a.bas", "#machine zx48\n10 PRNT 1", "#machine zx48\n10 PRINT 1"),
        ("a.bas", "#machine zx48\n@loop: GO TO @lop", "#machine zx48\n@loop: GO TO @loop"),
        (
            "a.bas",
            "#machine zx48\nLET score=1: PRINT scor",
            "#machine zx48\nLET score=1: PRINT score",
        ),
        (
            "a.bas",
            "#machine zx48\nPRINT \"{INK 2}\"",
            "#notation bas2tap\n#machine zx48\nPRINT \"{INK 2}\"",
        ),
        ("a.asm", "loop: dnjz loop", "loop: djnz loop"),
        ("a.asm", "loop: jp lop", "loop: jp loop"),
        ("a.zxtest", "expect runing", "expect running"),
        (
            "a.toml",
            "machine='zx48'\n[[file]]\nbasic='b.bas'\nnme='x'",
            "machine='zx48'\n[[file]]\nbasic='b.bas'\nname='x'",
        ),
        (
            "a.toml",
            "machine='zx48'\n[[file]]\nbasic='b.bas'\nautostart='@strt'",
            "machine='zx48'\n[[file]]\nbasic='b.bas'\nautostart='@start'",
        ),
    ] {
        let mut it = Fixture::new(&[(path, wrong), ("b.bas", "@start: STOP")]);
        let problems = it.workspace.problems(&it.path);
        let fix = problems
            .iter()
            .flat_map(|it| &it.fixes)
            .next()
            .unwrap_or_else(|| panic!("{problems:?}"));
        assert_eq!(it.after(std::slice::from_ref(&fix.edit))[0], right);
        it.workspace.set_text(&it.path, right);
        assert_eq!(messages(&mut it), [""; 0]);
    }
}

#[test]
fn a_fix_changes_only_what_was_wrong() {
    let code = " module gfx\nfill: ret\n endmodule\nPut macro n\n endm\n";
    for (path, wrong, right) in [
        ("a.bas", "PRNTa", "PRINT a"),
        ("a.bas", "PRINa;a", "PRINT a;a"),
        ("a.bas", "PRNTA: CLS", "PRINT A: CLS"),
        ("a.bas", "PRINTscore+@rows", "PRINT score+@rows"),
        ("a.bas", "IFa THEN STOP", "IF a THEN STOP"),
        ("a.bas", "PAUS10", "PAUSE 10"),
        ("a.bas", "PRINTT \"a\"", "PRINT \"a\""),
        ("a.bas", "PRINY a", "PRINT a"),
        ("a.bas", "GOSUBB 10", "GO SUB 10"),
        ("a.bas", "PRINTT a", "PRINT a"),
        ("a.bas", "CLSS", "CLS"),
        ("a.bas", "prnt a", "print a"),
        ("a.bas", "LET Hi Score=1: PRINT Hi Scor", "LET Hi Score=1: PRINT Hi Score"),
        ("a.bas", "PRINT USR @gfx.fil", "PRINT USR @gfx.fill"),
        ("a.bas", "PRINT @(rowz+1)", "PRINT @(rows+1)"),
        ("a.asm", " call @gfx.fil", " call @gfx.fill"),
        ("a.asm", " call gfx.fil", " call gfx.fill"),
        ("a.asm", "one:\n.loop: jr .lop", "one:\n.loop: jr .loop"),
        ("a.asm", " retz", " ret z"),
        ("a.asm", " rett", " ret"),
        ("a.asm", " pushhl", " push hl"),
        ("a.asm", " calll 5", " call 5"),
        ("a.asm", " rst8", " rst 8"),
        ("a.asm", " DNJZ $", " DJNZ $"),
        ("a.asm", " putt 1", " Put 1"),
        ("a.asm", " Put1", " Put 1"),
        ("a.zxtest", "wait frames5", "wait frames 5"),
        ("a.zxtest", "releaseA", "release A"),
        ("a.zxtest", "expect runningg", "expect running"),
    ] {
        let whole = |file: &str, line: &str| match file {
            "a.bas" => format!("@rows = 1\nLET a=1: LET score=2\n{line}"),
            "a.asm" => format!("{code}{line}"),
            _ => format!("{line}\nexpect running"),
        };
        let texts = [path, "a.bas", "a.asm"]
            .map(|file| (file, whole(file, if file == path { wrong } else { "" })));
        let files: Vec<_> = texts.iter().map(|(file, text)| (*file, text.as_str())).collect();
        let mut it = Fixture::new(&[&files[..], &[RECIPE]].concat());
        let problems = it.workspace.problems(&it.path);
        let offered = problems.iter().flat_map(|it| &it.fixes);
        let edits: Vec<_> = offered.map(|it| it.edit.clone()).collect();
        assert_eq!(it.after(&edits)[0], whole(path, right), "{problems:?}");
    }
}

#[test]
fn a_name_that_is_not_written_at_its_error_has_no_fix() {
    for text in [
        " define X lop+1\nloop: jp X",
        "m macro n\n jp row##n\n endm\nrow1: m 2",
        " define X dnjz 0\n X",
    ] {
        let mut it = Fixture::new(&[("a.asm", text)]);
        let problems = it.workspace.problems(&it.path);
        assert!(problems[0].hint.is_some() && problems[0].fixes.is_empty(), "{problems:?}");
    }
}

#[test]
fn a_file_is_read_as_its_recipe_says() {
    let recipe =
        "machine='zx81'\n[[file]]\ncode='a.asm'\ndialect='tasm'\nincludes=['lib']\ndefines={N=2}";
    let main = "#include \"b.inc\"\nstart: ret\n .end";
    let mut it = Fixture::new(&[
        ("lib/b.inc", " .byte N\n jp start\n"),
        ("a.asm", main),
        ("a.toml", recipe),
    ]);
    assert_eq!(it.workspace.root(&it.path).unwrap(), Path::new("a.toml"));
    assert_eq!(messages(&mut it), [""; 0]);
}

#[test]
fn an_included_file_is_read_with_its_includer_for_as_long_as_it_has_one() {
    let mut it = Fixture::new(&[("b.asm", " jp start"), ("a.asm", "start:\n include \"b.asm\"")]);
    assert_eq!(messages(&mut it), [""; 0]);
    it.workspace.set_text(Path::new("a.asm"), "start:\n include \"b.asm\"");
    it.workspace.edit(
        Path::new("a.asm"),
        Range::new(Position::new(1, 0), Position::new(1, 0)),
        ";",
    );
    assert_eq!(messages(&mut it), ["`start` is not defined"]);
    it.workspace.close(Path::new("a.asm"));
    assert_eq!(messages(&mut it), [""; 0]);
}

#[test]
fn unsaved_code_decides_what_basic_can_use() {
    let mut it = Fixture::new(&[("a.bas", "PRINT USR @draw"), ("a.asm", "draw: ret"), RECIPE]);
    assert_eq!(messages(&mut it), [""; 0]);
    it.workspace.set_text(Path::new("a.asm"), "paint: ret");
    assert!(messages(&mut it)[0].contains("draw"));
}

#[test]
fn a_broken_recipe_keeps_its_sources() {
    let broken = (
        "tapes/a.toml",
        "machine = 'zx48'\n[[file]]\nbasic = '../a.bas'\nna\n[[file]]\ncode = '../a.asm'",
    );
    let mut it = Fixture::new(&[("a.bas", "PRINT USR @dr¦aw"), ("a.asm", "draw: ret"), broken]);
    let places: Vec<_> =
        it.workspace.problems(&it.path).into_iter().map(|it| it.location.path).collect();
    assert_eq!(places, [Path::new("tapes/a.toml")]);
    assert_eq!(it.workspace.definitions(&it.path, it.at)[0].path, Path::new("a.asm"));
}

#[test]
fn a_turbo_recipe_has_the_problems_of_its_build() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = (0..1400).map(|_| random.uppercase()).collect();
    let mut seen = std::collections::BTreeSet::new();
    for (machine, ramtop) in [("zx81", 32768), ("zx81", 18600), ("zx81", 18000), ("zx48", 25500)] {
        for remark in ["A", &"AB CDE".repeat(220), &noise] {
            let recipe =
                format!("machine='{machine}'\nturbo={{ramtop={ramtop}}}\n[[file]]\nbasic='a.bas'");
            let source = format!("10 REM {remark}");
            let files = MemoryFiles::default().with("a.toml", &*recipe).with("a.bas", &*source);
            let sources = &mut Sources::default();
            let built =
                Builder { files: &files, sources, cache: &NoCache }.recipe("a.toml".as_ref());
            let said = built.map_or_else(|errors| errors, |it| it.diagnostics);
            let said: Vec<_> = said.into_iter().map(|it| it.message).collect();
            assert_eq!(
                messages(&mut Fixture::new(&[("a.bas", &source), ("a.toml", &recipe)])),
                said
            );
            seen.insert(said.concat());
        }
    }
    for part in ["too large for the turbo loader", "would load sooner"] {
        assert!(seen.contains("") && seen.iter().any(|it| it.contains(part)), "{seen:?}");
    }
}

#[test]
fn other_tools_files_are_left_alone() {
    let mut it = Fixture::new(&[("Cargo.toml", "[package]\nname = 'a'")]);
    assert_eq!((it.workspace.root(&it.path), messages(&mut it)), (None, vec![]));
}

#[test]
fn columns_count_utf16_units_whatever_ends_a_line() {
    for end in ["\n", "\r\n", "\r"] {
        for (path, lines, column, word) in [
            ("a.bas", ["#machine zx48", "// £▀😀", "10 PRINT \"£▀▄█\";@lost"], 16, "@lost"),
            ("a.asm", [" charset spectrum", "; £▀😀", " db \"£▀\", /* 😀 */ lost"], 19, "lost"),
            ("a.zxtest", ["", "# £▀😀", "expect text \"£█😀\" lost"], 19, "lost"),
        ] {
            let mut it = Fixture::new(&[(path, &lines.join(end))]);
            it.workspace.set_text(&it.path, lines.join(end));
            let range = it.workspace.problems(&it.path)[0].location.range;
            assert_eq!((range.start, it.slice(&it.path, range)), (Position::new(2, column), word));
            it.workspace.edit(&it.path, range, "£");
            assert_eq!(it.workspace.text(&it.path).unwrap(), lines.join(end).replace(word, "£"));
        }
    }
}
