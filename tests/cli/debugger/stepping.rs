//! Steps, forwards and backwards, through BASIC and Z80.

use super::{converse, game, sessions};
use zxforge_testkit::Sandbox;

#[test]
fn a_step_goes_from_basic_into_its_usr_routine_and_back() {
    for machine in ["zx48", "ts2068", "zx128"] {
        converse(
            &game(machine),
            "game.toml",
            &[
                ("until turn", "line 30 at game.bas:6: GO SUB 100"),
                ("step", "line 100 at game.bas:9"),
                ("step", "$EA60 in bump at code.asm:6"),
                ("step", "code.asm:7"),
                ("step", "in add_two at code.asm:3"),
                (
                    "backtrace",
                    "#0  $EA6F in add_two; #1  $EA63 in bump; #2  line 100; #3  line 30; !ROM; !#4",
                ),
                ("next", "code.asm:15"),
                ("next", "code.asm:16"),
                ("until", "code.asm:17"),
                ("finish", "code.asm:8"),
                ("finish", "line 110 at game.bas:10: LET n$=n$+\"!\""),
                ("step", "line 110:2 at game.bas:10: RETURN"),
                ("step", "line 30:2"),
                ("reverse-step", "line 110:2"),
                ("reverse-step 2", "code.asm:12"),
                ("reverse-next 4", "code.asm:8"),
                ("reverse-step", "code.asm:17"),
                ("reverse-finish", "code.asm:7"),
                ("reverse-finish", "line 100"),
                ("reverse-finish", "line 30 "),
                ("next", "line 30:2"),
                ("reverse-next", "line 30 "),
                ("continue", "report 9 (STOP statement) in line 50"),
                ("reverse-continue", "as far back as the history goes; line 5"),
            ],
        );
    }
}

#[test]
fn a_zx81_steps_past_its_picture() {
    sessions::steps_into_a_rem("zx81", "USR @start");
}

#[test]
fn t_states_are_counted_from_the_last_stop() {
    converse(
        &game("zx48"),
        "game.toml",
        &[
            ("break bump", "breakpoint 1, $EA60 <bump>"),
            ("continue", "breakpoint 1"),
            ("step", "[+13 T]"),
            ("next", "[+76 T]"),
            ("info time", "76 T-states since the last stop"),
            ("reverse-next", "[-76 T]"),
        ],
    );
}

const INTERRUPTED: &str = " include <zx48>
 org 32768
start: ld hl,$FE00
 ld de,$FE01
 ld bc,256
 ld (hl),$81
 ldir
 ld a,$FE
 ld i,a
 im 2
main: halt
 call ROM_CLS
 call say
 db \"HI\",0
 jr main
say: pop hl
.next: ld a,(hl)
 inc hl
 or a
 jr nz,.next
 jp (hl)
 org $8181
tick: ei
 reti
";

#[test]
fn the_rom_and_interrupts_are_stepped_over_unless_asked_for() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", INTERRUPTED);
    converse(
        &sandbox,
        "a.asm",
        &[
            ("step 4", "a.asm:7"),
            ("step", "a.asm:8"),
            ("until main", "a.asm:11"),
            ("step", "a.asm:12"),
            ("step", "a.asm:13"),
            ("next", "a.asm:15"),
            ("reverse-next", "a.asm:13"),
            ("reverse-step", "a.asm:12"),
            ("stepi", "in ROM_CLS; from $"),
            ("finish", "a.asm:13"),
            ("next 2", "a.asm:11"),
            ("set step-interrupts on", ""),
            ("step", "in tick (interrupt)"),
            ("backtrace", "#1  $; a.asm:12"),
            ("step 2", "a.asm:12"),
            ("set step-rom on", ""),
            ("step", "ROM_CLS"),
        ],
    );
}

#[test]
fn a_breakpoint_counts_once_though_an_interrupt_comes_back_to_it() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "a.asm",
        " include <zx81>\n org REM_CODE\nstart: ld b,200\nagain: djnz again\n ret\n",
    );
    converse(
        &sandbox,
        "a.asm",
        &[
            ("break again count 1000", "from hit 1000"),
            ("continue", "report"),
            ("info breakpoints", "hit 200 times"),
        ],
    );
}

#[test]
fn a_tape_without_sources_is_listed_and_disassembled() {
    let sandbox = game("zx48");
    sandbox.ok("build game.toml -o game.tap");
    converse(
        &sandbox,
        "game.tap -m zx48",
        &[
            ("break 110:2", "breakpoint 1, line 110:2"),
            ("break $EA6F", "breakpoint 2, $EA6F"),
            ("continue", "breakpoint 2; in routine $EA6F: inc a"),
            (
                "backtrace",
                "#1  $EA63 in routine $EA60: call $EA6F; #2  line 100: LET b(2,i)=USR 60000; #3  line 30",
            ),
            ("disassemble", "=> $EA6F  3C; $EA6E  C9"),
            ("disassemble $0D6B, +3", "ROM_CLS:"),
            ("continue", "breakpoint 1; line 110:2"),
            ("list", "=> 110 LET; 50 STOP"),
        ],
    );
}

