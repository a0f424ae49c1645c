//! `zxforge asm` and `zxforge disasm`. The language itself is tested in its own crate.

mod includes;
mod machines;

use zxforge_model::Model;
use zxforge_testkit::Sandbox;
use zxtape::{Format, Tape};

fn with_source(source: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", source);
    sandbox
}

#[test]
fn wrapped_code_loads_runs_and_returns() {
    machines::wrapped_code_runs(Model::Zx48, "a.tap");
    machines::wrapped_code_runs(Model::Ts2068, "a.tzx");
    machines::wrapped_code_runs(Model::Zx81, "a.p");
    machines::wrapped_code_runs(Model::Ts1000, "a.tzx");
}

#[test]
fn the_lengths_in_a_loader_add_up() {
    let sandbox = with_source(" org 32000\n ret\n");
    sandbox.ok("asm a.asm -o a.tap --name go");
    let tape = Tape::read(&sandbox.read("a.tap"), Format::Tap).unwrap();
    let packet = |index: usize| tape.blocks[index].packet().unwrap();
    let (header, mut lines) = (packet(0).header().unwrap(), packet(1).data());
    assert_eq!((header.short_name(), usize::from(header.length)), (&b"go"[..], lines.len()));
    while let [_, _, low, high, rest @ ..] = lines {
        let (line, next) = rest.split_at(u16::from_le_bytes([*low, *high]).into());
        assert_eq!(line.last(), Some(&0x0D));
        lines = next;
    }
    assert_eq!((lines, packet(3).data()), (&[][..], &[0xC9][..]));
}

#[test]
fn options_reach_the_source_and_every_file_is_written() {
    let sandbox = with_source("top: include b.inc\n db 1+N*3,ON\n");
    sandbox.write("lib/b.inc", " dw $");
    sandbox.ok("asm a.asm --dialect TASM -I lib -D N=2 -DON --org 0x100 -o a.BIN --listing a.lst --symbols a.sym --sld a.sld");
    assert_eq!(sandbox.read("a.BIN"), [0x00, 0x01, 9, 1]);
    assert!(sandbox.text("a.lst").contains("0102  09 01"));
    assert_eq!(sandbox.text("a.sym"), "top:                    equ $0100\n");
    assert!(sandbox.text("a.sld").contains("a.asm|1||0|0|256|L|,top,"));
}

#[test]
fn a_source_with_an_error_changes_no_file() {
    let sandbox = with_source(" nop\n bogus 1,2\n ld a,300\n");
    sandbox.write("a.bin", "old");
    let expected = "\
error: unknown instruction `bogus`
 --> a.asm:2:2
  |
2 |  bogus 1,2
  |  ^^^^^
error: 300 does not fit in a byte
 --> a.asm:3:7
  |
3 |  ld a,300
  |       ^^^
  |
help: mask it, as in `value & $FF`, if the rest is not wanted
";
    assert_eq!(sandbox.fails("asm a.asm -o a.bin --listing a.lst"), expected);
    assert_eq!(sandbox.text("a.bin"), "old");
    assert!(!sandbox.path("a.lst").exists());
}

#[test]
fn tasm_source_is_recognised_with_a_note() {
    let sandbox = with_source("#define DEFB .byte\n DEFB 1+2*3\n");
    let note = sandbox.run("asm a.asm -o a.bin").with_status(0).stderr;
    assert!(note.starts_with("note: this is read as TASM source"), "{note}");
    assert_eq!(sandbox.read("a.bin"), [9]);
    assert_eq!(sandbox.run("asm a.asm -o a.bin --dialect zxforge").with_status(0).stderr, "");
    assert_eq!(sandbox.read("a.bin"), [7]);
}

#[test]
fn a_source_can_say_which_machine_it_is_for() {
    let sandbox = with_source(" include <zx81>\n dw $\n");
    sandbox.ok("asm a.asm -o a.tzx");
    assert!(sandbox.ok("disasm a.tzx").contains("; 4082  82"));
}

#[test]
fn a_source_that_is_a_whole_image_is_written_as_it_is() {
    let sandbox = with_source(" ret\n");
    sandbox.ok("asm a.asm -o a.p");
    sandbox.write("b.asm", " org $4009\n incbin a.p\n");
    sandbox.ok("asm b.asm -o b.p");
    assert_eq!(sandbox.read("b.p"), sandbox.read("a.p"));
}

#[test]
fn the_files_that_a_source_names_are_written_only_when_none_is_given() {
    let sandbox = with_source(
        " org 9\n db 1,2\n savebin \"out/b.bin\",10,1\n savetap \"c.tap\",headless,9,2\n",
    );
    sandbox.ok("asm a.asm -o d.tap");
    assert_eq!(sandbox.read("d.tap"), [4, 0, 0xFF, 1, 2, 0xFC]);
    assert!(!sandbox.path("c.tap").exists());
    sandbox.ok("asm a.asm");
    assert_eq!(
        (sandbox.read("out/b.bin"), sandbox.read("c.tap")),
        (vec![2], sandbox.read("d.tap"))
    );
}

#[test]
fn savetap_adds_to_the_tape_that_is_there_until_it_is_emptied() {
    let (old, new) = ([3, 0, 0, 7, 7], [3, 0, 0xFF, 0xC9, 0x36]);
    let source = " device zxspectrum48\n org 0\n ret\n savetap \"game.tap\",headless,0,1\n";
    let sandbox = with_source(source);
    sandbox.write("game.tap", old);
    let said = sandbox.run("asm a.asm").with_status(0).stderr;
    assert!(said.contains("after those that `game.tap` already holds"), "{said}");
    assert_eq!(sandbox.read("game.tap"), [old, new].concat());
    assert_eq!(sandbox.run("asm a.asm -o game.tap").status, 0);
    assert_eq!(sandbox.read("game.tap"), [old, new, new].concat());
    sandbox.write("a.asm", format!(" emptytap \"game.tap\"\n{source}"));
    assert_eq!(sandbox.run("asm a.asm").status, 0);
    assert_eq!(sandbox.read("game.tap"), new);
}

