//! Takes a listing out of a web page.

mod find;
mod html;
mod join;
mod machine;
mod notice;
mod repair;
mod sketch;
mod wrap;

use crate::dialect::{Dialect, Escapes};
use crate::error::Error;
use crate::grammar::Assigned;
use crate::notation::Reader;
use crate::source::{declared_computer, is_blank};
use join::Joined;
use notice::{Notice, Repair};
use std::fmt::Write;
use zxforge_model::{Computer, Model};
use zxforge_source::{Diagnostic, plain_char};

/// How to read a page.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImportOptions {
    /// The machine, if it is not to be recognised.
    pub model: Option<Model>,
    /// Which of the page's listings, counting from 1. Without it, the longest.
    pub listing: Option<usize>,
    /// Reads `#` in strings as a space.
    pub hash_spaces: bool,
    /// Reads `a` to `u` in the strings of `PRINT` statements as UDGs.
    pub print_udgs: bool,
}

/// A listing, ready to be tokenized.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The source.
    pub text: String,
    /// Its machine.
    pub model: Model,
    /// A note for each change, and warnings of what still needs attention.
    pub diagnostics: Vec<Diagnostic>,
}

/// Finds the listing in the text of a page, and mends what publishing did to it.
pub fn import(page: &str, options: ImportOptions) -> Result<Imported, Box<Diagnostic>> {
    import_for(options.model.map(Computer::from), page, options)
}

/// The same, for a machine that takes the place of [`ImportOptions::model`].
pub fn import_for(
    computer: Option<Computer>,
    page: &str,
    options: ImportOptions,
) -> Result<Imported, Box<Diagnostic>> {
    let text = html::plain_text(page);
    let plain: String =
        text.chars().filter(|&c| c.is_whitespace() || !is_blank(c)).map(plain_char).collect();
    let pasted: Vec<_> = plain.lines().collect();
    let mut notes = Vec::new();
    let unquoted = find::unquoted(&pasted);
    notes.extend(unquoted.is_some().then_some(Notice::Unquoted));
    let rows = unquoted.unwrap_or_else(|| pasted.clone());
    let listings = find::listings(&rows);
    let listing = &listings[choose(&listings, options.listing, &mut notes)?];
    let (rows, listing) = wrap::unpadded(&rows, listing).unwrap_or((rows, listing.clone()));
    let cut = wrap::Cut::of(&rows, &listing);
    notes.extend(cut.map(|cut| Notice::Cut(cut.width - cut.margin)));
    let mut lines = join::join(&rows, &listing, cut);

    let mut is_used = vec![false; rows.len()];
    lines.iter().flat_map(|line| &line.rows).for_each(|&row| is_used[row] = true);
    let dropped: Vec<_> =
        (0..rows.len()).filter(|&row| !is_used[row] && !rows[row].trim().is_empty()).collect();
    report_layout(&lines, &dropped, &rows, &mut notes);
    let typeset: Vec<_> = text.lines().collect();
    if lines.iter().flat_map(|line| &line.rows).any(|&row| typeset.get(row) != Some(&pasted[row])) {
        notes.push(Notice::Straightened);
    }

    let prose: Vec<_> = dropped.iter().map(|&row| rows[row]).collect();
    let computer = computer.unwrap_or_else(|| recognise(&lines, &prose, &mut notes));
    mend(&mut lines, computer, options, &mut notes);
    let plain = source(&lines, computer, &mut notes);
    let text = repair::escape_controls(&plain);
    notes.extend((text != plain).then_some(Notice::ControlCodes));
    Ok(Imported {
        text,
        model: computer.model(),
        diagnostics: notes.into_iter().map(Into::into).collect(),
    })
}

/// The model of what [`guess_computer`] gives.
pub fn guess_machine(text: &str) -> Model {
    guess_computer(text).model()
}

/// The machine that a source names, or else the one whose grammar suits it best.
pub fn guess_computer(text: &str) -> Computer {
    fn body(line: &str) -> &str {
        let line = line.trim_start_matches(|c: char| is_blank(c) || c.is_ascii_digit());
        line.strip_prefix('@').and_then(|rest| rest.split_once(':')).map_or(line, |(_, body)| body)
    }
    declared_computer(text).unwrap_or_else(|| {
        let (comments, code): (Vec<_>, Vec<_>) =
            text.lines().map(body).partition(|line| line.starts_with('#'));
        machine::recognise(&code, &comments).0
    })
}

