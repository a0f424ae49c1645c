//! A program and its code, which are put in RAM as if a tape had loaded them.

use crate::cartridge::{END_MARKER, Fault};
use crate::embedded;
use crate::entry_point::EntryPoint;
use crate::layout::overlaps;
use crate::pages::{self, PagedFile, RAMTOP_UNDER_PAGES};
use crate::target::{MEMORY_END, RAM_START, USUAL_RAMTOP};
use std::fmt;
use std::ops::Range;
use zxforge_asm::Assembly;
use zxforge_basic::program_address;
use zxforge_model::Model;
use zxtape::{FileKind, Header};

/// What BASIC needs above its edit line, for the calculator.
const WORKSPACE: usize = 160;
/// A line's number and its length.
const LINE_HEAD: usize = 4;

/// What carries a cargo. It displays as the name of its table in a recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vessel {
    Cartridge,
    Snapshot,
}

pub(crate) struct Cargo {
    /// Any program, and then code.
    pub files: Vec<(Header, Vec<u8>)>,
    pub paged: Vec<PagedFile>,
    pub ramtop: u16,
    /// The code to call, where there is no program.
    pub entry: Option<EntryPoint>,
    /// Whether code may lie over what BASIC is using.
    pub is_unchecked: bool,
}

impl Cargo {
    /// Code that is to be called, with whatever it has in a 128K's other pages.
    pub fn of_code(assembly: &Assembly, name: &[u8], model: Model) -> Self {
        let header = Header::code(name, assembly.bytes.len() as u16, assembly.origin);
        let files =
            Vec::from_iter(Some((header, assembly.bytes.clone())).filter(|it| !it.1.is_empty()));
        let paged = PagedFile::all_in(assembly);
        Self::new(files, paged, Some(EntryPoint::of(assembly)), model)
    }

    /// It has the highest RAMTOP that keeps BASIC away from the code, and its stack in view.
    pub fn new(
        files: Vec<(Header, Vec<u8>)>,
        paged: Vec<PagedFile>,
        entry: Option<EntryPoint>,
        model: Model,
    ) -> Self {
        let addresses = files.iter().filter_map(|(header, _)| header.address());
        let above_basic = addresses.filter(|&address| address > program_address(model));
        let switches = !paged.is_empty() || entry.is_some_and(EntryPoint::needs_switch);
        let highest = if switches { RAMTOP_UNDER_PAGES } else { USUAL_RAMTOP };
        let ramtop = above_basic.map(|address| address - 1).fold(highest, u16::min);
        Self { files, paged, ramtop, entry, is_unchecked: false }
    }

    pub fn program(&self) -> Option<Header> {
        self.files.iter().map(|&(header, _)| header).find(|it| it.kind == FileKind::Program)
    }

    /// Where each file of code goes.
    pub fn places(&self) -> impl Iterator<Item = Range<usize>> {
        self.files.iter().filter_map(|(header, bytes)| {
            header.address().map(usize::from).map(|start| start..start + bytes.len())
        })
    }

    /// The statements that call the code, with its page in view. A bare address is in the page that
    /// is there at first if that has anything at it, and else in the first page that has.
    pub fn call(&self) -> Option<String> {
        let EntryPoint { address, page } = self.entry?;
        let holds_it = |place: Range<usize>| place.contains(&address.into());
        let holder = self.paged.iter().find(|file| holds_it(file.place()));
        let holder = holder.filter(|_| !self.places().any(holds_it)).map(|file| file.page);
        let switch =
            page.or(holder).filter(|&page| page != 0).map(|page| pages::switch_to(page) + ": ");
        Some(format!("{}RANDOMIZE USR {address}", switch.unwrap_or_default()))
    }

    /// The edit line that the ROM is to obey.
    pub fn command(&self, model: Model) -> Vec<u8> {
        let text = match self.program() {
            // RUN would lose the variables, and wipe a screen.
            Some(program) => format!("GO TO {}", program.autostart().unwrap_or(0)),
            None => self.call().unwrap_or_else(|| "PAUSE 0".into()),
        };
        let line = embedded::tokenize(model, &format!("1 {text}"), &[]).bytes;
        [&line[LINE_HEAD..], &[END_MARKER]].concat()
    }

    /// Checks that the code keeps clear of `basic`, which ends with the edit line, or else at least
    /// of what is `essential`.
    pub fn check(
        &self,
        vessel: Vessel,
        basic: Range<usize>,
        essential: Range<usize>,
    ) -> Result<(), Fault> {
        let end_of_basic = basic.end + WORKSPACE;
        let in_use = if self.is_unchecked { essential } else { basic.start..end_of_basic };
        let is_bad = |place: &Range<usize>| {
            place.start < RAM_START || place.end > MEMORY_END || overlaps(place, &in_use)
        };
        if let Some(place) = self.places().find(is_bad) {
            return Err(Fault::BadPlace { vessel, place, in_use });
        }
        if end_of_basic > MEMORY_END
            || !self.is_unchecked && end_of_basic - WORKSPACE / 2 > self.ramtop.into()
        {
            return Err(Fault::OverRamtop(self.ramtop));
        }
        Ok(())
    }
}

impl fmt::Display for Vessel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Cartridge => "cartridge",
            Self::Snapshot => "snapshot",
        })
    }
}
