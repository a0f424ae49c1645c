//! Which steps are worth making larger for speed.

use crate::analysis::Analysis;

/// A program with more steps than this is mostly one great loop, little of which is in a hurry.
const SMALL_PROGRAM: usize = 300;
const TIGHT_LOOP: usize = 30;

/// The choices to try, from the fastest to the smallest: for each step, whether it is hot.
pub(crate) fn choices(analysis: &Analysis) -> Vec<Vec<bool>> {
    let steps = analysis.states.len();
    let in_loops = |longest: usize| {
        let mut hot = vec![false; steps];
        for (from, successors) in analysis.successors.iter().enumerate() {
            if let Some(&to) = successors.range(from.saturating_sub(longest)..=from).next() {
                hot[to..=from].fill(true);
            }
        }
        hot
    };
    let mut busy = in_loops(steps);
    for (is_hot, state) in busy.iter_mut().zip(&analysis.states) {
        *is_hot |= state.as_ref().is_some_and(|it| it.routines.iter().any(Option::is_some));
    }
    let busy = (steps <= SMALL_PROGRAM).then_some(busy);
    busy.into_iter().chain([in_loops(TIGHT_LOOP), vec![false; steps]]).collect()
}
