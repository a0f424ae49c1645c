//! Whether a program, its arrays and the code that it loads have room.

use super::room::Space;
use super::{CodeFile, Ramtops, Surroundings};
use crate::dialect::{Dialect, Stack};
use crate::syntax::{
    Expression, Keyword, Statement, StatementKind, StoredLine, TapeContents, Tree, Type,
};
use crate::warning::{Extra, Warning};
use std::collections::BTreeMap;
use std::ops::Range;
use zxforge_model::Model;
use zxforge_source::Diagnostic;

/// Code that starts below this is taken to be a picture, and no longer.
const SCREEN_END: usize = 23296;
/// With less room than this below the stack, code of unknown length is worth a warning.
const USUAL_CODE: usize = 8192;
/// How much of a name a tape holds.
const NAME_LENGTH: usize = 10;

pub(super) fn warnings(tree: &Tree, surroundings: &Surroundings) -> Vec<Diagnostic> {
    let (model, ram) = (surroundings.model_of(tree), surroundings.ram_of(tree));
    let usual = Ramtops::at_power_on(model, ram);
    let found = surroundings.ramtops.clone().unwrap_or(usual.clone());
    // A loader's lines are often at the end, and run first. So a later `CLEAR` may be in force
    // too, if there is a jump to come back by.
    let first_clear = tree.statements().find_map(Ramtops::set_by);
    let jumps = || tree.statements().any(|statement| statement.destination().is_some());
    let likely = first_clear.filter(|_| jumps()).unwrap_or(found.clone());
    let opening = opening(tree, surroundings);
    let mut memory = Memory {
        tree,
        surroundings,
        model,
        ram,
        space: Space::new(tree, surroundings),
        ramtops: likely.clone(),
        loaded: Vec::new(),
        usual_ramtop: usual.highest().unwrap_or(u16::MAX),
        arrays: Some(BTreeMap::new()),
        saved: tree.statements().filter_map(|save| Transfer::of(save, Keyword::Save)).collect(),
    };
    let mut warnings = Vec::from_iter(memory.program());
    for statement in tree.statements() {
        let index = statement.index();
        if opening.contains(&index) {
            if index == opening.start {
                (memory.ramtops, memory.loaded) = (found.clone(), Vec::new());
            }
        } else {
            if index == opening.end && !opening.is_empty() && memory.ramtops == found {
                memory.ramtops = likely.clone();
            }
            memory.loaded.clear();
        }
        let warning = match statement.command() {
            Some(Keyword::Clear) => memory.clear(statement),
            Some(Keyword::Dim) => memory.dim(statement),
            Some(Keyword::Load) if !surroundings.skips_loads => memory.load(statement),
            _ => None,
        };
        warnings.extend(warning.map(|warning| warning.about(statement)));
    }
    warnings
}

/// The indexes of the statements that are sure to run first, in order, when the program starts by
/// itself.
fn opening(tree: &Tree, surroundings: &Surroundings) -> Range<usize> {
    let line = surroundings.autostart_of(tree).and_then(|line| tree.line_from(line));
    let Some(first) = line.and_then(|line| line.statements().next()) else { return 0..0 };
    let goes_on = |statement: &Statement| {
        use Keyword::{Continue, If, Next, Return, Stop};
        statement.destination().is_none()
            && !matches!(statement.command(), Some(Continue | If | Next | Return | Stop))
    };
    first.index()..first.index() + tree.statements().skip(first.index()).take_while(goes_on).count()
}

/// What the statements so far have made of memory.
struct Memory<'a> {
    tree: &'a Tree,
    surroundings: &'a Surroundings,
    model: Model,
    ram: u8,
    space: Space,
    usual_ramtop: u16,
    ramtops: Ramtops,
    /// The code that is sure to have been loaded.
    loaded: Vec<Range<usize>>,
    /// The size of each array, until something has been found not to fit.
    arrays: Option<BTreeMap<String, usize>>,
    /// The code that the program saves, by its name.
    saved: BTreeMap<Option<Vec<u8>>, Transfer>,
}

