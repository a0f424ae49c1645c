//! Finds the listings among a page's rows.

use super::machine::{is_valid, starts_with_command};
use super::sketch::{Segment, segments};
use super::wrap;
use crate::error::LAST_LINE;
use std::ops::Range;

/// A row of the page that starts with a line number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start<'a> {
    pub row: usize,
    pub number: u16,
    pub body: &'a str,
}

/// The rows at which each listing's lines start.
pub(super) fn listings<'a>(rows: &[&'a str]) -> Vec<Vec<Start<'a>>> {
    let mut listings: Vec<Vec<Start>> = Vec::new();
    for start in (0..rows.len()).filter_map(|row| numbered(rows, row)).filter(is_basic) {
        let Some(listing) = listings.last_mut() else {
            listings.push(vec![start]);
            continue;
        };
        let last = listing[listing.len() - 1];
        let adjacent = start.row == last.row + 1;
        if start.number > last.number {
            listing.extend(misprints(rows, last, start));
        } else if adjacent && ends_in_string(last.body) {
            continue;
        } else if !adjacent || start.number <= listing[0].number && start.number < last.number {
            listings.push(vec![start]);
            continue;
        }
        listing.push(start);
    }
    for listing in &mut listings {
        add_misprinted_ends(rows, listing);
    }
    listings
}

/// Takes the `>` of a quoted message off every row, if that is where most of the BASIC is.
pub(super) fn unquoted<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    // A row that goes on with a line may start with a `>` of its own.
    let mut depth = usize::MAX;
    let unquote = |row: &&'a str| {
        let marks = &row[..row.len() - row.trim_start_matches(['>', ' ']).len()];
        if numbered(&[&row[marks.len()..]], 0).is_some_and(|start| is_basic(&start)) {
            depth = marks.matches('>').count();
        }
        let Some((last, _)) = marks.match_indices('>').take(depth).last() else { return *row };
        row[last + 1..].strip_prefix(' ').unwrap_or(&row[last + 1..])
    };
    let bare: Vec<_> = rows.iter().map(unquote).collect();
    let lines = |rows: &[&str]| {
        (0..rows.len()).filter_map(|row| numbered(rows, row)).filter(is_basic).count()
    };
    (bare != rows && lines(&bare) > 2 * lines(rows)).then_some(bare)
}

fn numbered<'a>(rows: &[&'a str], row: usize) -> Option<Start<'a>> {
    let text = rows.get(row)?.trim_start();
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse().ok().filter(|&number| number <= LAST_LINE)?;
    // The machine marks the current line of a listing.
    Some(Start { row, number, body: rest.strip_prefix('>').unwrap_or(rest).trim_start() })
}

/// `10 print x` is BASIC, but not `2 if you have a printer` or `1984 New games`.
fn is_basic(start: &Start) -> bool {
    let first = start.body.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
    let one_case = first == first.to_ascii_uppercase() || start.body.contains(['"', '=']);
    starts_with_command(start.body)
        && (one_case || is_valid(start.body) && !is_sentence(start.body))
}

/// Names may hold spaces, so `print the score` is valid too.
fn is_sentence(body: &str) -> bool {
    !has_remark(body)
        && body.split(' ').count() > 2
        && body.chars().all(|c| c.is_alphabetic() || c == ' ')
}

pub(super) fn has_remark(body: &str) -> bool {
    segments(body).any(|(segment, _)| segment == Segment::Remark)
}

pub(super) fn ends_in_string(body: &str) -> bool {
    let is_open = |text: &str| text.len() == 1 || !text.ends_with('"');
    segments(body).last().is_some_and(|(segment, text)| segment == Segment::Quoted && is_open(text))
}

/// A line with a mistyped command must be kept, so that the mistake is seen and not lost.
fn is_misprint(rows: &[&str], start: &Start, numbers: &Range<u16>) -> bool {
    if !numbers.contains(&start.number) {
        return false;
    }
    let row_above = start.row.checked_sub(1).map_or("", |row| rows[row]);
    let line_above = numbered(rows, start.row.wrapping_sub(1)).map(|above| above.body);
    if start.body.is_empty() {
        return line_above.is_some_and(is_valid) && !wrap::is_usual(row_above.chars().count());
    }
    let completes = |above| !is_valid(above) && is_valid(&format!("{above} {}", rows[start.row]));
    let is_infix =
        ["THEN", "TO ", "STEP", "AND", "OR "].iter().any(|word| start.body.starts_with(word));
    let is_wrapped = is_infix || ends_in_string(row_above) || line_above.is_some_and(completes);
    start.body.starts_with(|c: char| c.is_ascii_alphabetic() || c == '\\' || c == '?')
        && !is_wrapped
        && !is_sentence(start.body)
}

fn misprints<'a>(rows: &[&'a str], mut last: Start<'a>, next: Start) -> Vec<Start<'a>> {
    let mut found = Vec::new();
    for start in (last.row + 1..next.row).filter_map(|row| numbered(rows, row)) {
        if is_misprint(rows, &start, &(last.number + 1..next.number)) {
            found.push(start);
            last = start;
        }
    }
    found
}

fn add_misprinted_ends<'a>(rows: &[&'a str], listing: &mut Vec<Start<'a>>) {
    let beside = |row, numbers| {
        numbered(rows, row).filter(|start| {
            !start.body.is_empty() && !is_basic(start) && is_misprint(rows, start, &numbers)
        })
    };
    let mut before = Vec::new();
    let mut first = listing[0];
    while let Some(start) = beside(first.row.wrapping_sub(1), 0..first.number) {
        before.push(start);
        first = start;
    }
    listing.splice(0..0, before.into_iter().rev());
    while let Some(&last) = listing.last()
        && let Some(start) = beside(last.row + 1, last.number + 1..LAST_LINE + 1)
    {
        listing.push(start);
    }
}
