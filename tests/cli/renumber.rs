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
