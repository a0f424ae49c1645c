//! Runs scripts. Each kind of machine boots once, and is then cloned.

use crate::golden::Album;
use crate::schedule::{Fastest, Scheduler};
use crate::script::{Target, Test};
use crate::session::Session;
use crate::{Outcome, Results, Script, Verdict};
use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use zxforge_inspect::{LineHits, Loadable, Subject};
use zxforge_machine::{Driver, Machine, Setup};
use zxforge_model::{Computer, Model};
use zxforge_source::ReadError;

/// What the tests need from outside.
pub trait Host: Sync {
    /// Opens an image, a recipe or a source.
    fn open(&self, path: &Path, model: Option<Model>) -> Result<Subject, Unavailable>;

    /// Opens a snapshot, or files as the parts of one tape, and says what is to be plugged in. A
    /// host need not be able to open more than one.
    fn open_all(
        &self,
        paths: &[PathBuf],
        computer: Option<Computer>,
    ) -> Result<Loadable, Unavailable> {
        match paths {
            [only] => Ok(self.open(only, computer.map(Computer::model))?.into()),
            _ => Err(Unavailable::Broken("only one file can be loaded at a time here".into())),
        }
    }

    /// The machine that a file holds the whole state of, if it is such a file.
    fn resume(&self, _path: &Path) -> Result<Option<Machine>, Unavailable> {
        Ok(None)
    }

    /// Takes what a test has printed, when it is over.
    fn printed(&self, _test: &Outcome, _lines: Vec<String>) {}

    /// A machine at the moment of power-on.
    fn power_on(&self, setup: Setup) -> Result<Machine, Unavailable>;

    /// Reads a golden screen.
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError>;
}

/// Why a host cannot give something.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unavailable {
    /// The tests that need it fail.
    #[error("{0}")]
    Broken(String),
    /// The tests that need it are skipped.
    #[error("{0}")]
    Absent(String),
}

/// How to run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Runs only the tests whose name holds this.
    pub filter: Option<String>,
    /// Counts the lines that run.
    pub coverage: bool,
    /// Makes new golden screens, instead of comparing with the old.
    pub update: bool,
}

/// What all tests share.
pub(crate) struct Shared<'a> {
    pub host: &'a dyn Host,
    pub options: &'a Options,
    subjects: Memo<(Vec<PathBuf>, Option<Computer>), Opened>,
    booted: Memo<Setup, Driver>,
    coverage: Mutex<LineHits>,
    album: Mutex<Album>,
}

type Opened = Arc<Loadable>;
type Slot<V> = Arc<OnceLock<Result<V, Unavailable>>>;

/// Makes each value once, however many threads ask.
struct Memo<K, V>(Mutex<HashMap<K, Slot<V>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> Result<V, Unavailable>) -> Result<V, Unavailable> {
        let slot =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        slot.get_or_init(make).clone()
    }
}

impl Shared<'_> {
    pub fn open(
        &self,
        paths: &[PathBuf],
        computer: Option<Computer>,
    ) -> Result<Opened, Unavailable> {
        let open = || self.host.open_all(paths, computer).map(Arc::new);
        self.subjects.get((paths.to_vec(), computer), open)
    }

    pub fn boot(&self, setup: Setup) -> Result<Driver, Unavailable> {
        self.booted.get(setup, || self.host.power_on(setup).map(Driver::boot))
    }

    pub fn coverage(&self) -> MutexGuard<'_, LineHits> {
        self.coverage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn album(&self) -> MutexGuard<'_, Album> {
        self.album.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs every test of every script on each of its machines: in parallel and timed, except in
/// WebAssembly, which has neither threads nor a clock.
pub fn run(scripts: &[Script], host: &dyn Host, options: &Options) -> Results {
    run_with(scripts, host, options, &Fastest)
}

/// Like [`run`], with the host's own threads and clock, or none.
pub fn run_with(
    scripts: &[Script],
    host: &dyn Host,
    options: &Options,
    scheduler: &impl Scheduler,
) -> Results {
    let (subjects, booted) = (Memo(Mutex::default()), Memo(Mutex::default()));
    let (coverage, album) = Default::default();
    let shared = Shared { host, options, subjects, booted, coverage, album };
    let runs = scripts.iter().flat_map(|script| {
        let named = script.machines.iter().copied().map(Some);
        named.chain(script.machines.is_empty().then_some(None)).map(move |target| (script, target))
    });
    let outcomes = scheduler.map(&runs.collect::<Vec<_>>(), |&(script, target)| {
        run_on(script, target, &shared, scheduler)
    });
    Results {
        outcomes: outcomes.concat(),
        coverage: std::mem::take(&mut shared.coverage()),
        pictures: std::mem::take(&mut *shared.album()).into_files(),
    }
}

fn run_on(
    script: &Script,
    target: Option<Target>,
    shared: &Shared,
    scheduler: &impl Scheduler,
) -> Vec<Outcome> {
    let name = |test: &Test| {
        target.map_or(test.name.clone(), |target| format!("{} [{target}]", test.name))
    };
    let is_wanted = |test: &&Test| {
        shared.options.filter.as_ref().is_none_or(|filter| name(test).contains(filter))
    };
    let tests: Vec<_> = script.tests.iter().filter(is_wanted).collect();
    if tests.is_empty() {
        return Vec::new();
    }
    let is_rival = |other: &&Target| {
        target.is_some_and(|ours| {
            ours.setup(None).computer() == other.setup(None).computer() && ours != **other
        })
    };
    let mut session = Session::new(shared, target, script.machines.iter().filter(is_rival).count());
    let prepared = session.prepare(&script.shared);
    scheduler.map(&tests, |test| {
        let mut session = session.clone();
        let (verdict, seconds) = scheduler.time(|| match &prepared {
            Verdict::Passed => session.run_to_end(test),
            other => other.clone(),
        });
        let outcome = Outcome { script: script.path.clone(), name: name(test), verdict, seconds };
        shared.host.printed(&outcome, session.printed);
        outcome
    })
}
