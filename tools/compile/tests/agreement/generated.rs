//! Programs written by chance. `ZXFORGE_PROGRAMS` says how many, and `ZXFORGE_FIRST` the first seed.
//!
//! One that differs is cut down, and shown as it would go in `cases`.

use crate::rig::{NO_REPORT, Saved, difference, finish_within};
use crate::writer::{KEYS, write};
use std::collections::BTreeMap;
use std::time::Duration;
use zxforge_model::Computer;

/// Few take the interpreter a tenth of this.
const LIMIT: Duration = Duration::from_mins(1);
const MOST_FAILURES: usize = 5;
const TOO_BIG: &str = "too big";

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|it| it.parse().expect("a whole number"))
}

fn is_about_size(message: &str) -> bool {
    let phrases = ["does not fit", "is inside the compiled program", "leaves only"];
    phrases.iter().any(|it| message.contains(it))
}

/// How a program ends, or else how it differs.
fn trial(computer: Computer, source: &str) -> Result<String, String> {
    let saved = Saved::new(computer, source);
    let program = source.rsplit(crate::rig::SAVED_WITH).next().unwrap();
    // With its arrays, the interpreter itself could run out of memory.
    if computer == Computer::Zx81 && crate::rig::tokenize(computer, program).bytes.len() > 11_000 {
        return Ok(TOO_BIG.into());
    }
    let compiled = match std::panic::catch_unwind(|| saved.compiled()) {
        Ok(Ok(compiled)) if compiled.warnings.iter().any(|it| is_about_size(&it.message)) => {
            return Ok(TOO_BIG.into());
        }
        Ok(Ok(compiled)) => compiled,
        Ok(Err(errors)) if errors.iter().any(|it| is_about_size(&it.message)) => {
            return Ok(TOO_BIG.into());
        }
        Ok(Err(errors)) => return Err(format!("it does not compile: {errors:?}")),
        Err(_) => return Err("the compiler panics".into()),
    };
    let roms = finish_within(&mut saved.interpreting(), KEYS, LIMIT);
    // A jump to 32768 or more runs the last command that was typed, which compiled code refuses.
    if roms.report == NO_REPORT || roms.report.ends_with("in a direct command") {
        return Ok(NO_REPORT.into());
    }
    let ours = finish_within(&mut saved.running(&compiled), KEYS, 2 * LIMIT);
    difference(&roms, &ours).map_or_else(|| Ok(roms.report["report ".len()..][..1].into()), Err)
}

/// Drops lines, and then statements, for as long as the program still differs.
fn shrunk(computer: Computer, source: &str) -> String {
    let text = |parts: &[&str]| parts.concat();
    let mut source = source.to_owned();
    for separator in ["\n", ": ", "\n"] {
        let mut parts: Vec<_> = source.split_inclusive(separator).collect();
        for size in [64, 16, 4, 1] {
            for end in (size..parts.len()).rev().step_by(size) {
                let Some(dropped) = parts.get(end - size..end) else { continue };
                let can_go = |it: &&str| match separator {
                    "\n" => !it.starts_with('#') && !it.contains(" REM "),
                    _ => !it.contains('\n') && !it.starts_with(|it: char| !it.is_alphabetic()),
                };
                let fewer = [&parts[..end - size], &parts[end..]].concat();
                if dropped.iter().all(can_go) && trial(computer, &text(&fewer)).is_err() {
                    parts = fewer;
                }
            }
        }
        source = text(&parts);
    }
    source
}

fn check(computer: Computer, usual: u64) {
    let (first, count) = (setting("ZXFORGE_FIRST"), setting("ZXFORGE_PROGRAMS").unwrap_or(usual));
    let (mut endings, mut failures) = (BTreeMap::<String, u64>::new(), 0);
    for seed in (first.unwrap_or(0)..).take(count as usize) {
        let source = write(computer, seed);
        match trial(computer, &source) {
            Ok(ending) => *endings.entry(ending).or_default() += 1,
            Err(difference) => {
                // Cutting it down can turn one difference into another, so both are shown.
                println!("# {computer}, seed {seed}\n{source}{difference}\n");
                let source = shrunk(computer, &source);
                println!("# Cut down\n{source}{}\n", trial(computer, &source).unwrap_err());
                failures += 1;
                assert!(failures < MOST_FAILURES, "there may be more");
            }
        }
    }
    let share = |ending: &str| 100.0 * *endings.get(ending).unwrap_or(&0) as f64 / count as f64;
    let shares: Vec<_> = endings.keys().map(|it| format!("{it} {:.1}%", share(it))).collect();
    println!("{count} programs for the {computer}, by report: {}", shares.join(", "));
    assert_eq!(failures, 0);
    if count >= usual {
        assert!(share("0") + share("9") > 40.0, "too many stop early");
        assert!(share(NO_REPORT) + share(TOO_BIG) < 5.0, "too many are not compared");
    }
}

#[test]
fn zx81() {
    check(Computer::Zx81, 80);
}

#[test]
fn zx48() {
    check(Computer::Zx48, 80);
}

#[test]
fn zx128() {
    check(Computer::Zx128, 30);
}

#[test]
fn ts2068() {
    check(Computer::Ts2068, 80);
}
