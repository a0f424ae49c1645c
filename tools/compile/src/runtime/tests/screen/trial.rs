//! Runs statements in the ROM and through the library, and compares the machines after each.

use super::super::assemble;
use super::statement::Statement;
use std::fmt::Write;
use zxforge_machine::{Event, Keys, Loading, Machine};
use zxforge_model::Computer;
use zxforge_testkit::{boot, build_text, seconds};

/// The line that calls the code. The statements follow it.
const CALLING_LINE: u16 = 4;
/// A ZX81's code must be below the display file, as a compiled program's is.
const ZX81_REM: u16 = 0x4082;
const RET: u8 = 0xC9;

/// Name, address and length.
type Area = (&'static str, u16, usize);

const SPECTRUM_AREAS: &[Area] = &[
    ("pixels", 0x4000, 6144),
    ("attributes", 0x5800, 768),
    ("TVDATA", 0x5C0E, 2),
    ("TV_FLAG", 0x5C3C, 1),
    ("BORDCR", 0x5C48, 1),
    ("CURCHL", 0x5C51, 2),
    ("FLAGS2 and DF_SZ", 0x5C6A, 2),
    ("SEED", 0x5C76, 2),
    ("COORDS to SCR_CT", 0x5C7D, 16),
    ("ATTR_P to P_FLAG", 0x5C8D, 5),
];
const ZX81_AREAS: &[Area] =
    &[("D_FILE to VARS", 0x400C, 6), ("SEED", 0x4032, 2), ("COORDS to S_POSN", 0x4036, 5)];

pub struct Trial {
    pub computer: Computer,
    pub statements: Vec<Statement>,
    /// Held down throughout.
    pub keys: Keys,
    /// The answer to "scroll?".
    pub answer: u8,
}

/// What one way of running the statements did.
#[derive(Default)]
pub struct Run {
    /// Before each statement, and at the report.
    states: Vec<Vec<(&'static str, Vec<u8>)>>,
    /// The T-state of each of those.
    pub times: Vec<u64>,
    pub report: char,
    /// How often it was seen to look for a key.
    pub polls: usize,
    pub sound: Vec<zxforge_machine::sound::Change>,
}

impl Trial {
    pub fn new(computer: Computer, statements: Vec<Statement>) -> Self {
        Self { computer, statements, keys: Keys::NONE, answer: b'y' }
    }

    /// The ROM's run and the library's, which must agree.
    pub fn check(&self) -> [Run; 2] {
        let origin = if self.is_zx81() { ZX81_REM } else { 0xC000 };
        let mut code = String::new();
        for (index, statement) in self.statements.iter().enumerate() {
            write!(code, "step_{index}: nop\n{}", statement.code).unwrap();
        }
        write!(code, "step_{}: jp stop_statement", self.statements.len()).unwrap();
        let assembly = assemble(self.computer, origin, &code);

        let mut interpreted = self.started(origin, assembly.bytes.len());
        let mut compiled = interpreted.clone();
        interpreted.poke(origin, &[RET]);
        compiled.poke(origin, &assembly.bytes);
        for index in 0..=self.statements.len() {
            compiled
                .set_breakpoint(assembly.symbol(&format!("step_{index}")).unwrap() as u16, true);
        }
        let [rom, ours] = [interpreted, compiled].map(|machine| self.run(machine));

        for (count, (wanted, got)) in rom.states.iter().zip(&ours.states).enumerate() {
            for ((name, wanted), (_, got)) in wanted.iter().zip(got).filter(|(a, b)| a != b) {
                let same = wanted.iter().zip(got).take_while(|(a, b)| a == b).count();
                let [wanted, got] = [wanted, got].map(|it| &it[same..it.len().min(same + 8)]);
                assert_eq!(got, wanted, "{name}, from byte {same}, {}", self.so_far(count));
            }
        }
        let ending = |run: &Run| (run.report, run.states.len());
        assert_eq!(ending(&ours), ending(&rom), "{}", self.so_far(rom.states.len()));
        [rom, ours]
    }

    fn so_far(&self, count: usize) -> String {
        let lines: Vec<_> = self.statements.iter().take(count).map(|it| &*it.basic).collect();
        format!("on the {:?}, after\n{}", self.computer, lines.join("\n"))
    }

    fn is_zx81(&self) -> bool {
        self.computer == Computer::Zx81
    }

    /// A machine that has loaded the statements, and is about to call `size` bytes at `origin`.
    fn started(&self, origin: u16, size: usize) -> Machine {
        let mut text =
            format!("#autostart 1\n1 REM {}\n", "X".repeat(if self.is_zx81() { size } else { 1 }));
        text += "2 LET A$=\"A TEXT AMONG THE VARIABLES, WHICH MAY MOVE\"\n";
        writeln!(text, "3 LET A={origin}\n{CALLING_LINE} LET A=USR {origin}").unwrap();
        let statements = self.statements.iter().map(|it| &*it.basic).chain(["STOP"]);
        for (line, statement) in (CALLING_LINE + 1..).zip(statements) {
            writeln!(text, "{line} {statement}").unwrap();
        }
        let mut driver = boot(self.computer);
        let tape = build_text(self.computer.model(), "trial.bas", &text).tape;
        driver.start(tape, Loading::Instant).unwrap();
        driver.wait(seconds(10.0), |_, event| event == Event::Line(CALLING_LINE)).unwrap();
        driver.machine.set_keys(self.keys);
        driver.machine.take_sound();
        driver.machine
    }

    fn run(&self, mut machine: Machine) -> Run {
        const LAST_K: u16 = 0x5C08;
        const FLAGS: u16 = 0x5C3B;
        const NEW_KEY: u8 = 0x20;
        let (mut run, deadline) = (Run::default(), machine.after(seconds(600.0)));
        while run.report == char::default() {
            assert!(machine.now() < deadline, "it hangs {}", self.so_far(run.states.len()));
            match machine.advance(deadline) {
                Event::Line(CALLING_LINE) => continue,
                Event::Line(_) => {}
                Event::Breakpoint(_) => {
                    let calculator = if self.is_zx81() { 0x401A } else { 0x5C63 };
                    assert_eq!(machine.peek_word(calculator), machine.peek_word(calculator + 2));
                }
                Event::Stopped(report) => run.report = report.code,
                Event::Waiting => {
                    machine.poke(LAST_K, &[self.answer]);
                    machine.poke(FLAGS, &[machine.peek(FLAGS) | NEW_KEY]);
                    continue;
                }
                event => {
                    run.polls += usize::from(event == Event::Polling);
                    continue;
                }
            }
            run.states.push(self.state_of(&machine));
            run.times.push(machine.now());
        }
        run.sound = machine.take_sound().into_iter().map(|(_, change)| change).collect();
        run
    }

    fn state_of(&self, machine: &Machine) -> Vec<(&'static str, Vec<u8>)> {
        let between = |name, from: u16, to: u16| {
            let start = machine.peek_word(from);
            (name, start, usize::from(machine.peek_word(to) - start))
        };
        let (mut areas, flags);
        if self.is_zx81() {
            areas = ZX81_AREAS.to_vec();
            areas.push(between("the display and the variables", 0x400C, 0x4014));
            areas.push(("PRBUFF", 0x403C, 33));
            flags = machine.peek(0x4001) & 0b1;
        } else {
            areas = SPECTRUM_AREAS.to_vec();
            areas.push(between("the channels", 0x5C4F, 0x5C53));
            if self.computer != Computer::Zx128 {
                areas.push(("the printer's buffer", 0x5B00, 256));
            }
            flags = machine.peek(0x5C3B) & 0b1_0011;
        }
        let bytes = areas.into_iter().map(|(name, at, size)| (name, machine.peek_bytes(at, size)));
        bytes.chain([("FLAGS", vec![flags])]).collect()
    }
}
