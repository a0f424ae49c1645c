//! One run of a command: what it has read, what it has to say, and how it ends.

use crate::cache::FolderCache;
use crate::console;
use crate::disk::Disk;
use crate::failure::Outcome;
use crate::outputs::Outputs;
use crate::roms::UsualRoms;
use std::path::Path;
use std::process::ExitCode;
use zxforge_project::{Output, Project, Trouble};
use zxforge_source::{Diagnostic, Sources};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    /// Bad input, or a failed test.
    Failed,
    /// A command line that makes no sense.
    BadUsage,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Default)]
pub struct Job {
    pub sources: Sources,
    pub disk: Disk,
    /// Yet to be shown.
    pub messages: Vec<Diagnostic>,
    status: Status,
}

impl Job {
    pub fn project(&mut self) -> Project<'_> {
        Project::new(&self.disk, &mut self.sources, &mut self.messages)
            .with_cache(&FolderCache)
            .with_roms(&UsualRoms)
    }

    /// Writes files, all together or not at all.
    pub fn write(&self, files: impl IntoIterator<Item = Output>) -> Outcome {
        Outputs::from_iter(files).commit(&self.disk)
    }

    /// The same, and then prints their names.
    pub fn write_and_list(&self, files: Vec<Output>) -> Outcome {
        let names: Vec<_> =
            files.iter().map(|file| format!("{}\n", file.path().display())).collect();
        self.write(files)?;
        console::print(names.concat())
    }

    /// Writes text to the file that was named, or else to standard output.
    pub fn write_or_print(&self, path: Option<&Path>, text: String) -> Outcome {
        match path {
            Some(path) => self.write([Output::new(path, text)]),
            None => console::print(text),
        }
    }

    /// Shows the messages so far. A job that has shown an error never ends with status 0.
    pub fn show_messages(&mut self) {
        for message in self.messages.drain(..) {
            if message.is_error() {
                self.status = self.status.max(Status::Failed);
            }
            console::say_in_colour(&message.render(&self.sources, true));
        }
    }

    /// Shows what went wrong in a machine, after the messages so far.
    pub fn show_trouble(&mut self, trouble: Trouble) {
        self.messages.push(trouble.error);
        self.show_messages();
        if !trouble.details.is_empty() {
            console::say(trouble.details.trim_end());
        }
    }

    /// Shows how a part of the job ended, and goes on.
    pub fn conclude(&mut self, outcome: Outcome) {
        if let Err(failure) = outcome {
            let status = if failure.is_usage() { Status::BadUsage } else { Status::Failed };
            self.status = self.status.max(status);
            self.messages.extend(failure.into_diagnostic());
        }
        self.show_messages();
    }

    pub fn finish(mut self, outcome: Outcome) -> Status {
        self.conclude(outcome);
        self.status
    }
}
