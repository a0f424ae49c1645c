//! Cartridges, from recipes and from code, on the TS2068's ROM.

use super::project;
use zxforge_machine::{Cartridge, Driver, Event, Machine, Rom, Setup};
use zxforge_media::cartridge::{Dck, Header, Start};
use zxforge_model::Model::Ts2068;
use zxforge_testkit::{Sandbox, boot, rom, seconds};

/// Prints a letter and returns.
const GREETING: &str = " ld a,2\n call $1230\n ld a,'K'\n rst 16\n ret\n";

fn recipe(rest: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = project(files);
    sandbox.write("a.toml", format!("machine = 'ts2068'\noutputs = ['dck']\n{rest}"));
    sandbox
}

/// The machine at the moment of power-on.
fn plugged(dck: &[u8]) -> Driver {
    let mut machine = Machine::new(Setup::of(Ts2068), Rom::Stock(&rom(Ts2068))).unwrap();
    machine.insert_cartridge(&Cartridge::from_dck(dck).unwrap()).unwrap();
    Driver::new(machine)
}

fn header(sandbox: &Sandbox) -> Header {
    Dck::read(&sandbox.read("a.dck")).unwrap().header().unwrap()
}

/// Gives the names of the files that `a.dck` unpacks to.
#[track_caller]
fn unpacks_and_builds_the_same(sandbox: &Sandbox) -> String {
    let unpacked = sandbox.run("unpack a.dck -o out --force").with_status(0);
    assert_eq!(unpacked.stderr, "");
    sandbox.ok("build out");
    assert!(sandbox.read("out/tape.dck") == sandbox.read("a.dck"));
    unpacked.stdout
}

#[test]
fn hyperchess_is_at_its_prompt_within_three_seconds_of_power_on() {
    let built = zxforge_testkit::build("tapes/hyperchess-cartridge.toml");
    let read_key = zxforge_testkit::value_of(&built, "read_key");
    let mut driver = plugged(&built.cartridge().unwrap().to_bytes());
    driver.machine.set_breakpoint(read_key, true);
    driver.wait(seconds(3.0), |_, event| event == Event::Breakpoint(read_key)).unwrap();
    driver.machine.set_breakpoint(read_key, false);
    assert!(driver.look().screen().find("TO MOVE").is_some());
    driver.type_text("mg4e4").unwrap();
    driver.wait_for_text("YELLOW", seconds(1.0)).unwrap();
}

#[test]
fn basic_and_code_start_at_power_on_and_def_fn_works() {
    let basic = "5 PRINT \"not this\"\n10 CLEAR 32767: LOAD \"\" CODE: DEF FN d(x)=2*x\n\
                 20 FOR i=1 TO 0: NEXT i: READ a: PRINT FN d(USR @answer)+a: DATA 1";
    let files = "file = [{ basic = 'a.bas', autostart = 10 }, { code = 'answer.asm' }]";
    let sandbox = recipe(files, &[("a.bas", basic), super::ANSWER]);
    sandbox.write("a.toml", sandbox.text("a.toml").replace("'dck'", "'dck', 'rom', 'tap'"));
    let built = sandbox.run("build").with_status(0);
    assert!(built.stdout.starts_with("a.dck (8K)\na.rom (an EPROM of 8K, at 32768)\n"));
    assert!(built.stderr.contains("the LOAD in line 10 is left out, since the cartridge"));
    assert_eq!(sandbox.read("a.rom"), sandbox.read("a.dck")[9..]);
    let screen = sandbox.ok("run a.dck");
    assert!(screen.starts_with("85\n") && screen.contains("0 OK, 20:5"), "{screen}");

    sandbox.ok("convert a.dck -o converted.rom");
    sandbox.ok("build -o only.bin");
    assert!(
        ["converted.rom", "only.bin"].iter().all(|it| sandbox.read(it) == sandbox.read("a.rom"))
    );
    assert!(sandbox.ok("list a.dck").contains("DEF FN d(x)=2*x"));
    let info = sandbox.ok("info a.dck");
    assert!(
        info.contains("an AROS of machine code") && info.contains("4 bytes at 32768"),
        "{info}"
    );
    assert!(sandbox.ok("info a.dck --json").contains("\"autostart\": 10"));
    assert!(unpacks_and_builds_the_same(&sandbox).contains("01-a.bas"));
}

