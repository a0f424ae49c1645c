//! `zxforge check`.

use super::asm::Assembling;
use super::list::{model_of, read_programs};
use super::tokenize::{Reading, stated_machine};
use crate::disk::has_extension;
use crate::job::{Failure, Job, Outcome};
use crate::tapes;
use std::path::{Path, PathBuf};
use zxforge_basic::{
    CheckOptions, CodeFile, ListOptions, Options, Program, check, guess_machine, list,
    read_variables, spectrum_model,
};
use zxforge_build::{Part, default_origin, programs};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, FileId};

const ASSEMBLY: [&str; 5] = ["asm", "z80", "a80", "s", "inc"];

/// Reports the errors in sources, and warns of what would fail after loading. Writes nothing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge check game.bas -m zx81 --ram 2
  zxforge check old.asm --dialect pasmo -I lib
  zxforge check tapes/*.toml --strict")]
pub struct Check {
    /// BASIC, assembly (.asm), recipes (.toml) or tapes.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The machine, for a file that does not name one.
    #[arg(short, long)]
    machine: Option<Model>,
    /// Its RAM in KiB, if not the usual amount.
    #[arg(long, value_name = "K", value_parser = kibibytes)]
    ram: Option<u8>,
    /// Fails on the warnings about a program's running, too.
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    assembling: Assembling,
}

fn kibibytes(text: &str) -> Result<u8, String> {
    let size =
        text.trim_end_matches(['k', 'K']).parse().ok().filter(|size| (1..=48).contains(size));
    size.ok_or_else(|| "expected 1 to 48, in KiB".into())
}

fn code_file(part: &Part) -> Option<CodeFile> {
    let Part::Code { name, address, bytes, in_rem: false, .. } = part else { return None };
    Some(CodeFile { name: name.clone(), address: *address, length: bytes.len() })
}

impl Check {
    pub fn run(self, job: &mut Job) -> Outcome {
        // One bad file must not hide the faults of the others.
        let mut outcome = Ok(());
        for path in &self.files {
            match self.file(job, path) {
                Err(Failure::Input(error)) => outcome = outcome.and(job.report([*error])),
                other => outcome = outcome.and(other),
            }
        }
        outcome
    }

    fn file(&self, job: &mut Job, path: &Path) -> Outcome {
        let is = |extension| has_extension(path, extension);
        if is("toml") {
            self.recipe(job, path)
        } else if ASSEMBLY.into_iter().any(is) {
            self.assembly(job, path)
        } else if tapes::is_tape(path) {
            self.tape(job, path)
        } else {
            let file = job.load(path)?;
            let model = self.model(job, path, file)?;
            let program = self.reading.tokenize(job, file, &Options::new(model))?;
            self.warn(job, self.warnings(&program, None, &[], &[]))
        }
    }

    fn model(&self, job: &Job, path: &Path, file: FileId) -> Outcome<Model> {
        let text = &job.sources[file].text;
        if let Some(model) = self.machine.or_else(|| stated_machine(path, text)) {
            return Ok(model);
        }
        let model = guess_machine(text);
        let note = Diagnostic::note(format!("checking `{}` for the {model}", path.display()));
        job.report([note.with_hint("`-m` or a line `#machine …` names another")]).and(Ok(model))
    }

    fn assembly(&self, job: &mut Job, path: &Path) -> Outcome {
        let file = job.load(path)?;
        let options = self.assembling.options(self.machine, self.machine.map_or(0, default_origin));
        let assembly = zxforge_asm::assemble(file, &mut job.sources, &job.disk, &options);
        job.report(assembly.diagnostics)
    }

    fn recipe(&self, job: &mut Job, path: &Path) -> Outcome {
        let built = tapes::build(job, path)?;
        let saved: Vec<_> = programs(&built.tape).into_iter().flatten().collect();
        let code: Vec<_> = built.parts.iter().filter_map(code_file).collect();
        let warned = built.parts.iter().map(|part| {
            let Part::Basic { program, .. } = part else { return Ok(()) };
            let on_tape = saved.iter().find(|saved| saved.bytes == program.bytes);
            let variables = on_tape.map_or(&[][..], |saved| &saved.variables);
            self.warn(job, self.warnings(program, built.ram, variables, &code))
        });
        warned.fold(Ok(()), Result::and)
    }

    /// Messages point into the listing that `zxforge list` would give.
    fn tape(&self, job: &mut Job, path: &Path) -> Outcome {
        let (found, problems) = read_programs(job, path, self.machine)?;
        let mut outcome = job.report(problems);
        for (saved, place) in found.iter().zip(1..) {
            let model = model_of(saved, self.machine)?;
            let listing = list(&saved.bytes, ListOptions::new(model)).text;
            let file = job.sources.add(format!("{} (program {place})", path.display()), listing);
            let program = self.reading.tokenize(job, file, &Options::new(model))?;
            let mut warnings = self.warnings(&program, None, &saved.variables, &[]);
            // With no sign of which Spectrum it is for, a fault must be one on both.
            if model == Model::Zx48 && self.machine.or(spectrum_model(&saved.bytes)).is_none() {
                let mut timex = program;
                timex.model = Model::Ts2068;
                let others = self.warnings(&timex, None, &saved.variables, &[]);
                warnings.retain(|warning| others.iter().any(|other| other.span == warning.span));
            }
            outcome = outcome.and(self.warn(job, warnings));
        }
        outcome
    }

    fn warnings(
        &self,
        program: &Program,
        ram: Option<u8>,
        variables: &[u8],
        code: &[CodeFile],
    ) -> Vec<Diagnostic> {
        let variables = read_variables(program.model, variables).found;
        check(program, &CheckOptions { ram: self.ram.or(ram), variables, code: code.to_vec() })
    }

    fn warn(&self, job: &Job, warnings: Vec<Diagnostic>) -> Outcome {
        let failed = self.strict && !warnings.is_empty();
        job.report(warnings)?;
        if failed { Err(Failure::Reported) } else { Ok(()) }
    }
}
