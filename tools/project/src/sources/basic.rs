//! BASIC as text.

use crate::choice::{Choice, Clues};
use crate::remark::Remark;
use crate::{Destination, Error, Output, Project, Result, Wishes};
use std::path::{Path, PathBuf};
use zxforge_basic::{
    ImportOptions, Notation, Options, Program, Surroundings, declared_computer, guess_computer,
    loading_warnings,
};
use zxforge_build::{family_of, name_codes, name_from_path, package};
use zxforge_media::{Kind, Purpose};
use zxforge_model::{Computer, Model};
use zxforge_source::FileId;
use zxtape::Family;

/// How a BASIC source is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BasicReading {
    /// How its graphics are written, unless it says.
    pub notation: Option<Notation>,
    /// The value of each `@NAME` that it does not define.
    pub symbols: Vec<(String, i64)>,
    /// The file whose bytes each `\{CODE NAME}` stands for.
    pub code: Vec<(String, PathBuf)>,
    /// Keeps a line that the editor would refuse, with a warning.
    pub lenient: bool,
}

impl BasicReading {
    /// The options that were given for it.
    pub(crate) fn given(&self) -> impl Iterator<Item = &'static str> + use<> {
        let options = [
            ("--notation", self.notation.is_some()),
            ("--set", !self.symbols.is_empty()),
            ("--code", !self.code.is_empty()),
            ("--lenient", self.lenient),
        ];
        options.into_iter().filter_map(|(option, is_given)| is_given.then_some(option))
    }
}

/// How to make a tape of BASIC.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TokenizeOptions {
    /// The machine, unless the source or the output says, and the RAM that it is to fit in.
    pub wishes: Wishes,
    /// The name on tape, if it is not to be the output's.
    pub name: Option<String>,
    /// Where it starts by itself.
    pub autostart: Autostart,
    /// How the source is read.
    pub reading: BasicReading,
}

/// Where a program starts by itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Autostart {
    /// Where its `#autostart` says, or else nowhere.
    #[default]
    AsDeclared,
    /// At its first line.
    FirstLine,
    /// At a line's number or label.
    At(String),
}

impl Project<'_> {
    /// Turns BASIC into a tape, or into its bare bytes.
    pub fn tokenize(
        &mut self,
        path: &Path,
        to: &Path,
        options: &TokenizeOptions,
    ) -> Result<Output> {
        let destination = Destination::for_tape(to)?;
        let (program, ram) = self.in_language(path, Purpose::Tokenize, |project, file| {
            let choice = project.machine_for_basic(file, options.wishes, destination.family())?;
            let computer = choice.setup.computer();
            // The machines store other bytes for one text, so a guess would be on the tape for good.
            if choice.guess.is_some() {
                return Err(Error::UnknownMachine {
                    path: path.to_owned(),
                    likely: Some(computer),
                });
            }
            destination.check_for(computer.model())?;
            Ok((project.program(file, computer, &options.reading)?, choice.setup.ram))
        })?;
        if program.bytes.is_empty() {
            self.remark(Remark::NoLines(path));
        }
        let mut surroundings = Surroundings::default();
        surroundings.ram = Some(ram);
        surroundings.autostart = options.autostart.line_in(&program)?;
        let warnings = loading_warnings(&program.tree(), &surroundings);
        let loses_name = options.name.is_some() && !destination.holds_names_for(program.model);
        self.remark_if(loses_name, Remark::NameIsIdle);
        if !destination.kind.is_tape() {
            let is_asked = !matches!(options.autostart, Autostart::AsDeclared);
            self.remark_if(is_asked, Remark::AutostartIsIdle);
            return self.report(warnings).map(|()| Output::new(to, program.bytes));
        }
        let name = name_on_tape(program.model, options.name.as_deref(), to)?;
        let tape = package::program(&program, &name, surroundings.autostart)?;
        self.report(warnings)?;
        self.tape_file(&destination, &tape)
    }

    /// Takes the listing out of a pasted page, and reports each change. A `computer` takes the place of
    /// the model in the options.
    pub fn import(
        &mut self,
        page: &Path,
        computer: Option<Computer>,
        options: ImportOptions,
    ) -> Result<String> {
        let model = options.model.or_else(|| Kind::machine_in_name(page));
        let computer = computer.or(model.map(Computer::from));
        self.in_language(page, Purpose::Import, |project, file| {
            let imported =
                zxforge_basic::import_for(computer, &project.sources[file].text, options);
            let imported = imported.map_err(|error| project.fail(vec![*error]))?;
            project.report(imported.diagnostics).map(|()| imported.text)
        })
    }

    /// The machine that a BASIC source is read for, where nothing but itself can say. It may be a guess.
    pub fn computer_of_basic(&self, file: FileId) -> Result<Computer> {
        Ok(self.machine_for_basic(file, Wishes::default(), None)?.setup.computer())
    }

    /// A source states its machine in a `#machine` line, or else by its extension.
    pub(crate) fn machine_for_basic(
        &self,
        file: FileId,
        wishes: Wishes,
        output: Option<Family>,
    ) -> Result<Choice> {
        let (path, text) = (&self.sources[file].path, &self.sources[file].text);
        let stated = Wishes::of(
            declared_computer(text).or_else(|| Kind::machine_in_name(path).map(Computer::from)),
        );
        let signs = || Some(guess_computer(text));
        wishes.choose(path, Clues { stated, family: None, output, signs: Some(&signs) })
    }

    /// Tokenizes a source, and reports what is wrong with it.
    pub(crate) fn program(
        &mut self,
        file: FileId,
        computer: Computer,
        reading: &BasicReading,
    ) -> Result<Program> {
        let options = self.basic_options(&Options::new(computer.model()), reading)?;
        let program =
            zxforge_basic::tokenize_for(computer, file, self.sources, &self.files, &options);
        self.report(program.diagnostics.iter().cloned()).map(|()| program)
    }

    pub(crate) fn basic_options(
        &mut self,
        base: &Options,
        reading: &BasicReading,
    ) -> Result<Options> {
        let blocks = reading.code.iter().map(|(name, path)| Ok((name.clone(), self.read(path)?)));
        Ok(Options {
            notation: reading.notation,
            symbols: reading.symbols.iter().cloned().collect(),
            blocks: blocks.collect::<Result<_>>()?,
            lenient: reading.lenient,
            ..*base
        })
    }
}

impl Autostart {
    fn line_in(&self, program: &Program) -> Result<Option<u16>> {
        match self {
            Self::AsDeclared => Ok(program.autostart),
            Self::FirstLine => Ok(program.lines.first().map(|line| line.number)),
            Self::At(line) => {
                program.line_number(line).map(Some).ok_or_else(|| Error::NoSuchLine(line.clone()))
            }
        }
    }
}

fn name_on_tape(model: Model, given: Option<&str>, output: &Path) -> Result<Vec<u8>> {
    Ok(match given {
        Some(name) => name_codes(model.charset(), name)?,
        // A .p holds no name, and the other formats take a ZX81's from the file.
        None if family_of(model) != Family::Spectrum => Vec::new(),
        None => name_from_path(model.charset(), output),
    })
}
