//! Runs the `zxforge` binary in a folder of its own.

use assert_cmd::Command;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The binary that Cargo built for this test or benchmark.
pub fn zxforge_path() -> PathBuf {
    std::env::var_os("CARGO_BIN_EXE_zxforge").expect("run this through Cargo").into()
}

/// An empty folder that is removed afterwards.
pub struct Sandbox(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    /// The exit status.
    pub status: i32,
    /// Its results.
    pub stdout: String,
    /// Its messages.
    pub stderr: String,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
    }
}

impl Sandbox {
    /// A path in the folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a file has a folder")).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Copies a file, or a folder and all in it, to `name`.
    pub fn copy(&self, from: &Path, name: impl AsRef<Path>) {
        if from.is_dir() {
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                self.copy(&entry.path(), name.as_ref().join(entry.file_name()));
            }
        } else {
            self.write(name, read(from));
        }
    }

    /// A file's bytes.
    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        read(&self.path(name))
    }

    /// A file's text.
    pub fn text(&self, name: impl AsRef<Path>) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// `zxforge` with `arguments`, split as a shell would, ready to be adjusted and run.
    pub fn command(&self, arguments: &str) -> Command {
        if matches!(arguments.split(' ').next(), Some("run" | "test" | "play" | "debug")) {
            crate::machines::fetch_roms();
        }
        let mut command = Command::new(zxforge_path());
        command.args(shlex::split(arguments).expect("matching quotes"));
        command.current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    /// Runs `zxforge`, however it ends.
    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Runs `zxforge`, which must succeed, and returns its stdout.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        self.run(arguments).with_status(0).stdout
    }

    /// Runs `zxforge`, which must end with status 1, and returns its stderr.
    #[track_caller]
    pub fn fails(&self, arguments: &str) -> String {
        self.run(arguments).with_status(1).stderr
    }
}

impl Ran {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("the program starts");
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status.code().expect("no signal ended it");
        Self { status, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Asserts the exit status.
    #[must_use]
    #[track_caller]
    pub fn with_status(self, status: i32) -> Self {
        assert_eq!(self.status, status, "exit status, after:\n{}{}", self.stdout, self.stderr);
        self
    }
}

fn read(path: &Path) -> Vec<u8> {
    fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
