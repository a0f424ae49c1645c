//! Builds a recipe. Code is assembled first, so that BASIC can use its symbols.
//!
//! A step that fails reports why and gives `None`, and the other files are still looked at.

mod basic;
mod cargo;
mod cartridge;
mod code;
mod compiled;
mod pages;
mod symbols;

use crate::cartridge::Fault;
use crate::pages::{PAGED_RAM, PagedFile};
use crate::problem::Problem;
use crate::recipe::{At, Content, Entry, Recipe};
use crate::spectrum::{self, File};
use crate::target::{SCREEN, Target};
use crate::turbo::{Packer, Turbo, Zx81Turbo};
use crate::warnings::Placed;
use crate::{Builder, Built, Compiling, Image, Part, layout, name_text, named_after};
use std::path::PathBuf;
use symbols::Symbols;
use zxforge_asm::Assembly;
use zxforge_source::{Diagnostic, Span};
use zxtape::{Block, FileKind, Format, Header, Tape};

pub(crate) struct Maker<'a, 'b> {
    host: &'a mut Builder<'b>,
    recipe: &'a Recipe,
    compiling: &'a Compiling,
    /// For each entry that has code, or code for a REM.
    assemblies: Vec<Option<Assembly>>,
    /// Those of all the code.
    symbols: Symbols<'a>,
    /// Whether any code has failed to assemble.
    lacks_code: bool,
    /// Whether any program has taken the autostart that `compiling` offers.
    has_given_autostart: bool,
    /// The entry that each of the built tape's paged files is from.
    paged_entries: Vec<&'a Entry>,
    built: Built,
}

/// What an entry puts on the tape.
pub(crate) enum Item<'a> {
    /// A Spectrum's file, whose place in memory is yet to be checked.
    File(File<'a>),
    Blocks(Vec<Block>),
}

impl<'a, 'b> Maker<'a, 'b> {
    pub fn new(host: &'a mut Builder<'b>, recipe: &'a Recipe, compiling: &'a Compiling) -> Self {
        let tape = Tape { blocks: Vec::new(), tzx_revision: recipe.tzx_revision };
        let (ram, audio, outputs) = (recipe.ram, recipe.audio, recipe.outputs.clone());
        let built = Built {
            ram,
            add_ons: recipe.add_ons,
            outputs,
            audio,
            ..Built::new(recipe.model, tape)
        };
        Self {
            host,
            recipe,
            compiling,
            assemblies: Vec::new(),
            symbols: Symbols::default(),
            lacks_code: false,
            has_given_autostart: false,
            paged_entries: Vec::new(),
            built,
        }
    }

    pub fn build(mut self) -> Built {
        let recipe = self.recipe;
        self.assemble_all();
        self.choose_ram();
        let items: Vec<_> = (0..recipe.entries.len()).map(|index| self.item(index)).collect();
        let items = items.into_iter().collect::<Option<Vec<_>>>();
        if let Some(items) = items.and_then(|items| self.compile_files(items)) {
            self.check_compiling();
            self.record(&items);
            self.record_pages(&items);
            self.warn_of_idle_tables();
            if recipe.cartridge_outputs() > 0 && !self.has_failed() {
                self.built.cartridge = self.cartridge(&recipe.cartridge, &items);
                self.built.is_only_cartridge = recipe.cartridge_outputs() == recipe.outputs.len();
            }
            if recipe.snapshot_outputs() > 0 && !self.has_failed() {
                self.built.snapshot = self.snapshot(&items);
                self.built.is_only_snapshot = recipe.snapshot_outputs() == recipe.outputs.len();
            }
        }
        if let Some(path) = &recipe.original {
            self.restore(path);
        }
        let trailing = recipe.trailing.as_ref().and_then(|path| self.read(path));
        let format = recipe.outputs.iter().find_map(|path| Format::from_path(path));
        self.built.trailing = format.zip(trailing);
        self.built
    }

    fn warn_of_idle_tables(&mut self) {
        // The loader of a tape's pages goes by the `entry` of `[snapshot]` too.
        let is_heeded = |table: &str| table == "snapshot" && !self.built.paged.is_empty();
        let idle = self.recipe.idle_tables.iter().filter(|table| !is_heeded(table.value));
        let warnings: Vec<_> = idle.map(|it| Problem::IdleTable(it.value).at(it.span)).collect();
        self.built.diagnostics.extend(warnings);
    }

