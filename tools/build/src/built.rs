//! What a build gives.

use crate::package::{self, PackageError};
use crate::pages::PagedFile;
use crate::warnings::Placed;
use crate::{Compilation, name_from_path, name_text};
use std::path::{Path, PathBuf};
use zxforge_asm::Assembly;
use zxforge_media::cartridge::Dck;
use zxforge_media::snapshot::Snapshot;
use zxforge_model::{AddOns, Model};
use zxforge_source::Diagnostic;
use zxtape::{Format, Tape, WriteError, Written, wav};

/// A tape, the machine that it is for, and what is known of its sources.
#[derive(Clone, Debug)]
pub struct Built {
    /// The machine that was asked for, or else the one that the file states or implies.
    pub model: Model,
    /// The RAM in KiB, if a recipe states it.
    pub ram: Option<u8>,
    /// The tape.
    pub tape: Tape,
    /// The programs and the code, in the tape's order. An image has none.
    pub parts: Vec<Part>,
    /// The files that a recipe asks for.
    pub outputs: Vec<PathBuf>,
    /// How to write those that are audio.
    pub audio: wav::Settings,
    /// Warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) add_ons: AddOns,
    /// Bytes that follow the last block, in a file of this format.
    pub(crate) trailing: Option<(Format, Vec<u8>)>,
    /// A recipe's programs, for [`warnings`](Self::warnings).
    pub(crate) programs: Vec<Placed>,
    pub(crate) cartridge: Option<Dck>,
    pub(crate) has_resident_files: bool,
    /// Whether every output is the cartridge, in one form or another.
    pub(crate) is_only_cartridge: bool,
    pub(crate) snapshot: Option<Snapshot>,
    /// Whether every output is the snapshot, in one format or another.
    pub(crate) is_only_snapshot: bool,
    pub(crate) paged: Vec<PagedFile>,
    pub(crate) compilations: Vec<Compilation>,
}

/// Something on a tape that was made from a source.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a tape has few parts, and callers match on them")]
pub enum Part {
    /// A BASIC program.
    Basic {
        /// Its name on tape, as text.
        name: String,
        /// Its bytes, lines and names.
        program: zxforge_basic::Program,
    },
    /// Code, a screen or other bytes that load at an address.
    Code {
        /// Its name on tape, as text. Code in a REM has its file's stem.
        name: String,
        /// Where it loads.
        address: u16,
        /// What loads there.
        bytes: Vec<u8>,
        /// Its symbols and source map, if it was assembled.
        assembly: Option<Assembly>,
        /// Whether it is in a REM of the next part, whose bytes therefore hold it too.
        in_rem: bool,
    },
}

impl Built {
    /// A tape of one program, which is called after its source.
    pub fn of_program(
        program: zxforge_basic::Program,
        source: &Path,
    ) -> Result<Self, PackageError> {
        let (model, name) = (program.model, name_from_path(program.model.charset(), source));
        let tape = package::program(&program, &name, program.autostart)?;
        let parts = vec![Part::Basic { name: name_text(model.charset(), &name), program }];
        Ok(Self { parts, ..Self::new(model, tape) })
    }

    /// A tape that loads and calls some code, which is called after its source.
    pub fn of_code(model: Model, assembly: Assembly, source: &Path) -> Result<Self, PackageError> {
        let name = name_from_path(model.charset(), source);
        let tape = package::code(model, &assembly, &name)?;
        let paged = PagedFile::all_in(&assembly);
        let parts = vec![Part::assembled(name_text(model.charset(), &name), assembly, false)];
        Ok(Self { parts, paged, ..Self::new(model, tape) })
    }

    /// What a recipe says is plugged into its machine.
    pub fn add_ons(&self) -> AddOns {
        self.add_ons
    }

    /// What has taken the place of each program that is compiled. One whose LOADs a loader does for
    /// it is compiled again without them, and so is here more than once.
    pub fn compilations(&self) -> &[Compilation] {
        &self.compilations
    }

    /// The cartridge, if an output is one.
    pub fn cartridge(&self) -> Option<&Dck> {
        self.cartridge.as_ref()
    }

    /// The same, if no output is anything else.
    pub fn only_cartridge(&self) -> Option<&Dck> {
        self.cartridge().filter(|_| self.is_only_cartridge)
    }

    /// The snapshot, if an output is one.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.snapshot.as_ref()
    }

    /// The same, if no output is anything else.
    pub fn only_snapshot(&self) -> Option<&Snapshot> {
        self.snapshot().filter(|_| self.is_only_snapshot)
    }

    /// Whether all that was built goes in the RAM that is in view at first, and none of it in a
    /// cartridge or another page.
    pub fn is_all_in_view(&self) -> bool {
        !self.has_resident_files && self.paged.is_empty()
    }

    /// The tape as an image file, with any trailing bytes.
    pub fn write(&self, format: Format) -> Result<Written, WriteError> {
        let mut written = self.tape.write(format)?;
        let trailing = self.trailing.iter().filter(|(own, _)| *own == format);
        written.bytes.extend(trailing.flat_map(|(_, bytes)| bytes));
        Ok(written)
    }

    pub(crate) fn new(model: Model, tape: Tape) -> Self {
        Self {
            model,
            ram: None,
            add_ons: AddOns::NONE,
            tape,
            parts: Vec::new(),
            outputs: Vec::new(),
            audio: wav::Settings::default(),
            trailing: None,
            programs: Vec::new(),
            cartridge: None,
            has_resident_files: false,
            is_only_cartridge: false,
            snapshot: None,
            is_only_snapshot: false,
            paged: Vec::new(),
            compilations: Vec::new(),
            diagnostics: Vec::new(),
        }
    }
}

impl Part {
    /// Code with its symbols and source map.
    pub fn assembled(name: String, assembly: Assembly, in_rem: bool) -> Self {
        let (address, bytes) = (assembly.origin, assembly.bytes.clone());
        Self::Code { name, address, bytes, assembly: Some(assembly), in_rem }
    }
}
