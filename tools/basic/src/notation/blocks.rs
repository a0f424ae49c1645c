//! Block graphics drawn in two characters, the left column and then the right.

use zxforge_model::Charset;

/// A column: empty, top, bottom or both.
const COLUMNS: [u8; 4] = *b" '.:";

/// The blocks, by left column and then right.
const BLOCKS: [[char; 4]; 4] =
    [[' ', '▝', '▗', '▐'], ['▘', '▀', '▚', '▜'], ['▖', '▞', '▄', '▟'], ['▌', '▛', '▙', '█']];

/// The greys of the ZX80 and ZX81, as zmakebas and zxtext2p write them.
const GREYS: [(char, [&str; 2]); 6] = [
    ('▒', ["!:", "##"]),
    ('🮏', ["!.", ",,"]),
    ('🮎', ["!'", "~~"]),
    ('🮐', ["|:", "@@"]),
    ('🮑', ["|.", ";;"]),
    ('🮒', ["|'", "!!"]),
];

/// The Spectrum has an empty block as well as a space.
const EMPTY_BLOCK: u8 = 128;

/// The block that `text` starts by drawing.
pub(super) fn block(text: &str, charset: Charset) -> Option<u8> {
    let column = |at: usize| COLUMNS.iter().position(|c| Some(c) == text.as_bytes().get(at));
    match BLOCKS[column(0)?][column(1)?] {
        ' ' if charset == Charset::Spectrum => Some(EMPTY_BLOCK),
        block => charset.to_code(block),
    }
}

pub(super) fn zmakebas_grey(text: &str, charset: Charset) -> Option<u8> {
    grey(text, 0, charset)
}

pub(super) fn zxtext2p_grey(text: &str, charset: Charset) -> Option<u8> {
    grey(text, 1, charset)
}

fn grey(text: &str, notation: usize, charset: Charset) -> Option<u8> {
    let (grey, _) = GREYS.iter().find(|(_, drawings)| text.starts_with(drawings[notation]))?;
    charset.to_code(*grey)
}

/// How zmakebas draws a block or a grey.
pub(crate) fn drawing(code: u8, charset: Charset) -> Option<String> {
    let empty = charset == Charset::Spectrum && code == EMPTY_BLOCK;
    let c = if empty { ' ' } else { charset.to_char(code)? };
    if let Some((_, [drawing, _])) = GREYS.iter().find(|&&(grey, _)| grey == c) {
        return Some((*drawing).into());
    }
    let at = BLOCKS.as_flattened().iter().position(|&block| block == c)?;
    Some([COLUMNS[at / 4], COLUMNS[at % 4]].map(char::from).iter().collect())
}
