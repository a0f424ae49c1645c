//! What could be typed in a test script, which its parser knows.

use super::{Caret, Completion, Offer};
use crate::{NameKind, reference};
use zxforge_media::{Kind, Purpose};
use zxforge_script::{Script, WordKind};

impl<'u> Caret<'u> {
    pub(super) fn script(&self) -> Offer<'u> {
        let lead = self.lead(self.word("_-./")).trim_end_matches('"');
        if Script::sequel(lead).kinds.contains(&WordKind::File) {
            return self.files(&match last_word(lead).as_str() {
                "include" => vec![Kind::TestScript, Kind::Include],
                "load" => Purpose::Run.named_kinds().collect(),
                _ => Vec::new(),
            });
        }
        let word = self.word("_.@$-");
        // A hyphen is a part of a keyword, and a minus after a name.
        let is_keyword = |it: &String| it.starts_with(word);
        let is_hyphened = Script::sequel(self.lead(word)).keywords.iter().any(is_keyword);
        let word = if is_hyphened { word } else { self.word("_.@$") };
        let lead = self.lead(word);
        // Another key of a chord is like the first.
        let sequel = Script::sequel(match lead.split_inclusive(' ').find(|it| *it != " ") {
            Some(step @ ("press " | "hold " | "release ")) if lead.ends_with('+') => step,
            _ => lead,
        });
        let keyword = |it: &String| {
            Completion::keyword(it, reference::step(it).filter(|_| lead.trim().is_empty()))
        };
        let mut items: Vec<_> = sequel.keywords.iter().map(keyword).collect();
        if sequel.kinds.contains(&WordKind::Name) {
            items.extend(self.names_after(&last_word(lead), word.starts_with('@')));
        }
        if sequel.kinds.contains(&WordKind::Variable) {
            items.extend(self.variables(None));
        }
        (word, items)
    }

    /// A name may have an `@` or not, and has one if that has been typed.
    fn names_after(&self, keyword: &str, has_sign: bool) -> Vec<Completion> {
        let mut items = match keyword {
            "line" => self.unit.programs.iter().flat_map(|it| self.lines(it, |_| true)).collect(),
            "routine" | "call" => self.routines().collect(),
            _ => self.values("", None),
        };
        for item in items.iter_mut().filter(|it| it.kind != NameKind::Line) {
            let sign = if has_sign { "@" } else { "" };
            item.text = format!("{sign}{}", item.text.trim_start_matches('@'));
        }
        items
    }
}

fn last_word(text: &str) -> String {
    text.split_whitespace().next_back().unwrap_or_default().to_ascii_lowercase()
}
