//! Other people's programs, compiled, against the same programs run by the ROM.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use zxforge_basic::syntax::{StatementKind, Tree};
use zxforge_machine::{Driver, Event, Machine, Observer};
use zxforge_model::Computer;
use zxforge_project::{Headless, LaunchOptions, Project, Wishes};
use zxforge_source::{MemoryFiles, Sources};
use zxforge_testkit::{Need, Sandbox, StockRoms, Suite, project, shared};

/// The tapes that are refused, each with a part of the reason that is given.
const REFUSED: &[(&str, &str)] = &[
    ("charlierobso-dk_tronics_graphic_rom_manual_example_1.p", "LIST needs"),
    ("timex-sincla-cale40_b2.tap", "POKE to ERR_SP"),
    ("timex-sincla-flow_chart.tap", "reads PROG"),
    ("timex-sincla-lprint.tap", "reads the start of the program"),
    ("timex-sincla-mon_man.tap", "DELETE needs"),
    ("timex-sincla-time_b1.tap", "does not fit"),
];

/// The tapes whose screens depend on the clock, or on where things are in memory.
const UNLIKE: &[&str] = &[
    // With no joystick, these print whatever the picture has just put on the bus.
    "charlierobso-fuller_box_manual_example_test_joystick.tap",
    "charlierobso-kempston_joystick_interface_manual_example_test_.tap",
    // These call an add-on's ROM, and so land in the middle of the machine's own.
    "charlierobso-dk_tronics_graphic_rom_manual_example_2.p",
    "charlierobso-dk_tronics_graphic_rom_manual_example_3.p",
];

/// What the clock is held at, so that RANDOMIZE gives the same both ways.
const FROZEN_CLOCK: u16 = 0xC000;

pub fn add_to(suite: &mut Suite) {
    suite.add("compiler::the_corpus_shows_the_interpreters_screens", &[Need::Shared], corpus);
    suite.add("compiler::hyperchess_of_1984_plays_the_same", &[Need::Shared], hyperchess);
}

/// The screen as each line starts, whenever it has changed.
struct Album {
    screens: Vec<Vec<u8>>,
    lines_left: usize,
}

impl Observer for Album {
    fn has_seen_enough(&self) -> bool {
        self.lines_left == 0
    }

    fn event(&mut self, machine: &mut Machine, event: Event) {
        if !matches!(event, Event::Line(_) | Event::Stopped(_)) {
            return;
        }
        self.lines_left = self.lines_left.saturating_sub(1);
        let (screen, seed) = if machine.computer() == Computer::Zx81 {
            let [start, end] = [0x400C, 0x4010].map(|it| machine.peek_word(it));
            (machine.peek_bytes(start, end.saturating_sub(start).into()), 0x4032)
        } else {
            machine.poke(0x5C78, &FROZEN_CLOCK.to_le_bytes());
            (machine.peek_bytes(0x4000, 6912), 0x5C76)
        };
        // A frame or two may pass within a line.
        if machine.peek_word(seed).wrapping_sub(FROZEN_CLOCK) < 8 {
            machine.poke(seed, &FROZEN_CLOCK.to_le_bytes());
        }
        // The two are started in different ways, so what comes before the first mark is left out.
        let is_blank = screen.iter().take(6144).all(|it| [0, 0x76].contains(it));
        if self.screens.last().map_or(!is_blank, |last| *last != screen) {
            self.screens.push(screen);
        }
    }
}

/// How a tape is tried: so many lines, or so much time for each key.
struct Trial<'a> {
    path: &'a Path,
    computer: Computer,
    keys: &'a str,
    lines: usize,
    patience: Duration,
}

