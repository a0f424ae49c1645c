//! Kinds of image file, and the machines that they are for.

use std::fmt;
use std::path::Path;

/// Machines that share a signal on tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// The ZX80.
    Zx80,
    /// The ZX81 and the TS1000.
    Zx81,
    /// The ZX Spectrum and the TS2068.
    Spectrum,
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Zx80 => "ZX80",
            Self::Zx81 => "ZX81",
            Self::Spectrum => "Spectrum or TS2068",
        })
    }
}

/// A kind of image file. For audio, see [`wav`](crate::wav).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// The bytes of a Spectrum's blocks, each after its length.
    Tap,
    /// Any signal, for any machine.
    Tzx,
    /// One ZX81 program, without its name.
    P,
    /// ZX81 programs, each after its name.
    P81,
    /// One ZX80 program.
    O,
}

struct Facts {
    title: &'static str,
    extensions: &'static [&'static str],
    family: Option<Family>,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 5] = [Self::Tap, Self::Tzx, Self::P, Self::P81, Self::O];

    fn facts(self) -> Facts {
        let (title, extensions, family): (_, &[&str], _) = match self {
            Self::Tap => ("TAP", &["tap"], Some(Family::Spectrum)),
            Self::Tzx => ("TZX", &["tzx"], None),
            Self::P => ("P", &["p", "81"], Some(Family::Zx81)),
            Self::P81 => ("P81", &["p81"], Some(Family::Zx81)),
            Self::O => ("O", &["o", "80"], Some(Family::Zx80)),
        };
        Facts { title, extensions, family }
    }

    /// The format that an extension such as `tap` stands for, in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| {
            format.extensions().iter().any(|known| known.eq_ignore_ascii_case(extension))
        })
    }

    /// The format that a file's name stands for.
    pub fn from_path(path: &Path) -> Option<Self> {
        Self::from_extension(path.extension()?.to_str()?)
    }

    /// The format of a file: TZX if it has that signature, or else what its name says.
    pub fn detect(path: &Path, contents: &[u8]) -> Option<Self> {
        let signed = contents.starts_with(crate::tzx::SIGNATURE);
        if signed { Some(Self::Tzx) } else { Self::from_path(path) }
    }

    /// Its usual extension, without the dot.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
    }

    /// All of its extensions, without their dots. The usual one is first.
    pub fn extensions(self) -> &'static [&'static str] {
        self.facts().extensions
    }

    /// The machines that it is for, unless it is for all.
    pub fn family(self) -> Option<Family> {
        self.facts().family
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.facts().title)
    }
}
