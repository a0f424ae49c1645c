//! `zxforge play`.

mod session;
mod speaker;
mod watch;

use crate::failure::Outcome;
use crate::job::Job;
use crate::options::{MachineArgs, runnable_help};
use session::Session;
use std::path::PathBuf;

const KEYS: &str = "Keys:
  Each key types what is on it. Ctrl is SYMBOL SHIFT, Alt or F8 is (CAPS) SHIFT, Tab is EXTEND or
  FUNCTION, Esc is BREAK. The arrows are the joystick, and `, Right Ctrl or Insert fires.
  F1 help   F2 save state   F3 restore it   F5 reset   F6 pause   F7 fast-forward   F12 screenshot";

/// Runs a program in a window, with sound.
#[derive(clap::Args)]
#[command(after_help = format!("{KEYS}

Examples:
  zxforge play tapes/isolation.p
  zxforge play tapes/hyperchess.toml --from chesslodr --watch"))]
pub struct Play {
    #[arg(help = runnable_help(), value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Builds again when a source is saved. New code is patched into the running program.
    #[arg(short, long)]
    watch: bool,
    /// The window's size, in screens of 320 by 240.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
    /// Makes no sound.
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Play {
    pub fn run(self, job: &mut Job) -> Outcome {
        let runnable = job.project().open_any(&self.files, &self.machine.launch_options()?)?;
        job.show_messages();
        Session::start(&self, runnable, job)?.run()
    }
}
