//! The warnings about memory against the ROMs: the last size that gets none works, and the next
//! does not.

use zxforge_basic::{Options, Program, Surroundings, loading_warnings, tokenize};
use zxforge_build::package;
use zxforge_machine::{Driver, Loading, Setup};
use zxforge_model::{Charset, Computer, Model};
use zxforge_source::{MemoryFiles, Sources};
use zxforge_testkit::{boot_with, seconds};
use zxtape::Header;

/// A machine, and how it starts a program.
#[derive(Clone, Copy, Debug)]
struct Trial {
    model: Model,
    ram: u8,
    autostart: Option<u16>,
}

impl Trial {
    fn all(computer: Computer) -> Vec<Self> {
        let model = computer.model();
        let starts = if model == Model::Zx80 { &[None][..] } else { &[None, Some(1)] };
        let trials = |&ram| starts.iter().map(move |&autostart| Self { model, ram, autostart });
        computer.ram_sizes().iter().flat_map(trials).collect()
    }

    fn program(self, text: &str) -> Program {
        let mut sources = Sources::default();
        let file = sources.add("a.bas", text);
        let program =
            tokenize(file, &mut sources, &MemoryFiles::default(), &Options::new(self.model));
        assert!(!program.has_errors(), "{:?}", program.diagnostics);
        program
    }

    fn is_quiet(self, text: &str) -> bool {
        let mut surroundings = Surroundings::default();
        (surroundings.ram, surroundings.autostart) = (Some(self.ram), self.autostart);
        loading_warnings(&self.program(text).tree(), &surroundings).is_empty()
    }

    /// The machine, if the program shows the report of its `STOP`. The tape goes on with `code`.
    fn run(self, text: &str, (address, code): (u16, &[u8])) -> Option<Driver> {
        let mut tape = package::program(&self.program(text), &[38], self.autostart).unwrap();
        if !code.is_empty() {
            tape.blocks.extend(Header::code(b"c", code.len() as u16, address).with_data(code));
        }
        let mut driver = boot_with(Setup { ram: self.ram, ..Setup::of(self.model) });
        driver.start(tape, if code.is_empty() { Loading::Instant } else { Loading::Real }).ok()?;
        driver.wait_for_report(seconds(30.0)).ok()?;
        // A ZX81 may have to move all its variables to make room for each character.
        driver.run_for(seconds(if self.ram > 16 { 3.0 } else { 1.0 }));
        // With a byte too few, a ZX81 runs the program and has no room to say so.
        let screen = driver.look().screen().to_string();
        screen.trim_end().lines().last()?.starts_with('9').then_some(driver)
    }

    /// `text` must need more memory as its argument grows, up to `most`.
    #[track_caller]
    fn is_exact(self, most: usize, code: (u16, &[u8]), text: impl Fn(usize) -> String) {
        let sizes: Vec<_> = (0..most).collect();
        let first_warned = sizes.partition_point(|&size| self.is_quiet(&text(size)));
        let works = [first_warned - 1, first_warned].map(|it| self.run(&text(it), code).is_some());
        let true_edge = || sizes.partition_point(|&size| self.run(&text(size), code).is_some());
        let sample = text(0);
        assert!(works == [true, false], "{self:?}: {sample}: {first_warned}, not {}", true_edge());
    }
}

pub fn programs_and_arrays(computer: impl Into<Computer>) {
    let computer = computer.into();
    let model = computer.model();
    // Two NEWLINEs end a ZX81's listing, which would otherwise take minutes.
    let hide = if model.charset() == Charset::Zx81 { "\\{118}\\{118}" } else { "" };
    let mut firsts = vec!["REM A", "DIM A(100)"];
    if model != Model::Zx80 {
        firsts.extend(["DIM A$(5,10,10)", "CLS"]);
    }
    for trial in Trial::all(computer) {
        // In a large ZX81, the screen runs out of places before a program runs out of room.
        if trial.ram > 16 && model.charset() == Charset::Zx81 {
            let rows = if trial.ram == 32 { 120 } else { 185 };
            let pad = |size| "A".repeat(size);
            let text = |size| format!("1 DIM A$({rows},250)\n2 STOP\n3 REM {hide}{}", pad(size));
            trial.is_exact(4000, (0, &[]), text);
            continue;
        }
        for first in firsts.iter().filter(|&&first| first != "CLS" || trial.ram > 2) {
            let text = |size| format!("1 {first}\n2 STOP\n3 REM {hide}{}", "A".repeat(size));
            trial.is_exact(usize::from(trial.ram.min(48)) * 1024, (0, &[]), text);
        }
    }
}

pub fn clear(computer: Computer) {
    for trial in Trial::all(computer) {
        for rest in ["REM", "LOAD \"\" CODE", "DIM a(100)"] {
            let code = if rest.starts_with("LOAD") { &[0][..] } else { &[] };
            let text = |lower| format!("1 CLEAR {}\n2 {rest}\n3 STOP", 30000 - lower);
            trial.is_exact(7000, (50000, code), text);
        }
    }
}

/// Code may start just above RAMTOP, or end well below it.
pub fn stack() {
    let trial = Trial { model: Model::Zx48, ram: 48, autostart: Some(1) };
    let code = [0xC9; 20];
    for (address, is_safe) in [(40001, true), (40000, false), (39916, true), (39960, false)] {
        let text = format!(
            "1 CLEAR 4e4: LOAD \"\" CODE {address},20: RANDOMIZE USR VAL \"82\": RUN 2\n2 STOP"
        );
        let driver = trial.run(&text, (address, &code));
        let is_intact = driver.is_some_and(|it| it.machine.peek_bytes(address, code.len()) == code);
        assert_eq!((trial.is_quiet(&text), is_intact), (is_safe, is_safe), "{address}");
    }
}
