//! What it costs to be watched for crashes, and to be debugged.

use crate::measure::side_by_side;
use cpu_time::ThreadTime;
use std::fs::File;
use std::path::Path;
use std::process::Command;
use zxforge_debug::{Console, Debugger, Direction, Motion, Sentry, Stop};
use zxforge_machine::{Driver, Watcher};
use zxforge_project::{Debugging, LaunchOptions, Project};
use zxforge_source::{MemoryFiles, Sources};
use zxforge_testkit::{Sandbox, StockRoms, seconds, zxforge_path};

const ROUNDS: usize = 9;
/// In seconds of the machine's time.
const WATCHED: f64 = 60.0;
const DEBUGGED: f64 = 10.0;
const STEPS_BACK: usize = 100;

const BASIC: &str =
    "10 LET N=0\n15 LET A=0\n16 LET B=0\n20 LET N=N+1\n30 PRINT AT 0,0;N,SIN N*SQR N\n40 GOTO 20\n";
/// It never rests, and is all calls and writes.
const CODE: &str = " org 32768\nstart: ld hl,40000\n ld b,0\n.next: push bc\n call bump\n pop bc\n djnz .next\n jr start\n\
                    bump: ld a,(hl)\n add a,b\n ld (hl),a\n inc hl\n ret\n";
/// Each kind is among them, and none is ever set off.
const WATCHPOINTS: [&str; 10] = [
    "watch 30000",
    "watch 30010, 2",
    "watch 30100, 256",
    "watch 31000",
    "watch 31002",
    "rwatch 31004",
    "awatch 31006, 8",
    "awatch port 31",
    "watch basic.a",
    "watch basic.b",
];

pub fn run() {
    println!(
        "| Program | Speed when watched for crashes | With history and ten watchpoints | A step back: median, worst | Ten minutes |"
    );
    println!("|---|---|---|---|---|");
    for (title, machine, name, source) in [
        ("BASIC on a 48K", "zx48", "a.bas", BASIC),
        ("BASIC on a 128K", "zx128", "a.bas", BASIC),
        ("BASIC on a ZX81 in SLOW", "zx81", "a.bas", BASIC),
        ("Z80 on a TS2068", "ts2068", "a.asm", CODE),
    ] {
        let header = if name == "a.bas" {
            format!("#machine {machine}")
        } else {
            format!(" include <{machine}>")
        };
        let source = format!("{header}\n{source}");
        let mut debugger = start(name, &source);
        let watched = speed_when_watched(&debugger);
        let speed = speed_with_watchpoints(&mut debugger);
        let (median, worst) = steps_back(&mut debugger);
        let megabytes = memory_for_ten_minutes(name, &source);
        println!(
            "| {title} | {:.0}% | {speed:.0} times real | {median:.0} ms, {worst:.0} ms | {megabytes} MB |",
            100.0 * watched
        );
    }
}

fn start(name: &str, source: &str) -> Debugger {
    let (files, mut sources, mut messages) =
        (MemoryFiles::default().with(name, source), Sources::default(), Vec::new());
    let runnable = Project::new(&files, &mut sources, &mut messages)
        .open(Path::new(name), &LaunchOptions::default());
    let mut debugger = Debugging::start(&runnable.unwrap(), &StockRoms, "").unwrap().0.debugger;
    run_for(&mut debugger, 1.0);
    debugger
}

fn run_for(debugger: &mut Debugger, time: f64) {
    debugger.settings.limit = Some(seconds(time));
    debugger.go(&Motion::Continue, Direction::Forward).unwrap();
    let stop = debugger.run_to_stop();
    assert!(matches!(stop, Stop::TimeUp(_)), "{stop}");
}

fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// As a part of the speed of a machine that nobody watches.
fn speed_when_watched(debugger: &Debugger) -> f64 {
    fn time(mut driver: Driver<impl Watcher>) -> f64 {
        cpu_seconds(|| driver.run_for(seconds(WATCHED)))
    }
    let mut plain = zxforge_testkit::boot_with(debugger.machine().setup());
    plain.machine.restore_state(&debugger.machine().save_state()).unwrap();
    let mut wired = plain.clone();
    let sentry = Sentry::new(debugger.symbols().info().clone().into(), &mut wired.machine);
    let wired = wired.watched(sentry);
    median((0..ROUNDS).map(|_| time(plain.clone()) / time(wired.clone())).collect())
}

fn speed_with_watchpoints(debugger: &mut Debugger) -> f64 {
    for command in WATCHPOINTS {
        Console::default().obey(command, debugger).unwrap();
    }
    median((0..ROUNDS).map(|_| DEBUGGED / cpu_seconds(|| run_for(debugger, DEBUGGED))).collect())
}

/// In milliseconds, from moments that are spread between the checkpoints.
fn steps_back(debugger: &mut Debugger) -> (f64, f64) {
    let step = |_| {
        run_for(debugger, 0.37);
        debugger.go(&Motion::Step, Direction::Backward).unwrap();
        1000.0 * cpu_seconds(|| assert!(matches!(debugger.run_to_stop(), Stop::Arrived)))
    };
    let times: Vec<_> = (0..STEPS_BACK).map(step).collect();
    (median(times.clone()), times.into_iter().fold(0.0, f64::max))
}

/// The peak of the whole program, when it has run for twelve.
fn memory_for_ten_minutes(name: &str, source: &str) -> u64 {
    let sandbox = Sandbox::default();
    sandbox.write(name, source);
    sandbox.write("commands", "set limit 720\ncontinue\n");
    let mut command = Command::new(zxforge_path());
    command.args(["debug", name]).current_dir(sandbox.path(""));
    command.stdin(File::open(sandbox.path("commands")).unwrap());
    side_by_side(&mut [command], 1)[0].peak_bytes / 1_000_000
}
