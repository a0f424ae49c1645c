//! Fuse's core tests: registers, memory, and every moment at which contention can apply.

use super::{Kind, Recorder};
use std::fs::read_to_string;
use zxforge_testkit::shared;
use zxforge_z80::{Cpu, State};

/// Where Fuse and SingleStepTests disagree, and the registers that do. We follow SingleStepTests.
///
/// Each case stops a block instruction that is about to repeat. The chip then sets MEMPTR to PC + 1,
/// copies X and Y from PC and, after a port access, changes H and P/V. Fuse does none of it, but
/// for CPDR's MEMPTR.
const EXPLAINED: [(&str, &str); 5] = [
    ("edb2_1", "AF MEMPTR"), // INIR
    ("edb3_1", "AF MEMPTR"), // OTIR
    ("edb9_2", "AF"),        // CPDR
    ("edba_1", "MEMPTR"),    // INDR, whose flags agree by chance
    ("edbb_1", "AF MEMPTR"), // OTDR
];

const WORDS: [&str; 13] =
    ["AF", "BC", "DE", "HL", "AF'", "BC'", "DE'", "HL'", "IX", "IY", "SP", "PC", "MEMPTR"];

pub fn only_the_explained_cases_differ() {
    let [inputs, results] = ["in", "expected"]
        .map(|part| read_to_string(shared(&format!("z80/fuse-tests.{part}"))).unwrap());
    let cases: Vec<_> = paragraphs(&inputs).zip(paragraphs(&results)).collect();
    assert_eq!(cases.len(), 1356);
    let differing: Vec<_> = cases
        .iter()
        .map(|(input, result)| (input[0], differences(input, result).join(" ")))
        .filter(|(_, differences)| !differences.is_empty())
        .collect();
    assert_eq!(differing, EXPLAINED.map(|(name, registers)| (name, registers.to_owned())));
}

fn paragraphs(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.trim().split("\n\n").map(|paragraph| paragraph.trim().lines().collect())
}

fn differences(input: &[&str], result: &[&str]) -> Vec<&'static str> {
    let name = input[0];
    let mut bus = Recorder::new(None);
    store(&mut bus.memory, &input[3..]);
    let mut memory = bus.memory.clone();
    let (mut cpu, duration) = registers(&input[1..]);
    while bus.clock < duration {
        cpu.step(&mut bus);
    }

    let events = result[1..].iter().take_while(|line| line.starts_with(' ')).count();
    let (events, state) = result[1..].split_at(events);
    let (expected, duration) = registers(state);
    store(&mut memory, &state[2..]);
    assert!(bus.memory == memory, "{name}: memory");
    assert_eq!(bus.clock, duration, "{name}: T-states");
    assert_eq!(contention_points(&bus), expected_points(events), "{name}");
    let control = |cpu: &Cpu| (cpu.i, cpu.r, cpu.iff1, cpu.iff2, cpu.interrupt_mode, cpu.state);
    assert_eq!(control(&cpu), control(&expected), "{name}");

    let pairs = words(&cpu).into_iter().zip(words(&expected));
    WORDS
        .into_iter()
        .zip(pairs)
        .filter(|(_, (ours, theirs))| ours != theirs)
        .map(|(name, _)| name)
        .collect()
}

fn contention_points(bus: &Recorder) -> Vec<(usize, u16)> {
    let in_memory =
        bus.cycles.iter().filter(|cycle| !matches!(cycle.kind, Kind::Input | Kind::Output));
    in_memory.map(|cycle| (cycle.start, cycle.address)).collect()
}

fn expected_points(events: &[&str]) -> Vec<(usize, u16)> {
    let point = |event: &&str| {
        let (time, address) = event.trim().split_once(" MC ")?;
        Some((time.parse().unwrap(), numbers(address)[0]))
    };
    events.iter().filter_map(point).collect()
}

fn numbers(line: &str) -> Vec<u16> {
    line.split_whitespace().map_while(|hex| u16::from_str_radix(hex, 16).ok()).collect()
}

fn store(memory: &mut [u8], lines: &[&str]) {
    for line in lines {
        if let [address, bytes @ ..] = &numbers(line)[..] {
            for (offset, &byte) in (0..).zip(bytes) {
                memory[usize::from(address.wrapping_add(offset))] = byte as u8;
            }
        }
    }
}

fn words(cpu: &Cpu) -> [u16; 13] {
    let Cpu { bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, memptr, .. } = *cpu;
    [cpu.af(), bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, memptr]
}

fn registers(lines: &[&str]) -> (Cpu, usize) {
    let [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, memptr] =
        numbers(lines[0]).try_into().unwrap();
    let (control, duration) = lines[1].rsplit_once(' ').unwrap();
    let control: [u16; 6] = numbers(control).try_into().unwrap();
    let [i, r, iff1, iff2, interrupt_mode, halted] = control.map(|value| value as u8);
    let mut cpu = Cpu {
        bc,
        de,
        hl,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        ix,
        iy,
        sp,
        pc,
        i,
        r,
        memptr,
        interrupt_mode,
        ..Cpu::default()
    };
    cpu.set_af(af);
    (cpu.iff1, cpu.iff2) = (iff1 == 1, iff2 == 1);
    if halted == 1 {
        // Fuse's way to halt is to stay on the HALT.
        (cpu.state, cpu.pc) = (State::Halted, pc + 1);
    }
    (cpu, duration.parse().unwrap())
}
