//! Where each instruction and each line of BASIC came from.
//!
//! A tape can hold several programs, and several blocks for one address, so every look-up asks the
//! machine which of them it holds now.

mod compiled;
mod data;
mod pages;
mod sites;

pub use data::{Data, DataKind, EndOfCode};
pub use sites::{Excerpt, Site};

use crate::{Language, one_line};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use zxforge_asm::{Assembly, Mapping, Symbol, SymbolKind};
use zxforge_basic::syntax::{self, Keyword};
use zxforge_basic::{Program, Value};
use zxforge_machine::{CompiledProgram, Machine, Statement};
use zxforge_model::Charset;
use zxforge_source::{Sources, Span};

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file.
    pub path: Arc<Path>,
    /// The line, from 1.
    pub line: usize,
    /// Its text, without the space around it.
    pub text: String,
}

impl Place {
    fn new(span: Span, sources: &Sources) -> Self {
        let file = &sources[span.file];
        let text = file.text[file.line_range(span.start)].trim().to_owned();
        Self { path: file.path.as_path().into(), line: file.line_number(span.start), text }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}:{}", one_line(&self.path.to_string_lossy()), self.line))
    }
}

/// The sources of all that was built for one tape. An image from elsewhere has none.
#[derive(Clone, Debug, Default)]
pub struct DebugInfo {
    pub(crate) parts: Vec<Part>,
    /// Every line of BASIC that can run, and every instruction.
    pub(crate) code_lines: Vec<CodeLine>,
    /// The files that hold them, as they were built.
    texts: BTreeMap<Arc<Path>, String>,
    compiled: Vec<Arc<CompiledProgram>>,
}

/// A line of BASIC, or an instruction.
#[derive(Clone, Debug)]
pub(crate) struct CodeLine {
    pub place: Place,
    pub language: Language,
}

/// A BASIC program, or a block of code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    /// Where a block runs. A program is wherever BASIC keeps it.
    origin: Option<u16>,
    /// The page of a 128K that has to be switched in for it to be seen.
    page: Option<u8>,
    bytes: Vec<u8>,
    names: BTreeMap<String, Named>,
    /// The same for each of its names that has one.
    pages: BTreeMap<String, u8>,
    /// A block's labels that are not local, by address.
    routines: BTreeMap<u16, String>,
    /// Indexes into the lines of code, by address or by line number.
    pub code_lines: BTreeMap<u16, usize>,
    /// Where each instruction starts and ends.
    extents: Vec<(u16, u16)>,
    /// For each instruction that a macro made, the outermost call.
    macro_calls: BTreeMap<u16, Place>,
    /// In order of address.
    data: Vec<Data>,
    /// Those at which the ROM can be stopped.
    statements: BTreeMap<Statement, Excerpt>,
}

#[derive(Clone, Copy, Debug)]
enum Named {
    /// Of the assembler.
    Symbol(i64),
    /// Of BASIC, where it may have a fraction.
    Constant(f64),
}

impl DebugInfo {
    /// Adds a program.
    pub fn add_basic(&mut self, program: &Program, sources: &Sources) {
        let tree = program.tree();
        let does_something = |statement: &syntax::Statement| {
            !matches!(statement.command(), Some(Keyword::Rem | Keyword::Data | Keyword::DefFn))
        };
        let active: BTreeSet<_> =
            tree.statements().filter(does_something).map(|it| it.line().number()).collect();
        let runs = |line: &&zxforge_basic::Line| active.contains(&line.number);
        let lines = program.lines.iter().filter(runs).map(|line| (line.number, line.span));
        let number = |(name, value): (&String, &Value)| match value {
            Value::Number(number) => Some((name.clone(), Named::Constant(*number))),
            Value::Text(_) => None,
        };
        let code_lines = self.add_code_lines(lines, Language::Basic, sources);
        let names = program.names.iter().filter_map(number).collect();
        self.parts.push(Part {
            bytes: program.bytes.clone(),
            names,
            code_lines,
            statements: statements(&tree, sources),
            ..Part::default()
        });
    }

