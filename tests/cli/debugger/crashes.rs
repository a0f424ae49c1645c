//! A crash is traced to its first cause, and a program that only plays tricks is left alone.

use super::converse;
use zxforge_testkit::{Sandbox, project};

/// `; ` parts the lines, of which the first is the source's third.
fn code(machine: &str, lines: &str) -> Sandbox {
    let origin = if machine == "zx81" { "REM_CODE" } else { "32768" };
    let sandbox = Sandbox::default();
    sandbox.write(
        "a.asm",
        format!(" include <{machine}>\n org {origin}\n{}\n", lines.replace("; ", "\n ")),
    );
    sandbox
}

#[track_caller]
fn crashes(sandbox: &Sandbox, arguments: &str, symptom: &str, cause: &str) {
    let errors = sandbox.fails(&format!("run {arguments}"));
    let lines: Vec<_> = errors.lines().skip_while(|line| !line.starts_with("error: ")).collect();
    let is_right =
        lines[0].contains(symptom) && lines[1].starts_with("cause: ") && lines[1].contains(cause);
    assert!(is_right, "wanted `{symptom}` and `{cause}`:\n{errors}");
}

const LEAK: &str = "start: call leak; ret; leak: ld hl,0; push hl; xor a; ret z; pop hl; ret";

#[test]
fn a_forgotten_pop_is_shown_with_the_stack_the_registers_and_the_last_instructions() {
    let errors = code("zx48", LEAK).fails("run a.asm");
    let wanted = "\
error: the program crashed: the machine restarted
cause: `ret z` at a.asm:8 went to $0000, which no CALL pushed; it was pushed at a.asm:6, by `push hl`
call stack:
  #0  $8009 in leak at a.asm:8: ret z
  #1  $8000 in start at a.asm:3: start: call leak
  #2  line ";
    assert!(errors.starts_with(wanted), "{errors}");
    assert!(
        errors.contains("HL  $0000") && errors.contains("PC  $8009") && errors.contains("flags: Z"),
        "{errors}"
    );
    let last: Vec<_> = errors
        .lines()
        .rev()
        .take(2)
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(last, ["$8009 ret z a.asm:8", "$8008 xor a a.asm:7"]);
}

#[test]
fn each_kind_of_crash_is_traced_on_each_machine() {
    let faults = [
        (LEAK, "restarted", "it was pushed at a.asm:6"),
        (
            "start: ld de,$0202; jr go; ds 12; go: call f; ret; f: push de; inc d; inc e; inc d; inc e; ret",
            "returned into the middle of the ROM, at $0202",
            "`ret` at a.asm:13 went to $0202, which no CALL pushed; it was pushed at a.asm:8",
        ),
        ("start: nop; rst 0", "restarted", "at a.asm:4 went to $0000"),
        (
            "start: ld hl,text; push hl; ret; text: db \"HELLO\"",
            "ran into data at $",
            "which no CALL pushed",
        ),
        (
            "start: ld a,1; text: db \"HELLO\"; ret",
            "<text>, a.asm:4",
            "no RET or jump follows `ld a,$01` at a.asm:3",
        ),
        ("start: xor a; table: db 1,2,4,8,16,32; ret", "ran into data", "no RET or jump follows"),
        (
            "start: ld a,1; inc a",
            "ran past the end of the code",
            "no RET or jump follows `inc a` at a.asm:4",
        ),
        ("start: jp 30000", "unwritten memory at $7530", "`jp $7530` at a.asm:3 went to $7530"),
        (
            "start: ld hl,0; push hl; call two; pop hl; ret; two: pop de; ret",
            "restarted",
            "`pop de` at a.asm:8 had taken its return address",
        ),
        (
            "start: call f; ret; f: ld hl,0; add hl,sp; ld (hl),0; inc hl; ld (hl),0; ret",
            "restarted",
            "had written over its return address",
        ),
        (
            "start: call f; ret; f: ld sp,30000; ret",
            "restarted",
            "`ld sp,$7530` at a.asm:5 had moved the stack",
        ),
    ];
    for machine in ["zx48", "ts2068", "zx81"] {
        for (lines, symptom, cause) in faults {
            // A ZX81's interrupts use the stack, and its memory ends where a TS2068's ROM keeps things.
            let lines = if machine == "zx81" {
                lines.replace("start:", "start: call ROM_SET_FAST :")
            } else {
                lines.into()
            };
            crashes(&code(machine, &lines), "a.asm", symptom, cause);
        }
    }
}

