//! Puts rebuilt code into a running machine, so that the program keeps its place.

use super::Runnable;
use zxforge_asm::{Assembly, SymbolKind};
use zxforge_build::Part;
use zxforge_machine::{Event, Machine};
use zxforge_source::Span;

/// No instruction is longer.
const INSTRUCTION_BYTES: u16 = 4;
/// Part of a block may be its variables, so it is still in memory if this much of it is.
const PERCENT_UNCHANGED: usize = 75;

/// Bytes to write, at a safe moment.
pub(super) struct Patch {
    writes: Vec<(u16, u8)>,
    /// Whether labels have moved, so that an address on the stack may now be wrong.
    has_moved: bool,
}

impl Patch {
    /// What turns the old build into the new in this machine, unless that takes loading it afresh.
    ///
    /// When code grows, the addresses that BASIC takes from its symbols change too. They are patched
    /// along with it, as long as BASIC's own text is the same and every line stays where it was.
    /// Compiled BASIC is never patched, since what it knows of the code is built into it.
    pub fn between(old: &Runnable, new: &Runnable, machine: &Machine) -> Option<Self> {
        if old.parts.is_empty()
            || !(old.is_patchable && new.is_patchable)
            || !(old.compilations.is_empty() && new.compilations.is_empty())
            || old.parts.len() != new.parts.len()
            || (old.setup, old.add_ons) != (new.setup, new.add_ons)
            || !only_code_was_edited(old, new)
        {
            return None;
        }
        let mut patch = Self { writes: Vec::new(), has_moved: false };
        // The code after a program on a tape is that program's.
        let mut should_be_loaded = true;
        for parts in old.parts.iter().zip(&new.parts) {
            match parts {
                (Part::Basic { program: old, .. }, Part::Basic { program: new, .. }) => {
                    let offsets = |program: &zxforge_basic::Program| {
                        program.lines.iter().map(|line| line.offset).collect::<Vec<_>>()
                    };
                    if old.bytes.len() != new.bytes.len() || offsets(old) != offsets(new) {
                        return None;
                    }
                    should_be_loaded = patch.add(
                        machine,
                        machine.program_area().start,
                        &old.bytes,
                        &new.bytes,
                        false,
                    );
                }
                (
                    Part::Code { address, bytes: old, assembly: was, .. },
                    Part::Code { address: to, bytes: new, assembly: is, .. },
                ) if address == to => {
                    let is_loaded = patch.add(
                        machine,
                        *address,
                        old,
                        new,
                        labels(was.as_ref()) != labels(is.as_ref()),
                    );
                    if should_be_loaded && !is_loaded && old != new {
                        return None;
                    }
                }
                _ => return None,
            }
        }
        Some(patch)
    }

    /// Only what differs is written, so a routine's variables keep their values, unless they moved.
    /// Nothing is, and the result is false, if the old bytes are not there.
    fn add(
        &mut self,
        machine: &Machine,
        address: u16,
        old: &[u8],
        new: &[u8],
        has_moved: bool,
    ) -> bool {
        let in_memory =
            old.iter().zip(machine.peek_bytes(address, old.len())).filter(|&(&byte, _)| byte != 0);
        let (all, same) =
            (in_memory.clone().count(), in_memory.filter(|&(&byte, its)| byte == its).count());
        let is_loaded = 100 * same >= PERCENT_UNCHANGED * all;
        if is_loaded {
            let changed = new
                .iter()
                .enumerate()
                .filter(|&(offset, byte)| has_moved || old.get(offset) != Some(byte));
            self.writes
                .extend(changed.map(|(offset, &byte)| (address.wrapping_add(offset as u16), byte)));
            self.has_moved |= has_moved;
        }
        is_loaded
    }

    /// Whether no routine that it changes can be half done, just after `event`.
    pub fn is_safe(&self, machine: &Machine, event: Event) -> bool {
        let pc = machine.cpu.pc;
        match event {
            Event::Line(_) | Event::Waiting => true,
            // For machine code that never returns to BASIC.
            Event::Frame => {
                !self.has_moved
                    && !machine.is_rom(pc)
                    && self.writes.iter().all(|&(at, _)| at.abs_diff(pc) > INSTRUCTION_BYTES)
            }
            _ => false,
        }
    }

    /// Writes it, and gives the number of bytes.
    pub fn apply(mut self, machine: &mut Machine) -> usize {
        // Code in a REM is in its program too.
        self.writes.sort_unstable();
        self.writes.dedup();
        for &(address, byte) in &self.writes {
            machine.poke(address, &[byte]);
        }
        self.writes.len()
    }
}

fn labels(assembly: Option<&Assembly>) -> Vec<(&str, i64)> {
    let symbols = assembly.into_iter().flat_map(|assembly| &assembly.symbols);
    symbols
        .filter(|symbol| symbol.kind == SymbolKind::Label)
        .map(|symbol| (symbol.name.as_str(), symbol.value))
        .collect()
}

/// Whether each text that differs is one that the assembler got a byte or a name from.
fn only_code_was_edited(old: &Runnable, new: &Runnable) -> bool {
    let assemblies = new.parts.iter().filter_map(|part| {
        if let Part::Code { assembly, .. } = part { assembly.as_ref() } else { None }
    });
    let spans: Vec<Span> = assemblies
        .flat_map(|assembly| {
            let made_bytes =
                assembly.map.iter().flat_map(|mapping| [Some(mapping.span), mapping.call]);
            made_bytes.chain(assembly.symbols.iter().map(|symbol| symbol.span)).flatten()
        })
        .collect();
    new.sources.iter().all(|(id, file)| {
        old.sources.iter().any(|(_, was)| was.path == file.path && was.text == file.text)
            || spans.iter().any(|span| span.file == id)
    })
}
