//! Compiled BASIC beside the ROM, and beside Boriel's compiler, in the machines' own time.

use crate::measure::side_by_side;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use zxforge_build::Image;
use zxforge_machine::{Event, Loading};
use zxforge_model::Computer::{self, Ts2068, Zx48, Zx81};
use zxforge_testkit::{Need, Sandbox, boot, seconds, shared, zxforge_path};

const REFERENCE: [&str; 8] =
    ["sieve", "loops", "bubble", "strings", "anim", "plot", "mandel", "queens"];

macro_rules! programs {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("programs/", $name, ".bas")))),+] };
}

/// Nothing was tuned for these, and they have never been profiled.
const UNSEEN: [(&str, &str); 6] =
    programs!("routes", "factors", "checksum", "magic", "savings", "pascal");

/// These were profiled, beside the reference programs.
const OTHERS: [(&str, &str); 10] = programs!(
    "life",
    "matrix",
    "knight",
    "heat",
    "words",
    "digits",
    "factorial",
    "dice",
    "calendar",
    "table"
);

pub fn run() {
    if let Some(lack) = Need::Shared.lack() {
        return println!("skipped: {lack}");
    }
    let boriel = Need::Program("zxbc").lack();
    let rows = REFERENCE.map(|name| {
        let source = std::fs::read_to_string(shared(&format!("bench/basic/{name}.bas"))).unwrap();
        let (interpreted, mut ratios) = measure(&source, &for_zx81(name, &source));
        ratios
            .extend(boriel.is_none().then(|| interpreted.seconds / by_boriel(name, &interpreted)));
        (name, interpreted.seconds, ratios)
    });
    print_table(&rows);
    boriel.inspect(|lack| println!("\nBoriel's was skipped: {lack}"));
    for programs in [&OTHERS[..], &UNSEEN] {
        let row = |&(name, source)| {
            let (interpreted, ratios) = measure(source, source);
            (name, interpreted.seconds, ratios)
        };
        println!();
        print_table(&programs.iter().map(row).collect::<Vec<_>>());
    }
    size_and_time();
}

fn print_table(rows: &[(&str, f64, Vec<f64>)]) {
    let columns = rows[0].2.len();
    let headings = &["48K", "TS2068", "ZX81", "Boriel, 48K"][..columns];
    let cells =
        |ratios: &[f64]| ratios.iter().map(|it| format!("{it:.1}")).collect::<Vec<_>>().join(" | ");
    println!(
        "| Program | 48K's ROM, s | {} |\n|---|---|{}",
        headings.join(" | "),
        "---|".repeat(columns)
    );
    for (name, interpreted, ratios) in rows {
        println!("| {name} | {interpreted:.1} | {} |", cells(ratios));
    }
    let mean = |column: usize| {
        (rows.iter().map(|row| row.2[column].ln()).sum::<f64>() / rows.len() as f64).exp()
    };
    println!("| geometric mean | | {} |", cells(&(0..columns).map(mean).collect::<Vec<_>>()));
}

struct Run {
    seconds: f64,
    /// All but the report.
    rows: Vec<String>,
}

/// The 48K's interpreted run, and how many times as fast each machine's compiled one is.
fn measure(source: &str, zx81_source: &str) -> (Run, Vec<f64>) {
    let mut runs =
        [(Zx48, source), (Ts2068, source), (Zx81, zx81_source)].map(|(computer, source)| {
            let sandbox = Sandbox::default();
            sandbox.write("a.bas", format!("#autostart 1\n1 CLS\n{source}"));
            let [interpreted, compiled] = ["tokenize", "compile"].map(|command| {
                sandbox.ok(&format!("{command} a.bas -m {} -o a.tzx", computer.id()));
                time(computer, &sandbox, "a.tzx")
            });
            assert_eq!(compiled.rows, interpreted.rows);
            (interpreted.seconds / compiled.seconds, Some(interpreted))
        });
    (runs[0].1.take().unwrap(), runs.iter().map(|it| it.0).collect())
}

/// From the last block's being loaded to the report.
fn time(computer: Computer, sandbox: &Sandbox, name: &str) -> Run {
    let tape = Image::read(Path::new(name), &sandbox.read(name)).unwrap().tape;
    let mut driver = boot(computer);
    driver.begin_loading(tape, Loading::Instant).unwrap();
    let mut loaded = None;
    let has_stopped = |machine: &zxforge_machine::Machine, event| {
        loaded = if event == Event::Loading { Some(machine.now()) } else { loaded };
        loaded.is_some() && matches!(event, Event::Stopped(_))
    };
    driver.wait(seconds(5000.0), has_stopped).unwrap();
    let elapsed = driver.machine.since(loaded.unwrap()).as_secs_f64();
    driver.run_for(seconds(0.2));
    let screen = driver.machine.screen();
    Run { seconds: elapsed, rows: (0..22).map(|row| screen.row_text(row)).collect() }
}

/// Its seconds, on a version of the program that has been given types.
fn by_boriel(name: &str, interpreted: &Run) -> f64 {
    let sandbox = Sandbox::default();
    let mut command = Command::new("zxbc");
    command.args("--sinclair -O2 -D SCREEN_Y_OFFSET=16 -f tap -B -a -o a.tap".split(' '));
    command.arg(shared(&format!("bench/basic/boriel/{name}.bas"))).current_dir(sandbox.path(""));
    assert!(command.output().unwrap().status.success());
    let run = time(Zx48, &sandbox, "a.tap");
    let end = interpreted.rows.iter().position(|row| row.starts_with("END")).unwrap();
    let answer = interpreted.rows[end - 1].split(' ').next().unwrap();
    assert!(run.rows.iter().any(|row| row.starts_with(answer)), "Boriel's {name} is wrong");
    run.seconds
}

/// A statement to a line, with no colours, and a sieve that fits in 16K.
fn for_zx81(name: &str, source: &str) -> String {
    if name == "plot" {
        return include_str!("programs/zx81_plot.bas").into();
    }
    let source = source.replace(" INK 2;", "").replace("4000", "2000").to_uppercase();
    let mut version = String::new();
    for (number, text) in source.lines().filter_map(|line| line.split_once(' ')) {
        let number: usize = number.parse().unwrap();
        let text = match text.split_once(" THEN ").filter(|(_, then)| then.contains(": ")) {
            Some((test, then)) => {
                format!("IF NOT ({}) THEN GOTO {}: {then}", &test[3..], number + 9)
            }
            None => text.into(),
        };
        for (number, statement) in (number..).zip(text.split(": ")) {
            let _ = writeln!(version, "{number} {statement}");
        }
    }
    version
}

fn size_and_time() {
    let sandbox = Sandbox::default();
    sandbox.write("hi.bas", "10 PRINT \"HI\"\n");
    sandbox.copy(&shared("listings/hyperchess-1984.bas"), "hyperchess.bas");
    println!("\n| Program, for a TS2068 | Tape | CPU time |\n|---|---|---|");
    for name in ["hi", "hyperchess"] {
        let mut command = Command::new(zxforge_path());
        command.args(format!("compile {name}.bas -m ts2068 -o {name}.tap").split(' '));
        command.current_dir(sandbox.path(""));
        let milliseconds = side_by_side(&mut [command], 11)[0].cpu.as_secs_f64() * 1000.0;
        let bytes = sandbox.read(format!("{name}.tap")).len();
        println!("| {name} | {bytes} | {milliseconds:.0} ms |");
    }
}
