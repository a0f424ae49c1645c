//! `zxforge play` in a real window, on an X server of its own.

use crate::{Sandbox, zxforge_path};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Far longer than anything takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_mins(1);

/// A running program and its display. Both end when this is dropped.
pub struct Desktop {
    program: Child,
    server: Child,
    display: String,
    messages: Receiver<String>,
}

impl Desktop {
    /// Starts `zxforge play` in a sandbox, and waits for its window. It needs `Xvfb`.
    pub fn play(sandbox: &Sandbox, arguments: &str) -> Self {
        crate::machines::fetch_roms();
        let mut command = Command::new(zxforge_path());
        let desktop = Self::start(
            command.arg("play").args(arguments.split(' ')).current_dir(sandbox.path("")),
        );
        desktop.wait_for("playing on");
        desktop
    }

    /// Starts any program on a new display.
    pub fn start(command: &mut Command) -> Self {
        let options = "-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset".split(' ');
        let mut server = Command::new("Xvfb")
            .args(options)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let display = format!(
            ":{}",
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap()
        );
        let mut program = command
            .env("DISPLAY", &display)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (lines, (sender, messages)) =
            (BufReader::new(program.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { program, server, display, messages }
    }

    /// Waits for a message that starts with `start`, and gives it.
    pub fn wait_for(&self, start: &str) -> String {
        let mut others = Vec::new();
        loop {
            match self.messages.recv_timeout(PATIENCE) {
                Ok(line) if line.starts_with(start) => return line,
                Ok(line) => others.push(line),
                Err(why) => panic!("no message `{start}` came ({why}), only {others:#?}"),
            }
        }
    }

    /// Runs `xdotool`, with the pointer in the middle of the display so that keys reach the window.
    pub fn xdotool(&self, arguments: &[&str]) {
        let mut command = Command::new("xdotool");
        assert!(
            command
                .args(["mousemove", "320", "240"])
                .args(arguments)
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for child in [&mut self.program, &mut self.server] {
            let _already_gone = child.kill().and_then(|()| child.wait());
        }
    }
}
