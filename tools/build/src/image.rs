//! An image file, and the programs and code in it.

use crate::problem::Problem;
use crate::{family_of, model_for, name_text};
use std::path::Path;
use zxforge_basic::syntax::{StatementKind, Tree};
use zxforge_media::Kind;
use zxforge_model::{Charset, Model};
use zxforge_source::Diagnostic;
use zxtape::{Block, Family, Format, ImageError, MemoryImage, RomData, Tape, Zx8x};

/// A file that is padded with zeros has a wrong checksum for every two of them.
const CHECKSUMS_NAMED: usize = 10;

/// As much of an image file as could be read.
#[derive(Clone, Debug)]
pub struct Image {
    /// Its format, unless it was audio.
    pub format: Option<Format>,
    /// Its blocks. If it is cut short, the last may be too.
    pub tape: Tape,
    /// What stopped some of it from being read, and notes on that.
    pub problems: Vec<Diagnostic>,
}

/// A BASIC program on a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedProgram {
    /// The machines that it is for.
    pub family: Family,
    /// Its name as text, which is empty if it has none.
    pub name: String,
    /// Its lines.
    pub bytes: Vec<u8>,
    /// The variables that were saved with it.
    pub variables: Vec<u8>,
    /// The line at which it starts by itself.
    pub autostart: Option<u16>,
}

/// Bytes on a tape that are not BASIC.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// Its name as text, which is empty if it has none.
    pub name: String,
    /// Where it loads, if the tape says.
    pub address: Option<u16>,
    /// The bytes.
    pub bytes: Vec<u8>,
}

impl SavedProgram {
    /// The machine to read it for: the tape's, unless this program is of another family.
    pub fn model_given(&self, tapes: Model) -> Model {
        if family_of(tapes) == self.family { tapes } else { model_for(self.family) }
    }
}

impl Image {
    /// Reads the contents of the file `path`. It fails only if the file is of no known format.
    pub fn read(path: &Path, contents: &[u8]) -> Result<Self, Box<Diagnostic>> {
        let kind = Kind::of(path, contents);
        let format =
            kind.format().ok_or_else(|| Diagnostic::from(Problem::NotImage(path.into(), kind)))?;
        let (tape, damage) = match Tape::read(contents, format) {
            Ok(tape) => (tape, None),
            Err(damaged) => (damaged.salvaged, Some(damaged.error)),
        };
        let damage = damage.map(|error| Problem::Damaged(path.into(), error));
        let flow = tape.play_order().error.map(|error| Problem::BadFlow(path.into(), error));
        let problems = damage.into_iter().chain(flow).map(Diagnostic::from).collect();
        Ok(Self { format: Some(format), tape, problems })
    }

    /// The machines that it is for.
    pub fn family(&self) -> Option<Family> {
        self.format.and_then(Format::family).or_else(|| self.tape.family())
    }

    /// The Spectrum that its programs show signs of, by their keywords or their numbers. A TS2068's
    /// tape may well hold programs that were typed on a 48K, so a sign of the TS2068 counts for more.
    pub fn signs_of_model(&self) -> Option<Model> {
        let programs = programs(&self.tape).into_iter().flatten();
        let spectrums = programs.filter(|program| program.family == Family::Spectrum);
        let signs = spectrums.filter_map(|program| zxforge_basic::spectrum_model(&program.bytes));
        signs.max_by_key(|&model| model != model_for(Family::Spectrum))
    }

