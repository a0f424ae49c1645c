//! Cartridges that are there already, and the files that one is written to.

use crate::choice::{Choice, Clues};
use crate::input::Input;
use crate::remark::Remark;
use crate::tapes::FileRow;
use crate::{Destination, Error, Output, Project, Result, Wishes};
use serde::Serialize;
use std::fmt;
use std::path::Path;
use zxforge_build::cartridge::{files_in, header_warnings};
use zxforge_build::{Code, code_blocks_for, unpack_cartridge};
use zxforge_machine::CartridgeError;
use zxforge_media::cartridge::{Bank, Chunk, Dck, Header, MODEL, Start};
use zxforge_media::{Kind, Purpose};

impl Input<'_> {
    pub fn cartridge(&self) -> Result<Dck> {
        Dck::read(&self.contents)
            .map_err(|error| Error::NotCartridge(self.source().to_owned(), error))
    }
}

impl Wishes {
    pub(crate) fn choose_for_cartridge(self, path: &Path) -> Result<Choice> {
        let choice = self.choose(path, Clues { stated: Some(MODEL).into(), ..Clues::default() })?;
        if choice.setup.model == MODEL {
            Ok(choice)
        } else {
            Err(Error::Cartridge(path.to_owned(), CartridgeError::NoSlot))
        }
    }
}

impl Destination {
    /// A DCK file, or else the bare image for an EPROM.
    pub(crate) fn cartridge(&self, dck: &Dck) -> Result<Output> {
        let path = &self.path;
        let (bytes, description) = if self.kind == Kind::Cartridge {
            (dck.to_bytes(), format!("{}K", dck.chunks().len() * 8))
        } else {
            let (address, bytes) = dck.eprom().ok_or_else(|| Error::NotForEprom(path.clone()))?;
            let description = format!("an EPROM of {}K, at {address}", bytes.len() / 1024);
            (bytes, description)
        };
        Ok(Output::new(path, bytes).described(description))
    }
}

impl Project<'_> {
    /// A cartridge, with what is wrong with its header among the messages.
    pub(crate) fn checked_cartridge(&mut self, input: &Input) -> Result<Dck> {
        input.cartridge().inspect(|dck| self.messages.extend(header_warnings(dck)))
    }

    /// Whether a file is a cartridge, or an archive that stands for one. Nothing is said of it yet.
    pub(crate) fn holds_cartridge(&mut self, path: &Path) -> bool {
        let earlier = self.messages.len();
        let kind = self.identify(path, Purpose::Unpack).map(|input| input.kind);
        self.messages.truncate(earlier);
        kind.is_ok_and(|kind| kind == Kind::Cartridge)
    }

    pub(crate) fn cartridge_of_eprom(&mut self, paths: &[impl AsRef<Path>]) -> Result<Dck> {
        let [only] = paths else { return Err(Error::NotEprom) };
        let input = self.identify(only.as_ref(), Purpose::Disassemble)?;
        let is_image = matches!(input.kind, Kind::Bytes | Kind::UnknownBytes);
        let dck = Dck::of_eprom(&input.contents).filter(|_| is_image).ok_or(Error::NotEprom)?;
        self.remark_if(dck.header().is_none(), Remark::EpromAtZero(input.source()));
        self.messages.extend(header_warnings(&dck));
        Ok(dck)
    }

    pub(crate) fn unpack_cartridge(
        &mut self,
        input: &Input,
        wishes: Wishes,
    ) -> Result<Vec<(String, Vec<u8>)>> {
        wishes.choose_for_cartridge(input.path)?;
        let mut unpacked = unpack_cartridge(&input.cartridge()?, &input.contents);
        self.messages.append(&mut unpacked.diagnostics);
        Ok(unpacked.files)
    }
}

