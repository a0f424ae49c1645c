//! Checks that a Spectrum's or TS2068's files fit in memory together.
//!
//! A tape is a run of *stages*: a program and the code that follows it. A stage may load over
//! whatever an earlier one left, but it inherits that one's RAMTOP.

use crate::problem::{Obstacle, Problem};
use crate::spectrum::File;
use crate::statements::ramtops;
use crate::target::{MEMORY_END, RAM_START, SCREEN, SYSTEM_VARIABLES, Target, USUAL_RAMTOP};
use std::ops::Range;
use zxforge_basic::program_address;
use zxforge_model::Model;
use zxforge_source::Diagnostic;

/// How deep the stack goes under RAMTOP while the ROM loads, with an interrupt on top.
const STACK_DEPTH: usize = 64;
/// The edit line and the two headers that LOAD keeps after the variables.
const WORKSPACE: usize = 40;

pub(crate) struct Stage<'a> {
    pub first: &'a File<'a>,
    pub program: Option<&'a File<'a>>,
    pub code: Vec<&'a File<'a>>,
    /// What RAMTOP may be while the code loads. There are none if that cannot be known.
    pub ramtops: Vec<u16>,
}

/// Groups files. `ramtop` overrules the programs' own.
pub(crate) fn stages<'a>(files: &[&'a File<'a>], ramtop: Option<u16>) -> Vec<Stage<'a>> {
    let mut inherited = vec![ramtop.unwrap_or(USUAL_RAMTOP)];
    let stages = files.chunk_by(|_, next| !next.is_program()).map(|files| {
        let program = Some(files[0]).filter(|file| file.is_program());
        let own = program.map(|program| ramtops(program.lines())).unwrap_or_default();
        if !own.is_empty() && ramtop.is_none() {
            inherited = own.into_iter().collect::<Option<_>>().unwrap_or_default();
        }
        let code = files.iter().copied().filter(|file| !file.is_program() && file.is_placed);
        Stage { first: files[0], program, code: code.collect(), ramtops: inherited.clone() }
    });
    stages.collect()
}

pub(crate) fn stack(ramtop: u16) -> Range<usize> {
    usize::from(ramtop).saturating_sub(STACK_DEPTH)..usize::from(ramtop) + 1
}

pub(crate) fn overlaps(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

impl Stage<'_> {
    pub fn check(&self, model: Model) -> Vec<Diagnostic> {
        let checked = (0..self.code.len()).filter(|&index| !self.code[index].entry.unchecked);
        let code = checked.filter_map(|index| self.check_code(model, index));
        self.check_program(model).into_iter().chain(code).collect()
    }

    /// The program, its variables, and what the ROM keeps just after them.
    pub fn program_place(&self, model: Model) -> Range<usize> {
        let start = usize::from(program_address(model));
        start..start + self.program.map_or(0, |program| program.data.len()) + WORKSPACE
    }

    fn check_program(&self, model: Model) -> Option<Diagnostic> {
        let program = self.program.filter(|program| !program.entry.unchecked)?;
        let end = self.program_place(model).end;
        let ramtop = self.ramtops.iter().copied().max().unwrap_or(u16::MAX);
        let problem = Problem::OverRamtop { end: end - WORKSPACE, ramtop };
        (end > stack(ramtop).start).then(|| problem.at(program.entry.span))
    }

    fn check_code(&self, model: Model, index: usize) -> Option<Diagnostic> {
        let file = self.code[index];
        let place = file.place();
        let mut obstacles = vec![
            (Obstacle::Rom, 0..RAM_START, None),
            (Obstacle::End, MEMORY_END..MEMORY_END + 1, None),
        ];
        // With no program, the user makes room by hand.
        if let Some(program) = self.program {
            let basic = self.program_place(model);
            obstacles.push((Obstacle::System, SYSTEM_VARIABLES..basic.start, None));
            obstacles.push((Obstacle::Program, basic, Some(program)));
            let stacks = || self.ramtops.iter().map(|&ramtop| stack(ramtop));
            if Target::of(model).stack_follows_ramtop
                && stacks().all(|stack| overlaps(&stack, &place))
            {
                obstacles.extend(stacks().map(|stack| (Obstacle::Stack, stack, None)));
            }
        }
        // One picture may well follow another.
        let earlier = self.code[..index].iter().filter(|_| place.end > SCREEN.end);
        obstacles.extend(
            earlier.map(|&other| (Obstacle::File(other.name()), other.place(), Some(other))),
        );
        let (what, other, owner) =
            obstacles.into_iter().find(|(_, other, _)| overlaps(other, &place))?;
        let error = Problem::Overlap { name: file.name(), place, what, other }.at(file.entry.span);
        Some(
            owner.into_iter().fold(error, |error, owner| {
                error.with_related(owner.entry.span, "that is this file")
            }),
        )
    }
}
