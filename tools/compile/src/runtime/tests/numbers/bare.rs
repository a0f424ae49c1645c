//! A Z80 with a booted machine's memory and nothing else, which can call a routine millions of times.

use super::super::assemble;
use std::fmt::Write;
use zxforge_asm::Assembly;
use zxforge_model::Computer;
use zxforge_z80::{Bus, Cpu};

/// The ROM's five bytes.
pub type Number = [u8; 5];

/// The byte after `rst 8`: a report, less 1.
pub type Report = u8;

const ORIGIN: u16 = 0x8000;
/// Where a routine's operand is put.
pub const OPERAND: u16 = 0xF000;
const STACK: u16 = 0xFF00;
const RETURN: u16 = 0xFFF0;
const ROM_ERROR: u16 = 8;
/// Far longer than anything takes.
const PATIENCE: u64 = 20_000_000;

struct Memory {
    bytes: Box<[u8; 0x10000]>,
    t_states: u64,
}

impl Bus for Memory {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.t_states = self.t_states.wrapping_add(4);
        self.bytes[usize::from(address)]
    }

    fn acknowledge(&mut self, _: u16) -> u8 {
        unreachable!("nothing interrupts")
    }

    fn read(&mut self, address: u16) -> u8 {
        self.t_states = self.t_states.wrapping_add(3);
        self.bytes[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.t_states = self.t_states.wrapping_add(3);
        if address >= 0x4000 {
            self.bytes[usize::from(address)] = value;
        }
    }

    fn idle(&mut self, _: u16, t_states: u8) {
        self.t_states = self.t_states.wrapping_add(t_states.into());
    }

    fn input(&mut self, _: u16) -> u8 {
        unreachable!("arithmetic uses no port")
    }

    fn output(&mut self, _: u16, _: u8) {
        unreachable!("arithmetic uses no port")
    }
}

/// Has one routine of the library linked, and some of the calculator's codes to judge it by.
pub struct Bare {
    pub computer: Computer,
    pub cpu: Cpu,
    memory: Memory,
    assembly: Assembly,
    /// The addresses of the routine, of the ROM's counterpart and of STKEND.
    ours: u16,
    theirs: u16,
    stack_end: u16,
    /// The system variables as they were, with their address.
    variables: (u16, Vec<u8>),
    noise: fastrand::Rng,
    /// The T-states spent in the routine, and in the ROM's counterpart.
    pub spent: [u64; 2],
}

impl Bare {
    /// `counterpart` is source for the ROM's way of doing what `routine` does.
    pub fn new(computer: Computer, routine: &str, counterpart: &str) -> Self {
        let mut source = format!("the_routine equ {routine}\n");
        writeln!(source, "the_counterpart:\n{counterpart}\n ret").unwrap();
        let assembly = assemble(computer, ORIGIN, &source);
        let driver = zxforge_testkit::boot(computer);
        let mut bytes: Vec<u8> = (0..=u16::MAX).map(|at| driver.machine.peek(at)).collect();
        let (start, length) =
            if computer == Computer::Zx81 { (0x4000, 0x40) } else { (0x5C00, 0xC0) };
        let address = |name| assembly.symbol(name).unwrap() as u16;
        // A ZX81 does not point MEM at the memories until it runs a line.
        bytes[address("MEM").into()..][..2].copy_from_slice(&address("MEMBOT").to_le_bytes());
        let mut bare = Self {
            computer,
            cpu: Cpu::new(),
            ours: address("the_routine"),
            theirs: address("the_counterpart"),
            stack_end: address("STKEND"),
            variables: (start, bytes[start.into()..][..length].to_vec()),
            memory: Memory { bytes: bytes.try_into().unwrap(), t_states: 0 },
            assembly,
            noise: fastrand::Rng::with_seed(1),
            spent: [0; 2],
        };
        bare.poke(ORIGIN, &bare.assembly.bytes.clone());
        bare.cpu.iy = if computer == Computer::Zx81 { 0x4000 } else { 0x5C3A };
        bare
    }

    pub fn address_of(&self, name: &str) -> u16 {
        self.assembly.symbol(name).unwrap() as u16
    }

    pub fn peek(&self, address: u16, length: usize) -> &[u8] {
        &self.memory.bytes[address.into()..][..length]
    }

    pub fn word_at(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.peek(address, 2).try_into().unwrap())
    }

    pub fn number_at(&self, address: u16) -> Number {
        self.peek(address, 5).try_into().unwrap()
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.memory.bytes[address.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn accumulator(&self) -> Number {
        let ([c, b], [e, d]) = (self.cpu.bc.to_le_bytes(), self.cpu.de.to_le_bytes());
        [c, b, e, d, self.cpu.a]
    }

    /// The number at the top of the calculator's stack.
    pub fn top(&self) -> Number {
        self.number_at(self.word_at(self.stack_end) - 5)
    }

    /// The text that DE and BC describe.
    pub fn text(&self) -> Vec<u8> {
        self.peek(self.cpu.de, self.cpu.bc.into()).to_vec()
    }

    /// Calls the routine with an accumulator, and the address of an operand in HL.
    pub fn call(&mut self, accumulator: Number, operand: Number) -> Result<(), Report> {
        self.poke(OPERAND, &operand);
        let outcome = self.call_with(accumulator, OPERAND);
        assert_eq!(self.number_at(OPERAND), operand);
        outcome
    }

    /// Calls the routine with an accumulator and HL, and sees that it leaves alone what it must.
    pub fn call_with(&mut self, accumulator: Number, hl: u16) -> Result<(), Report> {
        let (cpu, noise) = (&mut self.cpu, &mut self.noise);
        [cpu.bc, cpu.de] =
            [0, 2].map(|at| u16::from_le_bytes([accumulator[at], accumulator[at + 1]]));
        (cpu.a, cpu.hl, cpu.f) = (accumulator[4], hl, noise.u8(..));
        [cpu.bc_alt, cpu.de_alt, cpu.hl_alt, cpu.af_alt, cpu.ix] = [(); 5].map(|()| noise.u16(..));
        let reserved = |cpu: &Cpu| (cpu.ix, cpu.iy, cpu.i, cpu.af_alt, cpu.iff1);
        let before = reserved(cpu);
        let outcome = self.run(self.ours);
        self.spent[0] += self.memory.t_states;
        assert_eq!(reserved(&self.cpu), before);
        outcome
    }

    /// Calls the counterpart with some numbers on the calculator's stack.
    pub fn ask_rom(&mut self, numbers: &[Number]) -> Result<(), Report> {
        let (start, variables) = &self.variables;
        self.memory.bytes[(*start).into()..][..variables.len()].copy_from_slice(variables);
        let end = self.word_at(self.stack_end);
        self.poke(end, numbers.as_flattened());
        self.poke(self.stack_end, &(end + 5 * numbers.len() as u16).to_le_bytes());
        let outcome = self.run(self.theirs);
        self.spent[1] += self.memory.t_states;
        outcome
    }

    fn run(&mut self, address: u16) -> Result<(), Report> {
        self.poke(STACK - 2, &RETURN.to_le_bytes());
        (self.cpu.sp, self.cpu.pc, self.memory.t_states) = (STACK - 2, address, 0);
        self.cpu.run(&mut self.memory, |memory, pc, _| {
            pc == RETURN || pc == ROM_ERROR || memory.t_states > PATIENCE
        });
        if self.cpu.pc == ROM_ERROR {
            return Err(self.peek(self.word_at(self.cpu.sp), 1)[0]);
        }
        assert_eq!((self.cpu.pc, self.cpu.sp), (RETURN, STACK));
        Ok(())
    }
}
