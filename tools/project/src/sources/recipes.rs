//! Finds and builds recipes.

use crate::choice::Clues;
use crate::input::Input;
use crate::{Destination, Error, Output, Project, Result, Wishes};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use zxforge_build::{Built, Compiling, family_of};
use zxforge_media::{Kind, Purpose};
use zxforge_source::{Diagnostic, Files, Span};

impl Project<'_> {
    /// The recipes in a folder, or else in its `tapes`. There is at least one.
    pub fn recipes_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        // Other tools keep TOML files in a project too.
        let is_recipe = |path: &PathBuf| {
            Kind::Recipe.is_name_of(path)
                && self.files.read(path).is_ok_and(|contents| Kind::Recipe.has_shape(&contents))
        };
        let inside = |place: &Path| self.files.list(place).into_iter().filter(is_recipe).collect();
        let mut found = [folder, &folder.join("tapes")].map(inside).into_iter();
        found.find(|recipes: &Vec<_>| !recipes.is_empty()).ok_or(Error::NoRecipe(folder.to_owned()))
    }

    /// Builds recipes, and gives the files that they ask for, or just the one that `only` names.
    pub fn build(&mut self, recipes: &[PathBuf], only: Option<&Path>) -> Result<Vec<Output>> {
        if only.is_some() && recipes.len() > 1 {
            return Err(Error::OneOutputForMany(recipes.len()));
        }
        only.map(|path| Destination::new(path, Purpose::WriteBuilt)).transpose()?;
        let mut outputs = Vec::new();
        for built in self.build_each(recipes, only)? {
            for path in &built.outputs {
                outputs
                    .push(self.built_file(&Destination::new(path, Purpose::WriteBuilt)?, &built)?);
            }
        }
        Ok(outputs)
    }

    /// Builds every recipe, so that one run gives all the messages. One about a source that several
    /// recipes share is given once.
    fn build_each(&mut self, recipes: &[PathBuf], only: Option<&Path>) -> Result<Vec<Built>> {
        let earlier = self.messages.len();
        let mut all = Vec::new();
        for path in recipes {
            match self
                .input(path, Purpose::Build)
                .and_then(|input| self.recipe_to(input, only, &Compiling::default()))
            {
                Ok(built) => {
                    self.messages.extend(built.loading_warnings());
                    all.push(built);
                }
                Err(Error::Reported) => {}
                Err(error) => self.messages.push(error.into()),
            }
        }
        let (mut messages, mut seen) = (self.messages.split_off(earlier), HashSet::new());
        // Two recipes may each have read the same file.
        let place = |span: Span| (&self.sources[span.file].path, span.range());
        messages.retain(|it| {
            let related = it.related.iter().map(|(span, why)| (place(*span), why.clone()));
            let places = (it.span.map(place), related.collect::<Vec<_>>());
            seen.insert((it.is_error(), it.message.clone(), it.hint.clone(), places))
        });
        self.report(messages).map(|()| all)
    }

    pub(crate) fn recipe_to(
        &mut self,
        input: Input,
        output: Option<&Path>,
        compiling: &Compiling,
    ) -> Result<Built> {
        let file = self.text_of(input);
        let built = self.builder().recipe_compiling(file, output, compiling);
        let mut built = self.take_built(built)?;
        for output in &mut built.outputs {
            *output = self.files.outside_archives(output);
        }
        Ok(built)
    }

    /// Reports what a build has to say.
    pub(crate) fn take_built(&mut self, built: Result<Built, Vec<Diagnostic>>) -> Result<Built> {
        let mut built = built.map_err(|errors| self.fail(errors))?;
        self.messages.append(&mut built.diagnostics);
        Ok(built)
    }
}

impl Clues<'_> {
    /// A recipe is built for its own machine, and any that loads the same tapes can run it.
    pub fn of_recipe(built: &Built) -> Self {
        let stated =
            Wishes { model: Some(built.model), ram: built.ram, hz: None, add_ons: built.add_ons() };
        Self { stated, family: Some(family_of(built.model)), ..Self::default() }
    }
}
