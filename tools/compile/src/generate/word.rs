//! Small integers, in HL. Only their low sixteen bits are kept; their ranges say the rest.

use super::Generator;
use crate::ir::{Arithmetic, Idiom, Node, NodeId, Operand};

/// `inc hl` is quicker and shorter than an addition, up to this many times.
const MOST_INCREMENTS: i32 = 3;
/// The bytes of a call to multiply.
const CALL_SIZE: usize = 6;

impl Generator<'_> {
    /// Whether a node can be worked out without the accumulator.
    pub(super) fn has_word_form(&self, node: NodeId) -> bool {
        let range = |node| self.range(node);
        range(node).is_small()
            && match self.program[node] {
                Node::Abs(operand) => range(operand).is_word(),
                Node::Sign(operand) => range(operand).is_signed(),
                Node::Element { .. } => !self.target.is_zx81() || range(node).is_word(),
                Node::Idiom { idiom: Idiom::Quotient(a, b) | Idiom::Modulo(a, b), .. } => {
                    range(a).divides_as_word(range(b))
                }
                Node::Call { function, .. } => {
                    range(self.program.functions[function].body).is_word()
                }
                Node::Read(_) => false,
                _ => true,
            }
    }

    /// An operand for `ld hl,` or `ld de,` that is all that a node needs.
    pub(super) fn simple(&mut self, node: NodeId) -> Option<String> {
        match (self.known(node), &self.program[node]) {
            (Some(value @ ..-32768), _) => Some((value as u16).to_string()),
            (Some(value), _) => Some(value.to_string()),
            (_, &Node::Variable(variable)) if self.range(node).is_small() => {
                Some(format!("({}+2)", self.reading(variable)))
            }
            _ => None,
        }
    }

    /// For a node whose range is small.
    pub(super) fn word(&mut self, node: NodeId) {
        if let Some(simple) = self.simple(node) {
            return emit!(self, "ld hl,{simple}");
        }
        if !self.has_word_form(node) {
            self.wide(node);
            return emit!(self, "ex de,hl");
        }
        match self.program[node] {
            Node::Element { .. } => self.element_word(node),
            Node::Floor(operand) => self.word(operand),
            Node::Abs(operand) if self.range(operand).is_unsigned() => self.word(operand),
            Node::Abs(operand) => self.word_function("word_abs", operand),
            Node::Negate(operand) => self.word_function("negate_word", operand),
            Node::Sign(operand) => self.word_function("word_sgn", operand),
            Node::Arithmetic(operation, left, right) => {
                self.word_arithmetic(operation, left, right);
            }
            Node::Idiom { idiom: Idiom::Quotient(a, b), .. } => self.divide_words(a, b, false),
            Node::Idiom { idiom: Idiom::Modulo(a, b), .. } => self.divide_words(a, b, true),
            Node::Idiom { idiom: Idiom::Dice { count, first }, .. } => self.dice(count, first),
            Node::And(left, right) => self.word_unless(left, right, false, 0),
            Node::Or(left, right) => self.word_unless(left, right, true, 1),
            Node::Not(_) | Node::Compare(..) | Node::CompareTexts(..) | Node::Idiom { .. } => {
                let (is_false, done) = (self.test(node).opposite(), self.block.new_label("known"));
                emit!(self, "ld hl,0");
                self.skip_if(is_false, &done);
                emit!(self, "inc l");
                self.block.label(&done);
            }
            Node::Peek(_) | Node::In(_) | Node::Code(_) => {
                self.byte(node);
                emit!(self, "ld l,a", "ld h,0");
            }
            Node::Length(text) => self.length(text),
            Node::Graphic(text) => {
                self.text(text);
                emit!(self, "call graphic_address");
            }
            Node::Usr(address) => self.call_machine_code(address),
            Node::Query { routine, ref operands, .. } => self.call_with(routine, operands),
            Node::Call { function, ref arguments } => self.call_function(function, arguments),
            _ => unreachable!("no other node has a small range"),
        }
    }

    /// The left of two small nodes in HL, and the right in DE.
    pub(super) fn words(&mut self, left: NodeId, right: NodeId) {
        if let Some(simple) = self.simple(right) {
            self.word(left);
            emit!(self, "ld de,{simple}");
        } else {
            self.crossed_words(left, right);
            emit!(self, "ex de,hl");
        }
    }

    /// The same, the other way round.
    pub(super) fn crossed_words(&mut self, left: NodeId, right: NodeId) {
        if let Some(simple) = self.simple(left).filter(|it| !self.block.has_just_stored(it)) {
            self.word(right);
            emit!(self, "ld de,{simple}");
        } else if let Some(simple) = self.simple(right) {
            self.word(left);
            emit!(self, "ex de,hl", "ld hl,{simple}");
        } else {
            self.word(left);
            self.keeping_word(|generator| generator.word(right));
        }
    }

    /// The same, in whichever way is shorter.
    pub(super) fn words_either_way(&mut self, left: NodeId, right: NodeId) {
        if self.simple(right).is_some() {
            self.words(left, right);
        } else {
            self.crossed_words(left, right);
        }
    }

    fn word_function(&mut self, routine: &str, operand: NodeId) {
        self.word(operand);
        emit!(self, "call {routine}");
    }

    fn word_arithmetic(&mut self, operation: Arithmetic, left: NodeId, right: NodeId) {
        let with_constant = match (self.known(left), self.known(right)) {
            (_, Some(constant)) => Some((left, constant)),
            (Some(constant), _) if operation != Arithmetic::Subtract => Some((right, constant)),
            _ => None,
        };
        if let Some((other, constant)) = with_constant {
            self.word(other);
            return match operation {
                Arithmetic::Add => self.add_constant(constant),
                Arithmetic::Subtract => self.add_constant(-constant),
                _ => self.multiply_by(constant),
            };
        }
        if operation == Arithmetic::Multiply {
            if self.block.is_hot && self.range(left).join(self.range(right)).is_byte() {
                return self.multiply_bytes(left, right);
            }
            self.words_either_way(left, right);
            return emit!(self, "call multiply_words");
        }
        // BC is used where it can be, so that another word may wait in DE.
        match (operation, self.simple(left), self.simple(right)) {
            (Arithmetic::Add, Some(left), Some(right)) if left == right => {
                emit!(self, "ld hl,{left}", "add hl,hl");
            }
            (Arithmetic::Add, _, Some(simple)) => self.add_simple(left, &simple),
            (Arithmetic::Add, Some(simple), _) => self.add_simple(right, &simple),
            (Arithmetic::Add, ..) => {
                self.crossed_words(left, right);
                emit!(self, "add hl,de");
            }
            (_, _, Some(simple)) => {
                self.word(left);
                emit!(self, "ld bc,{simple}", "and a", "sbc hl,bc");
            }
            _ => {
                self.words(left, right);
                emit!(self, "and a", "sbc hl,de");
            }
        }
    }

    fn add_simple(&mut self, node: NodeId, simple: &str) {
        self.word(node);
        emit!(self, "ld bc,{simple}", "add hl,bc");
    }

    pub(super) fn add_constant(&mut self, constant: i32) {
        if constant.abs() > MOST_INCREMENTS {
            let constant = constant as i16;
            return emit!(self, "ld bc,{constant}", "add hl,bc");
        }
        let change = if constant > 0 { "inc" } else { "dec" };
        (0..constant.abs()).for_each(|_| emit!(self, "{change} hl"));
    }

    pub(super) fn multiply_by(&mut self, factor: i32) {
        let (mut rest, mut steps) = (factor.unsigned_abs(), Vec::new());
        if rest == 0 {
            return emit!(self, "ld hl,0");
        }
        if rest % 256 == 0 {
            steps.extend(["ld h,l", "ld l,0"]);
            rest /= 256;
        }
        if !rest.is_power_of_two() {
            steps.extend(["ld b,h", "ld c,l"]);
        }
        for bit in (0..rest.ilog2()).rev() {
            steps.push("add hl,hl");
            steps.extend((rest >> bit & 1 == 1).then_some("add hl,bc"));
        }
        steps.extend((factor < 0).then_some("call negate_word"));
        if self.block.is_hot || steps.len() <= CALL_SIZE {
            for step in steps {
                emit!(self, "{step}");
            }
        } else {
            let factor = factor as i16;
            emit!(self, "ld de,{factor}", "call multiply_words");
        }
    }

    fn dice(&mut self, count: NodeId, first: Option<NodeId>) {
        self.word_function("random_below", count);
        match first.map(|first| (first, self.known(first))) {
            Some((_, Some(constant))) => self.add_constant(constant),
            Some((first, None)) => {
                self.keeping_word(|generator| generator.word(first));
                emit!(self, "add hl,de");
            }
            None => {}
        }
    }

    pub(super) fn divide_words(
        &mut self,
        dividend: NodeId,
        divisor: NodeId,
        wants_remainder: bool,
    ) {
        let is_unsigned = self.range(dividend).is_unsigned();
        let power = self.known(divisor).map(i32::unsigned_abs).filter(|it| it.is_power_of_two());
        let Some(power) = power else {
            self.words(dividend, divisor);
            let routine = if is_unsigned { "divide_words" } else { "divide_signed_words" };
            if self.range(divisor).meets(0, 0) {
                emit!(self, "call {routine}");
            } else {
                self.block.safe_call(routine);
            }
            if wants_remainder {
                emit!(self, "ex de,hl");
            }
            return;
        };
        self.word(dividend);
        if wants_remainder {
            return match (power - 1).to_le_bytes() {
                [255, 0, ..] => emit!(self, "ld h,0"),
                [mask, 0, ..] => emit!(self, "ld a,l", "and {mask}", "ld l,a", "ld h,0"),
                [_, mask, ..] => emit!(self, "ld a,h", "and {mask}", "ld h,a"),
            };
        }
        let (mut bits, shift) = (power.ilog2(), if is_unsigned { "srl" } else { "sra" });
        if bits >= 8 && is_unsigned {
            emit!(self, "ld l,h", "ld h,0");
            bits -= 8;
        }
        (0..bits).for_each(|_| emit!(self, "{shift} h", "rr l"));
    }

    /// AND and OR: the value of `left`, unless `right` comes out as `truth`.
    fn word_unless(&mut self, left: NodeId, right: NodeId, truth: bool, instead: u8) {
        let kept = self.block.new_label("kept");
        let is_true = if let Some(simple) = self.simple(left) {
            let flag = self.test(right);
            emit!(self, "ld hl,{simple}");
            flag
        } else {
            self.word(left);
            emit!(self, "push hl");
            let flag = self.test(right);
            emit!(self, "pop hl");
            flag
        };
        self.skip_if(if truth { is_true.opposite() } else { is_true }, &kept);
        emit!(self, "ld hl,{instead}");
        self.block.label(&kept);
    }

    /// Any number as a word from 0 to 65535, or else report B.
    pub(super) fn unsigned(&mut self, node: NodeId) {
        let range = self.range(node);
        if range.is_word() {
            self.word(node);
            if !range.is_unsigned() {
                emit!(self, "call need_positive");
            }
        } else {
            self.number(node);
            emit!(self, "call number_to_word");
        }
    }

    /// Any number as a word with a sign, held to 32767 either way.
    pub(super) fn signed(&mut self, node: NodeId) {
        let range = self.range(node);
        if range.is_word() {
            self.word(node);
            if !range.is_signed() {
                emit!(self, "call hold_to_signed");
            }
        } else {
            self.number(node);
            emit!(self, "call number_to_signed");
        }
    }

    /// Calls a routine with its last operand in HL, and any other in DE.
    pub(super) fn call_with(&mut self, routine: &str, operands: &[Operand]) {
        match *operands {
            [only] => self.operand(only),
            [first, second] if operands.iter().all(|it| self.range(it.node()).is_signed()) => {
                self.crossed_words(first.node(), second.node());
            }
            [first, second] => {
                self.operand(first);
                self.keeping_word(|generator| generator.operand(second));
            }
            _ => {}
        }
        emit!(self, "call {routine}");
    }

    fn operand(&mut self, operand: Operand) {
        match operand {
            Operand::Unsigned(node) => self.unsigned(node),
            Operand::Signed(node) | Operand::Checked(node) => self.signed(node),
        }
    }
}
