//! From a keystroke sent to `zxforge lsp` to its diagnostics, and its memory over many of them.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;
use zxforge_testkit::{Need, Sandbox, project, shared, zxforge_path};

const KEYSTROKES: usize = 100;
const MANY_EDITS: usize = 10_000;

pub fn run() {
    let sandbox = Sandbox::default();
    for path in ["basic", "z80src", "tapes/hyperchess.toml", "tapes/isolation.toml"] {
        sandbox.copy(&project(path), path);
    }
    println!("| Typing in | Median | 95% | Worst | Mean CPU time |\n|---|---|---|---|---|");
    time("Hyperchess's BASIC", &sandbox.path("basic/hyperchess.bas"));
    time("Hyperchess's Z80", &sandbox.path("z80src/hyperchess/board.asm"));
    let turbo = Sandbox::default();
    for path in ["art", "basic", "z80src", "tapes/hyperchess-turbo.toml"] {
        turbo.copy(&project(path), path);
    }
    time("Hyperchess's BASIC, compiled for a turbo tape", &turbo.path("basic/hyperchess.bas"));
    if let Some(lack) = [Need::Shared, Need::Program("python3")].into_iter().find_map(Need::lack) {
        println!("the long source is skipped, as it cannot be generated: {lack}");
    } else {
        let made = Command::new("python3").arg(shared("bench/asm_source.py")).arg("30000").output();
        sandbox.write("long.asm", made.unwrap().stdout);
        time("30,000 lines of Z80", &sandbox.path("long.asm"));
    }
    time_names(&project("basic/hyperchess.bas"));
    let mut editor = Editor::open(&sandbox.path("basic/isolation.bas"));
    for count in 1..=MANY_EDITS {
        editor.type_a_key();
        editor.ask_for_colours();
        if [100, 1000, MANY_EDITS].contains(&count) {
            println!(
                "resident after {count} edits: {}",
                editor.memory().unwrap_or("unknown".into())
            );
        }
    }
}

fn time(title: &str, path: &Path) {
    let mut editor = Editor::open(path);
    let cpu_before = editor.cpu_ms();
    let key = |_| {
        let start = Instant::now();
        editor.type_a_key();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<_> = (0..KEYSTROKES).map(key).collect();
    times.sort_by(f64::total_cmp);
    let [median, most, worst] =
        [50, 95, 100].map(|percent| times[(KEYSTROKES - 1) * percent / 100]);
    let cpu =
        editor.cpu_ms().zip(cpu_before).map(|(after, before)| (after - before) / KEYSTROKES as f64);
    let cpu = cpu.map_or("unknown".into(), |it| format!("{it:.1} ms"));
    println!("| {title} | {median:.1} ms | {most:.1} ms | {worst:.1} ms | {cpu} |");
}

/// Each is asked just after an edit, so that every recipe that uses the file is read again.
fn time_names(path: &Path) {
    let text = std::fs::read_to_string(path).unwrap();
    let line = text.lines().position(|it| it.starts_with("@start:")).unwrap();
    let mut editor = Editor::open(path);
    for method in ["references", "rename"] {
        editor.type_a_key();
        editor.type_a_key();
        let parameters = json!({
            "textDocument": { "uri": editor.uri },
            "position": { "line": line, "character": 1 },
            "context": { "includeDeclaration": true },
            "newName": "outset",
        });
        let start = Instant::now();
        editor.send(
            json!({ "id": 1, "method": format!("textDocument/{method}"), "params": parameters }),
        );
        let answer = editor.wait_for(|it| it["id"] == 1)["result"].to_string();
        assert!(answer.contains("hyperchess-turbo.toml"), "{answer}");
        println!("{method} of `@start`, in all the recipes: {} ms", start.elapsed().as_millis());
    }
}

struct Editor {
    server: Child,
    from_server: BufReader<ChildStdout>,
    uri: String,
    version: u32,
}

impl Editor {
    fn open(path: &Path) -> Self {
        let mut command = Command::new(zxforge_path());
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let from_server = BufReader::new(server.stdout.take().unwrap());
        let mut editor =
            Self { server, from_server, uri: format!("file://{}", path.display()), version: 0 };
        editor.send(json!({ "id": 0, "method": "initialize", "params": { "capabilities": {} } }));
        editor.send(json!({ "method": "initialized", "params": {} }));
        let text = std::fs::read_to_string(path).unwrap();
        let document = json!({ "uri": editor.uri, "languageId": "", "version": 0, "text": text });
        editor.send(
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        );
        editor.wait_for(|it| it["params"]["version"] == 0);
        editor
    }

    /// Spoils the first line, or mends it again, and waits to be told so.
    fn type_a_key(&mut self) {
        self.version += 1;
        let (version, spoils) = (self.version, self.version % 2 == 1);
        let place = |character: u32| json!({ "line": 0, "character": character });
        let range = json!({ "start": place(0), "end": place((!spoils).into()) });
        let change = json!({ "range": range, "text": if spoils { ")" } else { "" } });
        let parameters = json!({ "textDocument": { "uri": self.uri, "version": version }, "contentChanges": [change] });
        self.send(json!({ "method": "textDocument/didChange", "params": parameters }));
        let told = self.wait_for(|it| it["params"]["version"] == version);
        let has_error =
            told["params"]["diagnostics"].as_array().unwrap().iter().any(|it| it["severity"] == 1);
        assert_eq!(has_error, spoils, "{told}");
    }

    fn ask_for_colours(&mut self) {
        let parameters = json!({ "textDocument": { "uri": self.uri } });
        self.send(
            json!({ "id": 1, "method": "textDocument/semanticTokens/full", "params": parameters }),
        );
        assert!(self.wait_for(|it| it["id"] == 1)["result"]["data"][0].is_number());
    }

    /// User and system time together. Only Linux says, and in hundredths of a second.
    fn cpu_ms(&self) -> Option<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.server.id())).ok()?;
        let ticks = stat.rsplit(") ").next()?.split(' ').skip(11).take(2);
        ticks.map(|it| Some(10.0 * it.parse::<f64>().ok()?)).sum()
    }

    /// Only Linux says.
    fn memory(&self) -> Option<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.server.id())).ok()?;
        status.lines().find_map(|line| Some(line.strip_prefix("VmRSS:")?.trim().into()))
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server.stdin.as_mut().unwrap().write_all(framed.as_bytes()).unwrap();
    }

    fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert!(
                    self.from_server.read_line(&mut header).unwrap() > 0,
                    "the server has gone"
                );
            }
            let mut body = vec![0; header.trim().rsplit(' ').next().unwrap().parse().unwrap()];
            self.from_server.read_exact(&mut body).unwrap();
            let message = serde_json::from_slice(&body).unwrap();
            if is_it(&message) {
                return message;
            }
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}
