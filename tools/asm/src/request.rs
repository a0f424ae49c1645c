//! The files that a source asks for, in the terms of its directives. How they are laid out on a tape
//! or a disk is the host's business.

use zxforge_source::Span;

/// A file that the source names with `output`, `savebin`, `emptytap`, `savetap` or `tapout`.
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
    /// The whole of it, unless some piece belongs on a tape.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        self.pieces.iter().try_fold(Vec::new(), |mut all, piece| {
            let Piece::Bytes(bytes) = piece else { return None };
            all.extend(bytes);
            Some(all)
        })
    }

    /// Whether some piece belongs on a tape.
    pub fn is_tape(&self) -> bool {
        self.pieces.iter().any(|piece| !matches!(piece, Piece::Bytes(_)))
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
    },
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
