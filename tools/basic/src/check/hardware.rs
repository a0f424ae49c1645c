//! What is sound BASIC, but meets a quirk of a machine with more memory than its ROM was made for.

use super::Surroundings;
use crate::syntax::{StoredLine, TokenKind, Tree};
use crate::warning::Warning;
use zxforge_source::Diagnostic;

/// The bytes in a ZX81's full screen.
const SCREEN_SIZE: usize = 793;
/// Its CPU runs the screen with the top bit of the address set, and so must not come to the end of
/// either half of memory. In the top 16K, it finds the RAM from 16K instead.
const HALF: usize = 0x8000;
const TOP_QUARTER: usize = 0xC000;

/// That a ZX81's screen, which follows the program, is where it cannot be shown.
pub(super) fn lost_screen(tree: &Tree, surroundings: &Surroundings) -> Option<Diagnostic> {
    let dialect = surroundings.dialect_of(tree);
    let start = usize::from(dialect.origin) + surroundings.length_of(tree);
    let end = start + SCREEN_SIZE;
    let warning = if dialect.room.screen == 0 || surroundings.ram_of(tree) <= 16 {
        return None;
    } else if start < HALF && end > HALF {
        Warning::ScreenAcrossHalf { short_by: HALF - start }
    } else if end > TOP_QUARTER {
        Warning::ScreenTooHigh { over_by: end - TOP_QUARTER }
    } else {
        return None;
    };
    Some(warning.at_any(tree.lines().last().and_then(StoredLine::span)))
}

/// The strings with a UDG whose code is a keyword's on the 128K.
pub(super) fn lost_udgs(tree: &Tree, surroundings: &Surroundings) -> Vec<Diagnostic> {
    const FIRST_UDG: u8 = 0x90;
    const UDGS: u8 = 21;
    let dialect = surroundings.dialect_of(tree);
    let tokens = tree.lines().flat_map(StoredLine::body_tokens);
    let strings = tokens.filter(|token| matches!(token.kind(), TokenKind::Text { .. }));
    let warnings = strings.filter_map(|string| {
        let lost = string.bytes().iter().find_map(|&code| {
            let index = code.checked_sub(FIRST_UDG).filter(|&index| index < UDGS)?;
            Some(Warning::LostUdg(char::from(b'A' + index), dialect.keyword(code)?.spelling()))
        });
        Some(lost?.at_any(string.span()))
    });
    if dialect.characters.has_all_udgs { Vec::new() } else { warnings.collect() }
}
