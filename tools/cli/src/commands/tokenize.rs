//! `zxforge tokenize`.

use crate::disk::has_extension;
use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use crate::tapes;
use std::path::{Path, PathBuf};
use zxforge_basic::{Notation, Options, Program, declared_machine, guess_machine, tokenize};
use zxforge_build::{family_of, model_for, name_codes, name_from_path, package};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, FileId};
use zxtape::{Family, wav};

/// Turns BASIC text into a tape, with the bytes that the machine's own editor would make.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge tokenize game.bas -m ts2068 --autostart 10 -o game.tap
  zxforge tokenize maze.bas --notation zxtext2p -o maze.p")]
pub struct Tokenize {
    /// The BASIC source.
    input: PathBuf,
    /// A .tap, .tzx, .p, .p81, .o or .wav file to write, or .bin for the bare bytes.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The machine, unless the source has `#machine` or the output is a .p or an .o.
    #[arg(short, long)]
    machine: Option<Model>,
    /// The program's name on tape. Without it, the output's name.
    #[arg(long)]
    name: Option<String>,
    /// Makes the program start by itself, at a line's number or label, or else at its first line.
    #[arg(long, value_name = "LINE", num_args = 0..=1)]
    #[allow(clippy::option_option, reason = "clap's form for an option whose value is optional")]
    autostart: Option<Option<String>>,
    #[command(flatten)]
    reading: Reading,
}

/// How a BASIC source is read.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading BASIC")]
pub struct Reading {
    /// How graphics are written: zmakebas (the default), zxtext2p (or eightyone) or bas2tap.
    #[arg(long)]
    notation: Option<Notation>,
    /// Gives `@NAME` a whole number as its value.
    #[arg(long = "set", value_name = "NAME=NUMBER", value_parser = named::<i64>)]
    symbols: Vec<(String, i64)>,
    /// Gives `\{CODE NAME}` the bytes of a file.
    #[arg(long, value_name = "NAME=FILE", value_parser = named::<PathBuf>)]
    code: Vec<(String, PathBuf)>,
    /// Keeps lines that the editor would refuse, with a warning: they may be for an add-on.
    #[arg(long)]
    lenient: bool,
}

fn named<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<(String, T), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    Ok((name.trim_start_matches('@').into(), value.parse().map_err(|why: T::Err| why.to_string())?))
}

impl Reading {
    /// Tokenizes a source, and reports what is wrong with it.
    pub fn tokenize(&self, job: &mut Job, file: FileId, base: &Options) -> Outcome<Program> {
        let blocks = self.code.iter().map(|(name, path)| Ok((name.clone(), job.read(path)?)));
        let options = Options {
            notation: self.notation,
            symbols: self.symbols.iter().cloned().collect(),
            blocks: blocks.collect::<Outcome<_>>()?,
            lenient: self.lenient,
            ..*base
        };
        let program = tokenize(file, &mut job.sources, &job.disk, &options);
        job.report(program.diagnostics.iter().cloned())?;
        Ok(program)
    }
}

impl Tokenize {
    pub fn run(self, job: &mut Job) -> Outcome {
        let family = tapes::family_to_write(&self.output)?;
        let file = job.load(&self.input)?;
        let model = self.model(&job.sources[file].text, family)?;
        let program = self.reading.tokenize(
            job,
            file,
            &Options { checkable: false, ..Options::new(model) },
        )?;
        if program.bytes.is_empty() {
            job.report([Diagnostic::warning(format!(
                "`{}` has no lines of BASIC",
                self.input.display()
            ))])?;
        }
        if tapes::is_bare(&self.output) {
            return Outputs::write_one(&job.disk, &self.output, &program.bytes);
        }
        let tape = package::program(&program, &self.name(model)?, self.autostart(&program)?);
        let mut outputs = Outputs::default();
        let tape = tape.map_err(Diagnostic::from)?;
        tapes::add(job, &mut outputs, &self.output, &tape, wav::Settings::default())?;
        outputs.commit(&job.disk)
    }

    /// The 48K and the TS2068 round differently, so a .tap does not settle the machine.
    fn model(&self, text: &str, output: Option<Family>) -> Outcome<Model> {
        let implied = output.filter(|&family| family != Family::Spectrum).map(model_for);
        let model =
            self.machine.or_else(|| stated_machine(&self.input, text)).or(implied).ok_or_else(
                || {
                    let error = Diagnostic::error(format!(
                        "cannot tell which machine `{}` is for",
                        self.input.display()
                    ));
                    let hint = format!(
                        "it would suit `-m {0}`, or a first line `#machine {0}`",
                        guess_machine(text).id()
                    );
                    Failure::usage(error.with_hint(hint))
                },
            )?;
        if output.is_some_and(|family| family != family_of(model)) {
            let error = format!("the {model} cannot load a file like `{}`", self.output.display());
            let extension = ["o", "p", "tap"][family_of(model) as usize];
            return Err(Failure::usage(
                Diagnostic::error(error)
                    .with_hint(format!("end its name in .{extension}, .tzx or .wav")),
            ));
        }
        Ok(model)
    }

    fn name(&self, model: Model) -> Outcome<Vec<u8>> {
        match &self.name {
            Some(name) => name_codes(model.charset(), name)
                .map_err(|error| Failure::usage(Diagnostic::error(error))),
            // A .p holds no name, and the other formats take a ZX81's from the file.
            None if family_of(model) != Family::Spectrum => Ok(Vec::new()),
            None => Ok(name_from_path(model.charset(), &self.output)),
        }
    }

    fn autostart(&self, program: &Program) -> Outcome<Option<u16>> {
        Ok(match &self.autostart {
            None => program.autostart,
            Some(None) => program.lines.first().map(|line| line.number),
            Some(Some(line)) => Some(program.line_number(line).ok_or_else(|| {
                Diagnostic::error(format!(
                    "cannot start at `{line}`: it is neither a line number nor a label"
                ))
            })?),
        })
    }
}

/// The machine that a source names, in a `#machine` line or by EightyOne's extensions.
pub fn stated_machine(path: &Path, text: &str) -> Option<Model> {
    let by_extension = [("b80", Model::Zx80), ("b81", Model::Zx81), ("b82", Model::Zx48)];
    let by_extension = by_extension.into_iter().find(|(known, _)| has_extension(path, known));
    declared_machine(text).or(by_extension.map(|(_, model)| model))
}
