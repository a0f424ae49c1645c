//! Reading and writing images.

use crate::samples::{self, every_block, image, tzx};
use zxtape::{Block, Family, Fault, Format, Loss, MemoryImage, Part, Setting, Tape, Timing};
use zxtape::{WriteError, Zx8x};

#[test]
fn every_tzx_block_is_understood_and_written_back() {
    let tape = Tape::read(&every_block(), Format::Tzx).unwrap();
    let opaque = tape.blocks.iter().filter(|block| matches!(block, Block::Other { .. }));
    assert_eq!(opaque.map(Block::tzx_id).collect::<Vec<_>>(), [0x33, 0x35, 0x5A, 0x7E]);
    assert_eq!(tape.write(Format::Tzx).unwrap().bytes, every_block());
}

#[test]
fn every_extension_leads_back_to_its_format() {
    assert_eq!(Format::P.extensions(), ["p", "81"]);
    for format in Format::ALL {
        for extension in format.extensions() {
            assert_eq!(Format::from_extension(&extension.to_uppercase()), Some(format));
        }
    }
}

#[test]
fn a_tap_block_is_length_flag_data_and_checksum() {
    let tape = Tape::from_iter([Block::spectrum(0xFF, &[1, 2])]);
    assert_eq!(tape.write(Format::Tap).unwrap().bytes, [4, 0, 0xFF, 1, 2, 0xFC]);
}

#[test]
fn each_machine_survives_each_of_its_formats() {
    for (tape, format) in [
        (samples::spectrum(9), Format::Tap),
        (samples::zx81(), Format::P81),
        (samples::zx80(), Format::O),
    ] {
        for format in [format, Format::Tzx] {
            let written = tape.write(format).unwrap();
            assert_eq!(written.losses, []);
            assert_eq!(Tape::read(&written.bytes, format).unwrap(), tape, "{format}");
        }
    }
}

#[test]
fn zx81_data_starts_where_tzxduino_assumes() {
    const AFTER_PAUSE: usize = 10 + 1 + 4 + 2;
    let file = samples::zx81().write(Format::Tzx).unwrap().bytes;
    assert_eq!(file[AFTER_PAUSE + 86..], [&[0x26, 0xA7], &image(Zx8x::Zx81)[..]].concat());
    assert_eq!(file[AFTER_PAUSE + 10..][..7], [18, 2, 3, 0x12, 0x02, 0x08, 0x02]);
}

#[test]
fn a_p81_file_holds_several_programs_and_a_p_file_one() {
    let tape = Tape::from_iter([samples::zx81().blocks, samples::zx81().blocks].concat());
    assert_eq!(Tape::read(&tape.write(Format::P81).unwrap().bytes, Format::P81).unwrap(), tape);
    let written = tape.write(Format::P).unwrap();
    assert_eq!(written.bytes, image(Zx8x::Zx81));
    assert_eq!(written.losses, [Loss::Program(1), Loss::Name]);
}

#[test]
fn a_simpler_format_says_what_it_leaves_out() {
    let timing = Timing { zero: 300, one: 600, ..Timing::rom(0) };
    let tape = Tape::from_iter([
        Block::Text(b"hello".to_vec()),
        Block::Tone { pulse: 1, count: 1 },
        Block::Turbo { timing, data: vec![0, 0].into(), pause_ms: 0 },
        Block::Text(b"again".to_vec()),
    ]);
    let losses = tape.write(Format::Tap).unwrap().losses;
    assert_eq!(losses, [Loss::Signal(1, "tone"), Loss::Speed(2), Loss::Notes]);

    let skipping = Tape::from_iter([vec![Block::Jump(2)], samples::spectrum(1).blocks].concat());
    let losses = skipping.write(Format::Tap).unwrap().losses;
    assert_eq!(losses, [Loss::Signal(1, "standard data"), Loss::Flow]);
}

