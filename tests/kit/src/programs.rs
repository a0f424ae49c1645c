//! Builds programs without the command line, and reads them as they run.

use std::path::Path;
use zxforge_basic::{Contents, read_variables, typed_line_for};
use zxforge_build::{Builder, Built, NoCache, Part};
use zxforge_machine::{Driver, Machine};
use zxforge_model::Model;
use zxforge_source::{Files, MemoryFiles, ReadError, Sources};

struct Checkout;

impl Files for Checkout {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        std::fs::read(crate::project("").join(path)).map_err(|_| ReadError::NotFound)
    }
}

/// Builds a recipe or a source of this checkout.
pub fn build(path: &str) -> Built {
    open(&Checkout, path, None)
}

/// Builds a source, whose name says whether it is BASIC or assembly.
pub fn build_text(model: Model, name: &str, text: &str) -> Built {
    open(&MemoryFiles::default().with(name, text), name, Some(model))
}

fn open(files: &dyn Files, path: &str, model: Option<Model>) -> Built {
    let mut sources = Sources::default();
    let built =
        Builder { files, sources: &mut sources, cache: &NoCache }.open(Path::new(path), model);
    built.unwrap_or_else(|errors| panic!("{}", errors[0].render(&sources, false)))
}

/// The line that has a label, in the last program that has it.
pub fn line_of(built: &Built, label: &str) -> u16 {
    let line = |part: &Part| match part {
        Part::Basic { program, .. } => program.line_number(label),
        Part::Code { .. } => None,
    };
    built.parts.iter().rev().find_map(line).unwrap_or_else(|| panic!("no label `{label}`"))
}

/// The value of a symbol, in the last block that has it.
pub fn value_of(built: &Built, symbol: &str) -> u16 {
    let value = |part: &Part| match part {
        Part::Code { assembly, .. } => assembly.as_ref()?.symbol(symbol),
        Part::Basic { .. } => None,
    };
    built.parts.iter().rev().find_map(value).unwrap_or_else(|| panic!("no symbol `{symbol}`"))
        as u16
}

/// Types a line or a command when the editor is ready, and waits until it is ready again.
pub fn type_command(driver: &mut Driver, text: &str) {
    let limit = crate::seconds(600.0);
    driver.wait_for_editor(limit).unwrap();
    driver.enter(&typed_line_for(driver.machine.computer(), text).unwrap()).unwrap();
    driver.wait_for_editor(limit).unwrap();
}

/// The value of a numeric variable.
pub fn number_in(machine: &Machine, name: &str) -> f64 {
    match variable(machine, name) {
        Contents::Number(number) => number.value,
        other => panic!("`{name}` holds {other:?}"),
    }
}

/// The value of a string that holds only ASCII.
pub fn text_in(machine: &Machine, name: &str) -> String {
    match variable(machine, name) {
        Contents::Text { codes, .. } => String::from_utf8(codes).unwrap(),
        other => panic!("`{name}` holds {other:?}"),
    }
}

fn variable(machine: &Machine, name: &str) -> Contents {
    let area = machine.variables_area();
    let all = read_variables(machine.model(), &machine.peek_bytes(area.start, area.len())).found;
    all.into_iter()
        .find(|it| it.name == name)
        .unwrap_or_else(|| panic!("no variable `{name}`"))
        .contents
}