impl Trial<'_> {
    /// The screens that it shows, or else why it is refused.
    fn screens(&self, compile: bool) -> Result<Vec<Vec<u8>>, String> {
        let name = Path::new(self.path.file_name().unwrap());
        let files = MemoryFiles::default().with(name, fs::read(self.path).unwrap());
        let (mut sources, mut messages) = (Sources::default(), Vec::new());
        let mut options = LaunchOptions::default();
        (options.wishes, options.compile) = (Wishes::of(Some(self.computer)), compile);
        let opened = Project::new(&files, &mut sources, &mut messages).open(name, &options);
        let runnable = opened.map_err(|error| format!("{error}: {messages:?}"))?;

        let driver = runnable.boot(&StockRoms).unwrap();
        let loader = Headless::new(&driver.machine, &[], "", Duration::ZERO).unwrap();
        let (machine, (), _) = loader.run(&runnable, driver, ()).unwrap();
        let album = Album { screens: Vec::new(), lines_left: self.lines };
        let mut driver = Driver::new(machine).observed(album);
        driver.release(None);
        for key in driver.machine.strokes_for_text(self.keys).unwrap() {
            let is_asking =
                |_: &_, event| matches!(event, Event::Waiting | Event::Polling | Event::Stopped(_));
            let event = driver.wait(self.patience, is_asking);
            if !matches!(event, Ok(Event::Waiting | Event::Polling))
                || driver.type_keys(&[key], self.patience).is_err()
            {
                break;
            }
        }
        Ok(driver.observer.screens)
    }

    /// How many screens agree, or else the first that does not. Being quicker, ours may show more.
    fn compared_with(&self, ours: &[Vec<u8>]) -> Result<usize, usize> {
        let roms = self.screens(false).unwrap();
        // Compiled REMs are all passed at once, so ours may show what loading left, and the ROM's not.
        let start = ours.iter().take(3).position(|it| Some(it) == roms.first());
        let ours = &ours[start.unwrap_or(0)..];
        let same = roms.iter().zip(ours).take_while(|(a, b)| a == b).count();
        if same == roms.len() { Ok(same) } else { Err(same) }
    }
}

/// Whether a tape has BASIC, and none that only an add-on understands.
fn is_plain_basic(path: &Path, computer: Computer) -> bool {
    let image = zxforge_build::Image::read(path, &fs::read(path).unwrap()).unwrap();
    let programs: Vec<_> = zxforge_build::programs(&image.tape).into_iter().flatten().collect();
    let is_plain = |bytes: &[u8]| {
        let tree = Tree::from_bytes(computer, bytes);
        !tree.statements().any(|it| matches!(it.kind(), StatementKind::Invalid))
    };
    !programs.is_empty() && programs.iter().all(|it| is_plain(&it.bytes))
}

fn tapes() -> Vec<(PathBuf, Computer)> {
    let folders =
        [("spectrum", Computer::Zx48), ("ts2068", Computer::Ts2068), ("zx81", Computer::Zx81)];
    let tapes = folders.into_iter().flat_map(|(folder, computer)| {
        let entries = fs::read_dir(shared("corpus").join(folder)).unwrap();
        entries.map(move |entry| (entry.unwrap().path(), computer))
    });
    tapes.filter(|(path, computer)| is_plain_basic(path, *computer)).collect()
}

fn corpus() {
    let (tapes, mut surprises) = (tapes(), Vec::new());
    let (mut compiled, mut screens) = (0, 0);
    for (path, computer) in &tapes {
        let name = path.file_name().unwrap().to_str().unwrap();
        let (keys, patience) = ("1\n2\n1\n3\n", Duration::from_secs(8));
        let trial = Trial { path, computer: *computer, keys, lines: 1000, patience };
        match (trial.screens(true), REFUSED.iter().find(|it| it.0 == name)) {
            (Err(why), Some((_, reason))) if why.contains(reason) => {}
            (Err(why), _) => surprises.push(format!("{name} is refused: {why:.300}")),
            (Ok(_), Some(_)) => surprises.push(format!("{name} now compiles")),
            (Ok(ours), None) => {
                compiled += 1;
                match trial.compared_with(&ours) {
                    Ok(same) => screens += same,
                    Err(_) if UNLIKE.contains(&name) => {}
                    Err(at) => surprises.push(format!("{name}: screen {at} of {}", ours.len())),
                }
            }
        }
    }
    println!("{compiled} of {} compile, and {screens} screens agree", tapes.len());
    assert!(surprises.is_empty(), "{surprises:#?}");
    assert!(10 * compiled >= 9 * tapes.len() && screens > 500);
}

/// The build fails if the compiled program reaches its block.
fn hyperchess() {
    let (sandbox, recipe) = (Sandbox::default(), "tapes/originals/hyperchess-1984.toml");
    for path in ["z80src", recipe] {
        sandbox.copy(&project(path), path);
    }
    sandbox.copy(&shared("listings/hyperchess-1984.bas"), "tapes/originals/hyperchess-1984.bas");
    sandbox.ok(&format!("build {recipe} -o a.tap"));
    let trial = Trial {
        path: &sandbox.path("a.tap"),
        computer: Computer::Ts2068,
        // Not F: the game does not wait for it to come up, and compiled takes it for a file too.
        keys: "MG4E4MB5D5ME4D5MB1C1WH5.",
        lines: usize::MAX,
        patience: Duration::from_secs(60),
    };
    let same = trial.compared_with(&trial.screens(true).unwrap());
    println!("{same:?}");
    assert!(same.is_ok_and(|screens| screens > 50), "{same:?}");
}
