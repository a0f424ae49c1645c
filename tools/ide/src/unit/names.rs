//! One table of the names in all of a unit's languages.

use super::{Language, Program, Unit};
use crate::recipe::{self, Shape};
use std::collections::HashMap;
use zxforge_asm::Assembly;
use zxforge_basic::Value;
use zxforge_basic::syntax::{Occurrence, Role, Symbol};
use zxforge_script::WordKind;
use zxforge_source::{FileId, Sources, Span, beside};

/// What a name or a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name says it")]
pub enum NameKind {
    Label,
    Line,
    Constant,
    Variable,
    Array,
    Function,
    Parameter,
    Macro,
    Structure,
    Field,
    Module,
    Keyword,
    File,
    Table,
    Test,
}

pub(crate) struct Name {
    /// In full, and without any `@`.
    pub full: String,
    pub kind: NameKind,
    pub value: Option<Value>,
    pub definitions: Vec<Span>,
    pub uses: Vec<Span>,
    pub is_composed: bool,
    /// The file of the program that has it, unless code does.
    pub program: Option<FileId>,
}

/// One place where a name stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mention {
    pub span: Span,
    /// Its place in the unit's names.
    pub name: usize,
    pub is_definition: bool,
}

impl NameKind {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Label => "label",
            Self::Line => "line",
            Self::Constant => "constant",
            Self::Variable => "variable",
            Self::Array => "array",
            Self::Function => "function",
            Self::Parameter => "parameter",
            Self::Macro => "macro",
            Self::Structure => "structure",
            Self::Field => "field",
            Self::Module => "module",
            Self::Keyword => "keyword",
            Self::File => "file",
            Self::Table => "table",
            Self::Test => "test",
        }
    }

    fn of_code(kind: zxforge_asm::NameKind) -> Self {
        use zxforge_asm::NameKind as Theirs;
        match kind {
            Theirs::Label => Self::Label,
            Theirs::Variable => Self::Variable,
            Theirs::Structure => Self::Structure,
            Theirs::Field => Self::Field,
            Theirs::Module => Self::Module,
            Theirs::Macro | Theirs::Define => Self::Macro,
            Theirs::Parameter => Self::Parameter,
            _ => Self::Constant,
        }
    }
}

impl Name {
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.definitions.iter().chain(&self.uses).copied()
    }

    /// Whether it is stored in a program, where the other names cost no bytes.
    pub fn is_stored(&self) -> bool {
        self.program.is_some() && !matches!(self.kind, NameKind::Label | NameKind::Constant)
    }
}

/// The number in an operand such as `100` or `VAL "100"`, if it is that simple.
pub(crate) fn line_digits(sources: &Sources, operand: Span) -> Option<Span> {
    let text = &sources[operand];
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let (before, digits) = (text[..start].replace(' ', ""), text[start..].trim_end_matches('"'));
    let is_simple = (before.is_empty() || before.eq_ignore_ascii_case("VAL\""))
        && digits.parse::<u16>().is_ok();
    let start = operand.start + start as u32;
    is_simple.then_some(Span { start, end: start + digits.len() as u32, ..operand })
}

pub(super) fn gather(unit: &Unit) -> (Vec<Name>, Vec<Mention>) {
    let (names, by_definition, of_code, of_basic) = Default::default();
    let mut table = Table { unit, names, by_definition, of_code, of_basic };
    unit.code.iter().for_each(|assembly| table.add_code(assembly));
    unit.programs.iter().for_each(|program| table.add_program(program));
    for (&file, _) in unit.parts.iter().filter(|(_, part)| part.0 == Language::Recipe) {
        table.add_recipe(file);
    }
    table.add_script();
    let mut mentions = Vec::new();
    for (name, Name { definitions, uses, .. }) in table.names.iter_mut().enumerate() {
        uses.sort_unstable();
        uses.dedup();
        mentions.extend(definitions.iter().map(|&span| Mention {
            span,
            name,
            is_definition: true,
        }));
        mentions.extend(uses.iter().map(|&span| Mention { span, name, is_definition: false }));
    }
    mentions.sort_unstable();
    (table.names, mentions)
}

