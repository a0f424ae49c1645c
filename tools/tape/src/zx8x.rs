//! The signal of the ZX80 and ZX81, and the files that hold its bytes: O, P and P81.

use crate::{Block, Damaged, Fault, Generalized, RomData, Symbol, SymbolTable, Tape, Zx8x};

const LAST_CHARACTER: u8 = 0x80;
const LONGEST_NAME: usize = 127;

/// A bit is a burst of cycles, each high and then low, whose last low is long.
pub(crate) const HIGH: u16 = 530;
pub(crate) const LOW: u16 = 520;
pub(crate) const GAP: u16 = 4689;
/// The cycles of a 0 and of a 1.
pub(crate) const CYCLES: [usize; 2] = [4, 9];

/// ZX81 character codes as a name on tape, where bit 7 marks the last.
pub fn zx81_name(codes: &[u8]) -> Vec<u8> {
    let mut name: Vec<u8> = codes.iter().map(|code| code & !LAST_CHARACTER).collect();
    if let Some(last) = name.last_mut() {
        *last |= LAST_CHARACTER;
    }
    name
}

/// The ROM cannot load a program that has no name, so one without is called P.
pub(crate) fn name_on_tape(name: &[u8]) -> &[u8] {
    if name.is_empty() { &[0x35 | LAST_CHARACTER] } else { name }
}

pub(crate) fn bit_pulses(bit: bool) -> impl Iterator<Item = u16> {
    [HIGH, LOW].into_iter().cycle().take(2 * CYCLES[usize::from(bit)] - 1).chain([GAP])
}

/// The block that TZXDuino expects. It skips the tables, so their size must be just this.
pub(crate) fn to_generalized(data: Vec<u8>, pause_ms: u16) -> Generalized {
    const WIDTH: u8 = 18;
    const STARTS_HIGH: u8 = 3;
    let symbol = |bit| Symbol {
        flags: STARTS_HIGH,
        slots: bit_pulses(bit).chain(std::iter::repeat(0)).take(WIDTH.into()).collect(),
    };
    let symbols = vec![symbol(false), symbol(true)];
    Generalized {
        pause_ms,
        pilot_symbols: SymbolTable::default(),
        pilot: Vec::new(),
        data_symbols: SymbolTable { width: WIDTH, size: 2, symbols },
        data_length: 8 * data.len() as u32,
        data,
    }
}

/// A ZX80 or ZX81 block, if writing that back gives the same bytes.
pub(crate) fn from_generalized(block: Generalized) -> Block {
    let pause_ms = block.pause_ms;
    let usual = || to_generalized(block.data.clone(), pause_ms) == block;
    match recognise(&block.data).filter(|_| usual()) {
        Some(RomData::Zx81 { name, image }) => {
            Block::Zx81 { name: name.to_vec(), image: image.to_vec(), pause_ms }
        }
        Some(RomData::Zx80 { image }) => Block::Zx80 { image: image.to_vec(), pause_ms },
        _ => Block::Generalized(block),
    }
}

pub(crate) fn has_rom_alphabet(block: &Generalized) -> bool {
    let cycles = block.data_symbols.symbols.iter().map(|symbol| symbol.pulses().len().div_ceil(2));
    cycles.eq(CYCLES)
}

/// Tells the two machines' bytes apart, by where their system variables make sense.
pub(crate) fn recognise(bytes: &[u8]) -> Option<RomData<'_>> {
    const CHARACTERS: u8 = 64;
    let zx80 = (Zx8x::Zx80.evidence(bytes), false, RomData::Zx80 { image: bytes });
    let zx81 = split_name(bytes).map(|(name, image)| {
        let is_text = name.iter().all(|code| code & !LAST_CHARACTER < CHARACTERS);
        (Zx8x::Zx81.evidence(image), is_text, RomData::Zx81 { name, image })
    });
    let best =
        zx81.into_iter().chain([zx80]).max_by_key(|&(evidence, is_text, _)| (evidence, is_text));
    best.filter(|&(evidence, ..)| evidence > (0, false)).map(|(.., data)| data)
}

pub(crate) fn split_name(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let last = bytes.iter().take(LONGEST_NAME).position(|code| code & LAST_CHARACTER != 0)?;
    Some(bytes.split_at(last + 1))
}

pub(crate) fn read_o(file: &[u8]) -> Result<Tape, Damaged> {
    finish(Tape::default(), 0, Block::zx80(file.to_vec()), Zx8x::Zx80.loaded_length(file))
}

pub(crate) fn read_p(file: &[u8]) -> Result<Tape, Damaged> {
    finish(Tape::default(), 0, Block::zx81(&[], file.to_vec()), Zx8x::Zx81.loaded_length(file))
}

pub(crate) fn read_p81(file: &[u8]) -> Result<Tape, Damaged> {
    let mut tape = Tape::default();
    let mut rest = file;
    loop {
        let offset = file.len() - rest.len();
        let Some((name, image)) = split_name(rest) else {
            return Err(Damaged::new(tape, offset, Fault::EndlessName));
        };
        match Zx8x::Zx81.loaded_length(image) {
            // What follows a program is either another or spare bytes of its own.
            Ok(length) if matches!(recognise(&image[length..]), Some(RomData::Zx81 { .. })) => {
                tape.blocks.push(Block::zx81(name, image[..length].to_vec()));
                rest = &image[length..];
            }
            length => {
                let last = Block::zx81(name, image.to_vec());
                return finish(tape, offset, last, length);
            }
        }
    }
}

/// Adds a file's last program, which starts at `offset`.
fn finish(
    mut tape: Tape,
    offset: usize,
    last: Block,
    length: Result<usize, Fault>,
) -> Result<Tape, Damaged> {
    if let Err(fault) = length {
        return Err(Damaged::new(tape, offset, fault).with_remains(Some(last)));
    }
    tape.blocks.push(last);
    Ok(tape)
}
