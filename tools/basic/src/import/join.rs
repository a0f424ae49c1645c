//! Puts wrapped lines together again.

use super::find::{Start, ends_in_string, has_remark};
use super::machine::{is_valid, starts_with_command};
use super::sketch::{Segment, segments, words};
use crate::dialect::Dialect;
use zxforge_model::Model;

/// The width of the screen and of the printer, which break a line even inside a word.
pub(super) const SCREEN_WIDTH: usize = 32;

/// More rows than this after a line are not part of it.
const MOST_ROWS: usize = 40;

/// A line of the listing.
#[derive(Clone, Debug)]
pub(super) struct Joined {
    pub number: u16,
    pub body: String,
    /// The rows of the page that it was made from.
    pub rows: Vec<usize>,
}

pub(super) fn join(rows: &[&str], listing: &[Start]) -> Vec<Joined> {
    let ends = listing.iter().skip(1).map(|next| Some(next.row)).chain([None]);
    let screen = is_screen_copy(rows, listing);
    listing
        .iter()
        .zip(ends)
        .map(|(&start, next)| Wrapped { rows, start, screen }.join(next))
        .collect()
}

/// Whether every line that runs on was cut at the edge of the screen.
fn is_screen_copy(rows: &[&str], listing: &[Start]) -> bool {
    let runs_on =
        |pair: &&[Start]| pair[1].row > pair[0].row + 1 && !is_blank(rows[pair[0].row + 1]);
    let widths: Vec<_> = listing.windows(2).filter(runs_on).map(|pair| width(pair[0])).collect();
    widths.contains(&SCREEN_WIDTH)
        && widths.iter().all(|width| (SCREEN_WIDTH - 3..=SCREEN_WIDTH).contains(width))
}

/// The machine gives four columns to a line's number, and then a space.
fn width(start: Start) -> usize {
    5 + start.body.chars().count()
}

fn is_blank(row: &str) -> bool {
    row.trim().is_empty()
}

struct Wrapped<'a> {
    rows: &'a [&'a str],
    start: Start<'a>,
    screen: bool,
}

impl Wrapped<'_> {
    /// Takes as many of the rows before the `next` line as the grammar allows.
    fn join(&self, next: Option<usize>) -> Joined {
        let below = self.start.row + 1..next.unwrap_or(self.rows.len());
        let touching = below.clone().take_while(|&row| !is_blank(self.rows[row])).count();
        let enclosed = next.is_some() && touching == below.len();
        let candidates: Vec<_> =
            below.filter(|&row| !is_blank(self.rows[row])).take(MOST_ROWS).collect();

        let mut best = None;
        let mut joined = Joined {
            number: self.start.number,
            body: self.start.body.into(),
            rows: vec![self.start.row],
        };
        let mut whole = joined.clone();
        for (count, &row) in candidates.iter().enumerate() {
            let complete = is_valid(&joined.body);
            if complete {
                best = Some(joined.clone());
            }
            // Beyond the listing's own rows, prose could pass for a remark or the rest of a name.
            let is_inside = if has_remark(&joined.body) {
                enclosed || next.is_some() && count < touching
            } else if is_heading(self.rows[row]) && complete && !self.screen {
                break;
            } else {
                enclosed
            };
            if complete && !is_inside && !continues(&joined.body, self.rows[row], count < touching)
            {
                break;
            }
            self.append(&mut joined, row);
            if count < touching && next.is_some() {
                whole = joined.clone();
            }
        }
        // A line that is wrong however it is joined keeps its rows, for its owner to mend.
        if joined.rows.len() == 1 || is_valid(&joined.body) {
            joined
        } else {
            best.unwrap_or(whole)
        }
    }

    fn append(&self, joined: &mut Joined, row: usize) {
        let (above, text) = (joined.rows[joined.rows.len() - 1], self.rows[row]);
        joined.rows.push(row);
        let body = &mut joined.body;
        if (body.len() - body.trim_end_matches('\\').len()) % 2 == 1 {
            body.pop();
            *body += text;
        } else if self.screen {
            let used = if above == self.start.row {
                width(self.start)
            } else {
                self.rows[above].chars().count()
            };
            *body += &" ".repeat(SCREEN_WIDTH.saturating_sub(used));
            *body += text;
        } else {
            let gap = if body.ends_with(' ') { "" } else { " " };
            let [spaced, glued] = [gap, ""].map(|gap| format!("{body}{gap}{}", text.trim_start()));
            let splits_a_word = !ends_in_string(body) && !is_valid(&spaced) && is_valid(&glued);
            *body = if splits_a_word { glued } else { spaced };
        }
    }
}

/// Whether `row` is like `PAGE 2` or a magazine's title, which the ROM would take for a name.
fn is_heading(row: &str) -> bool {
    let dialect = Dialect::of(Model::Ts2068);
    let is_keyword = |word: &str| {
        dialect.keywords().any(|(_, known)| dialect.spelling(known).eq_ignore_ascii_case(word))
    };
    row.trim_start().starts_with(|c: char| c.is_ascii_alphabetic())
        && row.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ')
        && row.split_whitespace().count() > 1
        && !words(row).any(is_keyword)
}

/// Whether `row` looks like more of a line that is already complete.
fn continues(body: &str, row: &str, touching: bool) -> bool {
    let is_code = |(segment, text)| {
        segment != Segment::Code
            || words(text).all(|word| word.len() == 1 || word == word.to_ascii_uppercase())
    };
    let after_name = body.trim_end().ends_with(|c: char| c.is_ascii_alphanumeric());
    let lengthens_name = after_name
        && row.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ')
        && words(row).next().is_none_or(|word| !["AND", "OR", "STEP", "TO"].contains(&word));
    let operator = row.trim_start().starts_with([':', ';', ',', '+', '*', '/', '=']);
    let wants_statement = body.trim_end().ends_with(':') || body.trim_end().ends_with("THEN");
    let statement = wants_statement && starts_with_command(row.trim_start());
    !has_remark(body)
        && !lengthens_name
        && (operator || statement || touching && segments(row).all(is_code))
}
