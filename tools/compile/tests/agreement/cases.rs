//! Programs written for the corners of the language.
//!
//! Each file in `cases` has many, with blank lines between. A comment says what each is for, and
//! `# keys:` what to type, with `|` for ENTER.

use crate::rig::disagreement;
use zxforge_model::Computer;

const ANY: &str = include_str!("cases/any.bas");
const SPECTRUM: &str = include_str!("cases/spectrum.bas");
const WITHOUT_128: &str = include_str!("cases/without_128.bas");

fn check(computer: Computer, files: &[&str]) {
    let cases = files.iter().flat_map(|file| file.split("\n\n"));
    let failures = cases.filter_map(|case| {
        let keys = case.lines().find_map(|line| line.strip_prefix("# keys: ")).unwrap_or_default();
        let why = disagreement(computer, case, &keys.replace('|', "\n"))?;
        Some(format!("{case}\n{why}\n"))
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn zx81() {
    check(Computer::Zx81, &[ANY, include_str!("cases/zx81.bas")]);
}

#[test]
fn zx48() {
    check(Computer::Zx48, &[ANY, SPECTRUM, WITHOUT_128]);
}

#[test]
fn zx128() {
    check(Computer::Zx128, &[ANY, SPECTRUM, include_str!("cases/zx128.bas")]);
}

#[test]
fn ts2068() {
    check(Computer::Ts2068, &[ANY, SPECTRUM, WITHOUT_128, include_str!("cases/ts2068.bas")]);
}
