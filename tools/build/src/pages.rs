//! The files for a 128K's other pages, and the program that loads them ahead of all the rest.
//!
//! It switches each page in, loads it, and then leaves the machine as it found it and loads the
//! next program, which so needs to know nothing of it.

use crate::cargo::Cargo;
use crate::embedded;
use crate::target::USUAL_RAMTOP;
use std::fmt::Write;
use std::ops::Range;
use zxforge_asm::{Assembly, Mapping};
use zxforge_basic::Program;
use zxforge_model::{Computer, Model};
use zxforge_source::Diagnostic;
use zxtape::{Block, FileKind, Header, Packet};

/// Where a page is seen once it is switched in.
pub(crate) const PAGED_RAM: u16 = 0xC000;
/// The highest RAMTOP that keeps the stack in view, whichever page is.
pub(crate) const RAMTOP_UNDER_PAGES: u16 = PAGED_RAM - 1;
/// The line at which each of these programs starts.
const FIRST_LINE: u16 = 1;
pub(crate) const PAGE_COUNT: u8 = 8;

/// Why something cannot go in a page.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum PageFault {
    #[error("the {0} has no pages to switch in")]
    NoPages(Computer),
    #[error("the code has bytes in page {0} of its device, which no 128K Spectrum has")]
    OtherDevice(u16),
    #[error("page {page} is seen from 49152 up, and this starts at {address}")]
    UnderPage { page: u8, address: u16 },
    #[error("this goes {0} bytes past the end of its page")]
    PastPage(usize),
    #[error("a turbo tape with pages needs a program to start them")]
    NoProgramForTurbo,
}

impl PageFault {
    pub(crate) fn hint(&self) -> Option<&'static str> {
        match self {
            Self::NoPages(_) => Some("only the machine `zx128` has"),
            Self::OtherDevice(_) => Some("`savebin` and `savedev` write any page to a file"),
            Self::UnderPage { .. } => Some("give it an address in the page, or none"),
            Self::NoProgramForTurbo => Some("add a file of `basic`, or leave out `[turbo]`"),
            Self::PastPage(_) => None,
        }
    }
}

impl From<PageFault> for Diagnostic {
    fn from(fault: PageFault) -> Self {
        crate::problem::Problem::from(fault).into()
    }
}

/// Refuses code that has bytes in some page that a machine lacks.
pub fn check(assembly: &Assembly, computer: Computer) -> Result<(), PageFault> {
    match assembly.banks.iter().find(|bank| bank.page.on_128k().is_none()) {
        Some(bank) => Err(PageFault::OtherDevice(bank.page.number())),
        None if assembly.banks.is_empty() || computer == Computer::Zx128 => Ok(()),
        None => Err(PageFault::NoPages(computer)),
    }
}

/// Of all the statements that make bytes, in whatever page.
pub(crate) fn lowest_address(assembly: &Assembly) -> u16 {
    assembly.map.iter().map(|it| it.address).min().unwrap_or(assembly.origin)
}

/// The same for their last bytes.
pub(crate) fn highest_address(assembly: &Assembly) -> u16 {
    let last = |it: &Mapping| it.address.saturating_add((it.length as u16).saturating_sub(1));
    assembly.map.iter().map(last).max().unwrap_or(u16::MAX)
}

/// Bytes for a page that is not in view at first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PagedFile {
    pub page: u8,
    pub address: u16,
    pub bytes: Vec<u8>,
}

impl PagedFile {
    /// All that an assembly has, once it has passed [`check`].
    pub(crate) fn all_in(assembly: &Assembly) -> Vec<Self> {
        let of_bank = |bank: &zxforge_asm::Bank| {
            let (address, bytes) = (PAGED_RAM | bank.origin, bank.bytes.clone());
            Some(Self { page: bank.page.on_128k()?, address, bytes })
        };
        assembly.banks.iter().filter_map(of_bank).collect()
    }

    pub(crate) fn place(&self) -> Range<usize> {
        self.address.into()..usize::from(self.address) + self.bytes.len()
    }

    pub(crate) fn header(&self) -> Header {
        Header::code(
            format!("page {}", self.page).as_bytes(),
            self.bytes.len() as u16,
            self.address,
        )
    }
}

