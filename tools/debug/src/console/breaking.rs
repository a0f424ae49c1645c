//! The commands that set and change breakpoints.

use super::{Order, Reply, done, number, say, unquoted};
use crate::{Breakpoint, Count, Error, Result, Rules, Use};

const A_NUMBER: &str = "the number of a breakpoint";

/// Takes `count N` and `if CONDITION` off the end of a command, in either order.
fn with_rules(arguments: &str) -> (&str, Rules) {
    let (rest, late_count) = without_count(arguments);
    let (rest, condition) = match last_word(rest, "if") {
        Some(at) => (rest[..at].trim_end(), Some(rest[at + "if".len()..].trim().to_owned())),
        None => (rest, None),
    };
    let (rest, count) = without_count(rest);
    (rest, Rules { condition, count: count.or(late_count), ..Rules::default() })
}

/// `count` may be a name too, but then no plain number follows it.
fn without_count(text: &str) -> (&str, Option<Count>) {
    let found = last_word(text, "count").and_then(|at| {
        Some((
            text[..at].trim_end(),
            Count::From(text[at + "count".len()..].trim().parse().ok().filter(|&it| it > 0)?),
        ))
    });
    found.map_or((text, None), |(rest, count)| (rest, Some(count)))
}

/// Where a word last stands alone, outside quotes.
fn last_word(text: &str, word: &str) -> Option<usize> {
    let stands_alone = |&at: &usize| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        (before.is_empty() || before.ends_with(' '))
            && (after.is_empty() || after.starts_with([' ', '(']))
            && before.matches('"').count().is_multiple_of(2)
    };
    text.rmatch_indices(word).map(|(at, _)| at).find(stands_alone)
}

pub(super) fn set(order: &mut Order, is_temporary: bool) -> Result<Reply> {
    let (location, rules) = with_rules(order.arguments);
    let location = order.debugger.locate(location, order.console.frame)?;
    say([order.debugger.break_at(location, Rules { is_temporary, ..rules })?.to_string()])
}

pub(super) fn watch(order: &mut Order, usage: Use) -> Result<Reply> {
    let (target, rules) = with_rules(order.arguments);
    let target = order.debugger.target(target, order.console.frame)?;
    say([order.debugger.watch(target, usage, rules)?.to_string()])
}

pub(super) fn log(order: &mut Order) -> Result<Reply> {
    let missing = || Error::expected("a location, a comma and a message", order.arguments);
    let (location, message) = order.arguments.split_once(',').ok_or_else(missing)?;
    let (location, rules) = with_rules(location);
    let location = order.debugger.locate(location, order.console.frame)?;
    let log = Some(unquoted(message.trim()).to_owned());
    say([order.debugger.break_at(location, Rules { log, ..rules })?.to_string()])
}

pub(super) fn condition(order: &mut Order) -> Result<Reply> {
    change_rules(order, |_, rules, condition| {
        rules.condition = Some(condition.to_owned()).filter(|it| !it.is_empty());
        Ok(())
    })
}

pub(super) fn ignore(order: &mut Order) -> Result<Reply> {
    change_rules(order, |breakpoint, rules, times| {
        let times: u32 = number(times, "a number of times")?;
        rules.count = (times > 0).then_some(Count::From(breakpoint.hits() + u64::from(times) + 1));
        Ok(())
    })
}

fn change_rules(
    order: &mut Order,
    change: impl FnOnce(&Breakpoint, &mut Rules, &str) -> Result,
) -> Result<Reply> {
    let (id, rest) = order.arguments.split_once(' ').unwrap_or((order.arguments, ""));
    let breakpoint = order.debugger.breakpoint(number(id, A_NUMBER)?)?;
    let (id, mut rules) = (breakpoint.id(), breakpoint.rules().clone());
    change(breakpoint, &mut rules, rest.trim())?;
    order.debugger.set_rules(id, rules)?;
    say([order.debugger.breakpoint(id)?.to_string()])
}

/// Those that are named, which must all be there, or else all.
fn chosen(order: &Order) -> Result<Vec<u32>> {
    if order.arguments.is_empty() {
        return Ok(order.debugger.breakpoints().iter().map(Breakpoint::id).collect());
    }
    let id = |word| order.debugger.breakpoint(number(word, A_NUMBER)?).map(Breakpoint::id);
    let mut ids = order.arguments.split_whitespace().map(id).collect::<Result<Vec<_>>>()?;
    ids.sort_unstable();
    ids.dedup();
    Ok(ids)
}

pub(super) fn delete(order: &mut Order) -> Result<Reply> {
    chosen(order)?.into_iter().try_for_each(|id| order.debugger.delete(id))?;
    done()
}

pub(super) fn enable(order: &mut Order, is_enabled: bool) -> Result<Reply> {
    chosen(order)?.into_iter().try_for_each(|id| order.debugger.enable(id, is_enabled))?;
    done()
}

pub(super) fn clear(order: &mut Order) -> Result<Reply> {
    let location = order.debugger.locate(order.arguments, order.console.frame)?;
    let is_there = |breakpoint: &&Breakpoint| {
        let site = |it: &crate::Location| (it.address(), it.statement());
        breakpoint.location().is_some_and(|its| site(its) == site(&location))
    };
    let ids: Vec<_> =
        order.debugger.breakpoints().iter().filter(is_there).map(Breakpoint::id).collect();
    if ids.is_empty() {
        return Err(Error::NoBreakpointAt(location.to_string()));
    }
    ids.iter().try_for_each(|&id| order.debugger.delete(id))?;
    say(ids.iter().map(|id| format!("deleted breakpoint {id}")))
}
