//! How much memory a machine has for one program.

use super::Surroundings;
use crate::dialect::{Dialect, Needs, Stack};
use crate::syntax::{Keyword, Statement, Tree};

/// With no more KiB than this, a ZX81 keeps only what is printed on its screen.
const SMALL_RAM: u8 = 3;

/// The commands that can make a ZX81's screen grow.
const DRAWING: [Keyword; 7] = [
    Keyword::Cls,
    Keyword::Input,
    Keyword::List,
    Keyword::Plot,
    Keyword::Print,
    Keyword::Scroll,
    Keyword::Unplot,
];

/// The bytes that a program and its variables can have under a RAMTOP, for each thing that it does.
pub(super) struct Space {
    /// What the program itself takes.
    pub length: usize,
    dialect: &'static Dialect,
    needs: Needs,
    has_full_screen: bool,
    loads: bool,
    clears: bool,
}

impl Space {
    pub fn new(program: &Tree, surroundings: &Surroundings) -> Self {
        let dialect = surroundings.dialect_of(program);
        let has = |commands: &[Keyword]| {
            program.statements().filter_map(Statement::command).any(|it| commands.contains(&it))
        };
        // A tape holds an empty screen, which the editor clears, and so fills out.
        let is_typed = surroundings.autostart_of(program).is_none();
        let can_grow = dialect.room.screen > 0 && surroundings.ram_of(program) > SMALL_RAM;
        Self {
            length: surroundings.length_of(program),
            dialect,
            needs: if is_typed { dialect.room.typed } else { dialect.room.autostarted },
            has_full_screen: can_grow && (is_typed || has(&DRAWING)),
            loads: !surroundings.skips_loads && has(&[Keyword::Load]),
            clears: has(&[Keyword::Clear, Keyword::Run]),
        }
    }

    pub fn to_run(&self, ramtop: u16) -> usize {
        let Needs { run, run_on_full_screen, .. } = self.needs;
        self.under(ramtop, if self.has_full_screen { run_on_full_screen } else { run })
    }

    /// With a new array that has so many `dimensions`.
    pub fn to_dim(&self, ramtop: u16, dimensions: usize) -> usize {
        let room = &self.dialect.room;
        let screen = if self.has_full_screen { room.screen } else { 0 };
        // The sizes wait on the stack.
        let sizes = if let Some(Stack::Fixed(_)) = room.stack { 0 } else { 2 * (dimensions - 1) };
        let dropped = if self.clears { self.needs.left_by_menu } else { 0 };
        self.under(ramtop, self.needs.dim - dropped + screen + sizes)
    }

    /// To set that RAMTOP, and then load anything that the program does.
    pub fn to_clear(&self, ramtop: u16) -> usize {
        self.under(ramtop, if self.loads { self.needs.load } else { self.needs.clear })
    }

    fn under(&self, ramtop: u16, needed: usize) -> usize {
        usize::from(ramtop).saturating_sub(usize::from(self.dialect.origin) + needed)
    }
}
