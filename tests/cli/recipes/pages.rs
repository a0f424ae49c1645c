//! Code and data in a 128K's pages: on tapes, on turbo tapes, in snapshots and in scripts.

use super::project;
use zxforge_testkit::Sandbox;

/// Returns the sum of what the routines in pages 1 and 3 return.
const GAME: &str = "
        device zxspectrum128
        org 32768
start:  ld a,$$one
        call switch
        call one
        push bc
        ld a,$$three
        call switch
        call three
        pop hl
        add hl,bc
        xor a
        call switch
        ld b,h
        ld c,l
        ret
switch: or 16
        ld (23388),a
        ld bc,32765
        out (c),a
        ret
        org $C000,1
one:    ld bc,40
        ret
        org $C000,3
three:  ld bc,(two)
        ret
two:    dw 2
";
const BASIC: &str = "10 CLEAR 32767: LOAD \"\" CODE: PRINT USR @start\n\
                     20 POKE 23388,20: OUT 32765,20: PRINT PEEK 49152: POKE 23388,16: OUT 32765,16";
const FILES: &str = "[[file]]\nbasic = 'a.bas'\nautostart = 10\n[[file]]\ncode = 'game.asm'\n\
                     [[file]]\nbytes = 'level.bin'\npage = 4\n";

fn game(top: &str) -> Sandbox {
    let recipe = format!("machine = 'zx128'\n{top}\n{FILES}");
    project(&[("a.toml", &recipe), ("a.bas", BASIC), ("game.asm", GAME), ("level.bin", "A")])
}

#[test]
fn pages_reach_their_places_from_each_kind_of_output() {
    let sandbox = game("outputs = ['tap', 'sna', 'z80', 'szx']");
    sandbox.ok("build");
    for name in ["a.toml", "a.tap", "a.tap --real-tape -s 60", "a.sna", "a.z80", "a.szx"] {
        let screen = sandbox.ok(&format!("run {name}"));
        assert!(screen.contains("42\n65\n"), "{name}: {screen}");
    }
    sandbox.ok("check --strict a.tap");
    let refusal = sandbox.run("run a.tap -m zx48").with_status(1);
    assert!(refusal.stdout.contains("This needs a 128K Spectrum"), "{refusal:?}");
}

#[test]
fn a_program_with_no_autostart_starts_after_the_pages_too() {
    let sandbox = game("");
    sandbox.write("a.toml", sandbox.text("a.toml").replace("autostart = 10", ""));
    assert!(sandbox.ok("run a.toml").contains("42\n65\n"));
}

#[test]
fn a_turbo_tape_fills_whole_pages() {
    let sandbox = game("turbo = { skip_loads = true }");
    let level: Vec<_> = (0..0x4000_u32).map(|at| (65 + at % 251 * (at / 999)) as u8).collect();
    sandbox.write("level.bin", &level);
    sandbox.ok("build");
    let screen = sandbox.ok("run a.tzx -m zx128 --text --snapshot end.sna -s 200");
    assert!(screen.contains("42\n65\n"), "{screen}");
    assert!(sandbox.read("end.sna").windows(level.len()).any(|page| page == level));
}

#[test]
fn code_with_no_program_gets_one_that_calls_it() {
    let print = " ld a,2\n call $1601\n ld a,'K'\n rst 16\n ret\n";
    let sandbox = project(&[("a.asm", &format!(" device zxspectrum128\n org $D000,6\n{print}"))]);
    sandbox.write("b.asm", print);
    sandbox.write(
        "b.toml",
        "machine = 'zx128'\noutputs = ['tap', 'szx']\n[[file]]\ncode = 'b.asm'\npage = 3",
    );
    for command in ["asm a.asm -o a.tap", "asm a.asm -o a.z80", "build"] {
        sandbox.ok(command);
    }
    for name in ["a.asm", "a.tap", "a.z80", "b.toml", "b.tap", "b.szx"] {
        let screen = sandbox.ok(&format!("run {name}"));
        assert!(screen.contains("K\n"), "{name}: {screen}");
    }
    sandbox.write("game.asm", GAME);
    assert!(sandbox.fails("run game.asm -m zx48").contains("48K Spectrum has no pages"));
    assert!(sandbox.fails("asm game.asm -o a.dck -m ts2068").contains("TS2068"));
}

#[test]
fn a_script_reaches_a_label_in_its_own_page_and_coverage_tells_the_pages_apart() {
    let sandbox = game("");
    let script = "load a.toml\nwait report\ntest \"pages\"\n\
                  expect byte one = 1\nexpect word two = 2\nexpect word two + 16378 = $F300\nset word two = 7\n\
                  call three\nexpect register bc = 7\ncall start\nexpect register bc = 47\n";
    sandbox.write("a.zxtest", script);
    sandbox.ok("test a.zxtest");
    sandbox.write("a.zxtest", "load a.toml\nwait routine three\nexpect byte 49152 = $ED\n");
    sandbox.ok("test a.zxtest");

    sandbox.write("a.bas", "10 CLEAR 32767: LOAD \"\" CODE");
    sandbox.write("a.zxtest", "load a.toml\nwait report\ncall three\nexpect register bc = 2\n");
    sandbox.ok("test a.zxtest --coverage out.info");
    let line_of = |label| GAME.lines().position(|line| line.starts_with(label)).unwrap() + 1;
    let hits = sandbox.text("out.info");
    assert!(hits.contains(&format!("DA:{},0\n", line_of("one:"))), "{hits}");
    assert!(hits.contains(&format!("DA:{},1\n", line_of("three:"))), "{hits}");
}

