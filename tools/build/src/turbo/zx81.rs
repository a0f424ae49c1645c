//! A ZX81's program becomes the loader of `z80/turbo81.asm`, at the ROM's speed, and one fast block.
//!
//! ```text
//! as it loads   | loader |        | packed program | unpacker |    | stack |
//! unpacked      | program                        |
//! ```

use super::pack::Packed;
use super::plan::{Destination, Transfer};
use super::signal::PILOT;
use super::{Packer, Settings};
use crate::problem::Problem;
use crate::target::{RAM_START, Zx8xFacts};
use crate::{embedded, zx8x};
use std::time::Duration;
use zxforge_basic::first_rem_address;
use zxforge_model::Model;
use zxtape::{Block, CLOCK_HZ, RomData, Setting, Zx8x};

const MODEL: Model = Model::Zx81;
const MACHINE_HZ: usize = 3_250_000;
/// A tighter packing may have to start a few bytes further ahead of its place.
const ROUGH_MARGIN: usize = 64;
/// Above this, the board would take the unpacker's instructions for characters to draw.
const END_OF_CODE: usize = 0x8000;
/// What lies between RAMTOP and the stack pointer after LOAD, and how deep the unpacker goes.
const STACK_BASE: usize = 4;
const STACK_DEPTH: usize = 6;
/// RUN makes the loader's screen this much larger, on a machine with the RAM for that.
const BLANK_SCREEN: usize = 24 * 32;
const RAM_FOR_BLANK_SCREEN: u8 = 4;
/// The time to check a block and to unpack it is well under this, for each byte of the program.
const BUSY_FOR_A_BYTE: Duration = Duration::from_micros(100);

const BASIC: &str = "1 REM \\{CODE code}\n2 RAND USR @start";
const START: u16 = 2;

/// Makes the programs of one tape fast, in order.
pub(crate) struct Zx81Turbo<'a> {
    settings: Settings,
    packer: Packer<'a>,
    ram: u8,
    /// The silence that the last program wants, before the ROM listens for another.
    rest: Option<Duration>,
}

/// What the loader is told of its block.
#[derive(Default)]
struct Delivery {
    load_at: usize,
    length: usize,
    sums: [u16; 2],
    unpacker: usize,
    /// The least RAMTOP that leaves room for it.
    ramtop: usize,
}

impl<'a> Zx81Turbo<'a> {
    pub fn new(settings: Settings, packer: Packer<'a>, ram: u8) -> Self {
        Self { settings, packer, ram, rest: None }
    }

    /// What goes on the tape in place of a block. Only a ZX81's program is changed.
    pub fn blocks(
        &mut self,
        block: &Block,
        notes: &mut Vec<Problem>,
    ) -> Result<Vec<Block>, Problem> {
        let Some(RomData::Zx81 { name, image }) = block.rom_data() else {
            return Ok(vec![block.clone()]);
        };
        let image = &image[..Zx8x::Zx81.loaded_length(image).unwrap_or(image.len())];
        // A rough packing shows that the best one has no fault only if it has plenty to spare.
        let rough = self.packer.is_rough.then(|| self.fast_blocks(name, image, self.packer).ok());
        let is_clear = |blocks: &Vec<Block>| 2 * duration(blocks) < block.duration();
        let blocks = match rough.flatten().filter(is_clear) {
            Some(blocks) => blocks,
            None => self.fast_blocks(name, image, Packer { is_rough: false, ..self.packer })?,
        };
        if duration(&blocks) > block.duration() {
            notes.push(Problem::TurboIsSlower);
        }
        let pause = Duration::from_millis(block.pause_ms().unwrap_or_default().into());
        let rest = self.rest.replace(pause + BUSY_FOR_A_BYTE * image.len() as u32);
        let rest = rest.map(|rest| Block::Pause(rest.as_millis().try_into().unwrap_or(u16::MAX)));
        Ok(rest.into_iter().chain(blocks).collect())
    }