/// Where bytes for `address` in a page are from the start, if that page is always in view.
pub(crate) fn home_of(page: u8, address: u16) -> Option<u16> {
    let first_pages = zxforge_media::snapshot::FIRST_PAGES;
    let place = first_pages.iter().position(|&first| first == page)?;
    Some(address & !PAGED_RAM | (place as u16 + 1) << 14)
}

/// The statements that switch a page in. 128 BASIC needs its copy of the port, BANKM, to be changed,
/// and 48 BASIC the port itself. Bit 4 keeps the 48K's ROM.
pub(crate) fn switch_to(page: u8) -> String {
    format!("POKE 23388,{0}: OUT 32765,{0}", 16 + page)
}

/// Whether a program, as it is stored, has those statements.
pub(crate) fn switches_pages(program: &[u8]) -> bool {
    let has = |codes: &[u8]| program.windows(codes.len()).any(|window| window == codes);
    has(b"\xF423388\x0E") && has(b"\xDF32765\x0E")
}

/// A machine that has no pages would load them all over each other. An array that cannot fit stops
/// it with `4 Out of memory`. Its size is no constant, or `check` would warn that it cannot fit.
fn opening() -> String {
    format!(
        "CLEAR {RAMTOP_UNDER_PAGES}: POKE {PAGED_RAM},1: {}: POKE {PAGED_RAM},0: {}\n\
         IF NOT PEEK {PAGED_RAM} THEN PRINT \"This needs a 128K Spectrum\": DIM a(9999+PEEK {PAGED_RAM})\n\
         POKE {PAGED_RAM},0\n",
        switch_to(1),
        switch_to(0)
    )
}

fn closing() -> String {
    format!("{}: CLEAR {USUAL_RAMTOP}: LOAD \"\"\n", switch_to(0))
}

fn starting(code: &Cargo) -> String {
    let (call, ramtop) = (code.call().unwrap_or_default(), code.ramtop);
    let loads = ": LOAD \"\" CODE".repeat(code.files.len());
    format!("{}: CLEAR {ramtop}{loads}\n{call}", switch_to(0))
}

fn program(lines: &str) -> Program {
    let numbered =
        (FIRST_LINE..).zip(lines.lines()).fold(String::new(), |mut text, (number, line)| {
            let _ = writeln!(text, "{number} {line}");
            text
        });
    embedded::tokenize(Model::Zx48, &numbered, &[])
}

pub(crate) fn program_header(name: &[u8], program: &Program) -> Header {
    Header::program(name, program.bytes.len() as u16, Some(FIRST_LINE))
}

pub(crate) fn program_blocks(name: &[u8], program: &Program) -> [Block; 2] {
    program_header(name, program).with_data(&program.bytes)
}

/// Makes the program that the loader goes on to start by itself, if it does not. The ROM would
/// otherwise go on with the loader's own line, which is no longer there.
pub(crate) fn start_first_program(blocks: &mut [Block]) {
    let program =
        |block: &Block| block.packet()?.header().filter(|it| it.kind == FileKind::Program);
    let first = blocks.iter_mut().find_map(|block| Some((program(block)?, block)));
    if let Some((mut header, Block::Standard { data, .. })) = first
        && header.autostart().is_none()
    {
        header.parameters[0] = 0;
        *data = Packet::encode(Packet::HEADER, &header.to_bytes());
    }
}

/// The loader, which is called `name`, and then the files. It goes on to the next program on
/// the tape, or else it loads the files of `code` and calls that.
pub(crate) fn blocks(name: &[u8], files: &[PagedFile], code: Option<&Cargo>) -> Vec<Block> {
    let loads = files.iter().map(|file| switch_to(file.page) + ": LOAD \"\" CODE\n");
    let loader =
        program(&(opening() + &loads.collect::<String>() + &code.map_or_else(closing, starting)));
    let files = files.iter().flat_map(|file| file.header().with_data(&file.bytes));
    program_blocks(name, &loader).into_iter().chain(files).collect()
}

/// For a loader that starts a program after each file: the one to come before them all, and then
/// one for each. Each program switches in the page of the next file, and loads that.
pub(crate) fn relay(files: &[PagedFile]) -> Vec<Program> {
    let mut texts: Vec<_> = files.iter().map(|it| switch_to(it.page) + ": LOAD \"\"\n").collect();
    texts.push(closing());
    texts[0].insert_str(0, &opening());
    texts.iter().map(|text| program(text)).collect()
}
