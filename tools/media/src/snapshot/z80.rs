//! Z80: 30 bytes of registers, and memory with its runs packed. Version 1 is of a 48K, in one
//! piece. The others have 0 for a program counter, a second header, and then each page by itself.

use super::fields::{Fields, words};
use super::origin::{Named, PagesRead};
use super::{Damage, FIRST_PAGES, PAGE_SIZE, ReadError, Registers, Snapshot};
use zxforge_model::{AddOn, AddOns, Computer};

/// The lengths of the second header. The last has a +3's port too.
const VERSION_2: u16 = 23;
const VERSION_3: [u16; 2] = [54, 55];

/// In the byte that has the border.
const IS_PACKED: u8 = 0x20;
/// In the byte that has the interrupt mode.
const MODE_BITS: u8 = 0x03;
const JOYSTICK_BITS: u8 = 0xC0;
const KEMPSTON: u8 = 0x40;
/// In the second header's flags.
const HAS_AY: u8 = 0x04;
const AY_IS_FULLERS: u8 = 0x40;
const IS_VARIANT: u8 = 0x80;
/// Some hardware's ROM is in view.
const PAGED: u8 = 0xFF;

/// It is followed by a count and a byte.
const RUN: [u8; 2] = [0xED, 0xED];
const SHORTEST_RUN: usize = 5;
const END_OF_VERSION_1: [u8; 4] = [0, 0xED, 0xED, 0];
/// In place of a page's packed length.
const NOT_PACKED: u16 = 0xFFFF;
/// It follows the pages in a file that has a game's levels too.
const LEVELS: &[u8] = b"\0\0\0SLT";

/// The blocks that hold [`FIRST_PAGES`] on a machine that has no others.
const FIRST_BLOCKS: [u8; 3] = [8, 4, 5];
/// On a 128K, the block of page 0. Those before it are ROMs.
const BLOCK_OF_PAGE_0: u8 = 3;

pub fn read(file: &[u8]) -> Result<Snapshot, ReadError> {
    let mut fields = Fields::of(file);
    let (registers, flags, has_kempston) = read_first_header(&mut fields)?;
    let mut snapshot = if registers.pc == 0 {
        read_later_version(fields, registers)?
    } else {
        let mut snapshot = Snapshot { registers, ..Snapshot::new(Computer::Zx48) };
        snapshot.poke(0x4000, &read_only_block(fields, flags & IS_PACKED != 0)?);
        snapshot.origin.version = Some("1".into());
        snapshot
    };
    snapshot.ports.ula = flags >> 1 & super::BORDER_BITS;
    snapshot.add_ons =
        snapshot.add_ons.with(AddOns::from_iter(has_kempston.then_some(AddOn::Kempston)));
    Ok(snapshot)
}

/// The registers, the byte that has the border, and whether there is a Kempston joystick.
fn read_first_header(fields: &mut Fields) -> Result<(Registers, u8, bool), ReadError> {
    let mut cpu = Registers { af: fields.word()?.swap_bytes(), ..Registers::default() };
    fields.words([&mut cpu.bc, &mut cpu.hl, &mut cpu.pc, &mut cpu.sp])?;
    let [i, r, flags] = fields.bytes()?;
    // Some early programs wrote 255 for 1.
    let flags = if flags == 0xFF { 1 } else { flags };
    (cpu.i, cpu.r) = (i, r & 0x7F | flags << 7);
    fields.words([&mut cpu.de, &mut cpu.bc_alt, &mut cpu.de_alt, &mut cpu.hl_alt])?;
    cpu.af_alt = fields.word()?.swap_bytes();
    fields.words([&mut cpu.iy, &mut cpu.ix])?;
    [cpu.iff1, cpu.iff2] = fields.bytes()?.map(|byte| byte != 0);
    let has_kempston = fields.clone().byte()? & JOYSTICK_BITS == KEMPSTON;
    cpu.interrupt_mode = fields.interrupt_mode(MODE_BITS)?;
    Ok((cpu, flags, has_kempston))
}

fn read_only_block(mut fields: Fields, is_packed: bool) -> Result<Vec<u8>, ReadError> {
    let size = 3 * PAGE_SIZE;
    let ram = if is_packed { unpack(&mut fields, size)? } else { fields.part(size)?.rest().into() };
    // What follows the end mark is padding. Anything else shows that the bytes are out of step.
    if fields.is_empty() || fields.rest().starts_with(&END_OF_VERSION_1) {
        Ok(ram)
    } else {
        Err(Damage::TooLong.at(fields.offset))
    }
}

