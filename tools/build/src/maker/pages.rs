//! What a recipe puts in a 128K's other pages.

use super::cargo::Source;
use super::{Item, Maker};
use crate::cargo::Cargo;
use crate::layout::{self, overlaps};
use crate::package;
use crate::pages::{self, PAGED_RAM, PageFault, PagedFile, RAMTOP_UNDER_PAGES};
use crate::problem::{Obstacle, Problem};
use crate::recipe::Entry;
use crate::spectrum::File;
use crate::target::MEMORY_END;
use crate::turbo::{self, Packer, Turbo};
use zxforge_asm::Assembly;
use zxtape::Block;

impl<'a> Maker<'a, '_> {
    pub(super) fn add_paged_code(&mut self, entry: &'a Entry, assembly: &Assembly) -> Option<()> {
        self.or_refuse(pages::check(assembly, self.recipe.computer()), entry.span)?;
        if let Some(page) = entry.page.filter(|_| pages::highest_address(assembly) < PAGED_RAM) {
            let address = pages::lowest_address(assembly);
            return self.refuse(PageFault::UnderPage { page, address }, entry.span);
        }
        PagedFile::all_in(assembly).into_iter().try_for_each(|file| self.add_paged(entry, file))
    }

    /// Bytes for a page that is always in view make an ordinary file.
    pub(super) fn paged_data(&mut self, entry: &'a Entry, file: PagedFile) -> Option<Item<'a>> {
        let PagedFile { page, address, .. } = file;
        if address < PAGED_RAM {
            return self.refuse(PageFault::UnderPage { page, address }, entry.span);
        } else if file.place().end > MEMORY_END {
            return self.refuse(PageFault::PastPage(file.place().end - MEMORY_END), entry.span);
        }
        match pages::home_of(page, address) {
            Some(home) => self.bytes(entry, Some(home), file.bytes, None),
            None => self.add_paged(entry, file).map(|()| Item::Blocks(Vec::new())),
        }
    }

    fn add_paged(&mut self, entry: &'a Entry, file: PagedFile) -> Option<()> {
        let mut earlier = self.built.paged.iter().zip(&self.paged_entries);
        let is_hit =
            |other: &PagedFile| other.page == file.page && overlaps(&other.place(), &file.place());
        if let Some((other, owner)) = earlier.find(|it| is_hit(it.0)).filter(|_| !entry.unchecked) {
            let (name, what) = (self.name(entry), Obstacle::File(self.name(owner)));
            let (place, other, owner) = (file.place(), other.place(), Some(owner.span));
            return self.refuse(Problem::Overlap { name, place, what, other, owner }, entry.span);
        }
        self.built.paged.push(file);
        self.paged_entries.push(entry);
        Some(())
    }

    /// Puts the pages and their loader ahead of all else that a machine would load.
    pub(super) fn record_pages(&mut self, items: &[Item]) -> Option<()> {
        let first = *self.paged_entries.first().filter(|_| !self.has_failed())?;
        let files = items.iter().filter_map(|item| match item {
            Item::File(file) => Some((file, None)),
            Item::Blocks(_) => None,
        });
        let files: Vec<Source> = files.collect();
        let has_program = !crate::salvaged_programs(&self.built.tape).is_empty();
        let name = files.first().map_or(&first.name, |(file, _)| &file.entry.name);
        let blocks = match self.recipe.turbo {
            Some(_) if !files.iter().any(|(file, _)| file.is_program()) => {
                return self.refuse(PageFault::NoProgramForTurbo, first.span);
            }
            Some(settings) => self.fast_pages(name, settings)?,
            None if has_program => pages::blocks(name, &self.built.paged, None),
            None => {
                let starter = self.starter(&files)?;
                self.or_refuse(
                    package::paged_blocks(self.recipe.model, &starter, name),
                    first.span,
                )?
            }
        };
        let tape = &mut self.built.tape.blocks;
        pages::start_first_program(tape);
        let start = tape.iter().position(Block::has_signal).unwrap_or(tape.len());
        tape.splice(start..start, blocks);
        Some(())
    }

    /// What loads and calls the other code, where there is no program to do that.
    fn starter(&mut self, files: &[Source]) -> Option<Cargo> {
        let settings = &self.recipe.snapshot;
        let entry = self.or_refuse(self.entry_point(settings, files), settings.span)?;
        let is_unchecked = files.iter().any(|(file, _)| file.entry.unchecked);
        let files: Vec<_> =
            files.iter().map(|(file, _)| (file.header, file.data.clone())).collect();
        let cargo = Cargo::new(files, self.built.paged.clone(), entry, self.recipe.model);
        Some(Cargo { is_unchecked, ..cargo })
    }

    /// Each file is a turbo stage of its own, whose program switches in the page of the next.
    fn fast_pages(&mut self, name: &[u8], settings: turbo::Settings) -> Option<Vec<Block>> {
        let Maker { recipe, paged_entries, built, host, compiling, .. } = self;
        let settings = turbo::Settings {
            ramtop: Some(RAMTOP_UNDER_PAGES),
            skip_loads: Some(false),
            ..settings
        };
        let programs = pages::relay(&built.paged);
        let mut blocks = pages::program_blocks(name, &programs[0]).to_vec();
        for ((paged, &entry), next) in built.paged.iter().zip(&*paged_entries).zip(&programs[1..]) {
            let file = |header, data: &[u8], tree| File {
                entry,
                header,
                data: data.into(),
                is_placed: true,
                tree,
                original: None,
            };
            let header = pages::program_header(paged.header().short_name(), next);
            let program = file(header, &next.bytes, Some(next.tree()));
            let code = file(paged.header(), &paged.bytes, None);
            let stages = layout::stages(&[&program, &code], recipe.model, Some(settings));
            let packer = Packer::for_turbo(host.cache, recipe, compiling);
            let mut turbo = Turbo::new(recipe.model, settings, packer);
            turbo.keep(PAGED_RAM.into()..MEMORY_END);
            match turbo.stage(&stages[0], &mut built.diagnostics) {
                Ok(stage) => blocks.extend(stage),
                Err(problem) => return self.refuse(problem, entry.span),
            }
        }
        Some(blocks)
    }
}
