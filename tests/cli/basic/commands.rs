//! `tokenize`, `list`, `import` and `check`.

use zxforge_machine::Loading;
use zxforge_model::Model;
use zxforge_testkit::{Sandbox, boot, seconds};
use zxtape::{FileKind, Format, Header, Tape};

fn with_source(text: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", text);
    sandbox
}

#[test]
fn the_format_follows_the_extension_and_each_lists_back() {
    let sandbox = with_source("10 PRINT \"HI\"\n");
    for (machine, outputs) in [
        ("zx48", &["a.TAP", "a.tzx", "a.wav", "a.bin"][..]),
        ("zx81", &["a.p", "a.tzx", "a.wav"]),
        ("zx80", &["a.o", "a.tzx"]),
    ] {
        for output in outputs {
            sandbox.ok(&format!("tokenize a.bas -m {machine} -o {output}"));
            let listing = sandbox.ok(&format!("list {output} -m {machine}"));
            assert_eq!(listing, format!("#machine {machine}\n10 PRINT \"HI\"\n"), "{output}");
        }
    }
    assert_eq!(sandbox.read("a.bin"), b"\0\x0A\x06\0\xF5\"HI\"\r");
    assert_eq!(sandbox.read("a.TAP")[..14], *b"\x13\0\0\0a         ");
    assert!(sandbox.read("a.tzx").starts_with(b"ZXTape!"));
}

#[test]
fn a_tape_loads_and_starts_at_its_label() {
    let sandbox = with_source("PRINT \"NOT THIS\"\n@go: PRINT \"SUM \";@a+.5\n");
    for (model, output, format) in
        [(Model::Ts2068, "a.tap", Format::Tap), (Model::Zx81, "a.p", Format::P)]
    {
        sandbox
            .ok(&format!("tokenize a.bas -m {} --autostart @go --set a=6 -o {output}", model.id()));
        let mut driver = boot(model);
        let tape = Tape::read(&sandbox.read(output), format).unwrap();
        assert_eq!(driver.load(tape, Loading::Instant).ok(), Some(true));
        driver.wait_for_report(seconds(5.0)).unwrap();
        let screen = driver.look().screen().to_string();
        assert!(screen.contains("SUM 6.5") && !screen.contains("NOT THIS"), "{screen}");
    }
}

#[test]
fn a_listing_holds_all_that_its_tape_needs() {
    let sandbox = with_source("10 REM \\{CODE c}\n20 PRINT .25;FREE\n");
    sandbox.write("c.bin", [0x3E, 0x0D, 0xC9]);
    sandbox.ok("tokenize a.bas -m ts2068 --code c=c.bin --autostart --name Demo -o a.tap");
    sandbox.ok("list a.tap -o b.bas");
    sandbox.ok("tokenize b.bas --name Demo -o b.tap");
    assert_eq!(sandbox.read("a.tap"), sandbox.read("b.tap"));
}

#[test]
fn errors_show_their_place_and_leave_the_old_tape() {
    let sandbox = with_source("10 CLS\n20 PRNT 1\n");
    sandbox.write("a.tap", "old");
    let expected = "\
error: unknown command `PRNT`
 --> a.bas:2:4
  |
2 | 20 PRNT 1
  |    ^^^^
  |
help: did you mean `PRINT`?
";
    assert_eq!(sandbox.fails("tokenize a.bas -m zx48 -o a.tap"), expected);
    assert_eq!(sandbox.text("a.tap"), "old");
}

#[test]
fn the_machine_must_be_known_and_suit_the_output() {
    let sandbox = with_source("10 SOUND 1,2\n");
    let usage = |arguments| sandbox.run(arguments).with_status(2).stderr;
    assert!(usage("tokenize a.bas -o a.tap").contains("it would suit `-m ts2068`"));
    assert!(
        usage("tokenize a.bas -m ts2068 -o a.p")
            .contains("the TS2068 cannot load a file like `a.p`")
    );
    assert!(usage("tokenize a.bas -m ts2068 -o a.txt").contains("cannot tell what to write"));
    assert!(sandbox.fails("tokenize a.bas -o a.p").contains("which the ZX81 does not have"));
    assert!(
        sandbox
            .fails("tokenize a.bas -m ts2068 --autostart go -o a.tap")
            .contains("cannot start at `go`")
    );
}

