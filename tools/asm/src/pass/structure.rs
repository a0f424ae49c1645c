//! `struct`: named offsets, each with a default value.

use super::Pass;
use super::input::{EFFORT_TO_KEEP, MOST_CALLS};
use super::label::Label;
use super::measure::Size;
use super::value::SIZES;
use crate::NameKind;
use crate::image::MEMORY_SIZE;
use crate::problem::{Problem, Quantity, Step, Wanted};
use crate::references::Subject;
use crate::symbols::{Role, SymbolId};
use crate::syntax::{Cursor, Directive, Keyword, Kind, Token};
use foldhash::HashMap;
use std::ops::Range;
use std::rc::Rc;

/// Where the next value of an instance goes.
#[derive(Clone)]
pub enum Part<'a> {
    Number(Range<usize>),
    Text(Range<usize>),
    /// A structure inside this one, at an offset.
    Inner(Rc<Structure<'a>>, usize),
}

struct Field<'a> {
    /// A field of an inner structure is `outer.inner`.
    path: String,
    offset: usize,
    declaration: Token<'a>,
}

#[derive(Default)]
pub struct Structure<'a> {
    pub defaults: Vec<u8>,
    pub parts: Vec<Part<'a>>,
    /// The padding that has no fill, in order.
    pub gaps: Vec<Range<usize>>,
    fields: Vec<Field<'a>>,
    /// The symbol for its size, once it has been closed.
    symbol: Option<SymbolId>,
    depth: usize,
}

impl Structure<'_> {
    fn pad_to(&mut self, end: usize, fill: Option<u8>) {
        if fill.is_none() {
            self.gaps.push(self.defaults.len()..end);
        }
        self.defaults.resize(end, fill.unwrap_or(0));
    }
}

#[derive(Default)]
pub struct Structures<'a> {
    by_name: HashMap<String, Rc<Structure<'a>>>,
    open: Option<(Token<'a>, Structure<'a>)>,
}

impl Structures<'_> {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }
}

