//! Notices when a source is saved.

use crate::failure::Outcome;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// An editor saves in several steps. It is done when it has been still for this long.
const SETTLING_TIME: Duration = Duration::from_millis(10);

pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    files: BTreeSet<PathBuf>,
}

impl Watch {
    pub fn new(files: &[PathBuf]) -> Outcome<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender)?;
        let mut watch = Self { watcher, events, files: BTreeSet::new() };
        watch.add(files);
        Ok(watch)
    }

    /// Watches files, which need not exist. It is their folders that are watched, since many editors
    /// save by replacing the file.
    pub fn add(&mut self, files: &[PathBuf]) {
        for file in files.iter().filter_map(|file| real_path(file)) {
            if !self.files.contains(&file)
                && file.parent().is_some_and(|folder| {
                    self.watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
                })
            {
                self.files.insert(file);
            }
        }
    }

    /// Whether any of them has been saved since the last call.
    pub fn has_changed(&self) -> bool {
        let is_change = |event: &notify::Result<notify::Event>| {
            event.as_ref().is_ok_and(|event| {
                !matches!(event.kind, EventKind::Access(_))
                    && event.paths.iter().any(|path| self.files.contains(path))
            })
        };
        let has_changed = self.events.try_iter().any(|event| is_change(&event));
        while has_changed && self.events.recv_timeout(SETTLING_TIME).is_ok() {}
        has_changed
    }
}

fn real_path(file: &Path) -> Option<PathBuf> {
    let in_real_folder = || {
        Some(std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?.join(file.file_name()?))
    };
    file.canonicalize().ok().or_else(in_real_folder)
}
