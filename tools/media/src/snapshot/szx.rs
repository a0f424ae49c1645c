//! SZX: a header that names the machine, and then blocks, each with a name and a length.

use super::fields::{Fields, words};
use super::origin::{Named, PagesRead};
use super::{BORDER_BITS, Damage, PAGE_SIZE, ReadError, Snapshot};
use crate::cartridge::{Bank, CHUNK_SIZE, Chunk};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use zxforge_model::{AddOn, Computer};

const SIGNATURE: [u8; 4] = *b"ZXST";
const MAJOR_VERSION: u8 = 1;
const MINOR_VERSION: u8 = 5;

const CREATOR: [u8; 4] = *b"CRTR";
const REGISTERS: [u8; 4] = *b"Z80R";
const PORTS: [u8; 4] = *b"SPCR";
const TIMEX_PORTS: [u8; 4] = *b"SCLD";
const AY: [u8; 4] = *b"AY\0\0";
const JOYSTICKS: [u8; 4] = *b"JOY\0";
const KEYBOARD: [u8; 4] = *b"KEYB";
const PAGE: [u8; 4] = *b"RAMP";
const CHUNK: [u8; 4] = *b"DOCK";

/// The registers' flags.
const FOLLOWS_EI: u8 = 1;
const IS_HALTED: u8 = 2;
const HAS_SET_FLAGS: u8 = 4;
/// The AY's, on a machine that has none of its own.
const IS_FULLER_BOX: u8 = 1;
const IS_ADDED: u8 = 2;
/// A page's or a chunk's.
const IS_PACKED: u16 = 1;
const IS_RAM: u16 = 2;
const IS_DOCK: u16 = 4;
/// Kinds of joystick.
const KEMPSTON: u8 = 0;
const NO_JOYSTICK: u8 = 8;

/// By the number in the header.
const MACHINES: [Named; 17] = [
    Named::ZX16,
    Named::ZX48,
    Named::ZX128,
    Named::PLUS2,
    Named::PLUS2A,
    Named::PLUS3,
    Named::PLUS3,
    Named::PENTAGON,
    Named::TC2048,
    Named::TC2068,
    Named::SCORPION,
    Named::Other("a Spectrum SE"),
    Named::TS2068,
    Named::Other("a Pentagon 512"),
    Named::Other("a Pentagon 1024"),
    Named::Like(Computer::Zx48, "an NTSC Spectrum"),
    Named::Like(Computer::Zx128, "a 128Ke"),
];

/// Whether the byte at an offset in a block has some bit set.
type Bit = (usize, u8);

/// Hardware that has memory of its own: its block, its name, and the bit that says that it is in
/// view. Without one, it always is.
const HARDWARE: [(&[u8; 4], &str, Option<Bit>); 9] = [
    (b"IF1\0", "an Interface 1", Some((0, 4))),
    (b"MFCE", "a Multiface", Some((1, 1))),
    (b"B128", "a Beta disk interface", Some((0, 4))),
    (b"PLSD", "a +D", Some((0, 1))),
    (b"OPUS", "an Opus Discovery", Some((0, 1))),
    (b"DIDE", "a DivIDE", Some((0, 2))),
    (b"DMMC", "a DivMMC", Some((0, 2))),
    (b"IF2R", "an Interface 2 cartridge", None),
    (b"ROM\0", "a ROM of its own", None),
];

struct Reader {
    snapshot: Snapshot,
    machine: Named,
    minor_version: u8,
    pages: PagesRead,
    has_registers: bool,
    /// libspectrum stored A before F, up to its version 0.5.0.
    has_af_swapped: bool,
}

pub fn read(file: &[u8]) -> Result<Snapshot, ReadError> {
    let mut fields = Fields::of(file);
    let (signature, [major, minor_version, machine, _]) = (fields.bytes()?, fields.bytes()?);
    if signature != SIGNATURE || major != MAJOR_VERSION {
        return Err(Damage::Invalid("the signature").at(0));
    }
    let unknown = Damage::Invalid("the kind of machine").at(6);
    let machine = *MACHINES.get(usize::from(machine)).ok_or(unknown)?;
    let mut reader = Reader {
        snapshot: machine.snapshot()?,
        machine,
        minor_version,
        pages: PagesRead::default(),
        has_registers: false,
        has_af_swapped: false,
    };
    while !fields.is_empty() {
        let (name, length) = (fields.bytes()?, fields.long()?);
        reader.block(name, fields.part(length as usize)?)?;
    }
    let Reader { mut snapshot, pages, has_registers, .. } = reader;
    if !has_registers {
        return Err(Damage::NoRegisters.at(file.len()));
    }
    pages.finish(&mut snapshot, machine, file.len())?;
    snapshot.origin.version = Some(format!("{major}.{minor_version}"));
    Ok(snapshot)
}

