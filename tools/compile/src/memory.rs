//! The addresses that a program uses for itself, and whether compiled code leaves them to it.

use crate::Options;
use crate::access::{Access, accesses, actions, is_remark, may_hide_access, needed_by, remark_on};
use crate::analysis::{Analysis, Range};
use crate::ir::{Action, Kind, Node, Program};
use crate::problem::Problem;
use crate::target::Target;
use zxforge_basic::syntax::{Keyword, Statement, Tree};

/// What is left for strings and GO SUBs when memory is given up for speed.
const PLENTY: u32 = 8192;
/// What is left for strings and simple numbers before code is made larger for speed.
const ELBOW_ROOM: u32 = 1024;
/// What the ROM wants free between its variables and RAMTOP.
const BREATHING_ROOM: u32 = 150;

pub(crate) struct Memory {
    /// How many of the original's bytes stay where they were.
    pub kept: usize,
    /// The address after those.
    pub guarded: u16,
    /// The highest address that the variables could ever reach.
    ceiling: i32,
    accesses: Vec<Access>,
    /// The lowest address that BASIC must keep below, and why.
    limit: (u32, String),
    /// The end of the interpreted program, and of its display file.
    old_end: u32,
    least_variables: u32,
    most_variables: u32,
    /// The end of the memory that the program is sure to have no use for, even at its greediest.
    idle_end: u32,
}

impl Memory {
    pub fn survey(
        tree: &Tree,
        options: &Options,
        target: &Target,
        (program, analysis): (&Program, &Analysis),
        say: &mut impl FnMut(usize, Problem),
    ) -> Self {
        let accesses = accesses(tree, program, analysis);
        let found = program.found_remarks.iter().filter(|(statement, _)| {
            analysis.is_reached(*statement)
                || tree.statements().nth(*statement).and_then(Statement::command)
                    == Some(Keyword::DefFn)
        });
        let mut kept = found.map(|&(_, end)| end).max().unwrap_or(0);
        if !accesses.is_empty() || may_hide_access(tree) {
            let leading = tree.lines().take_while(|&line| is_remark(line));
            kept = kept.max(leading.last().map_or(0, |line| line.range().end));
        }
        for access in &accesses {
            match needed_by(access, tree, target) {
                Ok(end) => kept = kept.max(end),
                Err(problem) => say(access.statement, problem),
            }
            if let Some(problem) = remark_on(access, options, target, tree) {
                say(access.statement, problem);
            }
        }
        let old_end =
            u32::from(target.origin) + tree.bytes().len() as u32 + target.facts.display_size;
        let least_variables =
            array_bytes(program, analysis, |(least, _)| least).max(options.variables.len() as u32);
        let most_variables =
            array_bytes(program, analysis, |(_, most)| most) + options.variables.len() as u32;
        let ramtops = ramtops(program, analysis);
        let cleared = ramtops.iter().filter_map(|it| it.only()).map(|it| it as u32 + 1);
        let cleared = cleared.map(|it| (it, format!("CLEAR {}", it - 1)));
        let blocks =
            options.blocks.iter().map(|&(at, _)| (at.into(), format!("the block at {at}")));
        // What the interpreted program would not have fitted under is not meant as its limit.
        let limits = cleared.chain(blocks).filter(|(at, _)| *at > old_end);
        let limit =
            limits.chain([(target.top, "the top of memory".into())]).min().unwrap_or_default();
        let ceiling = ramtops.into_iter().fold(Range::just(target.top as i32 - 1), Range::join);
        Self {
            kept,
            guarded: target.origin + kept as u16,
            ceiling: ceiling.bounds().map_or(i32::MAX, |(_, highest)| highest),
            idle_end: idle_end((program, analysis), old_end..limit.0, !accesses.is_empty())
                .saturating_sub(most_variables + PLENTY),
            accesses,
            limit,
            old_end,
            least_variables,
            most_variables,
        }
    }

    /// Whether addresses are bound to miss the compiled code and the variables.
    pub fn is_safe(&self, addresses: Range) -> bool {
        !addresses.meets(self.guarded.into(), self.ceiling)
    }

    /// The same, and the system variables that the library must see a POKE to.
    pub fn is_safe_to_poke(&self, addresses: Range, target: &Target) -> bool {
        let mut steering = target.facts.steering.iter();
        let is_zx81_report = target.is_zx81() && addresses.meets(0x4000, 0x4000);
        self.is_safe(addresses)
            && !is_zx81_report
            && !steering.any(|(it, _)| addresses.meets(it.start.into(), i32::from(it.end) - 1))
    }

