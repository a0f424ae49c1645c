//! Cartridges: their headers, their catalogues and their BASIC.

use crate::{attempt, one_file, pick};
use std::path::Path;
use zxforge_media::cartridge::{Bank, Chunk, Dck};
use zxforge_project::{AssembleOptions, ListOptions, Output};
use zxforge_source::MemoryFiles;

/// What an input may follow at 32768: nothing, an AROS of BASIC, or the start of a launcher.
const OPENINGS: [&[u8]; 3] =
    [b"", b"\x01\x02\x08\x80\xEF\x01\0\0", b"\x02\x02\x18\x80\xEF\x01\x15\0zxforge\x01\x18\x80"];

/// The input as a DCK file, as the contents of a chunk, and as code to make a cartridge of.
pub fn cartridge(data: &[u8]) {
    read(data);
    let contents = [pick(&OPENINGS, data), data].concat();
    read(&Dck::from_iter([Chunk::rom(Bank::Dock, 4, &contents)]).to_bytes());

    let Some((&origin, code)) = data.split_first_chunk() else { return };
    let source = format!(" org {}\n incbin \"a.bin\"", u16::from_le_bytes(origin));
    let mut options = AssembleOptions::default();
    options.output = Some("a.dck".into());
    let files = one_file("a.bin", code).with("a.asm", source);
    attempt(&files, |project| project.assemble(Path::new("a.asm"), &options));
}

fn read(file: &[u8]) {
    let (files, path) = (one_file("a.dck", file), Path::new("a.dck"));
    let Ok(dck) = Dck::read(file) else { return };
    attempt(&files, |project| project.summary(path).map(|summary| summary.to_string()));
    attempt(&files, |project| project.list(path, &ListOptions::default()));
    let Some(unpacked) = attempt(&files, |project| project.unpack(path, Path::new(""), None))
    else {
        return;
    };
    let with =
        |files: MemoryFiles, it: &Output| files.with(it.path(), it.bytes().expect("no audio"));
    let folder = unpacked.iter().fold(MemoryFiles::default(), with);
    let built = attempt(&folder, |project| project.build(&["tape.toml".into()], None));
    assert!(built.expect("what is unpacked builds")[0].bytes() == Some(&dck.to_bytes()));
}
