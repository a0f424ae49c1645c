//! What `run`, `play` and `test` share: opening a program, and finding a machine for it.

use crate::disk::has_extension;
use crate::job::{Failure, Job, Outcome};
use crate::tapes;
use std::path::{Path, PathBuf};
use zxforge_build::{Built, Part};
use zxforge_inspect::{DebugInfo, Medium, Subject, wind_to};
use zxforge_machine::{Cartridge, Loading, Machine, Rom, Setup};
use zxforge_model::Model;
use zxforge_roms::Store;
use zxforge_source::{Diagnostic, Sources};

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineOptions {
    /// zx80, zx81, ts1000, ts2068 or zx48. Not needed if the file says.
    #[arg(short, long)]
    pub machine: Option<Model>,
    /// RAM of a ZX80 or ZX81: 1K, 2K or 16K.
    #[arg(long, value_name = "SIZE", value_parser = kibibytes)]
    ram: Option<u8>,
    /// Frame rate of a ZX80 or ZX81: 50 or 60.
    #[arg(long)]
    hz: Option<u8>,
    /// A ROM image or a folder of them, to use first. The image may be one of your own.
    #[arg(long, value_name = "PATH")]
    rom: Vec<PathBuf>,
    /// Plays the tape as pulses, through the ROM's own routine.
    #[arg(long)]
    real_tape: bool,
    /// Winds the tape to the program of this name.
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

fn kibibytes(size: &str) -> Result<u8, String> {
    size.trim_end_matches(['k', 'K']).parse().map_err(|_| "expected a size such as 16K".into())
}

impl MachineOptions {
    pub fn loading(&self) -> Loading {
        if self.real_tape { Loading::Real } else { Loading::Instant }
    }

    /// The file that was named, or else the one recipe here. A machine alone runs nothing.
    pub fn file_to_run(&self, file: Option<&Path>) -> Outcome<Option<PathBuf>> {
        if file.is_some() || self.machine.is_some() {
            return Ok(file.map(Path::to_owned));
        }
        let recipes = tapes::recipes_in(Path::new(".")).unwrap_or_default();
        let names: Vec<_> = recipes.iter().map(|path| path.display().to_string()).collect();
        <[PathBuf; 1]>::try_from(recipes).map(|[only]| Some(only)).map_err(|_| {
            let among = if names.is_empty() {
                String::new()
            } else {
                format!(", such as one of {}", names.join(", "))
            };
            let error = Diagnostic::error("it is not clear what to run");
            Failure::usage(error.with_hint(format!("name a machine with `-m`, or a file{among}")))
        })
    }

    pub fn roms(&self) -> Store {
        Store::new(&self.rom)
    }

    /// Applies `--from`.
    pub fn wind(&self, mut subject: Subject) -> Outcome<Subject> {
        if let (Some(name), Medium::Tape(tape)) = (&self.from, &mut subject.medium) {
            *tape = wind_to(tape, name).map_err(Diagnostic::error)?;
        }
        Ok(subject)
    }

    /// The machine for a program, at the moment of power-on, with its cartridge in.
    pub fn power_on(&self, subject: Option<&Subject>) -> Outcome<Machine> {
        let model = subject.map(|subject| subject.model).or(self.machine);
        let model =
            model.ok_or_else(|| Failure::usage(Diagnostic::error("no machine is named")))?;
        let usual = Setup::of(model);
        let ram = self.ram.or(subject.and_then(|subject| subject.ram)).unwrap_or(usual.ram);
        let setup = Setup { model, ram, hz: self.hz.unwrap_or(usual.hz) };
        let setup = setup.check().map_err(|error| Failure::usage(Diagnostic::error(error)))?;
        let mut machine = power_on(setup, &self.roms())?;
        if let Some(Medium::Cartridge(cartridge)) = subject.map(|subject| &subject.medium) {
            machine.insert_cartridge(cartridge).map_err(Diagnostic::error)?;
        }
        Ok(machine)
    }
}

pub fn power_on(setup: Setup, roms: &Store) -> Outcome<Machine> {
    let firmware = roms.firmware(setup.model).map_err(|error| rom_failure(&error))?;
    let rom =
        if firmware.stock { Rom::Stock(&firmware.image) } else { Rom::Custom(&firmware.image) };
    Ok(Machine::new(setup, rom).map_err(Diagnostic::error)?)
}

pub fn rom_failure(error: &zxforge_roms::Error) -> Failure {
    Diagnostic { hint: error.hint(), ..Diagnostic::error(error) }.into()
}

/// Opens an image, a recipe, a source or a cartridge, and gives the parts that were built too.
pub fn open(job: &mut Job, path: &Path, model: Option<Model>) -> Outcome<(Subject, Vec<Part>)> {
    if has_extension(path, "dck") {
        let cartridge = Cartridge::from_dck(&job.read(path)?).map_err(|error| {
            Diagnostic::error(format!("cannot read `{}`: {error}", path.display()))
        })?;
        let (model, medium) = (model.unwrap_or(Model::Ts2068), Medium::Cartridge(cartridge));
        return Ok((
            Subject { model, ram: None, medium, info: DebugInfo::default().into() },
            Vec::new(),
        ));
    }
    let Built { model, ram, tape, parts, .. } = tapes::open(job, path, model)?;
    let info = debug_info(&parts, &job.sources).into();
    Ok((Subject { model, ram, medium: Medium::Tape(tape), info }, parts))
}

fn debug_info(parts: &[Part], sources: &Sources) -> DebugInfo {
    let mut info = DebugInfo::default();
    for part in parts {
        match part {
            Part::Basic { program, .. } => info.add_basic(program, sources),
            Part::Code { assembly: Some(assembly), .. } => info.add_code(assembly, sources),
            Part::Code { .. } => {}
        }
    }
    info
}
