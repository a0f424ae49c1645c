//! What is to be run.

use crate::DebugInfo;
use std::sync::Arc;
use zxforge_machine::{Cartridge, Snapshot};
use zxforge_model::{AddOns, Charset, INVERSE, Model};
use zxtape::{Block, FileKind, Item, RomData, Tape};

/// A tape or a cartridge, with the machine that it is for and what is known of its sources.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The machine.
    pub model: Model,
    /// Its RAM in KiB, if a recipe says.
    pub ram: Option<u8>,
    /// What holds the program.
    pub medium: Medium,
    /// Its sources.
    pub info: Arc<DebugInfo>,
}

/// A [`Subject`], and what else it takes to run it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loadable {
    /// The machine, the sources, and the tape or the cartridge.
    pub subject: Subject,
    /// What is to be plugged into the machine.
    pub add_ons: AddOns,
    /// What the machine goes on from. The subject's tape is then blank.
    pub snapshot: Option<Arc<Snapshot>>,
}

impl From<Subject> for Loadable {
    fn from(subject: Subject) -> Self {
        Self { subject, add_ons: AddOns::NONE, snapshot: None }
    }
}

/// What a program comes on.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Medium {
    Tape(Tape),
    Cartridge(Cartridge),
}

/// A name that no program on a tape has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no program called `{wanted}` on the tape, which has {}", if .names.is_empty() { "none with a name".into() } else { .names.join(", ") })]
pub struct NoSuchProgram {
    wanted: String,
    names: Vec<String>,
}

/// The tape from its program `name` on, as if it had been wound there.
pub fn wind_to(tape: &Tape, name: &str) -> Result<Tape, NoSuchProgram> {
    let items = tape.contents().items;
    let programs = || items.iter().filter_map(|item| Some((item, program_name(&item.block)?)));
    // A ZX81 has no small letters.
    let is_wanted = |(item, its): &(&Item, String)| {
        its == name || item.block.packet().is_none() && its.eq_ignore_ascii_case(name)
    };
    programs().find(is_wanted).map(|(item, _)| tape.wound_to(item)).ok_or_else(|| NoSuchProgram {
        wanted: name.into(),
        names: programs().map(|(_, name)| name).collect(),
    })
}

fn program_name(block: &Block) -> Option<String> {
    if let Some(RomData::Zx81 { name: name @ [_, ..], .. }) = block.rom_data() {
        return name.iter().map(|code| Charset::Zx81.to_char(code & !INVERSE)).collect();
    }
    let header = block.packet()?.header().filter(|header| header.kind == FileKind::Program)?;
    Some(header.short_name().escape_ascii().to_string())
}
