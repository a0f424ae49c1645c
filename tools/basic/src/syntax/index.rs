//! Where everything with a name or a number is defined and used.

use super::{AnnotationKind, Name, NameKind, Role, Statement, Tree};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use zxforge_source::{FileId, Span};

/// Something that a program can refer to. The names of variables and functions are
/// [keys](Name::key), and the others have no `@`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Symbol {
    /// A line. A jump to a number that no line has is a use of the line at which it lands.
    Line(u16),
    /// `@name:`.
    Label(String),
    /// `@name = …`. One with no definition comes from an assembler, or is a mistake.
    Constant(String),
    /// `\{CODE name}`.
    Block(String),
    /// A simple number, a string or an array of characters.
    Variable(String),
    /// An array of numbers.
    Array(String),
    /// `FN name`.
    Function(String),
    /// A parameter of `DEF FN`.
    Parameter {
        /// The [index](Statement::index) of the statement that it belongs to.
        statement: usize,
        /// Its name.
        name: String,
    },
}

/// One place where a [`Symbol`] stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Occurrence<'t> {
    /// What is done with it here.
    pub role: Role,
    /// Its source. For a use of a line, that is the whole expression, such as `VAL "10"`.
    pub span: Option<Span>,
    /// Its place in [`Tree::bytes`], unless only the source has it.
    pub bytes: Option<Range<usize>>,
    /// The statement that those bytes are in.
    pub statement: Option<Statement<'t>>,
}

/// Every [`Symbol`] of a tree, with its occurrences.
#[derive(Clone, Debug)]
pub struct Index<'t>(BTreeMap<Symbol, Vec<Occurrence<'t>>>);

impl<'t> Index<'t> {
    pub(super) fn new(tree: &'t Tree) -> Self {
        let mut index = Self(BTreeMap::new());
        index.add_lines(tree);
        index.add_annotations(tree);
        for statement in tree.statements() {
            index.add_names(statement);
        }
        index
    }

    /// Each symbol and its occurrences.
    pub fn iter(&self) -> impl Iterator<Item = (&Symbol, &[Occurrence<'t>])> {
        self.0.iter().map(|(symbol, occurrences)| (symbol, &occurrences[..]))
    }

    /// Where a symbol stands. Those of a variable are in the order of the program.
    pub fn occurrences(&self, symbol: &Symbol) -> &[Occurrence<'t>] {
        self.0.get(symbol).map_or(&[], |occurrences| occurrences)
    }

    /// The symbol at a place in the source, or just before it. In `GO TO @start` it is the label.
    pub fn symbol_at(&self, file: FileId, offset: u32) -> Option<&Symbol> {
        let spans = self.iter().flat_map(|(symbol, occurrences)| {
            occurrences.iter().filter_map(move |occurrence| Some((symbol, occurrence.span?)))
        });
        let around =
            spans.filter(|(_, at)| at.file == file && (at.start..=at.end).contains(&offset));
        around.min_by_key(|(_, at)| (at.end == offset, at.end - at.start)).map(|(symbol, _)| symbol)
    }

    fn add(&mut self, symbol: Symbol, occurrence: Occurrence<'t>) {
        self.0.entry(symbol).or_default().push(occurrence);
    }

    fn add_lines(&mut self, tree: &'t Tree) {
        // The ROM takes the first line that is high enough, in whatever order they are.
        let mut landings: Vec<u16> = Vec::new();
        for line in tree.lines() {
            let (number, start) = (line.number(), line.range().start);
            landings.extend(landings.last().is_none_or(|&last| number > last).then_some(number));
            let (span, bytes) = (line.number_span(), Some(start..start + 2));
            self.add(
                Symbol::Line(number),
                Occurrence { role: Role::Defines, span, bytes, statement: None },
            );
        }
        let landing = |number: u16| {
            let at = landings.partition_point(|&line| line < number);
            Symbol::Line(landings.get(at).copied().unwrap_or(number))
        };
        if let Some(autostart) = tree.autostart() {
            self.add(landing(autostart.line), Occurrence::in_source(Role::Uses, autostart.span));
        }
        for statement in tree.statements() {
            for operand in statement.line_operands() {
                let Some(number) = operand.constant_word() else { continue };
                let occurrence = Occurrence::stored(Role::Uses, statement, operand.range());
                self.add(landing(number), occurrence);
            }
        }
    }

    fn add_annotations(&mut self, tree: &Tree) {
        let named = || {
            let annotations = tree.annotations().iter();
            annotations.filter_map(|found| Some((found.kind, found.span, tree.text(found.span)?)))
        };
        let labels = named().filter(|&(kind, ..)| kind == AnnotationKind::Label);
        let labels: BTreeSet<_> = labels.map(|(.., name)| name).collect();
        for (kind, span, name) in named() {
            let (symbol, role): (fn(String) -> Symbol, _) = match kind {
                AnnotationKind::Label => (Symbol::Label, Role::Defines),
                AnnotationKind::Constant => (Symbol::Constant, Role::Defines),
                AnnotationKind::Reference if labels.contains(name) => (Symbol::Label, Role::Uses),
                AnnotationKind::Reference => (Symbol::Constant, Role::Uses),
                AnnotationKind::Block => (Symbol::Block, Role::Uses),
                _ => continue,
            };
            self.add(symbol(name.into()), Occurrence::in_source(role, span));
        }
    }

    fn add_names(&mut self, statement: Statement<'t>) {
        let is_parameter = |name: &Name| name.kind() == NameKind::Parameter;
        let parameters: BTreeSet<_> =
            statement.names().filter(is_parameter).map(Name::key).collect();
        for name in statement.names() {
            let key = name.key();
            let symbol = match name.kind() {
                NameKind::Array => Symbol::Array(key),
                NameKind::Function => Symbol::Function(key),
                NameKind::Variable if !parameters.contains(&key) => Symbol::Variable(key),
                _ => Symbol::Parameter { statement: statement.index(), name: key },
            };
            self.add(symbol, Occurrence::stored(name.role(), statement, name.range()));
        }
    }
}

impl<'t> Occurrence<'t> {
    fn in_source(role: Role, span: Span) -> Self {
        Self { role, span: Some(span), bytes: None, statement: None }
    }

    fn stored(role: Role, statement: Statement<'t>, bytes: Range<usize>) -> Self {
        let span = statement.tree.span_of(bytes.clone());
        Self { role, span, bytes: Some(bytes), statement: Some(statement) }
    }
}
