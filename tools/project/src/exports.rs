//! Code in the form that was asked for: bare, wrapped for tape, or as the source says.

use crate::choice::Choice;
use crate::remark::Remark;
use crate::{Destination, Error, Output, Project, Result, Wishes};
use std::path::{Component, Path, PathBuf};
use zxforge_asm::{Assembly, Dialect, Piece, RequestedFile};
use zxforge_build::{
    cartridge, default_origin, exports, family_of, loading_warnings, name_codes, name_from_path,
    package,
};
use zxforge_media::cartridge::Dck;
use zxforge_media::{Kind, Purpose, snapshot};
use zxforge_model::Charset;
use zxforge_source::{Files, beside, normalize};
use zxtape::{Family, Format, Tape};

pub(crate) struct Exporter<'e, 'p> {
    pub project: &'e mut Project<'p>,
    pub source: &'e Path,
    pub assembly: &'e Assembly,
    /// It matters only if a loader has to be made.
    pub choice: Choice,
    /// The name on tape, if it is not to be the file's.
    pub name: Option<&'e str>,
    /// Whether some tape, cartridge or snapshot has something of ours that starts the code.
    pub has_made_loader: bool,
}

impl Exporter<'_, '_> {
    pub fn raw(&mut self, path: &Path) -> Result<Output> {
        if self.assembly.raw_lacks_banks() {
            return Err(Error::PagesInBareBytes(path.to_owned()));
        }
        let Assembly { bytes, requested_files, .. } = self.assembly;
        if self.assembly.raw() != bytes {
            self.project.remark(Remark::SourceOrder);
        } else if bytes.is_empty() && requested_files.is_empty() {
            self.project.remark(Remark::NoBytes);
        }
        Ok(Output::new(path, self.assembly.raw()))
    }

    /// The DCK file that the source lays out for itself, or else a cartridge that starts the code.
    pub fn cartridge(&mut self, destination: &Destination) -> Result<Output> {
        let (path, raw) = (&destination.path, self.assembly.raw());
        if Dck::is_start_of(raw) {
            match Dck::read(raw) {
                Ok(dck) => self.project.messages.extend(cartridge::header_warnings(&dck)),
                Err(error) => self.project.remark(Remark::DamagedDck(error)),
            }
            return self.raw(path);
        }
        Wishes::from(Some(self.choice.setup.model)).choose_for_cartridge(path)?;
        self.project.check_pages(self.assembly, self.choice)?;
        let (dck, said) =
            cartridge::of_code(self.assembly, &name_from_path(Charset::Spectrum, path));
        self.has_made_loader = true;
        self.project.report(said).and_then(|()| destination.cartridge(&dck))
    }

    /// The tape that the source lays out for itself, or else the code with BASIC that runs it.
    pub fn tape(&mut self, destination: &Destination) -> Result<Output> {
        let (path, model) = (&destination.path, self.choice.setup.model);
        destination.check_for(model)?;
        let own: Vec<_> =
            self.assembly.requested_files.iter().filter(|file| file.is_tape()).collect();
        let is_namesake =
            |file: &&RequestedFile| Path::new(&file.path).file_stem() == path.file_stem();
        let Some(file) = own.iter().copied().find(is_namesake).or(own.first().copied()) else {
            self.prepare_loader()?;
            let tape = package::code(model, self.assembly, &self.name_on_tape(path)?)?;
            return self.tape_file(destination, &tape);
        };
        if own.len() > 1 {
            self.project.remark(Remark::OneOfSeveralTapes(file.span));
        }
        let tape = self.requested_tape(file, path)?;
        let output = self.tape_file(destination, &tape)?;
        Ok(self.append_if_asked(file, output))
    }

    /// The snapshot that the source saves for itself, or else one in which BASIC calls the code.
    pub fn snapshot(
        &mut self,
        destination: &Destination,
        format: snapshot::Format,
    ) -> Result<Output> {
        let path = &destination.path;
        destination.check_holds(self.choice.setup.computer())?;
        self.has_made_loader = true;
        let snapshot = if let Some(own) = self.project.own_snapshot(self.assembly, path) {
            Wishes::from(self.choice.setup.computer()).choose_for_snapshot(path, own)?.0
        } else {
            let computer = self.project.adopt(self.choice, self.source, Kind::Assembly).computer();
            zxforge_build::snapshot::of_code(computer, self.assembly)
                .map_err(|error| self.project.fail(vec![*error]))?
        };
        self.project.snapshot_file(path, format, &snapshot)
    }

