//! An editor assembles at every key, and what a source packs seldom changes.

use super::{WrongLength, pack};
use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

const MOST_KEPT: usize = 32;

/// Data and its packing. Those that were wanted most lately come last.
static RECENT: Mutex<VecDeque<(Vec<u8>, Vec<u8>)>> = Mutex::new(VecDeque::new());

/// The bytes that [`pack`] gives, at once if this process has wanted them lately.
pub(crate) fn pack_or_recall(data: &[u8]) -> Result<Vec<u8>, WrongLength> {
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let known = recent().iter().find(|it| it.0 == data).map(|it| it.1.clone());
    let packed = known.map_or_else(|| pack(data).map(|it| it.bytes), Ok)?;
    let mut recent = recent();
    recent.retain(|it| it.0 != data);
    if recent.len() == MOST_KEPT {
        recent.pop_front();
    }
    recent.push_back((data.into(), packed.clone()));
    Ok(packed)
}

#[cfg(test)]
mod tests {
    use super::{MOST_KEPT, RECENT, pack, pack_or_recall};

    #[test]
    fn what_is_recalled_is_what_would_be_packed() {
        for length in (1..2 * MOST_KEPT).flat_map(|length| [length, length / 2 + 1]) {
            let data = b"abc".repeat(length);
            assert_eq!(pack_or_recall(&data).unwrap(), pack(&data).unwrap().bytes);
        }
        assert_eq!(RECENT.lock().unwrap().len(), MOST_KEPT);
    }
}
