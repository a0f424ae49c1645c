//! Where names are defined and used.

use crate::{Run, assembler, fixtures};
use zxforge_asm::{Dialect, Name, NameKind};
use zxforge_source::MemoryFiles;

fn indexed(text: &str, dialect: Option<Dialect>) -> Run {
    let assembler = assembler(|it| (it.dialect, it.references) = (dialect, true));
    Run::with(text, &MemoryFiles::default(), &assembler)
}

/// The text, with `new` written over every span of the name.
fn renamed(text: &str, name: &Name, new: &str) -> String {
    let mut spans = [&name.definitions[..], &name.uses].concat();
    spans.sort_unstable();
    spans.dedup();
    let mut text = text.to_owned();
    spans.iter().rev().for_each(|span| text.replace_range(span.range(), new));
    text
}

/// `marked` has `«` and `»` round every place of one name, and round nothing else.
#[track_caller]
fn assert_places(dialect: Dialect, kind: NameKind, marked: &str) {
    let text = marked.replace(['«', '»'], "");
    let run = indexed(&text, Some(dialect));
    assert_eq!(run.said(), "");
    let (before, rest) = marked.split_once('«').unwrap();
    let own = rest.split_once('»').unwrap().0;
    let file = run.sources.iter().next().unwrap().0;
    let name = run.assembly.name_at(file, before.len() as u32).expect("a name is there");
    assert_eq!(renamed(&text, name, &format!("«{own}»")), marked);
    assert_eq!((name.kind, name.is_composed), (kind, false));
}

#[test]
fn a_label_is_found_before_and_after_and_in_text_that_is_not_assembled() {
    let source = " jp «go»\n«go»: dw «go»+1,«go».x\n.x: if 0\n call «go»\n endif\n\
                  idle macro\n dw «go»\n endm\nother macro go\n dw go\n endm\n ifdef «go»\n endif";
    assert_places(Dialect::Zxforge, NameKind::Label, source);
}

#[test]
fn a_local_label_is_apart_from_its_namesakes() {
    let source =
        "one:\n.«x»: jr .«x»\n if 0\n jr .«x»\nnew: jr .x\n endif\ntwo:\n.x: dw .x,one.«x»";
    assert_places(Dialect::Zxforge, NameKind::Label, source);
    let source = " proc\n local «x»\n«x»: jr «x»\n endp\nx: jr x";
    assert_places(Dialect::Pasmo, NameKind::Label, source);
    assert_places(Dialect::Zxforge, NameKind::Label, " jr «1»f\n«1»: jr «1»b\n1: jr 1b");
}

#[test]
fn each_part_of_a_full_name_is_a_use_of_its_own() {
    let source = |[module, label, local]: [&str; 3]| {
        format!(
            " module {module}\n{label}:\n.{local}: dw {label}.{local}\n endmodule\n\
             gfx: dw gfx,{module}.{label}.{local},@{module}.{label}\nfill: dw fill"
        )
    };
    assert_places(Dialect::Zxforge, NameKind::Module, &source(["«gfx»", "fill", "row"]));
    assert_places(Dialect::Zxforge, NameKind::Label, &source(["gfx", "«fill»", "row"]));
    assert_places(Dialect::Zxforge, NameKind::Label, &source(["gfx", "fill", "«row»"]));
}

#[test]
fn a_field_is_the_same_in_every_instance() {
    let source = |[vec, x, place]: [&str; 3]| {
        format!(
            " struct {vec}\n{x} db 0\n ends\n struct ship\n{place} {vec}\n ends\n\
             scout: ship\n dw {vec},{vec}.{x},ship.{place}.{x},scout.{place}.{x}\nx: dw x"
        )
    };
    assert_places(Dialect::Zxforge, NameKind::Structure, &source(["«vec»", "x", "at"]));
    assert_places(Dialect::Zxforge, NameKind::Field, &source(["vec", "«x»", "at"]));
    assert_places(Dialect::Zxforge, NameKind::Field, &source(["vec", "x", "«at»"]));
}

#[test]
fn macros_have_parameters_and_labels_of_their_own() {
    let source = |[wait, n, again, size]: [&str; 4]| {
        format!(
            "{wait} macro {n}\n ld b,{n}\n.{again}: djnz .{again}\n endm\n\
             {size} equ 2\nn: {wait} {size}\n {wait} n"
        )
    };
    assert_places(Dialect::Zxforge, NameKind::Macro, &source(["«wait»", "n", "x", "k"]));
    assert_places(Dialect::Zxforge, NameKind::Parameter, &source(["wait", "«n»", "x", "k"]));
    assert_places(Dialect::Zxforge, NameKind::Label, &source(["wait", "n", "«x»", "k"]));
    assert_places(Dialect::Zxforge, NameKind::Constant, &source(["wait", "n", "x", "«k»"]));
    let subword = " macro m «n»\nrow_«n»: db «n»\n endm\n m 1";
    assert_places(Dialect::Sjasmplus, NameKind::Parameter, subword);
}

#[test]
fn defines_and_what_their_texts_name_are_found() {
    let source = "#define «GO» call start\nstart: «GO»\n#ifdef «GO»\n#endif";
    assert_places(Dialect::Tasm, NameKind::Define, source);
    assert_places(Dialect::Tasm, NameKind::Label, "#define GO call «start»\n«start»: GO\n GO");
    assert_places(Dialect::Zxforge, NameKind::Variable, "«n» = 1\n«n» = «n»+1\n db «n»");
}

#[test]
fn a_name_that_is_put_together_says_so() {
    let run = indexed("m macro n\n dw row##n\n endm\nrow1: m 1", None);
    let row = run.assembly.names.iter().find(|name| name.full == "row1").unwrap();
    assert!(row.is_composed);
}

#[test]
fn a_source_with_errors_has_its_names_and_nothing_is_kept_unasked() {
    let source = "go: bogus\n jp go\n jp lost";
    let [go] = &indexed(source, None).assembly.names[..] else { panic!("only `go` is defined") };
    assert_eq!((go.definitions.len(), go.uses.len()), (1, 1));
    assert_eq!(Run::of(source).assembly.names, []);
}

#[test]
fn renaming_any_name_in_any_fixture_leaves_the_bytes() {
    let mut tried = 0;
    for (_, case) in fixtures::cases() {
        let (text, dialect) = (format!(";{case}"), fixtures::dialect_of(&case));
        let Run { assembly, sources } = indexed(&text, dialect);
        if !assembly.diagnostics.is_empty() || sources.iter().count() > 1 {
            continue;
        }
        for name in assembly.names.iter().filter(|name| !name.is_composed) {
            let own = &sources[name.definitions[0]];
            if own.parse::<u32>().is_err() {
                let changed = renamed(&text, name, &format!("{own}Renamed"));
                let run = indexed(&changed, dialect);
                assert_eq!(
                    (run.said(), run.assembly.raw()),
                    (String::new(), assembly.raw()),
                    "{changed}"
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 50, "{tried}");
}
