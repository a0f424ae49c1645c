//! Compiles what has no recipe, by drafting one for it. So a lone source and someone's tape get the
//! same checks and the same outputs as a recipe does.

use crate::builder::{Outcome, checked, only};
use crate::maker::Maker;
use crate::recipe::{Content, Recipe};
use crate::unpack::draft::{Draft, Entry, quoted};
use crate::unpack::{RECIPE_NAME, draft_of};
use crate::{Builder, Built, Compiling, name_from_path, name_text};
use std::path::Path;
use zxforge_basic::Program;
use zxforge_model::Computer;
use zxforge_source::{Diagnostic, FileId, MemoryFiles};
use zxtape::{Format, Tape};

const RECIPE_HINT: &str = "a recipe with `compile = true` can say what is meant, and `zxforge unpack` makes one of a tape";

impl Builder<'_> {
    /// A tape of one program, compiled, which is called after the file `path`. With an `output`, it
    /// is whatever kind of image that names.
    pub fn compile_program(
        &mut self,
        program: Program,
        path: &Path,
        output: Option<&Path>,
        compiling: &Compiling,
    ) -> Outcome {
        let (computer, charset) = (program.tree().computer(), program.model.charset());
        let mut entry = Entry::new("basic", quoted("program.bas"));
        if program.model != zxforge_model::Model::Zx80 {
            entry.set_name(name_text(charset, &name_from_path(charset, path)));
        }
        let mut draft = Draft::new(computer, Format::Tzx, Tape::default().tzx_revision);
        draft.entries.push(entry);
        self.drafted(&draft, Some(program), path, output, compiling)
    }

    /// The tape of the file `path`, with each program compiled and all else as it was. Messages
    /// point into the listings that `unpack` would write, as if the tape were their folder.
    pub fn compile_tape(
        &mut self,
        tape: &Tape,
        computer: Computer,
        path: &Path,
        output: Option<&Path>,
        compiling: &Compiling,
    ) -> Outcome {
        self.drafted(&draft_of(tape, computer), None, path, output, compiling)
    }

    fn drafted(
        &mut self,
        draft: &Draft,
        tokenized: Option<Program>,
        folder: &Path,
        output: Option<&Path>,
        compiling: &Compiling,
    ) -> Outcome {
        let (mut files, mut text) = (MemoryFiles::default(), Vec::new());
        for (name, contents) in draft.files() {
            if name == RECIPE_NAME {
                text = contents;
            } else {
                files = files.with(zxforge_source::normalize(&folder.join(name)), contents);
            }
        }
        let file = self.sources.add(folder.join(RECIPE_NAME), text);
        let mut recipe = Recipe::read(file, self.sources)?;
        (recipe.is_drafted, recipe.ram) = (true, compiling.ram.or(recipe.ram));
        if let Some(Content::Basic(source)) = recipe.entries.first_mut().map(|it| &mut it.content) {
            source.tokenized = tokenized.map(Box::new);
        }
        if let Some(output) = output {
            recipe.write_only(output).map_err(only)?;
        }
        let mut builder = Builder { files: &files, sources: self.sources, cache: self.cache };
        let compiling = Compiling { everything: true, ..compiling.clone() };
        let built = Maker::new(&mut builder, &recipe, &compiling).build();
        let diagnostics = built.diagnostics.iter().map(|it| unplaced(it.clone(), file)).collect();
        checked(Built { diagnostics, ..built })
    }
}

/// A message that does not speak of a recipe which the user has never seen.
fn unplaced(mut diagnostic: Diagnostic, recipe: FileId) -> Diagnostic {
    if diagnostic.span.is_some_and(|span| span.file == recipe) {
        let names_a_key =
            |hint: &String| (hint.contains(" = ") || hint.contains("`[")) && !hint.contains("--");
        if diagnostic.hint.take_if(|hint| names_a_key(hint)).is_some() && diagnostic.is_error() {
            diagnostic.hint = Some(RECIPE_HINT.into());
        }
        diagnostic.message = diagnostic.message.replace("the recipe", "the tape");
        (diagnostic.span, diagnostic.related) = (None, Vec::new());
    }
    diagnostic
}
