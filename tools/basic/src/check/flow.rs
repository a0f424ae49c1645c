//! Where a program can go from each statement, and the mistakes that this shows.

use super::Surroundings;
use crate::syntax::{
    Expression, ExpressionKind, Keyword, Operator, Role, Statement, StoredLine, Tree,
};
use crate::warning::Warning;
use std::collections::{BTreeMap, BTreeSet};
use zxforge_source::Diagnostic;

/// How many lines a computed jump is taken to choose from.
const LARGEST_TABLE: usize = 32;

/// The edges between statements. A `GO SUB` leads to the statement after it.
pub(super) struct Flow<'a> {
    statements: Vec<Statement<'a>>,
    onward: Vec<Vec<usize>>,
    /// The statements that a `GO SUB` names outright.
    called: BTreeSet<usize>,
}

impl<'a> Flow<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let statements = tree.statements().collect();
        let mut flow = Self { statements, onward: Vec::new(), called: BTreeSet::new() };
        let call = |at: usize| flow.statements[at].destination()?.constant_word();
        flow.called = flow
            .with(Keyword::GoSub)
            .filter_map(call)
            .map(|number| flow.line_from(number))
            .collect();
        flow.onward = (0..flow.statements.len()).map(|at| flow.successors(at)).collect();
        flow
    }

    fn successors(&self, at: usize) -> Vec<usize> {
        let mut next = match self.statements[at].command() {
            Some(Keyword::GoTo) => self.targets(at),
            Some(Keyword::If) => vec![at + 1, self.next_line(at)],
            Some(Keyword::OnErr) => [vec![at + 1], self.targets(at)].concat(),
            Some(Keyword::New | Keyword::Return | Keyword::Run | Keyword::Stop) => Vec::new(),
            _ => vec![at + 1],
        };
        next.retain(|&next| next < self.statements.len());
        next
    }

    /// Where a jump can land. `GO TO 100+10*n` is taken to pick from a table of lines at 100.
    fn targets(&self, at: usize) -> Vec<usize> {
        let Some(expression) = self.statements[at].destination() else { return Vec::new() };
        if let Some(number) = expression.constant_word() {
            return vec![self.line_from(number)];
        }
        let Some(base) = table_base(expression) else { return Vec::new() };
        let first = self.line_from(base);
        let later = std::iter::successors(Some(first), |&at| Some(self.next_line(at)));
        let lines = later.take_while(|&at| at < self.statements.len()).take(LARGEST_TABLE);
        // The table lasts while its lines end in jumps of their own, up to the next subroutine.
        let ends_in_jump = |at: usize| {
            let mut before = self.statements[..at].iter().rev().take(2).map(|last| last.command());
            let last = before.find(|&last| last != Some(Keyword::Rem)).flatten();
            matches!(last, Some(Keyword::GoTo | Keyword::Return))
        };
        lines
            .take_while(|&at| at == first || ends_in_jump(at) && !self.called.contains(&at))
            .collect()
    }

    fn line_from(&self, number: u16) -> usize {
        self.statements.partition_point(|statement| statement.line().number() < number)
    }

    fn next_line(&self, at: usize) -> usize {
        let Some(here) = self.statements.get(at) else { return at };
        here.line().statements().next_back().map_or(at, Statement::index) + 1
    }

    fn with(&self, command: Keyword) -> impl Iterator<Item = usize> {
        (0..self.statements.len()).filter(move |&at| self.statements[at].command() == Some(command))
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
        barrier: Option<Keyword>,
    ) -> Vec<bool> {
        let mut backward = vec![Vec::new(); self.onward.len()];
        for (from, onward) in self.onward.iter().enumerate() {
            if barrier.is_none_or(|barrier| self.statements[from].command() != Some(barrier)) {
                for &to in onward {
                    backward[to].push(from);
                }
            }
        }
        Self::reach(&backward, ends).iter().map(Option::is_some).collect()
    }

    pub fn jumps_past_end(&self) -> Vec<Diagnostic> {
        let last =
            self.statements.iter().map(|statement| statement.line().number()).max().unwrap_or(0);
        let past = self.statements.iter().filter_map(|statement| {
            let target =
                statement.destination()?.constant_word().filter(|&target| target > last)?;
            Some(Warning::PastEnd { target, last }.about(*statement))
        });
        past.collect()
    }

    /// A `GO TO` from a subroutine into the main program, from where no `RETURN` can be reached.
    pub fn abandoned_subroutines(&self) -> Vec<Diagnostic> {
        let restarts =
            self.with(Keyword::Run).chain(self.with(Keyword::Save)).flat_map(|at| self.targets(at));
        let main = Self::reach(&self.onward, restarts.chain([0]));
        let mut entries: Vec<_> =
            self.with(Keyword::GoSub).flat_map(|at| self.targets(at)).collect();
        // A subroutine that runs into the next should not lend it its name.
        entries.sort_unstable_by(|a, b| b.cmp(a));
        let subroutine = Self::reach(&self.onward, entries);
        // A word that is no command may be a misspelt `RETURN`.
        let is_unknown = |it: &&Statement| !it.is_valid() && it.command().is_none();
        let unknown = self.statements.iter().filter(is_unknown).map(|it| it.index());
        let returns = self.leading_to(self.with(Keyword::Return).chain(unknown), None);
        // One lost address does no harm if the program then ends, or empties the stack.
        let calls_again = self.leading_to(self.with(Keyword::GoSub), Some(Keyword::Clear));
        let mut leaks: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
        for at in self.with(Keyword::GoTo).filter(|&at| main[at].is_none()) {
            if let (Some(entry), &[target]) = (subroutine[at], &self.onward[at][..])
                && main[target].is_some()
                && !returns[target]
                && calls_again[target]
            {
                leaks.entry(target).or_default().push((at, entry));
            }
        }
        // The jumps to one place are one mistake.
        let number = |at: usize| self.statements[at].line().number();
        let warning = |jumps: Vec<(usize, usize)>| {
            let (first, entry) = jumps[0];
            let others = jumps[1..].iter().map(|&(at, _)| number(at)).collect();
            Warning::LeavesSubroutine { entry: number(entry), others }.about(self.statements[first])
        };
        leaks.into_values().map(warning).collect()
    }

    /// A `NEXT` with no `FOR` above it, nor one below from which the program can jump back.
    pub fn nexts_without_for(&self) -> Vec<Diagnostic> {
        let jumps = |statement: &Statement| {
            statement.destination().is_some()
                || statement.command() == Some(Keyword::Return)
                || !statement.is_valid()
        };
        let last_jump = self.statements.iter().rposition(jumps).unwrap_or(0);
        let mut first_for = BTreeMap::new();
        for (at, statement) in self.statements.iter().enumerate() {
            // A statement that is not understood may be a `FOR` of any name in it.
            let may_count = match statement.command() {
                Some(Keyword::For) => 1,
                None => usize::MAX,
                Some(_) => 0,
            };
            for name in statement.names().take(may_count) {
                first_for.entry(name.key()).or_insert(at);
            }
        }
        let strays = self.with(Keyword::Next).filter_map(|at| {
            let name = self.statements[at].names().find(|name| name.role() == Role::Changes)?;
            let stray =
                first_for.get(&name.key()).is_none_or(|&first| first > at && first > last_jump);
            stray.then(|| Warning::NextWithoutFor(name.text()).about(self.statements[at]))
        });
        strays.collect()
    }
}

/// A line to start at that is not there. One before the first is a usual way to say "the first".
pub(super) fn missing_autostart(tree: &Tree, surroundings: &Surroundings) -> Option<Diagnostic> {
    let line = surroundings.autostart_of(tree)?;
    let landing = tree.line_from(line);
    let is_meant = landing.is_some_and(|landing| landing.number() == line || landing.index() == 0);
    let span = tree.autostart().filter(|own| own.line == line).map(|own| own.span);
    let warning = Warning::MissingAutostart { line, landing: landing.map(StoredLine::number) };
    (!is_meant && tree.lines().len() > 0).then(|| warning.at_any(span))
}

/// The constant that a sum starts with: 100 in `100+10*n-m`.
fn table_base(mut sum: Expression) -> Option<u16> {
    let mut first_addition = None;
    while let ExpressionKind::Binary { operator, left, .. } = sum.kind() {
        (first_addition, sum) = ((operator == Operator::Add).then_some(left), left);
    }
    first_addition?.constant_word()
}
