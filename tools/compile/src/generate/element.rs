//! Subscripts.

use super::Generator;
use crate::analysis::Range;
use crate::ir::{Kind, Node, NodeId, VariableId};

impl Generator<'_> {
    /// Whether a subscript is bound to be within its dimension.
    pub(super) fn is_safe(&self, index: NodeId, extent: Range) -> bool {
        extent.bounds().is_some_and(|(least, _)| self.range(index).is_inside(1, least))
    }

    /// The address of a numeric element, in HL.
    pub(super) fn element(&mut self, node: NodeId) {
        let Node::Element { array, ref subscripts } = self.program[node] else { return };
        let (label, extents) = (self.need(array, node), &self.analysis.extents[&node]);
        if let Some(before) = self.known_count(subscripts, extents) {
            emit!(self, "ld hl,({label})");
            return self.add_constant(5 * (before + 1));
        }
        if let (&[index], false) = (&subscripts[..], self.block.is_hot) {
            self.unsigned(index);
            emit!(self, "ld de,{label}");
            if self.is_safe(index, extents[0]) {
                return self.block.safe_call("element");
            }
            return emit!(self, "call element");
        }
        self.count_before(array, subscripts, extents);
        if self.block.is_hot {
            emit!(self, "inc hl");
            self.multiply_by(5);
            emit!(self, "ld de,({label})", "add hl,de");
        } else {
            emit!(self, "ld de,{label}", "call element_after");
        }
    }

    pub(super) fn element_word(&mut self, node: NodeId) {
        self.element(node);
        let range = self.range(node);
        if self.target.is_zx81() {
            let sign = if range.is_unsigned() { "unsigned" } else { "signed" };
            emit!(self, "call load_{sign}_element");
        } else if self.block.is_hot && range.is_inside(0, 255) {
            emit!(self, "inc hl", "inc hl", "ld l,(hl)", "ld h,0");
        } else if self.block.is_hot {
            emit!(self, "inc hl", "inc hl", "ld e,(hl)", "inc hl", "ld d,(hl)", "ex de,hl");
        } else {
            emit!(self, "call element_word");
        }
    }

    /// A row of an array of characters.
    pub(super) fn row(&mut self, node: NodeId, array: VariableId, rows: &[NodeId]) {
        let (label, extents) = (self.need(array, node), &self.analysis.extents[&node]);
        self.count_before(array, rows, extents);
        match self.range(node).only() {
            Some(length) if self.block.is_hot => {
                self.multiply_by(length);
                emit!(self, "ld de,({label})", "add hl,de", "ex de,hl", "ld bc,{length}");
            }
            _ => emit!(self, "ld de,{label}", "call text_row"),
        }
    }

    /// The label of a descriptor, after making sure that its variable exists.
    pub(super) fn need(&mut self, variable: VariableId, node: NodeId) -> String {
        let label = self.label_of(variable).to_owned();
        if self.is_unsure(node) {
            emit!(self, "ld hl,{label}", "call need_variable");
        }
        label
    }

    fn known_count(&self, indices: &[NodeId], extents: &[Range]) -> Option<i32> {
        indices.iter().zip(extents).try_fold(0, |before: i32, (&index, &extent)| {
            let index = self.known(index).filter(|_| self.is_safe(index, extent))?;
            let rows = if before == 0 { 0 } else { before.checked_mul(extent.only()?)? };
            Some(rows + index - 1).filter(|&count| count < 1 << 16)
        })
    }

    /// How many elements or rows come before the one that some subscripts pick, in HL.
    fn count_before(&mut self, array: VariableId, indices: &[NodeId], extents: &[Range]) {
        let first_extent = match self.program.variables[array].kind {
            Kind::Text { .. } => 6,
            _ => 2,
        };
        for (at, (&index, &extent)) in indices.iter().zip(extents).enumerate() {
            let stored = format!("({}+{})", self.label_of(array), first_extent + 2 * at);
            let size = extent.only().map_or(stored, |size| size.to_string());
            if at == 0 {
                self.subscript(index, extent, &size);
                continue;
            }
            if !self.block.is_hot && !self.is_safe(index, extent) {
                emit!(self, "push hl");
                self.unsigned(index);
                emit!(self, "ld de,{size}", "call next_subscript");
                continue;
            }
            if let Some(size) = extent.only() {
                self.multiply_by(size);
            } else {
                emit!(self, "ld de,{size}", "call multiply_words");
            }
            if let Some(simple) = self.simple(index).filter(|_| self.is_safe(index, extent)) {
                emit!(self, "ld de,{simple}", "add hl,de", "dec hl");
            } else {
                emit!(self, "push hl");
                self.subscript(index, extent, &size);
                emit!(self, "pop de", "add hl,de");
            }
        }
    }

    /// One subscript less one, in HL.
    fn subscript(&mut self, index: NodeId, extent: Range, size: &str) {
        if self.is_safe(index, extent) {
            self.word(index);
            return emit!(self, "dec hl");
        }
        // Taken without its sign, a negative one is too big for any but a huge array.
        let keeps_sign = self.range(index).is_signed() && extent.is_signed();
        let keeps_sign = keeps_sign && !self.range(index).is_unsigned();
        let routine = if keeps_sign { "signed_subscript_wrong_at" } else { "subscript_wrong_at" };
        let Some(stub) = self.block.is_hot.then(|| self.stub(routine)).flatten() else {
            self.unsigned(index);
            return emit!(self, "ld de,{size}", "call check_subscript");
        };
        if keeps_sign {
            self.word(index);
        } else {
            self.unsigned(index);
        }
        if let Some(size @ ..=254) = extent.only().filter(|_| self.range(index).is_inside(0, 255)) {
            return emit!(self, "ld a,l", "dec a", "cp {size}", "jp nc,{stub}", "dec hl");
        }
        emit!(self, "dec hl");
        if let Some([low, high]) = extent.only().map(|size| (size as u16).to_le_bytes()) {
            emit!(self, "ld a,l", "sub {low}", "ld a,h", "sbc a,{high}");
        } else {
            emit!(self, "ld de,{size}", "ld a,l", "sub e", "ld a,h", "sbc a,d");
        }
        emit!(self, "jp nc,{stub}");
    }
}