    /// The files that the source names. It may be a stranger's, so they must stay in this folder.
    pub fn named_files(&mut self) -> Result<Vec<Output>> {
        let files = self.assembly.requested_files.iter();
        files.map(|file| Ok(self.named_file(file)?.within("."))).collect()
    }

    fn named_file(&mut self, file: &RequestedFile) -> Result<Output> {
        let path = path_of(file);
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Error::ExportOutside(file.span));
        }
        let output = if let Some(bytes) = file.bytes() {
            Output::new(path, bytes)
        } else if let Some(saved) = file.snapshot() {
            let named = Purpose::Snapshot.kind_of_name(&path).and_then(Kind::snapshot_format);
            let format = named.unwrap_or(snapshot::Format::Sna);
            self.project.remark_if(format != snapshot::Format::Sna, Remark::NotSna(file.span));
            self.has_made_loader = true;
            let snapshot = self.project.saved_snapshot(file, saved);
            self.project.snapshot_file(&path, format, &snapshot)?
        } else {
            let tape = self.requested_tape(file, &path)?;
            let destination = Destination::for_tape(&path).ok();
            if let Some(destination) = destination.filter(|it| it.kind != Kind::Bytes) {
                if self.assembly.dialect == Dialect::Sjasmplus && destination.kind != Kind::Tap {
                    self.project.remark(Remark::NotTap(file.span));
                }
                self.tape_file(&destination, &tape)?
            } else {
                // sjasmplus writes a TAP file, whatever it is called.
                let written = tape.write(Format::Tap);
                Output::new(
                    &path,
                    written.map_err(|why| Error::Unwritable(path.clone(), why))?.bytes,
                )
            }
        };
        Ok(self.append_if_asked(file, output))
    }

    fn tape_file(&mut self, destination: &Destination, tape: &Tape) -> Result<Output> {
        self.project.report(loading_warnings(
            tape,
            self.choice.setup.model,
            self.choice.setup.ram,
        ))?;
        self.project.tape_file(destination, tape)
    }

    /// A source adds only to the file that it names, and audio cannot be added to.
    fn append_if_asked(&mut self, file: &RequestedFile, output: Output) -> Output {
        let path = path_of(file);
        if !file.appends || normalize(output.path()) != path || output.bytes().is_none() {
            return output;
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        if file.is_tape() && self.project.files.list(folder).contains(&path) {
            self.project.remark(Remark::AddedToTape(&path));
        }
        output.appended()
    }

    fn requested_tape(&mut self, file: &RequestedFile, path: &Path) -> Result<Tape> {
        if file.pieces.iter().any(|piece| matches!(piece, Piece::Runnable { .. })) {
            self.prepare_loader()?;
        }
        let name = self.name_on_tape(path)?;
        let tape = exports::tape(self.assembly, file, self.choice.setup.model, &name);
        tape.map_err(|error| self.project.fail(vec![error.diagnostic(file)]))
    }

    /// States any guess at the machine that the loader is for.
    fn prepare_loader(&mut self) -> Result {
        self.project.check_pages(self.assembly, self.choice)?;
        self.project.report(package::code_warning(self.choice.setup.computer(), self.assembly))?;
        let model = self.choice.setup.model;
        let is_whole_image =
            family_of(model) != Family::Spectrum && self.assembly.origin < default_origin(model);
        self.has_made_loader |= !is_whole_image;
        self.project.adopt(self.choice, self.source, Kind::Assembly);
        self.choice.guess = None;
        Ok(())
    }

    fn name_on_tape(&self, path: &Path) -> Result<Vec<u8>> {
        let charset = self.choice.setup.model.charset();
        Ok(self
            .name
            .map_or_else(|| Ok(name_from_path(charset, path)), |name| name_codes(charset, name))?)
    }
}

fn path_of(file: &RequestedFile) -> PathBuf {
    beside(Path::new(""), &file.path)
}
