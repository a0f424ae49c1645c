//! Files are told by name and by content, and the lists of them read well.

use std::path::Path;
use zxforge_media::{Kind, Purpose};
use zxtape::{Block, Family, Format, Header, MemoryImage, Tape, Zx8x};

fn kind(name: &str, contents: impl AsRef<[u8]>) -> Kind {
    Kind::of(Path::new(name), contents.as_ref())
}

fn image(format: Format) -> Vec<u8> {
    let memory = |machine| MemoryImage::new(machine, Vec::new()).to_bytes().unwrap();
    let tape = match format.family() {
        Some(Family::Zx80) => Tape::from_iter([Block::zx80(memory(Zx8x::Zx80))]),
        Some(Family::Zx81) => Tape::from_iter([Block::zx81(&[0xA6], memory(Zx8x::Zx81))]),
        _ => Tape::from_iter(Header::code(b"code", 1, 32768).with_data(&[0xC9])),
    };
    tape.write(format).unwrap().bytes
}

#[test]
fn an_image_is_known_under_any_name() {
    for &its in Kind::ALL.iter().filter(|kind| kind.format().is_some()) {
        let contents = image(its.format().unwrap());
        for name in ["GAME", "a.dat", "a.tap", "a.TZX", "a.p", "a.p81", "a.o", "a.bas", "a.sna"] {
            assert_eq!(kind(name, &contents), its, "{name}");
        }
    }
}

#[test]
fn a_damaged_image_is_what_its_name_says() {
    for (name, format, its) in [("a.tap", Format::Tap, Kind::Tap), ("a.81", Format::P, Kind::P)] {
        let whole = image(format);
        for length in 0..whole.len() {
            assert_eq!(kind(name, &whole[..length]), its, "{length}");
        }
    }
    assert_eq!(kind("a.tap", vec![1; 49_179]), Kind::Tap);
}

#[test]
fn a_z80_file_is_source_or_a_snapshot_by_its_content() {
    let utf16: Vec<u8> = " ret ; é\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let padded = [&b" ret\r\n\x1A"[..], &[0; 121]].concat();
    for source in [&b""[..], b" ret ; \xA3\r\n", &utf16, &padded] {
        assert_eq!(kind("a.z80", source), Kind::Assembly);
    }
    // Its registers could be taken for the start of UTF-16.
    let snapshot = [&[0x41, 0, 0x42, 0][..], &[0; 26], &[54, 0], &[0xED; 400]].concat();
    assert_eq!(kind("a.z80", &snapshot), Kind::Z80);
    assert_eq!(kind("a.asm", &snapshot), Kind::Z80);
    assert_eq!(kind("game", [0xFF, 0x01].repeat(30_000).split_at(49_179).0), Kind::Sna);
}

#[test]
fn bare_bytes_are_overruled_only_by_a_signature() {
    assert_eq!(kind("a.bin", image(Format::Tap)), Kind::Bytes);
    assert_eq!(kind("a.ROM", "plain text\n"), Kind::Bytes);
    assert_eq!(kind("a.bin", image(Format::Tzx)), Kind::Tzx);
}

#[test]
fn text_keeps_its_name_and_without_one_is_placed_by_its_shape() {
    let recipe = "machine = \"zx48\"\n";
    assert_eq!(kind("a.asm", recipe), Kind::Assembly);
    assert_eq!(kind("a.recipe", recipe), Kind::Recipe);
    assert_eq!(kind("page", "\n<!DOCTYPE html>"), Kind::Page);
    assert_eq!(kind("a.txt", "10 PRINT \"\x10\x02RED, AND THEN SOME MORE\"\n"), Kind::UnknownText);
    assert_eq!(kind("a.txt", [1, 2, 3, 0, 4]), Kind::UnknownBytes);
    assert_eq!(kind("a.json", "{ \"zxforge_state\": 1 }"), Kind::SavedState);
}

#[test]
fn only_one_extension_is_shared() {
    for &its in Kind::ALL {
        for &extension in its.extensions().iter().filter(|&&extension| extension != "z80") {
            assert_eq!(Kind::of_extension(&extension.to_uppercase()), Some(its));
        }
    }
}

#[test]
fn the_lists_read_as_sentences() {
    assert_eq!(
        Purpose::Convert.described(),
        "a tape (.tap, .tzx, .p, .81, .p81, .o, .80, .pzx, .csw), \
         a recording (.wav, .flac, .mp3, .ogg, .oga), a screen (.scr), \
         a snapshot (.sna, .z80, .szx) or a picture (.png)"
    );
    assert_eq!(Purpose::WriteTape.endings(Some(Family::Zx80)), ".tzx, .o, .pzx, .csw or .wav");
}

#[test]
fn each_format_of_tape_has_a_kind() {
    for format in Format::ALL {
        assert_eq!(Kind::of_extension(format.extension()).and_then(Kind::format), Some(format));
    }
}

#[test]
fn a_download_that_failed_is_a_page_and_a_label_is_no_signature() {
    assert_eq!(kind("game.tap", "<!DOCTYPE html><title>404</title>"), Kind::Page);
    assert_eq!(kind("a.asm", "GIF89a: db 1\n"), Kind::Assembly);
}

#[test]
fn text_is_no_tape_and_a_padded_tape_is_still_one() {
    assert_eq!(kind("a.p", "10 PRINT 1\n"), Kind::UnknownText);
    assert_eq!(kind("GAME", [image(Format::Tap), vec![0x1A; 3]].concat()), Kind::Tap);
}
