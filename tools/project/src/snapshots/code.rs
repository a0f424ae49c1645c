//! The code in a snapshot, for the disassembler.

use crate::input::Input;
use crate::{DisassembleOptions, Project, Result};
use zxforge_build::Code;
use zxforge_media::snapshot::{PAGE_SIZE, Snapshot};
use zxforge_model::Computer;

const RAM_START: u16 = PAGE_SIZE as u16;
const PAGED_RAM: u16 = 3 * RAM_START;

impl Project<'_> {
    /// The RAM in view or else another page, its machine, and where it is known to be entered.
    pub(crate) fn code_in_snapshot(
        &mut self,
        input: &Input,
        options: &DisassembleOptions,
    ) -> Result<(Code, Computer, Vec<u16>)> {
        let snapshot = self.snapshot(input)?;
        let in_view =
            Code { name: String::new(), address: Some(RAM_START), bytes: snapshot.ram_in_view() };
        let hidden =
            snapshot.pages().iter().filter(|page| !snapshot.pages_in_view().contains(page));
        let hidden = hidden.map(|&page| Code {
            name: format!("page {page}"),
            address: Some(PAGED_RAM),
            bytes: snapshot.page(page).to_vec(),
        });
        let blocks = [in_view].into_iter().chain(hidden).collect();
        let describe = |code: &Code| {
            if code.name.is_empty() { "the RAM in view".into() } else { code.name.clone() }
        };
        let code = self.pick_block(input.path, blocks, options.block, describe)?;
        let entries = if code.name.is_empty() { running_code(&snapshot) } else { Vec::new() };
        Ok((code, snapshot.computer(), entries))
    }
}

/// The next instruction and the handler of interrupt mode 2, as far as they are in RAM.
fn running_code(snapshot: &Snapshot) -> Vec<u16> {
    let registers = snapshot.registers;
    let vector = u16::from_be_bytes([registers.i, 0xFF]);
    let handler = snapshot.peek_word(vector).filter(|_| registers.interrupt_mode == 2);
    [registers.pc].into_iter().chain(handler).filter(|&address| address >= RAM_START).collect()
}
