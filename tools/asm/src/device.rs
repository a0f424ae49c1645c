//! The machines that sjasmplus's `device` names, as far as a source can tell without paging.

use crate::image::MEMORY_SIZE;
use std::ops::{Range, RangeInclusive};

/// What `device` allows for RAMTOP, besides [`UNPREPARED`].
pub const RAMTOPS: RangeInclusive<i64> = 0x5D00..=0xFFFF;
/// The RAMTOP that asks for a memory of zeros.
pub const UNPREPARED: i64 = -1;
const USUAL_RAMTOP: i64 = 0x5D5B;

const ATTRIBUTES: Range<usize> = 0x5800..0x5B00;
const BLACK_ON_WHITE: u8 = 0x38;
const GRAPHICS: Range<usize> = 0xFF58..0x1_0000;

/// The system variables that are not zero, when BASIC has no program and has just called USR.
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
const STACK: [u16; 2] = [0x1303, 0x3E00];

/// What a `device` statement asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    /// In lower case.
    pub name: String,
    /// The page in each slot of the 64K.
    pages: &'static [u8],
    /// A Spectrum's memory starts as BASIC would leave it, unless this is [`UNPREPARED`].
    ramtop: i64,
}

impl Device {
    pub fn named(name: &str, ramtop: Option<i64>) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let prepared = ramtop.unwrap_or(USUAL_RAMTOP);
        let (pages, ramtop): (&[u8], _) = match name.strip_prefix("zxspectrum").unwrap_or(&name) {
            "48" => (&[0, 1, 2, 3], prepared),
            "128" | "256" | "512" | "1024" | "2048" | "4096" | "8192" => (&[7, 5, 2, 0], prepared),
            "next" => (&[14, 15, 10, 11, 4, 5, 0, 1], UNPREPARED),
            "noslot64k" => (&[0], UNPREPARED),
            "amstradcpc464" | "amstradcpc6128" | "amstradcpcplus" => (&[0, 1, 2, 3], UNPREPARED),
            _ => return None,
        };
        Some(Self { name, pages, ramtop })
    }

    pub fn is_spectrum(&self) -> bool {
        self.name.starts_with("zxspectrum")
    }

    pub fn page_at(&self, address: i64) -> Option<i64> {
        let slot = address.checked_mul(self.pages.len() as i64)?.div_euclid(MEMORY_SIZE);
        self.pages.get(usize::try_from(slot).ok()?).map(|&page| page.into())
    }

    /// Its memory before the source writes anything. The user-defined graphics are a copy of the
    /// ROM's letters, which we do not hold, so those bytes are None.
    pub fn first_memory(&self) -> Vec<Option<u8>> {
        let mut memory = vec![Some(0); MEMORY_SIZE as usize];
        let Ok(ramtop) = u16::try_from(self.ramtop) else { return memory };
        memory[ATTRIBUTES].fill(Some(BLACK_ON_WHITE));
        memory[GRAPHICS].fill(None);
        let stack = ramtop - (size_of_val(&STACK) as u16 - 1);
        let mut poke_words = |address: usize, words: &[u16]| {
            let bytes = words.iter().flat_map(|word| word.to_le_bytes());
            memory[address..].iter_mut().zip(bytes).for_each(|(at, byte)| *at = Some(byte));
        };
        for (address, words) in SYSTEM_WORDS {
            poke_words(address, words);
        }
        for (address, ([output, input], letter)) in (CHANNELS_START..).step_by(5).zip(CHANNELS) {
            poke_words(address, &[output, input, letter.into()]);
        }
        poke_words(RAMTOP, &[ramtop]);
        poke_words(ERR_SP, &[stack]);
        poke_words(stack.into(), &STACK);
        for (address, byte) in SYSTEM_BYTES {
            memory[address] = Some(byte);
        }
        memory
    }
}
