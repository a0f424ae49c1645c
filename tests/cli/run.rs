//! `zxforge run`.

use std::io::Cursor;
use zxforge_testkit::Sandbox;
use zxtape::{Block, Header, Tape};

fn with(name: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write(name, source);
    sandbox
}

#[test]
fn types_keys_and_prints_the_screen() {
    let sandbox = with("a.bas", "10 INPUT a$: PRINT \"Hello, \";a$;\"!\"");
    let screen = sandbox.ok(r"run a.bas -m ts2068 --keys 'Wx{SHIFT+0}orld \{£\n'");
    assert_eq!(screen.lines().next(), Some("Hello, World {£!"));
    assert_eq!(screen.lines().count(), 24);
}

#[test]
fn types_lines_and_commands_with_their_keywords() {
    for machine in ["zx81", "ts2068", "zx48"] {
        let commands =
            "-c '10 FOR I=1 TO 3' -c '20 PRINT CHR$ CODE \"A\";SQR (I*I);' -c '30 NEXT I' -c RUN";
        assert!(
            Sandbox::default().ok(&format!("run -m {machine} {commands}")).starts_with("A1A2A3\n"),
            "{machine}"
        );
    }
}

#[test]
fn waits_for_a_program_that_is_slow_to_ask() {
    let sandbox = with(
        "a.bas",
        "10 BEEP 10,0: BEEP 5,0\n20 LET k$=INKEY$: IF k$=\"\" THEN GO TO 20\n30 PRINT k$",
    );
    assert!(sandbox.ok("run a.bas -m zx48 --keys q").starts_with("q\n"));
}

#[test]
fn a_key_that_is_never_asked_for_fails_the_run() {
    let sandbox = with("a.bas", "10 PRINT \"HI\": PAUSE 0\n20 GO TO 20");
    let ran = sandbox.run("run a.bas -m zx48 --keys xy").with_status(1);
    assert!(ran.stdout.starts_with("HI\n"), "{ran:?}");
    assert!(ran.stderr.contains("did not ask for key 2 of 2 within 60 s"), "{ran:?}");
}

#[test]
fn a_loop_that_waits_for_a_key_is_not_taken_for_a_loader() {
    let wait = "again: xor a\n in a,(254)\n cpl\n and 31\n jr z,again";
    let by_rotation = "again: ld bc,$FDFE\n in a,(c)\n rra\n jr c,again";
    let through_rom = "again: call $02BB\n inc l\n jr z,again";
    for (machine, code) in [
        ("zx48", format!(" org 32768\n di\n{wait}\n ei\n ret")),
        ("ts2068", format!(" org 32768\n di\n{by_rotation}\n ei\n ret")),
        ("zx81", format!(" include <zx81>\n call $02E7\n{through_rom}\n jp $0207")),
    ] {
        let sandbox = with("a.asm", &code);
        let ran = sandbox.run(&format!("run a.asm -m {machine} -s 5")).with_status(0);
        assert_eq!(ran.stderr, "", "{machine}");
        let answered = sandbox.ok(&format!("run a.asm -m {machine} --keys a"));
        assert_ne!(answered, ran.stdout, "{machine}");
    }
}

fn with_tape(blocks: impl IntoIterator<Item = Block>) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("a.tzx", Tape::from_iter(blocks).write(zxtape::Format::Tzx).unwrap().bytes);
    sandbox
}

#[test]
fn a_line_beyond_9999_is_a_line() {
    let line_10000 = [0x27, 0x10, 3, 0, 0xF5, b'z', b'\r'];
    let sandbox = with_tape(Header::program(b"a", 7, Some(1)).with_data(&line_10000));
    assert!(sandbox.fails("run a.tzx -m zx48").contains("(Variable not found) in line 10000"));
}

