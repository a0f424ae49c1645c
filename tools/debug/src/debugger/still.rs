//! The screen of a program that is stopped.
//!
//! The television is a frame behind memory, and a ZX80 or ZX81 has no picture unless its CPU makes
//! one. So a copy of the machine is left to draw, with the program kept from running.

use super::Debugger;
use crate::family::{Display, Family};
use zxforge_machine::{Event, Keys, Machine};
use zxforge_z80::State;

const FRAMES: usize = 4;
/// `jr $`, and the ZX81's printer buffer, where it can wait.
const ENDLESS_LOOP: [u8; 2] = [0x18, 0xFE];
const PARKING: u16 = 0x403C;

impl Debugger {
    /// A copy of the machine whose television shows what is now in memory.
    pub fn still(&self) -> Machine {
        let mut stepper = self.stepper.clone();
        let machine = &mut stepper.machine;
        // Outside SLOW, a picture that lingers while BASIC runs is from before it began.
        let has_picture =
            machine.has_picture() && !stepper.last.starts_statement && !stepper.last.has_stopped;
        match Family::of(machine.model()).display {
            None => (machine.cpu.state, machine.cpu.iff1) = (State::Halted, false),
            Some(display) if machine.has_picture() && display.is_slow(machine) => {
                let end = stepper.now + u64::from(machine.clock_hz()) / 10;
                while stepper.now < end && stepper.calls.interrupts() > 0 {
                    stepper.step(end, None, &mut |_, _| {});
                }
                stepper.machine.poke(PARKING, &ENDLESS_LOOP);
                stepper.machine.cpu.pc = PARKING;
            }
            Some(display) if !has_picture && machine.has_stock_rom() => {
                show_display_file(machine, display);
            }
            Some(_) => return stepper.machine,
        }
        let mut machine = stepper.machine;
        machine.keep_writes(false);
        machine.set_keys(Keys::NONE);
        std::iter::repeat_with(|| machine.advance(u64::MAX))
            .filter(|&event| event == Event::Frame)
            .nth(FRAMES - 1);
        machine
    }
}

/// Sends the CPU through the ROM's routines for a picture in FAST.
fn show_display_file(machine: &mut Machine, display: Display) {
    machine.keep_writes(false);
    for (address, bytes) in display.preparation {
        machine.poke(*address, bytes);
    }
    let sp = machine.cpu.sp;
    for &routine in display.routines {
        let cpu = &mut machine.cpu;
        (cpu.pc, cpu.sp, cpu.iy) = (routine.start, sp.wrapping_sub(2), 0x4000);
        (cpu.state, cpu.iff1) = (State::Running, false);
        let end = machine.now() + u64::from(machine.clock_hz());
        while routine.end.is_some_and(|it| it != machine.cpu.pc) && machine.now() < end {
            machine.advance(0);
        }
    }
}
