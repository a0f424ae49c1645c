//! Finds the name that was probably meant.

/// The candidate nearest to `name`, if one is within a slip or two of it. Case is ignored.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = name.len().div_ceil(4).min(3);
    // One slip takes away at most one letter, and brings at most one. That is quick to see.
    let own = letters_in(&name);
    let may_be_near = |other: u64| {
        (own & !other).count_ones().max((other & !own).count_ones()) as usize <= allowed
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed)
        .filter(|candidate| !candidate.is_ascii() || may_be_near(letters_in(candidate)))
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// How many letters must be added, dropped, changed or swapped to make one word the other, in any case.
pub fn slips(one: &str, other: &str) -> usize {
    strsim::osa_distance(&one.to_lowercase(), &other.to_lowercase())
}

/// A bit for each character, which some share.
fn letters_in(word: &str) -> u64 {
    word.chars().fold(0, |set, c| set | 1 << (u32::from(c.to_ascii_lowercase()) % u64::BITS))
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn suggests_only_near_names() {
        assert_eq!(nearest("prnt", ["PLOT", "PRINT"]), Some("PRINT"));
        assert_eq!(nearest("dnjz", ["djnz", "jp"]), Some("djnz"));
        assert_eq!(nearest("banana", ["PLOT", "PRINT"]), None);
    }
}
