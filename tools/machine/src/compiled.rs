//! A compiled BASIC program, seen by the lines and variables that it was written with.
//!
//! The ROM knows only of the few lines that start the code. So a machine is told where each
//! statement's code begins, and while that program is in memory it speaks of those in their place.

use crate::board::Read;
use crate::{Event, Machine, Statement};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// A program changes its own numbers and operands, so it is in memory if this much of it is.
const PERCENT_UNCHANGED: usize = 75;
/// How the label of a DEF FN starts, which is among the library's but is the program's own.
const FUNCTION: &str = "fn_";

/// Whether code would be right if, as a site began, a name or an element of it were given a value.
type Admits = dyn Fn(usize, &str, bool, f64) -> bool + Send + Sync + RefUnwindSafe;

/// What a compiler knows of its work. Start from [`CompiledProgram::new`].
#[non_exhaustive]
pub struct CompiledProgram {
    /// What is in the program area.
    pub bytes: Vec<u8>,
    /// The lines that it was compiled from.
    pub original: Vec<u8>,
    /// The addresses of its code, its data and its library.
    pub code: Range<u16>,
    /// The room that it makes among its bytes when it is first started, to bring its code there.
    pub gap: Range<u16>,
    /// The code of each statement, in order. One that has none has the address of the next.
    pub sites: Vec<(Statement, Range<u16>)>,
    /// The name of each simple numeric variable, and the address of its five bytes.
    pub slots: Vec<(String, u16)>,
    /// The library's labels.
    pub routines: BTreeMap<u16, String>,
    /// The table in which the code keeps the places of the strings and arrays.
    pub descriptors: Option<u16>,
    /// Where the code goes on its way to any report, before it gives up its GO SUBs.
    pub exit: Option<u16>,
    admits: Box<Admits>,
}

impl fmt::Debug for CompiledProgram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("CompiledProgram").field("code", &self.code).finish_non_exhaustive()
    }
}

impl CompiledProgram {
    /// One with nothing in it yet. `admits` says whether the code would be right if, as the site of
    /// that index began, the variable or (if true) the array of that name were given that value.
    pub fn new(
        admits: impl Fn(usize, &str, bool, f64) -> bool + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self {
            bytes: Vec::new(),
            original: Vec::new(),
            code: 0..0,
            gap: 0..0,
            sites: Vec::new(),
            slots: Vec::new(),
            routines: BTreeMap::new(),
            descriptors: None,
            exit: None,
            admits: Box::new(admits),
        }
    }

    /// The routine of the library that holds an address, and where it starts.
    pub fn routine(&self, address: u16) -> Option<(u16, &str)> {
        let (&start, name) = self.routines.range(..=address).next_back()?;
        // What comes after the statements' code, before the next label, is theirs too.
        let is_among_statements =
            self.sites.first().is_some_and(|(_, first)| (start..=address).contains(&first.start));
        (self.code.contains(&address) && !is_among_statements).then_some((start, name))
    }

    /// The indexes of the sites that start at an address.
    fn sites_at(&self, address: u16) -> Range<usize> {
        let first = self.sites.partition_point(|(_, code)| code.start < address);
        first..first + self.sites[first..].iter().take_while(|it| it.1.start == address).count()
    }

    fn site_around(&self, address: u16) -> Option<usize> {
        let index = self.sites.partition_point(|(_, code)| code.start <= address).checked_sub(1)?;
        self.sites[index].1.contains(&address).then_some(index)
    }

    /// How many of its bytes a machine has, unless that is too few.
    fn likeness(&self, machine: &Machine) -> Option<usize> {
        let area = machine.program_area();
        let has_gap = area.len() > self.bytes.len();
        let memory =
            area.filter(|at| !(has_gap && self.gap.contains(at))).map(|at| machine.peek(at));
        let same = self.bytes.iter().zip(memory).filter(|&(&ours, its)| ours == its).count();
        (100 * same >= PERCENT_UNCHANGED * self.bytes.len()).then_some(same)
    }

    fn fills(&self, area: &Range<u16>) -> bool {
        let whole = self.bytes.len() + self.gap.len();
        [self.bytes.len(), whole].contains(&area.len())
            && usize::from(area.start) + whole == self.code.end.into()
    }
}

