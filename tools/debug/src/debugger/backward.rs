//! Runs backwards, which is to replay each stretch of the history, latest first, until one holds a
//! place to stop.

use super::motion::Goal;
use super::traps::{Sprung, Traps};
use super::{Debugger, Stop};
use crate::stepper::Stepper;

/// Copies are kept this many times a second during a replay, so that what it finds is soon found again.
const COPIES_A_SECOND: u64 = 16;

pub(super) struct Search {
    goal: Goal,
    traps: Traps,
    /// All from here on has been searched.
    searched_from: u64,
    /// Whether it asks only who wrote something, and does not move if nobody did.
    is_question: bool,
}

/// A moment to stop at, with the traps that it springs.
type Find = (u64, Vec<Sprung>);

impl Search {
    pub fn new(goal: Goal, traps: Traps, debugger: &Debugger) -> Self {
        Self { goal, traps, searched_from: debugger.stepper.now, is_question: false }
    }

    pub fn or_else_stay(self) -> Self {
        Self { is_question: true, ..self }
    }
}

impl Debugger {
    pub(super) fn search_further(&mut self, search: &mut Search) -> Option<Stop> {
        if search.searched_from <= self.history.start() {
            if search.is_question {
                return Some(Stop::NeverWritten(self.past()));
            }
            self.move_to(self.history.checkpoint(0));
            return Some(Stop::StartOfHistory);
        }
        let mut copies = vec![self.history.checkpoint(search.searched_from - 1)];
        let found = self.replay(search, &mut copies);
        search.searched_from = copies[0].now;
        let (time, sprung) = found?;
        let copy = copies.into_iter().rfind(|copy| copy.now <= time);
        let mut stepper = copy.unwrap_or_else(|| self.history.checkpoint(time));
        self.history.run(&mut stepper, time);
        self.move_to(stepper);
        let hits = search.traps.hits(sprung, &self.stepper, &self.symbols);
        Some(match hits.first() {
            None => Stop::Arrived,
            Some(hit) if search.is_question => {
                Stop::LastWrite(hit.news.clone().unwrap_or_default())
            }
            Some(_) => Stop::Hit(hits),
        })
    }

    /// The last find between the one copy and what has been searched.
    fn replay(&self, search: &mut Search, copies: &mut Vec<Stepper>) -> Option<Find> {
        let Search { goal, traps, searched_from: end, .. } = search;
        let (mut stepper, symbols, mut last) = (copies[0].clone(), &self.symbols, None::<Find>);
        let interval = u64::from(stepper.machine.clock_hz()) / COPIES_A_SECOND;
        let mut next_copy = stepper.now + interval;
        traps.rejoin(&stepper);
        traps.notice_arrival(&stepper, symbols);
        loop {
            if stepper.now >= *end {
                traps.end_statement(&stepper);
            }
            if traps.has_sprung() {
                let sprung = traps.take_sprung_in_reverse(&stepper).into_iter();
                sprung.filter(|it| it.time < *end).for_each(|it| keep_latest(&mut last, it));
            }
            if stepper.now >= *end {
                return last;
            }
            if goal.is_met(&stepper, symbols) && last.as_ref().is_none_or(|it| it.0 < stepper.now) {
                last = Some((stepper.now, Vec::new()));
            }
            if stepper.now >= next_copy {
                copies.push(stepper.clone());
                next_copy += interval;
            }
            traps.foresee(&stepper);
            let marks = goal.allows_stride(&stepper).then_some(&traps.marks);
            self.history.stride(&mut stepper, *end, marks, &mut |_, _| {});
            traps.notice(&stepper, symbols);
        }
    }
}

fn keep_latest(last: &mut Option<Find>, sprung: Sprung) {
    match last {
        Some((time, all)) if *time == sprung.time => all.push(sprung),
        Some((time, _)) if *time > sprung.time => {}
        _ => *last = Some((sprung.time, vec![sprung])),
    }
}
