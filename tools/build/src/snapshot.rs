//! Snapshots that are made without running anything, and the BASIC in any snapshot.

use crate::cargo::{Cargo, Vessel};
use crate::cartridge::{END_MARKER, Fault};
use crate::layout::overlaps;
use crate::pages::{self, PAGED_RAM};
use crate::problem::Problem;
use crate::target::{MEMORY_END, RAM_START, SCREEN, SYSTEM_VARIABLES, USUAL_RAMTOP, system_start};
use crate::{SavedProgram, embedded};
use std::ops::Range;
use zxforge_asm::{Assembly, SavedMachine};
use zxforge_basic::program_address;
use zxforge_media::snapshot::{PAGE_SIZE, Snapshot};
use zxforge_model::Computer;
use zxforge_source::Diagnostic;
use zxtape::{Family, Header};

/// The user-defined graphics, and the letters in the ROM that they start as copies of.
const GRAPHICS: Range<usize> = USUAL_RAMTOP as usize + 1..MEMORY_END;
const LETTERS: usize = 0x3E08;
const ATTRIBUTES: Range<usize> = 0x5800..SCREEN.end;
const BLACK_ON_WHITE: u8 = 0x38;
const WHITE: u8 = 7;
/// What a 128K's editor and the catalogue of its RAM disk take.
const EDITOR_PAGE: u8 = 7;
const EDITOR: Range<usize> = 0xEBEC..MEMORY_END;
/// More of the stack than starting takes.
const STACK_DEPTH: usize = 48;
/// The IY and the I that BASIC keeps.
const BASICS_IY: u16 = 0x5C3A;
const BASICS_I: u8 = 0x3F;
/// Of a 128K's port $7FFD.
const ROM_OF_48K: u8 = 0x10;
/// The system variables that say where the program, the variables and the edit line start.
const POINTERS: [u16; 3] = [0x5C53, 0x5C4B, 0x5C59];

/// A machine whose BASIC is about to call some code, as it would once a tape had loaded that.
pub fn of_code(computer: Computer, code: &Assembly) -> Result<Snapshot, Box<Diagnostic>> {
    let make = || {
        pages::check(code, computer)?;
        if code.bytes.is_empty() && code.banks.is_empty() {
            return Err(Problem::EmptySnapshot);
        }
        Cargo::of_code(code, b"", computer.model()).snapshot(computer)
    };
    make().map_err(|problem| Box::new(problem.into()))
}

/// What `savesna` saves, with the registers that sjasmplus gives it: those that USR leaves. The
/// graphics that the source has not set are taken from the 48K's `rom`, if that is to hand.
pub fn of_saved(saved: &SavedMachine, rom: Option<&[u8]>) -> Snapshot {
    let computer = if saved.page_in_view.is_some() { Computer::Zx128 } else { Computer::Zx48 };
    let mut snapshot = ready_for_basic(computer);
    for (&page, bytes) in snapshot.pages().iter().zip(saved.ram.chunks_exact(PAGE_SIZE)) {
        snapshot.page_mut(page).copy_from_slice(bytes);
    }
    for offset in saved.unset_graphics.iter().copied().map(usize::from) {
        let letter = rom.and_then(|rom| rom.get(LETTERS + offset..=LETTERS + offset));
        snapshot.poke((GRAPHICS.start + offset) as u16, letter.unwrap_or_default());
    }
    snapshot.ports.paging = saved.page_in_view.map_or(0, |page| ROM_OF_48K | page);
    let registers = &mut snapshot.registers;
    (registers.pc, registers.sp, registers.bc) = (saved.entry, saved.stack, saved.entry);
    (registers.af, registers.de, registers.hl, registers.ix) = (0x0054, 0x5CDC, 0x2D2B, 0xFF3C);
    (registers.af_alt, registers.de_alt, registers.hl_alt) = (0x0044, 0x369B, 0x2758);
    snapshot
}

/// The program and the variables that the system variables point at, if those make sense.
pub fn program_in(snapshot: &Snapshot) -> Option<SavedProgram> {
    // BASIC has the top page in view while it runs, whatever an editor has at this moment.
    let ram = zxforge_media::snapshot::FIRST_PAGES.map(|page| snapshot.page(page)).concat();
    let offset = |pointer| usize::from(snapshot.peek_word(pointer)?).checked_sub(RAM_START);
    let [program, variables, edit_line] = POINTERS.map(offset);
    let (&last, variables_bytes) = ram.get(variables?..edit_line?)?.split_last()?;
    let bytes = ram.get(program?..variables?)?;
    let is_sound = last == END_MARKER && RAM_START + program? >= SYSTEM_VARIABLES;
    (is_sound && !(bytes.is_empty() && variables_bytes.is_empty())).then(|| SavedProgram {
        family: Family::Spectrum,
        name: String::new(),
        bytes: bytes.to_vec(),
        variables: variables_bytes.to_vec(),
        autostart: None,
    })
}

