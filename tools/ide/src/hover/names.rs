//! Names, and the addresses that a machine has names for.

use super::{Description, fenced};
use crate::NameKind;
use crate::position::is_built_in;
use crate::rom::{self, RomName, explanation};
use crate::sections::is_alone;
use crate::unit::{Mention, Name, Reading, Unit};
use zxforge_basic::{Value, spell_text};
use zxforge_model::Computer;
use zxforge_source::Span;

/// A longer line is most likely data.
const LONGEST_QUOTE: usize = 200;
const MOST_COMMENT_LINES: usize = 30;

impl Unit {
    /// A name's value, as its language would write it.
    pub fn value_text(&self, name: &Name) -> Option<String> {
        Some(match name.value.as_ref()? {
            Value::Number(line) if name.program.is_some() && name.kind == NameKind::Label => {
                format!("line {line}")
            }
            Value::Number(number) => number_text(*number),
            Value::Text(codes) => format!("\"{}\"", spell_text(self.computer?.model(), codes)),
        })
    }

    pub(super) fn describe_name(&self, mention: &Mention) -> Description {
        let name = &self.names[mention.name];
        let value = self.value_text(name).map(|it| format!(" = {it}")).unwrap_or_default();
        let mut paragraphs = vec![fenced(&format!("{} {}{value}", name.kind.noun(), name.full))];
        let Some(&definition) = name.definitions.first() else { return (mention.span, paragraphs) };
        let source = &self.sources[definition.file];
        if is_built_in(&source.path) && name.kind == NameKind::Constant {
            paragraphs.extend(explanation(source, definition.start));
            return (mention.span, paragraphs);
        }
        let has_own_text = name.is_stored() || name.kind == NameKind::Macro;
        if has_own_text && mention.span != definition {
            let line = source.text[source.line_range(definition.start)].trim();
            paragraphs.push(fenced(&line[..line.floor_char_boundary(LONGEST_QUOTE)]));
        }
        if !name.is_stored() && name.kind != NameKind::Parameter {
            paragraphs.extend(self.comment_on(definition).map(|it| fenced(&it)));
        }
        if let Some(Reading::Code(assembly)) =
            self.reading(definition.file).filter(|_| name.kind == NameKind::Label)
        {
            let routines = self.routines(definition.file, assembly);
            let own = routines.into_iter().find(|it| it.0 == definition && !assembly.failed());
            paragraphs.extend(own.map(|it| it.1));
            paragraphs.extend(self.picture_after(assembly, definition));
        }
        (mention.span, paragraphs)
    }

    /// The comments just above a definition, and the one beside it.
    fn comment_on(&self, definition: Span) -> Option<String> {
        let (source, comments) = (&self.sources[definition.file], self.comments(definition.file));
        let (above, below) =
            comments.split_at(comments.partition_point(|it| it.start < definition.start));
        let line = source.line_number(definition.start);
        let run = above.iter().rev().zip((0..line).rev()).take(MOST_COMMENT_LINES);
        let run = run.take_while(|&(&it, line)| {
            source.line_number(it.start) == line && is_alone(&source.text, it)
        });
        let mut own: Vec<_> = run.map(|(it, _)| it).collect();
        own.reverse();
        own.extend(below.first().filter(|it| source.line_number(it.start) == line));
        let texts = own.into_iter().map(|&span| {
            let text = self.sources[span].trim_start_matches([';', '#', '/']);
            text.strip_prefix(' ').unwrap_or(text)
        });
        Some(texts.collect::<Vec<_>>().join("\n")).filter(|it| !it.trim().is_empty())
    }
}

/// The ROM routine or the system variable at an address.
pub(super) fn describe_address(computer: Computer, address: u16) -> Option<Vec<String>> {
    const RAM_START: u16 = 0x4000;
    // A system variable may have a second and a third byte.
    let lowest = if address >= RAM_START + 2 { address - 2 } else { address };
    let (&start, RomName { name, meaning }) =
        rom::names(computer).range(lowest..=address).next_back()?;
    let offset = if start == address { String::new() } else { format!("+{}", address - start) };
    let title = fenced(&format!("{name}{offset} = {}", number_text(address.into())));
    Some([title].into_iter().chain(meaning.clone()).collect())
}

/// The same for code that names no machine: what each has at just that address.
pub(super) fn describe_address_on_any(address: u16) -> Vec<String> {
    let mut found = Vec::<(&RomName, Vec<String>)>::new();
    for &computer in Computer::ALL {
        let Some(own) = rom::names(computer).get(&address) else { continue };
        match found.iter_mut().find(|it| it.0 == own) {
            Some((_, machines)) => machines.push(computer.to_string()),
            None => found.push((own, vec![computer.to_string()])),
        }
    }
    let paragraphs = found.into_iter().map(|(RomName { name, meaning }, machines)| {
        format!("`{name}` ({}). {}", machines.join(", "), meaning.as_deref().unwrap_or_default())
    });
    paragraphs.collect()
}

pub(super) fn number_text(number: f64) -> String {
    match number as u32 {
        whole if f64::from(whole).total_cmp(&number).is_ne() || whole < 10 => number.to_string(),
        whole @ ..256 => format!("{whole} (${whole:02X})"),
        whole => format!("{whole} (${whole:04X})"),
    }
}
