//! The emulator's own checks, and the game.

#[path = "../cli/emulator/any_machine.rs"]
mod any_machine;
#[path = "../cli/games/isolation.rs"]
mod isolation;

use zxforge_model::Model;
use zxforge_testkit::{Need, Ran, Sandbox, Suite, project};

type Check = fn(Model);

const CHECKS: [(&str, Check); 9] = [
    ("every_character_can_be_typed", any_machine::every_character_can_be_typed_and_read_back),
    ("block_graphics", any_machine::block_graphics_look_like_their_unicode_names),
    ("what_is_saved_loads_again", any_machine::what_is_saved_loads_again),
    ("a_report_is_given_in_words", any_machine::a_report_is_given_in_words),
    ("a_string_can_be_resized", any_machine::a_string_can_be_resized),
    ("each_size_and_rate_works", any_machine::each_size_and_rate_works),
    ("a_breakpoint_changes_nothing", any_machine::a_breakpoint_anywhere_changes_nothing),
    ("isolation_scores_whole_games", |model| {
        isolation::plays_whole_games(
            "tapes/isolation-zx80.toml",
            &[(model, 1), (model, 1), (model, 16)],
        );
    }),
    ("isolation_passes_its_script", |_| {
        let mut command = Sandbox::default().command("test tests/games/isolation/zx80.zxtest");
        assert!(
            Ran::of(command.current_dir(project("")))
                .with_status(0)
                .stdout
                .ends_with(" 0 failed\n")
        );
    }),
];

pub fn add_to(suite: &mut Suite) {
    for (name, check) in CHECKS {
        suite.add(&format!("emulator::{name}"), &[Need::Zx80Rom], move || check(Model::Zx80));
    }
}
