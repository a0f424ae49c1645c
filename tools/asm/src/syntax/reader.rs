//! Cuts text into statements, and statements into tokens.
//!
//! Reading never fails: what cannot be read becomes a token that no parser accepts. So a block that
//! is skipped can hold anything.

use super::{Keyword, Kind, Token};
use crate::dialect::Lexicon;
use memchr::memchr;
use zxforge_source::{FileId, Span, plain_char};

/// A stretch of a file that has yet to be read.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    file: FileId,
    /// The file from its start to the end of the stretch.
    text: &'a str,
    position: usize,
    lexicon: Lexicon,
}

/// Where a statement is.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub span: Span,
    pub in_first_column: bool,
}

/// What has just been passed over.
enum Read {
    Token(Kind),
    /// A token that is a whole statement.
    Statement(Kind),
    Space,
    Separator,
}

const IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] =
            byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'?' | b'@' | b'$');
        byte += 1;
    }
    table
};

const OPERATORS: [&str; 13] =
    [">>>", "<<", ">>", "<=", ">=", "<>", "<?", ">?", "==", "!=", "&&", "||", "##"];

impl<'a> Reader<'a> {
    pub fn new(file: FileId, text: &'a str, lexicon: Lexicon) -> Self {
        Self { file, text, position: 0, lexicon }
    }

    /// An empty span at the place that has been reached.
    pub fn here(&self) -> Span {
        Span::new(self.file, self.position..self.position)
    }

    /// The same stretch, cut short at `end`.
    pub fn until(self, end: u32) -> Self {
        Self { text: &self.text[..self.position.max(end as usize)], ..self }
    }

    pub fn go_back_to(&mut self, offset: u32) {
        self.position = offset as usize;
    }

    /// The rest of the line, as it is written.
    pub fn raw_line(&mut self) -> Option<(&'a str, Span)> {
        let range = self.position..self.line_end();
        self.position = self.text.len().min(range.end + 1);
        (range.start < self.text.len())
            .then(|| (&self.text[range.clone()], Span::new(self.file, range)))
    }

    /// Reads the next statement that is not empty into `tokens`.
    pub fn statement(&mut self, tokens: &mut Vec<Token<'a>>) -> Option<Extent> {
        tokens.clear();
        while tokens.is_empty() && self.position < self.text.len() {
            self.read_to_separator(tokens);
        }
        let span = Span { end: tokens.last()?.span.end, ..tokens[0].span };
        Some(Extent { span, in_first_column: self.starts_line(span.start) })
    }

    fn starts_line(&self, offset: u32) -> bool {
        match self.text.as_bytes()[..offset as usize] {
            [] | [.., b'\n'] => true,
            [.., b'\\'] => self.lexicon == Lexicon::Tasm,
            [.., b'>'] => self.indents_label(offset as usize - 1),
            _ => false,
        }
    }

    /// Whether the `>` at `offset` moves the first column.
    fn indents_label(&self, offset: usize) -> bool {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        self.lexicon == Lexicon::Sjasmplus && (before.is_empty() || before.ends_with('\n'))
    }

    fn read_to_separator(&mut self, tokens: &mut Vec<Token<'a>>) {
        let bytes = self.text.as_bytes();
        let mut last_end = self.position;
        loop {
            let start = after_blanks(bytes, self.position);
            self.position = start;
            let Some(&first) = bytes.get(start) else { return };
            let kind = match first {
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' | b'@' => self.name(),
                b',' | b'(' | b')' | b'+' | b'-' => self.mark(first),
                b'0'..=b'9' => self.number(),
                b'\n' => return self.position += 1,
                b';' => return self.skip_line(),
                _ => match self.rarer(first, tokens) {
                    Read::Token(kind) => kind,
                    Read::Statement(kind) => return tokens.push(self.token(kind, start, true)),
                    Read::Space => continue,
                    Read::Separator => return,
                },
            };
            tokens.push(self.token(kind, start, start > last_end));
            last_end = self.position;
        }
    }