/// The code that a cartridge copies to RAM, and then each run of its chunks, named after its bank.
pub(crate) fn code_in(dck: &Dck) -> Vec<Code> {
    let carried = code_blocks_for(&files_in(dck), MODEL).into_iter();
    let filled: Vec<_> = dck.chunks().iter().filter(|it| !it.contents().is_empty()).collect();
    let runs = filled.chunk_by(|a, b| a.bank() == b.bank() && a.number() + 1 == b.number());
    let runs = runs.map(|run| Code {
        name: bank_name(run[0].bank()).into(),
        address: Some(run[0].addresses().start as u16),
        bytes: run.iter().flat_map(|chunk| chunk.contents()).copied().collect(),
    });
    carried.map(|code| Code { name: "RAM".into(), ..code }).chain(runs).collect()
}

fn bank_name(bank: Bank) -> &'static str {
    match bank {
        Bank::Exrom => "EXROM",
        Bank::Home => "HOME",
        _ => "DOCK",
    }
}

/// What is in a cartridge, as a table and as JSON.
#[derive(Serialize)]
pub(crate) struct CartridgeSummary {
    format: &'static str,
    machine: String,
    header: Option<HeaderRow>,
    chunks: Vec<ChunkRow>,
    files: Vec<FileRow>,
}

#[derive(Serialize)]
struct HeaderRow {
    kind: &'static str,
    entry: u16,
    autostart: bool,
    chunks: Vec<usize>,
    reserved: u16,
}

#[derive(Serialize)]
pub(crate) struct ChunkRow {
    bank: &'static str,
    number: usize,
    address: usize,
    kind: &'static str,
}

impl CartridgeSummary {
    pub fn of(dck: &Dck) -> Self {
        let tape = files_in(dck);
        let row = |file: zxtape::SpectrumFile| {
            Some(FileRow::announced(file.header?).with_data(Some(file.packet)))
        };
        Self {
            format: "DCK",
            machine: MODEL.to_string(),
            header: dck.header().map(HeaderRow::of),
            chunks: dck.chunks().iter().map(ChunkRow::of).collect(),
            files: tape.spectrum_files().into_iter().filter_map(row).collect(),
        }
    }
}

impl HeaderRow {
    fn of(header: Header) -> Self {
        let Header { entry, autostart, reserved, .. } = header;
        let kind = match header.start {
            Start::Lros => "LROS",
            Start::Code => "AROS of machine code",
            Start::Basic => "AROS of BASIC",
            _ => "AROS of an unknown language",
        };
        let chunks = (0..8).filter(|number| header.chunks >> number & 1 == 1).collect();
        Self { kind, entry, autostart, chunks, reserved }
    }
}

impl ChunkRow {
    pub fn table(rows: &[Self], f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\n  Bank   Chunk  Address  Holds")?;
        rows.iter().try_for_each(|Self { bank, number, address, kind }| {
            writeln!(f, "  {bank:<5}  {number:>5}  {address:>7}  {kind}")
        })
    }

    pub fn of(chunk: &Chunk) -> Self {
        let bank = bank_name(chunk.bank());
        let kind = match (chunk.is_ram(), chunk.contents().is_empty()) {
            (false, _) => "ROM",
            (true, false) => "RAM",
            (true, true) => "empty RAM",
        };
        Self { bank, number: chunk.number(), address: chunk.addresses().start, kind }
    }
}

impl fmt::Display for CartridgeSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} for the {}, ", self.format, self.machine)?;
        let is_home_rom = |row: &ChunkRow| (row.bank, row.number) == ("HOME", 0);
        match &self.header {
            None if self.chunks.iter().any(is_home_rom) => {
                writeln!(f, "which takes the place of the machine's own ROM")?;
            }
            None => writeln!(f, "with no header, so it does not start by itself")?,
            Some(HeaderRow { kind, entry, autostart, chunks, .. }) => {
                let starts = if *autostart { "starts" } else { "does not start by itself" };
                writeln!(f, "an {kind} at {entry}, which {starts}, paging in chunks {chunks:?}")?;
            }
        }
        ChunkRow::table(&self.chunks, f)?;
        if !self.files.is_empty() {
            writeln!(f)?;
        }
        self.files.iter().try_for_each(|file| writeln!(f, "  {file}"))
    }
}
