//! Each pass, from text to text.

use crate::analysis::Analysis;
use crate::ir::{Node, Program};
use crate::pipeline::understand;
use crate::target::Target;
use crate::{Compiled, Options, compile};
use std::collections::HashMap;
use std::sync::Arc;
use zxforge_basic::syntax::Tree;
use zxforge_basic::tokenize;
use zxforge_model::{Computer, Model};
use zxforge_source::{MemoryFiles, Sources};

fn tree(source: &str) -> Arc<Tree> {
    let mut sources = Sources::default();
    let file = sources.add("test.bas", source);
    let options = zxforge_basic::Options::new(Model::Zx48);
    let program = tokenize(file, &mut sources, &MemoryFiles::default(), &options);
    assert!(!program.has_errors(), "{:?}", program.diagnostics);
    program.tree()
}

fn understood(source: &str) -> (Program, Analysis) {
    let target = Target::new(Computer::Zx48, None).unwrap();
    understand(&tree(source), &Options::default(), &target, &[], &HashMap::new())
}

fn lowered(source: &str) -> String {
    understood(source).0.print(|_| true, &|_| String::new())
}

/// The steps that can run, with the range of each variable that is read. `?` is one to be fetched.
fn analysed(source: &str) -> String {
    let (program, analysis) = understood(source);
    let note = |node| match (&program[node], analysis.note(node)) {
        (Node::Variable(_) | Node::Element { .. }, Some(note)) if note.is_unsure => "?".into(),
        (Node::Variable(_) | Node::Element { .. }, Some(note)) => format!("[{}]", note.range),
        _ => String::new(),
    };
    program.print(|step| analysis.is_reached(step), &note)
}

fn compiled(source: &str) -> Compiled {
    compile(&tree(source), &Options::default()).unwrap()
}

/// The instructions of a line's first statement.
fn code(source: &str, line: u16) -> String {
    let source = compiled(source).source;
    let after = source.lines().skip_while(|it| *it != format!("line_{line}:")).skip(1);
    after.take_while(|it| it.starts_with([' ', '.'])).map(str::trim).collect::<Vec<_>>().join(" / ")
}

