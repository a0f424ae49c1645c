//! Quick ways into a dialect, made on first use.

use super::Dialect;
use crate::keyword::Keyword;

pub(super) struct Index {
    pub keywords: [Option<Keyword>; 256],
    pub codes: [Option<u8>; 256],
    pub from_ascii: [Option<u8>; 128],
    pub to_ascii: [Option<u8>; 256],
    pub by_initial: [Vec<(&'static str, Keyword)>; 128],
    /// For each initial, a bit for each character that can come second.
    pub seconds: [u32; 128],
}

impl Index {
    pub fn new(dialect: &Dialect) -> Self {
        let mut index = Self {
            keywords: [None; 256],
            codes: [None; 256],
            from_ascii: [None; 128],
            to_ascii: [None; 256],
            by_initial: [const { Vec::new() }; 128],
            seconds: [0; 128],
        };
        for (code, keyword) in dialect.keywords() {
            index.add_keyword(code, keyword);
        }
        let punctuation = dialect.punctuation.iter();
        let punctuation = punctuation.flat_map(|&(first, run)| (first..=u8::MAX).zip(run.chars()));
        for (code, c) in dialect.charset().characters().chain(punctuation) {
            if c.is_ascii() {
                index.from_ascii[c as usize] = Some(code);
            }
        }
        for ascii in 0..128 {
            if let Some(code) = index.from_ascii[usize::from(ascii)] {
                index.to_ascii[usize::from(code)] = Some(ascii);
            } else {
                let capital = index.from_ascii[usize::from(ascii.to_ascii_uppercase())];
                index.from_ascii[usize::from(ascii)] = capital;
            }
        }
        index
    }

    fn add_keyword(&mut self, code: u8, keyword: Keyword) {
        self.keywords[usize::from(code)] = Some(keyword);
        self.codes[keyword as usize] = Some(code);
        for &spelling in keyword.spellings() {
            let initial = usize::from(spelling.as_bytes()[0]);
            self.seconds[initial] |= spelling.as_bytes().get(1).map_or(!0, |c| 1 << (c % 32));
            let rivals = &mut self.by_initial[initial];
            let place = rivals.partition_point(|(rival, _)| rival.len() > spelling.len());
            rivals.insert(place, (spelling, keyword));
        }
    }
}