#[test]
fn an_option_picks_another_program() {
    let sandbox = with_source("10 CLS\n");
    sandbox.write("b.bas", "20 STOP\n");
    sandbox.ok("tokenize a.bas -m zx48 -o first.tap");
    sandbox.ok("tokenize b.bas -m zx48 -o second.tap");
    sandbox.write("both.tap", [sandbox.read("first.tap"), sandbox.read("second.tap")].concat());
    let first = sandbox.run("list both.tap").with_status(0);
    assert!(first.stdout.ends_with("10 CLS\n") && first.stderr.contains("1 `first`, 2 `second`"));
    assert!(sandbox.ok("list both.tap --program 2").ends_with("20 STOP\n"));
    assert!(sandbox.ok("list both.tap --program second").ends_with("20 STOP\n"));
    assert!(sandbox.fails("list both.tap --program 3").contains("has no program `3`"));
}

#[test]
fn saved_variables_are_shown_apart_and_count_as_set() {
    let sandbox = Sandbox::default();
    let data = b"\0\x0A\x03\0\xF5a\r\x61\0\0\x01\0\0";
    let header = Header {
        kind: FileKind::Program,
        name: *b"saved     ",
        length: 13,
        parameters: [0x8000, 7],
    };
    sandbox
        .write("a.tap", Tape::from_iter(header.with_data(data)).write(Format::Tap).unwrap().bytes);
    assert_eq!(sandbox.ok("list a.tap"), "#machine zx48\n10 PRINT a\n");
    assert!(
        sandbox
            .ok("list a.tap --variables")
            .ends_with("10 PRINT a\n\n# Saved variables:\n# a = 1\n")
    );
    sandbox.ok("check a.tap --strict");
}

#[test]
fn a_damaged_image_is_listed_as_far_as_it_goes() {
    let sandbox = with_source("10 CLS\n20 PRINT \"A LONG LINE\"\n");
    for (machine, name, kept) in [("zx48", "a.tap", 38), ("zx81", "a.p", 130), ("zx80", "a.o", 50)]
    {
        sandbox.ok(&format!("tokenize a.bas -m {machine} -o {name}"));
        sandbox.write(name, &sandbox.read(name)[..kept]);
        let ran = sandbox.run(&format!("list {name}")).with_status(1);
        assert!(ran.stdout.contains("\n10 CLS\n20 ") && ran.stderr.contains("offset"), "{ran:?}");
    }
    sandbox.ok("tokenize a.bas -m zx48 -o a.tap");
    let mut corrupt = sandbox.read("a.tap");
    corrupt[28] = 0xE2;
    sandbox.write("a.tap", corrupt);
    let ran = sandbox.run("list a.tap").with_status(1);
    assert!(
        ran.stdout.contains("10 STOP") && ran.stderr.contains("at offset 21, has a wrong checksum")
    );
}

#[test]
fn a_page_is_imported_and_then_tokenized() {
    let sandbox = Sandbox::default();
    sandbox.write("page.txt", "Dice\n\nA game.\n\n10 PRINT \"A#\";\nRND(6)\n20 STOP\n");
    assert!(sandbox.fails("tokenize page.txt -m zx80 -o a.o").contains("`zxforge import PAGE"));
    assert!(sandbox.run("import page.txt").with_status(0).stderr.contains("`--hash-spaces`"));
    sandbox.ok("import page.txt --hash-spaces -o a.bas");
    assert_eq!(sandbox.text("a.bas"), "#machine zx80\n10 PRINT \"A \"; RND(6)\n20 STOP\n");
    sandbox.ok("tokenize a.bas -o a.o");
    assert!(sandbox.fails("import page.txt -o page.txt").contains("it is also an input"));
}

#[test]
fn check_takes_every_kind_of_source_and_writes_nothing() {
    let sandbox = with_source("10 PRINT USR @start: GO TO 20\n");
    sandbox.write("a.asm", " org 40000\nstart: ret\n");
    sandbox.write("bad.asm", " rett\n");
    sandbox.write("a.toml", "machine = 'zx48'\nfile = [{ basic = 'a.bas' }, { code = 'a.asm' }]");
    assert_eq!(sandbox.run("check a.asm").with_status(0).stderr, "");
    assert!(sandbox.run("check a.toml").with_status(0).stderr.contains("there is no line 20"));
    sandbox.fails("check a.toml --strict");
    let all = sandbox.fails("check missing.bas bad.asm a.bas");
    for part in ["cannot read `missing.bas`", "bad.asm:1:2", "`@start` is not defined"] {
        assert!(all.contains(part), "{all}");
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 4);
}

#[test]
fn check_reads_assembly_as_asm_does() {
    let sandbox = with_source("");
    sandbox.write("lib/more.inc", " db LIVES\n");
    sandbox.write("a.asm", " ld hl,de\n include \"more.inc\"\n");
    sandbox.ok("check a.asm --dialect sjasmplus -I lib -D LIVES=3");
    sandbox.fails("check a.asm -I lib -D LIVES=3");
}

