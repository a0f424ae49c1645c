//! Tests that run the ZX80's ROM, which no package holds. Without it they are skipped.

#[path = "../cli/basic/editor/mod.rs"]
mod editor;

use std::process::ExitCode;
use zxforge_model::Model;
use zxforge_testkit::{Need, Suite};

fn main() -> ExitCode {
    let mut suite = Suite::default();
    suite.add("basic::the_editor_agrees", &[Need::Zx80Rom], || {
        editor::agrees_with_the_rom(Model::Zx80, 300);
    });
    suite.run()
}
