//! Two versions of one statement: a quick one for small integers, and one for any numbers.

use super::Generator;
use crate::analysis::Guess;
use crate::ir::StepId;

impl<'a> Generator<'a> {
    /// The quick one goes last, so that it can run on into the next statement. Says whether that
    /// one is brief: if so, the other has only arithmetic beside.
    pub(super) fn both_ways(&mut self, step: StepId, guess: &'a Guess) -> bool {
        const QUICK: &str = ".small_integers";
        self.test_guess(guess);
        emit!(self, "jp z,{QUICK}");
        let start = self.block.length();

        self.block.label(QUICK);
        self.guess = Some(guess);
        self.statement(step);
        (self.guess, self.block.following) = (None, None);
        let (is_brief, is_marked) = (self.block.is_brief(), self.block.needs_place);
        let quick = self.block.take_from(start);

        if let Some(place) = self.block.place.filter(|_| !is_marked) {
            self.mark_afresh(place).into_iter().for_each(|it| self.block.instruction(it));
            self.block.spoils_place = true;
        }
        self.statement(step);
        self.block.needs_place = is_marked;
        self.block.append(quick);
        is_brief
    }

    /// Sets Z if it is right.
    fn test_guess(&mut self, guess: &Guess) {
        let labels: Vec<_> = guess.variables.iter().map(|&it| self.reading(it)).collect();
        let forbidden = !(guess.highest >> 8) as u8;
        if forbidden != 0 {
            let first = &labels[0];
            emit!(self, "ld a,({first}+3)");
            for label in &labels[1..] {
                emit!(self, "ld hl,({label}+2)", "or h");
            }
            if forbidden != u8::MAX {
                emit!(self, "and ${forbidden:02X}");
            }
        }
        for (at, label) in labels.iter().enumerate() {
            let take = if at == 0 && forbidden == 0 { "ld a,h" } else { "or h" };
            emit!(self, "ld hl,({label})", "{take}", "or l");
        }
    }
}
