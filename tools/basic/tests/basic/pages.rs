//! Listings in web pages.

use crate::messages;
use zxforge_basic::{ImportOptions, Imported, guess_machine, import};
use zxforge_model::Model::{Ts2068, Zx48, Zx80, Zx81};

const PAGE: &str = "Moon Lander\n\n1983 was a good year for the TS 2068.\n\n\
    2 if you have a printer, see below\n\n  10 LOAD /\"moon\"CODE: REM a/b \n  20 IF a=1 OR\nb=2\nTHEN GO TO\n10\n\
    30 PRINT \"press\n1 FOR help\"\n40 PRINT a\nComments\n\n5 comments so far\n";

fn imported(page: &str) -> Imported {
    import(page, ImportOptions::default()).unwrap()
}

fn lines(page: &str, options: ImportOptions) -> String {
    import(page, options).unwrap().text.split_once('\n').unwrap().1.into()
}

fn notes(page: &str) -> Vec<String> {
    imported(page).diagnostics.into_iter().map(|note| note.message).collect()
}

#[test]
fn prose_is_dropped_and_wrapped_lines_are_joined() {
    let expected = "#machine ts2068\n10 LOAD \"moon\"CODE: REM a/b \n20 IF a=1 OR b=2 THEN GO TO 10\n\
        30 PRINT \"press 1 FOR help\"\n40 PRINT a\n";
    assert_eq!(imported(PAGE).text, expected);
    assert_eq!(
        notes(PAGE),
        [
            "kept 4 lines of BASIC, and dropped 5 lines of prose around them",
            "line 20: joined 4 wrapped rows",
            "line 30: joined 2 wrapped rows",
            "line 30: a string was wrapped, and is taken to have one space before `1 FOR help\"`",
            "the listing is for the TS2068",
            "line 10: removed the Oliger disk slash",
        ]
    );
}

#[test]
fn the_tokenizer_points_to_import() {
    assert_eq!(
        messages(Ts2068, PAGE),
        ["1:1 this looks like a page with a listing in it, not a listing"]
    );
}

#[test]
fn other_ways_of_wrapping() {
    let options = ImportOptions::default();
    assert_eq!(
        lines("10 CLS:\n\nSTOP\n\n20 INK 0\n25\n30 CLS", options),
        "10 CLS: STOP\n20 INK 0\n25 \n30 CLS\n"
    );
    let screen = "  10 PRINT \"A VERY LONG STRING O\nF WORDS\"\n  20 IF A=1 AND B=2 THEN GO TO 1\n000\n  30 STOP";
    assert_eq!(
        lines(screen, options),
        "10 PRINT \"A VERY LONG STRING OF WORDS\"\n20 IF A=1 AND B=2 THEN GO TO 1000\n30 STOP\n"
    );
    assert_eq!(
        lines("10 PRINT 1+\n\n2\n\n20 REM A\nB\n30 PRINT 1\n: CLS", options),
        "10 PRINT 1+ 2\n20 REM A B\n30 PRINT 1 : CLS\n"
    );
    assert_eq!(
        lines("10 PRINT \"A\\\nB\"\n20 REM END\nThanks for reading", options),
        "10 PRINT \"AB\"\n20 REM END\n"
    );
}

#[test]
fn a_remark_wraps_in_a_listing_with_blank_rows() {
    let page = "10 REM a long\nremark\n\nNow the loop:\n\n20 GO TO 10";
    assert_eq!(lines(page, ImportOptions::default()), "10 REM a long remark\n20 GO TO 10\n");
}

#[test]
fn a_heading_inside_a_listing_does_not_become_a_name() {
    let page = "10 PRINT A;\nPAGE 2\n20 LET B=A\nHOME COMPUTER\n30 PRINT B;\nINT A\n40 STOP";
    assert_eq!(
        lines(page, ImportOptions::default()),
        "10 PRINT A;\n20 LET B=A\n30 PRINT B; INT A\n40 STOP\n"
    );
    assert_eq!(notes(page)[0], "dropped row 2 of the page from inside the listing: `PAGE 2`");
}

