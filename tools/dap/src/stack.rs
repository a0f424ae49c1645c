//! The call stack, and the sources that its frames are in.

use crate::adapter::Adapter;
use crate::error::{Error, Result};
use crate::memory::reference;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::PathBuf;
use zxforge_debug::{Frame, Place};

/// The reference of the BASIC that is in memory, for a program that has no source.
pub(crate) const LISTING: i64 = 1;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Source {
    pub path: Option<PathBuf>,
    pub source_reference: Option<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Range {
    start_frame: Option<usize>,
    levels: Option<usize>,
}

/// A frame's id is one more than its depth.
pub(crate) fn frame_index(id: Option<usize>) -> usize {
    id.unwrap_or(0).saturating_sub(1)
}

impl Adapter<'_> {
    pub fn stack_trace(&self, range: &Range) -> Result<Value> {
        let debugger = self.debugger()?;
        let frames = debugger.frames();
        let needs_listing = frames.iter().any(|it| it.statement.is_some() && it.place.is_none());
        let listing = if needs_listing { debugger.listing() } else { Vec::new() };
        let described = |(frame, id): (&Frame, usize)| {
            let row =
                frame.statement.and_then(|it| listing.iter().position(|row| row.0 == it.line));
            let (source, line) = match (&frame.place, row) {
                (Some(place), _) => (Some(self.source_of(place)), self.client.line(place.line)),
                (None, Some(row)) => (
                    Some(json!({ "name": "listing.bas", "sourceReference": LISTING })),
                    self.client.line(row + 1),
                ),
                (None, None) => (None, 0),
            };
            json!({
                "id": id,
                "name": frame.name,
                "line": line,
                "column": if source.is_some() { self.client.column(frame.column) } else { 0 },
                "source": source,
                "instructionPointerReference": frame.address.map(reference),
                "presentationHint": frame.is_system.then_some("subtle"),
            })
        };
        let wanted = frames.iter().zip(1..).skip(range.start_frame.unwrap_or(0));
        let wanted = wanted.take(range.levels.filter(|&levels| levels > 0).unwrap_or(usize::MAX));
        Ok(
            json!({ "stackFrames": wanted.map(described).collect::<Vec<_>>(), "totalFrames": frames.len() }),
        )
    }

    pub fn source_of(&self, place: &Place) -> Value {
        let name = place.path.file_name().unwrap_or_default().to_string_lossy();
        json!({ "name": name, "path": self.host.full_path(&place.path).to_string_lossy() })
    }

    pub fn source(&self, source: &Source) -> Result<Value> {
        if source.source_reference != Some(LISTING) {
            return Err(Error::NoSource);
        }
        let rows = self.debugger()?.listing().into_iter().map(|(_, row)| row + "\n");
        Ok(json!({ "content": rows.collect::<String>() }))
    }
}
