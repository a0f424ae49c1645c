//! Which of a recipe's files a cartridge or a snapshot holds, and how it starts them.

use super::{Item, Maker};
use crate::cargo::Cargo;
use crate::cartridge::Fault;
use crate::entry_point::EntryPoint;
use crate::problem::Problem;
use crate::recipe::{Content, Either, StartSettings};
use crate::spectrum::File;
use crate::{layout, loads};
use zxforge_asm::Assembly;
use zxforge_media::snapshot::Snapshot;
use zxforge_source::Span;
use zxtape::Block;

/// A file, and its code if it was assembled.
pub(super) type Source<'s> = (&'s File<'s>, Option<Assembly>);

impl Maker<'_, '_> {
    pub(super) fn snapshot(&mut self, items: &[Item]) -> Option<Snapshot> {
        let settings = &self.recipe.snapshot;
        let sources = self.sources_for(settings, items)?;
        let snapshot = self.cargo(settings, &sources)?.snapshot(self.recipe.computer());
        let mut snapshot = self.or_refuse(snapshot, settings.span)?;
        snapshot.add_ons = self.recipe.add_ons;
        Some(snapshot)
    }

    /// All the files, unless there is some other signal too.
    pub(super) fn sources_for<'s>(
        &mut self,
        settings: &StartSettings,
        items: &'s [Item],
    ) -> Option<Vec<Source<'s>>> {
        let mut sources = Vec::new();
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::File(file) => sources.push((file, self.assemblies[index].clone())),
                Item::Blocks(blocks) if blocks.iter().any(Block::has_signal) => {
                    return self.refuse(
                        Fault::NotCarried(settings.vessel),
                        self.recipe.entries[index].span,
                    );
                }
                Item::Blocks(_) => {}
            }
        }
        Some(sources)
    }

    pub(super) fn cargo(&mut self, settings: &StartSettings, all: &[Source]) -> Option<Cargo> {
        let (model, computer) = (self.recipe.model, self.recipe.computer());
        let program_key = settings.program.as_ref().map_or(settings.span, |it| it.span);
        let chosen = self.or_refuse(choose(settings, all), program_key)?;
        let files: Vec<_> = chosen.iter().map(|&(file, _)| file).collect();
        if let Some(odd) = files.iter().find(|file| !file.is_ordinary()) {
            return self.refuse(Fault::NotCarried(settings.vessel), odd.entry.span);
        }
        let is_loaded = settings.skip_loads.as_ref().is_none_or(|skips| skips.value);
        let files = self.compile_again(&files, computer, is_loaded)?;
        let files: Vec<_> = files.iter().collect();
        let stage = layout::stages(&files, model, None).into_iter().next();
        self.built.diagnostics.extend(stage.iter().flat_map(|stage| stage.check(computer)));
        let program = stage.as_ref().and_then(|stage| Some((stage.program?, stage)));

        let mut contents: Vec<_> = files.iter().map(|it| (it.header, it.data.clone())).collect();
        let (entry_key, mut entry) = (settings.entry.as_ref().map(|it| it.span), None);
        if let Some((program @ File { tree: Some(tree), .. }, stage)) = program {
            self.refuse_idle(settings, "entry", entry_key)?;
            let skip_loads = settings.skip_loads.as_ref().map(|it| it.value);
            if skip_loads != Some(false) {
                let skipped = loads::skip(program, tree, &stage.code);
                let (data, lines) = self.or_refuse(skipped, program.entry.span)?;
                let note = |line| {
                    Problem::from(Fault::LoadSkipped(settings.vessel, line)).at(program.entry.span)
                };
                self.built
                    .diagnostics
                    .extend(lines.into_iter().filter(|_| skip_loads.is_none()).map(note));
                contents[0].1 = data;
            }
        } else {
            entry = self.or_refuse(
                self.entry_point(settings, &chosen),
                entry_key.unwrap_or(settings.span),
            )?;
        }
        let own = program.and_then(|(_, stage)| stage.ramtops.values().first().copied());
        let ramtop = settings.ramtop.as_ref().map(|it| it.value).or(own);
        let cargo = Cargo::new(contents, self.built.paged.clone(), entry, model);
        // A program's stage has been checked already.
        let is_unchecked = program.is_some() && settings.ramtop.is_none()
            || files.iter().any(|file| file.entry.unchecked);
        Some(Cargo { ramtop: ramtop.unwrap_or(cargo.ramtop), is_unchecked, ..cargo })
    }

    /// Where code that has no program is called. It may be that all of it is in other pages.
    pub(super) fn entry_point(
        &self,
        settings: &StartSettings,
        files: &[Source],
    ) -> Result<Option<EntryPoint>, Fault> {
        let entries = self.recipe.entries.iter().zip(&self.assemblies);
        let assemblies =
            entries.filter(|it| it.0.residence.is_none()).filter_map(|it| it.1.as_ref());
        let stated = stated_entry(settings, assemblies.clone())?;
        let first = first_code(files).map(|address| EntryPoint::new(address, None));
        Ok(stated.or(assemblies.map(EntryPoint::of).next()).or(first))
    }

    pub(super) fn refuse_idle(
        &mut self,
        settings: &StartSettings,
        key: &'static str,
        span: Option<Span>,
    ) -> Option<()> {
        span.map_or(Some(()), |span| self.refuse(Fault::Idle(settings.vessel, key), span))
    }
}

