//! Labels and constants, and the scopes that hold them.

use super::Pass;
use super::dispatch::keyword_of;
use super::input::{EFFORT_TO_KEEP, LONGEST_NAME, MOST_CALLS};
use crate::NameKind;
use crate::dialect::BareLabels;
use crate::expr::Node;
use crate::isa::Mnemonic;
use crate::patch::Purpose;
use crate::problem::{Problem, Relation, Step, Wanted};
use crate::references::Subject;
use crate::symbols::{Clash, Definition, Privacy, Role, Scope, SymbolId};
use crate::syntax::{Cursor, Directive, Keyword, Kind, Token, digits, number, register};
use zxforge_source::Span;

#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub name: Token<'a>,
    pub has_colon: bool,
    /// `!name` leaves the local labels after it to the label before.
    is_quiet: bool,
    /// The `1` of `name+1:`, or the `*` of `name+*:`, which name a byte inside the instruction.
    offset: Option<Token<'a>>,
}

impl Label<'_> {
    pub fn points_at_operand(&self) -> bool {
        self.offset.is_some_and(|offset| offset.is(b'*'))
    }
}

impl<'a> Pass<'_, 'a> {
    /// Parts a statement's label from the rest.
    pub(super) fn split_label<'t>(
        &self,
        tokens: &'t [Token<'a>],
        in_first_column: bool,
    ) -> (Option<Label<'a>>, &'t [Token<'a>]) {
        let is_quiet =
            in_first_column && matches!(tokens, [mark, name, ..] if mark.is(b'!') && !name.spaced);
        let (name, offset, rest) = match &tokens[usize::from(is_quiet)..] {
            [name, plus, offset, rest @ ..]
                if in_first_column
                    && plus.is(b'+')
                    && !plus.spaced
                    && !Keyword::is_reserved(name.text) =>
            {
                (name, Some(*offset), rest)
            }
            [name, rest @ ..] => (name, None, rest),
            [] => return (None, tokens),
        };
        let has_colon = rest.first().is_some_and(|next| next.is(b':'));
        let is_label = match name.kind {
            Kind::Name if has_colon => in_first_column || self.is_indented_label(name, &rest[0]),
            Kind::Name => self.is_bare_label(name, rest.first(), in_first_column),
            Kind::Number => {
                (in_first_column || has_colon)
                    && digits(name.text, 10).is_some()
                    && !name.text.starts_with('$')
            }
            _ => false,
        };
        if is_label {
            (
                Some(Label { name: *name, has_colon, is_quiet, offset }),
                &rest[usize::from(has_colon)..],
            )
        } else {
            (None, tokens)
        }
    }

    /// An indented word before a colon may instead be a whole statement, mistyped or not.
    fn is_indented_label(&self, word: &Token, colon: &Token) -> bool {
        let is_label_colon = !colon.spaced || self.rules.bare_labels == BareLabels::AnyColumn;
        let is_taken = self.macros.contains_key(word.text) || Keyword::is_reserved(word.text);
        is_label_colon && !self.rules.sjasmplus_syntax && !is_taken
    }

    fn is_bare_label(
        &self,
        word: &Token<'a>,
        next: Option<&Token<'a>>,
        in_first_column: bool,
    ) -> bool {
        let style = self.rules.bare_labels;
        if next.is_some_and(binds_a_name) {
            return in_first_column || !Keyword::is_reserved(word.text);
        }
        if !in_first_column && style != BareLabels::AnyColumn {
            return false;
        }
        let stands_like_a_label = || next.is_none_or(|next| self.is_operation(next));
        if !self.is_operation(word) {
            return in_first_column || stands_like_a_label();
        }
        let word = self.defines.alias(word);
        let keyword = keyword_of(word);
        let is_closer =
            matches!(keyword, Some(Keyword::Directive(Directive::EndBlock | Directive::EndIf)));
        let is_dotted_directive =
            word.text.starts_with('.') && (self.rules.telemark_syntax || !in_first_column);
        let is_free = keyword.is_some()
            && !Keyword::is_reserved(word.text)
            && !self.macros.contains_key(word.text);
        let is_available = style == BareLabels::FirstColumnAlways && !is_closer || is_free;
        is_available && !is_dotted_directive && stands_like_a_label()
    }

    /// Gives a label the current address.
    pub(super) fn place_label(&mut self, label: &Label<'a>) -> Step {
        if self.structures.is_open() {
            self.name_field(&label.name);
            return Ok(());
        }
        let offset = match &label.offset {
            Some(offset) => number(offset.text)
                .filter(|bytes| (0..10).contains(bytes))
                .ok_or_else(|| Cursor::after(offset, &[*offset]).expected(Wanted::Digit))?,
            None => 0,
        };
        if let Some(listed) = self.out.listed.last_mut() {
            listed.locate(self.out.image.address() as u16);
        }
        self.name_region(label);
        self.open_scope(label);
        self.define(&label.name, Role::Label, Some(self.out.image.address() + offset), &[]);
        Ok(())
    }

    pub(super) fn open_scope(&mut self, label: &Label<'a>) {
        if label.name.text.len() > LONGEST_NAME {
            self.complain(Problem::LongName(LONGEST_NAME), label.name.span);
        } else if !label.is_quiet {
            self.scope.pass_label(&label.name);
        }
    }

    /// `name+*: ld a,0` names the number in the instruction, for code that changes itself.
    pub(super) fn labelled_operand(
        &mut self,
        label: &Label<'a>,
        mnemonic: Mnemonic,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        self.open_scope(label);
        let address = self.instruction_with_number(mnemonic, cursor)?;
        self.define(&label.name, Role::Label, Some(address), &[]);
        Ok(())
    }

    /// `equ`, `defl` and `=`.
    pub(super) fn constant(
        &mut self,
        label: &Label<'a>,
        role: Role,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        // It is defined even if its expression is bad, to spare an error wherever it is used.
        let value = self.value(cursor);
        if self.rules.constants_open_scopes && role == Role::Constant {
            self.open_scope(label);
        }
        if let (Ok(value), Role::Constant) = (&value, role) {
            self.out.patches.assign(value.patch, Purpose::Constant);
        }
        let formula = std::mem::take(&mut self.nodes);
        match &value {
            Ok(value) => self.define(&label.name, role, value.number, &formula),
            Err(_) => self.define(&label.name, role, None, &[]),
        }
        self.nodes = formula;
        value.map(drop)
    }

    pub(super) fn define(
        &mut self,
        name: &Token,
        role: Role,
        value: Option<i64>,
        formula: &[Node],
    ) {
        let id = match name.kind {
            Kind::Number => {
                self.scope.define_numeric(digits(name.text, 10).unwrap_or(0), self.symbols)
            }
            _ => self.scope.defined_by(name, self.symbols),
        };
        if register(name.text, self.rules.short_index_halves).is_some_and(|found| !found.is_flag())
        {
            self.complain(Problem::RegisterAsName(name.text.into()), name.span);
        }
        let kind = match role {
            Role::Label => NameKind::Label,
            Role::Constant => NameKind::Constant,
            Role::Variable => NameKind::Variable,
        };
        self.note_definition(name, kind, || Subject::Symbol(id));
        self.define_symbol(id, name.span, role, value, formula);
    }

    pub(super) fn define_symbol(
        &mut self,
        id: SymbolId,
        span: Span,
        role: Role,
        value: Option<i64>,
        formula: &[Node],
    ) {
        if !self.symbols.is_behind(id) {
            self.spend(4 * EFFORT_TO_KEEP + self.symbols.name(id).len());
        }
        let module = self.scope.module();
        let in_module = !module.is_empty() && self.symbols.name(id).starts_with(module);
        let module_length = if in_module { module.len() as u16 } else { 0 };
        let value = value.map(|value| self.rules.width.wrap(value));
        let definition = Definition { role, value, span: Some(span), module_length };
        let Err(clash) = self.symbols.define(id, definition, formula) else { return };
        let name = Scope::written(self.symbols.name(id)).to_owned();
        self.report(match clash {
            Clash::Duplicate(first) => {
                Problem::Duplicate(name).at(span).with(first, Relation::FirstDefined)
            }
            Clash::ReadTooEarly => Problem::ReadTooEarly(name).at(span),
        });
    }

    pub(super) fn open_module(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step {
        let name = cursor.name()?;
        if self.scope.module().len() + name.text.len() > LONGEST_NAME {
            return Err(Problem::LongName(LONGEST_NAME).at(name.span));
        }
        self.scope.open_module(name.text);
        let full = self.scope.module().trim_end_matches('.').to_owned();
        self.note_definition(name, NameKind::Module, || Subject::Module(full));
        Ok(())
    }

    pub(super) fn close_module(&mut self, word: &Token) -> Step {
        let closed = self.scope.close_module().then_some(());
        closed.ok_or_else(|| Problem::Unopened(word.text.into(), &["module"]).at(word.span))
    }

    pub(super) fn open_proc(&mut self, word: &Token) -> Step {
        if self.scope.depth() >= 2 * MOST_CALLS {
            return Err(Problem::TooDeep(MOST_CALLS).at(word.span));
        }
        self.scope.open_private(Privacy::Proc);
        Ok(())
    }

    pub(super) fn close_proc(&mut self, word: &Token) -> Step {
        let closed = self.scope.close_proc().then_some(());
        closed.ok_or_else(|| Problem::Unopened(word.text.into(), &["proc"]).at(word.span))
    }

    pub(super) fn declare_locals(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        loop {
            let name = cursor.name()?;
            if !self.scope.declare(name.text) {
                return Err(Problem::Unopened(word.text.into(), &["macro", "proc"]).at(word.span));
            }
            let id = self.scope.defined_by(name, self.symbols);
            self.note_use(name, || Subject::Symbol(id));
            if !cursor.eat(b',') {
                return Ok(());
            }
        }
    }
}

/// Whether the word before `word` can only be the name that it defines.
fn binds_a_name(word: &Token) -> bool {
    const BINDERS: [&str; 5] = ["equ", ".equ", "defl", ".set", "macro"];
    word.is(b'=')
        || (3..=5).contains(&word.text.len()) && BINDERS.iter().any(|binder| word.is_word(binder))
}
