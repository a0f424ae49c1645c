//! What a ZX80 or ZX81 saves: its memory, from the system variables to the end of the variables.

mod layout;

pub use layout::SystemVariable;

use crate::Fault;
use layout::{Layout, NEWLINE};
use std::collections::BTreeMap;

const END_OF_VARIABLES: u8 = 0x80;

/// A machine that saves its whole memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zx8x {
    /// The ZX80, whose images are O files.
    Zx80,
    /// The ZX81, whose images are P files.
    Zx81,
}

/// The contents of an O or P file, in parts that can each be replaced.
///
/// ```
/// use zxtape::{MemoryImage, Zx8x};
///
/// let stop = vec![0, 10, 2, 0, 0xE3, 0x76]; // 10 STOP
/// let file = MemoryImage::new(Zx8x::Zx81, stop.clone()).starting_at(0).to_bytes()?;
/// let image = MemoryImage::parse(Zx8x::Zx81, &file)?;
/// assert_eq!((image.start(), image.program), (Some(0), stop));
/// # Ok::<(), zxtape::ImageError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryImage {
    /// Whose memory it is.
    pub machine: Zx8x,
    /// The system variables that do not have their usual values, by name.
    pub system: BTreeMap<&'static str, Setting>,
    /// The lines of BASIC.
    pub program: Vec<u8>,
    /// The ZX81's screen.
    pub display: Vec<u8>,
    /// The variables, and the 80h that ends them.
    pub variables: Vec<u8>,
    /// Anything in the file past `E_LINE`, which the ROM does not load.
    pub spare: Vec<u8>,
}

/// A place in an image that moves when the parts before it change size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The first line.
    Program,
    /// The ZX81's `D_FILE`.
    Display,
    /// `VARS`.
    Variables,
    /// `E_LINE`.
    End,
}

/// The value of a system variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// A byte or a word.
    Number(u16),
    /// The address that is this far into a part.
    In(Part, u16),
    /// The contents of a buffer. The rest of it is zero.
    Bytes(Vec<u8>),
}

/// Why an image cannot be made or taken apart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The file ends among the system variables.
    #[error("the image ends after {0} bytes, before its program starts")]
    TooShort(usize),
    /// The pointers to the parts are not in order.
    #[error("at offset {offset}, {name} points to {address}, where its part cannot be")]
    BadPointer {
        /// The system variable.
        name: &'static str,
        /// Where that is in the image.
        offset: usize,
        /// Its value.
        address: u16,
    },
    /// It goes past the last address.
    #[error("the image is {0} bytes, which is more than the machine can address")]
    TooLarge(usize),
}