    /// The blocks whose checksums are wrong. That is an error in a header or in a header's data,
    /// which the ROM would refuse, but other blocks may have a loader with rules of its own.
    pub fn checksum_problems(&self) -> Vec<Diagnostic> {
        let offsets = self.format.map(|format| self.tape.offsets(format)).unwrap_or_default();
        let mut wrong = Vec::new();
        let mut announced = None;
        for (index, block) in self.tape.blocks.iter().enumerate() {
            let Some(packet) = block.packet() else { continue };
            let length =
                std::mem::replace(&mut announced, packet.header()).map(|header| header.length);
            if !packet.is_intact() {
                let is_roms =
                    announced.is_some() || length.map(usize::from) == Some(packet.data().len());
                wrong.push((index, is_roms));
            }
        }
        let (named, rest) = wrong.split_at(wrong.len().min(CHECKSUMS_NAMED));
        let named = named.iter().map(|&(index, is_roms)| Problem::WrongChecksum {
            number: index + 1,
            offset: offsets.get(index).copied(),
            is_roms,
        });
        let rest = (!rest.is_empty()).then(|| Problem::WrongChecksums {
            count: wrong.len(),
            is_roms: rest.iter().any(|&(_, is_roms)| is_roms),
        });
        named.chain(rest).map(Diagnostic::from).collect()
    }
}

/// The BASIC programs on a tape, in order.
pub fn programs(tape: &Tape) -> Vec<Result<SavedProgram, ImageError>> {
    let spectrum = tape.spectrum_files().into_iter().filter_map(|file| {
        let (header, (bytes, variables)) = (file.header?, file.program()?);
        Some(Ok(SavedProgram {
            family: Family::Spectrum,
            name: name_text(Charset::Spectrum, header.short_name()),
            bytes: bytes.to_vec(),
            variables: variables.to_vec(),
            autostart: header.autostart(),
        }))
    });
    let zx8x = memory_images(tape).map(|(family, name, image)| {
        let image = image?;
        let first_line = image.start().and_then(|at| image.program.get(at.into()..)?.first_chunk());
        let autostart = first_line.map(|&number| u16::from_be_bytes(number));
        Ok(SavedProgram {
            family,
            name,
            autostart,
            bytes: image.program,
            variables: image.variables,
        })
    });
    spectrum.chain(zx8x).collect()
}

/// The code on a tape: a Spectrum's blocks of code and those with no header, or the first line of
/// a ZX80's or ZX81's program if that is a REM.
pub fn code_blocks(tape: &Tape) -> Vec<Code> {
    let spectrum = tape.spectrum_files().into_iter().filter_map(|file| {
        let bytes = file.data().to_vec();
        let Some(header) = file.header else {
            return Some(Code { name: String::new(), address: None, bytes });
        };
        let name = name_text(Charset::Spectrum, header.short_name());
        Some(Code { name, address: Some(header.address()?), bytes })
    });
    let zx8x = memory_images(tape).filter_map(|(family, name, image)| {
        let image = image.ok()?;
        let (offset, bytes) = first_rem(crate::model_for(family), &image.program)?;
        let address = Some(image.machine.program_address() + offset);
        Some(Code { name, address, bytes: bytes.to_vec() })
    });
    spectrum.chain(zx8x).collect()
}

/// Where the text of a program's opening REM starts, and that text.
fn first_rem(model: Model, program: &[u8]) -> Option<(u16, &[u8])> {
    let tree = Tree::from_bytes(model, program);
    let first = tree.statements().next()?;
    let StatementKind::Rem(text) = first.kind() else { return None };
    // Code may hold what looks like the end of a line, and a false length still covers it.
    let stated_end = |length| first.range().start + usize::from(length).saturating_sub(1);
    let end = first.line().false_length().map_or(text.end, stated_end);
    Some((text.start as u16, &program[text.start..end.clamp(text.start, program.len())]))
}

fn memory_images(
    tape: &Tape,
) -> impl Iterator<Item = (Family, String, Result<MemoryImage, ImageError>)> {
    tape.blocks.iter().filter_map(Block::rom_data).filter_map(|data| match data {
        RomData::Zx81 { name, image } => {
            let name = name_text(Charset::Zx81, name);
            Some((Family::Zx81, name, MemoryImage::parse(Zx8x::Zx81, image)))
        }
        RomData::Zx80 { image } => {
            Some((Family::Zx80, String::new(), MemoryImage::parse(Zx8x::Zx80, image)))
        }
        RomData::Spectrum(_) => None,
    })
}
