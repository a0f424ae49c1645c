//! Z80 source.

use crate::choice::{Choice, Clues, USUAL_MODEL, only_model};
use crate::exports::Exporter;
use crate::remark::Remark;
use crate::{Destination, Error, Output, Project, Result, Wishes};
use std::path::{Path, PathBuf};
use zxforge_asm::{Assembler, Assembly, RequestedFile};
use zxforge_build::{default_origin, pages};
use zxforge_media::cartridge::{self, Dck, ERASED};
use zxforge_media::{Kind, Purpose};
use zxforge_model::Model;
use zxforge_source::FileId;
use zxtape::Family;

/// What to make of an assembly source.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct AssembleOptions {
    /// Where the code goes. Without it, in the files that the source names.
    pub output: Option<PathBuf>,
    /// The machine, unless the source or the output says, and the RAM that a tape is to fit in.
    pub wishes: Wishes,
    /// The address of code that comes before any `org`.
    pub origin: Option<u16>,
    /// The name on tape, if it is not to be the file's.
    pub name: Option<String>,
    /// Where each line goes, with its address, bytes and T-states.
    pub listing: Option<PathBuf>,
    /// Where the symbols go.
    pub symbols: Option<PathBuf>,
    /// Where DeZog's debugging data goes.
    pub sld: Option<PathBuf>,
    /// How the source is read. Its machine and its origin are taken from the above.
    pub reading: Assembler,
}

/// Where code that has no `org` goes.
#[derive(Clone, Copy)]
pub(crate) enum Placement {
    At(u16),
    /// Where a tape for its machine can load it.
    OnTape,
    /// There if the machine is asked for. Otherwise at 0, as for a ROM, unless only there works.
    Anywhere,
}

impl Placement {
    fn origin(self, model: Option<Model>) -> u16 {
        match self {
            Self::At(origin) => origin,
            Self::OnTape => default_origin(model.unwrap_or(USUAL_MODEL)),
            Self::Anywhere => model.map_or(0, default_origin),
        }
    }
}

