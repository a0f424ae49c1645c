//! The statements of the ZX80's 4K BASIC.

use super::parser::{Parsed, Parser};
use crate::error::Wanted;
use crate::keyword::{Keyword, Type};
use crate::syntax::Role;

impl Parser<'_> {
    pub fn zx80_operands(&mut self, command: Keyword) -> Parsed {
        match command {
            Keyword::Dim => self.zx80_dim(),
            Keyword::For => self.for_loop(),
            Keyword::GoSub | Keyword::GoTo => self.number(),
            Keyword::Input => self.input_target(),
            Keyword::Let => self.assignment(),
            Keyword::List | Keyword::Randomize | Keyword::Run => self.optional_number(),
            Keyword::Next => self.counter(Role::Changes),
            Keyword::Poke => {
                self.number()?;
                self.expect(b',')?;
                // The ROM does not check the type of the second operand.
                self.expression().map(drop)
            }
            Keyword::Print => self.items(b";,", Self::print_item),
            _ => Ok(()),
        }
    }

    fn zx80_dim(&mut self) -> Parsed {
        self.skip_blanks();
        let start = self.checkpoint();
        if self.array(Role::Defines)? != Type::Number {
            self.rewind(start);
            return Err(self.expected(Wanted::NumericArray));
        }
        self.expect(b'(')?;
        self.number()?;
        self.expect(b')')
    }
}
