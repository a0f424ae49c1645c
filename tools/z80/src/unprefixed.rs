//! The main page of opcodes, which DD and FD turn into the index instructions.
//!
//! Opcodes are in octal, where their fields show: the middle digit picks a register, condition or
//! operation, and the last digit the source or the kind of instruction.

use crate::core::Core;
use crate::flag::{C, H, N};
use crate::operands::{B, MEMORY, displace, high};
use crate::{Bus, Pointer, State};

const AF: u8 = 3;
const HL: u8 = 2;

impl Core<'_> {
    #[inline(always)]
    pub(crate) fn execute(&mut self, bus: &mut impl Bus, opcode: u8, pointer: Pointer, q: u8) {
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        match opcode {
            0o000..=0o077 => self.first_quarter(bus, (y, z), pointer, q),
            // HALT
            0o166 => self.state = State::Halted,
            // LD r,r'
            0o100..=0o177 => self.load(bus, y, z, pointer),
            // ADD, ADC, SUB, SBC, AND, XOR, OR or CP r
            0o200..=0o277 => {
                let value = self.operand(bus, z, pointer);
                self.accumulate(y, value);
            }
            0o300..=0o377 => self.last_quarter(bus, (y, z), pointer),
        }
    }

    #[inline(always)]
    fn first_quarter(&mut self, bus: &mut impl Bus, (y, z): (u8, u8), pointer: Pointer, q: u8) {
        let pair = y / 2;
        match (y, z) {
            // NOP
            (0, 0) => {}
            // EX AF,AF'
            (1, 0) => {
                let af = self.af();
                self.set_af(self.af_alt);
                self.af_alt = af;
            }
            // DJNZ e
            (2, 0) => {
                self.extend_fetch(bus, 1);
                let count = high(self.bc).wrapping_sub(1);
                self.set_register(B, pointer, count);
                self.jump_relative(bus, count != 0);
            }
            // JR e
            (3, 0) => self.jump_relative(bus, true),
            // JR cc,e
            (_, 0) => self.jump_relative(bus, self.condition(y - 4)),
            // LD rr,nn
            (0 | 2 | 4 | 6, 1) => *self.pair(pair, pointer) = self.next_word(bus),
            // ADD HL,rr
            (_, 1) => {
                self.extend_fetch(bus, 7);
                let (left, right) = (*self.pointer(pointer), *self.pair(pair, pointer));
                *self.pointer(pointer) = self.add_words(left, right);
            }
            // LD (nn),HL
            (4, 2) => self.store_pair(bus, HL, pointer),
            // LD HL,(nn)
            (5, 2) => self.load_pair(bus, HL, pointer),
            // LD (BC),A, LD (DE),A or LD (nn),A, and each the other way round
            (_, 2) => {
                let address = if y < 4 { *self.pair(pair, pointer) } else { self.next_word(bus) };
                if y % 2 == 0 {
                    bus.write(address, self.a);
                    self.memptr = self.after_storing_a(address);
                } else {
                    self.a = bus.read(address);
                    self.memptr = address.wrapping_add(1);
                }
            }
            // INC rr or DEC rr
            (_, 3) => {
                self.extend_fetch(bus, 2);
                let register = self.pair(pair, pointer);
                *register = register.wrapping_add_signed(if y % 2 == 0 { 1 } else { -1 });
            }
            // INC r
            (_, 4) => self.modify(bus, y, pointer, Self::increment),
            // DEC r
            (_, 5) => self.modify(bus, y, pointer, Self::decrement),
            // LD r,n
            (_, 6) => self.load_immediate(bus, y, pointer),
            // RLCA, RRCA, RLA or RRA
            (0..=3, _) => {
                let (result, carry) = self.shifted(y, self.a);
                self.set_a_quietly(result, carry);
            }
            // DAA
            (4, _) => self.decimal_adjust(),
            // CPL
            (5, _) => self.set_a_quietly(!self.a, self.f & C | H | N),
            // SCF
            (6, _) => self.set_carry(C, q),
            // CCF
            _ => self.set_carry(if self.f & C == 0 { C } else { H }, q),
        }
    }

    #[inline(always)]
    fn last_quarter(&mut self, bus: &mut impl Bus, (y, z): (u8, u8), pointer: Pointer) {
        let pair = y / 2;
        match (y, z) {
            // RET cc
            (_, 0) => {
                self.extend_fetch(bus, 1);
                if self.condition(y) {
                    self.ret(bus);
                }
            }
            // RET
            (1, 1) => self.ret(bus),
            // EXX
            (3, 1) => {
                (self.bc, self.bc_alt) = (self.bc_alt, self.bc);
                (self.de, self.de_alt) = (self.de_alt, self.de);
                (self.hl, self.hl_alt) = (self.hl_alt, self.hl);
            }
            // JP (HL)
            (5, 1) => self.pc = *self.pointer(pointer),
            // LD SP,HL
            (7, 1) => {
                self.extend_fetch(bus, 2);
                self.sp = *self.pointer(pointer);
            }
            // POP rr
            (_, 1) => match (pair, self.pop(bus)) {
                (AF, value) => self.set_af(value),
                (_, value) => *self.pair(pair, pointer) = value,
            },
            // JP cc,nn
            (_, 2) => self.jump_absolute(bus, self.condition(y)),
            // JP nn
            (0, 3) => self.jump_absolute(bus, true),
            // The prefixes CB, DD, ED and FD, which the caller has dealt with
            (1, 3) | (3 | 5 | 7, 5) => {}
            // OUT (n),A
            (2, 3) => {
                let port = u16::from_be_bytes([self.a, self.next_byte(bus)]);
                bus.output(port, self.a);
                self.memptr = self.after_storing_a(port);
            }
            // IN A,(n)
            (3, 3) => {
                let port = u16::from_be_bytes([self.a, self.next_byte(bus)]);
                self.a = bus.input(port);
                self.memptr = port.wrapping_add(1);
            }
            // EX (SP),HL
            (4, 3) => self.exchange_with_stack(bus, pointer),
            // EX DE,HL
            (5, 3) => (self.de, self.hl) = (self.hl, self.de),
            // DI
            (6, 3) => (self.iff1, self.iff2) = (false, false),
            // EI
            (_, 3) => (self.iff1, self.iff2, self.latches.enabled_interrupts) = (true, true, true),
            // CALL cc,nn
            (_, 4) => self.call(bus, self.condition(y)),
            // CALL nn
            (1, 5) => self.call(bus, true),
            // PUSH rr
            (_, 5) => {
                self.extend_fetch(bus, 1);
                let value = if pair == AF { self.af() } else { *self.pair(pair, pointer) };
                self.push(bus, value);
            }
            // ADD, ADC, SUB, SBC, AND, XOR, OR or CP n
            (_, 6) => {
                let value = self.next_byte(bus);
                self.accumulate(y, value);
            }
            // RST p
            _ => self.restart(bus, u16::from(y) * 8),
        }
    }

    /// `LD r,r'`. Beside `(IX+d)`, H and L mean themselves.
    #[inline(always)]
    fn load(&mut self, bus: &mut impl Bus, to: u8, from: u8, pointer: Pointer) {
        if to == MEMORY {
            let address = self.operand_address(bus, pointer);
            bus.write(address, self.register(from, Pointer::Hl));
        } else {
            let value = self.operand(bus, from, pointer);
            self.set_register(to, if from == MEMORY { Pointer::Hl } else { pointer }, value);
        }
    }

    #[inline(always)]
    fn load_immediate(&mut self, bus: &mut impl Bus, to: u8, pointer: Pointer) {
        if to != MEMORY {
            let value = self.next_byte(bus);
            self.set_register(to, pointer, value);
        } else if pointer == Pointer::Hl {
            let value = self.next_byte(bus);
            bus.write(self.hl, value);
        } else {
            let (address, value) = (self.indexed_address(bus, pointer), self.next_byte(bus));
            self.linger(bus, 2);
            bus.write(address, value);
        }
    }

    /// MEMPTR after A has been written to memory or a port.
    #[inline(always)]
    fn after_storing_a(&self, address: u16) -> u16 {
        u16::from_be_bytes([self.a, address.wrapping_add(1) as u8])
    }

    #[inline(always)]
    fn jump_relative(&mut self, bus: &mut impl Bus, taken: bool) {
        let offset = self.next_byte(bus);
        if taken {
            self.linger(bus, 5);
            self.jump(displace(self.pc, offset));
        }
    }

    #[inline(always)]
    fn jump_absolute(&mut self, bus: &mut impl Bus, taken: bool) {
        self.memptr = self.next_word(bus);
        if taken {
            self.pc = self.memptr;
        }
    }

    #[inline(always)]
    fn call(&mut self, bus: &mut impl Bus, taken: bool) {
        self.memptr = self.next_word(bus);
        if taken {
            self.linger(bus, 1);
            self.push(bus, self.pc);
            self.pc = self.memptr;
        }
    }

    #[inline(always)]
    fn exchange_with_stack(&mut self, bus: &mut impl Bus, pointer: Pointer) {
        let (old, above) = (*self.pointer(pointer), self.sp.wrapping_add(1));
        self.memptr = Self::read_word(bus, self.sp);
        bus.idle(above, 1);
        bus.write(above, high(old));
        bus.write(self.sp, old as u8);
        bus.idle(self.sp, 2);
        *self.pointer(pointer) = self.memptr;
    }
}
