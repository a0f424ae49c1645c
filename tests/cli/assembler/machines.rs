//! Code that `asm` wraps for tape, on the machines' own ROMs.

use std::path::Path;
use zxforge_machine::{Driver, Loading};
use zxforge_model::{Charset, Model};
use zxforge_testkit::{Sandbox, boot, seconds};
use zxtape::{Format, Tape};

/// Assembles `source` to the tape `file`, loads it, and waits for BASIC to end without an error.
pub fn run(model: Model, file: &str, source: &str) -> Driver {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", format!(" include <machine>\n{source}"));
    sandbox.ok(&format!("asm a.asm -m {} -o {file}", model.id()));
    let tape =
        Tape::read(&sandbox.read(file), Format::from_path(Path::new(file)).unwrap()).unwrap();
    let mut driver = boot(model);
    driver.start(tape, Loading::Instant).unwrap();
    let report = driver.wait_for_report(seconds(10.0)).unwrap();
    assert_eq!(report.code, '0', "{model} {file}: {report:?}");
    driver
}

/// Code with no `org`, and with one, is entered where `end` says, prints through the ROM under the
/// names that the built-in include gives, and returns.
pub fn wrapped_code_runs(model: Model, file: &str) {
    let (prepare, finish) = match model.charset() {
        Charset::Zx80 => ("call ROM_PRINT_POSITION", "call ROM_STORE_POSITION"),
        Charset::Zx81 => ("call ROM_CLS\n ld bc,$0100\n call ROM_PRINT_AT", ""),
        Charset::Spectrum => ("call ROM_CLS\n ld a,2\n call ROM_CHAN_OPEN", ""),
    };
    let elsewhere = if model == Model::Ts1000 { " org 16600" } else { " org 30000" };
    for org in ["", elsewhere] {
        // The first byte would end a line of BASIC on the ZX80 and ZX81, and stop the CPU if it ran.
        let source = format!(
            "{org}\n charset {}\n halt\nnumber: dw 1981\n\
             start: {prepare}\n ld a,'Z'\n rst ROM_PRINT_A\n ld bc,(number)\n call ROM_PRINT_NUMBER\n \
             {finish}\n ret\n end start",
            model.id()
        );
        let screen = run(model, file, &source).look().screen().to_string();
        assert!(screen.contains("Z1981"), "{model} {file} with `{org}`:\n{screen}");
    }
}
