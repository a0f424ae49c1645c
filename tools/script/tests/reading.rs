//! Any text at all is read as a script, or refused with a place.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use zxforge_script::{Script, errors_to_junit};
use zxforge_source::{Diagnostic, MemoryFiles, Sources};

/// Each form that a line can take.
const SCRIPT: &str = r#"machine zx81 1K 60Hz, ts2068  # a comment
include other.inc
load "a game.toml" from part2 real-tape no-run
limit 2.5 s
test "a ""name"""
type "A1\n{SHIFT+5}"
command PRINT #0;"x"
press SHIFT+5 now
hold LEFT+FIRE2 for 50 ms
wait no text "READY" within 1e1 s
wait line @prompt
wait routine draw.loop+$1F-%101*2/0x3
wait input
wait report
set a$(2, 3 TO 5) = "ab" + \
    "c"
set word udgs+32 = 1, -2
set random-seed = 7
call multiply with h=6, de'=5 within 1 s
expect no text "x" at 3,5
expect cell 3,5 ink red paper 6 bright no flash inverse
expect border blue
expect screen shots/{machine}.png
expect b() <> 1,2
expect byte 60000 = 1
expect copy of 32 bytes from ship at udgs
expect report C in line 100
expect running
expect tone 440 Hz for 0.5 s on ay
expect noise on beeper
expect sound lasts <= 0.2 s
expect silence
expect register hl >= 42
expect no flag pv
expect interrupts on
expect preserved bc, hl'
expect t-states < 350
expect writes only result to result+1, counter"#;

const AWKWARD: &[&str] = &[
    "",
    " ",
    "\"",
    "\\",
    "\\\n",
    "\n",
    "\r",
    "#",
    "(",
    ")",
    ",",
    "-",
    "$",
    "%",
    "@",
    ".",
    "=",
    "e",
    "1e999",
    "99999999999999999999",
    "£",
    "“",
    "\u{A0}",
    "\u{1B}",
    "\u{FFFE}",
    "include a.zxtest",
];

fn read(text: &str) -> (Vec<Diagnostic>, Sources) {
    let mut sources = Sources::default();
    let file = sources.add("a.zxtest", text);
    let files = MemoryFiles::default().with("other.inc", "wait input").with("a.zxtest", text);
    (Script::read(file, &mut sources, &files).err().unwrap_or_default(), sources)
}

fn damaged() -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..4usize, select(AWKWARD));
    prop::collection::vec(edit, 1..8).prop_map(|edits| {
        let mut text: Vec<char> = SCRIPT.chars().collect();
        for (at, length, new) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + length), new.chars());
        }
        String::from_iter(text)
    })
}

#[test]
fn every_form_is_read() {
    assert_eq!(read(SCRIPT).0, []);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_error_has_a_place(text in prop_oneof![4 => damaged(), 1 => "(?s).{0,80}"]) {
        let (errors, sources) = read(&text);
        for error in errors {
            let shown = error.render(&sources, false);
            prop_assert!(shown.contains("--> ") && !shown.contains('\u{1B}'), "{}", shown);
        }
    }

    #[test]
    fn a_junit_report_holds_only_what_xml_can(
        name in "[\u{0}-\u{A0}\u{FFFC}-\u{10001}]{0,12}",
    ) {
        let errors = [(name.clone().into(), Diagnostic::error(&name).with_hint(&name))];
        let xml = String::from_utf8(errors_to_junit(&errors, &Sources::default())).unwrap();
        let is_allowed = |c| matches!(c, '\n' | ' '..='\u{FFFD}' | '\u{10000}'..);
        prop_assert!(xml.chars().all(is_allowed), "{:?}", xml);
        prop_assert_eq!(xml.matches('<').count(), 9, "{}", xml);
    }
}