#[test]
fn a_format_for_another_machine_is_refused() {
    let (format, wanted, found) = (Format::P, Family::Zx81, Family::Zx80);
    let error = samples::zx80().write(format).unwrap_err();
    assert_eq!(error, WriteError::WrongMachine { format, wanted, found });
}

#[test]
fn a_block_too_long_for_its_length_field_is_refused() {
    let tape = Tape::from_iter([Block::spectrum(0xFF, &vec![0; 65534])]);
    for format in [Format::Tap, Format::Tzx] {
        assert_eq!(tape.write(format), Err(WriteError::TooLong { format, index: 0 }));
    }
}

#[test]
fn a_cut_file_gives_the_offset_and_all_before_it() {
    for (format, offset) in [(Format::Tap, 21), (Format::Tzx, 34)] {
        let file = samples::spectrum(100).write(format).unwrap().bytes;
        let damaged = Tape::read(&file[..file.len() - 51], format).unwrap_err();
        assert_eq!((damaged.error.offset, damaged.whole_blocks), (offset, 1));
        assert_eq!(damaged.salvaged.spectrum_files()[0].data(), &samples::noise(1, 100)[..50]);
    }
    let damaged = Tape::read(&image(Zx8x::Zx81)[..130], Format::P).unwrap_err();
    assert_eq!(damaged.error.fault, Fault::Truncated { needed: 182, left: 130 });
}

#[test]
fn a_cut_p81_program_starts_at_its_name() {
    let one = samples::zx81().write(Format::P81).unwrap().bytes;
    let damaged = Tape::read(&one.repeat(2)[..2 * one.len() - 9], Format::P81).unwrap_err();
    assert_eq!((damaged.error.offset, damaged.whole_blocks), (one.len(), 1));
}

#[test]
fn huge_counts_are_refused_before_anything_is_allocated() {
    let huge_block = tzx(&[b"\x19\xFF\xFF\xFF\xFF"]);
    let huge_pilot = tzx(&[b"\x19\x0F\0\0\0\0\0\xFF\xFF\xFF\xFF\0\x01\0\0\0\0\0\0\0"]);
    for file in [huge_block, huge_pilot] {
        assert_eq!(Tape::read(&file, Format::Tzx).unwrap_err().error.offset, 10);
    }
}

#[test]
fn a_new_zx81_image_has_the_values_that_the_rom_needs() {
    let file = MemoryImage::new(Zx8x::Zx81, vec![0; 3]).to_bytes().unwrap();
    let word = |at: usize| u16::from_le_bytes([file[at - 0x4009], file[at - 0x4008]]);
    let words = [0x400C, 0x4010, 0x4014, 0x401C, 0x4029, 0x4030, 0x403B, 0x405C].map(word);
    assert_eq!(words, [0x4080, 0x4099, 0x409A, 0x409F, 0x4080, 0x0C8D, 0x40, 0x76]);
    assert_eq!(Zx8x::Zx80.program_address(), 0x4028);
}

#[test]
fn pointers_follow_an_edit() {
    let mut before = MemoryImage::new(Zx8x::Zx81, vec![0; 3]);
    before.variables = vec![1, 2, 3, 0x80];
    before.system.insert("DEST", Setting::In(Part::Variables, 2));
    let mut after = MemoryImage::parse(Zx8x::Zx81, &before.to_bytes().unwrap()).unwrap();
    assert_eq!(after, before);
    after.program.push(0);
    assert_eq!(after.to_bytes().unwrap()[9..11], (0x407D_u16 + 4 + 25 + 2).to_le_bytes());
}

#[test]
fn endless_empty_blocks_are_refused() {
    let zeros = vec![0; 1 << 20];
    let group_ends = [&b"ZXTape!\x1A\x01\x14"[..], &vec![0x22; 1 << 20]].concat();
    for (file, format) in [(zeros, Format::Tap), (group_ends, Format::Tzx)] {
        assert_eq!(Tape::read(&file, format).unwrap_err().error.fault, Fault::TooManyBlocks);
    }
}
