//! Damage to good input. Nothing may panic, a tree must lose nothing, and a listing must rebuild.

use crate::tree::analysed;
use crate::{bytes, listed};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use zxforge_basic::syntax::{Token, Tree};
use zxforge_basic::{
    ImportOptions, Surroundings, import, read_variables, spectrum_model, warnings,
};
use zxforge_model::Model;

const SINCLAIR: &str = "10 REM A\n20 DIM A(9)\n30 FOR I=1 TO 9\n40 IF A(I)>2 AND NOT B THEN GO SUB 70\n\
    50 NEXT I\n60 INPUT A$\n70 PRINT \"A B\";CHR$(I),A$\n80 LET TOTAL=USR(16514)\n90 RETURN\n";
const SPECTRUM: &str = "100 DEF FN a(x,y$)=x*1.5e-3: LET my pi=BIN 101: CLEAR 59999: LOAD \"\" CODE 60000\n\
    110 PRINT INK 2;\"\\{AT 1,2}\\a\"\"\";a$(1 TO ): GO TO 100+10*a\n\
    @c = (1+2)*3 // note\n@s$ = \"a\"\n@go: POKE @c,@(c+1): \\\n  PRINT @s$;\"@go\"\n";

fn sample(model: Model) -> String {
    format!(
        "{SINCLAIR}{}",
        if matches!(model, Model::Zx48 | Model::Ts2068) { SPECTRUM } else { "" }
    )
}

/// Takes out a few bytes, and puts in some others.
#[derive(Clone, Debug)]
struct Edit {
    at: Index,
    removed: usize,
    /// The place and the length of a part of the original.
    copied: (Index, usize),
    added: Option<u8>,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let parts = (any::<Index>(), 0..4_usize, (any::<Index>(), 0..6_usize), any::<Option<u8>>());
    vec(parts.prop_map(|(at, removed, copied, added)| Edit { at, removed, copied, added }), 1..8)
}

fn edited(original: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for Edit { at, removed, copied: (from, length), added } in edits {
        let at = at.index(bytes.len());
        let copied = original[from.index(original.len())..].iter().take(*length);
        bytes.splice(at..bytes.len().min(at + removed), copied.copied().chain(*added));
    }
    bytes
}

fn models() -> impl Strategy<Value = Model> {
    select(&Model::ALL[..])
}

/// Visits every part of a tree, and gives all that does not depend on a source.
fn outline(tree: &Tree) -> Vec<String> {
    let tokens = tree.tokens();
    assert_eq!(tokens.iter().flat_map(Token::bytes).copied().collect::<Vec<_>>(), tree.bytes());
    warnings(tree, &Surroundings::default());
    let statements = tree.statements().map(|statement| {
        let (own, line) = (statement.range(), statement.line().range());
        assert!(line.start <= own.start && own.end <= line.end);
        let parts = statement.expressions().map(|part| {
            assert!(own.start <= part.range().start && part.range().end <= own.end);
            assert_eq!(part.span().is_some(), statement.line().span().is_some());
            (part.range(), part.constant())
        });
        format!("{statement:?} {own:?} {:?}", parts.collect::<Vec<_>>())
    });
    statements.collect()
}

fn survives(model: Model, program: &[u8]) {
    let tree = Tree::from_bytes(model, program);
    assert_eq!(tree.bytes(), program);
    outline(&tree);
    listed(model, program);
    spectrum_model(program);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(1000, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_programs_have_trees_and_listings(model in models(), edits in edits()) {
        survives(model, &edited(&bytes(model, &sample(model)), &edits));
    }

    #[test]
    fn noise_has_a_tree_and_a_listing(model in models(), noise in vec(any::<u8>(), 0..200)) {
        survives(model, &noise);
        prop_assert!(read_variables(model, &noise).damage.is_none_or(|offset| offset < noise.len()));
    }

    #[test]
    fn damaged_sources_get_errors_or_the_tree_of_their_bytes(model in models(), edits in edits()) {
        let text = String::from_utf8_lossy(&edited(sample(model).as_bytes(), &edits)).into_owned();
        let (analysis, sources) = analysed(model, &text);
        for diagnostic in analysis.diagnostics() {
            prop_assert!(diagnostic.render(&sources, false).contains("main.bas:"), "{text}");
        }
        outline(&analysis.tree);
        // The good lines, which are all that a program has.
        let (good, _) = analysed(model, &format!("#machine {}\n{}", model.id(), listed(model, &analysis.program.bytes)));
        let of_bytes = outline(&Tree::from_bytes(model, &analysis.program.bytes));
        prop_assert_eq!(&outline(&good.tree), &of_bytes);
        if !analysis.program.has_errors() {
            prop_assert_eq!(outline(&analysis.tree), of_bytes);
        }
        prop_assert!(import(&text, ImportOptions::default()).is_ok(), "{text}");
    }
}

#[test]
fn every_prefix_of_a_source_has_a_tree() {
    for model in Model::ALL {
        let text = sample(model);
        for end in 0..=text.len() {
            let tree = analysed(model, &text[..end]).0.tree;
            assert!(outline(&tree).len() >= tree.lines().len());
        }
    }
}
