//! The assembler beside rasm, pasmo and sjasmplus, on a generated source that all four read alike.

use crate::measure::side_by_side;
use std::fs::File;
use std::process::Command;
use zxforge_testkit::{Need, Sandbox, shared, zxforge_path};

/// Each assembler's arguments, to make `out.bin` of `in.asm`.
const OURS: (&str, &str) = ("zxforge", "asm in.asm -o out.bin");
const PEERS: [(&str, &str); 3] = [
    ("rasm", "in.asm -ob out.bin"),
    ("pasmo", "in.asm out.bin"),
    ("sjasmplus", "--nologo --raw=out.bin in.asm"),
];

pub fn run() {
    if let Some(lack) = [Need::Shared, Need::Program("python3")].into_iter().find_map(Need::lack) {
        return println!("skipped, as the source cannot be generated: {lack}");
    }
    let mut assemblers = vec![OURS];
    for peer in PEERS {
        match Need::Program(peer.0).lack() {
            Some(lack) => println!("left out: {lack}"),
            None => assemblers.push(peer),
        }
    }
    println!("| Lines | Assembler | CPU time | Per line | Ratio | Peak memory |");
    println!("|---|---|---|---|---|---|");
    compare(30_000, &assemblers, 31);
    // rasm's time grows with the square of the number of constants.
    assemblers.retain(|&(name, _)| name != "rasm");
    compare(100_000, &assemblers, 7);
    compare(200_000, &assemblers, 7);
}

fn compare(lines: u32, assemblers: &[(&str, &str)], rounds: usize) {
    let sandbox = Sandbox::default();
    let mut generator = Command::new("python3");
    generator.arg(shared("bench/asm_source.py")).arg(lines.to_string());
    assert!(
        generator.stdout(File::create(sandbox.path("in.asm")).unwrap()).status().unwrap().success()
    );

    let command = |&(name, arguments): &(&str, &str)| {
        let mut command = Command::new(if name == OURS.0 { zxforge_path() } else { name.into() });
        command.args(arguments.replace("out.bin", &format!("{name}.bin")).split(' '));
        command.current_dir(sandbox.path(""));
        command
    };
    let usages = side_by_side(&mut assemblers.iter().map(command).collect::<Vec<_>>(), rounds);

    for (&(name, _), usage) in assemblers.iter().zip(&usages) {
        assert!(
            sandbox.read(format!("{name}.bin")) == sandbox.read("zxforge.bin"),
            "{name} made other bytes"
        );
        println!(
            "| {lines} | {name} | {:.1} ms | {} ns | {:.1} | {:.1} MiB |",
            usage.cpu.as_secs_f64() * 1000.0,
            (usage.cpu / lines).as_nanos(),
            usage.cpu.div_duration_f64(usages[0].cpu),
            usage.peak_bytes as f64 / f64::from(1 << 20),
        );
    }
}
