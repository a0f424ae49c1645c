//! A Spectrum's or TS2068's file as blocks.

use crate::package::PackageError;
use crate::recipe::{Entry, Signal};
use std::sync::Arc;
use zxforge_basic::syntax::Tree;
use zxforge_model::{Charset, Computer};
use zxtape::{Block, FileKind, Header, Packet};

/// With its flag and its checksum, a block's length must fit in 16 bits.
const LONGEST: usize = 0xFFFD;

/// No line with a higher number is part of a program.
const LAST_START: u16 = 0x3FFF;

/// A recipe's entry, made into bytes.
#[derive(Clone)]
pub(crate) struct File<'a> {
    pub entry: &'a Entry,
    /// What the ROM would save for it. The entry's framing may change that on tape.
    pub header: Header,
    pub data: Vec<u8>,
    /// Whether it is known where it loads.
    pub is_placed: bool,
    /// A program's syntax, as it was written.
    pub tree: Option<Arc<Tree>>,
    /// Where the header and the data are those of a compiled program.
    pub original: Option<Original>,
}

/// What a program was compiled from, beside its tree.
#[derive(Clone)]
pub(crate) struct Original {
    /// Its place among the parts of what is built.
    pub part: usize,
    pub computer: Computer,
    pub options: zxforge_compile::Options,
    /// The lines whose LOADs it was compiled without.
    pub skipped_loads: Vec<u16>,
}

pub(crate) fn header(
    kind: FileKind,
    name: &[u8],
    data: &[u8],
    parameters: [u16; 2],
) -> Result<Header, PackageError> {
    if data.len() > LONGEST {
        return Err(PackageError::TooLarge { length: data.len(), room: LONGEST });
    }
    Ok(Header::new(kind, name, data.len() as u16, parameters))
}

/// The header for `data`, of which the first `lines` bytes are lines and the rest variables.
pub(crate) fn program_header(
    name: &[u8],
    data: &[u8],
    lines: usize,
    autostart: Option<u16>,
) -> Result<Header, PackageError> {
    // The ROM would take the program for one that does not start by itself.
    if let Some(line) = autostart.filter(|&line| line > LAST_START) {
        return Err(PackageError::NoSuchLine(line));
    }
    header(FileKind::Program, name, data, [autostart.unwrap_or(Header::UNUSED), lines as u16])
}

impl File<'_> {
    pub fn name(&self) -> String {
        crate::name_text(Charset::Spectrum, self.header.short_name())
    }

    pub fn is_program(&self) -> bool {
        self.header.kind == FileKind::Program
    }

    /// Whether it is a program or code that a plain LOAD would take.
    pub fn is_ordinary(&self) -> bool {
        let framing = &self.entry.framing;
        self.is_placed && framing.flag.is_none() && framing.kind.is_none()
    }

    /// The line of its tree at which a program starts by itself.
    pub fn autostart(&self) -> Option<u16> {
        match &self.original {
            Some(original) => original.options.autostart,
            None => self.header.autostart(),
        }
    }

    /// How many bytes have taken the place of a program's lines, if it is compiled.
    pub fn compiled_length(&self) -> Option<usize> {
        self.original.as_ref().map(|_| self.header.parameters[1].into())
    }

    /// What follows a program's lines.
    pub fn variables(&self) -> &[u8] {
        &self.data[self.header.parameters[1].into()..]
    }

    /// Where code loads.
    pub fn place(&self) -> std::ops::Range<usize> {
        let start = usize::from(self.header.parameters[0]);
        start..start + self.data.len()
    }

    pub fn blocks(&self) -> Vec<Block> {
        let framing = &self.entry.framing;
        if let Some(flag) = framing.flag {
            return vec![block(flag, &self.data, &framing.data)];
        }
        let stated = Header {
            kind: framing.kind.unwrap_or(self.header.kind),
            length: framing.length.unwrap_or(self.header.length),
            parameters: [0, 1]
                .map(|at| framing.parameters[at].unwrap_or(self.header.parameters[at])),
            ..self.header
        };
        // What was said of the original's length and start is not true of the compiled program.
        let header = if self.original.is_some() { self.header } else { stated };
        vec![
            block(Packet::HEADER, &header.to_bytes(), &framing.header),
            block(Packet::DATA, &self.data, &framing.data),
        ]
    }
}

fn block(flag: u8, data: &[u8], signal: &Signal) -> Block {
    let mut packet = Packet::encode(flag, data);
    if let Some(checksum) = signal.checksum {
        packet[data.len() + 1] = checksum;
    }
    packet.extend(&signal.tail);
    let pause_ms = signal.pause_ms.unwrap_or(Block::USUAL_PAUSE_MS);
    match signal.timing {
        Some(timing) => Block::Turbo { timing, data: packet.into(), pause_ms },
        None => Block::Standard { data: packet, pause_ms },
    }
}
