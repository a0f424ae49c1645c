//! Keywords letter by letter, for the 128K's editor, which finds them for itself.

const REM: u8 = 0xEA;
/// SPECTRUM, which with PLAY takes the place of the last two UDGs.
const FIRST_KEYWORD: u8 = 0xA3;

/// The letters of each keyword, from the first.
#[derive(Clone, Default)]
pub(crate) struct Spellings(Vec<Vec<u8>>);

impl Spellings {
    /// The second ROM has the 48K's keywords, each with the top bit of its last letter set.
    pub fn new(roms: &[u8]) -> Self {
        const TABLE: usize = 0x4096;
        const LAST_LETTER: u8 = 0x80;
        let words = roms[TABLE..].split_inclusive(|letter| letter & LAST_LETTER != 0);
        let words = [&b"SPECTRUM"[..], b"PLAY"].into_iter().chain(words);
        let small = |word: &[u8]| -> Vec<u8> {
            word.iter().map(|letter| (letter & !LAST_LETTER).to_ascii_lowercase()).collect()
        };
        Self(words.take((FIRST_KEYWORD..=u8::MAX).len()).map(small).collect())
    }

    /// The characters to type for a line of codes, or else the code that cannot be typed: the
    /// editor finds no keyword in a string or a remark.
    pub fn spell(&self, codes: &[u8]) -> Result<Vec<u8>, u8> {
        let (mut typed, mut in_string, mut in_remark) = (Vec::new(), false, false);
        for piece in codes.chunk_by(|a, b| a.is_ascii_alphabetic() && b.is_ascii_alphabetic()) {
            let (code, is_text) = (piece[0], in_string || in_remark);
            match code.checked_sub(FIRST_KEYWORD).and_then(|index| self.0.get(usize::from(index))) {
                Some(_) if is_text => return Err(code),
                // The editor drops a space on each side of a keyword.
                Some(word) => {
                    typed.extend(typed.last().filter(|&&last| last != b' ').map(|_| b' '));
                    typed.extend(word.iter().chain(b" "));
                }
                None if is_text || !code.is_ascii_alphabetic() => typed.extend(piece),
                None => self.spell_name(piece, &mut typed),
            }
            in_string ^= code == b'"';
            in_remark |= code == REM && !is_text;
        }
        Ok(typed)
    }

    /// BASIC steps over the spaces that keep the editor from spoiling a name.
    fn spell_name(&self, name: &[u8], typed: &mut Vec<u8>) {
        // It would store `a>b-c` as `ab>-c`.
        typed.extend(typed.last().filter(|last| b"<>".contains(last)).map(|_| b' '));
        let letters = name.to_ascii_lowercase();
        let is_it = |word: &Vec<u8>| word.iter().filter(|c| c.is_ascii_alphabetic()).eq(&letters);
        if self.0.iter().any(is_it) {
            typed.extend(name.iter().flat_map(|&letter| [b' ', letter]).skip(1));
        } else {
            typed.extend(name);
        }
    }
}
