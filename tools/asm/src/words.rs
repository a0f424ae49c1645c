//! A source's words as they are written, for an editor to colour and fold. Nothing is carried out.

use crate::Dialect;
use crate::syntax::{Directive, Keyword, Kind, Reader, Token, register};
use zxforge_source::{FileId, Span};

/// One word of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// Where it is.
    pub span: Span,
    /// What it looks like. A source may define a name that hides a keyword.
    pub kind: WordKind,
}

/// What a [`Word`] looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordKind {
    /// A mnemonic.
    Instruction,
    /// A directive that neither starts nor ends a block.
    Directive,
    /// One that starts a block, such as `macro`.
    Opener,
    /// One that ends a block.
    Closer,
    /// A register or a condition.
    Register,
    /// Any other name.
    Name,
    /// A number.
    Number,
    /// A string, or a row of a picture.
    Text,
    /// Punctuation.
    Mark,
}

/// Every instruction and directive that can be used, in lower case.
pub fn keywords() -> impl Iterator<Item = (&'static str, WordKind)> {
    use Directive::{Ignored, Lacking, Skipped};
    let is_usable = |keyword| !matches!(keyword, Keyword::Directive(Ignored | Lacking | Skipped));
    Keyword::all().filter(move |it| is_usable(it.1)).map(|(name, it)| (name, kind_of(it)))
}

/// The words of a text, in order. What lies between them is blanks and comments.
pub fn words(file: FileId, text: &str, dialect: Dialect) -> Vec<Word> {
    let mut reader = Reader::new(file, text, dialect.rules().lexicon);
    let (mut words, mut tokens, mut is_in_picture) = (Vec::new(), Vec::new(), false);
    loop {
        if is_in_picture {
            words.extend(std::iter::from_fn(|| picture_row(&mut reader)));
        }
        if reader.statement(&mut tokens).is_none() {
            return words;
        }
        let is_labelled = |at: usize| tokens.get(at + 1).is_some_and(|next| next.is(b':'));
        let keyword_at = |at: usize| {
            let token = tokens.get(at).filter(|it| it.kind == Kind::Name && !is_labelled(at))?;
            Some((at, Keyword::find(token.text)?))
        };
        let after_label = if is_labelled(0) { 2 } else { 1 };
        let keyword = keyword_at(0).or_else(|| keyword_at(after_label));
        is_in_picture = keyword.map_or(is_in_picture, |(_, keyword)| {
            keyword == Keyword::Directive(Directive::Picture)
        });
        words.extend(tokens.iter().enumerate().map(|(at, token)| {
            let own = keyword.filter(|&(place, _)| place == at);
            Word { span: token.span, kind: own.map_or_else(|| operand(token), |it| kind_of(it.1)) }
        }));
    }
}

/// Takes the next line that is not blank, if it is only pixels.
fn picture_row(reader: &mut Reader) -> Option<Word> {
    let mut ahead = *reader;
    let (pixels, span) = std::iter::from_fn(|| ahead.raw_line())
        .map(|(line, span)| (line.split(';').next().unwrap_or(line).trim_end(), span))
        .find(|(pixels, _)| !pixels.is_empty())?;
    pixels.chars().all(|c| matches!(c, '.' | '#') || c.is_whitespace()).then(|| {
        *reader = ahead;
        let end = span.start + pixels.len() as u32;
        let start = end - pixels.trim_start().len() as u32;
        Word { span: Span { start, end, ..span }, kind: WordKind::Text }
    })
}

fn operand(token: &Token) -> WordKind {
    match token.kind {
        Kind::Name if register(token.text, false).is_some() => WordKind::Register,
        Kind::Name => WordKind::Name,
        Kind::Number => WordKind::Number,
        Kind::Quoted | Kind::Unclosed => WordKind::Text,
        Kind::Mark(_) | Kind::Operator | Kind::Boundary | Kind::Stray => WordKind::Mark,
    }
}

#[allow(clippy::enum_glob_use, reason = "a table of directives")]
fn kind_of(keyword: Keyword) -> WordKind {
    use Directive::*;
    let Keyword::Directive(directive) = keyword else { return WordKind::Instruction };
    match directive {
        Module | Proc | Phase | Region | Picture | Struct | Macro | Rept | Irp | While => {
            WordKind::Opener
        }
        EndModule | EndProc | Dephase | EndRegion | EndPicture | EndStruct | EndBlock | EndIf => {
            WordKind::Closer
        }
        _ if directive.opens_condition() => WordKind::Opener,
        _ => WordKind::Directive,
    }
}
