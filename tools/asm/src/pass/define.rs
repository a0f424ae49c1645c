//! Names that stand for text: `define`, `#define`, `defarray` and `-D`.

use super::Pass;
use super::dispatch::keyword_of;
use super::input::MOST_CALLS;
use super::value::Value;
use crate::problem::{Problem, Step};
use crate::symbols::{Definition, Role};
use crate::syntax::{Cursor, Directive, Keyword, Kind, Reader, Token, closing_bracket, number};
use foldhash::HashMap;
use std::rc::Rc;

#[derive(Clone)]
enum Meaning<'a> {
    Text(Vec<Token<'a>>),
    /// `#define name(a,b) text`
    Function(Vec<&'a str>, Vec<Token<'a>>),
    Array(Vec<Vec<Token<'a>>>),
}

#[derive(Default)]
pub struct Defines<'a> {
    meanings: HashMap<&'a str, Rc<Meaning<'a>>>,
    /// The name that `#defcont` adds to.
    last: Option<&'a str>,
    /// The names that are being replaced, which stand for themselves in their own text.
    active: Vec<&'a str>,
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
            let is_numeral = text.starts_with(|c: char| c.is_ascii_digit() || "$#-".contains(c));
            if let Some(value) =
                number(text).filter(|_| is_numeral && self.rules.ifdef_sees_symbols)
            {
                let value = Some(self.rules.width.wrap(value));
                let definition =
                    Definition { role: Role::Constant, value, span: None, module_length: 0 };
                let id = self.symbols.intern(name);
                // If a name is given twice, its first value stands.
                let _ = self.symbols.define(id, definition, &[]);
            } else {
                let file = self.host.virtual_file(&format!("<-D {name}>"), text);
                let mut tokens = Vec::new();
                Reader::new(file, self.host.text(file), false).statement(&mut tokens);
                self.defines.meanings.entry(name).or_insert(Rc::new(Meaning::Text(tokens)));
            }
        }
    }

    pub(super) fn define_text(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        let replaces = cursor.eat(b'+');
        let name = cursor.name()?;
        let takes_parameters = word.text.starts_with(['#', '.'])
            && cursor.next_if(|next| next.is(b'(') && !next.spaced).is_some();
        let meaning = if takes_parameters {
            let mut parameters = Vec::new();
            while !cursor.eat(b')') {
                cursor.eat(b',');
                parameters.push(cursor.name()?.text);
            }
            Meaning::Function(parameters, cursor.take_rest().to_vec())
        } else {
            Meaning::Text(cursor.take_rest().to_vec())
        };
        // TASM lets a second `#define` pass, and its sources repeat them from file to file.
        self.add_define(name, meaning, replaces || self.rules.telemark_syntax)
    }

    fn add_define(&mut self, name: &Token<'a>, meaning: Meaning<'a>, replaces: bool) -> Step {
        if self.defines.has(name.text) && !replaces {
            return Err(Problem::Duplicate(name.text.into()).at(name.span));
        }
        self.defines.meanings.insert(name.text, Rc::new(meaning));
        self.defines.last = Some(name.text);
        Ok(())
    }

    pub(super) fn continue_define(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        self.spend(cursor.rest().len() * super::input::EFFORT_TO_KEEP);
        let last = self.defines.last.and_then(|name| self.defines.meanings.get_mut(name));
        let Some(Meaning::Text(text) | Meaning::Function(_, text)) = last.map(Rc::make_mut) else {
            return Err(Problem::Unopened(word.text.into(), "#define").at(word.span));
        };
        text.extend(cursor.take_rest());
        Ok(())
    }

    /// `defarray name a,b,c`, or `defarray+` to add to one.
    pub(super) fn define_array(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let appends = cursor.eat(b'+');
        let name = cursor.name()?;
        self.spend(cursor.rest().len() * super::input::EFFORT_TO_KEEP);
        let items = self.macro_arguments(cursor);
        match self.defines.meanings.get_mut(name.text).map(Rc::make_mut) {
            Some(Meaning::Array(earlier)) if appends => {
                earlier.extend(items);
                Ok(())
            }
            _ => self.add_define(name, Meaning::Array(items), false),
        }
    }

    pub(super) fn undefine(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        if cursor.eat(b'*') {
            self.defines.meanings.clear();
        } else {
            self.defines.meanings.remove(cursor.name()?.text);
        }
        Ok(())
    }

    /// Whether the statement is a `define`, whose text is kept as it is written.
    pub(super) fn is_definition(&self, tokens: &[Token]) -> bool {
        let keyword = tokens.first().and_then(keyword_of);
        matches!(keyword, Some(Keyword::Directive(Directive::Define | Directive::DefineMore)))
    }

    pub(super) fn replace_defines(&mut self, tokens: &mut Vec<Token<'a>>) -> Step {
        let may_change = |token: &Token| {
            token.kind == Kind::Name
                && (self.defines.has(token.text)
                    || self.rules.replaces_subwords && token.text.contains('_'))
        };
        if !tokens.iter().any(may_change) || self.is_definition(tokens) {
            return Ok(());
        }
        let written = std::mem::take(tokens);
        self.defines.active.clear();
        self.append_replaced(&written, tokens, 0)
    }

    fn append_replaced(
        &mut self,
        mut tokens: &[Token<'a>],
        result: &mut Vec<Token<'a>>,
        depth: usize,
    ) -> Step {
        while let [token, rest @ ..] = tokens {
            tokens = rest;
            if token.kind != Kind::Name
                || self.defines.active.contains(&token.text)
                || names_a_define(result)
            {
                self.splice(token, &[*token], result)?;
                continue;
            }
            if depth == MOST_CALLS {
                return Err(Problem::TooDeep(MOST_CALLS).at(token.span));
            }
            let token = &self.replace_define_subwords(token)?;
            let meaning = self.defines.meanings.get(token.text).cloned();
            let Some(mut text) = meaning
                .map(|meaning| self.text_of(token, &meaning, &mut tokens, depth))
                .transpose()?
                .flatten()
            else {
                self.splice(token, &[*token], result)?;
                continue;
            };
            // A fault in the text is shown where the name is used.
            for (index, part) in text.iter_mut().enumerate() {
                *part = Token {
                    span: token.span,
                    spaced: if index == 0 { token.spaced } else { part.spaced },
                    ..*part
                };
            }
            self.defines.active.push(token.text);
            self.append_replaced(&text, result, depth + 1)?;
            self.defines.active.pop();
        }
        Ok(())
    }

    fn replace_define_subwords(&mut self, name: &Token<'a>) -> Step<Token<'a>> {
        if self.defines.has(name.text) {
            return Ok(*name);
        }
        let meanings = std::mem::take(&mut self.defines.meanings);
        let replaced = self.replace_subwords(name, |part| match meanings.get(part)?.as_ref() {
            Meaning::Text(text) => Some(text.clone()),
            _ => None,
        });
        self.defines.meanings = meanings;
        replaced
    }

    /// The text for `name`, taking any arguments or index from `rest`. None if those are missing.
    fn text_of(
        &mut self,
        name: &Token<'a>,
        meaning: &Meaning<'a>,
        rest: &mut &[Token<'a>],
        depth: usize,
    ) -> Step<Option<Vec<Token<'a>>>> {
        let bracket = match meaning {
            Meaning::Text(text) => return Ok(Some(text.clone())),
            Meaning::Function(..) => b'(',
            Meaning::Array(_) => b'[',
        };
        let Some(end) =
            rest.first().filter(|next| next.is(bracket)).and_then(|_| closing_bracket(rest))
        else {
            return Ok(None);
        };
        let mut inside = Vec::new();
        self.append_replaced(&rest[1..end], &mut inside, depth + 1)?;
        *rest = &rest[end + 1..];
        let mut cursor = Cursor::after(name, &inside);
        match meaning {
            Meaning::Function(parameters, text) => self.apply(name, parameters, text, &mut cursor),
            Meaning::Array(items) => self.element(name, items, &mut cursor),
            Meaning::Text(text) => Ok(text.clone()),
        }
        .map(Some)
    }

    fn apply(
        &mut self,
        name: &Token,
        parameters: &[&str],
        text: &[Token<'a>],
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<Vec<Token<'a>>> {
        let values = self.macro_arguments(cursor);
        if values.len() != parameters.len() {
            let (wanted, given) = (parameters.len(), values.len());
            return Err(
                Problem::ArgumentCount { name: name.text.into(), wanted, given }.at(name.span)
            );
        }
        let mut result = Vec::new();
        for token in text {
            let index = parameters.iter().position(|parameter| *parameter == token.text);
            self.splice(
                token,
                index.map_or(std::slice::from_ref(token), |index| &values[index]),
                &mut result,
            )?;
        }
        Ok(result)
    }

    /// `name[index]`, or `name[#]` for the number of items.
    fn element(
        &mut self,
        name: &Token<'a>,
        items: &[Vec<Token<'a>>],
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step<Vec<Token<'a>>> {
        if cursor.eat(b'#') {
            return Ok(vec![self.number_token(items.len() as i64, name)]);
        }
        let index: Value = self.layout_value(cursor, false)?;
        cursor.finish()?;
        let index = self.within(index, "an index", 0..=items.len() as i64 - 1).unwrap_or(0);
        Ok(items.get(index as usize).cloned().unwrap_or_default())
    }
}

/// Whether the name after `before` is asked about, and so must not be replaced.
fn names_a_define(before: &[Token]) -> bool {
    let word = match before {
        [.., word, mark] if mark.is(b'(') || mark.is(b'+') && !mark.spaced => word,
        [.., word] => word,
        [] => return false,
    };
    use Directive as D;
    word.is_word("defined")
        || matches!(
            keyword_of(word),
            Some(Keyword::Directive(
                D::IfDef | D::IfNotDef | D::Undefine | D::Define | D::DefineArray
            ))
        )
}
