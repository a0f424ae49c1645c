//! The low bytes of small integers, in A. They are enough for whatever is known to fit in one.

use super::Generator;
use crate::ir::{Arithmetic, Node, NodeId};

impl Generator<'_> {
    /// For a node whose range is small.
    pub(super) fn byte(&mut self, node: NodeId) {
        if let Some(simple) = self.simple(node) {
            let low = self.known(node).map_or(simple, |value| (value as u8).to_string());
            return emit!(self, "ld a,{low}");
        }
        match self.program[node] {
            Node::Peek(address) => self.peek(address),
            Node::In(port) => {
                self.unsigned(port);
                emit!(self, "ld b,h", "ld c,l", "in a,(c)");
            }
            Node::Code(text) if self.is_character(text) => self.character(text),
            Node::Code(text) => {
                self.text(text);
                emit!(self, "call first_code");
            }
            Node::Element { .. } if !self.target.is_zx81() => {
                self.element_low_byte(node);
                emit!(self, "ld a,(hl)");
            }
            Node::Arithmetic(Arithmetic::Add, left, right) => {
                match &*self.bytes_either_way(left, right) {
                    "1" => emit!(self, "inc a"),
                    other => emit!(self, "add a,{other}"),
                }
            }
            Node::Arithmetic(Arithmetic::Subtract, left, right) => {
                match &*self.two_bytes(left, right) {
                    "1" => emit!(self, "dec a"),
                    right => emit!(self, "sub {right}"),
                }
            }
            _ => {
                self.word(node);
                emit!(self, "ld a,l");
            }
        }
    }

    /// Puts the left of two small nodes in A, and gives an operand for the right.
    pub(super) fn two_bytes(&mut self, left: NodeId, right: NodeId) -> String {
        if self.simple(right).is_some() {
            return self.crossed_bytes(right, left);
        }
        let left = self.crossed_bytes(left, right);
        emit!(self, "ld c,a", "ld a,{left}");
        "c".into()
    }

    /// The same, the other way round.
    pub(super) fn crossed_bytes(&mut self, left: NodeId, right: NodeId) -> String {
        let Some(simple) = self.simple(left) else {
            self.byte(left);
            return self.keeping_byte(|generator| generator.byte(right)).into();
        };
        self.byte(right);
        if let Some(value) = self.known(left) {
            return (value as u8).to_string();
        }
        let address = simple.trim_matches(['(', ')']);
        emit!(self, "ld hl,{address}");
        "(hl)".into()
    }

    /// The same, in whichever way is shorter.
    pub(super) fn bytes_either_way(&mut self, left: NodeId, right: NodeId) -> String {
        if self.simple(right).is_some() {
            self.two_bytes(left, right)
        } else {
            self.crossed_bytes(left, right)
        }
    }

    /// Their product, in HL. It takes a step for each bit that the smaller can have.
    pub(super) fn multiply_bytes(&mut self, left: NodeId, right: NodeId) {
        let bits = |node| self.range(node).bounds().map_or(8, |(_, most)| most.max(1).ilog2() + 1);
        let (left_bits, right_bits) = (bits(left), bits(right));
        let (smaller, larger) = if left_bits < right_bits { (left, right) } else { (right, left) };
        if let Some(simple) = self.simple(larger) {
            self.byte(smaller);
            emit!(self, "ld de,{simple}");
        } else {
            let operand = if smaller == left {
                self.two_bytes(left, right)
            } else {
                self.crossed_bytes(left, right)
            };
            emit!(self, "ld e,{operand}", "ld d,0");
        }
        let steps = left_bits.min(right_bits);
        // Its bits leave the top of H as the product grows into it. The first is taken from A.
        (steps..=8).for_each(|_| emit!(self, "add a,a"));
        emit!(self, "ld h,a", "ld l,d", "jr nc,$+3", "ld l,e");
        let rest = steps - 1;
        emit!(self, "rept {rest}", "add hl,hl", "jr nc,$+3", "add hl,de", "endr");
    }

    /// Multiplies A. Changes L.
    pub(super) fn multiply_byte_by(&mut self, factor: u8) {
        if !factor.is_power_of_two() {
            emit!(self, "ld l,a");
        }
        for bit in (0..factor.ilog2()).rev() {
            emit!(self, "add a,a");
            if factor >> bit & 1 == 1 {
                emit!(self, "add a,l");
            }
        }
    }
}
