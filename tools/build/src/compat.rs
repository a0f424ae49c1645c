//! What earlier releases offered, and `zxforge-project` now does better.

use crate::builder::{Outcome, checked, only};
use crate::problem::Problem;
use crate::{Builder, Built, Image, default_origin, family_of, model_for};
use std::mem::take;
use std::path::Path;
use zxforge_asm::Assembler;
use zxforge_media::Kind;
use zxforge_model::Model;
use zxtape::Family;

pub use crate::image::SavedProgram as Program;

impl Builder<'_> {
    /// Opens a recipe, BASIC, assembly or an image, by its extension.
    ///
    /// A source is built for `model`, which it needs unless it names a machine itself. A recipe is
    /// built for its own machine, and `model` may be any other that loads the same tapes.
    pub fn open(&mut self, path: &Path, model: Option<Model>) -> Outcome {
        let built = match Kind::of_name(path) {
            Some(Kind::Recipe) => self.recipe(path)?,
            Some(Kind::Basic) => self.basic(path, model)?,
            Some(Kind::Assembly) => self.code(path, model)?,
            _ => self.image(path, model)?,
        };
        let (model, family) = (model.unwrap_or(built.model), family_of(built.model));
        if family_of(model) != family {
            return Err(only(Problem::WrongMachine(path.to_owned(), family, model)));
        }
        Ok(Built { model, ..built })
    }

    fn basic(&mut self, path: &Path, model: Option<Model>) -> Outcome {
        let file = self.load(path)?;
        let model = model.or_else(|| zxforge_basic::declared_machine(&self.sources[file].text));
        let model = model.or_else(|| Kind::machine_in_name(path));
        let model = model.ok_or_else(|| only(Problem::UnknownMachine(path.to_owned())))?;
        let options = zxforge_basic::Options::new(model);
        let mut program = zxforge_basic::tokenize(file, self.sources, self.files, &options);
        if program.has_errors() {
            return Err(program.diagnostics);
        }
        let diagnostics = take(&mut program.diagnostics);
        Ok(Built { diagnostics, ..Built::of_program(program, path).map_err(only)? })
    }

    fn code(&mut self, path: &Path, model: Option<Model>) -> Outcome {
        let file = self.load(path)?;
        let mut assembler = Assembler::default();
        let model = model.or_else(|| assembler.assemble(file, self.sources, self.files).model);
        let model = model.ok_or_else(|| only(Problem::UnknownMachine(path.to_owned())))?;
        (assembler.model, assembler.origin) = (Some(model), default_origin(model));
        let mut assembly = assembler.assemble(file, self.sources, self.files);
        if assembly.failed() {
            return Err(assembly.diagnostics);
        }
        let diagnostics = take(&mut assembly.diagnostics);
        Ok(Built { diagnostics, ..Built::of_code(model, assembly, path).map_err(only)? })
    }

    fn image(&self, path: &Path, model: Option<Model>) -> Outcome {
        let contents =
            self.files.read(path).map_err(|error| only(Problem::Unreadable(path.into(), error)))?;
        checked(Image::read(path, &contents).map_err(|error| vec![*error])?.into_built(model))
    }
}

impl Image {
    /// The tape, for `model` if that could load it, and else for the machine that it implies.
    pub fn into_built(self, model: Option<Model>) -> Built {
        let suits = |&model: &Model| self.family().is_none_or(|family| family == family_of(model));
        let model = model.filter(suits).unwrap_or_else(|| self.model());
        Built { diagnostics: self.problems, ..Built::new(model, self.tape) }
    }

    /// The machine to assume for it.
    pub fn model(&self) -> Model {
        let usual = model_for(self.family().unwrap_or(Family::Spectrum));
        self.signs_of_computer().map_or(usual, zxforge_model::Computer::model)
    }
}