fn read_later_version(mut fields: Fields, registers: Registers) -> Result<Snapshot, ReadError> {
    let (offset, length) = (fields.offset, fields.word()?);
    let version = match length {
        VERSION_2 => 2,
        _ if VERSION_3.contains(&length) => 3,
        _ => return Err(Damage::Invalid("the length of the second header").at(offset)),
    };
    let mut header = fields.part(length.into())?;
    let (pc, offset) = (header.word()?, header.offset);
    let [hardware, first_port, second_port, flags] = header.bytes()?;
    let (machine, interface) = machine(version, hardware, flags & IS_VARIANT != 0)
        .ok_or(Damage::Invalid("the kind of machine").at(offset))?;
    let mut snapshot = machine.snapshot()?;
    snapshot.registers = Registers { pc, ..registers };
    snapshot.origin.version = Some(version.to_string());
    let ports = &mut snapshot.ports;
    match snapshot.computer {
        Computer::Zx128 => ports.paging = first_port,
        Computer::Ts2068 => (ports.chunks, ports.control) = (first_port, second_port),
        _ if flags & HAS_AY == 0 => {}
        _ if flags & AY_IS_FULLERS != 0 => snapshot.origin.add("a Fuller Box", false)?,
        _ => snapshot.add_ons = AddOn::Ay.into(),
    }
    let ay = (header.byte()?, header.bytes()?);
    if snapshot.has_ay() {
        (snapshot.ports.ay_selected, snapshot.ports.ay_registers) = ay;
    }
    let is_disk_paged = version == 3 && read_third_header(header, machine, &mut snapshot)?;
    if let Some(interface) = interface {
        snapshot.origin.add(interface, second_port == PAGED || is_disk_paged)?;
    }
    read_pages(fields, machine, &mut snapshot)?;
    Ok(snapshot)
}

/// The machine that a number stands for, and any interface that has a ROM of its own.
fn machine(version: u8, number: u8, is_variant: bool) -> Option<(Named, Option<&'static str>)> {
    const INTERFACE_1: Option<&str> = Some("an Interface 1");
    const DISK: Option<&str> = Some("an MGT disk interface");
    // Version 3 put a 48K with a disk in the middle of the list.
    let number = if version == 2 && (3..=4).contains(&number) { number + 1 } else { number };
    let zx48 = if is_variant { Named::ZX16 } else { Named::ZX48 };
    let zx128 = if is_variant { Named::PLUS2 } else { Named::ZX128 };
    Some(match number {
        0 => (zx48, None),
        1 => (zx48, INTERFACE_1),
        2 => (zx48, Some("a SamRam")),
        3 => (zx48, DISK),
        4 => (zx128, None),
        5 => (zx128, INTERFACE_1),
        6 => (zx128, DISK),
        7 | 8 if !is_variant => (Named::PLUS3, None),
        7 | 8 | 13 => (Named::PLUS2A, None),
        9 => (Named::PENTAGON, None),
        10 => (Named::SCORPION, None),
        11 => (Named::Other("a Didaktik Kompakt"), None),
        12 => (Named::PLUS2, None),
        14 => (Named::TC2048, None),
        15 => (Named::TC2068, None),
        128 => (Named::TS2068, None),
        _ => return None,
    })
}

/// What version 3 adds. Says whether a disk interface's ROM is in view.
fn read_third_header(
    mut header: Fields,
    machine: Named,
    snapshot: &mut Snapshot,
) -> Result<bool, ReadError> {
    // One counter runs down in each quarter of the frame, and the other counts quarters from 3.
    let (countdown, quarters) = (u32::from(header.word()?), u32::from(header.byte()?));
    let quarter = snapshot.frame_t_states() / 4;
    let within = quarter.checked_sub(countdown + 1);
    snapshot.t_states = within.map(|within| (quarters + 1) % 4 * quarter + within);
    let [_, disk, multiface] = header.bytes()?;
    if multiface == PAGED {
        return Err(ReadError::OtherMemory("a Multiface"));
    }
    if let Some(&port) = header.rest().get(25) {
        machine.check_second_port(port, snapshot.ports.paging)?;
    }
    Ok(disk == PAGED)
}

fn read_pages(
    mut fields: Fields,
    machine: Named,
    snapshot: &mut Snapshot,
) -> Result<(), ReadError> {
    let mut read = PagesRead::default();
    while !fields.is_empty() {
        if fields.rest().starts_with(LEVELS) {
            snapshot.origin.add("levels for the emulator to load", false)?;
            break;
        }
        let (offset, length, block) = (fields.offset, fields.word()?, fields.byte()?);
        let bytes = if length == NOT_PACKED {
            fields.part(PAGE_SIZE)?.rest().to_vec()
        } else {
            let mut packed = fields.part(length.into())?;
            let bytes = unpack(&mut packed, PAGE_SIZE).ok().filter(|_| packed.is_empty());
            bytes.ok_or(Damage::WrongSize(PAGE_SIZE).at(offset))?
        };
        // Any other block is a ROM.
        if let Some(&page) = snapshot.pages().iter().find(|&&it| block_of(snapshot, it) == block) {
            read.add(snapshot, page, &bytes, offset)?;
        }
    }
    read.finish(snapshot, machine, fields.offset)
}

