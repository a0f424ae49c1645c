//! Text that is stored without a check: each word that spells a keyword becomes one.

use super::input::{Input, Parsed};
use super::{Kind, literal, text};
use crate::notation::Key;
use crate::scan;
use crate::word::Word;

/// What follows `\{UNCHECKED}`. Numbers still get their hidden values.
pub(super) fn rest_of_line(start: Input) -> Parsed {
    let mut input = skip_spaces(start);
    while !input.cells.is_empty() {
        input = match (input.key(), input.keyword()) {
            (Some(Key::Typed(_)), Some((word @ (Word::Rem | Word::Bin), _))) => {
                let rest = piece(input)?.0;
                if word == Word::Rem { text::remark(rest) } else { literal::binary(rest) }?.0
            }
            (Some(Key::Typed(b'@')), _) if literal::named(input).is_some() => {
                literal::reference(input)?.0
            }
            (Some(Key::Typed(b'0'..=b'9' | b'.')), _)
                if let Ok((rest, ())) = literal::decimal(input) =>
            {
                rest
            }
            _ => piece(input)?.0,
        };
        input = skip_spaces(input.within_limit()?.0);
    }
    Ok((input.mark(start, Kind::Unchecked), ()))
}

/// The rest of a statement that the ROM steps over, adding no hidden numbers.
pub(super) fn ignored(input: Input) -> Parsed {
    let start = input.skip_blanks();
    let mut input = start;
    while !input.at_end() {
        let rest = piece(input)?.0.within_limit()?.0;
        input = match input.keyword() {
            Some((Word::Rem, _)) if !input.dialect().is_spectrum() => text::remark(rest)?.0,
            _ => rest.skip_blanks(),
        };
    }
    Ok((if start.at_end() { input } else { input.mark(start, Kind::Ignored) }, ()))
}

/// A string, a keyword, a word or a character.
fn piece(input: Input) -> Parsed {
    let rest = match (input.key(), input.keyword()) {
        (Some(Key::Hidden(value)), _) => literal::store_hidden(input.advance(1), value),
        (Some(Key::Code(_)), _) => input.copy(input.word_length().max(1)),
        (_, Some((word, length))) => input.store(input.dialect().code(word)).advance(length),
        (Some(Key::Typed(b'"')), _) => text::open_string(input)?.0,
        (Some(Key::Typed(c)), _) if c.is_ascii_alphabetic() => {
            input.copy(input.word_length()).mark(input, Kind::Mention)
        }
        (Some(Key::Typed(c)), _) if input.dialect().encode(c).is_some() => input.copy(1),
        _ => return Err(input.unusable()),
    };
    Ok((rest, ()))
}

fn skip_spaces(input: Input) -> Input {
    input.advance(scan::spaces(input.cells))
}