#[test]
fn a_short_vector_table_and_a_long_copy_are_named() {
    let table = "start: di; ld hl,$FE00; ld de,$FE01; ld bc,255; ld (hl),$81; ldir; ld a,$FE; ld i,a; im 2; ei; \
                 jr $; org $8181; ei; reti";
    let errors = code("zx48", table).fails("run a.asm");
    assert!(
        errors.contains("an interrupt in mode 2 took its address from $FEFF and $FF00"),
        "{errors}"
    );
    for length in [8000, 0] {
        let clear =
            format!("start: ld hl,16384; ld de,16385; ld bc,{length}; ld (hl),0; ldir; ret");
        let errors = code("zx48", &clear).fails("run a.asm");
        assert!(
            errors.contains("`ldir` at a.asm:7 ran on into BASIC's system variables"),
            "{errors}"
        );
    }
    let errors = code("zx48", "start: ld sp,16384; call f; f: ret").fails("run a.asm");
    assert!(errors.contains("the stack had grown into the ROM"), "{errors}");
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "10 PRINT USR 100\n20 POKE 16397,0\n30 GOTO 30\n");
    crashes(&sandbox, "a.bas -m ts2068", "restarted", "line 10, at a.bas:1, called USR 100");
    sandbox.write("a.bas", "20 POKE 16397,0\n30 GOTO 30\n");
    crashes(&sandbox, "a.bas -m zx81", "", "line 20 changed D_FILE");
}

#[test]
fn every_stray_return_can_be_asked_for() {
    let sandbox = code(
        "zx48",
        "start: call fine; call f; nop; ret; fine: push hl; pop hl; ret; f: pop hl; ret",
    );
    converse(
        &sandbox,
        "a.asm",
        &[
            ("set check-returns on", ""),
            ("continue", "`ret` at a.asm:11 went to"),
            ("continue", "report 0"),
        ],
    );
}

#[test]
fn a_halt_says_who_turned_interrupts_off() {
    for machine in ["zx48", "ts2068", "zx128"] {
        let sandbox = code(machine, "start: di; ld b,0; djnz $; halt");
        crashes(
            &sandbox,
            "a.asm",
            "`halt` at a.asm:6 stopped the CPU for good",
            "`di` at a.asm:3 turned them off",
        );
    }
}

#[test]
fn a_stack_that_grows_into_code_is_caught_whether_it_leaks_or_runs() {
    let slow = code(
        "zx48",
        "start: ld sp,top; again: halt; push hl; jr again; last: ld a,1; ret; ds 40; top:",
    );
    crashes(&slow, "a.asm", "the stack grew into the code at a.asm:8", "pushed a word over it");
    let fast = code("zx48", "start: ld sp,33000; again: call again");
    let errors = fast.fails("run a.asm");
    assert!(
        errors.contains("the stack")
            && errors.contains("into the code")
            && errors.contains(" more\n"),
        "{errors}"
    );
}

#[test]
fn a_zx81_that_has_lost_its_display_says_what_took_it() {
    let of_code = [
        ("start: ld ix,0; jr $", "", "`ld ix,$0000` at a.asm:3 changed IX"),
        ("start: ld iy,30000; jr $", "lost its display", "changed IY"),
        ("start: ex af,af'; xor a; ex af,af'; jr start", "lost its display", "changed AF'"),
    ];
    for (lines, symptom, cause) in of_code {
        crashes(&code("zx81", lines), "a.asm", symptom, cause);
    }
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "10 LET D=PEEK 16396+256*PEEK 16397\n20 FOR I=1 TO 24\n30 POKE D+33*I,0\n40 NEXT I\n50 GOTO 50\n");
    crashes(
        &sandbox,
        "a.bas -m zx81",
        "lost its display",
        "line 30, at a.bas:3, wrote over a NEWLINE of the display file",
    );
}