/// The compiled programs that a machine has been told of.
#[derive(Clone, Default)]
pub(crate) struct Repertoire {
    known: Arc<Vec<Arc<CompiledProgram>>>,
    /// The one that was in memory when BASIC last started a line.
    found: Option<Arc<CompiledProgram>>,
    /// The GO SUBs that it was in when it last stopped.
    last_gosubs: Vec<Statement>,
}

/// How far compiled code has got. It belongs with the CPU's registers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trail {
    /// The site that was passed last.
    last: Option<usize>,
    /// Whether more sites at its address have yet to be told of.
    has_more: bool,
}

impl Repertoire {
    pub fn site_addresses(&self) -> impl Iterator<Item = u16> {
        self.known.iter().flat_map(|program| program.sites.iter().map(|(_, code)| code.start))
    }
}

impl Machine {
    /// Tells it of a program that it holds or may yet load. Whenever that is in memory,
    /// [`Event::Line`], [`Machine::statement`] and [`Machine::gosubs`] are about the original's lines.
    pub fn know_compiled(&mut self, program: &Arc<CompiledProgram>) {
        if !self.repertoire.known.iter().any(|known| Arc::ptr_eq(known, program)) {
            Arc::make_mut(&mut self.repertoire.known).push(program.clone());
            self.stops
                .add_sites(program.sites.iter().map(|(_, code)| code.start).chain(program.exit));
            self.find_compiled();
        }
    }

    /// The compiled program that it holds, if it has been told of that.
    #[inline]
    pub fn compiled(&self) -> Option<&CompiledProgram> {
        // As it runs, it may point VARS elsewhere for a moment.
        let is_running = self.stops.progress.trail.last.is_some();
        self.repertoire.found.as_deref().filter(|it| is_running || it.fills(&self.program_area()))
    }

    /// Whether an address is in the code or the library of that program.
    #[inline]
    pub fn is_compiled_code(&self, address: u16) -> bool {
        self.repertoire.found.as_ref().is_some_and(|program| program.code.contains(&address))
            && self.compiled().is_some()
    }

    /// The program's lines: those in memory, or else those that it was compiled from.
    pub fn program_lines(&self) -> Vec<u8> {
        let area = self.program_area();
        self.compiled()
            .map_or_else(|| self.peek_bytes(area.start, area.len()), |it| it.original.clone())
    }

    /// Whether a variable, or an element of an array, can be given a value from outside. Compiled
    /// code may count on the values that the program itself could have given it by this statement,
    /// and by each GO SUB that is waiting.
    pub fn admits(&self, name: &str, is_array: bool, value: f64) -> bool {
        let Some(program) = self.compiled() else { return true };
        let waiting = self.is_running.then(|| self.gosub_sites(program)).into_iter().flatten();
        let mut sites = self.site(program).into_iter().chain(waiting);
        sites.all(|site| (program.admits)(site, name, is_array, value))
    }

    /// Looks at what is in memory.
    pub(crate) fn find_compiled(&mut self) {
        let Repertoire { known, found, .. } = &self.repertoire;
        if known.is_empty() {
            return;
        }
        let area = self.program_area();
        let candidates = known.iter().filter(|program| program.fills(&area));
        let likenesses = candidates.filter_map(|program| Some((program.likeness(self)?, program)));
        let best = likenesses.max_by_key(|it| it.0).map(|it| it.1.clone());
        if best.as_ref().map(Arc::as_ptr) != found.as_ref().map(Arc::as_ptr) {
            (self.repertoire.found, self.stops.progress.trail) = (best, Trail::default());
        }
    }

