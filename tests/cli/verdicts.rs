//! A test's verdict can be trusted: what should pass does, and what should fail does.

use std::fmt::Write;
use zxforge_testkit::Sandbox;

/// What a test must do.
#[derive(Clone, Copy)]
pub enum Should {
    Pass,
    /// With these words.
    Fail(&'static str),
}

use Should::{Fail, Pass};

/// Loads `source` on each of the `machines`, and runs each list of steps. `; ` separates steps, and
/// the lines of the source.
#[track_caller]
pub fn judge(machines: &str, name: &str, source: &str, tests: &[(&str, Should)]) {
    let sandbox = Sandbox::default();
    sandbox.write(name, source.replace("; ", "\n"));
    let mut script = format!("machine {machines}\nload {name}\n");
    for (index, (steps, _)) in tests.iter().enumerate() {
        writeln!(script, "test \"{index}\"\n{}", steps.replace("; ", "\n")).unwrap();
    }
    sandbox.write("a.zxtest", script);
    let ran = sandbox.run("test --junit r.xml");
    let xml = sandbox.text("r.xml");
    let cases: Vec<_> = xml.split("<testcase ").skip(1).collect();
    assert_eq!(cases.len(), tests.len() * machines.split(',').count(), "{ran:?}");
    for (case, (steps, should)) in cases.iter().zip(tests.iter().cycle()) {
        let is_right = match should {
            Pass => !case.contains("message="),
            Fail(said) => case.contains("<failure") && case.contains(said),
        };
        assert!(is_right, "`{steps}` on `{source}`:\n{case}\n{}", ran.stderr);
    }
}

#[test]
fn numbers_are_compared_as_the_machine_holds_them() {
    let program = "@half = .5; 10 LET A=1; 20 LET B=1000000001; 30 LET C=.5; 40 LET D=1/3; \
                   50 LET E=SQR 2; 60 LET F=1+1E-9; 70 LET G=1E-5; 80 LET Z=0; 90 DIM H(2); \
                   100 LET H(1)=5; 110 LET J=1.5+2E-9; 120 LET K=100000*100000; 130 LET L=1E20";
    let tests = [
        ("expect A = 5/0", Fail("divides by zero")),
        ("expect A <> 0/0", Fail("divides by zero")),
        ("expect A < 1e308*10", Fail("too big")),
        ("expect B = 1000000010", Fail("actual: 1000000001")),
        ("expect B = 1000000002", Fail("actual: 1000000001")),
        ("expect B = 1000000001.25", Fail("actual: 1000000001")),
        ("expect B > 1000000000; expect B = 1000000001; expect B <> 1000000000", Pass),
        ("expect K = 10000000001", Fail("actual: 10000000000")),
        ("expect K = 9999999999", Fail("actual: 10000000000")),
        ("expect K = 1E10; expect K < 10000000001; expect L = 1E20", Pass),
        ("expect C = .5; expect C >= 1/2; expect C = half", Pass),
        ("expect C < .5", Fail("expected &lt; 0.5")),
        ("expect D = 1/3; expect E = 1.41421356; expect G = 0.00001", Pass),
        ("expect E = 1.41421357", Fail("actual: 1.41421356")),
        ("expect F = 1", Fail("actual: 1.0000000009")),
        ("expect F > 1; expect J > 1.5", Pass),
        ("expect Z = -0; expect Z >= -0", Pass),
        ("expect Z = half", Fail("expected 0.5")),
        ("expect H() >= 0,0; expect H() <> 5,1", Pass),
        ("expect H() > 0,0", Fail("actual: 5, 0")),
    ];
    judge("zx81, ts2068, zx48", "a.bas", program, &tests);
}

#[test]
fn a_register_beside_a_negative_number_has_a_sign() {
    let tests = [
        ("call idle with a=3, hl=-300; expect register a > -1; expect register hl < -5", Pass),
        ("call idle with a=3; expect register a < -1", Fail("actual: 3")),
        ("call idle with a=200; expect register a > 100; expect register a = -56", Pass),
    ];
    judge("zx48", "a.asm", " org 32768; idle: ret", &tests);
}

const SOUNDS: &str = r"
        org 50000
        ret
steady: ld hl,.regs
        jr play
.regs:  db 0,125, 1,0, 7,62, 8,15, 255
fading: ld hl,.regs
        jr play
.regs:  db 0,125, 1,0, 7,62, 8,16, 11,0, 12,8, 13,0, 255
buzz:   ld hl,.regs
        jr play
.regs:  db 7,63, 8,16, 11,32, 12,0, 13,8, 255
bare:   ld hl,.regs
        jr play
.regs:  db 7,63, 8,0, 255
play:   ld a,(hl)
        inc a
        ret z
        ld bc,$00F5
        outi
        inc c
        outi
        jr play
sample: call bare
        ld de,200
.edge:  ld a,d
        out ($F6),a
        xor 15
        ld d,a
        ld b,0
        djnz $
        dec e
        jr nz,.edge
        ret
rattle: ld d,10
.frame: halt
        ld e,5
.edge:  xor 16
        out (254),a
        ld b,e
        djnz $
        dec e
        jr nz,.edge
        dec d
        jr nz,.frame
        ret
beep:   di
.edge:  xor 16
        out (254),a
.wait:  ld b,0
        djnz $
        jr .edge";

#[test]
fn sound_that_is_still_playing_is_heard() {
    let tests = [
        ("call steady; limit 1 s; expect tone 882 Hz on ay; expect sound lasts > 0.5 s", Pass),
        ("call steady; limit 1 s; expect sound lasts < 2 s", Fail("still sounding")),
        ("call steady; limit 1 s; expect sound lasts = 1 s", Fail("still sounding")),
        ("call steady; limit 1 s; expect tone 882 Hz for 1 s", Fail("still sounding")),
        ("call fading; expect tone 882 Hz for 0.3 s on ay; expect sound lasts < 0.4 s", Pass),
        ("call fading; expect silence", Fail("882 Hz")),
        ("call buzz; limit 1 s; expect tone 215 Hz on ay", Pass),
        ("call bare; expect silence", Pass),
        ("call sample; expect tone 523 Hz on ay", Pass),
        ("call rattle; expect silence", Fail("noise")),
        ("command RANDOMIZE USR 50000: BEEP .01,0; wait report; press X; expect silence", Pass),
    ];
    judge("ts2068", "a.asm", SOUNDS, &tests);
    let beeping = SOUNDS.replacen(" ret", " jp beep", 1);
    let just_begun = "wait routine beep.wait; wait routine beep.wait; limit 1 s; expect silence";
    judge("ts2068, zx48", "a.asm", &beeping, &[(just_begun, Fail("on the beeper"))]);
}

#[test]
fn keys_are_independent() {
    let both = r#"wait text "41" within 1 s"#;
    let hold = format!(
        r#"hold LEFT for 5 s; wait text "40"; hold FIRE for 1 s; {both}; wait text "40" within 1.1 s"#
    );
    let press = format!(r#"hold LEFT for 5 s; press FIRE now; {both}; wait text "40" within 1 s"#);
    let program = "10 PRINT AT 0,0;STICK (1,1);STICK (2,1): GO TO 10";
    judge("ts2068", "a.bas", program, &[(&hold, Pass), (&press, Pass)]);

    let steps = r#"hold Q for 5 s; hold P for 1 s; wait text "00" within 1 s; wait text "01""#;
    let program = "10 LET k$=INKEY$: LET q=IN 64510: LET p=IN 57342: \
                   PRINT AT 0,0;q-2*INT (q/2);p-2*INT (p/2): GO TO 10";
    judge("ts2068, zx48", "a.bas", program, &[(steps, Pass)]);
}

#[test]
fn a_key_waits_for_a_held_one_where_the_program_cannot_see_both() {
    let program = "10 LET T$=\"\"; 20 IF INKEY$<>\"\" THEN GO TO 20; 30 LET K$=INKEY$; \
                   40 IF K$=\"\" THEN GO TO 30; 50 LET T$=T$+CHR$ (CODE K$-32*(CODE K$>96)); 60 GO TO 20";
    let steps = r#"hold A for 1 s; hold B for 1 s; press B; type "c"; expect T$ = "ABBC""#;
    judge("zx81, zx48", "a.bas", program, &[(steps, Pass)]);
}

/// Works for 8 s, with `busy` in its loop, and then keeps three keys that it gets with `get`.
fn late_reader(busy: &str, get: &str) -> String {
    format!(
        "
        org 32768
        ld d,16
work:   ld bc,0
.count: dec bc
        ld a,b
        or c
        jr nz,.count
{busy}
        dec d
        jr nz,work
        ld hl,got
next:   push hl
{get}
        pop hl
        ld (hl),a
        inc hl
        ld a,l
        cp (got+3)&255
        jr nz,next
        ret
got:    ds 3"
    )
}

#[test]
fn no_key_is_thrown_away_on_machine_code_that_is_slow_to_ask() {
    let last_k = " ld hl,23560;  ld (hl),0; .wait: ld a,(hl);  or a;  jr z,.wait";
    let flags = " res 5,(iy+1); .wait: bit 5,(iy+1);  jr z,.wait;  ld a,(23560)";
    let key_input = " res 5,(iy+1);  ld (iy+2),0; .wait: call $10A8;  jr nc,.wait";
    let port = " ld bc,$FDFE; .up: in a,(c);  cpl;  and 31;  jr nz,.up; \
                .down: in a,(c);  cpl;  and 31;  jr z,.down";
    let tests_break = " ld a,$7F;  in a,(254)";
    let (codes, bits) = ("97, 97, 115", "1, 1, 2");
    for (busy, get, got) in [
        ("", last_k, codes),
        ("", flags, codes),
        ("", key_input, codes),
        ("", port, bits),
        (tests_break, last_k, codes),
        (tests_break, port, bits),
    ] {
        let steps = format!(r#"type "aas"; wait report; expect byte got = {got}"#);
        let late = r#"limit 6 s; type "aas"; expect running"#;
        let mut tests = vec![(&*steps, Pass)];
        tests.extend(busy.is_empty().then_some((late, Fail("ask for key 1 of 3 within 6 s"))));
        judge("zx48", "a.asm", &late_reader(busy, get), &tests);
    }
}

#[test]
fn a_key_goes_down_when_basic_looks_for_that_key() {
    let at_once = |steps| [(steps, Pass)];
    let program = "10 IF STICK (2,1)=0 THEN GO TO 10; 20 STOP";
    judge("ts2068", "a.bas", program, &at_once("limit 0.1 s; press FIRE; expect report 9"));

    let slow = "10 LET d=STICK (1,1): BEEP .3,0: LET k$=INKEY$: BEEP .3,0: LET f=STICK (2,2): \
                BEEP .3,0: IF NOT (d OR f OR LEN k$) THEN GO TO 10";
    let tests = [
        ("press UP; wait report; expect d = 1", Pass),
        (r#"press X; wait report; expect k$ = "x""#, Pass),
        ("press FIRE2; wait report; expect f = 1", Pass),
        ("press FIRE; expect running", Pass),
    ];
    judge("ts2068", "a.bas", slow, &tests);

    let once = "10 PAUSE 0; 20 BEEP 1,0; 30 LET K$=INKEY$";
    judge("zx48", "a.bas", once, &at_once(r#"type "ab"; wait report; expect K$ = "b""#));

    let last_k = "10 LET t$=\"\"; 20 POKE 23560,0; 30 IF PEEK 23560=0 THEN GO TO 30; \
                  40 LET t$=t$+CHR$ PEEK 23560: GO TO 20";
    judge("zx48", "a.bas", last_k, &at_once(r#"type "aab"; expect t$ = "aab""#));

    let slow_peek = "10 LET K=PEEK 16422; 20 LET X=SIN 1; 30 IF K=255 THEN GO TO 10";
    judge("zx81", "a.bas", slow_peek, &at_once("press A; wait report; expect K = 253"));
}

#[test]
fn a_key_that_nothing_asks_for_fails_at_the_limit_unless_it_is_break() {
    let tests = [
        ("limit 1 s; press X; expect running", Fail("to ask for a key within 1 s")),
        ("hold X for 1 s; expect running", Fail("to ask for a key within 60 s")),
        ("press SHIFT+SPACE; expect report L", Pass),
        ("press FIRE2 now; expect running", Fail("has no second joystick")),
    ];
    judge("zx48", "a.bas", "10 BEEP 2,0: GO TO 10", &tests);
    judge("zx81", "a.bas", "10 GO TO 10", &[("press SPACE; expect report D", Pass)]);
}

#[test]
fn a_program_may_be_slow_to_ask_for_a_key_until_a_limit_is_set() {
    let tests = [
        (r#"type "7\n"; expect a = 7"#, Pass),
        ("press 7; press ENTER; expect a = 7", Pass),
        (r#"limit 10 s; type "7\n"; expect a = 7"#, Fail("key 1 of 2 within 10 s")),
    ];
    judge("zx48", "a.bas", "10 BEEP 8,0: BEEP 8,0: INPUT a", &tests);
}

#[test]
fn a_command_is_typed_whole_and_waited_for() {
    let tests = [
        (r#"command 20 LET A$=INKEY$; expect text "LET A$=INKEY$""#, Pass),
        (r#"command PAUSE 100; command PRINT 6*7; expect text "42""#, Pass),
        (r#"command NEW; command PRINT 6*7; expect text "42""#, Pass),
    ];
    judge("zx81, ts2068, zx48", "a.bas", "10 CLS", &tests);
}

#[test]
fn a_wait_has_one_limit_for_all_that_it_does() {
    let program = "10 PRINT \"HERE\": BEEP .8,0: LET k$=INKEY$: BEEP .8,0: CLS: PAUSE 0";
    let tests = [
        (r#"wait no text "HERE" within 1 s"#, Fail("to go within 1 s")),
        (r#"wait no text "HERE" within 2 s"#, Pass),
    ];
    judge("zx48", "a.bas", program, &tests);
}

#[test]
fn a_report_is_never_stale_and_names_its_source() {
    let program = "# a comment; 10 INPUT A; 20 PRINT 1/A";
    let tests = [
        (r#"type "0\n"; wait text "X""#, Fail("in line 20, at a.bas:3")),
        (r#"type "0\n"; expect report 0"#, Fail("in line 20, at a.bas:3")),
        (
            r#"type "1\n"; wait report; type "r\n"; wait report within 5 s; expect report 0"#,
            Fail("to stop"),
        ),
        (
            r#"type "0\n"; expect report 6; type "r\n0\n"; expect A = 0"#,
            Fail("stopped with report 6"),
        ),
    ];
    judge("zx81, zx48", "a.bas", program, &tests);

    let code = " org 32768;  ret; leak: ld hl,0;  push hl;  ret; spin: jr spin; fine: ret";
    let tests = [
        ("wait report; call leak; expect running", Fail("`ret` at a.asm:5 went to $0000")),
        ("wait report; call spin; expect running", Fail("actual: the CPU is in `spin`")),
        ("wait report; call fine; expect report 0", Pass),
    ];
    judge("zx48", "a.asm", code, &tests);
}

#[test]
fn a_line_may_be_waited_for_if_a_later_program_has_it() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "#autostart 10\n10 BEEP 1,0: LOAD \"\"");
    sandbox.write("b.bas", "#autostart 500\n500 REM\n510 PAUSE 0");
    sandbox.write(
        "a.toml",
        "machine = 'zx48'\noutputs = ['tap']\n[[file]]\nbasic = 'a.bas'\n[[file]]\nbasic = 'b.bas'",
    );
    sandbox.ok("build a.toml");
    for file in ["a.toml", "a.tap"] {
        let tests = "test \"later\"\nwait line 500\ntest \"never\"\nwait line 20";
        sandbox.write("a.zxtest", format!("machine zx48\nload {file}\n{tests}"));
        let output = sandbox.run("test").with_status(1).stdout;
        assert!(output.starts_with("ok ") && output.contains("has no line 20\n"), "{output}");
    }
}

#[test]
fn a_line_may_be_waited_for_if_code_is_to_replace_the_program() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "#autostart 10\n10 BEEP 1,0: LOAD \"\" CODE");
    sandbox.write("b.bas", "10 SAVE \"b\" CODE 23552,500\n500 PAUSE 0");
    sandbox.ok("tokenize a.bas -m zx48 -o a.tap");
    sandbox.ok("run b.bas -m zx48 --keys x --save b.tap");
    sandbox.write("c.tap", [sandbox.read("a.tap"), sandbox.read("b.tap")].concat());
    sandbox.write("a.zxtest", "machine zx48\nload c.tap\nwait line 500");
    sandbox.ok("test");
}
