//! Tells the checks of BASIC what each program on a tape will find around it.

use crate::{Built, SavedProgram, name_text, salvaged_programs};
use std::sync::Arc;
use zxforge_basic::syntax::{StoredLine, Tree};
use zxforge_basic::{CodeFile, Ramtops, Surroundings};
use zxforge_model::{Charset, Computer, Model};
use zxforge_source::Diagnostic;
use zxtape::Tape;

/// A program of a recipe.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub tree: Arc<Tree>,
    pub surroundings: Surroundings,
}

impl Built {
    /// What would go wrong as a recipe's programs load or run, on any machine that loads its tapes.
    pub fn warnings(&self, model: Model, ram: u8) -> Vec<Diagnostic> {
        self.check_each(model, ram, zxforge_basic::warnings)
    }

    /// Only the [`warnings`](Self::warnings) about loading, with the recipe's own RAM.
    pub fn loading_warnings(&self) -> Vec<Diagnostic> {
        self.check_each(
            self.model,
            self.ram.unwrap_or(self.model.usual_ram()),
            zxforge_basic::loading_warnings,
        )
    }

    fn check_each(
        &self,
        model: Model,
        ram: u8,
        check: fn(&Tree, &Surroundings) -> Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let warnings = self.programs.iter().flat_map(|Placed { tree, surroundings }| {
            let mut surroundings = surroundings.clone();
            (surroundings.model, surroundings.ram) = (Some(model), Some(ram));
            check(tree, &surroundings)
        });
        warnings.collect()
    }
}

/// What each of a tape's [`programs`] that can be read will find there: its variables, and the
/// code up to the next program.
pub fn surroundings_on(tape: &Tape) -> Vec<Surroundings> {
    let tape = tape.contents().tape();
    let mut all: Vec<_> =
        salvaged_programs(&tape).iter().map(|(it, _)| it.surroundings()).collect();
    let (mut later, mut current) = (all.iter_mut(), None::<&mut Surroundings>);
    for file in tape.spectrum_files() {
        let Some(header) = file.header else { continue };
        if file.program().is_some() {
            // It may be loaded by the one before, or by itself.
            let ramtops = current.is_some().then_some(Ramtops::UNKNOWN);
            current = later.next();
            if let Some(current) = &mut current {
                current.ramtops = ramtops;
            }
        } else if let (Some(current), Some(address)) = (&mut current, header.address()) {
            let name = name_text(Charset::Spectrum, header.short_name());
            current.code.push(CodeFile { name, address, length: file.data().len() });
        }
    }
    all
}

/// What would go wrong as a tape loads into a machine with `ram` KiB.
pub fn loading_warnings(tape: &Tape, model: Model, ram: u8) -> Vec<Diagnostic> {
    let placed =
        salvaged_programs(tape).into_iter().map(|(program, _)| program).zip(surroundings_on(tape));
    let warnings = placed.flat_map(|(program, mut surroundings)| {
        surroundings.ram = (program.model_given(model) == model).then_some(ram);
        let computer = Computer::of(program.model_given(model), surroundings.ram);
        let tree = Tree::from_bytes(computer, &program.bytes);
        zxforge_basic::loading_warnings(&tree, &surroundings)
    });
    warnings.collect()
}

impl SavedProgram {
    /// What it would find if it were alone on its tape.
    pub fn surroundings(&self) -> Surroundings {
        let mut surroundings = Surroundings::default();
        surroundings.variables.clone_from(&self.variables);
        // Many a good tape was saved to start just before the line that was meant.
        surroundings.autostart = self.autostart.map(|start| {
            let tree = Tree::from_bytes(crate::model_for(self.family), &self.bytes);
            tree.line_from(start).map_or(start, StoredLine::number)
        });
        surroundings
    }
}
