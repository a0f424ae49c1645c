//! `build`: recipes, their errors, and their tapes on the ROMs.

mod cartridges;
mod fast81;
mod packaging;
mod pages;
mod shipped;
mod snapshots;
mod speed;
mod turbo;
mod turbo81;
mod unpack;

use zxforge_machine::{Driver, Loading};
use zxforge_model::Model;
use zxforge_testkit::{Sandbox, boot, seconds};
use zxtape::{Format, Tape};

pub fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::default();
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

pub fn tape(sandbox: &Sandbox, name: &str) -> Tape {
    Tape::read(&sandbox.read(name), Format::from_path(name.as_ref()).unwrap()).unwrap()
}

/// The screen once the tape's program has stopped.
pub fn screen_after(model: Model, tape: Tape) -> String {
    let mut driver: Driver = boot(model);
    driver.start(tape, Loading::Instant).unwrap();
    driver.wait_for_report(seconds(20.0)).unwrap();
    driver.look().screen().to_string()
}

const ANSWER: (&str, &str) = ("answer.asm", "answer: ld bc,42\n ret");

/// The errors of a program and its code on a machine.
fn errors(machine: &str, basic: &str, rest: &str) -> String {
    let recipe = format!("machine = '{machine}'\n[[file]]\nbasic = 'a.bas'\n{rest}");
    project(&[("a.toml", &recipe), ("a.bas", basic), ANSWER]).fails("build a.toml")
}

fn code_at(address: u16) -> String {
    format!("[[file]]\ncode = 'answer.asm'\naddress = {address}\n")
}

#[test]
fn basic_calls_code_by_its_symbol() {
    for model in [Model::Ts2068, Model::Zx48] {
        let recipe = format!(
            "machine = '{}'\noutputs = ['tap', 'tzx', 'wav']\n[[file]]\nbasic = '../a.bas'\nautostart = '@go'\n{}",
            model.id(),
            code_at(65360).replace("answer", "../answer")
        );
        let basic = "STOP\n@go: CLEAR @(@answer-1): LOAD \"answer\" CODE: PRINT USR @answer";
        let sandbox = project(&[("tapes/a.toml", &recipe), ("a.bas", basic), ANSWER]);
        sandbox.write("Cargo.toml", "[package]");
        assert_eq!(sandbox.ok("build").lines().count(), 3);
        assert_eq!(tape(&sandbox, "tapes/a.tzx"), tape(&sandbox, "tapes/a.tap"));
        assert!(screen_after(model, tape(&sandbox, "tapes/a.tap")).contains("42\n"));
    }
}

#[test]
fn code_in_a_rem_runs_on_a_zx81() {
    let recipe =
        "machine = 'zx81'\nram = 1\n[[file]]\nbasic = 'a.bas'\nrem = 'answer.asm'\nautostart = 2";
    let basic = "1 REM \\{CODE answer}\n2 PRINT USR @answer";
    let sandbox = project(&[("a.toml", recipe), ("a.bas", basic), ANSWER]);
    sandbox.ok("build a.toml");
    assert!(screen_after(Model::Zx81, tape(&sandbox, "a.p")).starts_with("42\n"));
}

#[test]
fn a_recipe_is_read_as_people_save_it() {
    let recipe = "\u{FEFF}machine\u{A0}= “ZX48”\r\n[[file]]\r\nbasic = ‘src\\a.bas’\r\n";
    project(&[("A.TOML", recipe), ("src/a.bas", "STOP")]).ok("build");
}

#[test]
fn a_folder_stands_for_its_recipes() {
    let recipe = "  machine = 'zx81'\n  ram = '1K'\n  [[file]]\n  basic = 'a.bas'";
    let sandbox = project(&[("game/a.toml", recipe), ("game/a.bas", "STOP"), ("bare/x", "")]);
    sandbox.ok("build game");
    assert!(sandbox.path("game/a.p").exists());
    assert!(sandbox.fails("build bare").contains("no recipe in `bare`"));
}

