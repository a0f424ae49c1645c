//! Test scripts for a game that never asks BASIC for a key.

use crate::verdicts::Should::{Fail, Pass};
use crate::verdicts::judge;
use zxforge_testkit::Sandbox;

/// Each frame, P moves `x` on by one. `draw` takes 2,613 T-states, and the rest of a frame is idle.
const GAME: &str = " include <zx48>;  org 32768; start: di;  ld a,$FE;  ld i,a;  im 2;  ld hl,tick; \
     \x20ld ($FEFF),hl;  ei; frame: halt;  ld a,$DF;  in a,($FE);  rra;  ld hl,x;  jr c,.still;  inc (hl); \
    .still: ld a,(hl);  call draw;  ld hl,(count);  dec hl;  ld (count),hl;  jr frame; \
    draw: ld (result),a;  ld b,199; .spin: djnz .spin;  or a;  nop;  ret; tick: ei;  ret; \
    x: db 0; result: db 0; count: dw 0";

#[test]
fn keys_are_held_until_released_and_memory_is_waited_for() {
    let tests = [
        (
            "hold P; wait byte x >= 10; expect byte x = 10; release P; wait frames 20; expect byte x <= 10",
            Pass,
        ),
        (
            "hold P; wait byte x > 2; release; wait frames 3; expect byte x <> 4; expect byte x > 2, 2",
            Pass,
        ),
        (
            "wait word count <= -5 within 0.2 s; expect word count = 65531; expect word count < 0",
            Fail("&lt; 0"),
        ),
        ("wait word count = -5; expect word count >= -5; expect word count > 65000", Pass),
        ("wait byte x >= 1 within 1 s", Fail("within 1 s; actual: 0, and the CPU is in `frame`")),
        ("wait register b = 7; expect register b = 7; expect register pc > draw", Pass),
        (
            "hold P; hold Q; release P; wait frames 1; release P; expect running",
            Fail("those keys are not down"),
        ),
        ("wait frames 0; expect running", Fail("from 1 to 65535")),
        (
            "repeat 3; hold P now; wait routine draw 2 times; release P; wait frames 2; end; expect byte x = 6",
            Pass,
        ),
        (
            "hold P; repeat 2; repeat 3; wait routine draw; expect register a < 5; end; end",
            Fail("in round 2 of"),
        ),
    ];
    judge("zx48", "a.asm", GAME, &tests);
}

#[test]
fn a_routine_that_is_waited_for_shows_its_registers_and_its_time() {
    let tests = [
        (
            "hold P; wait byte x = 1; wait routine draw 5 times; expect register a = 5; expect byte result = 4",
            Pass,
        ),
        (
            "wait routine draw; expect t-states = 2620; expect preserved hl, de; expect writes only result; expect register pc = draw",
            Pass,
        ),
        ("wait routine draw; set byte draw+4 = 198; expect t-states = 2607", Pass),
        ("wait routine draw; expect preserved bc", Fail("bc to stay")),
        ("wait routine draw; expect frame t-states > 2700; expect frame t-states < 2800", Pass),
        ("wait routine draw; expect frame t-states < 2000", Fail("actual: 27")),
        (
            "wait routine draw; expect t-states into frame < 200; expect t-states into frame > 80",
            Pass,
        ),
        ("wait routine draw 500 times within 0.1 s; expect word count = -499", Pass),
        ("wait routine start 2 times within 1 s", Fail("2 times, and not only 1")),
        ("wait routine start; expect frame t-states < 9", Fail("to come round to 32768 again")),
        ("wait frames 1; expect frame t-states < 9", Fail("put a `wait routine` before this")),
    ];
    judge("zx48", "a.asm", GAME, &tests);
}

#[test]
fn a_variable_is_waited_for_between_statements() {
    let tests = [
        ("wait N >= 10; expect N = 10", Pass),
        ("wait A$ = \"XX\"; expect N = 2", Pass),
        ("wait line 30 4 times; expect N = 4", Pass),
        ("wait M = 1 within 1 s", Fail("no variable `M`")),
        ("wait N < 0 within 1 s", Fail("&lt; 0 within 1 s")),
        ("wait N = \"A\"", Fail("holds numbers")),
    ];
    let program = "5 LET A$=\"\"; 10 LET N=0; 20 LET N=N+1; 30 LET A$=A$+\"X\"; 40 GOTO 20";
    judge("zx81, ts2068", "a.bas", program, &tests);
}

#[test]
fn a_script_prints_takes_pictures_and_compares_a_part_of_the_screen() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "a.bas",
        "10 LET n=0: PRINT AT 2,3;\"SCORE\"\n20 LET n=n+1: PRINT AT 10,0;n: GO TO 20\n",
    );
    let script = |area| {
        format!(
            "machine zx48\nload a.bas\nrepeat 2\nwait line 20 5 times\nprint \"now\", n, byte 23693\n\
             screenshot {{machine}}-{{round}}.png\nexpect screen part.png from {area}\nend\n"
        )
    };
    sandbox.write("a.zxtest", script("2,3 to 3,7"));
    let said = sandbox.ok("test --update");
    assert!(
        said.contains("\n         now, n = 4 ($04), byte 23693 = 56 ($38)\n         now, n = 9"),
        "{said}"
    );
    assert!(sandbox.read("zx48-1.png") != sandbox.read("zx48-2.png"));
    assert_eq!(sandbox.read("part.png")[16..24], [0, 0, 0, 40, 0, 0, 0, 16]);
    sandbox.ok("test");
    for (area, wanted) in [("2,4 to 3,8", "pixels differ"), ("23,0 to 24,1", "no row 24")] {
        sandbox.write("a.zxtest", script(area));
        assert!(sandbox.run("test").with_status(1).stdout.contains(wanted));
    }
    sandbox.write(
        "a.zxtest",
        "load a.bas\nrepeat 2\nscreenshot a.bas\nwait line 1 0 times\ntest \"a\"\nend\n",
    );
    let errors = sandbox.fails("test");
    for wanted in ["the name of a PNG", "a number of times", "has no `end`", "has no `repeat`"] {
        assert!(errors.contains(wanted), "{errors}");
    }
}

#[test]
fn a_trace_can_keep_to_the_source_and_to_its_end() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "a.asm",
        " include <zx48>\n org 32768\n ld a,$C9\n ld (40000),a\n call 40000\n ret\n",
    );
    let trace = |options| sandbox.ok(&format!("run a.asm --trace {options}"));
    assert!(trace("-").contains("9C40  ret") && trace("-").contains("line 10"));
    let own = trace("- --trace-source");
    assert!(own.lines().count() == 4 && own.lines().all(|line| line.contains("a.asm:")), "{own}");
    assert!(trace("- --trace-source --trace-last 2").lines().eq(own.lines().skip(2)));
}

#[test]
fn what_a_build_says_is_shown_once_for_all_the_machines() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", " org 32768\n display \"hello\"\n ret\n");
    sandbox.write("a.zxtest", "machine zx48, ts2068\nload a.asm\nexpect report 0\n");
    let said = sandbox.run("test").with_status(0).stderr;
    assert_eq!(said.matches("note: hello").count(), 1, "{said}");
}
