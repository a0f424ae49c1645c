//! `zxforge test`.

use crate::console;
use crate::disk::Disk;
use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::options::kinds;
use crate::roms::LocalRoms;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use walkdir::{DirEntry, WalkDir};
use zxforge_inspect::{Language, Loadable, Subject, Tally, one_line};
use zxforge_machine::{Machine, Setup};
use zxforge_media::archive::WithArchives;
use zxforge_media::{Kind, Purpose};
use zxforge_model::{Computer, Model};
use zxforge_project::{Error, Output, Runnable, power_on};
use zxforge_script::{Host, Options, Results, Unavailable, Verdict, errors_to_junit, to_junit};
use zxforge_source::{Diagnostic, Files, ReadError, Sources, normalize};

/// Runs test scripts on the machines' own ROMs.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge test
  zxforge test tests/games --junit results.xml --coverage lcov.info
  zxforge test title.zxtest --update")]
pub struct Test {
    #[arg(value_name = "PATH", help = kinds(Purpose::Test) + ", or a folder to search for scripts. Without any, the current folder")]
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
    /// Compiles the BASIC in whatever the tests load.
    #[arg(long)]
    compile: bool,
    /// A ROM image or a folder of them, to use first.
    #[arg(long, value_name = "PATH")]
    rom: Vec<PathBuf>,
}

impl Test {
    pub fn run(self, job: &mut Job) -> Outcome {
        let mut errors = Vec::new();
        let failure = match self.run_and_report(job, &mut errors) {
            Ok(verdict) => return verdict,
            Err(failure) => failure,
        };
        let here = self.paths.first().cloned().unwrap_or(".".into());
        errors.extend(failure.into_diagnostic().map(|error| (here, error)));
        job.messages.extend(errors.iter().map(|(_, error)| error.clone()));

        // The last run's reports must not stand for this one. A source is never taken for one.
        let junit =
            self.junit.map(|path| Output::new(path, errors_to_junit(&errors, &job.sources)));
        let lcov = self.coverage.filter(|path| path.exists()).map(|path| Output::new(path, ""));
        for report in junit.into_iter().chain(lcov) {
            if Kind::of_name(report.path()).is_none() {
                let written = job.write([report]);
                job.conclude(written);
            }
        }
        Err(Failure::REPORTED)
    }

    /// Gives the tests' verdict, unless it does not get as far as writing their reports.
    fn run_and_report(
        &self,
        job: &mut Job,
        errors: &mut Vec<(PathBuf, Diagnostic)>,
    ) -> Outcome<Outcome> {
        let mut scripts = Vec::new();
        for path in self.script_paths()? {
            match job.project().script(&path) {
                Ok(script) => scripts.push(script),
                Err(error) => {
                    let last = Failure::from(error).into_diagnostic();
                    let said = job.messages.extract_if(.., |message| message.is_error());
                    errors.extend(said.chain(last).map(|error| (path.clone(), error)));
                }
            }
        }
        if !errors.is_empty() {
            return Err(Failure::REPORTED);
        }
        let (filter, coverage) = (self.filter.clone(), self.coverage.is_some());
        let host = LocalHost {
            job: Mutex::new(job),
            roms: LocalRoms::new(&self.rom),
            compile: self.compile,
            printed: Mutex::default(),
            said: Mutex::default(),
        };
        let results = zxforge_script::run(
            &scripts,
            &host,
            &Options { filter, coverage, update: self.update },
        );

        let printed = host.printed.into_inner().unwrap_or_else(PoisonError::into_inner);
        let verdict = summarise(&results, &printed, &job.sources);
        if results.outcomes.is_empty() {
            return verdict.map(Ok);
        }
        let pictures = results.pictures.iter().map(|(path, png)| Output::new(path, &png[..]));
        let junit = |path| Output::new(path, to_junit(&results.outcomes, &job.sources));
        let lcov = |path| Output::new(path, results.coverage.to_lcov());
        job.write(
            pictures.chain(self.junit.iter().map(junit)).chain(self.coverage.iter().map(lcov)),
        )?;
        Ok(verdict)
    }

