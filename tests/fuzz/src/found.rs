//! Files as they are found: in archives, as pulses, as compressed audio, and as screens.

use crate::{attempt, one_file, pick};
use std::path::Path;
use zxforge_project::{CheckOptions, ConvertOptions};
use zxtape::{csw, pzx};

/// The same bytes if they start with one of the signatures, and else after one.
fn signed(signatures: &[&[u8]], data: &[u8]) -> Vec<u8> {
    let is_signed = signatures.iter().any(|signature| data.starts_with(&signature[..2]));
    [if is_signed { &[] } else { pick(signatures, data) }, data].concat()
}

fn convert(name: &str, file: &[u8], to: &str, options: &ConvertOptions) -> Option<Vec<u8>> {
    let files = one_file(name, file);
    let output = attempt(&files, |project| project.convert(&[name], Path::new(to), options))?;
    output.bytes().map(<[u8]>::to_vec)
}

/// A zip or gzip file, as a whole and as a folder.
pub fn archive(data: &[u8]) {
    let file = signed(&[b"PK\x03\x04\x14\0", b"\x1F\x8B\x08\0\0\0\0\0\0\0"], data);
    let files = one_file("a.zip", &file);
    for path in ["a.zip", "a.zip/a.tap"] {
        attempt(&files, |project| project.check(Path::new(path), &CheckOptions::default()));
    }
}

/// A PZX or CSW file. Whatever is written as PZX must be read again.
pub fn pulses(data: &[u8]) {
    let file = signed(&[b"PZXT\x02\0\0\0\x01\0", csw::SIGNATURE], data);
    attempt(&one_file("a", &file), |project| project.summary(Path::new("a")));
    let written = convert("a", &file, "b.pzx", &ConvertOptions::default());
    if let Some(Err(damaged)) = written.map(|written| pzx::read(&written)) {
        let is_limit = matches!(
            damaged.error.fault,
            zxtape::Fault::InflatesTooFar | zxtape::Fault::TooManyBlocks
        );
        assert!(is_limit, "{damaged}");
    }
}

/// FLAC, MP3 or Ogg: the name decides only that it is audio.
pub fn compressed_audio(data: &[u8]) {
    convert("a.mp3", data, "b.tzx", &ConvertOptions::default());
}

/// The bytes are repeated to fill a screen of some mode, whose picture must be fit to show.
pub fn screen(data: &[u8]) {
    let size = pick(&[6144, 6912, 12288, 12289, data.len()], data);
    let file: Vec<_> = data.iter().copied().cycle().take(size).collect();
    let mut options = ConvertOptions::default();
    options.fit = true;
    let Some(png) = convert("a.scr", &file, "b.png", &options) else { return };
    let is_scr = zxforge_media::Kind::of(Path::new("a.scr"), &file).or_tape_in(&file)
        == zxforge_media::Kind::Screen;
    if is_scr && size != 12289 {
        convert("b.png", &png, "c.scr", &options).expect("any picture can be fitted");
    }
}