#[test]
fn keys_are_asked_for_and_replayed() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "10 PAUSE 30\n20 INPUT a\n30 INPUT b$\n40 PRINT a;b$\n50 GO TO 50\n");
    converse(
        &sandbox,
        "a.bas -m ts2068",
        &[
            ("continue", "waiting for a key; from line 20"),
            ("type \"42\\n\"", ""),
            ("continue", "waiting for a key; from line 30"),
            ("type ok\\n", ""),
            ("until 50", "line 50"),
            ("screen", "42ok"),
            ("reverse-continue", "line 10"),
            ("until 50", "line 50"),
            ("print b$", "\"ok\""),
            ("set limit 2", ""),
            ("continue", "still running after 2 s"),
            ("run", "waiting for a key; from line 20"),
        ],
    );
    converse(
        &sandbox,
        "a.bas -m zx48 --keys 'p7\\nx\\n'",
        &[("break 50", ""), ("continue", "line 50"), ("run", "breakpoint 1"), ("screen", "7x")],
    );
}

#[test]
fn a_saved_state_goes_on_with_its_sources() {
    let sandbox = game("ts2068");
    converse(
        &sandbox,
        "game.toml",
        &[("break 40", ""), ("continue 2", "line 40"), ("save bug.zxstate", "bug.zxstate")],
    );
    converse(
        &sandbox,
        "game.toml --state bug.zxstate",
        &[("print byte count", "4 ($04)"), ("break add_two", ""), ("continue", "code.asm:3")],
    );
    converse(&sandbox, "bug.zxstate", &[("print score", "3 ($03)")]);
    assert!(sandbox.fails("debug bug.zxstate game.toml").contains("`--state bug.zxstate`"));
    converse(&sandbox, "game.toml", &[("b 110", ""), ("c", ""), ("save sub.zxstate", "")]);
    converse(&sandbox, "sub.zxstate", &[("next", "line 110:2"), ("start", ""), ("finish", "30:2")]);
    sandbox.write("a.asm", " include <zx48>\n org 32768\nstart: inc a\n jr start\n");
    sandbox.ok("run a.asm -s 1 --snapshot a.z80");
    for files in ["a.z80 a.asm", "a.asm --state a.z80"] {
        converse(&sandbox, files, &[("step", "in start at a.asm")]);
    }
    sandbox.write(
        "a.zxtest",
        "load game.toml\nload bug.zxstate\nexpect byte count = 4\nwait report\nexpect score = 6\n",
    );
    sandbox.ok("test a.zxtest");
    sandbox.write("b.zxtest", "machine zx48\nload bug.zxstate\nexpect running\n");
    assert!(sandbox.run("test b.zxtest").with_status(1).stdout.contains("is of a TS2068"));
    assert!(sandbox.fails("run game.toml --state game.toml").contains("not the whole state"));
}

#[test]
fn the_128ks_own_statements_are_stepped_and_are_no_crash() {
    let sandbox = Sandbox::default();
    let ram_disk = "30 SAVE !\"a\"CODE 0,9: LOAD !\"a\"CODE 4e4: RETURN";
    sandbox.write(
        "a.bas",
        format!("#machine zx128\n10 PLAY \"1c\": GO SUB 30\n20 SPECTRUM\n{ram_disk}\n"),
    );
    converse(
        &sandbox,
        "a.bas",
        &[
            ("until 30", "line 30 at a.bas:4"),
            ("backtrace", "#0  line 30; #1  line 10:2; !#2"),
            ("next 3", "line 20 at a.bas:3: SPECTRUM"),
            ("continue", "report 0 (OK) in line 20"),
        ],
    );
}

#[test]
fn calls_that_never_return_do_not_pile_up() {
    let sandbox = Sandbox::default();
    sandbox
        .write("a.asm", " include <zx48>\n org 32768\nstart: push hl\nlose: pop hl\n call lose\n");
    converse(
        &sandbox,
        "a.asm",
        &[("break lose count 50", ""), ("continue", ""), ("backtrace", "#2  line 10; !#3")],
    );
}

#[test]
fn a_run_that_stops_before_its_sources_starts_again_with_its_tape() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "#autostart 10\n10 PRINT 1/0\n");
    sandbox.write("a.asm", " include <zx48>\n org 32768\n ret\n");
    sandbox.ok("tokenize a.bas -m zx48 -o a.tap");
    converse(&sandbox, "a.tap a.asm", &[("run", "report 6")]);
}

#[test]
fn a_crash_is_forgotten_with_the_future_that_led_to_it() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "#machine zx48\n10 PAUSE 20\n20 RANDOMIZE USR 0\n");
    let commands = "continue\nreverse-continue\npress A\ncause\n";
    let ran = sessions::debug(&sandbox, "a.bas", commands).with_status(1);
    assert!(ran.stdout.contains("crashed") && ran.stderr.contains("no crash"), "{ran:?}");
}

#[test]
fn setting_pc_gets_past_a_halt() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", " include <zx48>\n org 32768\n di\n halt\nafter: ei\n ret\n");
    converse(&sandbox, "a.asm", &[("c", "for good"), ("set pc = after", ""), ("c", "report 0")]);
}