    fn script_paths(&self) -> Outcome<Vec<PathBuf>> {
        let is_skipped = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() > 0
                && (name.starts_with('.') || name == "target" || name == "node_modules")
        };
        let is_script = |path: &PathBuf| Kind::TestScript.is_name_of(path);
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
                return Err(Failure::NoScripts(path.clone()));
            } else {
                found.extend(scripts);
            }
        }
        Ok(found)
    }
}

/// What each test has printed, by its title.
type Printed = HashMap<String, Vec<String>>;

fn title(outcome: &zxforge_script::Outcome) -> String {
    one_line(&format!("{}: {}", outcome.script.display(), outcome.name))
}

fn summarise(results: &Results, printed: &Printed, sources: &Sources) -> Outcome {
    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    let (mut lines, mut details, mut shown) = (Vec::new(), Vec::new(), HashSet::new());
    for outcome in &results.outcomes {
        let title = title(outcome);
        let (count, line) = match &outcome.verdict {
            Verdict::Passed => (&mut passed, format!("ok       {title}")),
            Verdict::Skipped(why) => {
                (&mut skipped, format!("skipped  {title} ({})", one_line(why)))
            }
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
        let own = printed.get(&title).into_iter().flatten();
        lines.extend(own.map(|line| format!("         {}\n", one_line(line))));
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
        (_, 1..) => Err(Failure::REPORTED),
        (0, _) => Err(Failure::NoTestRan),
        _ => Ok(()),
    }
}

/// Gives the tests this computer's files and ROMs.
struct LocalHost<'a> {
    job: Mutex<&'a mut Job>,
    roms: LocalRoms,
    compile: bool,
    printed: Mutex<Printed>,
    /// The messages that have been shown. A file is built for each machine, and mostly says the same.
    said: Mutex<HashSet<String>>,
}

impl Host for LocalHost<'_> {
    fn open(&self, path: &Path, model: Option<Model>) -> Result<Subject, Unavailable> {
        Ok(self.open_all(&[path.to_owned()], model.map(Computer::from))?.subject)
    }

    fn open_all(
        &self,
        paths: &[PathBuf],
        computer: Option<Computer>,
    ) -> Result<Loadable, Unavailable> {
        let mut job = self.job.lock().unwrap_or_else(PoisonError::into_inner);
        let subject = job.project().subject(paths, computer, self.compile);
        let mut said = self.said.lock().unwrap_or_else(PoisonError::into_inner);
        let Job { messages, sources, .. } = &mut **job;
        messages.retain(|message| said.insert(message.render(sources, false)));
        job.show_messages();
        subject.map_err(|error| {
            Unavailable::Broken(match error {
                Error::Reported => Failure::Faulty(paths.to_vec()).to_string(),
                other => on_one_line(other),
            })
        })
    }

    fn power_on(&self, setup: Setup) -> Result<Machine, Unavailable> {
        power_on(setup, &self.roms).map_err(|error| self.without(setup, error))
    }

    fn resume(&self, path: &Path) -> Result<Option<Machine>, Unavailable> {
        let mut job = self.job.lock().unwrap_or_else(PoisonError::into_inner);
        let runnable =
            job.project().resumable(path).map_err(|it| Unavailable::Broken(on_one_line(it)))?;
        let resumed = |runnable: Runnable| {
            runnable
                .boot(&self.roms)
                .map(|it| it.machine)
                .map_err(|it| self.without(runnable.setup(), it))
        };
        runnable.map(resumed).transpose()
    }

    fn printed(&self, test: &zxforge_script::Outcome, lines: Vec<String>) {
        let mut printed = self.printed.lock().unwrap_or_else(PoisonError::into_inner);
        printed.entry(title(test)).or_default().extend(lines);
    }

    /// A golden screen is not one of the job's inputs, since `--update` writes it.
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        WithArchives::new(&Disk::default()).read(path)
    }
}

impl LocalHost<'_> {
    /// Why there is no such machine to be had.
    fn without(&self, setup: Setup, error: Error) -> Unavailable {
        if self.roms.is_excusably_missing(setup.computer()) {
            Unavailable::Absent(on_one_line(error))
        } else {
            Unavailable::Broken(on_one_line(error))
        }
    }
}

fn on_one_line(error: Error) -> String {
    let Diagnostic { message, hint, .. } = error.into();
    hint.map_or(message.clone(), |hint| format!("{message}: {hint}"))
}