struct Table<'u> {
    unit: &'u Unit,
    names: Vec<Name>,
    /// Two pieces of code that include one file have its names in common.
    by_definition: HashMap<Span, usize>,
    /// For each piece of code, its names in full.
    of_code: Vec<HashMap<&'u str, usize>>,
    /// For each program.
    of_basic: Vec<HashMap<Symbol, usize>>,
}

impl<'u> Table<'u> {
    fn add_code(&mut self, assembly: &'u Assembly) {
        let mut own = HashMap::with_capacity(assembly.names.len());
        for name in &assembly.names {
            let first = name.definitions.first().filter(|_| !name.is_composed);
            let new = self.names.len();
            let index = first.map_or(new, |&span| *self.by_definition.entry(span).or_insert(new));
            let kind = NameKind::of_code(name.kind);
            let has_value =
                !matches!(kind, NameKind::Macro | NameKind::Module | NameKind::Parameter);
            if index == new {
                let value = assembly.symbol(&name.full).filter(|_| has_value);
                self.names.push(Name {
                    full: name.full.clone(),
                    kind,
                    value: value.map(|value| Value::Number(value as f64)),
                    definitions: name.definitions.clone(),
                    uses: Vec::new(),
                    is_composed: name.is_composed,
                    program: None,
                });
            }
            self.names[index].uses.extend(&name.uses);
            if has_value || kind == NameKind::Module {
                own.entry(name.full.as_str()).or_insert(index);
            }
        }
        self.of_code.push(own);
    }

    fn add_program(&mut self, program: &Program) {
        let mut own = HashMap::new();
        for (symbol, occurrences) in program.analysis.tree.index().iter() {
            let (full, kind) = match symbol {
                Symbol::Line(number) => (number.to_string(), NameKind::Line),
                Symbol::Label(name) => (name.clone(), NameKind::Label),
                Symbol::Constant(name) => (name.clone(), NameKind::Constant),
                Symbol::Variable(name) => (name.clone(), NameKind::Variable),
                Symbol::Array(name) => (name.clone(), NameKind::Array),
                Symbol::Function(name) => (name.clone(), NameKind::Function),
                Symbol::Parameter { name, .. } => (name.clone(), NameKind::Parameter),
                _ => continue,
            };
            let spans = |defines: bool| -> Vec<Span> {
                let wanted = occurrences.iter().filter(|it| (it.role == Role::Defines) == defines);
                wanted.filter_map(|it| self.span_of(it, kind, program)).collect()
            };
            let (definitions, uses) = (spans(true), spans(false));
            if kind == NameKind::Constant && definitions.is_empty() {
                let code: Vec<_> = program.own_code.clone().chain(0..self.of_code.len()).collect();
                for span in uses {
                    self.use_symbol(span, &code);
                }
                continue;
            }
            own.insert(symbol.clone(), self.names.len());
            let is_built = matches!(kind, NameKind::Label | NameKind::Constant);
            let value = program.analysis.program.names.get(&full).filter(|_| is_built).cloned();
            let program = Some(program.file);
            self.names.push(Name {
                full,
                kind,
                value,
                definitions,
                uses,
                is_composed: false,
                program,
            });
        }
        self.of_basic.push(own);
    }

    fn span_of(&self, occurrence: &Occurrence, kind: NameKind, program: &Program) -> Option<Span> {
        match (kind, occurrence.role, occurrence.span) {
            // A line that is numbered automatically.
            (NameKind::Line, Role::Defines, None) => {
                let span = program.analysis.tree.span_of(occurrence.bytes.clone()?)?;
                Some(Span { end: span.start, ..span })
            }
            (NameKind::Line, _, Some(span)) => line_digits(&self.unit.sources, span),
            (.., span) => span,
        }
    }

