//! The steps that do something.

use super::checks;
use super::error::{SyntaxError, Wanted};
use super::words::{Parsed, Words};
use crate::registers::{REGISTERS, Register};
use crate::script::{Action, Awaited, Load, Memory, Setting, Value, Variable};
use std::path::Path;
use zxforge_machine::{Keys, Loading};
use zxforge_source::beside;

pub(super) fn action(first: &str, words: &mut Words, script: &Path) -> Parsed<Action> {
    Ok(match first {
        "load" => Action::Load(load(words, script)?),
        "type" => Action::Type(words.string()?),
        "command" if words.is_at_end() => return Err(words.expected(Wanted::Command)),
        "command" => Action::Command(words.take_rest().into()),
        "press" | "hold" => {
            let start = *words;
            let keys =
                words.bare(Wanted::Key)?.parse::<Keys>().map_err(|error| start.error(error))?;
            let duration =
                (first == "hold").then(|| words.require("for").and_then(|()| words.duration()));
            Action::Press { keys, duration: duration.transpose()?, at_once: words.eat("now") }
        }
        "limit" => Action::Limit(words.duration()?),
        "wait" => Action::Wait(awaited(words)?, words.after("within", Words::duration)?),
        "set" => Action::Set(setting(words)?),
        "call" => {
            let given = |words: &mut Words| {
                Ok((register(words)?, words.require("=").and_then(|()| words.expression())?))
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
    let mut paths = Vec::new();
    while paths.is_empty() || words.eat_sign(",") {
        paths.push(beside(script, &words.bare(Wanted::File)?));
    }
    let mut load = Load { paths, from: None, loading: Loading::Instant, run: true };
    while !words.is_at_end() {
        match words.keyword(&["from", "real-tape", "no-run"])? {
            "from" => load.from = Some(words.bare(Wanted::Program)?),
            "real-tape" => load.loading = Loading::Real,
            _ => load.run = false,
        }
    }
    Ok(load)
}

fn awaited(words: &mut Words) -> Parsed<Awaited> {
    let mut ahead = *words;
    if ahead.number().is_ok() {
        return Err(words.error(SyntaxError::FixedWait));
    }
    Ok(match words.keyword(&["text", "no", "line", "routine", "input", "report"])? {
        "text" => Awaited::Text { text: text(words)?, present: true },
        "no" => Awaited::Text {
            text: words.require("text").and_then(|()| text(words))?,
            present: false,
        },
        "line" => Awaited::Line(words.expression()?),
        "routine" => Awaited::Routine(words.expression()?),
        "input" => Awaited::Input,
        _ => Awaited::Report,
    })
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

pub(super) fn variable(words: &mut Words) -> Parsed<Variable> {
    let name = words.variable_name().ok_or_else(|| words.expected(Wanted::Variable))?.into();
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
pub(super) fn value(words: &mut Words) -> Parsed<Value> {
    if !words.is_at_string() {
        return words.list(Words::expression).map(Value::Numbers);
    }
    let mut text = words.string()?;
    while words.eat_sign("+") {
        text += &words.string()?;
    }
    Ok(Value::Text(text))
}

pub(super) fn memory(words: &mut Words, unit: &str) -> Parsed<Memory> {
    let address = words.expression()?;
    words.require("=")?;
    Ok(Memory {
        width: if unit == "word" { 2 } else { 1 },
        address,
        values: words.list(Words::expression)?,
    })
}

pub(super) fn register(words: &mut Words) -> Parsed<&'static Register> {
    words.choose(&REGISTERS.each_ref().map(|register| register.name)).map(|index| &REGISTERS[index])
}
