//! The loop that takes requests, and runs the program between them.

use crate::Host;
use crate::breakpoints::Breakpoints;
use crate::error::{Error, Result};
use crate::launch::Pending;
use crate::screen::{self, Screen};
use crate::wire::{Request, Writer};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;
use zxforge_debug::{Console, Debugger, Direction, Motion};
use zxforge_project::Debugging;

/// How often the window is seen to while the program is stopped.
const REFRESH: Duration = Duration::from_millis(20);
/// An editor sends its launch and its breakpoints together, in either order. Breakpoints wait this
/// long for the launch, so that they can be answered in full.
const LAUNCH_PATIENCE: Duration = Duration::from_millis(250);
/// The only one.
pub(crate) const THREAD: i64 = 1;

pub(crate) struct Adapter<'a> {
    pub host: &'a mut dyn Host,
    pub debugging: Option<Debugging>,
    /// If the editor shows it.
    pub screen: Option<Screen>,
    pub console: Console,
    pub breakpoints: Breakpoints,
    pub client: Client,
    /// A launch that is waiting for the editor's breakpoints.
    pub pending: Option<Pending>,
    pub is_configured: bool,
    /// Whether the editor has been told that the program is running.
    pub is_running: bool,
    /// What the last crash or error report was, and its details.
    pub exception: Option<(String, String)>,
    /// To follow the response that is being made.
    pub events: Vec<(&'static str, Value)>,
}

/// How the editor counts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Client {
    lines_start_at1: bool,
    columns_start_at1: bool,
    path_format: Option<String>,
}

impl Default for Client {
    fn default() -> Self {
        Self { lines_start_at1: true, columns_start_at1: true, path_format: None }
    }
}

impl Client {
    pub fn line(&self, ours: usize) -> usize {
        ours - usize::from(!self.lines_start_at1)
    }

    pub fn our_line(&self, its: usize) -> usize {
        its.saturating_add(usize::from(!self.lines_start_at1))
    }

    pub fn column(&self, ours: usize) -> usize {
        ours - usize::from(!self.columns_start_at1)
    }
}

impl<'a> Adapter<'a> {
    pub fn new(host: &'a mut dyn Host) -> Self {
        let (console, breakpoints, client, events) = Default::default();
        let (debugging, pending, exception) = (None, None, None);
        Self {
            host,
            debugging,
            screen: None,
            console,
            breakpoints,
            client,
            pending,
            is_configured: false,
            is_running: false,
            exception,
            events,
        }
    }