    /// A symbol of the first of some code that has it. Each part of `gfx.fill` is a use of its own.
    fn use_symbol(&mut self, span: Span, code: &[usize]) {
        let (sources, full) = (&self.unit.sources, &self.unit.sources[span]);
        let has_it = |&&at: &&usize| {
            self.of_code[at].contains_key(full) || self.unit.code[at].symbol(full).is_some()
        };
        let Some(&code) = code.iter().find(has_it) else { return };
        let (mut start, mut owner) = (0, None::<usize>);
        for part in full.split('.') {
            let end = start + part.len();
            // A field has one name, which is its structure's, however many instances there are.
            let as_field = || {
                let own = self.of_code[code].values().copied();
                let mut fields = own.filter(|&it| {
                    self.names[it].kind == NameKind::Field
                        && self.names[it].full.rsplit('.').next() == Some(part)
                });
                fields.next().filter(|_| owner.is_some() && fields.next().is_none())
            };
            owner = self.of_code[code].get(&full[..end]).copied().or_else(as_field);
            let place =
                Span { start: span.start + start as u32, end: span.start + end as u32, ..span };
            if let Some(name) = owner.map(|it| &mut self.names[it]) {
                name.is_composed |=
                    name.definitions.first().is_some_and(|&it| sources[it] != *part);
                name.uses.push(place);
            }
            start = end + 1;
        }
    }

    /// A use of whichever of some symbols each of some programs has.
    fn use_in_programs(&mut self, span: Span, symbols: &[Symbol], programs: &[usize]) {
        let tables = programs.iter().map(|&it| &self.of_basic[it]);
        let found: Vec<_> =
            tables.flat_map(|own| symbols.iter().filter_map(|it| own.get(it))).collect();
        for &name in found {
            self.names[name].uses.push(span);
        }
    }

    /// A line's number, a label, a constant or a symbol.
    fn use_value(&mut self, span: Span, programs: &[usize]) {
        let text = &self.unit.sources[span];
        let symbols = match text.parse() {
            Ok(number) => vec![Symbol::Line(number)],
            Err(_) => vec![Symbol::Label(text.into()), Symbol::Constant(text.into())],
        };
        self.use_in_programs(span, &symbols, programs);
        // Which program a script is about shows only as it runs, so it uses every namesake.
        (0..self.of_code.len()).for_each(|code| self.use_symbol(span, &[code]));
    }

    fn add_recipe(&mut self, file: FileId) {
        let Unit { sources, programs, .. } = self.unit;
        let words = recipe::words(file, &sources[file].text);
        for word in words.iter().filter(|it| it.is_value_of("autostart") || it.is_value_of("entry"))
        {
            let basic = words.iter().find(|it| it.is_value_of("basic") && it.table == word.table);
            let basic =
                basic.and_then(|it| sources.find(&beside(&sources[file].path, it.inner().0)));
            let own: Vec<_> =
                (0..programs.len()).filter(|&it| Some(programs[it].file) == basic).collect();
            let (text, span) = word.inner();
            let span = Span { start: span.start + u32::from(text.starts_with('@')), ..span };
            let landing = own
                .first()
                .zip(text.parse().ok())
                .and_then(|(&it, number)| programs[it].analysis.tree.line_from(number));
            if let Some(line) = landing {
                self.use_in_programs(span, &[Symbol::Line(line.number())], &own);
            } else if word.shape == Shape::Text {
                self.use_value(span, &own);
            }
        }
    }

    fn add_script(&mut self) {
        let Unit { sources, script, programs, .. } = self.unit;
        let all: Vec<_> = (0..programs.len()).collect();
        let mut previous = "";
        for word in script {
            let (text, after) =
                (&sources[word.span], &sources[word.span.file].text[word.span.end as usize..]);
            match word.kind {
                WordKind::Name => self.use_value(word.span, &all),
                WordKind::Number if previous.eq_ignore_ascii_case("line") => {
                    self.use_value(word.span, &all);
                }
                WordKind::Variable => {
                    let is_array =
                        !text.ends_with('$') && after.trim_start_matches(' ').starts_with('(');
                    let symbol = if is_array { Symbol::Array } else { Symbol::Variable };
                    let spellings = [text.to_ascii_lowercase(), text.to_ascii_uppercase()];
                    self.use_in_programs(word.span, &spellings.map(symbol), &all);
                }
                _ => {}
            }
            previous = text;
        }
    }
}
