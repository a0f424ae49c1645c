//! Labels and constants, and the scopes that hold them.

use super::Pass;
use super::dispatch::keyword_of;
use super::input::{EFFORT_TO_KEEP, LONGEST_NAME, MOST_CALLS};
use super::layout::refuse_page;
use super::measure::{Boundary, Size};
use super::value::Value;
use crate::NameKind;
use crate::dialect::{BareLabels, Lexicon};
use crate::expr::{Binary, Node, Term};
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

    fn offset_in_bytes(&self) -> Step<i64> {
        let Some(offset) = &self.offset else { return Ok(0) };
        let bytes = number(offset.text).filter(|bytes| (0..10).contains(bytes));
        bytes.ok_or_else(|| Cursor::after(offset, &[*offset]).expected(Wanted::Digit))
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
            Kind::Number if self.is_line_number(name, rest, in_first_column) => {
                return self.split_label(rest, true);
            }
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

    /// pasmo passes over a number at the start of a line. We do if a label follows it.
    fn is_line_number(&self, number: &Token, rest: &[Token<'a>], in_first_column: bool) -> bool {
        self.rules.lexicon == Lexicon::Pasmo
            && in_first_column
            && number.text.bytes().all(|byte| byte.is_ascii_digit())
            && rest.first().is_some_and(|next| next.kind == Kind::Name && !self.is_operation(next))
    }

    /// An indented word before a colon may instead be a whole statement, mistyped or not.
    fn is_indented_label(&self, word: &Token, colon: &Token) -> bool {
        let is_label = self.rules.bare_labels == BareLabels::AnyColumn
            || !colon.spaced
                && !self.rules.sjasmplus_syntax
                && !self.macros.contains_key(word.text);
        is_label && !Keyword::is_reserved(word.text)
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
        let is_free = keyword.is_some()
            && !Keyword::is_reserved(word.text)
            && !self.macros.contains_key(word.text);
        let is_available = match (style, keyword) {
            (_, Some(Keyword::Directive(directive))) => {
                self.can_be_label(directive, word, is_free, in_first_column)
            }
            (BareLabels::FirstColumn | BareLabels::AnyColumn, _) => false,
            (BareLabels::FirstColumnAlways | BareLabels::FirstColumnUnlessDirective, _) => true,
        };
        is_available && stands_like_a_label()
    }

    /// Whether a directive's word is a label, where it stands like one. It `is_free` if unreserved.
    fn can_be_label(
        &self,
        directive: Directive,
        word: &Token,
        is_free: bool,
        in_first_column: bool,
    ) -> bool {
        use Directive as D;
        let is_dotted = word.text.starts_with('.');
        let is_surely_directive = is_dotted && (self.rules.telemark_syntax || !in_first_column);
        match (self.rules.bare_labels, directive) {
            _ if is_surely_directive => false,
            (BareLabels::AnyColumn, _) => is_free && directive != D::Shift,
            (BareLabels::FirstColumn, _)
            | (BareLabels::FirstColumnAlways, D::EndBlock | D::EndIf) => is_free,
            // sjasmplus sees the end of a branch that it is assembling in any column.
            (BareLabels::FirstColumnAlways, D::Else | D::ElseIf) if self.rules.sjasmplus_syntax => {
                !self.input.is_in_chosen_branch()
            }
            (BareLabels::FirstColumnAlways, _) => true,
            (BareLabels::FirstColumnUnlessDirective, _) => !directive.stands_alone_in_sjasmplus(),
        }
    }

    /// Gives a label the current address.
    pub(super) fn place_label(&mut self, label: &Label<'a>) -> Step {
        if self.structures.is_open() {
            self.name_field(&label.name);
            return Ok(());
        }
        let offset = label.offset_in_bytes()?;
        if let Some(listed) = self.out.listed.last_mut() {
            listed.locate(self.out.image.address() as u16);
        }
        self.name_region(label);
        self.open_scope(label);
        let id =
            self.define(&label.name, Role::Label, Some(self.out.image.address() + offset), &[]);
        self.measure_label(id, &label.name, offset == 0);
        Ok(())
    }

    /// Ends the sizes that a label ends, and starts its own if it `has_size`.
    #[inline]
    fn measure_label(&mut self, id: SymbolId, name: &Token, has_size: bool) {
        if self.symbols.has_facets() && name.kind == Kind::Name {
            let boundary = Boundary::at_label(name.text);
            self.pass_boundary(boundary);
            self.describe(id, if has_size { Size::UpTo(boundary) } else { Size::None }, name.span);
        }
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
        self.pass_boundary(Boundary::at_label(label.name.text));
        let address = self.instruction_with_number(mnemonic, cursor)?;
        let id = self.define(&label.name, Role::Label, Some(address), &[]);
        self.measure_label(id, &label.name, false);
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
        let value = self.value(cursor).and_then(|value| self.with_offset(value, label));
        if role == Role::Constant && self.rules.constants_open_scopes {
            self.open_scope(label);
        } else if role == Role::Variable && self.rules.variables_open_scopes {
            self.open_scope(label);
            self.out.scoping_variable.get_or_insert(label.name.span);
        }
        if let (Ok(value), Role::Constant) = (&value, role) {
            self.out.patches.assign(value.patch, Purpose::Constant);
        }
        let formula = std::mem::take(&mut self.nodes);
        let id = match &value {
            Ok(value) => self.define(&label.name, role, value.number, &formula),
            Err(_) => self.define(&label.name, role, None, &[]),
        };
        self.nodes = formula;
        self.measure_label(id, &label.name, false);
        value.and_then(|_| if self.rules.sjasmplus_syntax { refuse_page(cursor) } else { Ok(()) })
    }

    /// `name+1 equ 5` is 6.
    fn with_offset(&mut self, value: Value, label: &Label) -> Step<Value> {
        let offset = label.offset_in_bytes()?;
        if offset == 0 {
            return Ok(value);
        }
        self.push_number(offset, label.name.span);
        self.push(Term::Binary(Binary::Add), label.name.span);
        Ok(Value { number: value.number.map(|number| number.saturating_add(offset)), ..value })
    }

    pub(super) fn define(
        &mut self,
        name: &Token,
        role: Role,
        value: Option<i64>,
        formula: &[Node],
    ) -> SymbolId {
        if !self.scope.is_auto_local(name.text) {
            self.scope.end_stretch();
        }
        let id = match name.kind {
            Kind::Number => {
                self.scope.define_numeric(digits(name.text, 10).unwrap_or(0), self.symbols)
            }
            _ => self.scope.defined_by(name, self.symbols),
        };
        if register(name.text, self.rules.short_index_halves).is_some_and(|found| !found.is_flag())
            && !self.is_miscased(name)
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
        if role != Role::Variable && name.kind == Kind::Name {
            self.last_label = Some(id);
        }
        id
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
        self.pass_boundary(Boundary::All);
        self.scope.open_module(name.text);
        let full = self.scope.module().trim_end_matches('.').to_owned();
        self.note_definition(name, NameKind::Module, || Subject::Module(full));
        Ok(())
    }

    pub(super) fn close_module(&mut self, word: &Token) -> Step {
        self.pass_boundary(Boundary::Main);
        let closed = self.scope.close_module().then_some(());
        closed.ok_or_else(|| Problem::Unopened(word.text.into(), &["module"]).at(word.span))
    }

    pub(super) fn open_proc(&mut self, word: &Token) -> Step {
        if self.scope.depth() >= 2 * MOST_CALLS {
            return Err(Problem::TooDeep(MOST_CALLS).at(word.span));
        }
        self.scope.end_stretch();
        self.scope.open_private(Privacy::Proc);
        Ok(())
    }

    pub(super) fn close_proc(&mut self, word: &Token) -> Step {
        let closed = self.scope.close_proc().then_some(());
        closed.ok_or_else(|| Problem::Unopened(word.text.into(), &["proc"]).at(word.span))
    }

    pub(super) fn declare_locals(&mut self, word: &Token, cursor: &mut Cursor<'_, 'a>) -> Step {
        self.scope.end_stretch();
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