#[test]
fn each_mistake_with_a_page_is_named() {
    let bytes = |keys: &str| format!("[[file]]\nbytes = 'level.bin'\n{keys}\n");
    for (machine, files, message) in [
        ("zx48", bytes("page = 1"), "48K Spectrum has no pages"),
        ("zx48", "[[file]]\ncode = 'game.asm'".into(), "48K Spectrum has no pages"),
        ("zx128", bytes("page = 8"), "from 0 to 7"),
        ("zx128", bytes("page = 1\naddress = 32768"), "seen from 49152 up"),
        ("zx128", "[[file]]\ncode = 'low.asm'\npage = 1".into(), "seen from 49152 up"),
        ("zx128", bytes("page = 1\naddress = 65535"), "2 bytes past the end of its page"),
        ("zx128", bytes("page = 1") + &bytes("page = 1\naddress = 49154"), "overlaps `level`"),
        ("zx128", format!("[turbo]\n{}", bytes("page = 1")), "needs a program"),
        ("zx128", "[[file]]\ncode = 'game.asm'\nlimit = 40".into(), "over its limit"),
    ] {
        let recipe = format!("machine = '{machine}'\n{files}");
        let sandbox = project(&[("a.toml", &recipe), ("game.asm", GAME), ("level.bin", "ABC")]);
        sandbox.write("low.asm", " org 32768\n ret");
        let errors = sandbox.fails("build");
        assert!(errors.contains(message) && errors.contains(" --> a.toml"), "{message}: {errors}");
    }
}

/// A routine that prints a letter, and that goes astray unless it runs where it was assembled.
fn printing(label: &str, letter: char) -> String {
    format!("{label}: jp $+3\n ld a,2\n call $1601\n ld a,'{letter}'\n rst 16\n ret\n")
}

#[test]
fn code_is_entered_in_the_page_of_its_label() {
    let (wrong, right) = (printing("wrong", 'W'), printing("right", 'K'));
    let both = |first, second| format!(" org $C000,{first}\n{wrong} org $C000,{second}\n{right}");
    for (source, option) in [
        (both(1, 3) + " page 1\n end right", ""),
        (both(0, 3) + " end $C000", ""),
        (both(1, 0) + " page 1\n end right", ""),
        (both(1, 3) + " end wrong", "--entry right"),
        (format!(" org $C000,3\n{right} org $C000,1\n{wrong}"), ""),
        (format!(" org $C000,2\n{right}"), ""),
        (format!(" org $F000,5\n{right} end right"), ""),
    ] {
        let sandbox = project(&[("a.asm", &format!(" include <zx128>\n{source}"))]);
        for name in ["a.tap", "a.szx"] {
            let built = sandbox.run(&format!("asm a.asm {option} -o {name}")).with_status(0);
            assert!(!built.stderr.contains("warning"), "{built:?}");
            assert!(sandbox.ok(&format!("run {name}")).contains("K\n"), "{name}:\n{source}");
        }
    }

    let saving = format!(" include <zx128>\n savetap \"a.tap\",right\n{}", both(1, 3));
    let sandbox = project(&[("a.asm", &saving), ("k.asm", &right), ("w.asm", &wrong)]);
    sandbox.ok("asm a.asm");
    assert!(sandbox.ok("run a.tap").contains("K\n"));
    for rest in [
        "file = [{ bytes = 'w.asm', page = 1 }, { code = 'k.asm', page = 3 }]",
        "file = [{ code = 'w.asm', page = 1 }, { code = 'k.asm', page = 3 }]\nsnapshot.entry = 'right'",
    ] {
        let top = "machine = 'zx48'\nram = 128\noutputs = ['tap', 'z80']";
        sandbox.write("b.toml", format!("{top}\n{rest}"));
        sandbox.ok("build");
        for name in ["b.tap", "b.z80"] {
            assert!(sandbox.ok(&format!("run {name}")).contains("K\n"), "{name}: {rest}");
        }
    }
}

#[test]
fn code_must_keep_clear_of_what_only_a_128k_has_in_low_memory() {
    let sandbox = project(&[("a.asm", " org 23296\n ret"), ("a.bas", "10 LOAD \"\" CODE")]);
    let files = "file = [{ basic = 'a.bas' }, { code = 'a.asm' }]";
    sandbox.write("a.toml", format!("machine = 'zx48'\n{files}"));
    sandbox.ok("build");
    sandbox.write("a.toml", format!("machine = 'zx128'\n{files}"));
    for command in ["build", "build -o a.szx"] {
        assert!(sandbox.fails(command).contains("overlaps the system variables"), "{command}");
    }
    for command in ["asm a.asm -o a.tap", "run a.asm -s 0"] {
        let warns = |machine| {
            sandbox.run(&format!("{command} -m {machine}")).stderr.contains("23296 to 23551")
        };
        assert!(warns("zx128") && !warns("zx48"), "{command}");
    }

    let files = "file = [{ code = 'a.asm' }, { bytes = 'a.bas', page = 1 }]";
    sandbox.write("a.toml", format!("machine = 'zx128'\n{files}"));
    sandbox.write("a.asm", " org 24100\n ret");
    assert!(sandbox.fails("build").contains("a loader that fills pages takes more room"));
}

#[test]
fn the_loader_of_pages_draws_no_warning() {
    let sandbox = game("");
    assert_eq!(sandbox.run("asm game.asm --dialect sjasmplus -o b.tap").with_status(0).stderr, "");
    sandbox.ok("check b.tap --strict");
}