#[test]
fn check_takes_the_length_of_code_from_the_recipe() {
    let sandbox = with_source("10 LOAD \"\" CODE 60000\n");
    sandbox.write("a.toml", "machine = 'zx48'\nfile = [{ basic = 'a.bas' }, { code = 'a.asm' }]");
    sandbox.write("a.asm", " org 60000\n ret\n");
    sandbox.ok("check a.toml --strict");
    sandbox.write("a.bas", "10 LOAD \"a\" CODE 50000\n");
    sandbox.write("a.asm", " org 30000\n ds 15400\n");
    assert!(sandbox.fails("check a.toml --strict").contains("over the machine's stack"));
}

#[test]
fn check_knows_how_much_ram_there_is() {
    let sandbox = with_source("10 DIM A(200)\n");
    sandbox.ok("check a.bas -m zx81 --strict");
    assert!(sandbox.fails("check a.bas -m zx81 --ram 1 --strict").contains("a ZX81 with 1K"));
}

#[test]
fn check_gives_warnings_beside_errors() {
    let messages = with_source("10 PRNT 1: LET a=: GO TO 20\n").fails("check a.bas -m zx48");
    assert_eq!([messages.matches("error:").count(), messages.matches("warning:").count()], [2, 1]);
}

#[test]
fn whatever_makes_a_tape_says_what_will_not_fit() {
    let sandbox = with_source("10 DIM A(4000)\n");
    sandbox.write("a.toml", "machine = 'zx81'\nfile = [{ basic = 'a.bas' }]");
    sandbox.write("big.asm", " ds 15500\n");
    sandbox.write("b.toml", "machine = 'zx81'\nfile = [{ code = 'big.asm' }]");
    for command in [
        "tokenize a.bas -o a.p",
        "build a.toml",
        "build b.toml",
        "asm big.asm -o big.p",
        "check big.p",
    ] {
        let messages = sandbox.run(command).with_status(0).stderr;
        assert_eq!(messages.matches("but a ZX81 with 16K has").count(), 1, "{command}: {messages}");
    }
    assert_eq!(sandbox.fails("check a.toml --strict").matches("warning:").count(), 1);
}

#[test]
fn a_line_to_start_at_must_be_there() {
    let sandbox = with_source("Auto 15\n10 CLS\n20 STOP\n");
    let said = |command: &str| sandbox.run(&format!("{command} -m zx48")).with_status(0).stderr;
    for command in ["check a.bas", "tokenize a.bas -o a.tap"] {
        assert!(
            said(command).contains("no line 15 to start at, so the program will start at line 20")
        );
    }
    assert!(said("tokenize a.bas -o a.tap --autostart 21").contains("will not run"));
    assert_eq!(said("tokenize a.bas -o a.tap --autostart 1"), "");
    let refused = sandbox.fails("tokenize a.bas -m zx48 -o a.tap --autostart 16384");
    assert!(refused.contains("cannot start at line 16384"));
}

#[test]
fn an_image_may_lie_over_its_system_variables() {
    let sandbox = with_source("");
    sandbox.write(
        "t.asm",
        "        org $4009
        line:   db 0                            ; VERSN, and the start of a line
                jp show
                db $F9,$D4,$1C,$7E,$8F,0,$12    ; RAND USR 16393, whose last bytes are E_LINE
                dw last
                ds $4025-$
                db $FF,$FF,$FF,55               ; no key is down
                dw line                         ; NXTLIN
                ds $403B-$
                db $40                          ; SLOW
        show:   ld hl,screen
                ld ($400C),hl
                jr $
        screen: db $76,$34,$30,$76,$E9,$80
        last:"
            .replace("\n        ", "\n"),
    );
    sandbox.write("r.toml", "machine = 'zx81'\nram = 1\nfile = [{ code = 't.asm' }]");
    sandbox.ok("asm t.asm -o t.p");
    sandbox.ok("build r.toml");
    assert_eq!((sandbox.read("t.p").len(), sandbox.read("t.p")), (65, sandbox.read("r.p")));
    assert!(sandbox.ok("run t.p --ram 1 --seconds 1").starts_with("OK"));
}

#[test]
fn a_source_its_recipe_and_its_tape_have_the_same_edge() {
    for (length, warnings) in [(15397, 0), (15398, 1)] {
        let sandbox = with_source(&format!("1 REM {}", "A".repeat(length - 6)));
        sandbox.write("a.toml", "machine = 'zx81'\nfile = [{ basic = 'a.bas' }]");
        for command in ["check a.bas -m zx81", "build a.toml", "check a.p"] {
            let messages = sandbox.run(command).with_status(0).stderr;
            assert_eq!(messages.matches("warning:").count(), warnings, "{command}: {messages}");
        }
    }
}
