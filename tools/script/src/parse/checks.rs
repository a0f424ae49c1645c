//! What can follow `expect`.

use super::actions::{condition, is_at_variable, register_but_pc, text, variable_condition};
use super::error::{SyntaxError, Wanted};
use super::words::{Parsed, Words};
use crate::script::{
    COLOURS, CallCheck, Check, Colouring, Position, ScreenCheck, SoundCheck, Stretch,
};
use std::path::Path;
use zxforge_debug::registers::FLAGS;
use zxforge_source::beside;

const SUBJECTS: [&str; 22] = [
    "text",
    "no",
    "cell",
    "border",
    "screen",
    "byte",
    "word",
    "copy",
    "report",
    "tone",
    "noise",
    "sound",
    "silence",
    "register",
    "flag",
    "interrupts",
    "preserved",
    "t-states",
    "writes",
    "running",
    "restart",
    "frame",
];

pub(super) fn check(words: &mut Words, script: &Path) -> Parsed<Check> {
    if is_at_variable(*words) {
        return variable_condition(words).map(Check::Condition);
    }
    let (subject, is_so) = match words.keyword(&SUBJECTS)? {
        "no" => (words.keyword(&["text", "flag", "writes"])?, false),
        subject => (subject, true),
    };
    Ok(match subject {
        "text" => Check::Screen(ScreenCheck::Text {
            text: text(words)?,
            present: is_so,
            at: words.after("at", position)?,
        }),
        "cell" => {
            Check::Screen(ScreenCheck::Colours { at: position(words)?, wanted: colourings(words)? })
        }
        "border" => Check::Screen(ScreenCheck::Border(colour(words)?)),
        "screen" => Check::Screen(ScreenCheck::Golden(
            beside(script, &words.bare(Wanted::Png)?),
            words.after("from", area)?,
        )),
        "byte" | "word" | "register" => Check::Condition(condition(words, subject)?),
        "t-states" | "frame" => {
            Check::TStates(stretch(words, subject)?, words.comparison()?, words.expression()?)
        }
        "restart" => Check::Restart,
        "copy" => copy(words)?,
        "report" => report(words)?,
        "running" => Check::Report { code: None, line: None },
        "tone" | "noise" | "sound" | "silence" => Check::Sound(sound(words, subject)?),
        _ => Check::Call(call(words, subject, is_so)?),
    })
}

fn position(words: &mut Words) -> Parsed<Position> {
    Ok((words.whole_number()?, words.require(",").and_then(|()| words.whole_number())?))
}

/// `2,3 to 10,20`
fn area(words: &mut Words) -> Parsed<[Position; 2]> {
    let first = position(words)?;
    words.require("to")?;
    let (start, last) = (*words, position(words)?);
    let is_backward = last.0 < first.0 || last.1 < first.1;
    if is_backward { Err(start.error(SyntaxError::BackwardArea)) } else { Ok([first, last]) }
}

/// `t-states`, `t-states into frame` or `frame t-states`, after the `first` word.
pub(super) fn stretch(words: &mut Words, first: &str) -> Parsed<Stretch> {
    if first == "frame" {
        return words.require("t-states").map(|()| Stretch::Frame);
    }
    let into_frame = words.after("into", |words| words.require("frame"))?;
    Ok(into_frame.map_or(Stretch::Routine, |()| Stretch::IntoFrame))
}

fn colour(words: &mut Words) -> Parsed<u8> {
    let digit = (0..8).find(|digit: &u8| words.eat(&digit.to_string()));
    digit.map_or_else(|| words.choose(&COLOURS).map(|index| index as u8), Ok)
}

fn colourings(words: &mut Words) -> Parsed<Vec<Colouring>> {
    const SWITCHES: [&str; 3] = ["bright", "flash", "inverse"];
    let mut wanted = Vec::new();
    while wanted.is_empty() || !words.is_at_end() {
        let (word, is_on) =
            match words.keyword(&["ink", "paper", "bright", "flash", "inverse", "no"])? {
                "no" => (words.keyword(&SWITCHES)?, false),
                word => (word, true),
            };
        wanted.push(match word {
            "ink" => Colouring::Ink(colour(words)?),
            "paper" => Colouring::Paper(colour(words)?),
            "bright" => Colouring::Bright(is_on),
            "flash" => Colouring::Flash(is_on),
            _ => Colouring::Inverse(is_on),
        });
    }
    Ok(wanted)
}

/// `copy of 32 bytes from ship at udgs`
fn copy(words: &mut Words) -> Parsed<Check> {
    let mut after = |leading: &[&'static str]| {
        leading.iter().try_for_each(|word| words.require(word)).and_then(|()| words.expression())
    };
    Ok(Check::Copy {
        length: after(&["of"])?,
        original: after(&["bytes", "from"])?,
        copy: after(&["at"])?,
    })
}

/// `report 9`, or `report C in line 100`.
fn report(words: &mut Words) -> Parsed<Check> {
    let start = *words;
    let code = words.bare(Wanted::ReportCode)?.parse().ok().filter(char::is_ascii_alphanumeric);
    let code = code.ok_or_else(|| start.expected(Wanted::ReportCode))?;
    let line =
        words.after("in", |words| words.require("line").and_then(|()| words.expression()))?;
    Ok(Check::Report { code: Some(code), line })
}

fn sound(words: &mut Words, subject: &str) -> Parsed<SoundCheck> {
    let hz = match subject {
        "silence" => return Ok(SoundCheck::Silence),
        "sound" => {
            return words
                .require("lasts")
                .and_then(|()| Ok(SoundCheck::Length(words.comparison()?, words.duration()?)));
        }
        "tone" => Some(words.number().and_then(|hz| words.require("Hz").map(|()| hz))?),
        _ => None,
    };
    let length = words.after("for", Words::duration)?;
    let voice = words.after("on", |words| words.keyword(&["ay", "beeper"]))?;
    Ok(SoundCheck::Note { hz, length, on_ay: voice.map(|voice| voice == "ay") })
}

fn call(words: &mut Words, subject: &str, is_so: bool) -> Parsed<CallCheck> {
    let area = |words: &mut Words| {
        let first = words.expression()?;
        Ok((first.clone(), words.after("to", Words::expression)?.unwrap_or(first)))
    };
    Ok(match subject {
        "flag" => {
            let (name, mask) = FLAGS[words.choose(&FLAGS.map(|(name, _)| name))?];
            CallCheck::Flag { name, mask, set: is_so }
        }
        "interrupts" => CallCheck::Interrupts(words.keyword(&["on", "off"])? == "on"),
        "preserved" => CallCheck::Preserved(words.list(register_but_pc)?),
        _ if is_so => CallCheck::WritesOnly(words.require("only").and_then(|()| words.list(area))?),
        _ => CallCheck::WritesOnly(Vec::new()),
    })
}
