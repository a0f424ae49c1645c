//! Runs a program both ways, and says how the results differ.

use std::collections::BTreeMap;
use std::time::Duration;
use zxforge_basic::{Contents, Program, read_variables, tokenize_for};
use zxforge_compile::{Compiled, Options, compile};
use zxforge_machine::{Driver, Loading, Machine};
use zxforge_model::{Computer, Model};
use zxforge_source::{Diagnostic, MemoryFiles, Sources};
use zxforge_testkit::boot;
use zxtape::{Block, Header, MemoryImage, Tape, Zx8x};

const LIMIT: Duration = Duration::from_secs(2000);
const NEWLINE: u8 = 0x76;

/// All that a program leaves behind.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub report: String,
    pub text: Vec<String>,
    /// A Spectrum's pixels and colours.
    pub picture: Vec<u8>,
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

/// Compiles a source to start where it says, or else at its first line.
pub fn compiled(computer: Computer, source: &str) -> Result<Compiled, Vec<Diagnostic>> {
    let program = tokenize(computer, source);
    let mut options = Options::default();
    options.autostart = Some(program.autostart.unwrap_or(0));
    compile(&program.tree(), &options)
}

/// A machine that has just started a source in the interpreter.
pub fn interpreting(computer: Computer, source: &str) -> Driver {
    let program = tokenize(computer, source);
    let first = program.line_from(program.autostart.unwrap_or(0)).unwrap();
    start(computer, &program.bytes, first.number, first.offset)
}

/// A machine that has just started a compiled program.
pub fn running(computer: Computer, compiled: &Compiled) -> Driver {
    start(computer, &compiled.bytes, compiled.autostart, compiled.autostart_offset)
}

fn start(computer: Computer, bytes: &[u8], line: u16, offset: usize) -> Driver {
    let tape = if is_zx81(computer) {
        let mut image = MemoryImage::new(Zx8x::Zx81, bytes.to_vec());
        let row = [[0; 32].as_slice(), &[NEWLINE]].concat();
        image.display = [vec![NEWLINE], row.repeat(24)].concat();
        Tape::from_iter([Block::zx81(
            &[0xA6],
            image.starting_at(offset as u16).to_bytes().unwrap(),
        )])
    } else {
        Tape::from_iter(Header::program(b"test", bytes.len() as u16, Some(line)).with_data(bytes))
    };
    let mut driver = boot(computer);
    assert!(driver.load(tape, Loading::Instant).unwrap());
    driver
}

fn is_zx81(computer: Computer) -> bool {
    matches!(computer.model(), Model::Zx81 | Model::Ts1000)
}

/// Types some keys when they are asked for, and waits for the report.
pub fn finish(driver: &mut Driver, keys: &str) -> Outcome {
    let strokes = driver.machine.strokes_for_text(keys).unwrap();
    let _ = driver.type_keys(&strokes, LIMIT);
    let report = driver.wait_for_report(LIMIT).map_or("none".into(), |it| it.to_string());
    // Long enough for the report to be printed, and for a ZX81 to show it.
    driver.run_for(Duration::from_millis(200));
    let machine = &driver.machine;
    let is_zx81 = is_zx81(machine.computer());
    Outcome {
        report,
        text: (0..24).map(|row| machine.screen().row_text(row)).collect(),
        picture: if is_zx81 { Vec::new() } else { machine.peek_bytes(0x4000, 6912) },
        seed: machine.peek_word(if is_zx81 { 0x4032 } else { 0x5C76 }),
        variables: variables(machine),
    }
}

/// A number is given by its bytes, and the variable of a loop by its value alone.
fn variables(machine: &Machine) -> BTreeMap<String, String> {
    let area = machine.variables_area();
    let bytes = machine.peek_bytes(area.start, area.len());
    let read = read_variables(machine.model(), &bytes);
    assert_eq!(read.damage, None);
    let number = |it: &zxforge_basic::StoredNumber| {
        format!("{} {:02X?}", it.value, &bytes[it.offset..][..5])
    };
    let described = read.found.into_iter().map(|it| match &it.contents {
        Contents::Number(value) | Contents::Counter { value, .. } => (it.name, number(value)),
        Contents::Numbers { dimensions, values } => (
            it.name + "()",
            format!("{dimensions:?} {:?}", Vec::from_iter(values.iter().map(number))),
        ),
        Contents::Text { dimensions, codes, .. } => (it.name, format!("{dimensions:?} {codes:?}")),
    });
    described.collect()
}

/// How a compiled program's outcome differs from the ROM's, if it does.
pub fn disagreement(computer: Computer, source: &str, keys: &str) -> Option<String> {
    let ours = match compiled(computer, source) {
        Ok(compiled) => finish(&mut running(computer, &compiled), keys),
        Err(errors) => return Some(format!("it does not compile: {errors:?}")),
    };
    difference(&finish(&mut interpreting(computer, source), keys), &ours)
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
    found.extend((roms.report == "none").then(|| "it never stops".to_owned()));
    (!found.is_empty()).then(|| found.join("\n"))
}
