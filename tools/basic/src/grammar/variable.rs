//! Variables, with their subscripts, and the other names.

use super::output::Mark;
use super::parser::{Parsed, Parser};
use crate::dialect::Dialect;
use crate::error::{Error, Named, Wanted};
use crate::keyword::{Keyword, Type};
use crate::lex::Input;
use crate::notation::Key;
use crate::syntax::{NameKind, NodeKind, Role};

/// What a name is followed by.
#[derive(Clone, Copy)]
struct Suffix {
    holds: Type,
    subscripted: bool,
}

impl Parser<'_> {
    /// A variable whose value is wanted.
    pub fn variable(&mut self) -> Parsed<Type> {
        self.subscripted(Role::Uses, self.name_length(false))
    }

    /// What `INPUT` or `READ` sets.
    pub fn target(&mut self) -> Parsed<Type> {
        self.skip_blanks();
        self.subscripted(Role::Defines, self.name_length(false))
    }

    /// The same, marked to tell it from what an `INPUT` prints.
    pub fn input_target(&mut self) -> Parsed {
        let start = self.start();
        self.target()?;
        self.finish(start, NodeKind::Target);
        Ok(())
    }

    /// `LET`, after the keyword.
    pub fn assignment(&mut self) -> Parsed {
        self.skip_blanks();
        let holds = self.subscripted(Role::Defines, self.name_length(true))?;
        self.expect(b'=')?;
        self.of_type(holds, Self::expression)
    }

    /// `DIM`, after the keyword.
    pub fn dim(&mut self) -> Parsed {
        self.array(Role::Defines)?;
        self.dimensions()
    }

    /// A name of `length` cells, and any subscripts.
    fn subscripted(&mut self, role: Role, length: usize) -> Parsed<Type> {
        let start = self.out.mark();
        if let Some(gives) = self.spelt_function(start)? {
            return Ok(gives);
        }
        let Suffix { holds, subscripted } = self.name(role, length)?;
        let syntax = &self.dialect.syntax;
        let subscripted = subscripted && (holds == Type::Number || syntax.string_operators);
        // Only what is there already can have an element or a slice set.
        let role = if subscripted && role == Role::Defines { Role::Changes } else { role };
        let is_array = subscripted && holds == Type::Number;
        let kind = if is_array { NameKind::Array } else { NameKind::Variable };
        self.finish_typed(start, NodeKind::Name(kind, role), holds);
        let gives = match holds {
            _ if !subscripted => holds,
            Type::Number if !syntax.checks_subscripts => self.bracketed()?,
            Type::Number => self.dimensions().map(|()| holds)?,
            Type::Text => self.text_subscripts().map(|()| holds)?,
        };
        self.finish_typed(start, NodeKind::Variable, gives);
        if subscripted && holds == Type::Text {
            self.slices(start)?;
        }
        Ok(gives)
    }

    /// A function that is typed letter by letter, if one is here.
    fn spelt_function(&mut self, start: Mark) -> Parsed<Option<Type>> {
        let input = self.input;
        let is_here = |&(keyword, takes, gives): &(Keyword, Type, Type)| {
            let length = input.spells(keyword.spelling())?;
            let next = input.typed(length + input.advance(length).spaces());
            (next == b'(').then_some((keyword, length, takes, gives))
        };
        let found = self.dialect.syntax.spelt_functions.iter().find_map(is_here);
        let Some((keyword, length, takes, gives)) = found else { return Ok(None) };
        self.copy(length);
        self.expect(b'(')?;
        self.of_type(takes, Self::expression)?;
        self.expect(b')')?;
        self.finish_typed(start, NodeKind::Function(keyword), gives);
        Ok(Some(gives))
    }

    /// Numbers in brackets.
    fn dimensions(&mut self) -> Parsed {
        self.expect(b'(')?;
        self.list(b',', Self::number)?;
        self.expect(b')')
    }

    /// Subscripts in brackets, of which the last may be a range.
    fn text_subscripts(&mut self) -> Parsed {
        self.expect(b'(')?;
        while self.subscript()? && self.eat(b',') {}
        self.expect(b')')
    }

    /// Takes a name of `length` cells, and its `$`.
    fn name(&mut self, role: Role, length: usize) -> Parsed<Suffix> {
        if !self.input.at_letter() {
            return Err(self.expected(Wanted::Variable));
        }
        let mut next = past_gap(self.input.advance(length));
        let holds = if next.typed(0) == b'$' { Type::Text } else { Type::Number };
        if holds == Type::Text {
            next = past_gap(next.advance(1));
        }
        let suffix = Suffix { holds, subscripted: next.typed(0) == b'(' };
        if length > 1 {
            self.long_name(role, length, suffix)?;
        }
        self.copy(length);
        if holds == Type::Text {
            self.expect(b'$')?;
        }
        Ok(suffix)
    }

    fn long_name(&self, role: Role, length: usize, suffix: Suffix) -> Parsed {
        if let Some((owner, functions)) = self.dialect.syntax.lacked_functions
            && role == Role::Uses
            && let Some((keyword, spelt)) = self.input.spelt_keyword(Dialect::of(owner))
            && functions.contains(&keyword)
            && spelt == length
            && (suffix.subscripted
                || self.input.is_in_capitals(length) && self.assigned_name(self.input) == 0)
        {
            let (keyword, model) = (keyword.spelling(), self.dialect.computer);
            return Err(self.fail(length, Error::ForeignKeyword { keyword, owner, model }));
        }
        match suffix.holds {
            Type::Text => Err(self.fail(length, Error::LongName(Named::String))),
            _ if suffix.subscripted => Err(self.fail(length, Error::LongName(Named::Array))),
            Type::Number => Ok(()),
        }
    }

    /// Refuses a name of more than one letter.
    fn single_letter(&self, named: Named) -> Parsed {
        match self.input.word_length() {
            length @ 2.. if self.input.at_letter() => {
                Err(self.fail(length, Error::LongName(named)))
            }
            _ => Ok(()),
        }
    }

    /// The variable of `FOR` or `NEXT`.
    pub fn counter(&mut self, role: Role) -> Parsed {
        self.skip_blanks();
        let start = self.checkpoint();
        self.single_letter(Named::Counter)?;
        let Suffix { holds: Type::Number, subscripted: false } = self.name(role, 1)? else {
            self.rewind(start);
            return Err(self.expected(Wanted::SimpleVariable));
        };
        self.finish(start.mark, NodeKind::Name(NameKind::Variable, role));
        Ok(())
    }

    /// An array as a whole, up to its opening bracket.
    pub fn array(&mut self, role: Role) -> Parsed<Type> {
        let start = self.start();
        self.single_letter(Named::Array)?;
        let holds = self.name(role, 1)?.holds;
        let kind = if holds == Type::Number { NameKind::Array } else { NameKind::Variable };
        self.finish_typed(start, NodeKind::Name(kind, role), holds);
        Ok(holds)
    }

    /// A parameter of `DEF FN`, and the room after it in which each call leaves its argument.
    pub fn parameter(&mut self) -> Parsed {
        let start = self.start();
        let origin = self.input.range(1);
        self.single_letter(Named::Parameter)?;
        let holds = self.name(Role::Defines, 1)?.holds;
        self.finish_typed(start, NodeKind::Name(NameKind::Parameter, Role::Defines), holds);
        match self.input.key() {
            Some(Key::Hidden(stated)) => self.stated_value(stated),
            _ => self.hide([0; 5], origin),
        }
        Ok(())
    }

    /// The letter after `FN` or `DEF FN`, and the type that it gives.
    pub fn function_name(&mut self, role: Role) -> Parsed<Type> {
        let start = self.start();
        if !self.input.at_letter() {
            return Err(self.expected(Wanted::Letter));
        }
        self.single_letter(Named::Function)?;
        self.copy(1);
        let gives = if self.eat(b'$') { Type::Text } else { Type::Number };
        self.finish_typed(start, NodeKind::Name(NameKind::Function, role), gives);
        Ok(gives)
    }
}

/// Passes the blanks that may come inside a variable. Typed spaces always may: they are not stored.
#[inline]
fn past_gap(input: Input) -> Input {
    let stored_too = input.dialect().syntax.blanks_in_names;
    input.advance(if stored_too { input.blanks() } else { input.spaces() })
}
