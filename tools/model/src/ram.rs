//! Sizes of RAM, as the command line, recipes and test scripts all write them.

use crate::{Computer, Model};

/// Why a size of RAM cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
#[non_exhaustive]
pub enum RamError {
    #[error("`{0}` is not a size of RAM, such as 16K")]
    NotSize(String),
    #[error("a {0} has {sizes} of RAM, not {1}K", sizes = sizes((*.0).into()))]
    NotFitted(Model, u8),
    #[error("a {0} has {sizes} of RAM, not {1}K", sizes = sizes(*.0))]
    NotItsOwn(Computer, u8),
}

/// A size in KiB, written as `16` or `16K`. [`Model::check_ram`] says whether a machine can have it.
pub fn parse_ram(text: &str) -> Result<u8, RamError> {
    text.trim_end_matches(['K', 'k']).parse().map_err(|_| RamError::NotSize(text.to_owned()))
}

fn sizes(computer: Computer) -> String {
    let mut sizes = computer.ram_sizes().to_vec();
    sizes.sort_unstable();
    sizes.iter().map(|size| format!("{size}K")).collect::<Vec<_>>().join(" or ")
}

#[cfg(test)]
mod tests {
    use super::{Model, parse_ram};

    #[test]
    fn a_size_is_read_and_then_checked_against_the_machine() {
        assert_eq!(["16", "16K", "2k"].map(parse_ram), [Ok(16), Ok(16), Ok(2)]);
        assert!(["", "K", "-1", "1.5K", "16 MB"].iter().all(|text| parse_ram(text).is_err()));
        assert_eq!(Model::Zx81.check_ram(1), Ok(1));
        let refusal = Model::Zx80.check_ram(48).unwrap_err();
        assert_eq!(refusal.to_string(), "a ZX80 has 1K or 2K or 16K of RAM, not 48K");
    }
}
