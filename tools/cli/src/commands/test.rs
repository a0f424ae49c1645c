//! `zxforge test`.

use crate::disk::{Disk, has_extension};
use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use crate::{console, emulator};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use walkdir::{DirEntry, WalkDir};
use zxforge_inspect::{Language, Subject, Tally};
use zxforge_machine::{Machine, Setup};
use zxforge_model::Model;
use zxforge_roms::Store;
use zxforge_script::{Host, Options, Results, Script, Unavailable, Verdict};
use zxforge_source::{Diagnostic, Files, ReadError, Sources, normalize, printable};

const EXTENSION: &str = "zxtest";

/// Runs test scripts on the machines' own ROMs.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge test
  zxforge test tests/games --junit results.xml --coverage lcov.info
  zxforge test title.zxtest --update")]
pub struct Test {
    /// Scripts, or folders to search for *.zxtest. Without any, the current folder.
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Runs only the tests whose name holds this text.
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Writes the results as JUnit XML.
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
    /// Writes which lines of assembly and BASIC ran, in lcov's format.
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "lcov.info")]
    coverage: Option<PathBuf>,
    /// Writes the golden screens anew, instead of comparing with them.
    #[arg(long)]
    update: bool,
    /// A ROM image or a folder of them, to use first.
    #[arg(long, value_name = "PATH")]
    rom: Vec<PathBuf>,
}

impl Test {
    pub fn run(self, job: &mut Job) -> Outcome {
        let scripts: Vec<_> =
            self.script_paths()?.iter().map(|path| read_script(job, path)).collect();
        let scripts: Vec<_> = scripts.into_iter().collect::<Outcome<_>>()?;
        let options =
            Options { filter: self.filter, coverage: self.coverage.is_some(), update: self.update };
        let host = Workbench { job: Mutex::new(job), roms: Store::new(&self.rom) };
        let results = zxforge_script::run(&scripts, &host, &options);

        let mut outputs = Outputs::default();
        for (path, png) in &results.pictures {
            outputs.add(path, png)?;
        }
        if let Some(path) = &self.junit {
            outputs.add(path, &zxforge_script::to_junit(&results.outcomes, &job.sources))?;
        }
        if let Some(path) = &self.coverage {
            outputs.add(path, results.coverage.to_lcov().as_bytes())?;
        }
        let verdict = summarise(&results, &job.sources);
        outputs.commit(&job.disk).and(verdict)
    }

    fn script_paths(&self) -> Outcome<Vec<PathBuf>> {
        let is_skipped = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() > 0
                && (name.starts_with('.') || name == "target" || name == "node_modules")
        };
        let is_script = |path: &PathBuf| has_extension(path, EXTENSION);
        let here = [PathBuf::from(".")];
        let mut found = Vec::new();
        for path in if self.paths.is_empty() { &here[..] } else { &self.paths } {
            let entries = WalkDir::new(path)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(|entry| !is_skipped(entry));
            let scripts: Vec<_> =
                entries.flatten().map(|entry| normalize(entry.path())).filter(is_script).collect();
            if !path.is_dir() {
                found.push(path.clone());
            } else if scripts.is_empty() {
                return Err(Diagnostic::error(format!(
                    "there is no *.{EXTENSION} file in `{}`",
                    path.display()
                ))
                .into());
            } else {
                found.extend(scripts);
            }
        }
        Ok(found)
    }
}

fn read_script(job: &mut Job, path: &Path) -> Outcome<Script> {
    let file = job.load(path)?;
    Script::read(file, &mut job.sources, &job.disk)
        .map_err(|errors| job.report(errors).err().unwrap_or(Failure::Reported))
}

fn summarise(results: &Results, sources: &Sources) -> Outcome {
    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    let (mut lines, mut details, mut shown) = (Vec::new(), Vec::new(), HashSet::new());
    for outcome in &results.outcomes {
        let title = printable(&format!("{}: {}", outcome.script.display(), outcome.name));
        let (count, line) = match &outcome.verdict {
            Verdict::Passed => (&mut passed, format!("ok       {title}")),
            Verdict::Skipped(why) => (&mut skipped, format!("skipped  {title} ({why})")),
            Verdict::Failed(failure) => {
                // A fault in the steps that tests share fails them all, and is shown once.
                let text = failure.render(sources);
                details
                    .extend(shown.insert(text.clone()).then(|| format!("\n---- {title}\n{text}")));
                (&mut failed, format!("FAILED   {title}"))
            }
        };
        *count += 1;
        lines.push(line + "\n");
    }
    console::print(lines.concat() + &details.concat() + "\n")?;
    for (language, name) in [(Language::Basic, "BASIC"), (Language::Z80, "Z80")] {
        if let Tally { covered, total: total @ 1.. } = results.coverage.tally(language) {
            console::print(format!(
                "{name} coverage: {covered} of {total} lines ({}%)\n",
                100 * covered / total
            ))?;
        }
    }
    let skips = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
    console::print(format!("{passed} passed, {failed} failed{skips}\n"))?;
    match (passed, failed) {
        (_, 1..) => Err(Failure::Reported),
        (0, _) => Err(Diagnostic::error("no test ran").into()),
        _ => Ok(()),
    }
}

struct Workbench<'a> {
    job: Mutex<&'a mut Job>,
    roms: Store,
}

impl Host for Workbench<'_> {
    fn open(&self, path: &Path, model: Option<Model>) -> Result<Subject, Unavailable> {
        let mut job = self.job.lock().unwrap_or_else(PoisonError::into_inner);
        emulator::open(&mut job, path, model).map(|(subject, _)| subject).map_err(|failure| {
            Unavailable::Broken(
                explanation(failure)
                    .unwrap_or(format!("`{}` has errors, shown above", path.display())),
            )
        })
    }

    fn power_on(&self, setup: Setup) -> Result<Machine, Unavailable> {
        // No package holds the ZX80's ROM, so a CI service may have no way to get it.
        let is_optional = matches!(
            self.roms.firmware(setup.model),
            Err(zxforge_roms::Error::Missing(Model::Zx80))
        );
        let unavailable = if is_optional { Unavailable::Absent } else { Unavailable::Broken };
        emulator::power_on(setup, &self.roms)
            .map_err(|failure| unavailable(explanation(failure).unwrap_or_default()))
    }

    /// A golden screen is not one of the job's inputs, since `--update` writes it.
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        Disk::default().read(path)
    }
}

fn explanation(failure: Failure) -> Option<String> {
    let (Failure::Input(error) | Failure::Usage(error)) = failure else { return None };
    Some(error.hint.map_or(error.message.clone(), |hint| format!("{}: {hint}", error.message)))
}
