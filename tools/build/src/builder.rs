//! Makes a tape of a recipe, a source or an image.

use crate::compile::Compiler;
use crate::kind::Kind;
use crate::problem::Problem;
use crate::recipe::Recipe;
use crate::{Built, Cache, Image, Part, default_origin, family_of, package};
use crate::{name_from_path, name_text, programs};
use std::path::Path;
use zxforge_model::Model;
use zxforge_source::{Diagnostic, FileId, Files, Sources};
use zxtape::Family;

/// A tape, or every message about it if any is an error.
type Outcome<T = Built> = Result<T, Vec<Diagnostic>>;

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
    /// Opens a recipe, BASIC, assembly or an image, by its extension.
    ///
    /// A source is built for `model`, which it needs unless it names a machine itself. A recipe is
    /// built for its own machine, and `model` may be any other that loads the same tapes.
    pub fn open(&mut self, path: &Path, model: Option<Model>) -> Outcome {
        let built = match Kind::of(path) {
            Some(Kind::Recipe) => self.recipe(path)?,
            Some(Kind::Basic) => self.basic(path, model)?,
            Some(Kind::Code) => self.code(path, model)?,
            _ => self.image(path, model)?,
        };
        let (model, family) = (model.unwrap_or(built.model), family_of(built.model));
        if family_of(model) != family {
            return Err(only(Problem::WrongMachine(path.to_owned(), family, model)));
        }
        Ok(Built { model, ..built })
    }

    /// Builds a recipe, whose file may have any name that is not a source's or a tape's.
    pub fn recipe(&mut self, path: &Path) -> Outcome {
        if let Some(kind) = Kind::of(path).filter(|&kind| kind != Kind::Recipe) {
            return Err(only(Problem::NotRecipe(path.to_owned(), kind)));
        }
        let file = self.load(path)?;
        let recipe = Recipe::read(file, self.sources)?;
        checked(Compiler::new(self, &recipe).build())
    }

    fn basic(&mut self, path: &Path, model: Option<Model>) -> Outcome {
        let file = self.load(path)?;
        let model = model.or_else(|| zxforge_basic::declared_machine(&self.sources[file].text));
        let model = model.ok_or_else(|| only(Problem::UnknownMachine(path.to_owned())))?;
        let options = zxforge_basic::Options::new(model);
        let mut program = zxforge_basic::tokenize(file, self.sources, self.files, &options);
        if program.has_errors() {
            return Err(program.diagnostics);
        }
        let name = name_from_path(model.charset(), path);
        let tape = package::program(&program, &name, program.autostart).map_err(only)?;
        let diagnostics = std::mem::take(&mut program.diagnostics);
        let parts = vec![Part::Basic { name: name_text(model.charset(), &name), program }];
        Ok(Built { parts, diagnostics, ..Built::new(model, tape) })
    }

    fn code(&mut self, path: &Path, model: Option<Model>) -> Outcome {
        let file = self.load(path)?;
        let mut attempt = |model: Option<Model>| {
            let origin = model.map_or(0x8000, default_origin);
            let options = zxforge_asm::Options { model, origin, ..Default::default() };
            zxforge_asm::assemble(file, self.sources, self.files, &options)
        };
        // A source can name its machine by what it includes. That decides its origin, so errors
        // count only once the machine is known.
        let model = model.or_else(|| attempt(None).model);
        let model = model.ok_or_else(|| only(Problem::UnknownMachine(path.to_owned())))?;
        let mut assembly = attempt(Some(model));
        if assembly.failed() {
            return Err(assembly.diagnostics);
        }
        let name = name_from_path(model.charset(), path);
        let tape = package::code(model, &assembly, &name).map_err(only)?;
        let diagnostics = std::mem::take(&mut assembly.diagnostics);
        let parts = vec![Part::assembled(name_text(model.charset(), &name), assembly, false)];
        Ok(Built { parts, diagnostics, ..Built::new(model, tape) })
    }

    fn image(&self, path: &Path, model: Option<Model>) -> Outcome {
        let contents =
            self.files.read(path).map_err(|error| only(Problem::Unreadable(path.into(), error)))?;
        checked(Image::read(path, &contents).map_err(|error| vec![*error])?.into_built(model))
    }

    fn load(&mut self, path: &Path) -> Outcome<FileId> {
        let loaded = self.sources.load(self.files, path);
        loaded.map_err(|error| only(Problem::Unreadable(path.to_owned(), error)))
    }
}

impl Image {
    /// The tape, for `model` if that could load it, and else for the machine that it implies.
    pub fn into_built(self, model: Option<Model>) -> Built {
        let suits = |&model: &Model| self.family().is_none_or(|family| family == family_of(model));
        let model = model.filter(suits).unwrap_or_else(|| self.model());
        Built { diagnostics: self.problems, ..Built::new(model, self.tape) }
    }

    /// The machine to assume for it. A TS2068's program can show by its keywords or its numbers.
    pub fn model(&self) -> Model {
        let programs = programs(&self.tape).into_iter().flatten();
        let mut signs = programs.filter(|program| program.family == Family::Spectrum);
        if signs.any(|program| zxforge_basic::spectrum_model(&program.bytes) == Some(Model::Ts2068))
        {
            Model::Ts2068
        } else {
            crate::model_for(self.family().unwrap_or(Family::Spectrum))
        }
    }
}

fn checked(built: Built) -> Outcome {
    if built.diagnostics.iter().any(Diagnostic::is_error) {
        Err(built.diagnostics)
    } else {
        Ok(built)
    }
}

fn only(problem: impl Into<Problem>) -> Vec<Diagnostic> {
    vec![problem.into().into()]
}
