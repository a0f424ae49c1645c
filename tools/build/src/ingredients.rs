//! What a recipe is made of, for a host that reads the sources itself.

use crate::pages::PAGED_RAM;
use crate::recipe::{CodeSource, Content, Entry, Recipe};
use crate::{Builder, default_origin};
use std::path::PathBuf;
use zxforge_asm::Assembler;
use zxforge_basic::Notation;
use zxforge_model::Computer;
use zxforge_source::FileId;

/// A source that a recipe names, and how it is read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Ingredient {
    /// A program. The code of its REM, if it has any, is the next ingredient.
    Basic(PathBuf, Option<Notation>),
    /// Z80 source.
    Code(PathBuf, Assembler),
}

impl Builder<'_> {
    /// A recipe's machine and its sources, in order, unless it has errors. Nothing is built.
    pub fn ingredients(&mut self, file: FileId) -> Option<(Computer, Vec<Ingredient>)> {
        let recipe = Recipe::read(file, self.sources).ok()?;
        let code = |entry: &Entry, source: &CodeSource| {
            Ingredient::Code(source.path.value.clone(), recipe.assembler(entry, source))
        };
        let mut all = Vec::new();
        for entry in &recipe.entries {
            match &entry.content {
                Content::Basic(source) => {
                    all.push(Ingredient::Basic(source.path.value.clone(), source.notation));
                    all.extend(source.rem.iter().map(|rem| code(entry, rem)));
                }
                Content::Code(source) => all.push(code(entry, source)),
                _ => {}
            }
        }
        Some((recipe.computer(), all))
    }
}

impl Recipe {
    /// How an entry's code, or the code for its REM, is assembled.
    pub(crate) fn assembler(&self, entry: &Entry, source: &CodeSource) -> Assembler {
        let usual = match entry.content {
            Content::Code(_) if entry.page.is_some() => PAGED_RAM,
            Content::Code(_) => default_origin(self.model),
            _ => zxforge_basic::first_rem_address(self.model),
        };
        let mut assembler = source.assembler.clone();
        assembler.origin = source.address.as_ref().map_or(usual, |address| address.value);
        (assembler.ram, assembler.page) = (self.ram, entry.page);
        assembler
    }
}
