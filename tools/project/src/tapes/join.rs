//! Makes one tape of several files.

use std::path::PathBuf;
use zxforge_build::named_after;
use zxtape::Tape;

/// Tapes one after another, each with the file that it came from. Of several, a ZX81's program
/// that has no name takes its file's, so that `LOAD "PART2"` finds `part2.p`.
pub(crate) fn joined(mut parts: Vec<(PathBuf, Tape)>) -> Tape {
    if parts.len() == 1 {
        return parts.swap_remove(0).1;
    }
    let mut whole = Tape::default();
    for (path, tape) in parts {
        whole.append(named_after(&path, tape));
    }
    whole
}
