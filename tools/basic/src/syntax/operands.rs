//! Gives each child of a statement's node its meaning.

use super::node::Handle;
use super::{Colour, ErrorHandler, Expression, Item, Keyword, Name, NodeKind};
use super::{StatementKind as Kind, TapeContents};

/// A node's children, in the order that the grammar makes them.
pub(super) struct Operands<'t>(std::iter::Peekable<std::vec::IntoIter<Handle<'t>>>);

impl<'t> Operands<'t> {
    pub fn of(parent: Handle<'t>) -> Self {
        Self(parent.children().into_iter().peekable())
    }

    /// The statement that they make with `command`, which is not `REM`.
    pub fn statement(mut self, command: Keyword) -> Kind<'t> {
        let printer = matches!(command, Keyword::Llist | Keyword::Lprint);
        match command {
            Keyword::Beep => Kind::Beep { duration: self.next(), pitch: self.next() },
            Keyword::Border => Kind::Border(self.next()),
            Keyword::Circle | Keyword::Draw | Keyword::Plot => self.drawing(command),
            Keyword::Clear | Keyword::Cls if self.symbol(b'#') => {
                Kind::Device { command, operands: Vec::new() }
            }
            Keyword::Clear => Kind::Clear(self.optional()),
            Keyword::Close => Kind::Close(self.next()),
            Keyword::Cls => Kind::Cls,
            Keyword::Continue => Kind::Continue,
            Keyword::Copy => Kind::Copy,
            Keyword::Data => Kind::Data(self.rest()),
            Keyword::DefFn => {
                let name = self.name();
                let parameters = std::iter::from_fn(|| self.optional_name()).collect();
                Kind::DefFn { name, parameters, body: self.next() }
            }
            Keyword::Delete => Kind::Delete { first: self.optional(), last: self.rest().pop() },
            Keyword::Dim => Kind::Dim { array: self.name(), sizes: self.rest() },
            Keyword::Fast => Kind::Fast,
            Keyword::For => {
                let (counter, first, limit) = (self.name(), self.next(), self.next());
                Kind::For { counter, first, limit, step: self.optional() }
            }
            Keyword::GoSub => Kind::GoSub(self.next()),
            Keyword::GoTo => Kind::GoTo(self.next()),
            Keyword::If => Kind::If(self.next()),
            Keyword::Input => Kind::Input(self.items()),
            Keyword::Let => Kind::Let { target: self.next(), value: self.next() },
            Keyword::List | Keyword::Llist => {
                Kind::List { printer, stream: self.stream(), line: self.optional() }
            }
            Keyword::Lprint | Keyword::Print => Kind::Print { printer, items: self.items() },
            Keyword::New => Kind::New,
            Keyword::Next => Kind::Next(self.name()),
            Keyword::OnErr => Kind::OnErr(self.error_handler()),
            Keyword::Open => Kind::Open { stream: self.next(), channel: self.next() },
            Keyword::Out => Kind::Out { port: self.next(), value: self.next() },
            Keyword::Pause => Kind::Pause(self.next()),
            Keyword::Play => Kind::Play(self.rest()),
            Keyword::Poke => Kind::Poke { address: self.next(), value: self.next() },
            Keyword::Randomize => Kind::Randomize(self.optional()),
            Keyword::Read => Kind::Read(self.rest()),
            Keyword::Reset => Kind::Reset { all: self.symbol(b'*'), stream: self.stream() },
            Keyword::Restore => Kind::Restore(self.optional()),
            Keyword::Return => Kind::Return,
            Keyword::Run => Kind::Run(self.optional()),
            Keyword::Scroll => Kind::Scroll,
            Keyword::Slow => Kind::Slow,
            Keyword::Sound => {
                Kind::Sound(std::iter::from_fn(|| self.optional().zip(self.optional())).collect())
            }
            Keyword::Spectrum => Kind::Spectrum,
            Keyword::Stop => Kind::Stop,
            Keyword::Unplot => Kind::Unplot { x: self.next(), y: self.next() },
            _ if command.is_colour() => {
                Kind::Colour(Colour { keyword: command, value: self.next() })
            }
            _ if command.is_tape_command() && self.symbol(b'!') => {
                Kind::RamDisk { command, name: self.next(), contents: self.tape_contents() }
            }
            _ if command.is_tape_command() && !self.symbol(b'*') => {
                Kind::Tape { command, name: self.optional(), contents: self.tape_contents() }
            }
            _ => Kind::Device { command, operands: self.rest() },
        }
    }

    fn drawing(mut self, command: Keyword) -> Kind<'t> {
        let colour =
            |(keyword, mut value): (Keyword, Self)| Colour { keyword, value: value.next() };
        let colours = std::iter::from_fn(|| self.clause()).map(colour).collect();
        let (x, y) = (self.next(), self.next());
        match command {
            Keyword::Circle => Kind::Circle { colours, x, y, radius: self.next() },
            Keyword::Draw => Kind::Draw { colours, x, y, angle: self.optional() },
            _ => Kind::Plot { colours, x, y },
        }
    }

    fn error_handler(mut self) -> ErrorHandler<'t> {
        match self.clause() {
            Some((Keyword::GoTo, mut line)) => ErrorHandler::GoTo(line.next()),
            Some((Keyword::Continue, _)) => ErrorHandler::Continue,
            _ => ErrorHandler::Reset,
        }
    }

    fn tape_contents(mut self) -> TapeContents<'t> {
        match self.clause() {
            Some((Keyword::Code, mut place)) => {
                TapeContents::Code { address: place.optional(), length: place.optional() }
            }
            Some((Keyword::Data, mut array)) => TapeContents::Data(array.name()),
            Some((Keyword::ScreenText, _)) => TapeContents::Screen,
            line => TapeContents::Program { autostart: line.map(|(_, mut line)| line.next()) },
        }
    }

    fn items(self) -> Vec<Item<'t>> {
        let item = |handle: Handle<'t>| {
            let mut inner = Self::of(handle);
            match handle.kind() {
                NodeKind::Symbol(separator) => Item::Separator(separator.into()),
                NodeKind::Clause(Keyword::At) => {
                    Item::At { row: inner.next(), column: inner.next() }
                }
                NodeKind::Clause(Keyword::Tab) => Item::Tab(inner.next()),
                NodeKind::Clause(Keyword::Line) => Item::Line(inner.next()),
                NodeKind::Clause(keyword) => Item::Colour(Colour { keyword, value: inner.next() }),
                NodeKind::Stream => Item::Stream(inner.next()),
                NodeKind::Target => Item::Target(inner.next()),
                NodeKind::Group => Item::Group(inner.items()),
                _ => Item::Value(Expression(handle)),
            }
        };
        self.0.map(item).collect()
    }

    fn next(&mut self) -> Expression<'t> {
        self.optional().expect("the grammar gives a statement all its operands")
    }

    fn optional(&mut self) -> Option<Expression<'t>> {
        self.0.next_if(|next| next.kind().is_expression()).map(Expression)
    }

    fn rest(self) -> Vec<Expression<'t>> {
        self.0.filter_map(Expression::cast).collect()
    }

    fn name(&mut self) -> Name<'t> {
        self.optional_name().expect("the grammar gives a statement its name")
    }

    fn optional_name(&mut self) -> Option<Name<'t>> {
        self.0.next_if(|next| Name::cast(*next).is_some()).and_then(Name::cast)
    }

    fn clause(&mut self) -> Option<(Keyword, Self)> {
        let NodeKind::Clause(keyword) = self.0.peek()?.kind() else { return None };
        Some((keyword, Self::of(self.0.next()?)))
    }

    fn stream(&mut self) -> Option<Expression<'t>> {
        let stream = self.0.next_if(|next| next.kind() == NodeKind::Stream)?;
        Some(Self::of(stream).next())
    }

    fn symbol(&mut self, symbol: u8) -> bool {
        self.0.next_if(|next| next.kind() == NodeKind::Symbol(symbol)).is_some()
    }
}
