//! Makes a tape of a recipe.

use crate::maker::Maker;
use crate::problem::Problem;
use crate::recipe::Recipe;
use crate::{Built, Cache, Compiling};
use std::path::Path;
use zxforge_media::{Kind, Purpose};
use zxforge_source::{Diagnostic, FileId, Files, Sources};

/// A tape, or every message about it if any is an error.
pub(crate) type Outcome<T = Built> = Result<T, Vec<Diagnostic>>;

/// What a build needs from its host.
pub struct Builder<'a> {
    /// Where files come from.
    pub files: &'a dyn Files,
    /// Receives each text that is read, so that messages and debug data can point into it.
    pub sources: &'a mut Sources,
    /// Where a turbo tape's compressed data is kept.
    pub cache: &'a dyn Cache,
}

impl Builder<'_> {
    /// Builds a recipe, whose file may have any name that is not another kind's.
    pub fn recipe(&mut self, path: &Path) -> Outcome {
        let is_other = |&kind: &Kind| Purpose::Run.takes(kind) && kind != Kind::Recipe;
        if let Some(kind) = Kind::of_name(path).filter(is_other) {
            return Err(only(Problem::NotRecipe(path.to_owned(), kind)));
        }
        let file = self.load(path)?;
        self.recipe_text(file)
    }

    /// Builds a recipe that is among the sources already.
    pub fn recipe_text(&mut self, file: FileId) -> Outcome {
        self.recipe_text_to(file, None)
    }

    /// The same, for the one `output` that is given in place of the recipe's own.
    pub fn recipe_text_to(&mut self, file: FileId, output: Option<&Path>) -> Outcome {
        self.recipe_compiling(file, output, &Compiling::default())
    }

    /// The same, with more to say about compiling than the recipe does.
    pub fn recipe_compiling(
        &mut self,
        file: FileId,
        output: Option<&Path>,
        compiling: &Compiling,
    ) -> Outcome {
        let mut recipe = Recipe::read(file, self.sources)?;
        if let Some(output) = output {
            recipe.write_only(output).map_err(only)?;
        }
        checked(Maker::new(self, &recipe, compiling).build())
    }

    pub(crate) fn load(&mut self, path: &Path) -> Outcome<FileId> {
        let loaded = self.sources.load(self.files, path);
        loaded.map_err(|error| only(Problem::Unreadable(path.to_owned(), error)))
    }
}

pub(crate) fn checked(built: Built) -> Outcome {
    if built.diagnostics.iter().any(Diagnostic::is_error) {
        Err(built.diagnostics)
    } else {
        Ok(built)
    }
}

pub(crate) fn only(problem: impl Into<Problem>) -> Vec<Diagnostic> {
    vec![problem.into().into()]
}
