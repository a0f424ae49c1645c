//! `zxforge debug`.

mod prompt;
mod view;

pub use view::View;

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::options::{MachineArgs, runnable_help};
use crate::outputs::interrupt::Deferral;
use prompt::Prompt;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use zxforge_debug::{Console, Reply};
use zxforge_inspect::photo;
use zxforge_machine::Flash;
use zxforge_media::Kind;
use zxforge_project::{Debugging, Output};

/// Debugs BASIC and Z80 together, forwards and backwards, with gdb's commands.
#[derive(clap::Args)]
#[command(after_help = r"`help` lists the commands.

Examples:
  zxforge debug tapes/hyperchess.toml --from chesslodr
  zxforge debug game.toml --state game.zxstate
  printf 'break draw\ncontinue\nbacktrace\n' | zxforge debug game.asm")]
pub struct Debug {
    #[arg(help = runnable_help())]
    files: Vec<PathBuf>,
    /// Types this, each key when the program asks. \n is ENTER; {SHIFT+5} names keys.
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    keys: Vec<String>,
    /// Opens no window. One opens if there is a display, and the commands come from a terminal.
    #[arg(long)]
    headless: bool,
    /// Opens a window, though the commands come from a pipe.
    #[arg(long, conflicts_with = "headless")]
    window: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

struct Session<'a> {
    job: &'a mut Job,
    debugging: Debugging,
    console: Console,
    view: Option<View>,
    /// Whether a person is typing. Their slips do not make the session a failure.
    is_interactive: bool,
}

impl Debug {
    pub fn run(self, job: &mut Job) -> Outcome {
        let runnable = job.project().open_any(&self.files, &self.machine.launch_options()?)?;
        job.show_messages();
        let (mut debugging, stop) =
            Debugging::start(&runnable, &self.machine.roms(), &self.keys.concat())?;
        let is_interactive = std::io::stdin().is_terminal();
        let view = if self.window {
            Some(View::open(&mut debugging)?)
        } else {
            (is_interactive && !self.headless).then(|| View::open(&mut debugging).ok()).flatten()
        };
        if is_interactive {
            console::say(format!(
                "debugging on a {}; `help` lists the commands",
                runnable.setup().computer()
            ));
        }
        let mut session =
            Session { job, debugging, console: Console::default(), view, is_interactive };
        let reply = session.console.stopped(&stop, &mut session.debugging.debugger);
        session.carry_out(reply)?;
        session.take_commands()
    }
}

impl Session<'_> {
    fn take_commands(mut self) -> Outcome {
        let prompt = Prompt::start(self.is_interactive);
        loop {
            let vocabulary =
                self.is_interactive.then(|| Console::vocabulary(&self.debugging.debugger));
            let Some(line) = prompt.ask(vocabulary, || self.show())? else { return Ok(()) };
            let repetition =
                self.console.repetition().filter(|_| self.is_interactive && line.trim().is_empty());
            let line = repetition.map_or(line, str::to_owned);
            let outcome = match self.console.obey(&line, &mut self.debugging.debugger) {
                Ok(Reply::Quit) => return Ok(()),
                Ok(reply) => self.carry_out(reply),
                Err(error) => Err(error.into()),
            };
            if self.is_interactive {
                Job::default().conclude(outcome);
            } else {
                self.job.conclude(outcome);
            }
            self.view.iter_mut().for_each(View::invalidate);
        }
    }

    fn carry_out(&mut self, reply: Reply) -> Outcome {
        match if reply == Reply::Run { self.run()? } else { reply } {
            Reply::Text(text) | Reply::Moved(text) => console::print(text),
            other => {
                let Some(file) = file_for(&other, &self.debugging)? else { return Ok(()) };
                let news = format!("saved {}\n", file.path().display());
                self.job.write([file]).and_then(|()| console::print(news))
            }
        }
    }

    /// Ctrl-C stops the program, and not the debugger, where there is a person to go on with it.
    fn run(&mut self) -> Outcome<Reply> {
        let signals = self.is_interactive.then(Deferral::begin);
        loop {
            let stop = self.debugging.run();
            for line in self.debugging.debugger.take_log() {
                console::print(line + "\n")?;
            }
            if signals.as_ref().is_some_and(Deferral::take_interrupt) {
                self.debugging.debugger.pause();
            }
            match stop.map(|stop| self.console.stopped(&stop, &mut self.debugging.debugger)) {
                None => self.show(),
                Some(Reply::Run) => {}
                Some(reply) => return Ok(reply),
            }
        }
    }

    fn show(&mut self) {
        self.view.take_if(|view| !view.show(&mut self.debugging));
    }
}

/// The file that a reply asks for, if it asks for one.
pub fn file_for(reply: &Reply, debugging: &Debugging) -> Outcome<Option<Output>> {
    let named = |path: &Path, kind: Kind| {
        kind.is_name_of(path).then_some(()).ok_or_else(|| Failure::Misnamed(path.into(), kind))
    };
    match reply {
        Reply::Screenshot(path) => named(path, Kind::Png).map(|()| {
            Some(Output::new(
                path,
                photo::to_png(&debugging.debugger.still().picture(Flash::Still)),
            ))
        }),
        Reply::SaveState(path) => {
            named(path, Kind::SavedState).map(|()| Some(debugging.save_state(path)))
        }
        _ => Ok(None),
    }
}
