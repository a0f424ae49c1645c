//! The statements of Sinclair's Interface 1, for Microdrives, its network and its serial port.
//!
//! Its ROM looks at a statement only when the machine's own has refused it, and so does this.

use super::parser::{Parsed, Parser};
use crate::error::Wanted;
use crate::keyword::Keyword;

impl Parser<'_> {
    /// What follows a command, as the machine reads it or else as the interface does.
    pub fn extended_operands(&mut self, command: Keyword) -> Parsed {
        let start = self.checkpoint();
        let Err(machines) = self.operands(command) else { return Ok(()) };
        self.rewind(start);
        let read = match command {
            Keyword::Cat => self.catalogue(),
            Keyword::Clear | Keyword::Cls if self.eat_as_node(b'#') => Ok(()),
            Keyword::Erase | Keyword::Format => self.channel(),
            Keyword::Move => self.transfer(),
            Keyword::Open => self.opening(),
            _ if command.is_tape_command() && self.eat_as_node(b'*') => {
                self.channel().and_then(|()| self.tape_contents(command))
            }
            _ => return Err(machines),
        };
        // The reading that got further is the one that was meant.
        read.and_then(|()| self.end_of_statement())
            .map_err(|own| if own.range.start >= machines.range.start { own } else { machines })
    }

    /// A drive, after any stream to list it on.
    fn catalogue(&mut self) -> Parsed {
        if self.stream()? {
            self.expect_separator()?;
        }
        self.number()
    }

    fn transfer(&mut self) -> Parsed {
        self.stream_or_channel()?;
        self.expect_keyword(Keyword::To)?;
        self.stream_or_channel()
    }

    fn opening(&mut self) -> Parsed {
        self.number()?;
        self.expect_separator()?;
        self.channel()
    }

    fn stream_or_channel(&mut self) -> Parsed {
        if self.stream()? { Ok(()) } else { self.channel() }
    }

    /// A device's letter, then any drive, station or speed, then any name: `"m";1;"name"`.
    fn channel(&mut self) -> Parsed {
        self.string()?;
        if self.eat_separator() {
            self.number()?;
            if self.eat_separator() {
                self.string()?;
            }
        }
        Ok(())
    }

    fn eat_separator(&mut self) -> bool {
        self.eat(b';') || self.eat(b',')
    }

    fn expect_separator(&mut self) -> Parsed {
        if self.eat_separator() { Ok(()) } else { Err(self.expected(Wanted::Symbol(b';'))) }
    }
}