    /// Adds a block of code, with whatever it has in other pages.
    pub fn add_code(&mut self, assembly: &Assembly, sources: &Sources) {
        let named = |symbol: &Symbol| (symbol.name.clone(), Named::Symbol(symbol.value));
        let paged = |it: &Symbol| Some((it.name.clone(), pages::switched(it.value, it.page)?));
        let main = Part {
            origin: Some(assembly.origin),
            bytes: assembly.bytes.clone(),
            names: assembly.symbols.iter().map(named).collect(),
            pages: assembly.symbols.iter().filter_map(paged).collect(),
            ..self.code_in(None, assembly, sources)
        };
        self.parts.push(main);
        for page in pages::switched_pages(assembly) {
            let (origin, bytes) = pages::contents(assembly, page);
            let part = self.code_in(Some(page), assembly, sources);
            self.parts.push(Part { origin: Some(origin), bytes, ..part });
        }
    }

    /// The instructions, data and labels that need a page to be switched in, or that need none.
    fn code_in(&mut self, page: Option<u8>, assembly: &Assembly, sources: &Sources) -> Part {
        let is_here = |(index, it): &(usize, &Mapping)| {
            pages::switched(it.address.into(), assembly.page_of(*index)) == page
        };
        let map: Vec<_> = assembly.map.iter().enumerate().filter(is_here).map(|it| *it.1).collect();
        let instructions = map.iter().filter(|mapping| mapping.is_instruction());
        let spans = instructions.clone().map(|mapping| (mapping.address, mapping.span));
        let extent = |it: &Mapping| (it.address, it.address.wrapping_add(it.length as u16));
        let macro_call = |it: &Mapping| Some((it.address, Place::new(it.call?, sources)));
        let is_local = |name: &str| {
            name.rsplit_once('.').is_some_and(|(owner, _)| assembly.symbol(owner).is_some())
        };
        let labels = assembly.symbols.iter().filter(|symbol| {
            symbol.kind == SymbolKind::Label
                && pages::switched(symbol.value, symbol.page) == page
                && !is_local(&symbol.name)
        });
        // Of several at one address, the name is the one that is written closest above what is there.
        let files: BTreeMap<_, _> =
            map.iter().map(|it| (i64::from(it.address), it.call.unwrap_or(it.span).file)).collect();
        let mut labels: Vec<_> = labels.collect();
        labels.sort_by_key(|it| {
            (it.span.map(|it| it.file) == files.get(&it.value).copied(), it.span)
        });
        Part {
            page,
            routines: labels.iter().map(|it| (it.value as u16, it.name.clone())).collect(),
            code_lines: self.add_code_lines(spans, Language::Z80, sources),
            extents: instructions.clone().map(extent).collect(),
            macro_calls: instructions.filter_map(macro_call).collect(),
            data: Data::among(&map, sources),
            ..Part::default()
        }
    }

    fn add_code_lines(
        &mut self,
        code_lines: impl Iterator<Item = (u16, Span)>,
        language: Language,
        sources: &Sources,
    ) -> BTreeMap<u16, usize> {
        let add = |(key, span): (u16, Span)| {
            let place = Place::new(span, sources);
            self.texts
                .entry(place.path.clone())
                .or_insert_with(|| sources[span.file].text.to_string());
            self.code_lines.push(CodeLine { place, language });
            (key, self.code_lines.len() - 1)
        };
        code_lines.map(add).collect()
    }

    /// The value of an assembler's symbol, or of a label or constant of BASIC.
    pub fn number(&self, name: &str, machine: &Machine) -> Option<f64> {
        self.named(name, machine).map(|named| match named {
            Named::Symbol(value) => value as f64,
            Named::Constant(value) => value,
        })
    }

    /// Like [`DebugInfo::number`], without any fraction.
    pub fn value(&self, name: &str, machine: &Machine) -> Option<i64> {
        self.named(name, machine).map(|named| match named {
            Named::Symbol(value) => value,
            Named::Constant(value) => value as i64,
        })
    }

    fn named(&self, name: &str, machine: &Machine) -> Option<Named> {
        let parts = self.parts.iter().filter(|part| part.names.contains_key(name));
        parts.rev().max_by_key(|part| part.percent_in(machine)).map(|part| part.names[name])
    }

