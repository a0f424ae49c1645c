//! The commands that show values, the stack, the source and the screen.

use super::{Order, Reply, done, lines, number, say, unquoted};
use crate::scene::{self, shortened};
use crate::{Debugger, Error, Result, Value, registers, variables};
use std::path::PathBuf;
use zxforge_inspect::Place;

/// How many lines a listing has on each side of the one that it is about.
const CONTEXT: usize = 5;
const FRAMES_AT_EACH_END: usize = 50;
const LONGEST_VARIABLE: usize = 200;

pub(super) const TOPICS: [&str; 9] = [
    "breakpoints",
    "watchpoints",
    "registers",
    "variables",
    "locals",
    "time",
    "sources",
    "settings",
    "display",
];

pub(super) fn print(order: &mut Order) -> Result<Reply> {
    let Order { debugger, arguments, format, console } = &*order;
    let value = || debugger.evaluate(arguments, console.frame);
    let shown = match *format {
        "" => debugger.describe(arguments, console.frame)?,
        "d" | "u" => value()?.plain(),
        "x" => format!("${:02X}", value()?.integer(2)?),
        "t" => format!("%{:08b}", value()?.integer(2)?),
        "c" => {
            Value::Text(debugger.machine().model(), vec![value()?.integer(1)? as u8]).to_string()
        }
        other => return Err(Error::expected("a format: x, d, t or c", other)),
    };
    say([format!("{arguments} = {shown}")])
}

pub(super) fn display((number, expression): &(u32, String), debugger: &Debugger) -> String {
    let shown = debugger.describe(expression, 0).unwrap_or_else(|error| format!("<{error}>"));
    format!("{number}: {expression} = {shown}")
}

pub(super) fn add_display(Order { console, debugger, arguments, .. }: &mut Order) -> Result<Reply> {
    if arguments.is_empty() {
        return say(console.displays.iter().map(|it| display(it, debugger)));
    }
    debugger.check(arguments, console.frame)?;
    console.last_display += 1;
    console.displays.push((console.last_display, (*arguments).to_owned()));
    say(console.displays.last().map(|it| display(it, debugger)))
}

pub(super) fn undisplay(Order { console, arguments, .. }: &mut Order) -> Result<Reply> {
    let is_it =
        |(number, _): &(u32, String)| arguments.is_empty() || number.to_string() == *arguments;
    if !arguments.is_empty() && !console.displays.iter().any(is_it) {
        return Err(Error::expected("the number of a display", arguments));
    }
    console.displays.retain(|display| !is_it(display));
    done()
}

pub(super) fn backtrace(order: &mut Order) -> Result<Reply> {
    say(scene::backtrace(&order.debugger.frames(), FRAMES_AT_EACH_END).lines())
}

pub(super) fn frame(order: &mut Order) -> Result<Reply> {
    let number = match order.arguments {
        "" => order.console.frame,
        text => number(text, "the number of a frame")?,
    };
    select_frame(order, number)
}

pub(super) fn move_frame(order: &mut Order, outwards: isize) -> Result<Reply> {
    let times: u16 =
        if order.arguments.is_empty() { 1 } else { number(order.arguments, "a number")? };
    let number = order.console.frame.saturating_add_signed(outwards * times as isize);
    select_frame(order, number)
}

fn select_frame(order: &mut Order, number: usize) -> Result<Reply> {
    let frames = order.debugger.frames();
    let frame = frames.get(number).ok_or(Error::NoSuchFrame(number))?;
    order.console.frame = number;
    say([format!("#{number:<2} {frame}")])
}

