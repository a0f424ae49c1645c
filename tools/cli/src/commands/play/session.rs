//! The loop that runs a frame, shows it, and sees to whatever the user has done.

use super::speaker::{self, Speaker};
use super::watch::Watch;
use super::{KEYS, Play};
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::job::{Job, Status};
use crate::window::{Input, Pace, Window};
use minifb::Key;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use zxforge_inspect::photo;
use zxforge_machine::Flash;
use zxforge_machine::sound::Synthesiser;
use zxforge_media::Kind;
use zxforge_project::{KeyEvent, Live, Output, Runnable, Update};

/// How often the window is drawn while the machine is paused or racing.
const REFRESH: Duration = Duration::from_millis(20);
/// How long a message stays in the title.
const NOTICE_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Speed {
    Paused,
    True,
    Fast,
}

pub struct Session<'a> {
    options: &'a Play,
    live: Live,
    window: Window,
    sound: Option<(Synthesiser, Speaker)>,
    speed: Speed,
    pace: Pace,

    watch: Option<Watch>,
    build_has_failed: bool,
    /// Whether this machine has crashed. A new one, or a restored state, has not.
    has_crashed: bool,
    notice: Option<(String, Instant)>,
}

impl<'a> Session<'a> {
    pub fn start(options: &'a Play, runnable: Runnable, job: &Job) -> Outcome<Self> {
        let mut live = Live::start(runnable, Box::new(options.machine.roms()))?;
        let scale = usize::from(options.scale);
        let window = Window::open(320 * scale, 240 * scale)?;
        let watch = options.watch.then(|| Watch::new(&job.disk.inputs())).transpose()?;
        let sound = (!options.mute)
            .then(|| (Synthesiser::new(live.machine_mut(), speaker::RATE), Speaker::open()));
        console::say(format!("playing on a {}; F1 lists the keys", live.machine().model()));
        Ok(Self {
            options,
            pace: Pace::from_now(live.machine()),
            live,
            window,
            sound,
            speed: Speed::True,

            watch,
            build_has_failed: false,
            has_crashed: false,
            notice: None,
        })
    }

    pub fn run(mut self) -> Outcome {
        while self.window.is_open() {
            if !self.live.is_patching() && self.watch.as_ref().is_some_and(Watch::has_changed) {
                self.attempt(Self::rebuild);
            }
            self.let_time_pass();
            let inputs =
                self.window.show(&self.live.machine().picture(Flash::Live), self.title())?;
            let events: Vec<_> = inputs.iter().copied().map(KeyEvent::from).collect();
            self.live.handle_keys(&events);
            for input in inputs {
                if let Input::Up(key) = input {
                    self.attempt(|session, job| session.command(key, job));
                }
            }
            if self.window.has_lost_focus() {
                self.live.release_keys();
            }
        }
        if self.has_crashed { Err(Failure::REPORTED) } else { Ok(()) }
    }

    fn let_time_pass(&mut self) {
        let start = Instant::now();
        match self.speed {
            Speed::Paused => std::thread::sleep(REFRESH),
            Speed::True => {
                self.attempt(Self::frame);
                self.pace.keep(self.live.machine());
            }
            Speed::Fast => {
                while start.elapsed() < REFRESH {
                    self.attempt(Self::frame);
                }
            }
        }
    }

    fn frame(&mut self, job: &mut Job) -> Outcome {
        let update = self.live.frame()?;
        self.take_note_of(update);
        // What a machine does once it has crashed is no news.
        let crash =
            self.live.take_crash().filter(|_| !std::mem::replace(&mut self.has_crashed, true));
        crash
            .into_iter()
            .chain(self.live.take_report())
            .for_each(|trouble| job.show_trouble(trouble));
        if let Some((synthesiser, speaker)) = &mut self.sound {
            if self.speed == Speed::True {
                speaker.play(synthesiser.samples(self.live.machine_mut()));
            } else {
                synthesiser.skip(self.live.machine_mut());
            }
        }
        Ok(())
    }

