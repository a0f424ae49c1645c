//! The machine, running freely or under the debugger.

use crate::debugging::{Debugged, Line};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::keys::Input;
use crate::request::describe_computer;
use crate::{legends, messages};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::PathBuf;
use zxforge_machine::sound::Synthesiser;
use zxforge_machine::{Flash, Machine, Picture};
use zxforge_project::{KeyEvent, Live, Roms, Runnable, Trouble, Update};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    main: PathBuf,
    /// Whether a program that is running may take the build as a patch.
    may_patch: bool,
    /// If there are any, even none, it runs under the debugger.
    breakpoints: Option<Vec<Line>>,
}

/// A stretch of running.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    /// Of the machine's time. It runs whole frames, and makes up the difference in the next turn.
    seconds: f64,
    keys: Vec<Input>,
    /// Samples in a second, if sound is wanted.
    rate: Option<u32>,
}

#[derive(Default)]
pub struct Player {
    session: Option<Session>,
    /// Seconds that it has been asked to run for, and has not.
    owed: f64,
}

enum Session {
    Free(Box<Free>),
    Debugged(Box<Debugged>),
}

struct Free {
    live: Live,
    /// A build that waits for the one before it to be patched in.
    next: Option<Runnable>,
    sound: Option<(Synthesiser, u32)>,
    has_crashed: bool,
    /// The picture that the page has.
    shown: Option<Picture>,
    /// Yet to be told of.
    update: Option<Update>,
    troubles: Vec<Trouble>,
}

impl Player {
    /// Builds and starts a program. A build that fails leaves the last one running.
    pub fn launch(&mut self, launch: &Launch, job: &mut Job) -> Result {
        let runnable = job.open(&launch.main)?;
        let (computer, roms) = (runnable.setup().computer(), &job.host.roms);
        let mut answer = json!({ "computer": describe_computer(computer), "hasRom": false });
        if roms.firmware(computer).is_err() {
            self.session = None;
            return Ok(answer);
        }
        // Another machine may need a ROM that has come since this one started.
        let can_go_on =
            |free: &Free| !free.has_crashed && free.live.runnable().setup() == runnable.setup();
        let machine = match (&mut self.session, &launch.breakpoints) {
            (session, Some(lines)) => {
                let mut debugged = Debugged::start(&runnable, roms)?;
                answer["breakpoints"] = debugged.set_breakpoints(lines)?;
                session.insert(Session::Debugged(debugged.into())).machine()
            }
            (Some(Session::Free(free)), None) if launch.may_patch && can_go_on(free) => {
                free.next = Some(runnable);
                free.take_next()?;
                free.live.machine()
            }
            (session, None) => {
                let live = Live::start(runnable, Box::new(roms.clone()))?;
                session.insert(Session::Free(Free::new(live).into())).machine()
            }
        };
        answer["hasRom"] = true.into();
        answer["legends"] = json!(legends::of(machine));
        Ok(answer)
    }

    pub fn debugged(&mut self) -> Result<&mut Debugged> {
        match &mut self.session {
            Some(Session::Debugged(debugged)) => Ok(debugged),
            _ => Err(Error::NotRunning),
        }
    }

    pub fn run(&mut self, turn: &Turn, job: &mut Job) -> Result {
        let keys: Vec<_> = turn.keys.iter().map(KeyEvent::from).collect();
        self.owed += turn.seconds;
        match self.session.as_mut().ok_or(Error::NotRunning)? {
            Session::Free(free) => free.run(&keys, &mut self.owed, turn.rate, job),
            Session::Debugged(debugged) => Ok(debugged.run(&keys, &mut self.owed, turn.rate, job)),
        }
    }
}

impl Session {
    fn machine(&self) -> &Machine {
        match self {
            Self::Free(free) => free.live.machine(),
            Self::Debugged(debugged) => debugged.machine(),
        }
    }
}

impl Free {
    fn new(live: Live) -> Self {
        Self {
            live,
            next: None,
            sound: None,
            has_crashed: false,
            shown: None,
            update: None,
            troubles: Vec::new(),
        }
    }

    fn take_next(&mut self) -> Result<()> {
        if let Some(next) = self.next.take_if(|_| !self.live.is_patching()) {
            let update = self.live.update(next)?;
            self.take_note_of(update);
        }
        Ok(())
    }

    fn take_note_of(&mut self, update: Option<Update>) {
        if update.is_some_and(Update::is_restart) {
            (self.sound, self.has_crashed) = (None, false);
        }
        self.update = update.or(self.update);
    }

    fn run(
        &mut self,
        keys: &[KeyEvent],
        owed: &mut f64,
        rate: Option<u32>,
        job: &mut Job,
    ) -> Result {
        self.live.handle_keys(keys);
        let (mut samples, mut frames) = (Vec::new(), 0);
        while *owed > 0.0 {
            self.listen(rate);
            let start = self.live.machine().now();
            let update = self.live.frame()?;
            self.take_note_of(update);
            if !update.is_some_and(Update::is_restart) {
                *owed -= self.live.machine().since(start).as_secs_f64();
            }
            match &mut self.sound {
                Some((it, _)) if rate.is_some() => {
                    samples.extend(it.samples(self.live.machine_mut()));
                }
                Some((it, _)) => it.skip(self.live.machine_mut()),
                None => {}
            }
            // What a machine does once it has crashed is no news.
            let crash = self.live.take_crash();
            let crash = crash.filter(|_| !std::mem::replace(&mut self.has_crashed, true));
            self.troubles.extend(crash.into_iter().chain(self.live.take_report()));
            self.take_next()?;
            frames += 1;
        }
        let trouble = self.troubles.drain(..).next().map(|Trouble { error, details, .. }| {
            json!({ "severity": messages::severity(error.severity), "text": error.message, "details": details })
        });
        Ok(json!({
            "picture": (frames > 0).then(|| self.new_picture(job)),
            "sound": sound(&samples, job),
            "update": self.update.take().map(|it| json!({ "text": it.to_string(), "isRestart": it.is_restart() })),
            "trouble": trouble,
        }))
    }

    /// Most frames are like the last, and to send one costs about as much as to run it.
    fn new_picture(&mut self, job: &mut Job) -> Option<Value> {
        let now = self.live.machine().picture(Flash::Live);
        (self.shown.as_ref() != Some(&now)).then(|| for_canvas(self.shown.insert(now), job))
    }

    fn listen(&mut self, rate: Option<u32>) {
        if let Some(rate) = rate.filter(|&rate| self.sound.as_ref().is_none_or(|it| it.1 != rate)) {
            self.sound = Some((Synthesiser::new(self.live.machine_mut(), rate), rate));
        }
    }
}

/// The television's picture, as a canvas takes it.
pub fn picture(machine: &Machine, job: &mut Job) -> Value {
    for_canvas(&machine.picture(Flash::Live), job)
}

fn for_canvas(picture: &Picture, job: &mut Job) -> Value {
    json!({ "width": picture.width, "rgba": job.attach(picture.to_rgba()) })
}

/// Samples, as a `Float32Array` takes them.
pub fn sound(samples: &[f32], job: &mut Job) -> Value {
    let bytes: Vec<_> = samples.iter().map(|it| it.to_le_bytes()).collect();
    job.attach(bytes.into_flattened())
}
