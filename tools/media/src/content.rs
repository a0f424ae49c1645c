//! What each kind of file looks like inside.

use crate::cartridge::read_dck;
use zxforge_source::decode;
use zxtape::{Block, Format, MemoryImage, RomData, Tape, Zx8x};

/// Enough of a file to tell text from bytes.
const SAMPLE: usize = 2048;

/// Whether people could have typed it, in any encoding. A few control codes are allowed, since old
/// editors leave some, and some BASIC listings hold their colours that way.
pub fn is_text(file: &[u8]) -> bool {
    // CP/M pads a file's last record.
    let start = start_of(file);
    let start = start.split('\u{1A}').next().filter(|text| text.contains('\n')).unwrap_or(&start);
    let is_odd = |&c: &char| c.is_control() && !c.is_whitespace();
    !start.trim_end_matches('\0').contains('\0')
        && 16 * start.chars().filter(is_odd).count() <= start.len()
}

fn start_of(file: &[u8]) -> String {
    decode(file[..file.len().min(SAMPLE)].to_vec()).0
}

/// Other tools keep TOML files in a project too, and a recipe may lack either of its two parts.
pub(crate) fn is_recipe(file: &[u8]) -> bool {
    decode(file.to_vec()).0.lines().map(str::trim_start).any(|line| {
        let after_key = line.strip_prefix("machine").map(str::trim_start);
        after_key.is_some_and(|rest| rest.starts_with('=')) || line.starts_with("[[file]]")
    })
}

pub(crate) fn is_page(file: &[u8]) -> bool {
    let start = start_of(file).trim_start().to_ascii_lowercase();
    start.starts_with("<!doctype html") || start.starts_with("<html")
}

pub(crate) fn is_saved_state(file: &[u8]) -> bool {
    let object = file.trim_ascii_start().strip_prefix(b"{");
    object.is_some_and(|keys| keys.trim_ascii_start().starts_with(b"\"zxforge_state\""))
}

pub(crate) fn is_wav(file: &[u8]) -> bool {
    matches!(file.get(..4), Some(b"RIFF" | b"RF64")) && file.get(8..12) == Some(b"WAVE")
}

/// No text has zeros where a header's length does.
pub(crate) fn is_pzx(file: &[u8]) -> bool {
    file.starts_with(zxtape::pzx::SIGNATURE) && file.get(6..8) == Some(&[0, 0])
}

pub(crate) fn is_flac(file: &[u8]) -> bool {
    matches!(file, [b'f', b'L', b'a', b'C', 0 | 0x80, 0, 0, 34, ..])
}

pub(crate) fn has_id3_tag(file: &[u8]) -> bool {
    matches!(file, [b'I', b'D', b'3', 2..=4, 0, ..])
}

/// Without a tag, an MP3 file starts with a frame of layer 3. Code might too, but not with the
/// name of an encoder in it.
pub(crate) fn is_mp3(file: &[u8]) -> bool {
    let is_mark = |bytes: &[u8]| matches!(bytes, b"Xing" | b"Info" | b"LAME");
    matches!(file, [0xFF, 0xE2 | 0xE3 | 0xF2 | 0xF3 | 0xFA | 0xFB, ..])
        && file.windows(4).take(SAMPLE).any(is_mark)
}

pub(crate) fn is_ogg(file: &[u8]) -> bool {
    file.starts_with(b"OggS\0") && !is_other_audio(file)
}

pub(crate) fn is_other_audio(file: &[u8]) -> bool {
    let is_opus = file.starts_with(b"OggS\0") && file.get(28..36) == Some(b"OpusHead");
    is_opus || matches!(file, [0, 0, _, _, b'f', b't', b'y', b'p', ..])
}

pub(crate) fn is_gif(file: &[u8]) -> bool {
    (file.starts_with(b"GIF87a") || file.starts_with(b"GIF89a")) && !is_text(file)
}

pub(crate) fn is_archive(file: &[u8]) -> bool {
    matches!(file, [b'P', b'K', 3, 4, _, 0, ..]) || is_gzip(file)
}

pub(crate) fn is_gzip(file: &[u8]) -> bool {
    matches!(file, [0x1F, 0x8B, 8, 0..=0x1F, _, _, _, _, 0 | 2 | 4, ..])
}

pub(crate) fn is_other_archive(file: &[u8]) -> bool {
    file.starts_with(b"7z\xBC\xAF\x27\x1C") || file.starts_with(b"Rar!\x1A\x07")
}

/// It starts with a sound header, or else with any sound block and has only whole blocks after it.
pub(crate) fn is_tap(file: &[u8]) -> bool {
    let (tape, is_whole) = match Tape::read(file, Format::Tap) {
        Ok(tape) => (tape, true),
        Err(damaged) => (damaged.salvaged, false),
    };
    let first = tape.blocks.first().and_then(Block::packet).filter(|packet| packet.is_intact());
    first.is_some_and(|packet| packet.header().is_some() || is_whole && !packet.data().is_empty())
}

/// A ZX80's or ZX81's memory, with its pointers in order and its variables properly ended.
pub(crate) fn holds_memory(file: &[u8], format: Format) -> bool {
    const END_OF_VARIABLES: u8 = 0x80;
    let Ok(tape) = Tape::read(file, format) else { return false };
    let (machine, image) = match tape.blocks.first().and_then(Block::rom_data) {
        Some(RomData::Zx80 { image }) => (Zx8x::Zx80, image),
        Some(RomData::Zx81 { image, .. }) => (Zx8x::Zx81, image),
        _ => return false,
    };
    let last = machine.loaded_length(image).ok().and_then(|length| image.get(length - 1));
    last == Some(&END_OF_VARIABLES) && MemoryImage::parse(machine, image).is_ok()
}

/// A run of zeros is a cartridge of nothing, so some chunk must have contents.
pub(crate) fn is_cartridge(file: &[u8]) -> bool {
    read_dck(file).is_ok_and(|chunks| chunks.iter().any(|chunk| !chunk.contents().is_empty()))
}

pub(crate) fn is_sna(file: &[u8]) -> bool {
    matches!(file.len(), 49_179 | 131_103 | 147_487)
}

/// It has no program counter where its first version did, and then the length of a second header.
/// Or else it ends as that version's packing does, or has that version's size unpacked.
pub(crate) fn is_z80(file: &[u8]) -> bool {
    let is_later =
        file.get(6..8) == Some(&[0, 0]) && matches!(file.get(30..32), Some([23 | 54 | 55, 0]));
    is_later || file.ends_with(&[0, 0xED, 0xED, 0]) || file.len() == 49_182
}
