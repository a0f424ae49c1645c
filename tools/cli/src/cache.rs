//! Keeps compressed data in `.zxforge-cache`, beside its recipe.

use crate::console;
use crate::disk::Disk;
use crate::outputs::Outputs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use zxforge_build::Cache;
use zxforge_project::Output;
use zxforge_source::Files;

pub struct FolderCache;

fn path(recipe: &Path, key: &str) -> PathBuf {
    recipe.with_file_name(".zxforge-cache").join(key)
}

// Each uses a disk of its own, since an entry is none of the job's inputs.
impl Cache for FolderCache {
    fn get(&self, recipe: &Path, key: &str) -> Option<Vec<u8>> {
        let entry = Disk::default().read(&path(recipe, key)).ok();
        if entry.is_none() && std::io::stderr().is_terminal() {
            console::say(format_args!("compressing a block of `{}`", recipe.display()));
        }
        entry
    }

    fn put(&self, recipe: &Path, key: &str, entry: &[u8]) {
        let file =
            |name, contents| Output::new(path(recipe, name), contents).within(path(recipe, ""));
        let files = [file(".gitignore", &b"*\n"[..]), file(key, entry)];
        // A folder that cannot be written only makes the next build slow.
        let _ = Outputs::from_iter(files).commit(&Disk::default());
    }
}
