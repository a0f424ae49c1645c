//! The tokenizer, which checks every line, beside zmakebas, which checks nothing.
//!
//! Starting a process takes longer than either, so the time for a one-line program is taken off.

use crate::measure::side_by_side;
use std::process::Command;
use zxforge_build::Part;
use zxforge_model::Model;
use zxforge_testkit::{Need, Sandbox, build_text, shared, zxforge_path};

const ROUNDS: usize = 501;
const PROGRAM_BYTES: usize = 36 << 10;

pub fn run() {
    if let Some(lack) = [Need::Shared, Need::Program("zmakebas")].into_iter().find_map(Need::lack) {
        return println!("skipped: {lack}");
    }
    let sandbox = Sandbox::default();
    sandbox.write("long.bas", long_program());
    sandbox.write("short.bas", "1 STOP\n");
    let tools = [
        ("zxforge", zxforge_path(), "tokenize SIZE.bas -m zx48 -o zxforge-SIZE.tap"),
        ("zmakebas", "zmakebas".into(), "-o zmakebas-SIZE.tap SIZE.bas"),
    ];
    let commands = tools.iter().flat_map(|(_, program, arguments)| {
        ["long", "short"].map(|size| {
            let mut command = Command::new(program);
            command.args(arguments.replace("SIZE", size).split(' ')).current_dir(sandbox.path(""));
            command
        })
    });
    let usages = side_by_side(&mut commands.collect::<Vec<_>>(), ROUNDS);
    let milliseconds: Vec<_> =
        usages.iter().map(|usage| usage.cpu.as_secs_f64() * 1000.0).collect();

    println!("| 36K of BASIC, text to TAP | Tape | CPU time | Start-up | Work | Ratio |");
    println!("|---|---|---|---|---|---|");
    for ((name, ..), &[whole, start]) in tools.iter().zip(milliseconds.as_chunks().0) {
        let (work, bytes) = (whole - start, sandbox.read(format!("{name}-long.tap")).len());
        let ratio = work / (milliseconds[0] - milliseconds[1]);
        println!(
            "| {name} | {bytes} | {whole:.2} ms | {start:.2} ms | {work:.2} ms | {ratio:.2} |"
        );
    }
}

/// The lines of the 1984 Hyperchess, over and over, numbered afresh.
fn long_program() -> String {
    let listing = std::fs::read_to_string(shared("listings/hyperchess-1984.bas")).unwrap();
    let bodies = listing.lines().filter_map(|line| {
        let (number, body) = line.trim_start().split_once(' ')?;
        number.parse::<u16>().is_ok().then_some(body)
    });
    let twice = bodies.clone().chain(bodies);
    let lines: Vec<_> =
        (1..).zip(twice).map(|(number, body)| format!("{number} {body}\n")).collect();
    let built = build_text(Model::Zx48, "long.bas", &lines.concat());
    let Part::Basic { program, .. } = &built.parts[0] else { unreachable!("it is BASIC") };
    let enough = program.lines.iter().position(|line| line.offset >= PROGRAM_BYTES);
    lines[..enough.expect("twice over, it is more than 36K")].concat()
}
