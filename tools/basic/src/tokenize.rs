//! From a source file to the bytes of a program, and its tree.

use crate::dialect::{Dialect, Escapes};
use crate::error::{Error, MAX_ERRORS, MAX_PROGRAM_BYTES};
use crate::explain;
use crate::grammar::{Assigned, Context, Outcome, Output};
use crate::lex::Form;
use crate::names::{Names, Value};
use crate::notation::{Cell, Notation, Reader};
use crate::number::Arithmetic;
use crate::program::{Line, Options, Program, line_number};
use crate::source::{self, Entry, Outline, Passage, is_blank};
use crate::syntax::{Annotation, Autostart, LineRecord, Source, Tree};
use crate::warning::Warning;
use std::sync::Arc;
use zxforge_model::{Computer, Model};
use zxforge_source::{Diagnostic, FileId, Files, Severity, Sources, Span};

/// The tree keeps the lines that have errors too, up to this many bytes in all.
const MAX_TREE_BYTES: usize = 16 * MAX_PROGRAM_BYTES;

/// Tokenizes `file` into the bytes that the machine's own editor would make of it.
///
/// Included files are read from `files` and added to `sources`. A Spectrum is the 128K if the
/// source's `#machine` says so.
pub fn tokenize(
    file: FileId,
    sources: &mut Sources,
    files: &dyn Files,
    options: &Options,
) -> Program {
    parse(None, file, sources, files, options).0
}

/// The same for a machine that takes the place of [`Options::model`], whatever the source says.
pub fn tokenize_for(
    computer: Computer,
    file: FileId,
    sources: &mut Sources,
    files: &dyn Files,
    options: &Options,
) -> Program {
    parse(Some(computer), file, sources, files, options).0
}

pub(crate) fn parse(
    computer: Option<Computer>,
    file: FileId,
    sources: &mut Sources,
    files: &dyn Files,
    options: &Options,
) -> (Program, Arc<Tree>) {
    let mut outline = Outline::read(file, sources, files, options.notation);
    let mut diagnostics = std::mem::take(&mut outline.diagnostics);
    let declared = outline.machine.map(|(it, _)| it).filter(|it| it.model() == options.model);
    let computer = computer.or(declared).unwrap_or(options.model.into());
    let reader = reader(&outline, computer, &mut diagnostics);
    let numbers = source::number(&outline, &mut diagnostics);
    let paces = source::paced_lines(&outline, &numbers, &mut diagnostics);

    let symbols =
        options.symbols.iter().map(|(name, &value)| (name.clone(), Value::Number(value as f64)));
    let mut names = Names { values: symbols.collect(), blocks: &options.blocks };
    let annotations = source::resolve(&outline, &numbers, reader, &mut names, &mut diagnostics);

    let assigned = assigned(&outline, reader);
    let mut writer = Writer {
        context: Context::new(reader, &names, &assigned),
        lenient: options.lenient,
        out: Output::with_capacity(MAX_PROGRAM_BYTES.min(2 * sources[file].text.len())),
        cells: Vec::new(),
        records: Vec::with_capacity(outline.entries.len()),
        annotations,
        bytes: Vec::new(),
        good_lines: Vec::with_capacity(outline.entries.len()),
        diagnostics,
    };
    writer.entries(&outline, &numbers);
    writer.diagnostics.extend(explain::assumptions(&outline, &reader));
    let (mut program, tree) = writer.finish(&outline, computer, paces);
    program.names = names.values;
    if let Some(prose) = explain::prose(&outline, &reader).filter(|_| program.has_errors()) {
        program.diagnostics = vec![Error::Page.at(prose)];
        return (program, Arc::new(Tree::from_bytes(computer, &[])));
    }
    (program, tree)
}

/// The codes that the editor holds, just before ENTER, once `line` has been typed.
///
/// The line may have a number or be a direct command. Keywords are single codes, and numbers
/// have no hidden values yet. One that the editor would refuse gives an error, unless it starts
/// with `\{UNCHECKED}`.
pub fn typed_line(model: Model, line: &str) -> Result<Vec<u8>, Box<Diagnostic>> {
    typed_line_for(model.into(), line)
}

