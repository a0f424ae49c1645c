//! What `info` says of a file.

use crate::cartridges::CartridgeSummary;
use crate::snapshots::SnapshotSummary;
use crate::tapes::TapeSummary;
use crate::{Project, Result};
use serde::Serialize;
use std::fmt;
use std::path::Path;
use zxforge_media::{Kind, Purpose};

/// What is in a file. It displays as a table.
#[derive(Serialize)]
pub struct Summary(Contents);

#[derive(Serialize)]
#[serde(untagged)]
enum Contents {
    Tape(TapeSummary),
    Cartridge(CartridgeSummary),
    Snapshot(SnapshotSummary),
}

impl Project<'_> {
    /// A tape's blocks, addresses, checksums and playing time, as far as it can be read; a
    /// cartridge's header, chunks and files; or a snapshot's registers and pages.
    pub fn summary(&mut self, path: &Path) -> Result<Summary> {
        let input = self.input(path, Purpose::Describe)?;
        if let Some(format) = input.kind.snapshot_format() {
            return Ok(Summary(Contents::Snapshot(SnapshotSummary::of(
                &self.snapshot(&input)?,
                format,
            ))));
        }
        Ok(Summary(match input.kind {
            Kind::Cartridge => {
                Contents::Cartridge(CartridgeSummary::of(&self.checked_cartridge(&input)?))
            }
            _ => Contents::Tape(TapeSummary::of(&self.checked_image(&input)?, input.kind)),
        }))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Contents::Tape(tape) => tape.fmt(f),
            Contents::Cartridge(cartridge) => cartridge.fmt(f),
            Contents::Snapshot(snapshot) => snapshot.fmt(f),
        }
    }
}
