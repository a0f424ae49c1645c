//! Snapshots that are there already, and the files that one is written to.

mod code;
mod summary;

pub(crate) use summary::SnapshotSummary;

use crate::choice::{Choice, Clues};
use crate::input::Input;
use crate::remark::Remark;
use crate::{Destination, Error, Firmware, Output, Project, Result, Wishes};
use std::path::Path;
use zxforge_asm::{Assembly, RequestedFile, SavedMachine};
use zxforge_build::snapshot::of_saved;
use zxforge_machine::Machine;
use zxforge_media::Purpose;
use zxforge_media::snapshot::{Format, PAGE_SIZE, Snapshot};
use zxforge_model::Computer;

impl Input<'_> {
    pub fn is_snapshot(&self) -> bool {
        self.kind.snapshot_format().is_some()
    }
}

impl Wishes {
    /// The snapshot's own machine, unless another is asked for that can go on from it.
    pub(crate) fn choose_for_snapshot(
        self,
        path: &Path,
        snapshot: Snapshot,
    ) -> Result<(Snapshot, Choice)> {
        let own = snapshot.computer();
        let choice = self.choose(path, Clues { stated: own.into(), ..Clues::default() })?;
        let asked = choice.setup.computer();
        let moved = snapshot.moved_to(asked).ok_or(Error::SnapshotOfAnother {
            path: path.into(),
            own,
            asked,
        });
        Ok((moved?, choice))
    }
}

impl Destination {
    /// Where to write a snapshot.
    pub fn for_snapshot(path: &Path) -> Result<Self> {
        Self::new(path, Purpose::Snapshot)
    }

    /// Refuses a format of snapshot that has no way to store the machine.
    pub fn check_holds(&self, computer: Computer) -> Result {
        let checked = self.snapshot_format().check_for(computer);
        checked.map_err(|error| Error::UnwritableSnapshot(self.path.clone(), error))
    }

    fn snapshot_format(&self) -> Format {
        self.kind.snapshot_format().unwrap_or(Format::Sna)
    }
}

impl Project<'_> {
    /// A file of a machine as it is now, with a warning of whatever that format leaves out.
    pub fn snapshot_of(&mut self, machine: &Machine, destination: &Destination) -> Result<Output> {
        let snapshot = machine.snapshot().unwrap_or_else(|| Snapshot::new(machine.computer()));
        self.snapshot_file(&destination.path, destination.snapshot_format(), &snapshot)
    }

    pub(crate) fn snapshot_file(
        &mut self,
        path: &Path,
        format: Format,
        snapshot: &Snapshot,
    ) -> Result<Output> {
        let written =
            snapshot.write(format).map_err(|why| Error::UnwritableSnapshot(path.into(), why))?;
        self.messages.extend(
            written.losses.into_iter().map(|loss| Remark::NotInSnapshot(path, loss).into()),
        );
        Ok(Output::new(path, written.bytes).described(format!("a {}", snapshot.computer())))
    }

    /// A snapshot, with a warning of whatever in it is not emulated.
    pub(crate) fn snapshot(&mut self, input: &Input) -> Result<Snapshot> {
        let path = input.source();
        let format =
            input.kind.snapshot_format().ok_or_else(|| input.refusal(Purpose::Snapshot))?;
        let snapshot = Snapshot::read(&input.contents, format)
            .map_err(|why| Error::NotSnapshot(path.into(), why))?;
        if let Some(machine) = snapshot.origin.machine {
            self.remark(Remark::StandsIn { path, machine, ours: snapshot.computer() });
        }
        for &hardware in &snapshot.origin.hardware {
            self.remark(Remark::WithoutHardware(path, hardware));
        }
        Ok(snapshot)
    }

    /// The snapshot that a source saves: the one that is called like `path`, or else the first.
    pub(crate) fn own_snapshot(&mut self, assembly: &Assembly, path: &Path) -> Option<Snapshot> {
        let files = assembly.requested_files.iter();
        let own: Vec<_> = files.filter_map(|file| Some((file, file.snapshot()?))).collect();
        let namesake =
            own.iter().find(|(file, _)| Path::new(&file.path).file_stem() == path.file_stem());
        let &(file, saved) = namesake.or(own.first())?;
        self.remark_if(own.len() > 1, Remark::OneOfSeveralSnapshots(file.span));
        Some(self.saved_snapshot(file, saved))
    }

    /// What a source's `savesna` asks for. sjasmplus has a copy of the ROM's letters for the
    /// user-defined graphics, and here they come from the ROM itself.
    pub(crate) fn saved_snapshot(
        &mut self,
        file: &RequestedFile,
        saved: &SavedMachine,
    ) -> Snapshot {
        let rom_of = |computer| {
            let Firmware::Stock(image) = self.roms?.firmware(computer).ok()? else { return None };
            // A 128K has the 48K's ROM as its second.
            Some(image.get(image.len().checked_sub(PAGE_SIZE)?..)?.to_vec())
        };
        let needs_rom = !saved.unset_graphics.is_empty();
        let rom = needs_rom
            .then(|| [Computer::Zx48, Computer::Zx128].into_iter().find_map(rom_of))
            .flatten();
        self.remark_if(needs_rom && rom.is_none(), Remark::BlankGraphics(file.span));
        self.remark_if(saved.has_stack_in_screen, Remark::StackInScreen(file.span));
        of_saved(saved, rom.as_deref())
    }
}
