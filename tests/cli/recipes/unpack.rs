//! `unpack`, and then `build`.

use super::{screen_after, tape};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use zxforge_model::Model;
use zxforge_testkit::Sandbox;
use zxtape::{
    Block, FileKind, Format, Header, MemoryImage, Packet, Part, Setting, Tape, Timing, Zx8x,
};

/// `10 PRINT a`.
const PRINT_A: &[u8] = b"\0\x0A\x03\0\xF5a\r";

/// Unpacks a file into the folder `out`, where it must build to the same bytes.
#[track_caller]
fn unpacked(name: &str, file: &[u8]) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write(name, file);
    sandbox.ok(&format!("unpack {name} -o out"));
    sandbox.ok("build out/tape.toml");
    assert!(sandbox.read(name.replace("a.", "out/tape.")) == file);
    sandbox
}

fn image(blocks: impl IntoIterator<Item = Block>, format: Format) -> Vec<u8> {
    Tape::from_iter(blocks).write(format).unwrap().bytes
}

#[test]
fn an_edited_program_keeps_its_variables() {
    let data = [PRINT_A, b"a\0\0\x07\0\0"].concat();
    let header = Header::new(FileKind::Program, b"demo", 13, [10, 7]);
    let sandbox = unpacked("a.tap", &image(header.with_data(&data), Format::Tap));
    let expected = r#"machine = "zx48"
outputs = ["tap"]

[[file]]
basic = "01-demo.bas"
name = "demo"
autostart = 10
variables = "01-demo.vars"
"#;
    assert_eq!(sandbox.text("out/tape.toml"), expected);
    sandbox.write("out/01-demo.bas", "10 PRINT a*6");
    sandbox.ok("build out/tape.toml");
    assert!(screen_after(Model::Zx48, tape(&sandbox, "out/tape.tap")).contains("42\n"));

    assert!(sandbox.fails("unpack a.tap -o out").contains("--force"), "an edit is not lost");
    assert_eq!(sandbox.text("out/01-demo.bas"), "10 PRINT a*6");
}

#[test]
fn an_edited_zx81_program_still_starts_at_its_line() {
    let mut memory =
        MemoryImage::new(Zx8x::Zx81, b"\0\x01\x02\0\xE3\x76\0\x02\x03\0\xF5\x26\x76".into());
    memory.variables = b"\x66\x83\x60\0\0\0\x80".into();
    memory.spare = vec![0x1A; 5];
    memory.system.insert("DEST", Setting::In(Part::Variables, 1));
    let sandbox = unpacked("a.p", &memory.starting_at(6).to_bytes().unwrap());
    sandbox.write("out/01.bas", "1 PRINT \"NOT HERE\"\n2 PRINT A*6");
    sandbox.ok("build out/tape.toml");
    assert!(screen_after(Model::Zx81, tape(&sandbox, "out/tape.p")).starts_with("42\n"));
}

#[test]
fn oddities_are_spelt_out_and_programs_stay_text() {
    let [header, _] =
        Header::new(FileKind::Program, b"../\x1B\"'\\\xEF", 99, [0xFFFF, 50]).with_data(&[]);
    let mut data = Packet::encode(0xFF, PRINT_A);
    data[8] ^= 1;
    let timing = Timing { zero: 500, ..Timing::rom(0xFF) };
    let blocks = [
        &[Block::Text(b"\xE9\r\"\\\x1B".into()), Block::Pause(0), Block::Jump(1)][..],
        &[
            header.with_pause(5),
            Block::Pause(7),
            Block::Turbo { timing, data: data.into(), pause_ms: 0 },
        ],
        &Header::new(FileKind::Numbers, b"", 1, [0x8100, 3]).with_data(&[1]),
        &Header::code(b"in rom", 1, 5).with_data(&[1]),
        &Header::code(b"picture", 6912, 16384).with_data(&[0; 6912]),
        &[Block::spectrum(7, b"headerless"), Block::Standard { data: Vec::new(), pause_ms: 1 }],
    ];
    let sandbox = unpacked("a.tzx", &image(blocks.concat(), Format::Tzx));
    let recipe = sandbox.text("out/tape.toml");
    for key in [
        "header.length = 99",
        "checksum",
        "timing",
        "header.type = 1",
        "unchecked",
        "screen",
        "flag = 7",
    ] {
        assert!(recipe.contains(&format!("\n{key}")), "{key}:\n{recipe}");
    }
    assert!(!recipe.contains('\x1B'));
    assert!(sandbox.text("out/04-27-239.bas").contains("10 PRINT a"));
}

