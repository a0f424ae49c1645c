//! The shipped games: their test scripts, and long seeded games against models of the rules.

#[allow(dead_code, reason = "the rest is for the benchmark")]
mod arena;
mod hyperchess;
mod isolation;
mod opponent;
mod rules;

use std::collections::BTreeSet;
use zxforge_model::Model;
use zxforge_testkit::{Ran, Sandbox, project};

#[test]
fn the_test_scripts_pass() {
    // The ZX80's script runs from `tests/zx80`, where it can be reported as skipped.
    let mut command =
        Sandbox::default().command("test tests/games/hyperchess tests/games/isolation/zx81.zxtest tests/games/isolation/16k.zxtest");
    let ran = Ran::of(command.current_dir(project(""))).with_status(0);
    assert!(ran.stdout.ends_with(" passed, 0 failed\n"), "{}", ran.stdout);
}

#[test]
fn check_finds_nothing_to_warn_of() {
    let mut command = Sandbox::default().command(
        "check --strict tapes/hyperchess.toml tapes/isolation.toml tapes/isolation-16k.toml \
         tapes/isolation-zx80.toml",
    );
    assert_eq!(Ran::of(command.current_dir(project(""))).with_status(0).stderr, "");
}

#[test]
fn isolation_scores_whole_games_as_the_rules_do() {
    let machines = [(Model::Zx81, 1), (Model::Ts1000, 2), (Model::Zx81, 16)];
    isolation::plays_whole_games("tapes/isolation.toml", &machines);
}

#[test]
fn isolations_first_grey_man_depends_on_when_the_player_starts() {
    let waits = (0..40).map(|step| 0.5 + 0.02 * f64::from(step));
    let men: BTreeSet<_> = waits.map(isolation::first_man).collect();
    assert!(men.len() >= 20, "{men:?}");
}

/// A copy of the games' sources and of the recipe for Hyperchess.
fn sources() -> Sandbox {
    let sandbox = Sandbox::default();
    for path in ["basic", "z80src", "tapes/hyperchess.toml"] {
        sandbox.copy(&project(path), path);
    }
    sandbox
}

fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    assert!(sandbox.text(file).contains(old));
    sandbox.write(file, sandbox.text(file).replacen(old, new, 1));
}

#[test]
fn editing_a_picture_changes_the_tape() {
    let sandbox = sources();
    sandbox.ok("build -o before.tap");
    edit(&sandbox, "z80src/hyperchess/pictures.asm", "...###..........", "..####..........");
    sandbox.ok("build -o after.tap");
    let (before, after) = (sandbox.read("before.tap"), sandbox.read("after.tap"));
    assert!(before.len() == after.len() && before != after);
}

#[test]
fn a_routine_that_outgrows_its_slot_fails_the_build_and_leaves_the_tape() {
    let sandbox = sources();
    sandbox.ok("build -o game.tap");
    let before = sandbox.read("game.tap");
    let pip = "sweep TONE, 523, 523, 35, 14, 12\n";
    edit(&sandbox, "z80src/hyperchess/effects.asm", pip, &format!("{pip} {pip}"));
    let error = sandbox.fails("build -o game.tap");
    assert!(
        error.contains("`move_effect` outgrows its region") && error.contains("effects.asm:"),
        "{error}"
    );
    assert!(sandbox.read("game.tap") == before);
}
