//! Makes a tape of one program, or of code with the BASIC that starts it.
//!
//! Names are in the machine's codes: see [`name_codes`](crate::name_codes).

use crate::cargo::Cargo;
use crate::entry_point::EntryPoint;
use crate::layout::overlaps;
use crate::problem::Problem;
use crate::target::{RAM_START, SYSTEM_OF_128K, SYSTEM_VARIABLES, Target, Zx8xFacts};
use crate::{embedded, pages, spectrum, zx8x};
use std::ops::Range;
use zxforge_asm::Assembly;
use zxforge_basic::{Program, Ramtops, Surroundings, first_rem_address, program_address};
use zxforge_model::{Computer, Model};
use zxforge_source::Diagnostic;
use zxtape::{Block, FileKind, Header, ImageError, MemoryImage, Tape};

/// More than a Spectrum's loader needs under RAMTOP: its line, the ROM's workspace and the stack.
const LOADER_ROOM: usize = 245;
/// The top of a ZX80's or ZX81's 16K, less room for the stack.
const ZX8X_TOP: usize = 0x8000 - 64;
/// What follows a REM in their memory: a line or two, a whole screen, and some workspace.
const AFTER_REM: usize = 1024;
const NEWLINE: u8 = 0x76;

/// Why something cannot be put on tape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum PackageError {
    #[error("there is no code to put on the tape")]
    Empty,
    #[error("it is {length} bytes, and there is room for {room}")]
    TooLarge { length: usize, room: usize },
    #[error("the program saves as {length} bytes, and {ram}K of RAM can load {room}")]
    OverRam { length: usize, room: usize, ram: u8 },
    #[error("a ZX80 cannot start a program by itself")]
    NoAutostart,
    #[error("the program cannot start at line {0}, as it has no line from there on")]
    NoSuchLine(u16),
    #[error("code from {start} to {last} cannot be loaded on the {model}")]
    BadPlace { start: usize, last: usize, model: Model },
    #[error(transparent)]
    Image(#[from] ImageError),
}

impl PackageError {
    pub(crate) fn hint(&self) -> Option<String> {
        let Self::BadPlace { start, model, .. } = *self else { return None };
        let lowest = usize::from(program_address(model)) + LOADER_ROOM;
        Some(if Target::of(model).zx8x.is_some() {
            format!(
                "start it at {}, in a REM, and end it before {ZX8X_TOP}",
                first_rem_address(model)
            )
        } else if start < lowest {
            format!("start it at {lowest} or above")
        } else {
            "start it higher, since a loader that fills pages takes more room".into()
        })
    }
}

impl From<PackageError> for Diagnostic {
    fn from(error: PackageError) -> Self {
        Self { hint: error.hint(), ..Self::error(error) }
    }
}

/// A tape of a tokenized program, which starts by itself at `autostart`.
pub fn program(
    program: &Program,
    name: &[u8],
    autostart: Option<u16>,
) -> Result<Tape, PackageError> {
    if let Some(facts) = Target::of(program.model).zx8x {
        let image = zx8x::program_image(facts, program, autostart)?;
        return Ok(Tape::from_iter([zx8x::block(&image, name, None)?]));
    }
    let header = spectrum::program_header(name, &program.bytes, program.bytes.len(), autostart)?;
    Ok(Tape::from_iter(header.with_data(&program.bytes)))
}

/// A tape that loads code, calls its entry point or else its first byte, and returns to BASIC.
///
/// A ZX80 cannot start by itself, and waits for RUN. Code that starts where a ZX80's or ZX81's
/// image does is taken to be that whole image.
pub fn code(model: Model, code: &Assembly, name: &[u8]) -> Result<Tape, PackageError> {
    if let Some(facts) = Target::of(model).zx8x {
        let block = match zx8x::overlaid_block(facts, code, name) {
            Some(block) => block,
            None => zx8x::block(&code_image(model, facts, code)?, name, None)?,
        };
        return Ok(Tape::from_iter([block]));
    }
    if !code.banks.is_empty() || EntryPoint::of(code).needs_switch() {
        return paged_code(model, code, name);
    }
    let (start, end, entry) = extent(code)?;
    let call = format!("RANDOMIZE USR {entry}");
    if code.origin == first_rem_address(model) {
        let text = format!("1 REM \\{{CODE code}}\n10 {call}");
        let holder = embedded::tokenize(model, &text, &code.bytes);
        let ramtop = Ramtops::at_power_on(model, model.usual_ram());
        if ramtop.too_low_to_load(&holder.tree(), &Surroundings::default()).is_none() {
            return program(&holder, name, Some(10));
        }
    }
    let is_in_screen = start >= RAM_START && end <= SYSTEM_VARIABLES;
    let ramtop = start.saturating_sub(1) as u16;
    let clear = if is_in_screen { String::new() } else { format!("CLEAR {ramtop}: ") };
    let text = format!("#autostart 10\n10 {clear}LOAD \"\" CODE: {call}");
    let loader = embedded::tokenize(model, &text, &[]);
    let too_low = Ramtops::only(ramtop).too_low_to_set(&loader.tree(), &Surroundings::default());
    if too_low.is_some() && !is_in_screen {
        return Err(PackageError::BadPlace { start, last: end - 1, model });
    }
    let mut tape = program(&loader, name, Some(10))?;
    let header =
        spectrum::header(FileKind::Code, name, &code.bytes, [code.origin, Header::UNUSED])?;
    tape.blocks.extend(header.with_data(&code.bytes));
    Ok(tape)
}

