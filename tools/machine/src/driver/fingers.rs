//! The keys that are down, each until its own time.

use crate::Keys;

#[derive(Clone, Default)]
pub(super) struct Fingers(Vec<Held>);

#[derive(Clone, Copy)]
pub(super) struct Held {
    pub keys: Keys,
    /// The T-state at which they come up.
    pub until: u64,
    /// Whether it is a part of typing, which ends before the next key begins.
    pub is_tap: bool,
}

impl Fingers {
    pub fn add(&mut self, held: Held) {
        self.0.push(held);
    }

    #[inline]
    pub fn are_any_down(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn keys(&self) -> Keys {
        self.0.iter().fold(Keys::NONE, |keys, held| keys | held.keys)
    }

    /// Lets go of those whose time has come, and says whether there were any.
    pub fn release(&mut self, now: u64) -> bool {
        self.0.extract_if(.., |held| held.until <= now).count() > 0
    }

    pub fn next_release(&self) -> Option<u64> {
        self.0.iter().map(|held| held.until).min()
    }

    /// Lets go of some keys, and says whether they were all down.
    pub fn let_go(&mut self, keys: Keys) -> bool {
        let were_down = self.keys().among(keys) == keys;
        for held in &mut self.0 {
            held.keys = held.keys.without(keys);
        }
        self.0.retain(|held| held.keys != Keys::NONE);
        were_down
    }

    /// Those that will come up by themselves.
    pub fn timed(&self) -> impl Iterator<Item = &Held> {
        self.0.iter().filter(|held| held.until < u64::MAX)
    }

    /// When the last of those that `counts` picks will come up by itself.
    pub fn last_release(&self, counts: impl Fn(&Held) -> bool) -> Option<u64> {
        self.timed().filter(|held| counts(held)).map(|held| held.until).max()
    }
}
