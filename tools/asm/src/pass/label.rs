//! Tells a statement's label from the rest of it.

use super::Pass;
use super::dispatch::keyword_of;
use crate::dialect::{BareLabels, Lexicon};
use crate::problem::{Step, Wanted};
use crate::syntax::{Cursor, Directive, Keyword, Kind, Token, digits, number};

#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub name: Token<'a>,
    pub has_colon: bool,
    /// `!name` leaves the local labels after it to the label before.
    pub is_quiet: bool,
    /// The `1` of `name+1:`, or the `*` of `name+*:`, which name a byte inside the instruction.
    offset: Option<Token<'a>>,
}

impl Label<'_> {
    pub fn points_at_operand(&self) -> bool {
        self.offset.is_some_and(|offset| offset.is(b'*'))
    }

    pub fn offset_in_bytes(&self) -> Step<i64> {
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
}

/// Whether the word before `word` can only be the name that it defines.
fn binds_a_name(word: &Token) -> bool {
    const BINDERS: [&str; 5] = ["equ", ".equ", "defl", ".set", "macro"];
    word.is(b'=')
        || (3..=5).contains(&word.text.len()) && BINDERS.iter().any(|binder| word.is_word(binder))
}