    /// Passes the sites that the CPU is at, as far as the next that starts a line or goes on with
    /// one from elsewhere.
    pub(crate) fn pass_sites(&mut self) -> Option<Event> {
        let (program, mut trail) = (self.compiled()?, self.stops.progress.trail);
        let mut here = program.sites_at(self.cpu.pc);
        if program.exit == Some(self.cpu.pc) {
            self.repertoire.last_gosubs = self.gosubs();
            return None;
        } else if here.is_empty() {
            return None;
        }
        here.start = trail.last.filter(|_| trail.has_more).map_or(here.start, |last| last + 1);
        let line = here.find_map(|index| {
            let (next, last) = (program.sites[index].0, trail.last.replace(index));
            let follows = |last: Statement| last.line == next.line && last.number < next.number;
            (!last.is_some_and(|last| follows(program.sites[last].0))).then_some(next.line)
        });
        trail.has_more = !here.is_empty();
        self.stops.progress.trail = trail;
        if trail.has_more {
            self.stops.arrive_again(self.cpu.pc);
        }
        (self.report, self.is_running) = (None, true);
        line.map(Event::Line)
    }

    /// In the library or the ROM, it is the one that was passed last.
    fn site(&self, program: &CompiledProgram) -> Option<usize> {
        let pc = self.cpu.pc;
        let site = program.sites_at(pc).last().or(self.stops.progress.trail.last);
        site.or_else(|| program.site_around(pc))
    }

    pub(crate) fn compiled_statement(&self, program: &CompiledProgram) -> Option<Statement> {
        Some(self.as_rom_counts(program.sites[self.site(program)?].0))
    }

    /// The statements that start where the CPU is. All but the last have no code.
    pub(crate) fn compiled_starts(
        &self,
        program: &CompiledProgram,
    ) -> impl Iterator<Item = Statement> {
        let here = program.sites[program.sites_at(self.cpu.pc)].iter().map(|site| site.0);
        here.filter(|&statement| self.as_rom_counts(statement) == statement)
    }

    pub(crate) fn compiled_gosubs(&self, program: &CompiledProgram) -> Vec<Statement> {
        if self.report.is_some() {
            return self.repertoire.last_gosubs.clone();
        }
        self.gosub_sites(program).map(|site| self.as_rom_counts(program.sites[site].0)).collect()
    }

    /// Each entry is the address at which a GO SUB's code ends.
    fn gosub_sites(&self, program: &CompiledProgram) -> impl Iterator<Item = usize> {
        let caller = |entry: u16| {
            let back = self.peek_word(entry);
            program.site_around(back.wrapping_sub(1)).filter(|&it| program.sites[it].1.end == back)
        };
        (self.innermost_gosub()..u16::MAX).step_by(2).map_while(caller)
    }

    /// Whether compiled code has just made a read for its own purposes, as the ROM does, and not for
    /// a PEEK or an IN: to see if BREAK is down, or to test one of the flags beside the keys.
    pub(crate) fn is_compiled_housekeeping(&self, read: Read) -> bool {
        const ROW_OF_SPACE: u16 = 0x7FFE;
        const IN_A: u8 = 0xDB;
        const RRA: u8 = 0x1F;
        let pc = self.cpu.pc;
        let program = self.compiled().filter(|it| it.code.contains(&pc));
        if program.is_none() && !(self.program_area().contains(&pc) && self.holds_compiled_code()) {
            return false;
        }
        match (read, program) {
            (Read::Port(port), _) => {
                (port, self.peek(pc.wrapping_sub(2)), self.peek(pc)) == (ROW_OF_SPACE, IN_A, RRA)
            }
            (Read::Memory(_), Some(program)) => {
                program.routine(pc).is_some_and(|it| !it.1.starts_with(FUNCTION))
            }
            (Read::Memory(address), None) => {
                self.profile().basic.key_variables.last().is_some_and(|it| it.contains(&address))
            }
        }
    }

    /// Whether the program is a compiled one, even if it has not been told of that. Each ends by
    /// testing its own address: `ld hl`, `and a`, `sbc hl,bc`, `jp z`, and a report or a `jr`.
    pub fn holds_compiled_code(&self) -> bool {
        let ending = self.peek_bytes(self.program_area().end.wrapping_sub(11), 11);
        matches!(ending[..], [0x21, _, _, 0xA7, 0xED, 0x42, 0xCA, _, _, 0xCF | 0x18, _])
    }

    /// A ZX81 runs an IF and what follows its THEN as one.
    fn as_rom_counts(&self, statement: Statement) -> Statement {
        self.profile().basic.subppc.map_or(Statement::new(statement.line, 1), |_| statement)
    }
}
