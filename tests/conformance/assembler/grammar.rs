//! Makes random programs from the grammars in `grammars/`.
//!
//! `== name` starts a rule, and each line after it is one choice. In a choice, a name between
//! backticks stands for a choice of that rule, `id` for a number that is its own, and `⏎` for a
//! line break. A rule's first choice leads soonest to an end.

use fastrand::Rng;
use std::collections::HashMap;

/// From this depth on, every rule takes its first choice.
const DEEPEST: usize = 7;

pub struct Grammar(HashMap<&'static str, Vec<&'static str>>);

impl Grammar {
    /// A rule in a later text takes the place of its namesake.
    pub fn of(texts: &[&'static str]) -> Self {
        let rules = texts.iter().flat_map(|text| text.split("\n== ").skip(1));
        Self(
            rules
                .map(|rule| rule.split_once('\n').unwrap())
                .map(|(name, choices)| (name, choices.lines().collect()))
                .collect(),
        )
    }

    pub fn program(&self, seed: u64) -> String {
        self.expand("program", 0, &mut Rng::with_seed(seed)).replace('⏎', "\n") + "\n"
    }

    fn expand(&self, rule: &str, depth: usize, random: &mut Rng) -> String {
        let choices = &self.0[rule];
        let choice = choices[if depth < DEEPEST { random.usize(..choices.len()) } else { 0 }];
        let id = random.u32(..).to_string();
        let part = |(index, part): (usize, &str)| match part {
            _ if index % 2 == 0 => part.to_owned(),
            "id" => id.clone(),
            rule => self.expand(rule, depth + 1, random),
        };
        choice.split('`').enumerate().map(part).collect()
    }
}
