//! Numbers of any kind, in the accumulator.

use super::Generator;
use crate::analysis::Range;
use crate::ir::{Arithmetic, Idiom, Kind, Node, NodeId};
use crate::number::Number;
use zxforge_basic::syntax::Type;

pub(super) const NUMBER_SIZE: usize = 5;

/// Which of two numbers is in the accumulator. HL points to the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holding {
    Left,
    Right,
}

impl Generator<'_> {
    pub(super) fn number(&mut self, node: NodeId) {
        let is_stored = matches!(self.program[node], Node::Variable(_) | Node::Element { .. });
        if let Some(value) = self.known(node) {
            self.load_constant(Number::small(value));
        } else if !is_stored && self.is_worked_as_word(node) {
            self.word(node);
            if self.range(node).is_unsigned() {
                emit!(self, "ex de,hl", "xor a", "ld b,a", "ld c,a");
            } else {
                emit!(self, "call widen_signed");
            }
        } else {
            self.wide(node);
        }
    }

    fn is_worked_as_word(&self, node: NodeId) -> bool {
        self.has_word_form(node) && self.range(node).is_word()
    }

    /// The same without trying words, for a node that has a way to be worked out so.
    pub(super) fn wide(&mut self, node: NodeId) {
        match self.program[node] {
            Node::Number(number) => self.load_constant(number),
            Node::Variable(variable) => {
                let label = self.reading(variable);
                if self.is_unsure(node) {
                    emit!(self, "ld hl,{label}", "call need_number", "call load_number");
                } else {
                    self.load(&label);
                }
            }
            Node::Element { .. } => {
                self.element(node);
                emit!(self, "call load_number");
                if self.target.is_zx81() {
                    emit!(self, "call number_from_rom");
                }
            }
            Node::Negate(operand) => self.number_function("number_negate", operand),
            Node::Abs(operand) => self.number_function("number_abs", operand),
            Node::Sign(operand) => self.number_function("number_sgn", operand),
            Node::Floor(operand) => self.number_function("number_int", operand),
            Node::Maths(routine, operand) => self.number_function(routine, operand),
            Node::Arithmetic(operation, left, right) => self.arithmetic(operation, left, right),
            Node::And(left, right) => self.number_unless(left, right, false, 0),
            Node::Or(left, right) => self.number_unless(left, right, true, 1),
            Node::Random => emit!(self, "call random_number"),
            Node::Idiom { idiom: Idiom::Quotient(a, b), .. } if self.is_quick_divisor(a, b) => {
                self.arithmetic(Arithmetic::Divide, a, b);
                emit!(self, "call number_int");
            }
            Node::Idiom { idiom: Idiom::Quotient(a, b), .. } => {
                self.in_order("number_quotient", a, b);
            }
            Node::Idiom { idiom: Idiom::Modulo(a, b), .. } => self.in_order("number_modulo", a, b),
            Node::Idiom { plain, .. } => self.wide(plain),
            Node::Value(_, text) => {
                self.text(text);
                self.block.uses_workspace = true;
                emit!(self, "call value_of_text");
            }
            Node::Call { function, ref arguments } => self.call_function(function, arguments),
            Node::Read(_) => self.read(Type::Number),
            Node::Rom(_, ref tokens) => self.rom_expression("rom_number", tokens),
            _ => unreachable!("any other number is always a word"),
        }
    }

    /// Dividing a floating number by a power of two only changes its exponent.
    fn is_quick_divisor(&self, dividend: NodeId, divisor: NodeId) -> bool {
        let is_power = self.known(divisor).is_some_and(|it| it > 0 && it.count_ones() == 1);
        is_power && self.range(dividend) == Range::Any
    }

    fn number_function(&mut self, routine: &str, operand: NodeId) {
        self.number(operand);
        emit!(self, "call {routine}");
    }

    fn arithmetic(&mut self, operation: Arithmetic, left: NodeId, right: NodeId) {
        let (from_left, from_right) = match operation {
            Arithmetic::Add => ("number_add", "number_add"),
            Arithmetic::Subtract => ("number_subtract", "number_subtract_from"),
            Arithmetic::Multiply => ("number_multiply", "number_multiply"),
            Arithmetic::Divide => ("number_divide", "number_divide_into"),
            Arithmetic::Power => return self.in_order("number_power", left, right),
        };
        let doubled =
            [(left, right), (right, left)].into_iter().find(|it| self.known(it.1) == Some(2));
        if let Some((number, _)) = doubled.filter(|_| operation == Arithmetic::Multiply) {
            return self.number_function("number_times_two", number);
        }
        let is_variable = matches!(self.program[left], Node::Variable(_));
        if operation == Arithmetic::Multiply && is_variable && self.program.are_same(left, right) {
            return self.number_function("number_square", left);
        }
        // A division has no use for the small form.
        let divisor = self.known(right).filter(|_| operation == Arithmetic::Divide);
        let holding = match divisor.and_then(Number::floating) {
            Some(divisor) => self.number_and_constant(left, divisor),
            None => self.numbers(left, right),
        };
        match holding {
            Holding::Left => emit!(self, "call {from_left}"),
            Holding::Right => emit!(self, "call {from_right}"),
        }
    }

    /// Works out two numbers, and holds whichever is handier.
    pub(super) fn numbers(&mut self, left: NodeId, right: NodeId) -> Holding {
        if self.is_in_memory(right) {
            self.number(left);
            self.point_to(right);
            return Holding::Left;
        }
        let is_element = matches!(self.program[left], Node::Element { .. });
        if is_element && !self.target.is_zx81() {
            self.element(left);
            self.number_over_hl(right);
        } else if !self.is_in_memory(left) && self.is_worked_as_word(left) {
            self.word(left);
            self.number_over_hl(right);
            let sign = if self.range(left).is_unsigned() { "unsigned" } else { "signed" };
            emit!(self, "call operand_{sign}");
        } else {
            self.with_stored(&[left], |generator, labels| {
                generator.number(right);
                let label = &labels[0];
                emit!(generator, "ld hl,{label}");
            });
        }
        Holding::Right
    }

    /// The same, where the right is a constant.
    pub(super) fn number_and_constant(&mut self, left: NodeId, right: Number) -> Holding {
        self.number(left);
        let label = self.constant(right);
        emit!(self, "ld hl,{label}");
        Holding::Left
    }

    fn number_over_hl(&mut self, node: NodeId) {
        emit!(self, "push hl");
        self.number(node);
        emit!(self, "pop hl");
    }

    /// Calls a routine that must have its left operand in the accumulator.
    fn in_order(&mut self, routine: &str, left: NodeId, right: NodeId) {
        if self.is_in_memory(right) {
            self.numbers(left, right);
        } else {
            self.with_stored(&[left, right], |generator, labels| {
                generator.load(&labels[0]);
                let label = &labels[1];
                emit!(generator, "ld hl,{label}");
            });
        }
        emit!(self, "call {routine}");
    }

    /// AND and OR: the value of `left`, unless `right` comes out as `truth`.
    fn number_unless(&mut self, left: NodeId, right: NodeId, truth: bool, instead: i32) {
        let (kept, instead) = (self.block.new_label("kept"), self.constant(Number::small(instead)));
        self.with_stored(&[left], |generator, labels| {
            let (is_true, label) = (generator.test(right), &labels[0]);
            emit!(generator, "ld hl,{label}");
            generator.skip_if(if truth { is_true.opposite() } else { is_true }, &kept);
        });
        emit!(self, "ld hl,{instead}");
        self.block.label(&kept);
        emit!(self, "call load_number");
    }

    /// Whether HL can be pointed at a node's five bytes without changing anything else.
    fn is_in_memory(&self, node: NodeId) -> bool {
        matches!(self.program[node], Node::Number(_) | Node::Variable(_))
            || self.known(node).is_some()
    }

    fn address_of(&mut self, node: NodeId) -> String {
        match (self.known(node), &self.program[node]) {
            (Some(value), _) => self.constant(Number::small(value)),
            (_, &Node::Number(number)) => self.constant(number),
            (_, &Node::Variable(variable)) => self.reading(variable),
            _ => unreachable!("it is not in memory"),
        }
    }

    fn point_to(&mut self, node: NodeId) {
        let label = self.address_of(node);
        emit!(self, "ld hl,{label}");
        if self.is_unsure(node) {
            emit!(self, "call need_number");
        }
    }

    /// Works numbers out into memory, and gives their labels to `use_them`.
    pub(super) fn with_stored(
        &mut self,
        nodes: &[NodeId],
        use_them: impl FnOnce(&mut Self, &[String]),
    ) {
        let in_use = self.block.temporaries;
        let labels: Vec<_> = nodes.iter().map(|&node| self.stored(node)).collect();
        use_them(self, &labels);
        self.block.temporaries = in_use;
    }

    fn stored(&mut self, node: NodeId) -> String {
        // The next call of a function would change its parameters, but none calls itself.
        if self.is_in_memory(node) {
            if self.is_unsure(node) {
                self.point_to(node);
            }
            return self.address_of(node);
        }
        self.number(node);
        let label = self.temporary();
        self.store(&label);
        label
    }

    pub(super) fn temporary(&mut self) -> String {
        self.block.temporaries += 1;
        let label = format!("temporary_{}_{}", self.block.owner, self.block.temporaries);
        self.scratch(label, NUMBER_SIZE)
    }

    pub(super) fn load(&mut self, label: &str) {
        if self.block.is_hot {
            emit!(self, "ld bc,({label})", "ld de,({label}+2)", "ld a,({label}+4)");
        } else {
            emit!(self, "ld hl,{label}", "call load_number");
        }
    }

    pub(super) fn store(&mut self, label: &str) {
        if self.block.is_hot {
            emit!(self, "ld ({label}),bc", "ld ({label}+2),de", "ld ({label}+4),a");
        } else {
            emit!(self, "ld hl,{label}", "call store_number");
        }
    }

    fn load_constant(&mut self, number: Number) {
        let Number([exponent, sign, low, high, last]) = number;
        let (bc, de) = (u16::from_le_bytes([exponent, sign]), u16::from_le_bytes([low, high]));
        emit!(self, "ld bc,${bc:04X}", "ld de,${de:04X}");
        if last == 0 {
            emit!(self, "xor a ; {number}");
        } else {
            emit!(self, "ld a,${last:02X} ; {number}");
        }
    }

    fn constant(&mut self, number: Number) -> String {
        let numbers = &mut self.wants.numbers;
        let index = numbers.iter().position(|&it| it == number).unwrap_or_else(|| {
            numbers.push(number);
            numbers.len() - 1
        });
        constant_label(index, number)
    }

    pub(super) fn call_function(&mut self, function: usize, arguments: &[NodeId]) {
        let function = &self.program.functions[function];
        // Each is set at once, as in the ROM, so a call in a later argument can change it.
        for (&argument, &parameter) in arguments.iter().zip(&function.parameters) {
            if matches!(self.program.variables[parameter].kind, Kind::TextParameter) {
                self.lasting_text(argument);
                let label = self.label_of(parameter).to_owned();
                emit!(self, "ld ({label}),de", "ld ({label}+2),bc");
            } else {
                self.set_variable(parameter, None, argument);
            }
        }
        self.block.uses_workspace |= self.callees_use_workspace;
        let label = &function.label;
        emit!(self, "call {label}");
    }
}

pub(super) fn constant_label(index: usize, number: Number) -> String {
    match number.as_small() {
        Some(value @ 0..) => format!("constant_{value}"),
        Some(value) => format!("constant_minus_{}", -value),
        None => format!("constant_float_{}", index + 1),
    }
}
