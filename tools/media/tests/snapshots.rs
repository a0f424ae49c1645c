//! Snapshots in each format, as the formats' descriptions lay them out.

use zxforge_media::cartridge::{Bank, Chunk};
use zxforge_media::snapshot::{
    Damage, Format, Loss, Origin, PAGE_SIZE, ReadError, Snapshot, WriteError,
};
use zxforge_model::{AddOn, AddOns, Computer};

const COMPUTERS: [Computer; 3] = [Computer::Zx48, Computer::Zx128, Computer::Ts2068];

/// Every register differs, and the pages have runs, lone EDs and noise.
fn sample(computer: Computer, seed: u64) -> Snapshot {
    let (mut snapshot, mut random) = (Snapshot::new(computer), fastrand::Rng::with_seed(seed));
    for &page in snapshot.pages() {
        let mut rest = snapshot.page_mut(page);
        while let Some(run) =
            rest.split_off_mut(..random.usize(1..=4 << page.min(7)).min(rest.len()))
            && !run.is_empty()
        {
            run.fill(if random.bool() { 0xED } else { random.u8(..) });
        }
    }
    let cpu = &mut snapshot.registers;
    (cpu.af, cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy) =
        (0x0102, 0x0304, 0x0506, 0x0708, 0x090A, 0x0B0C);
    (cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt) = (0x1112, 0x1314, 0x1516, 0x1718);
    (cpu.sp, cpu.pc, cpu.i, cpu.r, cpu.interrupt_mode) = (0x9000, 0x8123, 0x21, 0xA2, 2);
    (cpu.iff1, cpu.iff2, snapshot.ports.ula) = (true, true, 5);
    if computer == Computer::Zx128 {
        snapshot.ports.paging = 0x10 | (seed % 8) as u8;
    }
    snapshot
}

fn again(snapshot: &Snapshot, format: Format) -> Snapshot {
    let mut read = Snapshot::read(&snapshot.write(format).unwrap().bytes, format).unwrap();
    read.origin = Origin::default();
    read
}

#[test]
fn each_format_gives_back_what_it_can_hold() {
    for (seed, computer) in (0..24).zip(COMPUTERS.into_iter().cycle()) {
        let mut snapshot = sample(computer, seed);
        if computer != Computer::Ts2068 {
            // A 48K's program counter is under its stack already.
            snapshot.poke(0x8FFE, &[0x23, 0x81]);
            assert!(again(&snapshot, Format::Sna) == snapshot, "{computer}");
        }
        snapshot.t_states = Some(seed as u32 * 2400);
        (snapshot.ports.ay_selected, snapshot.ports.ay_registers[3]) = (7, 9);
        snapshot.add_ons = AddOn::Kempston.into();
        match computer {
            Computer::Zx48 => snapshot.add_ons = snapshot.add_ons.with(AddOn::Ay),
            Computer::Ts2068 => (snapshot.ports.chunks, snapshot.ports.control) = (0x30, 0x06),
            _ => {}
        }
        assert!(again(&snapshot, Format::Z80) == snapshot, "{computer}");

        let cpu = &mut snapshot.registers;
        (cpu.memptr, cpu.is_halted, cpu.follows_ei, snapshot.ports.ula) =
            (0x3132, true, true, 0x15);
        if computer == Computer::Ts2068 {
            snapshot.cartridge =
                vec![Chunk::rom(Bank::Dock, 4, &[1]), Chunk::ram(Bank::Exrom, 5, &[2])];
        }
        assert!(again(&snapshot, Format::Szx) == snapshot, "{computer}");
    }
}

/// A first header with the registers of [`sample`].
fn z80_header(pc: u16, flags: u8) -> Vec<u8> {
    let [low, high] = pc.to_le_bytes();
    let main = [1, 2, 4, 3, 8, 7, low, high, 0, 0x90, 0x21, 0x22, flags, 6, 5];
    let others = [0x14, 0x13, 0x16, 0x15, 0x18, 0x17, 0x11, 0x12, 0x0C, 0x0B, 0x0A, 0x09, 1, 1, 2];
    [main, others].concat()
}

/// So many bytes, all the same, packed.
fn runs(count: usize, byte: u8) -> Vec<u8> {
    [0xED, 0xED, 128, byte].repeat(count / 128)
}

fn later_z80(length: u8, hardware: u8, blocks: &[u8]) -> Vec<u8> {
    let mut file = [z80_header(0, 0x0B), vec![length, 0, 0x23, 0x81, hardware, 0x13]].concat();
    file.resize(32 + usize::from(length), 0);
    for &block in blocks {
        file.extend([vec![0, 2, block], runs(PAGE_SIZE, block)].concat());
    }
    file
}

