//! Our whole machine, beside a bare loop on libz80ex: BASIC and a game on the 48K, and a ZX81 alone.

use cpu_time::ThreadTime;
use std::fs::File;
use std::process::Command;
use zxforge_machine::{Cpu, Driver, Loading};
use zxforge_model::Model;
use zxforge_testkit::{Sandbox, boot, build_text, number_in, seconds};

const FRAMES: u32 = 10_000;
const FRAME_T_STATES: u32 = 69_888;
const ROUNDS: usize = 9;

/// It counts its rounds at 50000, as the game does, and the peer's loop looks there too.
const BASIC: &str = "\
10 LET n=0
20 LET n=n+1: PRINT AT 0,0;n,SIN n*SQR n
30 POKE 50000,n-256*INT (n/256): POKE 50001,INT (n/256)
40 GO TO 20
";
const COUNTER: u16 = 50_000;

const SLOW_BASIC: &str = "\
10 LET N=0
20 LET N=N+1
30 PRINT AT 0,0;N,SIN N*SQR N
40 GOTO 20
";

pub fn run() {
    let sandbox = Sandbox::default();
    let has_peer = compile_peer(&sandbox);
    println!("| Program | zxforge, MHz | Rounds | libz80ex, MHz | Rounds | Ratio |");
    println!("|---|---|---|---|---|---|");
    for (title, model, name, source) in [
        ("BASIC on a 48K", Model::Zx48, "loop.bas", BASIC),
        ("a game that waits on HALT", Model::Zx48, "sprites.asm", include_str!("sprites.asm")),
        ("BASIC on a ZX81 in SLOW", Model::Zx81, "loop.bas", SLOW_BASIC),
    ] {
        let mut driver = boot(model);
        driver.start(build_text(model, name, source).tape, Loading::Instant).unwrap();
        driver.run_for(seconds(1.0));
        sandbox.write("snapshot", snapshot(&driver));
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            ours.push(time_ours(driver.clone()));
            // The peer's loop has no ZX81's interrupts or picture.
            theirs.extend((has_peer && model == Model::Zx48).then(|| time_peer(&sandbox)));
        }
        let (mhz, rounds) = median(ours).expect("it has run");
        let beside = median(theirs).map_or("| |".into(), |(peers_mhz, peers_rounds)| {
            format!("{peers_mhz:.0} | {peers_rounds} | {:.2}", mhz / peers_mhz)
        });
        println!("| {title} | {mhz:.0} | {rounds} | {beside} |");
    }
    if !has_peer {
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
    let (time, machine) = (start.elapsed().as_secs_f64(), &driver.machine);
    match machine.model() {
        Model::Zx48 => (time, machine.peek_word(COUNTER)),
        _ => (time, number_in(machine, "N") as u16),
    }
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

/// The emulated MHz of the median run, and how far it got.
fn median(mut runs: Vec<Run>) -> Option<(f64, u16)> {
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let &(cpu_seconds, count) = runs.get(runs.len() / 2)?;
    Some((f64::from(FRAMES * FRAME_T_STATES) / cpu_seconds / 1e6, count))
}
