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
        let before = before.filter(|it| !it.is_unsure).map_or(Range::Any, |it| it.range);
        if before.is_byte() && range.is_byte() {
            self.byte(value);
            return emit!(self, "ld ({label}+2),a");
        }
        self.word(value);
        let is_small_already = before.is_small() || self.analysis.is_integer(variable);
        // One that has no name starts as 0, and is never marked as empty.
        let is_ever_unsigned = !self.program.variables[variable].is_named()
            && self.analysis.assigned[variable].is_unsigned();
        if keeps_sign(before, range) || is_ever_unsigned {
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
        let (before, range) = (self.range(target), self.range(value));
        let is_in_line = self.block.is_hot && !self.target.is_zx81();
        if is_in_line && before.join(range).is_byte() {
            self.element_low_byte(target);
            return self.set_byte(value);
        } else if is_in_line && range.is_word() && keeps_sign(before, range) {
            self.element_low_byte(target);
            self.word_beside_address(value);
            return emit!(self, "ld (hl),e", "inc hl", "ld (hl),d");
        }
        self.element(target);
        if !range.is_word() {
            emit!(self, "push hl");
            self.number(value);
            if self.target.is_zx81() {
                emit!(self, "call number_to_rom");
            }
            return emit!(self, "pop hl", "call store_number");
        }
        self.word_beside_address(value);
        let sign = sign_of(range);
        if self.target.is_zx81() {
            emit!(self, "call store_{sign}_element");
        } else {
            emit!(self, "ex de,hl", "call store_{sign}");
        }
    }

    /// Sets the byte that HL points to.
    fn set_byte(&mut self, value: NodeId) {
        if let Some(constant) = self.known(value) {
            return emit!(self, "ld (hl),{constant}");
        }
        self.keeping_word(|generator| generator.byte(value));
        emit!(self, "ld (de),a");
    }

    /// Puts a word in DE, and keeps HL.
    fn word_beside_address(&mut self, value: NodeId) {
        if let Some(simple) = self.simple(value) {
            return emit!(self, "ld de,{simple}");
        }
        self.keeping_word(|generator| generator.word(value));
        emit!(self, "ex de,hl");
    }

    pub(super) fn assign_text(&mut self, target: NodeId, value: NodeId) {
        match self.program[target] {
            Node::String { variable, ref rows } if rows.is_empty() => {
                self.set_string(variable, value);
            }
            _ if self.is_character(target) && self.is_character(value) => {
                self.character_address(target);
                self.keeping_word(|generator| generator.character(value));
                emit!(self, "ld (de),a");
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
        let is_itself = |node: NodeId| {
            matches!(self.program[node], Node::String { variable: it, .. } if it == variable)
                && self.is_plain(node)
        };
        let routine = match self.program[value] {
            Node::Join(first, second) if is_simple && self.block.is_hot && is_itself(first) => {
                self.text(second);
                "append_text"
            }
            Node::Join(first, second)
                if is_simple
                    && self.block.is_hot
                    && is_itself(second)
                    && !self.may_be_part_of(first, variable) =>
            {
                self.text(first);
                "prepend_text"
            }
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