#[test]
fn a_program_finds_the_machine_as_a_tape_would_leave_it() {
    let sandbox =
        recipe("[[file]]\nbasic = 'a.bas'\nautostart = 10", &[("a.bas", "10 PAUSE 0: STOP")]);
    sandbox.ok("build");
    sandbox.ok("build -o a.tap");
    let mut from_tape = boot(Ts2068);
    from_tape.load(super::tape(&sandbox, "a.tap"), zxforge_machine::Loading::Instant).unwrap();
    let [cartridge, tape] = [plugged(&sandbox.read("a.dck")), from_tape].map(|mut driver| {
        driver.type_text("a").unwrap();
        assert_eq!(driver.wait_for_report(seconds(1.0)).unwrap().code, '9');
        // LAST_K and FLAGS, ERR_SP, VARS, CHANS, PROG, E_LINE, UDG and RAMTOP.
        let words = [23560, 23611, 23613, 23627, 23631, 23635, 23641, 23675, 23730];
        let machine = &driver.machine;
        (words.map(|address| machine.peek_word(address)), machine.cpu.sp, machine.cpu.iy)
    });
    assert_eq!(cartridge, tape);
}

#[test]
fn all_of_ram_can_be_filled_whatever_its_bytes() {
    let basic = "10 CLEAR 27999: LOAD \"\" SCREEN$: LOAD \"\" CODE\n20 GO TO 20";
    let files =
        "file = [{ basic = 'a.bas' }, { screen = 'a.scr' }, { bytes = 'a.bin', address = 28000 }]";
    let sandbox = recipe(files, &[("a.bas", basic)]);
    let mut random = fastrand::Rng::with_seed(1);
    let screen: Vec<_> = (0..6912).map(|_| random.u8(..)).collect();
    sandbox.write("a.scr", &screen);
    // A 1 at the start of the DOCK bank would make it an LROS.
    for code in [(28000..0x1_0000).map(|_| random.u8(..)).collect(), vec![1; 37536]] {
        sandbox.write("a.bin", &code);
        assert_eq!(sandbox.ok("build"), "a.dck (48K)\n");
        let mut driver = plugged(&sandbox.read("a.dck"));
        driver.wait(seconds(4.0), |_, event| event == Event::Line(20)).unwrap();
        assert!(driver.machine.peek_bytes(28000, code.len()) == code);
        assert!(driver.machine.peek_bytes(16384, 6912) == screen);
        assert_eq!(driver.machine.peek_word(23730), 27999);
        assert!(unpacks_and_builds_the_same(&sandbox).contains(".scr"));
    }
}

#[test]
fn code_alone_is_called_in_ram_and_can_page_in_what_stays_behind() {
    let code = format!(
        " ret\nstart: ld a,$40\n out ($F4),a\n ld a,($C000)\n ld (letter+1),a\n xor a\n out ($F4),a\n{}",
        GREETING.replace(" ld a,'K'", "letter: ld a,'K'")
    );
    let files =
        "file = [{ code = 'a.asm' }, { bytes = 'b.txt', address = 0xC000, cartridge = 'dock' }]";
    let sandbox =
        recipe(&format!("{files}\ncartridge.entry = 'start'"), &[("a.asm", &code), ("b.txt", "Z")]);
    assert!(sandbox.ok("run a.toml").starts_with("Z\n"));
    sandbox.ok("build");
    assert!(unpacks_and_builds_the_same(&sandbox).contains("01-a.bin"));
    assert!(sandbox.fails("build -o a.tap").contains("nothing else can hold it"));
    assert!(sandbox.fails("run a.toml -m zx48").contains("only the TS2068"));
}