#[test]
fn a_recipe_that_would_write_nothing_or_fit_no_machine_is_refused() {
    for (key, message) in [("outputs = []", "no outputs"), ("ram = '3K'", "1 or 2 or 16")] {
        let recipe = format!("machine = 'zx81'\n{key}\n[[file]]\nbasic = 'a.bas'");
        let errors = project(&[("a.toml", &recipe), ("a.bas", "STOP")]).fails("build");
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn a_file_given_to_the_wrong_command_is_pointed_to_the_right_one() {
    let sandbox = project(&[("a.bas", "STOP"), ("a.TAP", ""), ("a.toml", ""), ("a.m4a", "")]);
    for (command, advice) in [
        ("build a.bas", "zxforge tokenize"),
        ("build a.TAP", "zxforge unpack"),
        ("info a.toml", "zxforge build"),
        ("convert a.m4a -o b.tap", "as a WAV or FLAC file"),
    ] {
        assert!(sandbox.fails(command).contains(advice), "{command}");
    }
}

#[test]
fn a_png_becomes_a_screen() {
    let sandbox = project(&[("a.toml", "machine = 'zx48'\n[[file]]\nscreen = 'a.png'")]);
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 256, 192);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[0, 0, 0, 255, 0, 0].repeat(128 * 192))
        .unwrap();
    sandbox.write("a.png", png);
    sandbox.ok("build");
    let tape = tape(&sandbox, "a.tap");
    let file = tape.spectrum_files()[0];
    assert_eq!(file.header.unwrap().address(), Some(16384));
    let (red_ink, red_paper) = ((0x55, 0o102), (0xAA, 0o120));
    assert!([red_ink, red_paper].contains(&(file.data()[6143], file.data()[6911])));
}

#[test]
fn one_run_shows_every_mistake_in_a_recipe() {
    let expected = "\
error: unknown key `autostrat`
 --> a.toml:4:1
  |
4 | autostrat = 1
  | ^^^^^^^^^
  |
help: did you mean `autostart`?
error: `address` should be a whole number from 0 to 65535
 --> a.toml:7:11
  |
7 | address = 70000
  |           ^^^^^
";
    let rest = "autostrat = 1\n[[file]]\ncode = 'answer.asm'\naddress = 70000";
    assert_eq!(errors("zx48", "STOP", rest), expected);
}

#[test]
fn each_mistake_is_named_and_placed() {
    let large = format!("1 REM {}", "X".repeat(900));
    let two = code_at(40000) + &code_at(40002);
    for (machine, basic, rest, message) in [
        ("zx49", "STOP", "", "unknown machine `zx49`"),
        ("zx48", "STOP", "name = 'elevenchars'", "room for 10"),
        ("zx48", "@start: STOP", "autostart = '@strat'", "did you mean `@start`?"),
        ("zx48", "STOP", "code = 'answer.asm'", "exactly one of the keys"),
        ("zx48", "STOP", "[[file]]\ncode = 'lost.asm'", "cannot read `lost.asm`"),
        ("zx48", "STOP", "[[file]]\nbytes = 'a.bas'", "need an `address`"),
        ("zx48", "STOP", "[[file]]\nscreen = 'a.bas'", "this is 4 bytes"),
        ("zx48", "STOP", "[wav]\nrate = 8000", "from 22050 to 192000"),
        ("zx48", "STOP", &(code_at(40000) + "limit = 3"), "1 over its limit"),
        ("zx48", "STOP", &code_at(65360), "put `CLEAR 65359` in the program"),
        ("zx48", "CLEAR VAL \"40010\"", &code_at(40000), "overlaps the stack"),
        ("zx48", "CLEAR @answer+10", &code_at(40000), "overlaps the stack"),
        ("zx48", "CLEAR 2*VAL \"2e4+5\"", &code_at(40000), "overlaps the stack"),
        ("zx48", &format!("REM {}", "X".repeat(41471)), "", "no room under a RAMTOP of 65367"),
        ("zx48", "STOP", "autostart = 20000", "cannot start at line 20000"),
        ("zx48", "STOP", &code_at(23757), "overlaps the program"),
        ("zx48", "STOP", &code_at(100), "overlaps the ROM"),
        ("zx48", "CLEAR 23800", "", "no room under a RAMTOP of 23800"),
        ("zx48", "STOP", &two, "overlaps `answer` at 40000 to 40003"),
        ("zx48", "PRINT @answer", &two, "`answer` has one value in"),
        ("ts2068", "STOP", &code_at(25000), "overlaps the system variables"),
        ("zx81", "STOP", "[[file]]\nscreen = 'a.bas'", "ZX81 cannot load"),
        ("zx48", "STOP", "outputs = ['wav']", "move it to the top"),
        ("zx48", "STOP", "[[file]]\naddress = $8000", "written as `0x8000`"),
        ("zx48", "STOP", "[[file]]\nscreen = \"art\\ship.png\"", "use single quotes"),
        ("zx48", "STOP", "[[file]]\nscreen = \"art\\title.png\"", "use single quotes"),
        ("zx80", "STOP", "[turbo]", "no turbo loader for the ZX80"),
        ("zx81", "1 STOP", "autostart = 2", "no line from there on"),
        ("zx81", "1 STOP\n2 REM \\{CODE answer}", "rem = 'answer.asm'", "the program's first line"),
        ("zx81", "STOP", "system.FRAMS = 1", "did you mean `FRAMES`?"),
        ("zx80", "STOP", "autostart = 10", "cannot start a program by itself"),
        ("ts1000", &large.repeat(3), "", "2K of RAM can load"),
    ] {
        let errors = errors(machine, basic, rest);
        assert!(errors.contains(message) && errors.contains(" --> a."), "{message}:\n{errors}");
    }
}

