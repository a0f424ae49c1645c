//! The code on a tape, in a cartridge, in a snapshot or in a file of its own, as source.

use crate::input::Input;
use crate::remark::Remark;
use crate::{Error, Project, Result, Wishes, cartridges};
use std::path::Path;
use zxforge_asm::Block;
use zxforge_build::{Code, code_blocks_for, code_blocks_likely_for};
use zxforge_media::cartridge::MODEL;
use zxforge_media::{Kind, Purpose};
use zxforge_model::Computer;
use zxforge_source::ReadError;

/// What to disassemble, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DisassembleOptions {
    /// The machine whose ROM routines and system variables are to be named.
    pub computer: Option<Computer>,
    /// The address of the first byte. Without it, the tape's, or else 0.
    pub origin: Option<u16>,
    /// Where the code is entered. What cannot be reached from there is written as data.
    pub entries: Vec<u16>,
    /// Which of a tape's blocks of code, from 1. Without it, the first.
    pub block: Option<usize>,
}

impl Project<'_> {
    /// Source that assembles to the same bytes.
    pub fn disassemble(&mut self, path: &Path, options: &DisassembleOptions) -> Result<String> {
        // One who gives an address knows where the bytes lie, unless the file is called an archive
        // or a tape.
        let mut input = if options.origin.is_some() && !Kind::Archive.is_name_of(path) {
            self.identify_as_it_is(path)?
        } else {
            self.identify(path, Purpose::Disassemble)?
        };
        let is_called_tape = Kind::of_name(input.source()).is_some_and(Kind::is_tape);
        if options.origin.is_some() && !(is_called_tape && input.kind.is_tape()) {
            if input.is_streamed {
                return Err(Error::Unreadable(path.to_owned(), ReadError::TooLarge));
            }
            input.kind = Kind::Bytes;
        } else {
            input = self.accept(input, Purpose::Disassemble)?;
        }
        let mut entries = options.entries.clone();
        let (code, computer) = if input.kind.is_tape() {
            self.code_on_tape(&input, options)?
        } else if input.is_snapshot() {
            let (code, own, running) = self.code_in_snapshot(&input, options)?;
            entries.extend(running.into_iter().filter(|_| options.entries.is_empty()));
            (code, options.computer.or(Some(own)))
        } else if input.kind == Kind::Cartridge {
            self.code_in_cartridge(input, options)?
        } else {
            self.remark_if(options.block.is_some(), Remark::BlockIsIdle);
            (Code { name: String::new(), address: None, bytes: input.contents }, options.computer)
        };
        let (origin, length) = (options.origin.or(code.address).unwrap_or(0), code.bytes.len());
        let memory = usize::from(origin)..usize::from(origin) + length;
        if let Some(&entry) = options.entries.iter().find(|&&at| !memory.contains(&at.into())) {
            return Err(Error::EntryOutside { entry, length, origin });
        }
        let model = computer.map(Computer::model);
        let block = Block { bytes: &code.bytes, origin, model, entries: &entries };
        block.disassemble_for(computer).ok_or(Error::PastEnd { length, origin })
    }

    fn code_on_tape(
        &mut self,
        input: &Input,
        options: &DisassembleOptions,
    ) -> Result<(Code, Option<Computer>)> {
        let (path, mut image) = (input.path, self.image(input)?);
        let problems = std::mem::take(&mut image.problems);
        self.report([problems, image.checksum_problems(), image.signal_problems()].concat())?;
        // Code for one machine is often carried on another's tape, so any may be asked for.
        let choice = Wishes::default().choose_for_tape(path, &image)?;
        let computer = options.computer.unwrap_or(choice.setup.computer());
        let find =
            if options.computer.is_some() { code_blocks_for } else { code_blocks_likely_for };
        let code =
            self.pick_block(path, find(&image.tape, computer.model()), options.block, describe)?;
        if options.computer.is_none() {
            self.adopt(choice, path, input.kind);
        }
        Ok((code, Some(computer)))
    }

    /// Unless a block is asked for, it is the whole file, of which `asm` makes the same cartridge.
    fn code_in_cartridge(
        &mut self,
        input: Input,
        options: &DisassembleOptions,
    ) -> Result<(Code, Option<Computer>)> {
        let in_bank = |code: &Code| format!("{} in {}", describe(code), code.name);
        let blocks = input.cartridge().map(|dck| cartridges::code_in(&dck));
        if options.block.is_some() {
            let code = self.pick_block(input.path, blocks?, options.block, in_bank)?;
            return Ok((code, options.computer.or(Some(MODEL.into()))));
        }
        let choices = numbered(&blocks.unwrap_or_default(), in_bank);
        self.remark_if(!choices.is_empty(), Remark::WholeCartridge(choices));
        Ok((Code { name: String::new(), address: None, bytes: input.contents }, options.computer))
    }

    /// The block that is `wanted`, from 1, or else the first.
    pub(crate) fn pick_block(
        &mut self,
        path: &Path,
        mut blocks: Vec<Code>,
        wanted: Option<usize>,
        describe: fn(&Code) -> String,
    ) -> Result<Code> {
        let choices = numbered(&blocks, describe);
        let number = wanted.unwrap_or(1);
        if blocks.is_empty() {
            return Err(Error::NoCode(path.to_owned()));
        } else if !(1..=blocks.len()).contains(&number) {
            return Err(Error::NoSuchBlock { path: path.to_owned(), wanted: number, choices });
        }
        self.remark_if(wanted.is_none() && blocks.len() > 1, Remark::FirstBlock(choices));
        Ok(blocks.swap_remove(number - 1))
    }
}

fn numbered(blocks: &[Code], describe: fn(&Code) -> String) -> String {
    let choices = (1..).zip(blocks).map(|(number, code)| format!("{number} ({})", describe(code)));
    choices.collect::<Vec<_>>().join(", ")
}

fn describe(code: &Code) -> String {
    let place = code.address.map_or(String::new(), |address| format!(" at {address}"));
    format!("{} bytes{place}", code.bytes.len())
}
