//! Joysticks, sound chips and RAM packs.

use super::save_state;
use zxforge_machine::{Loading, Setup};
use zxforge_model::{AddOn, Model};
use zxforge_testkit::{Sandbox, boot, boot_with, build_text, seconds, type_command};

const STICK: &str = "10 LET j=IN 31: IF j=0 OR j>31 THEN GO TO 10\n20 PRINT j;\"/\";INKEY$;\"/\"";

#[test]
fn a_kempston_gives_each_direction_its_bit_and_presses_no_key() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", STICK);
    for machine in ["zx48", "zx128", "ts2068"] {
        for (name, bit) in [("RIGHT", 1), ("LEFT", 2), ("DOWN", 4), ("UP", 8), ("FIRE", 16)] {
            let output =
                sandbox.ok(&format!("run a.bas -m {machine} --with kempston --keys {{{name}}}"));
            assert!(output.starts_with(&format!("{bit}//")), "{machine} {name}: {output}");
        }
    }
}

#[test]
fn an_add_on_comes_from_a_flag_a_recipe_a_script_or_a_saved_state() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "10 OUT 65533,1: OUT 49149,255: PRINT IN 65533=15;IN 31=0");
    sandbox.write("a.toml", "machine = \"zx48\"\nwith = [\"ay\"]\n[[file]]\nbasic = \"a.bas\"");
    assert!(sandbox.ok("run a.bas -m zx48").starts_with('0'));
    assert!(sandbox.ok("run a.bas -m zx48 --with ay,kempston").starts_with("11"));
    assert!(sandbox.ok("run a.toml --with kempston").starts_with("11"));
    let mut driver = boot(Model::Zx48);
    driver.machine.fit([AddOn::Ay, AddOn::Kempston].into_iter().collect()).unwrap();
    type_command(&mut driver, "OUT 65533,1: OUT 49149,255");
    save_state(&sandbox, &driver);
    assert!(sandbox.ok("run s.zxstate -c 'PRINT IN 65533;IN 31'").starts_with("150"));
    sandbox
        .write("a.zxtest", "machine zx48 kempston, zx128 kempston\nload a.toml\nwait text \"11\"");
    let output = sandbox.ok("test");
    assert!(output.contains("2 passed"), "{output}");
}

#[test]
fn one_that_does_not_fit_is_refused_wherever_it_is_named() {
    let sandbox = Sandbox::default();
    let ran = sandbox.run("run -m zx81 --with kempston").with_status(2);
    assert!(ran.stderr.contains("for a Spectrum or a TS2068, not"), "{ran:?}");
    let refusal = "`ay` is an add-on for a 48K Spectrum, not for a ZX81";
    assert!(sandbox.run("run -m zx81 --with ay").with_status(2).stderr.contains(refusal));
    sandbox.write("a.toml", "machine = \"zx81\"\nwith = [\"ay\"]\nfile = []");
    assert!(sandbox.fails("build a.toml").contains(refusal));
    sandbox.write("a.zxtest", "machine zx81 16K ay\nexpect running");
    assert!(sandbox.fails("test").contains(refusal));
}

#[test]
fn a_zx81s_ram_is_where_its_size_says_and_repeats_elsewhere() {
    const PLACES: [u16; 4] = [0x3000, 0x7000, 0xB000, 0xF000];
    for (ram, has_low, expected) in [
        (16, false, [None, Some(4), None, Some(4)]),
        (16, true, [Some(3), Some(4), Some(3), Some(4)]),
        (32, false, [None, Some(4), Some(3), Some(4)]),
        (48, false, [None, Some(2), Some(3), Some(4)]),
        (56, false, [Some(1), Some(2), Some(3), Some(4)]),
    ] {
        let mut machine = boot_with(Setup { ram, ..Setup::of(Model::Zx81) }).machine;
        machine.fit(has_low.then_some(AddOn::LowRam).into_iter().collect()).unwrap();
        let before = PLACES.map(|at| machine.peek(at));
        (1..).zip(PLACES).for_each(|(value, at)| machine.poke(at, &[value]));
        for ((at, old), expected) in PLACES.into_iter().zip(before).zip(expected) {
            assert_eq!(machine.peek(at), expected.unwrap_or(old), "{ram}K at {at:X}");
        }
    }
}

#[test]
fn a_large_zx81_loads_a_large_program_and_keeps_its_picture() {
    let sandbox = Sandbox::default();
    let remarks: Vec<_> =
        (1..=20).map(|line| format!("{line} REM {}\n", "X".repeat(1000))).collect();
    for (ram, elements, ramtop) in [(32, 2000, 49152), (48, 5000, 65535), (56, 5000, 65535)] {
        let last = format!(
            "30 DIM A({elements})\n40 GOSUB 60\n50 STOP\n60 PRINT PEEK 16388+256*PEEK 16389\n70 RETURN"
        );
        sandbox.write("a.b81", remarks.concat() + &last);
        let output = sandbox.ok(&format!("run a.b81 --ram {ram}"));
        assert!(output.starts_with(&ramtop.to_string()), "{output}");
    }
    let said = sandbox.fails("run a.b81");
    assert!(said.ends_with("16K of RAM\n |\nhelp: if the machine has more, say so with `--ram`\n"));
}

#[test]
fn code_runs_in_a_zx81s_low_ram_which_a_saved_state_keeps() {
    let sandbox = Sandbox::default();
    for ram in [16, 56] {
        let mut driver = boot_with(Setup { ram, ..Setup::of(Model::Zx81) });
        driver.machine.fit((ram == 16).then_some(AddOn::LowRam).into_iter().collect()).unwrap();
        driver.machine.poke(8192, &[0x01, 42, 0, 0xC9]); // LD BC,42: RET
        save_state(&sandbox, &driver);
        assert!(sandbox.ok("run s.zxstate -c 'PRINT USR 8192'").starts_with("42"));
    }
}

#[test]
fn a_screen_across_32768_is_warned_of_and_does_crash() {
    for (length, is_lost) in [(15_000, false), (15_900, true), (16_300, false)] {
        let source = format!("1 REM {}\n2 PRINT \"SHOWN\"", "X".repeat(length));
        let sandbox = Sandbox::default();
        sandbox.write("a.b81", &source);
        let warnings = sandbox.run("check a.b81 --ram 32").with_status(0).stderr;
        assert_eq!(warnings.contains("lies across 32768"), is_lost, "{length}");
        let mut driver = boot_with(Setup { ram: 32, ..Setup::of(Model::Zx81) });
        let _may_crash =
            driver.start(build_text(Model::Zx81, "a.bas", &source).tape, Loading::Instant);
        assert_eq!(driver.wait_for_text("SHOWN", seconds(5.0)).is_err(), is_lost, "{length}");
    }
}