    /// Whatever goes wrong is shown, and play goes on.
    fn attempt(&mut self, action: impl FnOnce(&mut Self, &mut Job) -> Outcome) {
        let mut job = Job::default();
        let outcome = action(self, &mut job);
        if job.finish(outcome) != Status::Success {
            self.notice = Some(("that failed: see the terminal".into(), Instant::now()));
        }
    }

    /// The function keys act as they come up, since a key that is held down repeats.
    fn command(&mut self, key: Key, job: &mut Job) -> Outcome {
        let toggle = |speed: Speed, other| if speed == other { Speed::True } else { other };
        match key {
            Key::F1 => console::say(KEYS),
            Key::F2 => self.save(self.live.save_state(&self.state_path()), job)?,
            Key::F3 => {
                let path = self.state_path();
                self.live.restore_state(&job.project().saved_state(&path)?, &path)?;
                self.has_crashed = false;
                self.tell(format!("restored {}", path.display()));
            }
            Key::F5 => {
                self.live.reset()?;
                self.follow_new_machine();
                self.tell("reset".into());
            }
            Key::F6 | Key::Pause => self.speed = toggle(self.speed, Speed::Paused),
            Key::F7 => self.speed = toggle(self.speed, Speed::Fast),
            Key::F12 => self.save(self.screenshot(), job)?,
            _ => {}
        }
        Ok(())
    }

    fn save(&mut self, file: Output, job: &Job) -> Outcome {
        let notice = format!("saved {}", file.path().display());
        job.write([file]).map(|()| self.tell(notice))
    }

    fn screenshot(&self) -> Output {
        let numbered = |number| self.file_name(&format!("-{number}"), Kind::Png);
        let path = (1..u32::MAX).map(numbered).find(|path| !path.exists()).unwrap_or_default();
        Output::new(path, photo::to_png(&self.live.machine().picture(Flash::Still)))
    }

    fn rebuild(&mut self, job: &mut Job) -> Outcome {
        let options = self.options.machine.launch_options()?;
        let rebuilt = job.project().open_any(self.live.runnable().paths(), &options);
        job.show_messages();
        self.watch.iter_mut().for_each(|watch| watch.add(&job.disk.inputs()));
        self.build_has_failed = rebuilt.is_err();
        let update = self.live.update(rebuilt?)?;
        self.take_note_of(update);
        Ok(())
    }

    fn take_note_of(&mut self, update: Option<Update>) {
        let Some(update) = update else { return };
        if update.is_restart() {
            self.follow_new_machine();
        }
        self.tell(update.to_string());
    }

    fn follow_new_machine(&mut self) {
        self.has_crashed = false;
        self.pace = Pace::from_now(self.live.machine());
        if let Some((synthesiser, _)) = &mut self.sound {
            *synthesiser = Synthesiser::new(self.live.machine_mut(), speaker::RATE);
        }
    }

    /// The program's name, for the window and for the files that the keys write.
    fn name(&self) -> String {
        let stem = self.live.runnable().path().and_then(Path::file_stem);
        stem.map_or("zxforge".into(), |stem| stem.to_string_lossy().into())
    }

    fn file_name(&self, suffix: &str, kind: Kind) -> PathBuf {
        format!("{}{suffix}.{}", self.name(), kind.extensions()[0]).into()
    }

    fn state_path(&self) -> PathBuf {
        let opened = self.live.runnable().state_path();
        opened.map_or_else(|| self.file_name("", Kind::SavedState), Path::to_owned)
    }

    fn tell(&mut self, notice: String) {
        console::say(&notice);
        self.notice = Some((notice, Instant::now()));
    }

    fn title(&self) -> String {
        let status = match (&self.notice, self.speed) {
            _ if self.build_has_failed => " - the build failed: see the terminal".into(),
            _ if self.has_crashed => " - it crashed: see the terminal".into(),
            (Some((notice, since)), _) if since.elapsed() < NOTICE_TIME => format!(" - {notice}"),
            (_, Speed::Paused) => " - paused".into(),
            (_, Speed::Fast) => " - fast-forward".into(),
            (_, Speed::True) => String::new(),
        };
        let model = self.live.machine().model();
        zxforge_source::printable(&format!("{} on a {model}{status}", self.name()))
    }
}
