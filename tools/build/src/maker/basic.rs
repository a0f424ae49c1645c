//! A recipe's BASIC programs.

use super::code::code_of;
use super::symbols::Symbols;
use super::{Item, Maker};
use crate::problem::Problem;
use crate::recipe::{At, BasicSource, CodeSource, Content, Display, Either, Entry, LineName};
use crate::spectrum::{self, File};
use crate::warnings::Placed;
use crate::{Part, zx8x};
use std::sync::Arc;
use zxforge_asm::Assembly;
use zxforge_basic::syntax::Tree;
use zxforge_basic::{Program, Surroundings, analyse};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, nearest};
use zxtape::{Block, MemoryImage};

/// With more files than this, giving every symbol to every program would take quadratic time.
const LONG_RECIPE: usize = 200;

impl<'a> Maker<'a, '_> {
    pub(super) fn basic(&mut self, index: usize, source: &BasicSource) -> Option<Item<'a>> {
        let entry = &self.recipe.entries[index];
        let program =
            source.tokenized.as_deref().cloned().or_else(|| self.tokenize(index, source))?;
        let autostart = match &source.autostart {
            Some(name) => Some(self.line_number(&program, name)?),
            None => program.autostart,
        };
        let variables = match &source.variables {
            Some(path) => Some(self.read(path)?),
            None => None,
        };
        if let (Some(rem), Some(assembly)) = (&source.rem, self.assemblies[index].clone()) {
            self.check_rem(&program, rem, &assembly)?;
            self.built.parts.push(Part::assembled(rem.stem(), assembly, true));
        }
        let item = if let Some(facts) = self.target().zx8x {
            let span = source.autostart.as_ref().map_or(entry.span, |name| name.span);
            let mut image =
                self.or_refuse(zx8x::program_image(facts, &program, autostart), span)?;
            image.variables = variables.unwrap_or(image.variables);
            self.place(entry, program.tree(), &image, autostart);
            if source.rem.is_some() {
                zx8x::hide_first_line(&mut image, &program);
            }
            let mut image = self.with_memory(entry, image)?;
            if self.is_to_compile(entry, &program.bytes)? {
                self.compile_image(index, &program, autostart, &mut image)?;
            }
            self.image_item(entry, &image)?
        } else {
            let data = [program.bytes.clone(), variables.unwrap_or_default()].concat();
            let header =
                spectrum::program_header(&entry.name, &data, program.bytes.len(), autostart);
            let header = self.or_refuse(header, entry.span)?;
            Item::File(File {
                entry,
                header,
                data,
                is_placed: true,
                tree: Some(program.tree()),
                original: None,
            })
        };
        self.built.parts.push(Part::Basic { name: self.name(entry), program });
        Some(item)
    }

    /// Keeps a ZX80's or ZX81's program for the warnings.
    pub(super) fn place(
        &mut self,
        entry: &Entry,
        tree: Arc<Tree>,
        image: &MemoryImage,
        autostart: Option<u16>,
    ) {
        let mut surroundings = Surroundings::default();
        (surroundings.variables, surroundings.autostart) = (image.variables.clone(), autostart);
        surroundings.is_excused = entry.unchecked;
        self.built.programs.push(Placed { tree, surroundings });
    }

    /// A ZX80's or ZX81's block, with whatever the entry says of the rest of memory.
    pub(super) fn memory(&mut self, entry: &Entry, image: MemoryImage) -> Option<Item<'a>> {
        let image = self.with_memory(entry, image)?;
        self.image_item(entry, &image)
    }

    fn with_memory(&mut self, entry: &Entry, mut image: MemoryImage) -> Option<MemoryImage> {
        let memory = &entry.memory;
        image.system.extend(memory.system.clone());
        match &memory.display {
            Some(Display::Expanded) => image.display = Display::expanded(),
            Some(Display::File(path)) => image.display = self.read(path)?,
            None => {}
        }
        if let Some(path) = &memory.spare {
            image.spare = self.read(path)?;
        }
        Some(image)
    }

    fn image_item(&mut self, entry: &Entry, image: &MemoryImage) -> Option<Item<'a>> {
        let (memory, ram) = (&entry.memory, self.ram());
        let block = zx8x::block(image, &entry.name, Some(ram).filter(|_| !entry.unchecked));
        let block = self.or_refuse(block, entry.span)?;
        Some(Item::Blocks(vec![memory.pause_ms.into_iter().fold(block, Block::with_pause)]))
    }

    /// The same for an image that has no parts to change.
    pub(super) fn overlaid(&mut self, entry: &Entry, block: Block) -> Option<Item<'a>> {
        let memory = &entry.memory;
        if !memory.system.is_empty() || memory.display.is_some() || memory.spare.is_some() {
            return self.refuse(Problem::Overlaid, entry.span);
        }
        Some(Item::Blocks(vec![memory.pause_ms.into_iter().fold(block, Block::with_pause)]))
    }

    fn tokenize(&mut self, index: usize, source: &BasicSource) -> Option<Program> {
        let file = self.load(&source.path)?;
        let symbols = self.symbols(index, &self.host.sources[file].text);
        let rem = source.rem.as_ref().zip(self.assemblies[index].as_ref());
        let options = zxforge_basic::Options {
            notation: source.notation,
            symbols: symbols.values(),
            blocks: rem.map(|(rem, code)| (rem.stem(), code.bytes.clone())).into_iter().collect(),
            ..zxforge_basic::Options::new(self.recipe.model)
        };
        let mut program = zxforge_basic::tokenize_for(
            self.recipe.computer(),
            file,
            self.host.sources,
            self.host.files,
            &options,
        );
        let failed = program.has_errors();
        for diagnostic in std::mem::take(&mut program.diagnostics) {
            let subject = diagnostic.span.map_or("", |span| &self.host.sources[span]);
            let why = symbols.ambiguity(subject.trim_start_matches('@'));
            // Where code failed to assemble, its names are bound to be missing.
            if !(self.lacks_code && (subject.starts_with('@') || subject.contains("CODE "))) {
                let span = diagnostic.span;
                let explained = why.map(|why| Diagnostic { span, ..why.into() });
                self.built.diagnostics.push(explained.unwrap_or(diagnostic));
            }
        }
        // It will get no further, and its errors must not silence its warnings.
        if failed && !self.lacks_code {
            let mut surroundings = Surroundings::default();
            (surroundings.ram, surroundings.is_excused) =
                (self.recipe.ram.or(self.recipe.computer().fixed_ram()), true);
            let saved = source.variables.as_ref().map(|path| self.host.files.read(&path.value));
            surroundings.variables = saved.and_then(Result::ok).unwrap_or_default();
            let analysis =
                analyse(file, self.host.sources, self.host.files, &options, &surroundings);
            self.built.diagnostics.extend(analysis.warnings);
        }
        (!failed).then_some(program)
    }

    /// A program's own code, which is all up to the next program, hides the names of the rest.
    fn symbols(&self, index: usize, text: &str) -> Symbols<'a> {
        let entries = &self.recipe.entries;
        let is_program = |&at: &usize| matches!(entries[at].content, Content::Basic(_));
        let mut own = Symbols::default();
        let end = (index + 1..entries.len()).find(is_program).unwrap_or(entries.len());
        for (entry, assembly) in entries[index..end].iter().zip(&self.assemblies[index..end]) {
            if let (Some(source), Some(assembly)) = (code_of(entry), assembly) {
                own.add(source, assembly);
            }
        }
        let is_long = entries.len() > LONG_RECIPE && !text.to_ascii_lowercase().contains("include");
        if is_long { self.symbols.named_in(text) } else { self.symbols.clone() }.hidden_by(own)
    }

    pub(super) fn line_number(&mut self, program: &Program, name: &At<LineName>) -> Option<u16> {
        let label = match &name.value {
            Either::First(number) => return Some(*number),
            Either::Second(label) => label,
        };
        program.line_number(label).or_else(|| {
            let known = program.names.keys().map(String::as_str);
            let nearest = nearest(label.trim_start_matches('@'), known).map(str::to_owned);
            self.refuse(Problem::NoSuchLabel { name: label.clone(), nearest }, name.span)
        })
    }

    fn check_rem(&mut self, program: &Program, rem: &CodeSource, code: &Assembly) -> Option<()> {
        if holds(program.model, &program.bytes, code) {
            return Some(());
        }
        self.refuse(Problem::RemMisplaced { name: rem.stem(), address: code.origin }, rem.path.span)
    }
}

/// Whether a program's bytes have some code at the address that it was assembled for.
pub(super) fn holds(model: Model, program: &[u8], code: &Assembly) -> bool {
    let offset = code.origin.checked_sub(zxforge_basic::program_address(model));
    let there = offset.and_then(|offset| program.get(offset.into()..));
    there.is_some_and(|there| there.starts_with(&code.bytes))
}
