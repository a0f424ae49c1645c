//! The commands see a file however the tape carries it.

use crate::recipes::{screen_after, tape};
use zxforge_model::Model;
use zxforge_testkit::Sandbox;
use zxtape::{Block, Format, Header, MemoryImage, Tape, Zx8x};

/// `ld a,2`, `out ($FE),a`, `ret`.
const CODE: &str = r"\{0x3E}\{2}\{0xD3}\{0xFE}\{0xC9}";

fn write_tzx(sandbox: &Sandbox, name: &str, blocks: impl IntoIterator<Item = Block>) {
    sandbox.write(name, Tape::from_iter(blocks).write(Format::Tzx).unwrap().bytes);
}

/// Makes `a.EXTENSION` of a program, and `direct.tzx`, a recording of that.
fn recorded(machine: &str, extension: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", text);
    sandbox.ok(&format!("tokenize a.bas -m {machine} -o a.{extension}"));
    sandbox.ok(&format!("convert a.{extension} -o a.wav"));
    sandbox.ok("convert a.wav -o direct.tzx --raw");
    sandbox
}

#[track_caller]
fn unpacks_and_builds_the_same(sandbox: &Sandbox, name: &str) -> String {
    let files = sandbox.ok(&format!("unpack {name} -o out --force"));
    assert_eq!(sandbox.run("build out/tape.toml").with_status(0).stderr, "");
    assert!(sandbox.read("out/tape.tzx") == sandbox.read(name));
    files.lines().find(|file| file.contains(".bas")).expect(&files).into()
}

#[test]
fn every_command_sees_into_a_direct_recording() {
    for (machine, extension) in [("zx48", "tap"), ("zx81", "p"), ("zx80", "o")] {
        let sandbox = recorded(machine, extension, &format!("1 REM {CODE}\n10 PRINT \"HI\""));
        assert!(sandbox.ok("list direct.tzx").ends_with("10 PRINT \"HI\"\n"), "{machine}");
        let info = sandbox.ok("info direct.tzx");
        assert!(
            info.lines().any(|row| row.starts_with("  =") && row.contains("program")),
            "{info}"
        );
        sandbox.ok(&format!("convert direct.tzx -o b.{extension}"));
        assert_eq!(sandbox.read(format!("b.{extension}")), sandbox.read(format!("a.{extension}")));
        let source = unpacks_and_builds_the_same(&sandbox, "direct.tzx");
        assert!(sandbox.text(source).contains("10 PRINT \"HI\""));
    }
}

#[test]
fn an_edit_to_a_file_that_was_spelt_out_takes_effect() {
    let sandbox = recorded("zx48", "tap", "10 PRINT \"HI\"");
    let spelt_out = tape(&sandbox, "a.tap").blocks.into_iter().flat_map(|block| {
        let data = block.packet().unwrap().0.to_vec().into();
        let tone = [Block::LoopStart(1600), Block::Tone { pulse: 2168, count: 2 }, Block::LoopEnd];
        let bits = Block::PureData { zero: 855, one: 1710, data, pause_ms: 900 };
        tone.into_iter().chain([Block::Pulses(vec![667, 735]), bits])
    });
    write_tzx(&sandbox, "spelt.tzx", spelt_out);
    let json: serde_json::Value =
        serde_json::from_str(&sandbox.ok("info spelt.tzx --json")).unwrap();
    assert_eq!(json["blocks"][4]["carries"][0]["file"]["name"], "a");
    let source = unpacks_and_builds_the_same(&sandbox, "spelt.tzx");
    sandbox.write(source, "10 PRINT 6*7");
    assert!(sandbox.run("build out/tape.toml").with_status(0).stderr.contains("ordinary blocks"));
    assert!(screen_after(Model::Zx48, tape(&sandbox, "out/tape.tzx")).contains("42\n"));
}

#[test]
fn damage_within_a_recording_is_an_error_unless_the_signal_is_only_copied() {
    let sandbox = recorded("zx48", "tap", &format!("10 REM {}", "long ".repeat(50)));
    let mut recording = tape(&sandbox, "direct.tzx");
    let Block::Direct { samples, .. } = &mut recording.blocks[0] else { unreachable!() };
    samples.bytes[44_100 * 19 / 16..][..100].fill(0);
    write_tzx(&sandbox, "bad.tzx", recording.blocks);
    for command in
        ["list bad.tzx", "info bad.tzx", "convert bad.tzx -o b.tap", "unpack bad.tzx -o u"]
    {
        let ran = sandbox.run(command).with_status(1);
        assert!(
            ran.stderr.contains("block 1 carries is damaged: its signal is lost at 9."),
            "{ran:?}"
        );
    }
    assert!(!sandbox.path("b.tap").exists());
    sandbox.fails("convert bad.tzx -o b.tap --keep-damaged");
    assert_eq!(tape(&sandbox, "b.tap").blocks.len(), 2);
    sandbox.ok("convert bad.tzx -o b.wav");
}

#[test]
fn bytes_after_what_the_rom_loads_are_kept_and_are_no_fault() {
    let sandbox = recorded("zx48", "tap", "10 PRINT \"HI\"");
    let longer = tape(&sandbox, "a.tap").blocks.into_iter().map(|block| Block::Standard {
        data: [block.packet().unwrap().0, &[1, 2]].concat(),
        pause_ms: 1000,
    });
    write_tzx(&sandbox, "long.tzx", longer);
    assert!(sandbox.ok("list long.tzx").ends_with("10 PRINT \"HI\"\n"));
    let info = sandbox.run("info long.tzx").with_status(0);
    assert!(info.stderr.is_empty() && !info.stdout.contains("WRONG"), "{info:?}");
    let source = unpacks_and_builds_the_same(&sandbox, "long.tzx");
    sandbox.write(source, "10 PRINT 6*7: REM longer now");
    sandbox.ok("build out/tape.toml");
    assert!(screen_after(Model::Zx48, tape(&sandbox, "out/tape.tzx")).contains("42\n"));
}

