//! Inputs in zip and gzip files.

use flate2::{Compression, GzBuilder};
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};
use zxforge_testkit::Sandbox;

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in members {
        writer.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn gzip(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut writer = GzBuilder::new().filename(name).write(Vec::new(), Compression::fast());
    writer.write_all(contents).unwrap();
    writer.finish().unwrap()
}

/// A tape of a program that prints a word.
fn tape(sandbox: &Sandbox, word: &str, extension: &str) -> Vec<u8> {
    sandbox.write("made.b81", format!("10 PRINT \"{word}\"\n"));
    sandbox.ok(&format!("tokenize made.b81 -o made.{extension}"));
    sandbox.read(format!("made.{extension}"))
}

#[test]
fn the_one_file_that_suits_is_taken_and_a_choice_is_left_to_the_user() {
    let sandbox = Sandbox::default();
    let (one, two) = (tape(&sandbox, "ONE", "p"), tape(&sandbox, "TWO", "tzx"));
    let extras: [(&str, &[u8]); 3] =
        [("README", b"Enjoy\n"), ("__MACOSX/._GAME.P", &one), ("game.bas", b"10 PRINT 3\n")];
    sandbox.write("a.zip", zip(&[&extras[..], &[("GAME", &one)]].concat()));
    let ran = sandbox.run("run a.zip").with_status(0);
    assert_eq!(ran.stderr, "note: `a.zip/GAME` is taken, of the 3 files in the archive\n");
    assert!(ran.stdout.contains("ONE"));
    sandbox.ok("tokenize a.zip -m zx48 -o three.tap");
    assert!(sandbox.fails("build a.zip").contains("no file in `a.zip` is a recipe"));

    sandbox.write("b.zip", zip(&[("a.p", &one), ("more\\b.tzx", &two)]));
    assert!(sandbox.fails("list b.zip").contains("name one of `b.zip/a.p`, `b.zip/more/b.tzx`"));
    assert!(sandbox.ok("list b.zip/more/b.tzx").contains("TWO"));
    assert!(sandbox.fails("list b.zip/c.p").contains("`b.zip/c.p`: there is no such file"));
    assert!(sandbox.fails("convert b.zip/a.p -o b.zip/a.tzx").contains("cannot write"));

    sandbox
        .write("all.zip", zip(&[("b.zip", &sandbox.read("b.zip")), ("c.p.gz", &gzip("", &one))]));
    assert!(sandbox.ok("list all.zip/b.zip/a.p").contains("ONE"));
    assert!(sandbox.ok("list all.zip/c.p.gz").contains("ONE"));
}

#[test]
fn a_gzip_file_holds_one_that_has_its_name_or_the_stored_one() {
    let sandbox = Sandbox::default();
    sandbox.write("a.b81.gz", gzip("other.asm", b"10 FAST\n"));
    sandbox.write("DOWNLOAD", gzip("b.b81", b"10 FAST\n"));
    for name in ["a.b81.gz", "a.b81.gz/a.b81", "DOWNLOAD", "DOWNLOAD/b.b81"] {
        assert_eq!(sandbox.run(&format!("check {name}")).with_status(0).stderr, "", "{name}");
    }
    let packed = gzip("", &[0xC9]);
    sandbox.write("code.bin.gz", &packed);
    assert!(sandbox.ok("disasm code.bin.gz --org 32768").contains(" ret"));
    sandbox.write("a.asm", " incbin \"code.bin.gz\"\n incbin \"code.bin.gz/code.bin\"\n");
    sandbox.ok("asm a.asm -o a.bin");
    assert_eq!(sandbox.read("a.bin"), [&packed[..], &[0xC9]].concat());
}

#[test]
fn a_project_builds_and_tests_in_its_archive_and_its_tape_goes_beside_that() {
    let sandbox = Sandbox::default();
    let project: [(&str, &[u8]); 4] = [
        (
            "src/game.toml",
            b"machine = 'zx48'\n[[file]]\nbasic = 'a.bas'\n[[file]]\ncode = 'a.asm'\n",
        ),
        ("src/a.bas", b"10 LOAD \"\" CODE: PRINT USR @start\n"),
        ("src/a.asm", b"start: include \"../LIB/Answer.asm\"\n"),
        ("lib/ANSWER.asm", b" ld bc,42\n ret\n"),
    ];
    sandbox.write("in/a.zip", zip(&project));
    assert!(sandbox.ok("build in/a.zip").starts_with("in/game.tap ("));
    sandbox.write("a.zxtest", "load in/a.zip/src/game.toml\nwait text \"42\"\n");
    sandbox.ok("test a.zxtest");
}

#[test]
fn only_a_recording_may_unpack_to_more_than_the_limit() {
    let sandbox = Sandbox::default();
    let zeros = vec![0; (16 << 20) + 1];
    sandbox.write("a.zip", zip(&[("a.tap", &zeros)]));
    sandbox.write("a.tap.gz", gzip("", &zeros));
    for name in ["a.zip", "a.tap.gz"] {
        assert!(sandbox.fails(&format!("info {name}")).contains("larger than the limit of 16 MiB"));
    }
    let mut wav = tape(&sandbox, "LONG", "wav");
    wav[40..44].fill(0);
    sandbox.write("long.zip", zip(&[("a.wav", &[wav, zeros].concat())]));
    assert!(sandbox.ok("list long.zip").contains("LONG"));
}

#[test]
fn damage_is_given_with_its_offset() {
    let sandbox = Sandbox::default();
    let program = tape(&sandbox, "ONE", "p");
    let (whole, packed) = (zip(&[("a.p", &program)]), gzip("", &program));
    let changed = |file: &[u8], at: usize, change: u8| {
        let mut file = file.to_vec();
        file[at] ^= change;
        file
    };
    let entry = whole.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for (file, message) in [
        (whole[..60].to_vec(), "its list of files does not end at offset 60"),
        (changed(&whole, 60, 1), "damaged in the data from offset 0 on"),
        (changed(&whole, entry + 16, 1), "damaged in the data from offset 0 on"),
        (changed(&whole, entry + 8, 1), "it needs a password"),
        (changed(&whole, entry + 10, 8 ^ 6), "another method than deflate"),
        (packed[..40].to_vec(), "at or before offset 40"),
        (changed(&packed, packed.len() - 8, 1), "at or before offset"),
    ] {
        sandbox.write("a.zip", file);
        let said = sandbox.fails("list a.zip");
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn a_members_name_stays_inside_the_archive_and_stays_text() {
    let sandbox = Sandbox::default();
    let program = tape(&sandbox, "ONE", "p");
    sandbox.write("a.zip", zip(&[("../up.p", &program), ("/top\x07.p", &program)]));
    assert!(sandbox.fails("list a.zip").contains("name one of `a.zip/top_.p`, `a.zip/up.p`"));
}

#[test]
fn an_offset_is_given_with_the_member_that_it_is_in() {
    let sandbox = Sandbox::default();
    for (name, start) in
        [("a.szx", &b"ZXST\x01\x05\x01\0Z8"[..]), ("a.dck", &[0, 2, 0, 0, 0, 0, 0, 0, 0, 7])]
    {
        sandbox.write("a.zip", zip(&[(name, start), ("README", b"Enjoy\n")]));
        let said = sandbox.fails("info a.zip");
        let error = said.lines().find(|line| line.starts_with("error")).unwrap();
        assert!(
            error.contains(&format!("`a.zip/{name}`")) && error.contains("offset 10"),
            "{said}"
        );
    }
}
