//! Every kind of file against every command, and the one rule that picks a machine.

use crate::archives::zip;
use zxforge_media::{Kind, Purpose};
use zxforge_testkit::{Ran, Sandbox, project};

/// `FILE` stands for the sample. Each of these writes to a name of its own.
const COMMANDS: [(&str, &str, Purpose); 15] = [
    ("build", "build FILE -o built.tzx", Purpose::Build),
    ("tokenize", "tokenize FILE -m zx48 -o tokenized.tap", Purpose::Tokenize),
    ("compile", "compile FILE -o compiled.tzx", Purpose::Compile),
    ("import", "import FILE -m zx48", Purpose::Import),
    ("asm", "asm FILE -o assembled.bin", Purpose::Assemble),
    ("test", "test FILE", Purpose::Test),
    ("check", "check FILE", Purpose::Check),
    ("list", "list FILE", Purpose::List),
    ("disasm", "disasm FILE", Purpose::Disassemble),
    ("info", "info FILE", Purpose::Describe),
    ("convert", "convert FILE -o converted.tzx", Purpose::Convert),
    ("unpack", "unpack FILE -o unpacked --force", Purpose::Unpack),
    ("run", "run FILE -s 0", Purpose::Run),
    ("play", "play FILE", Purpose::Run),
    ("debug", "debug FILE", Purpose::Run),
];
const FOR_TAPES: &str = "check list disasm info convert unpack run play debug compile";
const BASIC: &str = "10 PRINT \"HELLO\"\n20 STOP\n";

/// Writes a sound file of a kind, and gives its name and the commands that must take it.
fn sample(sandbox: &Sandbox, kind: Kind) -> (&'static str, &'static str) {
    let file = |name, contents: &[u8]| {
        sandbox.write(name, contents);
        name
    };
    let tape = |name, machine| {
        sandbox.write("code.asm", " ret\n");
        sandbox.ok(&format!("asm code.asm -m {machine} -o {name}"));
        (name, FOR_TAPES)
    };
    let recording = |name| {
        sandbox.copy(&project("tests/recordings").join(name), name);
        (name, "check list info convert unpack run play debug compile")
    };
    let snapshot = |name| {
        file("in.bas", BASIC.as_bytes());
        file("in.toml", b"machine = 'zx48'\n[[file]]\nbasic = 'in.bas'\n");
        sandbox.ok(&format!("build in.toml -o {name}"));
        (name, "check list disasm info run play debug")
    };
    match kind {
        Kind::Recipe => {
            file("in.bas", BASIC.as_bytes());
            let recipe = b"machine = 'zx48'\n[[file]]\nbasic = 'in.bas'\n";
            (file("a.toml", recipe), "build compile check run play debug")
        }
        Kind::Basic => {
            (file("a.bas", BASIC.as_bytes()), "tokenize compile import check run play debug")
        }
        Kind::Assembly => (file("a.z80", b" ld a,1\n ret\n"), "asm check run play debug"),
        Kind::Include => (file("a.inc", b" ld a,1\n ret\n"), "asm check run play debug"),
        Kind::TestScript => {
            (file("a.zxtest", b"machine zx48\ncommand PRINT 6*7\nwait text \"42\"\n"), "test check")
        }
        Kind::Tap => tape("a.tap", "zx48"),
        Kind::Tzx => tape("a.tzx", "ts2068"),
        Kind::P => tape("a.p", "zx81"),
        Kind::P81 => tape("a.p81", "zx81"),
        Kind::O => tape("a.o", "zx80"),
        Kind::Pzx => tape("a.pzx", "zx48"),
        Kind::Csw => tape("a.csw", "zx81"),
        Kind::Recording => tape("a.wav", "zx81"),
        Kind::Flac => recording("heard.flac"),
        Kind::Mp3 => recording("heard.mp3"),
        Kind::Ogg => recording("heard.ogg"),
        Kind::Cartridge => {
            file("in.bas", BASIC.as_bytes());
            file("in.toml", b"machine = 'ts2068'\n[[file]]\nbasic = 'in.bas'\n");
            sandbox.ok("build in.toml -o a.dck");
            ("a.dck", "check list disasm info unpack run play debug")
        }
        Kind::SavedState => {
            sandbox.copy(&project("tests/states/zx81-format-1.zxstate"), "a.zxstate");
            ("a.zxstate", "check run play debug")
        }
        Kind::Bytes => (file("a.bin", &[0, 10, 2, 0, 0xE2, 0x0D]), "check list disasm"),
        Kind::Screen => (file("a.scr", &[0; 6912]), "disasm convert"),
        Kind::Sna => snapshot("a.sna"),
        Kind::Z80 => snapshot("b.z80"),
        Kind::Szx => snapshot("a.szx"),
        Kind::OtherAudio => (file("a.m4a", b"\0\0\0\x18ftypM4A "), ""),
        Kind::Archive => {
            let (name, takers) = tape("a.tap", "zx48");
            (file("a.zip", &zip(&[(name, &sandbox.read(name))])), takers)
        }
        Kind::OtherArchive => (file("a.7z", b"7z\xBC\xAF\x27\x1C\0\x04"), ""),
        Kind::Png => {
            sandbox.ok(&format!("convert {} -o a.png", sample(sandbox, Kind::Screen).0));
            ("a.png", "convert")
        }
        Kind::Gif => (file("a.gif", b"GIF89a\x01\0\x01\0\0\0"), ""),
        Kind::Page => {
            let page = format!("<html><body>\n<pre>\n{BASIC}</pre></body></html>\n");
            (file("a.html", page.as_bytes()), "import")
        }
        Kind::UnknownText => {
            (file("a.txt", BASIC.as_bytes()), "tokenize compile import check disasm run play debug")
        }
        Kind::UnknownBytes => (file("a.dat", &[0, 1, 2, 0xC9]), "disasm"),
        _ => panic!("there is no sample of {kind:?}"),
    }
}

