//! The files that a source asks for, in the terms of its directives. How they are laid out on a tape
//! or a disk is the host's business.

use crate::Page;
use zxforge_source::Span;

/// A file that the source names with `output`, `savebin`, `savetap`, `savesna` or their like.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RequestedFile {
    /// The name, as the source has it.
    pub path: String,
    /// Where it is first named.
    pub span: Span,
    /// Whether the pieces go after what the file already holds, as they do with `savetap`, `tapout`
    /// and `output name,a` unless the source has emptied it.
    pub appends: bool,
    /// What goes in it, in order.
    pub pieces: Vec<Piece>,
}

impl RequestedFile {
    /// The whole of it, if it is only bare bytes.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        self.pieces.iter().try_fold(Vec::new(), |mut all, piece| {
            let Piece::Bytes(bytes) = piece else { return None };
            all.extend(bytes);
            Some(all)
        })
    }

    /// Whether some piece belongs on a tape.
    pub fn is_tape(&self) -> bool {
        self.pieces.iter().any(|piece| !matches!(piece, Piece::Bytes(_) | Piece::Snapshot(_)))
    }

    /// The machine that it holds, if it is a snapshot.
    pub fn snapshot(&self) -> Option<&SavedMachine> {
        if let [Piece::Snapshot(machine)] = &self.pieces[..] { Some(machine) } else { None }
    }
}

/// What one directive puts in a [`RequestedFile`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// Bytes as they are.
    Bytes(Vec<u8>),
    /// A file on tape, as SAVE would write it.
    File {
        /// Up to ten characters.
        name: Vec<u8>,
        /// What LOAD is to make of it.
        saved_as: SavedAs,
        /// Its bytes.
        data: Vec<u8>,
    },
    /// Data on tape, with nothing to announce it.
    Headerless {
        /// The byte by which a loader knows it.
        flag: u8,
        /// Its bytes.
        data: Vec<u8>,
    },
    /// The whole of the code on tape, after a loader that calls it.
    Runnable {
        /// The address to call, if the directive gives one.
        entry: Option<u16>,
        /// The page that this is in, if the source has a `device`.
        page: Option<Page>,
    },
    /// A Spectrum that is about to run the code.
    Snapshot(SavedMachine),
}

/// A Spectrum as `savesna` finds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedMachine {
    /// Where it starts.
    pub entry: u16,
    /// Its stack pointer then.
    pub stack: u16,
    /// Whether the source has written over BASIC's stack on a 48K, so that the entry point is kept
    /// in the first two bytes of the screen.
    pub has_stack_in_screen: bool,
    /// A 48K's RAM from $4000 up, or a 128K's eight pages in order.
    pub ram: Vec<u8>,
    /// On a 128K, the page at $C000.
    pub page_in_view: Option<u8>,
    /// The bytes of the user-defined graphics, counted from the first at $FF58, that the source has
    /// not set. They are zero here, and a real machine has the ROM's letters in them.
    pub unset_graphics: Vec<u8>,
}

/// What a file on tape holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SavedAs {
    /// BASIC.
    Program {
        /// The line at which it starts by itself.
        start_line: Option<u16>,
        /// Its length without its variables, if the directive gives one.
        length: Option<u16>,
    },
    /// An array of numbers.
    Numbers {
        /// The array's name, as a small letter.
        letter: u8,
    },
    /// An array of characters.
    Characters {
        /// The array's name, as a small letter.
        letter: u8,
    },
    /// Bytes for an address.
    Code {
        /// Where they load.
        address: u16,
        /// A number that travels with them, which the ROM ignores.
        spare: Option<u16>,
    },
}
