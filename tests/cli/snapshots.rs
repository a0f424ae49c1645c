//! Snapshots, through each command that reads or writes one.

use zxforge_testkit::{Ran, Sandbox};

const COUNTER: &str = "10 LET n=0\n20 PRINT AT 0,0;\"n=\";n: PAUSE 0: LET n=n+1: GO TO 20\n";
/// It turns the border red, and counts interrupts in mode 2.
const GAME: &str = "
        device zxspectrum48
        org $8000
start:  ld a,2
        out ($FE),a
        ld a,$90
        ld i,a
        im 2
        ei
idle:   halt
        jr idle
tick:   ld hl,count
        inc (hl)
        ei
        ret
count:  db 0
        org $90FF
        dw tick
        savesna \"game.sna\",start
";

#[test]
fn a_run_goes_on_from_its_snapshot_in_each_format() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", COUNTER);
    for (machine, formats) in
        [("zx48", "sna z80 szx"), ("zx128", "sna z80 szx"), ("ts2068", "z80 szx")]
    {
        for format in formats.split(' ') {
            sandbox.ok(&format!("run a.bas -m {machine} -k aa -s 1 --snapshot a.{format}"));
            let ran = sandbox.run(&format!("run a.{format} -k a -s 1")).with_status(0);
            assert!(ran.stdout.starts_with("n=3\n") && ran.stderr.is_empty(), "{machine}: {ran:?}");
            let listing = sandbox.ok(&format!("list a.{format} --variables"));
            assert!(listing.contains("PAUSE 0") && listing.contains("# n = 2"), "{listing}");
        }
    }
    assert!(sandbox.fails("run a.szx -m zx48").contains("a snapshot of a TS2068, and a 48K"));
    assert!(sandbox.fails("convert a.szx -o b.sna").contains("cannot hold a TS2068"));
    assert!(sandbox.fails("run -m zx81 --snapshot b.z80").contains("cannot hold a ZX81"));
}

#[test]
fn a_128k_goes_on_from_a_48ks_snapshot_and_from_its_own_editor() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "10 LET n=41");
    for machine in ["zx48", "zx128"] {
        sandbox.ok(&format!("run a.bas -m {machine} --snapshot a.z80"));
        let screen = sandbox.ok("run a.z80 -m zx128 -c PRINT(n+1)");
        assert!(screen.contains("42\n"), "{machine}: {screen}");
    }
}

#[test]
fn a_snapshot_keeps_a_cartridge() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", COUNTER);
    sandbox.write("a.toml", "machine = 'ts2068'\n[[file]]\nbasic = 'a.bas'\ncartridge = 'dock'");
    sandbox.ok("run a.toml -k a -s 1 --snapshot a.szx");
    assert!(sandbox.ok("run a.szx -k a -s 1").starts_with("n=2\n"));
    assert!(sandbox.ok("info a.szx").contains("DOCK"));
    assert!(sandbox.fails("convert a.szx -o a.z80").contains("cannot hold a cartridge"));
}

#[test]
fn savesna_makes_a_file_and_is_what_its_source_runs_as() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", GAME);
    sandbox.ok("asm a.asm");
    sandbox.ok("asm a.asm -o b.z80");
    sandbox.ok("convert b.z80 -o b.sna");
    assert!(sandbox.read("b.sna") == sandbox.read("game.sna"));
    let info = sandbox.ok("info game.sna");
    assert!(info.starts_with("SNA of a 48K Spectrum\n") && info.contains("PC $8000"), "{info}");
    assert!(sandbox.ok("info b.z80 --json").contains("\"PC\": 32768"));

    let script = |file, tick, count| {
        format!("load {file}\nwait routine {tick}\nlimit 0.1 s\nexpect byte {count} - 1 = $C9\n")
    };
    sandbox.write("a.zxtest", script("a.asm", "tick", "count"));
    sandbox.write("b.zxtest", script("b.z80", "$800E", "$8014"));
    sandbox.ok("test a.zxtest b.zxtest");

    sandbox.ok("run a.asm -s 1 --snapshot c.szx");
    let source = sandbox.ok("disasm c.szx");
    assert!(source.contains("halt") && source.contains("inc (hl)") && !source.contains("im 2"));
    assert!(sandbox.ok("disasm c.szx --entry 32768").contains("im 2"));
    assert!(sandbox.fails("list c.szx").contains("holds no BASIC"));
}

#[test]
fn building_a_snapshot_needs_no_rom() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", GAME);
    sandbox.write("b.asm", " include <zx128>\n ret");
    let without_roms = |arguments| {
        let mut command = sandbox.command(arguments);
        for name in ["ZXFORGE_ROMS", "HOME", "XDG_DATA_HOME"] {
            command.env(name, sandbox.path("nothing"));
        }
        Ran::of(&mut command).with_status(0)
    };
    assert_eq!(without_roms("asm b.asm -o b.szx").stderr, "");
    without_roms("asm a.asm");
    assert_eq!(sandbox.read("game.sna").len(), 49_179);
}

#[test]
fn its_screen_can_be_taken_out_and_no_tape_can_be_made_of_it() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "10 POKE 16384,129: PAUSE 0");
    sandbox.ok("run a.bas -m zx128 -s 1 --snapshot a.z80");
    sandbox.ok("convert a.z80 -o a.scr");
    sandbox.ok("convert a.z80 -o a.png");
    assert_eq!((sandbox.read("a.scr")[0], sandbox.read("a.scr").len()), (129, 6912));
    assert!(sandbox.fails("convert a.z80 -o a.tap").contains("no tape can be made"));
    assert!(sandbox.fails("convert a.bas -o b.z80").contains("run --snapshot"));
    assert!(sandbox.run("convert a.z80 -o b.szx --raw").stderr.contains("`--raw` does nothing"));
    assert!(sandbox.run("disasm a.z80 --block 9").stderr.contains("6 (page 7)"));
}

#[test]
fn damage_is_given_with_its_offset() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", GAME);
    for name in ["a.sna", "a.z80", "a.szx"] {
        sandbox.ok(&format!("asm a.asm -o {name}"));
        sandbox.write(name, &sandbox.read(name)[..100]);
        let error = sandbox.fails(&format!("run {name}"));
        assert!(error.contains("at offset 100, the snapshot is cut short"), "{error}");
    }
}

#[test]
fn a_new_project_keeps_snapshots_out_of_git_but_no_source() {
    let sandbox = Sandbox::default();
    sandbox.ok("new game -m zx48");
    let ignored = sandbox.text("game/.gitignore");
    assert!(ignored.contains("*.szx\n") && !ignored.contains("*.z80"), "{ignored}");
}
