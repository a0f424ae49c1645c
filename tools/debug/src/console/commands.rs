//! The table of commands, and the help that comes from it.

use super::{Order, Reply, breaking, looking, memory, moving, say};
use crate::Direction::{Backward, Forward};
use crate::{Error, Motion, Result, Use};
use zxforge_source::nearest;

pub(super) struct Command {
    /// The first is its own. The rest are gdb's abbreviations, which need not be unambiguous.
    pub names: &'static [&'static str],
    pub usage: &'static str,
    help: &'static str,
    /// Whether an empty line does it again.
    pub repeats: bool,
    pub obey: fn(&mut Order) -> Result<Reply>,
}

const fn command(
    names: &'static [&'static str],
    usage: &'static str,
    help: &'static str,
    obey: fn(&mut Order) -> Result<Reply>,
) -> Command {
    Command { names, usage, help, repeats: false, obey }
}

const fn motion(
    names: &'static [&'static str],
    help: &'static str,
    obey: fn(&mut Order) -> Result<Reply>,
) -> Command {
    Command { repeats: true, ..command(names, "[TIMES]", help, obey) }
}

#[rustfmt::skip]
const GROUPS: [(&str, &[Command]); 5] = [
    ("Going forwards", &[
        motion(&["continue", "c", "cont"], "run until something stops it", |it| moving::go(it, Motion::Continue, Forward)),
        motion(&["step", "s"], "one statement or instruction, into GO SUB, USR and CALL", |it| moving::go(it, Motion::Step, Forward)),
        motion(&["next", "n"], "the same, over them", |it| moving::go(it, Motion::Next, Forward)),
        motion(&["stepi", "si"], "one instruction, even of the ROM", |it| moving::go(it, Motion::Instruction, Forward)),
        motion(&["nexti", "ni"], "the same, over a call", |it| moving::go(it, Motion::NextInstruction, Forward)),
        motion(&["finish", "fin"], "out of this routine or subroutine", |it| moving::go(it, Motion::Finish, Forward)),
        command(&["until", "u", "advance"], "[LOCATION]", "to a location, or else past the end of a loop", moving::until),
        command(&["run", "r"], "", "start again, and continue", moving::run),
        command(&["start"], "", "start again, and stop there", moving::start),
    ]),
    ("Going backwards", &[
        motion(&["reverse-continue", "rc"], "back to the last breakpoint or watchpoint", |it| moving::go(it, Motion::Continue, Backward)),
        motion(&["reverse-step", "rs"], "back one step", |it| moving::go(it, Motion::Step, Backward)),
        motion(&["reverse-next", "rn"], "the same, over calls", |it| moving::go(it, Motion::Next, Backward)),
        motion(&["reverse-stepi", "rsi"], "back one instruction, even of the ROM", |it| moving::go(it, Motion::Instruction, Backward)),
        motion(&["reverse-nexti", "rni"], "the same, over a call", |it| moving::go(it, Motion::NextInstruction, Backward)),
        motion(&["reverse-finish", "rf"], "back to the call of this routine", |it| moving::go(it, Motion::Finish, Backward)),
        Command { repeats: true, ..command(&["who"], "TARGET", "back to what last wrote it", moving::who) },
        command(&["cause"], "", "back to the cause of the last crash", moving::cause),
    ]),
    ("Stopping", &[
        command(&["break", "b", "br"], "[LOCATION] [count N] [if CONDITION]", "stop there, from the Nth time on", |it| breaking::set(it, false)),
        command(&["tbreak", "tb"], "[LOCATION] …", "the same, once", |it| breaking::set(it, true)),
        command(&["watch", "wa"], "TARGET [count N] [if CONDITION]", "stop when it is written", |it| breaking::watch(it, Use::Write)),
        command(&["rwatch", "rw"], "TARGET …", "when it is read", |it| breaking::watch(it, Use::Read)),
        command(&["awatch", "aw"], "TARGET …", "either", |it| breaking::watch(it, Use::Any)),
        command(&["log", "dprintf"], "LOCATION, \"TEXT {EXPRESSION}\"", "print this there, and go on", breaking::log),
        command(&["condition", "cond"], "NUMBER [CONDITION]", "give a breakpoint a condition, or none", breaking::condition),
        command(&["ignore"], "NUMBER TIMES", "pass a breakpoint so many times", breaking::ignore),
        command(&["delete", "d", "del"], "[NUMBER…]", "remove breakpoints, or all", breaking::delete),
        command(&["clear"], "[LOCATION]", "remove those at a location", breaking::clear),
        command(&["disable", "dis"], "[NUMBER…]", "turn them off", |it| breaking::enable(it, false)),
        command(&["enable", "en"], "[NUMBER…]", "turn them on", |it| breaking::enable(it, true)),
    ]),
    ("Looking", &[
        command(&["print", "p", "output"], "[/x|d|t|c] EXPRESSION", "its value", looking::print),
        command(&["display", "disp"], "[EXPRESSION]", "show it at every stop", looking::add_display),
        command(&["undisplay"], "[NUMBER]", "no longer", looking::undisplay),
        command(&["x"], "[/COUNT x|d|t|c|s|p|i b|w] ADDRESS", "memory: hex, decimal, binary, characters, text, pixels or code", memory::examine),
        command(&["disassemble", "disas"], "[LOCATION[, END]]", "the code there", memory::disassemble),
        command(&["list", "l"], "[LOCATION]", "the source there", looking::list),
        command(&["backtrace", "bt", "where"], "", "the call stack, through Z80 and BASIC", looking::backtrace),
        command(&["frame", "f"], "[NUMBER]", "look at one of its frames", looking::frame),
        command(&["up"], "[TIMES]", "at the caller", |it| looking::move_frame(it, 1)),
        command(&["down"], "[TIMES]", "at the callee", |it| looking::move_frame(it, -1)),
        command(&["info", "i"], "TOPIC", "breakpoints, registers, variables, time, sources, settings", looking::info),
        command(&["screen", "screenshot"], "[FILE.png]", "the screen as text, or as a picture", looking::screen),
    ]),
    ("Changing", &[
        command(&["set"], "TARGET = VALUE", "a register, flag, variable, `byte ADDRESS` or `word ADDRESS`; or a setting", moving::set),
        command(&["type", "keys"], "TEXT", "type this as the program goes on; \\n is ENTER", moving::type_text),
        command(&["press"], "KEYS [for SECONDS]", "hold keys from now, such as SHIFT+5", moving::press),
        command(&["command"], "BASIC", "type a command, when the program has stopped", moving::command),
        command(&["save"], "FILE.zxstate", "save the machine's state, as F2 does in `play`", looking::save),
        command(&["help", "h", "?"], "[COMMAND]", "this", help),
        command(&["quit", "q", "exit"], "", "end", |_| Ok(Reply::Quit)),
    ]),
];

