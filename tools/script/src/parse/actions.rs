//! The steps that do something.

use super::checks;
use super::error::{SyntaxError, Wanted};
use super::notes::WordKind;
use super::words::{Parsed, Words};
use crate::script::{
    Action, Awaited, Condition, Item, Load, Memory, Printable, Setting, Value, Variable,
};
use std::path::{Path, PathBuf};
use zxforge_debug::registers::{REGISTERS, Register};
use zxforge_machine::{Driver, Keys, Loading, UnknownKey};
use zxforge_source::beside;

pub(super) fn action(first: &str, words: &mut Words, script: &Path) -> Parsed<Action> {
    Ok(match first {
        "load" => Action::Load(load(words, script)?),
        "type" => Action::Type(words.string()?),
        "command" if words.is_at_end() => return Err(words.expected(Wanted::Command)),
        "command" => Action::Command(words.take_rest().into()),
        "press" => {
            Action::Press { keys: keys(words)?, duration: Driver::TAP, at_once: words.eat("now") }
        }
        "hold" => Action::Press {
            keys: keys(words)?,
            duration: words.after("for", Words::duration)?.unwrap_or(Driver::UNTIL_RELEASED),
            at_once: words.eat("now"),
        },
        "release" => Action::Release((!words.is_at_end()).then(|| keys(words)).transpose()?),
        "print" => Action::Print(words.list(item)?),
        "screenshot" => Action::Screenshot(png(words, script)?),
        "limit" => Action::Limit(words.duration()?),
        "wait" => Action::Wait(awaited(words)?, words.after("within", Words::duration)?),
        "set" => Action::Set(setting(words)?),
        "call" => {
            let given = |words: &mut Words| {
                Ok((register_but_pc(words)?, words.require("=").and_then(|()| words.expression())?))
            };
            Action::Call {
                routine: words.expression()?,
                registers: words.after("with", |words| words.list(given))?.unwrap_or_default(),
                limit: words.after("within", Words::duration)?,
            }
        }
        _ => Action::Expect(checks::check(words, script)?),
    })
}

fn load(words: &mut Words, script: &Path) -> Parsed<Load> {
    const OPTIONS: [&str; 3] = ["from", "real-tape", "no-run"];
    let mut paths = Vec::new();
    while paths.is_empty() || words.eat_sign(",") {
        paths.push(beside(script, &words.bare(Wanted::File)?));
    }
    let mut load = Load { paths, from: None, loading: Loading::Instant, run: true };
    while !words.is_at_end() {
        match words.keyword(&OPTIONS)? {
            "from" => load.from = Some(words.bare(Wanted::Program)?),
            "real-tape" => load.loading = Loading::Real,
            _ => load.run = false,
        }
    }
    words.offer(OPTIONS);
    Ok(load)
}

fn awaited(words: &mut Words) -> Parsed<Awaited> {
    let mut ahead = *words;
    if ahead.number().is_ok() {
        return Err(words.error(SyntaxError::FixedWait));
    } else if is_at_variable(*words) {
        return variable_condition(words).map(Awaited::Condition);
    }
    Ok(
        match words.keyword(&[
            "text", "no", "line", "routine", "frames", "byte", "word", "register", "input",
            "report",
        ])? {
            "text" => Awaited::Text { text: text(words)?, present: true },
            "no" => Awaited::Text {
                text: words.require("text").and_then(|()| text(words))?,
                present: false,
            },
            "line" => Awaited::Line(words.expression()?, times(words)?),
            "routine" => Awaited::Routine(words.expression()?, times(words)?),
            "frames" => Awaited::Frames(words.expression()?),
            "input" => Awaited::Input,
            "report" => Awaited::Report,
            subject => Awaited::Condition(condition(words, subject)?),
        },
    )
}

/// `5 times`, or else once.
fn times(words: &mut Words) -> Parsed<usize> {
    let start = *words;
    match words.whole_number() {
        Ok(0) => Err(start.expected(Wanted::Times)),
        Ok(times) => words.require("times").map(|()| times),
        Err(_) => {
            *words = start;
            Ok(1)
        }
    }
}

/// What follows `byte`, `word` or `register`.
pub(super) fn condition(words: &mut Words, subject: &str) -> Parsed<Condition> {
    if subject == "register" {
        return Ok(Condition::Register(register(words)?, words.comparison()?, words.expression()?));
    }
    let (address, comparison) = (words.expression()?, words.comparison()?);
    let values = words.list(Words::expression)?;
    Ok(Condition::Memory(Memory { width: width(subject), address, values }, comparison))
}

