//! The addresses in the built-in includes, against the ROMs.

use super::machines::run;
use std::collections::BTreeMap;
use zxforge_asm::{Assembler, disassemble_one};
use zxforge_model::Model;
use zxforge_source::{MemoryFiles, Sources};
use zxforge_testkit::{boot, rom};

fn names(model: Model) -> BTreeMap<String, u16> {
    let mut sources = Sources::default();
    let file = sources.add("a.asm", format!(" include <{}>", model.id()));
    let assembly = Assembler::default().assemble(file, &mut sources, &MemoryFiles::default());
    assembly.symbols.into_iter().map(|symbol| (symbol.name, symbol.value as u16)).collect()
}

/// The first three mnemonics at `offset`.
fn opening(rom: &[u8], mut offset: usize) -> [String; 3] {
    [(); 3].map(|()| {
        let instruction = disassemble_one(&rom[offset..], 0, &|_| None);
        offset += instruction.length;
        instruction.text.split(' ').next().unwrap().to_owned()
    })
}

#[test]
fn each_ts2068_routine_opens_as_its_48k_namesake_does() {
    let (timex, timex_rom, sinclair_rom) =
        (names(Model::Ts2068), rom(Model::Ts2068), rom(Model::Zx48));
    let routines: Vec<_> =
        names(Model::Zx48).into_iter().filter(|(name, _)| name.starts_with("ROM_")).collect();
    assert!(routines.len() > 50);
    for (name, address) in routines {
        let in_exrom = || usize::from(timex[&format!("EX{name}")]) + 0x4000;
        let offset = timex.get(&name).map_or_else(in_exrom, |&address| address.into());
        assert_eq!(opening(&timex_rom, offset), opening(&sinclair_rom, address.into()), "{name}");
    }
}

#[test]
fn system_variables_hold_what_they_should_after_a_reset() {
    let spectrum = [
        ("CHARS", 0x3C00),
        ("UDG", 65368),
        ("RAMTOP", 65367),
        ("P_RAMT", 65535),
        ("REPDEL", 35 + 5 * 256),
    ];
    let expected: [(Model, &[(&str, u16)]); 5] = [
        (Model::Zx48, &spectrum),
        (Model::Ts2068, &spectrum),
        (Model::Zx48, &[("PROG", 23755), ("CHANS", 23734)]),
        (Model::Ts2068, &[("PROG", 26710), ("MSTBOT", 0x6200), ("SYSCON", 0x5EEA)]),
        (
            Model::Zx81,
            &[
                ("RAMTOP", 0x8000),
                ("ERR_SP", 0x7FFC),
                ("D_FILE", 0x407D),
                ("VARS", 0x407D + 24 * 33 + 1),
            ],
        ),
    ];
    for (model, variables) in expected {
        let (names, driver) = (names(model), boot(model));
        for &(name, value) in variables {
            assert_eq!(driver.machine.peek_word(names[name]), value, "{name} on the {model}");
        }
    }
}

#[test]
fn the_calculator_and_the_printing_routines_answer_to_their_names() {
    for (model, file) in [(Model::Zx81, "a.p"), (Model::Zx48, "a.tap"), (Model::Ts2068, "a.tap")] {
        let source = format!(
            " charset {}\n ifdef ROM_CHAN_OPEN\n ld a,2\n call ROM_CHAN_OPEN\n endif\n \
             ld de,text\n ld bc,3\n call ROM_PRINT_STRING\n \
             ld a,7\n call ROM_STACK_A\n call ROM_FP_TO_BC\n inc b\n call ROM_STACK_BC\n jp ROM_PRINT_FP\n\
             text: db \"IS \"",
            model.id()
        );
        let screen = run(model, file, &source).look().screen().to_string();
        assert!(screen.contains("IS 263"), "{model}:\n{screen}");
    }
}
