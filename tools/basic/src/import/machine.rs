//! Works out which machine a listing is for.

use super::sketch::{Segment, segments, words};
use crate::dialect::Dialect;
use crate::error::{Error, Fault, Wanted};
use crate::explain;
use crate::grammar::{Assigned, Context, Mark};
use crate::keyword::Class;
use crate::lex::{Form, Line};
use crate::names::Names;
use crate::notation::{Cell, Notation, Reader};
use zxforge_model::Computer;

/// What pages call each machine, without spaces or dashes.
const NAMES: [(Computer, &[&str]); 5] = [
    (Computer::Zx80, &["ZX80", "MICROACE", "4KROM"]),
    (Computer::Zx81, &["ZX81", "TS1000", "TS1500", "SINCLAIR1000", "SINCLAIR1500", "8KROM"]),
    (Computer::Ts2068, &["TS2068", "TC2068", "SINCLAIR2068", "TIMEX2068"]),
    (Computer::Zx48, &["SPECTRUM"]),
    (Computer::Zx128, &["SPECTRUM128", "128KSPECTRUM", "ZX128"]),
];

/// Why a machine would refuse a line, if it would.
pub(super) fn refusal(reader: Reader, assigned: &Assigned, body: &str) -> Option<Fault> {
    let names = Names::default();
    let context = Context::new(reader, &names, assigned);
    let cells = reader.cells(body);
    let fault = match context.lone_line(body, &cells) {
        Err(fault) => fault,
        Ok(_) if reader.dialect.syntax.leaves_text_to_devices => return None,
        // The ZX81 accepts `SAVE "A" LINE 1`, but that is not what its programs say.
        Ok(out) => *Error::Expected(Wanted::EndOfLine).about(out.ignored(Mark::START).next()?),
    };
    Some(explain::found(fault, reader.dialect, body, &cells))
}

/// Whether a dialect's grammar takes a line, whatever is in its strings and its remark.
fn fits(dialect: &'static Dialect, assigned: &Assigned, body: &str) -> bool {
    let skeleton: String = segments(&super::repair::remove_disk_slashes(body))
        .map(|(segment, text)| match segment {
            Segment::Code => text,
            Segment::Quoted if text.len() > 1 && text.ends_with('"') => "\"\"",
            Segment::Quoted => "\"",
            Segment::Remark => "",
        })
        .collect();
    let refusal = refusal(Reader::new(dialect, Some(Notation::Zmakebas)), assigned, &skeleton);
    refusal.is_none_or(|fault| matches!(fault.error, Error::Undefined { .. }))
}

/// Whether any machine takes a line.
pub(super) fn is_valid(body: &str) -> bool {
    let assigned = Assigned::of(super::sketch::reader(), [body]);
    Dialect::ALL.into_iter().any(|dialect| fits(dialect, &assigned, body))
}

pub(super) fn starts_with_command(body: &str) -> bool {
    let start = &body[..body.floor_char_boundary(16)];
    Dialect::ALL.into_iter().any(|dialect| {
        let cells = Reader::new(dialect, None).cells(start);
        let keyword = Line::new(dialect, Form::Source, start, &cells).input().keyword();
        keyword.is_some_and(|(word, _)| word.class() == Class::Command)
    })
}

/// The machine that takes most lines, or else that the page names, and whether it is the only one.
/// Failing that, the listing's style decides.
pub(super) fn recognise(bodies: &[&str], prose: &[&str]) -> (Computer, bool) {
    let assigned = Assigned::of(super::sketch::reader(), bodies.iter().copied());
    let merits = NAMES.map(|(model, names)| {
        let taken = bodies.iter().filter(|body| fits(Dialect::of(model), &assigned, body)).count();
        (model, (taken, prose.iter().map(|row| mentions(row, names)).sum::<usize>()))
    });
    // The 128K takes what the 48K does, so it is a candidate only if something speaks for it.
    let [.., (_, zx48), (_, zx128)] = merits;
    let needs_128 = zx128.0 > zx48.0 || zx128.0 == zx48.0 && zx128.1 > 0;
    let passed_over = if needs_128 { Computer::Zx48 } else { Computer::Zx128 };
    let merits: Vec<_> = merits.into_iter().filter(|&(it, _)| it != passed_over).collect();
    let likely = by_style(bodies);
    let best = merits.iter().copied().max_by_key(|&(model, merit)| (merit, model == likely));
    let (model, merit) = best.expect("there are machines");
    (model, merits.iter().filter(|&&(_, other)| other == merit).count() == 1)
}

fn mentions(row: &str, names: &[&str]) -> usize {
    let row = row.replace([' ', '-', '/'], "").to_ascii_uppercase();
    let weight = if row.starts_with("PLATFORM") || row.starts_with("MACHINE:") { 100 } else { 1 };
    weight * names.iter().map(|name| row.matches(name).count()).sum::<usize>()
}

/// The ZX81 alone spells `GOTO` as one word, and has no lower case.
fn by_style(bodies: &[&str]) -> Computer {
    let all = || bodies.iter().flat_map(|body| segments(body));
    let mut code =
        all().filter(|&(segment, _)| segment == Segment::Code).flat_map(|(_, text)| words(text));
    let zx81 = code.any(|word| ["GOTO", "GOSUB", "RAND", "CONT"].contains(&word));
    if zx81 && !all().any(|(_, text)| text.contains(char::is_lowercase)) {
        Computer::Zx81
    } else {
        Computer::Zx48
    }
}

/// The notation that the lines are plainly in, if it is not the default.
pub(super) fn notation(bodies: &[&str], dialect: &'static Dialect) -> Option<Notation> {
    let reader = Reader::new(dialect, None);
    bodies.iter().find_map(|body| {
        // A `#` may as well be a space.
        let body = body.replace("\\##", "%").replace('#', " ");
        reader.cells(&body).iter().find_map(Cell::foreign)
    })
}