#[test]
fn a_program_can_stay_in_the_cartridge() {
    let files = "[[file]]\nbasic = 'a.bas'\ncartridge = 'dock'";
    let sandbox = recipe(files, &[("a.bas", "10 FOR i=1 TO 3: PRINT i;: NEXT i\n20 STOP")]);
    sandbox.ok("build");
    assert_eq!(header(&sandbox), Header::new(Start::Basic, 0x8008, 0x10));
    assert!(sandbox.ok("run a.dck").starts_with("123\n"));
    assert!(sandbox.ok("list a.dck").contains("20 STOP"));
    assert!(unpacks_and_builds_the_same(&sandbox).contains("02.bas"));
    sandbox.write("out/02.bas", sandbox.text("out/02.bas").replace("TO 3", "TO 2+2"));
    assert!(sandbox.ok("run out/tape.toml").starts_with("1234\n"));
}

#[test]
fn any_cartridge_unpacks_and_builds_the_same() {
    let sandbox = Sandbox::default();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..6 {
        let mut file = Vec::new();
        for bank in [0, 254, 255] {
            let kinds: Vec<_> = (0..7).map(|_| random.u8(..4)).chain([2]).collect();
            let size = 8192 * kinds.iter().filter(|&&kind| kind > 1).count();
            file.extend([bank].into_iter().chain(kinds).chain((0..size).map(|_| random.u8(3..))));
        }
        sandbox.write("a.dck", file);
        unpacks_and_builds_the_same(&sandbox);
    }
    sandbox.write("a.dck", [0, 1, 1, 1, 1, 1, 1, 1, 1]);
    unpacks_and_builds_the_same(&sandbox);
    sandbox.write("a.dck", [[255, 0, 0, 0, 0, 0, 0, 0, 1], [0, 1, 0, 0, 0, 0, 0, 0, 0]].concat());
    assert!(sandbox.run("unpack a.dck -o other").with_status(0).stderr.contains("usual order"));
    sandbox.write("a.dck", [0, 2, 0, 0, 0, 0, 0, 0, 0, 7]);
    for command in ["info a.dck", "list a.dck", "unpack a.dck -o x", "convert a.dck -o a.rom"] {
        assert!(sandbox.fails(command).contains("cut short at offset 10"));
    }
}

#[test]
fn a_recipe_that_makes_no_cartridge_says_why() {
    let sources = [("a.bas", "10 STOP"), ("b.bas", "10 DEF FN a()=1\n20 PRINT 7"), super::ANSWER];
    let (a, b, code) = ("{ basic = 'a.bas' }", "{ basic = 'b.bas'", "{ code = 'answer.asm'");
    for (rest, error) in [
        (format!("file = [{a}, {b} }}]"), "picks one of `a`, `b`"),
        (format!("file = [{a}]\ncartridge.program = 'c'"), "no program called `c`"),
        (format!("file = [{a}]\ncartridge.entry = 5"), "`entry` does nothing"),
        (format!("file = [{a}]\ncartridge.header = false"), "`header` does nothing"),
        (format!("file = [{a}]\ncartridge.ramtop = 26000"), "leaves BASIC no room"),
        (format!("file = [{code} }}]\ncartridge.entry = 'b'"), "has a symbol `b`"),
        (format!("file = [{code}, address = 24576 }}]"), "cannot be put in RAM"),
        (format!("file = [{code}, address = 26000 }}, {a}]"), "overlaps the system variables"),
        (format!("file = [{code}, flag = 7 }}]"), "carries only"),
        (format!("file = [{b}, cartridge = 'dock' }}]"), "line 10 has DEF FN"),
        (format!("file = [{a}, {code}, cartridge = 'dock' }}]"), "needs 32768 to 40959"),
        (format!("file = [{code}, cartridge = 'dock', address = 0 }}]"), "no room for one"),
        (format!("file = [{code}, cartridge = 'home' }}]"), "nothing in the DOCK bank"),
    ] {
        let errors = recipe(&rest, &sources).fails("build");
        assert!(errors.contains(error), "{rest}\n{errors}");
    }
    let sandbox = recipe(&format!("file = [{a}, {b} }}]\ncartridge.program = 'b'"), &sources);
    assert!(sandbox.ok("run").starts_with("7\n"));
    sandbox.write("a.toml", format!("machine = 'zx48'\nfile = [{a}]"));
    assert!(sandbox.fails("build -o a.dck").contains("takes no cartridges"));
    sandbox.ok("build -o a.rom");
    assert_eq!(sandbox.read("a.rom").len(), 6);
}

