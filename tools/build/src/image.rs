//! An image file, and the programs in it.

use crate::problem::Problem;
use crate::{family_of, model_for, name_text};
use std::path::Path;
use zxforge_media::Kind;
use zxforge_model::{Charset, Computer, Model};
use zxforge_source::Diagnostic;
use zxtape::{Block, Family, Format, ImageError, MemoryImage, RomData, SpectrumFile, Tape, Zx8x};

/// A file that is padded with zeros has a wrong checksum for every two of them.
const CHECKSUMS_NAMED: usize = 10;

/// As much of an image file as could be read.
#[derive(Clone, Debug)]
pub struct Image {
    /// Its format, unless it was audio, PZX or CSW.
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

impl SavedProgram {
    /// The machine to read it for: the tape's, unless this program is of another family.
    pub fn computer_given(&self, tapes: Computer) -> Computer {
        if family_of(tapes.model()) == self.family { tapes } else { model_for(self.family).into() }
    }

    /// The same among models.
    pub fn model_given(&self, tapes: Model) -> Model {
        self.computer_given(tapes.into()).model()
    }
}

impl Image {
    /// Reads the contents of the file `path`. It fails only if the file is of no known format.
    pub fn read(path: &Path, contents: &[u8]) -> Result<Self, Box<Diagnostic>> {
        Self::read_as(Kind::of(path, contents).or_tape_in(contents), path, contents)
    }

    /// The same, for a file whose kind is known.
    pub fn read_as(kind: Kind, path: &Path, contents: &[u8]) -> Result<Self, Box<Diagnostic>> {
        let not_image = || Diagnostic::from(Problem::NotImage(path.into(), kind));
        let (tape, damage) = match kind.read_tape(contents).ok_or_else(not_image)? {
            Ok(tape) => (tape, None),
            Err(damaged) => (damaged.salvaged, Some(damaged.error)),
        };
        let damage = damage.map(|error| Problem::Damaged(path.into(), error));
        let flow = tape.play_order().error.map(|error| Problem::BadFlow(path.into(), error));
        let problems = damage.into_iter().chain(flow).map(Diagnostic::from).collect();
        Ok(Self { format: kind.format(), tape, problems })
    }

    /// The machines that it is for.
    pub fn family(&self) -> Option<Family> {
        self.format.and_then(Format::family).or_else(|| self.tape.family())
    }

    /// The Spectrum that its programs show signs of, by their keywords or their numbers. A TS2068's
    /// tape may well hold programs that were typed on a 48K, so any other sign counts for more.
    pub fn signs_of_computer(&self) -> Option<Computer> {
        let programs = programs(&self.tape).into_iter().flatten();
        let spectrums = programs.filter(|program| program.family == Family::Spectrum);
        let signs = spectrums.filter_map(|program| {
            if let Some(model) = crate::compiled_for(&program.bytes) {
                return Some(model.into());
            }
            let by_paging = crate::pages::switches_pages(&program.bytes).then_some(Computer::Zx128);
            by_paging.or_else(|| zxforge_basic::spectrum_computer(&program.bytes))
        });
        signs.max_by_key(|&computer| computer != Computer::Zx48)
    }

    /// The blocks whose checksums are wrong. That is an error in a header or in a header's data,
    /// which the ROM would refuse, but other blocks may have a loader with rules of its own.
    pub fn checksum_problems(&self) -> Vec<Diagnostic> {
        let contents = self.tape.contents();
        let offsets = self.format.map(|format| self.tape.offsets(format)).unwrap_or_default();
        let mut wrong = Vec::new();
        let mut announced = None;
        for item in contents.items.iter().filter(|item| item.damage.is_none()) {
            let Some(packet) = item.block.packet() else { continue };
            let loaded = packet.loaded_size(std::mem::replace(&mut announced, packet.header()));
            if !packet.is_intact() && !loaded.is_some_and(|size| packet.is_intact_to(size)) {
                wrong.push((item.index, loaded == Some(packet.0.len())));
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

    /// What stops the files in tones, pulses and recordings from being read whole.
    pub fn signal_problems(&self) -> Vec<Diagnostic> {
        let contents = self.tape.contents();
        let damaged = contents.items.iter().filter_map(|item| {
            Some(Problem::DamagedSignal { number: item.index + 1, damage: item.damage? })
        });
        damaged
            .chain(contents.guessed.iter().map(|index| Problem::GuessedBits(index + 1)))
            .chain(contents.is_too_long.then_some(Problem::TooLongToDecode))
            .map(Diagnostic::from)
            .collect()
    }
}

/// The BASIC programs on a tape, in order.
pub fn programs(tape: &Tape) -> Vec<Result<SavedProgram, ImageError>> {
    let whole = |(program, fault): (_, Option<_>)| fault.map_or(Ok(program), Err);
    salvaged_programs(tape).into_iter().map(whole).collect()
}

/// The same, but a ZX80's or ZX81's image that cannot be taken apart gives its lines, and why.
pub fn salvaged_programs(tape: &Tape) -> Vec<(SavedProgram, Option<ImageError>)> {
    let tape = tape.contents().tape();
    let spectrum = tape.spectrum_files().into_iter().filter_map(spectrum_program);
    let zx8x = tape.blocks.iter().filter_map(SavedMemory::of).map(|it| (it.program(), it.fault));
    spectrum.map(|program| (program, None)).chain(zx8x).collect()
}

pub(crate) fn spectrum_program(file: SpectrumFile) -> Option<SavedProgram> {
    let (header, (bytes, variables)) = (file.header?, file.program()?);
    Some(SavedProgram {
        family: Family::Spectrum,
        name: name_text(Charset::Spectrum, header.short_name()),
        bytes: bytes.to_vec(),
        variables: variables.to_vec(),
        autostart: header.autostart(),
    })
}

/// What a ZX80 or ZX81 saved.
pub(crate) struct SavedMemory {
    family: Family,
    name: String,
    pub image: MemoryImage,
    /// Why the image has only its lines.
    pub fault: Option<ImageError>,
}

impl SavedMemory {
    pub fn of(block: &Block) -> Option<Self> {
        let data = block.rom_data()?;
        let (machine, name, bytes) = match data {
            RomData::Zx81 { name, image } => (Zx8x::Zx81, name_text(Charset::Zx81, name), image),
            RomData::Zx80 { image } => (Zx8x::Zx80, String::new(), image),
            RomData::Spectrum(_) => return None,
        };
        let (image, fault) = match MemoryImage::parse(machine, bytes) {
            Ok(image) => (image, None),
            Err(fault) => (MemoryImage::salvage(machine, bytes), Some(fault)),
        };
        Some(Self { family: data.family(), name, image, fault })
    }

    pub fn program(&self) -> SavedProgram {
        let MemoryImage { program, variables, .. } = &self.image;
        let first_line = self.image.start().and_then(|at| program.get(at.into()..)?.first_chunk());
        SavedProgram {
            family: self.family,
            name: self.name.clone(),
            bytes: program.clone(),
            variables: variables.clone(),
            autostart: first_line.map(|&number| u16::from_be_bytes(number)),
        }
    }
}
