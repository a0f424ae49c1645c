//! A program above the level of a line: includes, directives, labels, constants and numbering.

mod constants;
mod directive;
mod lines;
mod numbering;

pub(crate) use constants::resolve;
pub(crate) use directive::DirectiveName;
pub use directive::{declared_computer, declared_machine, directives};
pub(crate) use lines::{LogicalLine, foreign_comment, is_blank, is_one_plain_line};
pub(crate) use numbering::{number, paced_lines};

use crate::error::{Error, MAX_EXPANDED_LINES, MAX_INCLUDE_DEPTH, MAX_PROGRAM_BYTES};
use crate::names::{identifier, is_label_character};
use crate::notation::{Cell, Notation, Reader};
use crate::number::Rounding;
use crate::syntax::{Annotation, AnnotationKind};
use crate::warning::Warning;
use directive::Directive;
use lines::Lines;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use zxforge_model::Computer;
use zxforge_source::{Diagnostic, FileId, Files, Sources, Span, beside};

/// Some text that has still to be parsed.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub file: FileId,
    pub text: Arc<str>,
    pub line: LogicalLine,
}

impl Passage {
    pub fn span(&self) -> Span {
        Span::new(self.file, self.line.range())
    }

    pub fn source(&self) -> &str {
        &self.text[self.line.range()]
    }

    pub fn cells(&self, reader: &Reader) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.read(reader, &mut cells);
        cells
    }

    /// Puts its cells in place of `cells`.
    pub fn read(&self, reader: &Reader, cells: &mut Vec<Cell>) {
        cells.clear();
        for piece in &self.line.pieces {
            reader.read(&self.text, piece.clone(), cells);
        }
    }

    /// The span of some bytes of its file.
    pub fn span_of(&self, range: Range<u32>) -> Span {
        Span { file: self.file, start: range.start, end: range.end }
    }

    fn rest(&self) -> &str {
        self.line.first(&self.text)
    }

    /// Takes the first `length` bytes, and gives their place.
    fn take(&mut self, length: usize) -> Span {
        let start = self.line.range().start;
        self.line.consume(&self.text, length);
        Span::new(self.file, start..start + length)
    }
}

#[derive(Debug)]
pub(crate) enum Entry {
    Label(String, Span),
    Line { number: Option<Stated>, body: Passage, span: Span },
    Bytes(Vec<u8>),
}

/// A line number as written: `100`, or `100+5` to set the step too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stated {
    pub number: u32,
    pub step: Option<u32>,
    pub span: Span,
    /// The number alone.
    pub digits: Span,
}

#[derive(Debug)]
pub(crate) struct Constant {
    pub name: String,
    pub span: Span,
    pub definition: Passage,
}

/// A `#pace`.
#[derive(Debug)]
pub(crate) struct Pace {
    /// How many entries come before it.
    pub place: usize,
    pub rate: f64,
    pub span: Span,
}

/// A program with its includes in place.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub entries: Vec<Entry>,
    pub constants: Vec<Constant>,
    pub autostart: Option<(String, Span)>,
    pub machine: Option<(Computer, Span)>,
    pub notation: Option<Notation>,
    pub rounding: Option<(Rounding, Span)>,
    pub paces: Vec<Pace>,
    pub lines_unchecked: bool,
    pub has_interface1: bool,
    pub texts: BTreeMap<FileId, Arc<str>>,
    pub annotations: Vec<Annotation>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Outline {
    /// `notation` overrides any that the text names.
    pub fn read(
        file: FileId,
        sources: &mut Sources,
        files: &dyn Files,
        notation: Option<Notation>,
    ) -> Self {
        let outline = Self { notation, ..Self::default() };
        let mut loader = Loader { outline, sources, files, open: Vec::new(), work: 0 };
        if let Err(limit) = loader.file(file) {
            return Self { diagnostics: vec![*limit], ..Self::default() };
        }
        loader.outline
    }

    /// The text of each line, after its number and labels.
    pub fn bodies(&self) -> impl Iterator<Item = &Passage> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Line { body, .. } => Some(body),
            _ => None,
        })
    }
}

struct Loader<'a> {
    outline: Outline,
    sources: &'a mut Sources,
    files: &'a dyn Files,
    /// The chain of includes.
    open: Vec<FileId>,
    /// How many lines have been looked at. A long one counts as several.
    work: usize,
}

/// A limit that ends the whole job.
type Limited = Result<(), Box<Diagnostic>>;

