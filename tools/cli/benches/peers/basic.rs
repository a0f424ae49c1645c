//! The tokenizer, which checks every line, beside zmakebas, which checks nothing.

use crate::measure::side_by_side;
use std::process::Command;
use zxforge_testkit::{Need, Sandbox, shared, zxforge_path};

const ROUNDS: usize = 501;

pub fn run() {
    if let Some(lack) = [Need::Shared, Need::Program("zmakebas")].into_iter().find_map(Need::lack) {
        return println!("skipped: {lack}");
    }
    let sandbox = Sandbox::default();
    sandbox.copy(&shared("listings/hyperchess-1984.bas"), "in.bas");
    let jobs = [
        ("zxforge", zxforge_path(), "tokenize in.bas -m ts2068 -o ours.tap"),
        ("zmakebas", "zmakebas".into(), "-o theirs.tap in.bas"),
    ];
    let mut commands = jobs.each_ref().map(|(_, program, arguments)| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(sandbox.path(""));
        command
    });
    let usages = side_by_side(&mut commands, ROUNDS);

    let expected = std::fs::read(shared("listings/hyperchess-1984.program")).unwrap();
    let tape = sandbox.read("ours.tap");
    assert!(tape[..tape.len() - 1].ends_with(&expected), "zxforge made the wrong bytes");

    println!("| Hyperchess (1984), text to TAP | CPU time | Ratio |");
    println!("|---|---|---|");
    for ((name, ..), usage) in jobs.iter().zip(&usages) {
        let ratio = usage.cpu.div_duration_f64(usages[0].cpu);
        println!("| {name} | {:.2} ms | {ratio:.2} |", usage.cpu.as_secs_f64() * 1000.0);
    }
}
