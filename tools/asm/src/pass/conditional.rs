//! `if`, `else` and their kin.

use super::Pass;
use super::input::Input;
use crate::problem::{Problem, Step};
use crate::syntax::{Cursor, Directive, Token};

/// An `if` that has not met its `endif`.
pub struct Condition<'a> {
    opener: Token<'a>,
    has_chosen: bool,
    has_else: bool,
    is_in_chosen_branch: bool,
}

impl Input<'_> {
    pub fn is_in_chosen_branch(&self) -> bool {
        self.conditions.last().is_some_and(|condition| condition.is_in_chosen_branch)
    }
}

impl<'a> Pass<'_, 'a> {
    pub(super) fn open_condition(
        &mut self,
        directive: Directive,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        self.input.conditions.push(Condition {
            opener: *word,
            has_chosen: false,
            has_else: false,
            is_in_chosen_branch: false,
        });
        self.next_branch(directive, word, cursor)
    }

    /// Goes into the branch that starts here if it is the first to hold, and otherwise skips it.
    pub(super) fn next_branch(
        &mut self,
        directive: Directive,
        word: &Token<'a>,
        cursor: &mut Cursor<'_, 'a>,
    ) -> Step {
        let Some(mut condition) = self.input.conditions.pop() else {
            return Err(Problem::Unopened(word.text.into(), &["if"]).at(word.span));
        };
        let holds = if condition.has_else {
            Err(Problem::AfterElse(word.text.into()).at(word.span))
        } else if condition.has_chosen && directive == Directive::ElseIf {
            cursor.take_rest();
            Ok(false)
        } else {
            self.holds(directive, cursor)
        };
        let is_chosen = !condition.has_chosen && matches!(holds, Ok(true));
        condition.has_chosen |= is_chosen || holds.is_err();
        condition.has_else |= directive == Directive::Else;
        condition.is_in_chosen_branch = is_chosen;
        self.input.conditions.push(condition);
        if !is_chosen {
            self.skip_branch();
        }
        holds.map(drop)
    }

    fn holds(&mut self, directive: Directive, cursor: &mut Cursor<'_, 'a>) -> Step<bool> {
        Ok(match directive {
            Directive::Else => true,
            Directive::IfDef | Directive::IfNotDef => {
                self.is_defined(cursor.name()?, self.rules.ifdef_sees_symbols)
                    == (directive == Directive::IfDef)
            }
            Directive::IfUsed | Directive::IfNotUsed => {
                let parent = Token { text: self.scope.parent(), ..*cursor.last() };
                let last =
                    self.last_label.filter(|_| cursor.at_end() && self.rules.sjasmplus_syntax);
                let name = if cursor.at_end() { &parent } else { cursor.name()? };
                let id = last.unwrap_or_else(|| self.scope.defined_by(name, self.symbols));
                self.note_unread(&[*name], true);
                self.symbols.is_used(id) == (directive == Directive::IfUsed)
            }
            _ => self.condition(cursor)? != (directive == Directive::IfNot),
        })
    }

    /// A condition that is not known yet is false.
    pub(super) fn condition(&mut self, cursor: &mut Cursor<'_, 'a>) -> Step<bool> {
        Ok(self.layout_value(cursor, false)?.number.is_some_and(|number| number != 0))
    }

    /// Whether a definition of `name` comes before this point.
    pub(super) fn is_defined(&mut self, name: &Token, symbols_count: bool) -> bool {
        self.note_unread(&[*name], true);
        self.defines.has(name.text)
            || self.predefined(name).is_some()
            || symbols_count
                && self.scope.find(name, self.symbols).is_some_and(|id| self.symbols.is_behind(id))
    }

    /// Stops just before the `elseif`, `else` or `endif` that ends this branch.
    fn skip_branch(&mut self) {
        let (mut tokens, mut depth) = (Vec::new(), 0_usize);
        let mut in_scope = true;
        while let Some(statement) = self.read(&mut tokens) {
            in_scope &= !statement.in_first_column || tokens[0].text.starts_with('.');
            self.note_unread(&tokens, in_scope);
            match self.directive_of(&tokens, statement.in_first_column) {
                Some((directive, _)) if directive.opens_condition() => depth += 1,
                Some((directive, index)) if directive.is_conditional() && depth == 0 => {
                    return self.input.reader.go_back_to(tokens[index].span.start);
                }
                Some((Directive::EndIf, _)) => depth -= 1,
                _ => {}
            }
        }
    }

    pub(super) fn check_conditions_are_closed(&mut self) {
        let is_excused = self.stop.is_some() || self.rules.loose_macros && self.is_expanding();
        for Condition { opener, .. } in std::mem::take(&mut self.input.conditions) {
            if !is_excused {
                self.complain(Problem::Unclosed(opener.text.into(), "endif"), opener.span);
            }
        }
    }
}
