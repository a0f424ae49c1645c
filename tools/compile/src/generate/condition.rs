//! Tests, which leave their answers in the flags.

use super::Generator;
use super::number::Holding;
use crate::analysis::Range;
use crate::ir::{Idiom, Node, NodeId, Relation};
use crate::number::Number;
use std::fmt;

/// A condition of the Z80's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flag {
    Zero,
    NotZero,
    Carry,
    NoCarry,
    Minus,
    Plus,
}

impl Flag {
    pub fn opposite(self) -> Self {
        match self {
            Self::Zero => Self::NotZero,
            Self::NotZero => Self::Zero,
            Self::Carry => Self::NoCarry,
            Self::NoCarry => Self::Carry,
            Self::Minus => Self::Plus,
            Self::Plus => Self::Minus,
        }
    }

    fn unless(self, is_turned: bool) -> Self {
        if is_turned { self.opposite() } else { self }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Zero => "z",
            Self::NotZero => "nz",
            Self::Carry => "c",
            Self::NoCarry => "nc",
            Self::Minus => "m",
            Self::Plus => "p",
        })
    }
}

impl Generator<'_> {
    /// Jumps if a condition comes out as `truth`.
    pub(super) fn jump_if(&mut self, condition: NodeId, truth: bool, label: &str) {
        match self.program[condition] {
            Node::Not(operand) => self.jump_if(operand, !truth, label),
            // The ROM works out both sides, so the second is passed over only if nobody can tell.
            Node::And(left, right) | Node::Or(left, right) if self.is_quiet(right) => {
                let settles = matches!(self.program[condition], Node::Or(..));
                if settles == truth {
                    self.jump_if(left, truth, label);
                    self.jump_if(right, truth, label);
                } else {
                    let settled = self.block.new_label("settled");
                    self.jump_if(left, settles, &settled);
                    self.jump_if(right, truth, label);
                    self.block.label(&settled);
                }
            }
            _ => {
                let flag = self.test(condition).unless(!truth);
                emit!(self, "jp {flag},{label}");
            }
        }
    }

    /// Jumps a few bytes forward.
    pub(super) fn skip_if(&mut self, flag: Flag, label: &str) {
        let jump = if matches!(flag, Flag::Minus | Flag::Plus) { "jp" } else { "jr" };
        emit!(self, "{jump} {flag},{label}");
    }

    /// Gives the flag that is set if a condition is true.
    pub(super) fn test(&mut self, condition: NodeId) -> Flag {
        let range = self.range(condition);
        match self.program[condition] {
            Node::Not(operand) => return self.test(operand).opposite(),
            Node::Compare(relation, left, right) => return self.compare(relation, left, right),
            Node::CompareTexts(relation, left, right) => {
                return self.compare_texts(relation, left, right);
            }
            Node::Idiom {
                idiom: Idiom::Divides { dividend, divisor, is_negated, is_floor_first },
                ..
            } => {
                self.remainder(dividend, divisor, is_floor_first);
                return Flag::Zero.unless(is_negated);
            }
            _ if range.is_inside(-255, 255) => {
                self.byte(condition);
                emit!(self, "or a");
            }
            _ if range.is_small() => {
                self.word(condition);
                emit!(self, "ld a,h", "or l");
            }
            _ => {
                self.number(condition);
                emit!(self, "call number_test");
            }
        }
        Flag::NotZero
    }

    /// Sets Z if a quotient is equal to its INT.
    fn remainder(&mut self, dividend: NodeId, divisor: NodeId, is_floor_first: bool) {
        if self.range(dividend).divides_as_word(self.range(divisor)) {
            self.divide_words(dividend, divisor, true);
            return emit!(self, "ld a,h", "or l");
        }
        self.with_stored(&[dividend, divisor], |generator, labels| {
            let (dividend, divisor, order) = (&labels[0], &labels[1], u8::from(is_floor_first));
            emit!(generator, "ld de,{dividend}", "ld hl,{divisor}", "ld a,{order}");
        });
        emit!(self, "call number_divides");
    }

    fn compare(&mut self, relation: Relation, left: NodeId, right: NodeId) -> Flag {
        let with_constant = match (self.known(left), self.known(right)) {
            (_, Some(constant)) => self.compare_with(relation, left, constant),
            (Some(constant), _) => self.compare_with(relation.mirrored(), right, constant),
            _ => None,
        };
        with_constant
            .or_else(|| self.compare_words(relation, left, right))
            .unwrap_or_else(|| self.compare_numbers(relation, left, right))
    }

    /// The ROM subtracts what should be the smaller, and the other order can round differently.
    fn compare_numbers(&mut self, relation: Relation, left: NodeId, right: NodeId) -> Flag {
        let (minuend, relation) = match relation {
            Relation::Less | Relation::AtLeast => (Holding::Right, relation.mirrored()),
            _ => (Holding::Left, relation),
        };
        // A comparison has no use for the small form, unless both have it.
        let is_floating = self.analysis.is_likely_floating(self.program, left);
        let constant = self.known(right).filter(|&it| it > 0 && is_floating);
        let holding = match constant.and_then(Number::floating) {
            Some(constant) => self.number_and_constant(left, constant),
            None => self.numbers(left, right),
        };
        if holding == minuend {
            emit!(self, "call number_compare");
        } else {
            emit!(self, "call number_compare_from");
        }
        self.flag_for(relation)
    }

    /// The quick ways, for a number with no sign.
    fn compare_with(&mut self, relation: Relation, node: NodeId, constant: i32) -> Option<Flag> {
        let (relation, constant) = match relation {
            Relation::Greater => (Relation::AtLeast, constant + 1),
            Relation::AtMost => (Relation::Less, constant + 1),
            _ => (relation, constant),
        };
        let (range, is_order) =
            (self.range(node), matches!(relation, Relation::Less | Relation::AtLeast));
        let both = range.join(Range::just(constant));
        if both.is_byte() || both.is_narrow() && !is_order {
            self.byte(node);
            let low = constant as u8;
            emit!(self, "cp {low}");
            Some(self.flag_for(relation))
        } else if range.is_unsigned() && is_order && (1..=65535).contains(&constant) {
            self.word(node);
            let negative = -constant as u16;
            emit!(self, "ld bc,{negative} ; -{constant}", "add hl,bc");
            Some(Flag::Carry.unless(relation == Relation::Less))
        } else if range.is_small() && !is_order && constant == 0 {
            self.word(node);
            emit!(self, "ld a,h", "or l");
            Some(self.flag_for(relation))
        } else if both.is_word() && !is_order && Range::just(constant).is_byte() {
            self.word(node);
            emit!(self, "ld a,l", "xor {constant}", "or h");
            Some(self.flag_for(relation))
        } else {
            None
        }
    }

    fn compare_words(&mut self, relation: Relation, left: NodeId, right: NodeId) -> Option<Flag> {
        let (first, second) = (self.range(left), self.range(right));
        let (both, difference) = (first.join(second), first.minus(second));
        if both.is_byte() {
            return Some(self.compare_bytes(relation, left, right));
        }
        if matches!(relation, Relation::Equal | Relation::Unequal) {
            difference.bounds()?;
            self.words_either_way(left, right);
            emit!(self, "and a", "sbc hl,de");
            return Some(self.flag_for(relation));
        }
        if !(both.is_word() || difference.is_signed()) {
            return None;
        }
        match relation {
            Relation::Less | Relation::AtLeast => self.words(left, right),
            _ => self.crossed_words(left, right),
        }
        let is_less = if both.is_unsigned() {
            self.block.compare_hl_with_de();
            Flag::Carry
        } else if difference.is_signed() {
            emit!(self, "and a", "sbc hl,de");
            Flag::Minus
        } else {
            emit!(self, "call compare_signed");
            Flag::Carry
        };
        Some(is_less.unless(matches!(relation, Relation::AtLeast | Relation::AtMost)))
    }

    fn compare_bytes(&mut self, relation: Relation, left: NodeId, right: NodeId) -> Flag {
        let (operand, relation) = match relation {
            Relation::Equal | Relation::Unequal => (self.bytes_either_way(left, right), relation),
            Relation::Less | Relation::AtLeast => (self.two_bytes(left, right), relation),
            _ => (self.crossed_bytes(left, right), relation.mirrored()),
        };
        emit!(self, "cp {operand}");
        self.flag_for(relation)
    }

    fn compare_texts(&mut self, relation: Relation, left: NodeId, right: NodeId) -> Flag {
        let is_equality = matches!(relation, Relation::Equal | Relation::Unequal);
        let constant = |node: NodeId| match &self.program[node] {
            Node::Text(codes) => Some(codes.as_slice()),
            _ => None,
        };
        let with_constant = (constant(right).map(|codes| (left, relation, codes)))
            .or_else(|| constant(left).map(|codes| (right, relation.mirrored(), codes)));
        match with_constant {
            Some((text, relation, &[code])) if self.is_character(text) => {
                self.character(text);
                emit!(self, "cp {code}");
                return self.flag_for(relation);
            }
            Some((text, _, &[code])) if is_equality => {
                self.text(text);
                emit!(self, "ld a,{code}", "call is_character");
            }
            Some((text, _, [])) if is_equality => {
                self.text(text);
                emit!(self, "ld a,b", "or c");
            }
            _ if self.is_character(left) && self.is_character(right) => {
                self.character(left);
                let left = self.keeping_byte(|generator| generator.character(right));
                emit!(self, "cp {left}");
                return self.flag_for(relation.mirrored());
            }
            _ => {
                self.texts(left, right);
                emit!(self, "call compare_texts");
            }
        }
        self.flag_for(relation)
    }

    /// The flag for a relation, after a comparison that has set Z for equal and carry for less.
    fn flag_for(&mut self, relation: Relation) -> Flag {
        match relation {
            Relation::Equal => Flag::Zero,
            Relation::Unequal => Flag::NotZero,
            Relation::Less => Flag::Carry,
            Relation::AtLeast => Flag::NoCarry,
            Relation::Greater | Relation::AtMost => {
                let unequal = self.block.new_label("unequal");
                emit!(self, "jr nz,{unequal}", "scf");
                self.block.label(&unequal);
                Flag::Carry.unless(relation == Relation::Greater)
            }
        }
    }
}