#[test]
fn constants_that_are_spelt_out_are_folded() {
    assert_eq!(
        lowered(r#"10 LET a=NOT PI: LET b=VAL "3e4"+SGN PI: LET c=CODE "A"-INT PI: LET d=-.5"#),
        "10 a = 0\n10:2 b = (30000 + 1)\n10:3 c = (65 - 3)\n10:4 d = -0.5\n"
    );
}

#[test]
fn idioms_are_found_either_way_round() {
    assert_eq!(
        lowered(
            "10 LET r=a-b*INT (a/b)\n20 LET r=a-INT (a/8)*8\n30 LET r=a-b*INT (a/c)\n\
             40 LET r=INT (1+6*RND)\n50 LET r=INT (a/2)<>a/2"
        ),
        "10 r = modulo(a, b)\n20 r = modulo(a, 8)\n30 r = (a - (b * quotient(a, c)))\n\
         40 r = dice(6, 1)\n50 r = leaves remainder(a, 2)\n"
    );
}

#[test]
fn a_name_with_two_shapes_is_left_to_the_rom() {
    assert_eq!(
        lowered("10 DIM a(2): DIM a(2,2)\n20 LET a(1)=1: LET b=a(1)+1"),
        "10 rom\n10:2 rom\n20 rom\n20:2 b = rom\n"
    );
}

#[test]
fn str_is_left_to_the_rom_only_where_a_fraction_would_upset_it() {
    assert_eq!(
        lowered(
            "10 LET x=RND: LET n=INT x\n20 LET a$=STR$ x+\"!\"\n30 LET a$=a$+STR$ n\n40 LET a$=a$+STR$ x"
        ),
        "10 x = random\n10:2 n = floor(x)\n20 a$ = join(str(x), \"!\")\n30 a$ = join(a$, str(n))\n40 a$ = rom\n"
    );
}

#[test]
fn a_test_and_a_subscript_bound_a_variable() {
    assert_eq!(
        analysed("10 DIM a(9): LET k=PEEK 0\n20 IF k>4 THEN LET a(k+1)=k\n30 LET j=k"),
        "10 rom\n10:2 k = peek(0)\n20 unless greater(k[0 to 255], 4) to 30\n\
         20:2 a((k[5 to 255] + 1)) = k[5 to 8]\n30 j = k[0 to 8]\n"
    );
}

#[test]
fn either_of_two_tests_bounds_a_variable_or_cannot_pass() {
    assert_eq!(
        analysed(
            "10 LET k=PEEK 0\n20 IF k=3 OR k=7 THEN LET j=k: IF k=1 OR k>8 THEN POKE k,0\n30 STOP"
        ),
        "10 k = peek(0)\n20 unless or(equal(k[0 to 255], 3), equal(k[0 to 255], 7)) to 30\n\
         20:2 j = k[3 to 7]\n20:3 unless or(equal(k[3 to 7], 1), greater(k[3 to 7], 8)) to 30\n30 stop\n"
    );
}

#[test]
fn a_subroutine_leaves_each_caller_what_it_does_not_set() {
    assert_eq!(
        analysed(
            "10 GO SUB 50: LET a=1: GO SUB 50: LET c=a+b: STOP\n40 LET dead=1\n50 LET b=7: RETURN"
        ),
        "10 go sub(50)\n10:2 a = 1\n10:3 go sub(50)\n10:4 c = (a[1] + b[7])\n10:5 stop\n\
         50 b = 7\n50:2 return\n"
    );
}

#[test]
fn a_variable_that_one_path_misses_is_fetched_once() {
    assert_eq!(
        analysed("10 IF RND THEN LET a=1\n20 LET b=a: LET c=a"),
        "10 unless random to 20\n10:2 a = 1\n20 b = a?\n20:2 c = a[any]\n"
    );
}

#[test]
fn a_safe_subscript_is_not_checked_and_marks_no_place() {
    let source = "10 DIM a(9): FOR i=1 TO 9\n20 LET a(i)=i\n30 NEXT i";
    assert_eq!(
        code(source, 20),
        "ld a,(var_i+2) / ld l,a / add a,a / add a,a / add a,l / add a,2 / \
         ld hl,(array_a) / add a,l / ld l,a / adc a,h / sub l / ld h,a / \
         ex de,hl / ld a,(var_i+2) / ld (de),a"
    );
    assert_eq!(code(source, 30), "ld a,(var_i+2) / inc a / ld (var_i+2),a / cp 10 / jp c,line_20");
}

#[test]
fn an_element_is_found_from_its_neighbour() {
    let source = "10 DIM a(20,30): LET a(9,5)=1: FOR y=2 TO 20\n20 LET a(y-1,3)=a(y,5)\n30 NEXT y";
    let code = code(source, 20);
    assert_eq!(
        code.split_once("ld (element_address_1),hl / ").unwrap().1,
        "ex de,hl / ld hl,(element_address_1) / ld bc,160 / add hl,bc / ld a,(hl) / ld (de),a"
    );
}

#[test]
fn the_explanation_blames_the_first_cause() {
    let source = "10 INPUT n: DIM a(5): LET s=0: LET h=n/2\n20 FOR i=1 TO 5: LET a(i)=i*i: NEXT i\n\
                  30 LET s=s+1: LET t=h+q: FOR j=1 TO 9: NEXT j: GO TO 30";
    assert_eq!(
        compiled(source).explanation,
        "\
Integers:
  a()  0 to 25
  i    1 to 6
  j    1 to 10
Numbers of any kind:
  h  line 10:4 gives it a quotient, with no INT
  n  the ROM sets it at line 10
  q  line 30:2 may read it before the program has set it
  s  it is whole, but nothing keeps it within 65535 at line 30
  t  line 30:2 works it out from `h`
Left to the ROM, at its own speed:
  10, 10:2
Empty loops, which keep their time:
  30:4
"
    );
}

#[test]
fn a_value_from_outside_must_be_one_that_the_code_allows_for() {
    let compiled = compiled("10 LET a=INT (RND*4): LET b=RND\n20 PRINT a;b");
    let site = compiled.sites.iter().position(|it| it.line == 20).unwrap();
    let admits = |name, value| compiled.admits(site, name, false, value);
    assert!(admits("a", 3.0) && admits("b", -1e9));
    assert!(!admits("a", 4.0) && !admits("a", 0.5));
}