impl Zx8x {
    fn layout(self) -> &'static Layout {
        match self {
            Self::Zx80 => &layout::ZX80,
            Self::Zx81 => &layout::ZX81,
        }
    }

    /// The address of an image's first byte.
    pub fn origin(self) -> u16 {
        self.layout().origin
    }

    /// The address of the first line.
    pub fn program_address(self) -> u16 {
        self.origin() + self.system_length() as u16
    }

    /// The system variables that an image starts with, in order.
    pub fn system_variables(self) -> &'static [SystemVariable] {
        self.layout().system
    }

    /// How many bytes of an image the ROM loads, which it learns from `E_LINE`.
    pub fn loaded_length(self, image: &[u8]) -> Result<usize, Fault> {
        let needed = self.claimed_length(image).unwrap_or(Ok(self.system_length()))?;
        let left = image.len();
        if needed <= left { Ok(needed) } else { Err(Fault::Truncated { needed, left }) }
    }

    /// What `E_LINE` says, if the image gets that far.
    pub(crate) fn claimed_length(self, image: &[u8]) -> Option<Result<usize, Fault>> {
        // Machine code can start inside the system variables, but the ROM must get past E_LINE.
        let (offset, end) = self.word(image, "E_LINE")?;
        let length = usize::from(end.saturating_sub(self.origin()));
        Some(if length >= offset + 2 { Ok(length) } else { Err(Fault::ImpossibleEnd(end)) })
    }

    /// How many signs there are that `image` is this machine's.
    pub(crate) fn likeness(self, image: &[u8]) -> usize {
        let Some(Ok(length)) = self.claimed_length(image) else { return 0 };
        let signs = [
            length == image.len(),
            image.get(..length).is_some_and(Self::has_end_marker),
            image.len() >= self.system_length() && self.boundaries(image).is_ok(),
        ];
        signs.into_iter().filter(|&sign| sign).count()
    }

    /// The same, and one more if the ROM would load it. That breaks a tie too.
    pub(crate) fn evidence(self, image: &[u8]) -> (usize, bool) {
        let loads = self.claimed_length(image).is_some() && self.loaded_length(image).is_ok();
        (self.likeness(image) + usize::from(loads), loads)
    }

    /// Whether the last byte is the one that ends the variables.
    pub(crate) fn has_end_marker(image: &[u8]) -> bool {
        image.last() == Some(&END_OF_VARIABLES)
    }

    /// The length of the line that `bytes` start with, unless they start with no line's number.
    fn line_length(self, bytes: &[u8]) -> Option<usize> {
        match (self, bytes) {
            (Self::Zx80, [0..0x40, _, text @ ..]) => {
                Some(3 + text.iter().position(|&code| code == NEWLINE).unwrap_or(text.len()))
            }
            (Self::Zx81, &[0..0x40, _, low, high, ..]) => {
                Some(4 + usize::from(u16::from_le_bytes([low, high])))
            }
            _ => None,
        }
    }

    fn system_length(self) -> usize {
        self.system_variables().iter().map(|variable| variable.size).sum()
    }

    /// Each system variable, with its offset in an image.
    fn placed(self) -> impl Iterator<Item = (usize, &'static SystemVariable)> {
        self.system_variables().iter().scan(0, |next, variable| {
            Some((std::mem::replace(next, *next + variable.size), variable))
        })
    }

    /// The offset and the value of a system variable.
    fn word(self, image: &[u8], name: &str) -> Option<(usize, u16)> {
        let (offset, _) = self.placed().find(|(_, variable)| variable.name == name)?;
        Some((offset, u16::from_le_bytes(*image.get(offset..)?.first_chunk()?)))
    }

    /// The address of each [`Part`].
    fn boundaries(self, image: &[u8]) -> Result<[u16; 4], ImageError> {
        let display = if self.layout().display.is_empty() { "VARS" } else { "D_FILE" };
        let mut starts = [self.program_address(); 4];
        for (part, name) in (1..).zip([display, "VARS", "E_LINE"]) {
            let (offset, address) =
                self.word(image, name).ok_or(ImageError::TooShort(image.len()))?;
            if address < starts[part - 1] {
                return Err(ImageError::BadPointer { name, offset, address });
            }
            starts[part] = address;
        }
        Ok(starts)
    }
}

impl MemoryImage {
    /// An image that loads and lists, with no variables and the screen at its smallest.
    pub fn new(machine: Zx8x, program: Vec<u8>) -> Self {
        Self {
            machine,
            system: BTreeMap::new(),
            program,
            display: machine.layout().display.to_vec(),
            variables: vec![END_OF_VARIABLES],
            spare: Vec::new(),
        }
    }

    /// Makes a ZX81 run from the line at this offset in the program. A ZX80 cannot.
    #[must_use]
    pub fn starting_at(mut self, offset: u16) -> Self {
        self.system.insert("NXTLIN", Setting::In(Part::Program, offset));
        self
    }

    /// The offset in the program at which a ZX81 runs after loading.
    pub fn start(&self) -> Option<u16> {
        match self.system.get("NXTLIN") {
            Some(&Setting::In(Part::Program, offset)) => Some(offset),
            _ => None,
        }
    }

