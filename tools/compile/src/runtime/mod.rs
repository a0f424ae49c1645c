//! The run-time library: Z80 source in `z80/`, of which a program gets only what it uses.
//!
//! A blank line ends a *routine*, unless what follows defines no name of its own. A routine is
//! linked if linked code names any of its labels, so code may fall from one label into the next
//! only where there is no blank line between them. `if NAME`, `if !NAME`, `else` and `endif` are
//! decided here for each [`Feature`], so that a program's source shows only its own machine's code.

mod files;

use std::collections::{HashMap, HashSet};
use zxforge_model::Computer;

/// What the library can test with `if`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// The ZX81 or the TS1000.
    Zx81,
    Ts2068,
    /// Either Spectrum.
    Zx48,
    Zx128,
    /// The program has simple numeric variables.
    Numbers,
    /// It has strings or arrays.
    Descriptors,
    /// It has a NEXT that must look up its FOR.
    Loops,
    /// The ROM works out some of its expressions.
    Lends,
    /// It goes back to the interpreter's own loop.
    Interprets,
    OnErr,
}

impl Feature {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "ZX81" => Self::Zx81,
            "TS2068" => Self::Ts2068,
            "ZX48" => Self::Zx48,
            "ZX128" => Self::Zx128,
            "NUMBERS" => Self::Numbers,
            "DESCRIPTORS" => Self::Descriptors,
            "LOOPS" => Self::Loops,
            "LENDS" => Self::Lends,
            "INTERPRETS" => Self::Interprets,
            "ON_ERR" => Self::OnErr,
            _ => return None,
        })
    }

    /// Those that a machine has, whatever the program.
    pub fn of(computer: Computer) -> Vec<Self> {
        match computer {
            Computer::Ts2068 => vec![Self::Ts2068],
            Computer::Zx48 => vec![Self::Zx48],
            Computer::Zx128 => vec![Self::Zx48, Self::Zx128],
            _ => vec![Self::Zx81],
        }
    }
}

/// Lines that are linked together or not at all.
#[derive(Default)]
struct Routine {
    lines: Vec<&'static str>,
    labels: Vec<&'static str>,
    is_constant: bool,
}

/// What a program needs of the library.
pub(crate) struct Linked {
    /// Its `equ` lines.
    pub constants: String,
    pub code: String,
    /// The labels in that code, but for local ones.
    pub labels: Vec<&'static str>,
}

/// Finds every routine that `program` needs, directly or not.
pub(crate) fn link(program: &str, features: &[Feature]) -> Linked {
    let routines: Vec<Routine> =
        files::all().flat_map(|text| routines_in(&chosen_lines(text, features))).collect();
    let owners: HashMap<&str, usize> = (0..)
        .zip(&routines)
        .flat_map(|(index, routine)| routine.labels.iter().map(move |&label| (label, index)))
        .collect();
    let mut wanted: Vec<&str> = program.lines().flat_map(words).collect();
    let mut used = HashSet::new();
    while let Some(word) = wanted.pop() {
        if let Some(&index) = owners.get(word).filter(|&&index| used.insert(index)) {
            wanted.extend(routines[index].lines.iter().copied().flat_map(words));
        }
    }
    let mut linked = Linked { constants: String::new(), code: String::new(), labels: Vec::new() };
    for (_, routine) in routines.iter().enumerate().filter(|(index, _)| used.contains(index)) {
        let text = routine.lines.join("\n") + "\n";
        if routine.is_constant {
            linked.constants += &text;
        } else {
            linked.code.extend(["\n", &text]);
            linked.labels.extend(&routine.labels);
        }
    }
    linked
}

/// The lines that are left once the tests of features have been decided.
fn chosen_lines(text: &'static str, features: &[Feature]) -> Vec<&'static str> {
    // For each open `if`, whether this branch is taken. `None` is one for the assembler.
    let mut open: Vec<Option<bool>> = Vec::new();
    let mut chosen = Vec::new();
    for line in text.lines() {
        let is_ours = match code_of(line).split_whitespace().collect::<Vec<_>>()[..] {
            ["if", condition, ..] => {
                let feature = Feature::named(condition.trim_start_matches('!'));
                open.push(feature.map(|it| features.contains(&it) != condition.starts_with('!')));
                feature.is_some()
            }
            ["else"] => open.last_mut().and_then(Option::as_mut).map(|it| *it = !*it).is_some(),
            ["endif"] => open.pop().flatten().is_some(),
            _ => false,
        };
        if !is_ours && !open.contains(&Some(false)) {
            chosen.push(line);
        }
    }
    chosen
}

fn routines_in(lines: &[&'static str]) -> Vec<Routine> {
    let mut routines: Vec<Routine> = Vec::new();
    for paragraph in lines.split(|line| line.trim().is_empty()) {
        let code: Vec<_> = paragraph.iter().filter(|it| !code_of(it).trim().is_empty()).collect();
        let labels: Vec<_> = code.iter().filter_map(|line| label_of(line)).collect();
        if code.iter().all(|line| words(line).nth(1) == Some("equ")) {
            routines.extend(code.into_iter().zip(labels).map(|(line, label)| Routine {
                lines: vec![line],
                labels: vec![label],
                is_constant: true,
            }));
        } else if let Some(last) = routines.last_mut().filter(|_| labels.is_empty()) {
            last.lines.push("");
            last.lines.extend(paragraph);
        } else {
            routines.push(Routine { lines: paragraph.to_vec(), labels, is_constant: false });
        }
    }
    routines
}

/// A line without its comment. The library puts no semicolon in quotes.
fn code_of(line: &str) -> &str {
    line.split(';').next().unwrap_or_default()
}

fn label_of(line: &str) -> Option<&str> {
    line.starts_with(|first: char| first.is_ascii_alphabetic()).then(|| words(line).next())?
}

/// The names in a line. That of `routine.local` is `routine`, and `.local` has none.
fn words(line: &str) -> impl Iterator<Item = &str> {
    code_of(line)
        .split(|it: char| !(it.is_ascii_alphanumeric() || matches!(it, '_' | '.' | '$')))
        .filter_map(|word| word.split('.').next())
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests;