#[test]
fn traced_and_profiled_sources_cannot_steer_the_terminal() {
    let sandbox = with("\u{7F}.bas", "10 REM \\{27}\n20 CLS\n");
    sandbox.write("a.asm", " org 32768\n ret ; \u{1B}[2J\u{9B}\n");
    sandbox.write("b.bas", "10 REM \u{1B}[2J\n");
    for file in ["a.asm", "b.bas", "\u{7F}.bas"] {
        let ran = sandbox.run(&format!("run '{file}' -m zx48 --trace --profile"));
        let is_plain = |text: &str| text.chars().all(|c| c == '\n' || !c.is_control());
        let shown = ran.stdout + &ran.stderr;
        assert!(is_plain(&shown) && shown.contains(['\u{FFFD}', '␛']), "{shown:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_ends_when_it_cannot_be_written() {
    use std::process::{Command, Stdio};

    let sandbox = with("a.asm", " org 32768\n jr $");
    sandbox.ok("run a.asm -m zx48 -s 0");
    let run = |arguments: &[&str], stdout: Stdio| {
        let mut command = Command::new(zxforge_testkit::zxforge_path());
        command.args(["run", "a.asm", "-m", "zx48", "--trace"]).args(arguments);
        command.current_dir(sandbox.path("")).stdout(stdout).output().unwrap()
    };
    let closed_pipe = || std::io::pipe().unwrap().1.into();

    // A day of this trace would be terabytes.
    let full = run(&["-s", "86400"], std::fs::File::create("/dev/full").unwrap().into());
    assert_eq!(full.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&full.stderr).contains("cannot write to standard output"));
    let unread = run(&["-s", "86400", "--keys", "x"], closed_pipe());
    assert!(unread.status.success() && unread.stderr.is_empty(), "{unread:?}");

    sandbox.write("a.asm", " org 32768\n ld bc,0\nw: dec bc\n ld a,b\n or c\n jr nz,w\n ret");
    sandbox.ok("run a.asm -m zx48 --screenshot whole.png");
    assert!(run(&["--screenshot", "a.png"], closed_pipe()).status.success());
    assert!(sandbox.read("a.png") == sandbox.read("whole.png"));
}

#[test]
fn keys_and_seconds_wait_for_a_loader_of_the_tapes_own() {
    let recipe = zxforge_testkit::project("tapes/hyperchess-turbo.toml");
    let screen = Sandbox::default().ok(&format!("run '{}' --keys mg4e4 -s 1", recipe.display()));
    assert!(screen.contains("YELLOW"), "{screen}");
}

#[test]
fn an_error_report_is_told_in_words_and_fails_the_run() {
    let sandbox = with("a.bas", "# a comment\n10 PRINT 1: PRINT 1/0\n");
    let ran = sandbox.run("run a.bas -m zx48 --keys abc --text --screenshot a.png").with_status(1);
    let expected =
        "error: the program stopped with report 6 (Number too big) in line 10, statement 2\n";
    assert!(ran.stderr.starts_with(expected) && ran.stderr.contains("a.bas:2"), "{}", ran.stderr);
    assert!(ran.stdout.contains("6 Number too big, 10:2") && sandbox.path("a.png").exists());
    assert!(with("a.bas", "10 STOP").ok("run a.bas -m zx81").contains("9/10"));
}

#[test]
fn reads_text_in_the_programs_own_font_and_its_udgs() {
    let program = "10 CLEAR 39999: FOR i=0 TO 15: POKE 40000+8*33+i,i+1: NEXT i: POKE USR \"c\",85\n\
                   20 PRINT \"rom\": POKE 23606,64: POKE 23607,155: PRINT \"AB\\c\"; INVERSE 1;\"A B\": PAUSE 0";
    assert!(with("a.bas", program).ok("run a.bas -m zx48 -s 2").starts_with("rom\nABⒸA B\n"));
}

#[test]
fn writes_a_screenshot_a_film_and_the_sound() {
    let sandbox = with("a.bas", "10 BORDER 2: BEEP .5,9: BORDER 4");
    assert_eq!(
        sandbox.ok("run a.bas -m zx48 --screenshot a.png --scale 2 --record a.gif --audio a.wav"),
        ""
    );

    let mut png = png::Decoder::new(Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
    assert_eq!((png.info().size(), png.next_row().unwrap().unwrap().data()[0]), ((640, 480), 4));

    let mut gif = gif::DecodeOptions::new().read_info(Cursor::new(sandbox.read("a.gif"))).unwrap();
    let mut red_for = 0;
    while let Some(frame) = gif.read_next_frame().unwrap() {
        red_for += if frame.top == 0 && frame.buffer[0] == 2 { frame.delay } else { 0 };
    }
    assert!((44..=56).contains(&red_for), "{red_for}");

    let samples: Vec<i16> =
        hound::WavReader::open(sandbox.path("a.wav")).unwrap().samples().flatten().collect();
    let beep = &samples[samples.len() - 44_100 * 8 / 10..][..44_100 / 4];
    assert!(beep.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count().abs_diff(110) <= 1);
}

const COUNTDOWN: &str =
    " org 32768\nstart: call delay\n ret\ndelay: ld b,3\n.loop: djnz .loop ; round\n ret\n";

#[test]
fn traces_instructions_with_their_source() {
    let trace = with("a.asm", COUNTDOWN).ok("run a.asm -m zx48 --trace");
    let lines: Vec<_> = trace.lines().filter(|line| line.contains("a.asm")).collect();
    assert_eq!(lines.len(), 7, "{trace}");
    assert!(
        lines[0].contains("8000  call delay ") && lines[0].ends_with("a.asm:2  start: call delay"),
        "{trace}"
    );
    assert!(
        lines[3].contains("BC=02") && lines[3].ends_with("a.asm:5  .loop: djnz .loop ; round"),
        "{trace}"
    );
}

#[test]
fn of_two_labels_at_one_address_a_routine_has_the_nearer() {
    let source = " org 32768\n call draw\n ret\ntable: db 1\ntable_end:\ndraw: ret";
    let profile = with("a.asm", source).ok("run a.asm -m zx48 --profile");
    assert!(profile.contains(" draw\n") && !profile.contains("table_end"), "{profile}");
}

#[test]
fn profiles_by_routine_and_by_line() {
    let profile = with("a.asm", COUNTDOWN).ok("run a.asm -m zx48 --profile");
    let row = |profile: &str, name| -> Vec<String> {
        profile
            .lines()
            .find(|line| line.contains(name))
            .unwrap()
            .split_whitespace()
            .map(str::to_owned)
            .collect()
    };
    assert_eq!(row(&profile, "delay"), ["51", "0.0%", "1", "delay"]);

    let profile = with("a.bas", "10 FOR i=1 TO 5\n20 LET x=SIN i\n30 NEXT i")
        .ok("run a.bas -m zx48 --profile");
    let lines = profile.split("\n\n").nth(1).unwrap();
    assert!(lines.lines().nth(1).unwrap().ends_with("20  a.bas:2  20 LET x=SIN i"), "{profile}");
    assert_eq!(row(lines, "SIN")[2], "5");
}

#[test]
fn keeps_what_a_program_saves() {
    let sandbox = with("a.bas", "10 POKE 40000,7: SAVE \"seven\" CODE 40000,1");
    sandbox.ok("run a.bas -m ts2068 --keys x --save seven.tap");
    assert!(
        sandbox
            .ok("run seven.tap -m zx48 --real-tape -c 'CLS: PRINT PEEK 40000'")
            .starts_with("7\n")
    );
    assert!(sandbox.fails("run -m zx48 -c CLS --save no.tap").contains("saved nothing"));
    assert!(!sandbox.path("no.tap").exists());
}

#[test]
fn refuses_what_makes_no_sense() {
    let sandbox = with("a.bas", "10 GO TO 10");
    for (arguments, status, complaint) in [
        ("", 2, "not clear what to run"),
        ("-m zx48 --ram 16", 2, "a 48K Spectrum has 48K of RAM, not 16K"),
        ("-m zx81 --keys '#'", 2, "cannot type `#`"),
        ("-m zx81 --keys '{TAB}'", 2, "no key called `TAB`"),
        ("-m zx81 --record a.png", 2, "must end in .gif"),
        ("-m zx81 --seconds inf", 2, "expected a number"),
        ("-m zx81 -c 'PRNT 1'", 1, "in `PRNT 1`"),
        ("-m zx48 -c 'LOAD \"\" CODE' -s 1", 0, "the tape has ended"),
        ("a.bas -m zx48 -c LIST -s 1", 1, "still running"),
        ("a.bas -m zx48 --from b", 1, "no program called `b` on the tape, which has a"),
        ("a.bas -m zx48 -s 0 --trace a.bas", 1, "it is also an input"),
    ] {
        let ran = sandbox.run(&format!("run {arguments}")).with_status(status);
        assert!(ran.stderr.contains(complaint), "{arguments}: {}", ran.stderr);
    }
}
