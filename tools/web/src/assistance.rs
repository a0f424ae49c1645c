//! The editor's questions, for the language server's library.

use crate::host::HeldFiles;
use crate::messages::severity;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use zxforge_ide::{Location, Position, Problem, Workspace};

/// A page of more would only be slow.
const MOST_PROBLEMS: usize = 500;

/// A place in a file. Lines count from 1.
#[derive(Deserialize)]
pub struct Cursor {
    path: PathBuf,
    line: u32,
    column: u32,
}

impl Cursor {
    fn position(&self) -> Position {
        Position::new(self.line.saturating_sub(1), self.column)
    }
}

/// What is known of the files as they are.
pub struct Assistant(Workspace<'static>);

impl Assistant {
    pub fn new(files: &HeldFiles) -> Self {
        let mut workspace = Workspace::new(files.clone());
        workspace.set_folders(&[PathBuf::new()]);
        Self(workspace)
    }

    pub fn diagnose(&mut self, path: &Path) -> Value {
        let describe = |problem: &Problem| {
            let related = problem.related.iter();
            let related = related.map(|(at, why)| json!({ "text": why, "place": place(at) }));
            json!({
                "severity": severity(problem.severity),
                "text": problem.message,
                "hint": problem.hint,
                "place": place(&problem.location),
                "related": related.collect::<Vec<_>>(),
            })
        };
        self.0.problems(path).iter().take(MOST_PROBLEMS).map(describe).collect()
    }

    pub fn hover(&mut self, at: &Cursor) -> Value {
        self.0.hover(&at.path, at.position()).map_or(Value::Null, |hover| {
            let (from, to) = (position(hover.range.start), position(hover.range.end));
            json!({ "markdown": hover.markdown, "from": from, "to": to })
        })
    }

    pub fn complete(&mut self, at: &Cursor) -> Value {
        let offer = self.0.completions(&at.path, at.position());
        let options = offer.items.iter().map(|it| json!({ "label": it.text, "detail": it.detail }));
        json!({ "from": position(offer.range.start), "options": options.collect::<Vec<_>>() })
    }
}

fn place(Location { path, range, .. }: &Location) -> Value {
    json!({ "path": path, "from": position(range.start), "to": position(range.end) })
}

fn position(position: Position) -> Value {
    json!({ "line": position.line + 1, "column": position.column })
}
