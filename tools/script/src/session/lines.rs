//! Which lines of BASIC there are to wait for.

use super::Tester;
use crate::fault::{Checked, Fault};
use zxforge_basic::{ListOptions, list};
use zxforge_inspect::{Medium, Subject};
use zxtape::{Block, MemoryImage, RomData, SpectrumFile, Zx8x};

impl Tester<'_> {
    /// Fails if a line is neither in the machine's program nor in any that it may yet load.
    pub(super) fn ensure_line_exists(&self, number: u16) -> Checked {
        let machine = self.machine();
        let numbers = |program: &[u8]| {
            list(program, ListOptions::new(machine.model())).lines.into_iter().map(|line| line.0)
        };
        let held: Vec<_> = numbers(&machine.program_lines()).collect();
        let may_come = |subject: &Subject| {
            let has_it = |program: &Vec<u8>| numbers(program).any(|it| it == number);
            programs(subject).is_none_or(|programs| programs.iter().any(has_it))
        };
        if held.contains(&number) || self.subject.as_ref().is_some_and(|it| may_come(&it.subject)) {
            Ok(())
        } else {
            Err(Fault::NoSuchLine(number, held.into_iter().find(|&next| next > number)))
        }
    }
}

/// All the programs on a medium, unless it may hold one that cannot be seen from outside.
fn programs(subject: &Subject) -> Option<Vec<Vec<u8>>> {
    let Medium::Tape(tape) = &subject.medium else { return None };
    let built: Vec<_> = subject.info.programs().map(<[u8]>::to_vec).collect();
    let files = tape.spectrum_files();
    let is_opaque = |block: &Block| {
        block.has_signal() && block.rom_data().is_none() && !matches!(block, Block::Pause(_))
    };
    let has_own_loader =
        tape.blocks.iter().any(is_opaque) || files.iter().any(|file| file.header.is_none());
    if has_own_loader && built.is_empty() || files.iter().any(replaces_program) {
        return None;
    }
    let in_files = files.iter().filter_map(|file| Some(file.program()?.0.to_vec()));
    let in_images = tape.blocks.iter().filter_map(|block| match block.rom_data()? {
        RomData::Zx80 { image } => Some(MemoryImage::parse(Zx8x::Zx80, image).ok()?.program),
        RomData::Zx81 { image, .. } => Some(MemoryImage::parse(Zx8x::Zx81, image).ok()?.program),
        RomData::Spectrum(_) => None,
    });
    Some(built.into_iter().chain(in_files).chain(in_images).collect())
}

/// Whether it is code that was saved with the system variables, and so brings a program with it.
fn replaces_program(file: &SpectrumFile) -> bool {
    const PROG: usize = 0x5C53;
    let start = file.header.and_then(|header| header.address()).map(usize::from);
    start.is_some_and(|start| (start..start + file.data().len()).contains(&PROG))
}