fn choose(
    listings: &[Vec<find::Start>],
    wanted: Option<usize>,
    notes: &mut Vec<Notice>,
) -> Result<usize, Box<Diagnostic>> {
    let found = listings.len();
    let longest = (0..found).rev().max_by_key(|&at| listings[at].len());
    let chosen = match (wanted, longest) {
        (_, None) => return Err(Error::NoListing.nowhere().into()),
        (None, Some(longest)) => longest,
        (Some(wanted), _) if (1..=found).contains(&wanted) => wanted - 1,
        (Some(wanted), _) => return Err(Error::NoSuchListing { wanted, found }.nowhere().into()),
    };
    for (at, other) in
        listings.iter().enumerate().filter(|&(at, _)| at != chosen && wanted.is_none())
    {
        notes.push(Notice::OtherListing {
            length: other.len(),
            row: other[0].row + 1,
            place: at + 1,
        });
    }
    Ok(chosen)
}

fn recognise(lines: &[Joined], prose: &[&str], notes: &mut Vec<Notice>) -> Computer {
    let (model, certain) = machine::recognise(&bodies(lines), prose);
    notes.push(if certain { Notice::Machine(model) } else { Notice::GuessedMachine(model) });
    model
}

fn report_layout(lines: &[Joined], dropped: &[usize], rows: &[&str], notes: &mut Vec<Notice>) {
    let listing = lines[0].rows[0]..lines[lines.len() - 1].rows[0];
    let (inside, outside): (Vec<usize>, Vec<_>) =
        dropped.iter().partition(|row| listing.contains(row));
    if !outside.is_empty() {
        notes.push(Notice::DroppedProse { kept: lines.len(), dropped: outside.len() });
    }
    for row in inside {
        let text = rows[row].trim();
        let start = text[..text.floor_char_boundary(50)].into();
        notes.push(Notice::DroppedRow { row: row + 1, start });
    }
    for line in lines.iter().filter(|line| line.rows.len() > 1) {
        notes.push(Notice::Joined { line: line.number, rows: line.rows.len() });
        for &(row, spaces) in &line.guesses {
            let text = rows[row].trim();
            let before = text[..text.floor_char_boundary(20)].into();
            notes.push(Notice::GuessedSpaces { line: line.number, spaces, before });
        }
    }
}

fn mend(lines: &mut [Joined], computer: Computer, options: ImportOptions, notes: &mut Vec<Notice>) {
    let dialect = Dialect::of(computer);
    let has_hash = dialect.encode(b'#').is_some();
    let has_udgs = dialect.characters.escapes == Escapes::Spectrum
        && machine::notation(&bodies(lines), dialect).is_none();
    if !options.hash_spaces && repair::hashes_look_like_spaces(&bodies(lines), has_hash) {
        notes.push(Notice::Hashes);
    }
    if !options.print_udgs && has_udgs && repair::letters_look_like_udgs(&bodies(lines)) {
        notes.push(Notice::Udgs);
    }
    if options.print_udgs && !has_udgs {
        notes.push(Notice::NoUdgs);
    }
    let repairs = [
        (true, repair::remove_disk_slashes as fn(&str) -> String, Repair::DiskSlash),
        (true, repair::convert_comment, Repair::Comment),
        (options.hash_spaces, repair::hashes_to_spaces, Repair::Hashes),
        (options.print_udgs && has_udgs, repair::letters_to_udgs, Repair::Udgs),
    ];
    for (_, repair, what) in repairs.into_iter().filter(|&(wanted, ..)| wanted) {
        for line in &mut *lines {
            let mended = repair(&line.body);
            if mended != line.body {
                notes.push(Notice::Repaired(line.number, what));
                line.body = mended;
            }
        }
    }
}

/// The lines as a source file, with a warning for each that will not tokenize.
fn source(lines: &[Joined], computer: Computer, notes: &mut Vec<Notice>) -> String {
    let mut text = format!("#machine {}\n", computer.id());
    let dialect = Dialect::of(computer);
    let notation = machine::notation(&bodies(lines), dialect);
    if let Some(notation) = notation {
        notes.push(Notice::Notation(notation));
        let _ = writeln!(text, "#notation {notation}");
    }
    let assigned = Assigned::of(sketch::reader(), bodies(lines));
    let mut previous = None;
    for Joined { number, body, .. } in lines {
        let _ = writeln!(text, "{number} {body}");
        let refusal = machine::refusal(Reader::new(dialect, notation), &assigned, body)
            .map(|fault| fault.error);
        let disorder = previous
            .replace(*number)
            .filter(|last| last >= number)
            .map(|last| Error::OutOfOrder(*number, last, None));
        if let Some(error) = refusal.or(disorder) {
            notes.push(Notice::NeedsMending(*number, error));
        }
    }
    text
}

fn bodies(lines: &[Joined]) -> Vec<&str> {
    lines.iter().map(|line| &*line.body).collect()
}
