//! Zip and gzip files. Nothing is unpacked to a disk: [`WithArchives`] makes each look like a folder.

mod folders;

pub use folders::WithArchives;

use crate::content::is_gzip;
use crate::{Kind, Purpose};
use flate2::bufread::MultiGzDecoder;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use zip::{CompressionMethod, ZipArchive};
use zxforge_source::{MAX_FILE_BYTES, ReadError};

/// The largest archive that is opened. It may hold many images, or a recording.
const MOST_BYTES: usize = 256 << 20;
/// No WAV file holds more.
const MOST_STREAMED: u64 = 4 << 30;

/// Files that are packed in one.
pub struct Archive {
    /// In the order of their names, each with its index in a zip file.
    members: Vec<(PathBuf, usize)>,
    packing: Packing,
}

enum Packing {
    Zip(ZipArchive<Cursor<Rc<[u8]>>>),
    Gzip(Vec<u8>),
}

/// Why an archive, or a file in it, cannot be read.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("the archive is larger than the limit of {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    #[error("the archive is cut short or damaged: its list of files does not end at offset {0}")]
    NoDirectory(usize),
    #[error("the archive is damaged in the data from offset {0} on")]
    DamagedFrom(u64),
    #[error("the archive is cut short or damaged, at or before offset {0}")]
    DamagedBy(u64),
    #[error("it needs a password, so take it out of the archive first")]
    Encrypted,
    #[error("it is packed by another method than deflate, so take it out of the archive first")]
    OtherMethod,
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self::Other(fault.to_string())
    }
}

impl Archive {
    /// Opens the `contents` of the file `path`, whose name a gzip file's one member may need.
    pub fn open(path: &Path, contents: Vec<u8>) -> Result<Self, ReadError> {
        if is_gzip(&contents) {
            let members = vec![(name_in_gzip(path, &contents), 0)];
            return Ok(Self { members, packing: Packing::Gzip(contents) });
        }
        let length = contents.len();
        let zip =
            ZipArchive::new(Cursor::new(contents.into())).or(Err(Fault::NoDirectory(length)))?;
        let names = (0..zip.len()).filter_map(|index| Some((zip.name_for_index(index)?, index)));
        let files = names.filter(|(name, _)| !name.ends_with(['/', '\\']));
        let mut members: Vec<_> = files.map(|(name, index)| (plain_path(name), index)).collect();
        members.sort();
        Ok(Self { members, packing: Packing::Zip(zip) })
    }

    /// The names of its files, in order, with nothing in them that could lead out of it.
    pub fn members(&self) -> impl Iterator<Item = &Path> {
        self.members.iter().map(|(name, _)| name.as_path())
    }

    /// The same, without what an archiver or a desktop adds unasked.
    pub fn visible_members(&self) -> impl Iterator<Item = &Path> {
        let is_hidden = |part: &str| part.starts_with('.') || part == "__MACOSX";
        self.members().filter(move |name| !name.iter().filter_map(|it| it.to_str()).any(is_hidden))
    }

    /// The files that one who names the whole archive may mean. A recipe stands for the rest, and
    /// what a machine loads is meant before sources, pictures and notes.
    pub fn candidates(&self, purpose: Purpose) -> Vec<&Path> {
        let visible: Vec<_> = self.visible_members().collect();
        if visible.len() == 1 {
            return visible;
        }
        // Contents tell more than names, but not all of a large archive is worth unpacking.
        let mut allowance = MAX_FILE_BYTES;
        let mut kind_of = |name: &Path| {
            let contents = (allowance > 0).then(|| self.read(name)).and_then(Result::ok);
            allowance = contents.as_ref().map_or(0, |it| allowance.saturating_sub(it.len()));
            contents.map_or_else(|| Kind::of_name(name), |it| Some(Kind::of(name, &it)))
        };
        let rank = |kind: Kind| match kind {
            _ if !purpose.takes(kind) || kind.extensions().is_empty() => None,
            Kind::Recipe => Some(0),
            _ if kind.is_audio() => Some(2),
            Kind::Include | Kind::Bytes | Kind::Screen | Kind::Png => Some(4),
            _ if kind.is_text() => Some(3),
            _ => Some(1),
        };
        let ranked: Vec<_> =
            visible.into_iter().filter_map(|name| Some((rank(kind_of(name)?)?, name))).collect();
        let best = ranked.iter().map(|&(rank, _)| rank).min();
        ranked.into_iter().filter(|&(rank, _)| Some(rank) == best).map(|(_, name)| name).collect()
    }

    /// The whole of a file, which is unpacked no further than the limit for any file.
    pub fn read(&self, member: &Path) -> Result<Vec<u8>, ReadError> {
        self.stream(member, |stream| read_within(stream, MAX_FILE_BYTES))?
    }

    /// Gives `read` a file of any length. Its checksum is checked only at its end.
    fn stream<T>(
        &self,
        member: &Path,
        read: impl FnOnce(&mut dyn Read) -> T,
    ) -> Result<T, ReadError> {
        let found = self.members.binary_search_by_key(&member, |(name, _)| name);
        let index = self.members[found.or(Err(ReadError::NotFound))?].1;
        match &self.packing {
            Packing::Gzip(file) => {
                let unpacker = MultiGzDecoder::new(Cursor::new(file));
                let fault =
                    |it: &MultiGzDecoder<Cursor<_>>| Fault::DamagedBy(it.get_ref().position());
                Ok(read(&mut Unpacking { unpacker, fault }.take(MOST_STREAMED)))
            }
            Packing::Zip(zip) => {
                let (mut zip, directory) = (zip.clone(), zip.central_directory_start());
                let start = match zip.by_index_raw(index) {
                    Ok(file) if file.encrypted() => Err(Fault::Encrypted),
                    Ok(file) if is_readable(file.compression()) => Ok(file.header_start()),
                    Ok(_) => Err(Fault::OtherMethod),
                    Err(_) => Err(Fault::DamagedBy(directory)),
                }?;
                let unpacker = zip.by_index(index).or(Err(Fault::DamagedFrom(start)))?;
                let fault = |_: &_| Fault::DamagedFrom(start);
                Ok(read(&mut Unpacking { unpacker, fault }.take(MOST_STREAMED)))
            }
        }
    }
}

/// An unpacker whose errors say where the damage is.
struct Unpacking<R, F> {
    unpacker: R,
    fault: F,
}

impl<R: Read, F: Fn(&R) -> Fault> Read for Unpacking<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unpacker.read(buffer).map_err(|_| io::Error::other((self.fault)(&self.unpacker)))
    }
}

fn is_readable(method: CompressionMethod) -> bool {
    matches!(method, CompressionMethod::Stored | CompressionMethod::Deflated)
}

fn read_within(stream: &mut dyn Read, limit: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    stream.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|why| ReadError::from(&why))?;
    if bytes.len() > limit { Err(ReadError::TooLarge) } else { Ok(bytes) }
}

/// The archive's own name without `.gz`, as `gunzip` has it. Failing that, the one that it stores.
fn name_in_gzip(path: &Path, contents: &[u8]) -> PathBuf {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let decoder = MultiGzDecoder::new(contents);
    let stored = decoder.header().and_then(|header| header.filename()).map(String::from_utf8_lossy);
    let stored = stored.and_then(|name| plain_path(&name).file_name().map(PathBuf::from));
    stored.filter(|_| stem.extension().is_none()).unwrap_or_else(|| stem.to_owned())
}

/// A stranger's name for a file, made relative and safe to show.
fn plain_path(name: &str) -> PathBuf {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
    parts.map(|part| part.replace(|c: char| c.is_control() || c == ':', "_")).collect()
}
