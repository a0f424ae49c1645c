//! Sources that state what they should give, beside each line.
//!
//! `;---` starts a case, and may name its dialect in brackets. After a statement, `;=` gives its
//! bytes, `;!` a part of the error that points at it, and `;?` a part of the warning. The bytes of
//! a case that has errors are not compared.

use crate::{Run, assembler};
use std::path::{Path, PathBuf};
use zxforge_asm::Dialect;
use zxforge_source::{MemoryFiles, Severity};

/// Returns what went wrong with one case, if anything did.
fn check(path: &Path, case: &str, files: &MemoryFiles) -> Option<String> {
    let title = case.lines().next().unwrap_or("");
    let dialect = dialect_of(case);
    let text = format!(";---{case}");
    let Run { assembly, sources } =
        Run::with(text.as_str(), files, &assembler(|it| it.dialect = dialect));

    let stated = |mark: char| {
        let lines = (1..).zip(text.lines());
        lines.flat_map(move |(number, line)| {
            let parts = line.split(" ;").skip(1).filter_map(move |part| part.strip_prefix(mark));
            parts.map(move |part| (number, part.trim()))
        })
    };
    let mut faults = Vec::new();
    for (mark, severity) in [('!', Severity::Error), ('?', Severity::Warning)] {
        let mut wanted: Vec<(usize, &str)> = stated(mark).collect();
        for found in assembly.diagnostics.iter().filter(|found| found.severity == severity) {
            let line = found.span.map_or(0, |span| sources[span.file].line_number(span.start));
            let said = format!("{}; {}", found.message, found.hint.as_deref().unwrap_or(""));
            match wanted.iter().position(|&(at, part)| at == line && said.contains(part)) {
                Some(index) => drop(wanted.remove(index)),
                None => faults.push(found.render(&sources, false)),
            }
        }
        faults.extend(wanted.iter().map(|(line, part)| format!("line {line} should give: {part}")));
    }
    let bytes = stated('=').flat_map(|(_, bytes)| bytes.split_whitespace());
    let bytes: Vec<_> = bytes.map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect();
    if !assembly.failed() && assembly.raw() != bytes {
        faults.push(format!("wanted {bytes:02X?}\nfound  {:02X?}", assembly.raw()));
    }
    (!faults.is_empty()).then(|| format!("{}:{title}\n{}", path.display(), faults.join("\n")))
}

#[test]
fn every_fixture_gives_what_it_states() {
    let files = MemoryFiles::default()
        .with("five.bin", [1, 2, 3, 4, 5])
        .with("lib/outer.inc", " db 1\n include \"inner.inc\"\n")
        .with("lib/inner.inc", "inner: db 2\n");
    let cases = cases();
    let faults: Vec<_> =
        cases.iter().filter_map(|(path, case)| check(path, case, &files)).collect();
    assert!(
        faults.is_empty(),
        "{} of {} cases failed:\n\n{}",
        faults.len(),
        cases.len(),
        faults.join("\n\n")
    );
}

pub fn dialect_of(case: &str) -> Option<Dialect> {
    case.lines().next()?.split(['[', ']']).nth(1).map(|name| name.parse().unwrap())
}

/// Each case, from just after its `;---`, with the file that holds it.
pub fn cases() -> Vec<(PathBuf, String)> {
    let mut cases = Vec::new();
    for entry in std::fs::read_dir("tests/fixtures").unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        cases.extend(text.split(";---").skip(1).map(|case| (path.clone(), case.to_owned())));
    }
    assert!(!cases.is_empty(), "no fixtures were found");
    cases.sort();
    cases
}
