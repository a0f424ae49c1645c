//! One job: what it reads, what it has to say, and the bytes that go with its answer.

use crate::error::{Error, Result};
use crate::host::Host;
use crate::messages;
use serde_json::{Value, json};
use std::path::Path;
use zxforge_media::Kind;
use zxforge_model::Computer;
use zxforge_project::{LaunchOptions, Project, Runnable, Wishes};
use zxforge_source::{Diagnostic, Sources};

pub struct Job<'a> {
    pub host: &'a Host,
    pub messages: Vec<Diagnostic>,
    /// The machine that the user has asked for, if any.
    pub computer: Option<Computer>,
    sources: Sources,
    attachments: Vec<Vec<u8>>,
}

impl<'a> Job<'a> {
    pub fn new(host: &'a Host) -> Self {
        Self {
            host,
            messages: Vec::new(),
            computer: None,
            sources: Sources::default(),
            attachments: Vec::new(),
        }
    }

    pub fn project(&mut self) -> Project<'_> {
        Project::new(&self.host.files, &mut self.sources, &mut self.messages)
            .with_cache(&self.host.cache)
            .with_roms(&self.host.roms)
    }

    pub fn open(&mut self, main: &Path) -> Result<Runnable> {
        let mut options = LaunchOptions::default();
        options.wishes = Wishes::of(self.computer);
        Ok(self.project().open(main, &options)?)
    }

    pub fn contents(&self, path: &Path) -> Result<&'a [u8]> {
        self.host.files.get(path).map_err(|why| Error::Unreadable(path.into(), why))
    }

    pub fn kind_of(&self, path: &Path) -> Result<Kind> {
        Ok(Kind::of(path, self.contents(path)?))
    }

    /// What stands for bytes in the answer.
    pub fn attach(&mut self, bytes: Vec<u8>) -> Value {
        self.attachments.push(bytes);
        json!({ "$attachment": self.attachments.len() - 1 })
    }

    /// A file, as an entry of a JavaScript `Map`.
    pub fn attach_file(&mut self, path: &Path, bytes: Vec<u8>) -> Value {
        json!([path, self.attach(bytes)])
    }

    /// Says why a part of the job failed.
    pub fn note_failure(&mut self, error: impl Into<Error>) {
        self.messages.extend(error.into().into_diagnostic());
    }

    pub fn finish(mut self, outcome: Result) -> (Value, Vec<Vec<u8>>) {
        let value = outcome.map_err(|error| self.note_failure(error)).ok();
        let messages = messages::describe_all(&self.messages, &self.sources);
        (json!({ "value": value, "messages": messages }), self.attachments)
    }
}
