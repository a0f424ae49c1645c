//! Tapes that several tests use.

use proptest::test_runner::{Config, RngSeed};
use std::io::Cursor;
use zxtape::{Block, Header, MemoryImage, Tape, Timing, Zx8x, wav};

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| random.u8(..)).collect()
}

pub fn spectrum(length: u16) -> Tape {
    Tape::from_iter(Header::code(b"noise", length, 32768).with_data(&noise(1, length.into())))
}

pub fn image(machine: Zx8x) -> Vec<u8> {
    MemoryImage::new(machine, noise(2, 40)).to_bytes().unwrap()
}

pub fn zx81() -> Tape {
    Tape::from_iter([Block::zx81(&[0x26, 0x27], image(Zx8x::Zx81))])
}

pub fn zx80() -> Tape {
    Tape::from_iter([Block::zx80(image(Zx8x::Zx80))])
}

/// The bytes of a Spectrum's blocks.
pub fn packets(tape: &Tape) -> Vec<&[u8]> {
    tape.blocks.iter().filter_map(|block| Some(block.packet()?.0)).collect()
}

/// The same blocks with another timing.
pub fn retimed(tape: &Tape, timing: Timing, pause_ms: u16) -> Tape {
    let block = |bytes: &[u8]| Block::Turbo { timing, data: bytes.to_vec().into(), pause_ms };
    packets(tape).into_iter().map(block).collect()
}

/// The same blocks, with more bytes after their checksums.
pub fn with_tails(tape: &Tape, tail: &[u8]) -> Tape {
    let block = |bytes: &[u8]| Block::Standard { data: [bytes, tail].concat(), pause_ms: 1000 };
    packets(tape).into_iter().map(block).collect()
}

/// Each block as a tone, two pulses and bits.
pub fn spelt_out(tape: &Tape) -> Tape {
    let blocks = packets(tape).into_iter().flat_map(|bytes| {
        let data =
            Block::PureData { zero: 855, one: 1710, data: bytes.to_vec().into(), pause_ms: 500 };
        [Block::Tone { pulse: 2168, count: 600 }, Block::Pulses(vec![667, 735]), data]
    });
    blocks.collect()
}

/// A ZX80's or ZX81's program, with so many cycles in a 0 and in a 1, and then a gap.
pub fn bursts(tape: &Tape, halves: [u16; 2], cycles: [usize; 2], gap: u16) -> Tape {
    let bytes = match &tape.blocks[0] {
        Block::Zx81 { name, image, .. } => [&name[..], image].concat(),
        Block::Zx80 { image, .. } => image.clone(),
        other => panic!("{other:?}"),
    };
    let bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    let bursts = bits.map(|bit| {
        let mut pulses = halves.repeat(cycles[usize::from(bit)]);
        pulses.pop();
        Block::Pulses([pulses, vec![gap]].concat())
    });
    [Block::SetLevel { high: true }].into_iter().chain(bursts).chain([Block::Pause(500)]).collect()
}

/// A perfect recording.
pub fn audio(tape: &Tape, rate: u32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    wav::write(tape, wav::Settings { rate, ..wav::Settings::default() }, &mut file).unwrap();
    file.into_inner()
}

/// A TZX file of these blocks.
pub fn tzx(blocks: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14", &blocks.concat()[..]].concat()
}

/// Runs of 2 and 300 samples at 35 kHz, plain and deflated.
pub const CSW: &[u8] = b"\x18\x10\0\0\0\0\0\xB8\x88\0\x01\x02\0\0\0\x02\0\x2C\x01\0\0";
pub const DEFLATED_CSW: &[u8] = b"\x18\x18\0\0\0\0\0\xB8\x88\0\x02\x02\0\0\0\
    \x78\x9C\x63\x62\xD0\x61\x64\x60\0\0\0\xC5\0\x30";

/// A pilot of 3 × 100, then symbols 2, 0, 1 of: forced high 7, 8; prolonging 9; forced low 6.
pub const GENERALIZED: &[u8] = b"\x19\x24\0\0\0\0\0\x01\0\0\0\x01\x01\x03\0\0\0\x02\x03\
    \0\x64\0\0\x03\0\x03\x07\0\x08\0\x01\x09\0\0\0\x02\x06\0\0\0\x84";

/// One block of each kind, spelt by hand from the standard.
pub fn every_block() -> Vec<u8> {
    tzx(&[
        b"\x10\xE8\x03\x03\0\xFF\x01\xFE",
        b"\x11\x10\0\x11\0\x12\0\x13\0\x14\0\x02\0\x03\x05\0\x01\0\0\xA0",
        b"\x12\x64\0\x03\0",
        b"\x13\x02\x01\0\x02\0",
        b"\x14\x0A\0\x14\0\x02\0\0\x01\0\0\x80",
        b"\x15\x4F\0\0\0\x04\x01\0\0\xD0",
        CSW,
        DEFLATED_CSW,
        GENERALIZED,
        b"\x20\x0A\0",
        b"\x21\x01g\x22",
        b"\x23\x01\0",
        b"\x24\x02\0\x25",
        b"\x26\x01\0\x02\0\x23\x02\0\x27",
        b"\x28\x05\0\x01\x01\0\x01m",
        b"\x2A\0\0\0\0",
        b"\x2B\x01\0\0\0\x01",
        b"\x30\x02hi",
        b"\x31\x05\x02hi",
        b"\x32\x04\0\x01\0\x01t",
        b"\x33\x01\0\x01\0",
        b"\x350123456789ABCDEF\x01\0\0\0x",
        b"ZXTape!\x1A\x01\x14",
        b"\x7E\x02\0\0\0??",
    ])
}
