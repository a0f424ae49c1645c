//! Every instruction's bytes and time.

use super::{Peer, assembled};
use serde_json::Value;
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use zxforge_asm::{Dialect, disassemble_one};
use zxforge_testkit::shared;

pub fn agree_with(peer: Peer) {
    const PREFIXES: [&[u8]; 7] =
        [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 0x12], &[0xFD, 0xCB, 0xEE]];
    let encodings = PREFIXES
        .iter()
        .flat_map(|prefix| (0..=255).map(|byte| [prefix, &[byte, 0x85, 0x34][..]].concat()));
    // A prefix as an opcode makes an instruction of a later page, with other operands.
    let mut lines: Vec<_> = encodings
        .filter(|bytes| !matches!(bytes[..], [0xDD | 0xFD, 0xCB, 0x85, _]))
        .map(|bytes| {
            disassemble_one(&bytes, 0x1000, &|to| {
                (bytes[0] < 0x40 && bytes[0] % 8 == 0).then(|| format!("$+2-{}", 0x1002 - to))
            })
        })
        .filter(|instruction| !instruction.text.starts_with("db"))
        .map(|instruction| format!(" {}", instruction.text))
        .collect();
    lines.sort();
    lines.dedup();
    let count = lines.len();
    lines.retain(|line| knows(peer, line));
    println!("{} of {count} instructions are compared", lines.len());
    assert!(count > 1130 && lines.len() > 690);
    peer.assert_agrees(&lines, Dialect::Zxforge);
}

/// Only sjasmplus has all the undocumented instructions, in the usual spelling.
fn knows(peer: Peer, line: &str) -> bool {
    let has_any = |parts: &[&str]| parts.iter().any(|part| line.contains(part));
    let copies_result = has_any(&["+18),", "-18),"]);
    let is_rare = copies_result || has_any(&["in f", "(c),0"]);
    match peer {
        Peer::PASMO => !is_rare,
        Peer::Z80ASM => !is_rare && !has_any(&["ixh", "ixl", "iyh", "iyl", "sll"]),
        _ => true,
    }
}

pub fn take_the_recorded_time() {
    let file = File::open(shared("z80/single-step.jsonl.gz")).unwrap();
    let mut compared = 0;
    for line in BufReader::new(flate2::read::GzDecoder::new(file)).lines() {
        let case: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let ram: Vec<(u16, u8)> = serde_json::from_value(case["initial"]["ram"].clone()).unwrap();
        let (ram, pc): (HashMap<_, _>, _) =
            (ram.into_iter().collect(), case["initial"]["pc"].as_u64().unwrap() as u16);
        let bytes: Vec<_> =
            (0..4).map_while(|offset| ram.get(&pc.wrapping_add(offset)).copied()).collect();
        let instruction = disassemble_one(&bytes, 0, &|_| None);
        if instruction.reassembles && !instruction.text.starts_with("db") {
            let timing = assembled(&format!(" {}", instruction.text), Dialect::Zxforge).map[0]
                .timing
                .unwrap();
            let recorded = case["cycles"].as_array().unwrap().len() as u32;
            let went_on = case["final"]["pc"] == pc.wrapping_add(instruction.length as u16);
            let jumps_to_next = instruction.target == Some(2);
            let expected = if went_on { timing.straight } else { timing.taken };
            assert!(
                recorded == expected || jumps_to_next,
                "{} takes {recorded}, not {timing}",
                instruction.text
            );
            compared += 1;
        }
    }
    assert!(compared >= 1130 * 12, "{compared}");
}