#[test]
fn a_listing_can_be_quoted_in_a_message() {
    let page = "Ann wrote:\n> > 10 PRINT \"one\n> > two\"\n> >\n> > 20 GO TO 10\n\nThanks";
    assert_eq!(lines(page, ImportOptions::default()), "10 PRINT \"one two\"\n20 GO TO 10\n");
    assert_eq!(notes(page)[0], "removed the `>` of quoted rows");
    let wrapped = "10 IF a\n>1 THEN STOP\n20 CLS";
    assert_eq!(lines(wrapped, ImportOptions::default()), "10 IF a >1 THEN STOP\n20 CLS\n");
}

#[test]
fn no_line_is_lost_in_silence() {
    let page = "5 PRNT 1\n10 CLS\n20 PIRNT 2\n\nContinued on page 9.\n\n30 CLS\n25 CLS\n40 STPO";
    assert_eq!(
        lines(page, ImportOptions::default()),
        "5 PRNT 1\n10 CLS\n20 PIRNT 2\n30 CLS\n25 CLS\n40 STPO\n"
    );
    let notes = notes(page);
    assert_eq!(
        notes[0],
        "dropped row 5 of the page from inside the listing: `Continued on page 9.`"
    );
    assert_eq!(notes.iter().filter(|note| note.contains("needs mending")).count(), 4);
}

#[test]
fn the_longest_listing_is_taken_unless_another_is_asked_for() {
    let page = "Loader:\n10 LOAD \"\"\n\nGame:\n10 CLS\n20 STOP\n\nFor a faster game:\n\n20 RUN\n";
    assert_eq!(lines(page, ImportOptions::default()), "10 CLS\n20 STOP\n");
    assert_eq!(notes(page)[0], "left out another listing of 1 line, at row 2 of the page");
    assert_eq!(
        lines(page, ImportOptions { listing: Some(1), ..ImportOptions::default() }),
        "10 LOAD \"\"\n"
    );
    assert_eq!(
        import("Only prose.", ImportOptions::default()).unwrap_err().message,
        "found no numbered lines of BASIC"
    );
}

#[test]
fn the_grammar_outranks_the_prose() {
    for (page, model) in [
        ("For the ZX81\n\n10 LET A=RND(6)", Zx80),
        ("For the ZX80\n\n10 PRINT AT 1,1;RND\n20 SCROLL", Zx81),
        ("For the Spectrum\n\n10 SOUND 7,56", Ts2068),
        ("Like the ZX81, the ZX81 and so on\nPlatform(s): TS 2068\n\n10 CLS", Ts2068),
        ("For the Timex/Sinclair 1000\n\n10 CLS", Zx81),
        ("10 GOTO 10", Zx81),
        ("10 GO TO 10", Zx48),
    ] {
        assert_eq!(imported(page).model, model, "{page}");
    }
    assert!(notes("10 CLS")[0].contains("suits several machines"));
    assert_eq!(guess_machine("# a comment\n@a: UNPLOT 1,@b\nGOTO @a"), Zx81);
}

#[test]
fn hashes_and_udgs_are_suggested_and_changed_only_on_request() {
    let page = "10 PRINT #1;\"A#B\";\"ab\" AND a;\"cd\": IF a$=\"a\" THEN PRINT \"##z\"\n20 LET a$=\"#\": REM # ab";
    assert!(notes(page).contains(&"`#` in the strings seems to stand for a space".into()));
    assert_eq!(lines(page, ImportOptions::default()), format!("{page}\n"));
    assert_eq!(
        lines(
            page,
            ImportOptions { hash_spaces: true, print_udgs: true, ..ImportOptions::default() }
        ),
        "10 PRINT #1;\"A B\";\"\\a\\b\" AND a;\"\\c\\d\": IF a$=\"a\" THEN PRINT \"  z\"\n20 LET a$=\" \": REM # ab\n"
    );
    let suggests_udgs = |page| notes(page).iter().any(|note| note.contains("UDGs"));
    assert!(suggests_udgs("10 PRINT \"ab\";\"cd\";\"SCORE\""));
    assert!(!suggests_udgs("10 PRINT \"a game\";\"hit a key\""));
}

#[test]
fn a_pages_notation_is_recorded() {
    assert_eq!(
        imported("ZX81\n10 PRINT \"%A\\##\"").text,
        "#machine zx81\n#notation zxtext2p\n10 PRINT \"%A\\##\"\n"
    );
}