pub(super) fn list(Order { console, debugger, arguments, .. }: &mut Order) -> Result<Reply> {
    let mut frames = debugger.frames().into_iter().skip(console.frame);
    let here = frames.find(|frame| !frame.is_system);
    let (place, statement) = match *arguments {
        "" => here.as_ref().map_or((None, None), |frame| (frame.place.clone(), frame.statement)),
        text => {
            debugger.locate(text, console.frame).map(|it| (it.place().cloned(), it.statement()))?
        }
    };
    let mark = |is_here| if is_here { "=>" } else { "  " };
    if let Some(Place { path, line, .. }) = &place
        && let Some(text) = debugger.symbols().info().text(path)
    {
        let here = here.and_then(|frame| frame.place).filter(|here| here.path == *path);
        let row = |(number, text): (usize, &str)| {
            let mark = mark(here.as_ref().is_some_and(|here| here.line == number));
            format!("{mark}{number:>5}  {}", text.replace('\t', "        ")).trim_end().to_owned()
        };
        return say(around((1..).zip(text.lines()), line - 1).map(row));
    }
    let (line, rows) = (statement.ok_or(Error::NothingToList)?.line, debugger.listing());
    let index =
        rows.iter().position(|&(number, _)| number == line).ok_or(Error::NoSuchLine(line, None))?;
    let here = here.and_then(|frame| frame.statement).map(|statement| statement.line);
    say(around(rows.iter(), index)
        .map(|(number, text)| format!("{} {text}", mark(here == Some(*number)))))
}

fn around<T>(rows: impl Iterator<Item = T>, index: usize) -> impl Iterator<Item = T> {
    rows.take(index + CONTEXT + 1).skip(index.saturating_sub(CONTEXT))
}

pub(super) fn info(order: &mut Order) -> Result<Reply> {
    let (debugger, machine) = (&*order.debugger, order.debugger.machine());
    let or_none =
        |rows: Vec<String>, none: &str| if rows.is_empty() { say([none]) } else { say(rows) };
    let wanted = order.arguments.to_lowercase();
    match TOPICS.into_iter().find(|topic| !wanted.is_empty() && topic.starts_with(&wanted)) {
        Some("breakpoints" | "watchpoints") => or_none(
            debugger.breakpoints().iter().map(ToString::to_string).collect(),
            "there are no breakpoints",
        ),
        Some("registers") => say(registers::describe(&machine.cpu).lines()),
        Some("variables" | "locals") => {
            let all = variables::all(machine);
            let rows = all.iter().map(|it| shortened(&it.to_string(), LONGEST_VARIABLE));
            or_none(rows.collect(), "there are no variables")
        }
        Some("time") => say([format!(
            "{} T-states since the last stop; {} since power-on; {:.2} s of history",
            debugger.t_states_since_stop(),
            machine.now(),
            debugger.past().as_secs_f64()
        )]),
        Some("sources") => {
            let files = debugger.symbols().info().files();
            or_none(
                files.iter().map(|file| file.display().to_string()).collect(),
                "there are no sources",
            )
        }
        Some("settings") => {
            let (settings, switch) = (&debugger.settings, |is_on| if is_on { "on" } else { "off" });
            let limit = settings.limit.map_or("off".into(), |it| it.as_secs_f64().to_string());
            say([
                format!("step-rom {}", switch(settings.step_rom)),
                format!("step-interrupts {}", switch(settings.step_interrupts)),
                format!("check-returns {}", switch(settings.check_returns)),
                format!("limit {limit}"),
            ])
        }
        Some(_) => say(order.console.displays.iter().map(|it| display(it, debugger))),
        None => Err(Error::expected(
            "breakpoints, registers, variables, time, sources, settings or display",
            &wanted,
        )),
    }
}

pub(super) fn screen(order: &mut Order) -> Result<Reply> {
    if !order.arguments.is_empty() {
        return file(order).map(Reply::Screenshot);
    }
    let text = order.debugger.still().screen().to_string();
    Ok(Reply::Text(if text.trim().is_empty() {
        lines(["the screen is blank"])
    } else {
        lines(text.lines())
    }))
}

pub(super) fn save(order: &mut Order) -> Result<Reply> {
    file(order).map(Reply::SaveState)
}

fn file(order: &Order) -> Result<PathBuf> {
    match unquoted(order.arguments) {
        "" => Err(Error::expected("the name of a file", "")),
        name => Ok(name.into()),
    }
}
