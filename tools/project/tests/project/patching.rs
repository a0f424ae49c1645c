//! A new build reaches a running machine.

use crate::{open, start, wait_for, with_project};
use zxforge_project::{LaunchOptions, Live, Runnable, Update};
use zxforge_source::MemoryFiles;
use zxforge_testkit::number_in;

const BASIC: &str = "#autostart 10\n10 CLEAR 39999: LOAD \"\" CODE: LET turns=0\n\
                     20 LET turns=turns+1: PRINT AT 0,0;\"GOT \";USR @answer\n30 GO TO 20\n";

fn build(basic: &str, code: &str) -> Runnable {
    let files = MemoryFiles::default()
        .with("a.toml", "machine = 'zx48'\nfile = [{ basic = 'a.bas' }, { code = 'a.asm' }]")
        .with("a.bas", basic)
        .with("a.asm", format!(" org 40000\n{code}"));
    open(&files, "a.toml")
}

/// Hands over a build, and runs until it has gone in.
fn update(live: &mut Live, rebuilt: Runnable) -> Update {
    let at_once = live.update(rebuilt).unwrap();
    at_once.or_else(|| (0..500).find_map(|_| live.frame().unwrap())).expect("an update")
}

#[test]
fn changed_code_is_patched_and_the_program_keeps_its_place() {
    let mut live = start(build(BASIC, "answer: ld bc,11\n ret"));
    wait_for(&mut live, "GOT 11");
    (0..100).for_each(|_| assert_eq!(live.frame().unwrap(), None));
    let turns = number_in(live.machine(), "turns");

    assert_eq!(update(&mut live, build(BASIC, "answer: ld bc,22\n ret")), Update::Patched(1));
    wait_for(&mut live, "GOT 22");
    // The routine moves, so the address in BASIC must follow it.
    let moved = update(&mut live, build(BASIC, " rst 0\nanswer: ld bc,33\n ret"));
    assert!(!moved.is_restart());
    wait_for(&mut live, "GOT 33");
    assert!(number_in(live.machine(), "turns") > turns);
}

#[test]
fn changed_basic_is_loaded_afresh() {
    let code = "answer: ld bc,11\n ret";
    let mut live = start(build(BASIC, code));
    wait_for(&mut live, "GOT 11");
    assert_eq!(update(&mut live, build(&BASIC.replace("GOT", "HAD"), code)), Update::Reloaded);
    wait_for(&mut live, "HAD 11");
}

#[test]
fn a_build_that_overtakes_a_waiting_patch_loses_neither_change() {
    let code = |high, low| format!("answer: ld b,{high}\n ld c,{low}\n ds 8,$40\n ret");
    let mut live = start(build(BASIC, &code(0, 1)));
    wait_for(&mut live, "GOT 1");
    assert_eq!(live.update(build(BASIC, &code(1, 1))).unwrap(), None);
    assert!(live.is_patching());
    update(&mut live, build(BASIC, &code(1, 2)));
    wait_for(&mut live, "GOT 258");
}

#[test]
fn code_that_never_returns_is_reloaded_if_its_labels_move() {
    let mut live = start(build(BASIC, "answer: jr answer"));
    wait_for(&mut live, "GOT");
    let moved = build(BASIC, "answer: nop\nforever: jr forever");
    assert_eq!(update(&mut live, moved), Update::NeverAtRest);
}

#[test]
fn code_in_a_page_is_reloaded_even_as_one_of_several_parts() {
    let build = |byte| {
        let recipe =
            "machine = 'zx128'\nfile = [{ basic = 'a.bas' }, { code = 'a.asm', page = 1 }]";
        let files = MemoryFiles::default()
            .with("a.toml", recipe)
            .with("a.bas", "10 PRINT AT 0,0;\"GOT\": GO TO 10")
            .with("a.asm", format!(" db {byte}"));
        let paths = ["a.toml".into(), "a.bas".into()];
        with_project(&files, |it| it.open_any(&paths, &LaunchOptions::default())).0.unwrap()
    };
    let mut live = start(build(1));
    wait_for(&mut live, "GOT");
    assert_eq!(update(&mut live, build(2)), Update::Reloaded);
    wait_for(&mut live, "GOT");
    assert_eq!(live.machine().read_page(1).unwrap()[0], 2);
}

#[test]
fn a_compiled_program_is_loaded_afresh_whatever_has_changed() {
    let compiled = |answer| {
        let files = MemoryFiles::default()
            .with("a.toml", "machine = 'zx48'\nfile = [{ basic = 'a.bas' }, { code = 'a.asm' }]")
            .with("a.bas", BASIC)
            .with("a.asm", format!(" org 40000\nanswer: ld bc,{answer}\n ret"));
        let mut options = LaunchOptions::default();
        options.compile = true;
        with_project(&files, |it| it.open("a.toml".as_ref(), &options)).0.unwrap()
    };
    let mut live = start(compiled(11));
    wait_for(&mut live, "GOT 11");
    assert_eq!(update(&mut live, compiled(22)), Update::Reloaded);
    wait_for(&mut live, "GOT 22");
}
