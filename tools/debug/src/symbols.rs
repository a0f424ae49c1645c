//! Names for addresses: the sources' own, and the ROM's.

use crate::flow::LONGEST_INSTRUCTION;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};
use zxforge_asm::disassemble_one;
use zxforge_inspect::{DebugInfo, Language, Place};
use zxforge_machine::Machine;

/// What is known of a program's names.
#[derive(Clone, Default)]
pub struct Symbols {
    pub(crate) info: Arc<DebugInfo>,
    /// Made when first needed, which in most runs is never.
    rom: Arc<OnceLock<BTreeMap<u16, String>>>,
}

/// An instruction in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spot {
    /// Where it is.
    pub address: u16,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// Its disassembly, with names.
    pub text: String,
    /// Its source.
    pub place: Option<Place>,
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "`{}` at {place}", self.text),
            None => write!(f, "`{}` at ${:04X}", self.text, self.address),
        }
    }
}

impl Spot {
    /// As a row of a listing.
    pub(crate) fn row(&self) -> String {
        let place = self.place.as_ref().map(Place::to_string).unwrap_or_default();
        format!("${:04X}  {:<24} {place}", self.address, self.text).trim_end().to_owned()
    }
}

impl Symbols {
    pub(crate) fn new(info: Arc<DebugInfo>) -> Self {
        Self { info, rom: Arc::default() }
    }

    /// The sources.
    pub fn info(&self) -> &DebugInfo {
        &self.info
    }

    /// The ROM's routines and system variables, as the machine's built-in include names them.
    pub(crate) fn of_rom(&self, machine: &Machine) -> &BTreeMap<u16, String> {
        let names =
            || machine.has_stock_rom().then(|| zxforge_asm::rom_names_for(machine.computer()));
        self.rom.get_or_init(|| names().unwrap_or_default())
    }

    /// The name of exactly this address.
    pub fn label<'a>(&'a self, address: u16, machine: &'a Machine) -> Option<&'a str> {
        let is_in_view = !machine.is_rom(address) || machine.is_system_code(address);
        let of_rom = || self.of_rom(machine).get(&address).filter(|_| is_in_view);
        let of_library = || machine.compiled()?.routines.get(&address);
        self.info
            .label(address, machine)
            .or_else(|| of_library().or_else(of_rom).map(String::as_str))
    }

    /// The routine, of the sources or of compiled BASIC's library, that holds an instruction.
    pub(crate) fn routine<'a>(
        &'a self,
        address: u16,
        machine: &'a Machine,
    ) -> Option<(u16, &'a str)> {
        self.info.routine(address, machine).or_else(|| machine.compiled()?.routine(address))
    }

    /// Its name, or that of the routine or the data that it is in, as in `draw+3`.
    pub fn name(&self, address: u16, machine: &Machine) -> Option<String> {
        let within = || {
            let routine = self.routine(address, machine);
            let (start, name) = routine.or_else(|| self.info.data_label(address, machine))?;
            Some(format!("{name}+{}", address - start))
        };
        self.label(address, machine).map(str::to_owned).or_else(within)
    }

    /// An address, with its name if it has one.
    pub fn describe(&self, address: u16, machine: &Machine) -> String {
        match self.name(address, machine) {
            Some(name) => format!("${address:04X} <{name}>"),
            None => format!("${address:04X}"),
        }
    }

    /// The value of a name of the sources or of the ROM. Case counts only where it must.
    pub(crate) fn value(&self, name: &str, machine: &Machine) -> Option<f64> {
        let of_rom = || self.of_rom(machine).iter().find(|(_, its)| *its == name);
        self.info.number(name, machine).or_else(|| of_rom().map(|(&address, _)| address.into()))
    }

    /// Whether a name is the assembler's or the ROM's, and so may be that of an address.
    pub(crate) fn is_address(&self, name: &str, machine: &Machine) -> bool {
        self.info.language_of(name, machine) != Some(Language::Basic)
    }

    /// How many bytes there are from an address to the end of its statement of data.
    pub(crate) fn size_of_data(&self, address: u16, machine: &Machine) -> Option<usize> {
        Some(self.info.data(address, machine)?.addresses.end - usize::from(address))
    }

    /// Each label of data that is in memory, with its address and the size of its statement.
    pub fn data(&self, machine: &Machine) -> Vec<(&str, u16, usize)> {
        let described = |name| {
            let address = u16::try_from(self.info.value(name, machine)?).ok()?;
            let size = self.size_of_data(address, machine)?;
            (self.info.label(address, machine) == Some(name)).then_some((name, address, size))
        };
        let names: std::collections::BTreeSet<_> = self.info.names().collect();
        names.into_iter().filter_map(described).collect()
    }

    pub(crate) fn names(&self, machine: &Machine) -> impl Iterator<Item = &str> {
        self.info.names().chain(self.of_rom(machine).values().map(String::as_str))
    }

    /// Whether an address is in the maker's ROM, but is no entry to it and follows no CALL.
    pub(crate) fn is_amid_rom(&self, address: u16, machine: &Machine) -> bool {
        machine.is_rom(address)
            && machine.is_system_code(address)
            && crate::flow::call_before(machine, address).is_none()
            && !self.of_rom(machine).contains_key(&address)
    }

    /// Whether the code at an address is the program's own, and not the machine's.
    pub(crate) fn is_own_code(&self, address: u16, machine: &Machine) -> bool {
        !machine.is_system_code(address)
            || !machine.is_rom(address) && self.info.instruction(address, machine).is_some()
    }

    /// The instruction at an address.
    pub fn spot(&self, address: u16, machine: &Machine) -> Spot {
        let mut bytes = machine.peek_bytes(address, LONGEST_INSTRUCTION.into());
        let name = |address| self.label(address, machine).map(str::to_owned);
        let instruction = disassemble_one(&bytes, address, &name);
        bytes.truncate(instruction.length);
        let place = self.info.instruction(address, machine).cloned();
        Spot { address, bytes, text: instruction.text, place }
    }

    /// The instructions from an address on, without end.
    pub fn spots<'a>(
        &'a self,
        start: u16,
        machine: &'a Machine,
    ) -> impl Iterator<Item = Spot> + 'a {
        let next = |spot: &Spot| {
            Some(self.spot(spot.address.wrapping_add(spot.bytes.len() as u16), machine))
        };
        std::iter::successors(Some(self.spot(start, machine)), next)
    }

    /// Where the instruction before an address starts. Without a source that is a guess: code that
    /// is read from some way back soon falls into step.
    pub fn before(&self, address: u16, machine: &Machine) -> u16 {
        const RUN_UP: u16 = 16;
        let length = |at: u16| {
            let bytes = machine.peek_bytes(at, LONGEST_INSTRUCTION.into());
            disassemble_one(&bytes, at, &|_| None).length as u16
        };
        let ends_here = |at: u16| at.wrapping_add(length(at)) == address;
        let back = |distance: u16| address.wrapping_sub(distance);
        let has_source = |&at: &u16| self.info.instruction(at, machine).is_some();
        let from_source = (1..=LONGEST_INSTRUCTION).map(back).filter(has_source);
        let in_step = (1..=RUN_UP).rev().map(back).filter_map(|start| {
            let starts =
                std::iter::successors(Some(start), |&at| Some(at.wrapping_add(length(at))));
            starts.take_while(|&at| (1..=RUN_UP).contains(&address.wrapping_sub(at))).last()
        });
        from_source.chain(in_step).find(|&at| ends_here(at)).unwrap_or(back(1))
    }
}
