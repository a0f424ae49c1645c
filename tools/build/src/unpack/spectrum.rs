//! Describes a Spectrum's or TS2068's files.

use super::draft::Entry;
use super::listing;
use crate::target::SCREEN;
use crate::{family_of, name_text};
use zxforge_model::{Charset, Computer};
use zxtape::{Block, Family, FileKind, Format, Header, Packet, Tape, Timing};

/// The file that starts with `block`, and how many blocks it takes up.
pub(super) fn entry(computer: Computer, block: &Block, rest: &[Block]) -> Option<(Entry, usize)> {
    let whole =
        |block| Block::packet(block).filter(|packet| (2..=0xFFFF).contains(&packet.0.len()));
    let packet = whole(block).filter(|_| family_of(computer.model()) == Family::Spectrum)?;
    let mut entry = Entry::default();
    let silent = rest.iter().take_while(|block| !block.has_signal()).count();
    let (between, rest) = rest.split_at(silent);
    let next = rest.first().and_then(whole).filter(|next| next.flag() == Some(Packet::DATA));
    // A long block may only happen to start as a header does.
    let is_borne_out = |(header, next): &(Header, Packet)| {
        packet.0.len() == Packet::HEADER_SIZE || header.is_followed_by(*next)
    };
    let Some((header, next)) = packet.header().zip(next).filter(is_borne_out) else {
        entry.attach("bytes", "bin", packet.data());
        entry.set("flag", packet.flag()?);
        signal(&mut entry, "", block, packet);
        return Some((entry, 1));
    };
    let (packet, next) = (loaded(packet, Packet::HEADER_SIZE), loaded(next, header.packet_size()));
    let data = next.data();
    let implied = match header.kind {
        FileKind::Program => program(&mut entry, computer, header, data),
        _ => bytes(&mut entry, header, data),
    };
    signal(&mut entry, "", &rest[0], next);
    entry.set_unless("header.length", usize::from(header.length), data.len());
    entry.set_unless("header.parameter1", header.parameters[0], implied[0]);
    entry.set_unless("header.parameter2", header.parameters[1], implied[1]);
    signal(&mut entry, "header.", block, packet);
    if !between.is_empty() {
        let between: Tape = between.iter().cloned().collect();
        entry.attach("header.followed_by", "tzx", between.write(Format::Tzx).ok()?.bytes);
    }
    Some((entry, 2 + silent))
}

/// The `size` bytes of a packet that the ROM would load, or all of it if it would not.
fn loaded(packet: Packet<'_>, size: usize) -> Packet<'_> {
    if packet.is_intact_to(size) { Packet(&packet.0[..size]) } else { packet }
}

/// Gives the parameters that the entry implies.
fn program(entry: &mut Entry, computer: Computer, header: Header, data: &[u8]) -> [u16; 2] {
    let (lines, variables) = data.split_at(data.len().min(header.parameters[1].into()));
    entry.attach("basic", "bas", listing(lines, computer).0);
    entry.set_name(name_text(Charset::Spectrum, header.short_name()));
    if let Some(line) = header.autostart() {
        entry.set("autostart", line);
    }
    if !variables.is_empty() {
        entry.attach("variables", "vars", variables);
    }
    [header.autostart().unwrap_or(Header::UNUSED), lines.len() as u16]
}

/// Gives the parameters that the entry implies.
fn bytes(entry: &mut Entry, header: Header, data: &[u8]) -> [u16; 2] {
    let place = header.address().map(usize::from).map(|start| start..start + data.len());
    let is_screen = place == Some(SCREEN);
    let (key, extension) = if is_screen { ("screen", "scr") } else { ("bytes", "bin") };
    entry.attach(key, extension, data);
    entry.set_name(name_text(Charset::Spectrum, header.short_name()));
    match header.address() {
        Some(_) if is_screen => {}
        Some(address) => entry.set("address", address),
        None => entry.set("header.type", header.kind as u8),
    }
    [header.address().unwrap_or(0), Header::UNUSED]
}

fn signal(entry: &mut Entry, table: &str, block: &Block, packet: Packet) {
    if let Some(checksum) = packet.checksum().filter(|_| !packet.is_intact()) {
        entry.set(&format!("{table}checksum"), checksum);
    }
    if let Some(tail @ [_, ..]) = block.packet().map(|whole| &whole.0[packet.0.len()..]) {
        entry.set(&format!("{table}tail"), format_args!("{tail:?}"));
    }
    if let Block::Turbo { timing: Timing { pilot, pilot_pulses, sync, zero, one }, .. } = *block {
        let pulses = [pilot, pilot_pulses, sync[0], sync[1], zero, one];
        entry.set(&format!("{table}timing"), format_args!("{pulses:?}"));
    }
    if let Some(pause) = block.pause_ms() {
        entry.set_unless(&format!("{table}pause"), pause, Block::USUAL_PAUSE_MS);
    }
}
