//! Tries every breakpoint and watchpoint against each step, as cheaply as it can.

use super::breakpoint::{Breakpoint, Kind};
use super::watch::{Deed, Reader, Watch};
use super::{Hit, Stop};
use crate::flow::{self, Flow};
use crate::stepper::{Arrival, Stepper};
use crate::{Error, Symbols, variables};
use std::cell::OnceCell;
use zxforge_inspect::{Site, one_line};
use zxforge_machine::{Access, Machine, Marks, Statement};

#[derive(Clone)]
pub(super) struct Traps {
    all: Vec<Breakpoint>,
    last_id: u32,
    /// Where a breakpoint may be, as of the last time that a run began.
    pub marks: Marks,
    /// For each address, whether any watchpoint is there.
    is_watched: Vec<bool>,
    needs_foresight: bool,
    /// What the step in hand was seen to be about to do.
    accesses: Vec<Access>,
    /// The block instruction that is under way.
    repeating: Option<u16>,
    /// The statement that is running, and when it started.
    statement: Option<(Statement, u64)>,
    sprung: Vec<Sprung>,
    pub log: Vec<String>,
}

/// A trap that has been set off, whatever its rules may say.
#[derive(Clone)]
pub(super) struct Sprung {
    id: u32,
    /// The moment just before what did it.
    pub time: u64,
    deed: Option<(Deed, Doer)>,
    /// Why its condition could not be worked out.
    error: Option<Error>,
}

#[derive(Clone, Copy)]
enum Doer {
    /// With the statement that was running.
    Instruction(u16, Option<Statement>),
    Statement(Option<Statement>),
    Interrupt,
    User,
}

impl Default for Traps {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            last_id: 0,
            marks: Marks::default(),
            is_watched: vec![false; 0x10000],
            needs_foresight: false,
            accesses: Vec::new(),
            repeating: None,
            statement: None,
            sprung: Vec::new(),
            log: Vec::new(),
        }
    }
}

impl Traps {
    pub fn all(&self) -> &[Breakpoint] {
        &self.all
    }

    pub fn add(&mut self, breakpoint: Breakpoint) -> &Breakpoint {
        self.last_id += 1;
        self.all.push(breakpoint);
        let last = self.all.len() - 1;
        self.all[last].id = self.last_id;
        &self.all[last]
    }

    pub fn replace(&mut self, id: u32, new: Option<Breakpoint>) {
        let Some(index) = self.all.iter().position(|it| it.id == id) else { return };
        self.all.splice(index..=index, new);
    }

    pub fn forget_hits(&mut self) {
        for breakpoint in &mut self.all {
            breakpoint.hits = 0;
        }
    }

    pub fn has_sprung(&self) -> bool {
        !self.sprung.is_empty()
    }

    pub fn forget_news(&mut self) {
        self.sprung.clear();
    }

    fn index_watches(&mut self) {
        self.is_watched.fill(false);
        self.needs_foresight = false;
        for (_, watch) in watches(&mut self.all) {
            self.is_watched.get_mut(watch.addresses.clone()).unwrap_or_default().fill(true);
            self.needs_foresight |= watch.needs_foresight();
        }
    }

    /// Takes the machine as it is.
    pub fn rejoin(&mut self, stepper: &Stepper) {
        let locations = self.all.iter().filter(|it| it.is_enabled).filter_map(Breakpoint::location);
        let addresses =
            locations.flat_map(|location| &location.sites).filter_map(|site| match site {
                Site::Instruction(address) => Some(*address),
                _ => None,
            });
        self.marks = Marks::of(&stepper.machine, addresses);
        watches(&mut self.all).for_each(|(_, watch)| watch.rejoin(&stepper.machine));
        self.statement = stepper.machine.statement().map(|it| (it, stepper.statement_start));
        self.index_watches();
    }

    /// Comes before each step.
    #[inline]
    pub fn foresee(&mut self, stepper: &Stepper) {
        if self.needs_foresight {
            self.accesses.clear();
            stepper.machine.foresee(&mut |access| {
                if !matches!(access, Access::Read(at) if !self.is_watched[usize::from(at)]) {
                    self.accesses.push(access);
                }
            });
        }
    }

