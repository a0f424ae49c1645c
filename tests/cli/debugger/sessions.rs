//! A small program in both languages, and a way to talk to `zxforge debug` about it.

use zxforge_testkit::{Ran, Sandbox, project};

/// With `game.toml`, for a Spectrum or a TS2068.
pub fn game(machine: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.copy(&project("tests/dap/game"), "");
    sandbox.write("game.toml", sandbox.text("game.toml").replace("ts2068", machine));
    sandbox
}

pub fn debug(sandbox: &Sandbox, arguments: &str, commands: &str) -> Ran {
    Ran::of(sandbox.command(&format!("debug {arguments}")).write_stdin(commands))
}

/// Gives each command in turn, and looks for some text in its answer. `; ` parts several texts, and
/// one that starts with `!` must not be there.
#[track_caller]
pub fn converse(sandbox: &Sandbox, arguments: &str, exchanges: &[(&str, &str)]) {
    const MARK: &str = "4242 = 4242 ($1092)\n";
    let commands: Vec<_> = exchanges.iter().map(|(command, _)| *command).collect();
    let commands = format!("print 4242\n{}\n", commands.join("\nprint 4242\n"));
    let ran = debug(sandbox, arguments, &commands).with_status(0);
    let answers: Vec<_> = ran.stdout.split(MARK).skip(1).collect();
    assert_eq!(answers.len(), exchanges.len(), "{ran:?}");
    for (index, ((command, wanted), answer)) in exchanges.iter().zip(answers).enumerate() {
        for part in wanted.split("; ") {
            let is_right =
                part.strip_prefix('!').map_or(answer.contains(part), |it| !answer.contains(it));
            assert!(
                is_right,
                "{arguments}: command {index}, `{command}`, should give `{part}`:\n{answer}"
            );
        }
    }
}

/// BASIC with a GO SUB, and code that it calls, on a machine that keeps code in a REM.
pub fn steps_into_a_rem(machine: &str, usr: &str) {
    let sandbox = Sandbox::default();
    let recipe = format!("machine = \"{machine}\"\n[[file]]\nbasic = \"a.bas\"\nrem = \"a.asm\"\n");
    sandbox.write("a.toml", recipe);
    sandbox.write("a.asm", format!(" include <{machine}>\n org REM_CODE\nstart: call seven\n ret\nseven: ld hl,7\n ld b,h\n ld c,l\n ret\n"));
    let basic = format!(
        "1 REM \\{{CODE a}}\n10 LET A=1\n20 GOSUB 100\n30 PRINT \"DONE\";A\n40 STOP\n100 LET A={usr}\n110 RETURN\n"
    );
    sandbox.write("a.bas", basic);
    converse(
        &sandbox,
        "a.toml",
        &[
            ("until 20", "line 20 at a.bas:3"),
            ("step", "line 100"),
            ("step", "in start at a.asm:3"),
            ("step", "in seven at a.asm:5"),
            ("backtrace", "#1  $; in start; #2  line 100; #3  line 20"),
            ("finish", "a.asm:4"),
            ("print hl", "7 ($07)"),
            ("step", "line 110"),
            ("print a", "a = 7"),
            ("reverse-step", "a.asm:4"),
            ("watch basic.a", "changes of a"),
            ("continue", "line 100 at a.bas:6 changed a from 1 ($01) to 7 ($07)"),
            ("delete", ""),
            ("next 2", "line 40"),
            ("screen", "DONE7"),
            ("reverse-next 2", "line 20"),
            ("screen", "blank"),
        ],
    );
}
