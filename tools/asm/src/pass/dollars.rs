//! pasmo ignores a `$` in a name, so `my$name` is `myname`.

use super::Pass;
use crate::dialect::Lexicon;
use crate::syntax::{Keyword, Kind, Token, register};

const OPERATORS: [&str; 17] = [
    "and", "defined", "eq", "ge", "gt", "high", "le", "low", "lt", "mod", "ne", "not", "nul", "or",
    "shl", "shr", "xor",
];

impl<'a> Pass<'_, 'a> {
    /// Gives each name of a statement its one spelling.
    pub(super) fn drop_dollars(&self, tokens: &mut [Token<'a>]) {
        if self.rules.lexicon != Lexicon::Pasmo {
            return;
        }
        let precedes_file = |word: &Token| word.is_word("include") || word.is_word("incbin");
        for token in tokens.iter_mut().take_while(|token| !precedes_file(token)) {
            if token.kind == Kind::Name && token.text.contains('$') {
                let mut name = token.text.replace('$', "");
                // `a$` is still a name, and not the register.
                if is_reserved(&name) {
                    name.push('$');
                }
                token.text = self.host.keep(&name);
            }
        }
    }
}

fn is_reserved(word: &str) -> bool {
    Keyword::is_reserved(word)
        || register(word, false).is_some()
        || OPERATORS.iter().any(|operator| operator.eq_ignore_ascii_case(word))
}
