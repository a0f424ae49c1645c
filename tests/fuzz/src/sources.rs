//! The languages.

use crate::{attempt, one_file, pick};
use std::path::Path;
use zxforge_asm::Dialect;
use zxforge_basic::{ImportOptions, Notation};
use zxforge_model::{Computer, Model};
use zxforge_project::{AssembleOptions, CheckOptions};

/// BASIC as text, in each machine's BASIC and each notation.
pub fn basic_source(data: &[u8]) {
    let mut options = CheckOptions::default();
    options.wishes = pick(Computer::ALL, data).into();
    options.basic.notation = pick(
        &[None, Some(Notation::Zmakebas), Some(Notation::Zxtext2p), Some(Notation::Bas2tap)],
        data,
    );
    options.basic.lenient = pick(&[false, false, true], data);
    attempt(&one_file("a.bas", data), |project| project.check(Path::new("a.bas"), &options));
}

/// A pasted page.
pub fn page(data: &[u8]) {
    let options = ImportOptions {
        model: pick(&[None, Some(Model::Zx80), Some(Model::Zx81), Some(Model::Ts2068), None], data),
        listing: None,
        hash_spaces: pick(&[false, true], data),
        print_udgs: pick(&[false, false, true], data),
    };
    attempt(&one_file("a.html", data), |project| {
        project.import(Path::new("a.html"), None, options)
    });
}

/// Z80 source in each dialect, to bare bytes or a tape, with every description.
pub fn assembly(data: &[u8]) {
    let dialects = [Dialect::Zxforge, Dialect::Pasmo, Dialect::Sjasmplus, Dialect::Tasm].map(Some);
    let mut options = AssembleOptions::default();
    options.reading.dialect = pick(&[&dialects[..], &[None]].concat(), data);
    options.reading.references = true;
    options.output = pick(&[None, Some("a.bin"), Some("a.tap"), Some("a.p")], data).map(Into::into);
    options.listing = pick(&[None, None, Some("a.lst")], data).map(Into::into);
    options.symbols = Some("a.sym".into());
    options.sld = options.listing.as_ref().map(|_| "a.sld".into());
    let files = one_file("a.asm", data).with("b.asm", "b: db 1,2,3\n");
    attempt(&files, |project| project.assemble(Path::new("a.asm"), &options));
}

/// A recipe, beside files with the names that new projects and unpacked tapes have.
pub fn recipe(data: &[u8]) {
    let files = one_file("a.toml", data)
        .with("main.bas", "10 REM HELLO\n20 STOP\n")
        .with("01.bas", "10 PRINT 1\n")
        .with("02-odd.bas", "10 CLEAR 39999: LOAD \"\" CODE\n")
        .with("routines.asm", "start: ret\n")
        .with("01.vars", [0x80])
        .with("02-odd.vars", [0x61, 0, 0, 2, 0, 0])
        .with("03-a.scr", [0; 6912])
        .with("05-a.bin", [0xC9])
        .with("06.bin", []);
    attempt(&files, |project| project.build(&["a.toml".into()], None));
}

/// A test script.
pub fn script(data: &[u8]) {
    let files = one_file("a.zxtest", data).with("start.inc", "load a.toml\n");
    attempt(&files, |project| project.script(Path::new("a.zxtest")));
}
