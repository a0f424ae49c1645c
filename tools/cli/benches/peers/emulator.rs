//! A BASIC loop on the 48K ROM: our whole machine, beside a bare loop on libz80ex.

use cpu_time::ThreadTime;
use std::fs::File;
use std::process::Command;
use zxforge_machine::{Cpu, Driver, Event, Loading};
use zxforge_model::Model;
use zxforge_testkit::{Sandbox, boot, build_text, seconds};

const FRAMES: u32 = 10_000;
const FRAME_T_STATES: u32 = 69_888;
const ROUNDS: usize = 9;

/// It counts its rounds at 50000, where the peer's loop looks too.
const PROGRAM: &str = "\
10 LET n=0
20 LET n=n+1: PRINT AT 0,0;n,SIN n*SQR n
30 POKE 50000,n-256*INT (n/256): POKE 50001,INT (n/256)
40 GO TO 20
";
const COUNTER: u16 = 50_000;

pub fn run() {
    let mut driver = boot(Model::Zx48);
    driver.start(build_text(Model::Zx48, "loop.bas", PROGRAM).tape, Loading::Instant).unwrap();
    driver.finish_typing();
    driver.wait(seconds(1.0), |_, event| event == Event::Line(20)).unwrap();

    let sandbox = Sandbox::default();
    let has_peer = compile_peer(&sandbox);
    sandbox.write("snapshot", snapshot(&driver));
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(time_ours(driver.clone()));
        theirs.extend(has_peer.then(|| time_peer(&sandbox)));
    }

    println!("| Core | Emulated MHz | Rounds of the loop |\n|---|---|---|");
    let ours = report("zxforge, with contention and picture", ours);
    if has_peer {
        println!("\nratio: {:.2}", ours / report("libz80ex, bare", theirs));
    } else {
        println!("\nleft out: libz80ex, which needs `cc` and the library's headers");
    }
}

fn compile_peer(sandbox: &Sandbox) -> bool {
    sandbox.write("peer.c", include_str!("z80ex_loop.c"));
    let compile = Command::new("cc")
        .args(["-O3", "peer.c", "-lz80ex", "-o", "peer"])
        .current_dir(sandbox.path(""))
        .output();
    compile.is_ok_and(|compiled| compiled.status.success())
}

fn snapshot(driver: &Driver) -> Vec<u8> {
    let cpu @ Cpu { bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, i, .. } =
        driver.machine.cpu;
    let words = [cpu.af(), bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, i.into()];
    [words.map(u16::to_le_bytes).concat(), driver.machine.peek_bytes(0, 0x10000)].concat()
}

/// CPU seconds, and how far the program got.
type Run = (f64, u16);

fn time_ours(mut driver: Driver) -> Run {
    let duration =
        seconds(f64::from(FRAMES * FRAME_T_STATES) / f64::from(driver.machine.clock_hz()));
    let start = ThreadTime::now();
    driver.run_for(duration);
    (start.elapsed().as_secs_f64(), driver.machine.peek_word(COUNTER))
}

fn time_peer(sandbox: &Sandbox) -> Run {
    let snapshot = File::open(sandbox.path("snapshot")).unwrap();
    let output = Command::new(sandbox.path("peer"))
        .arg(FRAMES.to_string())
        .stdin(snapshot)
        .output()
        .unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let (cpu_seconds, count) = output.trim().split_once(' ').unwrap();
    (cpu_seconds.parse().unwrap(), count.parse().unwrap())
}

/// Prints the median run, and gives its speed.
fn report(name: &str, mut runs: Vec<Run>) -> f64 {
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (cpu_seconds, count) = runs[runs.len() / 2];
    let mhz = f64::from(FRAMES * FRAME_T_STATES) / cpu_seconds / 1e6;
    println!("| {name} | {mhz:.0} | {count} |");
    mhz
}