/// The same for any machine.
pub fn typed_line_for(computer: Computer, line: &str) -> Result<Vec<u8>, Box<Diagnostic>> {
    let dialect = Dialect::of(computer);
    let line = line.trim_start_matches(is_blank);
    let (number, body) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let reader = Reader::new(dialect, Some(Notation::Zmakebas));
    let (cells, assigned) = (reader.cells(body), Assigned::of(reader, [body]));
    let names = Names::default();
    let context = Context { form: Form::Typing, ..Context::new(reader, &names, &assigned) };
    let typed = context
        .lone_line(body, &cells)
        .map_err(|fault| explain::refusal(fault, &context, body, &cells).error.nowhere())?;
    Ok(number.bytes().filter_map(|digit| dialect.encode(digit)).chain(typed.bytes).collect())
}

fn reader(outline: &Outline, computer: Computer, diagnostics: &mut Vec<Diagnostic>) -> Reader {
    let dialect = Dialect::of(computer);
    if let Some((declared, span)) = outline.machine
        && declared.model().charset() != dialect.charset()
    {
        diagnostics.push(Warning::OtherMachine(declared, computer).at(span));
    }
    if outline.notation == Some(Notation::Bas2tap)
        && dialect.characters.escapes != Escapes::Spectrum
    {
        diagnostics.push(Error::WrongNotation(Notation::Bas2tap, computer).nowhere());
    }
    let rounding = outline.rounding.and_then(|(rounding, span)| {
        let suits = dialect.roundings().contains(&rounding);
        diagnostics.extend((!suits).then(|| Warning::ForeignNumbers(computer).at(span)));
        suits.then_some(rounding)
    });
    let reader = Reader::new(dialect, outline.notation).with_interface1(outline.has_interface1);
    Reader { arithmetic: Arithmetic::new(dialect, rounding), ..reader }
}

fn assigned(outline: &Outline, reader: Reader) -> Assigned<'_> {
    let (mut assigned, mut cells) = (Assigned::default(), Vec::new());
    for body in outline.bodies().filter(|body| Assigned::may_gain_from(body.source())) {
        body.read(&reader, &mut cells);
        assigned.add_line(&body.text, &cells);
    }
    assigned
}

/// Stores an outline's lines.
struct Writer<'a> {
    context: Context<'a>,
    lenient: bool,
    /// The cells of the line in hand.
    cells: Vec<Cell>,
    /// For the tree, which has every line.
    out: Output,
    records: Vec<LineRecord>,
    annotations: Vec<Annotation>,
    /// For the program, which has only the good ones: the number, offset and span of each.
    bytes: Vec<u8>,
    good_lines: Vec<(u16, usize, Span)>,
    diagnostics: Vec<Diagnostic>,
}

