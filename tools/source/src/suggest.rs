//! Finds the name that was probably meant.

/// The candidate nearest to `name`, if one is within a slip or two of it. Case is ignored.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = name.len().div_ceil(4).min(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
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
