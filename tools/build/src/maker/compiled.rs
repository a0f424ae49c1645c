//! A recipe's programs that are compiled. Each becomes other bytes with another autostart.

use super::basic::holds;
use super::{Item, Maker};
use crate::compiling::LEAST_RAM;
use crate::layout::overlaps;
use crate::problem::Problem;
use crate::recipe::{Content, Entry};
use crate::spectrum::{self, File, Original};
use crate::{Compilation, Part, compiled_for, family_of, loads, zx8x};
use std::sync::Arc;
use zxforge_basic::syntax::{Statement, StatementKind, TapeContents, Tree};
use zxforge_basic::{Program, Surroundings, analyse_stored};
use zxforge_compile::{Compiled, Options};
use zxforge_model::Computer;
use zxforge_source::Diagnostic;
use zxtape::{Family, MemoryImage};

impl<'a> Maker<'a, '_> {
    fn wants_compiling(&self, entry: &Entry) -> bool {
        let Content::Basic(source) = &entry.content else { return false };
        source.compile.as_ref().map_or(self.compiling.everything, |compile| compile.value)
    }

    /// The machine that is to load the tape.
    pub(super) fn runner(&self) -> Computer {
        let (own, asked) = (self.recipe.model, self.compiling);
        match asked.model.filter(|&model| family_of(model) == family_of(own)) {
            Some(model) if model != own => Computer::of(model, asked.ram),
            _ => Computer::of(own, asked.ram.or(self.recipe.ram)),
        }
    }

    /// A TS1000 is usually taken to have only its own 2K.
    pub(super) fn choose_ram(&mut self) {
        if self.target().family == Family::Zx81
            && self.recipe.entries.iter().any(|entry| self.wants_compiling(entry))
        {
            self.built.ram = self.compiling.ram.or(self.recipe.ram).or(Some(LEAST_RAM));
        }
    }

    /// Whether an entry's program is to be compiled, unless that is asked for and cannot be.
    pub(super) fn is_to_compile(&mut self, entry: &Entry, program: &[u8]) -> Option<bool> {
        let (model, ram) = (self.runner().model(), self.ram());
        let is_stated = matches!(&entry.content, Content::Basic(it) if it.compile.is_some());
        let problem = match self.target().family {
            _ if !self.wants_compiling(entry) => return Some(false),
            Family::Zx80 => Problem::NoCompiler(model),
            Family::Zx81 if ram < LEAST_RAM => Problem::TooLittleRam(ram, model),
            _ if entry.residence.is_some() => Problem::CompiledResident,
            _ if compiled_for(program).is_none() => return Some(true),
            _ if is_stated => Problem::CompiledAlready(self.name(entry)),
            _ => return Some(false),
        };
        self.refuse(problem, entry.span)
    }

    /// Compiles the program in a ZX81's memory, which is the next of the parts.
    pub(super) fn compile_image(
        &mut self,
        index: usize,
        program: &Program,
        autostart: Option<u16>,
        image: &mut MemoryImage,
    ) -> Option<()> {
        let entry = &self.recipe.entries[index];
        if image.start().is_some() && entry.memory.system.contains_key("NXTLIN") {
            return self.refuse(Problem::StartsOutsideLines(self.name(entry)), entry.span);
        }
        let tree = program.tree();
        let variables = image.variables.split_last().map_or(&[][..], |(_end, rest)| rest);
        let options = self.options(&tree, autostart, variables);
        let compiled = self.compile(index, self.built.parts.len(), &tree, &options)?;
        zx8x::replace_program(image, &compiled);
        let placed = &mut self.built.programs.last_mut()?.surroundings;
        placed.compiled_length = Some(compiled.bytes.len());
        Some(())
    }

    /// Compiles a Spectrum's or a TS2068's programs, now that the code around them is known.
    pub(super) fn compile_files(&mut self, mut items: Vec<Item<'a>>) -> Option<Vec<Item<'a>>> {
        let parts = self.built.parts.iter().enumerate();
        let parts: Vec<_> =
            parts.filter(|(_, it)| matches!(it, Part::Basic { .. })).map(|(at, _)| at).collect();
        let programs = (0..items.len()).filter(|&at| file_of(&items[at]).is_some_and(has_tree));
        let programs: Vec<_> = programs.collect();
        let (mut blocks, mut is_sound) = (Vec::new(), true);
        for (place, (&index, part)) in programs.iter().zip(parts).enumerate() {
            let end = programs.get(place + 1).copied().unwrap_or(items.len());
            let own = items[index + 1..end].iter().filter_map(file_of);
            let own = own.filter(|file| file.header.address().is_some() && file.is_ordinary());
            let program = file_of(&items[index])?;
            let (start, tree) = (program_start(self.runner()), program.tree.clone()?);
            // What an earlier program has loaded is still there, unless the original lay over it.
            blocks.retain(|it: &File| !overlaps(&it.place(), &(start..start + program.data.len())));
            blocks.extend(own.cloned());
            match self.is_to_compile(program.entry, tree.bytes()) {
                Some(true) => match self.compile_file(index, part, program, &blocks) {
                    Some(compiled) => items[index] = Item::File(compiled),
                    None => is_sound = false,
                },
                Some(false) => {}
                None => is_sound = false,
            }
            if !tree.statements().any(loads_program) {
                blocks.clear();
            }
        }
        is_sound.then_some(items)
    }

    fn compile_file(
        &mut self,
        index: usize,
        part: usize,
        program: &File<'a>,
        blocks: &[File],
    ) -> Option<File<'a>> {
        let tree = program.tree.as_ref()?;
        let mut options = self.options(tree, program.autostart(), program.variables());
        options.blocks =
            blocks.iter().map(|file| (file.header.parameters[0], file.data.clone())).collect();
        let compiled = self.compile(index, part, tree, &options)?;
        let original =
            Original { part, computer: self.runner(), options, skipped_loads: Vec::new() };
        self.file_of_compiled(program, &compiled, original)
    }

    /// The same files, with each compiled program made over if it is for another machine, or if a
    /// loader is to do the work of its LOADs.
    pub(super) fn compile_again<'f>(
        &mut self,
        files: &[&File<'f>],
        computer: Computer,
        skips_loads: bool,
    ) -> Option<Vec<File<'f>>> {
        let mut made = Vec::new();
        for stage in files.chunk_by(|_, next| !next.is_program()) {
            let code: Vec<_> = stage[1..].iter().copied().filter(|file| file.is_placed).collect();
            let skipped = if skips_loads { &code[..] } else { &[] };
            made.push(self.one_again(stage[0], computer, skipped)?);
            made.extend(stage[1..].iter().copied().cloned());
        }
        Some(made)
    }

    fn one_again<'f>(
        &mut self,
        program: &File<'f>,
        computer: Computer,
        loaded: &[&File],
    ) -> Option<File<'f>> {
        let (Some(original), Some(tree)) = (&program.original, &program.tree) else {
            return Some(program.clone());
        };
        let span = program.entry.span;
        let (lines, skipped_loads) =
            self.or_refuse(loads::lines_without(program, tree, loaded), span)?;
        if skipped_loads.is_empty() && computer == original.computer {
            return Some(program.clone());
        }
        // Its warnings have been given, with their places.
        let compiled =
            zxforge_compile::compile(&Tree::from_bytes(computer, &lines), &original.options);
        let placed = |error: Diagnostic| Diagnostic { span: error.span.or(Some(span)), ..error };
        let compiled = compiled
            .map_err(|errors| self.built.diagnostics.extend(errors.into_iter().map(placed)));
        let compiled = self.keep(original.part, compiled.ok()?);
        self.file_of_compiled(
            program,
            &compiled,
            Original { computer, skipped_loads, ..original.clone() },
        )
    }

    fn file_of_compiled<'f>(
        &mut self,
        program: &File<'f>,
        compiled: &Compiled,
        original: Original,
    ) -> Option<File<'f>> {
        let (entry, start) = (program.entry, Some(compiled.autostart));
        let data = [&compiled.bytes, program.variables()].concat();
        let header = spectrum::program_header(&entry.name, &data, compiled.bytes.len(), start);
        let header = self.or_refuse(header, entry.span)?;
        Some(File { header, data, original: Some(original), ..program.clone() })
    }

    fn options(&mut self, tree: &Tree, autostart: Option<u16>, variables: &[u8]) -> Options {
        let is_there = |&&(line, _): &&(u16, f64)| tree.lines().any(|it| it.number() == line);
        let asked = self.compiling.paces.iter().filter(is_there);
        // The last word on a line counts.
        let paces: std::collections::BTreeMap<_, _> =
            tree.paces().iter().chain(asked).copied().collect();
        let mut options = Options::default();
        let given = self.compiling.autostart.filter(|_| autostart.is_none());
        let given = given.filter(|&line| tree.lines().any(|it| it.number() >= line));
        self.has_given_autostart |= given.is_some();
        options.autostart = autostart.or(given);
        options.variables = variables.to_vec();
        options.ram = self.runner().fixed_ram().or(self.built.ram);
        options.paces = paces.into_iter().collect();
        options
    }

    /// Compiles the program of the entry `index`, and reports what the compiler says.
    fn compile(
        &mut self,
        index: usize,
        part: usize,
        tree: &Arc<Tree>,
        options: &Options,
    ) -> Option<Arc<Compiled>> {
        let entry = &self.recipe.entries[index];
        let tree = self.for_runner(entry, tree);
        let (compiled, said) = match zxforge_compile::compile(&tree, options) {
            Ok(mut compiled) => {
                let warnings = std::mem::take(&mut compiled.warnings);
                (Some(compiled), warnings)
            }
            Err(errors) => (None, errors),
        };
        let placed = |said: Diagnostic| Diagnostic { span: said.span.or(Some(entry.span)), ..said };
        self.built.diagnostics.extend(said.into_iter().map(placed));
        let (compiled, model) = (compiled?, self.recipe.model);
        if let Some(rem) =
            self.assemblies[index].as_ref().filter(|it| !holds(model, &compiled.bytes, it))
        {
            return self.refuse(Problem::RemMoved(rem.origin), entry.span);
        }
        Some(self.keep(part, compiled))
    }

    /// The same bytes as the machine that is to run them reads them.
    fn for_runner(&mut self, entry: &Entry, tree: &Arc<Tree>) -> Arc<Tree> {
        let runner = self.runner();
        if runner == tree.computer() {
            return tree.clone();
        }
        let mut surroundings = Surroundings::default();
        surroundings.ram = runner.fixed_ram();
        let name = format!("{} (on the {runner})", self.name(entry));
        analyse_stored(
            tree.bytes(),
            runner.model(),
            name.as_ref(),
            self.host.sources,
            &surroundings,
        )
        .tree
    }

    fn keep(&mut self, part: usize, compiled: Compiled) -> Arc<Compiled> {
        let compiled = Arc::new(compiled);
        self.built.compilations.push(Compilation { part, compiled: compiled.clone() });
        compiled
    }

    /// Refuses a pace or an autostart that was asked for and has gone to no program.
    pub(super) fn check_compiling(&mut self) {
        if let Some(line) = self.compiling.autostart.filter(|_| !self.has_given_autostart) {
            self.built.diagnostics.push(Problem::NothingToStart(line).into());
        }
        for &(line, _) in &self.compiling.paces {
            let has_it = |it: &Compilation| match &self.built.parts[it.part] {
                Part::Basic { program, .. } => program.lines.iter().any(|it| it.number == line),
                Part::Code { .. } => false,
            };
            if !self.built.compilations.iter().any(has_it) {
                self.built.diagnostics.push(Problem::NoLineToPace(line).into());
            }
        }
    }
}

fn program_start(computer: Computer) -> usize {
    zxforge_basic::program_address(computer.model()).into()
}

fn file_of<'i, 'a>(item: &'i Item<'a>) -> Option<&'i File<'a>> {
    if let Item::File(file) = item { Some(file) } else { None }
}

fn has_tree(file: &File) -> bool {
    file.tree.is_some()
}

fn loads_program(statement: Statement) -> bool {
    statement.command() == Some(zxforge_basic::syntax::Keyword::Load)
        && matches!(
            statement.kind(),
            StatementKind::Tape { contents: TapeContents::Program { .. }, .. }
        )
}