/// The one program and then all the code, or the program that is named and its own code.
fn choose<'s>(settings: &StartSettings, all: &[Source<'s>]) -> Result<Vec<Source<'s>>, Fault> {
    let programs = all.iter().filter(|(file, _)| file.is_program());
    let names: Vec<_> = programs.map(|(file, _)| file.name()).collect();
    let Some(wanted) = settings.program.as_ref().map(|it| &it.value) else {
        let mut all = all.to_vec();
        all.sort_by_key(|(file, _)| !file.is_program());
        return if names.len() > 1 {
            Err(Fault::SeveralPrograms(settings.vessel, names))
        } else {
            Ok(all)
        };
    };
    let mut stages = all.chunk_by(|_, (next, _)| !next.is_program());
    let stage = stages.find(|stage| stage[0].0.is_program() && stage[0].0.name() == *wanted);
    stage
        .map(<[_]>::to_vec)
        .ok_or_else(|| Fault::NoSuchProgram(settings.vessel, wanted.clone(), names))
}

/// Where the recipe, or else a source's `end`, says that the code starts.
pub(super) fn stated_entry<'s>(
    settings: &StartSettings,
    mut assemblies: impl Iterator<Item = &'s Assembly>,
) -> Result<Option<EntryPoint>, Fault> {
    match settings.entry.as_ref().map(|it| &it.value) {
        None => Ok(assemblies.find_map(EntryPoint::stated_by)),
        Some(&Either::First(address)) => Ok(Some(EntryPoint::new(address, None))),
        Some(Either::Second(name)) => {
            let mut symbols = assemblies.flat_map(|it| &it.symbols);
            let symbol = symbols.find(|it| it.name == name.trim_start_matches('@'));
            let entry =
                symbol.and_then(|it| Some(EntryPoint::new(it.value.try_into().ok()?, it.page)));
            entry.map(Some).ok_or_else(|| Fault::NoSuchSymbol(name.clone()))
        }
    }
}

/// The start of the first `code`, or else of the first `bytes`.
pub(super) fn first_code(files: &[Source]) -> Option<u16> {
    let is_bytes = |(file, _): &&Source| matches!(file.entry.content, Content::Bytes { .. });
    let (file, _) =
        files.iter().find(|(_, code)| code.is_some()).or_else(|| files.iter().find(is_bytes))?;
    file.header.address()
}