fn block_of(snapshot: &Snapshot, page: u8) -> u8 {
    let place = FIRST_PAGES.iter().position(|&first| first == page);
    let place = place.filter(|_| snapshot.computer != Computer::Zx128);
    place.map_or(BLOCK_OF_PAGE_0 + page, |place| FIRST_BLOCKS[place])
}

fn unpack(fields: &mut Fields, size: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(size);
    while bytes.len() < size {
        if fields.rest().starts_with(&RUN) {
            let (offset, [_, _, count, byte]) = (fields.offset, fields.bytes()?);
            bytes.extend(std::iter::repeat_n(byte, count.into()));
            if count == 0 || bytes.len() > size {
                return Err(Damage::WrongSize(size).at(offset));
            }
        } else {
            bytes.push(fields.byte()?);
        }
    }
    Ok(bytes)
}

fn pack(mut bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    while let [byte, ..] = *bytes {
        let run = bytes.iter().take(255).take_while(|&&next| next == byte).count();
        if run >= SHORTEST_RUN || byte == RUN[0] && run > 1 {
            packed.extend(RUN.into_iter().chain([run as u8, byte]));
            bytes = &bytes[run..];
        } else {
            // A run's mark after a lone ED would be read as starting one byte sooner.
            let (plain, rest) = bytes.split_at(bytes.len().min(1 + usize::from(byte == RUN[0])));
            packed.extend(plain);
            bytes = rest;
        }
    }
    packed
}

pub fn write(snapshot: &Snapshot) -> Vec<u8> {
    let cpu = snapshot.registers;
    let joystick = if snapshot.add_ons.contains(AddOn::Kempston) { KEMPSTON } else { 0 };
    let mut file = words([cpu.af.swap_bytes(), cpu.bc, cpu.hl, 0, cpu.sp]).collect::<Vec<_>>();
    file.extend([cpu.i, cpu.r & 0x7F, cpu.r >> 7 | snapshot.border() << 1]);
    file.extend(words([cpu.de, cpu.bc_alt, cpu.de_alt, cpu.hl_alt, cpu.af_alt.swap_bytes()]));
    file.extend(words([cpu.iy, cpu.ix]));
    file.extend([cpu.iff1.into(), cpu.iff2.into(), cpu.interrupt_mode | joystick]);
    file.extend(words([VERSION_3[0]]).chain(second_header(snapshot)));

    let mut pages = snapshot.pages().to_vec();
    pages.sort_by_key(|&page| block_of(snapshot, page));
    for page in pages {
        let (plain, packed) = (snapshot.page(page), pack(snapshot.page(page)));
        let is_shorter = packed.len() < PAGE_SIZE;
        let (length, bytes) =
            if is_shorter { (packed.len() as u16, &packed[..]) } else { (NOT_PACKED, plain) };
        file.extend(words([length]).chain([block_of(snapshot, page)]));
        file.extend(bytes);
    }
    file
}

fn second_header(snapshot: &Snapshot) -> Vec<u8> {
    const LOW_16K_IS_ROM: [u8; 2] = [0xFF; 2];
    let ports = snapshot.ports;
    let mut header = words([snapshot.registers.pc]).collect::<Vec<_>>();
    header.extend(match snapshot.computer {
        Computer::Zx128 => [4, ports.paging, 0, 0],
        Computer::Ts2068 => [128, ports.chunks, ports.control, 0],
        _ => [0, 0, 0, if snapshot.has_ay() { HAS_AY } else { 0 }],
    });
    header.extend([ports.ay_selected].into_iter().chain(ports.ay_registers));
    let (quarter, time) = (snapshot.frame_t_states() / 4, snapshot.time_into_frame());
    header.extend(words([(quarter - 1 - time % quarter) as u16]));
    header.extend([((time / quarter + 3) % 4) as u8, 0, 0, 0]);
    header.extend(LOW_16K_IS_ROM);
    header.resize(VERSION_3[0].into(), 0);
    header
}

#[cfg(test)]
mod tests {
    use super::{Fields, pack, unpack};

    #[test]
    fn runs_are_packed_as_the_format_describes() {
        let cases: [(&[u8], &[u8]); 5] = [
            (&[7; 4], &[7; 4]),
            (&[7; 5], &[0xED, 0xED, 5, 7]),
            (&[0xED, 0xED], &[0xED, 0xED, 2, 0xED]),
            (&[0xED, 0, 0, 0, 0, 0, 0], &[0xED, 0, 0xED, 0xED, 5, 0]),
            (&[0xED; 256], &[0xED, 0xED, 255, 0xED, 0xED]),
        ];
        for (plain, packed) in cases {
            assert_eq!(pack(plain), packed);
            assert_eq!(unpack(&mut Fields::of(packed), plain.len()).unwrap(), plain);
        }
    }
}
