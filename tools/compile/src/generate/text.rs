//! Texts, in DE and BC.

use super::{Generator, bytes_directive};
use crate::ir::{Node, NodeId};
use zxforge_basic::syntax::Type;

impl Generator<'_> {
    pub(super) fn text(&mut self, node: NodeId) {
        match self.program[node] {
            Node::Text(ref codes) if codes.len() > 255 || self.block.is_hot => {
                self.plain_text(node);
            }
            Node::Text(ref codes) => self.call_with_text("inline_text", codes),
            Node::String { variable, ref rows } if !rows.is_empty() => {
                self.row(node, variable, rows);
            }
            Node::String { variable, .. } => {
                let (label, is_sure) = (self.label_of(variable).to_owned(), self.is_plain(node));
                if is_sure && (self.block.is_hot || !self.program.variables[variable].is_named()) {
                    return self.plain_text(node);
                }
                emit!(self, "ld hl,{label}");
                if is_sure {
                    self.block.safe_call("load_text");
                } else {
                    emit!(self, "call load_text");
                }
            }
            Node::Character { .. } => {
                self.character_address(node);
                emit!(self, "ex de,hl", "ld bc,1");
            }
            Node::Slice { text, first, last } => self.slice(text, first, last),
            Node::Join(left, right) => {
                self.texts(left, right);
                self.block.uses_workspace = true;
                emit!(self, "call join_texts");
            }
            Node::TextIf(text, condition) => self.text_if(text, condition),
            Node::Chr(_) => {
                self.character(node);
                emit!(self, "call character_text");
            }
            Node::Str { number, is_strict } => {
                if is_strict {
                    self.number(number);
                    emit!(self, "call refuse_fraction", "call number_text");
                } else {
                    self.digits(number);
                }
                let is_function = self.block.step.is_none();
                if !self.target.is_zx81() && (self.block.may_have_colours || is_function) {
                    self.block.safe_call("reopen_channel");
                }
            }
            Node::Value(_, text) => {
                self.text(text);
                self.block.uses_workspace = true;
                emit!(self, "call text_in_text");
            }
            Node::Query { routine, ref operands, .. } => self.call_with(routine, operands),
            Node::Call { function, ref arguments } => self.call_function(function, arguments),
            Node::Read(_) => self.read(Type::Text),
            Node::Rom(_, ref tokens) => self.rom_expression("rom_text", tokens),
            _ => unreachable!("no other node is a text"),
        }
    }

    /// A number as a text.
    pub(super) fn digits(&mut self, number: NodeId) {
        let range = self.range(number);
        if range.is_word() {
            self.word(number);
            let sign = if range.is_unsigned() { "unsigned" } else { "signed" };
            emit!(self, "call {sign}_text");
        } else {
            self.number(number);
            emit!(self, "call number_text");
        }
    }

    /// Whether a text can be had with no change to HL or the flags.
    pub(super) fn is_plain(&self, node: NodeId) -> bool {
        match &self.program[node] {
            Node::Text(_) => true,
            Node::String { rows, .. } => rows.is_empty() && !self.is_unsure(node),
            _ => false,
        }
    }

    fn plain_text(&mut self, node: NodeId) {
        match self.program[node] {
            Node::String { variable, .. } => {
                let label = self.label_of(variable).to_owned();
                emit!(self, "ld de,({label})", "ld bc,({label}+2)");
            }
            Node::Text(ref codes) => {
                let texts = &mut self.wants.texts;
                let index = texts.iter().position(|it| it == codes).unwrap_or_else(|| {
                    texts.push(codes.clone());
                    texts.len() - 1
                });
                let (label, length) = (text_label(index), codes.len());
                emit!(self, "ld de,{label}", "ld bc,{length}");
            }
            _ => unreachable!("no other text is plain"),
        }
    }

    /// Calls a routine that is followed by a length and some codes.
    pub(super) fn call_with_text(&mut self, routine: &str, codes: &[u8]) {
        let length = codes.len();
        emit!(self, "call {routine}", "db {length}");
        self.bytes(codes);
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        for row in bytes.chunks(32) {
            self.block.instruction(bytes_directive(row, !self.target.is_zx81()));
        }
    }

    /// A text that stays as it is for the rest of the statement.
    pub(super) fn lasting_text(&mut self, node: NodeId) {
        self.text(node);
        if self.is_fleeting(node) {
            self.block.uses_workspace = true;
            emit!(self, "call keep_text");
        }
    }

    /// Pushes a text that must outlast the working out of some `later` nodes.
    fn push_text(&mut self, node: NodeId, later: &[NodeId]) {
        if later.iter().any(|&it| self.would_disturb(node, it)) {
            self.lasting_text(node);
        } else {
            self.text(node);
        }
        emit!(self, "push de", "push bc");
    }

    /// Pushes one text, and gives another.
    pub(super) fn texts(&mut self, left: NodeId, right: NodeId) {
        self.push_text(left, &[right]);
        self.text(right);
    }

    /// Gives a text, and the first of its subscripts in HL. Any second goes in `slice_end`.
    fn text_and_subscripts(&mut self, text: NodeId, first: NodeId, second: Option<NodeId>) {
        let subscripts = |generator: &mut Self| {
            generator.unsigned(first);
            if let Some(second) = second {
                emit!(generator, "push hl");
                generator.unsigned(second);
                emit!(generator, "ld (slice_end),hl", "pop hl");
            }
        };
        let all = [first].into_iter().chain(second).collect::<Vec<_>>();
        if self.is_plain(text) {
            subscripts(self);
            self.plain_text(text);
        } else if all.iter().all(|&it| self.range(it).is_word() && self.simple(it).is_some()) {
            self.text(text);
            subscripts(self);
        } else {
            self.push_text(text, &all);
            subscripts(self);
            emit!(self, "pop bc", "pop de");
        }
    }

    fn slice(&mut self, text: NodeId, first: Option<NodeId>, last: Option<NodeId>) {
        let (routine, subscript, second) = match (first, last) {
            (Some(first), Some(_)) => ("slice_text", first, last),
            (Some(first), None) => ("slice_from", first, None),
            (None, Some(last)) => ("slice_up_to", last, None),
            (None, None) => return self.text(text),
        };
        self.text_and_subscripts(text, subscript, second);
        emit!(self, "call {routine}");
    }

    fn text_if(&mut self, text: NodeId, condition: NodeId) {
        let kept = self.block.new_label("kept");
        let is_true = if self.is_plain(text) {
            let flag = self.test(condition);
            self.plain_text(text);
            flag
        } else {
            self.push_text(text, &[condition]);
            let flag = self.test(condition);
            emit!(self, "pop bc", "pop de");
            flag
        };
        self.skip_if(is_true, &kept);
        emit!(self, "ld bc,0");
        self.block.label(&kept);
    }

    /// LEN, in HL.
    pub(super) fn length(&mut self, text: NodeId) {
        match self.program[text] {
            Node::String { variable, .. } if self.is_plain(text) => {
                let label = self.label_of(variable).to_owned();
                emit!(self, "ld hl,({label}+2)");
            }
            _ => {
                self.text(text);
                emit!(self, "ld h,b", "ld l,c");
            }
        }
    }

    /// Whether a text is always one character.
    pub(super) fn is_character(&self, text: NodeId) -> bool {
        self.range(text).only() == Some(1)
    }

    /// The code of such a text, in A.
    pub(super) fn character(&mut self, text: NodeId) {
        match self.program[text] {
            Node::Text(ref codes) => {
                let code = codes[0];
                emit!(self, "ld a,{code}");
            }
            Node::Chr(code) if self.range(code).is_byte() => self.byte(code),
            Node::Chr(code) => {
                self.signed(code);
                emit!(self, "call need_byte");
            }
            _ => {
                self.character_address(text);
                emit!(self, "ld a,(hl)");
            }
        }
    }

    /// Its address, in HL.
    pub(super) fn character_address(&mut self, node: NodeId) {
        let Node::Character { text, index } = self.program[node] else {
            self.text(node);
            return emit!(self, "ex de,hl");
        };
        self.text_and_subscripts(text, index, None);
        if self.is_safe(index, self.range(text)) {
            emit!(self, "dec hl", "add hl,de");
        } else if let Some(stub) = self.stub("subscript_wrong_at") {
            emit!(self, "dec hl", "ld a,l", "sub c", "ld a,h", "sbc a,b", "jp nc,{stub}");
            emit!(self, "add hl,de");
        } else {
            emit!(self, "call character_address");
        }
    }
}

pub(super) fn text_label(index: usize) -> String {
    format!("constant_text_{}", index + 1)
}
