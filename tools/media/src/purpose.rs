//! What can be done with a file, and the lists that messages and help texts give.

use crate::Kind;
use std::path::Path;
use zxtape::Family;

/// Something to do with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// To start it on a machine.
    Run,
    /// To load it in a test script.
    Load,
    /// To look for its faults.
    Check,
    /// To build it as a recipe.
    Build,
    /// To read it as BASIC.
    Tokenize,
    /// To read it as Z80 source.
    Assemble,
    /// To take a listing out of it.
    Import,
    /// To run it as a test script.
    Test,
    /// To list the BASIC in it.
    List,
    /// To disassemble the code in it.
    Disassemble,
    /// To say what is in it.
    Describe,
    /// To make a recipe and sources of it.
    Unpack,
    /// To make another kind of file of it.
    Convert,
    /// To write what has been converted to it.
    WriteConverted,
    /// To write a tape to it.
    WriteTape,
    /// To make another snapshot of it, or to write a machine to it.
    Snapshot,
    /// To write what a recipe builds to it.
    WriteBuilt,
    /// To write assembled code to it.
    WriteCode,
    /// To name it in a recipe's `outputs`.
    RecipeOutput,
    /// To compile the BASIC in it.
    Compile,
}

impl Purpose {
    /// Whether a file of this kind will serve.
    pub fn takes(self, kind: Kind) -> bool {
        kind.row().purposes.contains(&self)
    }

    /// Whether it will serve for a family's machines, which do not load each other's images.
    pub fn takes_for(self, kind: Kind, family: Family) -> bool {
        let own = kind.format().and_then(zxtape::Format::family);
        self.takes(kind) && own.is_none_or(|own| own == family)
    }

    /// What it takes, in a few words, as in `a recipe`.
    pub fn wanted(self) -> &'static str {
        match self {
            Self::Run => "something that can be run",
            Self::Load => "something that a test can load",
            Self::Check => "something that can be checked",
            Self::Build => Kind::Recipe.row().noun,
            Self::Tokenize => Kind::Basic.row().noun,
            Self::Compile => "BASIC, a tape or a recipe",
            Self::Assemble => Kind::Assembly.row().noun,
            Self::Convert | Self::WriteConverted => "a tape, a screen or a snapshot",
            Self::Import => "a page of text",
            Self::Test => Kind::TestScript.row().noun,
            Self::Snapshot => Kind::Sna.row().noun,
            Self::Describe => "a tape, a cartridge or a snapshot",
            Self::Unpack => "a tape or a cartridge",
            Self::List
            | Self::Disassemble
            | Self::WriteTape
            | Self::WriteBuilt
            | Self::WriteCode => "a tape or bare bytes",
            Self::RecipeOutput => Kind::Tap.row().noun,
        }
    }

    /// The kinds that it takes by name, as in `a recipe (.toml) or a cartridge (.dck)`.
    pub fn described(self) -> String {
        let kinds: Vec<_> = self.named_kinds().collect();
        let alike = kinds.chunk_by(|a, b| a.row().noun == b.row().noun).map(|alike| {
            let extensions = alike.iter().flat_map(|kind| kind.extensions());
            let extensions: Vec<_> = extensions.map(|extension| format!(".{extension}")).collect();
            format!("{} ({})", alike[0], extensions.join(", "))
        });
        one_of(alike.collect())
    }

    /// The usual extension of each kind that it takes, as in `.tap, .tzx or .wav`. With a family,
    /// only the tapes that its machines can load.
    pub fn endings(self, family: Option<Family>) -> String {
        let suits = |&kind: &Kind| {
            family.is_none_or(|family| kind.is_tape() && self.takes_for(kind, family))
        };
        one_of(
            self.named_kinds()
                .filter(suits)
                .map(|kind| format!(".{}", kind.extensions()[0]))
                .collect(),
        )
    }

    /// The kind that it takes by an extension such as `z80`, which other kinds may share.
    pub fn kind_of_extension(self, extension: &str) -> Option<Kind> {
        self.named_kinds().find(|kind| kind.has_extension(extension))
    }

    /// The same, for the name of a file that is yet to be written.
    pub fn kind_of_name(self, path: &Path) -> Option<Kind> {
        self.kind_of_extension(path.extension()?.to_str()?)
    }

    /// The kinds that it takes, but for those that have no name.
    pub fn named_kinds(self) -> impl Iterator<Item = Kind> {
        Kind::all().filter(move |&kind| self.takes(kind) && !kind.extensions().is_empty())
    }
}

fn one_of(mut choices: Vec<String>) -> String {
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}