    /// What has been passed over since `start`.
    #[inline]
    fn token(&self, kind: Kind, start: usize, spaced: bool) -> Token<'a> {
        let range = start..self.position;
        let (text, span) = (&self.text[range.clone()], Span::new(self.file, range));
        Token { text, span, kind, spaced, reach: u16::MAX }
    }

    /// Passes over whatever starts with `first`, after the `tokens` of this statement.
    #[inline(never)]
    fn rarer(&mut self, first: u8, tokens: &[Token]) -> Read {
        let start = self.position;
        let next = self.text.as_bytes().get(start + 1).copied().unwrap_or(b'\n');
        let separates = match first {
            b':' => !self.is_label(tokens) && !is_in_choice(tokens),
            b'\\' => self.lexicon == Lexicon::Tasm && !is_define(tokens),
            _ => false,
        };
        Read::Token(match (first, next) {
            _ if separates => return self.separator(tokens.is_empty()),
            (b'\\', b'\n') if self.lexicon == Lexicon::Sjasmplus => {
                self.position = self.text.len().min(start + 2);
                return Read::Space;
            }
            (b'>', _) if self.indents_label(start) => {
                self.position += 1;
                return Read::Space;
            }
            (b'/', b'/') => {
                self.skip_line();
                return Read::Separator;
            }
            (b'/', b'*') if self.skip_comment() => {
                let spans_lines = self.text[start..self.position].contains('\n');
                return if spans_lines { Read::Separator } else { Read::Space };
            }
            (b'/', b'*') => Kind::Unclosed,
            (b'$' | b'#', _) if next.is_ascii_alphanumeric() => self.number(),
            (b'?', _) if next.is_ascii_alphabetic() || next == b'_' => self.name(),
            (b'?', _)
                if self.lexicon == Lexicon::Pasmo
                    && IN_WORD[usize::from(next)]
                    && !ends_with_value(tokens) =>
            {
                self.name()
            }
            (b'"' | b'\'', _) => self.string(),
            (b'<' | b'>' | b'=' | b'!' | b'&' | b'|' | b'#', _) => self.operator(first),
            (b'!'..=b'~', _) => self.mark(first),
            _ => return self.unusual().map_or(Read::Space, Read::Token),
        })
    }

    /// Passes over a separator. `::` and `:.:` also end what `sizeof` measures, so each is a
    /// statement of its own, after the one that it ends.
    fn separator(&mut self, is_first: bool) -> Read {
        match ["::", ":.:"].into_iter().find(|tag| self.rest().starts_with(tag)) {
            Some(tag) if is_first => {
                self.position += tag.len();
                return Read::Statement(Kind::Boundary);
            }
            Some(_) => {}
            None => self.position += 1,
        }
        Read::Separator
    }

    /// Whether a colon after `tokens` ends a label, and not a statement.
    fn is_label(&self, tokens: &[Token]) -> bool {
        match tokens {
            [word] if self.starts_line(word.span.start) => true,
            [word] if word.span.end as usize == self.position => !Keyword::is_reserved(word.text),
            [word] => Keyword::find(word.text).is_none(),
            [word, plus, _] if plus.is(b'+') && !plus.spaced => self.starts_line(word.span.start),
            [_, paste, _] => paste.text == "##",
            _ => is_define(tokens),
        }
    }

    fn mark(&mut self, mark: u8) -> Kind {
        self.position += 1;
        Kind::Mark(mark)
    }

    /// Passes over a token that starts outside ASCII, or else over an unusual kind of space.
    fn unusual(&mut self) -> Option<Kind> {
        let character = self.rest().chars().next()?;
        let kind = match plain_char(character) {
            '"' | '\'' => return Some(self.string()),
            letter if letter.is_alphabetic() => return Some(self.name()),
            '-' => Some(Kind::Mark(b'-')),
            ' ' | '\u{B}' | '\u{C}' | '\u{1A}' | '\u{200B}' | '\u{FEFF}' => None,
            _ => Some(Kind::Stray),
        };
        self.position += character.len_utf8();
        kind
    }

    #[inline]
    fn name(&mut self) -> Kind {
        let start = self.position;
        self.skip_while(|byte| IN_WORD[usize::from(byte)]);
        if matches!(self.text.as_bytes().get(self.position), Some(b'\'' | b'!' | b'#' | 128..)) {
            self.finish_name(start);
        }
        Kind::Name
    }

    /// Takes in the apostrophe of `af'`, letters from outside ASCII, and sjasmplus's `!` and `#`.
    #[cold]
    fn finish_name(&mut self, start: usize) {
        let is_af = self.text[start..self.position].eq_ignore_ascii_case("af");
        // `cp#20` is an instruction, `a!=b` a comparison and `a##b` two names.
        let word = &self.text[start..self.position];
        let has_marks = self.lexicon == Lexicon::Sjasmplus
            && (self.starts_line(start as u32) || !is_keyword_or_operator(word));
        let rest = self.rest();
        let in_word = |&(at, c): &(usize, char)| match c {
            '!' | '#' => {
                has_marks && !rest[at..].starts_with("!=") && !rest[at..].starts_with("##")
            }
            _ => c.is_alphabetic() || c.is_ascii() && IN_WORD[c as usize],
        };
        self.position += match self.rest().chars().next() {
            Some(quote) if is_af && plain_char(quote) == '\'' => quote.len_utf8(),
            _ => rest.char_indices().find(|it| !in_word(it)).map_or(rest.len(), |(at, _)| at),
        };
    }

    fn number(&mut self) -> Kind {
        loop {
            self.position += 1;
            self.skip_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'));
            if !matches!(self.text.as_bytes()[self.position..], [b'\'', digit, ..] if digit.is_ascii_hexdigit())
            {
                return Kind::Number;
            }
        }
    }

    fn operator(&mut self, first: u8) -> Kind {
        let operator = OPERATORS.iter().find(|operator| self.rest().starts_with(**operator));
        self.position += operator.map_or(1, |operator| operator.len());
        if operator.is_some() { Kind::Operator } else { Kind::Mark(first) }
    }

    fn string(&mut self) -> Kind {
        if self.lexicon == Lexicon::Tasm
            && self.rest().starts_with("'''")
            && !self.rest().starts_with("''''")
        {
            self.position += 3;
            return Kind::Quoted;
        }
        let mut characters = self.rest().char_indices().take_while(|&(_, c)| c != '\n').peekable();
        let opening = characters.next().map_or('"', |(_, c)| c);
        // A curly quote is only text in a string that a straight one opened.
        let closes =
            |c| c == opening || !opening.is_ascii() && plain_char(c) == plain_char(opening);
        while let Some((offset, character)) = characters.next() {
            if character == '\\' && plain_char(opening) == '"' {
                characters.next();
            } else if closes(character) && characters.next_if(|&(_, c)| c == opening).is_none() {
                self.position += offset + character.len_utf8();
                return Kind::Quoted;
            }
        }
        self.position = self.line_end();
        Kind::Unclosed
    }

    /// Passes over a `/* */` comment, with any inside it, and tells whether it ended.
    fn skip_comment(&mut self) -> bool {
        let mut depth = 0_u32;
        loop {
            match self.text.as_bytes()[self.position..] {
                [] => return false,
                [b'/', b'*', ..] => (depth, self.position) = (depth + 1, self.position + 2),
                [b'*', b'/', ..] => (depth, self.position) = (depth - 1, self.position + 2),
                _ => self.position += 1,
            }
            if depth == 0 {
                return true;
            }
        }
    }

    fn skip_line(&mut self) {
        self.position = self.text.len().min(self.line_end() + 1);
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let rest = &self.text.as_bytes()[self.position..];
        self.position += rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
    }

    fn line_end(&self) -> usize {
        let rest = &self.text.as_bytes()[self.position..];
        self.position + memchr(b'\n', rest).unwrap_or(rest.len())
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }
}