    /// Takes a file apart. One that was cut short gives as much of each part as it has.
    pub fn parse(machine: Zx8x, file: &[u8]) -> Result<Self, ImageError> {
        if file.len() < machine.system_length() {
            return Err(ImageError::TooShort(file.len()));
        }
        let starts = machine.boundaries(file)?;
        let [program, display, variables, end] =
            starts.map(|address| usize::from(address - machine.origin()).min(file.len()));
        let unusual = machine.placed().filter_map(|(offset, variable)| {
            let bytes = &file[offset..offset + variable.size];
            (variable.usual.to_bytes(variable.size, starts) != bytes)
                .then(|| (variable.name, Setting::parse(variable, bytes, starts)))
        });
        Ok(Self {
            machine,
            system: unusual.collect(),
            program: file[program..display].to_vec(),
            display: file[display..variables].to_vec(),
            variables: file[variables..end].to_vec(),
            spare: file[end..].to_vec(),
        })
    }

    /// What can be had of a file whose pointers are wrong, or have been put to other uses: its
    /// lines, as far as the ROM would list them.
    pub fn salvage(machine: Zx8x, file: &[u8]) -> Self {
        let rest = file.get(machine.system_length()..).unwrap_or_default();
        let mut length = 0;
        while let Some(line) = machine.line_length(&rest[length..]) {
            length = rest.len().min(length + line);
        }
        let image = Self::new(machine, rest[..length].to_vec());
        let next_line = machine.word(file, "NXTLIN").map(|(_, address)| address);
        let start = next_line.and_then(|address| address.checked_sub(machine.program_address()));
        match start.filter(|&start| usize::from(start) < length) {
            Some(start) => image.starting_at(start),
            None => image,
        }
    }

    /// The file, with every pointer following the part that it points into.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ImageError> {
        let parts = [&self.program, &self.display, &self.variables];
        let length = self.machine.system_length() + parts.map(Vec::len).iter().sum::<usize>();
        let mut starts = [self.machine.program_address(); 4];
        for (index, part) in parts.iter().enumerate() {
            let end = usize::from(starts[index]) + part.len();
            starts[index + 1] = end.try_into().map_err(|_| ImageError::TooLarge(length))?;
        }
        let system = self.machine.system_variables().iter().flat_map(|variable| {
            let setting = self.system.get(variable.name).unwrap_or(&variable.usual);
            setting.to_bytes(variable.size, starts)
        });
        Ok(system.chain(parts.into_iter().chain([&self.spare]).flatten().copied()).collect())
    }
}

impl Part {
    /// Where it starts, given where each part does.
    fn address(self, [program, display, variables, end]: [u16; 4]) -> u16 {
        match self {
            Self::Program => program,
            Self::Display => display,
            Self::Variables => variables,
            Self::End => end,
        }
    }
}

impl Setting {
    fn parse(variable: &SystemVariable, bytes: &[u8], starts: [u16; 4]) -> Self {
        // The edit line and the calculator's stack lie just past the end.
        const REACH_PAST_END: u16 = 1024;
        let number = match *bytes {
            [low] => low.into(),
            [low, high] => u16::from_le_bytes([low, high]),
            _ => {
                let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
                return Self::Bytes(bytes[..used].to_vec());
            }
        };
        let parts = [Part::Program, Part::Display, Part::Variables, Part::End];
        let within = parts.into_iter().zip(starts).rfind(|&(_, start)| start <= number);
        match within.filter(|_| variable.is_pointer) {
            Some((part, start)) if part != Part::End || number - start < REACH_PAST_END => {
                Self::In(part, number - start)
            }
            _ => Self::Number(number),
        }
    }

    fn to_bytes(&self, size: usize, starts: [u16; 4]) -> Vec<u8> {
        let mut bytes = match self {
            Self::Number(number) => number.to_le_bytes().to_vec(),
            Self::In(part, offset) => {
                part.address(starts).wrapping_add(*offset).to_le_bytes().to_vec()
            }
            Self::Bytes(bytes) => bytes.clone(),
        };
        bytes.resize(size, 0);
        bytes
    }
}
