//! Puts wrapped lines together again.

use super::find::{Start, ends_in_string, has_remark};
use super::machine::{is_valid, starts_with_command};
use super::sketch::{Segment, segments, words};
use super::wrap::{Cut, is_blank};
use crate::dialect::Dialect;

/// More rows than this after a line are not part of it.
const MOST_ROWS: usize = 40;

/// A line of the listing.
#[derive(Clone, Debug)]
pub(super) struct Joined {
    pub number: u16,
    pub body: String,
    /// The rows of the page that it was made from.
    pub rows: Vec<usize>,
    /// For each join inside a string that is in doubt, the row that follows it and the spaces that
    /// were put before that.
    pub guesses: Vec<(usize, usize)>,
}

pub(super) fn join(rows: &[&str], listing: &[Start], cut: Option<Cut>) -> Vec<Joined> {
    let ends = listing.iter().skip(1).map(|next| Some(next.row)).chain([None]);
    listing.iter().zip(ends).map(|(&start, next)| Wrapped { rows, start, cut }.join(next)).collect()
}

struct Wrapped<'a> {
    rows: &'a [&'a str],
    start: Start<'a>,
    cut: Option<Cut>,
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
            guesses: Vec::new(),
        };
        let mut whole = joined.clone();
        for (count, &row) in candidates.iter().enumerate() {
            let complete = is_valid(&joined.body);
            if complete {
                best = Some(joined.clone());
            }
            // Beyond the listing's own rows, prose could pass for a remark or the rest of a name.
            let is_inside = if count < touching && self.is_cut_after(row - 1) {
                true
            } else if has_remark(&joined.body) {
                enclosed || next.is_some() && count < touching
            } else if is_heading(self.rows[row])
                && complete
                && !self.cut.is_some_and(|it| it.is_screen)
            {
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

    /// Whether a row is as long as any can be.
    fn is_cut_after(&self, row: usize) -> bool {
        self.cut.is_some_and(|cut| cut.used(self.rows, self.start, row) == cut.width)
    }

    fn append(&self, joined: &mut Joined, row: usize) {
        let (above, text) = (joined.rows[joined.rows.len() - 1], self.rows[row]);
        joined.rows.push(row);
        let body = &mut joined.body;
        if (body.len() - body.trim_end_matches('\\').len()) % 2 == 1 && !self.is_cut_after(above) {
            body.pop();
            return *body += text;
        }
        let in_string = ends_in_string(body);
        let used = self.cut.map(|cut| (cut, cut.used(self.rows, self.start, above)));
        let (spaces, text, is_certain) = match used {
            Some((cut, used))
                if cut.is_screen || cut.is_full(used) || in_string && cut.is_certain =>
            {
                let text = text.strip_prefix(&" ".repeat(cut.margin)).unwrap_or(text);
                // If the line was broken at a space after all, a keyword needs that space.
                let needs_space = !cut.is_certain && !in_string && joins_keyword(body, text);
                (cut.width.saturating_sub(used).max(needs_space.into()), text, cut.is_certain)
            }
            _ => {
                let text = text.trim_start();
                let is_valid_with = |gap| is_valid(&format!("{body}{gap}{text}"));
                let splits_a_word = !in_string && !is_valid_with(" ") && is_valid_with("");
                (usize::from(!body.ends_with(' ') && !splits_a_word), text, false)
            }
        };
        joined.guesses.extend((in_string && !is_certain).then_some((row, spaces)));
        body.extend(std::iter::repeat_n(' ', spaces));
        *body += text;
    }
}

fn is_keyword(word: &str) -> bool {
    Dialect::FULLEST.keywords().any(|(_, known)| known.spelling().eq_ignore_ascii_case(word))
}

/// Whether joining two rows would run a keyword into a word, and not make one.
fn joins_keyword(above: &str, below: &str) -> bool {
    let is_no_letter = |c: char| !c.is_ascii_alphabetic();
    let (last, first) = (above.rsplit(is_no_letter).next(), below.split(is_no_letter).next());
    let (Some(last), Some(first)) = (last, first) else { return false };
    let are_words = !last.is_empty() && !first.is_empty();
    are_words && (is_keyword(last) || is_keyword(first)) && !is_keyword(&format!("{last}{first}"))
}

/// Whether `row` is like `PAGE 2` or a magazine's title, which the ROM would take for a name.
fn is_heading(row: &str) -> bool {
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
