//! Warnings about programs that are valid, but would fail once they were loaded.
//!
//! Each keeps quiet when in doubt: a false alarm teaches people to ignore the true ones.

mod flow;
mod hardware;
mod memory;
mod ramtop;
mod room;
mod unset;

pub use ramtop::Ramtops;

use crate::dialect::Dialect;
use crate::list::{ListOptions, list_for};
use crate::program::{Options, Program};
use crate::syntax::{Keyword, Tree};
use crate::variables::{Variable, read_variables};
use flow::Flow;
use std::path::Path;
use std::sync::Arc;
use zxforge_model::{Computer, Model};
use zxforge_source::{Diagnostic, FileId, Files, MemoryFiles, Sources};

/// What a program will find when it is loaded.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Surroundings {
    /// The machine, if it is another than the program was read for, that loads the same tapes.
    pub model: Option<Model>,
    /// Its RAM in KiB, if that is not the usual amount.
    pub ram: Option<u8>,
    /// The bytes of the variables that are saved with the program.
    pub variables: Vec<u8>,
    /// The line at which it starts by itself, if that is not the one which its source names.
    pub autostart: Option<u16>,
    /// The code files on its tape, where they are known.
    pub code: Vec<CodeFile>,
    /// What an earlier program has made of RAMTOP.
    pub ramtops: Option<Ramtops>,
    /// Whether a loader has done the work of its `LOAD`s, which are left out.
    pub skips_loads: bool,
    /// Whether its owner has said not to mind how it fits in memory.
    pub is_excused: bool,
    /// If it is compiled, how many bytes take the place of its lines.
    pub compiled_length: Option<usize>,
}

impl Surroundings {
    fn model_of(&self, program: &Tree) -> Model {
        self.model.unwrap_or(program.model())
    }

    fn ram_of(&self, program: &Tree) -> u8 {
        let own = program.computer().fixed_ram().filter(|_| self.model.is_none());
        self.ram.or(own).unwrap_or(self.model_of(program).usual_ram())
    }

    fn computer_of(&self, program: &Tree) -> Computer {
        Computer::of(self.model_of(program), self.ram_of(program))
    }

    fn dialect_of(&self, program: &Tree) -> &'static Dialect {
        Dialect::of(self.computer_of(program))
    }

    /// The bytes that it takes up in memory, without its variables.
    fn length_of(&self, program: &Tree) -> usize {
        self.compiled_length.unwrap_or(program.bytes().len())
    }

    /// The bytes that the saved variables add to a program.
    fn variables_of(&self, program: &Tree) -> usize {
        self.variables.len().saturating_sub(program.dialect().variables.saves_end.into())
    }

    fn autostart_of(&self, program: &Tree) -> Option<u16> {
        self.autostart.or(program.autostart().map(|autostart| autostart.line))
    }
}

/// A file that `LOAD … CODE` can load.
#[derive(Clone, Debug)]
pub struct CodeFile {
    /// Its name on tape.
    pub name: String,
    /// Where it loads, unless the `LOAD` says otherwise.
    pub address: u16,
    /// Its size in bytes.
    pub length: usize,
}

/// All that can be said of a source without running it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// What [`tokenize`](crate::tokenize) gives, with the errors.
    pub program: Program,
    /// Its tree, which has the lines with errors too.
    pub tree: Arc<Tree>,
    /// What [`warnings`] gives. An error does not silence these.
    pub warnings: Vec<Diagnostic>,
}

impl Analysis {
    /// The errors, warnings and notes together, in the order of the text.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        in_order([&self.program.diagnostics[..], &self.warnings].concat())
    }
}

/// Tokenizes and checks a source. Included files are read from `files` and added to `sources`.
pub fn analyse(
    file: FileId,
    sources: &mut Sources,
    files: &dyn Files,
    options: &Options,
    surroundings: &Surroundings,
) -> Analysis {
    let computer = surroundings.ram.map(|ram| Computer::of(options.model, ram));
    let (program, tree) = crate::tokenize::parse(computer, file, sources, files, options);
    Analysis { warnings: warnings(&tree, surroundings), program, tree }
}

/// Checks a program's bytes. So that messages have something to point at, its listing is added to
/// `sources` as `name`.
pub fn analyse_stored(
    bytes: &[u8],
    model: Model,
    name: &Path,
    sources: &mut Sources,
    surroundings: &Surroundings,
) -> Analysis {
    let listing = list_for(Computer::of(model, surroundings.ram), bytes, ListOptions::new(model));
    let file = sources.add(name, listing.text);
    analyse(file, sources, &MemoryFiles::default(), &Options::new(model), surroundings)
}

/// What would go wrong as a program loads or runs, in the order of the text.
pub fn warnings(tree: &Tree, surroundings: &Surroundings) -> Vec<Diagnostic> {
    let saved = read_variables(tree.model(), &surroundings.variables).found;
    all_warnings(tree, surroundings, &saved)
}

/// Only the [`warnings`] that whoever makes a tape should hear: that something does not fit in
/// memory, or that the line to start at is missing.
pub fn loading_warnings(tree: &Tree, surroundings: &Surroundings) -> Vec<Diagnostic> {
    let mut warnings = Vec::from_iter(flow::missing_autostart(tree, surroundings));
    if !surroundings.is_excused {
        warnings.extend(memory::warnings(tree, surroundings));
        warnings.extend(hardware::lost_screen(tree, surroundings));
    }
    in_order(warnings)
}

pub(crate) fn all_warnings(
    tree: &Tree,
    surroundings: &Surroundings,
    saved: &[Variable],
) -> Vec<Diagnostic> {
    let mut warnings = loading_warnings(tree, surroundings);
    warnings.extend(hardware::lost_udgs(tree, surroundings));
    // `MERGE` brings lines and variables that cannot be seen from here.
    if !tree.statements().any(|statement| statement.command() == Some(Keyword::Merge)) {
        let flow = Flow::new(tree);
        warnings.extend(flow.jumps_past_end());
        warnings.extend(flow.abandoned_subroutines());
        warnings.extend(flow.nexts_without_for());
        warnings.extend(unset::never_set(tree, saved));
    }
    in_order(warnings)
}

fn in_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| (diagnostic.span.is_none(), diagnostic.span));
    diagnostics
}
