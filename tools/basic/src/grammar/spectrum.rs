//! The statements of the Spectrums and the TS2068.

use super::parser::{Parsed, Parser};
use crate::error::{Error, MAX_TUNES, Wanted};
use crate::keyword::{Keyword, Type};
use crate::syntax::{NodeKind, Role};

const SEPARATORS: &[u8] = b";,'";

impl Parser<'_> {
    pub fn spectrum_operands(&mut self, command: Keyword) -> Parsed {
        match command {
            Keyword::Beep | Keyword::Out | Keyword::Poke => self.pair(),
            Keyword::Border | Keyword::Close | Keyword::GoSub | Keyword::GoTo | Keyword::Pause => {
                self.number()
            }
            Keyword::Circle | Keyword::Draw | Keyword::Plot => self.drawing(command),
            Keyword::Clear | Keyword::Randomize | Keyword::Restore | Keyword::Run => {
                self.optional_number()
            }
            Keyword::Data => self.list(b',', Self::expression),
            Keyword::DefFn => self.function_definition(),
            Keyword::Dim => self.dim(),
            Keyword::Erase | Keyword::Format => self.string(),
            Keyword::For => self.for_loop(),
            Keyword::Input if self.at_end() => Err(self.expected(Wanted::Variable)),
            Keyword::Input => self.items(SEPARATORS, Self::input_item),
            Keyword::Let => self.assignment(),
            Keyword::List | Keyword::Llist => self.listing(),
            Keyword::Lprint | Keyword::Print => self.items(SEPARATORS, Self::stream_item),
            Keyword::Move => {
                self.string()?;
                self.expect(b',')?;
                self.string()
            }
            Keyword::Next => self.counter(Role::Changes),
            Keyword::Open => {
                self.number()?;
                self.expect(b',')?;
                self.string()
            }
            Keyword::Read => self.list(b',', Self::target),
            _ if command.is_tape_command() => self.tape(command),
            _ if command.is_colour() => self.number(),
            _ => Ok(()),
        }
    }

    /// The 128K plays tunes, and has a RAM disk, which a `!` asks for, in place of Microdrives.
    pub fn zx128_operands(&mut self, command: Keyword) -> Parsed {
        match command {
            Keyword::Cat => self.ram_disk(),
            Keyword::Erase => self.ram_disk().and_then(|()| self.string()),
            Keyword::Format => {
                self.string()?;
                self.expect(b';')?;
                self.number()
            }
            Keyword::Play => self.tunes(),
            _ if command.is_tape_command() && self.eat_as_node(b'!') => self.tape(command),
            _ => self.spectrum_operands(command),
        }
    }

    fn ram_disk(&mut self) -> Parsed {
        if self.eat_as_node(b'!') { Ok(()) } else { Err(self.expected(Wanted::Symbol(b'!'))) }
    }

    /// A string for each of three voices, and for up to five MIDI channels.
    fn tunes(&mut self) -> Parsed {
        for _ in 1..MAX_TUNES {
            self.string()?;
            if !self.eat(b',') {
                return Ok(());
            }
        }
        self.string()?;
        if self.peek() == b',' { Err(self.fail(1, Error::TooManyTunes)) } else { Ok(()) }
    }

    /// The TS2068 has commands of its own, and leaves some to a device that was never built.
    pub fn timex_operands(&mut self, command: Keyword) -> Parsed {
        match command {
            Keyword::Cat | Keyword::Erase | Keyword::Format | Keyword::Move => self.for_device(),
            Keyword::Delete => self.line_range(),
            Keyword::OnErr => self.error_handler(),
            Keyword::Open => {
                self.spectrum_operands(command)?;
                if self.eat(b',') { self.ignored() } else { Ok(()) }
            }
            Keyword::Reset if self.eat_as_node(b'*') => Ok(()),
            Keyword::Reset => self.stream().map(drop),
            Keyword::Sound => self.list(b';', Self::pair),
            // Interface 1's own grammar takes the star, and hides the numbers after it.
            _ if command.is_tape_command()
                && !self.context.reader.has_interface1
                && self.eat_as_node(b'*') =>
            {
                self.for_device()
            }
            _ => self.spectrum_operands(command),
        }
    }

    fn for_device(&mut self) -> Parsed {
        self.string()?;
        self.expect(b',')?;
        self.ignored()
    }

    /// `a,b`, where either may be left out.
    fn line_range(&mut self) -> Parsed {
        if self.peek() != b',' {
            self.number()?;
        }
        if !self.eat_as_node(b',') {
            return Err(self.expected(Wanted::Symbol(b',')));
        }
        self.optional_number()
    }

    fn error_handler(&mut self) -> Parsed {
        let found = self.clause(Keyword::GoTo, Self::number)?
            || self.clause(Keyword::Continue, |_| Ok(()))?
            || self.clause(Keyword::Reset, |_| Ok(()))?;
        if found { Ok(()) } else { Err(self.expected(Wanted::ErrorHandler)) }
    }

    /// `#n`, if it is next.
    pub fn stream(&mut self) -> Parsed<bool> {
        let start = self.start();
        let found = self.eat(b'#');
        if found {
            self.number()?;
            self.finish(start, NodeKind::Stream);
        }
        Ok(found)
    }

    fn listing(&mut self) -> Parsed {
        if !self.stream()? {
            self.optional_number()
        } else if self.eat(b',') || self.eat(b';') {
            self.number()
        } else {
            Ok(())
        }
    }

    /// Any colours, a pair, and the radius of a circle or the angle of an arc.
    fn drawing(&mut self, command: Keyword) -> Parsed {
        while let Some((keyword, _)) = self.keyword_not_name()
            && keyword.is_colour()
        {
            self.clause(keyword, Self::number)?;
            if !self.eat(b',') {
                self.expect(b';')?;
            }
        }
        self.pair()?;
        if command == Keyword::Circle || command == Keyword::Draw && self.peek() == b',' {
            self.expect(b',')?;
            self.number()?;
        }
        Ok(())
    }

    fn stream_item(&mut self) -> Parsed {
        if self.stream()? { Ok(()) } else { self.print_item() }
    }

    fn input_item(&mut self) -> Parsed {
        let start = self.start();
        match self.keyword_not_name() {
            Some((Keyword::Line, _)) => {
                let text = |parser: &mut Self| parser.of_type(Type::Text, Self::target);
                return self.clause(Keyword::Line, text).map(drop);
            }
            None if self.input.at_letter() => self.input_target()?,
            _ if self.eat(b'(') => {
                self.items(SEPARATORS, Self::stream_item)?;
                self.expect(b')')?;
                self.finish(start, NodeKind::Group);
            }
            _ => self.stream_item()?,
        }
        Ok(())
    }

    /// `DEF FN`, after the keyword.
    fn function_definition(&mut self) -> Parsed {
        let gives = self.function_name(Role::Defines)?;
        self.expect(b'(')?;
        if !self.eat(b')') {
            self.list(b',', Self::parameter)?;
            self.expect(b')')?;
        }
        self.expect(b'=')?;
        self.of_type(gives, Self::expression)
    }

    fn tape(&mut self, command: Keyword) -> Parsed {
        if self.peek() == b'/' {
            return Err(self.fail(1, Error::DiskSlash));
        }
        self.string()?;
        self.tape_contents(command)
    }

    /// Any `CODE`, `DATA`, `LINE` or `SCREEN$` after a file's name.
    pub fn tape_contents(&mut self, command: Keyword) -> Parsed {
        self.skip_blanks();
        let (Some((keyword, _)), false) = (self.input.keyword(), command == Keyword::Merge) else {
            return Ok(());
        };
        let saves = command == Keyword::Save;
        let operands: fn(&mut Self) -> Parsed = match keyword {
            Keyword::Code if saves => Self::pair,
            Keyword::Code => Self::code_place,
            Keyword::Data if saves => |parser| parser.whole_array(Role::Uses),
            Keyword::Data => |parser| parser.whole_array(Role::Defines),
            Keyword::Line if saves => Self::number,
            Keyword::ScreenText => |_| Ok(()),
            _ => return Ok(()),
        };
        self.clause(keyword, operands).map(drop)
    }

    /// Nothing, an address, or an address and a length.
    fn code_place(&mut self) -> Parsed {
        self.optional_number()?;
        if self.eat(b',') { self.number() } else { Ok(()) }
    }

    fn whole_array(&mut self, role: Role) -> Parsed {
        self.array(role)?;
        self.expect(b'(')?;
        self.expect(b')')
    }
}
