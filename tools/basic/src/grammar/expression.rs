//! Expressions, by the ROMs' own priorities. The editor checks their types too, so this does.

use super::output::Mark;
use super::parser::{Parsed, Parser};
use crate::error::{Error, Wanted};
use crate::keyword::{Class, Keyword, Type};
use crate::notation::Key;
use crate::syntax::{NodeKind, Operator, Role};

/// An operator that is waiting for its last operand.
pub(super) struct Pending {
    kind: NodeKind,
    priority: u8,
    /// `USR` may take either type.
    takes: Option<Type>,
    gives: Type,
    /// Where it starts, or its first operand does.
    start: Mark,
    /// Where its last operand starts.
    operand: Mark,
}

const OR: u8 = 2;
const AND: u8 = 3;
const NOT: u8 = 4;
const COMPARE: u8 = 5;
const ADD: u8 = 6;
const LOOSE_DIVIDE: u8 = 7;
const MULTIPLY: u8 = 8;
const NEGATE: u8 = 9;
const POWER: u8 = 10;
const FUNCTION: u8 = 16;

impl Parser<'_> {
    pub fn number(&mut self) -> Parsed {
        self.of_type(Type::Number, Self::expression)
    }

    pub fn string(&mut self) -> Parsed {
        self.of_type(Type::Text, Self::expression)
    }

    /// Two numbers and a comma.
    pub fn pair(&mut self) -> Parsed {
        self.number()?;
        self.expect(b',')?;
        self.number()
    }

    #[inline]
    pub fn of_type(&mut self, wanted: Type, rule: fn(&mut Self) -> Parsed<Type>) -> Parsed {
        let start = self.start();
        match rule(self)? {
            found if found == wanted => Ok(()),
            found => Err(self.fail_since(start, Error::WrongType { wanted, found })),
        }
    }

    pub fn expression(&mut self) -> Parsed<Type> {
        let outer = self.pending.len();
        self.nested(|parser| parser.operations(outer)).inspect_err(|_| self.pending.truncate(outer))
    }

    /// Operands and operators. The first `outer` of those pending are another expression's.
    fn operations(&mut self, outer: usize) -> Parsed<Type> {
        loop {
            let (mut start, mut found) = self.prefixed_operand()?;
            self.within_limit()?;
            let next = self.operator();
            let priority = next.map_or(0, |(operator, _)| self.priority(operator));
            while self.pending.len() > outer
                && let Some(done) = self.pending.pop_if(|last| last.priority >= priority)
            {
                if let Some(wanted) = done.takes.filter(|&wanted| wanted != found) {
                    return Err(self.fail_since(done.operand, Error::WrongType { wanted, found }));
                }
                self.finish_typed(done.start, done.kind, done.gives);
                (start, found) = (done.start, done.gives);
            }
            let Some((operator, length)) = next else { return Ok(found) };
            let string_operators = self.dialect.syntax.string_operators;
            let (takes, gives) = match (found, operator) {
                (Type::Number, _) => (found, found),
                (Type::Text, _) if priority == COMPARE => (found, Type::Number),
                (Type::Text, Operator::And) if string_operators => (Type::Number, found),
                (Type::Text, Operator::Add) if string_operators => (found, found),
                (Type::Text, _) => return Err(self.fail(length, Error::TextOperator)),
            };
            match self.input.keyword() {
                Some((keyword, length)) => self.take_keyword(keyword, length),
                None => self.copy(1),
            }
            let (kind, operand) = (NodeKind::Binary(operator), self.start());
            self.pending.push(Pending {
                kind,
                priority,
                takes: Some(takes),
                gives,
                start,
                operand,
            });
        }
    }

    /// The binary operator that is next, and its length.
    fn operator(&mut self) -> Option<(Operator, usize)> {
        if matches!(self.peek(), b')' | b',' | b';' | b':') {
            return None;
        }
        let Some((keyword, length)) = self.input.keyword() else {
            return Operator::of_symbol(self.input.typed(0)).map(|operator| (operator, 1));
        };
        Some((Operator::of_keyword(keyword)?, length))
    }

    fn priority(&self, operator: Operator) -> u8 {
        match operator {
            Operator::Or => OR,
            Operator::And => AND,
            Operator::Equal
            | Operator::Unequal
            | Operator::Less
            | Operator::Greater
            | Operator::AtLeast
            | Operator::AtMost => COMPARE,
            Operator::Add | Operator::Subtract => ADD,
            Operator::Divide if self.dialect.syntax.multiplies_before_dividing => LOOSE_DIVIDE,
            Operator::Multiply | Operator::Divide => MULTIPLY,
            Operator::Power => POWER,
        }
    }

    /// An operand, with where it starts. The signs and functions before it are left pending.
    fn prefixed_operand(&mut self) -> Parsed<(Mark, Type)> {
        loop {
            self.within_limit()?;
            let start = self.start();
            let found = match self.input.typed(0) {
                b'+' if self.dialect.syntax.unary_plus => {
                    self.copy(1);
                    continue;
                }
                b'-' => {
                    self.copy(1);
                    self.prefix(start, NodeKind::Negate, NEGATE, Some(Type::Number), Type::Number);
                    continue;
                }
                b'0'..=b'9' | b'.' => self.decimal().map(|()| Type::Number)?,
                b'"' => self.quoted().map(|()| Type::Text)?,
                b'@' => self.reference()?,
                b'(' => {
                    let found = self.bracketed()?;
                    self.finish_typed(start, NodeKind::Brackets, found);
                    found
                }
                _ if let Some((keyword, length)) = self.keyword_not_name() => {
                    let Some(found) = self.built_in(start, keyword, length)? else { continue };
                    found
                }
                _ if self.input.at_letter() => self.variable()?,
                _ => return Err(self.expected(Wanted::Expression)),
            };
            if found == Type::Text {
                self.slices(start)?;
            }
            return Ok((start, found));
        }
    }

    fn prefix(
        &mut self,
        start: Mark,
        kind: NodeKind,
        priority: u8,
        takes: Option<Type>,
        gives: Type,
    ) {
        let operand = self.start();
        self.pending.push(Pending { kind, priority, takes, gives, start, operand });
    }

    /// What starts with a keyword. There is no type yet for a function that is left pending.
    fn built_in(&mut self, start: Mark, keyword: Keyword, length: usize) -> Parsed<Option<Type>> {
        let (syntax, kind) = (&self.dialect.syntax, NodeKind::Function(keyword));
        let range = self.input.range(length);
        self.take_keyword(keyword, length);
        let (priority, takes, gives) = match (keyword, keyword.class()) {
            (Keyword::Not, _) => (NOT, Some(Type::Number), Type::Number),
            (Keyword::Usr, _) if syntax.usr_takes_text => (FUNCTION, None, Type::Number),
            (Keyword::Inkey, _) if syntax.streams && self.eat(b'#') => {
                (FUNCTION, Some(Type::Number), Type::Text)
            }
            (_, Class::Function(takes, gives)) => (FUNCTION, Some(takes), gives),
            (Keyword::Bin, _) => return self.binary(start).map(|()| Some(Type::Number)),
            (Keyword::Fn, _) => return self.call(start).map(Some),
            (_, class @ (Class::Constant(gives) | Class::Screen(gives))) => {
                if let Class::Screen(_) = class {
                    self.expect(b'(')?;
                    self.pair()?;
                    self.expect(b')')?;
                }
                self.finish_typed(start, kind, gives);
                return Ok(Some(gives));
            }
            _ => return Err(Error::MisplacedKeyword(self.dialect.spelling(keyword)).about(range)),
        };
        self.prefix(start, kind, priority, takes, gives);
        Ok(None)
    }

    /// What follows `FN`.
    fn call(&mut self, start: Mark) -> Parsed<Type> {
        let gives = self.function_name(Role::Uses)?;
        self.expect(b'(')?;
        if !self.eat(b')') {
            self.list(b',', Self::expression)?;
            self.expect(b')')?;
        }
        self.finish_typed(start, NodeKind::Call, gives);
        Ok(gives)
    }

    pub fn bracketed(&mut self) -> Parsed<Type> {
        self.expect(b'(')?;
        let found = self.expression()?;
        self.expect(b')')?;
        Ok(found)
    }

    /// Any number of `(a TO b)` after the string that began at `start`.
    pub fn slices(&mut self, start: Mark) -> Parsed {
        while self.dialect.syntax.string_operators && self.eat(b'(') {
            self.subscript()?;
            self.expect(b')')?;
            self.finish_typed(start, NodeKind::Slice, Type::Text);
        }
        // That says more than a wrong type would.
        if let Some(Key::Bad(_)) = self.input.key() { Err(self.unusable()) } else { Ok(()) }
    }

    /// A number, or `a TO b` with any parts left out. Says whether it was a plain number.
    pub fn subscript(&mut self) -> Parsed<bool> {
        let start = self.start();
        // `to1` may be a variable.
        let is_name = self.assigned_name(self.input) > 0 && self.keyword_not_name().is_none();
        let at_to = !is_name && matches!(self.input.keyword(), Some((Keyword::To, _)));
        let has_first = !at_to && self.peek() != b')';
        if has_first {
            self.number()?;
        }
        if self.eat_keyword(Keyword::To) {
            if self.peek() != b')' {
                self.number()?;
            }
        } else if has_first {
            return Ok(true);
        }
        self.finish(start, NodeKind::Range { has_first });
        Ok(false)
    }
}
