//! A host's keys reach the machine, however quickly or unevenly they come.

use crate::{open, start, wait_for, with_project};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zxforge_model::Model;
use zxforge_project::{Key, KeyEvent, LaunchOptions, Live};
use zxforge_source::MemoryFiles;

fn empty(model: Model) -> Live {
    let mut options = LaunchOptions::default();
    options.wishes.model = Some(model);
    start(with_project(&MemoryFiles::default(), |it| it.open_any(&[], &options)).0.unwrap())
}

fn running(basic: &str) -> Live {
    start(open(&MemoryFiles::default().with("a.b82", basic), "a.b82"))
}

/// What a host tells of a key that types `c`: first its going down, and then its coming up.
fn tap(c: char) -> [Vec<KeyEvent>; 2] {
    let key = match c {
        '\n' => return [vec![KeyEvent::Down(Key::Enter)], vec![KeyEvent::Up(Key::Enter)]],
        '\x08' => return [vec![KeyEvent::Down(Key::Delete)], vec![KeyEvent::Up(Key::Delete)]],
        ' ' => Key::Space,
        _ if c.is_ascii_alphanumeric() => Key::Labelled(c.to_ascii_lowercase()),
        _ => Key::Other(c.into()),
    };
    [vec![KeyEvent::Down(key), KeyEvent::Typed(c)], vec![KeyEvent::Up(key)]]
}

fn pass(live: &mut Live, frames: usize) {
    for _ in 0..frames {
        live.frame().unwrap();
    }
}

/// Types text, with these numbers of frames before one event and the next, over and over.
fn type_text(live: &mut Live, text: &str, gaps: &[usize]) {
    for (events, &gap) in text.chars().flat_map(tap).zip(gaps.iter().cycle()) {
        pass(live, gap);
        live.handle_keys(&events);
    }
}

/// Mostly a quick typist, with the bursts and the hold-ups of a busy computer.
fn gaps() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![4 => Just(0), 4 => 1..4_usize, 1 => 4..25_usize], 1..20)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(12) })]

    #[test]
    fn the_editors_lose_no_key(gaps in gaps()) {
        for (model, text) in [(Model::Ts2068, "Hello, [a] 100% + $5!"), (Model::Zx81, "HELLO, (A) 100+$5?")] {
            let mut live = empty(model);
            type_text(&mut live, &format!("p\"{text}x\x08\"\n"), &gaps);
            pass(&mut live, 900);
            let screen = live.machine().screen();
            prop_assert_eq!(screen.row_text(0).trim_end().to_owned(), text, "\n{}", screen);
        }
    }

    #[test]
    fn a_slow_program_loses_no_key(gaps in gaps()) {
        let mut live = running(
            "10 PRINT \">\";\n20 IF INKEY$<>\"\" THEN GO TO 20\n\
             30 LET k$=INKEY$: IF k$=\"\" THEN GO TO 30\n40 PRINT k$;: BEEP .2,0: GO TO 20",
        );
        wait_for(&mut live, ">");
        type_text(&mut live, "mg4e44", &gaps);
        wait_for(&mut live, ">mg4e44");
    }
}

#[test]
fn a_game_sees_keys_that_are_held_together() {
    let mut live = running("10 PRINT AT 0,0;IN 64510;\" \";IN 57342;\" \": GO TO 10");
    pass(&mut live, 50);
    live.handle_keys(&[tap('q')[0].clone(), tap('p')[0].clone()].concat());
    wait_for(&mut live, "190 190");
    live.release_keys();
    wait_for(&mut live, "191 191");
}

/// macOS gives Option and 5 as a character that no machine has.
#[test]
fn a_shifted_key_that_types_a_foreign_character_is_still_that_key() {
    let mut live = running("10 PAUSE 0: PRINT \"CODE \";CODE INKEY$");
    pass(&mut live, 50);
    let five = Key::Labelled('5');
    live.handle_keys(&[KeyEvent::Down(Key::CapsShift), KeyEvent::Down(five), KeyEvent::Typed('∞')]);
    wait_for(&mut live, "CODE 8");
}
