//! Where names and line numbers are defined and used.

use crate::tree::analysed;
use zxforge_basic::syntax::Symbol;
use zxforge_model::Model::Zx48;

const PROGRAM: &str = "#autostart @go
@size = 2*@half
@half = 4
10 DEF FN a(a)=a+b+a(1)
20 @go: DIM a(@size): LET a(1)=FN a(2): LET My B=1: INPUT b
30 FOR i=1 TO myb: NEXT i: LET a$=\"\": LET a$(1)=\"x\"
40 GO TO @go: RESTORE 25: GO SUB VAL \"10\": GO TO b*10: PRNT @half;a$";

#[test]
fn each_symbol_has_its_occurrences() {
    let (analysis, sources) = analysed(Zx48, PROGRAM);
    let index = analysis.tree.index();
    let parameter = Symbol::Parameter { statement: 0, name: "a".into() };
    for (symbol, expected) in [
        (Symbol::Label("go".into()), "Uses 1:go, Defines 5:go, Uses 7:go"),
        (Symbol::Constant("half".into()), "Uses 2:half, Defines 3:half, Uses 7:half"),
        (Symbol::Line(10), "Defines 4:10, Uses 7:VAL \"10\""),
        (Symbol::Line(20), "Defines 5:20, Uses 1:@go, Uses 7:@go"),
        (Symbol::Line(30), "Defines 6:30, Uses 7:25"),
        (Symbol::Function("a".into()), "Defines 4:a, Uses 5:a"),
        (parameter, "Defines 4:a, Uses 4:a"),
        (Symbol::Array("a".into()), "Uses 4:a, Defines 5:a, Changes 5:a"),
        (Symbol::Variable("a".into()), ""),
        (Symbol::Variable("a$".into()), "Defines 6:a$, Changes 6:a$, Mentions 7:a$"),
        (Symbol::Variable("b".into()), "Uses 4:b, Defines 5:b, Uses 7:b"),
        (Symbol::Variable("i".into()), "Defines 6:i, Changes 6:i"),
        (Symbol::Variable("myb".into()), "Defines 5:My B, Uses 6:myb"),
    ] {
        let found = index.occurrences(&symbol).iter().map(|occurrence| {
            let span = occurrence.span.unwrap();
            let row = sources[span.file].line_number(span.start);
            format!("{:?} {row}:{}", occurrence.role, &sources[span])
        });
        assert_eq!(found.collect::<Vec<_>>().join(", "), expected, "{symbol:?}");
    }
}

#[test]
fn a_place_has_its_symbol() {
    let (analysis, sources) = analysed(Zx48, PROGRAM);
    let (index, (file, _)) = (analysis.tree.index(), sources.iter().next().unwrap());
    let at = |text| index.symbol_at(file, PROGRAM.rfind(text).unwrap() as u32).cloned();
    assert_eq!(at("go: RESTORE"), Some(Symbol::Label("go".into())));
    assert_eq!(at("25"), Some(Symbol::Line(30)));
    assert_eq!(at(": NEXT"), Some(Symbol::Variable("myb".into())));
    assert_eq!(at("EXT"), None);
}
