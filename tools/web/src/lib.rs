//! What the web page's workers call: jobs in JSON, over files and ROMs that are held in memory.
//!
//! It only converts. `page/engine/protocol.ts` has the other half of each job and each answer.

mod arrange;
mod assistance;
mod debugging;
mod downloads;
mod error;
mod host;
mod job;
mod keys;
mod legends;
mod messages;
mod player;
mod recipe;
mod request;
mod viewing;

use assistance::Assistant;
use host::Host;
use job::Job;
use player::Player;
use wasm_bindgen::prelude::wasm_bindgen;

/// A project's files, and perhaps a machine that is running them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    host: Host,
    player: Player,
    /// Made when it is first wanted after a change.
    assistant: Option<Assistant>,
    attachments: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Engine {
    /// With no files and no ROMs.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file, or without `contents` removes it.
    #[wasm_bindgen(js_name = setFile)]
    pub fn set_file(&mut self, path: &str, contents: Option<Vec<u8>>) {
        self.assistant = None;
        self.host.files.set(path.as_ref(), contents);
    }

    /// Keeps the known ROM images in a file's contents.
    #[wasm_bindgen(js_name = addRom)]
    pub fn add_rom(&mut self, contents: &[u8]) {
        self.host.roms.add(contents);
    }

    /// Does a job. The answer has its `value`, which is null if it failed, and its `messages`.
    pub fn ask(&mut self, request: &str) -> String {
        let mut job = Job::new(&self.host);
        let outcome = request::carry_out(request, &mut job, &mut self.player, &mut self.assistant);
        let (answer, attachments) = job.finish(outcome);
        self.attachments = attachments;
        answer.to_string()
    }

    /// The bytes that `{"$attachment": index}` stands for in the last answer.
    #[wasm_bindgen(js_name = takeAttachment)]
    pub fn take_attachment(&mut self, index: usize) -> Vec<u8> {
        self.attachments.get_mut(index).map(std::mem::take).unwrap_or_default()
    }
}
