//! Compiles the BASIC in a source, on a tape or in a recipe.

use crate::choice::Clues;
use crate::input::Input;
use crate::remark::Remark;
use crate::{BasicReading, Destination, Error, Output, Project, Result, Wishes};
use std::path::{Path, PathBuf};
use zxforge_basic::program_address;
use zxforge_build::{Built, Compiling, Part, compiled_for, salvaged_programs};
use zxforge_compile::Compiled;
use zxforge_media::{Kind, Purpose};
use zxforge_model::Model;
use zxtape::Tape;

/// How to compile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// The machine, unless the input or the output says, and its RAM.
    pub wishes: Wishes,
    /// How a source is read.
    pub reading: BasicReading,
    /// Lines that are to be started no more than so many times a second.
    pub paces: Vec<(u16, f64)>,
    /// The line at which to start any program that has no autostart, with its saved variables.
    pub autostart: Option<u16>,
    /// Where to write the Z80 source too. A second program's has `-2` after its stem, and so on.
    pub assembly: Option<PathBuf>,
}

/// What compiling gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompiledFiles {
    /// The image.
    pub image: Output,
    /// The Z80 source of each program, if that was asked for.
    pub assembly: Vec<Output>,
    /// What the compiler made of each program, and why.
    pub explanation: String,
}

impl Wishes {
    /// Compiled code is for the machine that is asked for, whichever a recipe names.
    pub(crate) fn compiling(self, everything: bool) -> Compiling {
        let mut compiling = Compiling::default();
        (compiling.everything, compiling.model, compiling.ram) = (everything, self.model, self.ram);
        compiling
    }
}

/// What to call the machine of a compiled program, which does not say which Spectrum it is for.
pub(crate) fn machine_of_compiled(model: Model) -> String {
    if model == Model::Zx48 { "Spectrum".into() } else { model.to_string() }
}

pub(crate) fn has_basic_to_compile(tape: &Tape) -> bool {
    salvaged_programs(tape).iter().any(|(program, _)| compiled_for(&program.bytes).is_none())
}

/// The machine of each compiled program on a tape.
pub(crate) fn compiled_machines(tape: &Tape) -> impl Iterator<Item = Model> {
    salvaged_programs(tape).into_iter().filter_map(|(program, _)| compiled_for(&program.bytes))
}

/// The first of those that is not `model` or its like.
pub(crate) fn compiled_for_another(tape: &Tape, model: Model) -> Option<Model> {
    compiled_machines(tape).find(|&it| program_address(it) != program_address(model))
}

impl Project<'_> {
    /// Makes any image that a recipe can, with every BASIC program compiled.
    pub fn compile(
        &mut self,
        path: &Path,
        to: &Path,
        options: &CompileOptions,
    ) -> Result<CompiledFiles> {
        let destination = Destination::new(to, Purpose::WriteBuilt)?;
        let input = self.input(path, Purpose::Compile)?;
        let mut compiling = options.wishes.compiling(true);
        compiling.paces.clone_from(&options.paces);
        compiling.autostart = options.autostart;
        let is_source = matches!(input.kind, Kind::Basic | Kind::UnknownText);
        for option in options.reading.given().filter(|_| !is_source) {
            self.remark(Remark::OptionIsIdle { option, path, kind: input.kind });
        }
        let built = match input.kind {
            _ if is_source => self.compile_source(input, &destination, options, &compiling)?,
            Kind::Recipe => {
                let built = self.recipe_to(input, Some(to), &compiling)?;
                options.wishes.choose(path, Clues::of_recipe(&built))?;
                built
            }
            _ => self.compile_tape(&input, &destination, options.wishes, &compiling)?,
        };
        let programs = programs_of(&built);
        if programs.is_empty() {
            return Err(Error::NothingToCompile(path.to_owned()));
        }
        self.messages.extend(built.loading_warnings());
        if destination.kind.is_tape() {
            destination.check_for(built.model)?;
        }
        let image = self.built_file(&destination, &built)?;
        let assembly = options.assembly.iter().flat_map(|path| {
            let file = |(place, (_, compiled)): (usize, &(&str, &Compiled))| {
                Output::new(numbered(path, place), compiled.source.clone())
            };
            (1..).zip(&programs).map(file).collect::<Vec<_>>()
        });
        Ok(CompiledFiles { image, assembly: assembly.collect(), explanation: explain(&programs) })
    }

    fn compile_source(
        &mut self,
        input: Input,
        destination: &Destination,
        options: &CompileOptions,
        compiling: &Compiling,
    ) -> Result<Built> {
        let (path, to) = (input.path, &destination.path);
        let file = self.basic_text_of(input);
        let choice = self.machine_for_basic(file, options.wishes, destination.family())?;
        let computer = choice.setup.computer();
        // Compiled code runs on one machine only.
        if choice.guess.is_some() {
            return Err(Error::UnknownMachine { path: path.to_owned(), likely: Some(computer) });
        }
        let program = self.program(file, computer, &options.reading)?;
        if program.lines.is_empty() {
            return Err(Error::NoProgram(path.to_owned()));
        }
        let built = self.builder().compile_program(program, to, Some(to), compiling);
        self.take_built(built)
    }

    fn compile_tape(
        &mut self,
        input: &Input,
        destination: &Destination,
        wishes: Wishes,
        compiling: &Compiling,
    ) -> Result<Built> {
        let path = input.source();
        let mut image = self.image(input)?;
        self.report([std::mem::take(&mut image.problems), image.checksum_problems()].concat())?;
        if salvaged_programs(&image.tape).is_empty() {
            return Err(Error::NoProgram(path.to_owned()));
        } else if !has_basic_to_compile(&image.tape) {
            return Err(Error::CompiledAlready(path.to_owned()));
        }
        let choice = wishes.choose_for_tape(path, &image)?;
        let computer = self.adopt(choice, path, input.kind).computer();
        let output = Some(destination.path.as_path());
        let built = self.builder().compile_tape(&image.tape, computer, path, output, compiling);
        self.take_built(built)
    }
}

/// The name of each compiled program, and its code as it is in the image.
fn programs_of(built: &Built) -> Vec<(&str, &Compiled)> {
    let compiled = built.parts.iter().enumerate().filter_map(|(index, part)| {
        let Part::Basic { name, .. } = part else { return None };
        let last = built.compilations().iter().rfind(|it| it.part == index)?;
        Some((name.as_str(), &*last.compiled))
    });
    compiled.collect()
}

fn numbered(path: &Path, place: usize) -> PathBuf {
    if place == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{place}"));
    name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
    path.with_file_name(name)
}

fn explain(programs: &[(&str, &Compiled)]) -> String {
    let each = programs.iter().map(|(name, compiled)| {
        let heading = (programs.len() > 1).then(|| format!("Program \"{name}\"\n\n"));
        heading.unwrap_or_default() + compiled.explanation.trim_end() + "\n"
    });
    each.collect::<Vec<_>>().join("\n")
}