#[test]
fn output_can_add_to_a_file_and_a_tape_can_have_any_name() {
    let sandbox = with_source(" output \"b.bin\",a\n db 2\n savetap \"c.dat\",headless,0,1\n");
    sandbox.write("b.bin", [1]);
    sandbox.ok("asm a.asm");
    assert_eq!(sandbox.read("b.bin"), [1, 2]);
    assert_eq!(sandbox.read("c.dat"), [3, 0, 0xFF, 2, 0xFD]);
}

#[test]
fn a_sjasmplus_tape_is_a_tap_file_or_else_there_is_a_warning() {
    for (name, is_tap) in [("b.tap", true), ("b.bin", true), ("b.tzx", false), ("b.wav", false)] {
        let sandbox = with_source(&format!(" db 2\n savetap \"{name}\",headless,0,1\n"));
        let said = sandbox.run("asm a.asm --dialect sjasmplus").with_status(0).stderr;
        assert_eq!(sandbox.read(name) == [3, 0, 0xFF, 2, 0xFD], is_tap, "{name}");
        assert_eq!(said.contains("warning") && said.contains("a.asm:2"), !is_tap, "{said}");
    }
}

#[test]
fn the_loader_calls_the_entry_that_is_asked_for() {
    let sandbox = with_source(" org 32768\n ret\none: ret\ntwo: ret\n savesna \"a.sna\",one\n");
    for (option, address) in [("", 32769), ("--entry two", 32770), ("--entry 0x8000", 32768)] {
        assert_eq!(sandbox.run(&format!("asm a.asm -o a.tap {option}")).status, 0);
        assert!(sandbox.ok("list a.tap").contains(&format!("USR {address}")), "{option}");
    }
    let said = sandbox.run("asm a.asm -o a.bin --entry two").with_status(0).stderr;
    assert!(said.contains("`--entry` does nothing"), "{said}");
}

#[test]
fn automatic_locals_can_be_asked_for_by_an_option_or_a_recipe() {
    let sandbox = with_source(" org 32768\none:\n_l: djnz _l\ntwo:\n_l: djnz _l\n");
    sandbox.ok("asm a.asm --dialect pasmo --alocal -o a.bin");
    assert_eq!(sandbox.read("a.bin"), [0x10, 0xFE, 0x10, 0xFE]);
    sandbox.write("a.toml", "machine = 'zx48'\n[[file]]\ncode = 'a.asm'\nalocal = true\n");
    sandbox.ok("build a.toml");
    let tape = Tape::read(&sandbox.read("a.tap"), Format::Tap).unwrap();
    assert_eq!(tape.spectrum_files()[0].data(), sandbox.read("a.bin"));
}

#[test]
fn an_include_that_was_named_on_windows_is_found() {
    let sandbox = with_source(" include \"lib/font.asm\"\n");
    sandbox.write("Lib/Font.asm", " db 7\n");
    assert_eq!(sandbox.run("asm a.asm -o a.bin").status, 0);
    assert_eq!(sandbox.read("a.bin"), [7]);
}

#[test]
fn a_source_cannot_write_outside_the_folder_or_over_itself() {
    for (name, why) in
        [("../b.bin", "only inside"), ("x/../../b.bin", "only inside"), ("a.asm", "also an input")]
    {
        let refusal = with_source(&format!(" output \"{name}\"\n nop\n")).fails("asm a.asm");
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_command_line_that_makes_no_sense_is_bad_usage() {
    let sandbox = with_source(" nop\n");
    for options in [
        "",
        "-o a.trd",
        "-o a.p -m zx48",
        "-o a.bin --org 65536",
        "-o a.bin -D 1=2",
        "-o a.bin --dialect masm",
    ] {
        assert_eq!(sandbox.run(&format!("asm a.asm {options}")).status, 2, "{options}");
    }
}

#[test]
fn a_tape_is_disassembled_to_source_for_the_same_tape() {
    let sandbox = with_source(" include <zx48>\n org 40000\nloop: call ROM_CLS\n jr loop\n");
    sandbox.ok("asm a.asm -o a.tap");
    sandbox.ok("disasm a.tap -o b.asm");
    assert!(sandbox.text("b.asm").contains("L9C40:  call ROM_CLS "));
    sandbox.ok("asm b.asm -o b.tap --name a");
    assert_eq!(sandbox.read("b.tap"), sandbox.read("a.tap"));
    assert!(
        sandbox
            .fails("disasm a.tap --block 2")
            .contains("has no block 2, only 1 (5 bytes at 40000)")
    );
}

#[test]
fn each_rom_is_disassembled_to_source_for_the_same_bytes() {
    for model in [Model::Zx81, Model::Ts2068, Model::Zx48] {
        let sandbox = Sandbox::default();
        sandbox.write("a.rom", zxforge_testkit::rom(model));
        sandbox.write("a.asm", sandbox.ok(&format!("disasm a.rom -m {}", model.id())));
        sandbox.ok("asm a.asm -o b.rom");
        assert!(sandbox.read("b.rom") == sandbox.read("a.rom"), "{model}");
    }
}

#[test]
fn code_that_cannot_be_where_it_is_said_to_be_is_refused() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bin", [0, 0]);
    assert!(sandbox.fails("disasm a.bin --org 65535").contains("past the end of memory"));
    assert!(sandbox.fails("disasm a.bin --entry 2").contains("outside the code"));
}
