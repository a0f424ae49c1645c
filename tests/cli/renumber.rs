//! `zxforge renumber`, with the ROM as the judge.

use zxforge_testkit::Sandbox;

const LISTING: &str = "#machine zx48\r\n#autostart 3\r\n1 STOP\r\n3 RESTORE 8: FOR i=1 TO 2: GO SUB 6: NEXT i\r\n\
    4 GO TO VAL \"9\"\r\n5 DATA 1,2\r\n7 READ n: PRINT \"£\";n: RETURN\r\n8 DATA 3,4\r\n9 PRINT \"END\"\r\n";

#[test]
fn the_program_does_what_it_did() {
    let sandbox = Sandbox::default();
    sandbox.write("old.bas", LISTING);
    sandbox.ok("renumber old.bas --start 100 --step 5 -o new.bas");
    sandbox.ok("renumber old.bas --labels -o labels.bas");
    assert!(
        sandbox
            .text("new.bas")
            .contains("\r\n105 RESTORE 125: FOR i=1 TO 2: GO SUB 120: NEXT i\r\n")
    );
    assert!(sandbox.text("labels.bas").contains("\r\n@line7:\r\n    READ n"));
    for name in ["old", "new", "labels"] {
        let screen = sandbox.ok(&format!("run {name}.bas"));
        assert!(screen.contains("£3\n£4\nEND\n"), "{name}: {screen}");
    }
}

#[test]
fn nothing_is_lost_or_half_done() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", LISTING);
    assert!(sandbox.fails("renumber a.bas -o a.bas").contains("it is also an input"));
    sandbox.write("b.bas", "1 INPUT k\n2 GO TO 10*k\n");
    assert!(sandbox.fails("renumber b.bas -o out.bas").contains("b.bas:2:9"));
    sandbox.write("c.bas", "#include \"a.bas\"\n99 GO TO 3\n");
    assert!(sandbox.fails("renumber c.bas -o out.bas").contains("another file"));
    assert!(!sandbox.path("out.bas").exists());
    sandbox.write("d.bas", "1 STOP\n#include \"e.bas\"\n");
    sandbox.write("e.bas", "@n = 1\n");
    assert!(sandbox.fails("renumber d.bas -o e.bas").contains("it is also an input"));
    sandbox.ok("renumber d.bas -o b.bas");
    assert_eq!(sandbox.text("b.bas"), "10 STOP\n#include \"e.bas\"\n");
}

#[test]
fn the_file_is_stored_as_it_was() {
    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }
    let ways: [fn(&str) -> Vec<u8>; 7] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.replace('\n', "\r").into(),
        |text| (text.replace('\n', "\r\n") + "\u{1A}").into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| utf16(&format!("\u{FEFF}{text}").replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
        |text| utf16(text, u16::to_le_bytes),
    ];
    let sandbox = Sandbox::default();
    let renumbered = |bytes: Vec<u8>, options: &str| {
        sandbox.write("a.bas", bytes);
        sandbox.ok(&format!("renumber a.bas -o b.bas {options}"));
        std::fs::read(sandbox.path("b.bas")).unwrap()
    };
    for stored in ways {
        let old = stored("1 PRINT \"£\": GO TO 2\n2 STOP\n");
        assert_eq!(renumbered(old.clone(), ""), stored("10 PRINT \"£\": GO TO 20\n20 STOP\n"));
        let labelled = "    PRINT \"£\": GO TO @line2\n@line2:\n    STOP\n";
        assert_eq!(renumbered(old, "--labels"), stored(labelled));
    }
    assert_eq!(renumbered(b"1 CLS\n2 CLS\r\n3 CLS".into(), ""), b"10 CLS\n20 CLS\r\n30 CLS");
    sandbox.write("a.bas", [utf16("1 CLS\n# ", u16::to_le_bytes), vec![0, 0xD8]].concat());
    assert!(sandbox.fails("renumber a.bas").contains("cannot be written back"));
}

#[test]
fn a_recipe_that_names_a_line_is_pointed_out() {
    let sandbox = Sandbox::default();
    sandbox.write("a.bas", "1 STOP\n2 CLS\n");
    sandbox.write("a.toml", "machine = 'zx48'\nfile = [{ basic = 'a.bas', autostart = 2 }]");
    let ran = sandbox.run("renumber a.bas").with_status(0);
    assert_eq!(ran.stdout, "10 STOP\n20 CLS\n");
    assert!(
        ran.stderr.contains("a.toml:2:40") && ran.stderr.contains("change it to `20`"),
        "{ran:?}"
    );
}
