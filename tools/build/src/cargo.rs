//! A program and its code, which are put in RAM as if a tape had loaded them.

use crate::cartridge::{END_MARKER, Fault};
use crate::embedded;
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
    pub entry: Option<u16>,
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
        let (ramtop, entry) =
            (Self::ramtop_under(&files, &paged, model), pages::entry_of(assembly));
        Self { files, paged, ramtop, entry: Some(entry), is_unchecked: false }
    }

    /// The highest RAMTOP that keeps BASIC away from some code, and its stack in view.
    pub fn ramtop_under(files: &[(Header, Vec<u8>)], paged: &[PagedFile], model: Model) -> u16 {
        let addresses = files.iter().filter_map(|(header, _)| header.address());
        let above_basic = addresses.filter(|&address| address > program_address(model));
        let highest = if paged.is_empty() { USUAL_RAMTOP } else { RAMTOP_UNDER_PAGES };
        above_basic.map(|address| address - 1).fold(highest, u16::min)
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

    /// The edit line that the ROM is to obey.
    pub fn command(&self, model: Model) -> Vec<u8> {
        let text = match (self.program(), self.entry) {
            // RUN would lose the variables, and wipe a screen.
            (Some(program), _) => format!("GO TO {}", program.autostart().unwrap_or(0)),
            (None, Some(entry)) => {
                pages::call(entry, &self.places().collect::<Vec<_>>(), &self.paged)
            }
            (None, None) => "PAUSE 0".into(),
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
