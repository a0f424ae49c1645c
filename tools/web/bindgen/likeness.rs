//! An order for byte strings that puts each after those that it is like, where it packs best.

use std::collections::{HashMap, VecDeque};

/// Strings are alike if they share phrases of this length.
const PHRASE_BYTES: usize = 6;
/// A phrase in more strings than this says nothing of any of them.
const MOST_HOLDERS: usize = 200;
/// How far back a match is still cheap.
const RECENT_BYTES: usize = 16_000;
/// Keeps one chance match from making the shortest string the best.
const HANDICAP_BYTES: usize = 20;

/// Each next one is that with the greatest part of its phrases in those just before it.
pub fn order(strings: &[&[u8]]) -> Vec<usize> {
    let mut recent = Recent::new(strings);
    let mut waiting: Vec<_> = (0..strings.len()).collect();
    let mut order = Vec::new();
    let (mut window, mut window_bytes) = (VecDeque::new(), 0);
    loop {
        let merit = |at: usize| {
            let string = waiting[at];
            recent.scores[string] / (strings[string].len() + HANDICAP_BYTES) as f64
        };
        let merits = (0..waiting.len()).map(|at| (merit(at), at));
        let Some((_, best)) = merits.rev().max_by(|a, b| a.0.total_cmp(&b.0)) else { return order };
        let next = waiting.remove(best);
        order.push(next);
        recent.count(next, 1);
        window.push_back(next);
        window_bytes += strings[next].len();
        while window_bytes > RECENT_BYTES
            && let Some(old) = window.pop_front_if(|&mut old| old != next)
        {
            recent.count(old, -1);
            window_bytes -= strings[old].len();
        }
    }
}

/// How much each string has in common with the recent ones.
struct Recent {
    scores: Vec<f64>,
    phrases: Vec<Phrase>,
    /// For each string, its places in `phrases`.
    phrases_of: Vec<Vec<usize>>,
}

struct Phrase {
    holders: Vec<usize>,
    recent_holders: i32,
}

impl Recent {
    fn new(strings: &[&[u8]]) -> Self {
        let (mut places, mut phrases) = (HashMap::new(), Vec::new());
        let mut phrases_of = vec![Vec::new(); strings.len()];
        for (string, bytes) in strings.iter().enumerate() {
            for phrase in bytes.windows(PHRASE_BYTES) {
                let place = *places.entry(phrase).or_insert_with(|| {
                    phrases.push(Phrase { holders: Vec::new(), recent_holders: 0 });
                    phrases.len() - 1
                });
                if phrases[place].holders.last() != Some(&string) {
                    phrases[place].holders.push(string);
                    phrases_of[string].push(place);
                }
            }
        }
        for places in &mut phrases_of {
            places.retain(|&it| (2..=MOST_HOLDERS).contains(&phrases[it].holders.len()));
        }
        Self { scores: vec![0.0; strings.len()], phrases, phrases_of }
    }

    /// Takes a string in, with a `change` of 1, or out, with -1. A rarer phrase counts for more.
    fn count(&mut self, string: usize, change: i32) {
        for &place in &self.phrases_of[string] {
            let phrase = &mut self.phrases[place];
            let was_recent = phrase.recent_holders > 0;
            phrase.recent_holders += change;
            if was_recent != (phrase.recent_holders > 0) {
                let worth = f64::from(change) / (phrase.holders.len() as f64).sqrt();
                phrase.holders.iter().for_each(|&holder| self.scores[holder] += worth);
            }
        }
    }
}