#[test]
fn a_later_program_may_load_over_an_earlier_ones_code_and_keeps_its_ramtop() {
    let stage = |basic| format!("[[file]]\nbasic = '{basic}'\n{}", code_at(65360));
    let recipe = format!("machine = 'zx48'\n{}{}", stage("a.bas"), stage("b.bas"));
    project(&[("a.toml", &recipe), ("a.bas", "CLEAR 6e4"), ("b.bas", "STOP"), ANSWER]).ok("build");
}

#[test]
fn a_mistake_in_a_source_that_recipes_share_is_shown_once() {
    let recipe = "machine = 'zx48'\n[[file]]\nbasic = 'a.bas'";
    let errors =
        project(&[("a.toml", recipe), ("b.toml", recipe), ("a.bas", "PRNT")]).fails("build");
    assert_eq!(errors.matches("error:").count(), 1, "{errors}");
}

#[test]
fn a_failed_build_leaves_every_tape_as_it_was() {
    let recipe = |basic| format!("machine = 'zx48'\n[[file]]\nbasic = '{basic}.bas'");
    let sandbox = project(&[("a.toml", &recipe("a")), ("b.toml", &recipe("b"))]);
    sandbox.write("a.bas", "10 STOP");
    sandbox.write("b.bas", "10 STOP");
    sandbox.ok("build");
    let before = [sandbox.read("a.tap"), sandbox.read("b.tap")];
    sandbox.write("a.bas", "10 CLS");
    sandbox.write("b.bas", "10 PRNT 1");
    assert!(sandbox.fails("build").contains("b.bas:1:4"));
    assert_eq!([sandbox.read("a.tap"), sandbox.read("b.tap")], before);
    assert_eq!(sandbox.run("build -o x.tap").status, 2);
}

#[test]
fn wrapped_code_returns_to_basic() {
    for model in [Model::Zx81, Model::Ts2068, Model::Zx48] {
        packaging::wrapped_code_returns(model);
    }
}

#[test]
fn code_that_cannot_be_wrapped_says_where_it_can_go() {
    let sandbox = project(&[("a.asm", " org 25000\n ret")]);
    assert!(sandbox.fails("asm a.asm -m ts2068 -o a.tap").contains("start it at 26955 or above"));
}

#[test]
fn isolation_loads_as_pulses() {
    for extension in ["tzx", "wav"] {
        shipped::loads_as_pulses("isolation", Model::Zx81, extension);
    }
}

#[test]
fn turbo_hyperchess_loads_as_pulses_in_its_time() {
    for (recipe, model) in shipped::TURBO_TAPES {
        let limit = if recipe.contains("digital") { 28.0 } else { 64.0 };
        assert!(shipped::built(recipe, "wav").duration() <= seconds(limit));
        for extension in ["tzx", "wav"] {
            shipped::loads_as_pulses(recipe, model, extension);
        }
    }
}

#[test]
fn a_source_is_judged_at_the_origin_of_the_machine_that_it_includes() {
    let source = " include <zx81>\n ret\nrow: call row+$8000";
    project(&[("a.asm", source)]).ok("run a.asm");
}

#[test]
fn a_program_in_a_long_recipe_can_use_the_symbols_of_any_code() {
    let filler = "[[file]]\nbasic = 'b.bas'\n".repeat(300);
    let recipe = format!("machine = 'zx48'\n[[file]]\nbasic = 'a.bas'\n{filler}{}", code_at(40000));
    let sandbox =
        project(&[("a.toml", &recipe), ("a.bas", "PRINT \"@answer\""), ("b.bas", "STOP"), ANSWER]);
    sandbox.ok("build");
    assert!(sandbox.ok("list a.tap --program 1").contains("PRINT \"40000\""));
}
