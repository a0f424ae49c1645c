//! The source beside its addresses, bytes and T-states.

use crate::{Assembly, Timing};
use foldhash::HashMap;
use std::fmt::Write;
use std::ops::Range;
use zxforge_source::{FileId, Sources, Span};

const BYTES_A_ROW: usize = 4;
/// An included binary would bury the source, so only this many of its rows are shown.
const MOST_ROWS: usize = 64;

/// A statement that was carried out, and what came of it.
#[derive(Clone, Debug)]
pub struct ListedStatement {
    span: Span,
    /// Inside a macro or a loop, the statement with its arguments in place.
    expansion: Option<String>,
    /// Where it stands, if it has a label or makes bytes.
    address: Option<u16>,
    /// Its bytes, in the stream of all bytes.
    bytes: Range<usize>,
    timing: Option<Timing>,
}

impl ListedStatement {
    pub fn new(span: Span, expansion: Option<String>, bytes_so_far: usize) -> Self {
        Self { span, expansion, address: None, bytes: bytes_so_far..bytes_so_far, timing: None }
    }

    /// Marks where reading stopped, so that the comments before it are listed.
    pub fn end_of_file(span: Span) -> Self {
        let last = span.start.saturating_sub(1);
        Self::new(Span { start: last, end: last, ..span }, None, 0)
    }

    pub fn locate(&mut self, address: u16) {
        self.address.get_or_insert(address);
    }

    pub fn extend(&mut self, length: usize) {
        self.bytes.end += length;
    }

    pub fn add(&mut self, address: u16, length: usize, timing: Option<Timing>) {
        if self.bytes.is_empty() {
            self.address = Some(address);
        }
        self.bytes.end += length;
        self.timing = timing.map(|timing| timing + self.timing.unwrap_or_default());
    }
}

impl Assembly {
    /// Each line with its number, address, bytes and T-states. A `+` marks a line that a macro or a
    /// loop made. It is empty unless [`Assembler::listing`](crate::Assembler::listing) was set.
    pub fn listing(&self, sources: &Sources) -> String {
        let mut listing =
            Listing { sources, text: String::new(), file: None, shown: HashMap::default() };
        for statement in &self.listed {
            if !crate::builtin::is_include(&sources[statement.span.file].path) {
                listing.statement(statement, &self.stream[statement.bytes.clone()]);
            }
        }
        listing.text
    }
}

struct Listing<'s> {
    sources: &'s Sources,
    text: String,
    file: Option<FileId>,
    /// For each file, the offset of the first line that has not been shown.
    shown: HashMap<FileId, usize>,
}

impl Listing<'_> {
    fn statement(&mut self, statement: &ListedStatement, bytes: &[u8]) {
        let Span { file: id, start, end } = statement.span;
        let file = &self.sources[id];
        let number = file.line_number(start);
        if let Some(expansion) = &statement.expansion {
            return self.rows(
                &format!("{number}+"),
                statement,
                bytes,
                &format!("        {expansion}"),
            );
        }
        let line = file.line_range(start);
        if self.file.replace(id) != Some(id) {
            let _ = writeln!(self.text, "; {}", file.path.display());
        }
        let shown = self.shown.insert(id, line.end + 1).unwrap_or(0);
        if start == end {
            self.shown.remove(&id);
        }
        let unlisted = file.text.get(shown..line.start).unwrap_or("");
        for (text, number) in unlisted.lines().zip(file.line_number(shown as u32)..) {
            self.row(&format!("{number} "), None, &[], None, text);
        }
        if shown <= line.start && !file.text.is_empty() {
            self.rows(&format!("{number} "), statement, bytes, &file.text[line]);
        } else if !bytes.is_empty() {
            self.rows("", statement, bytes, "");
        }
    }

    fn rows(&mut self, number: &str, statement: &ListedStatement, bytes: &[u8], text: &str) {
        let mut rows = bytes.chunks(BYTES_A_ROW);
        self.row(number, statement.address, rows.next().unwrap_or(&[]), statement.timing, text);
        for (index, row) in (1..MOST_ROWS).zip(rows.by_ref()) {
            let address =
                statement.address.map(|first| first.wrapping_add((index * BYTES_A_ROW) as u16));
            self.row("", address, row, None, "");
        }
        if rows.next().is_some() {
            self.row("", None, &[], None, &format!("; and so on, {} bytes in all", bytes.len()));
        }
    }

    fn row(
        &mut self,
        number: &str,
        address: Option<u16>,
        bytes: &[u8],
        timing: Option<Timing>,
        text: &str,
    ) {
        let address = address.map_or(String::new(), |address| format!("{address:04X}"));
        let bytes: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        let timing = timing.map_or(String::new(), |timing| timing.to_string());
        // The source starts at a tab stop, so that its own tabs line up.
        let row = format!("{number:>6} {address:4}  {:11} {timing:>5}  {text}", bytes.join(" "));
        let _ = writeln!(self.text, "{}", row.trim_end());
    }
}
