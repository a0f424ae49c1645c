//! Instructions and interrupts, spelt out as machine cycles.

use Cycle::{Acknowledge, Fetch, Idle, Output, Read, Write};
use zxforge_z80::{Bus, Cpu, State, flag};

#[derive(Debug, PartialEq)]
enum Cycle {
    Fetch(u16),
    Acknowledge,
    Read(u16),
    Write(u16, u8),
    Idle(u8),
    Input(u16),
    Output(u16, u8),
}

struct RecordingBus {
    memory: Vec<u8>,
    cycles: Vec<Cycle>,
}

impl Bus for RecordingBus {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.cycles.push(Fetch(address));
        self.memory[usize::from(address)]
    }
    fn acknowledge(&mut self, _: u16) -> u8 {
        self.cycles.push(Acknowledge);
        0xFF
    }
    fn read(&mut self, address: u16) -> u8 {
        self.cycles.push(Read(address));
        self.memory[usize::from(address)]
    }
    fn write(&mut self, address: u16, value: u8) {
        self.cycles.push(Write(address, value));
    }
    fn idle(&mut self, _: u16, t_states: u8) {
        self.cycles.push(Idle(t_states));
    }
    fn input(&mut self, port: u16) -> u8 {
        self.cycles.push(Cycle::Input(port));
        0xFF
    }
    fn output(&mut self, port: u16, value: u8) {
        self.cycles.push(Output(port, value));
    }
}

/// A CPU with interrupts on, after `steps` steps of `code` at address 0.
fn after(steps: usize, code: &[u8]) -> (Cpu, RecordingBus) {
    let mut bench = RecordingBus { memory: code.to_vec(), cycles: Vec::new() };
    bench.memory.resize(0x10000, 0);
    let mut cpu = Cpu { sp: 0x8000, iff1: true, iff2: true, interrupt_mode: 1, ..Cpu::default() };
    (0..steps).for_each(|_| cpu.step(&mut bench));
    (cpu, bench)
}

fn cycles(code: &[u8]) -> Vec<Cycle> {
    after(1, code).1.cycles
}

#[test]
fn call_pushes_after_one_idle_state() {
    let expected = [Fetch(0), Read(1), Read(2), Idle(1), Write(0x7FFF, 0), Write(0x7FFE, 3)];
    assert_eq!(cycles(&[0xCD, 0x34, 0x12]), expected);
}

#[test]
fn an_indexed_bit_opcode_is_read_and_not_fetched() {
    let expected = [Fetch(0), Fetch(1), Read(2), Read(3), Idle(2), Read(9), Idle(1), Write(9, 1)];
    assert_eq!(cycles(&[0xDD, 0xCB, 9, 0xC6]), expected);
}

#[test]
fn otir_counts_down_before_it_writes() {
    let expected = [Fetch(0), Fetch(1), Idle(1), Read(0), Output(0xFF00, 0xED), Idle(5)];
    assert_eq!(cycles(&[0xED, 0xB3]), expected);
}

#[test]
fn halt_keeps_fetching_until_an_interrupt() {
    let (mut cpu, mut bench) = after(3, &[0x76]);
    assert!(cpu.interrupt(&mut bench));
    let pushes = [Write(0x7FFF, 0), Write(0x7FFE, 1)];
    assert_eq!(bench.cycles[..5], [Fetch(0), Fetch(1), Fetch(1), Acknowledge, Idle(1)]);
    assert_eq!(bench.cycles[5..], pushes);
    assert_eq!((cpu.pc, cpu.r, cpu.state, cpu.iff1), (0x38, 4, State::Running, false));
}

#[test]
fn each_interrupt_mode_finds_its_handler() {
    for (mode, handler) in [(0, 0x38), (1, 0x38), (2, 0x1234)] {
        let (mut cpu, mut bench) = after(0, &[]);
        bench.memory[0x90FF..=0x9100].copy_from_slice(&[0x34, 0x12]);
        (cpu.interrupt_mode, cpu.i) = (mode, 0x90);
        assert!(cpu.interrupt(&mut bench));
        assert_eq!((cpu.pc, cpu.sp), (handler, 0x7FFE), "mode {mode}");
    }
}

#[test]
fn ei_and_prefixes_hold_an_interrupt_off() {
    for (code, steps, taken) in [
        (&[0xFB][..], 1, false),
        (&[0xFB], 2, true),
        (&[0xDD, 0xFD], 1, false),
        (&[0xF3], 2, false),
    ] {
        let (mut cpu, mut bench) = after(steps, code);
        assert_eq!(cpu.interrupt(&mut bench), taken, "{code:02X?}");
    }
}

#[test]
fn the_last_of_many_prefixes_counts() {
    let (cpu, _) = after(3, &[0xDD, 0xDD, 0xFD, 0x21, 0x34, 0x12]);
    assert_eq!((cpu.ix, cpu.iy, cpu.pc), (0, 0x1234, 6));
}

#[test]
fn nmi_keeps_iff2() {
    let (mut cpu, mut bench) = after(0, &[]);
    assert!(cpu.nmi(&mut bench));
    assert_eq!(bench.cycles, [Fetch(0), Idle(1), Write(0x7FFF, 0), Write(0x7FFE, 0)]);
    assert_eq!((cpu.pc, cpu.iff1, cpu.iff2), (0x66, false, true));
}

#[test]
fn an_interrupt_spoils_the_parity_of_ld_a_i() {
    let (mut cpu, mut bench) = after(1, &[0xED, 0x57]);
    assert_ne!(cpu.f & flag::PV, 0);
    cpu.interrupt(&mut bench);
    assert_eq!(cpu.f & flag::PV, 0);
}
