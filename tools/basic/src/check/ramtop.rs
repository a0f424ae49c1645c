//! What `CLEAR` does to memory. This is the one check of the stack: a warning about a `LOAD`, and
//! a refusal to build a tape, both ask it.

use super::Surroundings;
use super::room::Space;
use crate::dialect::{Dialect, Stack};
use crate::syntax::{Keyword, Statement, StatementKind, Tree};
use std::ops::Range;
use zxforge_model::Model;

const RAM_START: usize = 16384;

/// The values that RAMTOP may have. There are none if it is worked out as the program runs.
///
/// Something is a fault only if it is one with every value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ramtops(Vec<u16>);

impl Ramtops {
    /// Nothing is known, so nothing is a fault.
    pub const UNKNOWN: Self = Self(Vec::new());

    /// What a machine with `ram` KiB starts with.
    pub fn at_power_on(model: Model, ram: u8) -> Self {
        let end = (RAM_START + usize::from(ram) * 1024).min(0x1_0000);
        Self::only((end - Dialect::of(model).room.above_basic).min(0xFFFF) as u16)
    }

    /// One known value.
    pub fn only(ramtop: u16) -> Self {
        Self(vec![ramtop])
    }

    /// Those that a program sets, or these if it sets none.
    #[must_use]
    pub fn after(&self, program: &Tree) -> Self {
        let set: Vec<_> = program.statements().filter_map(Self::set_by).collect();
        match &set[..] {
            [] => self.clone(),
            _ if set.contains(&Self::UNKNOWN) => Self::UNKNOWN,
            _ => Self(set.into_iter().flat_map(|ramtops| ramtops.0).collect()),
        }
    }

    /// The values, in the order of the text that sets them.
    pub fn values(&self) -> &[u16] {
        &self.0
    }

    /// The stack of a machine that keeps it under RAMTOP. It takes in the byte at RAMTOP itself,
    /// which each `RUN` writes afresh.
    pub fn stack_under(model: Model, ramtop: u16) -> Option<Range<usize>> {
        let Some(Stack::UnderRamtop { depth }) = Dialect::of(model).room.stack else { return None };
        Some(usize::from(ramtop).saturating_sub(depth)..usize::from(ramtop) + 1)
    }

    /// The stack, if loading bytes into `place` would overwrite it.
    pub fn stack_hit_by(&self, model: Model, place: &Range<usize>) -> Option<Range<usize>> {
        let is_hit = |stack: &Range<usize>| stack.start.max(place.start) < stack.end.min(place.end);
        match Dialect::of(model).room.stack.as_ref()? {
            Stack::Fixed(stack) => Some(stack.clone()).filter(is_hit),
            Stack::UnderRamtop { .. } => {
                let mut stacks =
                    self.0.iter().filter_map(|&ramtop| Self::stack_under(model, ramtop));
                stacks.next().filter(|first| is_hit(first) && stacks.all(|other| is_hit(&other)))
            }
        }
    }

    /// The highest value, if even that leaves no room to load a program and its variables.
    pub fn too_low_to_load(&self, program: &Tree, surroundings: &Surroundings) -> Option<u16> {
        let length = surroundings.length_of(program) + surroundings.variables_of(program);
        self.highest().filter(|&ramtop| length > Space::new(program, surroundings).to_run(ramtop))
    }

    /// The highest value, if even that is too low for a program to set, and go on loading.
    pub fn too_low_to_set(&self, program: &Tree, surroundings: &Surroundings) -> Option<u16> {
        self.too_low_in(&Space::new(program, surroundings))
    }

    pub(super) fn too_low_in(&self, space: &Space) -> Option<u16> {
        self.highest().filter(|&ramtop| space.length > space.to_clear(ramtop))
    }

    pub(super) fn highest(&self) -> Option<u16> {
        self.0.iter().copied().max()
    }

    /// What a statement makes of RAMTOP, if it may change it.
    pub(super) fn set_by(statement: Statement) -> Option<Self> {
        statement.command().filter(|&command| command == Keyword::Clear)?;
        match statement.kind() {
            // `CLEAR 0` is a `CLEAR` with no number.
            StatementKind::Clear(operand) => match operand?.constant_word() {
                Some(0) => None,
                ramtop => Some(Self(Vec::from_iter(ramtop))),
            },
            _ => Some(Self::UNKNOWN),
        }
    }
}