/// Runs a command on a file, and says whether it was taken.
fn is_taken(sandbox: &Sandbox, command: &str, name: &str, kind: Kind) -> Result<(), Ran> {
    let mut arguments = command.replace("FILE", name);
    if kind == Kind::Bytes && ["list", "check"].iter().any(|verb| command.starts_with(verb)) {
        arguments += " -m zx48";
    }
    if matches!(kind, Kind::Basic | Kind::UnknownText) && command.starts_with("compile") {
        arguments += " -m zx48";
    }
    if command.starts_with("play") && !cfg!(target_os = "linux") {
        // Elsewhere a window would open.
        arguments = arguments.replacen("play", "run -s 0", 1);
    }
    let ran = Ran::of(sandbox.command(&arguments).env_remove("DISPLAY"));
    // These come only once the file has been opened, and its machine picked.
    let lacks = ["no display", "the ZX80's ROM is not on this computer", "the ZX80's BASIC cannot"];
    if ran.status == 0 || lacks.iter().any(|lack| ran.stderr.contains(lack)) {
        Ok(())
    } else {
        Err(ran)
    }
}

#[test]
fn each_command_takes_its_kinds_and_says_what_any_other_file_is() {
    for &kind in Kind::ALL {
        let sandbox = Sandbox::default();
        let (name, takers) = sample(&sandbox, kind);
        assert_eq!(Kind::of(name.as_ref(), &sandbox.read(name)), kind);
        for (verb, command, purpose) in COMMANDS {
            let should_take = takers.split(' ').any(|taker| taker == verb);
            match is_taken(&sandbox, command, name, kind) {
                Ok(()) => assert!(should_take, "`{verb}` took `{name}`"),
                Err(ran) => {
                    assert!(!should_take && ran.status == 1, "{verb} {name}: {ran:?}");
                    // A file that could be in any language has only that language's errors to give.
                    let (name, kind) = if kind == Kind::Archive {
                        ("a.zip/a.tap", Kind::Tap)
                    } else {
                        (name, kind)
                    };
                    let refusal = format!("error: `{name}` is {kind}, not {}\n", purpose.wanted());
                    assert!(
                        purpose.takes(kind) || ran.stderr.starts_with(&refusal),
                        "{verb}: {ran:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn each_help_text_names_the_extensions_that_its_command_takes() {
    let sandbox = Sandbox::default();
    for (verb, _, purpose) in COMMANDS {
        let help =
            sandbox.ok(&format!("{verb} --help")).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(help.to_lowercase().contains(&purpose.described().to_lowercase()), "{help}");
    }
}

#[test]
fn a_file_is_taken_for_what_it_holds() {
    for kind in [
        Kind::Tap,
        Kind::Tzx,
        Kind::P,
        Kind::Pzx,
        Kind::Csw,
        Kind::Recording,
        Kind::Flac,
        Kind::Mp3,
        Kind::Ogg,
        Kind::Archive,
        Kind::Cartridge,
        Kind::Recipe,
    ] {
        let sandbox = Sandbox::default();
        sandbox.write("DOWNLOAD", sandbox.read(sample(&sandbox, kind).0));
        sandbox.ok("check DOWNLOAD");
        sandbox.ok("run DOWNLOAD -s 0");
    }
    let sandbox = Sandbox::default();
    sandbox.write("wrong.tzx", sandbox.read(sample(&sandbox, Kind::Tap).0));
    assert!(sandbox.run("info wrong.tzx").with_status(0).stderr.contains("is read as a .tap file"));
    sandbox.write("download.bin", sandbox.read("a.tap"));
    for command in ["info", "list", "check", "run -s 0"] {
        sandbox.ok(&format!("{command} download.bin"));
    }
    sandbox.write("typo.out", "10 PRINT (\n");
    assert!(sandbox.fails("tokenize typo.out -m zx48 -o b.tap").contains("typo.out:1:"));
    sandbox.write("game.tap", sandbox.read(sample(&sandbox, Kind::Archive).0));
    sandbox.ok("list game.tap");
    assert!(sandbox.ok("disasm game.tap --org 0").contains("ld d,b"));
}

#[test]
fn check_and_run_agree_on_the_machine_and_its_ram() {
    let sandbox = Sandbox::default();
    sandbox.write("a.b81", "10 FAST\n");
    sandbox.write("a.bas", "10 FAST\n20 GOTO 30\n30 SLOW\n");
    sandbox.write("a.asm", " ret\n");
    sandbox.write("b.asm", " include <zx81>\n assert $ == 16514\n ret\n");
    sandbox.write("a.toml", "machine = 'zx81'\n[[file]]\nbasic = 'a.bas'\n");
    sandbox.ok("tokenize a.b81 -o a.p");
    for command in ["check", "run -s 0"] {
        let said = |arguments: &str, status| {
            sandbox.run(&format!("{command} {arguments}")).with_status(status).stderr
        };
        for file in ["a.b81", "b.asm", "a.toml", "a.p"] {
            assert_eq!(said(file, 0), "", "{command} {file}");
            assert_eq!(
                said(&format!("{file} --ram 128"), 2),
                "error: a ZX81 has 1K or 2K or 16K or 32K or 48K or 56K of RAM, not 128K\n"
            );
        }
        assert!(said("a.bas", 0).starts_with("note: `a.bas` is taken to be for the ZX81, by the"));
        assert!(said("a.p -m zx48", 1).contains("`a.p` is for the ZX81, not the 48K Spectrum"));
    }
    let refusal = sandbox.run("asm b.asm -o b.o").with_status(2).stderr;
    assert!(refusal.contains("the ZX81 cannot load a file like `b.o`"), "{refusal}");
    assert!(sandbox.ok("import a.b81").starts_with("#machine zx81"));
    sandbox.write("rom.asm", " include <zx81>\n ds $38-$\n ret\n");
    sandbox.write("any.asm", " include <machine>\n ret\n");
    sandbox.ok("check rom.asm a.asm a.p --ram 2");
    sandbox.ok("asm any.asm -o any.p");
    for command in ["run a.asm -s 0", "asm a.asm -o a.tap", "run a.tap -s 0", "list a.tap"] {
        let said = sandbox.run(command).with_status(0).stderr;
        assert!(said.contains("is taken to be for the 48K Spectrum, since nothing"), "{said}");
    }
}

#[test]
fn check_warns_for_the_machine_that_would_run_it() {
    let sandbox = Sandbox::default();
    let tape = |basic: &str| {
        sandbox.write("a.bas", basic);
        sandbox.ok("tokenize a.bas -m zx48 -o a.tap");
    };
    // It fails on both Spectrums, though at different lines.
    tape("10 CLEAR 24000\n20 DIM a(9000)\n");
    assert!(sandbox.fails("check --strict a.tap").contains("the program needs"));
    tape("10 LOAD \"\" CODE 65300,50\n");
    let note = sandbox.run("check --strict a.tap").with_status(0).stderr;
    assert!(note.contains("on the 48K Spectrum it would have 1 more warning\n"), "{note}");

    sandbox.write("a.toml", "machine = 'zx48'\n[[file]]\nbasic = 'a.bas'\n");
    sandbox.write("a.bas", "10 CLEAR 24999\n");
    sandbox.ok("check --strict .");
    assert!(sandbox.fails("check --strict . -m ts2068").contains("leaves no room"));
    sandbox.write("a.bas", "10 LET a=: PRINT zz\n");
    let both = sandbox.fails("check a.toml");
    assert!(both.contains("error: ") && both.contains("`zz` is never set"), "{both}");

    sandbox.write("a.bas", "10 DIM A(1000)\n");
    let said =
        |ram| sandbox.run(&format!("tokenize a.bas -m ts1000 -o a.p {ram}")).with_status(0).stderr;
    assert!(said("").contains("`--ram`") && said("--ram 16K").is_empty());
    assert!(sandbox.run("run a.bas --ram 1K").with_status(2).stderr.contains("only a guess"));
}
