//! Breakpoints, watchpoints, and who wrote what.

use super::{converse, game};
use zxforge_testkit::Sandbox;

#[test]
fn breakpoints_have_conditions_counts_and_messages() {
    converse(
        &game("zx48"),
        "game.toml",
        &[
            ("break code.asm:8 if a == 4", "breakpoint 1, $EA66 at code.asm:8, if a == 4"),
            ("tbreak 110:2 count 3", "breakpoint 2, line 110:2 at game.bas:10, from hit 3, once"),
            ("log turn, \"turn {i} of {n$}\"", "log point 3"),
            ("continue", "turn 1 of ANN\nturn 2 of ANN!\nbreakpoint 1"),
            ("print basic.i", "2 ($02)"),
            ("continue", "turn 3; breakpoint 2"),
            ("info b", "breakpoint 1; hit once; !breakpoint 2"),
            ("reverse-continue", "breakpoint 1; !turn"),
            ("condition 1 b(2,9) = 1", ""),
            ("continue", "its condition cannot be worked out: `b` has no such element"),
            ("delete", ""),
            ("break code.asm:14", "at code.asm:14"),
            ("break code.asm:13", "at code.asm:14"),
            ("disable 5", ""),
            ("ignore 4 2", "from hit 3"),
            ("run", "breakpoint 4; !breakpoint 5"),
            ("print basic.i", "3 ($03)"),
        ],
    );
}

#[test]
fn a_breakpoint_at_the_first_instruction_is_hit() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", " include <zx48>\n org 32768\nstart: nop\n ret\n");
    converse(
        &sandbox,
        "a.asm",
        &[("b start", ""), ("c", "breakpoint 1"), ("c", "report 0"), ("r", "breakpoint 1")],
    );
}

#[test]
fn memory_and_ports_are_watched_both_ways() {
    converse(
        &game("ts2068"),
        "game.toml",
        &[
            ("until 20", ""),
            ("watch count", "watchpoint 1, writes to $EA76 <count>"),
            (
                "continue",
                "`ld (count),a` at code.asm:8 changed $EA76 <count> from 0 ($00) to 2 ($02); code.asm:9",
            ),
            ("rwatch count", "reads of"),
            ("continue", "watchpoint 2: `ld a,(count)` at code.asm:6 read 2 ($02)"),
            ("reverse-continue", "watchpoint 2; in bump at code.asm:6"),
            ("reverse-continue", "watchpoint 1; in bump at code.asm:8"),
            ("delete", ""),
            ("watch port 254 if a > 2", "writes to port $FE"),
            ("continue", "`out ($FE),a` at code.asm:9 wrote 4 ($04) to port $04FE"),
            ("delete", ""),
            ("rwatch port $7FFE", ""),
            ("continue", "the ROM at $; read port $7FFE"),
            ("delete", ""),
            ("rwatch $EA60, 15", "(15 bytes)"),
            ("continue", "report 9"),
        ],
    );
}

#[test]
fn a_variable_is_followed_as_it_moves() {
    for machine in ["zx48", "ts2068"] {
        converse(
            &game(machine),
            "game.toml",
            &[
                ("watch b(2,2)", "changes of b(2,2)"),
                ("continue", "line 10:3 at game.bas:3 wrote 0 ($00) to b(2,2)"),
                (
                    "continue",
                    "line 100 at game.bas:9 changed b(2,2) from 0 ($00) to 4 ($04); line 110 ",
                ),
                ("watch n$", ""),
                ("continue", "changed n$ from \"ANN!\" to \"ANN!!\""),
                ("reverse-continue", "watchpoint 2; line 110 at"),
                ("delete", ""),
                ("rwatch score", ""),
                ("rwatch b(1,1)", ""),
                ("continue", "line 30:2 at game.bas:6 read 3 ($03) from score; !b(1,1)"),
            ],
        );
    }
}

#[test]
fn who_goes_back_to_the_last_write() {
    converse(
        &game("zx48"),
        "game.toml",
        &[
            ("continue", "report 9"),
            ("who count", "at code.asm:8 changed $EA76 <count> from 4 ($04) to 6 ($06); in bump"),
            ("who count", "from 2 ($02) to 4 ($04)"),
            ("who 50000", "nothing has written there"),
            ("print byte count", "2 ($02)"),
            ("who score", "line 30:2 at game.bas:6 changed score from 0 ($00) to 1 ($01)"),
            ("set byte 50000 = 9", ""),
            ("next 2", ""),
            ("who 50000", "the debugger changed $C350 from 0 ($00) to 9 ($09)"),
            ("watch word count+1", "writes to $EA77 <ship> (2 bytes)"),
            ("who ship", "during line 5:2"),
        ],
    );
}
