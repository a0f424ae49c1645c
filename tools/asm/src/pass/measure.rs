//! `sizeof`, and sjasmplus's questions about pages and stored addresses: `$$`, `$$$` and `$$$$`.

use super::Pass;
use super::input::Call;
use crate::Page;
use crate::expr::Term;
use crate::problem::{Problem, Step};
use crate::references::Subject;
use crate::symbols::{Facet, Scope, SymbolId};
use crate::syntax::{Cursor, Kind, Token};
use zxforge_source::Span;

/// A label whose size is being counted.
pub struct Measure {
    label: SymbolId,
    start: i64,
    /// A label of this level or a lower one ends it.
    level: usize,
}

/// Which labels' sizes end at a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boundary {
    /// The local labels of this file, macro or module.
    Local,
    /// All the labels of this file, macro or module.
    Main,
    All,
}

impl Boundary {
    /// What a label of this name ends.
    pub fn at_label(name: &str) -> Self {
        if name.trim_start_matches('@').starts_with('.') { Self::Local } else { Self::Main }
    }
}

/// What `sizeof` gives for a symbol.
#[derive(Clone, Copy)]
pub enum Size {
    /// The bytes up to the next boundary of this kind.
    UpTo(Boundary),
    Known(usize),
    None,
}

impl<'a> Pass<'_, 'a> {
    /// `sizeof label` or `sizeof(label)`, after its first word.
    pub(super) fn size_of(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let is_bracketed = cursor.eat(b'(');
        self.push_facet(cursor.name()?, Facet::Size);
        if is_bracketed { cursor.expect(b')') } else { Ok(()) }
    }

    /// From one to four dollars, after the first of them, and then perhaps a label.
    pub(super) fn dollars(&mut self, first: &Token, cursor: &mut Cursor<'_, 'a>) {
        let (mut count, mut label) = (1, None);
        let is_joined = |next: &Token| !next.spaced && next.text.starts_with('$');
        while count < 4
            && label.is_none()
            && let Some(next) = cursor.next_if(is_joined)
        {
            count += 1;
            // The reader takes the last dollar and the label for a number, as far as it can.
            label = Some(&next.text[1..]).filter(|text| !text.is_empty());
        }
        if count == 1 {
            self.push_number(self.here, first.span);
            return;
        }
        let span = first.span_to(cursor.last());
        let facet = match count {
            2 => Facet::Page,
            3 => Facet::Position,
            _ => Facet::PageOfPosition,
        };
        let more = cursor.next_if(|next| next.kind == Kind::Name && !next.spaced);
        let text = match (label, more) {
            (Some(label), Some(more)) => self.host.keep(&format!("{label}{}", more.text)),
            (Some(text), None) | (None, Some(&Token { text, .. })) => text,
            (None, None) => {
                let answer = self.place_facet(facet, self.page_at(self.out.image.position()), span);
                self.push(answer.map_or(Term::Unknown, Term::Number), span);
                return;
            }
        };
        self.push_facet(&Token { text, kind: Kind::Name, ..*cursor.last() }, facet);
    }

    fn push_facet(&mut self, name: &Token, facet: Facet) {
        let label = self.scope.meant_by(name, self.symbols);
        self.note_use(name, || Subject::Symbol(label));
        let answer = self.symbols.ask(label, facet);
        let term = self.symbols.read(answer);
        self.push(term, name.span);
    }

    /// The answer about something that is stored here, and that runs in `page`.
    fn place_facet(&mut self, facet: Facet, page: Option<Page>, span: Span) -> Option<i64> {
        let position = self.out.image.position();
        let page = match facet {
            Facet::Page => page,
            Facet::PageOfPosition => self.out.devices.current().and_then(|it| it.page_at(position)),
            Facet::Position | Facet::Size => return Some(position),
        };
        self.asked_page(page, span)
    }

    /// Answers what is asked about a symbol that has just been defined.
    #[cold]
    pub(super) fn describe(&mut self, label: SymbolId, size: Size, span: Span) {
        for facet in [Facet::Page, Facet::Position, Facet::PageOfPosition] {
            if self.symbols.is_asked(label, facet) {
                let address = self.symbols.value(label).ok();
                let page = self.symbols.definition(label).and_then(|it| it.page);
                let page = page.or_else(|| self.page_at(address?));
                let is_early = facet == Facet::Page && address.is_none();
                let answer = if is_early { None } else { self.place_facet(facet, page, span) };
                self.symbols.answer(label, facet, answer);
            }
        }
        match size {
            _ if !self.symbols.is_asked(label, Facet::Size) => {}
            Size::UpTo(boundary) => {
                let (start, level) = (self.out.image.position(), self.level_of(boundary));
                self.measures.push(Measure { label, start, level });
            }
            Size::Known(size) => self.symbols.answer(label, Facet::Size, Some(size as i64)),
            Size::None => {
                let name = Scope::written(self.symbols.name(label)).into();
                self.complain(Problem::NoSize(name), span);
                self.symbols.answer(label, Facet::Size, Some(0));
            }
        }
    }

    /// Ends the sizes that end here.
    #[inline]
    pub(super) fn pass_boundary(&mut self, boundary: Boundary) {
        if self.measures.is_empty() {
            return;
        }
        let (level, end) = (self.level_of(boundary), self.out.image.position());
        while let Some(Measure { label, start, .. }) = self.measures.pop_if(|it| it.level >= level)
        {
            self.symbols.answer(label, Facet::Size, Some(end - start));
        }
    }

    /// Each include, macro and module has two levels: one for its labels, and one for their locals.
    fn level_of(&self, boundary: Boundary) -> usize {
        let calls = self.calls.iter().filter(|call| !matches!(call, Call::Loop(_))).count();
        let depth = calls + self.scope.module().matches('.').count();
        match boundary {
            Boundary::Local => 2 * depth + 1,
            Boundary::Main => 2 * depth,
            Boundary::All => 0,
        }
    }
}
