//! Makes one tape of several files.

use std::path::{Path, PathBuf};
use zxforge_build::name_from_path;
use zxforge_model::Charset;
use zxtape::{Block, Tape};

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

/// The same tape, where any ZX81's program that had no name is called after a file.
pub(crate) fn named_after(file: &Path, mut tape: Tape) -> Tape {
    for block in &mut tape.blocks {
        if let Block::Zx81 { name, .. } = block
            && name.is_empty()
        {
            *name = zxtape::zx81_name(&name_from_path(Charset::Zx81, file));
        }
    }
    tape
}
