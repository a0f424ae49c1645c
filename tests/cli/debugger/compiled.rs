//! A compiled program is debugged by its lines and variables.

use super::{converse, game, sessions};
use zxforge_testkit::Sandbox;

#[test]
fn steps_go_from_statement_to_statement_and_into_usr() {
    for machine in ["zx48", "ts2068", "zx128"] {
        converse(
            &game(machine),
            "game.toml --compile",
            &[
                ("backtrace", "#0  line 5 at game.bas:2"),
                ("break turn", "line 30"),
                ("continue", "line 30 at game.bas:6: GO SUB 100"),
                ("delete", ""),
                ("step", "line 100 at game.bas:9"),
                ("step", "$EA60 in bump at code.asm:6"),
                ("backtrace", "#0  $EA60 in bump; #1  line 100; #2  line 30; !#3"),
                ("finish", "line 110 at game.bas:10"),
                ("finish", "line 30:2"),
                ("print b(2,1)", "= 2 "),
                ("reverse-step", "line 110:2"),
                ("reverse-finish", "line 30 "),
                ("next", "line 30:2"),
                ("info variables", "score = 0; i = 1; n$ = \"ANN!\"; b(2,3) = 0, 0, 0"),
                ("continue", "report 9 (STOP statement) in line 50"),
                ("print score", "= 6 "),
            ],
        );
    }
}

#[test]
fn variables_are_watched_and_set() {
    converse(
        &game("zx48"),
        "game.toml --compile",
        &[
            ("watch score", "changes of score"),
            ("continue", "line 10 at game.bas:3 wrote 0"),
            ("continue", "line 30:2 at game.bas:6 changed score from 0 ($00) to 1"),
            ("delete", ""),
            ("watch n$", ""),
            ("continue", "changed n$ from \"ANN!\" to \"ANN!!\""),
            ("set n$ = \"A LONGER NAME\"", "A LONGER NAME"),
            ("continue", "changed n$ from \"A LONGER NAME\" to \"A LONGER NAME!\""),
            ("print b(2)", "2, 4, 6"),
            ("who score", "line 30:2"),
        ],
    );
}

#[test]
fn a_number_is_not_set_where_the_code_could_be_wrong() {
    let commands = "break 30\ncontinue\nset i = 0.5\nstepi\nset i = 2\n";
    let said = sessions::debug(&game("zx48"), "game.toml --compile", commands).stderr;
    assert!(said.contains("the compiled code counts on `i` not being 0.5 here"), "{said}");
    assert!(said.contains("only at the start of a statement"), "{said}");
}

#[test]
fn a_zx81s_tape_is_debugged_in_its_listing() {
    let sandbox = Sandbox::default();
    let basic =
        "10 LET A=RND\n20 IF A<1 THEN GOSUB 100\n30 STOP\n100 REM X\n110 PRINT A\n120 RETURN\n";
    sandbox.write("a.b81", basic);
    sandbox.ok("tokenize a.b81 -o a.p");
    converse(
        &sandbox,
        "a.p --compile",
        &[
            ("break 100", "line 100"),
            ("continue", "breakpoint 1; PRINT A"),
            ("backtrace", "#1  line 20; !#2"),
            ("set a = 7", "a = 7"),
            ("finish", "line 30"),
            ("screen", "7"),
        ],
    );
}