#[test]
fn basic_is_blamed_for_where_its_usr_goes() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "10 GO SUB 100\n100 PRINT: RANDOMIZE USR 40000\n");
    crashes(
        &sandbox,
        "a.bas -m ts2068",
        "unwritten memory at $9C40",
        "line 100:2, at a.bas:2, went to $9C40",
    );
    assert!(sandbox.fails("run a.bas -m zx48").contains("#2  line 10 at a.bas:1: GO SUB 100"));
    sandbox.ok("run -m zx48 --command 'RANDOMIZE USR 0' --seconds 4");
}

#[test]
fn a_tape_without_sources_is_explained_by_its_addresses() {
    let sandbox = code("zx48", LEAK);
    sandbox.ok("asm a.asm -o a.tap");
    crashes(
        &sandbox,
        "a.tap -m zx48",
        "restarted",
        "`ret z` at $8009 went to $0000, which no CALL pushed; it was pushed by `push hl` at $8007",
    );
}

const TRICKS: &str = "start: ld hl,inline; push hl; ret; \
    inline: call say; db \"HELLO\",0; call skip; db 1,2,3,4,5,6; \
    db $3E; other: xor a; db $ED,$4C; padding: ds 20; \
    ld a,$3C; ld (patch),a; patch: nop; \
    call hex; ld hl,hex; ld de,made; ld bc,6; ldir; call made; \
    ld a,$C9; ld (40300),a; call 40000; \
    ld (saved),sp; ld sp,table; pop de; pop bc; ld sp,spent; ld hl,$C900; push hl; ld sp,(saved); \
    call escape; call once; ld hl,0; ld (once),hl; ret; \
    say: pop hl; .next: ld a,(hl); inc hl; or a; jr nz,.next; jp (hl); \
    skip: ex (sp),hl; ld de,6; add hl,de; ex (sp),hl; ret; \
    escape: call .deep; rst 0; .deep: pop hl; ret; \
    hex: db $3E,1,$06,2,$80,$C9; made: ds 6; table: dw 1,2; saved: dw 0; \
    once: nop; ret; db 0; nop; nop; spent:";

#[test]
fn tricks_are_no_crashes_and_hide_none() {
    for machine in ["zx48", "ts2068"] {
        let sandbox = code(machine, TRICKS);
        sandbox.write("a.zxtest", "load a.asm\nwait report\nexpect report 0\n");
        sandbox.ok("test");
        let then_leak = TRICKS.replace("(once),hl; ret", "(once),hl; push hl; ret");
        crashes(&code(machine, &then_leak), "a.asm", "restarted", "by `push hl`");
    }
    let fast = code(
        "zx81",
        "start: out (PORT_NMI_OFF),a; ld d,5; .wait: dec bc; ld a,b; or c; jr nz,.wait; dec d; jr nz,.wait; out (PORT_NMI_ON),a; ret",
    );
    fast.ok("run a.asm");
}

#[test]
fn a_report_gives_the_variables_of_its_statement() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "a.bas",
        "10 DIM A(3)\n20 LET N=7\n30 GOSUB 100\n100 FOR I=1 TO 5\n110 LET A(I)=N+I\n120 NEXT I\n",
    );
    for machine in ["zx48", "ts2068", "zx81"] {
        let errors = sandbox.fails(&format!("run a.bas -m {machine}")).to_lowercase();
        for wanted in ["that is a.bas:5", "#1  line 30", "a(3) = 8, 9, 10\n  i = 4 (to 5", "n = 7"]
        {
            assert!(errors.contains(wanted), "{wanted} in {errors}");
        }
    }
    sandbox.write("a.bas", "10 LET a=1: PRINT a+b\n");
    assert!(sandbox.fails("run a.bas -m zx48").ends_with("  a = 1\n  b has no value\n"));
}

