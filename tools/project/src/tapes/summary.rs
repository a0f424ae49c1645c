//! What is on a tape, as a table and as JSON.

use crate::clock;
use crate::compile::machine_of_compiled;
use serde::Serialize;
use std::fmt;
use std::time::Duration;
use zxforge_build::{Image, compiled_for, name_text, salvaged_programs};
use zxforge_media::Kind;
use zxforge_model::Charset;
use zxtape::{Block, FileKind, Header, Packet, RomData, Tape, Zx8x};

/// A tape's blocks. It displays as a table.
#[derive(Serialize)]
pub(crate) struct TapeSummary {
    format: String,
    machine: Option<String>,
    seconds: f64,
    blocks: Vec<Row>,
}

#[derive(Default, Serialize)]
struct Row {
    kind: &'static str,
    offset: Option<usize>,
    seconds: f64,
    pause_ms: Option<u16>,
    /// On tape, with any flag, name and checksum.
    bytes: Option<usize>,
    flag: Option<u8>,
    checksum: Option<u8>,
    checksum_ok: Option<bool>,
    file: Option<File>,
    description: String,
    /// The blocks that a signal stands for, beside the block that each ends in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    carries: Vec<Row>,
}

/// What a header announces, or what a ZX80's or ZX81's block holds.
#[derive(Default, Serialize)]
pub(crate) struct File {
    kind: &'static str,
    name: String,
    length: usize,
    address: Option<u16>,
    autostart: Option<u16>,
    program_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compiled_for: Option<String>,
}

impl TapeSummary {
    pub fn of(image: &Image, kind: Kind) -> Self {
        let offsets = image.format.map(|format| image.tape.offsets(format)).unwrap_or_default();
        let rows = image.tape.blocks.iter().enumerate();
        let mut blocks: Vec<_> =
            rows.map(|(at, block)| Row::of(block, offsets.get(at).copied())).collect();
        let (mut announced, items) = (None, image.tape.contents().items);
        for (at, item) in items.iter().enumerate() {
            let mut row = &mut blocks[item.index];
            if item.is_decoded {
                row = row.carries.push_mut(Row {
                    seconds: 0.0,
                    pause_ms: None,
                    ..Row::of(&item.block, None)
                });
            }
            if let Some(file) = row.file.take_if(|_| item.block.packet().is_some()) {
                let file = file.with_data(items[at + 1..].iter().find_map(|it| it.block.packet()));
                (row.description, row.file) = (file.to_string(), Some(file));
            }
            // The ROM takes the checksum from where it expects one, whatever follows.
            if let Some(packet) = item.block.packet()
                && let Some(size) =
                    packet.loaded_size(std::mem::replace(&mut announced, packet.header()))
                && packet.is_intact_to(size)
            {
                (row.checksum, row.checksum_ok) = (Some(packet.0[size - 1]), Some(true));
            }
        }
        Self {
            format: kind.extensions()[0].to_uppercase(),
            machine: image.family().map(|family| family.to_string()),
            seconds: seconds(image.tape.duration()),
            blocks,
        }
    }
}

impl fmt::Display for TapeSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let machine = self.machine.as_ref().map(|name| format!(" for the {name}"));
        writeln!(
            f,
            "{}{}, playing for {}\n",
            self.format,
            machine.unwrap_or_default(),
            time(self.seconds)
        )?;
        writeln!(f, "  #  Block              Bytes     Time  Checksum  Contents")?;
        for (number, row) in (1..).zip(&self.blocks) {
            row.write(f, &number.to_string())?;
            row.carries.iter().try_for_each(|carried| carried.write(f, "="))?;
        }
        Ok(())
    }
}

impl Row {
    fn of(block: &Block, offset: Option<usize>) -> Self {
        let packet = block.packet();
        let file =
            packet.and_then(Packet::header).map(File::announced).or_else(|| File::held(block));
        Self {
            kind: block.kind(),
            offset,
            seconds: seconds(block.duration()),
            pause_ms: block.pause_ms(),
            bytes: size(block),
            flag: packet.and_then(Packet::flag),
            checksum: packet.and_then(Packet::checksum),
            checksum_ok: packet.map(Packet::is_intact),
            description: file.as_ref().map_or_else(|| describe(block), File::to_string),
            file,
            carries: Vec::new(),
        }
    }

    fn write(&self, f: &mut fmt::Formatter, label: &str) -> fmt::Result {
        let bytes = self.bytes.map(|bytes| bytes.to_string()).unwrap_or_default();
        let time = if self.seconds > 0.0 { time(self.seconds) } else { String::new() };
        let checksum = self.checksum_ok.map_or("", |ok| if ok { "ok" } else { "WRONG" });
        let Self { kind, description, .. } = self;
        let line =
            format!("{label:>3}  {kind:<16}{bytes:>8}{time:>9}  {checksum:<8}  {description}");
        writeln!(f, "{}", line.trim_end())
    }
}

