//! Makes the tapes that an assembly source lays out for itself, with `savetap` and `tapout`.

use crate::package::{self, PackageError};
use zxforge_asm::{Assembly, Piece, RequestedFile, SavedAs};
use zxforge_model::Model;
use zxforge_source::Diagnostic;
use zxtape::{Block, FileKind, Header, Tape};

/// The top bits of the byte that names an array of each kind, over five bits of its letter.
const NUMBER_ARRAY: u8 = 0x80;
const CHARACTER_ARRAY: u8 = 0xC0;

/// Why a tape cannot be made as the source asks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ExportError {
    #[error("cannot make this tape: the source writes bare bytes to it too")]
    NotForTape,
    #[error("cannot make this tape: a file is over 65535 bytes")]
    TooLong,
    #[error(transparent)]
    Package(#[from] PackageError),
}

impl ExportError {
    /// The error, at the place where the source names `file`.
    pub fn diagnostic(self, file: &RequestedFile) -> Diagnostic {
        match self {
            Self::Package(error) => Diagnostic::from(error),
            other => Diagnostic::error(other),
        }
        .at(file.span)
    }
}

/// The blocks that `assembly` puts in `file`. A loader that it asks for is made for `model`, and is
/// called `name`.
pub fn tape(
    assembly: &Assembly,
    file: &RequestedFile,
    model: Model,
    name: &[u8],
) -> Result<Tape, ExportError> {
    let mut blocks = Vec::new();
    for piece in &file.pieces {
        match piece {
            Piece::Headerless { flag, data } => blocks.push(Block::spectrum(*flag, data)),
            Piece::File { name, saved_as, data } => {
                blocks.extend(header(name, *saved_as, data)?.with_data(data));
            }
            Piece::Runnable { entry, page } => {
                let mut entered = assembly.clone();
                if entry.is_some() {
                    (entered.entry, entered.entry_page) = (*entry, *page);
                }
                blocks.extend(package::code(model, &entered, name)?.blocks);
            }
            _ => return Err(ExportError::NotForTape),
        }
    }
    Ok(Tape::from_iter(blocks))
}

fn header(name: &[u8], saved_as: SavedAs, data: &[u8]) -> Result<Header, ExportError> {
    let size = u16::try_from(data.len()).map_err(|_| ExportError::TooLong)?;
    let array = |bits: u8, letter: u8| [u16::from(bits | letter & 0x1F) << 8, Header::UNUSED];
    let (kind, parameters) = match saved_as {
        SavedAs::Program { start_line, length } => {
            (FileKind::Program, [start_line.unwrap_or(Header::UNUSED), length.unwrap_or(size)])
        }
        SavedAs::Numbers { letter } => (FileKind::Numbers, array(NUMBER_ARRAY, letter)),
        SavedAs::Characters { letter } => (FileKind::Characters, array(CHARACTER_ARRAY, letter)),
        SavedAs::Code { address, spare } => {
            (FileKind::Code, [address, spare.unwrap_or(Header::UNUSED)])
        }
        _ => return Err(ExportError::NotForTape),
    };
    Ok(Header::new(kind, name, size, parameters))
}

#[cfg(test)]
mod tests {
    use super::*;
    use zxforge_asm::Assembler;
    use zxforge_source::{MemoryFiles, Sources};

    fn tape_of(directives: &str) -> Result<Tape, ExportError> {
        let mut sources = Sources::default();
        let file = sources.add("a.asm", format!(" org 40000\n db 1,2,3\n{directives}"));
        let assembly = Assembler::default().assemble(file, &mut sources, &MemoryFiles::default());
        assert_eq!(assembly.diagnostics, []);
        tape(&assembly, &assembly.requested_files[0], Model::Zx48, b"a")
    }

    #[test]
    fn each_kind_of_file_gets_its_header() {
        let cases = [
            ("basic", "", FileKind::Program, [0x8000, 3]),
            ("basic", ",10,2", FileKind::Program, [10, 2]),
            ("numbers", "", FileKind::Numbers, [0x8100, 0x8000]),
            ("chars", ",'Z'", FileKind::Characters, [0xDA00, 0x8000]),
            ("code", "", FileKind::Code, [40000, 0x8000]),
            ("code", ",16384,7", FileKind::Code, [16384, 7]),
        ];
        for (word, more, kind, parameters) in cases {
            let tape = tape_of(&format!(" savetap a.tap,{word},\"n\",40000,3{more}")).unwrap();
            assert_eq!(tape.blocks, Header::new(kind, b"n", 3, parameters).with_data(&[1, 2, 3]));
        }
    }

    #[test]
    fn bare_bytes_do_not_go_on_a_tape() {
        let mixed = tape_of(" savebin a.tap,40000,1\n savetap a.tap,headless,40000,1");
        assert_eq!(mixed, Err(ExportError::NotForTape));
    }
}
