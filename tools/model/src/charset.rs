//! Character codes as Unicode. Keywords are BASIC's business, and are not here.

/// On the ZX80 and ZX81, this bit of a code swaps ink and paper.
pub const INVERSE: u8 = 0x80;

/// The characters that a machine can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Charset {
    /// The ZX80's 64 glyphs and their inverses.
    Zx80,
    /// The ZX81's, in another order.
    Zx81,
    /// ASCII with `£` and `©`, then the block graphics: the Spectrum and the TS2068.
    Spectrum,
}

impl Charset {
    /// The Unicode character that looks like `code`. Inverse letters and UDGs have none.
    pub fn to_char(self, code: u8) -> Option<char> {
        self.characters().find(|&(known, _)| known == code).map(|(_, c)| c)
    }

    /// The code that looks like `c`. The ZX80 and ZX81 have no lower case.
    pub fn to_code(self, c: char) -> Option<u8> {
        self.characters().find(|&(_, known)| known == c).map(|(code, _)| code)
    }

    /// Every code that has a Unicode character, in order.
    pub fn characters(self) -> impl Iterator<Item = (u8, char)> {
        let runs = self.runs().iter();
        runs.flat_map(|&(first, run)| (first..=u8::MAX).zip(run.chars()))
            .filter(|&(_, c)| c != '\0')
    }

    /// Runs of consecutive codes, each with its first code. NUL marks a code that Unicode lacks.
    fn runs(self) -> &'static [(u8, &'static str)] {
        match self {
            Self::Zx80 => &[
                (0, " \"▌▄▘▝▖▗▞▒🮏🮎£$:?()-+*/=><;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
                (128, "█\0▐▀▟▙▜▛▚🮐🮑🮒"),
            ],
            Self::Zx81 => &[
                (0, " ▘▝▀▖▌▞▛▒🮏🮎\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
                (128, "█▟▙▄▜▐▚▗🮐🮑🮒"),
            ],
            Self::Spectrum => &[
                (32, " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"),
                (96, "£abcdefghijklmnopqrstuvwxyz{|}~©"),
                (129, "▝▘▀▗▐▚▜▖▞▌▛▄▟▙█"),
            ],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Charset;

    #[test]
    fn known_codes() {
        assert_eq!(Charset::Zx80.to_code('▒'), Some(9));
        assert_eq!(Charset::Zx81.to_code('▒'), Some(8));
        assert_eq!(Charset::Zx81.to_char(63), Some('Z'));
        assert_eq!(Charset::Zx80.to_char(129), None);
        assert_eq!(Charset::Spectrum.to_code('▀'), Some(0x83));
        assert_eq!(Charset::Spectrum.to_char(0x7F), Some('©'));
    }

    #[test]
    fn no_character_has_two_codes() {
        for charset in [Charset::Zx80, Charset::Zx81, Charset::Spectrum] {
            for (code, c) in charset.characters() {
                assert_eq!(charset.to_code(c), Some(code));
            }
        }
    }
}
