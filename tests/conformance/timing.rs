//! Contention, against Fuse: the same ROM must take both emulators the same number of T-states.

use std::process::Command;
use zxforge_machine::{Driver, Event, Machine, Rom, Setup};
use zxforge_model::Computer;
use zxforge_testkit::{Need, Sandbox, Suite, seconds};

pub fn add_to(suite: &mut Suite) {
    for computer in [Computer::Zx48, Computer::Zx128, Computer::Ts2068] {
        let needs = [Need::Program("fuse-sdl")];
        suite.add(&format!("timing::{}_agrees_with_fuse", computer.id()), &needs, move || {
            compare(computer)
        });
    }
}

/// Each is run thousands of times, so that it meets every part of a frame.
const WORKLOADS: [&str; 9] = [
    " ld a,($5000)",
    " ld hl,$5000\n inc (hl)\n ld ix,$7000\n rlc (ix+1)",
    " ld hl,$5000\n ld de,$6000\n ld bc,5\n ldir",
    " ld a,$C9\n ld ($7003),a\n ld hl,$0018\n ld ($7001),hl\n call $7001",
    " ld a,$40\n ld i,a\n add hl,hl\n inc de\n xor a\n ld i,a",
    " xor a\n out ($FE),a\n ld a,$40\n in a,($FE)",
    " ld a,$40\n in a,($FD)\n xor a\n in a,($FD)",
    " ld a,$40\n in a,($FF)\n xor a\n in a,($F4)",
    " ld bc,$43FD\n ld hl,$5000\n outi\n ini",
];

/// For the 128K: the same in a page that is contended and in one that is not, and its own ports.
const PAGED_WORKLOADS: [&str; 5] = [
    " ld bc,$7FFD\n ld a,3\n out (c),a\n ld hl,$D000\n inc (hl)\n xor a\n out (c),a\n inc (hl)",
    " ld bc,$7FFD\n exx\n ld a,c\n exx\n and $1F\n out (c),a\n push hl\n pop hl\n ld a,$C0\n in a,($FE)",
    " ld bc,$7FFD\n ld a,7\n out (c),a\n ld b,$FF\n out (c),a\n in a,(c)\n ld b,$BF\n out (c),a",
    " ld bc,$7FFD\n ld a,1\n out (c),a\n ld a,$C0\n ld i,a\n add hl,hl\n xor a\n ld i,a",
    " ld bc,$7FFD\n ld a,$21\n out (c),a\n xor a\n out (c),a\n ld a,($C000)",
];

const DONE: u16 = 0x1000;

fn compare(computer: Computer) {
    let (frame, fuse_name) = match computer {
        Computer::Zx128 => (70_908, "128"),
        Computer::Ts2068 => (58_688, "ts2068"),
        _ => (69_888, "48"),
    };
    let paged = if computer == Computer::Zx128 { &PAGED_WORKLOADS[..] } else { &[] };
    for workload in WORKLOADS.iter().chain(paged) {
        let sandbox = Sandbox::default();
        let source = format!(
            " di\n ld sp,0\n exx\n ld bc,3000\n exx\nagain:\n{workload}\n exx\n dec bc\n ld a,b\n or c\n exx\n jr nz,again\n \
             jp {DONE}\n org {DONE}\n jr $\n ds 16384-$"
        );
        sandbox.write("a.asm", source);
        sandbox.ok("asm a.asm -o a.bin");
        sandbox.write("exrom.bin", [0; 8192]);

        let image = match computer {
            Computer::Zx128 => sandbox.read("a.bin").repeat(2),
            Computer::Ts2068 => [sandbox.read("a.bin"), sandbox.read("exrom.bin")].concat(),
            _ => sandbox.read("a.bin"),
        };
        let mut driver =
            Driver::new(Machine::new(Setup::from(computer), Rom::Custom(&image)).unwrap());
        driver.machine.set_breakpoint(DONE, true);
        driver.wait(seconds(5.0), |_, event| event == Event::Breakpoint(DONE)).unwrap();

        let script = format!("break {DONE}\ncommands 1\nprint ula:tstates\nexit 0\nend");
        let mut fuse = Command::new("timeout");
        fuse.args([
            "-s",
            "KILL",
            "60",
            "fuse-sdl",
            "--no-sound",
            "--speed",
            "10000",
            "--machine",
            fuse_name,
        ]);
        for rom in ["--rom-48", "--rom-128-0", "--rom-128-1", "--rom-ts2068-0"] {
            fuse.args([rom, "a.bin"]);
        }
        fuse.args(["--rom-ts2068-1", "exrom.bin", "--debugger-command", &script]);
        fuse.env("SDL_VIDEODRIVER", "dummy")
            .env("HOME", sandbox.path(""))
            .current_dir(sandbox.path(""));
        let output = String::from_utf8(fuse.output().unwrap().stdout).unwrap();
        assert_eq!(
            output.lines().last(),
            Some(&*format!("{:#x}", driver.machine.now() % frame)),
            "{workload}"
        );
    }
}