#[test]
fn the_earlier_versions_of_z80_are_read() {
    let registers = sample(Computer::Zx48, 0).registers;
    let plain = [z80_header(0x8123, 0x0B), vec![7; 3 * PAGE_SIZE]].concat();
    let packed =
        [z80_header(0x8123, 0x2B), runs(3 * PAGE_SIZE, 7), vec![0, 0xED, 0xED, 0]].concat();
    for file in [plain, packed] {
        let read = Snapshot::read(&file, Format::Z80).unwrap();
        assert_eq!((read.registers, read.border(), read.peek(0xFFFF)), (registers, 5, Some(7)));
    }
    // The machine numbered 3 is a 128K in version 2, and a 48K in version 3.
    let read = Snapshot::read(&later_z80(23, 3, &[3, 4, 5, 6, 7, 8, 9, 10]), Format::Z80).unwrap();
    assert_eq!((read.computer(), read.registers), (Computer::Zx128, registers));
    assert_eq!([0x4000, 0x8000, 0xC000].map(|at| read.peek(at)), [8, 5, 6].map(Some));
    let read = Snapshot::read(&later_z80(54, 3, &[4, 5, 8]), Format::Z80).unwrap();
    assert_eq!([0x4000, 0x8000, 0xC000].map(|at| read.peek(at)), [8, 4, 5].map(Some));
    assert_eq!(read.origin.hardware, ["an MGT disk interface"]);
}

#[test]
fn another_machine_is_stood_in_for_or_refused() {
    let read = |hardware| {
        Snapshot::read(&later_z80(55, hardware, &[3, 4, 5, 6, 7, 8, 9, 10]), Format::Z80)
    };
    assert_eq!(read(9).unwrap().origin.machine, Some("a Pentagon"));
    assert_eq!(read(10).unwrap_err(), ReadError::OtherMachine("a Scorpion"));
    assert!(matches!(read(7), Err(ReadError::OtherMemory(_))));

    let file = sample(Computer::Zx48, 0).write(Format::Szx).unwrap().bytes;
    let with_interface = |flags| [&file[..], b"IF1\0\x02\0\0\0", &[flags, 0]].concat();
    let read = Snapshot::read(&with_interface(1), Format::Szx).unwrap();
    assert_eq!(read.origin.hardware, ["an Interface 1"]);
    let refusal = Snapshot::read(&with_interface(5), Format::Szx).unwrap_err();
    assert_eq!(refusal, ReadError::OtherMemory("an Interface 1"));
}

#[test]
fn what_a_format_cannot_hold_is_said_or_refused() {
    let mut snapshot = sample(Computer::Zx48, 0);
    assert_eq!(snapshot.write(Format::Sna).unwrap().losses, []);
    snapshot.poke(0x8FFE, &[1]);
    (snapshot.registers.iff1, snapshot.ports.ay_registers[8]) = (false, 15);
    snapshot.add_ons = AddOn::Ay.into();
    let add_ons = Loss::AddOns(AddOns::from(AddOn::Ay));
    let losses = [Loss::Sound, add_ons, Loss::InterruptState, Loss::UnderStack(0x8FFE)];
    assert_eq!(snapshot.write(Format::Sna).unwrap().losses, losses);
    snapshot.registers.sp = 0x4001;
    assert_eq!(snapshot.write(Format::Sna).unwrap_err(), WriteError::NoStack(0x4001));

    let mut timex = sample(Computer::Ts2068, 0);
    assert!(matches!(timex.write(Format::Sna), Err(WriteError::NoSuchMachine(..))));
    timex.cartridge.push(Chunk::rom(Bank::Dock, 4, &[]));
    assert_eq!(timex.write(Format::Z80).unwrap_err(), WriteError::Cartridge(Format::Z80));
}

#[test]
fn a_file_that_is_cut_anywhere_is_damaged_there() {
    for &format in Format::ALL {
        let file = sample(Computer::Zx128, 1).write(format).unwrap().bytes;
        // The first 48K of a 128K's SNA are a whole one of a 48K.
        let lengths = (0..200).chain((200..file.len()).step_by(997)).filter(|&it| it != 49_179);
        for length in lengths {
            let read = Snapshot::read(&file[..length], format).map(drop);
            assert!(
                matches!(read, Err(ReadError::Damaged(at, _)) if at == length),
                "{format} {read:?}"
            );
        }
    }
}

#[test]
fn other_damage_has_its_offset_too() {
    let damage = |format, change: fn(&mut Vec<u8>)| {
        let mut file = sample(Computer::Zx48, 0).write(format).unwrap().bytes;
        change(&mut file);
        match Snapshot::read(&file, format) {
            Err(ReadError::Damaged(offset, damage)) => (offset, damage),
            other => panic!("{:?}", other.map(drop)),
        }
    };
    assert_eq!(damage(Format::Sna, |it| it[24] = 0x10), (23, Damage::StackInRom));
    assert_eq!(damage(Format::Sna, |it| it[25] = 3), (25, Damage::Invalid("the interrupt mode")));
    assert_eq!(damage(Format::Z80, |it| it[34] = 99), (34, Damage::Invalid("the kind of machine")));
    assert_eq!(damage(Format::Z80, |it| it[86] ^= 1), (86, Damage::WrongSize(PAGE_SIZE)));
    assert_eq!(damage(Format::Szx, |it| it[200] ^= 1), (80, Damage::WrongSize(PAGE_SIZE)));
}