    /// Whether the program, or machine code that it calls, may look at an address.
    pub fn may_read(&self, address: u16) -> bool {
        self.accesses.iter().any(|it| it.may_read(address))
    }

    /// Whether the program can spare all the memory up to an address.
    pub fn can_spare(&self, end: u32) -> bool {
        let mut aims = self.accesses.iter().filter_map(Access::aim);
        end <= self.idle_end
            && !aims.any(|(low, high)| high >= self.guarded.into() && low < end as i32)
    }

    /// The bytes that a compiled program of this size leaves beyond its arrays, if they are few and
    /// the interpreter's were not.
    pub fn scant_room(&self, size: u32, target: &Target) -> Option<u32> {
        let room = |end: u32| self.limit.0.saturating_sub(end + self.least_variables);
        let left = room(u32::from(target.origin) + size + target.facts.display_size);
        (left < ELBOW_ROOM && room(self.old_end) >= ELBOW_ROOM).then_some(left)
    }

    /// What is wrong with a compiled program of this size, each after its statement if it has one.
    pub fn check(&self, size: u32, basic: u32, target: &Target) -> Vec<(Option<usize>, Problem)> {
        let (start, facts) = (u32::from(target.origin), target.facts);
        let end = start + size + facts.display_size;
        let (limit, below) = &self.limit;
        // Arrays that would not have fitted anyway are for report 4 to tell of.
        let variables = Some(self.least_variables + BREATHING_ROOM)
            .filter(|it| self.old_end + it <= *limit)
            .unwrap_or(0);
        let misfit = |variables, limit: u32, below: &str| Problem::DoesNotFit {
            code: size,
            basic,
            variables,
            room: limit - start - facts.display_size,
            below: below.into(),
        };
        if end + variables > *limit {
            return vec![(None, misfit(variables, *limit, below))];
        }
        if end > facts.code_limit {
            return vec![(
                None,
                misfit(0, facts.code_limit, "32768, where a ZX81's code must end"),
            )];
        }
        let inside = self.accesses.iter().filter_map(|access| {
            let (address, last) = access.aim()?;
            // The variables too come to where the interpreted program left free.
            let variables = self.most_variables + BREATHING_ROOM;
            let was_free = address >= (self.old_end + variables) as i32;
            let end = if was_free { (end + variables).min(*limit) } else { end };
            let is_inside = address >= self.guarded.into() && last < end as i32;
            let problem = Problem::InsideCode { address, start: self.guarded, end: end - 1 };
            is_inside.then_some((Some(access.statement), problem))
        });
        inside.collect()
    }
}

fn ramtops(program: &Program, analysis: &Analysis) -> Vec<Range> {
    let ramtops = actions(program, analysis).filter_map(|action| match *action {
        Action::Clear { ramtop } => Some(match program[ramtop] {
            Node::Number(number) => number.as_whole().map_or(Range::Any, Range::just),
            _ => analysis.range(ramtop),
        }),
        _ => None,
    });
    ramtops.filter(|it| !it.is_inside(-65535, 0)).collect()
}

/// The bytes that the arrays need, if each dimension is what `pick` takes from its bounds.
fn array_bytes(program: &Program, analysis: &Analysis, pick: fn((i32, i32)) -> i32) -> u32 {
    let sizes = program.variables.iter().filter_map(|variable| {
        let element: u32 = if matches!(variable.kind, Kind::Numbers { .. }) { 5 } else { 1 };
        let mut extents = variable.extents().iter().map(|&it| analysis.assigned[it].bounds());
        let size =
            extents.try_fold(element, |size, it| Some(size.saturating_mul(pick(it?) as u32)));
        size.filter(|_| !variable.extents().is_empty())
    });
    sizes.map(|size| size.min(0x1_0000)).sum()
}

/// There is none if the program uses the tape, or the ROM makes arrays that we know nothing of.
/// It ends below any number in the program that could be an address.
fn idle_end(
    (program, analysis): (&Program, &Analysis),
    free: std::ops::Range<u32>,
    uses_memory: bool,
) -> u32 {
    let is_unknown = |action: &Action| matches!(action, Action::Rom(it) if it.takes_unknown_room);
    let has_vague_ramtop = ramtops(program, analysis).iter().any(|it| it.only().is_none());
    if has_vague_ramtop || actions(program, analysis).any(is_unknown) {
        return 0;
    }
    let numbers = program.nodes.iter().filter_map(|node| match node {
        Node::Number(number) if uses_memory => u32::try_from(number.as_whole()?).ok(),
        _ => None,
    });
    numbers.filter(|it| free.contains(it)).fold(free.end, u32::min)
}