impl Reader {
    /// One that is not known is about a tape, a disk or the like, and is passed over.
    fn block(&mut self, name: [u8; 4], mut block: Fields) -> Result<(), ReadError> {
        let snapshot = &mut self.snapshot;
        let is_timex = snapshot.computer == Computer::Ts2068;
        match name {
            CREATOR => self.has_af_swapped = swaps_af(block.rest()),
            REGISTERS => self.registers(block)?,
            PORTS => self.ports(block)?,
            TIMEX_PORTS if is_timex => {
                [snapshot.ports.chunks, snapshot.ports.control] = block.bytes()?;
            }
            AY => self.ay(block)?,
            // Both have four bytes of flags, and then the joysticks that the host's stand for.
            JOYSTICKS | KEYBOARD => {
                let is_always_there = block.long()? & 1 != 0 && name == JOYSTICKS;
                if is_always_there || block.rest().contains(&KEMPSTON) {
                    snapshot.add_ons = snapshot.add_ons.with(AddOn::Kempston);
                }
            }
            PAGE => {
                let (offset, (_, number, bytes)) = (block.offset, memory(block, PAGE_SIZE)?);
                if snapshot.pages().contains(&number) {
                    self.pages.add(snapshot, number, &bytes, offset)?;
                }
            }
            CHUNK if is_timex => self.chunk(block)?,
            _ => {
                if let Some((_, hardware, bit)) = HARDWARE.iter().find(|known| *known.0 == name) {
                    let is_set =
                        |(at, bit): Bit| block.rest().get(at).is_some_and(|it| it & bit != 0);
                    snapshot.origin.add(hardware, bit.is_none_or(is_set))?;
                }
            }
        }
        Ok(())
    }

    fn registers(&mut self, mut block: Fields) -> Result<(), ReadError> {
        let cpu = &mut self.snapshot.registers;
        block.words([&mut cpu.af, &mut cpu.bc, &mut cpu.de, &mut cpu.hl])?;
        block.words([&mut cpu.af_alt, &mut cpu.bc_alt, &mut cpu.de_alt, &mut cpu.hl_alt])?;
        block.words([&mut cpu.ix, &mut cpu.iy, &mut cpu.sp, &mut cpu.pc])?;
        if self.has_af_swapped {
            (cpu.af, cpu.af_alt) = (cpu.af.swap_bytes(), cpu.af_alt.swap_bytes());
        }
        [cpu.i, cpu.r] = block.bytes()?;
        [cpu.iff1, cpu.iff2] = block.bytes()?.map(|byte| byte != 0);
        cpu.interrupt_mode = block.interrupt_mode(0xFF)?;
        let (t_states, [_, flags], memptr) = (block.long()?, block.bytes()?, block.word()?);
        let has = |flag| self.minor_version >= 1 && flags & flag != 0;
        [cpu.follows_ei, cpu.is_halted, cpu.has_set_flags] =
            [FOLLOWS_EI, IS_HALTED, HAS_SET_FLAGS].map(has);
        cpu.memptr = if self.minor_version >= 4 { memptr } else { 0 };
        // Another machine's frame may be longer.
        self.snapshot.t_states = Some(t_states % self.snapshot.frame_t_states());
        self.has_registers = true;
        Ok(())
    }

    fn ports(&mut self, mut block: Fields) -> Result<(), ReadError> {
        let [border, paging, second, ula] = block.bytes()?;
        let ports = &mut self.snapshot.ports;
        ports.ula =
            border & BORDER_BITS | if self.minor_version >= 1 { ula & !BORDER_BITS } else { 0 };
        ports.paging = if self.snapshot.computer == Computer::Zx128 { paging } else { 0 };
        self.machine.check_second_port(second, paging)
    }

    fn ay(&mut self, mut block: Fields) -> Result<(), ReadError> {
        let (snapshot, flags) = (&mut self.snapshot, block.byte()?);
        match snapshot.computer {
            Computer::Zx48 if flags & IS_ADDED != 0 => {
                snapshot.add_ons = snapshot.add_ons.with(AddOn::Ay);
            }
            Computer::Zx48 if flags & IS_FULLER_BOX != 0 => {
                snapshot.origin.add("a Fuller Box", false)?;
            }
            _ => {}
        }
        if snapshot.has_ay() {
            (snapshot.ports.ay_selected, snapshot.ports.ay_registers) =
                (block.byte()?, block.bytes()?);
        }
        Ok(())
    }

