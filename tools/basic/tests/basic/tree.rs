//! The syntax tree: its shape, its places, and what it makes of mistakes.

use crate::{brief, bytes, unhex};
use zxforge_basic::syntax::{
    AnnotationKind, Expression, ExpressionKind, Statement, StatementKind, Subscript, Tree, Type,
};
use zxforge_basic::{Analysis, Options, Surroundings, analyse, analyse_stored};
use zxforge_model::Model::{self, Ts2068, Zx48, Zx80, Zx81};
use zxforge_source::{MemoryFiles, Sources};

pub fn analysed(model: Model, text: &str) -> (Analysis, Sources) {
    let mut sources = Sources::default();
    let file = sources.add("main.bas", text);
    let files = MemoryFiles::default().with("lib.bas", "@sub: RETURN // included");
    (analyse(file, &mut sources, &files, &Options::new(model), &Surroundings::default()), sources)
}

/// An expression with brackets round every operation.
fn grouped(expression: Expression) -> String {
    let all = |parts: Vec<Expression>| parts.into_iter().map(grouped).collect::<Vec<_>>().join(" ");
    let subscript = |subscript| match subscript {
        Subscript::Index(index) => grouped(index),
        Subscript::Range { first, last } => {
            [first, last].map(|end| end.map(grouped).unwrap_or_default()).join("..")
        }
        other => panic!("{other:?}"),
    };
    match expression.kind() {
        ExpressionKind::Number(number) => number.value.to_string(),
        ExpressionKind::Text(codes) => format!("{codes:?}"),
        ExpressionKind::Variable { name, subscripts } if subscripts.is_empty() => name.text(),
        ExpressionKind::Variable { name, subscripts } => {
            let subscripts: Vec<_> = subscripts.into_iter().map(subscript).collect();
            format!("{}[{}]", name.text(), subscripts.join(" "))
        }
        ExpressionKind::Slice { text, subscript: it } => {
            format!("{}[{}]", grouped(text), subscript(it))
        }
        ExpressionKind::Brackets(inner) => grouped(inner),
        ExpressionKind::Negate(operand) => format!("(-{})", grouped(operand)),
        ExpressionKind::Function { keyword, arguments } => {
            format!("{keyword:?}({})", all(arguments))
        }
        ExpressionKind::Call { name, arguments } => {
            format!("FN {}({})", name.text(), all(arguments))
        }
        ExpressionKind::Binary { operator, left, right } => {
            format!("({} {operator:?} {})", grouped(left), grouped(right))
        }
        other => panic!("{other:?}"),
    }
}

/// A statement's kind, with each operand as its source.
fn shown(tree: &Tree, statement: Statement) -> String {
    let mut shown = format!("{:?}", statement.kind());
    let mut expressions: Vec<_> = statement.expressions().collect();
    expressions.sort_by_key(|it| std::cmp::Reverse(format!("{it:?}").len()));
    for expression in expressions {
        shown = shown
            .replace(&format!("{expression:?}"), tree.text(expression.span().unwrap()).unwrap());
    }
    shown
}

#[test]
fn expressions_are_grouped_by_the_roms_priorities() {
    for (model, text, expected, gives) in [
        (Zx48, "-a^2*b+c", "(((-(a Power 2)) Multiply b) Add c)", Type::Number),
        (Zx48, "NOT a=b AND c OR +d", "((Not((a Equal b)) And c) Or d)", Type::Number),
        (Zx48, "INT a^2-INT -a^2", "((Int(a) Power 2) Subtract Int((-(a Power 2))))", Type::Number),
        (Zx48, "a$(1,2 TO )( TO 3)()+\"\"\"\"(1)", "(a$[1 2..][..3][..] Add [34][1])", Type::Text),
        (Zx48, "INKEY$ #1<SCREEN$ (1,2)", "(Inkey(1) Less ScreenText(1 2))", Type::Number),
        (Zx48, "FN a$(BIN 11,my x) AND RND", "(FN a$(3 myx) And Rnd())", Type::Text),
        (Zx48, "9\\{NUMBER 77}+@(-2)^2", "(77 Add ((-2) Power 2))", Type::Number),
        (Zx81, "A/B*C**2", "((A Divide B) Multiply (C Power 2))", Type::Number),
        (Zx80, "A/B*RND(2)", "(A Divide (B Multiply Rnd(2)))", Type::Number),
        (Zx80, "TL$(CHR$(A(1)))", "Tail(Chr(A[1]))", Type::Text),
    ] {
        let program = format!("1 PRINT {text}");
        let from_bytes = Tree::from_bytes(model, &bytes(model, &program));
        for tree in [&from_bytes, &analysed(model, &program).0.tree] {
            let whole = tree.statements().next().unwrap().expressions().last().unwrap();
            assert_eq!((&*grouped(whole), whole.gives()), (expected, gives), "{text}");
        }
    }
}

