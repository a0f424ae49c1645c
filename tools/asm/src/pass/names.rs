//! Defines labels and constants, and opens the scopes that hold them.

use super::Pass;
use super::input::{EFFORT_TO_KEEP, LONGEST_NAME, MOST_CALLS};
use super::label::Label;
use super::measure::{Boundary, Size};
use super::value::Value;
use crate::NameKind;
use crate::expr::{Binary, Node, Term};
use crate::isa::Mnemonic;
use crate::patch::Purpose;
use crate::problem::{Problem, Relation, Step};
use crate::references::Subject;
use crate::symbols::{Clash, Definition, Privacy, Role, Scope, SymbolId};
use crate::syntax::{Cursor, Kind, Token, digits, register};
use zxforge_source::Span;

impl<'a> Pass<'_, 'a> {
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
        let paged = value.and_then(|_| self.page_of_constant(id, role, cursor));
        self.measure_label(id, &label.name, false);
        paged
    }

    /// The page after `equ address,`, if there is one.
    fn page_of_constant(&mut self, id: SymbolId, role: Role, cursor: &mut Cursor<'_, 'a>) -> Step {
        if role == Role::Constant
            && let Some(comma) = cursor.next_if(|next| next.is(b','))
        {
            let page =
                self.page_number(&Token { text: "equ address,page", ..*comma }, 1, cursor)?;
            self.symbols.set_page(id, page);
        }
        Ok(())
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
        let page = value.filter(|_| role == Role::Label).and_then(|address| self.page_at(address));
        let definition = Definition { role, value, span: Some(span), module_length, page };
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