impl<'a> Pass<'_, 'a> {
    pub(super) fn find_structure(&self, name: &Token) -> Option<Rc<Structure<'a>>> {
        let known = &self.structures.by_name;
        if known.is_empty() {
            return None;
        }
        let in_module = format!("{}{}", self.scope.module(), name.text);
        self.scope.candidates(name).chain([in_module]).find_map(|full| known.get(&full)).cloned()
    }

    /// Whether a structure has the name of a directive that is not reserved.
    #[inline]
    pub(super) fn is_hidden_by_structure(&self, word: &Token) -> bool {
        !self.structures.by_name.is_empty()
            && !self.structures.is_open()
            && self.find_structure(word).is_some()
            && !Keyword::is_reserved(word.text)
    }

    pub(super) fn note_structure(&mut self, name: &Token, structure: &Structure) {
        if let Some(id) = structure.symbol {
            self.note_use(name, || Subject::Symbol(id));
        }
    }

    /// `struct name, offset`
    pub(super) fn open_structure(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = *cursor.name()?;
        let offset =
            if cursor.eat(b',') { self.amount(cursor, Quantity::Offset, SIZES)? } else { 0 };
        let mut structure = Structure::default();
        structure.pad_to(offset as usize, None);
        self.structures.open = Some((name, structure));
        Ok(())
    }

    pub(super) fn name_field(&mut self, name: &Token<'a>) {
        if let Some((_, open)) = &mut self.structures.open {
            let path = name.text.trim_start_matches('.').into();
            open.fields.push(Field { path, offset: open.defaults.len(), declaration: *name });
        }
    }

    /// Carries out a statement between `struct` and `ends`.
    pub(super) fn field(
        &mut self,
        label: Option<Label<'a>>,
        word: &Token<'a>,
        keyword: Option<Keyword>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        if let Some(label) = &label {
            self.name_field(&label.name);
        }
        let Some((name, mut open)) = self.structures.open.take() else { return Ok(()) };
        if keyword == Some(Keyword::Directive(Directive::EndStruct)) {
            self.close_structure(&name, open);
            return Ok(());
        }
        let added = self.add_field(&mut open, label, word, keyword, cursor);
        self.spend(open.defaults.len() / 8 + EFFORT_TO_KEEP);
        if open.defaults.len() as i64 > MEMORY_SIZE || open.depth > MOST_CALLS {
            self.abandon(Problem::TooMuch);
        }
        self.structures.open = Some((name, open));
        added
    }

    fn add_field(
        &mut self,
        open: &mut Structure<'a>,
        label: Option<Label<'a>>,
        word: &Token<'a>,
        keyword: Option<Keyword>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        let start = open.defaults.len();
        let directive = match keyword {
            Some(Keyword::Directive(directive)) => Some(directive),
            _ if word.text == "##" => Some(Directive::Align),
            _ if word.is(b'#') => Some(Directive::Space),
            // The reader takes `#2` for a number, but here it is `# 2`.
            _ if word.text.starts_with('#') => {
                let text = &word.text[1..];
                let kind = if text.starts_with(|c: char| c.is_ascii_digit()) {
                    Kind::Number
                } else {
                    Kind::Name
                };
                let tokens = [&[Token { text, kind, ..*word }], cursor.take_rest()].concat();
                let mut cursor = Cursor::after(word, &tokens);
                return self.add_padding(open, Directive::Space, &mut cursor).and(cursor.finish());
            }
            _ => None,
        };
        let (part, size) = match directive {
            Some(Directive::Bytes) if word.is_word("text") => {
                let size = self.amount(cursor, Quantity::Size, SIZES)? as usize;
                cursor.eat(b',');
                (Part::Text(start..start + size), size)
            }
            Some(Directive::Bytes) => (Part::Number(start..start + 1), 1),
            Some(Directive::Words) => (Part::Number(start..start + 2), 2),
            Some(Directive::Triples) => (Part::Number(start..start + 3), 3),
            Some(Directive::Longs) => (Part::Number(start..start + 4), 4),
            Some(directive @ (Directive::Space | Directive::Align)) => {
                return self.add_padding(open, directive, cursor);
            }
            _ => return self.add_inner(open, label, word, cursor),
        };
        open.defaults.resize(start + size, 0);
        open.parts.push(part.clone());
        match part {
            Part::Text(range) if !cursor.at_end() => {
                // A short default is filled out with its last byte.
                let mut text = self.text_value(range.len(), cursor)?;
                text.resize(range.len(), text.last().copied().unwrap_or(0));
                open.defaults[range].copy_from_slice(&text);
                Ok(())
            }
            _ if cursor.at_end() => Ok(()),
            _ => {
                let value = self.value(cursor)?;
                open.defaults[start..].copy_from_slice(&self.fit(value, size)[..size]);
                Ok(())
            }
        }
    }

    /// `ds` or `align`.
    fn add_padding(
        &mut self,
        open: &mut Structure,
        directive: Directive,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        let start = open.defaults.len();
        let end = if directive == Directive::Space {
            start + self.amount(cursor, Quantity::Size, SIZES)? as usize
        } else {
            start.next_multiple_of(self.alignment(cursor)? as usize)
        };
        open.pad_to(end, self.fill(cursor)?);
        Ok(())
    }

    fn add_inner(
        &mut self,
        open: &mut Structure<'a>,
        label: Option<Label<'a>>,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        let Some(inner) = self.find_structure(word) else {
            return Err(Cursor::after(word, &[*word]).expected(Wanted::Field));
        };
        self.note_structure(word, &inner);
        let start = open.defaults.len();
        if let Some(label) = label {
            self.spend(inner.fields.len() * EFFORT_TO_KEEP * 8);
            let nested = |field: &Field<'a>| Field {
                path: format!("{}.{}", label.name.text, field.path),
                offset: start + field.offset,
                ..*field
            };
            open.fields.extend(inner.fields.iter().map(nested));
        }
        self.spend(inner.gaps.len() * EFFORT_TO_KEEP);
        open.defaults.extend(self.filled(&inner, None, cursor)?);
        open.gaps.extend(inner.gaps.iter().map(|gap| start + gap.start..start + gap.end));
        open.depth = open.depth.max(inner.depth + 1);
        open.parts.push(Part::Inner(inner, start));
        Ok(())
    }

    fn close_structure(&mut self, name: &Token<'a>, mut structure: Structure<'a>) {
        let id = self.scope.defined_by(name, self.symbols);
        structure.symbol = Some(id);
        self.note_definition(name, NameKind::Structure, || Subject::Symbol(id));
        self.define_symbol(
            id,
            name.span,
            Role::Constant,
            Some(structure.defaults.len() as i64),
            &[],
        );
        self.describe(id, Size::Known(structure.defaults.len()), name.span);
        self.define_fields(name, &structure, Role::Constant, 0);
        self.structures.by_name.insert(self.symbols.name(id).into(), Rc::new(structure));
    }

    pub(super) fn define_fields(
        &mut self,
        owner: &Token,
        structure: &Structure,
        role: Role,
        base: i64,
    ) {
        let owner_id = self.scope.defined_by(owner, self.symbols);
        self.spend(structure.fields.len() * EFFORT_TO_KEEP * 8);
        for Field { path, offset, declaration } in &structure.fields {
            let id = self.symbols.intern(&format!("{}.{path}", self.symbols.name(owner_id)));
            self.note_definition(declaration, NameKind::Field, || Subject::Symbol(id));
            self.define_symbol(
                id,
                owner.span,
                role,
                Some(base.saturating_add(*offset as i64)),
                &[],
            );
            self.describe(id, Size::None, declaration.span);
        }
    }

    pub(super) fn check_structure_is_closed(&mut self) {
        if let Some((name, _)) = self.structures.open.take() {
            self.complain(Problem::Unclosed("struct".into(), "ends"), name.span);
        }
    }
}
