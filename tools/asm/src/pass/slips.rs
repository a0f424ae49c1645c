//! Catches mistyped instructions, and suggests what was meant.

use super::Pass;
use super::label::Label;
use crate::problem::{Fault, Problem, Wanted};
use crate::syntax::{Cursor, Keyword, Kind, Token};
use zxforge_source::nearest;

/// Instructions that often stand alone, so that a slip in one looks like a label.
const OFTEN_ALONE: [&str; 10] =
    ["ret", "nop", "halt", "exx", "ldir", "lddr", "rlca", "rrca", "scf", "cpl"];

/// What sjasmplus assembles for the Spectrum Next, the R800 and the Game Boy.
const OF_OTHER_PROCESSORS: &str = "nextreg mul swapnib mirror test bsla bsra bsrl bsrf brlc outinb pixeldn pixelad \
    setae ldix ldws lddx ldirx ldpirx lddrx mulub muluw ldh swap stop";

impl<'a> Pass<'_, 'a> {
    /// Looks at a word that stands alone, that the dialect takes for a label and that nothing uses.
    pub(super) fn check_lone_label(&mut self, label: &Label<'a>, in_first_column: bool) {
        let word = &label.name;
        if label.has_colon || word.kind != Kind::Name || self.structures.is_open() {
            return;
        }
        let id = self.scope.defined_by(word, self.symbols);
        if self.symbols.is_used(id) {
            return;
        }
        let name = word.text.to_owned();
        let problem = if Keyword::is_reserved(&name) || self.macros.contains_key(word.text) {
            Problem::KeywordAsLabel(name)
        } else if in_first_column {
            let is_short_word =
                name.len() <= 5 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
            let Some(near) = is_short_word.then(|| nearest(&name, OFTEN_ALONE)).flatten() else {
                return;
            };
            Problem::LoneLabel { name, near: Some(near.into()) }
        } else if let near @ Some(_) = self.near_operation(&name) {
            Problem::UnknownOperation { name, near, could_be_label: true }
        } else {
            Problem::LoneLabel { name, near: None }
        };
        self.complain(problem, word.span);
    }

    #[cold]
    pub(super) fn unknown_operation(&mut self, word: &Token, could_be_label: bool) -> Fault {
        if word.kind != Kind::Name && !word.text.starts_with('#') {
            return Cursor::after(word, &[*word]).expected(Wanted::Instruction);
        }
        if self.rules.sjasmplus_syntax && OF_OTHER_PROCESSORS.split(' ').any(|it| word.is_word(it))
        {
            return Problem::Lacking(word.text.into()).at(word.span);
        }
        let near = self.out.log.wants_details().then(|| self.near_operation(word.text)).flatten();
        Problem::UnknownOperation { name: word.text.into(), near, could_be_label }.at(word.span)
    }

    fn near_operation(&mut self, name: &str) -> Option<String> {
        const EFFORT_TO_COMPARE: usize = 50;
        let mut names: Vec<_> = self.macros.keys().copied().collect();
        names.sort_unstable();
        names.extend(Keyword::all().map(|(name, _)| -> &str { name }));
        self.spend(names.len() * EFFORT_TO_COMPARE);
        nearest(name, names).map(str::to_owned)
    }
}