impl Memory<'_> {
    fn dialect(&self) -> &'static Dialect {
        self.surroundings.dialect_of(self.tree)
    }

    fn too_large(
        &mut self,
        needed: usize,
        free: usize,
        with: Extra,
        ramtop: u16,
    ) -> Option<Warning> {
        let ramtop = Some(ramtop).filter(|&ramtop| ramtop != self.usual_ramtop);
        (needed > free).then(|| {
            self.arrays = None;
            let model = self.surroundings.computer_of(self.tree);
            Warning::TooLarge { needed, free, with, model, ram: self.ram, ramtop }
        })
    }

    fn program(&mut self) -> Option<Diagnostic> {
        let ramtops = &self.surroundings.ramtops;
        let ramtop = ramtops.as_ref().and_then(Ramtops::highest).unwrap_or(self.usual_ramtop);
        let free = self.space.to_run(ramtop);
        let saved = self.surroundings.variables_of(self.tree);
        let with = if saved == 0 { Extra::Nothing } else { Extra::Variables };
        let warning = self.too_large(self.space.length + saved, free, with, ramtop)?;
        let first_over = self.tree.lines().rfind(|line| line.range().start <= free);
        Some(warning.at_any(first_over.and_then(StoredLine::span)))
    }

    fn clear(&mut self, statement: Statement) -> Option<Warning> {
        self.arrays.iter_mut().for_each(BTreeMap::clear);
        self.ramtops = Ramtops::set_by(statement)?;
        if let StatementKind::Clear(Some(ramtop)) = statement.kind()
            && ramtop.constant().is_some()
            && ramtop.constant_word().is_none()
        {
            return Some(Warning::ClearOutOfRange);
        }
        let is_hit = |place: &&Range<usize>| self.ramtops.stack_hit_by(self.model, place).is_some();
        if let Some(place) = self.loaded.iter().find(is_hit) {
            return Some(Warning::ClearIntoCode(place.start));
        }
        let length = self.space.length;
        self.ramtops.too_low_in(&self.space)?;
        self.arrays = None;
        Some(Warning::ClearTooLow(usize::from(self.dialect().origin) + length))
    }

    fn dim(&mut self, statement: Statement) -> Option<Warning> {
        let StatementKind::Dim { array, sizes } = statement.kind() else { return None };
        let size = array_size(self.dialect(), array.holds(), &sizes)?;
        let arrays = self.arrays.as_mut()?;
        // A second `DIM` replaces the first.
        arrays.insert(array.key(), size);
        let needed = arrays.values().fold(self.space.length, |sum, &size| sum.saturating_add(size));
        let ramtop = self.ramtops.highest().unwrap_or(self.usual_ramtop);
        let free = self.space.to_dim(ramtop, sizes.len());
        self.too_large(needed, free, Extra::Arrays, ramtop)
    }

    fn load(&mut self, statement: Statement) -> Option<Warning> {
        let (name, stated) = Transfer::of(statement, Keyword::Load)?;
        let saved = self.saved.get(&name).filter(|_| name.is_some());
        let is_named = |file: &&CodeFile| {
            name.as_ref().is_none_or(|name| name.is_empty() || self.is_name_of(name, file))
        };
        let files: Vec<_> = self.surroundings.code.iter().filter(is_named).collect();
        let only_file = files.first().filter(|_| files.len() == 1).map(|file| file.address);
        let start = match stated.address {
            Operand::Missing => only_file.or_else(|| saved?.address.value())?,
            address => address.value()?,
        };
        // Where it could be several files, the least.
        let likeliest = files.iter().min_by_key(|file| (file.address != start, file.length));
        let length = likeliest.map(|file| file.length).or_else(|| match stated.length {
            Operand::Missing => saved?.length.value().map(usize::from),
            length => length.value().map(usize::from),
        });
        let (start, warning) = (usize::from(start), self.over_stack(start.into(), length));
        self.loaded
            .extend(length.filter(|_| warning.is_none()).map(|length| start..start + length));
        warning
    }

    fn is_name_of(&self, name: &[u8], file: &CodeFile) -> bool {
        let codes = name[..name.len().min(NAME_LENGTH)].trim_ascii_end().iter();
        let charset = self.dialect().charset();
        codes.map(|&code| charset.to_char(code)).eq(file.name.trim_end().chars().map(Some))
    }

    fn over_stack(&self, start: usize, length: Option<usize>) -> Option<Warning> {
        let movable = matches!(self.dialect().room.stack, Some(Stack::UnderRamtop { .. }));
        let guess = if movable && start >= SCREEN_END { USUAL_CODE } else { 1 };
        let stack =
            self.ramtops.stack_hit_by(self.model, &(start..start + length.unwrap_or(guess)))?;
        let room =
            Some(stack.start.saturating_sub(start)).filter(|&room| room > 0 && length.is_none());
        Some(Warning::OverStack { start, stack: stack.start, room, movable })
    }
}

/// The bytes of an array in memory, with its name and its dimensions.
fn array_size(dialect: &Dialect, holds: Type, sizes: &[Expression]) -> Option<usize> {
    let layout = &dialect.variables;
    let element = if holds == Type::Text { 1 } else { dialect.number_size() };
    let elements = sizes.iter().try_fold(element, |bytes, size| {
        Some(bytes.saturating_mul(usize::from(size.constant_word()?) + 1 - layout.first_subscript))
    })?;
    Some(elements.saturating_add(layout.array_header + 2 * sizes.len()))
}

/// The operands of `LOAD … CODE` or `SAVE … CODE`.
struct Transfer {
    address: Operand,
    length: Operand,
}

#[derive(Clone, Copy)]
enum Operand {
    Missing,
    Computed,
    Constant(u16),
}

impl Transfer {
    /// With the name, if that is fixed.
    fn of(statement: Statement, command: Keyword) -> Option<(Option<Vec<u8>>, Self)> {
        statement.command().filter(|&own| own == command)?;
        let StatementKind::Tape { name, contents: TapeContents::Code { address, length }, .. } =
            statement.kind()
        else {
            return None;
        };
        let operand = |operand: Option<Expression>| match operand.map(Expression::constant_word) {
            None => Operand::Missing,
            Some(None) => Operand::Computed,
            Some(Some(value)) => Operand::Constant(value),
        };
        Some((name?.constant_text(), Self { address: operand(address), length: operand(length) }))
    }
}

impl Operand {
    fn value(self) -> Option<u16> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }
}
