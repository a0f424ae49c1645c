//! Where assemblers disagree, each dialect takes the side of its own.

use super::{Peer, assembled};
use fastrand::Rng;
use zxforge_asm::Dialect;
use zxforge_testkit::shared;

/// What the recorded assembler gets plainly wrong, and what we give in its place.
const CORRECTED: &[(Dialect, &str, &str)] = &[
    // It drops the rest of a line that it cannot read.
    (Dialect::Tasm, " db 7 mod 4", "03"),
    (Dialect::Tasm, " db 6 and 3", "02"),
    (Dialect::Tasm, " db 1 shl 2", "04"),
    (Dialect::Tasm, " db 1?2:3", "02"),
    (Dialect::Tasm, " dw 1_000", "E8 03"),
    (Dialect::Tasm, " dw 1'000", "E8 03"),
    (Dialect::Tasm, " dw $12$34", "34 12"),
    (Dialect::Tasm, " db \"\\\"", "error"),
    (Dialect::Tasm, " db 'a''b'", "61 27 62"),
    (Dialect::Tasm, " db \"a\"\"b\"", "61 22 62"),
    (Dialect::Tasm, " db \"a\"+$80", "E1"),
    (Dialect::Tasm, " db \"ab\"+$80", "error"),
    (Dialect::Tasm, " ds 2,7", "07 07"),
    // It makes an instruction that the CPU lacks, or loses one.
    (Dialect::Pasmo, " ld h,ixl", "error"),
    (Dialect::Pasmo, " bit 0,ixh", "error"),
    (Dialect::Pasmo, " rett|n nop", "error"),
    // Both pass over a value that does not fit, which our own dialect does not.
    (Dialect::Zxforge, " ld a,256", "error"),
    (Dialect::Zxforge, " ld a,-129", "error"),
    (Dialect::Zxforge, " db 256", "error"),
];

/// The same, for what more than one gets wrong.
const CORRECTED_FOR_ALL: [(&str, &str); 2] = [(" db p1|n", "03"), (" org 65535|n", "error")];

pub fn give_the_recorded_bytes() {
    let table =
        std::fs::read_to_string(shared("cases/dialects.tsv")).unwrap().replace(" (warns)", "");
    let mut compared = 0;
    for row in table.lines().skip(1) {
        let [input, sjasmplus, pasmo, tasm, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let agreed = if sjasmplus == pasmo { pasmo } else { "error" };
        let recorded = Dialect::ALL.into_iter().zip([agreed, pasmo, sjasmplus, tasm]);
        for (dialect, recorded) in recorded.filter(|&(_, recorded)| recorded != "error") {
            let own = CORRECTED
                .iter()
                .find(|case| (case.0, case.1) == (dialect, input))
                .map(|case| case.2);
            let common =
                CORRECTED_FOR_ALL.iter().find(|case| input.starts_with(case.0)).map(|case| case.1);
            assert_eq!(
                result(input, dialect),
                own.or(common).unwrap_or(recorded),
                "`{input}` as {dialect}"
            );
            compared += 1;
        }
    }
    assert!(compared > 300, "{compared}");
}

/// What `input` gives, as the table would have it.
fn result(input: &str, dialect: Dialect) -> String {
    let assembly = assembled(&input.replace("|n", "\n"), dialect);
    let bytes: Vec<_> = assembly.raw().iter().map(|byte| format!("{byte:02X}")).collect();
    match (assembly.failed(), bytes.is_empty()) {
        (true, _) => "error".into(),
        (_, true) => "(none)".into(),
        _ => bytes.join(" "),
    }
}

pub fn expressions_agree(peer: Peer, dialect: Dialect) {
    let mut random = Rng::with_seed(80);
    let line = |_| format!(" dw ({}) & $FFFF", expression(&mut random, 2));
    peer.assert_agrees(&(0..5000).map(line).collect::<Vec<_>>(), dialect);
}

/// An expression that both pasmo and sjasmplus accept. pasmo allows a prefix only at its start.
fn expression(random: &mut Rng, depth: u8) -> String {
    const PREFIXES: [&str; 10] = ["", "", "", "", "-", "~", "!", "not ", "high ", "low "];
    const OPERATORS: [&str; 13] =
        ["+", "-", "*", "&", "|", "xor", "and", "or", "=", "<", ">=", "&&", "||"];
    const WITH_SMALL_NUMBER: [&str; 5] = ["/", "mod", "<<", ">>", "shr"];
    let operand = |random: &mut Rng| match random.u8(0..4) {
        0 if depth > 0 => format!("({})", expression(random, depth - 1)),
        1 => format!("${:X}", random.u16(..)),
        _ => random.u8(0..10).to_string(),
    };
    let mut parts = vec![format!("{}{}", random.choice(PREFIXES).unwrap(), operand(random))];
    let mut has_comparison = false;
    for _ in 0..random.u8(0..4) {
        let operator = random.choice(OPERATORS).unwrap();
        let compares = ["=", "<", ">="].contains(&operator);
        if !(compares && has_comparison) {
            parts.push(format!("{operator} {}", operand(random)));
        }
        has_comparison |= compares;
        if random.u8(0..4) == 0 {
            // What follows binds no tighter, so the divisor or the count stays small.
            parts.push(format!(
                "{} {} | 0",
                random.choice(WITH_SMALL_NUMBER).unwrap(),
                random.u8(1..9)
            ));
        }
    }
    parts.join(" ")
}
