//! Starts a program, once the editor has set its breakpoints.

use crate::adapter::Adapter;
use crate::error::{Error, Result};
use crate::screen::Screen;
use serde::Deserialize;
use serde_json::Value;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use zxforge_debug::{Direction, Motion, Stop};
use zxforge_model::{AddOn, parse_ram};
use zxforge_project::{LaunchOptions, Wishes};

/// How long to wait for an editor that has set no breakpoint, and may never say that it has finished.
const CONFIGURATION_PATIENCE: Duration = Duration::from_secs(2);

/// What an editor wants to debug.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Launch {
    /// Anything that can be run. Several make one tape.
    pub programs: Vec<PathBuf>,
    /// Its machine, and how it is loaded.
    pub options: LaunchOptions,
    /// To be typed when it asks.
    pub keys: String,
    /// Whether to do without a window.
    pub is_headless: bool,
}

/// An editor adds keys of its own, so unknown ones are no error.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "they are the protocol's")]
pub(crate) struct Arguments {
    program: Programs,
    cwd: Option<PathBuf>,
    machine: Option<String>,
    ram: Option<Value>,
    hz: Option<u8>,
    #[serde(default)]
    with: Vec<String>,
    from: Option<String>,
    state: Option<PathBuf>,
    #[serde(default)]
    keys: String,
    #[serde(default)]
    real_tape: bool,
    #[serde(default)]
    compile: bool,
    #[serde(default)]
    stop_on_entry: bool,
    #[serde(default)]
    headless: bool,
    #[serde(default)]
    screen: bool,
    #[serde(default)]
    no_debug: bool,
    #[serde(default)]
    step_rom: bool,
    #[serde(default)]
    step_interrupts: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`program` must be a path, or a list of them")]
enum Programs {
    One(PathBuf),
    Several(Vec<PathBuf>),
}

pub(crate) struct Pending {
    /// Why the program is where it is: at its start, unless something went wrong on the way.
    stop: Stop,
    stops_on_entry: bool,
    since: Instant,
}

impl Arguments {
    fn launch(&self, adapter: &Adapter) -> Result<Launch> {
        let path = |path: &PathBuf| {
            adapter.host.full_path(&self.cwd.clone().unwrap_or_default().join(path))
        };
        let computer = self.machine.as_deref().map(str::parse).transpose().map_err(Error::other)?;
        let ram = self.ram.as_ref().map(|it| parse_ram(it.to_string().trim_matches('"')));
        let add_ons = self.with.iter().map(|name| name.parse::<AddOn>().map_err(Error::other));
        let mut options = LaunchOptions::default();
        options.wishes =
            Wishes::new(computer, ram.transpose().map_err(Error::other)?).map_err(Error::other)?;
        options.wishes.add_ons = add_ons.collect::<Result<_>>()?;
        options.wishes.hz = self.hz;
        options.real_tape = self.real_tape;
        options.compile = self.compile;
        options.from.clone_from(&self.from);
        options.state = self.state.as_ref().map(path);
        let programs = match &self.program {
            Programs::One(only) => vec![path(only)],
            Programs::Several(all) => all.iter().map(path).collect(),
        };
        let is_headless = self.headless || self.screen;
        Ok(Launch { programs, options, keys: self.keys.clone(), is_headless })
    }
}

impl Adapter<'_> {
    #[expect(clippy::needless_pass_by_value, reason = "each request gives its arguments up")]
    pub fn launch(&mut self, arguments: Arguments) -> Result<Value> {
        if self.debugging.is_some() {
            return Err(Error::Launched);
        }
        let launched = self.host.launch(&arguments.launch(self)?);
        for message in self.host.take_messages() {
            self.print("stderr", message + "\n");
        }
        let (mut debugging, stop) = launched.map_err(Error::Other)?;
        let settings = &mut debugging.debugger.settings;
        (settings.step_rom, settings.step_interrupts) =
            (arguments.step_rom, arguments.step_interrupts);
        // An editor can always pause it.
        settings.limit = None;
        self.screen = arguments.screen.then(|| Screen::open(&mut debugging));
        self.debugging = Some(debugging);
        self.breakpoints.are_ignored = arguments.no_debug;
        self.set_early_breakpoints();
        let stops_on_entry = arguments.stop_on_entry && !arguments.no_debug;
        self.pending = Some(Pending { stop, stops_on_entry, since: Instant::now() });
        Ok(Value::Null)
    }

    pub fn begin_if_ready(&mut self) {
        let (is_configured, has_none) = (self.is_configured, self.breakpoints.is_empty());
        let is_ready = |it: &mut Pending| {
            is_configured || has_none && it.since.elapsed() > CONFIGURATION_PATIENCE
        };
        match self.pending.take_if(is_ready) {
            Some(Pending { stop: Stop::Arrived, stops_on_entry: true, .. }) => {
                self.debugging.iter_mut().for_each(|it| it.debugger.pass_breakpoints_here());
                self.tell_of_stop("entry", None, &[]);
            }
            Some(Pending { stop: Stop::Arrived, .. }) => {
                let went = self
                    .debugger_mut()
                    .and_then(|it| Ok(it.go(&Motion::Continue, Direction::Forward)?));
                self.is_running = went.is_ok();
            }
            Some(Pending { stop, .. }) => self.stopped(&stop),
            None => {}
        }
    }
}
