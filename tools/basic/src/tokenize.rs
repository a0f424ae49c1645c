//! From a source file to the bytes of a program.

use crate::dialect::Dialect;
use crate::error::{Error, MAX_ERRORS, MAX_PROGRAM_BYTES};
use crate::explain;
use crate::grammar::{Assigned, Body, Context, Kind};
use crate::names::{Names, Value};
use crate::notation::{Notation, Reader};
use crate::number::Arithmetic;
use crate::program::{Line, Options, Program};
use crate::source::{self, Entry, Outline, Passage, is_blank};
use crate::warning::Warning;
use std::collections::BTreeMap;
use zxforge_model::Model;
use zxforge_source::{Diagnostic, FileId, Files, Severity, Sources, Span};

/// Tokenizes `file` into the bytes that the machine's own editor would make of it.
///
/// Included files are read from `files` and added to `sources`.
pub fn tokenize(
    file: FileId,
    sources: &mut Sources,
    files: &dyn Files,
    options: &Options,
) -> Program {
    let mut outline = Outline::read(file, sources, files, options.notation);
    let mut diagnostics = std::mem::take(&mut outline.diagnostics);
    let reader = reader(&outline, options.model, &mut diagnostics);
    let numbers = source::number(&outline, &mut diagnostics);

    let symbols =
        options.symbols.iter().map(|(name, &value)| (name.clone(), Value::Number(value as f64)));
    let mut names = Names { values: symbols.collect(), blocks: &options.blocks };
    source::resolve(&outline, &numbers, reader, &mut names, &mut diagnostics);

    let assigned = Assigned::of(outline.bodies().map(Passage::source));
    let context =
        Context { detailed: options.checkable, ..Context::new(reader, &names, &assigned) };
    let mut program = Program {
        model: options.model,
        bytes: Vec::new(),
        lines: Vec::with_capacity(outline.entries.len()),
        names: BTreeMap::new(),
        autostart: None,
        diagnostics,
    };
    program.store(&outline, &numbers, &context, options.lenient);
    program.diagnostics.extend(explain::assumptions(&outline, &reader));
    program.names = names.values;
    program.find_autostart(&outline);
    program.diagnostics.sort_by_key(|diagnostic| (diagnostic.span.is_none(), diagnostic.span));
    if let Some(prose) = explain::prose(&outline, &reader).filter(|_| program.has_errors()) {
        program.diagnostics = vec![Error::Page.at(prose)];
    }
    program
}

/// The codes that the editor holds, just before ENTER, once `line` has been typed.
///
/// The line may have a number or be a direct command. Keywords are single codes, and numbers
/// have no hidden values yet. One that the editor would refuse gives an error, unless it starts
/// with `\{UNCHECKED}`.
pub fn typed_line(model: Model, line: &str) -> Result<Vec<u8>, Box<Diagnostic>> {
    let dialect = Dialect::of(model);
    let line = line.trim_start_matches(is_blank);
    let (number, body) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let reader = Reader::new(dialect, Some(Notation::Zmakebas));
    let (cells, assigned) = (reader.cells(body), Assigned::of([body]));
    let names = Names::default();
    let context = Context { entered: false, ..Context::new(reader, &names, &assigned) };
    let mut typed = context
        .line(body, &cells)
        .map_err(|fault| explain::refusal(fault, &context, body, &cells).error.nowhere())?;
    typed.bytes.pop();
    Ok(number.bytes().filter_map(|digit| dialect.encode(digit)).chain(typed.bytes).collect())
}

fn reader(outline: &Outline, model: Model, diagnostics: &mut Vec<Diagnostic>) -> Reader {
    let dialect = Dialect::of(model);
    if let Some((declared, span)) = outline.machine
        && declared.charset() != model.charset()
    {
        diagnostics.push(Warning::OtherMachine(declared, model).at(span));
    }
    if outline.notation == Some(Notation::Bas2tap) && !dialect.is_spectrum() {
        diagnostics.push(Error::WrongNotation(Notation::Bas2tap, model).nowhere());
    }
    let rounding = outline.rounding.filter(|rounding| rounding.suits(dialect.is_spectrum()));
    Reader { dialect, notation: outline.notation, arithmetic: Arithmetic::new(dialect, rounding) }
}

impl Program {
    fn store(&mut self, outline: &Outline, numbers: &[u16], context: &Context, lenient: bool) {
        for (entry, &number) in outline.entries.iter().zip(numbers) {
            match entry {
                Entry::Label(..) => {}
                Entry::Bytes(bytes) => self.bytes.extend(bytes),
                Entry::Line { body, span, .. } => {
                    if let Some(body) = self.parse(body, context, lenient) {
                        self.add_line(number, body, *span);
                    }
                }
            }
            if self.diagnostics.len() > MAX_ERRORS && self.has_errors() {
                self.diagnostics.truncate(MAX_ERRORS);
                self.diagnostics.push(Error::TooManyErrors.nowhere());
                return;
            }
            if self.bytes.len() > MAX_PROGRAM_BYTES {
                let span = self.lines.last().map(|line| line.span);
                self.diagnostics.push(Diagnostic { span, ..Error::TooLarge.nowhere() });
                return;
            }
        }
    }

    fn parse(&mut self, passage: &Passage, context: &Context, lenient: bool) -> Option<Body> {
        let cells = passage.cells(&context.reader);
        let fault = match context.line(&passage.text, &cells) {
            Ok(body) => return Some(body),
            Err(fault) => explain::refusal(fault, context, &passage.text, &cells),
        };
        let excused = lenient && fault.error.is_excusable();
        let body = excused.then(|| context.unchecked_line(&passage.text, &cells).ok()).flatten();
        let severity = if body.is_some() { Severity::Warning } else { Severity::Error };
        self.diagnostics.push(Diagnostic { severity, ..fault.in_file(passage.file) });
        body
    }

    fn add_line(&mut self, number: u16, body: Body, span: Span) {
        let offset = self.bytes.len();
        self.bytes.extend(number.to_be_bytes());
        if self.model != Model::Zx80 {
            self.bytes.extend(body.length.unwrap_or(body.bytes.len() as u16).to_le_bytes());
        }
        for ignored in body.lexemes.iter().filter(|lexeme| lexeme.kind == Kind::Ignored) {
            if self.model != Model::Ts2068 {
                self.diagnostics.push(Warning::Ignored.at(ignored.span(span.file)));
            }
        }
        self.lines.push(Line {
            number,
            offset,
            span,
            body: self.bytes.len(),
            lexemes: body.lexemes,
        });
        self.bytes.extend(body.bytes);
    }

    fn find_autostart(&mut self, outline: &Outline) {
        let Some((name, span)) = &outline.autostart else { return };
        self.autostart = self.line_number(name);
        if self.autostart.is_none() {
            let name = name.trim_start_matches('@').into();
            self.diagnostics.push(Error::Undefined { name, nearest: None }.at(*span));
        }
    }
}