/// The same for code that needs a 128K's pages to be switched.
fn paged_code(model: Model, code: &Assembly, name: &[u8]) -> Result<Tape, PackageError> {
    if pages::check(code, Computer::of(model, 128)).is_err() {
        let start = usize::from(code.origin);
        let last = (start + code.bytes.len()).saturating_sub(1);
        return Err(PackageError::BadPlace { start, last, model });
    }
    let cargo = Cargo::of_code(code, name, model);
    let files = cargo.files.iter().flat_map(|(header, bytes)| header.with_data(bytes));
    Ok(paged_blocks(model, &cargo, name)?.into_iter().chain(files).collect())
}

/// A cargo's pages, after a loader that goes on to load its other files and call them.
pub(crate) fn paged_blocks(
    model: Model,
    cargo: &Cargo,
    name: &[u8],
) -> Result<Vec<Block>, PackageError> {
    let blocks = pages::blocks(name, &cargo.paged, Some(cargo));
    let loader = blocks.get(1).and_then(Block::packet).map_or(0, |packet| packet.data().len());
    let basic = SYSTEM_OF_128K.start..usize::from(program_address(model)) + loader + LOADER_ROOM;
    let is_bad = |place: &Range<usize>| place.start < RAM_START || overlaps(place, &basic);
    match cargo.places().find(is_bad).filter(|_| !cargo.is_unchecked) {
        Some(place) => {
            Err(PackageError::BadPlace { start: place.start, last: place.end - 1, model })
        }
        None => Ok(blocks),
    }
}

/// A warning that the tape of [`code`] would load over what a 128K keeps in the printer's buffer.
pub fn code_warning(computer: Computer, code: &Assembly) -> Option<Diagnostic> {
    let start = usize::from(code.origin);
    let is_hit = overlaps(&(start..start + code.bytes.len()), &SYSTEM_OF_128K);
    (computer == Computer::Zx128 && is_hit).then(|| Problem::OverSystemOf128k.into())
}

/// Where code starts, ends and is entered.
fn extent(code: &Assembly) -> Result<(usize, usize, usize), PackageError> {
    let start = usize::from(code.origin);
    let entry = code.entry.map_or(start, usize::from);
    if code.bytes.is_empty() {
        Err(PackageError::Empty)
    } else {
        Ok((start, start + code.bytes.len(), entry))
    }
}

/// A ZX80's or ZX81's program that holds code in a REM and calls it.
pub(crate) fn code_image(
    model: Model,
    facts: Zx8xFacts,
    code: &Assembly,
) -> Result<MemoryImage, PackageError> {
    let (start, end, mut entry) = extent(code)?;
    if facts.machine.origin() == code.origin {
        return Ok(MemoryImage::parse(facts.machine, &code.bytes)?);
    }
    let rem = usize::from(first_rem_address(model));
    if start < rem || end > ZX8X_TOP {
        return Err(PackageError::BadPlace { start, last: end - 1, model });
    }
    // Code that belongs well past the program is moved there, which spares a long REM of nothing.
    let stored = if start >= rem + code.bytes.len() + AFTER_REM { rem } else { start };
    let mut body = [&vec![0; stored - rem], &code.bytes[..]].concat();
    let has_newlines = |body: &[u8]| facts.newline_ends_rem && body.contains(&NEWLINE);
    if stored != start || has_newlines(&body) {
        let constants =
            [("STORED", stored), ("ORIGIN", start), ("LENGTH", end - start), ("ENTRY", entry)];
        entry = rem + body.len();
        body.extend(embedded::assemble("launch.asm", entry, &constants).bytes);
    }
    if has_newlines(&body) {
        entry = hide_newlines(&mut body, rem, entry);
    }
    let text = format!("@entry = {entry}\n1 REM \\{{CODE code}}\n{}", facts.call);
    let program = embedded::tokenize(model, &text, &body);
    let mut image = zx8x::program_image(facts, &program, facts.autostart())?;
    zx8x::hide_first_line(&mut image, &program);
    Ok(image)
}

/// Changes each NEWLINE in a ZX80's REM, and adds a routine that puts them back while it calls
/// `entry`. Gives that routine's address.
fn hide_newlines(body: &mut Vec<u8>, rem: usize, mut entry: usize) -> usize {
    const FURTHEST: usize = 0x3F;
    const END_OF_LIST: u8 = 0x40;
    const CHANGE: u8 = 0x80;
    const JP: u8 = 0xC3;
    // The routine cannot have a NEWLINE even in an address, so it moves on until it has none.
    loop {
        let constants = [("STORED", rem), ("ENTRY", entry)];
        let routine = embedded::assemble("newlines.asm", rem + body.len(), &constants);
        if !routine.bytes.contains(&NEWLINE) {
            let mut steps = Vec::new();
            let mut last = 0;
            for (at, byte) in body.iter_mut().enumerate().filter(|(_, byte)| **byte == NEWLINE) {
                *byte ^= 1;
                steps.extend(vec![FURTHEST as u8; (at - last) / FURTHEST]);
                steps.push(CHANGE | ((at - last) % FURTHEST) as u8);
                last = at;
            }
            body.extend(routine.bytes.into_iter().chain(steps).chain([END_OF_LIST]));
            return routine.origin.into();
        }
        let [low, high] = (std::mem::replace(&mut entry, rem + body.len()) as u16).to_le_bytes();
        body.extend([JP, low, high]);
    }
}
