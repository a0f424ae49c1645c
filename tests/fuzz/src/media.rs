//! The binary formats. Where there is a way back, it must give the same bytes.

use crate::{attempt, one_file, pick};
use std::path::Path;
use std::time::Duration;
use zxforge_media::Kind;
use zxforge_model::{Computer, Model};
use zxforge_project::{
    AssembleOptions, CheckOptions, ConvertOptions, DisassembleOptions, Firmware, LaunchOptions,
    ListOptions, Roms, TokenizeOptions,
};
use zxforge_source::Diagnostic;

/// A program's lines, its variables, and machine code.
pub fn stored_bytes(data: &[u8]) {
    let (model, files, path) =
        (pick(&Model::ALL, data), one_file("a.bin", data), Path::new("a.bin"));
    for variable in zxforge_basic::read_variables(model, data).found {
        variable.to_string();
    }
    if Kind::of_contents(data).is_tape() {
        return;
    }
    let mut listing = ListOptions::default();
    (listing.computer, listing.ascii) = (Some(model.into()), pick(&[false, true], data));
    // Bytes with a signature are some other kind of file.
    let Some(text) = attempt(&files, |project| project.list(path, &listing)) else { return };
    let tokenized = attempt(&one_file("a.bas", text.as_bytes()), |project| {
        project.tokenize(Path::new("a.bas"), path, &TokenizeOptions::default())
    });
    assert_eq!(tokenized.expect("a listing tokenizes").bytes(), Some(data));

    let mut checking = CheckOptions::default();
    checking.wishes.model = Some(model);
    attempt(&files, |project| project.check(path, &checking));

    let mut options = DisassembleOptions::default();
    (options.computer, options.origin) = (Some(model.into()), Some(0x8000));
    options.entries.extend(pick(&[None, None, Some(0x8000)], data));
    let Some(source) = attempt(&files, |project| project.disassemble(path, &options)) else {
        return;
    };
    let mut assembling = AssembleOptions::default();
    assembling.output = Some(path.to_owned());
    let assembled = attempt(&one_file("a.asm", source.as_bytes()), |project| {
        project.assemble(Path::new("a.asm"), &assembling)
    });
    assert_eq!(assembled.expect("a disassembly assembles")[0].bytes(), Some(data));
}

/// An image of any format, through every command that reads one.
pub fn tape(data: &[u8]) {
    let name = pick(&["a.tap", "a.tzx", "a.p", "a.p81", "a.o"], data);
    let (files, path) = (one_file(name, data), Path::new(name));
    attempt(&files, |project| project.summary(path).map(|summary| summary.to_string()));
    attempt(&files, |project| project.list(path, &ListOptions::default()));
    attempt(&files, |project| project.disassemble(path, &DisassembleOptions::default()));
    let to = Path::new(pick(&["b.tap", "b.tzx", "b.p"], data));
    attempt(&files, |project| project.convert(&[path], to, &ConvertOptions::default()));

    let unpacked = attempt(&files, |project| project.unpack(path, Path::new(""), None));
    let Some(unpacked) = unpacked else { return };
    let folder =
        unpacked.iter().fold(files, |files, file| files.with(file.path(), file.bytes().unwrap()));
    let rebuilt = attempt(&folder, |project| project.build(&["tape.toml".into()], None));
    assert_eq!(rebuilt.expect("an unpacked tape builds")[0].bytes(), Some(data));
}

/// A WAV file, or else a signal: each byte is the length of a pulse, and each pair after a zero is a
/// tone. Samples at random would never get as far as a pilot.
pub fn recording(data: &[u8]) {
    let file = if data.starts_with(b"RIFF") { data.to_vec() } else { audio_of(data) };
    let mut options = ConvertOptions::default();
    options.raw = pick(&[false, false, false, false, true], data);
    options.keep_damaged = !options.raw;
    attempt(&one_file("a.wav", &file), |project| {
        project.convert(&["a.wav"], Path::new("a.tzx"), &options)
    });
}

fn audio_of(mut data: &[u8]) -> Vec<u8> {
    const MOST_TONES: usize = 4;
    let length = |byte: u8| 20 * u16::from(byte);
    let (mut blocks, mut tones) = (Vec::new(), 0);
    while let [first, rest @ ..] = data {
        data = match rest {
            [pulse, count, after @ ..] if *first == 0 && tones < MOST_TONES => {
                tones += 1;
                blocks.push(zxtape::Block::Tone {
                    pulse: length(*pulse),
                    count: 4 * u16::from(*count),
                });
                after
            }
            _ => {
                blocks.push(zxtape::Block::Tone { pulse: length(*first), count: 1 });
                rest
            }
        };
    }
    let settings =
        zxtape::wav::Settings { rate: 22_050, lead_in: Duration::ZERO, ..Default::default() };
    let mut file = std::io::Cursor::new(Vec::new());
    zxtape::wav::write(&blocks.into_iter().collect(), settings, &mut file).expect("a short tape");
    file.into_inner()
}

/// A cartridge or a saved state, which then runs for a moment, and the keys that `--keys` names.
pub fn machine_files(data: &[u8]) {
    let runnable = attempt(&one_file("a.dck", data), |project| {
        project.open(Path::new("a.dck"), &LaunchOptions::default())
    });
    let booted = runnable.and_then(|runnable| runnable.boot(&IdleRom).ok());
    if let Some(mut driver) = booted {
        driver.run_for(Duration::from_millis(40));
        driver.machine.screen().to_string();
        driver.machine.picture(zxforge_machine::Flash::Live);
    }
    let setup = zxforge_machine::Setup::of(pick(&Model::ALL, data));
    let machine = zxforge_project::power_on(setup, &IdleRom).expect("a usual machine");
    let _untypeable = machine.strokes_for_text(&String::from_utf8_lossy(data));
}

/// Fuzzing needs no ROM: this one only halts.
pub(crate) struct IdleRom;

impl Roms for IdleRom {
    fn firmware(&self, computer: Computer) -> Result<Firmware, Box<Diagnostic>> {
        const HALT: u8 = 0x76;
        let kibibytes = match computer.model() {
            _ if computer == Computer::Zx128 => 32,
            Model::Zx80 => 4,
            Model::Zx81 | Model::Ts1000 => 8,
            Model::Zx48 => 16,
            Model::Ts2068 => 24,
        };
        Ok(Firmware::Custom(vec![HALT; kibibytes << 10]))
    }
}
