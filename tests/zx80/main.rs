//! Tests that run the ZX80's ROM, which no package holds. Without it they are skipped.

#[path = "../cli/assembler/machines.rs"]
mod assembler;
#[allow(dead_code, reason = "the rest is for the Spectrums")]
#[path = "../cli/basic/edges.rs"]
mod edges;
#[path = "../cli/basic/editor/mod.rs"]
mod editor;
#[path = "../cli/recipes/packaging.rs"]
mod packaging;
#[allow(dead_code, reason = "the rest is for the Spectrums")]
#[path = "../cli/basic/roms.rs"]
mod roms;
#[allow(dead_code, reason = "the rest is for the Spectrums")]
#[path = "../cli/debugger/sessions.rs"]
mod sessions;
#[allow(dead_code, reason = "the rest is for the Spectrums")]
#[path = "../cli/recipes/shipped.rs"]
mod shipped;

mod emulator;

use std::process::ExitCode;
use zxforge_model::Model;
use zxforge_testkit::{Need, Suite};

fn main() -> ExitCode {
    let mut suite = Suite::default();
    suite.add("assembler::wrapped_code_runs", &[Need::Zx80Rom], || {
        assembler::wrapped_code_runs(Model::Zx80, "a.o");
    });
    suite.add("basic::the_editor_agrees", &[Need::Zx80Rom], || {
        editor::agrees_with_the_rom(Model::Zx80, 300);
    });
    suite.add("basic::keywords_are_the_roms", &[Need::Zx80Rom], || {
        roms::keywords_match(Model::Zx80);
    });
    suite.add("basic::variables_are_read", &[Need::Zx80Rom], || {
        roms::variables_are_read(Model::Zx80);
    });
    suite.add("basic::constants_are_the_roms", &[Need::Zx80Rom], || {
        roms::constants_match(Model::Zx80);
    });
    suite.add("basic::room_is_exact", &[Need::Zx80Rom], || edges::programs_and_arrays(Model::Zx80));
    suite.add("tapes::wrapped_code_returns", &[Need::Zx80Rom], || {
        packaging::wrapped_code_returns(Model::Zx80);
    });
    suite.add("tapes::isolation_loads_as_pulses", &[Need::Zx80Rom], || {
        shipped::loads_as_pulses("isolation-zx80", Model::Zx80, "wav");
    });
    suite.add("debugger::steps_into_a_rem", &[Need::Zx80Rom], || {
        sessions::steps_into_a_rem("zx80", "USR(@start)");
    });
    emulator::add_to(&mut suite);
    suite.run()
}
