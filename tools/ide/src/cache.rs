//! Keeps the data that a recipe compresses from one keystroke to the next.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;
use zxforge_build::Cache;

const MOST_ENTRIES: usize = 64;

/// The entries that were used most lately come last.
#[derive(Default)]
pub(crate) struct RecentCache(RefCell<VecDeque<(String, Vec<u8>)>>);

impl Cache for RecentCache {
    fn get(&self, recipe: &Path, key: &str) -> Option<Vec<u8>> {
        let entry = self.0.borrow().iter().find(|(known, _)| known == key)?.1.clone();
        self.put(recipe, key, &entry);
        Some(entry)
    }

    fn put(&self, _recipe: &Path, key: &str, entry: &[u8]) {
        let mut entries = self.0.borrow_mut();
        entries.retain(|(known, _)| known != key);
        if entries.len() == MOST_ENTRIES {
            entries.pop_front();
        }
        entries.push_back((key.into(), entry.into()));
    }
}
