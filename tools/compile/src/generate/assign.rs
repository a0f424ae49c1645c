//! LET.

use super::Generator;
use crate::analysis::{Note, Range};
use crate::ir::{Form, Kind, Node, NodeId, VariableId};

impl Generator<'_> {
    pub(super) fn assign(&mut self, target: NodeId, value: NodeId) {
        match self.program[target] {
            Node::Variable(variable) => {
                self.set_variable(variable, self.note(target), value);
                // Machine code may count on the order in which the variables were made.
                let is_named = self.program.variables[variable].is_named();
                if self.exposes_variables && is_named && self.is_unsure(target) {
                    let label = self.label_of(variable).to_owned();
                    emit!(self, "ld hl,{label}", "call publish_number");
                }
            }
            _ => self.set_element(target, value),
        }
    }

    /// All five bytes are always kept right, but those that are right `before` are not written.
    pub(super) fn set_variable(
        &mut self,
        variable: VariableId,
        before: Option<Note>,
        value: NodeId,
    ) {
        if !self.is_live(variable) {
            return self.discard(value);
        }
        let (label, range) = (self.label_of(variable).to_owned(), self.range(value));
        if !range.is_word() {
            self.number(value);
            return self.store(&label);
        }
        self.word(value);
        let before = before.filter(|it| !it.is_unsure).map_or(Range::Any, |it| it.range);
        let is_small_already = before.is_small() || self.analysis.is_integer(variable);
        if keeps_sign(before, range) {
            emit!(self, "ld ({label}+2),hl");
        } else if is_small_already && self.block.is_hot {
            if range.is_unsigned() {
                emit!(self, "xor a");
            } else {
                emit!(self, "ld a,h", "rla", "sbc a,a");
            }
            emit!(self, "ld ({label}+1),a", "ld ({label}+2),hl");
        } else {
            let sign = sign_of(range);
            emit!(self, "ld de,{label}", "call store_{sign}");
        }
    }

    fn set_element(&mut self, target: NodeId, value: NodeId) {
        let range = self.range(value);
        self.element(target);
        if !range.is_word() {
            emit!(self, "push hl");
            self.number(value);
            if self.target.is_zx81() {
                emit!(self, "call number_to_rom");
            }
            return emit!(self, "pop hl", "call store_number");
        }
        if let Some(simple) = self.simple(value) {
            emit!(self, "ld de,{simple}");
        } else {
            emit!(self, "push hl");
            self.word(value);
            emit!(self, "pop de", "ex de,hl");
        }
        let sign = sign_of(range);
        if self.target.is_zx81() {
            emit!(self, "call store_{sign}_element");
        } else if self.block.is_hot && keeps_sign(self.range(target), range) {
            emit!(self, "inc hl", "inc hl", "ld (hl),e", "inc hl", "ld (hl),d");
        } else {
            emit!(self, "ex de,hl", "call store_{sign}");
        }
    }

    pub(super) fn assign_text(&mut self, target: NodeId, value: NodeId) {
        match self.program[target] {
            Node::String { variable, ref rows } if rows.is_empty() => {
                self.set_string(variable, value);
            }
            _ if self.is_character(target) && self.is_character(value) => {
                self.character_address(target);
                emit!(self, "push hl");
                self.character(value);
                emit!(self, "pop hl", "ld (hl),a");
            }
            _ => {
                self.texts(target, value);
                emit!(self, "call fill_text");
            }
        }
    }

    fn set_string(&mut self, variable: VariableId, value: NodeId) {
        let kind = &self.program.variables[variable].kind;
        let is_simple = matches!(kind, Kind::Text { form: Form::Simple, .. });
        let routine = match self.program[value] {
            Node::Join(first, second) if is_simple => {
                self.texts(first, second);
                self.block.uses_workspace = true;
                "assign_joined"
            }
            _ => {
                self.text(value);
                if is_simple { "assign_text" } else { "assign_any_text" }
            }
        };
        let label = self.label_of(variable).to_owned();
        emit!(self, "ld hl,{label}", "call {routine}");
    }
}

fn keeps_sign(before: Range, after: Range) -> bool {
    let both = before.join(after);
    before.is_small() && (both.is_unsigned() || both.is_negative())
}

fn sign_of(range: Range) -> &'static str {
    if range.is_unsigned() { "unsigned" } else { "signed" }
}
