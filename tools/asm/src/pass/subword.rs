//! sjasmplus replaces a parameter or a define that is a part of a longer word: `row_n`, `.n`, `#n`.

use super::Pass;
use crate::problem::{Departure, Step};
use crate::syntax::{Kind, Token, number};

/// What becomes of a name when neither it nor what it would become is defined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    Replace,
    Keep,
}

impl<'a> Pass<'_, 'a> {
    /// `row_3` for `row_n`, if `n` stands for 3. We leave it if only `row_n` is defined.
    #[inline]
    pub(super) fn replace_subwords(
        &mut self,
        word: &Token<'a>,
        doubt: Doubt,
        meaning: impl Fn(&str) -> Option<Vec<Token<'a>>>,
    ) -> Step<Option<Token<'a>>> {
        if !self.has_subwords(word) {
            return Ok(None);
        }
        self.spend(word.text.len() * 4);
        // `.org` stays after `define org .org`.
        let doubles_dot = |text: &str| text.starts_with("..") && !word.text.starts_with("..");
        let is_sound = |text: &String| match word.kind {
            Kind::Number => number(text).is_some(),
            _ => {
                !doubles_dot(text)
                    && text.chars().all(|c| c.is_alphanumeric() || "_.?@!#".contains(c))
            }
        };
        let replaced = with_subwords_replaced(word.text, self.rules.replaces_subwords, meaning);
        let Some(replaced) = replaced.filter(is_sound) else { return Ok(None) };
        let joined = self.made_token(&replaced, word)?;
        let mut exists = |token: &Token| {
            self.scope.find(token, self.symbols).is_some() || self.macros.contains_key(token.text)
        };
        let is_replaced = word.kind == Kind::Number
            || exists(&joined)
            || (doubt == Doubt::Replace || number(&replaced).is_some()) && !exists(word);
        Ok(is_replaced.then_some(joined))
    }

    /// We replace a word that has a meaning as a whole. Warns if sjasmplus, which tries its parts
    /// first, would find a meaning that way too.
    pub(super) fn check_parts(
        &mut self,
        word: &Token<'a>,
        meaning: impl Fn(&str) -> Option<Vec<Token<'a>>>,
    ) -> Step {
        let first = word.text.split('_').next().filter(|first| meaning(first).is_some());
        if first.is_some_and(|first| first != word.text)
            && let Some(theirs) = self.replace_subwords(word, Doubt::Keep, meaning)?
        {
            self.complain(Departure::PartFirst(theirs.text.into()).into(), word.span);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn has_subwords(&self, word: &Token) -> bool {
        const LONGEST: usize = 100;
        self.rules.sjasmplus_syntax
            && word.text.len() <= LONGEST
            && matches!(word.kind, Kind::Name | Kind::Number)
            && match word.text.find(starts_a_name) {
                Some(0) => self.rules.replaces_subwords && word.text.contains(['_', '@']),
                start => start.is_some(),
            }
    }
}

fn starts_a_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

/// `word` with each run of its parts that has a `meaning` replaced, shortest first, if any has one.
/// Unless it `has_joints`, all that follows its prefix is one part.
fn with_subwords_replaced<'a>(
    word: &str,
    has_joints: bool,
    meaning: impl Fn(&str) -> Option<Vec<Token<'a>>>,
) -> Option<String> {
    let is_joint = |at: usize| has_joints && matches!(word.as_bytes()[at], b'_' | b'@');
    let is_edge = |&at: &usize| at == word.len() || is_joint(at - 1) != is_joint(at);
    let first = word.find(starts_a_name)?;
    let (mut replaced, mut start, mut has_changed) = (word[..first].to_owned(), first, false);
    while start < word.len() {
        let mut ends = (start + 1..=word.len()).filter(is_edge);
        let mut parts = ends
            .clone()
            .filter(|end| (start == first || !is_joint(start)) && end - start < word.len());
        if let Some((end, value)) = parts.find_map(|end| Some((end, meaning(&word[start..end])?))) {
            replaced.extend(value.iter().map(|token| token.text));
            (start, has_changed) = (end, true);
        } else {
            let end = ends.next()?;
            replaced.push_str(&word[start..end]);
            start = end;
        }
    }
    has_changed.then_some(replaced)
}
