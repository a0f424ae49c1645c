//! What a Spectrum's memory holds before the source writes to it: the state of a BASIC that has no
//! program, and has just called USR.

use std::ops::Range;

const ATTRIBUTES: Range<usize> = 0x5800..0x5B00;
const BLACK_ON_WHITE: u8 = 0x38;
/// The user-defined graphics start as a copy of the ROM's letters, which we do not hold.
pub const GRAPHICS: Range<usize> = 0xFF58..0x1_0000;

/// The system variables that are not zero.
const SYSTEM_BYTES: [(usize, u8); 19] = [
    (0x5C00, 0xFF), // KSTATE: both of its sets are free
    (0x5C04, 0xFF),
    (0x5C09, 20),             // REPDEL
    (0x5C0A, 1),              // REPPER
    (0x5C38, 64),             // RASP
    (0x5C3A, 0xFF),           // ERR_NR
    (0x5C3B, 0xCC),           // FLAGS
    (0x5C3C, 1),              // TV_FLAG
    (0x5C48, BLACK_ON_WHITE), // BORDCR
    (0x5C6A, 0x10),           // FLAGS2
    (0x5C6B, 2),              // DF_SZ
    (0x5C7F, 33),             // P_POSN
    (0x5C8C, 1),              // SCR_CT
    (0x5C8D, BLACK_ON_WHITE), // ATTR_P
    (0x5C8F, BLACK_ON_WHITE), // ATTR_T
    (0x5CCA, 0x80),           // the end of the channels,
    (0x5CCB, 0x80),           // and of the variables
    (0x5CCC, 0x0D),           // an empty edit line
    (0x5CCD, 0x80),
];

/// The same, for runs of words.
const SYSTEM_WORDS: [(usize, &[u16]); 9] = [
    (0x5C10, &[1, 6, 11, 1, 1, 6, 16]),             // STRMS
    (0x5C36, &[0x3C00]),                            // CHARS
    (0x5C4B, &[0x5CCB, 0, 0x5CB6, 0x5CB6, 0x5CCB]), // VARS to PROG
    (0x5C57, &[0x5CCA, 0x5CCC, 0x5CCC, 0x5CCC]),    // DATADD to CH_ADD
    (0x5C61, &[0x5CCE; 3]),                         // WORKSP to STKEND
    (0x5C68, &[0x5C92]),                            // MEM
    (0x5C7B, &[GRAPHICS.start as u16]),             // UDG
    (0x5C80, &[0x005B, 0x1721, 0x4000, 0x50E0, 0x1821, 0x1721]), // PR_CC to SPOSNL
    (0x5CB4, &[0xFFFF]),                            // P_RAMT
];

const ERR_SP: usize = 0x5C3D;
const RAMTOP: usize = 0x5CB2;
const CHANNELS_START: usize = 0x5CB6;
/// Each channel's routines for output and input, and its letter.
const CHANNELS: [([u16; 2], u8); 4] = [
    ([0x09F4, 0x10A8], b'K'),
    ([0x09F4, 0x15C4], b'S'),
    ([0x0F81, 0x15C4], b'R'),
    ([0x09F4, 0x15C4], b'P'),
];
/// Where a report returns to, and the marker under the GO SUB stack.
pub const STACK: [u8; 4] = [0x03, 0x13, 0x00, 0x3E];

/// Each byte that is set, with its address.
pub fn bytes(ramtop: u16) -> Vec<(usize, u8)> {
    let stack = ramtop - (STACK.len() as u16 - 1);
    let mut bytes: Vec<_> = ATTRIBUTES.map(|address| (address, BLACK_ON_WHITE)).collect();
    let mut poke_words = |address: usize, words: &[u16]| {
        bytes.extend((address..).zip(words.iter().flat_map(|word| word.to_le_bytes())));
    };
    for (address, words) in SYSTEM_WORDS {
        poke_words(address, words);
    }
    for (address, ([output, input], letter)) in (CHANNELS_START..).step_by(5).zip(CHANNELS) {
        poke_words(address, &[output, input, letter.into()]);
    }
    poke_words(RAMTOP, &[ramtop]);
    poke_words(ERR_SP, &[stack]);
    bytes.extend((stack.into()..).zip(STACK));
    bytes.extend(SYSTEM_BYTES);
    bytes
}
