//! Works out every name's value. A constant may use names that are defined after it.

use super::{Constant, Entry, Outline};
use crate::error::{Error, MAX_BRACKETS, MAX_ERRORS};
use crate::explain;
use crate::grammar::{Assigned, Context, Output};
use crate::names::{Names, Value};
use crate::notation::Reader;
use crate::syntax::Annotation;
use std::collections::HashMap;
use zxforge_source::{Diagnostic, MAX_FILE_BYTES, Span};

/// Adds the labels and constants to `names`, where they hide any symbol of the same name.
/// Gives the annotations inside their formulas.
pub(crate) fn resolve(
    outline: &Outline,
    numbers: &[u16],
    reader: Reader,
    names: &mut Names,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Annotation> {
    let mut places: HashMap<&str, Span> = HashMap::new();
    let mut is_new = |name, span| match places.insert(name, span) {
        Some(first) => {
            diagnostics.push(Error::Redefined(String::from(name), first).at(span));
            false
        }
        None => true,
    };
    for (entry, &number) in outline.entries.iter().zip(numbers) {
        if let Entry::Label(name, span) = entry
            && is_new(name, *span)
        {
            names.values.insert(name.clone(), Value::Number(number.into()));
        }
    }
    let constants: Vec<_> = outline.constants.iter().filter(|c| is_new(&c.name, c.span)).collect();
    let waiting = constants.iter().map(|&constant| (&*constant.name, constant)).collect();
    let (open, annotations) = (Vec::new(), Vec::new());
    let mut resolver = Resolver { reader, names, waiting, open, size: 0, annotations, diagnostics };
    for constant in constants {
        resolver.define(&constant.name);
        if resolver.size > MAX_FILE_BYTES {
            resolver.diagnostics.push(Error::TooManyConstants.at(constant.span));
            break;
        }
    }
    resolver.annotations
}

struct Resolver<'a, 'n> {
    reader: Reader,
    names: &'a mut Names<'n>,
    waiting: HashMap<&'a str, &'a Constant>,
    /// The constants that are being worked out.
    open: Vec<&'a str>,
    /// The bytes in all the strings so far.
    size: usize,
    annotations: Vec<Annotation>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Resolver<'_, '_> {
    fn define(&mut self, name: &str) {
        let Some(Constant { name, definition, .. }) = self.waiting.remove(name) else { return };
        if self.size > MAX_FILE_BYTES || self.diagnostics.len() > MAX_ERRORS {
            return;
        }
        self.open.push(name);
        let assigned = Assigned::default();
        let context = Context::new(self.reader, self.names, &assigned);
        let cells = definition.cells(&self.reader);
        let mut out = Output::default();
        let formula = context.formula(&definition.text, &cells, definition.span().end, &mut out);
        self.annotations.extend(out.take_annotations(definition.file));
        let value = formula.and_then(|formula| formula.evaluate(|name| self.look_up(name)));
        self.open.pop();
        // A stand-in keeps one mistake from being reported at every use.
        let value = value.unwrap_or_else(|fault| {
            let fault = explain::found(*fault, self.reader.dialect, &definition.text, &cells);
            self.diagnostics.push(fault.in_file(definition.file));
            if name.ends_with('$') { Value::Text(Vec::new()) } else { Value::Number(1.0) }
        });
        self.size += if let Value::Text(codes) = &value { codes.len() } else { 0 };
        self.names.values.insert(name.clone(), value);
    }

    fn look_up(&mut self, name: &str) -> Result<Value, Error> {
        let too_deep = self.open.len() > MAX_BRACKETS && self.waiting.contains_key(name);
        if too_deep || self.open.contains(&name) {
            return Err(Error::Circular(name.into()));
        }
        self.define(name);
        self.names.get(name)
    }
}
