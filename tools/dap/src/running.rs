//! Sets the program off, and tells the editor where it stops.

use crate::adapter::{Adapter, THREAD};
use crate::error::{Error, Result};
use crate::wire::Request;
use serde::Deserialize;
use serde_json::{Value, json};
use zxforge_debug::{Direction, Motion, Reply, Stop};

#[derive(Deserialize)]
struct Stepping {
    granularity: Option<String>,
}

impl Adapter<'_> {
    pub fn go(&mut self, motion: Motion, direction: Direction, request: &Request) -> Result<Value> {
        let is_fine =
            request.arguments::<Stepping>()?.granularity.as_deref() == Some("instruction");
        let motion = match motion {
            Motion::Step if is_fine => Motion::Instruction,
            Motion::Next if is_fine => Motion::NextInstruction,
            other => other,
        };
        let debugger = self.stopped_debugger()?;
        match debugger.go(&motion, direction) {
            // An editor expects the main program to be left by running on.
            Err(zxforge_debug::Error::NoCaller) => debugger.go(&Motion::Continue, direction)?,
            went => went?,
        }
        (self.is_running, self.pending) = (true, None);
        Ok(json!({ "allThreadsContinued": true }))
    }

    pub fn pause(&mut self) -> Result<Value> {
        self.debugger_mut()?.pause();
        Ok(Value::Null)
    }

    pub fn terminate(&mut self) {
        (self.is_running, self.pending) = (false, None);
        self.debugging.iter_mut().for_each(|it| it.debugger.pause());
        self.events.push(("terminated", Value::Null));
    }

    /// Says whether it has stopped.
    pub fn run_a_little(&mut self) -> bool {
        let Some(debugging) = self.debugging.as_mut().filter(|_| self.is_running) else {
            return false;
        };
        let stop = debugging.run();
        let log = debugging.debugger.take_log();
        // A command of the console's may have more steps to take.
        let stop =
            stop.filter(|stop| self.console.stopped(stop, &mut debugging.debugger) != Reply::Run);
        if !log.is_empty() {
            self.print("console", log.join("\n") + "\n");
        }
        stop.map(|stop| self.stopped(&stop)).is_some()
    }

    pub fn stopped(&mut self, stop: &Stop) {
        self.is_running = false;
        let text = stop.to_string();
        let (headline, details) = text.split_once('\n').unwrap_or_default();
        let has_window = self.debugger().is_ok_and(|it| it.settings.has_keyboard);
        let (reason, category) = match stop {
            Stop::Arrived => return self.tell_of_stop("step", None, &[]),
            Stop::Paused => return self.tell_of_stop("pause", None, &[]),
            Stop::Hit(hits) => {
                if hits.iter().any(|hit| hit.news.is_some()) {
                    self.print("console", text.clone());
                }
                let (reason, ids) = self.breakpoints.describe(hits);
                return self.tell_of_stop(reason, None, &ids);
            }
            // With nothing to look at, the end of the program is the end of the session.
            Stop::Report(stoppage) if stoppage.report.code == '0' && !has_window => {
                self.print("console", text.clone());
                self.events.push(("exited", json!({ "exitCode": 0 })));
                return self.terminate();
            }
            Stop::Report(stoppage) if stoppage.report.is_error() => ("exception", "stderr"),
            Stop::Crash(_) => ("exception", "stderr"),
            Stop::LastWrite(_) => ("data breakpoint", "console"),
            Stop::StartOfHistory => ("entry", "console"),
            _ => ("pause", "console"),
        };
        if reason == "exception" {
            // The line to show is the one that went wrong. The second time, the crash itself is wanted.
            let exception = Some((headline.to_owned(), details.to_owned()));
            if std::mem::replace(&mut self.exception, exception) != self.exception
                && matches!(stop, Stop::Crash(_))
            {
                let _too_long_ago = self.debugger_mut().map(zxforge_debug::Debugger::go_to_cause);
            }
        }
        self.print(category, text.clone());
        self.tell_of_stop(reason, Some(headline), &[]);
    }

    pub fn tell_of_stop(&mut self, reason: &str, text: Option<&str>, breakpoints: &[u32]) {
        let body = json!({
            "reason": reason,
            "description": text,
            "text": text,
            "threadId": THREAD,
            "allThreadsStopped": true,
            "hitBreakpointIds": Some(breakpoints).filter(|ids| !ids.is_empty()),
        });
        self.events.push(("stopped", body));
    }

    pub fn exception_info(&self) -> Result<Value> {
        let (headline, details) = self.exception.as_ref().ok_or(Error::NoException)?;
        let cause = details.lines().next().filter(|line| line.contains("cause: "));
        Ok(json!({
            "exceptionId": headline,
            "description": cause.unwrap_or(headline),
            "breakMode": "always",
            "details": { "message": headline, "stackTrace": details },
        }))
    }
}
