//! What is in a snapshot, as a table and as JSON.

use crate::cartridges::ChunkRow;
use serde::Serialize;
use serde::ser::Serializer;
use std::fmt;
use zxforge_build::snapshot::program_in;
use zxforge_media::snapshot::{Format, PAGE_SIZE, Registers, Snapshot};
use zxforge_model::Computer;

#[derive(Serialize)]
pub(crate) struct SnapshotSummary {
    format: String,
    version: Option<String>,
    machine: String,
    add_ons: Vec<String>,
    #[serde(serialize_with = "as_map")]
    registers: Vec<(&'static str, u16)>,
    interrupts: Interrupts,
    halted: bool,
    t_states: Option<u32>,
    border: u8,
    #[serde(serialize_with = "as_map")]
    ports: Vec<(&'static str, u16)>,
    ay: Option<[u8; 16]>,
    pages: Vec<PageRow>,
    cartridge: Vec<ChunkRow>,
    basic: Option<BasicRow>,
}

#[derive(Serialize)]
struct Interrupts {
    enabled: bool,
    mode: u8,
}

#[derive(Serialize)]
struct PageRow {
    number: u8,
    addresses: Vec<usize>,
    /// How many of its bytes are not zero.
    used: usize,
}

#[derive(Serialize)]
struct BasicRow {
    program: usize,
    variables: usize,
}

fn as_map<S: Serializer>(pairs: &[(&str, u16)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl SnapshotSummary {
    pub fn of(snapshot: &Snapshot, format: Format) -> Self {
        let (cpu, ports) = (snapshot.registers, snapshot.ports);
        let own_ports = match snapshot.computer() {
            Computer::Zx128 => vec![("7FFD", ports.paging.into())],
            Computer::Ts2068 => vec![("F4", ports.chunks.into()), ("FF", ports.control.into())],
            _ => Vec::new(),
        };
        Self {
            format: format.to_string(),
            version: snapshot.origin.version.clone(),
            machine: snapshot.computer().to_string(),
            add_ons: snapshot.add_ons.iter().map(|it| it.id().to_owned()).collect(),
            registers: named(cpu),
            interrupts: Interrupts { enabled: cpu.iff1, mode: cpu.interrupt_mode },
            halted: cpu.is_halted,
            t_states: snapshot.t_states,
            border: snapshot.border(),
            ports: own_ports,
            ay: (snapshot.has_ay() && format != Format::Sna).then_some(ports.ay_registers),
            pages: snapshot.pages().iter().map(|&number| PageRow::of(snapshot, number)).collect(),
            cartridge: snapshot.cartridge.iter().map(ChunkRow::of).collect(),
            basic: program_in(snapshot)
                .map(|it| BasicRow { program: it.bytes.len(), variables: it.variables.len() }),
        }
    }
}

fn named(cpu: Registers) -> Vec<(&'static str, u16)> {
    let names =
        ["PC", "AF", "BC", "DE", "HL", "IX", "I", "SP", "AF'", "BC'", "DE'", "HL'", "IY", "R"];
    let main = [cpu.pc, cpu.af, cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.i.into()];
    let other = [cpu.sp, cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt, cpu.iy, cpu.r.into()];
    names.into_iter().zip(main.into_iter().chain(other)).collect()
}

impl PageRow {
    fn of(snapshot: &Snapshot, number: u8) -> Self {
        let places = (1..).zip(snapshot.pages_in_view()).filter(|&(_, page)| page == number);
        let addresses = places.map(|(slot, _): (usize, _)| slot * PAGE_SIZE).collect();
        Self {
            number,
            addresses,
            used: snapshot.page(number).iter().filter(|&&byte| byte != 0).count(),
        }
    }
}

impl fmt::Display for SnapshotSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.format)?;
        self.version.iter().try_for_each(|version| write!(f, " {version}"))?;
        write!(f, " of a {}", self.machine)?;
        if !self.add_ons.is_empty() {
            write!(f, ", with {}", self.add_ons.join(" and "))?;
        }
        writeln!(f, "\n")?;
        for row in self.registers.chunks(self.registers.len() / 2) {
            for &(name, value) in row {
                match name {
                    "I" | "R" => write!(f, "  {name} ${value:02X}")?,
                    "PC" | "SP" | "IX" | "IY" => write!(f, "  {name} ${value:04X}")?,
                    _ => write!(f, "  {name:<3} ${value:04X}")?,
                }
            }
            writeln!(f)?;
        }
        let Interrupts { enabled, mode } = self.interrupts;
        write!(f, "  Interrupts {}, in mode {mode}", if enabled { "on" } else { "off" })?;
        write!(f, "{}", if self.halted { "; halted" } else { "" })?;
        self.t_states.iter().try_for_each(|time| write!(f, "; {time} T-states into the frame"))?;
        write!(f, "\n  Border {}", self.border)?;
        self.ports
            .iter()
            .try_for_each(|(port, value)| write!(f, "; port ${port} has ${value:02X}"))?;
        if let Some(ay) = self.ay {
            write!(f, "\n  AY")?;
            ay.iter().try_for_each(|register| write!(f, " {register:02X}"))?;
        }
        if let Some(BasicRow { program, variables }) = self.basic {
            write!(f, "\n  BASIC has {program} bytes of program and {variables} of variables")?;
        }
        writeln!(f, "\n\n  Page  Not zero  In view at")?;
        for PageRow { number, addresses, used } in &self.pages {
            let addresses: Vec<_> = addresses.iter().map(usize::to_string).collect();
            writeln!(
                f,
                "{}",
                format!("  {number:>4}  {used:>8}  {}", addresses.join(" and ")).trim_end()
            )?;
        }
        if self.cartridge.is_empty() { Ok(()) } else { ChunkRow::table(&self.cartridge, f) }
    }
}
