//! The loop that runs a frame, shows it, and sees to whatever the user has done.

use super::keyboard::Keyboard;
use super::pace::Pace;
use super::patch::Patch;
use super::program::{self, Program};
use super::speaker::{self, Speaker};
use super::watch::Watch;
use super::window::{Input, Window};
use super::{KEYS, Play};
use crate::console;
use crate::job::{Job, Outcome};
use crate::outputs::Outputs;
use minifb::Key;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use zxforge_inspect::{Medium, photo};
use zxforge_machine::sound::Synthesiser;
use zxforge_machine::{Event, Flash, Machine};
use zxforge_source::Diagnostic;

/// How often the window is drawn while the machine is paused or racing.
const REFRESH: Duration = Duration::from_millis(20);
/// Machine time that a patch may wait for a safe moment, before the program is loaded afresh.
const PATCH_PATIENCE: Duration = Duration::from_secs(5);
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
    program: Program,
    machine: Machine,
    window: Window,
    keyboard: Keyboard,
    sound: Option<(Synthesiser, Speaker)>,
    speed: Speed,
    pace: Pace,

    watch: Option<Watch>,
    /// With the T-state at which to give up on it.
    patch: Option<(Patch, u64)>,
    build_has_failed: bool,
    notice: Option<(String, Instant)>,
}

impl<'a> Session<'a> {
    pub fn start(options: &'a Play, program: Program, job: &Job) -> Outcome<Self> {
        let mut machine = program.start(&options.machine)?;
        let scale = usize::from(options.scale);
        let window = Window::open(320 * scale, 240 * scale)?;
        let watch = options.watch.then(|| Watch::new(&job.disk.inputs())).transpose()?;
        let sound = (!options.mute)
            .then(|| (Synthesiser::new(&mut machine, speaker::RATE), Speaker::open()));
        console::say(format!("playing on a {}; F1 lists the keys", machine.model()));
        Ok(Self {
            options,
            program,
            pace: Pace::from_now(&machine),
            machine,
            window,
            keyboard: Keyboard::default(),
            sound,
            speed: Speed::True,

            watch,
            patch: None,
            build_has_failed: false,
            notice: None,
        })
    }

    pub fn run(mut self) -> Outcome {
        while self.window.is_open() {
            if self.patch.is_none() && self.watch.as_ref().is_some_and(Watch::has_changed) {
                self.attempt(Self::rebuild);
            }
            self.let_time_pass();
            let inputs = self.window.show(&self.machine.picture(Flash::Live), self.title())?;
            self.keyboard.handle(&inputs, &self.machine);
            for input in inputs {
                if let Input::Up(key) = input {
                    self.attempt(|session, job| session.command(key, job));
                }
            }
            if self.window.has_lost_focus() {
                self.keyboard.release_all();
            }
        }
        Ok(())
    }

    fn let_time_pass(&mut self) {
        let start = Instant::now();
        match self.speed {
            Speed::Paused => std::thread::sleep(REFRESH),
            Speed::True => {
                self.frame();
                self.pace.keep(&self.machine);
            }
            Speed::Fast => {
                while start.elapsed() < REFRESH {
                    self.frame();
                }
            }
        }
    }

    fn frame(&mut self) {
        let keys = self.keyboard.next_frame(self.machine.model().charset());
        self.machine.set_keys(keys);
        loop {
            let event = self.machine.advance(u64::MAX);
            self.keyboard.notice(event);
            if let Some((patch, _)) =
                self.patch.take_if(|(patch, _)| patch.is_safe(&self.machine, event))
            {
                let notice = match patch.apply(&mut self.machine) {
                    0 => "built, with no change to what is in memory".into(),
                    1 => "patched 1 byte".into(),
                    bytes => format!("patched {bytes} bytes"),
                };
                self.tell(notice);
            }
            if event == Event::Frame {
                break;
            }
        }
        if let Some((synthesiser, speaker)) = &mut self.sound {
            if self.speed == Speed::True {
                speaker.play(synthesiser.samples(&mut self.machine));
            } else {
                synthesiser.skip(&mut self.machine);
            }
        }
        if self.patch.as_ref().is_some_and(|&(_, deadline)| self.machine.now() > deadline) {
            self.attempt(|session, _| session.reload("reloaded, as the code was never at rest"));
        }
    }

