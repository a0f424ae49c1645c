//! `zxforge asm`.

mod exports;

use crate::disk::has_extension;
use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use crate::tapes;
use exports::Exporter;
use std::path::{Path, PathBuf};
use zxforge_asm::{Assembly, Dialect, Options, assemble, parse_number};
use zxforge_build::{default_origin, family_of, model_for};
use zxforge_model::Model;
use zxforge_source::Diagnostic;
use zxtape::{Family, Format};

/// The machine that a tape is for, when nothing says.
const USUAL_MODEL: Model = Model::Zx48;
/// The extensions that mean the bare bytes.
const RAW: [&str; 8] = ["bin", "rom", "raw", "obj", "out", "com", "scr", "dck"];

/// Assembles Z80 source to bare bytes, or to a tape that loads and runs them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge asm scroll.asm -o scroll.bin --listing scroll.lst
  zxforge asm scroll.asm -m ts2068 -o scroll.tap
  zxforge asm old.asm --dialect pasmo -I lib -D LIVES=5 -o old.p")]
pub struct Asm {
    /// The source.
    input: PathBuf,
    /// The file to write: .bin, .tap, .tzx, .p, .o or .wav. Without it, the files that the source
    /// names with `output`, `savebin` or `savetap` are written.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The machine: zx80, zx81, ts1000, ts2068 or zx48.
    #[arg(short, long = "machine", value_name = "MACHINE")]
    model: Option<Model>,
    /// The address of code that comes before any `org`. The default is 0, or on tape a place where it
    /// can run.
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    org: Option<u16>,
    /// The name on tape. The default is the name of the file.
    #[arg(long)]
    name: Option<String>,
    /// Writes each line with its address, bytes and T-states.
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,
    /// Writes the symbols, as `equ` lines.
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
    /// Writes the debugging data that DeZog reads.
    #[arg(long, value_name = "FILE")]
    sld: Option<PathBuf>,
    #[command(flatten)]
    assembling: Assembling,
}

/// How an assembly source is read.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading assembly")]
pub struct Assembling {
    /// Whose meaning the source has: zxforge, pasmo, sjasmplus or tasm.
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Another folder to look for included files in.
    #[arg(short = 'I', long = "include", value_name = "FOLDER")]
    include_folders: Vec<PathBuf>,
    /// Defines a name. Its value is 1 unless one is given.
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]", value_parser = definition)]
    defines: Vec<(String, String)>,
}

impl Assembling {
    pub fn options(&self, model: Option<Model>, origin: u16) -> Options {
        Options {
            dialect: self.dialect,
            model,
            include_folders: self.include_folders.clone(),
            defines: self.defines.clone(),
            origin,
            listing: false,
        }
    }
}

/// Reads an address in any spelling that the assembler knows.
pub fn address(text: &str) -> Result<u16, &'static str> {
    let address = parse_number(text).and_then(|number| number.try_into().ok());
    address.ok_or("an address is a number from 0 to 65535, such as 32768, 0x8000 or 8000h")
}

fn definition(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
    if is_name { Ok((name.into(), value.into())) } else { Err("it must start with a name") }
}

fn is_raw(path: &Path) -> bool {
    RAW.iter().any(|raw| has_extension(path, raw))
}

impl Asm {
    pub fn run(self, job: &mut Job) -> Outcome {
        let tape = self.output.as_deref().filter(|path| !is_raw(path));
        let model = tape.map_or(Ok(self.model), |path| self.model_for_tape(path))?;
        let mut assembly = self.assemble(job, model, tape.is_some())?;
        // Where code goes on tape depends on the machine, which only the source may have known.
        if tape.is_some()
            && model.is_none()
            && assembly.model.is_some_and(|named| named != USUAL_MODEL)
        {
            assembly = self.assemble(job, assembly.model, true)?;
        }
        job.report(std::mem::take(&mut assembly.diagnostics))?;

        let mut outputs = Outputs::default();
        let (model, name) = (assembly.model.unwrap_or(USUAL_MODEL), self.name.as_deref());
        let mut exporter =
            Exporter { job, outputs: &mut outputs, assembly: &assembly, model, name };
        match &self.output {
            Some(path) if tape.is_some() => exporter.tape(path)?,
            Some(path) => exporter.raw(path)?,
            None if assembly.exports.is_empty() && !self.asks_for_descriptions() => {
                let error = Diagnostic::error("nothing says what to write");
                return Err(Failure::usage(error.with_hint("name a file with `-o`")));
            }
            None => exporter.named_files()?,
        }
        self.add_descriptions(job, &mut outputs, &assembly)?;
        outputs.commit(&job.disk)
    }

    /// The machine that the command line or the tape's format names.
    fn model_for_tape(&self, path: &Path) -> Outcome<Option<Model>> {
        if !tapes::is_tape(path) {
            let error =
                Diagnostic::error(format!("cannot tell what to write to `{}`", path.display()));
            return Err(Failure::usage(
                error.with_hint("end its name in .bin, .tap, .tzx, .p, .o or .wav"),
            ));
        }
        match (self.model, Format::from_path(path).and_then(Format::family)) {
            (Some(model), Some(family)) if family_of(model) != family => {
                let error = format!("the {model} cannot load a file like `{}`", path.display());
                Err(Failure::usage(Diagnostic::error(error)))
            }
            (None, Some(family)) if family != Family::Spectrum => Ok(Some(model_for(family))),
            (model, _) => Ok(model),
        }
    }

    fn assemble(
        &self,
        job: &mut Job,
        model: Option<Model>,
        is_for_tape: bool,
    ) -> Outcome<Assembly> {
        let usual_origin =
            if is_for_tape { default_origin(model.unwrap_or(USUAL_MODEL)) } else { 0 };
        let options = Options {
            listing: self.listing.is_some() || self.sld.is_some(),
            ..self.assembling.options(model, self.org.unwrap_or(usual_origin))
        };
        let file = job.load(&self.input)?;
        Ok(assemble(file, &mut job.sources, &job.disk, &options))
    }

    fn asks_for_descriptions(&self) -> bool {
        self.listing.is_some() || self.symbols.is_some() || self.sld.is_some()
    }

    fn add_descriptions(&self, job: &Job, outputs: &mut Outputs, assembly: &Assembly) -> Outcome {
        if let Some(path) = &self.listing {
            outputs.add(path, assembly.listing(&job.sources).as_bytes())?;
        }
        if let Some(path) = &self.symbols {
            outputs.add(path, assembly.symbol_file().as_bytes())?;
        }
        if let Some(path) = &self.sld {
            outputs.add(path, assembly.sld(&job.sources).as_bytes())?;
        }
        Ok(())
    }
}