    pub fn serve(
        mut self,
        messages: &Receiver<Result<Request>>,
        out: &mut Writer,
    ) -> io::Result<()> {
        let mut queue = VecDeque::new();
        loop {
            let patience = if self.is_running { Duration::ZERO } else { REFRESH };
            let message = queue.pop_front().map_or_else(|| messages.recv_timeout(patience), Ok);
            let has_message = message.is_ok();
            match message {
                Ok(Ok(request)) if self.should_wait_for_launch(&request, messages, &mut queue) => {
                    queue.insert(1, Ok(request));
                }
                // These come with every frame, so they must not each cost one.
                Ok(Ok(request)) if request.command.starts_with(screen::PREFIX) => {
                    out.respond(&request, self.answer_for_screen(&request))?;
                    self.show_screen(false, false);
                    self.send_events(out)?;
                    continue;
                }
                Ok(Ok(request)) => {
                    out.respond(&request, self.answer(&request))?;
                    if request.command == "disconnect" {
                        return Ok(());
                    }
                }
                Ok(Err(error)) => self.print("stderr", format!("{error}\n")),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            self.begin_if_ready();
            self.send_events(out)?;
            let has_run = self.is_running;
            let has_stopped = self.run_a_little();
            self.show_screen(has_message, has_run);
            self.send_events(out)?;
            if let Some(debugging) = &mut self.debugging {
                self.host.show(debugging, has_message || has_stopped);
            }
        }
    }

    fn send_events(&mut self, out: &mut Writer) -> io::Result<()> {
        self.events.drain(..).try_for_each(|(event, body)| out.event(event, body))
    }

    /// If so, the launch is now at the front of the queue.
    fn should_wait_for_launch(
        &self,
        request: &Request,
        messages: &Receiver<Result<Request>>,
        queue: &mut VecDeque<Result<Request>>,
    ) -> bool {
        if self.debugging.is_some() || !request.command.ends_with("Breakpoints") {
            return false;
        }
        let is_launch = |it: &Result<Request>| it.as_ref().is_ok_and(|it| it.command == "launch");
        while !queue.iter().any(is_launch) {
            let Ok(message) = messages.recv_timeout(LAUNCH_PATIENCE) else { return false };
            queue.push_back(message);
        }
        let launch = queue.iter().position(is_launch).and_then(|index| queue.remove(index));
        launch.map(|launch| queue.push_front(launch)).is_some()
    }

    fn answer(&mut self, request: &Request) -> Result<Value> {
        use Direction::{Backward, Forward};
        match &*request.command {
            "initialize" => self.initialize(request.arguments()?),
            "launch" => self.launch(request.arguments()?),
            "configurationDone" => {
                self.is_configured = true;
                Ok(Value::Null)
            }
            "disconnect" | "setExceptionBreakpoints" => Ok(Value::Null),
            "terminate" => {
                self.terminate();
                Ok(Value::Null)
            }
            "threads" => {
                let name =
                    self.debugging.as_ref().map(|it| it.debugger.machine().computer().to_string());
                Ok(json!({ "threads": [{ "id": THREAD, "name": name.unwrap_or("Z80".into()) }] }))
            }
            "setBreakpoints" => Ok(self.set_source_breakpoints(request.arguments()?)),
            "setFunctionBreakpoints" => Ok(self.set_function_breakpoints(request.arguments()?)),
            "setInstructionBreakpoints" => {
                Ok(self.set_instruction_breakpoints(request.arguments()?))
            }
            "setDataBreakpoints" => Ok(self.set_data_breakpoints(request.arguments()?)),
            "dataBreakpointInfo" => self.data_breakpoint_info(&request.arguments()?),
            "continue" => self.go(Motion::Continue, Forward, request),
            "reverseContinue" => self.go(Motion::Continue, Backward, request),
            "next" => self.go(Motion::Next, Forward, request),
            "stepBack" => self.go(Motion::Next, Backward, request),
            "stepIn" => self.go(Motion::Step, Forward, request),
            "stepOut" => self.go(Motion::Finish, Forward, request),
            "pause" => self.pause(),
            "exceptionInfo" => self.exception_info(),
            "stackTrace" => self.stack_trace(&request.arguments()?),
            "source" => self.source(&request.arguments()?),
            "scopes" => self.scopes(&request.arguments()?),
            "variables" => self.variables(&request.arguments()?),
            "setVariable" => self.set_variable(&request.arguments()?),
            "setExpression" => self.set_expression(&request.arguments()?),
            "evaluate" => self.evaluate(&request.arguments()?),
            "completions" => self.completions(&request.arguments()?),
            "readMemory" => self.read_memory(&request.arguments()?),
            "writeMemory" => self.write_memory(&request.arguments()?),
            "disassemble" => self.disassemble(&request.arguments()?),
            other => Err(Error::UnknownRequest(other.into())),
        }
    }

    fn initialize(&mut self, client: Client) -> Result<Value> {
        if client.path_format.as_deref() == Some("uri") {
            return Err(Error::Uris);
        }
        self.client = client;
        self.events.push(("initialized", Value::Null));
        let supported = [
            "ConfigurationDoneRequest",
            "ConditionalBreakpoints",
            "HitConditionalBreakpoints",
            "FunctionBreakpoints",
            "InstructionBreakpoints",
            "DataBreakpoints",
            "DataBreakpointBytes",
            "LogPoints",
            "StepBack",
            "SteppingGranularity",
            "EvaluateForHovers",
            "SetVariable",
            "SetExpression",
            "CompletionsRequest",
            "ExceptionInfoRequest",
            "ReadMemoryRequest",
            "WriteMemoryRequest",
            "DisassembleRequest",
            "TerminateRequest",
        ];
        Ok(supported.into_iter().map(|name| (format!("supports{name}"), true)).collect())
    }

    pub fn debugger(&self) -> Result<&Debugger> {
        self.debugging.as_ref().map(|it| &it.debugger).ok_or(Error::NotLaunched)
    }

    pub fn debugger_mut(&mut self) -> Result<&mut Debugger> {
        self.debugging.as_mut().map(|it| &mut it.debugger).ok_or(Error::NotLaunched)
    }

    /// For what would change the program, or send it somewhere.
    pub fn stopped_debugger(&mut self) -> Result<&mut Debugger> {
        if self.is_running { Err(Error::Running) } else { self.debugger_mut() }
    }

    pub fn print(&mut self, category: &str, text: String) {
        let mut body = json!({ "category": category });
        body["output"] = text.into();
        self.events.push(("output", body));
    }
}
