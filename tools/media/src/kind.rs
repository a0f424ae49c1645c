//! Tells what a file is.

use crate::content::is_text;
use crate::snapshot;
use crate::table::{Carrier, MACHINE_EXTENSIONS};
use std::fmt;
use std::path::Path;
use zxforge_model::Model;
use zxtape::{Damaged, Format, Tape};

/// What a file is. It displays as a message would call it, such as `a tape`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// What goes on a tape, in TOML.
    Recipe,
    /// BASIC as text.
    Basic,
    /// Z80 source.
    Assembly,
    /// Part of a source in any of the languages. By itself it is read as Z80 source.
    Include,
    /// A test script.
    TestScript,
    /// An image in [`Format::Tap`].
    Tap,
    /// An image in [`Format::Tzx`].
    Tzx,
    /// An image in [`Format::P`].
    P,
    /// An image in [`Format::P81`].
    P81,
    /// An image in [`Format::O`].
    O,
    /// A tape's pulses and bits, as [`zxtape::pzx`] reads them.
    Pzx,
    /// A tape's pulses, as [`zxtape::csw`] reads them.
    Csw,
    /// A tape as WAV audio.
    Recording,
    /// A tape as FLAC audio.
    Flac,
    /// A tape as MP3 audio.
    Mp3,
    /// A tape as Ogg audio, in Vorbis or FLAC.
    Ogg,
    /// A TS2068's cartridge.
    Cartridge,
    /// A machine as zxforge saves it.
    SavedState,
    /// Code or a program, with nothing around it.
    Bytes,
    /// A Spectrum's pixels and colours.
    Screen,
    /// A snapshot in [`snapshot::Format::Sna`].
    Sna,
    /// A snapshot in [`snapshot::Format::Z80`].
    Z80,
    /// A snapshot in [`snapshot::Format::Szx`].
    Szx,
    /// Audio in a format that is not read.
    OtherAudio,
    /// Files packed in one, by zip or gzip.
    Archive,
    /// The same, in a format that is not read.
    OtherArchive,
    /// A PNG picture.
    Png,
    /// A GIF picture.
    Gif,
    /// A web page, as HTML.
    Page,
    /// Text that neither its name nor its content places.
    UnknownText,
    /// Anything else.
    UnknownBytes,
}

impl Kind {
    /// What a file is. A signature outranks its name, and its name outranks its shape, unless the
    /// contents are plainly not what the name says.
    pub fn of(path: &Path, contents: &[u8]) -> Self {
        if let Some(signed) = Self::all().find(|kind| (kind.row().is_signed)(contents)) {
            return signed;
        }
        let is_text = is_text(contents);
        let suits = |kind: &Self| kind.is_text() == is_text;
        let by_shape = || Self::all().filter(suits).find(|kind| kind.has_shape(contents));
        let mut namesakes = Self::all().filter(|kind| kind.is_name_of(path));
        match namesakes.clone().find(suits).or_else(|| namesakes.next()) {
            None if is_text => by_shape().unwrap_or(Self::UnknownText),
            None => by_shape().unwrap_or(Self::UnknownBytes),
            // Bare bytes can be anything, so nothing in them tells against their name.
            Some(named @ (Self::Bytes | Self::Screen)) => named,
            Some(named) if named.is_text() && is_text || named.has_shape(contents) => named,
            Some(named) if named.is_text() => by_shape().unwrap_or(named),
            // A download that failed leaves a page, and no image is lines of text.
            Some(_) if is_text && contents.contains(&b'\n') => {
                by_shape().unwrap_or(Self::UnknownText)
            }
            // It may only be damaged, and few shapes are sure enough to say otherwise.
            Some(named) => {
                by_shape().filter(|&kind| kind.is_tape() || kind == Self::Page).unwrap_or(named)
            }
        }
    }

    /// What a file is, whatever its name.
    pub fn of_contents(contents: &[u8]) -> Self {
        Self::of(Path::new(""), contents)
    }

    /// The same kind, unless only its name made it bare bytes and it holds a tape: a browser calls
    /// a download `.bin` if it knows no better.
    #[must_use]
    pub fn or_tape_in(self, contents: &[u8]) -> Self {
        let by_contents =
            matches!(self, Self::Bytes | Self::Screen).then(|| Self::of_contents(contents));
        by_contents.filter(|kind| kind.is_tape()).unwrap_or(self)
    }

    /// What a file that is yet to be written is to be.
    pub fn of_name(path: &Path) -> Option<Self> {
        Self::of_extension(path.extension()?.to_str()?)
    }

    /// What an extension such as `tap` stands for, in any letter case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        Self::all().find(|kind| kind.has_extension(extension))
    }

    /// The machine that a file's name says that it is for, as `game.b81` does.
    pub fn machine_in_name(path: &Path) -> Option<Model> {
        let extension = path.extension()?;
        let mut known = MACHINE_EXTENSIONS.into_iter();
        known.find(|(its, _)| extension.eq_ignore_ascii_case(its)).map(|(_, model)| model)
    }

    /// Whether a file of this kind may be called that.
    pub fn is_name_of(self, path: &Path) -> bool {
        path.extension().and_then(|its| its.to_str()).is_some_and(|its| self.has_extension(its))
    }

    /// Whether contents are laid out as this kind's are. Some kinds have no shape to go by.
    pub fn has_shape(self, contents: &[u8]) -> bool {
        (self.row().has_shape)(contents)
    }

    /// Its extensions, without their dots. The first is the usual one.
    pub fn extensions(self) -> &'static [&'static str] {
        self.row().extensions
    }

    /// The format of a tape image.
    pub fn format(self) -> Option<Format> {
        if let Carrier::Image(format) = self.row().carrier? { Some(format) } else { None }
    }

    /// Reads a file of this kind, if it is a tape and is not audio.
    pub fn read_tape(self, contents: &[u8]) -> Option<Result<Tape, Damaged>> {
        match self.row().carrier? {
            Carrier::Image(format) => Some(Tape::read(contents, format)),
            Carrier::Pulses(read) => Some(read(contents)),
            Carrier::Audio => None,
        }
    }

    /// The format of a snapshot.
    pub fn snapshot_format(self) -> Option<snapshot::Format> {
        self.row().snapshot_format
    }

    /// Whether it is a tape, as an image or as audio.
    pub fn is_tape(self) -> bool {
        self.row().carrier.is_some()
    }

    /// Whether it is a tape as audio, in any format.
    pub fn is_audio(self) -> bool {
        matches!(self.row().carrier, Some(Carrier::Audio))
    }

    /// Whether it is a tape that can hold any signal, and not only a ROM's bytes.
    pub fn holds_any_signal(self) -> bool {
        self.is_tape() && self.format().and_then(Format::family).is_none()
    }

    /// Whether it is text that people write.
    pub fn is_text(self) -> bool {
        self.row().is_text
    }

    /// What to do with such a file, for one who gave it to the wrong command.
    pub fn advice(self) -> &'static str {
        self.row().advice
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    pub(crate) fn has_extension(self, extension: &str) -> bool {
        self.extensions().iter().any(|known| known.eq_ignore_ascii_case(extension))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.row().noun)
    }
}
