//! Labels, constants, includes and the other things that a large program needs.

use crate::{brief, build, build_with, bytes, listed, messages};
use zxforge_basic::{Options, Value, declared_machine, first_rem_address, program_address};
use zxforge_model::Model::{Zx48, Zx80, Zx81};
use zxforge_source::MemoryFiles;

#[track_caller]
fn expands(source: &str, expected: &str) {
    assert_eq!(listed(Zx48, &bytes(Zx48, source)), expected);
}

#[test]
fn lines_are_numbered_as_in_zmakebas() {
    expands(
        "CLS\nCLS\n100 CLS\nCLS\n9000+5 CLS\nCLS",
        "10 CLS\n12 CLS\n100 CLS\n102 CLS\n9000 CLS\n9005 CLS\n",
    );
}

#[test]
fn a_label_is_the_number_of_the_next_line() {
    expands(
        "@sub: DATA @sub,@sub-2,@end\n@sub-2:\n\n50 @too: GO TO VAL \"@too\": REM @too\n@end:",
        "10 DATA 10,50,52\n50 GO TO VAL \"50\": REM @too\n",
    );
    expands("@a: PRINT \"\\@a me@home @ab\"", "10 PRINT \"\\@a me\\@home \\@ab\"\n");
}

#[test]
fn constants_are_worked_out_in_any_order() {
    expands(
        "@last = @first + 2*(size-1) // a comment\n@first = 0x100\n@size=INT (9/2)\n\
         POKE @last,@(size*-2): PRINT @(-size)^2;@(1/4);@(@end+1)\n@end: STOP",
        "#numbers zx48\n10 POKE 262,-8: PRINT (-4)^2;0.25;13\n12 STOP\n",
    );
    expands(
        "@red$ = \"\\{INK 2}\"\n@title$ = red$ + \"\"\"A\"\nPRINT @title$( TO 2);\"<@red$>\"",
        "10 PRINT \"\\{INK 2}\"\"A\"( TO 2);\"<\\{INK 2}>\"\n",
    );
}

#[test]
fn comments_indentation_and_continuation_cost_nothing() {
    let source = r#"
        # A comment \
        // and another
        FOR i = 1 TO 2: \  // why
            // é
            PRINT "//a\
 b" // not "stored"
        REM see http://a \\
    "#;
    expands(source, "10 FOR i=1 TO 2: PRINT \"//a b\"\n12 REM see http://a \\\\\n");
    expands("#include the following in a comment\n#!/bin/sh\n#machinery\nCLS", "10 CLS\n");
}

#[test]
fn includes_are_relative_to_the_file_that_names_them() {
    let files = MemoryFiles::default()
        .with("lib/a.bas", "#include \"b.bas\"\n@a: PRINT @b")
        .with("lib/b.bas", "@b = 7");
    let (program, sources) =
        build_with("GO TO @a\n#include \"lib/a.bas\"\nSTOP", &Options::new(Zx48), &files);
    assert_eq!(listed(Zx48, &program.bytes), "10 GO TO 12\n12 PRINT 7\n14 STOP\n");
    let line = &program.lines[1];
    assert_eq!((line.number, line.offset, &sources[line.span]), (12, 14, "@a: PRINT @b"));
    assert_eq!(program.names["b"], Value::Number(7.0));
    assert_eq!([program.line_number("@a"), program.line_number("3")], [Some(12), Some(3)]);
}

#[test]
fn includes_have_limits() {
    let first_error = |files: &MemoryFiles| {
        let (program, _) = build_with("#include \"0\"", &Options::new(Zx48), files);
        program.diagnostics[0].message.clone()
    };
    let chain = |length: usize, copies| {
        let include = |n: usize| format!("#include \"{}\"\n", n + 1).repeat(copies);
        let last = MemoryFiles::default().with(length.to_string(), "#".repeat(8000));
        (0..length).fold(last, |files, n| files.with(n.to_string(), include(n)))
    };
    assert_eq!(first_error(&MemoryFiles::default()), "cannot read `0`: there is no such file");
    assert_eq!(
        first_error(&MemoryFiles::default().with("0", "#include \"0\"")),
        "`0` includes itself"
    );
    assert_eq!(first_error(&chain(70, 1)), "includes are nested more than 64 deep");
    assert_eq!(first_error(&chain(60, 2)), "the source expands to more than 10000000 lines");
}

#[test]
fn code_goes_in_a_rem_and_its_symbols_in_the_lines() {
    for (model, address) in [(Zx80, 16427), (Zx81, 16514), (Zx48, 23760)] {
        let mut options = Options::new(model);
        options.symbols.insert("start".into(), address);
        options.blocks.insert("routine".into(), vec![0x3E, 0x22, 0xC9]);
        let (program, _) = build_with(
            "1 REM \\{CODE routine}\nPRINT USR (@start)",
            &options,
            &MemoryFiles::default(),
        );
        let offset = usize::from(first_rem_address(model) - program_address(model));
        assert_eq!(i64::from(first_rem_address(model)), address);
        assert_eq!(program.bytes[offset..offset + 3], [0x3E, 0x22, 0xC9]);
        assert!(listed(model, &program.bytes).contains(&format!("({address})")));
    }
}

#[test]
fn only_the_zx80_ends_a_line_at_a_halt() {
    let errors = |model| {
        let options =
            Options { blocks: [("a".into(), vec![0, 0x76])].into(), ..Options::new(model) };
        let (program, sources) = build_with("REM \\{CODE a}", &options, &MemoryFiles::default());
        brief(&program.diagnostics, &sources)
    };
    assert_eq!(errors(Zx80), ["1:5 byte 1 of `a` is 118, which would end the line on a ZX80"]);
    assert_eq!(errors(Zx81), [""; 0]);
}

#[test]
fn a_source_can_name_its_machine_and_its_start() {
    let source = "#machine zx81\n#autostart @go\nCLS\n@go: STOP";
    assert_eq!(declared_machine(source), Some(Zx81));
    assert_eq!(build(Zx81, source).0.autostart, Some(12));
    assert_eq!(
        messages(Zx48, source),
        ["1:1 the source is for the ZX81, but is being built for the 48K Spectrum"]
    );
}

#[test]
fn lenience_keeps_the_lines_of_add_ons() {
    let options = Options { lenient: true, ..Options::new(Zx48) };
    let (program, _) = build_with("10 cat 1: load *1;\"a\"", &options, &MemoryFiles::default());
    assert!(!program.has_errors() && program.diagnostics.len() == 1);
    assert_eq!(listed(Zx48, &program.bytes), "10 \\{UNCHECKED}CAT 1: LOAD *1;\"a\"\n");
}
