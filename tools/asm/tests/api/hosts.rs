//! What the host decides: the entry point, automatic locals, and where files are found.

use crate::{Run, assembler};
use zxforge_asm::Dialect;
use zxforge_source::MemoryFiles;

#[test]
fn the_entry_is_the_hosts_or_else_the_snapshots_or_else_the_one_after_end() {
    let run = |source: &str, entry: Option<&str>| {
        let assembler = assembler(|it| it.entry = entry.map(String::from));
        Run::with(
            format!("a0: nop\na1: nop\na2: nop\n{source}"),
            &MemoryFiles::default(),
            &assembler,
        )
    };
    let entry = |source, entry| run(source, entry).assembly.entry;
    assert_eq!(entry(" end a1", None), Some(1));
    assert_eq!(entry(" savesna \"a.sna\",a2\n end a1", None), Some(2));
    assert_eq!(entry(" savesna \"a.sna\",a2\n end a1", Some("a2+$10")), Some(18));
    assert_eq!(run("", Some("a3")).error(), "`a3` is not defined");
    assert_eq!(run("", Some("")).error(), "expected a value here");
    assert!(run("", Some("65536")).error().starts_with("an address must be"));
}

#[test]
fn automatic_locals_last_until_another_label_and_a_macro_has_its_own() {
    let source = "m macro\n jr _l\n_l:\n endm\nfirst: jr _l\n m\n_l: djnz _l\nsecond:\n_l: djnz _l";
    let run = |auto_locals| {
        let assembler =
            assembler(|it| (it.dialect, it.auto_locals) = (Some(Dialect::Pasmo), auto_locals));
        Run::with(source, &MemoryFiles::default(), &assembler)
    };
    assert_eq!(run(true).bytes(), [0x18, 2, 0x18, 0, 0x10, 0xFE, 0x10, 0xFE]);
    assert_eq!(run(false).error(), "`_l` is defined twice");
}

#[test]
fn a_file_whose_name_differs_only_in_case_is_read_with_a_warning() {
    let files =
        MemoryFiles::default().with("Lib/Font.asm", " db 1").with("B.bin", [2]).with("b.bin", [3]);
    let run = Run::with(" include \"lib\\font.ASM\"\n incbin b.bin", &files, &assembler(|_| {}));
    let [warning] = &run.assembly.diagnostics[..] else { panic!("{}", run.said()) };
    assert!(!warning.is_error() && warning.message.contains("Font.asm` is read"), "{}", run.said());
    assert_eq!(run.assembly.bytes, [1, 3]);
}

#[test]
fn each_dialect_searches_in_its_own_order() {
    let files = MemoryFiles::default()
        .with("sub/outer", " incbin \"x\"\n incbin <x>\n incbin \"y\"")
        .with("sub/x", [1])
        .with("one/x", [2])
        .with("two/x", [3])
        .with("one/y", [4])
        .with("two/y", [5]);
    let expected = [
        (Dialect::Zxforge, [1, 1, 4]),
        (Dialect::Pasmo, [2, 2, 4]),
        (Dialect::Sjasmplus, [1, 3, 5]),
    ];
    for (dialect, bytes) in expected {
        let folders = vec!["one".into(), "two".into()];
        let assembler = assembler(|it| (it.dialect, it.include_folders) = (Some(dialect), folders));
        assert_eq!(Run::with(" include sub/outer", &files, &assembler).bytes(), bytes, "{dialect}");
    }
}

#[test]
fn a_namesake_that_pasmo_would_have_read_is_named() {
    let files = MemoryFiles::default().with("src/x", [1]).with("x", [2]);
    let mut sources = zxforge_source::Sources::default();
    let file = sources.add("src/a.asm", " incbin x");
    let assembly =
        assembler(|it| it.dialect = Some(Dialect::Pasmo)).assemble(file, &mut sources, &files);
    assert_eq!(assembly.bytes, [1]);
    assert!(assembly.diagnostics[0].message.contains("not the other `x`"));
}
