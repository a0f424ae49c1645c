//! Reads the operators of an expression, by precedence climbing.

use super::Pass;
use crate::expr::{Binary, Node, Term, Unary};
use crate::problem::{Problem, Step, Wanted};
use crate::syntax::{Cursor, Kind};
use zxforge_source::Span;

const MOST_BRACKETS: usize = 256;

impl<'a> Pass<'_, 'a> {
    pub(super) fn push(&mut self, term: Term, span: Span) {
        self.nodes.push(Node { term, span });
    }

    pub(super) fn push_number(&mut self, number: i64, span: Span) {
        self.push(Term::Number(self.rules.width.wrap(number)), span);
    }

    /// Reads a whole expression into `self.nodes`, inside `depth` brackets.
    pub(super) fn choice(&mut self, cursor: &mut Cursor<'_, 'a>, depth: usize) -> Step {
        self.binary(cursor, 1, depth)?;
        if let Some(mark) = cursor.next_if(|token| token.is(b'?')) {
            self.choice(cursor, depth + 1)?;
            cursor.expect(b':')?;
            self.choice(cursor, depth + 1)?;
            self.push(Term::Choice, mark.span);
        }
        Ok(())
    }

    /// Reads operands, and the operators between them that bind at least as tightly as `loosest`.
    fn binary(&mut self, cursor: &mut Cursor<'_, 'a>, loosest: u8, depth: usize) -> Step {
        self.unary(cursor, loosest, depth)?;
        while let Some((token, operator)) =
            cursor.peek().and_then(|token| Some((token, Binary::spelled(token)?)))
        {
            let rank = self.rules.precedence.of_binary(operator);
            if rank < loosest {
                break;
            }
            cursor.take(1);
            self.binary(cursor, rank + 1, depth)?;
            self.push(Term::Binary(operator), token.span);
        }
        Ok(())
    }

    fn unary(&mut self, cursor: &mut Cursor<'_, 'a>, loosest: u8, depth: usize) -> Step {
        let Some(token) = cursor.peek() else { return Err(cursor.expected(Wanted::Value)) };
        if depth > MOST_BRACKETS {
            return Err(Problem::TooManyBrackets(MOST_BRACKETS).at(token.span));
        }
        let Some(operator) = Unary::spelled(token).filter(|_| self.is_operator(cursor)) else {
            return self.primary(token, cursor, depth);
        };
        cursor.take(1);
        let is_bracketed = cursor.peek().is_some_and(|next| next.is(b'('));
        let rank = self.rules.precedence.of_unary(operator).max(loosest);
        self.binary(cursor, rank, depth + usize::from(!is_bracketed))?;
        let is_of_sum = matches!(
            self.nodes.last(),
            Some(Node { term: Term::Binary(Binary::Add | Binary::Subtract), .. })
        );
        if operator == Unary::Minus && is_of_sum && !is_bracketed {
            self.complain(Problem::WideMinus, token.span);
        }
        self.push(Term::Unary(operator), token.span);
        Ok(())
    }

    /// A word such as `low` is an operator unless it stands alone, or a symbol has that name and
    /// what follows could go on from it. In sjasmplus, a space after it settles that.
    fn is_operator(&mut self, cursor: &Cursor<'_, 'a>) -> bool {
        match cursor.rest() {
            [word, ..] if word.kind != Kind::Name => true,
            [word, next, ..] => match next.kind {
                Kind::Name => Binary::spelled(next).is_none(),
                Kind::Number | Kind::Quoted | Kind::Mark(b'(' | b'{' | b'$' | b'~' | b'!') => true,
                Kind::Mark(b'+' | b'-' | b'%' | b'&') => {
                    let is_certain =
                        self.rules.sjasmplus_syntax && next.spaced && !word.has_both_cases();
                    is_certain || self.scope.find(word, self.symbols).is_none()
                }
                _ => false,
            },
            _ => false,
        }
    }
}
