//! The commands that move the program, or change it.

use super::{Order, Reply, done, number, say, unquoted};
use crate::{Direction, Error, Motion, Result};
use std::time::Duration;
use zxforge_machine::Driver;

/// A day of machine time is many minutes of the host's.
const MOST_SECONDS: f64 = 86_400.0;

pub(super) fn go(order: &mut Order, motion: Motion, direction: Direction) -> Result<Reply> {
    let times = match order.arguments {
        "" => 1,
        times => number::<std::num::NonZeroU32>(times, "a number of times")?.get(),
    };
    order.debugger.go(&motion, direction)?;
    order.console.steps_left = Some((motion, direction, times - 1));
    Ok(Reply::Run)
}

pub(super) fn until(order: &mut Order) -> Result<Reply> {
    let motion = match order.arguments {
        "" => Motion::PastLoop,
        location => Motion::Until(order.debugger.locate(location, order.console.frame)?),
    };
    order.arguments = "";
    go(order, motion, Direction::Forward)
}

pub(super) fn run(order: &mut Order) -> Result<Reply> {
    order.debugger.restart();
    go(order, Motion::Continue, Direction::Forward)
}

#[expect(clippy::unnecessary_wraps, reason = "it is one of a table's functions")]
pub(super) fn start(order: &mut Order) -> Result<Reply> {
    order.debugger.restart();
    Ok(moved(order))
}

pub(super) fn who(order: &mut Order) -> Result<Reply> {
    let target = order.debugger.target(order.arguments, order.console.frame)?;
    order.debugger.go_to_last_write(target);
    Ok(Reply::Run)
}

pub(super) fn cause(order: &mut Order) -> Result<Reply> {
    order.debugger.go_to_cause()?;
    Ok(moved(order))
}

fn moved(Order { console, debugger, .. }: &mut Order) -> Reply {
    console.frame = 0;
    Reply::Moved(console.position(debugger))
}

pub(super) fn set(order: &mut Order) -> Result<Reply> {
    let (first, rest) = order.arguments.split_once(' ').unwrap_or((order.arguments, ""));
    let (settings, rest) = (&mut order.debugger.settings, rest.trim());
    let switch = || match rest {
        "on" | "" => Ok(true),
        "off" => Ok(false),
        other => Err(Error::expected("`on` or `off`", other)),
    };
    let is_assignment = rest.starts_with('=');
    match first {
        "step-rom" => settings.step_rom = switch()?,
        "step-interrupts" => settings.step_interrupts = switch()?,
        "check-returns" => settings.check_returns = switch()?,
        "limit" if matches!(rest, "off" | "unlimited") => settings.limit = None,
        "limit" if !is_assignment => settings.limit = Some(seconds(rest)?),
        _ => {
            let is_gdbs = matches!(first, "var" | "variable") && !is_assignment;
            let assignment = if is_gdbs { rest } else { order.arguments };
            let value = order.debugger.assign(assignment, order.console.frame)?;
            let target = assignment.split('=').next().unwrap_or_default().trim();
            return say([format!("{target} = {value}")]);
        }
    }
    done()
}

fn seconds(text: &str) -> Result<Duration> {
    let wanted = "a number of seconds, up to a day's";
    let seconds: f64 = number(text.trim_end_matches('s'), wanted)?;
    let is_sensible = seconds > 0.0 && seconds <= MOST_SECONDS;
    is_sensible
        .then(|| Duration::from_secs_f64(seconds))
        .ok_or_else(|| Error::expected(wanted, text))
}

pub(super) fn type_text(order: &mut Order) -> Result<Reply> {
    match unquoted(order.arguments) {
        "" => Err(Error::expected("text to type", "")),
        text => order.debugger.type_text(text).and_then(|()| done()),
    }
}

pub(super) fn press(order: &mut Order) -> Result<Reply> {
    let (keys, duration) = match order.arguments.split_once(" for ") {
        Some((keys, time)) => (keys, seconds(time)?),
        None => (order.arguments, Driver::TAP),
    };
    order.debugger.press(keys.trim().parse()?, duration).and_then(|()| done())
}

pub(super) fn command(order: &mut Order) -> Result<Reply> {
    match order.arguments {
        "" => Err(Error::expected("a command of BASIC", "")),
        command => order.debugger.enter(command).and_then(|()| done()),
    }
}
