//! Keeps PPC and SUBPPC right for the statements that can give a report, and for no others.

use super::Generator;
use super::block::Block;
use crate::ir::{Exit, Place, StepId};
use std::collections::BTreeMap;

/// What they hold, if that is the same by every way of getting to a step.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Held {
    line: Option<u16>,
    statement: Option<u8>,
}

impl Held {
    fn meet(self, other: Self) -> Self {
        Self {
            line: self.line.filter(|_| self.line == other.line),
            statement: self.statement.filter(|_| self.statement == other.statement),
        }
    }
}

impl Generator<'_> {
    pub(super) fn add_marks(&self, blocks: &mut BTreeMap<StepId, Block>) {
        let held = self.held_at(blocks);
        for (step, block) in blocks.iter_mut().filter(|(_, block)| block.needs_place) {
            if let Some(place) = block.place {
                let before = held.get(step).copied().unwrap_or_default();
                block.prepend(self.mark(place, before, block.is_hot));
            }
        }
    }

    fn held_at(&self, blocks: &BTreeMap<StepId, Block>) -> BTreeMap<StepId, Held> {
        let analysis = self.analysis;
        let returns = self.program.steps.iter().filter_map(|step| match step.exit {
            Exit::GoSub { back, .. } => Some(back),
            _ => None,
        });
        let sudden = analysis.entries.iter().chain(&analysis.handlers).chain(&analysis.guarded);
        let mut pending: Vec<_> =
            sudden.copied().chain(returns).map(|it| (it, Held::default())).collect();
        let mut held: BTreeMap<StepId, Held> = BTreeMap::new();
        while let Some((step, arriving)) = pending.pop() {
            let Some(block) = blocks.get(&step) else { continue };
            let met = held.get(&step).map_or(arriving, |known| known.meet(arriving));
            if held.insert(step, met) == Some(met) {
                continue;
            }
            let leaving = match block.place {
                _ if block.spoils_place => Held::default(),
                Some(Place { line, statement }) if block.needs_place => {
                    Held { line: Some(line), statement: Some(statement) }
                }
                _ => met,
            };
            pending.extend(analysis.successors[step].iter().map(|&next| (next, leaving)));
        }
        held
    }

    /// The mark for a hot step that could have come from anywhere.
    pub(super) fn mark_afresh(&self, place: Place) -> Vec<String> {
        self.mark(place, Held::default(), true)
    }

    fn mark(&self, place: Place, before: Held, is_hot: bool) -> Vec<String> {
        let Place { line, statement } = place;
        let needs_statement = before.statement != Some(statement) && !self.target.is_zx81();
        let statement_only = needs_statement.then(|| format!("ld (iy+SUBPPC-ERR_NR),{statement}"));
        if before.line == Some(line) {
            Vec::from_iter(statement_only)
        } else if is_hot {
            [format!("ld hl,{line}"), "ld (PPC),hl".into()]
                .into_iter()
                .chain(statement_only)
                .collect()
        } else if statement == 1 && !self.target.is_zx81() {
            vec!["call mark_line".into(), format!("dw {line}")]
        } else {
            ["call mark_place".into()].into_iter().chain(self.place_data(place)).collect()
        }
    }
}
