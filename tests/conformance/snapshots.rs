//! Snapshots against Fuse's `snapconv`, and against those that sjasmplus saves.

use std::process::Command;
use zxforge_media::snapshot::{Format, Origin, Snapshot};
use zxforge_testkit::{Need, Sandbox, Suite};

pub fn add_to(suite: &mut Suite) {
    let mut add = |name: &str, program, test: fn()| {
        suite.add(&format!("snapshots::{name}"), &[Need::Program(program)], test);
    };
    add("snapconv_reads_and_writes_the_same_machine", "snapconv", snapconv_agrees);
    add("savesna_gives_sjasmplus_s_bytes", "sjasmplus", sjasmplus_agrees);
}

const FORMATS: [(&str, Format); 3] =
    [("sna", Format::Sna), ("z80", Format::Z80), ("szx", Format::Szx)];

/// It leaves something different in each register, port and page.
const BUSY: &str = "
        org $8000
        di
        ld bc,$7FFD
        ld e,8
.page:  ld a,e
        xor $17
        and $17
        out (c),a
        ld ($C123),a
        dec e
        jr nz,.page
        ld bc,$FFFD
        out (c),c
        ld a,2
        out ($FE),a
        out (c),a
        out ($F5),a
        out ($F6),a
        ld b,$BF
        out (c),a
        ld i,a
        im 2
        ld ix,$1234
        jr $
";

fn run_peer(sandbox: &Sandbox, program: &str, arguments: &str) {
    let mut command = Command::new(program);
    let output = command.args(arguments.split(' ')).current_dir(sandbox.path("")).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Whatever it converts, we read as what we would have converted.
fn snapconv_agrees() {
    let sandbox = Sandbox::default();
    sandbox.write("busy.asm", BUSY);
    let read = |name: &str, format| {
        let mut snapshot = Snapshot::read(&sandbox.read(name), format).unwrap();
        snapshot.origin = Origin::default();
        snapshot
    };
    for machine in ["zx48", "zx48 --with ay,kempston", "zx128", "ts2068"] {
        let formats = &FORMATS[usize::from(machine == "ts2068")..];
        for (from, _) in formats {
            sandbox.ok(&format!("run busy.asm -m {machine} -s 0.31 --snapshot a.{from}"));
            for &(to, format) in formats {
                run_peer(&sandbox, "snapconv", &format!("a.{from} theirs.{to}"));
                sandbox.ok(&format!("convert a.{from} -o ours.{to}"));
                let [mut ours, mut theirs] =
                    ["ours", "theirs"].map(|it| read(&format!("{it}.{to}"), format));
                // It takes a 128K's SNA for a Pentagon's, whose frame is longer.
                if (machine, *from) == ("zx128", "sna") {
                    (ours.t_states, theirs.t_states) = (None, None);
                }
                // An SNA file has no AY, for which it then selects the last register but one.
                if *from == "sna" {
                    theirs.ports.ay_selected = ours.ports.ay_selected;
                }
                let parts = |it: &Snapshot| {
                    (it.computer(), it.registers, it.ports, it.t_states, it.add_ons)
                };
                assert_eq!(parts(&ours), parts(&theirs), "{machine}, {from} to {to}");
                assert!(ours == theirs, "the RAM of {machine}, {from} to {to}");
            }
        }
    }
}

fn sjasmplus_agrees() {
    let sources = [
        "zxspectrum48\n org $FF70\n db 1",
        "zxspectrum48,$7FFF\n org $8000\n ds 300,7",
        "zxspectrum48\n org $5D00\n ds 300,7",
        "zxspectrum48,-1",
        "zxspectrum128\n org $C000,3\n db $$\n page 5\n db $$",
        "zxspectrum128\n org $5D00\n ds 300,7\n mmu 3 n,3,$FFF0\n ds 20000,$$",
        "zxspectrum128,$FFFF\n mmu 1 3,2,$7FFF\n ds $4002,9",
    ];
    let sandbox = Sandbox::default();
    // This fetches the ROM, which has the letters for the graphics.
    sandbox.ok("run -m zx48 -s 0");
    for source in sources {
        sandbox.write("a.asm", format!(" device {source}\n savesna \"a.sna\",$8123\n"));
        run_peer(&sandbox, "sjasmplus", "a.asm");
        sandbox.ok("asm a.asm -o ours.sna");
        assert!(sandbox.read("a.sna") == sandbox.read("ours.sna"), "{source}");
    }
}
