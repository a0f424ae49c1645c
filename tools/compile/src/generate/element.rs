//! Subscripts.

use super::Generator;
use super::neighbours::Neighbour;
use super::number::NUMBER_SIZE;
use crate::analysis::Range;
use crate::ir::{Kind, Node, NodeId, VariableId};

/// With no more elements than this, a byte reaches any part of an array.
const MOST_FOR_BYTE_OFFSETS: u8 = 50;

/// The bytes of a number that are wanted, by their offsets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Start = 0,
    LowByte = 2,
}

impl Generator<'_> {
    /// Whether a subscript is bound to be within its dimension.
    pub(super) fn is_safe(&self, index: NodeId, extent: Range) -> bool {
        extent.bounds().is_some_and(|(least, _)| self.range(index).is_inside(1, least))
    }

    /// The address of a numeric element, in HL.
    pub(super) fn element(&mut self, node: NodeId) {
        self.element_part(node, Part::Start);
    }

    /// The address of the low byte of one that has the small form.
    pub(super) fn element_low_byte(&mut self, node: NodeId) {
        self.element_part(node, Part::LowByte);
    }

    fn element_part(&mut self, node: NodeId, part: Part) {
        let Node::Element { array, ref subscripts } = self.program[node] else { return };
        if let Some(&Neighbour { ref label, distance }) = self.block.neighbours.get(&node) {
            let label = label.clone();
            emit!(self, "ld hl,({label})");
            return self.add_constant(distance + part as i32 - Part::LowByte as i32);
        }
        let (label, extents) = (self.need(array, node), &self.analysis.extents[&node]);
        if let Some(before) = self.known_count(subscripts, extents) {
            emit!(self, "ld hl,({label})");
            return self.add_constant(NUMBER_SIZE as i32 * (before + 1) + part as i32);
        }
        if !self.block.is_hot {
            self.call_for_element(array, subscripts, extents);
            return self.add_constant(part as i32);
        }
        match self.byte_sized(subscripts, extents) {
            Some(..=MOST_FOR_BYTE_OFFSETS) => {
                self.number_in_a(subscripts, extents);
                self.multiply_byte_by(NUMBER_SIZE as u8);
                if part == Part::LowByte {
                    emit!(self, "add a,2");
                }
                emit!(self, "ld hl,({label})", "add a,l", "ld l,a", "adc a,h", "sub l", "ld h,a");
                return;
            }
            Some(_) if subscripts.len() > 1 => {
                self.number_in_a(subscripts, extents);
                emit!(self, "ld l,a", "ld h,0");
            }
            _ => {
                self.count_before(array, subscripts, extents);
                emit!(self, "inc hl");
            }
        }
        emit!(self, "ld b,h", "ld c,l", "add hl,hl");
        if part == Part::LowByte {
            emit!(self, "inc l");
        }
        emit!(self, "add hl,hl", "add hl,bc", "ld bc,({label})", "add hl,bc");
    }

    fn call_for_element(&mut self, array: VariableId, subscripts: &[NodeId], extents: &[Range]) {
        let label = self.label_of(array).to_owned();
        let &[index] = subscripts else {
            self.count_before(array, subscripts, extents);
            return emit!(self, "ld de,{label}", "call element_after");
        };
        self.unsigned(index);
        emit!(self, "ld de,{label}");
        if self.is_safe(index, extents[0]) {
            self.block.safe_call("element");
        } else {
            emit!(self, "call element");
        }
    }

    /// How many elements an array has, if that and each of some subscripts is sure to be a byte.
    fn byte_sized(&self, indices: &[NodeId], extents: &[Range]) -> Option<u8> {
        self.block.place?;
        indices.iter().zip(extents).try_fold(1, |count: u8, (&index, extent)| {
            let size = extent.only().filter(|_| self.range(index).is_byte())?;
            count.checked_mul(size.try_into().ok()?)
        })
    }

    /// Which element of such an array some subscripts pick, counting from 1, in A.
    fn number_in_a(&mut self, indices: &[NodeId], extents: &[Range]) {
        self.byte_subscript(indices[0], extents[0]);
        for (&index, &extent) in indices.iter().zip(extents).skip(1) {
            emit!(self, "dec a");
            self.multiply_byte_by(extent.only().unwrap_or(1) as u8);
            let before = self.keeping_byte(|generator| generator.byte_subscript(index, extent));
            emit!(self, "add a,{before}");
        }
    }

    fn byte_subscript(&mut self, index: NodeId, extent: Range) {
        self.byte(index);
        if !self.is_safe(index, extent)
            && let Some((size, stub)) = extent.only().zip(self.stub("subscript_wrong_at"))
        {
            emit!(self, "dec a", "cp {size}", "jp nc,{stub}", "inc a");
        }
    }

    pub(super) fn element_word(&mut self, node: NodeId) {
        let range = self.range(node);
        if self.target.is_zx81() {
            let sign = if range.is_unsigned() { "unsigned" } else { "signed" };
            self.element(node);
            emit!(self, "call load_{sign}_element");
        } else if !self.block.is_hot {
            self.element(node);
            emit!(self, "call element_word");
        } else if range.is_byte() {
            self.element_low_byte(node);
            emit!(self, "ld l,(hl)", "ld h,0");
        } else {
            self.element_low_byte(node);
            emit!(self, "ld a,(hl)", "inc hl", "ld h,(hl)", "ld l,a");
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
                emit!(self, "ld bc,{simple}", "add hl,bc", "dec hl");
            } else {
                self.keeping_word(|generator| generator.subscript(index, extent, &size));
                emit!(self, "add hl,de");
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
        let Some(stub) = self.stub(routine) else {
            self.unsigned(index);
            return emit!(self, "ld de,{size}", "call check_subscript");
        };
        if keeps_sign {
            self.word(index);
        } else {
            self.unsigned(index);
        }
        if let Some(size @ ..=254) = extent.only().filter(|_| self.range(index).is_byte()) {
            return emit!(self, "ld a,l", "dec a", "cp {size}", "jp nc,{stub}", "dec hl");
        }
        emit!(self, "dec hl");
        if let Some([low, high]) = extent.only().map(|size| (size as u16).to_le_bytes()) {
            emit!(self, "ld a,l", "sub {low}", "ld a,h", "sbc a,{high}");
        } else {
            emit!(self, "ld bc,{size}", "ld a,l", "sub c", "ld a,h", "sbc a,b");
        }
        emit!(self, "jp nc,{stub}");
    }
}
