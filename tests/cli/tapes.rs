//! `info` and `convert`.

use zxforge_testkit::Sandbox;
use zxtape::{Block, Format, Header, MemoryImage, Tape, Zx8x};

/// A description, a header and its code, as `a.tzx` and `a.tap`.
fn sandbox() -> Sandbox {
    let code = Header::code(b"bell\x07", 300, 32768).with_data(&[0x5A; 300]);
    let tape: Tape = [Block::Text(b"A \x1B[2J demo".into())].into_iter().chain(code).collect();
    let sandbox = Sandbox::default();
    sandbox.write("a.tzx", tape.write(Format::Tzx).unwrap().bytes);
    sandbox.write("a.tap", tape.write(Format::Tap).unwrap().bytes);
    sandbox
}

#[test]
fn info_shows_a_table_or_json() {
    let expected = r#"TZX for the Spectrum or TS2068, playing for 0:10.9

  #  Block              Bytes     Time  Checksum  Contents
  1  text                                         A  [2J demo
  2  standard data         19   0:06.1  ok        code "bell\{7}", 300 bytes at 32768
  3  standard data        302   0:04.8  ok        data, flag 255
"#;
    let sandbox = sandbox();
    assert_eq!(sandbox.ok("info a.tzx"), expected);
    let json: serde_json::Value = serde_json::from_str(&sandbox.ok("info a.tap --json")).unwrap();
    assert_eq!(json["blocks"][0]["file"]["address"], 32768);
    assert_eq!(json["blocks"][1]["offset"], 21);
}

#[test]
fn info_shows_what_is_left_of_a_damaged_tape_and_fails() {
    let sandbox = sandbox();
    let mut file = sandbox.read("a.tap");
    sandbox.write("CUT.TAP", &file[..100]);
    file[100] ^= 1;
    sandbox.write("wrong.tap", file);
    for (name, message) in
        [("CUT.TAP", "at offset 21, a block needs 304"), ("wrong.tap", "at offset 21, has a wrong")]
    {
        let ran = sandbox.run(&format!("info {name}")).with_status(1);
        assert!(ran.stdout.contains("bell") && ran.stderr.contains(message), "{ran:?}");
    }
}

#[test]
fn padding_does_not_flood_the_terminal_or_hide_a_bad_block() {
    let sandbox = sandbox();
    let mut file = [vec![0; 1000], sandbox.read("a.tap")].concat();
    sandbox.write("padded.tap", &file);
    assert_eq!(sandbox.run("info padded.tap").with_status(0).stderr.lines().count(), 11);
    file[1100] ^= 1;
    sandbox.write("padded.tap", file);
    assert!(sandbox.fails("info padded.tap").contains("error: 501 blocks in all"));
}

#[test]
fn a_description_does_not_stop_a_conversion() {
    let sandbox = sandbox();
    let ran = sandbox.run("convert a.tzx -o b.tap").with_status(0);
    assert_eq!(ran.stderr, "note: in `b.tap`, descriptions are left out\n");
    assert_eq!(sandbox.read("b.tap"), sandbox.read("a.tap"));
}

#[test]
fn a_bin_file_is_the_bare_bytes() {
    let sandbox = sandbox();
    sandbox.ok("convert a.tzx -o a.bin");
    assert_eq!(sandbox.read("a.bin"), [0x5A; 300]);
}

#[test]
fn a_recording_of_another_machines_tape_is_named_as_that() {
    let sandbox = sandbox();
    sandbox.ok("convert a.tap -o a.wav");
    assert!(sandbox.fails("convert a.wav -o b.p").contains("this tape is for the Spectrum"));
    assert!(!sandbox.path("b.p").exists());
}

#[test]
fn an_option_with_nothing_to_do_is_a_warning() {
    for option in ["--raw", "--invert", "--rate 48000"] {
        let ran = sandbox().run(&format!("convert a.tap -o b.tzx {option}")).with_status(0);
        assert!(ran.stderr.contains("nothing unless"), "{ran:?}");
    }
}

#[test]
fn a_conversion_that_makes_no_sense_writes_nothing() {
    let sandbox = sandbox();
    assert!(sandbox.fails("convert a.tap -o b.p").contains("the P format is for the ZX81"));
    assert!(sandbox.fails("convert a.tap -o a.tap").contains("it is also an input"));
    sandbox.write("text.wav", "hello");
    assert!(sandbox.fails("convert text.wav -o b.p").contains("it is not a WAV file"));
    assert_eq!(sandbox.run("convert a.tap -o b.mp3").status, 2);
    assert!(!sandbox.path("b.p").exists());
}

#[test]
fn each_machines_tape_comes_back_from_audio() {
    let sandbox = sandbox();
    for (name, machine) in [("a.p", Zx8x::Zx81), ("a.o", Zx8x::Zx80)] {
        sandbox.write(name, MemoryImage::new(machine, vec![0, 1, 0x76]).to_bytes().unwrap());
    }
    for extension in ["tap", "p", "o"] {
        sandbox.ok(&format!("convert a.{extension} -o a.wav --rate 22050 --bits 8 --invert"));
        sandbox.ok(&format!("convert a.wav -o b.{extension}"));
        assert_eq!(sandbox.read(format!("b.{extension}")), sandbox.read(format!("a.{extension}")));
    }
}

#[test]
fn a_damaged_recording_keeps_its_good_blocks_and_fails() {
    let sandbox = sandbox();
    sandbox.ok("convert a.tap -o a.wav");
    let mut audio = sandbox.read("a.wav");
    audio[2 * 441_000..][..4000].fill(0);
    sandbox.write("a.wav", audio);
    let errors = sandbox.fails("convert a.wav -o b.tap");
    assert!(
        errors.contains("from 0:07.1 to 0:10.9 is damaged: its signal is lost at 10.00 s"),
        "{errors}"
    );
    assert_eq!(sandbox.read("b.tap"), sandbox.read("a.tap")[..21]);
    sandbox.fails("convert a.wav -o b.tap --keep-damaged");
    assert!(sandbox.read("b.tap").len() > 300);
}