#[test]
fn asm_gives_code_a_header_and_basic_to_return_to() {
    for (org, note, chunks) in [
        ("", "from 32768, and is given an LROS header", 0x10),
        (" org $8008\n", "from 32776, and is given an AROS header", 0x10),
        (" org $DFFE\n", "from 57342, and is given an AROS header", 0xC0),
        (" org 30000\n", "so it copies the code into RAM", 0x10),
    ] {
        let sandbox = project(&[("a.asm", &format!("{org}{GREETING}"))]);
        let said = sandbox.run("asm a.asm -o a.dck").with_status(0).stderr;
        assert!(said.contains(note), "{said}");
        assert_eq!(header(&sandbox).chunks, chunks);
        let screen = sandbox.ok("run a.dck -c 'PRINT 42+IN 244'");
        assert!(screen.contains("42\n"), "{screen}");
        assert!(sandbox.ok("run a.dck").starts_with("K\n"));
    }
}

#[test]
fn code_with_a_stack_of_its_own_is_entered_as_it_is() {
    let sandbox = project(&[("a.asm", " org $8000\n di\n ld sp,0\n jr $\n ds 9000,7")]);
    sandbox.ok("asm a.asm -o a.dck");
    let file = sandbox.read("a.dck");
    assert_eq!(file[..15], [0, 2, 0, 0, 0, 2, 2, 0, 0, 0, 1, 0, 0x80, 0xCF, 0xFF]);
    assert!(file.ends_with(&[0xFF; 7000]));
}

#[test]
fn asm_checks_a_header_that_the_source_has() {
    let lros = |mask: &str| format!(" db 0,1\n dw start\n db {mask}\n org $A000\nstart:{GREETING}");
    let aros = |rest: &str| format!(" db 2,2\n dw start\n db $EF,1\n dw {rest}\nstart: nop\n jr $");
    for (source, status, said) in [
        (lros("%11011111"), 0, ""),
        (lros("%11101111"), 1, "starts at 40960, where it pages in nothing"),
        (lros("%11010111"), 1, "where the stack is"),
        (lros("%11011111") + " ds 8192,1", 0, "it leaves out chunk 6"),
        (lros("%11011111") + " end $A001", 1, "its own header says 40960"),
        (aros("21"), 0, ""),
        (aros("0"), 0, "overwrites its channels"),
        (aros("21") + "\n ld (start),hl", 0, "stores to 32776, which is ROM"),
        (" org 5\n jr $".into(), 0, "start it with `di`"),
        (" org 5\n di\n jp far\n org $6000\nfar: jr $".into(), 0, "32767 is not paged in"),
        (" org 0\n jr $".into(), 1, "no room for one"),
        (" include <zx48>\n ret".into(), 1, "only the TS2068"),
        (" include <machine>\n ret".into(), 0, "LROS"),
    ] {
        let sandbox = project(&[("a.asm", &source)]);
        let stderr = sandbox.run("asm a.asm -o a.dck").with_status(status).stderr;
        assert!(
            stderr.contains(said) && stderr.is_empty() == said.is_empty(),
            "{source}\n{stderr}"
        );
    }
    let sandbox = project(&[("a.asm", &lros("%11011111").replace(" ret", " jr $"))]);
    sandbox.ok("asm a.asm -o a.dck");
    assert_eq!(sandbox.read("a.dck")[..9], [0, 2, 0, 0, 0, 0, 2, 0, 0]);
    assert!(sandbox.ok("run a.dck -s 0").starts_with('K'));
}