#[test]
fn a_saved_page_loses_its_markup() {
    let page = "<html><p>Text.</p><pre class=\"x\"><code>10 IF a&lt;b THEN PRINT &quot;&amp;&#163;&quot;<br>\
        20 IF a<b AND c>d THEN STOP\n</code></pre></html>";
    assert_eq!(
        lines(page, ImportOptions::default()),
        "10 IF a<b THEN PRINT \"&£\"\n20 IF a<b AND c>d THEN STOP\n"
    );
}

/// Lines with strings and keywords at every distance from the margin.
fn long_listing() -> Vec<String> {
    let line = |n: usize| {
        let text = "Press  any key, or else wait. ".repeat(4);
        format!(
            "{} IF score>{n} THEN PRINT \"{}\";total: IF k$>\"0\" THEN PRINT \"{}\"",
            10 * n,
            &text[..3 * n],
            &text[n..]
        )
    };
    (1..30).map(line).collect()
}

#[test]
fn rows_that_were_cut_at_any_width_are_joined_exactly() {
    let listing = long_listing();
    for (width, margin) in [(32, ""), (40, ""), (57, "    "), (64, "> "), (80, "")] {
        let rows = listing.iter().flat_map(|line| line.as_bytes().chunks(width));
        let row = |row| format!("{margin}{}\n", str::from_utf8(row).unwrap().trim_end());
        let page: String = rows.map(row).collect();
        assert_eq!(lines(&page, ImportOptions::default()), listing.join("\n") + "\n", "{width}");
        assert_eq!(imported(&page.replace('\n', "  \n")).text, imported(&page).text, "{width}");
        let notes = notes(&page);
        assert!(notes.contains(&format!("the rows were cut at {width} columns")), "{notes:?}");
        assert!(!notes.iter().any(|note| note.contains("a string was wrapped")));
    }
}

#[test]
fn a_guess_inside_a_string_is_a_warning() {
    let page =
        format!("  10 REM\n  20 PRINT \"{}\": IF k$>\"\n0\" THEN STOP\n  30 STOP", "x".repeat(58));
    assert!(imported(&page).text.contains("k$>\"0\" THEN"));
    let guess =
        "line 20: a string was wrapped, and is taken to have no space before `0\" THEN STOP`";
    assert!(notes(&page).contains(&guess.into()));

    // Broken between words, every line either comes back or is warned of.
    for width in 40..90 {
        let mut page = String::new();
        for line in long_listing() {
            let mut rest = &*line;
            while rest.len() > width {
                let (row, after) = rest.split_at(rest[..=width].rfind(' ').unwrap());
                page.extend([row.trim_end(), "\n"]);
                rest = after.trim_start();
            }
            page.extend([rest, "\n"]);
        }
        let (text, notes) = (imported(&page).text, notes(&page));
        for line in long_listing().iter().filter(|&line| !text.contains(line)) {
            let warning = format!("line {}: a string was wrapped", line.split(' ').next().unwrap());
            assert!(notes.iter().any(|note| note.starts_with(&warning)), "{width}: {line}");
        }
    }
}

#[test]
fn other_languages_comments_are_converted() {
    let page = "'A title\n10 LET x=1\t'set x\n20 CLS ; it's \"clear\"\n30 PRINT x 'y";
    assert_eq!(
        lines(page, ImportOptions::default()),
        "10 LET x=1\t//set x\n20 CLS // it's \"clear\"\n30 PRINT x 'y\n"
    );
}

#[test]
fn a_control_code_stays_text() {
    let page = "10 PRINT \"\x1B[2J\x07\"\n20 GO TO 10\n";
    let listing = lines(page, ImportOptions::default());
    assert_eq!(listing, "10 PRINT \"\\{27}[2J\\{7}\"\n20 GO TO 10\n");
    assert!(notes(page).iter().any(|note| note.contains("control codes")));
}

#[test]
fn rows_that_are_full_by_chance_do_not_make_a_join_certain() {
    let line =
        |number| format!("{number} PRINT \"The quick brown fox jumps over\nthe lazy dog\"\n");
    let short = "50 IF a=1 THEN LET\naveryveryverylongnameindeed=2\n";
    let page = [10, 20, 30, 40].map(line).concat() + short + "60 STOP\n";
    let guesses = notes(&page).into_iter().filter(|note| note.contains("a string was wrapped"));
    assert_eq!(guesses.count(), 4);
}