impl Writer<'_> {
    fn entries(&mut self, outline: &Outline, numbers: &[u16]) {
        for (entry, &number) in outline.entries.iter().zip(numbers) {
            match entry {
                Entry::Label(..) => {}
                Entry::Bytes(bytes) => {
                    self.out.extend(bytes, 0..0);
                    self.bytes.extend(bytes);
                }
                Entry::Line { number: stated, body, span } => {
                    self.line(number, stated.map(|stated| stated.digits), body, *span);
                }
            }
            if self.diagnostics.len() > MAX_ERRORS
                && self.diagnostics.iter().any(Diagnostic::is_error)
            {
                self.diagnostics.truncate(MAX_ERRORS);
                return self.diagnostics.push(Error::TooManyErrors.nowhere());
            }
            if self.bytes.len() > MAX_PROGRAM_BYTES || self.out.bytes.len() > MAX_TREE_BYTES {
                let span = self.records.last().and_then(|line| line.span);
                return self.diagnostics.push(Diagnostic { span, ..Error::TooLarge.nowhere() });
            }
        }
    }

    fn line(&mut self, number: u16, number_span: Option<Span>, body: &Passage, span: Span) {
        let dialect = self.context.reader.dialect;
        let start = self.out.bytes.len();
        let origin = number_span.map_or(span.start..span.start, |span| span.start..span.end);
        let [high, low] = number.to_be_bytes();
        self.out.extend(&[high, low, 0, 0][..dialect.line_header()], origin);

        let text = self.out.bytes.len();
        let Outcome { faults, length, ended } = self.statements(body);
        let text = text..self.out.bytes.len();
        if ended {
            self.out.push(dialect.enter, span.end..span.end);
        }
        let end = self.out.bytes.len();
        if dialect.line_lengths {
            let length = length.unwrap_or((end - text.start) as u16);
            self.out.bytes[start + 2..text.start].copy_from_slice(&length.to_le_bytes());
        }

        self.records.push(LineRecord {
            nodes_end: self.out.nodes.len(),
            span: Some(span),
            number_span,
            ..LineRecord::new(number, start..end, text)
        });
        self.annotations.extend(self.out.take_annotations(span.file));
        if faults.is_empty() {
            self.good_lines.push((number, self.bytes.len(), span));
            self.bytes.extend(&self.out.bytes[start..]);
        }
    }

    /// Stores the statements of a line, and reports what is wrong with them.
    fn statements(&mut self, passage: &Passage) -> Outcome {
        passage.read(&self.context.reader, &mut self.cells);
        let (context, text, start) = (&self.context, &passage.text, self.out.mark());
        let outcome = context.line(text, &self.cells, &mut self.out);
        if outcome.faults.is_empty() {
            if !context.reader.dialect.syntax.leaves_text_to_devices {
                let span = |range: std::ops::Range<u32>| passage.span_of(range);
                let ignored = self.out.ignored(start).map(|range| Warning::Ignored.at(span(range)));
                self.diagnostics.extend(ignored);
            }
            return outcome;
        }
        let faults = explain::refusals(&outcome.faults, context, text, &self.cells);
        let is_excused = self.lenient
            && faults[0].error.is_excusable()
            && context.unchecked_line(text, &self.cells, &mut Output::default()).faults.is_empty();
        let mut errors = faults.into_iter().map(|fault| fault.in_file(passage.file));
        if !is_excused {
            self.diagnostics.extend(errors);
            return outcome;
        }
        let warning =
            errors.next().map(|first| Diagnostic { severity: Severity::Warning, ..first });
        self.diagnostics.extend(warning);
        self.out.truncate(start);
        context.unchecked_line(text, &self.cells, &mut self.out)
    }

    fn autostart(&mut self, outline: &Outline) -> Option<Autostart> {
        let (name, span) = outline.autostart.as_ref()?;
        let line = line_number(&self.context.names.values, name);
        if line.is_none() {
            let name = name.trim_start_matches('@').into();
            self.diagnostics.push(Error::Undefined { name, nearest: None }.at(*span));
        }
        Some(Autostart { line: line?, span: *span })
    }

    /// The program has no names yet.
    fn finish(
        mut self,
        outline: &Outline,
        computer: Computer,
        paces: Vec<(u16, f64)>,
    ) -> (Program, Arc<Tree>) {
        let autostart = self.autostart(outline);
        let Self { out, records, mut annotations, bytes, good_lines, mut diagnostics, .. } = self;
        annotations.extend(&outline.annotations);
        // A line that is tried again, or included again, gives its annotations again.
        annotations.sort_unstable();
        annotations.dedup();
        let texts = outline.texts.clone();
        let source = Source { origins: out.origins, texts, annotations, autostart, paces };
        let tree = Arc::new(Tree::new(computer, out.bytes, out.nodes, records, source));

        let line = |(number, offset, span)| Line { number, offset, span, tree: Arc::clone(&tree) };
        let lines = good_lines.into_iter().map(line).collect();
        diagnostics.sort_by_key(|diagnostic| (diagnostic.span.is_none(), diagnostic.span));
        let autostart = autostart.map(|autostart| autostart.line);
        (
            Program {
                model: computer.model(),
                bytes,
                lines,
                names: [].into(),
                autostart,
                diagnostics,
            },
            tree,
        )
    }
}
