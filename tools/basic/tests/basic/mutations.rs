//! Seeded damage to good input. Nothing may panic, and a listing must always rebuild.

use crate::{build, bytes, listed};
use fastrand::Rng;
use zxforge_basic::{CheckOptions, ImportOptions, check, import, read_variables, spectrum_model};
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

fn mutate(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..8) {
        let at = rng.usize(..bytes.len().max(1)).min(bytes.len());
        let end = (at + rng.usize(..4)).min(bytes.len());
        let from = rng.usize(..original.len());
        let new = match rng.u8(..3) {
            0 => vec![rng.u8(..)],
            1 => original[from..].iter().copied().take(rng.usize(..9)).collect(),
            _ => Vec::new(),
        };
        bytes.splice(at..end, new);
    }
    bytes
}

#[test]
fn damaged_programs_list_and_rebuild() {
    let mut rng = Rng::with_seed(1);
    for model in Model::ALL {
        let original = bytes(model, &sample(model));
        for _ in 0..300 {
            let damaged = mutate(&original, &mut rng);
            listed(model, &damaged);
            spectrum_model(&damaged);
        }
    }
}

#[test]
fn noise_lists_and_rebuilds() {
    let mut rng = Rng::with_seed(2);
    for model in Model::ALL {
        for length in 0..200 {
            let noise: Vec<_> = (0..length).map(|_| rng.u8(..)).collect();
            listed(model, &noise);
            assert!(read_variables(model, &noise).damage.is_none_or(|offset| offset < length));
        }
    }
}

#[test]
fn damaged_sources_get_errors_or_list_and_rebuild() {
    let mut rng = Rng::with_seed(3);
    for model in Model::ALL {
        for _ in 0..300 {
            let text =
                String::from_utf8_lossy(&mutate(sample(model).as_bytes(), &mut rng)).into_owned();
            let (program, sources) = build(model, &text);
            for diagnostic in
                program.diagnostics.iter().chain(&check(&program, &CheckOptions::default()))
            {
                assert!(diagnostic.render(&sources, false).contains("main.bas:"), "{text}");
            }
            listed(model, &program.bytes);
            assert!(import(&text, ImportOptions::default()).is_ok(), "{text}");
        }
    }
}
