//! What each part of a text is, as its own parser sees it.

use crate::position::width;
use crate::recipe::{self, Shape};
use crate::unit::{Reading, Unit};
use crate::{NameKind, Position, Workspace};
use std::path::Path;
use zxforge_basic::syntax::{AnnotationKind, TokenKind, Tree};
use zxforge_source::{FileId, Span};

/// What a part of a text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colour {
    /// A comment or a remark.
    Comment,
    /// A string, or the pixels of a picture.
    Text,
    /// A number.
    Number,
    /// What speaks to the assembler or the tokenizer.
    Directive,
    /// A register or a condition.
    Register,
    /// A keyword, or something with a name.
    Name(NameKind),
}

/// A part of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coloured {
    /// Where it starts.
    pub start: Position,
    /// In UTF-16 units.
    pub length: u32,
    /// What it is.
    pub colour: Colour,
}

const KEYWORD: Colour = Colour::Name(NameKind::Keyword);

impl Workspace<'_> {
    /// The parts of a file, in order. None overlap.
    pub fn colours(&mut self, path: &Path) -> Vec<Coloured> {
        let Some((unit, file)) = self.find(path) else { return Vec::new() };
        let (text, paint) = (&unit.sources[file].text, unit.paint(file));
        let (mut parts, mut start) = (Vec::<Coloured>::new(), 0);
        for (line, row) in (0..).zip(text.split('\n')) {
            let (mut column, mut previous) = (0, None);
            for (at, c) in row.char_indices() {
                let (colour, length) = (paint[start + at], width(c.encode_utf8(&mut [0; 4])));
                match (colour, parts.last_mut()) {
                    (Some(_), Some(last)) if colour == previous => last.length += length,
                    (Some(colour), _) => {
                        parts.push(Coloured { start: Position::new(line, column), length, colour });
                    }
                    (None, _) => {}
                }
                (column, previous) = (column + length, colour);
            }
            start += row.len() + 1;
        }
        parts
    }
}

impl Unit {
    /// The colour of each byte.
    pub fn paint(&self, file: FileId) -> Vec<Option<Colour>> {
        let text = &self.sources[file].text;
        let words: Vec<(Span, Colour)> = match self.reading(file) {
            Some(Reading::Basic(program)) => of_basic(&program.analysis.tree),
            Some(Reading::Code(assembly)) => {
                let words = self.code_words(file, assembly);
                words.iter().filter_map(|word| Some((word.span, of_code(word.kind)?))).collect()
            }
            Some(Reading::Script) => {
                self.script_words(file).map(|word| (word.span, of_script(word.kind))).collect()
            }
            _ => recipe::words(file, text)
                .iter()
                .map(|word| (word.span, of_recipe(word.shape)))
                .collect(),
        };
        let comments = self.comments(file);
        let comments = comments.iter().map(|&span| (span, Colour::Comment));
        let names =
            self.mentions_in(file).iter().filter(|it| it.span.start < it.span.end).map(|it| {
                let has_sign = text[..it.span.start as usize].ends_with(['@', '.']);
                (
                    Span { start: it.span.start - u32::from(has_sign), ..it.span },
                    Colour::Name(self.names[it.name].kind),
                )
            });
        let mut paint = vec![None; text.len()];
        for (span, colour) in words.into_iter().chain(comments).chain(names) {
            if let Some(bytes) = paint.get_mut(span.range()).filter(|_| span.file == file) {
                bytes.fill(Some(colour));
            }
        }
        paint
    }
}

fn of_basic(tree: &Tree) -> Vec<(Span, Colour)> {
    let tokens = tree.tokens().into_iter().filter_map(|token| {
        let colour = match token.kind() {
            TokenKind::Keyword(_) => KEYWORD,
            TokenKind::Number { .. } => Colour::Number,
            TokenKind::Text { .. } => Colour::Text,
            TokenKind::Remark if !token.range().is_empty() => Colour::Comment,
            _ => return None,
        };
        Some((token.span()?, colour))
    });
    let directives = tree.annotations().iter().filter(|it| it.kind == AnnotationKind::Directive);
    tokens.chain(directives.map(|it| (it.span, Colour::Directive))).collect()
}

fn of_code(kind: zxforge_asm::WordKind) -> Option<Colour> {
    use zxforge_asm::WordKind as Kind;
    match kind {
        Kind::Instruction => Some(KEYWORD),
        Kind::Directive | Kind::Opener | Kind::Closer => Some(Colour::Directive),
        Kind::Register => Some(Colour::Register),
        Kind::Number => Some(Colour::Number),
        Kind::Text => Some(Colour::Text),
        _ => None,
    }
}

fn of_script(kind: zxforge_script::WordKind) -> Colour {
    use zxforge_script::WordKind as Kind;
    match kind {
        Kind::Keyword => KEYWORD,
        Kind::Name => Colour::Name(NameKind::Constant),
        Kind::Variable => Colour::Name(NameKind::Variable),
        Kind::Number => Colour::Number,
        _ => Colour::Text,
    }
}

fn of_recipe(shape: Shape) -> Colour {
    match shape {
        Shape::Comment => Colour::Comment,
        Shape::Header => Colour::Name(NameKind::Table),
        Shape::Key => Colour::Name(NameKind::Field),
        Shape::Text => Colour::Text,
        Shape::Bare => Colour::Number,
    }
}
