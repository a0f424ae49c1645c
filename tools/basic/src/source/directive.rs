//! Lines that speak to the tokenizer. To other tools they are comments.

use super::{foreign_comment, is_blank};
use crate::error::Error;
use crate::notation::Notation;
use crate::number::Rounding;
use zxforge_model::{Computer, Model};
use zxforge_source::{nearest, plain_char};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Directive<'a> {
    /// A line number, or a label with its `@`.
    Autostart(&'a str),
    /// Bytes that are not a line.
    Bytes(Vec<u8>),
    Include(&'a str),
    /// The statements of that add-on are accepted.
    Interface1,
    /// Lines may have any number, in any order.
    LinesUnchecked,
    Machine(Computer),
    Notation(Notation),
    Numbers(Rounding),
    /// How many times a second the next line may start, once it is compiled.
    Pace(f64),
    /// Another tool's setting that a program alone cannot hold.
    Unsupported,
    /// A comment that was probably meant as a directive.
    NearMiss(DirectiveName),
    Comment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DirectiveName {
    AddOn,
    Autostart,
    Bytes,
    Include,
    Lines,
    Machine,
    Notation,
    Numbers,
    Pace,
}

impl DirectiveName {
    const ALL: [Self; 9] = [
        Self::AddOn,
        Self::Autostart,
        Self::Bytes,
        Self::Include,
        Self::Lines,
        Self::Machine,
        Self::Notation,
        Self::Numbers,
        Self::Pace,
    ];

    pub fn spelling(self) -> &'static str {
        match self {
            Self::AddOn => "addon",
            Self::Autostart => "autostart",
            Self::Bytes => "bytes",
            Self::Include => "include",
            Self::Lines => "lines",
            Self::Machine => "machine",
            Self::Notation => "notation",
            Self::Numbers => "numbers",
            Self::Pace => "pace",
        }
    }

    /// Whether sources from before it was a directive may have it as a comment.
    fn is_late(self) -> bool {
        matches!(self, Self::AddOn | Self::Pace)
    }
}

/// Other tools' words for the same things.
const SYNONYMS: [(&str, DirectiveName); 9] = [
    ("auto", DirectiveName::Autostart),
    ("autoline", DirectiveName::Autostart),
    ("autorun", DirectiveName::Autostart),
    ("start", DirectiveName::Autostart),
    ("import", DirectiveName::Include),
    ("insert", DirectiveName::Include),
    ("device", DirectiveName::Machine),
    ("model", DirectiveName::Machine),
    ("target", DirectiveName::Machine),
];

/// What a line says, unless it is BASIC.
pub(crate) fn parse(line: &str) -> Option<Result<Directive<'_>, Error>> {
    let Some(text) = line.strip_prefix('#') else { return basin_header(line).map(Ok) };
    if let Some(setting) = text.strip_prefix('!') {
        return Some(Ok(bastop_setting(setting.trim())));
    }
    let written = Written::new(text);
    let is_named = |name: &DirectiveName| name.spelling().eq_ignore_ascii_case(written.name);
    Some(match DirectiveName::ALL.into_iter().find(is_named) {
        Some(name) if !written.is_apart => written.as_directive(name),
        name => Ok(written.as_comment(name)),
    })
}

/// What follows a `#`, taken apart as if it were a directive.
struct Written<'a> {
    /// Whether a space comes before the name, as in most comments.
    is_apart: bool,
    name: &'a str,
    /// Whether only blanks follow the name, and not `=`, `:` or the argument itself.
    is_spaced: bool,
    /// One word, or a name with its quotes.
    argument: &'a str,
    /// What follows that.
    rest: &'a str,
}