#[test]
fn statements_have_their_operands() {
    for (model, text, expected) in [
        (Zx48, "LET a$(2)=b$", "Let { target: a$(2), value: b$ }"),
        (Zx48, "FOR i=1 TO n STEP -2", "For { counter: i, first: 1, limit: n, step: Some(-2) }"),
        (Zx48, "DIM a$(2,n)", "Dim { array: a$, sizes: [2, n] }"),
        (Zx48, "DEF FN f(x,y$)=x+1", "DefFn { name: f, parameters: [x, y$], body: x+1 }"),
        (Zx48, "READ a,b$(1)", "Read([a, b$(1)])"),
        (Zx48, "LLIST #3;10", "List { printer: true, stream: Some(3), line: Some(10) }"),
        (
            Zx48,
            "PRINT #0;AT 1,2'TAB 3,a",
            "Print { printer: false, items: [Stream(0), Separator(';'), At { row: 1, column: 2 }, \
             Separator('\\''), Tab(3), Separator(','), Value(a)] }",
        ),
        (
            Zx48,
            "INPUT (a);b,LINE c$",
            "Input([Group([Value(a)]), Separator(';'), Target(b), Separator(','), Line(c$)])",
        ),
        (
            Zx48,
            "DRAW INK 2;x,y,PI",
            "Draw { colours: [Colour { keyword: Ink, value: 2 }], x: x, y: y, angle: Some(PI) }",
        ),
        (
            Zx48,
            "LOAD n$ CODE 1",
            "Tape { command: Load, name: Some(n$), contents: Code { address: Some(1), length: None } }",
        ),
        (Zx48, "SAVE n$ DATA a()", "Tape { command: Save, name: Some(n$), contents: Data(a) }"),
        (Ts2068, "DELETE ,20", "Delete { first: None, last: Some(20) }"),
        (Ts2068, "DELETE 10,", "Delete { first: Some(10), last: None }"),
        (Ts2068, "ON ERR GO TO 5", "OnErr(GoTo(5))"),
        (Ts2068, "SOUND 1,2;3,4", "Sound([(1, 2), (3, 4)])"),
        (Ts2068, "RESET *", "Reset { stream: None, all: true }"),
        (Ts2068, "LOAD *d$,x", "Device { command: Load, operands: [d$] }"),
        (Zx81, "INPUT A$", "Input([Target(A$)])"),
        (Zx81, "UNPLOT 1,2", "Unplot { x: 1, y: 2 }"),
        (Zx80, "SAVE", "Tape { command: Save, name: None, contents: Program { autostart: None } }"),
        (Zx80, "REM AB", "Rem(3..5)"),
    ] {
        let tree = analysed(model, text).0.tree;
        assert_eq!(shown(&tree, tree.statements().next().unwrap()), expected);
    }
}

#[test]
fn everything_knows_its_source_and_its_bytes() {
    let text = "@n = 7\n10 if a  then \\\n  print \"£\";@n // why\n";
    let tree = analysed(Zx48, text).0.tree;
    let source = |span: Option<_>| tree.text(span.unwrap()).unwrap();
    let statements: Vec<_> =
        tree.statements().map(|it| (it.number(), source(it.span()), it.range())).collect();
    assert_eq!(statements, [(1, "if a  then", 4..7), (2, "print \"£\";@n", 7..19)]);
    let tokens: Vec<_> = tree.tokens().iter().map(|token| source(token.span())).collect();
    assert_eq!(tokens, ["10", "10", "if", "a", "then", "print", "\"£\"", ";", "@n", ""]);
}

