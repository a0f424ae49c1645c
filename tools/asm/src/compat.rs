//! The closed types of the first release, over the open ones that have taken their place.

use crate::{Assembler, Assembly, Dialect, Piece, RequestedFile, SavedAs};
use std::path::PathBuf;
use zxforge_model::Model;
use zxforge_source::{FileId, Files, Sources, Span};

/// [`Assembler::assemble`], with the settings that [`Options`] has.
pub fn assemble(
    file: FileId,
    sources: &mut Sources,
    files: &dyn Files,
    options: &Options,
) -> Assembly {
    Assembler::from(options.clone()).assemble(file, sources, files)
}

/// Some of the settings of an [`Assembler`].
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// See [`Assembler::dialect`].
    pub dialect: Option<Dialect>,
    /// See [`Assembler::model`].
    pub model: Option<Model>,
    /// See [`Assembler::include_folders`].
    pub include_folders: Vec<PathBuf>,
    /// See [`Assembler::defines`].
    pub defines: Vec<(String, String)>,
    /// See [`Assembler::origin`].
    pub origin: u16,
    /// See [`Assembler::listing`].
    pub listing: bool,
}

impl From<Options> for Assembler {
    fn from(options: Options) -> Self {
        let Options { dialect, model, include_folders, defines, origin, listing } = options;
        Self { dialect, model, include_folders, defines, origin, listing, ..Self::default() }
    }
}

/// A [`RequestedFile`], with its tape headers worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The name, as the source has it.
    pub path: String,
    /// Where it is first named.
    pub span: Span,
    /// What goes in it, in order.
    pub contents: Vec<Content>,
}

/// A part of an [`Export`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Bytes as they are.
    Bytes(Vec<u8>),
    /// A header and its data, on tape.
    File(TapeFile),
    /// A block without a header, on tape.
    Block {
        /// Its first byte.
        flag: u8,
        /// What comes between that and the checksum.
        data: Vec<u8>,
    },
    /// The whole of the code on tape, after a loader.
    Program {
        /// The address that the loader calls, if the source gives one here.
        entry: Option<u16>,
    },
}

impl Content {
    /// The bytes, unless this is something on tape.
    pub fn as_bytes(&self) -> Option<&[u8]> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }
}

/// The fields of a Spectrum tape header, and the data that it announces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapeFile {
    /// 0 for a program, 1 for numbers, 2 for characters and 3 for code.
    pub kind: u8,
    /// Up to ten characters.
    pub name: Vec<u8>,
    /// The header's last two words, whose meaning depends on `kind`.
    pub parameters: [u16; 2],
    /// The bytes of the file.
    pub data: Vec<u8>,
}

impl Export {
    /// None for a snapshot, which the first release skipped.
    pub(crate) fn of(file: &RequestedFile) -> Option<Self> {
        let contents = file.pieces.iter().cloned().map(Content::of).collect::<Option<_>>()?;
        Some(Self { path: file.path.clone(), span: file.span, contents })
    }
}

impl Content {
    fn of(piece: Piece) -> Option<Self> {
        const UNUSED: u16 = 0x8000;
        let array = |bits: u8, letter: u8| [u16::from(bits | letter & 0x1F) << 8, UNUSED];
        Some(match piece {
            Piece::Snapshot(_) => return None,
            Piece::Bytes(bytes) => Self::Bytes(bytes),
            Piece::Headerless { flag, data } => Self::Block { flag, data },
            Piece::Runnable { entry, .. } => Self::Program { entry },
            Piece::File { name, saved_as, data } => {
                let (kind, parameters) = match saved_as {
                    SavedAs::Program { start_line, length } => {
                        (0, [start_line.unwrap_or(UNUSED), length.unwrap_or(data.len() as u16)])
                    }
                    SavedAs::Numbers { letter } => (1, array(0x80, letter)),
                    SavedAs::Characters { letter } => (2, array(0xC0, letter)),
                    SavedAs::Code { address, spare } => (3, [address, spare.unwrap_or(UNUSED)]),
                };
                Self::File(TapeFile { kind, name, parameters, data })
            }
        })
    }
}