#[test]
fn padding_is_kept_but_a_cut_block_is_an_error() {
    let file = image(Header::program(b"demo", 14, None).with_data(&PRINT_A.repeat(2)), Format::Tap);
    unpacked("a.tap", &[&file[..], &[0x1A; 30]].concat());

    let sandbox = Sandbox::default();
    sandbox.write("a.tap", &file[..file.len() - 5]);
    assert!(sandbox.fails("unpack a.tap -o out").contains("at offset 21"));
    assert!(sandbox.text("out/salvaged.bas").contains("10 PRINT a"));
    sandbox.ok("build out/tape.toml");
    assert_eq!(sandbox.read("out/tape.tap"), sandbox.read("a.tap"));
}

#[test]
fn a_p_file_that_lacks_its_last_byte_is_still_text() {
    let file = MemoryImage::new(Zx8x::Zx81, b"\0\x01\x02\0\xE3\x76".into()).to_bytes().unwrap();
    let sandbox = Sandbox::default();
    sandbox.write("a.p", &file[..file.len() - 1]);
    sandbox.fails("unpack a.p -o out");
    assert!(sandbox.text("out/salvaged.bas").contains("1 STOP"));
}

#[test]
fn the_lines_are_salvaged_whatever_e_line_says() {
    let zx80 = (Zx8x::Zx80, "a.o", &b"\0\x01\xF8\x76"[..], 10);
    for (machine, name, line, e_line) in [zx80, (Zx8x::Zx81, "a.p", b"\0\x01\x02\0\xE3\x76", 11)] {
        for end in [0_u16, 0x4020, 0x7000, 0xFFFF] {
            let mut file = MemoryImage::new(machine, line.into()).to_bytes().unwrap();
            file[e_line..][..2].copy_from_slice(&end.to_le_bytes());
            let sandbox = Sandbox::default();
            sandbox.write(name, file);
            assert!(sandbox.run(&format!("unpack {name} -o out")).stderr.contains("at offset"));
            assert!(sandbox.text("out/salvaged.bas").ends_with("\n1 STOP\n"), "{name}, {end}");
            assert!(sandbox.run(&format!("list {name}")).with_status(1).stdout.contains("1 STOP"));
        }
    }
}

fn sound_images() -> Vec<(&'static str, Vec<u8>)> {
    let zx81 = MemoryImage::new(Zx8x::Zx81, b"\0\x01\x02\0\xE3\x76".into())
        .starting_at(0)
        .to_bytes()
        .unwrap();
    let spectrum = [
        Header::program(b"a", 7, Some(10)).with_data(PRINT_A),
        Header::code(b"b", 2, 40000).with_data(&[1, 2]),
    ];
    vec![
        ("a.tap", image(spectrum.concat(), Format::Tap)),
        ("a.tzx", image(spectrum.concat(), Format::Tzx)),
        ("a.tzx", image([Block::zx81(&[0x26], zx81.clone())], Format::Tzx)),
        ("a.p", zx81),
        ("a.o", MemoryImage::new(Zx8x::Zx80, b"\0\x01\xF8\x76".into()).to_bytes().unwrap()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn mutated_images_unpack_to_the_same_file(
        (name, mut file) in select(sound_images()),
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..3),
    ) {
        for (at, byte) in changes {
            *at.get_mut(&mut file) = byte;
        }
        // It has built its result and compared it, and says so if it had to give up.
        let messages = zxforge_build::unpack(name.as_ref(), &file, None).diagnostics;
        prop_assert!(!messages.iter().any(|said| said.message.contains("too odd")), "{file:?}");
    }
}