#[test]
fn what_is_not_stored_is_kept_too() {
    let text = "#machine zx48\n# one\n// two\n@k = 1+@sub // three\n@go: // four\n\
        GO SUB @sub: \\ // five\n // six\n PRINT \"@k//\" // seven\n#include \"lib.bas\"";
    let tree = analysed(Zx48, text).0.tree;
    let of_kind = |kind| -> Vec<_> {
        let found = tree.annotations().iter().filter(|it| it.kind == kind);
        found.map(|it| tree.text(it.span).unwrap()).collect()
    };
    assert_eq!(
        of_kind(AnnotationKind::Comment).join(" "),
        "# one // two // three // four // five // six // seven // included"
    );
    assert_eq!(of_kind(AnnotationKind::Directive), ["#machine zx48", "#include \"lib.bas\""]);
    assert_eq!(of_kind(AnnotationKind::Label), ["go", "sub"]);
    assert_eq!(of_kind(AnnotationKind::Constant), ["k"]);
    assert_eq!(of_kind(AnnotationKind::Reference), ["sub", "sub", "k"]);
}

#[test]
fn a_line_can_have_several_errors_and_warnings_too() {
    let text =
        "10 PRNT \"a:b\": LET a=: IF b+ THEN GO TO 99: PRINT c\n20 FRO i=1 TO 2: NEXT i: PRINT a";
    let (analysis, sources) = analysed(Zx48, text);
    assert_eq!(
        brief(&analysis.diagnostics(), &sources),
        [
            "1:4 unknown command `PRNT`",
            "1:22 expected an expression, found `:`",
            "1:30 the keyword `THEN` cannot stand here",
            "1:35 there is no line 99 or later: the last is 20",
            "1:51 `c` is never set",
            "2:4 an assignment needs `LET`",
        ]
    );
    assert_eq!(analysis.program.bytes, []);
}

#[test]
fn good_statements_are_read_beside_an_add_ons() {
    let text = "1 \\{UNCHECKED}LOAD /\"a:b\": IF * THEN CLEAR .\\{NUMBER 3e4}:";
    let from_bytes = Tree::from_bytes(Zx48, &bytes(Zx48, text));
    for tree in [&from_bytes, &analysed(Zx48, text).0.tree] {
        let kinds: Vec<_> = tree.statements().map(Statement::kind).collect();
        let [
            StatementKind::Invalid,
            StatementKind::Invalid,
            StatementKind::Clear(Some(ramtop)),
            StatementKind::Empty,
        ] = kinds[..]
        else {
            panic!("{kinds:?}")
        };
        assert_eq!(ramtop.constant_word(), Some(30000));
    }
}

#[test]
fn stored_letters_are_never_keywords() {
    // PRINT PI, in letters, and then `<` and `=` apart.
    let tree = Tree::from_bytes(Zx48, &unhex("00 01 0A 00 F5 50 49 3A F5 61 3C 3D 62 0D"));
    let statements: Vec<_> = tree.statements().collect();
    assert_eq!(grouped(statements[0].expressions().last().unwrap()), "PI");
    assert!(!statements[1].is_valid());
}

#[test]
fn stored_bytes_are_checked_through_their_listing() {
    let (program, mut sources) = (bytes(Zx48, "10 CLS: GO TO 2*10"), Sources::default());
    let found =
        analyse_stored(&program, Zx48, "a.tap".as_ref(), &mut sources, &Surroundings::default());
    assert_eq!(
        brief(&found.diagnostics(), &sources),
        ["2:9 there is no line 20 or later: the last is 10"]
    );
    let bare = zxforge_basic::warnings(&Tree::from_bytes(Zx48, &program), &Surroundings::default());
    assert_eq!(
        bare[0].message,
        "line 10, statement 2: there is no line 20 or later: the last is 10"
    );
}

#[test]
fn a_very_deep_expression_needs_no_deep_stack() {
    let tree = analysed(Zx48, &format!("1 GO TO {}1", "-".repeat(60000))).0.tree;
    assert_eq!(tree.statements().next().unwrap().destination().unwrap().constant(), Some(1.0));
}

#[test]
fn stored_bytes_that_look_like_a_formula_are_only_an_invalid_statement() {
    let tree = Tree::from_bytes(Model::Zx48, b"\x00\x0A\x07\x00\xFD@(@a)\r");
    assert_eq!(
        tree.statements()
            .map(Statement::kind)
            .filter(|it| matches!(it, StatementKind::Invalid))
            .count(),
        1
    );
}
