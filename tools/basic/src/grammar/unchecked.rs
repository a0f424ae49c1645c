//! Text that is stored without a check: each word that spells a keyword becomes one.

use super::parser::{Parsed, Parser};
use crate::keyword::{Keyword, Type};
use crate::lex::{Form, LexemeKind};
use crate::notation::{Key, Reader};
use crate::syntax::{NameKind, NodeKind, Role};

impl Parser<'_> {
    /// What follows `\{UNCHECKED}`. Numbers still get their hidden values.
    pub fn unchecked_statements(&mut self) -> Parsed {
        let start = self.out.mark();
        self.skip(self.input.spaces());
        while !self.input.is_empty() {
            self.unchecked_piece()?;
            self.within_limit()?;
            self.skip(self.input.spaces());
        }
        // Some of the statements may be good, and only their bytes can tell.
        let offset = start.bytes as usize;
        self.out.nodes.truncate(start.nodes as usize);
        let reader = Reader::new(self.dialect, None);
        super::parse_stored(&self.out.bytes[offset..], offset, reader, &mut self.out.nodes);
        Ok(())
    }

    fn unchecked_piece(&mut self) -> Parsed {
        let start = self.checkpoint();
        match (self.input.key(), self.input.keyword()) {
            (Some(Key::Typed(_)), Some((Keyword::Rem, _))) => {
                self.piece()?;
                self.remark()
            }
            (Some(Key::Typed(_)), Some((Keyword::Bin, _))) => {
                self.piece()?;
                self.binary(start.mark)
            }
            _ if self.at_name() => self.reference().map(drop),
            (Some(Key::Typed(b'0'..=b'9' | b'.')), _) => self.decimal().or_else(|_| {
                self.rewind(start);
                self.piece()
            }),
            _ => self.piece(),
        }
    }

    /// The rest of a statement that the ROM steps over, adding no hidden numbers.
    pub fn ignored(&mut self) -> Parsed {
        let start = self.start();
        while !self.at_end() {
            let is_remark = matches!(self.input.keyword(), Some((Keyword::Rem, _)));
            self.piece()?;
            self.within_limit()?;
            if is_remark && !self.dialect.syntax.colons {
                self.remark()?;
            }
        }
        if self.token_end > start.bytes {
            self.finish(start, NodeKind::Ignored);
        }
        Ok(())
    }

    /// Stores what it can of a statement that is wrong at `offset` in the file. Says whether
    /// another follows.
    pub fn invalid_statement(&mut self, offset: u32) -> bool {
        let (start, input) = (self.out.mark(), self.input);
        let is_unchecked = input.key() == Some(Key::Unchecked);
        // A `then` that the grammar has passed was a name.
        let mut ends = input.skim().filter(|lexeme| lexeme.kind == LexemeKind::EndOfStatement);
        let end = ends.find(|end| end.input.offset() >= offset).filter(|_| !is_unchecked);
        let at_colon = end.is_some_and(|end| end.input.typed(0) == b':');
        // As in a good `IF`, the `THEN` is part of the statement.
        let length = end.map_or(input.cells.len(), |end| {
            input.distance(end.input) + if at_colon { 0 } else { end.length }
        });
        self.input = input.limit(length);
        self.salvage();
        self.finish(start, NodeKind::Invalid);
        self.input = input.advance(length);
        self.copy(at_colon.into());
        end.is_some()
    }

    fn salvage(&mut self) {
        let is_remark = matches!(self.input.keyword(), Some((Keyword::Rem, _)));
        self.skip_blanks();
        while !self.input.is_empty() && self.within_limit().is_ok() {
            let before = self.checkpoint();
            if self.at_name() {
                self.named();
            } else if self.piece().is_err() {
                self.rewind(before);
                self.skip(1);
            }
            self.skip_blanks();
            if is_remark && self.context.form != Form::Stored {
                return;
            }
        }
    }

    /// A string, a keyword, a word or a character.
    fn piece(&mut self) -> Parsed {
        let input = self.input;
        match (input.key(), input.keyword()) {
            (Some(Key::Hidden(value)), _) => self.stated_value(value),
            (Some(Key::Code(_)), _) => self.copy(input.word_length().max(1)),
            (_, Some((keyword, length))) => self.take_keyword(keyword, length),
            (Some(Key::Typed(b'"')), _) => return self.open_string().map(drop),
            (Some(Key::Typed(c)), _) if c.is_ascii_alphabetic() => self.mention(),
            (Some(Key::Typed(c)), _) if self.dialect.encode(c).is_some() => self.copy(1),
            _ => return Err(self.unusable()),
        }
        Ok(())
    }

    /// A word that may be a variable's name.
    fn mention(&mut self) {
        let start = self.out.mark();
        self.copy(self.input.word_length());
        let holds = if self.input.typed(0) == b'$' { Type::Text } else { Type::Number };
        self.copy((holds == Type::Text).into());
        let is_array = holds == Type::Number && self.input.typed(0) == b'(';
        let kind = if is_array { NameKind::Array } else { NameKind::Variable };
        self.finish_typed(start, NodeKind::Name(kind, Role::Mentions), holds);
    }
}
