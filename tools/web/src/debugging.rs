//! A program under the debugger.

use crate::error::Result;
use crate::job::Job;
use crate::player::{picture, sound};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::PathBuf;
use zxforge_debug::registers::{FLAGS, Register};
use zxforge_debug::{Breakpoint, Direction, Frame, Motion, Rules, Stop, variables};
use zxforge_machine::Machine;
use zxforge_machine::sound::Synthesiser;
use zxforge_project::{Debugging, KeyEvent, Roms, Runnable};

const SHOWN_REGISTERS: [&str; 14] =
    ["af", "bc", "de", "hl", "ix", "iy", "sp", "pc", "af'", "bc'", "de'", "hl'", "i", "r"];
const LONGEST_VALUE: usize = 400;
const MOST_FRAMES: usize = 100;

/// A line of a source, from 1.
#[derive(Deserialize)]
pub struct Line {
    path: PathBuf,
    line: usize,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    Continue,
    Into,
    Over,
    Out,
}

pub struct Debugged {
    debugging: Debugging,
    /// What the next turn starts with: at first, the stop at the program's start.
    first_stop: Option<Stop>,
    listener: Option<Listener>,
}

struct Listener {
    synthesiser: Synthesiser,
    rate: u32,
    /// The T-state that it has heard up to.
    time: u64,
}

impl Debugged {
    pub fn start(runnable: &Runnable, roms: &dyn Roms) -> Result<Self> {
        let (mut debugging, stop) = Debugging::start(runnable, roms, "")?;
        let settings = &mut debugging.debugger.settings;
        (settings.limit, settings.has_keyboard) = (None, true);
        Ok(Self { debugging, first_stop: Some(stop), listener: None })
    }

    pub fn machine(&self) -> &Machine {
        self.debugging.debugger.machine()
    }

    /// Replaces them all, and says of each which line it is on, or why it is on none.
    pub fn set_breakpoints(&mut self, lines: &[Line]) -> Result {
        let debugger = &mut self.debugging.debugger;
        let old: Vec<_> = debugger.breakpoints().iter().map(Breakpoint::id).collect();
        old.into_iter().try_for_each(|id| debugger.delete(id))?;
        let set = |Line { path, line }: &Line| {
            let set = debugger.locate_line(path, *line).and_then(|location| {
                let line = location.place().map_or(*line, |place| place.line);
                debugger.break_at(location, Rules::default()).map(|_| line)
            });
            match set {
                Ok(line) => json!({ "path": path, "line": line }),
                Err(error) => json!({ "path": path, "line": line, "refusal": error.to_string() }),
            }
        };
        Ok(lines.iter().map(set).collect())
    }

    pub fn go(&mut self, motion: Move, backward: bool) -> Result {
        let direction = if backward { Direction::Backward } else { Direction::Forward };
        let motion = match motion {
            Move::Continue => Motion::Continue,
            Move::Into => Motion::Step,
            Move::Over => Motion::Next,
            Move::Out => Motion::Finish,
        };
        self.debugging.debugger.go(&motion, direction)?;
        Ok(true.into())
    }

    pub fn pause(&mut self) -> Value {
        self.debugging.debugger.pause();
        true.into()
    }

    pub fn run(
        &mut self,
        keys: &[KeyEvent],
        owed: &mut f64,
        rate: Option<u32>,
        job: &mut Job,
    ) -> Value {
        let mut stop = self.first_stop.take();
        let debugger = &mut self.debugging.debugger;
        if matches!(stop, Some(Stop::Arrived)) && !debugger.breakpoints().is_empty() {
            stop = stop.filter(|_| debugger.go(&Motion::Continue, Direction::Forward).is_err());
        }
        self.debugging.handle_keys(keys);
        let mut samples = Vec::new();
        while stop.is_none() && *owed > 0.0 {
            let (start, is_forward) =
                (self.machine().now(), self.debugging.debugger.is_running_forward());
            stop =
                if is_forward { self.run_frame(rate, &mut samples) } else { self.debugging.run() };
            // A search of the past takes one stride in a turn, however long.
            *owed -= if is_forward { self.machine().since(start).as_secs_f64() } else { *owed };
        }
        let sound = sound(&samples, job);
        let Some(stop) = stop else {
            return json!({ "picture": picture(self.machine(), job), "sound": sound });
        };
        *owed = 0.0;
        if matches!(stop, Stop::Crash(_)) {
            // The line to show is the one that went wrong.
            let _too_long_ago = self.debugging.debugger.go_to_cause();
        }
        json!({ "picture": picture(&self.debugging.debugger.still(), job), "sound": sound, "stop": self.describe(&stop) })
    }

    /// Runs forwards, and adds what is heard to `samples`.
    fn run_frame(&mut self, rate: Option<u32>, samples: &mut Vec<f32>) -> Option<Stop> {
        let start = self.machine().now();
        self.listener.take_if(|it| (Some(it.rate), it.time) != (rate, start));
        if let (None, Some(rate)) = (&self.listener, rate) {
            self.debugging.debugger.take_sound();
            let synthesiser = Synthesiser::starting_now(self.machine(), rate);
            self.listener = Some(Listener { synthesiser, rate, time: start });
        }
        let stop = self.debugging.run();
        let (changes, now) = (self.debugging.debugger.take_sound(), self.machine().now());
        if let Some(listener) = self.listener.as_mut().filter(|_| now >= start) {
            samples.extend(listener.synthesiser.play(&changes, now));
            listener.time = now;
        }
        stop
    }

    fn describe(&self, stop: &Stop) -> Value {
        let (debugger, cpu) = (&self.debugging.debugger, &self.machine().cpu);
        let text = if matches!(stop, Stop::Hit(_)) {
            "at a breakpoint\n".into()
        } else {
            stop.to_string()
        };
        let (text, details) = text.split_once('\n').unwrap_or_default();
        let is_error = match stop {
            Stop::Report(stoppage) => stoppage.report.is_error(),
            other => matches!(other, Stop::Crash(_)),
        };
        let register = |it: &Register| {
            let digits = 2 * it.bytes();
            (it.name().to_uppercase(), format!("{:0digits$X}", it.get(cpu)))
        };
        let f = Register::named("af").map_or(0, |af| af.get(cpu) as u8);
        let variable = |it: &zxforge_basic::Variable| {
            let shown = it.to_string();
            let value = shown.split_once(" = ").map_or(&*shown, |(_, value)| value);
            let cut =
                value.char_indices().nth(LONGEST_VALUE).map(|(at, _)| format!("{}…", &value[..at]));
            (variables::spelt(it), cut.unwrap_or(value.into()))
        };
        json!({
            "severity": if is_error { "error" } else { "note" },
            "text": text,
            "details": details,
            "frames": debugger.frames().iter().take(MOST_FRAMES).map(frame).collect::<Vec<_>>(),
            "registers": SHOWN_REGISTERS.into_iter().filter_map(Register::named).map(register).collect::<Vec<_>>(),
            "flags": FLAGS.map(|(name, bit)| (name.to_uppercase(), f & bit != 0)),
            "variables": variables::all(self.machine()).iter().map(variable).collect::<Vec<_>>(),
        })
    }
}

fn frame(frame: &Frame) -> Value {
    let line = frame.place.as_ref().map(|it| json!({ "path": &*it.path, "line": it.line }));
    json!({ "name": frame.name, "text": frame.text, "line": line })
}
