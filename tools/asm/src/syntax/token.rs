//! The words and marks of a statement.

use zxforge_source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    /// Starts as a number does. Its digits have not been checked.
    Number,
    /// A string, with its quotes.
    Quoted,
    /// One character of punctuation, as ASCII.
    Mark(u8),
    /// An operator of several characters.
    Operator,
    /// `::` or `:.:`.
    Boundary,
    /// A string or a comment that never ends.
    Unclosed,
    /// A character that means nothing here.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
    pub kind: Kind,
    /// Whether space comes before it.
    pub spaced: bool,
    /// How many private scopes it can see. A macro's argument cannot see the macro's own.
    pub reach: u16,
}

impl<'a> Token<'a> {
    pub fn is(&self, mark: u8) -> bool {
        self.kind == Kind::Mark(mark)
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.kind == Kind::Name && self.text.eq_ignore_ascii_case(word)
    }

    pub fn has_both_cases(&self) -> bool {
        let letters = self.text.as_bytes();
        letters.iter().any(u8::is_ascii_uppercase) && letters.iter().any(u8::is_ascii_lowercase)
    }

    /// A string as it is written between its quotes, or else the whole token.
    pub fn unquoted(&self) -> &'a str {
        let mut inner = self.text.chars();
        if self.kind == Kind::Quoted {
            inner.next();
            inner.next_back();
        }
        inner.as_str()
    }

    /// From this token to `last`, unless a macro brought them together from different places.
    pub fn span_to(&self, last: &Self) -> Span {
        const FARTHEST: u32 = 200;
        let distance = last.span.end.checked_sub(self.span.end);
        let together = self.span.file == last.span.file
            && self.reach == last.reach
            && distance.is_some_and(|distance| distance < FARTHEST);
        if together { Span { end: last.span.end, ..self.span } } else { self.span }
    }
}

/// The tokens as text again.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.spaced && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(token.text);
    }
    text
}
