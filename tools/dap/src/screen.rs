//! The machine's screen, for an editor that shows it. The protocol has nothing of the kind, so these
//! requests are our own.
//!
//! The editor asks for each picture when it has shown the last, so a slow or hidden one gets no backlog.

use crate::adapter::Adapter;
use crate::error::{Error, Result};
use crate::keys::Keys;
use crate::wire::Request;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use zxforge_inspect::photo::to_png;
use zxforge_machine::{Flash, Picture};
use zxforge_project::Debugging;

/// What the names of these requests start with.
pub(crate) const PREFIX: &str = "zxforge/";

#[derive(Default)]
pub(crate) struct Screen {
    /// What the editor has.
    sent: Option<View>,
    is_wanted: bool,
    /// Whether the machine has done nothing since it was last compared with `sent`.
    is_current: bool,
    is_fast: bool,
}

#[derive(PartialEq)]
struct View {
    picture: Picture,
    is_running: bool,
}

#[derive(Deserialize)]
struct NextScreen {
    /// The editor has lost the last picture, and wants one even if nothing has changed.
    #[serde(default)]
    afresh: bool,
}

#[derive(Deserialize)]
struct FastForward {
    on: bool,
}

impl Screen {
    /// There is now someone to press keys.
    pub fn open(debugging: &mut Debugging) -> Self {
        debugging.debugger.settings.has_keyboard = true;
        Self::default()
    }

    /// The body of an event, if the editor wants a picture and there is a new one.
    fn news(&mut self, debugging: &Debugging, is_running: bool) -> Option<Value> {
        let debugger = &debugging.debugger;
        // A search of the past has nothing to show until it ends.
        let is_searching = is_running && !debugger.is_running_forward();
        if !self.is_wanted || self.is_current || is_searching {
            return None;
        }
        self.is_current = true;
        let picture = if is_running {
            debugger.machine().picture(Flash::Live)
        } else {
            debugger.still().picture(Flash::Still)
        };
        let view =
            Some(View { picture, is_running }).filter(|it| Some(it) != self.sent.as_ref())?;
        let body = json!({
            "png": BASE64_STANDARD.encode(to_png(&view.picture)),
            "machine": debugger.machine().computer().to_string(),
            "running": is_running,
        });
        (self.sent, self.is_wanted) = (Some(view), false);
        Some(body)
    }
}

impl Adapter<'_> {
    pub fn answer_for_screen(&mut self, request: &Request) -> Result<Value> {
        let debugging = self.debugging.as_mut().ok_or(Error::NotLaunched)?;
        let screen = self.screen.as_mut().ok_or(Error::NoScreen)?;
        match &request.command[PREFIX.len()..] {
            "nextScreen" => {
                if request.arguments::<NextScreen>()?.afresh {
                    (screen.sent, screen.is_current) = (None, false);
                }
                screen.is_wanted = true;
            }
            "keys" => debugging.handle_keys(&request.arguments::<Keys>()?.events()),
            "releaseKeys" => debugging.release_keys(),
            "fastForward" => screen.is_fast = request.arguments::<FastForward>()?.on,
            _ => return Err(Error::UnknownRequest(request.command.clone())),
        }
        Ok(Value::Null)
    }

    /// Sends a picture if one is due, and keeps a running machine to its true speed.
    pub fn show_screen(&mut self, has_changed: bool, has_run: bool) {
        let (Some(screen), Some(debugging)) = (&mut self.screen, &self.debugging) else { return };
        screen.is_current &= !has_changed && !has_run;
        let news = screen.news(debugging, self.is_running);
        self.events.extend(news.map(|body| ("zxforge/screen", body)));
        if has_run {
            let is_paced = debugging.debugger.is_running_forward() && !screen.is_fast;
            self.host.keep_pace(is_paced.then(|| debugging.debugger.machine()));
        }
    }
}