fn ready_for_basic(computer: Computer) -> Snapshot {
    let mut snapshot = Snapshot::new(computer);
    let registers = &mut snapshot.registers;
    (registers.iy, registers.i, registers.interrupt_mode) = (BASICS_IY, BASICS_I, 1);
    snapshot.ports.ula = WHITE;
    snapshot
}

impl Cargo {
    /// A machine that is at the `start` of `z80/snapshot.asm`.
    pub(crate) fn snapshot(&self, computer: Computer) -> Result<Snapshot, Problem> {
        let (model, ramtop) = (computer.model(), usize::from(self.ramtop));
        let (command, prog) = (self.command(model), program_address(model));
        let edit_line =
            usize::from(prog) + self.program().map_or(0, |it| usize::from(it.length)) + 1;
        let system = system_start(computer);
        let basic = system..edit_line + command.len();
        self.check(Vessel::Snapshot, basic.clone(), 0..0)?;
        if ramtop < basic.end + STACK_DEPTH {
            return Err(Fault::OverRamtop(self.ramtop).into());
        }

        let stack = ramtop - STACK_DEPTH..ramtop + 1;
        let mut taken: Vec<_> = self.places().chain([basic.clone(), stack]).collect();
        let letters = gaps(GRAPHICS, &taken);
        let assemble = |start| self.system(computer, start, command.len(), letters.len());
        let trial = assemble(RAM_START);
        let size = usize::from(symbol(&trial, "end_of_start") - symbol(&trial, "start"));
        // Just above BASIC, it is in no memory that a program takes for its own.
        taken.push(GRAPHICS);
        let free = [basic.end..MEMORY_END, SCREEN.end..system].map(|area| gaps(area, &taken));
        let place = free.into_iter().flatten().find(|gap| gap.len() >= size);
        let system = assemble(place.ok_or(Problem::NoRoomToStart(size))?.start);

        let mut snapshot = ready_for_basic(computer);
        snapshot
            .poke(ATTRIBUTES.start as u16, &[BLACK_ON_WHITE; ATTRIBUTES.end - ATTRIBUTES.start]);
        snapshot.poke(system.origin, &system.bytes);
        let moves =
            letters.iter().map(|gap| [gap.len(), gap.start, LETTERS + gap.start - GRAPHICS.start]);
        let moves: Vec<_> = moves.flatten().flat_map(|word| (word as u16).to_le_bytes()).collect();
        snapshot.poke(symbol(&system, "letters"), &moves);
        snapshot.poke(edit_line as u16 - 1, &[&[END_MARKER], &command[..]].concat());
        for (header, bytes) in &self.files {
            snapshot.poke(header.address().unwrap_or(prog), bytes);
        }
        for file in &self.paged {
            let offset = usize::from(file.address - PAGED_RAM);
            snapshot.page_mut(file.page)[offset..][..file.bytes.len()].copy_from_slice(&file.bytes);
        }
        let registers = &mut snapshot.registers;
        (registers.pc, registers.sp) = (symbol(&system, "start"), symbol(&system, "STACK"));
        Ok(snapshot)
    }

    /// The system variables, and the routine at `start`.
    fn system(&self, computer: Computer, start: usize, command: usize, letters: usize) -> Assembly {
        let of_program = |field: fn(Header) -> u16| self.program().map_or(0, field).into();
        let takes_editors_place = self
            .paged
            .iter()
            .any(|file| file.page == EDITOR_PAGE && overlaps(&file.place(), &EDITOR));
        let constants = [
            ("IS_128", (computer == Computer::Zx128).into()),
            ("IS_2068", (computer == Computer::Ts2068).into()),
            ("START", start),
            ("NEW_RAMTOP", self.ramtop.into()),
            ("LINES", of_program(|header| header.parameters[1])),
            ("LINES_AND_VARS", of_program(|header| header.length)),
            ("COMMAND", command),
            ("LETTERS", letters),
            ("HAS_EDITOR", (!takes_editors_place).into()),
        ];
        embedded::assemble("snapshot.asm", 0, &constants)
    }
}

fn symbol(assembly: &Assembly, name: &str) -> u16 {
    assembly.symbol(name).expect("a symbol of snapshot.asm") as u16
}

/// The parts of `area` that nothing has taken.
fn gaps(area: Range<usize>, taken: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut taken: Vec<_> = taken.iter().filter(|it| overlaps(it, &area)).collect();
    taken.sort_by_key(|it| it.start);
    let (mut gaps, mut next) = (Vec::new(), area.start);
    for place in taken {
        gaps.push(next..place.start);
        next = next.max(place.end);
    }
    gaps.push(next..area.end);
    gaps.retain(|gap| !gap.is_empty());
    gaps
}