#[test]
fn a_source_that_writes_its_own_dck_file_gets_just_that() {
    let whole = " db 0, 0,0,0,0,2,0,0,0\nstart: db 1,2,3\n ds 8189";
    for (source, said) in [(whole, "where the stack is"), (&whole[..39], "cut short at offset 12")]
    {
        let sandbox = project(&[("a.asm", source)]);
        let stderr = sandbox.run("asm a.asm -m zx48 -o a.dck").with_status(0).stderr;
        assert!(stderr.contains(said), "{stderr}");
        sandbox.ok("asm a.asm -o a.bin");
        assert!(sandbox.read("a.dck") == sandbox.read("a.bin"));
    }
}

/// A program that starts by itself, and shows where its ROM keeps it.
fn with_tape(sandbox: Sandbox) -> Sandbox {
    sandbox.write("b.bas", "10 PRINT \"AT \";PEEK 23635+256*PEEK 23636");
    sandbox.ok("tokenize b.bas -m zx48 --autostart -o b.tap");
    sandbox
}

/// Runs `a.dck` and `b.tap` together, from the command line and from scripts.
#[track_caller]
fn together_show(sandbox: &Sandbox, text: &str) {
    for files in ["a.dck b.tap", "b.tap a.dck --real-tape"] {
        let screen = sandbox.ok(&format!("run {files} -s 3"));
        assert!(screen.contains(text), "{files}\n{screen}");
    }
    for load in ["load a.dck\nload b.tap", "load a.dck, b.tap"] {
        sandbox.write("a.zxtest", format!("{load}\nwait text \"{text}\"\n"));
        sandbox.ok("test");
    }
}

fn spectrum_rom_in(bank: u8) -> Vec<u8> {
    [vec![bank, 2, 2, 0, 0, 0, 0, 0, 0], rom(zxforge_model::Model::Zx48)].concat()
}

#[test]
fn a_spectrum_cartridge_loads_a_tape() {
    let sandbox = with_tape(Sandbox::default());
    for bank in [0, 255] {
        sandbox.write("a.dck", spectrum_rom_in(bank));
        together_show(&sandbox, "AT 23755");
    }
    assert!(sandbox.fails("run a.dck b.tap a.dck").contains("one socket"));
    assert!(sandbox.fails("run a.dck b.tap -m zx48").contains("only the TS2068"));
}

#[test]
fn a_tape_is_loaded_by_a_cartridges_program_or_else_after_it() {
    for basic in ["10 PAUSE 30: LOAD \"\"", "10 PAUSE 30"] {
        let sandbox = with_tape(recipe("[[file]]\nbasic = 'a.bas'", &[("a.bas", basic)]));
        sandbox.ok("build");
        together_show(&sandbox, "AT 26710");
    }
    // Nothing is typed to a program that has the keyboard.
    let echo = " ld sp,$6100\nnext: call $11CF\n jr next";
    let sandbox = with_tape(project(&[("a.asm", echo)]));
    sandbox.ok("asm a.asm -o a.dck");
    let mut driver = Driver::boot(plugged(&sandbox.read("a.dck")).machine);
    let before = driver.machine.now();
    assert_eq!(
        driver.load(super::tape(&sandbox, "b.tap"), zxforge_machine::Loading::Instant),
        Ok(true)
    );
    assert_eq!(driver.machine.now(), before);
}

#[test]
fn disasm_gives_the_whole_file_or_any_code_at_its_own_address() {
    let sandbox = recipe("file = [{ code = 'a.asm', address = 40000 }]", &[("a.asm", GREETING)]);
    sandbox.ok("build");
    let said = sandbox.run("disasm a.dck -o whole.asm").with_status(0).stderr;
    let choices = "1 (9 bytes at 40000 in RAM), 2 (8192 bytes at 32768 in DOCK)";
    assert!(said.contains(choices), "{said}");
    sandbox.ok("asm whole.asm -o b.dck");
    assert!(sandbox.read("b.dck") == sandbox.read("a.dck"));
    let carried = sandbox.ok("disasm a.dck --block 1");
    assert!(carried.contains("org $9C40") && carried.contains("call ROM_CHAN_OPEN"), "{carried}");
    assert!(sandbox.ok("disasm a.dck --block 2").contains("org $8000"));
}

