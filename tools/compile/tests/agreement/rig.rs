//! Runs a program both ways, and says how the results differ.

use std::collections::BTreeMap;
use std::time::Duration;
use zxforge_basic::{Contents, Program, read_variables, tokenize_for};
use zxforge_compile::{Compiled, Options, compile};
use zxforge_machine::sound::Change;
use zxforge_machine::{Driver, Event, Loading, Machine, Setup};
use zxforge_model::{Computer, Model};
use zxforge_source::{Diagnostic, MemoryFiles, Sources};
use zxforge_testkit::boot_with;
use zxtape::{Block, Header, MemoryImage, Tape, Zx8x};

const LIMIT: Duration = Duration::from_secs(200);
const MOST_DIFFERENCES: usize = 5;
/// A TS1000 usually has less than a compiled program needs.
const LEAST_RAM: u8 = 16;
const NEWLINE: u8 = 0x76;
pub const NO_REPORT: &str = "none";

/// All that a program leaves behind.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub report: String,
    pub text: Vec<String>,
    /// A Spectrum's pixels and colours.
    pub picture: Vec<u8>,
    /// In order, without their times.
    pub sounds: Vec<Change>,
    pub seed: u16,
    pub variables: BTreeMap<String, String>,
}

pub fn tokenize(computer: Computer, source: &str) -> Program {
    let mut sources = Sources::default();
    let file = sources.add("test.bas", source);
    let options = zxforge_basic::Options::new(computer.model());
    let program = tokenize_for(computer, file, &mut sources, &MemoryFiles::default(), &options);
    if let Some(error) = program.diagnostics.iter().find(|it| it.is_error()) {
        panic!("{}", error.render(&sources, false));
    }
    program
}

/// What comes before this in a source is run first, and its variables are saved with the rest.
pub const SAVED_WITH: &str = "# Its variables are saved with:\n";

/// A program as it is on tape.
pub struct Saved {
    computer: Computer,
    program: Program,
    variables: Vec<u8>,
}

impl Saved {
    /// It starts where its source says, or else at its first line.
    pub fn new(computer: Computer, source: &str) -> Self {
        let Some((first, source)) = source.split_once(SAVED_WITH) else {
            return Self { computer, program: tokenize(computer, source), variables: Vec::new() };
        };
        let mut driver = Self::new(computer, first).interpreting();
        driver.wait_for_report(LIMIT).unwrap();
        let area = driver.machine.variables_area();
        let variables = driver.machine.peek_bytes(area.start, area.len() - 1);
        Self { variables, ..Self::new(computer, source) }
    }

    pub fn compiled(&self) -> Result<Compiled, Vec<Diagnostic>> {
        let mut options = Options::default();
        options.autostart = Some(self.program.autostart.unwrap_or(0));
        options.variables.clone_from(&self.variables);
        compile(&self.program.tree(), &options)
    }

    /// A machine that has just started it in the interpreter.
    pub fn interpreting(&self) -> Driver {
        let first = self.program.line_from(self.program.autostart.unwrap_or(0)).unwrap();
        start(self.computer, self.tape(&self.program.bytes, first.number, first.offset))
    }

    /// A machine that has just started what it was compiled to.
    pub fn running(&self, compiled: &Compiled) -> Driver {
        let tape = self.tape(&compiled.bytes, compiled.autostart, compiled.autostart_offset);
        start(self.computer, tape)
    }

    fn tape(&self, lines: &[u8], line: u16, offset: usize) -> Tape {
        if is_zx81(self.computer) {
            let mut image = MemoryImage::new(Zx8x::Zx81, lines.to_vec());
            let row = [[0; 32].as_slice(), &[NEWLINE]].concat();
            image.display = [vec![NEWLINE], row.repeat(24)].concat();
            image.variables.splice(0..0, self.variables.clone());
            let bytes = image.starting_at(offset as u16).to_bytes().unwrap();
            return Tape::from_iter([Block::zx81(&[0xA6], bytes)]);
        }
        let bytes = [lines, &self.variables].concat();
        let mut header = Header::program(b"test", bytes.len() as u16, Some(line));
        header.parameters[1] = lines.len() as u16;
        Tape::from_iter(header.with_data(&bytes))
    }
}

pub fn compiled(computer: Computer, source: &str) -> Result<Compiled, Vec<Diagnostic>> {
    Saved::new(computer, source).compiled()
}

pub fn interpreting(computer: Computer, source: &str) -> Driver {
    Saved::new(computer, source).interpreting()
}

/// A machine that has just started a compiled program that has no variables saved with it.
pub fn running(computer: Computer, compiled: &Compiled) -> Driver {
    Saved::new(computer, "1 REM").running(compiled)
}

fn start(computer: Computer, tape: Tape) -> Driver {
    let usual = Setup::from(computer);
    let mut driver = boot_with(Setup { ram: usual.ram.max(LEAST_RAM), ..usual });
    assert!(driver.load(tape, Loading::Instant).unwrap());
    driver.release(None);
    driver.machine.take_sound();
    driver
}

pub fn is_zx81(computer: Computer) -> bool {
    matches!(computer.model(), Model::Zx81 | Model::Ts1000)
}