    fn fast_blocks(
        &self,
        name: &[u8],
        image: &[u8],
        packer: Packer,
    ) -> Result<Vec<Block>, Problem> {
        let (delivery, transfer) = self.plan(image, packer)?;
        let loader = zx8x::raw_block(Zx8x::Zx81, name, self.loader(&delivery)?);
        let mut blocks = vec![self.settings.speed.before_fast_blocks(loader)];
        blocks.extend(self.settings.speed.blocks(&[transfer]));
        Ok(blocks)
    }

    /// Puts the block as low as it can go, so that the tape asks for no more RAM than it must.
    fn plan(&self, image: &[u8], packer: Packer) -> Result<(Delivery, Transfer), Problem> {
        let origin = usize::from(Zx8x::Zx81.origin());
        let Packed { mut bytes, lead, t_states, .. } =
            packer.pack(image).ok_or(crate::package::PackageError::Empty)?;
        let packed_length = bytes.len();
        let length = packed_length + self.unpacker(0, 0).len();
        let end_of_ram = RAM_START + 1024 * usize::from(self.ram);
        let new_ramtop = self.settings.ramtop.map(usize::from);
        if let Some(ramtop) = self.settings.ramtop.filter(|&it| usize::from(it) > end_of_ram) {
            return Err(Problem::RamtopPastRam { ramtop, ram: self.ram });
        }
        let stack = STACK_BASE + STACK_DEPTH;
        let limit = new_ramtop.unwrap_or(end_of_ram).saturating_sub(stack).min(END_OF_CODE);
        let limit = limit.saturating_sub(if packer.is_rough { ROUGH_MARGIN } else { 0 });
        let past_loader = origin + self.loader(&Delivery::default())?.len();
        let lowest = past_loader.max(origin + lead);
        if lowest + length > limit {
            return Err(Problem::NoRoomToUnpack(lowest + length - limit));
        }
        // RUN tries again after a bad load, and the next may be bad too.
        let screen = if self.ram >= RAM_FOR_BLANK_SCREEN { BLANK_SCREEN } else { 0 };
        let load_at = (past_loader + screen).clamp(lowest, limit - length);
        let unpacker = load_at + packed_length;
        bytes.extend(self.unpacker(unpacker, load_at));
        let transfer =
            Transfer { load_at, bytes, destination: Destination::Address(origin), t_states };
        let ramtop = new_ramtop.unwrap_or(load_at + length + stack);
        Ok((Delivery { load_at, length, sums: transfer.sums(), unpacker, ramtop }, transfer))
    }

    fn unpacker(&self, origin: usize, block: usize) -> Vec<u8> {
        let ramtop = self.settings.ramtop.unwrap_or(0).into();
        embedded::assemble("unpack81.asm", origin, &[("BLOCK", block), ("NEW_RAMTOP", ramtop)])
            .bytes
    }

    /// The image of the program that holds the loader and calls it.
    fn loader(&self, delivery: &Delivery) -> Result<Vec<u8>, Problem> {
        let own_clock =
            |pulse: u16| usize::from(pulse) * (MACHINE_HZ / 1000) / (CLOCK_HZ as usize / 1000);
        let [zero, one] = self.settings.speed.pulses().map(own_clock);
        let constants = [
            ("PILOT", own_clock(PILOT)),
            ("ZERO", zero),
            ("ONE", one),
            ("BLOCK", delivery.load_at),
            ("LENGTH", delivery.length),
            ("FIRST_SUM", delivery.sums[0].into()),
            ("SECOND_SUM", delivery.sums[1].into()),
            ("UNPACKER", delivery.unpacker),
            ("LOWEST_SP", delivery.ramtop.saturating_sub(STACK_BASE)),
        ];
        let start = first_rem_address(MODEL);
        let code = embedded::assemble("turbo81.asm", start.into(), &constants).bytes;
        let program = embedded::tokenize(MODEL, &format!("@start = {start}\n{BASIC}"), &code);
        let mut image = zx8x::program_image(Zx8xFacts::of(Zx8x::Zx81), &program, Some(START))?;
        zx8x::hide_first_line(&mut image, &program);
        // FAST, since the picture would take most of the Z80's time.
        image.system.insert("CDFLAG", Setting::Number(0));
        Ok(image.to_bytes().map_err(crate::package::PackageError::from)?)
    }
}

fn duration(blocks: &[Block]) -> Duration {
    blocks.iter().map(Block::duration).sum()
}
