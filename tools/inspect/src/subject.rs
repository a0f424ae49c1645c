//! What is to be run.

use crate::DebugInfo;
use std::sync::Arc;
use zxforge_machine::Cartridge;
use zxforge_model::Model;
use zxtape::{FileKind, Tape};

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
    let name_of = |block: &zxtape::Block| {
        let header = block.packet()?.header().filter(|header| header.kind == FileKind::Program)?;
        Some(header.short_name().escape_ascii().to_string())
    };
    match tape.blocks.iter().position(|block| name_of(block).is_some_and(|its| its == name)) {
        Some(start) => Ok(tape.blocks[start..].iter().cloned().collect()),
        None => Err(NoSuchProgram {
            wanted: name.into(),
            names: tape.blocks.iter().filter_map(name_of).collect(),
        }),
    }
}
