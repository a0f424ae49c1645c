//! SNA: 27 bytes of registers, and the 48K in view. A 128K's goes on with its program counter, its
//! paging and its other pages. A 48K's has its program counter on the stack.

use super::fields::{Fields, words};
use super::origin::PagesRead;
use super::{Damage, Loss, PAGE_SIZE, ReadError, Registers, Snapshot, WriteError, Written};
use std::ops::Range;
use zxforge_model::Computer;

const HEADER_SIZE: usize = 27;
const SIZE_OF_48K: usize = HEADER_SIZE + 3 * PAGE_SIZE;
const STACK_POINTER_OFFSET: usize = 23;
const IFF2: u8 = 0x04;
const AY_VOLUMES: Range<usize> = 8..11;

pub fn read(file: &[u8]) -> Result<Snapshot, ReadError> {
    let is_128k = file.len() > SIZE_OF_48K;
    let mut snapshot = Snapshot::new(if is_128k { Computer::Zx128 } else { Computer::Zx48 });
    let mut fields = Fields::of(file);
    snapshot.registers = read_registers(&mut fields)?;
    snapshot.ports.ula = fields.byte()? & super::BORDER_BITS;
    let mut in_view = fields.part(3 * PAGE_SIZE)?;
    if is_128k {
        (snapshot.registers.pc, snapshot.ports.paging) = (fields.word()?, fields.byte()?);
        if fields.byte()? == 1 {
            return Err(ReadError::OtherMemory("TR-DOS"));
        }
    }
    let (seen, mut read) = (snapshot.pages_in_view(), PagesRead::default());
    let others = snapshot.pages().iter().copied().filter(|number| !seen.contains(number));
    for number in seen.into_iter().chain(others) {
        let page = if in_view.is_empty() { &mut fields } else { &mut in_view }.part(PAGE_SIZE)?;
        read.add(&mut snapshot, number, page.rest(), page.offset)?;
    }
    if !fields.is_empty() {
        return Err(Damage::TooLong.at(fields.offset));
    }
    if !is_128k {
        let sp = snapshot.registers.sp;
        let pc = snapshot.peek_word(sp).ok_or(Damage::StackInRom.at(STACK_POINTER_OFFSET))?;
        (snapshot.registers.pc, snapshot.registers.sp) = (pc, sp.wrapping_add(2));
    }
    Ok(snapshot)
}

fn read_registers(fields: &mut Fields) -> Result<Registers, ReadError> {
    let mut cpu = Registers { i: fields.byte()?, ..Registers::default() };
    fields.words([&mut cpu.hl_alt, &mut cpu.de_alt, &mut cpu.bc_alt, &mut cpu.af_alt])?;
    fields.words([&mut cpu.hl, &mut cpu.de, &mut cpu.bc, &mut cpu.iy, &mut cpu.ix])?;
    cpu.iff2 = fields.byte()? & IFF2 != 0;
    (cpu.iff1, cpu.r) = (cpu.iff2, fields.byte()?);
    fields.words([&mut cpu.af, &mut cpu.sp])?;
    cpu.interrupt_mode = fields.interrupt_mode(0x03)?;
    Ok(cpu)
}

pub fn write(snapshot: &Snapshot) -> Result<Written, WriteError> {
    let (mut losses, mut snapshot) = (losses(snapshot), snapshot.clone());
    let is_128k = snapshot.computer == Computer::Zx128;
    if !is_128k {
        losses.extend(push_program_counter(&mut snapshot)?);
    }
    let cpu = snapshot.registers;
    let mut bytes = vec![cpu.i];
    bytes.extend(words([cpu.hl_alt, cpu.de_alt, cpu.bc_alt, cpu.af_alt]));
    bytes.extend(words([cpu.hl, cpu.de, cpu.bc, cpu.iy, cpu.ix]));
    bytes.extend([if cpu.iff2 { IFF2 } else { 0 }, cpu.r]);
    bytes.extend(words([cpu.af, cpu.sp]));
    bytes.extend([cpu.interrupt_mode, snapshot.border()]);
    bytes.extend(snapshot.ram_in_view());
    if is_128k {
        bytes.extend(words([cpu.pc]).chain([snapshot.ports.paging, 0]));
        let others = snapshot.pages().iter().filter(|it| !snapshot.pages_in_view().contains(it));
        bytes.extend(others.flat_map(|&number| snapshot.page(number)));
    }
    Ok(Written { bytes, losses })
}

fn push_program_counter(snapshot: &mut Snapshot) -> Result<Option<Loss>, WriteError> {
    let Registers { sp, pc, iff1, .. } = snapshot.registers;
    let place = sp.wrapping_sub(2);
    let old = snapshot.peek_word(place).ok_or(WriteError::NoStack(sp))?;
    snapshot.poke(place, &pc.to_le_bytes());
    snapshot.registers.sp = place;
    // A program that allows interrupts keeps nothing there.
    Ok((!iff1 && old != pc && old != 0).then_some(Loss::UnderStack(place)))
}

fn losses(snapshot: &Snapshot) -> Vec<Loss> {
    let is_sounding = snapshot.ports.ay_registers[AY_VOLUMES].iter().any(|&volume| volume != 0);
    let losses = [
        is_sounding.then_some(Loss::Sound),
        (!snapshot.add_ons.is_empty()).then_some(Loss::AddOns(snapshot.add_ons)),
        (snapshot.registers.iff1 != snapshot.registers.iff2).then_some(Loss::InterruptState),
    ];
    losses.into_iter().flatten().collect()
}