#[test]
fn a_time_out_says_where_the_cpu_is() {
    let sandbox = code("zx48", "start: call spin; ret; spin: halt; jr spin");
    sandbox.write("a.zxtest", "load a.asm\nwait text \"X\" within 1 s\n");
    let of_test = sandbox.run("test").with_status(1).stdout;
    for said in [of_test, sandbox.fails("run a.asm --command 'PRINT 1' --seconds 1")] {
        assert!(
            said.contains("in spin at a.asm:")
                && said.contains("#1  $8000 in start")
                && said.contains("last instructions"),
            "{said}"
        );
    }
}

#[test]
fn a_test_fails_at_a_crash_unless_it_expects_the_restart() {
    let sandbox = code("zx48", "start: ret; leak: ld hl,0; push hl; ret; hang: di; halt");
    let script = "load a.asm\nwait report\n\
        test \"call\"\ncall leak\nexpect flag z\n\
        test \"running\"\ncommand RANDOMIZE USR 32774\nexpect running\n\
        test \"other\"\ncommand RANDOMIZE USR 32774\nexpect restart\n\
        test \"none\"\nlimit 1 s\nexpect restart\n\
        test \"meant\"\ncommand RANDOMIZE USR 32769\nexpect restart\nwait text \"1982\"\n";
    sandbox.write("a.zxtest", script);
    let said = sandbox.run("test --junit r.xml").with_status(1).stdout;
    assert!(
        said.contains("ok       a.zxtest: meant") && said.contains("1 passed, 4 failed"),
        "{said}"
    );
    assert!(
        said.contains("cause: `ret` at a.asm:6 went to $0000")
            && said.contains("the machine to restart within 1 s"),
        "{said}"
    );
    assert_eq!(said.matches("stopped the CPU for good").count(), 2);
    assert!(
        sandbox
            .text("r.xml")
            .contains("message=\"the program crashed: the machine restarted: `ret` at a.asm:6")
    );
}

#[test]
fn the_debugger_stops_at_a_crash_and_goes_back_to_its_cause() {
    converse(
        &code("ts2068", LEAK),
        "a.asm",
        &[
            ("continue", "the machine restarted; which no CALL pushed; $0000 in"),
            ("reverse-step", "a.asm:8"),
            ("who word sp", "`push hl` at a.asm:6"),
            ("continue", "the machine restarted"),
            ("cause", "a.asm:8"),
            ("set sp = sp + 2", ""),
            ("continue", "report 0"),
        ],
    );
}

#[test]
fn the_manuals_hunt_goes_as_it_says() {
    const BOARD: &str = "z80src/hyperchess/board.asm";
    let sandbox = Sandbox::default();
    for path in ["basic", "z80src", "tapes/hyperchess.toml"] {
        sandbox.copy(&project(path), path);
    }
    let whole = sandbox.text(BOARD);
    sandbox
        .write(BOARD, whole.replace("(de),a\n        pop de\n        ret", "(de),a\n        ret"));
    let manual = std::fs::read_to_string(project("docs/debugging.md")).unwrap();
    let hunt = manual.split("\n## ").find(|section| section.starts_with("A worked hunt")).unwrap();
    let blocks: Vec<_> =
        hunt.split("```console\n").skip(1).map(|it| it.split("```").next().unwrap()).collect();
    let (command, report) = blocks[0].split_once('\n').unwrap();
    assert!(sandbox.fails(&command["$ zxforge ".len()..]).starts_with(report));

    let session = blocks[1..].concat();
    let (command, session) = session.split_once('\n').unwrap();
    let exchanges = session.split("zxforge〉").skip(1).map(|it| it.split_once('\n').unwrap());
    let exchanges: Vec<_> =
        exchanges.map(|(command, answer)| (command, answer.trim_end())).collect();
    assert_eq!(exchanges.len(), 8);
    converse(&sandbox, &command["$ zxforge debug ".len()..], &exchanges);
}
