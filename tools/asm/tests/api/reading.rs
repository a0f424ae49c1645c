//! Sources as people save them.

use crate::Run;

#[test]
fn every_way_of_saving_gives_the_same_bytes() {
    let text = "top:\tld a,'x' ; it's\n ex af,af'\n db \"a b\",-1\n picture 8,1\n #......#\n endpicture\n jr top\n";
    let expected = Run::of(text).bytes();
    let utf16: Vec<_> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typeset = text
        .replace("'x'", "‘x’")
        .replace("af'", "af’")
        .replace("\"a b\"", "“a b”")
        .replace('-', "–");
    let saved = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace("\n ", "\n\u{A0}").into_bytes(),
        text.replace('\n', " \t\n\u{C}\n").into_bytes(),
        format!("\u{FEFF}{}\u{1A}", text.trim_end()).into_bytes(),
        typeset.into_bytes(),
        utf16,
    ];
    for saved in saved {
        assert_eq!(Run::of(saved).bytes(), expected);
    }
}

#[test]
fn a_string_keeps_the_bytes_of_a_file_that_is_not_unicode() {
    assert_eq!(
        Run::of(b"a\xF1o: db \"\xA3\x93\x90\",a\xF1o".to_vec()).bytes(),
        [0xA3, 0x93, 0x90, 0]
    );
}