#[test]
fn an_eprom_is_made_of_a_cartridge_whatever_that_is_called() {
    let sandbox = recipe("file = [{ code = 'a.asm' }]", &[("a.asm", GREETING)]);
    sandbox.ok("build");
    let dck = sandbox.read("a.dck");
    sandbox.write("DOWNLOAD", &dck);
    sandbox.write("a.zip", crate::archives::zip(&[("a.dck", &dck), ("README", b"Enjoy\n")]));
    for (name, notes) in [("DOWNLOAD", 0), ("a.zip", 1)] {
        let said = sandbox.run(&format!("convert {name} -o {name}.rom")).with_status(0).stderr;
        assert_eq!(said.matches("note:").count(), notes, "{said}");
        assert!(sandbox.read(format!("{name}.rom")) == dck[9..]);
    }
}

#[test]
fn another_basic_is_given_run_and_then_commands_once_it_has_stopped() {
    let sandbox = project(&[("b.bas", "10 FOR i=1 TO 999: NEXT i\n20 LET a=PEEK 23636")]);
    sandbox.ok("tokenize b.bas -m zx48 -o b.tap");
    for bank in [0, 255] {
        sandbox.write("a.dck", spectrum_rom_in(bank));
        let screen = sandbox.ok("run a.dck b.tap --command PRINT(a+i)");
        assert!(screen.contains("1092"), "{screen}");
        assert!(sandbox.fails("run a.dck b.tap --command CLS -s 1").contains("still running"));
    }
    assert!(sandbox.ok("run a.dck --command PRINT(6*7) -s 1").contains("42"));
    assert!(sandbox.ok("info a.dck").contains("takes the place of the machine's own ROM"));
}

#[test]
fn a_wait_for_a_key_straight_after_the_last_block_is_no_failure_to_load() {
    let code = " ld ix,40000\n ld de,1\n ld a,255\n scf\n inc d\n ex af,af'\n dec d\n di\n \
                call $0562\nscan: call $028E\n jr scan";
    let recipe = "machine = 'zx48'\noutputs = ['tzx']\nfile = [{ basic = 'a.bas', autostart = 10 }, \
                  { code = 'a.asm' }, { bytes = 'a.bin', flag = 255, pause = 0 }]";
    let sandbox = project(&[("a.toml", recipe), ("a.asm", code), ("a.bin", "x")]);
    sandbox.write("a.dck", spectrum_rom_in(0));
    // With one of these, the tape ends just as the wait for a program does.
    for frames in (49..=73).step_by(6) {
        sandbox.write("a.bas", format!("10 PAUSE {frames}: LOAD \"\" CODE: RANDOMIZE USR 32768"));
        sandbox.ok("build");
        assert_eq!(sandbox.run("run a.dck a.tzx -s 0").with_status(0).stderr, "", "{frames}");
    }
}

#[test]
fn an_eproms_image_converts_back_to_its_cartridge() {
    let sandbox = with_tape(Sandbox::default());
    for origin in [0x100, 0x8000, 0x8008, 0xC000] {
        sandbox.write("a.asm", format!(" org {origin}\n jr $"));
        sandbox.ok("asm a.asm -o a.dck");
        sandbox.ok("convert a.dck -o a.rom");
        assert_eq!(sandbox.run("convert a.rom -o b.dck").with_status(0).stderr, "");
        assert!(sandbox.read("a.dck") == sandbox.read("b.dck"), "{origin}");
    }
    sandbox.write("48.rom", rom(zxforge_model::Model::Zx48));
    assert!(sandbox.run("convert 48.rom -o b.dck").with_status(0).stderr.contains("put at 0"));
    assert!(sandbox.read("b.dck") == spectrum_rom_in(0));

    sandbox.write("erased.bin", [0xFF; 8192]);
    sandbox.write("long.bin", vec![0; 0x1_0001]);
    for input in ["b.tap", "erased.bin", "long.bin", "a.rom 48.rom"] {
        assert!(sandbox.fails(&format!("convert {input} -o c.dck")).contains("a recipe with"));
    }
}
