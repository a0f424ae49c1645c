//! Two versions of one statement: a quick one for small integers, and one for any numbers.

use super::Generator;
use crate::analysis::Guess;
use crate::ir::StepId;

impl<'a> Generator<'a> {
    pub(super) fn both_ways(&mut self, step: StepId, guess: &'a Guess) {
        let (otherwise, mask) = (".any_numbers", !(guess.highest >> 8) as u8);
        for (index, &variable) in guess.variables.iter().enumerate() {
            let label = self.reading(variable);
            if index == 0 {
                emit!(self, "ld a,({label}+3)");
            } else {
                emit!(self, "ld hl,({label}+2)", "or h");
            }
        }
        if mask != u8::MAX {
            emit!(self, "and ${mask:02X}");
        }
        for &variable in &guess.variables {
            let label = self.reading(variable);
            emit!(self, "ld hl,({label})", "or h", "or l");
        }
        emit!(self, "jp nz,{otherwise}");

        let following = self.block.following.take();
        self.guess = Some(guess);
        self.statement(step);
        (self.guess, self.block.following) = (None, following);

        self.block.label(otherwise);
        let is_marked = self.block.needs_place;
        if let Some(place) = self.block.place.filter(|_| !is_marked) {
            self.mark_afresh(place).into_iter().for_each(|it| self.block.instruction(it));
            self.block.spoils_place = true;
        }
        self.statement(step);
        self.block.needs_place = is_marked;
    }
}
