//! A host with no disk, no window and no clock can do all that the command line does.

mod keys;
mod machines;
mod patching;

use std::path::Path;
use zxforge_project::{LaunchOptions, Live, Project, Runnable};
use zxforge_source::{MemoryFiles, Sources};
use zxforge_testkit::StockRoms;

/// Does a job on some files, and gives its messages too.
fn with_project<T>(files: &MemoryFiles, job: impl FnOnce(&mut Project) -> T) -> (T, Vec<String>) {
    let mut messages = Vec::new();
    let result = job(&mut Project::new(files, &mut Sources::default(), &mut messages));
    (result, messages.into_iter().map(|message| message.message).collect())
}

fn open(files: &MemoryFiles, name: &str) -> Runnable {
    let (opened, messages) =
        with_project(files, |project| project.open(Path::new(name), &LaunchOptions::default()));
    opened.unwrap_or_else(|error| panic!("{error}: {messages:?}"))
}

fn start(runnable: Runnable) -> Live {
    Live::start(runnable, Box::new(StockRoms)).unwrap()
}

/// Runs until some text is on the screen, for at most a minute of the machine's time.
#[track_caller]
fn wait_for(live: &mut Live, text: &str) {
    for _ in 0..3000 {
        live.frame().unwrap();
        if live.machine().screen().find(text).is_some() {
            return;
        }
    }
    panic!("`{text}` did not come:\n{}", live.machine().screen());
}
