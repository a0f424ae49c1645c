//! `zxforge play`, in a real window.

use std::time::{Duration, Instant};
use zxforge_machine::{Machine, SavedState};
use zxforge_model::Model;
use zxforge_testkit::{Desktop, Need, Sandbox, Suite, boot_with, number_in};

pub fn add_to(suite: &mut Suite) {
    let needs = [Need::Program("Xvfb"), Need::Program("xdotool")];
    suite.add("window::keys_type_what_is_on_them", &needs, keys_type_what_is_on_them);
    suite.add("window::a_slow_program_misses_no_key", &needs, a_slow_program_misses_no_key);
    suite.add("window::play_explains_a_crash", &needs, play_explains_a_crash);
    suite.add("window::the_debugger_takes_keys_and_replays_them", &needs, the_debugger_takes_keys);
    suite.add("window::the_function_keys_work", &needs, the_function_keys_work);
    suite.add(
        "window::watch_patches_reloads_and_survives_errors",
        &needs,
        watch_patches_reloads_and_survives_errors,
    );
}

/// The machine in the window, by way of a saved state.
fn look(desktop: &Desktop, sandbox: &Sandbox) -> Machine {
    desktop.xdotool(&["key", "F2"]);
    let saved = desktop.wait_for("saved ");
    let state: SavedState =
        serde_json::from_slice(&sandbox.read(&saved["saved ".len()..])).unwrap();
    let mut driver = boot_with(state.setup);
    driver.machine.restore_state(&state).unwrap();
    // A ZX81 has no picture until it has drawn one.
    if state.setup.model == Model::Zx81 { driver.look() } else { driver.machine }
}

fn look_until(desktop: &Desktop, sandbox: &Sandbox, is_it: impl Fn(&Machine) -> bool) -> Machine {
    let start = Instant::now();
    loop {
        let machine = look(desktop, sandbox);
        if is_it(&machine) {
            return machine;
        }
        assert!(
            start.elapsed() < Duration::from_mins(1),
            "still waiting, at:\n{}",
            machine.screen()
        );
    }
}

fn shows(text: &str) -> impl Fn(&Machine) -> bool {
    move |machine| machine.screen().find(text).is_some()
}

fn keys_type_what_is_on_them() {
    for (machine, text) in [("ts2068", "Hello, [a] 100% + $5!"), ("zx81", "HELLO, (A) 100+$5?")] {
        let sandbox = Sandbox::default();
        let desktop = Desktop::play(&sandbox, &format!("-m {machine} --scale 2 --mute"));
        desktop.xdotool(&["type", "--delay", "40", &format!("p\"{text}x")]);
        desktop.xdotool(&["key", "--delay", "40", "BackSpace", "quotedbl", "Return"]);
        look_until(&desktop, &sandbox, |machine| machine.screen().row_text(0).trim_end() == text);
    }
}

fn play_explains_a_crash() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", " include <zx48>\n org 32768\n halt\n ld hl,0\n push hl\n ret\n");
    let desktop = Desktop::play(&sandbox, "a.asm --scale 2 --mute");
    assert!(desktop.wait_for("cause: ").contains("`ret` at a.asm:6 went to $0000"));
}

fn the_debugger_takes_keys() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "10 PAUSE 5\n20 INPUT a$\n30 STOP\n");
    // Only errors come on stderr, so they mark the way.
    sandbox.write(
        "commands",
        "until 20\nready\nuntil 30\nreverse-continue\nuntil 30\nsave a.zxstate\nsaved\n",
    );
    let mut command = std::process::Command::new(zxforge_testkit::zxforge_path());
    command.args(["debug", "a.bas", "-m", "zx48", "--window"]).current_dir(sandbox.path(""));
    let desktop =
        Desktop::start(command.stdin(std::fs::File::open(sandbox.path("commands")).unwrap()));
    desktop.wait_for("error: there is no command `ready`");
    desktop.xdotool(&["type", "--delay", "200", "hi"]);
    desktop.xdotool(&["key", "Return"]);
    desktop.wait_for("error: there is no command `saved`");
    let state: SavedState = serde_json::from_slice(&sandbox.read("a.zxstate")).unwrap();
    let mut machine = boot_with(state.setup).machine;
    machine.restore_state(&state).unwrap();
    assert_eq!(zxforge_testkit::text_in(&machine, "a$"), "hi");
}