    fn chunk(&mut self, block: Fields) -> Result<(), ReadError> {
        let (flags, number, bytes) = memory(block, CHUNK_SIZE)?;
        let bank = if flags & IS_DOCK == 0 { Bank::Exrom } else { Bank::Dock };
        let make = if flags & IS_RAM == 0 { Chunk::rom } else { Chunk::ram };
        let chunk = make(bank, number.into(), &bytes);
        if chunk.number() != number.into() {
            return Err(Damage::Invalid("the number of the chunk").at(block.offset + 2));
        }
        let cartridge = &mut self.snapshot.cartridge;
        cartridge.retain(|old| (old.bank(), old.number()) != (bank, chunk.number()));
        cartridge.push(chunk);
        Ok(())
    }
}

fn swaps_af(creator: &[u8]) -> bool {
    let text = String::from_utf8_lossy(creator);
    let Some((_, version)) = text.split_once("libspectrum: ") else { return false };
    let numbers = version.split(|c: char| !c.is_ascii_digit()).map_while(|it| it.parse().ok());
    let numbers: Vec<u32> = numbers.take(3).collect();
    numbers.len() == 3 && numbers[..] <= [0, 5, 0][..]
}

/// The flags, the number and the `size` bytes of a page or a chunk.
fn memory(mut block: Fields, size: usize) -> Result<(u16, u8, Vec<u8>), ReadError> {
    let (flags, number) = (block.word()?, block.byte()?);
    let bytes = if flags & IS_PACKED == 0 {
        Some(block.rest().to_vec())
    } else {
        decompress_to_vec_zlib_with_limit(block.rest(), size).ok()
    };
    let bytes = bytes.filter(|bytes| bytes.len() == size);
    Ok((flags, number, bytes.ok_or(Damage::WrongSize(size).at(block.offset))?))
}

pub fn write(snapshot: &Snapshot) -> Vec<u8> {
    let (computer, ports) = (snapshot.computer, snapshot.ports);
    let machine = MACHINES.iter().position(|&it| it == Named::Ours(computer)).unwrap_or_default();
    let mut file = [SIGNATURE, [MAJOR_VERSION, MINOR_VERSION, machine as u8, 0]].concat();
    let mut add = |name: [u8; 4], block: &[u8]| {
        file.extend([&name[..], &(block.len() as u32).to_le_bytes(), block].concat());
    };
    add(REGISTERS, &registers_block(snapshot));
    add(PORTS, &[snapshot.border(), ports.paging, 0, ports.ula, 0, 0, 0, 0]);
    if snapshot.add_ons.contains(AddOn::Kempston) {
        add(JOYSTICKS, &[0, 0, 0, 0, KEMPSTON, NO_JOYSTICK]);
    }
    if snapshot.has_ay() {
        let flags = if computer == Computer::Zx48 { IS_ADDED } else { 0 };
        add(AY, &[&[flags, ports.ay_selected][..], &ports.ay_registers].concat());
    }
    if computer == Computer::Ts2068 {
        add(TIMEX_PORTS, &[ports.chunks, ports.control]);
    }
    for &number in snapshot.pages() {
        add(PAGE, &memory_block(0, number, snapshot.page(number)));
    }
    for chunk in &snapshot.cartridge {
        let flags =
            u16::from(chunk.is_ram()) * IS_RAM + u16::from(chunk.bank() == Bank::Dock) * IS_DOCK;
        let mut bytes = chunk.contents().to_vec();
        bytes.resize(CHUNK_SIZE, 0);
        add(CHUNK, &memory_block(flags, chunk.number() as u8, &bytes));
    }
    file
}

fn registers_block(snapshot: &Snapshot) -> Vec<u8> {
    /// For how long the ULA asks for an interrupt.
    const INTERRUPT_T_STATES: u32 = 32;
    let (cpu, time) = (snapshot.registers, snapshot.time_into_frame());
    let mut block = words([cpu.af, cpu.bc, cpu.de, cpu.hl]).collect::<Vec<_>>();
    block.extend(words([cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt]));
    block.extend(words([cpu.ix, cpu.iy, cpu.sp, cpu.pc]));
    block.extend([cpu.i, cpu.r, cpu.iff1.into(), cpu.iff2.into(), cpu.interrupt_mode]);
    block.extend(time.to_le_bytes());
    let flags = u8::from(cpu.follows_ei) * FOLLOWS_EI
        + u8::from(cpu.is_halted) * IS_HALTED
        + u8::from(cpu.has_set_flags) * HAS_SET_FLAGS;
    block.extend([INTERRUPT_T_STATES.saturating_sub(time) as u8, flags]);
    block.extend(words([cpu.memptr]));
    block
}

fn memory_block(flags: u16, number: u8, bytes: &[u8]) -> Vec<u8> {
    const EFFORT: u8 = 9;
    words([flags | IS_PACKED]).chain([number]).chain(compress_to_vec_zlib(bytes, EFFORT)).collect()
}
