//! Reads text as people save it.

/// How a file was stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, and so plain ASCII too.
    Utf8,
    /// UTF-16 of either byte order.
    Utf16,
    /// One byte a character: Latin-1, with Windows' additions.
    Latin1,
}

/// What Windows-1252 puts at 0x80 to 0x9F, where Latin-1 has unused control codes.
const WINDOWS_EXTRAS: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8D}', 'Ž', '\u{8F}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9D}', 'ž', 'Ÿ',
];

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
/// CP/M and DOS editors end a file with this.
const END_OF_FILE: char = '\u{1A}';

impl Encoding {
    /// The single byte that stood for `c`, in a file with one byte a character.
    pub fn stored_byte(self, c: char) -> Option<u8> {
        if self != Self::Latin1 {
            return None;
        }
        let extra = WINDOWS_EXTRAS.iter().position(|&extra| extra == c);
        extra.map(|index| 0x80 + index as u8).or_else(|| u8::try_from(c).ok())
    }
}

/// Turns a file's bytes into text with `\n` line ends and no byte order mark.
pub fn decode(bytes: Vec<u8>) -> (String, Encoding) {
    let (mut text, encoding) = characters(bytes);
    if text.starts_with(BYTE_ORDER_MARK) {
        text.remove(0);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text.truncate(text.trim_end_matches(END_OF_FILE).len());
    (text, encoding)
}

/// Changes a file's text, and stores it as it was stored: in the same encoding, and with any byte
/// order mark. `change` is given the file's own line ends.
///
/// There is no result if the file is damaged, or if its encoding cannot hold the new text.
pub fn rewrite(bytes: &[u8], change: impl FnOnce(&str) -> String) -> Option<Vec<u8>> {
    let (old, encoding) = characters(bytes.into());
    let encode = |text: &str| match utf16_order(bytes) {
        // Swapping two bytes is its own inverse.
        Some(unit) => {
            Some(text.encode_utf16().flat_map(|it| unit(it.to_le_bytes()).to_le_bytes()).collect())
        }
        None if encoding == Encoding::Utf8 => Some(text.into()),
        None => {
            let mark = UTF8_MARK.iter().filter(|_| bytes.starts_with(UTF8_MARK));
            let stored = text.chars().map(|c| encoding.stored_byte(c));
            mark.copied().map(Some).chain(stored).collect::<Option<Vec<u8>>>()
        }
    };
    let body = old.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&old);
    let new = old[..old.len() - body.len()].to_owned() + &change(body);
    let stored = encode(&new)?;
    (encode(&old)? == bytes && characters(stored.clone()).0 == new).then_some(stored)
}

/// What ends the first line of a file, or else `\n`.
pub fn line_end(bytes: Vec<u8>) -> &'static str {
    let (text, _) = characters(bytes);
    let rest = text.trim_start_matches(|c| !matches!(c, '\r' | '\n'));
    ["\r\n", "\r"].into_iter().find(|it| rest.starts_with(it)).unwrap_or("\n")
}

/// The ASCII character that a word processor or a web page replaced with `c`, or else `c`.
pub fn plain_char(c: char) -> char {
    match c {
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => ' ',
        '“' | '”' | '„' | '″' => '"',
        '‘' | '’' | '′' => '\'',
        '‐' | '‑' | '–' | '—' | '−' => '-',
        _ => c,
    }
}

fn characters(bytes: Vec<u8>) -> (String, Encoding) {
    match utf16_order(&bytes) {
        Some(unit) => (from_utf16(&bytes, unit), Encoding::Utf16),
        None => match String::from_utf8(bytes) {
            Ok(text) => (text, Encoding::Utf8),
            Err(invalid) => (from_latin1(invalid.as_bytes()), Encoding::Latin1),
        },
    }
}

fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

fn from_latin1(bytes: &[u8]) -> String {
    let character = |&byte: &u8| match byte {
        0x80..=0x9F => WINDOWS_EXTRAS[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes).iter().map(character).collect()
}

#[cfg(test)]
mod tests {
    use super::{Encoding, decode};

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(unit).collect()
        };
        for saved in [
            "a £\n“b”\n".into(),
            "\u{FEFF}a £\r\n“b”\r\n\u{1A}".into(),
            "a £\r“b”\r".into(),
            b"a \xA3\n\x93b\x94\n".to_vec(),
            utf16("\u{FEFF}a £\r\n“b”\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}a £\n“b”\n", u16::to_be_bytes),
            utf16("a £\n“b”\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(saved).0, "a £\n“b”\n");
        }
    }

    #[test]
    fn a_one_byte_file_can_be_had_back() {
        for byte in 0x80..=0xFF {
            let (text, encoding) = decode(vec![byte]);
            assert_eq!(encoding.stored_byte(text.chars().next().unwrap()), Some(byte));
        }
        assert_eq!(Encoding::Utf8.stored_byte('£'), None);
    }
}
