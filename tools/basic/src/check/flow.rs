//! Where a program can go from each statement, and the mistakes that this shows.

use super::statement::Statement;
use crate::grammar::Kind;
use crate::warning::Warning;
use crate::word::Word;
use std::collections::{BTreeMap, BTreeSet};
use zxforge_source::Diagnostic;

/// How many lines a computed jump is taken to choose from.
const LARGEST_TABLE: usize = 32;

/// The edges between statements. A `GO SUB` leads to the statement after it.
pub(super) struct Flow<'a> {
    statements: &'a [Statement<'a>],
    onward: Vec<Vec<usize>>,
    /// The statements that a `GO SUB` names outright.
    called: BTreeSet<usize>,
}

impl<'a> Flow<'a> {
    pub fn new(statements: &'a [Statement<'a>]) -> Self {
        let mut flow = Self { statements, onward: Vec::new(), called: BTreeSet::new() };
        let call = |at: usize| statements[at].address(statements[at].operands());
        flow.called =
            flow.with(Word::GoSub).filter_map(call).map(|number| flow.line_from(number)).collect();
        flow.onward = (0..statements.len()).map(|at| flow.successors(at)).collect();
        flow
    }

    fn successors(&self, at: usize) -> Vec<usize> {
        let statement = &self.statements[at];
        let mut next = match statement.command {
            Some(Word::GoTo) => self.targets(at),
            Some(Word::If) => vec![at + 1, self.next_line(at)],
            Some(Word::OnErr) => [vec![at + 1], self.targets(at)].concat(),
            Some(Word::New | Word::Return | Word::Run | Word::Stop) => Vec::new(),
            _ => vec![at + 1],
        };
        next.retain(|&next| next < self.statements.len());
        next
    }

    /// Where a jump can land. `GO TO 100+10*n` is taken to pick from a table of lines at 100.
    fn targets(&self, at: usize) -> Vec<usize> {
        let statement = &self.statements[at];
        let Some(expression) = statement.destination() else { return Vec::new() };
        if let Some(number) = statement.address(expression) {
            return vec![self.line_from(number)];
        }
        let Some((base, _)) = statement
            .leading_constant(expression)
            .filter(|(_, rest)| rest.first().is_some_and(|next| next.kind == Kind::Symbol(b'+')))
        else {
            return Vec::new();
        };
        let first = self.line_from(base as u16);
        let later = std::iter::successors(Some(first), |&at| Some(self.next_line(at)));
        let lines = later.take_while(|&at| at < self.statements.len()).take(LARGEST_TABLE);
        // The table lasts while its lines end in jumps of their own, up to the next subroutine.
        let ends_in_jump = |at: usize| {
            let last = self.statements[..at].iter().rev().take(2).find(|last| !last.is(Word::Rem));
            last.is_some_and(|last| last.is(Word::GoTo) || last.is(Word::Return))
        };
        lines
            .take_while(|&at| at == first || ends_in_jump(at) && !self.called.contains(&at))
            .collect()
    }

    fn line_from(&self, number: u16) -> usize {
        self.statements.partition_point(|statement| statement.line.number < number)
    }

    fn next_line(&self, at: usize) -> usize {
        let Some(here) = self.statements.get(at) else { return at };
        at + self.statements[at..]
            .iter()
            .take_while(|later| later.line.offset == here.line.offset)
            .count()
    }

    fn with(&self, command: Word) -> impl Iterator<Item = usize> {
        (0..self.statements.len()).filter(move |&at| self.statements[at].is(command))
    }

    /// The statements that can be reached from `starts`, each with the start that first got there.
    fn reach(edges: &[Vec<usize>], starts: impl IntoIterator<Item = usize>) -> Vec<Option<usize>> {
        let mut origins = vec![None; edges.len()];
        for start in starts.into_iter().filter(|&start| start < edges.len()) {
            let mut waiting = vec![start];
            while let Some(at) = waiting.pop() {
                if origins[at].is_none() {
                    origins[at] = Some(start);
                    waiting.extend(&edges[at]);
                }
            }
        }
        origins
    }

    /// Which statements can lead to one of `ends`, without passing a `barrier`.
    fn leading_to(
        &self,
        ends: impl IntoIterator<Item = usize>,
        barrier: Option<Word>,
    ) -> Vec<bool> {
        let mut backward = vec![Vec::new(); self.onward.len()];
        for (from, onward) in self.onward.iter().enumerate() {
            if barrier.is_none_or(|barrier| !self.statements[from].is(barrier)) {
                for &to in onward {
                    backward[to].push(from);
                }
            }
        }
        Self::reach(&backward, ends).iter().map(Option::is_some).collect()
    }

    pub fn jumps_past_end(&self) -> Vec<Diagnostic> {
        let last = self.statements.iter().map(|statement| statement.line.number).max().unwrap_or(0);
        let past = self.statements.iter().filter_map(|statement| {
            let target =
                statement.address(statement.destination()?).filter(|&target| target > last)?;
            Some(Warning::PastEnd { target, last }.at(statement.span()))
        });
        past.collect()
    }

    /// A `GO TO` from a subroutine into the main program, from where no `RETURN` can be reached.
    pub fn abandoned_subroutines(&self) -> Vec<Diagnostic> {
        let restarts =
            self.with(Word::Run).chain(self.with(Word::Save)).flat_map(|at| self.targets(at));
        let main = Self::reach(&self.onward, restarts.chain([0]));
        let mut entries: Vec<_> = self.with(Word::GoSub).flat_map(|at| self.targets(at)).collect();
        // A subroutine that runs into the next should not lend it its name.
        entries.sort_unstable_by(|a, b| b.cmp(a));
        let subroutine = Self::reach(&self.onward, entries);
        let returns = self.leading_to(self.with(Word::Return), None);
        // One lost address does no harm if the program then ends, or empties the stack.
        let calls_again = self.leading_to(self.with(Word::GoSub), Some(Word::Clear));
        let mut leaks: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
        for at in self.with(Word::GoTo).filter(|&at| main[at].is_none()) {
            if let (Some(entry), &[target]) = (subroutine[at], &self.onward[at][..])
                && main[target].is_some()
                && !returns[target]
                && calls_again[target]
            {
                leaks.entry(target).or_default().push((at, entry));
            }
        }
        // The jumps to one place are one mistake.
        let number = |at: usize| self.statements[at].line.number;
        let warning = |jumps: Vec<(usize, usize)>| {
            let (first, entry) = jumps[0];
            let others = jumps[1..].iter().map(|&(at, _)| number(at)).collect();
            Warning::LeavesSubroutine { entry: number(entry), others }
                .at(self.statements[first].span())
        };
        leaks.into_values().map(warning).collect()
    }

    /// A `NEXT` with no `FOR` above it, nor one below from which the program can jump back.
    pub fn nexts_without_for(&self) -> Vec<Diagnostic> {
        let counter = |at: usize| {
            self.statements[at].operands().first().map(|name| self.statements[at].text(name))
        };
        let jumps =
            |statement: &Statement| statement.destination().is_some() || statement.is(Word::Return);
        let last_jump = self.statements.iter().rposition(jumps).unwrap_or(0);
        let mut first_for = [None; 128];
        let letter =
            |name: &str| usize::from(name.bytes().next().unwrap_or(0).to_ascii_lowercase());
        for at in self.with(Word::For) {
            first_for[letter(&counter(at).unwrap_or_default())].get_or_insert(at);
        }
        let strays = self.with(Word::Next).filter_map(|at| {
            let name = counter(at)?;
            let stray =
                first_for[letter(&name)].is_none_or(|first| first > at && first > last_jump);
            stray.then(|| Warning::NextWithoutFor(name).at(self.statements[at].span()))
        });
        strays.collect()
    }
}
