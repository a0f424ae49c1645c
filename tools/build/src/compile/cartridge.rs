//! A recipe's cartridge.

use super::{Compiler, Item};
use crate::cartridge::{Cargo, Fault, Resident, Space, add_header, stores_into_rom};
use crate::problem::Problem;
use crate::recipe::{CartridgeSettings, Content, Either, Residence};
use crate::spectrum::File;
use crate::{layout, loads};
use zxforge_asm::Assembly;
use zxforge_basic::syntax::{StatementKind, Tree};
use zxforge_media::cartridge::{Bank, Dck, MODEL};
use zxforge_source::Span;
use zxtape::Block;

/// A file, and its code if it was assembled.
type Source<'s> = (&'s File<'s>, Option<Assembly>);

impl Compiler<'_, '_> {
    pub(super) fn cartridge(
        &mut self,
        settings: &CartridgeSettings,
        items: &[Item],
    ) -> Option<Dck> {
        let (mut resident, mut carried) = (Vec::new(), Vec::new());
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::File(file) => {
                    let list =
                        if file.entry.residence.is_some() { &mut resident } else { &mut carried };
                    list.push((file, self.assemblies[index].clone()));
                }
                Item::Blocks(blocks) if blocks.iter().any(Block::has_signal) => {
                    return self.refuse(Fault::NotCarried, self.recipe.entries[index].span);
                }
                Item::Blocks(_) => {}
            }
        }
        let mut space = Space::new(settings.fill, settings.ram.clone());
        for (file, assembly) in &resident {
            self.or_refuse(house(&mut space, file, assembly.as_ref()), file.entry.span)?;
        }
        self.built.has_resident_files = !resident.is_empty();
        if !carried.is_empty() {
            self.refuse_idle("header", settings.header.as_ref().map(|it| it.span))?;
            let cargo = self.cargo(settings, &carried)?;
            self.or_refuse(cargo.stow(&mut space), settings.span)?;
            return Some(space.to_dck());
        }
        self.refuse_idle("program", settings.program.as_ref().map(|it| it.span))?;
        self.refuse_idle("ramtop", settings.ramtop.as_ref().map(|it| it.span))?;
        self.refuse_idle("skip_loads", settings.skip_loads.as_ref().map(|it| it.span))?;
        self.head(settings, &resident, &mut space)?;
        let dck = space.to_dck();
        let assemblies = resident.iter().filter_map(|(_, assembly)| assembly.as_ref());
        self.built.diagnostics.extend(assemblies.filter_map(|it| stores_into_rom(&dck, it)));
        Some(dck)
    }

    /// Makes or checks the header of a cartridge whose files are all resident.
    fn head(
        &mut self,
        settings: &CartridgeSettings,
        files: &[Source],
        space: &mut Space,
    ) -> Option<()> {
        let entry_key = settings.entry.as_ref().map(|it| it.span);
        if settings.header.as_ref().is_some_and(|header| !header.value) {
            return self.refuse_idle("entry", entry_key);
        }
        let is_in_dock =
            |(file, _): &&Source| file.entry.residence.is_some_and(|it| it.bank == Bank::Dock);
        let files: Vec<_> = files.iter().filter(is_in_dock).cloned().collect();
        let mut programs = files.iter().map(|&(file, _)| file).filter(|file| file.is_program());
        let lines = programs.next().and_then(|file| file.entry.residence).map(|it| it.lines);
        if let Some(second) = programs.next() {
            return self.refuse(Fault::Idle("basic"), second.entry.span);
        }
        let stated = match lines {
            Some(_) => self.refuse_idle("entry", entry_key).map(|()| None)?,
            None => {
                self.or_refuse(stated_entry(settings, &files), entry_key.unwrap_or(settings.span))?
            }
        };
        let (entry, mut said) = (stated.or(first_code(&files)), Vec::new());
        let added = add_header(space, stated, entry, lines, &mut said);
        let span = files.first().map_or(settings.span, |(file, _)| file.entry.span);
        self.built.diagnostics.extend(said.into_iter().map(|it| it.at(span)));
        self.or_refuse(added, span).map(drop)
    }

    fn cargo(&mut self, settings: &CartridgeSettings, all: &[Source]) -> Option<Cargo> {
        let program_key = settings.program.as_ref().map_or(settings.span, |it| it.span);
        let chosen = self.or_refuse(choose(settings, all), program_key)?;
        let files: Vec<_> = chosen.iter().map(|&(file, _)| file).collect();
        if let Some(odd) = files.iter().find(|file| !file.is_ordinary()) {
            return self.refuse(Fault::NotCarried, odd.entry.span);
        }
        let stage = layout::stages(&files, MODEL, None).into_iter().next()?;
        self.built.diagnostics.extend(stage.check(MODEL));

        let mut contents: Vec<_> = files.iter().map(|it| (it.header, it.data.clone())).collect();
        let (entry_key, mut entry) = (settings.entry.as_ref().map(|it| it.span), None);
        if let Some(program @ File { tree: Some(tree), .. }) = stage.program {
            self.refuse_idle("entry", entry_key)?;
            let skip_loads = settings.skip_loads.as_ref().map(|it| it.value);
            if skip_loads != Some(false) {
                let skipped = loads::skip(program, tree, &stage.code);
                let (data, lines) = self.or_refuse(skipped, program.entry.span)?;
                let note = |line| Problem::from(Fault::LoadSkipped(line)).at(program.entry.span);
                self.built
                    .diagnostics
                    .extend(lines.into_iter().filter(|_| skip_loads.is_none()).map(note));
                contents[0].1 = data;
            }
        } else {
            let stated = stated_entry(settings, &chosen);
            entry =
                self.or_refuse(stated, entry_key.unwrap_or(settings.span))?.or(first_code(&chosen));
        }
        let own = stage.program.and(stage.ramtops.values().first().copied());
        let ramtop = settings.ramtop.as_ref().map(|it| it.value).or(own);
        let ramtop = ramtop.unwrap_or_else(|| Cargo::ramtop_under(&contents));
        // A program's stage has been checked already.
        let is_unchecked = stage.program.is_some() && settings.ramtop.is_none()
            || files.iter().any(|file| file.entry.unchecked);
        Some(Cargo { files: contents, ramtop, entry, is_unchecked })
    }

    fn refuse_idle(&mut self, key: &'static str, span: Option<Span>) -> Option<()> {
        span.map_or(Some(()), |span| self.refuse(Fault::Idle(key), span))
    }
}

