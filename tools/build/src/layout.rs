//! Checks that a Spectrum's or TS2068's files fit in memory together.
//!
//! A tape is a run of *stages*: a program and the code that follows it. A stage may load over
//! whatever an earlier one left, but it inherits that one's RAMTOP.

use crate::problem::{Obstacle, Problem};
use crate::spectrum::File;
use crate::target::{MEMORY_END, RAM_START, SCREEN, system_start};
use crate::turbo;
use std::collections::BTreeMap;
use std::ops::Range;
use zxforge_basic::{CodeFile, Ramtops, Surroundings, program_address};
use zxforge_model::{Computer, Model};
use zxforge_source::Diagnostic;

/// The edit line and the two headers that LOAD keeps after the variables.
const WORKSPACE: usize = 40;

pub(crate) struct Stage<'a> {
    pub first: &'a File<'a>,
    pub program: Option<&'a File<'a>>,
    pub code: Vec<&'a File<'a>>,
    /// What the program finds when it is loaded.
    pub surroundings: Surroundings,
    /// What RAMTOP may be while the code loads.
    pub ramtops: Ramtops,
}

/// Groups files. A turbo loader's RAMTOP overrules the programs' own.
pub(crate) fn stages<'a>(
    files: &[&'a File<'a>],
    model: Model,
    turbo: Option<turbo::Settings>,
) -> Vec<Stage<'a>> {
    let fixed = turbo.and_then(|turbo| turbo.ramtop).map(Ramtops::only);
    let mut ramtops = Ramtops::at_power_on(model, model.usual_ram());
    let stages = files.chunk_by(|_, next| !next.is_program()).map(|files| {
        let program = Some(files[0]).filter(|file| file.is_program());
        let code = files.iter().copied().filter(|file| !file.is_program() && file.is_placed);
        let code: Vec<_> = code.collect();

        let mut surroundings = Surroundings::default();
        surroundings.skips_loads = turbo.is_some_and(|turbo| turbo.skip_loads != Some(false));
        // A turbo loader moves RAMTOP before it loads the program.
        surroundings.ramtops =
            Some(if turbo.is_some() { Ramtops::UNKNOWN } else { ramtops.clone() });
        surroundings.code =
            code.iter().filter(|it| !it.entry.unchecked).map(|it| code_file(it)).collect();
        if let Some(program) = program {
            surroundings.variables = program.variables().to_vec();
            surroundings.autostart = program.autostart();
            surroundings.compiled_length = program.compiled_length();
        }
        let own = program.and_then(|program| program.tree.as_ref()).map(|tree| ramtops.after(tree));
        ramtops = fixed.clone().or(own).unwrap_or(ramtops.clone());
        Stage { first: files[0], program, code, surroundings, ramtops: ramtops.clone() }
    });
    stages.collect()
}

fn code_file(file: &File) -> CodeFile {
    CodeFile { name: file.name(), address: file.header.parameters[0], length: file.data.len() }
}

pub(crate) fn overlaps(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

impl<'a> Stage<'a> {
    pub fn check(&self, computer: Computer) -> Vec<Diagnostic> {
        let mut errors = Vec::from_iter(self.check_program(computer.model()));
        let mut loaded = Loaded::default();
        for &file in &self.code {
            if !file.entry.unchecked {
                errors.extend(self.check_code(computer, file, &loaded));
            }
            loaded.add(file);
        }
        errors
    }

    /// The program, its variables, and what the ROM keeps just after them.
    pub fn program_place(&self, model: Model) -> Range<usize> {
        let start = usize::from(program_address(model));
        start..start + self.program.map_or(0, |program| program.data.len()) + WORKSPACE
    }

    fn check_program(&self, model: Model) -> Option<Diagnostic> {
        let program = self.program.filter(|program| !program.entry.unchecked)?;
        let (tree, found) = (program.tree.as_ref()?, self.surroundings.ramtops.as_ref()?);
        let ramtop = found
            .too_low_to_load(tree, &self.surroundings)
            .or_else(|| self.ramtops.too_low_to_set(tree, &self.surroundings))?;
        let end = self.program_place(model).end - WORKSPACE;
        let problem = match program.compiled_length() {
            Some(length) => {
                Problem::CompiledOverRamtop { length, original: tree.bytes().len(), end, ramtop }
            }
            None => Problem::OverRamtop { end, ramtop },
        };
        Some(problem.at(program.entry.span))
    }

    fn check_code(
        &self,
        computer: Computer,
        file: &File,
        loaded: &Loaded<'a>,
    ) -> Option<Diagnostic> {
        let (model, place) = (computer.model(), file.place());
        let mut obstacles = vec![
            (Obstacle::Rom, 0..RAM_START, None),
            (Obstacle::End, MEMORY_END..MEMORY_END + 1, None),
        ];
        // With no program, the user makes room by hand.
        if let Some(program) = self.program {
            let basic = self.program_place(model);
            obstacles.push((Obstacle::System, system_start(computer)..basic.start, None));
            let what = program.compiled_length().map_or(Obstacle::Program, Obstacle::Compiled);
            obstacles.push((what, basic, Some(program)));
            let stack = self.ramtops.stack_hit_by(model, &place);
            obstacles.extend(stack.map(|stack| (Obstacle::Stack, stack, None)));
        }
        // One picture may well follow another.
        let earlier = loaded.in_the_way_of(&place).filter(|_| place.end > SCREEN.end);
        obstacles.extend(
            earlier.map(|other| (Obstacle::File(other.name()), other.place(), Some(other))),
        );
        let (what, other, owner) =
            obstacles.into_iter().find(|(_, other, _)| overlaps(other, &place))?;
        let owner = owner.map(|owner| owner.entry.span);
        Some(Problem::Overlap { name: file.name(), place, what, other, owner }.at(file.entry.span))
    }
}

/// The code that a stage has loaded so far, by its address. No file lies wholly inside another.
#[derive(Default)]
struct Loaded<'a>(BTreeMap<usize, &'a File<'a>>);

impl<'a> Loaded<'a> {
    fn add(&mut self, file: &'a File<'a>) {
        let place = file.place();
        let before = self.0.range(..=place.start).next_back();
        if place.is_empty() || before.is_some_and(|(_, other)| other.place().end >= place.end) {
            return;
        }
        while let Some((&start, other)) = self.0.range(place.start..).next()
            && other.place().end <= place.end
        {
            self.0.remove(&start);
        }
        self.0.insert(place.start, file);
    }

    fn in_the_way_of(&self, place: &Range<usize>) -> Option<&'a File<'a>> {
        let (_, &last) = self.0.range(..place.end).next_back()?;
        overlaps(&last.place(), place).then_some(last)
    }
}
