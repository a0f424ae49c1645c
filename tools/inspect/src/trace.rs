//! A line of text for each instruction and each line of BASIC that runs.

use crate::{DebugInfo, Place, one_line};
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};
use std::sync::Arc;
use zxforge_machine::{Cpu, Event, Machine, Step, Watcher};

const LONGEST_INSTRUCTION: usize = 4;

/// Writes the trace as the machine runs.
pub struct Trace<W> {
    is_of_sources_only: bool,
    /// With how many to keep, if only the last are wanted.
    last_lines: Option<(VecDeque<String>, usize)>,
    info: Arc<DebugInfo>,
    rom_names: BTreeMap<u16, String>,
    with_rom: bool,
    /// The first error ends the trace.
    out: io::Result<W>,
}

impl<W: Write> Trace<W> {
    /// A trace of the program's own instructions, and if asked of the ROM's and compiled BASIC's too.
    pub fn new(info: Arc<DebugInfo>, machine: &Machine, with_rom: bool, out: W) -> Self {
        let rom_names = if machine.has_stock_rom() {
            zxforge_asm::rom_names(machine.model())
        } else {
            BTreeMap::new()
        };
        Self {
            info,
            rom_names,
            with_rom,
            is_of_sources_only: false,
            last_lines: None,
            out: Ok(out),
        }
    }

    /// Leaves out whatever has no source.
    #[must_use]
    pub fn of_sources_only(self) -> Self {
        Self { is_of_sources_only: true, ..self }
    }

    /// Writes only the last `steps`, when it is finished.
    #[must_use]
    pub fn of_last(self, steps: usize) -> Self {
        Self { last_lines: Some((VecDeque::new(), steps)), ..self }
    }

    /// Gives the writer back, unless it failed.
    pub fn finish(mut self) -> io::Result<W> {
        for line in self.last_lines.take().into_iter().flat_map(|(lines, _)| lines) {
            self.write(&line);
        }
        self.out
    }

    fn add(&mut self, line: String) {
        let Some((lines, most)) = &mut self.last_lines else { return self.write(&line) };
        lines.push_back(line);
        if lines.len() > *most {
            lines.pop_front();
        }
    }

    fn write(&mut self, line: &str) {
        if let Ok(out) = &mut self.out
            && let Err(error) = writeln!(out, "{}", one_line(line).trim_end())
        {
            self.out = Err(error);
        }
    }
}

impl<W: Write> Watcher for Trace<W> {
    fn wants_steps(&self) -> bool {
        self.out.is_ok()
    }

    fn has_seen_enough(&self) -> bool {
        self.out.is_err()
    }

    fn step(&mut self, machine: &Machine, step: Step) {
        let Cpu { pc, bc, de, hl, ix, sp, .. } = step.before;
        let is_basics = machine.is_rom(pc) || machine.is_compiled_code(pc);
        if step.is_idle() || machine.is_display(pc) || is_basics && !self.with_rom {
            return;
        }
        let place = self.info.instruction(pc, machine);
        if place.is_none() && self.is_of_sources_only {
            return;
        }
        let name = |address| {
            let label = self.info.label(address, machine).map(str::to_owned);
            let of_library = || machine.compiled()?.routines.get(&address).cloned();
            label.or_else(of_library).or_else(|| self.rom_names.get(&address).cloned())
        };
        let text =
            zxforge_asm::disassemble_one(&machine.peek_bytes(pc, LONGEST_INSTRUCTION), pc, &name)
                .text;
        let (start, af) = (machine.now() - u64::from(step.t_states), step.before.af());
        let source = source(place);
        self.add(format!(
            "{start:>11}  {pc:04X}  {text:<24} AF={af:04X} BC={bc:04X} DE={de:04X} HL={hl:04X} IX={ix:04X} SP={sp:04X}  {source}"
        ));
    }

    fn event(&mut self, machine: &Machine, event: Event) {
        if let Event::Line(number) = event {
            let place = self.info.line(number, machine);
            if place.is_some() || !self.is_of_sources_only {
                self.add(format!("{:>11}  line {number}  {}", machine.now(), source(place)));
            }
        }
    }
}

fn source(place: Option<&Place>) -> String {
    place.map_or_else(String::new, |place| format!("{place}  {}", place.text))
}