pub(super) fn variable_condition(words: &mut Words) -> Parsed<Condition> {
    Ok(Condition::Variable(variable(words)?, words.comparison()?, value(words)?))
}

fn item(words: &mut Words) -> Parsed<Item> {
    if words.is_at_string() {
        return words.string().map(Item::Text);
    }
    let (start, mut ahead) = (*words, *words);
    let is_alone = ahead.variable_name().is_some() && (ahead.is_at_end() || ahead.eat_sign(","));
    let printable = match words.keyword(&["byte", "word", "register", "t-states", "frame"]) {
        Ok(unit @ ("byte" | "word")) if !is_alone => {
            Printable::Memory(width(unit), words.expression()?)
        }
        Ok("register") if !is_alone => Printable::Register(register(words)?),
        Ok(first @ ("t-states" | "frame")) if !is_alone => {
            Printable::Time(checks::stretch(words, first)?)
        }
        _ => {
            *words = start;
            Printable::Variable(variable(words)?)
        }
    };
    Ok(Item::Value(words.since(start).to_owned(), printable))
}

fn keys(words: &mut Words) -> Parsed<Keys> {
    let start = *words;
    words.offer(Keys::names());
    words.bare(Wanted::Key)?.parse().map_err(|error: UnknownKey| start.error(error))
}

fn width(unit: &str) -> usize {
    if unit == "word" { 2 } else { 1 }
}

/// Text to look for. None at all would be on every screen.
pub(super) fn text(words: &mut Words) -> Parsed<String> {
    let start = *words;
    Some(words.string()?)
        .filter(|text| !text.is_empty())
        .ok_or_else(|| start.error(SyntaxError::EmptyText))
}

fn setting(words: &mut Words) -> Parsed<Setting> {
    if is_at_variable(*words) {
        let variable = variable(words)?;
        return Ok(Setting::Variable(variable, words.require("=").and_then(|()| value(words))?));
    }
    Ok(match words.keyword(&["byte", "word", "random-seed"])? {
        "random-seed" => Setting::Seed(words.require("=").and_then(|()| words.expression())?),
        unit => Setting::Memory(memory(words, unit)?),
    })
}

/// A name with a bracket or an operator after it is a variable, even if it is one of our words.
pub(super) fn is_at_variable(mut words: Words) -> bool {
    words.variable_name().is_some() && (words.eat_sign("(") || words.comparison().is_ok())
}

fn variable(words: &mut Words) -> Parsed<Variable> {
    let start = *words;
    let name = words.variable_name().ok_or_else(|| words.expected(Wanted::Variable))?.into();
    words.note(start, WordKind::Variable);
    let mut variable = Variable { name, subscripts: None, slice_end: None };
    if words.eat_sign("(") {
        variable.subscripts = Some(Vec::new());
        if !words.eat_sign(")") {
            variable.subscripts = Some(words.list(Words::expression)?);
            variable.slice_end = if variable.name.ends_with('$') {
                words.after("to", Words::expression)?
            } else {
                None
            };
            words.require(")")?;
        }
    }
    Ok(variable)
}

/// Numbers with commas between them, or strings with `+`.
fn value(words: &mut Words) -> Parsed<Value> {
    if !words.is_at_string() {
        return words.list(Words::expression).map(Value::Numbers);
    }
    let mut text = words.string()?;
    while words.eat_sign("+") {
        text += &words.string()?;
    }
    Ok(Value::Text(text))
}

fn memory(words: &mut Words, unit: &str) -> Parsed<Memory> {
    let address = words.expression()?;
    words.require("=")?;
    Ok(Memory { width: width(unit), address, values: words.list(Words::expression)? })
}

fn register(words: &mut Words) -> Parsed<&'static Register> {
    let names: Vec<_> = REGISTERS.iter().map(Register::name).collect();
    words.choose(&names).map(|index| &REGISTERS[index])
}

/// One that a routine can be given, and can keep.
pub(super) fn register_but_pc(words: &mut Words) -> Parsed<&'static Register> {
    let registers: Vec<_> =
        REGISTERS.iter().filter(|it| !["pc", "r"].contains(&it.name())).collect();
    let names: Vec<_> = registers.iter().map(|register| register.name()).collect();
    words.choose(&names).map(|index| registers[index])
}

/// A file to write, which must not be taken for anything else.
fn png(words: &mut Words, script: &Path) -> Parsed<PathBuf> {
    let start = *words;
    let path = beside(script, &words.bare(Wanted::Png)?);
    let is_png = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err(start.expected(Wanted::Png)) }
}
