//! How statements make up a line, and the forms that every machine shares.

use super::parser::{Parsed, Parser};
use crate::dialect::Statements;
use crate::error::{Error, Fault, MAX_STATEMENTS, Wanted};
use crate::keyword::{Class, Keyword};
use crate::lex::Form;
use crate::notation::Key;
use crate::syntax::{NodeKind, Role};
use zxforge_source::nearest;

impl Parser<'_> {
    /// A whole line. After a statement that is wrong, it goes on with the next.
    pub fn statements(&mut self) -> Vec<Fault> {
        let mut faults = Vec::new();
        let is_limited = self.dialect.syntax.colons && self.context.form != Form::Stored;
        for count in 1.. {
            self.skip_blanks();
            if is_limited && count > MAX_STATEMENTS {
                faults.push(*self.fail(1, Error::TooManyStatements));
                break;
            }
            let start = self.checkpoint();
            let has_more = self.statement().unwrap_or_else(|fault| {
                let is_hopeless = fault.error == Error::TooLarge || faults.len() > MAX_STATEMENTS;
                self.rewind(start);
                let has_more = self.invalid_statement(fault.range.start);
                faults.push(*fault);
                has_more && !is_hopeless
            });
            if !has_more {
                break;
            }
        }
        faults
    }

    /// A statement and any `:` after it. Says whether another follows.
    fn statement(&mut self) -> Parsed<bool> {
        if self.input.key() == Some(Key::Unchecked) {
            self.skip(1);
            return self.unchecked_statements().map(|()| false);
        }
        let start = self.start();
        if self.at_end() {
            self.finish(start, NodeKind::Empty);
            return Ok(self.eat(b':'));
        }
        let command = self.command()?;
        match command {
            Keyword::Rem => self.remark()?,
            Keyword::If => {
                self.number()?;
                self.expect_keyword(Keyword::Then)?;
            }
            _ if self.context.reader.has_interface1 => self.extended_operands(command)?,
            _ => self.operands(command)?,
        }
        self.finish(start, NodeKind::Command(command));
        Ok(command == Keyword::If || self.eat(b':'))
    }

    /// What follows a command, up to the end of its statement.
    pub fn operands(&mut self, command: Keyword) -> Parsed {
        match self.dialect.syntax.statements {
            Statements::Zx80 => self.zx80_operands(command),
            Statements::Zx81 => self.zx81_operands(command),
            Statements::Spectrum => self.spectrum_operands(command),
            Statements::Zx128 => self.zx128_operands(command),
            Statements::Timex => self.timex_operands(command),
        }?;
        self.end_of_statement()
    }

    pub fn end_of_statement(&mut self) -> Parsed {
        let end =
            if self.dialect.syntax.colons { Wanted::EndOfStatement } else { Wanted::EndOfLine };
        if self.at_end() { Ok(()) } else { Err(self.expected(end)) }
    }

    fn command(&mut self) -> Parsed<Keyword> {
        match self.input.keyword() {
            Some((keyword, length)) if keyword.class() == Class::Command => {
                self.take_keyword(keyword, length);
                Ok(keyword)
            }
            _ => Err(self.no_command()),
        }
    }

    fn no_command(&mut self) -> Box<Fault> {
        let (input, dialect) = (self.input, self.dialect);
        if !input.at_letter() || self.context.form == Form::Stored {
            return self.expected(Wanted::Command);
        }
        let length = input.word_length();
        if self.assignment().is_ok() {
            return Error::MissingLet.about(input.range(length));
        }
        for other in dialect.relatives() {
            if let Some((keyword, length)) = input.spelt_keyword(other)
                && keyword.class() == Class::Command
            {
                let (keyword, owner) = (other.spelling(keyword), other.computer);
                let error = Error::ForeignKeyword { keyword, owner, model: dialect.computer };
                return error.about(input.range(length));
            }
        }
        let commands = dialect.keywords().filter(|(_, keyword)| keyword.class() == Class::Command);
        let commands: Vec<_> = commands.map(|(_, keyword)| dialect.spelling(keyword)).collect();
        let name = input.source(length);
        // Failing a slip, the space after a keyword may be missing.
        let glued = || commands.iter().copied().find(|known| input.spells(known).is_some());
        let nearest = nearest(name, commands.iter().copied()).or_else(glued);
        Error::UnknownCommand { name: name.into(), nearest }.about(input.range(length))
    }

    /// `FOR`, after the keyword.
    pub fn for_loop(&mut self) -> Parsed {
        self.counter(Role::Defines)?;
        self.expect(b'=')?;
        self.number()?;
        self.expect_keyword(Keyword::To)?;
        self.number()?;
        if self.eat_keyword(Keyword::Step) { self.number() } else { Ok(()) }
    }

    /// A number, unless the statement ends here.
    pub fn optional_number(&mut self) -> Parsed {
        if self.at_end() { Ok(()) } else { self.number() }
    }

    /// Items, with any number of `separators` before, between and after them.
    pub fn items(&mut self, separators: &[u8], item: fn(&mut Self) -> Parsed) -> Parsed {
        let mut separated = true;
        loop {
            let next = self.peek();
            if separators.contains(&next) {
                separated = self.eat_as_node(next);
            } else if separated && !self.at_end() && next != b')' {
                item(self)?;
                separated = false;
            } else {
                return Ok(());
            }
        }
    }

    /// `AT y,x`, `TAB x`, a colour where the machine has them, or an expression.
    pub fn print_item(&mut self) -> Parsed {
        match self.keyword_not_name() {
            Some((Keyword::At, _)) => self.clause(Keyword::At, Self::pair).map(drop),
            Some((keyword, _)) if keyword == Keyword::Tab || keyword.is_colour() => {
                self.clause(keyword, Self::number).map(drop)
            }
            _ => self.expression().map(drop),
        }
    }
}
