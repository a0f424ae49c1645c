//! Strings and remarks.

use super::parser::{Parsed, Parser};
use crate::error::Error;
use crate::keyword::Type;
use crate::lex::Form;
use crate::names::Value;
use crate::notation::{Key, Notation};
use crate::number;
use crate::syntax::{AnnotationKind, NodeKind};

/// What bas2tap stores for a tab: the control code that `PRINT` sends for a comma.
const COMMA: u8 = 6;

impl Parser<'_> {
    /// A string, from its opening quote.
    pub fn quoted(&mut self) -> Parsed {
        let (start, input) = (self.out.mark(), self.input);
        let closed = self.open_string()?;
        let whole = || input.range_to(self.input);
        if !closed {
            return Err(Error::OpenString.about(whole()));
        }
        let stored = &self.out.bytes[start.bytes as usize..];
        let (quote, inside) = (stored[0], &stored[1..stored.len() - 1]);
        let doubles_quotes = self.dialect.inner_quote == [quote; 2];
        let ends_string = |run: &&[u8]| {
            run[0] == self.dialect.enter
                || run[0] == quote && !(doubles_quotes && run.len().is_multiple_of(2))
        };
        if let Some(run) = inside.chunk_by(|a, b| a == b).find(ends_string) {
            return Err(Error::EndsString(run[0]).about(whole()));
        }
        self.finish_typed(start, NodeKind::Text, Type::Text);
        Ok(())
    }

    /// A string that may run to the end of the line. Says whether it was closed.
    pub fn open_string(&mut self) -> Parsed<bool> {
        let inner_quote = self.dialect.inner_quote;
        let has_pairs = !inner_quote.is_empty() && self.context.form != Form::Stored;
        self.copy(1);
        while !self.input.is_empty() {
            match (self.input.typed(0), self.input.typed(1)) {
                (b'"', b'"') if has_pairs => self.replace(2, inner_quote),
                (b'"', _) => {
                    self.copy(1);
                    return Ok(true);
                }
                (b'@', _) if self.at_name() => self.interpolate(),
                _ => self.characters()?,
            }
            self.within_limit()?;
        }
        Ok(false)
    }

    /// `@name`, inside a string.
    fn interpolate(&mut self) {
        let input = self.input;
        let value = self.named();
        let origin = input.range_to(self.input);
        match value {
            Some(Value::Text(codes)) => self.store(codes, origin),
            Some(Value::Number(value)) => self.store_ascii(&number::decimal(*value), &origin),
            None => {}
        }
    }

    /// All that follows `REM`, but for one space.
    pub fn remark(&mut self) -> Parsed {
        self.skip(usize::from(self.input.typed(0) == b' '));
        let enter = self.dialect.enter;
        while let Some(key) = self.input.key() {
            if !self.dialect.line_lengths && key == Key::Code(enter) {
                return Err(self.fail(1, Error::EndsLine(enter)));
            }
            self.characters()?;
        }
        Ok(())
    }

    /// A run of ordinary characters, or else one of any kind.
    fn characters(&mut self) -> Parsed {
        let reader = &self.context.reader;
        let mut count = 0;
        for cell in self.input.cells {
            let ordinary = Some(cell.typed()).filter(|c| !matches!(c, b'"' | b'@'));
            let Some(code) = ordinary.and_then(|c| reader.text_code(c)) else { break };
            self.out.push(code, cell.start..cell.end);
            count += 1;
        }
        let code = match self.input.key() {
            _ if count > 0 => None,
            Some(Key::Block) => return self.block(),
            Some(Key::Code(code)) => Some(code),
            Some(Key::Typed(b'\t')) => {
                (reader.notation == Some(Notation::Bas2tap)).then_some(COMMA)
            }
            Some(Key::Typed(ascii)) => {
                Some(reader.text_code(ascii).ok_or_else(|| self.unusable())?)
            }
            _ => return Err(self.unusable()),
        };
        self.replace(count.max(1), code.as_slice());
        Ok(())
    }

    /// `\{CODE name}`.
    fn block(&mut self) -> Parsed {
        let escape = self.input.source(1).trim_end_matches('}').trim_end();
        let name = escape.split_whitespace().last().unwrap_or("");
        let end = self.input.offset() + escape.len() as u32;
        self.annotate(AnnotationKind::Block, end - name.len() as u32..end);
        let Some(bytes) = self.context.names.blocks.get(name) else {
            return Err(self.fail(1, Error::UnknownBlock(name.into())));
        };
        let code = self.dialect.enter;
        if !self.dialect.line_lengths
            && let Some(offset) = bytes.iter().position(|&byte| byte == code)
        {
            return Err(self.fail(1, Error::BlockEndsLine { name: name.into(), offset, code }));
        }
        self.replace(1, bytes);
        self.within_limit()
    }
}