    /// Whatever goes wrong is shown, and play goes on.
    fn attempt(&mut self, action: impl FnOnce(&mut Self, &mut Job) -> Outcome) {
        let mut job = Job::default();
        let outcome = action(self, &mut job);
        if outcome.is_err() {
            self.notice = Some(("that failed: see the terminal".into(), Instant::now()));
        }
        job.finish(outcome);
    }

    /// The function keys act as they come up, since a key that is held down repeats.
    fn command(&mut self, key: Key, job: &Job) -> Outcome {
        let toggle = |speed: Speed, other| if speed == other { Speed::True } else { other };
        match key {
            Key::F1 => console::say(KEYS),
            Key::F2 => {
                let path = self.program.state_path();
                let json =
                    serde_json::to_vec(&self.machine.save_state()).map_err(Diagnostic::error)?;
                Outputs::write_one(&job.disk, &path, &json)?;
                self.tell(format!("saved {}", path.display()));
            }
            Key::F3 => {
                let path = self.program.state_path();
                program::restore(&mut self.machine, &program::read_state(job, &path)?, &path)?;
                self.tell(format!("restored {}", path.display()));
            }
            Key::F5 => self.reload("reset")?,
            Key::F6 | Key::Pause => self.speed = toggle(self.speed, Speed::Paused),
            Key::F7 => self.speed = toggle(self.speed, Speed::Fast),
            Key::F12 => {
                let numbered =
                    |number| PathBuf::from(format!("{}-{number}.png", self.program.name()));
                let path =
                    (1..u32::MAX).map(numbered).find(|path| !path.exists()).unwrap_or_default();
                Outputs::write_one(
                    &job.disk,
                    &path,
                    &photo::to_png(&self.machine.picture(Flash::Still)),
                )?;
                self.tell(format!("saved {}", path.display()));
            }
            _ => {}
        }
        Ok(())
    }

    fn rebuild(&mut self, job: &mut Job) -> Outcome {
        let rebuilt = Program::open(job, self.program.path.clone(), &self.options.machine);
        self.watch.iter_mut().for_each(|watch| watch.add(&job.disk.inputs()));
        self.build_has_failed = rebuilt.is_err();
        let old = std::mem::replace(&mut self.program, rebuilt?);
        let Some(patch) = Patch::between(&old, &self.program, &self.machine) else {
            return self.reload("reloaded");
        };
        self.patch = Some((patch, self.machine.after(PATCH_PATIENCE)));
        // Whatever the program loads later must be new too.
        if let Some(Medium::Tape(tape)) =
            self.program.subject.as_ref().map(|subject| &subject.medium)
        {
            self.machine.replace_tape(tape.clone());
        }
        Ok(())
    }

    fn reload(&mut self, notice: &str) -> Outcome {
        self.patch = None;
        self.machine = self.program.start(&self.options.machine)?;
        self.pace = Pace::from_now(&self.machine);
        if let Some((synthesiser, _)) = &mut self.sound {
            *synthesiser = Synthesiser::new(&mut self.machine, speaker::RATE);
        }
        self.tell(notice.into());
        Ok(())
    }

    fn tell(&mut self, notice: String) {
        console::say(&notice);
        self.notice = Some((notice, Instant::now()));
    }

    fn title(&self) -> String {
        let status = match (&self.notice, self.speed) {
            _ if self.build_has_failed => " - the build failed: see the terminal".into(),
            (Some((notice, since)), _) if since.elapsed() < NOTICE_TIME => format!(" - {notice}"),
            (_, Speed::Paused) => " - paused".into(),
            (_, Speed::Fast) => " - fast-forward".into(),
            (_, Speed::True) => String::new(),
        };
        zxforge_source::printable(&format!(
            "{} on a {}{status}",
            self.program.name(),
            self.machine.model()
        ))
    }
}
