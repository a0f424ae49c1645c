//! Names that stand for text: `define`, `#define`, `defarray` and `-D`.

use super::Pass;
use super::dispatch::keyword_of;
use super::input::EFFORT_TO_KEEP;

use super::macros::parameters;
use crate::NameKind;
use crate::dialect::Lexicon;
use crate::problem::{Problem, Step};
use crate::references::Subject;
use crate::symbols::{Definition, Role};
use crate::syntax::{Cursor, Directive, Keyword, Reader, Token, parse_number};
use foldhash::HashMap;
use std::rc::Rc;

#[derive(Clone)]
pub enum Meaning<'a> {
    Text(Vec<Token<'a>>),
    /// `#define name(a,b) text`
    Function(Vec<&'a str>, Vec<Token<'a>>),
    Array(Vec<Vec<Token<'a>>>),
}

#[derive(Default)]
pub struct Defines<'a> {
    pub meanings: HashMap<&'a str, Rc<Meaning<'a>>>,
    /// The name that `#defcont` adds to.
    last: Option<&'a str>,
    /// The names that are being replaced, which stand for themselves in their own text.
    pub active: Vec<&'a str>,
}

impl<'a> Defines<'a> {
    pub fn is_empty(&self) -> bool {
        self.meanings.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.meanings.contains_key(name)
    }

    /// The one token that `word` stands for, as after `#define DEFB .byte`, or else `word`.
    pub fn alias<'t>(&'t self, word: &'t Token<'a>) -> &'t Token<'a> {
        match self.meanings.get(word.text).map(Rc::as_ref) {
            Some(Meaning::Text(text)) if text.len() == 1 => &text[0],
            _ => word,
        }
    }
}

impl<'a> Pass<'_, 'a> {
    /// Defines what the options give.
    pub(super) fn predefine(&mut self) {
        for (name, text) in &self.host.options.defines {
            if let Some(value) = parse_number(text).filter(|_| self.rules.ifdef_sees_symbols) {
                let value = Some(self.rules.width.wrap(value));
                let definition = Definition::unwritten(Role::Constant, value);
                let id = self.symbols.intern(name);
                // If a name is given twice, its first value stands.
                let _ = self.symbols.define(id, definition, &[]);
            } else {
                let file = self.host.virtual_file(&format!("<-D {name}>"), text);
                let mut tokens = Vec::new();
                Reader::new(file, self.host.text(file), Lexicon::Usual).statement(&mut tokens);
                self.defines.meanings.entry(name).or_insert(Rc::new(Meaning::Text(tokens)));
            }
        }
    }

    pub(super) fn define_text(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let replaces = cursor.eat(b'+');
        let name = cursor.name()?;
        self.note_unread(cursor.rest(), false);
        let takes_parameters = word.text.starts_with(['#', '.'])
            && cursor.next_if(|next| next.is(b'(') && !next.spaced).is_some();
        let meaning = if takes_parameters {
            let parameters = parameters(cursor)?;
            cursor.expect(b')')?;
            self.note_parameters_among(&parameters, cursor.rest());
            Meaning::Function(parameters, cursor.take_rest().to_vec())
        } else {
            Meaning::Text(cursor.take_rest().to_vec())
        };
        // TASM lets a second `#define` pass, and its sources repeat them from file to file.
        self.add_define(name, meaning, replaces || self.rules.telemark_syntax)
    }

    fn add_define(&mut self, name: &Token<'a>, meaning: Meaning<'a>, replaces: bool) -> Step {
        self.note_definition(name, NameKind::Define, || Subject::Define(name.text.into()));
        if self.defines.has(name.text) && !replaces {
            return Err(Problem::Duplicate(name.text.into()).at(name.span));
        }
        self.defines.meanings.insert(name.text, Rc::new(meaning));
        self.defines.last = Some(name.text);
        Ok(())
    }

    pub(super) fn continue_define(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        self.spend(cursor.rest().len() * EFFORT_TO_KEEP);
        let last = self.defines.last.and_then(|name| self.defines.meanings.get_mut(name));
        let Some(Meaning::Text(text) | Meaning::Function(_, text)) = last.map(Rc::make_mut) else {
            return Err(Problem::Unopened(word.text.into(), &["#define"]).at(word.span));
        };
        text.extend(cursor.take_rest());
        Ok(())
    }

    /// `defarray name a,b,c`, or `defarray+` to add to one.
    pub(super) fn define_array(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let appends = cursor.eat(b'+');
        let name = cursor.name()?;
        self.spend(cursor.rest().len() * EFFORT_TO_KEEP);
        let items = self.macro_arguments(cursor);
        match self.defines.meanings.get_mut(name.text).map(Rc::make_mut) {
            Some(Meaning::Array(earlier)) if appends => {
                earlier.extend(items);
                self.note_use(name, || Subject::Define(name.text.into()));
                Ok(())
            }
            _ => self.add_define(name, Meaning::Array(items), false),
        }
    }

    pub(super) fn undefine(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        if cursor.eat(b'*') {
            self.defines.meanings.clear();
        } else {
            let name = cursor.name()?;
            self.note_unread(&[*name], false);
            self.defines.meanings.remove(name.text);
        }
        Ok(())
    }
}

/// Whether the statement is a `define`, whose text is kept as it is written.
pub fn is_definition(tokens: &[Token]) -> bool {
    let keyword = tokens.first().and_then(keyword_of);
    matches!(keyword, Some(Keyword::Directive(Directive::Define | Directive::DefineMore)))
}