fn a_slow_program_misses_no_key() {
    let sandbox = Sandbox::default();
    let program = "10 PRINT \">\";\n20 IF INKEY$<>\"\" THEN GO TO 20\n30 LET k$=INKEY$: IF k$=\"\" THEN GO TO 30\n\
                   40 PRINT k$;: BEEP .2,0: GO TO 20";
    sandbox.write("a.bas", program);
    let desktop = Desktop::play(&sandbox, "a.bas -m zx48 --scale 2 --mute");
    look_until(&desktop, &sandbox, shows(">"));
    desktop.xdotool(&["type", "--delay", "60", "mg4e44"]);
    look_until(&desktop, &sandbox, shows(">mg4e44"));
}

/// A new project, after one key has been pressed in it.
fn flipped_once(sandbox: &Sandbox, options: &str) -> Desktop {
    sandbox.ok("new a -m zx48");
    let desktop = Desktop::play(sandbox, &format!("a/a.toml --scale 2 --mute{options}"));
    look_until(&desktop, sandbox, shows("Press a key"));
    flip(&desktop, sandbox, 1);
    desktop
}

fn flip(desktop: &Desktop, sandbox: &Sandbox, count: u8) -> Machine {
    // Another key each time: a restored machine may still think that the last one is down.
    desktop.xdotool(&["key", &count.to_string()]);
    look_until(desktop, sandbox, |machine| flips(machine) == count)
}

fn flips(machine: &Machine) -> u8 {
    number_in(machine, "flips") as u8
}

fn the_function_keys_work() {
    const FRAMES: u16 = 23672;
    let sandbox = Sandbox::default();
    let desktop = flipped_once(&sandbox, "");
    let after_one_flip = sandbox.read("a.zxstate");

    desktop.xdotool(&["key", "F6", "F12"]);
    assert_eq!(desktop.wait_for("saved "), "saved a-1.png");
    let [before, after] = [(); 2].map(|()| look(&desktop, &sandbox).peek_word(FRAMES));
    assert_eq!(before, after, "it is paused");

    desktop.xdotool(&["key", "F6", "F5"]);
    desktop.wait_for("reset");
    assert_eq!(flips(&look_until(&desktop, &sandbox, shows("Press a key"))), 0);

    sandbox.write("a.zxstate", after_one_flip);
    desktop.xdotool(&["key", "F3"]);
    desktop.wait_for("restored");
    flip(&desktop, &sandbox, 2);

    // Five minutes pass, which at true speed would be more than `look_until` allows.
    desktop.xdotool(&["key", "F7"]);
    look_until(&desktop, &sandbox, |machine| machine.peek_word(FRAMES) > 5 * 60 * 50);
}

fn watch_patches_reloads_and_survives_errors() {
    let sandbox = Sandbox::default();
    let desktop = flipped_once(&sandbox, " --watch");
    let edit = |file: &str, old, new| sandbox.write(file, sandbox.text(file).replace(old, new));

    // The routine moves, so the address in BASIC must follow it.
    edit("a/routines.asm", "invert: ld hl", " rst 0\ninvert: ld a,99\n ld (60000),a\n ld hl");
    desktop.wait_for("patched");
    assert_eq!(flip(&desktop, &sandbox, 2).peek(60000), 99);

    edit("a/routines.asm", "cpl", "cpll");
    desktop.wait_for("error: unknown instruction `cpll`");
    flip(&desktop, &sandbox, 3);

    edit("a/routines.asm", "cpll", "cpl");
    desktop.wait_for("built");
    edit("a/main.bas", "WORLD", "EARTH");
    desktop.wait_for("reloaded");
    assert_eq!(flips(&look_until(&desktop, &sandbox, shows("HELLO, EARTH"))), 0);
}
