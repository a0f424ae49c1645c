//! `zxforge list`.

use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use crate::tapes;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use zxforge_basic::{ListOptions, list, read_variables, spectrum_model};
use zxforge_build::{Program, family_of, model_for, programs};
use zxforge_model::Model;
use zxforge_source::Diagnostic;
use zxtape::Family;

/// Shows a tape's BASIC program as text that tokenizes to the same bytes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge list game.tap
  zxforge list game.tap --program 2 --variables -o game.bas")]
pub struct List {
    /// A .tap, .tzx, .p, .p81, .o or .wav file, or a .bin file of bare program bytes.
    image: PathBuf,
    /// The machine, if the tape does not show it.
    #[arg(short, long)]
    machine: Option<Model>,
    /// Which program: its name, or its place among the tape's programs, from 1.
    #[arg(short, long, value_name = "NAME|N")]
    program: Option<String>,
    /// Adds the saved variables, as comments.
    #[arg(long, visible_alias = "vars")]
    variables: bool,
    /// Writes £, © and block graphics as escapes.
    #[arg(long)]
    ascii: bool,
    /// Writes to a file, not to the terminal.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl List {
    pub fn run(self, job: &mut Job) -> Outcome {
        let (found, mut problems) = read_programs(job, &self.image, self.machine)?;
        match self.choose(&found, &mut problems) {
            Ok(program) => {
                let text = self.text(program, model_of(program, self.machine)?, &mut problems);
                Outputs::write_or_print(&job.disk, self.output.as_deref(), &text)?;
            }
            Err(none) => problems.push(*none),
        }
        job.report(problems)
    }

    fn choose<'a>(
        &self,
        found: &'a [Program],
        notes: &mut Vec<Diagnostic>,
    ) -> Result<&'a Program, Box<Diagnostic>> {
        let image = self.image.display();
        let names =
            found.iter().zip(1..).map(|(program, place)| format!("{place} `{}`", program.name));
        let choice = format!("`--program` picks one of {}", names.collect::<Vec<_>>().join(", "));
        match (&self.program, found) {
            (_, []) => Err(Diagnostic::error(format!("`{image}` holds no BASIC program")).into()),
            (None, [only]) => Ok(only),
            (None, [first, ..]) => {
                notes.push(
                    Diagnostic::note(format!("this is the first of {} programs", found.len()))
                        .with_hint(choice),
                );
                Ok(first)
            }
            (Some(wanted), _) => {
                let by_place =
                    wanted.parse().ok().and_then(|place: usize| found.get(place.checked_sub(1)?));
                let by_name =
                    || found.iter().find(|program| program.name.eq_ignore_ascii_case(wanted));
                let missing = Diagnostic::error(format!("`{image}` has no program `{wanted}`"));
                by_place.or_else(by_name).ok_or(missing.with_hint(choice).into())
            }
        }
    }

    fn text(&self, program: &Program, model: Model, problems: &mut Vec<Diagnostic>) -> String {
        let damaged = |what, offset| {
            Diagnostic::warning(format!("the {what} irregular from byte {offset} on"))
        };
        let options = ListOptions {
            ascii: self.ascii,
            autostart: program.autostart,
            ..ListOptions::new(model)
        };
        let listing = list(&program.bytes, options);
        problems.extend(listing.damage.map(|offset| damaged("program's lines are", offset)));
        let mut text = listing.text;
        if self.variables {
            let variables = read_variables(model, &program.variables);
            text += if variables.found.is_empty() {
                "\n# No variables are saved.\n"
            } else {
                "\n# Saved variables:\n"
            };
            for variable in &variables.found {
                let _ = writeln!(text, "# {variable}");
            }
            problems.extend(variables.damage.map(|offset| damaged("variables are", offset)));
        }
        text
    }
}

/// The programs that can be read from an image, and what is wrong with it.
pub fn read_programs(
    job: &Job,
    path: &Path,
    machine: Option<Model>,
) -> Outcome<(Vec<Program>, Vec<Diagnostic>)> {
    if tapes::is_bare(path) {
        let unknown = Diagnostic::error("bare bytes do not show which machine they are for");
        let model =
            machine.ok_or_else(|| Failure::usage(unknown.with_hint("name it with `-m`")))?;
        let (name, variables) = (String::new(), Vec::new());
        let program = Program {
            family: family_of(model),
            name,
            bytes: job.read(path)?,
            variables,
            autostart: None,
        };
        return Ok((vec![program], Vec::new()));
    }
    let image = tapes::read(job, path)?;
    let (mut found, mut problems) = (Vec::new(), image.checksum_problems());
    for program in programs(&image.tape) {
        match program {
            Ok(program) => found.push(program),
            Err(error) => problems
                .push(Diagnostic::error(format!("`{}` is damaged: {error}", path.display()))),
        }
    }
    problems.extend(image.problems);
    Ok((found, problems))
}

/// The machine that was asked for, or else the one that the program shows signs of.
pub fn model_of(program: &Program, asked: Option<Model>) -> Outcome<Model> {
    let usual = model_for(program.family);
    match asked {
        Some(model) if family_of(model) == program.family => Ok(model),
        Some(model) => {
            Err(Diagnostic::error(format!("the tape is for the {usual}, not the {model}")).into())
        }
        None if program.family == Family::Spectrum => {
            Ok(spectrum_model(&program.bytes).unwrap_or(usual))
        }
        None => Ok(usual),
    }
}
