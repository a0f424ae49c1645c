//! Keywords, directives, addresses and graphics in BASIC.

use super::names::describe_address;
use super::{Description, pixels, udgs};
use crate::position::holds;
use crate::reference;
use crate::unit::Unit;
use zxforge_basic::syntax::{
    AnnotationKind, Expression, ExpressionKind, Keyword, Statement, StatementKind, Token,
    TokenKind, Tree,
};
use zxforge_source::{FileId, Span};

impl Unit {
    pub(super) fn describe_basic(
        &self,
        tree: &Tree,
        file: FileId,
        offset: u32,
    ) -> Option<Description> {
        let is_here = |span: Option<Span>| span.is_some_and(|it| holds(it, file, offset));
        if let Some(directive) = tree
            .annotations()
            .iter()
            .find(|it| it.kind == AnnotationKind::Directive && is_here(Some(it.span)))
        {
            let name = self.sources[directive.span]
                .trim_start_matches('#')
                .split(|c: char| !c.is_alphabetic())
                .next()?;
            return Some((directive.span, reference::basic_directive(name)?.paragraphs()));
        }
        let statement = tree.statements().rev().find(|it| is_here(it.span()))?;
        let is_word = |it: &Token| !matches!(it.kind(), TokenKind::Symbol(_) | TokenKind::Blank);
        let token = statement.tokens().filter(|it| is_word(it) && is_here(it.span())).last()?;
        let (span, computer) = (token.span()?, tree.computer());
        let paragraphs = match token.kind() {
            TokenKind::Keyword(keyword) => {
                let mut paragraphs = reference::keyword(keyword, computer)?.paragraphs();
                paragraphs.extend(graphics_in_data(statement));
                paragraphs
            }
            // The ZX80's functions are spelt out.
            TokenKind::Name => {
                let is_it = |spelling: &str| {
                    spelling.trim_end_matches('$').eq_ignore_ascii_case(&self.sources[span])
                };
                let (keyword, _) = zxforge_basic::keywords(computer).find(|it| is_it(it.1))?;
                reference::keyword(keyword, computer)?.paragraphs()
            }
            TokenKind::Text { .. } => vec![graphics_in_text(tree, statement, &token, offset)?],
            TokenKind::Number { .. } => match graphics_in_data(statement) {
                Some(picture) => vec![picture],
                None => describe_address(computer, address_of(statement, &token)?)?,
            },
            _ => return None,
        };
        Some((span, paragraphs))
    }
}

/// The value of a number, if it is likely to be an address.
fn address_of(statement: Statement, token: &Token) -> Option<u16> {
    const RAM_START: u16 = 0x4000;
    let literal = statement.expressions().find(|it| it.range().start == token.range().start)?;
    let is_called = operands_of_usr(statement).any(|it| it.id() == literal.id());
    literal.constant_word().filter(|&it| it >= RAM_START || is_called)
}

fn operands_of_usr(statement: Statement<'_>) -> impl Iterator<Item = Expression<'_>> {
    statement.expressions().filter_map(|it| match it.kind() {
        ExpressionKind::Function { keyword: Keyword::Usr, arguments } => arguments.first().copied(),
        _ => None,
    })
}

/// `DATA` whose numbers are bytes, and come in eights.
fn graphics_in_data(statement: Statement) -> Option<String> {
    let StatementKind::Data(items) = statement.kind() else { return None };
    let numbers = items.iter().filter(|it| it.constant_text().is_none());
    let bytes =
        numbers.map(|it| u8::try_from(it.constant_word()?).ok()).collect::<Option<Vec<_>>>()?;
    let tiles: Vec<_> = bytes.chunks(8).map(pixels::character).collect();
    bytes.len().is_multiple_of(8).then(|| pixels::draw(&tiles))?
}

/// The UDG under the pointer, or else those of the whole string, as the program defines them.
fn graphics_in_text(
    tree: &Tree,
    statement: Statement,
    token: &Token,
    offset: u32,
) -> Option<String> {
    let is_under =
        |at: usize| tree.span_of(at..at + 1).is_some_and(|it| (it.start..it.end).contains(&offset));
    let is_operand = operands_of_usr(statement).any(|it| it.range().start == token.range().start);
    let udg = |at: usize| {
        udgs::number_of(tree.bytes()[at]).filter(|_| is_operand || !tree.bytes()[at].is_ascii())
    };
    let under = token.range().find(|&at| is_under(at)).and_then(udg);
    let wanted: Vec<_> =
        under.map_or_else(|| token.range().filter_map(udg).collect(), |it| vec![it]);
    let defined = udgs::defined_by(tree);
    pixels::draw(
        &wanted
            .iter()
            .filter_map(|&it| Some(pixels::character(&defined.get(it)?)))
            .collect::<Vec<_>>(),
    )
}
