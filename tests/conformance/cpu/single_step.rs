//! SingleStepTests: registers, MEMPTR, Q, memory, ports and the T-state of every bus access.

use super::{Cycle, Kind, Recorder};
use serde_json::Value;
use std::fs::File;
use std::io::{BufRead, BufReader};
use zxforge_testkit::shared;
use zxforge_z80::{Cpu, Latches, State};

pub fn every_case_passes() {
    let file = File::open(shared("z80/single-step.jsonl.gz")).unwrap();
    let lines = BufReader::new(flate2::read::GzDecoder::new(file)).lines();
    let count = lines.map(|line| check(&serde_json::from_str(&line.unwrap()).unwrap())).count();
    assert_eq!(count, 1604 * 12);
}

fn check(case: &Value) {
    let name = &case["name"];
    let mut bus = Recorder::new(case["ports"][0][1].as_u64().map(|value| value as u8));
    for (address, value) in ram(&case["initial"]) {
        bus.memory[address] = value;
    }
    let mut cpu = registers(&case["initial"]);
    cpu.step(&mut bus);

    assert_eq!(Cpu { state: State::Running, ..cpu }, registers(&case["final"]), "{name}");
    for (address, value) in ram(&case["final"]) {
        assert_eq!(bus.memory[address], value, "{name}: memory at {address}");
    }
    let t_states = case["cycles"].as_array().unwrap();
    assert_eq!(bus.clock, t_states.len(), "{name}: T-states");
    let accesses: Vec<_> = bus.cycles.iter().filter(|cycle| cycle.kind != Kind::Idle).collect();
    assert_eq!(accesses.len(), t_states.iter().filter(|t| t[2] != "----").count(), "{name}");
    for cycle in accesses {
        assert!(is_in_trace(cycle, &t_states[cycle.start..]), "{name}: {cycle:?}");
    }
}

fn is_in_trace(cycle: &Cycle, from_its_start: &[Value]) -> bool {
    let (strobe, pins, data) = match cycle.kind {
        Kind::Fetch { refresh } if from_its_start[2][0] != refresh => return false,
        Kind::Write => (1, "-wm-", 1),
        Kind::Input => (2, "r--i", 3),
        Kind::Output => (2, "-w-i", 2),
        _ => (1, "r-m-", 2),
    };
    let strobe = &from_its_start[strobe];
    strobe[0] == cycle.address && strobe[2] == pins && from_its_start[data][1] == cycle.value
}

fn ram(state: &Value) -> Vec<(usize, u8)> {
    serde_json::from_value(state["ram"].clone()).unwrap()
}

fn registers(state: &Value) -> Cpu {
    let word = |name: &str| state[name].as_u64().unwrap() as u16;
    let byte = |name| word(name) as u8;
    let pair = |high, low| word(high) << 8 | word(low);
    Cpu {
        a: byte("a"),
        f: byte("f"),
        bc: pair("b", "c"),
        de: pair("d", "e"),
        hl: pair("h", "l"),
        af_alt: word("af_"),
        bc_alt: word("bc_"),
        de_alt: word("de_"),
        hl_alt: word("hl_"),
        ix: word("ix"),
        iy: word("iy"),
        sp: word("sp"),
        pc: word("pc"),
        i: byte("i"),
        r: byte("r"),
        memptr: word("wz"),
        iff1: word("iff1") == 1,
        iff2: word("iff2") == 1,
        interrupt_mode: byte("im"),
        state: State::Running,
        latches: Latches {
            q: byte("q"),
            enabled_interrupts: word("ei") == 1,
            read_iff2: word("p") == 1,
        },
    }
}