/// Types some keys when they are asked for, and waits for the report.
pub fn finish(driver: &mut Driver, keys: &str) -> Outcome {
    let strokes = driver.machine.strokes_for_text(keys).unwrap();
    let _ = driver.type_keys(&strokes, LIMIT);
    let _ = driver.wait_for_report(LIMIT);
    outcome(driver)
}

/// The same with a key whenever the ROM waits for one, round and round, and for no more than `limit`.
pub fn finish_within(driver: &mut Driver, keys: &str, limit: Duration) -> Outcome {
    let end = driver.elapsed() + limit;
    for key in driver.machine.strokes_for_text(keys).unwrap().into_iter().cycle() {
        let is_it = |_: &_, event| matches!(event, Event::Waiting | Event::Stopped(_));
        let waited = driver.wait(end.saturating_sub(driver.elapsed()), is_it);
        if waited != Ok(Event::Waiting) || driver.type_keys(&[key], limit).is_err() {
            break;
        }
    }
    outcome(driver)
}

fn outcome(driver: &mut Driver) -> Outcome {
    let report = driver.machine.report().map_or(NO_REPORT.into(), |it| it.to_string());
    let sounds = driver.machine.take_sound().into_iter().map(|(_, change)| change).collect();
    // Long enough for the report to be printed, and for a ZX81 to show it.
    driver.run_for(Duration::from_millis(200));
    let machine = &driver.machine;
    let is_zx81 = is_zx81(machine.computer());
    Outcome {
        variables: if report == NO_REPORT { BTreeMap::new() } else { variables(machine) },
        report,
        sounds,
        text: (0..24).map(|row| machine.screen().row_text(row)).collect(),
        picture: if is_zx81 { Vec::new() } else { machine.peek_bytes(0x4000, 6912) },
        seed: machine.peek_word(if is_zx81 { 0x4032 } else { 0x5C76 }),
    }
}

/// A number is given by its bytes, and the variable of a loop by its value alone.
fn variables(machine: &Machine) -> BTreeMap<String, String> {
    let area = machine.variables_area();
    let bytes = machine.peek_bytes(area.start, area.len());
    let read = read_variables(machine.model(), &bytes);
    let number = |it: &zxforge_basic::StoredNumber| {
        format!("{} {:02X?}", it.value, &bytes[it.offset..][..5])
    };
    let described = read.found.into_iter().flat_map(|it| match &it.contents {
        Contents::Number(value) | Contents::Counter { value, .. } => vec![(it.name, number(value))],
        Contents::Numbers { dimensions, values } => (values.iter().zip(1..))
            .map(|(value, at)| (format!("{}{dimensions:?}, element {at}", it.name), number(value)))
            .collect(),
        Contents::Text { dimensions, codes, .. } => {
            vec![(it.name, format!("{dimensions:?} {codes:?}"))]
        }
    });
    described.chain(read.damage.map(|at| ("damage".into(), at.to_string()))).collect()
}

/// How a compiled program's outcome differs from the ROM's, if it does.
pub fn disagreement(computer: Computer, source: &str, keys: &str) -> Option<String> {
    let saved = Saved::new(computer, source);
    let ours = match saved.compiled() {
        Ok(compiled) => finish(&mut saved.running(&compiled), keys),
        Err(errors) => return Some(format!("it does not compile: {errors:?}")),
    };
    difference(&finish(&mut saved.interpreting(), keys), &ours)
}

pub fn difference(roms: &Outcome, ours: &Outcome) -> Option<String> {
    let mut found = Vec::new();
    let mut compare = |what: &str, roms: String, ours: String| {
        if roms != ours {
            found.push(format!("{what}:\n  ROM:      {roms}\n  compiled: {ours}"));
        }
    };
    compare("the report", roms.report.clone(), ours.report.clone());
    compare("the seed", roms.seed.to_string(), ours.seed.to_string());
    if roms.sounds != ours.sounds {
        let same = roms.sounds.iter().zip(&ours.sounds).take_while(|(a, b)| a == b).count();
        let [roms, ours] = [roms, ours].map(|it| format!("{:?}", it.sounds.get(same)));
        compare(&format!("change of sound {same}"), roms, ours);
    }
    for (row, (roms, ours)) in roms.text.iter().zip(&ours.text).enumerate() {
        compare(&format!("row {row}"), roms.clone(), ours.clone());
    }
    if let Some(at) = roms.picture.iter().zip(&ours.picture).position(|(a, b)| a != b) {
        compare(
            &format!("screen byte {at}"),
            roms.picture[at].to_string(),
            ours.picture[at].to_string(),
        );
    }
    for name in roms
        .variables
        .keys()
        .chain(ours.variables.keys().filter(|it| !roms.variables.contains_key(*it)))
    {
        let [roms, ours] =
            [roms, ours].map(|it| it.variables.get(name).cloned().unwrap_or("none".into()));
        compare(name, roms, ours);
    }
    found.extend((roms.report == NO_REPORT).then(|| "it never stops".to_owned()));
    found.truncate(MOST_DIFFERENCES);
    (!found.is_empty()).then(|| found.join("\n"))
}
