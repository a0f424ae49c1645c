//! Snapshots: reading them, going on from them, and making them of code.

use crate::media::IdleRom;
use crate::{attempt, one_file, pick};
use std::path::Path;
use std::time::Duration;
use zxforge_media::snapshot::{Format, Snapshot};
use zxforge_model::Computer;
use zxforge_project::{AssembleOptions, ConvertOptions, LaunchOptions, ListOptions, Wishes};

const FILES: [(&str, Format); 3] =
    [("a.sna", Format::Sna), ("a.z80", Format::Z80), ("a.szx", Format::Szx)];
const COMPUTERS: [Computer; 4] =
    [Computer::Zx48, Computer::Zx128, Computer::Ts2068, Computer::Zx128];

/// The input as a file of each format, over the start of a sound one, and as code to make one of.
/// Bytes at random would seldom be of the right size.
pub fn snapshot(data: &[u8]) {
    let computer = pick(&COMPUTERS, data);
    for (name, format) in FILES {
        read(name, format, data);
        let mut blank = Snapshot::new(computer);
        blank.registers.sp = 0x8000;
        let Ok(mut written) = blank.write(format) else { continue };
        written.bytes.iter_mut().zip(data).for_each(|(byte, change)| *byte ^= change);
        read(name, format, &written.bytes);
    }

    let Some((&origin, code)) = data.split_first_chunk() else { return };
    let source = format!(" org {}\n incbin \"a.bin\"", u16::from_le_bytes(origin));
    let mut options = AssembleOptions::default();
    (options.output, options.wishes) = (Some("a.szx".into()), Wishes::from(computer));
    let files = one_file("a.bin", code).with("a.asm", source);
    attempt(&files, |project| project.assemble(Path::new("a.asm"), &options));
}

fn read(name: &str, format: Format, file: &[u8]) {
    let Ok(snapshot) = Snapshot::read(file, format) else { return };
    let copy = snapshot.write(Format::Szx).expect("an SZX file holds whatever was read").bytes;
    let copy = Snapshot::read(&copy, Format::Szx).expect("what was written can be read");
    assert!(copy.registers == snapshot.registers && copy.ram_in_view() == snapshot.ram_in_view());

    let (files, path) = (one_file(name, file), Path::new(name));
    attempt(&files, |project| project.summary(path).map(|summary| summary.to_string()));
    attempt(&files, |project| project.list(path, &ListOptions::default()));
    attempt(&files, |project| {
        project.convert(&[path], Path::new("b.scr"), &ConvertOptions::default())
    });
    let runnable = attempt(&files, |project| project.open(path, &LaunchOptions::default()));
    if let Some(runnable) = runnable {
        let mut driver = runnable.boot(&IdleRom).expect("a machine goes on from what was read");
        driver.run_for(Duration::from_millis(20));
    }
}
