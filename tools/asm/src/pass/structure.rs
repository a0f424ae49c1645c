//! `struct`: named offsets, and instances with default values.

use super::Pass;
use super::input::{EFFORT_TO_KEEP, MOST_CALLS};
use super::label::Label;
use super::value::SIZES;
use crate::NameKind;
use crate::image::MEMORY_SIZE;
use crate::problem::{Problem, Quantity, Step, Wanted};
use crate::references::Subject;
use crate::symbols::{Role, SymbolId};
use crate::syntax::{Cursor, Directive, Keyword, Token};
use foldhash::HashMap;
use std::ops::Range;
use std::rc::Rc;

/// Where the next value of an instance goes.
#[derive(Clone)]
enum Part<'a> {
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
    defaults: Vec<u8>,
    parts: Vec<Part<'a>>,
    fields: Vec<Field<'a>>,
    /// The symbol for its size, once it has been closed.
    symbol: Option<SymbolId>,
    depth: usize,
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
    pub(super) fn find_structure(&self, name: &str) -> Option<Rc<Structure<'a>>> {
        let known = &self.structures.by_name;
        if known.is_empty() {
            return None;
        }
        let in_module = known.get(&format!("{}{name}", self.scope.module()));
        in_module.or_else(|| known.get(name.trim_start_matches('@'))).cloned()
    }

    fn note_structure(&mut self, name: &Token, structure: &Structure) {
        if let Some(id) = structure.symbol {
            self.note_use(name, || Subject::Symbol(id));
        }
    }

    /// `struct name, offset`
    pub(super) fn open_structure(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = *cursor.name()?;
        let offset =
            if cursor.eat(b',') { self.amount(cursor, Quantity::Offset, SIZES)? } else { 0 };
        self.structures.open =
            Some((name, Structure { defaults: vec![0; offset as usize], ..Structure::default() }));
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
                let amount = self.amount(cursor, Quantity::Size, SIZES)? as usize;
                let end = if directive == Directive::Space {
                    start + amount
                } else {
                    start.next_multiple_of(amount.max(1))
                };
                open.defaults.resize(end, self.fill(cursor)?.unwrap_or(0));
                return Ok(());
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
            _ => self.set_part(&part, &mut open.defaults, cursor),
        }
    }

    fn add_inner(
        &mut self,
        open: &mut Structure<'a>,
        label: Option<Label<'a>>,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        let Some(inner) = self.find_structure(word.text) else {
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
        open.defaults.extend(self.filled(&inner, cursor)?);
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
        self.define_fields(name, &structure, Role::Constant, 0);
        self.structures.by_name.insert(self.symbols.name(id).into(), Rc::new(structure));
    }

    fn define_fields(&mut self, owner: &Token, structure: &Structure, role: Role, base: i64) {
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
        }
    }

    /// `label: name 1,2` makes an instance. `label: name = address` only names the fields there.
    pub(super) fn instance(
        &mut self,
        structure: &Structure,
        label: Option<Label<'a>>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        self.note_structure(cursor.last(), structure);
        let is_elsewhere = cursor.eat(b'=');
        let address = if is_elsewhere {
            self.value(cursor)?.number.unwrap_or(0)
        } else {
            self.out.image.address()
        };
        if let Some(label @ Label { name, .. }) = label {
            self.open_scope(&label);
            self.define(&name, Role::Label, Some(address), &[]);
            self.define_fields(&name, structure, Role::Label, address);
        }
        if !is_elsewhere {
            let bytes = self.filled(structure, cursor)?;
            self.emit(&bytes, None);
        }
        Ok(())
    }

    /// The bytes of an instance whose values are the rest of the statement. Inside braces, they can
    /// go on over more lines.
    fn filled(&mut self, structure: &Structure, cursor: &mut Cursor<'_, 'a>) -> Step<Vec<u8>> {
        let word = cursor.last();
        let mut values = cursor.take_rest().to_vec();
        let balance = |tokens: &[Token]| {
            tokens.iter().map(|it| i32::from(it.is(b'{')) - i32::from(it.is(b'}'))).sum::<i32>()
        };
        let (mut open_braces, mut line, mut substituted) =
            (balance(&values), Vec::new(), Vec::new());
        while open_braces > 0 && self.read(&mut line).is_some() {
            let more = if self.substitute(&line, &mut substituted)? { &substituted } else { &line };
            open_braces += balance(more);
            values.extend(more);
        }
        let (mut bytes, mut cursor) = (structure.defaults.clone(), Cursor::after(word, &values));
        self.spend(bytes.len());
        self.set_parts(structure, &mut bytes, &mut cursor)?;
        cursor.peek().map_or(Ok(bytes), |extra| Err(Problem::TooManyValues.at(extra.span)))
    }

    fn set_parts(
        &mut self,
        structure: &Structure,
        bytes: &mut [u8],
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        let is_braced = cursor.eat(b'{');
        for (index, part) in structure.parts.iter().enumerate() {
            if cursor.peek().is_none_or(|next| next.is(b'}')) || self.out.is_abandoned {
                break;
            }
            // Braces belong to the next text or inner structure, whatever numbers come before it.
            let next = cursor.rest().iter().take(2).find(|next| !next.is(b','));
            if matches!(part, Part::Number(_)) && next.is_some_and(|next| next.is(b'{')) {
                continue;
            }
            let is_parted = index == 0 || cursor.eat(b',') || cursor.last().is(b'}');
            if !is_parted && cursor.peek().is_some_and(|next| !next.spaced) {
                return Err(cursor.expected(Wanted::Mark(b',')));
            }
            self.spend(1);
            self.set_part(part, bytes, cursor)?;
        }
        if is_braced {
            cursor.eat(b',');
            cursor.expect(b'}')?;
        }
        Ok(())
    }

    /// Reads one value, if it is not left out.
    fn set_part(&mut self, part: &Part, bytes: &mut [u8], cursor: &mut Cursor<'_, 'a>) -> Step {
        match part {
            Part::Inner(inner, start) => self.set_parts(inner, &mut bytes[*start..], cursor)?,
            _ if cursor.peek().is_none_or(|next| next.is(b',') || next.is(b'}')) => {}
            Part::Number(range) => {
                let value = self.value(cursor)?;
                bytes[range.clone()].copy_from_slice(&self.fit(value, range.len())[..range.len()]);
            }
            Part::Text(range) => {
                let text = self.text_value(range.len(), cursor)?;
                bytes[range.start..][..text.len()].copy_from_slice(&text);
            }
        }
        Ok(())
    }

    /// `"text"` or `{ "text", 13 }`, of at most `room` bytes.
    fn text_value(&mut self, room: usize, cursor: &mut Cursor<'_, 'a>) -> Step<Vec<u8>> {
        let (is_braced, mut text) = (cursor.eat(b'{'), Vec::new());
        self.byte_item(cursor, &mut text)?;
        while is_braced && !cursor.eat(b'}') {
            cursor.expect(b',')?;
            self.byte_item(cursor, &mut text)?;
        }
        if text.len() > room {
            Err(Problem::TooManyValues.at(cursor.last().span))
        } else {
            Ok(text)
        }
    }

    pub(super) fn check_structure_is_closed(&mut self) {
        if let Some((name, _)) = self.structures.open.take() {
            self.complain(Problem::Unclosed("struct".into(), "ends"), name.span);
        }
    }
}
