//! The library's tables, its tree and its reader of variables, against the machines themselves.

use zxforge_basic::syntax::{StatementKind, Tree};
use zxforge_basic::{keyword, read_variables, typed_line};
use zxforge_build::programs;
use zxforge_machine::{Driver, Loading, Report};
use zxforge_model::{Charset, Model};
use zxforge_testkit::{boot, build_text, number_in, seconds};

pub fn keywords_match(model: Model) {
    let (table, codes): (u16, Vec<u8>) = match model {
        Model::Zx80 => (0xBC, (212..=254).collect()),
        Model::Zx81 | Model::Ts1000 => (0x112, (192..=255).chain(64..=66).collect()),
        Model::Ts2068 => (0x99, (165..=255).chain([12]).chain(123..=127).collect()),
        Model::Zx48 => (0x96, (165..=255).collect()),
    };
    let table = boot(model).machine.peek_bytes(table, 500);
    let spellings = table.split_inclusive(|&code| code >= 0x80).map(|codes| {
        codes.iter().filter_map(|code| model.charset().to_char(code & 0x7F)).collect::<String>()
    });
    for (code, spelling) in codes.into_iter().zip(spellings) {
        // The tables hold punctuation and gaps too.
        let is_keyword = spelling.len() > 1 && spelling != "\"\"";
        assert_eq!(keyword(model, code), is_keyword.then_some(&*spelling), "{model}: {code}");
    }
}

pub fn variables_are_read(model: Model) {
    let (lines, expected): (&[&str], &[&str]) = match model.charset() {
        Charset::Zx80 => (
            &["LET A=-2", "LET B2=3", "LET S$=\"A+\"", "DIM N(2)", "LET N(2)=5", "FOR I=1 TO 4"],
            &[
                "A = -2",
                "B2 = 3",
                "S$ = \"A+\"",
                "N(2) = 0, 0, 5",
                "I = 1 (TO 4, looping to the line after 6)",
            ],
        ),
        _ => (
            &[
                "LET A=-2",
                "LET B 2=.75",
                "LET S$=\"A\"",
                "DIM N(2,2)",
                "LET N(2,1)=5",
                "DIM T$(2,1)",
                "FOR I=1 TO 4 STEP 2",
            ],
            &[
                "A = -2",
                "B2 = 0.75",
                "S$ = \"A\"",
                "N(2,2) = 0, 0; 5, 0",
                "T$(2,1) = \" \", \" \"",
                match model {
                    Model::Zx81 => "I = 1 (TO 4 STEP 2, looping to the line after 7)",
                    _ => "I = 1 (TO 4 STEP 2, looping to line 7)",
                },
            ],
        ),
    };
    let mut driver = boot(model);
    let numbered = lines.iter().zip(1..).map(|(line, number)| format!("{number} {line}"));
    for line in numbered.chain(["RUN".into()]) {
        driver.enter(&typed_line(model, &line).unwrap()).unwrap();
    }
    driver.wait_for_report(seconds(5.0)).unwrap();
    let area = driver.machine.variables_area();
    let variables = read_variables(model, &driver.machine.peek_bytes(area.start, area.len()));
    assert_eq!((variables.found.len(), variables.damage), (expected.len(), None));
    for (variable, expected) in variables.found.iter().zip(expected) {
        let shown = variable.to_string();
        assert!(shown.to_uppercase().starts_with(&expected.to_uppercase()), "{model}: {shown}");
    }
}

/// Runs a program to its report, and gives the tree of the bytes that were loaded.
fn run(model: Model, text: &str) -> (Driver, Report, Tree) {
    let tape = build_text(model, "a.bas", text).tape;
    let tree = Tree::from_bytes(model, &programs(&tape).remove(0).unwrap().bytes);
    let mut driver = boot(model);
    driver.start(tape, Loading::Instant).unwrap();
    let report = driver.wait_for_report(seconds(200.0)).unwrap();
    (driver, report, tree)
}

/// Every pair of operators, with each prefix, shows how the ROM groups them.
pub fn constants_match(model: Model) {
    const OPERATORS: [&str; 10] = ["+", "-", "*", "/", "^", "=", "<", ">", " AND ", " OR "];
    let mut cases = Vec::new();
    for (first, second) in OPERATORS.iter().flat_map(|first| OPERATORS.map(|it| (first, it))) {
        cases.extend(["", "-", "NOT "].map(|prefix| format!("{prefix}7{first}3{second}2")));
        cases.push(format!("7{first}-3{second}2"));
    }
    let functions: &[&str] = match model.charset() {
        Charset::Zx80 => &["ABS(-3)*2", "CODE(\"A\")", "CODE(\"\")", "-7/2"],
        _ => &[
            "INT 2.5^2",
            "INT -2.5^2",
            "SGN PI+NOT PI",
            "VAL \"2+3\"*2",
            "LEN (\"AB\"+\"C\")",
            "CODE \"ABC\"(2 TO )",
            "CODE CHR$ 64.6",
            "\"A\"<\"AB\"",
            "LEN (\"A\" AND 0)",
            "LEN \"A\"\"B\"",
            "SQR 16+SIN 1",
            "VAL \"\\{INT}\\{PI}\"",
            "LEN \"AB\"(3 TO 2)",
        ],
    };
    cases.extend(functions.iter().map(ToString::to_string));

    // Those with no value would stop the program.
    let values = |tree: &Tree| -> Vec<_> {
        let value = |kind| match kind {
            StatementKind::Let { value, .. } => value.constant(),
            other => panic!("{other:?}"),
        };
        tree.statements().map(|statement| value(statement.kind())).collect()
    };
    let program = |cases: &[String]| -> String {
        cases
            .iter()
            .zip(1..)
            .flat_map(|(case, n)| [format!("{n} LET V{n}="), case.clone() + "\n"])
            .collect()
    };
    let tape = build_text(model, "a.bas", &program(&cases)).tape;
    let mut known =
        values(&Tree::from_bytes(model, &programs(&tape).remove(0).unwrap().bytes)).into_iter();
    cases.retain(|_| known.next().flatten().is_some());
    assert!(
        cases.len() > 380
            && cases.ends_with(&functions.iter().map(ToString::to_string).collect::<Vec<_>>())
    );

    for cases in cases.chunks(100) {
        let (driver, report, tree) = run(model, &program(cases));
        assert_eq!(report.code, '0', "{model}: {report}");
        for ((case, ours), n) in cases.iter().zip(values(&tree)).zip(1..) {
            let letter = if model.charset() == Charset::Spectrum { 'v' } else { 'V' };
            let (ours, roms) = (ours.unwrap(), number_in(&driver.machine, &format!("{letter}{n}")));
            assert!(
                (ours - roms).abs() <= 1e-7 * roms.abs(),
                "{model}: {case}: {ours}, not {roms}"
            );
        }
    }
}

pub fn statement_numbers_match(model: Model) {
    for line in [
        "STOP",
        "::STOP",
        "IF 1 THEN STOP",
        "IF 1 THEN : IF \":\"=\":\" THEN PRINT 58;\"\\{THEN}\": STOP: CLS",
        "\\{INK 2}CLS\\{32}:\\{32}: DATA 1,\":\": STOP",
    ] {
        let (_, report, tree) = run(model, &format!("7 {line}"));
        let stop = tree.statements().find(|it| matches!(it.kind(), StatementKind::Stop)).unwrap();
        assert_eq!(report.statement.map(usize::from), Some(stop.number()), "{model}: {line}");
    }
}