impl File {
    pub fn announced(header: Header) -> Self {
        Self {
            kind: match header.kind {
                FileKind::Program => "program",
                FileKind::Numbers => "number array",
                FileKind::Characters => "character array",
                FileKind::Code => "code",
            },
            name: name_text(Charset::Spectrum, header.short_name()),
            length: header.length.into(),
            address: header.address(),
            autostart: header.autostart(),
            program_length: (header.kind == FileKind::Program).then(|| header.parameters[1].into()),
            compiled_for: None,
        }
    }

    /// The same, with what its data shows.
    pub fn with_data(self, packet: Option<Packet>) -> Self {
        let lines =
            packet.zip(self.program_length).and_then(|(it, length)| it.data().get(..length));
        Self { compiled_for: lines.and_then(compiled_for).map(machine_of_compiled), ..self }
    }

    fn held(block: &Block) -> Option<Self> {
        let (machine, image) = match block.rom_data()? {
            RomData::Zx80 { image } => (Zx8x::Zx80, image),
            RomData::Zx81 { image, .. } => (Zx8x::Zx81, image),
            RomData::Spectrum(_) => return None,
        };
        let program = salvaged_programs(&Tape::from_iter([block.clone()])).pop()?.0;
        Some(Self {
            kind: "program",
            name: program.name,
            length: image.len(),
            address: Some(machine.origin()),
            autostart: program.autostart,
            program_length: Some(program.bytes.len()),
            compiled_for: compiled_for(&program.bytes).map(machine_of_compiled),
        })
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { kind, name, length, .. } = self;
        write!(f, "{kind} \"{name}\", {length} bytes")?;
        if let Some(address) = self.address {
            write!(f, " at {address}")?;
        }
        if let Some(basic) = self.program_length.filter(|basic| basic != length) {
            write!(f, " ({basic} of BASIC)")?;
        }
        self.autostart.iter().try_for_each(|line| write!(f, ", starts at line {line}"))?;
        self.compiled_for.iter().try_for_each(|machine| write!(f, ", compiled for the {machine}"))
    }
}

fn time(seconds: f64) -> String {
    clock(Duration::from_secs_f64(seconds))
}

fn seconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1000.0).round() / 1000.0
}

fn size(block: &Block) -> Option<usize> {
    match block {
        Block::Standard { data, .. } => Some(data.len()),
        Block::Turbo { data, .. } | Block::PureData { data, .. } => Some(data.bytes.len()),
        Block::Generalized(generalized) => Some(generalized.data.len()),
        Block::Zx81 { name, image, .. } => Some(name.len() + image.len()),
        Block::Zx80 { image, .. } => Some(image.len()),
        _ => None,
    }
}

fn describe(block: &Block) -> String {
    match block {
        Block::Standard { data, .. } => {
            Packet(data).flag().map_or("empty".into(), |flag| format!("data, flag {flag}"))
        }
        Block::Turbo { timing: zxtape::Timing { zero, one, .. }, .. }
        | Block::PureData { zero, one, .. } => format!("pulses of {zero} and {one} T-states"),
        Block::Tone { pulse, count } => format!("{count} pulses of {pulse} T-states"),
        Block::Pulses(pulses) => format!("{} pulses", pulses.len()),
        Block::Direct { t_states_per_sample, .. } => {
            format!("{t_states_per_sample} T-states a sample")
        }
        Block::Csw(recording) => {
            format!("{} pulses at {} Hz", recording.runs().len(), recording.rate())
        }
        Block::Generalized(generalized) => format!("{} symbols", generalized.data_length),
        Block::GroupStart(text) | Block::Text(text) | Block::Message { text, .. } => latin1(text),
        Block::Jump(distance) => format!("by {distance:+}"),
        Block::LoopStart(times) => format!("{times} times"),
        Block::Call(distances) => join(distances.iter().map(|distance| format!("by {distance:+}"))),
        Block::Select(choices) => join(choices.iter().map(|(_, title)| latin1(title))),
        Block::SetLevel { high } => if *high { "high" } else { "low" }.into(),
        Block::ArchiveInfo(entries) => join(entries.iter().map(|(_, text)| latin1(text))),
        Block::Other { id, body } => format!("ID {id:02X}h, {} bytes", body.len()),
        _ => String::new(),
    }
}

fn join(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join("; ")
}

/// A note from a tape, on one line, with nothing that could steer a terminal.
fn latin1(text: &[u8]) -> String {
    text.iter()
        .map(|&byte| char::from(byte))
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect()
}
