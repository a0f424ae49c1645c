//! Several files as one tape, and winding a tape on.

use zxforge_testkit::Sandbox;

fn spectrum_parts() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("one.bas", "#machine zx48\n10 LOAD \"two\"\n");
    sandbox.write("two.bas", "#machine zx48\n#autostart 10\n10 PRINT \"SECOND\"\n");
    sandbox.ok("tokenize one.bas -o one.tap");
    sandbox.ok("tokenize two.bas -o two.tzx");
    sandbox
}

#[test]
fn tapes_and_sources_are_played_in_the_order_given() {
    let sandbox = spectrum_parts();
    for files in ["one.tap two.tzx", "one.bas two.tzx", "one.tap two.bas", "one.bas two.bas"] {
        assert!(sandbox.ok(&format!("run {files}")).contains("SECOND"), "{files}");
    }
    assert!(sandbox.run("run one.tap").stderr.contains("the tape has ended"));
    sandbox.write("a.zxtest", "load one.tap, two.bas real-tape\nwait text \"SECOND\"\n");
    sandbox.ok("test a.zxtest");

    sandbox.ok("convert one.tap two.tzx -o both.tap");
    sandbox.ok("convert two.tzx -o two.tap");
    assert_eq!(
        sandbox.read("both.tap"),
        [sandbox.read("one.tap"), sandbox.read("two.tap")].concat()
    );
}

#[test]
fn a_tape_waits_for_a_snapshots_program_to_read_it() {
    let sandbox = spectrum_parts();
    sandbox.write("a.toml", "machine = 'zx48'\nfile = [{ basic = 'one.bas' }]");
    sandbox.ok("build -o a.z80");
    for files in ["a.z80 two.tzx", "two.bas a.z80 --real-tape", "a.z80 one.tap two.tzx --from two"]
    {
        let ran = sandbox.run(&format!("run {files}")).with_status(0);
        assert!(ran.stdout.contains("SECOND") && ran.stderr.is_empty(), "{files}: {ran:?}");
    }
    sandbox.write("a.zxtest", "load a.z80, two.tzx real-tape\nwait text \"SECOND\"\n");
    sandbox.ok("test a.zxtest");
    assert!(sandbox.fails("run a.z80 a.z80").contains("cannot be a part of a tape"));
}

#[test]
fn an_error_in_a_later_part_is_given_with_its_source() {
    let sandbox = spectrum_parts();
    sandbox.write("two.bas", "#autostart 10\n10 PRINT 1/0\n");
    assert!(sandbox.fails("run one.bas two.bas").contains("that is two.bas:2"));
}

#[test]
fn a_zx81s_parts_are_called_after_their_files() {
    let sandbox = Sandbox::default();
    for (name, line) in [("a", "LOAD \"C\""), ("b", "PRINT \"BEE\""), ("c", "PRINT \"SEA\"")] {
        sandbox.write("part.b81", format!("10 {line}\n"));
        sandbox.ok(&format!("tokenize part.b81 --autostart -o {name}.p"));
    }
    sandbox.ok("convert a.p b.p c.p -o all.tzx");
    let files = "file = [{ tape = 'a.p' }, { tape = 'b.p' }, { tape = 'c.p' }]";
    sandbox.write("r.toml", format!("machine = 'zx81'\noutputs = ['tzx']\n{files}"));
    sandbox.ok("build");
    for tape in ["a.p b.p c.p", "a.p b.p c.p --real-tape", "all.tzx", "r.toml", "r.tzx"] {
        assert!(sandbox.ok(&format!("run {tape}")).contains("SEA"), "{tape}");
    }
    assert!(sandbox.ok("run all.tzx --from b").contains("BEE"));
}

#[test]
fn the_parts_are_for_one_machine() {
    let sandbox = spectrum_parts();
    sandbox.write("timex.bas", "#machine ts2068\n#autostart 10\n10 PRINT \"FREE \";FREE\n");
    sandbox.ok("tokenize timex.bas --name two -o timex.tap");
    let ran = sandbox.run("run one.tap timex.tap").with_status(0);
    assert!(ran.stderr.contains("TS2068") && ran.stdout.contains("FREE 38"), "{ran:?}");

    sandbox.write("c.b81", "10 FAST\n");
    sandbox.ok("tokenize c.b81 -o c.p");
    assert!(sandbox.fails("run one.tap c.p").contains("`c.p` is for the ZX81, not the 48K"));
    sandbox.copy(&zxforge_testkit::project("tests/states/zx81-format-1.zxstate"), "a.zxstate");
    assert!(sandbox.fails("run c.p a.zxstate").contains("cannot be a part of a tape"));
}

#[test]
fn a_tape_is_wound_to_a_program_in_the_middle_of_a_recording() {
    let sandbox = spectrum_parts();
    sandbox.write("one.bas", "#machine zx48\n10 PRINT \"FIRST\"\n");
    sandbox.ok("tokenize one.bas -o one.tap");
    sandbox.ok("convert one.tap two.tzx -o both.wav");
    sandbox.ok("convert both.wav --raw -o direct.tzx");
    assert!(sandbox.ok("run direct.tzx --from two").contains("SECOND"));
    assert!(sandbox.ok("run direct.tzx --from one").contains("FIRST"));
    assert!(sandbox.fails("run direct.tzx --from three").contains("which has one, two"));
}
