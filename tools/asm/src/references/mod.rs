//! Where each name is defined and used, for an editor to find and rename.

mod mentions;
mod sights;

pub use mentions::{Mentions, Spot, Subject};
pub use sights::{Drawing, RegionUse};

use crate::Assembly;
use zxforge_source::{FileId, Span};

/// One thing that the source has named, and every place that names it.
///
/// A span covers only the thing's own part of a name: in `gfx.fill.row` there is a use of the module
/// `gfx`, one of the label `fill` and one of its local label `row`. So writing a new name over every
/// span renames it. Text that is not assembled counts too, as far as its meaning can be told.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Name {
    /// In full, as [`Symbol::name`](crate::Symbol::name) has it. A private label has no more than
    /// it is written with.
    pub full: String,
    /// What it names.
    pub kind: NameKind,
    /// In source order. A variable or a module can have several, and what `-D` gives has none.
    pub definitions: Vec<Span>,
    /// In source order.
    pub uses: Vec<Span>,
    /// Somewhere it is put together from parts, as in `row##n`, so that it cannot be renamed. The
    /// span there is that of the first part.
    pub is_composed: bool,
}

/// What a [`Name`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameKind {
    /// An address. A label in a macro is one name, however often the macro is called.
    Label,
    /// What `equ` defines.
    Constant,
    /// What `defl` or `=` sets.
    Variable,
    /// A structure.
    Structure,
    /// A field of a structure, and of each of its instances.
    Field,
    /// A module.
    Module,
    /// A macro.
    Macro,
    /// A parameter of a macro or a `#define`, or the variable of a loop.
    Parameter,
    /// A name that stands for text.
    Define,
}

impl Assembly {
    /// The name that is written at `offset`, or ends there. It needs
    /// [`Assembler::references`](crate::Assembler::references).
    pub fn name_at(&self, file: FileId, offset: u32) -> Option<&Name> {
        let holds = |span: &Span| span.file == file && (span.start..=span.end).contains(&offset);
        let is_there = |name: &&Name| name.definitions.iter().chain(&name.uses).any(holds);
        // A parameter that is part of a composed name is the more exact answer.
        self.names.iter().filter(is_there).min_by_key(|name| name.is_composed)
    }
}