/// Puts a resident file in its place.
fn house(space: &mut Space, file: &File, assembly: Option<&Assembly>) -> Result<(), Fault> {
    let Some(Residence { bank, lines, end_marker }) = file.entry.residence else { return Ok(()) };
    match (&file.tree, assembly) {
        _ if !file.is_ordinary() => Err(Fault::NotCarried),
        (Some(_), _) if bank != Bank::Dock => Err(Fault::NoRoomForBasicHeader),
        (Some(_), Some(_)) => Err(Fault::Idle("rem")),
        (Some(tree), _) => {
            check_resident_program(file, tree)?;
            space.put(bank, lines.into(), &[&file.data[..], &[end_marker]].concat())
        }
        (None, Some(assembly)) => Resident::code(bank, assembly).put(space),
        (None, None) => space.put(bank, file.place().start, &file.data),
    }
}

fn check_resident_program(file: &File, tree: &Tree) -> Result<(), Fault> {
    if let Some(it) = tree.statements().find(|it| matches!(it.kind(), StatementKind::DefFn { .. }))
    {
        return Err(Fault::DefFn(it.line().number()));
    }
    let first = file.header.autostart().and_then(|line| tree.line_from(line));
    if first.is_some_and(|line| line.index() > 0) || !file.variables().is_empty() {
        return Err(Fault::NotFromTop);
    }
    Ok(())
}

/// The one program and then all the code, or the program that is named and its own code.
fn choose<'s>(settings: &CartridgeSettings, all: &[Source<'s>]) -> Result<Vec<Source<'s>>, Fault> {
    let programs = all.iter().filter(|(file, _)| file.is_program());
    let names: Vec<_> = programs.map(|(file, _)| file.name()).collect();
    let Some(wanted) = settings.program.as_ref().map(|it| &it.value) else {
        let mut all = all.to_vec();
        all.sort_by_key(|(file, _)| !file.is_program());
        return if names.len() > 1 { Err(Fault::SeveralPrograms(names)) } else { Ok(all) };
    };
    let mut stages = all.chunk_by(|_, (next, _)| !next.is_program());
    let stage = stages.find(|stage| stage[0].0.is_program() && stage[0].0.name() == *wanted);
    stage.map(<[_]>::to_vec).ok_or_else(|| Fault::NoSuchProgram(wanted.clone(), names))
}

/// Where the recipe, or else a source's `end`, says that the code starts.
fn stated_entry(settings: &CartridgeSettings, files: &[Source]) -> Result<Option<u16>, Fault> {
    let mut assemblies = files.iter().filter_map(|(_, assembly)| assembly.as_ref());
    match settings.entry.as_ref().map(|it| &it.value) {
        None => Ok(assemblies.find_map(|assembly| assembly.entry)),
        Some(&Either::First(address)) => Ok(Some(address)),
        Some(Either::Second(name)) => {
            let value = assemblies.find_map(|it| it.symbol(name.trim_start_matches('@')));
            let address = value.and_then(|value| u16::try_from(value).ok());
            address.map(Some).ok_or_else(|| Fault::NoSuchSymbol(name.clone()))
        }
    }
}

/// The start of the first `code`, or else of the first `bytes`.
fn first_code(files: &[Source]) -> Option<u16> {
    let is_bytes = |(file, _): &&Source| matches!(file.entry.content, Content::Bytes { .. });
    let (file, _) =
        files.iter().find(|(_, code)| code.is_some()).or_else(|| files.iter().find(is_bytes))?;
    file.header.address()
}
