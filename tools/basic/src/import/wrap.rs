//! Works out how a listing's long lines were broken into rows.

use super::find::Start;

/// The width of the screen and of the printer.
const SCREEN: usize = 32;

/// The widths of screens, printers and mail.
const USUAL: [usize; 13] = [SCREEN, 40, 42, 51, 60, 64, 70, 72, 76, 78, 79, 80, 132];

/// A row that was cut among spaces may have lost so many from its end, and still pass for full.
const SLACK: usize = 3;

/// So many full rows are no accident.
const PROOF: usize = 4;

/// Rows that were cut at a fixed width, even inside a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub width: usize,
    /// The spaces that the page puts before every row.
    pub margin: usize,
    /// The machine gives four columns to a line's number and one to a space, whatever the page does.
    pub is_screen: bool,
    pub is_certain: bool,
}

impl Cut {
    /// There is none if lines were broken between words, or not at all.
    pub fn of(rows: &[&str], listing: &[Start]) -> Option<Self> {
        Self::at_screen_edge(rows, listing).or_else(|| Self::at_any_width(rows, listing))
    }

    /// The columns that `row` has filled, in the line that begins at `start`.
    pub fn used(self, rows: &[&str], start: Start, row: usize) -> usize {
        if self.is_screen && row == start.row { on_screen(start) } else { width(rows[row]) }
    }

    pub fn is_full(self, used: usize) -> bool {
        used + SLACK >= self.width
    }

    fn at_screen_edge(rows: &[&str], listing: &[Start]) -> Option<Self> {
        let runs_on =
            |pair: &&[Start]| pair[1].row > pair[0].row + 1 && !is_blank(rows[pair[0].row + 1]);
        let widths: Vec<_> =
            listing.windows(2).filter(runs_on).map(|it| on_screen(it[0])).collect();
        let full = widths.iter().filter(|&&width| width == SCREEN).count();
        let is_even = widths.iter().all(|width| (SCREEN - SLACK..=SCREEN).contains(width));
        let cut = Self { width: SCREEN, margin: 0, is_screen: true, is_certain: full >= PROOF };
        (full > 0 && is_even).then_some(cut)
    }

    fn at_any_width(rows: &[&str], listing: &[Start]) -> Option<Self> {
        let widest = listing.iter().map(|start| width(rows[start.row])).max()?;
        // The rows that another follows. After the last line, that may be prose.
        let mut broken = Vec::new();
        for (at, start) in listing.iter().enumerate() {
            let next = listing.get(at + 1).map(|next| next.row);
            let runs_on = |&row: &usize| {
                !is_blank(rows[row + 1]) && (next.is_some() || width(rows[row]) == widest)
            };
            broken.extend((start.row..next.unwrap_or(rows.len()) - 1).take_while(runs_on));
        }
        let all = listing.iter().map(|start| start.row).chain(broken.iter().map(|row| row + 1));
        let margin = all.map(|row| rows[row].bytes().take_while(|&c| c == b' ').count()).min()?;

        let full = broken.iter().filter(|&&row| width(rows[row]) == widest).count();
        let is_even = broken
            .iter()
            .all(|&row| (widest.saturating_sub(SLACK)..=widest).contains(&width(rows[row])));
        // Breaking between words leaves about one row in five full.
        let is_most = 3 * full >= 2 * broken.len() || is_even && 2 * full >= broken.len();
        let is_likely = is_most && (full > 1 || is_usual(widest) || is_usual(widest - margin));
        // One short row shows that words may have been kept whole.
        let is_certain = is_most && is_even && full >= PROOF;
        let cut = Self { width: widest, margin, is_screen: false, is_certain };
        (full > 0 && is_likely && widest >= SCREEN).then_some(cut)
    }
}

/// The page without the blanks that it has put after every row, if they hide a cut.
pub(super) fn unpadded<'a>(
    rows: &[&'a str],
    listing: &[Start<'a>],
) -> Option<(Vec<&'a str>, Vec<Start<'a>>)> {
    if !listing.iter().all(|start| rows[start.row].ends_with([' ', '\t'])) {
        return None;
    }
    let rows: Vec<_> = rows.iter().map(|row| row.trim_end()).collect();
    let listing: Vec<_> =
        listing.iter().map(|it| Start { body: it.body.trim_end(), ..*it }).collect();
    Cut::of(&rows, &listing).is_some().then_some((rows, listing))
}

pub(super) fn is_usual(width: usize) -> bool {
    USUAL.contains(&width)
}

pub(super) fn is_blank(row: &str) -> bool {
    row.trim().is_empty()
}

fn width(row: &str) -> usize {
    row.chars().count()
}

fn on_screen(start: Start) -> usize {
    5 + width(start.body)
}
