//! `compile = true`.

use super::{ANSWER, SUM, assert_has, sandbox_with};
use zxforge_testkit::Sandbox;

const LOADS_CODE: &str = "#autostart 10\n10 CLEAR @(@two-1): LOAD \"\" CODE: LET s=0\n\
                          20 FOR i=1 TO 4000: LET s=s+USR @two: NEXT i: PRINT \"SUM \";s\n";

/// A compiled program with code at `origin`, under the recipe's first lines.
fn with_code(head: &str, origin: u16) -> Sandbox {
    let files = "[[file]]\nbasic = 'a.bas'\ncompile = true\n[[file]]\ncode = 'a.asm'\n";
    sandbox_with(&[
        ("a.toml", &format!("{head}\n{files}")),
        ("a.bas", LOADS_CODE),
        ("a.asm", &format!(" org {origin}\ntwo: ld bc,2\n ret\n")),
    ])
}

#[test]
fn a_program_and_its_code_go_on_any_medium() {
    for (head, outputs) in [
        ("machine = 'zx48'\noutputs = ['tap', 'sna']", &["tap", "sna"][..]),
        ("machine = 'ts2068'\noutputs = ['tzx', 'dck', 'szx']\n[turbo]", &["tzx", "dck", "szx"]),
        ("machine = 'zx128'\n[turbo]", &["tzx"]),
    ] {
        let sandbox = with_code(head, 40000);
        sandbox.ok("build");
        let machine = head.split('\'').nth(1).unwrap();
        for output in outputs.iter().chain(&["toml"]) {
            assert_has(&sandbox.ok(&format!("run a.{output} -m {machine}")), ANSWER);
        }
    }
}

#[test]
fn it_is_compiled_for_the_machine_that_is_asked_to_run_it() {
    let sandbox = with_code("machine = 'ts2068'", 40000);
    assert_has(&sandbox.ok("run a.toml -m zx48"), ANSWER);
    sandbox.ok("compile a.toml -m zx48 -o a.tap");
    assert_has(&sandbox.ok("info a.tap"), "compiled for the Spectrum");
}

#[test]
fn a_zx81_keeps_the_code_in_its_rem() {
    let basic = format!("1 REM \\{{CODE a}}\n{}", SUM.replace("S=0", "S=USR @two-2"));
    for turbo in ["", "[turbo]"] {
        let file = "[[file]]\nbasic = 'a.bas'\nrem = 'a.asm'\ncompile = true";
        let recipe = format!("machine = 'zx81'\n{turbo}\n{file}");
        let sandbox = sandbox_with(&[
            ("a.toml", &recipe),
            ("a.bas", &basic),
            ("a.asm", "two: ld bc,2\n ret"),
        ]);
        assert_has(&sandbox.ok("run a.toml"), ANSWER);
    }
}

#[test]
fn memory_is_checked_against_the_compiled_size() {
    let sandbox = with_code("machine = 'zx48'", 24300);
    let error = sandbox.fails("build");
    assert_has(&error, "compiled");
    assert_has(&error, " bytes");
    sandbox.write("a.toml", sandbox.text("a.toml").replace("true", "false"));
    sandbox.ok("build");
    let idle = sandbox.run("run a.toml --compile -s 0").with_status(0).stderr;
    assert_has(&idle, "`--compile` does nothing");
}

#[test]
fn a_program_that_stays_in_a_cartridge_cannot_be_compiled() {
    let recipe =
        "machine = 'ts2068'\n[[file]]\nbasic = 'a.bas'\ncartridge = 'dock'\ncompile = true";
    let sandbox = sandbox_with(&[("a.toml", recipe), ("a.bas", SUM)]);
    assert_has(&sandbox.fails("build"), "cannot be resident");
}
