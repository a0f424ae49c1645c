//! A recipe's cartridge.

use super::cargo::{Source, first_code, stated_entry};
use super::{Item, Maker};
use crate::cargo::Vessel;
use crate::cartridge::{Fault, Resident, Space, add_header, stores_into_rom};
use crate::recipe::{CartridgeSettings, Residence};
use crate::spectrum::File;
use zxforge_asm::Assembly;
use zxforge_basic::syntax::{StatementKind, Tree};
use zxforge_media::cartridge::{Bank, Dck};

impl Maker<'_, '_> {
    pub(super) fn cartridge(
        &mut self,
        settings: &CartridgeSettings,
        items: &[Item],
    ) -> Option<Dck> {
        let start = &settings.start;
        let (resident, carried): (Vec<_>, Vec<_>) = self
            .sources_for(start, items)?
            .into_iter()
            .partition(|it| it.0.entry.residence.is_some());
        let mut space = Space::new(settings.fill, settings.ram.clone());
        for (file, assembly) in &resident {
            self.or_refuse(house(&mut space, file, assembly.as_ref()), file.entry.span)?;
        }
        self.built.has_resident_files = !resident.is_empty();
        if !carried.is_empty() {
            self.refuse_idle(start, "header", settings.header.as_ref().map(|it| it.span))?;
            let cargo = self.cargo(start, &carried)?;
            self.or_refuse(cargo.stow(&mut space), start.span)?;
            return Some(space.to_dck());
        }
        self.refuse_idle(start, "program", start.program.as_ref().map(|it| it.span))?;
        self.refuse_idle(start, "ramtop", start.ramtop.as_ref().map(|it| it.span))?;
        self.refuse_idle(start, "skip_loads", start.skip_loads.as_ref().map(|it| it.span))?;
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
        let start = &settings.start;
        let entry_key = start.entry.as_ref().map(|it| it.span);
        if settings.header.as_ref().is_some_and(|header| !header.value) {
            return self.refuse_idle(start, "entry", entry_key);
        }
        let is_in_dock =
            |(file, _): &&Source| file.entry.residence.is_some_and(|it| it.bank == Bank::Dock);
        let files: Vec<_> = files.iter().filter(is_in_dock).cloned().collect();
        let mut programs = files.iter().map(|&(file, _)| file).filter(|file| file.is_program());
        let lines = programs.next().and_then(|file| file.entry.residence).map(|it| it.lines);
        if let Some(second) = programs.next() {
            return self.refuse(Fault::Idle(Vessel::Cartridge, "basic"), second.entry.span);
        }
        let stated = match lines {
            Some(_) => self.refuse_idle(start, "entry", entry_key).map(|()| None)?,
            None => self.or_refuse(
                stated_entry(start, files.iter().filter_map(|it| it.1.as_ref())),
                entry_key.unwrap_or(start.span),
            )?,
        };
        let stated = stated.map(|entry| entry.address);
        let (entry, mut said) = (stated.or(first_code(&files)), Vec::new());
        let added = add_header(space, stated, entry, lines, &mut said);
        let span = files.first().map_or(start.span, |(file, _)| file.entry.span);
        self.built.diagnostics.extend(said.into_iter().map(|it| it.at(span)));
        self.or_refuse(added, span).map(drop)
    }
}

/// Puts a resident file in its place.
fn house(space: &mut Space, file: &File, assembly: Option<&Assembly>) -> Result<(), Fault> {
    let Some(Residence { bank, lines, end_marker }) = file.entry.residence else { return Ok(()) };
    match (&file.tree, assembly) {
        _ if !file.is_ordinary() => Err(Fault::NotCarried(Vessel::Cartridge)),
        (Some(_), _) if bank != Bank::Dock => Err(Fault::NoRoomForBasicHeader),
        (Some(_), Some(_)) => Err(Fault::Idle(Vessel::Cartridge, "rem")),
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
