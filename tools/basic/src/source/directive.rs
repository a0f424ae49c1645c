//! Lines that speak to the tokenizer. To other tools they are comments.

use crate::error::Error;
use crate::notation::Notation;
use crate::number::Rounding;
use zxforge_model::Model;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Directive<'a> {
    /// A line number, or a label with its `@`.
    Autostart(&'a str),
    /// Bytes that are not a line.
    Bytes(Vec<u8>),
    Include(&'a str),
    /// Lines may have any number, in any order.
    LinesUnchecked,
    Machine(Model),
    Notation(Notation),
    Numbers(Rounding),
    /// Another tool's setting that a program alone cannot hold.
    Unsupported,
    Comment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DirectiveName {
    Autostart,
    Bytes,
    Include,
    Lines,
    Machine,
    Notation,
    Numbers,
}

impl DirectiveName {
    const ALL: [Self; 7] = [
        Self::Autostart,
        Self::Bytes,
        Self::Include,
        Self::Lines,
        Self::Machine,
        Self::Notation,
        Self::Numbers,
    ];

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Autostart => "autostart",
            Self::Bytes => "bytes",
            Self::Include => "include",
            Self::Lines => "lines",
            Self::Machine => "machine",
            Self::Notation => "notation",
            Self::Numbers => "numbers",
        }
    }
}

/// What a line says, unless it is BASIC.
pub(crate) fn parse(line: &str) -> Option<Result<Directive<'_>, Error>> {
    let Some(text) = line.strip_prefix('#') else { return basin_header(line).map(Ok) };
    if let Some(setting) = text.strip_prefix('!') {
        return Some(Ok(bastop_setting(setting.trim())));
    }
    let (name, argument) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    let argument = argument.split(" //").next().unwrap_or("").trim();
    let quoted = argument.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    // A sentence that happens to start with a directive's name is a comment.
    if argument.is_empty() || quoted.is_none() && argument.contains(' ') {
        return Some(Ok(Directive::Comment));
    }
    let Some(name) = DirectiveName::ALL.into_iter().find(|known| known.spelling() == name) else {
        return Some(Ok(Directive::Comment));
    };
    let parsed = match name {
        DirectiveName::Autostart => autostart(argument),
        DirectiveName::Bytes => hex(argument).map(Directive::Bytes),
        DirectiveName::Include => quoted.map(Directive::Include),
        DirectiveName::Lines => (argument == "unchecked").then_some(Directive::LinesUnchecked),
        DirectiveName::Machine => argument.parse().ok().map(Directive::Machine),
        DirectiveName::Notation => argument.parse().ok().map(Directive::Notation),
        DirectiveName::Numbers => {
            Rounding::ALL.into_iter().find(|known| known.id() == argument).map(Directive::Numbers)
        }
    };
    Some(parsed.ok_or(Error::BadDirective(name)))
}

fn autostart(argument: &str) -> Option<Directive<'_>> {
    let valid = argument.starts_with('@') || argument.parse::<u16>().is_ok();
    valid.then_some(Directive::Autostart(argument))
}

fn hex(digits: &str) -> Option<Vec<u8>> {
    let digit = |c: u8| char::from(c).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(pair[0])? * 16 + digit(*pair.get(1)?)?) as u8);
    digits.as_bytes().chunks(2).map(byte).collect()
}

/// The lines that BASinC puts before a program.
fn basin_header(line: &str) -> Option<Directive<'_>> {
    match line.trim_end().split_once(' ')? {
        ("Auto", number) => autostart(number),
        ("Check", sum) if hex(sum).is_some() => Some(Directive::Comment),
        ("Var", variable) if variable.contains(':') => Some(Directive::Unsupported),
        _ => None,
    }
}

/// The `#!` lines of zx81-bastop.
fn bastop_setting(setting: &str) -> Directive<'_> {
    match setting.split_once(['=', ':']).map(|(name, value)| (name.trim(), value.trim())) {
        Some(("basic-start", number)) => autostart(number).unwrap_or(Directive::Unsupported),
        Some(("basic-vars" | "dfile" | "system-vars", _)) => Directive::Unsupported,
        _ => Directive::Comment,
    }
}

/// The machine that a source names with `#machine`.
pub fn declared_machine(text: &str) -> Option<Model> {
    text.lines().find_map(|line| match parse(line.trim_start()) {
        Some(Ok(Directive::Machine(model))) => Some(model),
        _ => None,
    })
}
