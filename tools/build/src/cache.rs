//! Where the host keeps what was slow to make.

use std::path::Path;

/// Compressed data from earlier builds. Every entry is unpacked and compared before it is used, so
/// a host may lose, mix up or damage entries without harm.
pub trait Cache {
    /// What was stored for a recipe under `key`, which is fit to be a file's name.
    fn get(&self, recipe: &Path, key: &str) -> Option<Vec<u8>>;

    /// Stores an entry, if it can.
    fn put(&self, recipe: &Path, key: &str, entry: &[u8]);
}

/// Keeps nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoCache;

impl Cache for NoCache {
    fn get(&self, _recipe: &Path, _key: &str) -> Option<Vec<u8>> {
        None
    }

    fn put(&self, _recipe: &Path, _key: &str, _entry: &[u8]) {}
}