    /// The bytes of each BASIC program.
    pub fn programs(&self) -> impl Iterator<Item = &[u8]> {
        self.parts.iter().filter(|part| !part.is_code()).map(|part| &part.bytes[..])
    }

    /// Every name that [`DebugInfo::value`] knows.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().flat_map(|part| part.names.keys()).map(String::as_str)
    }

    /// The source of the instruction at an address.
    pub fn instruction(&self, address: u16, machine: &Machine) -> Option<&Place> {
        self.instruction_index(address, machine).map(|index| &self.code_lines[index].place)
    }

    /// The source of a line of the program that the machine holds.
    pub fn line(&self, number: u16, machine: &Machine) -> Option<&Place> {
        self.line_index(number, machine).map(|index| &self.code_lines[index].place)
    }

    /// The routine that holds the instruction at an address, and where that routine starts.
    pub fn routine(&self, address: u16, machine: &Machine) -> Option<(u16, &str)> {
        let (&start, name) =
            self.block(address, machine)?.routines.range(..=address).next_back()?;
        Some((start, name))
    }

    /// The label at an address, of code or of data.
    pub fn label(&self, address: u16, machine: &Machine) -> Option<&str> {
        let holds = |part: &&Part| part.routines.contains_key(&address) && part.is_in(machine);
        self.parts_at(address, machine).find(holds).map(|part| part.routines[&address].as_str())
    }

    pub(crate) fn instruction_index(&self, address: u16, machine: &Machine) -> Option<usize> {
        self.block(address, machine).map(|block| block.code_lines[&address])
    }

    pub(crate) fn line_index(&self, number: u16, machine: &Machine) -> Option<usize> {
        self.programs_in(machine).find_map(|program| program.code_lines.get(&number)).copied()
    }

    /// Programs are told apart by their length, since they change their own bytes.
    fn programs_in(&self, machine: &Machine) -> impl Iterator<Item = &Part> {
        let length =
            machine.compiled().map_or(machine.program_area().len(), |it| it.original.len());
        self.parts.iter().filter(move |part| !part.is_code() && part.bytes.len() == length)
    }

    /// Only the opcode is compared, since programs change their own operands.
    fn block(&self, address: u16, machine: &Machine) -> Option<&Part> {
        self.parts_at(address, machine).find(|part| {
            let Some(origin) = part.origin else { return false };
            // Code that is copied elsewhere to run lies outside its block's bytes.
            let stored = part.bytes.get(usize::from(address.wrapping_sub(origin)));
            part.code_lines.contains_key(&address)
                && stored.is_none_or(|&opcode| opcode == machine.peek(address))
        })
    }
}

/// A ZX80 or ZX81 runs an IF and what follows its THEN as one.
fn statements(tree: &syntax::Tree, sources: &Sources) -> BTreeMap<Statement, Excerpt> {
    let stops_within_lines = tree.model().charset() == Charset::Spectrum;
    let described = |statement: syntax::Statement| {
        let (line, number) = (statement.line(), u8::try_from(statement.number()).ok()?);
        let mut span = statement.span()?;
        if !stops_within_lines {
            span.end = line.span().filter(|_| number == 1)?.end.max(span.end);
        }
        Some((Statement::new(line.number(), number), Excerpt::new(span, sources)))
    };
    let is_empty = |it: &syntax::Statement| matches!(it.kind(), syntax::StatementKind::Empty);
    tree.statements().filter(|statement| !is_empty(statement)).filter_map(described).collect()
}

impl Part {
    pub fn is_code(&self) -> bool {
        self.origin.is_some()
    }

    fn is_in(&self, machine: &Machine) -> bool {
        self.percent_in(machine) > 50
    }

    /// How much of it is in memory. Zeros prove nothing, since empty RAM is full of them.
    fn percent_in(&self, machine: &Machine) -> usize {
        let memory = match (self.origin, machine.compiled()) {
            (None, Some(compiled)) => compiled.original.clone(),
            (origin, _) => {
                machine.peek_bytes(origin.unwrap_or(machine.program_area().start), self.bytes.len())
            }
        };
        let telling = self.bytes.iter().zip(memory).filter(|&(&byte, _)| byte != 0);
        100 * telling.clone().filter(|&(&ours, its)| ours == its).count() / telling.count().max(1)
    }
}
