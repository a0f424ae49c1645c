//! The statements of the ZX81.

use super::parser::{Parsed, Parser};
use crate::error::Wanted;
use crate::keyword::Keyword;
use crate::syntax::Role;

impl Parser<'_> {
    pub fn zx81_operands(&mut self, command: Keyword) -> Parsed {
        match command {
            Keyword::Dim => self.dim(),
            Keyword::For => self.for_loop(),
            Keyword::GoSub | Keyword::GoTo | Keyword::Pause => self.number(),
            Keyword::Input => self.input_target(),
            Keyword::Let => self.assignment(),
            Keyword::List | Keyword::Llist | Keyword::Randomize | Keyword::Run => {
                self.optional_number()
            }
            Keyword::Load | Keyword::Save => self.zx81_tape(),
            Keyword::Lprint | Keyword::Print => self.items(b";,", Self::print_item),
            Keyword::Next => self.counter(Role::Changes),
            Keyword::Plot | Keyword::Poke | Keyword::Unplot => self.pair(),
            _ => Ok(()),
        }
    }

    /// The ROM does not look beyond a tape's name, unless a bracket follows `PI` or `RND`.
    fn zx81_tape(&mut self) -> Parsed {
        self.string()?;
        let last = self.dialect.keyword(self.out.bytes[self.token_end as usize - 1]);
        if matches!(last, Some(Keyword::Pi | Keyword::Rnd)) && self.peek() == b'(' {
            return Err(self.expected(Wanted::EndOfLine));
        }
        self.ignored()
    }
}
