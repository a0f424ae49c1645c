//! Gives each line its number, and each label its value.

use super::{Entry, Outline};
use crate::error::{Error, LAST_LINE};
use crate::warning::Warning;
use zxforge_source::{Diagnostic, Span};

// As in zmakebas.
const FIRST: u32 = 10;
const STEP: u32 = 2;

/// The number of each entry: its own for a line, and the next line's for a label.
pub(crate) fn number(outline: &Outline, diagnostics: &mut Vec<Diagnostic>) -> Vec<u16> {
    let automatic = numbers_are_optional(outline);
    let highest = if outline.lines_unchecked { u16::MAX } else { LAST_LINE };
    let (mut next, mut step) = (FIRST, STEP);
    let mut previous: Option<(u16, Span)> = None;
    let mut numbers = Vec::with_capacity(outline.entries.len());
    for (index, entry) in outline.entries.iter().enumerate() {
        let Entry::Line { number: stated, span, .. } = entry else { continue };
        let (number, span) = stated.map_or((next, *span), |stated| (stated.number, stated.span));
        let valid = u16::try_from(number).ok().filter(|&number| number <= highest);
        numbers.resize(index + 1, valid.unwrap_or(highest));
        if stated.is_none() && !automatic {
            diagnostics.push(Error::MissingNumber.at(span));
            continue;
        }
        match (valid, previous) {
            // Once automatic numbers have run out, one error is enough.
            (None, None) if stated.is_none() && index > 0 => {}
            (None, _) => diagnostics.push(Error::LineNumberTooHigh(highest).at(span)),
            (Some(this), Some((last, place))) if this <= last && !outline.lines_unchecked => {
                let error = if this == last {
                    Error::DuplicateLine(this, place)
                } else {
                    Error::OutOfOrder(this, last, Some(place))
                };
                diagnostics.push(error.at(span));
            }
            _ => {}
        }
        previous = valid.map(|number| (number, span));
        step = stated.and_then(|stated| stated.step).unwrap_or(step);
        next = number.saturating_add(step);
    }
    numbers.resize(outline.entries.len(), next.min(highest.into()) as u16);
    numbers
}

/// The number of the line after each `#pace`, and its rate.
pub(crate) fn paced_lines(
    outline: &Outline,
    numbers: &[u16],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<(u16, f64)> {
    let mut paced = Vec::new();
    for (index, pace) in outline.paces.iter().enumerate() {
        let next = outline.paces.get(index + 1).map_or(outline.entries.len(), |next| next.place);
        match (pace.place..next).find(|&at| matches!(outline.entries[at], Entry::Line { .. })) {
            Some(line) => paced.push((numbers[line], pace.rate)),
            None => diagnostics.push(Warning::IdlePace.at(pace.span)),
        }
    }
    paced
}

/// In a listing that numbers its lines, one without a number is the wrapped end of another.
fn numbers_are_optional(outline: &Outline) -> bool {
    let (mut numbered, mut unnumbered) = (0, 0);
    for entry in &outline.entries {
        match entry {
            Entry::Label(..) => return true,
            Entry::Line { number: Some(stated), .. } if stated.step.is_some() => return true,
            Entry::Line { number: Some(_), .. } => numbered += 1,
            Entry::Line { .. } if numbered == 0 => return true,
            Entry::Line { .. } => unnumbered += 1,
            Entry::Bytes(_) => {}
        }
    }
    unnumbered > numbered || !outline.constants.is_empty()
}