impl Project<'_> {
    /// Assembles a source, and gives the code and its descriptions as files.
    pub fn assemble(&mut self, path: &Path, options: &AssembleOptions) -> Result<Vec<Output>> {
        let AssembleOptions { listing, symbols, sld, .. } = options;
        let output = options.output.as_deref();
        let destination =
            output.map(|path| Destination::new(path, Purpose::WriteCode)).transpose()?;
        let is_for_tape = destination.as_ref().is_some_and(|its| its.kind.is_tape());
        let is_for_cartridge = destination.as_ref().is_some_and(|its| its.kind == Kind::Cartridge);
        let snapshot = destination.as_ref().and_then(|its| its.kind.snapshot_format());
        let placement = match options.origin {
            None if is_for_tape || snapshot.is_some() => Placement::OnTape,
            origin => Placement::At(origin.unwrap_or(0)),
        };
        let family = destination.as_ref().and_then(Destination::family);
        let mut assembler = options.reading.clone();
        assembler.listing = listing.is_some() || sld.is_some();
        let (assembly, choice) = self.in_language(path, Purpose::Assemble, |project, file| {
            let (placement, wishes) = if is_for_cartridge {
                project.place_for_cartridge(file, assembler.clone(), options)
            } else {
                (placement, options.wishes)
            };
            project.assembly(file, assembler, placement, wishes, family)
        })?;

        let name = options.name.as_deref();
        let mut exporter = Exporter {
            project: self,
            source: path,
            assembly: &assembly,
            choice,
            name,
            has_made_loader: false,
        };
        let mut outputs = match (&destination, snapshot) {
            (Some(destination), Some(format)) => vec![exporter.snapshot(destination, format)?],
            (Some(destination), _) if is_for_tape => vec![exporter.tape(destination)?],
            (Some(destination), _) if is_for_cartridge => vec![exporter.cartridge(destination)?],
            (Some(destination), _) => vec![exporter.raw(&destination.path)?],
            (None, _) => exporter.named_files()?,
        };
        if options.reading.entry.is_some() && !exporter.has_made_loader {
            self.remark(Remark::EntryIsIdle);
        }
        let asks_for_tape = assembly.requested_files.iter().any(RequestedFile::is_tape);
        let (makes_tape, holds_names) = match &destination {
            Some(destination) => (is_for_tape, destination.holds_names_for(choice.setup.model)),
            None => (asks_for_tape, asks_for_tape),
        };
        self.remark_if(options.wishes.asks_for_ram() && !makes_tape, Remark::RamIsIdle);
        self.remark_if(name.is_some() && !holds_names, Remark::NameIsIdle);
        outputs
            .extend(listing.iter().map(|path| Output::new(path, assembly.listing(self.sources))));
        outputs.extend(symbols.iter().map(|path| Output::new(path, assembly.symbol_file())));
        outputs.extend(sld.iter().map(|path| Output::new(path, assembly.sld(self.sources))));
        if outputs.is_empty() { Err(Error::NoOutput) } else { Ok(outputs) }
    }

    /// Code with no `org` goes in the top half of a cartridge, unless it begins with the header of a
    /// DCK file or of an LROS. Only a trial can tell.
    fn place_for_cartridge(
        &mut self,
        file: FileId,
        mut assembler: Assembler,
        options: &AssembleOptions,
    ) -> (Placement, Wishes) {
        let mut wishes = options.wishes;
        (assembler.model, assembler.origin) = (wishes.model, options.origin.unwrap_or(0));
        let trial = assembler.assemble(file, self.sources, &self.files);
        if Dck::is_start_of(trial.raw()) {
            return (Placement::At(assembler.origin), wishes);
        }
        wishes.model = wishes.model.or(trial.model).or(Some(cartridge::MODEL));
        let is_lros = matches!(trial.bytes[..], [0 | ERASED, 1, ..]);
        let usual = if is_lros { 0 } else { default_origin(cartridge::MODEL) };
        (Placement::At(options.origin.unwrap_or(usual)), wishes)
    }

    /// Refuses code that has bytes in pages which its machine lacks.
    pub(crate) fn check_pages(&mut self, assembly: &Assembly, choice: Choice) -> Result {
        self.report(pages::check(assembly, choice.setup.computer()).err().map(Into::into))
    }

    /// Assembles a source, reports what is wrong with it, and picks its machine.
    pub(crate) fn assembly(
        &mut self,
        file: FileId,
        assembler: Assembler,
        placement: Placement,
        wishes: Wishes,
        output: Option<Family>,
    ) -> Result<(Assembly, Choice)> {
        let assembly = self.placed_assembly(file, assembler, placement, wishes, output)?;
        let choice = wishes.choose_for_code(&self.sources[file].path, &assembly, output)?;
        Ok((assembly, choice))
    }

    /// The same, for code that may need no machine.
    pub(crate) fn placed_assembly(
        &mut self,
        file: FileId,
        mut assembler: Assembler,
        placement: Placement,
        wishes: Wishes,
        output: Option<Family>,
    ) -> Result<Assembly> {
        assembler.ram = wishes.ram;
        let mut attempt = |model, origin| {
            (assembler.model, assembler.origin) = (model, origin);
            assembler.assemble(file, self.sources, &self.files)
        };
        let implied = output.and_then(only_model);
        let origin = placement.origin(wishes.model.or(implied));
        let mut assembly = attempt(wishes.model, origin);
        // A source states its machine by what it includes. That may move its code, and one that
        // states none may need the output's, so the errors count only once it is known.
        let model = assembly.model.or(implied);
        let has_moved = placement.origin(model) != origin;
        let is_worth_another = if assembly.failed() {
            has_moved || model != assembly.model
        } else {
            has_moved && !matches!(placement, Placement::Anywhere)
        };
        if is_worth_another {
            assembly = attempt(model, placement.origin(model));
        }
        self.report(std::mem::take(&mut assembly.diagnostics)).map(|()| assembly)
    }
}

impl Wishes {
    pub(crate) fn choose_for_code(
        self,
        path: &Path,
        assembly: &Assembly,
        output: Option<Family>,
    ) -> Result<Choice> {
        self.choose(
            path,
            Clues { stated: Wishes::of(assembly.computer()), output, ..Clues::default() },
        )
    }
}