    fn record(&mut self, items: &[Item]) {
        let files = items.iter().filter_map(|item| match item {
            Item::File(file) => Some(file),
            Item::Blocks(_) => None,
        });
        let (resident, files): (Vec<&File>, Vec<_>) =
            files.partition(|it| it.entry.residence.is_some());
        let Recipe { model, turbo, outputs, .. } = self.recipe;
        if let Some(file) =
            resident.first().filter(|_| self.recipe.cartridge_outputs() < outputs.len())
        {
            self.refuse::<()>(Fault::NotForTape, file.entry.span);
        }
        let skips_loads = turbo.is_some_and(|turbo| turbo.skip_loads != Some(false));
        let Some(files) = self.compile_again(&files, self.runner(), skips_loads) else { return };
        let files: Vec<_> = files.iter().collect();
        let stages = layout::stages(&files, *model, *turbo);
        self.built.programs.extend(stages.iter().filter_map(|stage| {
            let (program, mut surroundings) = (stage.program?, stage.surroundings.clone());
            surroundings.is_excused = program.entry.unchecked;
            Some(Placed { tree: program.tree.clone()?, surroundings })
        }));
        let computer = self.recipe.computer();
        self.built.diagnostics.extend(stages.iter().flat_map(|stage| stage.check(computer)));
        for file in files.iter().filter(|file| turbo.is_some() && !file.is_ordinary()) {
            self.refuse::<()>(Problem::NotForTurbo, file.entry.span);
        }
        if self.has_failed() {
            return;
        }
        let packer = Packer::for_turbo(self.host.cache, self.recipe, self.compiling);
        if let Some(settings) = turbo.filter(|_| self.target().zx8x.is_some()) {
            return self.record_fast_zx81(items, Zx81Turbo::new(settings, packer, self.ram()));
        }
        let mut turbo = turbo.map(|settings| Turbo::new(*model, settings, packer));
        let mut stages = stages.iter().peekable();
        for item in items {
            let blocks = match (item, &mut turbo) {
                (Item::Blocks(blocks), _) => Some(blocks.clone()),
                (Item::File(file), None) => Some(self.blocks(file)),
                (Item::File(file), Some(turbo)) => {
                    let is_first =
                        |stage: &&layout::Stage| std::ptr::eq(stage.first.entry, file.entry);
                    stages.next_if(is_first).and_then(|stage| {
                        let blocks = turbo.stage(stage, &mut self.built.diagnostics);
                        self.or_refuse(blocks, file.entry.span)
                    })
                }
            };
            self.built.tape.blocks.extend(blocks.into_iter().flatten());
        }
    }

    fn record_fast_zx81(&mut self, items: &[Item], mut turbo: Zx81Turbo) {
        for (entry, item) in self.recipe.entries.iter().zip(items) {
            let Item::Blocks(blocks) = item else { continue };
            for block in blocks {
                let mut notes = Vec::new();
                let fast = self.or_refuse(turbo.blocks(block, &mut notes), entry.span);
                self.built.tape.blocks.extend(fast.into_iter().flatten());
                self.built.diagnostics.extend(notes.into_iter().map(|note| note.at(entry.span)));
            }
        }
    }

    fn has_failed(&self) -> bool {
        self.built.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// A ZX80's or ZX81's, in KiB.
    fn ram(&self) -> u8 {
        self.built.ram.unwrap_or(self.recipe.model.usual_ram())
    }

    /// Puts back the signal that the files were unpacked from, unless they have been changed.
    fn restore(&mut self, path: &At<PathBuf>) {
        let Some(original) = self.tape(path).map(Tape::from_iter) else { return };
        let contents = original.contents();
        if contents.tape().blocks == self.built.tape.blocks {
            self.built.tape.blocks = original.blocks;
        } else if !self.has_failed() {
            let lost = (!contents.partly_read.is_empty())
                .then(|| Problem::SoundLeftOut(path.value.clone()));
            let problems = [Problem::NotOriginal(path.value.clone())].into_iter().chain(lost);
            self.built.diagnostics.extend(problems.map(|problem| problem.at(path.span)));
        }
    }

    fn blocks(&mut self, file: &File) -> Vec<Block> {
        let between = file.entry.framing.between.as_ref().and_then(|path| self.tape(path));
        let mut blocks = file.blocks();
        blocks.splice(1..1, between.unwrap_or_default());
        blocks
    }

    fn item(&mut self, index: usize) -> Option<Item<'a>> {
        let entry = &self.recipe.entries[index];
        match &entry.content {
            Content::Basic(source) => self.basic(index, source),
            Content::Code(_) => self.code(index),
            Content::Bytes { path, address } => {
                let bytes = self.read(path)?;
                self.data(entry, *address, bytes)
            }
            Content::Screen { path, fit } => {
                let bytes = self.screen(path, *fit)?;
                self.data(entry, entry.page.is_none().then_some(SCREEN.start as u16), bytes)
            }
            Content::Tape(path) => {
                let tape = Tape::from_iter(self.tape(path)?);
                if self.compiling.everything && !crate::salvaged_programs(&tape).is_empty() {
                    self.built.diagnostics.push(Problem::NotCompiled.at(entry.span));
                }
                Some(Item::Blocks(named_after(&path.value, tape).blocks))
            }
            Content::Block(block) => Some(Item::Blocks(vec![block.clone()])),
        }
    }

