//! Variables, and the shapes of strings and arrays.

use super::Lowering;
use crate::ir::{Form, Kind, Variable, VariableId};
use std::collections::{BTreeSet, HashMap};
use zxforge_basic::Contents;
use zxforge_basic::syntax::{
    Expression, ExpressionKind, Keyword, Name, NameKind, Role, Statement, StatementKind, Subscript,
    TapeContents, Tree, Type,
};

/// The top three bits of a record's first byte.
const STRING: u8 = 0x40;
const SHORT_NAME: u8 = 0x60;
const ARRAY: u8 = 0x80;
const LONG_NAME: u8 = 0xA0;
/// Marks the last character of a long name.
const LAST: u8 = 0x80;
/// A descriptor's size must fit in a byte.
const MOST_DIMENSIONS: usize = 100;

/// All that a program can make under one name.
#[derive(Default)]
struct Shape {
    /// A simple string counts as having one dimension.
    ranks: BTreeSet<usize>,
    is_simple: bool,
    is_array: bool,
    is_loaded: bool,
}

/// The shapes of the strings and arrays, by name. One with no single shape is left to the ROM.
pub(super) struct Shapes(HashMap<String, Shape>);

impl Shapes {
    pub fn of(tree: &Tree, saved: &[zxforge_basic::Variable]) -> Self {
        let mut shapes = Self(HashMap::new());
        for variable in saved {
            if let Contents::Numbers { dimensions, .. } | Contents::Text { dimensions, .. } =
                &variable.contents
            {
                shapes.add(variable.name.clone(), dimensions.len());
            }
        }
        for statement in tree.statements() {
            match statement.kind() {
                StatementKind::Dim { array, sizes } => shapes.add(array.key(), sizes.len()),
                StatementKind::Tape { command, contents: TapeContents::Data(name), .. }
                | StatementKind::RamDisk { command, contents: TapeContents::Data(name), .. } => {
                    let shape = shapes.0.entry(name.key()).or_default();
                    shape.is_loaded |= command == Keyword::Load;
                }
                _ => {
                    let is_made = |it: &Name| {
                        (it.role(), it.kind(), it.holds())
                            == (Role::Defines, NameKind::Variable, Type::Text)
                    };
                    statement.names().filter(is_made).for_each(|it| shapes.add(it.key(), 0));
                }
            }
        }
        shapes
    }

    fn add(&mut self, name: String, dimensions: usize) {
        let shape = self.0.entry(name).or_default();
        shape.ranks.insert(dimensions.max(1));
        shape.is_simple |= dimensions == 0;
        shape.is_array |= dimensions > 0;
    }

    /// How many dimensions a string or an array has, if that is always the same.
    pub fn rank(&self, name: Name) -> Option<usize> {
        let Some(shape) = self.0.get(&name.key()) else {
            return (name.holds() == Type::Text).then_some(1);
        };
        let is_known = shape.ranks.len() == 1 && (shape.is_array || !shape.is_loaded);
        shape.ranks.first().copied().filter(|&rank| is_known && rank <= MOST_DIMENSIONS)
    }

    fn form(&self, name: Name) -> Form {
        match self.0.get(&name.key()) {
            Some(Shape { is_array: true, is_simple: true, .. }) => Form::Either,
            Some(Shape { is_array: true, .. }) => Form::Array,
            _ => Form::Simple,
        }
    }

    /// Whether a variable has the subscripts that its shape calls for.
    pub fn allow(&self, variable: Expression) -> bool {
        let ExpressionKind::Variable { name, subscripts } = variable.kind() else { return false };
        if name.holds() == Type::Number {
            return subscripts.is_empty() || self.rank(name) == Some(subscripts.len());
        }
        self.rank(name).is_some_and(|rank| {
            (rank - 1..=rank).contains(&subscripts.len())
                && subscripts[..rank - 1].iter().all(|it| matches!(it, Subscript::Index(_)))
        })
    }
}

impl Lowering<'_> {
    /// The ROM is given the numbers in this order, which is most often the one that it would make.
    pub(super) fn declare_variables(&mut self) {
        let names = self.tree.statements().flat_map(Statement::names);
        for name in names.filter(|it| (it.kind(), it.role()) == (NameKind::Variable, Role::Defines))
        {
            self.variable(name);
        }
    }

    /// The variable that has a name, unless it is left to the ROM.
    pub(super) fn variable(&mut self, name: Name) -> Option<VariableId> {
        let is_numbers = name.kind() == NameKind::Array && name.holds() == Type::Number;
        let key = (name.key(), is_numbers);
        if let Some(&known) = self.variables.get(&key) {
            return Some(known);
        }
        let letters = key.0.trim_end_matches('$');
        let mut codes: Vec<u8> = letters.chars().map(|it| self.target.code_of(it)).collect();
        let letter = codes[0] & 0x1F;
        let (prefix, kind) = if name.holds() == Type::Text {
            let (extents, form) = (self.extents(name)?, self.shapes.form(name));
            ("text_of", Kind::Text { first_byte: STRING | letter, extents, form })
        } else if is_numbers {
            ("array", Kind::Numbers { first_byte: ARRAY | letter, extents: self.extents(name)? })
        } else {
            codes[0] = letter | if codes.len() == 1 { SHORT_NAME } else { LONG_NAME };
            if let [_, .., last] = &mut codes[..] {
                *last |= LAST;
            }
            // The length of a slot's name is a byte.
            u8::try_from(codes.len()).ok()?;
            ("var", Kind::Number(codes))
        };
        let label = format!("{prefix}_{}", letters.to_ascii_lowercase());
        let id = self.add_variable(key.0.clone(), label, kind);
        self.variables.insert(key, id);
        Some(id)
    }

    fn extents(&mut self, name: Name) -> Option<Vec<VariableId>> {
        Some((0..self.shapes.rank(name)?).map(|_| self.notional("extent")).collect())
    }

    pub(super) fn notional(&mut self, name: &str) -> VariableId {
        self.add_variable(name.into(), String::new(), Kind::Notional)
    }

    /// The hidden number that has a label.
    pub(super) fn hidden(&mut self, label: &str) -> VariableId {
        let known = self.program.variables.iter().position(|it| it.label == label);
        known.unwrap_or_else(|| self.add_variable(label.into(), label.into(), Kind::Hidden))
    }

    pub(super) fn add_variable(&mut self, name: String, label: String, kind: Kind) -> VariableId {
        self.program.variables.push(Variable { name, label, kind });
        self.program.variables.len() - 1
    }
}