const TERMS: &str = "
A LOCATION is a label, FILE:LINE, a line of BASIC as 100 or 100:2, or an address as $8000 or *56.
A TARGET is a variable, a label, `ADDRESS, LENGTH` or `port N`.
An EXPRESSION has registers, flags as `zf`, symbols, variables, `byte ADDRESS` and `word ADDRESS`.
Where a register and a variable share a name, `$a` is the one and `basic.a` the other.
The settings are `step-rom on`, `step-interrupts on`, `check-returns on` and `limit SECONDS`.";

pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| *commands)
}

/// The command that has a name, or the only one whose own starts with it.
pub(super) fn find(word: &str) -> Result<&'static Command> {
    let word = word.to_lowercase();
    if let Some(command) = all().find(|command| command.names.contains(&&*word)) {
        return Ok(command);
    }
    let own_names = || all().map(|command| command.names[0]);
    match &own_names().filter(|name| name.starts_with(&word)).collect::<Vec<_>>()[..] {
        [only] => find(only),
        [] => {
            let near = nearest(&word, own_names()).map(str::to_owned);
            Err(Error::UnknownCommand(crate::scene::shortened(&word, 40), near))
        }
        several => Err(Error::AmbiguousCommand(word, several.join(" or "))),
    }
}

fn help(order: &mut Order) -> Result<Reply> {
    let row = |command: &Command| {
        let usage =
            format!("{} {}", command.names[..command.names.len().min(2)].join(", "), command.usage);
        format!("  {usage:<46} {}", command.help)
    };
    if !order.arguments.is_empty() {
        let command = find(order.arguments)?;
        let is_used = |term: &&str| {
            term.split(' ')
                .nth(1)
                .is_some_and(|word| word.len() > 3 && command.usage.contains(word))
        };
        return say([row(command)]
            .into_iter()
            .chain(TERMS.lines().filter(is_used).map(str::to_owned)));
    }
    let groups = GROUPS.iter().flat_map(|(heading, commands)| {
        std::iter::once(format!("{heading}:")).chain(commands.iter().map(row))
    });
    say(groups.chain(TERMS.lines().map(str::to_owned)))
}