    /// Bytes from a file, compressed if the entry asks for that.
    fn data(
        &mut self,
        entry: &'a Entry,
        address: Option<u16>,
        mut bytes: Vec<u8>,
    ) -> Option<Item<'a>> {
        let address = entry.packing.map_or(address, |packing| packing.address);
        let address = address.or(entry.page.map(|_| PAGED_RAM));
        let needs_address = entry.framing.flag.is_none() && entry.framing.kind.is_none();
        if needs_address && address.is_none() {
            return self.refuse(Problem::NoAddress, entry.span);
        }
        if entry.packing.is_some() {
            let packer =
                Packer { cache: self.host.cache, recipe: &self.recipe.path, is_rough: false };
            bytes = self.or_refuse(packer.try_pack(&bytes), entry.span)?.bytes;
        }
        match entry.page.zip(address) {
            Some((page, address)) => self.paged_data(entry, PagedFile { page, address, bytes }),
            None => self.bytes(entry, address, bytes, None),
        }
    }

    /// A Spectrum's file of bytes.
    fn bytes(
        &mut self,
        entry: &'a Entry,
        address: Option<u16>,
        bytes: Vec<u8>,
        assembly: Option<Assembly>,
    ) -> Option<Item<'a>> {
        let parameters = [address.unwrap_or(0), Header::UNUSED];
        let header = spectrum::header(FileKind::Code, &entry.name, &bytes, parameters);
        let header = self.or_refuse(header, entry.span)?;
        if let Some(address) = address {
            let (name, bytes) = (self.name(entry), bytes.clone());
            self.built.parts.push(Part::Code { name, address, bytes, assembly, in_rem: false });
        }
        Some(Item::File(File {
            entry,
            header,
            data: bytes,
            is_placed: address.is_some(),
            tree: None,
            original: None,
        }))
    }

    fn tape(&mut self, path: &At<PathBuf>) -> Option<Vec<Block>> {
        let (tape, problems) = match Image::read(&path.value, &self.read(path)?) {
            // A piece of a tape may well jump to blocks outside itself.
            Ok(image) => {
                (image.tape, image.problems.into_iter().filter(Diagnostic::is_error).collect())
            }
            Err(error) => (Tape::default(), vec![*error]),
        };
        self.built.diagnostics.extend(problems.into_iter().map(|problem| problem.at(path.span)));
        Some(tape.blocks)
    }

    fn name(&self, entry: &Entry) -> String {
        name_text(self.recipe.model.charset(), &entry.name)
    }

    fn target(&self) -> Target {
        Target::of(self.recipe.model)
    }

    fn read(&mut self, path: &At<PathBuf>) -> Option<Vec<u8>> {
        let read = self.host.files.read(&path.value);
        self.or_refuse(
            read.map_err(|error| Problem::Unreadable(path.value.clone(), error)),
            path.span,
        )
    }

    fn load(&mut self, path: &At<PathBuf>) -> Option<zxforge_source::FileId> {
        let Builder { files, sources, .. } = &mut *self.host;
        // One tape lists differently for each machine, under the same names.
        let loaded = if self.recipe.is_drafted {
            files.read(&path.value).map(|text| sources.add(&path.value, text))
        } else {
            sources.load(*files, &path.value)
        };
        let loaded = loaded.map_err(|error| Problem::Unreadable(path.value.clone(), error));
        self.or_refuse(loaded, path.span)
    }

    fn or_refuse<T>(&mut self, result: Result<T, impl Into<Problem>>, span: Span) -> Option<T> {
        result.map_or_else(|problem| self.refuse(problem, span), Some)
    }

    fn refuse<T>(&mut self, problem: impl Into<Problem>, span: Span) -> Option<T> {
        self.built.diagnostics.push(problem.into().at(span));
        None
    }
}
