//! Instructions, data and pictures.

use super::names::{describe_address, describe_address_on_any, number_text};
use super::{Description, fenced, pixels};
use crate::hints::bytes;
use crate::position::holds;
use crate::reference;
use crate::unit::Unit;
use zxforge_asm::{Assembly, Drawing, Timing, WordKind, disassemble_one, parse_number};
use zxforge_source::{FileId, Span};

const MOST_BYTES_SHOWN: usize = 16;
const MOST_INSTRUCTIONS_SHOWN: usize = 8;
/// A smaller number is more likely a count than the address of a restart.
const LOWEST_ADDRESS: u16 = 0x100;

impl Unit {
    pub(super) fn describe_code(
        &self,
        assembly: &Assembly,
        file: FileId,
        offset: u32,
    ) -> Option<Description> {
        if let Some(drawing) = assembly.drawings.iter().find(|it| holds(it.span, file, offset)) {
            return Some((drawing.span, Vec::from_iter(pixels::draw(&drawing.tiles))));
        }
        let words = self.code_words(file, assembly);
        let at = words
            .iter()
            .rposition(|it| it.kind != WordKind::Mark && holds(it.span, file, offset))?;
        let (word, text) = (words[at], &self.sources[words[at].span]);
        if let Some(number) = parse_number(text).filter(|_| word.kind == WordKind::Number) {
            let is_restart = words[..at]
                .last()
                .is_some_and(|it| self.sources[it.span].eq_ignore_ascii_case("rst"));
            let address =
                u16::try_from(number).ok().filter(|&it| it >= LOWEST_ADDRESS || is_restart);
            let named = self
                .computer
                .zip(address)
                .and_then(|(computer, it)| describe_address(computer, it));
            let plain = || {
                let value = fenced(&format!("{} = %{number:08b}", number_text(number as f64)));
                let anywhere =
                    address.filter(|_| self.computer.is_none()).map(describe_address_on_any);
                [value].into_iter().chain(anywhere.into_iter().flatten()).collect()
            };
            return Some((word.span, named.unwrap_or_else(plain)));
        }
        let mut paragraphs = made_by(assembly, word.span);
        if let Some(entry) = reference::operation(text).filter(|_| reference::is_keyword(word.kind))
        {
            let is_shown = word.kind == WordKind::Instruction && !paragraphs.is_empty();
            paragraphs.extend(entry.paragraphs().into_iter().skip(is_shown.into()));
        }
        Some((word.span, paragraphs))
    }

    /// The picture that is at a label, or else the character that its eight bytes would be.
    pub(super) fn picture_after(&self, assembly: &Assembly, label: Span) -> Option<String> {
        let sections = self.sections(label.file);
        let section = sections.iter().find(|it| it.title_span == label)?;
        let is_inside = |index: usize| {
            let site = assembly.map.get(index).map(|it| it.call.unwrap_or(it.span));
            site.is_some_and(|site| holds(section.extent, site.file, site.start))
        };
        let inside: Vec<_> = (0..assembly.map.len()).filter(|&it| is_inside(it)).collect();
        let is_first = |it: &&Drawing| inside.first() == Some(&it.mapping);
        if let Some(drawing) = assembly.drawings.iter().find(is_first) {
            return pixels::draw(&drawing.tiles);
        }
        let data = inside
            .iter()
            .map(|&it| assembly.bytes_of(it).filter(|_| !assembly.map[it].is_instruction()));
        let is_text = self.sources[section.extent].contains('"');
        as_character(&data.collect::<Option<Vec<_>>>()?.concat()).filter(|_| !is_text)
    }
}

fn as_character(bytes: &[u8]) -> Option<String> {
    let is_likely = bytes.len() == 8 && bytes.iter().any(|&it| it != 0);
    is_likely.then(|| pixels::draw(&[pixels::character(bytes)]))?
}

/// What the statement with a word in it makes. For one in a macro or a loop, that is its first time.
fn made_by(assembly: &Assembly, word: Span) -> Vec<String> {
    let is_own = |index: &usize| holds(assembly.map[*index].span, word.file, word.start);
    let Some(first) = (0..assembly.map.len()).find(is_own) else { return Vec::new() };
    // A fake instruction, such as `ld de,hl`, is several.
    let run = (first..assembly.map.len()).take_while(is_own).take(MOST_INSTRUCTIONS_SHOWN);
    let (mut rows, mut flags) = (Vec::new(), None);
    for index in run {
        let (mapping, Some(stored)) = (assembly.map[index], assembly.bytes_of(index)) else {
            continue;
        };
        let hex: Vec<_> =
            stored.iter().take(MOST_BYTES_SHOWN).map(|byte| format!("{byte:02X}")).collect();
        let place = format!("${:04X}  {}", mapping.address, hex.join(" "));
        let Some(timing) = mapping.timing else {
            let more = if stored.len() > MOST_BYTES_SHOWN { " …" } else { "" };
            let row = fenced(&format!("{place}{more}  ({})", bytes(stored.len() as i64)));
            return [row].into_iter().chain(as_character(stored)).collect();
        };
        let text = disassemble_one(stored, mapping.address, &|_| None).text;
        rows.push(format!("{place}  {text}  ({})", time(timing, &text)));
        flags = Some(reference::flags(&text)).filter(|_| rows.len() == 1);
    }
    let mut paragraphs = vec![fenced(&rows.join("\n"))];
    paragraphs.extend(flags.map(reference::describe_flags));
    paragraphs
}

fn time(Timing { straight, taken }: Timing, instruction: &str) -> String {
    match () {
        () if straight == taken => format!("{straight} T-states"),
        () if instruction.contains(' ') => format!("{taken} T-states if taken, {straight} if not"),
        () => format!("{taken} T-states if it repeats, {straight} the last time"),
    }
}
