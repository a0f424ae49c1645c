//! Recovery of worn and real recordings beside `audio2tape` and `tzxwav`, and the turbo loaders' margins.

#[path = "../../../../tests/cli/recipes/fast81.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod fast81;
#[path = "../../../../tests/cli/recipes/shipped.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod shipped;
#[path = "../../../../tests/cli/recipes/speed.rs"]
mod speed;
#[path = "../../../tape/tests/tape/wear.rs"]
mod wear;

use crate::measure::side_by_side;
use std::process::Command;
use wear::{NONE, USUAL, Wear};
use zxforge_model::Model;
use zxforge_testkit::{Need, Sandbox, boot, zxforge_path};
use zxtape::{Block, Format, Header, Packet, Tape};

const FILES: u64 = 3;

const WEARS: [(&str, Wear); 12] = [
    ("none", NONE),
    ("8 bits, 22 kHz", Wear { bits: 8, rate: 22_050, ..NONE }),
    ("24 bits, 96 kHz, stereo", Wear { bits: 24, rate: 96_000, gains: &[0.5, 0.5], ..NONE }),
    ("level 2%, offset 10%", Wear { gains: &[0.02], offset: 0.1, ..NONE }),
    ("hiss 14 dB down", Wear { hiss: 0.2, ..NONE }),
    ("hiss 3 dB down", Wear { hiss: 0.7, gains: &[0.2], ..NONE }),
    ("treble lost from 1.2 kHz", Wear { treble_hz: 1200.0, hiss: 0.02, ..NONE }),
    ("10% slow", Wear { speed: 0.9, ..NONE }),
    ("10% fast", Wear { speed: 1.1, ..NONE }),
    ("wow 3%", Wear { wow: 0.03, ..NONE }),
    ("a little of each", USUAL),
    ("a lot of each", Wear { hiss: 0.25, treble_hz: 2000.0, speed: 0.92, wow: 0.025, ..USUAL }),
];

pub fn run() {
    recovery();
    recordings();
    margin();
    zx81_margin();
}

/// The programs on the PATH that turn `a.wav` into `a.tzx`.
fn decoders(sandbox: &Sandbox) -> Vec<(&'static str, Command)> {
    let ours = ("zxforge", zxforge_path(), &["convert", "a.wav", "-o", "a.tzx"][..]);
    let peers = [("audio2tape", &["a.wav", "a.tzx"][..]), ("tzxwav", &["-o", "a.tzx", "a.wav"])];
    let present = peers.into_iter().filter(|(name, _)| {
        Need::Program(name).lack().inspect(|lack| println!("skipped: {lack}")).is_none()
    });
    let all =
        [ours].into_iter().chain(present.map(|(name, arguments)| (name, name.into(), arguments)));
    all.map(|(name, program, arguments)| {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(sandbox.path(""));
        (name, command)
    })
    .collect()
}

fn recovery() {
    let files = (0..FILES).flat_map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let data: Vec<u8> = (0..1000).map(|_| random.u8(..)).collect();
        Header::code(format!("file {seed}").as_bytes(), 1000, 32768).with_data(&data)
    });
    let tape: Tape = files.collect();
    let sandbox = Sandbox::default();
    let (names, mut commands): (Vec<_>, Vec<_>) = decoders(&sandbox).into_iter().unzip();
    println!("Blocks recovered exactly, of {}:\n", tape.blocks.len());
    println!("| Wear | {} |\n|---|{}", names.join(" | "), "---|".repeat(names.len()));
    for (name, wear) in WEARS {
        sandbox.write("a.wav", wear.record(&tape));
        let counts =
            commands.iter_mut().map(|command| recovered(&sandbox, command, &tape).to_string());
        println!("| {name} | {} |", counts.collect::<Vec<_>>().join(" | "));
    }
    sandbox.write("a.wav", NONE.record(&tape));
    let times = side_by_side(&mut commands, 3)
        .into_iter()
        .map(|usage| format!("{} ms", usage.cpu.as_millis()));
    println!(
        "| CPU time for {:.0?} of tape | {} |\n",
        tape.duration(),
        times.collect::<Vec<_>>().join(" | ")
    );
}

/// The whole blocks in each WAV file of the folder that `ZXFORGE_RECORDINGS` names.
fn recordings() {
    let Some(folder) = std::env::var_os("ZXFORGE_RECORDINGS") else {
        return println!("skipped: ZXFORGE_RECORDINGS names no folder of real recordings\n");
    };
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|it| it.extension() == Some("wav".as_ref())).collect();
    paths.sort();
    let sandbox = Sandbox::default();
    let (names, mut commands): (Vec<_>, Vec<_>) = decoders(&sandbox).into_iter().unzip();
    println!("| Recording | {} |\n|---|{}", names.join(" | "), "---|".repeat(names.len()));
    let is_whole =
        |block: &&Block| block.packet().map_or(block.rom_data().is_some(), Packet::is_intact);
    for path in paths {
        sandbox.copy(&path, "a.wav");
        let counts = commands.iter_mut().map(|command| {
            decoded(&sandbox, command).blocks.iter().filter(is_whole).count().to_string()
        });
        let name = path.file_name().unwrap().display();
        println!("| {name} | {} |", counts.collect::<Vec<_>>().join(" | "));
    }
    println!();
}

fn decoded(sandbox: &Sandbox, decoder: &mut Command) -> Tape {
    sandbox.write("a.tzx", []);
    decoder.output().unwrap();
    Tape::read(&sandbox.read("a.tzx"), Format::Tzx).unwrap_or_else(|damaged| damaged.salvaged)
}

fn recovered(sandbox: &Sandbox, decoder: &mut Command, tape: &Tape) -> usize {
    let theirs = decoded(sandbox, decoder);
    let found: Vec<_> = theirs.blocks.iter().filter_map(Block::packet).collect();
    tape.blocks.iter().filter_map(Block::packet).filter(|packet| found.contains(packet)).count()
}

fn margin() {
    println!("| Tape | Plays for | Loads |\n|---|---|---|");
    for (recipe, model) in shipped::TURBO_TAPES {
        for extension in ["tzx", "wav"] {
            let tape = shipped::built(recipe, extension);
            let margin = speeds_that_load(&tape, |tape| shipped::reaches_the_board(model, tape));
            println!("| {recipe}.{extension} | {:.1?} | {margin} |", tape.duration());
        }
    }
}

fn zx81_margin() {
    println!("\n| Tape | Plays for | At the ROM's speed | Loads on a ZX81 |\n|---|---|---|---|");
    for (length, speed) in [(8192, "cassette"), (15_800, "digital")] {
        let program = fast81::Program::noise(length, &format!("speed = '{speed}'"));
        let plain = program.plain();
        for extension in ["tzx", "wav"] {
            let tape = program.fast(extension);
            let margin = speeds_that_load(&tape, |it| fast81::holds(boot(Model::Zx81), it, &plain));
            let (fast, slow) = (tape.duration(), plain.duration());
            println!(
                "| {length} bytes, {speed}, {extension} | {fast:.1?} | {slow:.1?} | {margin} |"
            );
        }
    }
}

/// How far a deck may be off, in steps of 1%.
fn speeds_that_load(tape: &Tape, loads: impl Fn(Tape) -> bool) -> String {
    let loads_at = |percent: i32| loads(speed::at_speed(tape, 1.0 + f64::from(percent) / 100.0));
    let [slow, fast] = [-1, 1].map(|sign| (1..50).take_while(|step| loads_at(sign * step)).count());
    format!("-{slow}% to +{fast}%")
}
