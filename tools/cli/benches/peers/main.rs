//! `make bench`: zxforge beside the peers on the `PATH`, in one run.
//!
//! Names on the command line pick benchmarks: `make bench ONLY=emulator`.

#[allow(dead_code, reason = "the rest is for the tests")]
#[path = "../../../../tests/cli/games/arena.rs"]
mod arena;
#[allow(dead_code, reason = "the rest is for the tests")]
#[path = "../../../../tests/cli/games/rules.rs"]
mod rules;

mod assembler;
mod basic;
mod compiler;
mod debugger;
mod editor;
mod emulator;
mod games;
mod measure;
mod opponent;
mod tape;
mod watch;

const BENCHMARKS: &[(&str, fn())] = &[
    ("assembler", assembler::run),
    ("basic", basic::run),
    ("compiler", compiler::run),
    ("tape", tape::run),
    ("emulator", emulator::run),
    ("debugger", debugger::run),
    ("editor", editor::run),
    ("games", games::run),
    ("opponent", opponent::run),
    ("watch", watch::run),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|want| want == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
