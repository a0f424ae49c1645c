//! What a file's extension says that it is.

use std::path::Path;
use zxtape::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Recipe,
    Basic,
    Code,
    Tape,
    CompressedAudio,
    Snapshot,
    Archive,
}

const EXTENSIONS: &[(Kind, &[&str])] = &[
    (Kind::Recipe, &["toml"]),
    (Kind::Basic, &["bas", "b80", "b81", "b82"]),
    (Kind::Code, &["asm", "z80", "a80", "s"]),
    (Kind::Tape, &["wav"]),
    (Kind::CompressedAudio, &["mp3", "flac", "ogg", "opus", "m4a"]),
    (Kind::Snapshot, &["sna", "szx"]),
    (Kind::Archive, &["zip", "gz", "7z"]),
];

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        let listed = EXTENSIONS.iter().find(|(_, known)| known.contains(&extension.as_str()));
        listed.map(|&(kind, _)| kind).or_else(|| Format::from_path(path).map(|_| Self::Tape))
    }

    /// What to do with such a file, for one who gave it to the wrong command.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Recipe => "`zxforge build` makes a tape of a recipe",
            Self::Basic => "`zxforge tokenize` makes a tape of BASIC",
            Self::Code => "`zxforge asm` makes a tape of Z80 source",
            Self::Tape => "`zxforge unpack` makes a recipe of a tape",
            Self::CompressedAudio => "save the recording as a WAV file first",
            Self::Snapshot => "it is a snapshot of a machine, and zxforge reads only tapes",
            Self::Archive => "take the tape out of the archive first",
        }
    }
}
