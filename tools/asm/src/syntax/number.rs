//! Every common spelling of a number.

/// The value of a number in any spelling that a source can use, and of no other text.
pub fn parse_number(text: &str) -> Option<i64> {
    match text.as_bytes() {
        [prefix @ (b'%' | b'&'), _, ..] => prefixed_number(*prefix, &text[1..]),
        [b'0'..=b'9' | b'$' | b'#' | b'-', ..] => number(text),
        _ => None,
    }
}

/// The value of a token such as `12`, `$0C`, `#0C`, `0x0C`, `0Ch`, `0b1100`, `1100b` or `14o`.
pub fn number(text: &str) -> Option<i64> {
    let bytes = text.as_bytes();
    let unsuffixed = || &text[..text.len() - 1];
    match bytes {
        [b'$' | b'#', ..] => digits(&text[1..], 16),
        [b'-', b'0'..=b'9', ..] => digits(&text[1..], 10).map(|magnitude| -magnitude),
        [b'0', b'x' | b'X', ..] => digits(&text[2..], 16),
        [.., b'h' | b'H'] => digits(unsuffixed(), 16),
        [b'0', b'b' | b'B', _, ..] => digits(&text[2..], 2),
        [b'0', b'o' | b'O' | b'q' | b'Q', _, ..] => digits(&text[2..], 8),
        [.., b'b' | b'B'] => digits(unsuffixed(), 2),
        [.., b'o' | b'O' | b'q' | b'Q'] => digits(unsuffixed(), 8),
        [.., b'd' | b'D'] => digits(unsuffixed(), 10),
        _ => digits(text, 10),
    }
}

/// The value of bare digits, which `_`, `'` or `$` may separate.
pub fn digits(text: &str, radix: u32) -> Option<i64> {
    let mut digits = text.bytes().filter(|byte| !matches!(byte, b'_' | b'\'' | b'$'));
    let value = |digit: u8| char::from(digit).to_digit(radix).map(i64::from);
    let first = value(digits.next()?)?;
    digits.try_fold(first, |sum, digit| sum.checked_mul(radix.into())?.checked_add(value(digit)?))
}

/// `%1010`, `&FF`, or Amstrad's `&HFF`, `&O377` and `&X1010`.
pub fn prefixed_number(prefix: u8, text: &str) -> Option<i64> {
    match (prefix, text.as_bytes()[0].to_ascii_lowercase()) {
        (b'%', _) => digits(text, 2),
        (_, b'h') => digits(&text[1..], 16),
        (_, b'o') => digits(&text[1..], 8),
        (_, b'x') => digits(&text[1..], 2),
        _ => digits(text, 16),
    }
}

/// The label that `1b` or `1f` would name, and whether it lies ahead.
pub fn numeric_reference(text: &str) -> Option<(i64, bool)> {
    match text.as_bytes() {
        [b'0'..=b'9', .., direction @ (b'b' | b'B' | b'f' | b'F')] => {
            Some((digits(&text[..text.len() - 1], 10)?, direction.eq_ignore_ascii_case(&b'f')))
        }
        _ => None,
    }
}