impl Loader<'_> {
    fn file(&mut self, file: FileId) -> Limited {
        let text = self.sources[file].text.clone();
        self.work += 1 + text.len() / 8;
        self.open.push(file);
        let is_repeat = self.outline.texts.insert(file, text.clone()).is_some();
        let annotated = self.outline.annotations.len();
        let mut lines = Lines::new(&text);
        while let Some(line) = lines.next(self.outline.notation != Some(Notation::Bas2tap)) {
            let passage = Passage { file, text: text.clone(), line };
            let span = passage.span();
            match directive::parse(passage.rest()) {
                Some(Ok(directive)) => self.directive(directive, span)?,
                Some(Err(error)) => self.outline.diagnostics.push(error.at(span)),
                None => self.basic(passage),
            }
            if self.outline.entries.len() + self.outline.constants.len() > 4 * MAX_PROGRAM_BYTES {
                return Err(Error::TooLarge.at(span).into());
            }
        }
        self.open.pop();
        for comment in lines.comments {
            self.annotate(AnnotationKind::Comment, Span::new(file, comment));
        }
        if is_repeat {
            self.outline.annotations.truncate(annotated);
        }
        Ok(())
    }

    fn directive(&mut self, directive: Directive, span: Span) -> Limited {
        let is_comment = matches!(directive, Directive::Comment | Directive::NearMiss(_));
        self.annotate(
            if is_comment { AnnotationKind::Comment } else { AnnotationKind::Directive },
            span,
        );
        let outline = &mut self.outline;
        match directive {
            Directive::Autostart(line) => self.autostart(line, span),
            Directive::Bytes(bytes) => outline.entries.push(Entry::Bytes(bytes)),
            Directive::Include(name) => return self.include(name, span),
            Directive::Interface1 => outline.has_interface1 = true,
            Directive::LinesUnchecked => outline.lines_unchecked = true,
            Directive::Machine(computer) => outline.machine = Some((computer, span)),
            Directive::Notation(notation) => outline.notation = outline.notation.or(Some(notation)),
            Directive::Numbers(rounding) => outline.rounding = Some((rounding, span)),
            Directive::Pace(rate) => {
                outline.paces.push(Pace { place: outline.entries.len(), rate, span });
            }
            Directive::Unsupported => outline.diagnostics.push(Warning::SavedState.at(span)),
            Directive::NearMiss(name) => outline.diagnostics.push(Warning::NearMiss(name).at(span)),
            Directive::Comment => {}
        }
        Ok(())
    }

    fn annotate(&mut self, kind: AnnotationKind, span: Span) {
        self.outline.annotations.push(Annotation { span, kind });
    }

    fn autostart(&mut self, line: &str, directive: Span) {
        let start = directive.range().start + self.sources[directive].find(line).unwrap_or(0);
        let span = Span::new(directive.file, start..start + line.len());
        if line.starts_with('@') {
            self.annotate(AnnotationKind::Reference, Span { start: span.start + 1, ..span });
        }
        let earlier = self.outline.autostart.replace((line.into(), span));
        if let Some((_, earlier)) = earlier.filter(|(earlier, _)| earlier != line) {
            self.outline.diagnostics.push(Warning::Overruled.at(earlier));
        }
    }

    fn include(&mut self, name: &str, span: Span) -> Limited {
        let path = beside(&self.sources[span.file].path, name);
        let limit = match self.sources.load(self.files, &path) {
            Err(why) => Error::Unreadable(path.display().to_string(), why),
            Ok(file) if self.open.contains(&file) => Error::IncludesItself(name.into()),
            Ok(_) if self.open.len() > MAX_INCLUDE_DEPTH => Error::IncludesTooDeep,
            Ok(_) if self.work > MAX_EXPANDED_LINES => Error::TooManyLines,
            Ok(file) => return self.file(file),
        };
        Err(limit.at(span).into())
    }

    /// A constant, or a line with labels before or after its number.
    fn basic(&mut self, mut body: Passage) {
        let span = body.span();
        if let Some(marker) = foreign_comment(body.rest()) {
            return self.outline.diagnostics.push(Error::ForeignComment(marker).at(span));
        }
        if let Some(name) = constant_name(body.rest()) {
            let name = name.to_owned();
            let span = body.take(1 + name.len());
            body.take("=".len());
            self.annotate(AnnotationKind::Constant, Span { start: span.start + 1, ..span });
            self.annotate(AnnotationKind::Formula, body.span());
            self.outline.constants.push(Constant { name, span, definition: body });
            return;
        }
        self.labels(&mut body);
        let number = stated_number(&mut body);
        self.labels(&mut body);
        if number.is_some() || !body.line.is_empty(&body.text) {
            self.outline.entries.push(Entry::Line { number, body, span });
        } else if !body.rest().is_empty() {
            self.annotate(AnnotationKind::Comment, body.span());
        }
    }

    fn labels(&mut self, body: &mut Passage) {
        while let Some(rest) = body.rest().strip_prefix('@')
            && let length @ 1.. = rest.bytes().take_while(|&c| is_label_character(c)).count()
            && rest[length..].starts_with(':')
        {
            let name = rest[..length].to_owned();
            let span = body.take(length + "@:".len());
            self.annotate(
                AnnotationKind::Label,
                Span { start: span.start + 1, end: span.end - 1, ..span },
            );
            self.outline.entries.push(Entry::Label(name, span));
        }
    }
}

fn constant_name(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('@')?;
    let name = identifier(rest);
    (!name.is_empty() && rest[name.len()..].trim_start_matches(is_blank).starts_with('='))
        .then_some(name)
}

fn stated_number(body: &mut Passage) -> Option<Stated> {
    let digits = |text: &str| {
        let length = text.bytes().take_while(u8::is_ascii_digit).count();
        (length > 0).then(|| (length, text[..length].parse().unwrap_or(u32::MAX)))
    };
    let (length, number) = digits(body.rest())?;
    let step = body.rest()[length..].strip_prefix('+').and_then(digits);
    let span = body.take(length + step.map_or(0, |(length, _)| 1 + length));
    let digits = Span { end: span.start + length as u32, ..span };
    Some(Stated { number, step: step.map(|(_, step)| step.max(1)), span, digits })
}