fn is_keyword_or_operator(word: &str) -> bool {
    const OPERATORS: [&str; 7] = ["low", "high", "not", "abs", "mod", "shl", "shr"];
    Keyword::find(word).is_some() || OPERATORS.iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether a `?` after `tokens` can be an operator.
fn ends_with_value(tokens: &[Token]) -> bool {
    match tokens {
        [] | [_] => false,
        [.., last] => match last.kind {
            Kind::Name => !is_keyword_or_operator(last.text),
            kind => matches!(kind, Kind::Number | Kind::Quoted | Kind::Mark(b')' | b'$')),
        },
    }
}

/// The body of a `#define` runs to the end of its line, separators and all.
fn is_define(tokens: &[Token]) -> bool {
    let is = |word: &Token, name| word.text.eq_ignore_ascii_case(name);
    tokens.first().is_some_and(|word| is(word, "#define") || is(word, "#defcont"))
}

/// Whether a `?` is waiting for its `:`. The search is cut short to keep a long line linear.
fn is_in_choice(tokens: &[Token]) -> bool {
    const FARTHEST: usize = 2000;
    let mut open = 0;
    tokens.iter().rev().take(FARTHEST).any(|token| {
        open += i32::from(token.is(b'?')) - i32::from(token.is(b':'));
        open > 0
    })
}

/// Columns are padded with runs of spaces, so those are passed over eight at a time.
fn after_blanks(bytes: &[u8], mut at: usize) -> usize {
    while matches!(bytes.get(at), Some(b' ' | b'\t')) {
        at += 1;
        if let Some(&next) = bytes[at..].first_chunk() {
            let differences = u64::from_le_bytes(next) ^ u64::from_le_bytes([b' '; 8]);
            at += differences.trailing_zeros() as usize / 8;
        }
    }
    at
}
