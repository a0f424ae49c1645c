//! Hidden folders in which new files wait, beside their destinations.
//!
//! Each is locked while its command runs. One that a killed command left is swept away by the next
//! that writes there.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

const PREFIX: &str = ".zxforge-staging-";
const LOCK_NAME: &str = "lock";
/// Far longer than a command takes to lock a folder that it has made.
const TIME_TO_LOCK: Duration = Duration::from_mins(1);

#[derive(Default)]
pub struct Staging {
    rooms: HashMap<PathBuf, Room>,
    files_made: usize,
}

struct Room {
    /// Before the folder, since Windows cannot remove a file that is open.
    _lock: File,
    folder: TempDir,
}

impl Staging {
    /// An empty file that can be renamed into `folder`. It is removed unless that is done.
    pub fn new_file(&mut self, folder: &Path) -> io::Result<(PathBuf, File)> {
        let room = match self.rooms.entry(folder.to_owned()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Room::inside(folder)?),
        };
        self.files_made += 1;
        let path = room.folder.path().join(self.files_made.to_string());
        File::create_new(&path).map(|file| (path, file))
    }
}

impl Room {
    fn inside(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        sweep(parent);
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let mut lock = File::create_new(folder.path().join(LOCK_NAME))?;
        // Some file systems have no locks. The file then stays empty, and only age shows disuse.
        if lock.lock().is_ok() {
            lock.write_all(b"locked")?;
        }
        Ok(Self { _lock: lock, folder })
    }
}

fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes());
        if is_ours && is_abandoned(&entry.path()) {
            let _swept_by_another = fs::remove_dir_all(entry.path());
        }
    }
}

fn is_abandoned(folder: &Path) -> bool {
    match File::open(folder.join(LOCK_NAME)) {
        Ok(lock) if lock.metadata().is_ok_and(|about| about.len() > 0) => lock.try_lock().is_ok(),
        _ => fs::metadata(folder)
            .and_then(|about| about.modified())
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > TIME_TO_LOCK)),
    }
}
