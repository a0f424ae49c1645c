//! Sources that are damaged, very deep or very large: each gets an answer, and soon.

use crate::{Run, assembler, fixtures, seeded};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::fmt::Write;
use zxforge_asm::{Assembler, Dialect};
use zxforge_source::MemoryFiles;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, index| {
        writeln!(text, "{}", line(index)).unwrap();
        text
    })
}

#[test]
fn a_chain_of_constants_can_be_any_length() {
    for (scope, binder) in [("", "equ"), (" module m", "equ"), ("", "=")] {
        let chain = lines(50_000, |n| format!("k{n} {binder} k{}+1", n + 1));
        assert_eq!(
            Run::of(format!("{scope}\n dw k0\n{chain}k50000 equ 7")).bytes(),
            50_007_u16.to_le_bytes()
        );
    }
}

#[test]
fn and_so_can_a_cycle() {
    let run = Run::of(lines(50_000, |n| format!("k{n} equ k{}", (n + 1) % 50_000)));
    assert!(run.error().ends_with("k8 -> k9 -> … -> k0"), "{}", run.error());
}

#[test]
fn sizes_that_each_wait_for_the_next_settle() {
    let sizes = lines(100, |n| format!("from{n}: ds to{0}-from{0}\nto{n}:", n + 1));
    assert_eq!(Run::of(sizes + "from100: nop\nto100:").bytes().len(), 101);
}

#[test]
fn brackets_nest_256_deep() {
    let nested = |depth| Run::of(format!(" db {}1{}", "-(".repeat(depth), ")".repeat(depth)));
    assert_eq!(nested(256).bytes(), [1]);
    assert_eq!(nested(257).error(), "brackets are nested more than 256 deep");
    for prefix in ["-", "1 ? 1 : ", "{", "tstates(", "low "] {
        assert!(Run::of(format!(" db {}1", prefix.repeat(100_000))).error().contains("256 deep"));
    }
}

#[test]
fn macros_and_includes_nest_64_deep() {
    let nested =
        |depth| Run::of(format!("m macro n\n if n>1\n m n-1\n endif\n endm\n m {depth}\n nop"));
    assert_eq!(nested(64).bytes(), [0]);
    assert!(nested(65).error().contains("more than 64 deep"));
    let files = MemoryFiles::default().with("b", " include b\n include b");
    assert!(
        Run::with(" include b", &files, &Assembler::default())
            .error()
            .contains("more than 64 deep")
    );
}

#[test]
fn what_expands_without_end_is_refused() {
    assert!(Run::of(" rept 10000001\n endr").error().contains("10 million lines"));
    assert!(Run::of(" while 1\n endw").error().contains("10 million lines"));
    let doubling = lines(40, |n| format!(" define d{n} d{0}+d{0}", n + 1));
    assert!(Run::of(doubling + " db d0").error().contains("far more than any program"));
    assert!(
        Run::of("m macro n\n m n+n\n endm\n m 1").error().contains("far more than any program")
    );
    assert!(
        Run::of(" rept 1000\n org 0\n ds 65536\n endr")
            .said()
            .contains("far more than any program")
    );
}

#[test]
fn names_parameters_and_statements_have_limits() {
    assert!(Run::of("x".repeat(1001)).error().contains("1000 characters"));
    let parameters = lines(257, |n| format!(",p{n}")).replace('\n', "");
    assert!(Run::of(format!(" macro m{parameters}\n endm")).error().contains("256 parameters"));
    assert!(Run::of(format!(" db 0{}", "+0".repeat(300_000))).error().contains("far more"));
}

/// A fixture with a few stretches replaced by marks, or by words from any fixture.
fn damaged_source() -> impl Strategy<Value = String> {
    const MARKS: &str =
        "\n| |:|::|,|(|)|{|}|[|<|>|\"|'|\\|$|$$|#|##|!|?|.|..|-|@|_|é|65536|$7FFFFFFFFFFFFFFF";
    let cases: Vec<_> = fixtures::cases().into_iter().map(|(_, case)| case).collect();
    let words: Vec<_> =
        cases.iter().flat_map(|case| case.split_whitespace()).map(String::from).collect();
    let marks: Vec<_> = MARKS.split('|').map(String::from).collect();
    let edit = (any::<Index>(), 0..4_usize, prop_oneof![select(marks), select(words)]);
    (select(cases), vec(edit, 0..4)).prop_map(|(case, edits)| {
        let mut text = format!(";{case}");
        for (at, length, piece) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), &piece);
        }
        // A loop that has lost its end is refused too, but only after a second's work.
        text.replace("while", "if")
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_sources_never_panic_and_patching_changes_nothing(
        text in damaged_source(),
        dialect in option::of(select(&Dialect::ALL[..])),
    ) {
        let assembler = assembler(|it| {
            (it.dialect, it.listing, it.references) = (dialect, true, true);
        });
        // Asking for a time makes sure of a second pass, in place of patches.
        let [patched, repeated] = ["1", "tstates(0,0) == 0"].map(|condition| {
            let source = format!(" assert {condition}\n{text}");
            let run = Run::with(source, &MemoryFiles::default(), &assembler);
            assert!(run.assembly.listing(&run.sources).contains("assert"));
            let good = (!run.assembly.failed())
                .then(|| (run.assembly.raw().to_vec(), run.assembly.sld(&run.sources)));
            (run.said(), good)
        });
        prop_assert_eq!(patched, repeated);
    }
}
