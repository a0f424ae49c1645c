//! The names that sjasmplus defines by itself. Like its other defines, they stand for text.

use super::Pass;
use super::define::is_definition;
use super::input::Call;
use super::replace::names_a_define;
use crate::problem::{Departure, Problem, Step};
use crate::syntax::{Kind, Token};
use zxforge_source::FileId;

#[derive(Clone, Copy)]
pub enum Predefined {
    Number(i64),
    Version,
    Pass,
    Warnings,
    Line,
    Counter,
    IncludeLevel,
    File,
    MainFile,
    /// A build is the same whenever it is made, so we have no date or time.
    Clock,
}

impl Predefined {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "__SJASMPLUS__" => Self::Number(0x1_1701),
            "_SJASMPLUS" => Self::Number(1),
            // A source that has had an error writes nothing, so no other count can reach a file.
            "_RELEASE" | "__ERRORS__" | "_ERRORS" => Self::Number(0),
            "__WARNINGS__" | "_WARNINGS" => Self::Warnings,
            "__VERSION__" | "_VERSION" => Self::Version,
            "__PASS__" => Self::Pass,
            "__LINE__" => Self::Line,
            "__COUNTER__" => Self::Counter,
            "__INCLUDE_LEVEL__" => Self::IncludeLevel,
            "__FILE__" => Self::File,
            "__BASE_FILE__" => Self::MainFile,
            "__DATE__" | "__TIME__" => Self::Clock,
            _ => return None,
        })
    }
}

impl<'a> Pass<'_, 'a> {
    #[inline]
    pub(super) fn predefined(&self, name: &Token) -> Option<Predefined> {
        let may_be = matches!(name.text.as_bytes(), [b'_', ..]) && self.rules.sjasmplus_syntax;
        if may_be { Predefined::named(name.text) } else { None }
    }

    pub(super) fn replace_predefined(&mut self, tokens: &mut [Token<'a>]) -> Step {
        for index in 0..tokens.len() {
            if let Some(predefined) = self.predefined(&tokens[index])
                && !is_definition(tokens)
                && !names_a_define(&tokens[..index])
            {
                tokens[index] = self.text_for(predefined, &tokens[index])?;
            }
        }
        Ok(())
    }

    fn text_for(&mut self, predefined: Predefined, name: &Token<'a>) -> Step<Token<'a>> {
        let here = self.statement;
        let number = match predefined {
            Predefined::Number(number) => number,
            Predefined::Pass => {
                self.complain(Departure::OnePass.into(), name.span);
                3
            }
            Predefined::Warnings => {
                self.complain(Departure::Warnings(name.text.into()).into(), name.span);
                0
            }
            Predefined::Line => self.host.sources[here.file].line_number(here.end) as i64,
            Predefined::Counter => {
                self.counter += 1;
                self.counter - 1
            }
            Predefined::IncludeLevel => {
                self.calls.iter().filter(|call| matches!(call, Call::Include(_))).count() as i64
            }
            Predefined::Version => {
                return Ok(Token { text: "\"1.23.1\"", kind: Kind::Quoted, ..*name });
            }
            Predefined::File => return Ok(self.file_name(here.file, name)),
            Predefined::MainFile => return Ok(self.file_name(self.host.main, name)),
            Predefined::Clock => return Err(Problem::Lacking(name.text.into()).at(name.span)),
        };
        Ok(self.number_token(number, name))
    }

    fn file_name(&mut self, file: FileId, place: &Token<'a>) -> Token<'a> {
        let name = self.host.sources[file].path.file_name().unwrap_or_default().to_string_lossy();
        let text = self.host.keep(&name);
        self.spend(text.len() * 16);
        Token { text, ..*place }
    }
}
