//! Writes the code in the form that was asked for: bare, wrapped for tape, or as the source says.

use crate::job::{Job, Outcome};
use crate::outputs::Outputs;
use crate::tapes;
use std::path::{Component, Path};
use zxforge_asm::{Assembly, Content, Export, TapeFile};
use zxforge_build::{name_codes, name_from_path, package};
use zxforge_model::Model;
use zxforge_source::{Diagnostic, normalize};
use zxtape::{Block, FileKind, Header, Tape, wav};

pub struct Exporter<'e> {
    pub job: &'e Job,
    pub outputs: &'e mut Outputs,
    pub assembly: &'e Assembly,
    pub model: Model,
    /// The name on tape, if it is not to be the file's.
    pub name: Option<&'e str>,
}

impl Exporter<'_> {
    pub fn raw(&mut self, path: &Path) -> Outcome {
        let Assembly { bytes, exports, .. } = self.assembly;
        if self.assembly.raw() != bytes {
            let warning = "as in sjasmplus, the bytes are in source order, and `org` leaves no gap";
            self.job.report([Diagnostic::warning(warning)])?;
        } else if bytes.is_empty() && exports.is_empty() {
            self.job.report([Diagnostic::warning("the source makes no bytes")])?;
        }
        self.outputs.add(path, self.assembly.raw())
    }

    /// The tape that the source lays out for itself, or else the code with BASIC that runs it.
    pub fn tape(&mut self, path: &Path) -> Outcome {
        let own: Vec<_> = self.assembly.exports.iter().filter(|export| is_tape(export)).collect();
        let is_namesake =
            |export: &&Export| Path::new(&export.path).file_stem() == path.file_stem();
        let tape = match own.iter().copied().find(is_namesake).or(own.first().copied()) {
            Some(export) => {
                if own.len() > 1 {
                    let note =
                        Diagnostic::note("the source makes several tapes, and this one is written");
                    self.job.report([note
                        .at(export.span)
                        .with_hint("without `-o`, all of them are")])?;
                }
                self.tape_of(export, path)?
            }
            None => self.wrapped(self.assembly, path)?,
        };
        tapes::add(self.job, self.outputs, path, &tape, wav::Settings::default())
    }

    /// The files that the source names. It may be a stranger's, so they must stay in this folder.
    pub fn named_files(&mut self) -> Outcome {
        for export in &self.assembly.exports {
            let path = normalize(Path::new(&export.path.replace('\\', "/")));
            if !path.components().all(|part| matches!(part, Component::Normal(_))) {
                let error = Diagnostic::error("a source can write only inside the current folder");
                return Err(error.at(export.span).with_hint("name the file with `-o`").into());
            }
            if is_tape(export) {
                let tape = self.tape_of(export, &path)?;
                tapes::add(self.job, self.outputs, &path, &tape, wav::Settings::default())?;
            } else {
                let parts = export.contents.iter().filter_map(Content::as_bytes);
                self.outputs.add(&path, &parts.collect::<Vec<_>>().concat())?;
            }
        }
        Ok(())
    }

    fn tape_of(&self, export: &Export, path: &Path) -> Outcome<Tape> {
        let refusal =
            |why: &str| Diagnostic::error(format!("cannot make this tape: {why}")).at(export.span);
        let mut blocks = Vec::new();
        for content in &export.contents {
            match content {
                Content::Bytes(_) => {
                    return Err(refusal("the source writes bare bytes to it too").into());
                }
                Content::Block { flag, data } => blocks.push(Block::spectrum(*flag, data)),
                Content::File(file) => {
                    let header =
                        header_of(file).ok_or_else(|| refusal("a file is over 65535 bytes"))?;
                    blocks.extend(header.with_data(&file.data));
                }
                Content::Program { entry } => {
                    let mut entered = self.assembly.clone();
                    entered.entry = entry.or(entered.entry);
                    blocks.extend(self.wrapped(&entered, path)?.blocks);
                }
            }
        }
        Ok(Tape::from_iter(blocks))
    }

    fn wrapped(&self, assembly: &Assembly, path: &Path) -> Outcome<Tape> {
        let charset = self.model.charset();
        let name = match self.name {
            Some(name) => name_codes(charset, name).map_err(Diagnostic::error)?,
            None => name_from_path(charset, path),
        };
        Ok(package::code(self.model, assembly, &name).map_err(Diagnostic::from)?)
    }
}

fn is_tape(export: &Export) -> bool {
    export.contents.iter().any(|content| content.as_bytes().is_none())
}

fn header_of(file: &TapeFile) -> Option<Header> {
    let kind = *FileKind::ALL.get(usize::from(file.kind))?;
    Some(Header::new(kind, &file.name, file.data.len().try_into().ok()?, file.parameters))
}
