//! Notes where names are defined and used, if the host has asked for that.

use super::Pass;
use super::input::EFFORT_TO_KEEP;
use crate::NameKind;
use crate::references::{Spot, Subject};
use crate::syntax::{Keyword, Kind, Reader, Token, register};

impl<'a> Pass<'_, 'a> {
    #[inline]
    pub(super) fn note_definition(
        &mut self,
        name: &Token,
        kind: NameKind,
        subject: impl FnOnce() -> Subject,
    ) {
        if self.host.options.references {
            let spot = self.spot(name);
            self.out.mentions.definitions.insert((subject(), spot, kind));
        }
    }

    #[inline]
    pub(super) fn note_use(&mut self, name: &Token, subject: impl FnOnce() -> Subject) {
        if self.host.options.references {
            let spot = self.spot(name);
            self.out.mentions.uses.insert((subject(), spot));
        }
    }

    /// A token from a define has the span of the define's name, but its text shows where it is from.
    #[cold]
    fn spot(&mut self, name: &Token) -> Spot {
        self.spend(EFFORT_TO_KEEP);
        let written = self.host.place_of(name.text, name.span.file);
        written.map_or(Spot::Composed(name.span), Spot::Written)
    }

    /// Notes the names among tokens that are not evaluated here, and may never be. A dotted name is
    /// left out unless the label that owns it is `in_scope`.
    #[inline]
    pub(super) fn note_unread(&mut self, tokens: &[Token], in_scope: bool) {
        if !self.host.options.references {
            return;
        }
        for (index, token) in tokens.iter().enumerate() {
            let is_builtin = register(token.text, false).is_some()
                || index <= 2 && Keyword::is_reserved(token.text);
            if token.kind == Kind::Name
                && !is_builtin
                && (in_scope || !token.text.starts_with('.'))
                && let Spot::Written(span) = self.spot(token)
            {
                let scope = &self.scope;
                self.out
                    .mentions
                    .unread
                    .entry(span)
                    .or_insert_with(|| scope.candidates(token).collect());
            }
        }
    }

    /// Notes that these are only parts of a name, whatever they looked like.
    pub(super) fn note_joined(&mut self, parts: &[Token]) {
        for part in parts.iter().filter(|_| self.host.options.references) {
            if let Some(span) = self.host.place_of(part.text, part.span.file) {
                self.out.mentions.unread.remove(&span);
            }
        }
    }

    /// Notes the parameters of a macro or a loop, and their uses in its body.
    pub(super) fn note_parameters(&mut self, parameters: &[&str], mut body: Reader<'a>) {
        if self.host.options.references {
            let (mut tokens, mut statement) = (Vec::new(), Vec::new());
            while body.statement(&mut statement).is_some() {
                tokens.append(&mut statement);
            }
            self.note_parameters_among(parameters, &tokens);
        }
    }

    pub(super) fn note_parameters_among(&mut self, parameters: &[&str], tokens: &[Token]) {
        if !self.host.options.references {
            return;
        }
        self.spend(parameters.len() * tokens.len());
        for &parameter in parameters {
            let Some(span) = self.host.place_of(parameter, self.statement.file) else { continue };
            let subject = Subject::Parameter(span);
            let definition = (subject.clone(), Spot::Written(span), NameKind::Parameter);
            self.out.mentions.definitions.insert(definition);
            for token in tokens.iter().filter(|token| token.text == parameter) {
                self.note_use(token, || subject.clone());
            }
        }
    }

    /// Notes the parts of `name`, between its underscores, that have been replaced.
    pub(super) fn note_subwords(
        &mut self,
        name: &Token,
        subject: impl Fn(&Self, &str) -> Option<Subject>,
    ) {
        if !self.host.options.references {
            return;
        }
        for text in name.text.split(['_', '.', '@', '#', '$']) {
            if let Some(subject) = subject(self, text) {
                self.note_use(&Token { text, ..*name }, || subject);
            }
        }
    }
}
