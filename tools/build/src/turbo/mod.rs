//! Turbo tapes. Each program and its code become a small program at the ROM's speed, which holds
//! the loader of `z80/turbo.asm`, and then fast blocks of ZX0. A ZX81 has a loader of its own.

mod loader;
mod pack;
mod plan;
mod signal;
mod zx81;

pub(crate) use pack::Packer;
pub(crate) use signal::Speed;
pub(crate) use zx81::Zx81Turbo;

use crate::layout::{Stage, overlaps};
use crate::loads;
use crate::package::PackageError;
use crate::problem::Problem;
use crate::spectrum::File;
use crate::target::{MEMORY_END, RAM_START, SYSTEM_VARIABLES, Target, USUAL_RAMTOP};
use loader::Loader;
use plan::{Piece, Plan};
use std::ops::{Range, RangeInclusive};
use zxforge_basic::{Ramtops, program_address};
use zxforge_model::Model;
use zxforge_source::Diagnostic;
use zxtape::{Block, Header};

/// Where the loader makes the stack, on the machines that keep it under RAMTOP.
fn stack(ramtop: u16) -> Range<usize> {
    machines().find_map(|model| Ramtops::stack_under(model, ramtop)).unwrap_or_default()
}

/// The machines that can load a turbo tape.
fn machines() -> impl Iterator<Item = Model> {
    Model::ALL.into_iter().filter(|&model| Target::of(model).zx8x.is_none())
}

/// A recipe's `[turbo]`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub speed: Speed,
    pub ramtop: Option<u16>,
    /// If it is not given, they are skipped with a note.
    pub skip_loads: Option<bool>,
}

/// Makes the stages of one tape, in order.
pub(crate) struct Turbo<'a> {
    model: Model,
    settings: Settings,
    packer: Packer<'a>,
    /// What earlier stages have left in memory, and may still want.
    left: Vec<Range<usize>>,
    ramtop: u16,
}

impl<'a> Turbo<'a> {
    pub fn new(model: Model, settings: Settings, packer: Packer<'a>) -> Self {
        Self { model, settings, packer, left: Vec::new(), ramtop: USUAL_RAMTOP }
    }

    /// Keeps the loader from working in some memory.
    pub fn keep(&mut self, place: Range<usize>) {
        self.left.push(place);
    }

    pub fn stage(
        &mut self,
        stage: &Stage,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Block>, Problem> {
        let program = self.program(stage, notes)?;
        self.ramtop = self.choose_ramtop(stage);
        let own = usize::from(program_address(self.model));
        let anywhere = machines()
            .map(|model| usize::from(program_address(model)))
            .fold(own..=own, |all, its| its.min(*all.start())..=its.max(*all.end()));
        // One tape serves both machines if there is room, and only its own if not.
        let (plan, prog) = [anywhere, own..=own]
            .into_iter()
            .find_map(|prog| Some((self.plan(stage, &program, &prog)?, prog)))
            .ok_or(Problem::NoRoomForLoader)?;
        if plan.transfers.is_empty() {
            return Err(PackageError::Empty.into());
        }
        self.left.extend(stage.code.iter().map(|file| file.place()));
        let loader = Loader {
            speed: self.settings.speed,
            prog,
            ramtop: self.ramtop,
            program: stage.program.map(|file| file.header),
        };
        let basic = loader.program(self.model, &plan);
        let header = Header::program(&stage.first.header.name, basic.len() as u16, Some(1));
        let fast = self.settings.speed.blocks(&plan.transfers);
        Ok(self.settings.speed.loader_blocks(header, &basic).into_iter().chain(fast).collect())
    }

    /// The program and its variables, as they are to be loaded.
    fn program(&self, stage: &Stage, notes: &mut Vec<Diagnostic>) -> Result<Vec<u8>, Problem> {
        let Some(program @ File { tree: Some(tree), .. }) = stage.program else {
            return Ok(Vec::new());
        };
        if self.settings.skip_loads == Some(false) {
            return Ok(program.data.clone());
        }
        let (data, lines) = loads::skip(program, tree, &stage.code)?;
        if self.settings.skip_loads.is_none() {
            let note = |line| Problem::LoadSkipped(line).at(program.entry.span);
            notes.extend(lines.into_iter().map(note));
        }
        Ok(data)
    }

    /// The program's own RAMTOP, or else one that takes the stack out of the code's way.
    fn choose_ramtop(&self, stage: &Stage) -> u16 {
        let places = || stage.code.iter().map(|file| file.place());
        let has_room = |ramtop: u16| {
            let own = Ramtops::stack_under(self.model, ramtop).unwrap_or_default();
            !places().any(|place| overlaps(&place, &own))
                && stack(ramtop).start >= stage.program_place(self.model).end
        };
        let lowest =
            places().map(|place| place.start).filter(|&start| start > SYSTEM_VARIABLES).min();
        let under_code = lowest.map(|start| start as u16 - 1);
        let mut choices =
            stage.ramtops.values().iter().copied().chain([self.ramtop]).chain(under_code);
        choices.find(|&ramtop| has_room(ramtop)).unwrap_or(self.ramtop)
    }

    /// A plan that holds wherever in `prog` the machine keeps its program.
    fn plan(
        &self,
        stage: &Stage,
        program: &[u8],
        prog: &RangeInclusive<usize>,
    ) -> Option<Plan<'a>> {
        let place = *prog.start()..prog.end() + stage.program_place(self.model).len();
        let code: Vec<_> = stage
            .code
            .iter()
            .map(|file| Piece { address: file.place().start, bytes: &file.data })
            .collect();
        let mut fixed = vec![0..RAM_START, SYSTEM_VARIABLES..place.end, MEMORY_END..usize::MAX];
        let is_movable = prog.start() != prog.end();
        if is_movable || Ramtops::stack_under(self.model, self.ramtop).is_some() {
            fixed.push(stack(self.ramtop));
        }
        let hits = |wanted: &Range<usize>| fixed.iter().any(|fixed| overlaps(fixed, wanted));
        if code.iter().any(|piece| hits(&piece.place())) || place.end > stack(self.ramtop).start {
            return None;
        }
        let graphics = usize::from(USUAL_RAMTOP) + 1..MEMORY_END;
        let taken =
            [0..*prog.end(), stack(self.ramtop), graphics].into_iter().chain(self.left.clone());
        let mut plan = Plan::new(taken.collect(), self.ramtop, self.packer);
        // The code, the program and a stash may each be cut in two.
        let most_blocks = 2 * (code.len() + 2);
        plan.send_code(&code, &place, Loader::size(most_blocks)?)?;
        if is_movable {
            plan.send_movable(program, place)?;
        } else {
            plan.send(Piece { address: place.start, bytes: program });
        }
        Some(plan)
    }
}