    /// Comes after each step.
    #[inline]
    pub fn notice(&mut self, stepper: &Stepper, symbols: &Symbols) {
        if self.all.is_empty() {
            return;
        }
        let Stepper { machine, last, .. } = stepper;
        if last.was_cut {
            self.spring_watches(last.started, Doer::User, |watch| watch.notice_cut(machine));
            self.index_watches();
        } else if machine.writes().iter().any(|&address| self.is_watched[usize::from(address)]) {
            self.notice_writes(stepper);
        }
        if self.needs_foresight {
            self.notice_accesses(stepper);
        }
        if last.starts_statement || last.has_stopped {
            self.end_statement(stepper);
            self.statement = machine.statement().map(|it| (it, stepper.now));
        }
        if self.marks.has(machine.cpu.pc) {
            self.notice_arrival(stepper, symbols);
        }
    }

    pub fn notice_arrival(&mut self, stepper: &Stepper, symbols: &Symbols) {
        let is_here = |it: &&Breakpoint| {
            it.is_enabled && it.location().is_some_and(|it| it.is_reached(stepper, symbols))
        };
        if stepper.last.arrival == Arrival::Fresh {
            let sprung =
                |it: &Breakpoint| Sprung { id: it.id, time: stepper.now, deed: None, error: None };
            self.sprung.extend(self.all.iter().filter(is_here).map(sprung));
        }
    }

    fn notice_writes(&mut self, stepper: &Stepper) {
        let machine = &stepper.machine;
        self.spring_watches(stepper.last.started, doer(stepper), |watch| {
            let addresses = watch.addresses.clone();
            let own = machine.writes().iter().filter(|&&at| addresses.contains(&at.into()));
            own.fold(None, |first, &address| {
                let deed = watch.notice_write(address, machine);
                first.or(deed)
            })
        });
    }

    #[inline]
    fn notice_accesses(&mut self, stepper: &Stepper) {
        let Stepper { machine, last, .. } = stepper;
        let starts = self.repeating != Some(last.pc);
        if !self.accesses.is_empty() && !matches!(last.flow, Flow::Interrupt | Flow::Idle) {
            let reader = match (flow::is_block(machine, last.pc), starts) {
                (false, _) => Reader::Single,
                (true, true) => Reader::StartOfBlock,
                (true, false) => Reader::RestOfBlock,
            };
            let accesses = std::mem::take(&mut self.accesses);
            self.spring_watches(last.started, doer(stepper), |watch| {
                accesses.iter().find_map(|&access| watch.notice_access(access, reader, machine))
            });
        }
        if last.flow == Flow::Repeat {
            self.repeating = Some(last.pc);
        } else if !starts && last.flow == Flow::Plain && flow::is_block(machine, last.pc) {
            self.repeating = None;
            self.update_watches(|traps| {
                watches(&mut traps.all).for_each(|(_, watch)| watch.follow_move(machine));
            });
        }
    }

    /// Judges what the statement that was running has done to variables.
    pub fn end_statement(&mut self, stepper: &Stepper) {
        let (machine, all) = (&stepper.machine, OnceCell::new());
        let time = self.statement.map_or(stepper.last.started, |(_, start)| start);
        let doer = Doer::Statement(self.statement.map(|(statement, _)| statement));
        self.update_watches(|traps| {
            traps.spring_watches(time, doer, |watch| {
                watch.end_statement(|| all.get_or_init(|| variables::all(machine)), machine)
            });
        });
    }

    /// Keeps the index right through something that may move variables.
    fn update_watches(&mut self, update: impl FnOnce(&mut Self)) {
        let places = |traps: &mut Self| -> Vec<_> {
            let variables = watches(&mut traps.all).filter(|(_, watch)| watch.is_of_variable());
            variables.map(|(_, watch)| watch.addresses.clone()).collect()
        };
        let before = places(self);
        update(self);
        if before != places(self) {
            self.index_watches();
        }
    }

    fn spring_watches(
        &mut self,
        time: u64,
        doer: Doer,
        mut deed: impl FnMut(&mut Watch) -> Option<Deed>,
    ) {
        for (id, watch) in watches(&mut self.all) {
            let sprung = |deed| Sprung { id, time, deed: Some((deed, doer)), error: None };
            self.sprung.extend(deed(watch).map(sprung));
        }
    }

    /// Applies the rules to what has been sprung, going forwards.
    #[inline]
    pub fn take_stop(&mut self, stepper: &Stepper, symbols: &Symbols) -> Option<Stop> {
        if self.sprung.is_empty() { None } else { self.apply_rules(stepper, symbols) }
    }