impl<'a> Written<'a> {
    fn new(text: &'a str) -> Self {
        let start = text.trim_start();
        let is_name = |c: char| c.is_ascii_alphabetic() || matches!(c, '-' | '_');
        let (name, after) = start.split_at(start.find(|c| !is_name(c)).unwrap_or(start.len()));
        let words = after.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '=' | ':'));
        let gap = &after[..after.len() - words.len()];
        let length = match quoted(words) {
            Some((_, rest)) => words.len() - rest.len(),
            None => words.find(char::is_whitespace).unwrap_or(words.len()),
        };
        Self {
            is_apart: start.len() < text.len(),
            name,
            is_spaced: !gap.is_empty() && gap.trim().is_empty(),
            argument: &words[..length],
            rest: words[length..].trim(),
        }
    }

    fn as_directive(&self, name: DirectiveName) -> Result<Directive<'a>, Error> {
        let is_exact = self.name == name.spelling() && self.is_spaced;
        let is_whole = self.rest.is_empty() || self.rest.starts_with("//");
        let has_comment =
            is_whole || self.rest.starts_with('#') || foreign_comment(self.rest).is_some();
        match self.read(name) {
            // `#Bytes 1024` is more likely a remark.
            Some(Directive::Bytes(_)) if !is_exact => Ok(Directive::NearMiss(name)),
            Some(directive) if has_comment => Ok(directive),
            None if is_exact && is_whole && !self.argument.is_empty() && !name.is_late() => {
                Err(Error::BadDirective(name))
            }
            // Two words are too few for a sentence.
            None if is_exact && !self.rest.contains(' ') => Ok(Directive::NearMiss(name)),
            // A sentence that happens to start with a directive's name is a comment.
            None if !has_comment && !self.rest.to_ascii_lowercase().contains(".bas") => {
                Ok(Directive::Comment)
            }
            _ => Ok(Directive::NearMiss(name)),
        }
    }

    /// It is a near miss only if all but the name, or the space before it, is right.
    fn as_comment(&self, name: Option<DirectiveName>) -> Directive<'a> {
        let lower = self.name.to_ascii_lowercase().replace(['-', '_'], "");
        let misspelt = || {
            let nearest = nearest(&lower, DirectiveName::ALL.map(DirectiveName::spelling));
            let mut names =
                DirectiveName::ALL.map(|it| (it.spelling(), it)).into_iter().chain(SYNONYMS);
            let (_, name) = names.find(|&(known, _)| known == lower || Some(known) == nearest)?;
            // `#page 2` and `#space 8` are remarks.
            (name != DirectiveName::Pace).then_some(name)
        };
        let meant = if self.is_apart { name.filter(|_| self.is_spaced) } else { misspelt() };
        let is_alone = !self.rest.starts_with(char::is_alphanumeric);
        let is_read = |&name: &_| name != DirectiveName::Bytes && self.read(name).is_some();
        meant.filter(is_read).filter(|_| is_alone).map_or(Directive::Comment, Directive::NearMiss)
    }

    fn read(&self, name: DirectiveName) -> Option<Directive<'a>> {
        let quoted = quoted(self.argument).map(|(inside, _)| inside);
        let word = quoted.unwrap_or(self.argument);
        match name {
            _ if word.is_empty() => None,
            DirectiveName::AddOn => {
                word.eq_ignore_ascii_case("interface1").then_some(Directive::Interface1)
            }
            DirectiveName::Autostart => autostart(word),
            DirectiveName::Bytes => hex(word).map(Directive::Bytes),
            DirectiveName::Include => quoted.map(Directive::Include),
            DirectiveName::Lines => {
                word.eq_ignore_ascii_case("unchecked").then_some(Directive::LinesUnchecked)
            }
            DirectiveName::Machine => word.parse().ok().map(Directive::Machine),
            DirectiveName::Notation => word.parse().ok().map(Directive::Notation),
            DirectiveName::Numbers => {
                let is_named = |rounding: &Rounding| rounding.id().eq_ignore_ascii_case(word);
                Rounding::ALL.into_iter().find(is_named).map(Directive::Numbers)
            }
            DirectiveName::Pace => {
                let is_rate = |rate: &f64| rate.is_finite() && *rate > 0.0;
                word.parse().ok().filter(is_rate).map(Directive::Pace)
            }
        }
    }
}

/// The name in quotes or angle brackets that `text` starts with, and what follows it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let mut characters = text.chars();
    let closing = match plain_char(characters.next()?) {
        '<' => '>',
        quote @ ('"' | '\'') => quote,
        _ => return None,
    };
    characters.as_str().split_once(|c| plain_char(c) == closing)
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
    let after = |word| line.strip_prefix(word).map(str::trim_end).filter(|rest| !rest.is_empty());
    if let Some(number) = after("Auto ") {
        autostart(number)
    } else if after("Check ").and_then(hex).is_some() {
        Some(Directive::Comment)
    } else {
        after("Var ")?.contains(':').then_some(Directive::Unsupported)
    }
}

/// The `#!` lines of zx81-bastop.
fn bastop_setting(setting: &str) -> Directive<'_> {
    let (name, value) = setting.split_once(['=', ':', ' ']).unwrap_or((setting, ""));
    let value = value.trim_start_matches([' ', '=', ':']).trim();
    match &*name.to_ascii_lowercase().replace('_', "-") {
        "basic-start" => autostart(value).unwrap_or(Directive::Unsupported),
        "basic-vars" | "dfile" | "system-vars" => Directive::Unsupported,
        _ => Directive::Comment,
    }
}

/// The model of the [`declared_computer`].
pub fn declared_machine(text: &str) -> Option<Model> {
    declared_computer(text).map(Computer::model)
}

/// The machine that a source names with `#machine`.
pub fn declared_computer(text: &str) -> Option<Computer> {
    text.lines().find_map(|line| match parse(line.trim_start_matches(is_blank)) {
        Some(Ok(Directive::Machine(computer))) => Some(computer),
        _ => None,
    })
}

/// The names of the directives, without their `#`.
pub fn directives() -> impl Iterator<Item = &'static str> {
    DirectiveName::ALL.into_iter().map(DirectiveName::spelling)
}
