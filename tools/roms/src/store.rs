//! The folders that hold ROMs.

use crate::catalogue::JOINED_SIZE;
use crate::download::Downloader;
use crate::{Error, FirmwareError, Rom};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};
use zxforge_model::{Computer, Model};

/// Where Fuse and Debian's `spectrum-roms` keep theirs, on each system.
const OTHER_EMULATORS: [&str; 7] = [
    "/usr/share/spectrum-roms",
    "/usr/share/fuse",
    "/usr/local/share/fuse",
    "/opt/homebrew/share/fuse",
    "/Applications/Fuse.app/Contents/Resources",
    r"C:\Program Files\Fuse\roms",
    r"C:\Program Files (x86)\Fuse\roms",
];

/// How far below a folder that the user names its ROMs may lie.
const FOLDER_DEPTH: usize = 4;

/// A machine's ROM chips, joined in one image.
#[derive(Clone, Debug)]
pub struct Firmware {
    /// The bytes.
    pub image: Vec<u8>,
    /// Whether every chip is the maker's, so that its routines are where we expect.
    pub stock: bool,
}

/// The places to look in, in order.
#[derive(Clone, Debug)]
pub struct Store {
    /// Files and folders that the user gave for this run.
    given: Vec<PathBuf>,
    /// New images go in the first.
    own: Vec<PathBuf>,
}

impl Store {
    /// Looks in `given`, the folder `ZXFORGE_ROMS`, the user's data folder, then other emulators'.
    pub fn new(given: &[PathBuf]) -> Self {
        let named = env::var_os("ZXFORGE_ROMS").filter(|name| !name.is_empty()).map(PathBuf::from);
        let data = dirs::data_dir().map(|data| data.join("zxforge").join("roms"));
        Self { given: given.to_vec(), own: named.into_iter().chain(data).collect() }
    }

    /// The file that holds an image, and the image.
    pub fn find(&self, rom: &Rom) -> Option<(PathBuf, Vec<u8>)> {
        let others = OTHER_EMULATORS.iter().map(Path::new);
        let places = self.given.iter().chain(&self.own).map(PathBuf::as_path).chain(others);
        places.flat_map(|place| candidates(place, 1)).find_map(|path| {
            let contents = fs::read(&path).ok()?;
            let (_, image) = Rom::recognise(&contents).find(|(found, _)| *found == rom)?;
            Some((path, image.to_vec()))
        })
    }

    /// [`Store::firmware_of`] a model, as it usually was.
    pub fn firmware(&self, model: Model) -> Result<Firmware, Error> {
        Ok(self.firmware_of(model.into())?)
    }

    /// All of a machine's ROM. A file given for this run may hold an image that we do not know.
    pub fn firmware_of(&self, computer: Computer) -> Result<Firmware, FirmwareError> {
        let mut image = self.custom_image(computer)?.unwrap_or_default();
        let (stock, mut end) = (image.is_empty(), 0);
        for rom in Rom::of_computer(computer) {
            if image.len() <= end {
                image.extend(self.find(rom).ok_or(FirmwareError::Missing(computer))?.1);
            }
            end += rom.size;
            // A ROM that is being written may not fill its chip yet.
            image.resize(image.len().max(end), 0xFF);
        }
        Ok(Firmware { image, stock })
    }

    /// Keeps every known image in a file or a folder, and says where.
    pub fn add(&self, path: &Path) -> Result<Vec<(&'static Rom, PathBuf)>, Error> {
        fs::metadata(path).map_err(Error::disk(path))?;
        let mut added = Vec::new();
        for file in candidates(path, FOLDER_DEPTH) {
            for (rom, image) in Rom::recognise(&fs::read(&file).map_err(Error::disk(&file))?) {
                if added.iter().all(|(known, _)| *known != rom) {
                    added.push((rom, self.keep(rom, image)?));
                }
            }
        }
        if added.is_empty() { Err(Error::Unknown(path.to_owned())) } else { Ok(added) }
    }

    /// Downloads those of `roms` that are missing, and says where each of them is.
    /// Nothing is stored unless everything that came is right.
    pub fn fetch(&self, roms: &[&'static Rom]) -> Result<Vec<(&'static Rom, PathBuf)>, Error> {
        let mut downloader = Downloader::new();
        let missing = roms.iter().filter(|rom| self.find(rom).is_none());
        let images = missing.map(|&rom| Ok((rom, downloader.get(rom)?)));
        for (rom, image) in images.collect::<Result<Vec<_>, Error>>()? {
            self.keep(rom, &image)?;
        }
        Ok(roms.iter().filter_map(|&rom| Some((rom, self.find(rom)?.0))).collect())
    }

    fn custom_image(&self, computer: Computer) -> Result<Option<Vec<u8>>, FirmwareError> {
        let room: usize = Rom::of_computer(computer).map(|rom| rom.size).sum();
        for path in self.given.iter().filter(|path| !path.is_dir()).cloned() {
            let size = fs::metadata(&path).map_err(Error::disk(&path))?.len();
            if !(1..=JOINED_SIZE as u64).contains(&size) {
                return Err(FirmwareError::WrongSize(path, computer));
            }
            let contents = fs::read(&path).map_err(Error::disk(&path))?;
            let known: Vec<_> = Rom::recognise(&contents).map(|(rom, _)| rom).collect();
            let stranger = known.iter().find(|rom| !rom.is_for(computer));
            if let Some(owner) = stranger.and_then(|rom| rom.computers().next()) {
                return Err(FirmwareError::OtherMachine(path, owner, computer));
            } else if contents.len() > room {
                return Err(FirmwareError::WrongSize(path, computer));
            } else if known.iter().map(|rom| rom.size).sum::<usize>() != contents.len() {
                return Ok(Some(contents));
            }
        }
        Ok(None)
    }

    fn keep(&self, rom: &Rom, image: &[u8]) -> Result<PathBuf, Error> {
        let folder = self.own.first().ok_or(Error::NoFolder)?;
        let path = folder.join(rom.file_name);
        let write = || {
            fs::create_dir_all(folder)?;
            let mut file =
                tempfile::Builder::new().make_in(folder, |at| fs::File::create_new(at))?;
            file.write_all(image)?;
            if fs::read(&path).is_ok_and(|old| old != image) {
                // It may be the user's own work.
                fs::rename(&path, path.with_extension("rom.old"))?;
            }
            file.persist(&path).map(drop).map_err(|failed| failed.error)
        };
        write().map_err(Error::disk(&path))?;
        Ok(path)
    }
}

/// The files at or under `path` that are the size of a ROM.
fn candidates(path: &Path, depth: usize) -> Vec<PathBuf> {
    let is_rom_sized = |size| [4096, 8192, 16384, 24576, JOINED_SIZE as u64].contains(&size);
    match fs::read_dir(path) {
        Ok(entries) if depth > 0 => {
            let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
            paths.sort();
            paths.iter().flat_map(|path| candidates(path, depth - 1)).collect()
        }
        Err(_) if fs::metadata(path).is_ok_and(|about| is_rom_sized(about.len())) => {
            vec![path.into()]
        }
        _ => Vec::new(),
    }
}
