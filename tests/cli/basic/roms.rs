//! The library's tables and its reader of variables, against the machines themselves.

use zxforge_basic::{keyword, read_variables, typed_line};
use zxforge_model::{Charset, Model};
use zxforge_testkit::{boot, seconds};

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
                "I = 1 (TO 4, looping to line 7)",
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
                "I = 1 (TO 4 STEP 2, looping to line ",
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
