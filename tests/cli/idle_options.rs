//! An option that can do nothing is never passed over in silence.

use zxforge_testkit::Sandbox;

#[test]
fn an_option_gets_a_warning_just_where_it_does_nothing() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", " ret\n");
    sandbox.write("a.bas", "#machine zx81\n10 PRINT 1\n");
    sandbox.write("a.toml", "machine = 'zx81'\n[[file]]\nbasic = 'a.bas'\n");
    // Each has the option, a command in which it is idle, and one in which it is obeyed.
    for (option, idle, obeyed) in [
        ("--ram 2", "asm a.asm -m zx81 -o code.bin", "asm a.asm -m zx81 -o code.p"),
        ("--ram 2", "check a.asm", "check a.bas"),
        ("--name X", "asm a.asm -o code.bin", "asm a.asm -o code.tap"),
        ("--name X", "tokenize a.bas -o a.bin", "tokenize a.bas -o a.tzx"),
        ("--name X", "tokenize a.bas -o a.p", "tokenize a.bas -o a.p81"),
        ("--autostart 10", "tokenize a.bas -o a.bin", "tokenize a.bas -o a.p"),
        ("--block 1", "disasm code.bin", "disasm code.tap"),
        ("--real-tape", "run -m zx81 -s 0", "run a.p -s 0"),
        ("--lenient", "check a.toml", "check a.bas"),
        ("--notation zxtext2p", "check a.p", "check a.bas"),
        ("--set A=1", "check a.asm", "check a.bas"),
        ("--code A=a.bin", "check a.toml", "check a.bas"),
        ("--dialect pasmo", "check a.toml", "check a.asm"),
        ("--alocal", "check a.p", "check a.asm"),
        ("-I lib", "check a.bas", "check a.asm"),
        ("-D A", "check a.toml", "check a.asm"),
    ] {
        let said = |command: &str| sandbox.run(command).with_status(0).stderr;
        let warning = format!("warning: `{}` does nothing", option.split(' ').next().unwrap());
        assert!(said(&format!("{idle} {option}")).contains(&warning), "{idle} {option}");
        for quiet in [idle.to_owned(), format!("{obeyed} {option}")] {
            assert!(!said(&quiet).contains("does nothing"), "{quiet}");
        }
    }
}

#[test]
fn so_does_a_table_that_none_of_a_recipes_outputs_is_made_by() {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", " ret\n");
    for (table, idle, obeyed) in
        [("turbo", "dck", "tzx"), ("cartridge", "szx", "dck"), ("snapshot", "tap", "z80")]
    {
        let said = |output: &str, option: &str| {
            let rest = format!("outputs = ['{output}']\nfile = [{{ code = 'a.asm' }}]\n[{table}]");
            sandbox.write("a.toml", format!("machine = 'ts2068'\n{rest}\n"));
            sandbox.run(&format!("build {option}")).with_status(0).stderr
        };
        assert!(said(idle, "").contains(&format!("warning: `[{table}]` does nothing")), "{table}");
        assert_eq!(said(obeyed, "") + &said(idle, &format!("-o b.{obeyed}")), "");
    }
}