    fn apply_rules(&mut self, stepper: &Stepper, symbols: &Symbols) -> Option<Stop> {
        let mut stopping = self.take_wanted(&stepper.machine);
        stopping.retain(|sprung| {
            let Some(breakpoint) = self.all.iter_mut().find(|it| it.id == sprung.id) else {
                return false;
            };
            let counts = sprung.error.is_none() && breakpoint.count_hit();
            let logs = breakpoint.rules.log.is_some();
            self.log
                .extend((counts && logs).then(|| one_line(&breakpoint.message(&stepper.machine))));
            sprung.error.is_some() || counts && !logs
        });
        let hits = self.hits(stopping, stepper, symbols);
        for hit in &hits {
            if self.all.iter().any(|it| it.id == hit.id && it.rules.is_temporary) {
                self.replace(hit.id, None);
            }
        }
        (!hits.is_empty()).then_some(Stop::Hit(hits))
    }

    /// Going backwards, conditions hold, but nothing is counted or logged.
    pub fn take_sprung_in_reverse(&mut self, stepper: &Stepper) -> Vec<Sprung> {
        let mut wanted = self.take_wanted(&stepper.machine);
        wanted.retain(|sprung| self.find(sprung.id).is_some_and(|it| it.rules.log.is_none()));
        wanted
    }

    fn take_wanted(&mut self, machine: &Machine) -> Vec<Sprung> {
        let judged = |sprung: Sprung| match self
            .all
            .iter()
            .find(|it| it.id == sprung.id)?
            .is_wanted(machine)
        {
            Ok(is_wanted) => is_wanted.then_some(sprung),
            Err(error) => Some(Sprung { error: Some(error), ..sprung }),
        };
        self.sprung.drain(..).filter_map(judged).collect()
    }

    pub fn hits(&self, sprung: Vec<Sprung>, stepper: &Stepper, symbols: &Symbols) -> Vec<Hit> {
        let hit = |Sprung { id, deed, error, .. }: Sprung| {
            let news = match (error, deed, &self.find(id)?.kind) {
                (Some(error), ..) => Some(format!("its condition cannot be worked out: {error}")),
                (None, Some((deed, doer)), Kind::Watch(watch)) => {
                    Some(watch.describe(&deed, &doer.describe(&stepper.machine, symbols)))
                }
                _ => None,
            };
            let is_watch = self.find(id)?.location().is_none();
            Some(Hit { id, is_watch, news: news.map(|news| one_line(&news)) })
        };
        sprung.into_iter().filter_map(hit).collect()
    }

    fn find(&self, id: u32) -> Option<&Breakpoint> {
        self.all.iter().find(|breakpoint| breakpoint.id == id)
    }
}

fn watches(all: &mut [Breakpoint]) -> impl Iterator<Item = (u32, &mut Watch)> {
    all.iter_mut().filter(|it| it.is_enabled).filter_map(|it| match &mut it.kind {
        Kind::Watch(watch) => Some((it.id, watch)),
        Kind::At(_) => None,
    })
}

fn doer(stepper: &Stepper) -> Doer {
    match stepper.last.flow {
        Flow::Interrupt => Doer::Interrupt,
        _ => Doer::Instruction(stepper.last.pc, stepper.machine.statement()),
    }
}

impl Doer {
    fn describe(self, machine: &Machine, symbols: &Symbols) -> String {
        let with_place = |statement: Statement| match symbols.info.statement(statement, machine) {
            Some(excerpt) => format!("{statement} at {}", excerpt.place),
            None => statement.to_string(),
        };
        match self {
            Self::Instruction(pc, _) if symbols.is_own_code(pc, machine) => {
                symbols.spot(pc, machine).to_string()
            }
            Self::Instruction(pc, Some(statement)) if machine.is_compiled_code(pc) => {
                with_place(statement)
            }
            Self::Instruction(pc, Some(statement)) => {
                format!("the ROM at ${pc:04X}, during {},", with_place(statement))
            }
            Self::Instruction(pc, None) => format!("the ROM at ${pc:04X}"),
            Self::Statement(Some(statement)) => with_place(statement),
            Self::Statement(None) => "a direct command".into(),
            Self::Interrupt => "an interrupt".into(),
            Self::User => "the debugger".into(),
        }
    }
}
