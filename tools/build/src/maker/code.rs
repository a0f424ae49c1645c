//! A recipe's assembled code and screens.

use super::{Item, Maker};
use crate::pages;
use crate::problem::Problem;
use crate::recipe::{At, BasicSource, CodeSource, Content, Entry};
use crate::target::SCREEN;
use crate::{Part, package, zx8x};
use std::path::PathBuf;
use std::sync::Arc;
use zxforge_asm::{Assembly, fitted_screen_from_png, screen_from_png};
use zxforge_basic::syntax::Tree;

/// An entry's code, or the code for its REM.
pub(super) fn code_of(entry: &Entry) -> Option<&CodeSource> {
    match &entry.content {
        Content::Code(source) | Content::Basic(BasicSource { rem: Some(source), .. }) => {
            Some(source)
        }
        _ => None,
    }
}

impl<'a> Maker<'a, '_> {
    /// Assembles each entry's code, or the code for its REM.
    pub(super) fn assemble_all(&mut self) {
        for entry in &self.recipe.entries {
            let source = code_of(entry);
            let assembly = source.and_then(|source| self.assemble(entry, source));
            match (source, &assembly) {
                (Some(source), Some(assembly)) => self.symbols.add(source, assembly),
                (Some(_), None) => self.lacks_code = true,
                (None, _) => {}
            }
            self.assemblies.push(assembly);
        }
    }

    fn assemble(&mut self, entry: &'a Entry, source: &CodeSource) -> Option<Assembly> {
        let assembler = self.recipe.assembler(entry, source);
        let file = self.load(&source.path)?;
        let mut assembly = assembler.assemble(file, self.host.sources, self.host.files);
        let failed = assembly.failed();
        self.built.diagnostics.append(&mut assembly.diagnostics);
        if failed {
            return None;
        }
        self.add_paged_code(entry, &assembly)?;
        let found =
            if entry.page.is_some() { pages::lowest_address(&assembly) } else { assembly.origin };
        if let Some(address) = source.address.as_ref().filter(|at| at.value != found) {
            let problem = Problem::WrongOrigin { found, wanted: assembler.origin };
            self.refuse::<()>(problem, address.span);
        }
        let length =
            assembly.bytes.len() + assembly.banks.iter().map(|it| it.bytes.len()).sum::<usize>();
        if let Some(limit) = source.limit.as_ref().filter(|limit| length > limit.value.into()) {
            self.refuse::<()>(Problem::OverLimit { length, limit: limit.value.into() }, limit.span);
        }
        Some(assembly)
    }

    pub(super) fn code(&mut self, index: usize) -> Option<Item<'a>> {
        let entry = &self.recipe.entries[index];
        let assembly = self.assemblies[index].clone()?;
        if assembly.bytes.is_empty() && !assembly.banks.is_empty() {
            self.built.parts.push(Part::assembled(self.name(entry), assembly, false));
            return Some(Item::Blocks(Vec::new()));
        }
        let Some(facts) = self.target().zx8x else {
            return self.bytes(
                entry,
                Some(assembly.origin),
                assembly.bytes.clone(),
                Some(assembly),
            );
        };
        if let Some(block) = zx8x::overlaid_block(facts, &assembly, &entry.name) {
            self.built.parts.push(Part::assembled(self.name(entry), assembly, false));
            return self.overlaid(entry, block);
        }
        let image =
            self.or_refuse(package::code_image(self.recipe.model, facts, &assembly), entry.span)?;
        // A whole image may have no BASIC to speak of.
        if assembly.origin != facts.machine.origin() {
            self.place(
                entry,
                Arc::new(Tree::from_bytes(self.recipe.model, &image.program)),
                &image,
                facts.autostart(),
            );
        }
        self.built.parts.push(Part::assembled(self.name(entry), assembly, false));
        self.memory(entry, image)
    }

    /// The bytes of a screen, from a file of just those or from a PNG.
    pub(super) fn screen(&mut self, path: &At<PathBuf>, fit: bool) -> Option<Vec<u8>> {
        let mut bytes = self.read(path)?;
        match (bytes.starts_with(b"\x89PNG"), fit) {
            (true, true) => {
                let fitting;
                (bytes, fitting) = self.or_refuse(fitted_screen_from_png(&bytes), path.span)?;
                self.built.diagnostics.push(Problem::Fitted(fitting).at(path.span));
            }
            (true, false) => bytes = self.or_refuse(screen_from_png(&bytes), path.span)?,
            (false, true) => self.built.diagnostics.push(Problem::FitIsIdle.at(path.span)),
            (false, false) => {}
        }
        if bytes.len() == SCREEN.len() {
            Some(bytes)
        } else {
            self.refuse(Problem::NotScreen(bytes.len()), path.span)
        }
    }
}
