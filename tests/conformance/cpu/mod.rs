//! The CPU against two published suites of single instructions.

mod fuse;
mod single_step;

use zxforge_testkit::{Need, Suite};
use zxforge_z80::Bus;

pub fn add_to(suite: &mut Suite) {
    suite.add("cpu::single_step_tests", &[Need::Shared], single_step::every_case_passes);
    suite.add("cpu::fuse_tests", &[Need::Shared], fuse::only_the_explained_cases_differ);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Fetch { refresh: u16 },
    Read,
    Write,
    Idle,
    Input,
    Output,
}

/// A machine cycle, or one idle T-state.
#[derive(Clone, Copy, Debug)]
struct Cycle {
    start: usize,
    kind: Kind,
    address: u16,
    value: u8,
}

/// 64K of RAM that writes down every cycle.
struct Recorder {
    memory: Vec<u8>,
    /// What every port gives. Without it, a port gives its own high byte.
    port_value: Option<u8>,
    clock: usize,
    cycles: Vec<Cycle>,
}

impl Recorder {
    fn new(port_value: Option<u8>) -> Self {
        Self { memory: vec![0; 0x10000], port_value, clock: 0, cycles: Vec::new() }
    }

    fn record(&mut self, kind: Kind, t_states: usize, address: u16, value: u8) -> u8 {
        self.cycles.push(Cycle { start: self.clock, kind, address, value });
        self.clock += t_states;
        value
    }
}

impl Bus for Recorder {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.record(Kind::Fetch { refresh }, 4, address, self.memory[usize::from(address)])
    }

    fn acknowledge(&mut self, _: u16) -> u8 {
        unreachable!("neither suite has interrupts")
    }

    fn read(&mut self, address: u16) -> u8 {
        self.record(Kind::Read, 3, address, self.memory[usize::from(address)])
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = self.record(Kind::Write, 3, address, value);
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        for _ in 0..t_states {
            self.record(Kind::Idle, 1, address, 0);
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        self.record(Kind::Input, 4, port, self.port_value.unwrap_or((port >> 8) as u8))
    }

    fn output(&mut self, port: u16, value: u8) {
        self.record(Kind::Output, 4, port, value);
    }
}
