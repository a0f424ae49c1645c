//! What a source implies and does not say: line numbers, sizes, times and room.

use crate::unit::{Reading, Unit};
use crate::{NameKind, Position, Workspace};
use std::path::Path;
use zxforge_asm::{Assembly, Mapping, RegionUse};
use zxforge_source::{FileId, Span};

/// Text to show inside a line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Hint {
    /// Where.
    pub position: Position,
    /// What.
    pub text: String,
    /// Whether it follows the line's text, and does not lead it.
    pub is_after: bool,
}

impl Workspace<'_> {
    /// Automatic line numbers, the size and time of each routine, and the room in each region, in order.
    pub fn hints(&mut self, path: &Path) -> Vec<Hint> {
        let Some((unit, file)) = self.find(path) else { return Vec::new() };
        let source = &unit.sources[file];
        let hint = |offset, text, is_after| Hint {
            position: Position::of(source, offset),
            text,
            is_after,
        };
        let mut hints: Vec<_> = match unit.reading(file) {
            Some(Reading::Basic(program)) => {
                let automatic =
                    program.analysis.tree.lines().filter(|line| line.number_span().is_none());
                let numbered = automatic.filter_map(|line| {
                    let span = line.span().filter(|it| it.file == file)?;
                    Some(hint(span.start, line.number().to_string(), false))
                });
                numbered.collect()
            }
            // After an error the addresses and sizes are wrong, though the excess in a region is not.
            Some(Reading::Code(assembly)) => {
                let routines =
                    if assembly.failed() { Vec::new() } else { unit.routines(file, assembly) };
                let regions = assembly.regions.iter().filter(|it| it.opener.file == file);
                let all = routines.into_iter().chain(regions.map(|it| (it.opener, room_in(it))));
                all.map(|(span, text)| hint(source.line_range(span.start).end as u32, text, true))
                    .collect()
            }
            _ => Vec::new(),
        };
        hints.sort();
        hints.dedup_by_key(|hint| hint.position);
        hints
    }
}

impl Unit {
    /// Each label that is not local, with the size and time of what is in its section.
    pub fn routines(&self, file: FileId, assembly: &Assembly) -> Vec<(Span, String)> {
        let place = |mapping: &Mapping| mapping.call.unwrap_or(mapping.span);
        let is_filling =
            |it: &Mapping| assembly.regions.iter().any(|region| region.closer == it.span);
        let mut own: Vec<_> =
            assembly.map.iter().filter(|it| place(it).file == file && !is_filling(it)).collect();
        own.sort_by_key(|it| place(it).start);
        let sections = self.sections(file);
        let labels =
            sections.iter().filter(|it| it.kind == NameKind::Label && !it.title.starts_with('.'));
        let routines = labels.filter_map(|section| {
            let from = |offset| own.partition_point(|it| place(it).start < offset);
            let inside = &own[from(section.extent.start)..from(section.extent.end)];
            let size = bytes(inside.iter().map(|it| i64::from(it.length)).reduce(|a, b| a + b)?);
            let time = inside.iter().filter_map(|it| it.timing).reduce(|a, b| a + b);
            Some((
                section.title_span,
                time.map_or(size.clone(), |time| format!("{size}, {time} T-states")),
            ))
        });
        routines.collect()
    }
}

fn room_in(region: &RegionUse) -> String {
    match region.size - region.used {
        free @ 0.. => format!("{free} of {} free", bytes(region.size)),
        lack => format!("{} too long", bytes(-lack)),
    }
}

pub(crate) fn bytes(count: i64) -> String {
    if count == 1 { "1 byte".into() } else { format!("{count} bytes") }
}