#[test]
fn code_in_a_rem_is_disassembled_where_it_lies() {
    for (machine, extension, text, address) in [
        ("zx48", "tap", "1 REM CODE\n2 RANDOMIZE USR 23760", 23760),
        ("ts2068", "tap", "1 REM CODE\n2 RANDOMIZE USR 26715", 26715),
        ("zx48", "tap", "1 REM by me\n2 RANDOMIZE USR VAL \"23771\"\n3 REM CODE", 23760 + 26),
        ("zx48", "tap", "1 REM CODE\n2 RANDOMIZE USR (5+PEEK 23635+256*PEEK 23636)", 23760),
        ("zx81", "p", "1 CLS\n2 REM CODE\n3 RAND USR 16520", 16520),
        ("zx80", "o", "1 CLS\n2 REM CODE\n3 RANDOMISE USR(16431)", 16431),
    ] {
        let text = text.replace("CODE", CODE).replace("23771", &address.to_string());
        let sandbox = recorded(machine, extension, &text);
        let source = sandbox.ok("disasm direct.tzx").to_lowercase();
        let words: Vec<_> = source.split_whitespace().collect();
        let has = |wanted: &[&str]| words.windows(wanted.len()).any(|it| it == wanted);
        assert!(has(&["org", &format!("${address:04x}")]) && has(&["ret"]), "{text}\n{source}");
    }
    let remark = recorded("zx48", "tap", "1 REM \\{16}\\{2}only words\n2 POKE USR \"a\",1");
    assert!(remark.fails("disasm a.tap").contains("has no code"));
}

#[test]
fn a_program_whose_pointers_have_other_uses_comes_back_and_lists() {
    let mut file = MemoryImage::new(Zx8x::Zx81, b"\0\x01\x02\0\xE3\x76".into()).to_bytes().unwrap();
    file[3..9].fill(0x40);
    *file.last_mut().unwrap() = 0;
    let sandbox = Sandbox::default();
    sandbox.write("a.p", &file);
    for carrier in ["wav", "tzx"] {
        sandbox.ok(&format!("convert a.p -o a.{carrier}"));
        sandbox.ok(&format!("convert a.{carrier} -o b.p"));
        assert_eq!(sandbox.read("b.p"), file);
    }
    assert!(sandbox.ok("list a.p").ends_with("1 STOP\n"));
}

#[test]
fn one_program_can_be_taken_from_a_side() {
    let image =
        |line| MemoryImage::new(Zx8x::Zx81, vec![0, line, 2, 0, 0xE3, 0x76]).to_bytes().unwrap();
    let sandbox = Sandbox::default();
    write_tzx(
        &sandbox,
        "side.tzx",
        [Block::zx81(&[0x26], image(1)), Block::zx81(&[0x27], image(2))],
    );
    let said = sandbox.run("convert side.tzx -o copy.tzx").with_status(0).stderr;
    assert!(said.contains("a TZXDuino plays only the first of the 2 programs"), "{said}");
    sandbox.ok("convert side.tzx -o b.p --program b");
    assert_eq!(sandbox.read("b.p"), image(2));

    let game = |name| {
        let program = Header::program(name, 6, None).with_data(b"\0\x01\x02\0\xE2\r");
        [program, Header::code(name, 1, 40_000).with_data(&[0xC9])].concat()
    };
    write_tzx(&sandbox, "side.tzx", [game(b"a"), game(b"b"), game(b"c")].concat());
    sandbox.ok("convert side.tzx -o b.tap --program 2");
    assert_eq!(tape(&sandbox, "b.tap").blocks, game(b"b"));
}

#[test]
fn a_block_that_is_jumped_over_is_not_the_data_of_a_header() {
    let file = |keyword| Header::program(b"a", 6, None).with_data(&[0, 1, 2, 0, keyword, 13]);
    let ([header, stop], [_, decoy]) = (file(0xE2), file(0xFB));
    let sandbox = Sandbox::default();
    write_tzx(&sandbox, "a.tzx", [header.clone(), Block::Jump(2), decoy.clone(), stop]);
    let source = unpacks_and_builds_the_same(&sandbox, "a.tzx");
    assert!(sandbox.text(source).contains("1 STOP"));
    write_tzx(&sandbox, "b.tzx", [header, Block::Jump(2), decoy]);
    assert!(!sandbox.ok("unpack b.tzx -o b").contains(".bas"));
}

#[test]
fn the_machine_that_is_asked_for_places_a_rem() {
    for (called, asked, origin) in [(23760, "ts2068", "$685B"), (26715, "zx48", "$5CD0")] {
        let sandbox = Sandbox::default();
        sandbox.write("a.bas", format!("1 REM {CODE}\n2 RANDOMIZE USR {called}"));
        sandbox.ok("tokenize a.bas -m zx48 -o a.tap");
        let source = sandbox.ok(&format!("disasm a.tap -m {asked}"));
        assert!(source.contains(&format!("org {origin}")), "{source}");
    }
}
