//! The commands that show memory: as numbers, text, pixels or code.

use super::{Order, Reply, say};
use crate::{Debugger, Error, Result, Spot, Value};

const BYTES_TO_A_ROW: usize = 8;
const INSTRUCTIONS: usize = 12;
/// A character's height, and so the bytes to each block of pixels.
const GLYPH: usize = 8;
const GLYPHS_TO_A_ROW: usize = 8;

/// What follows the slash of `x`.
struct Format {
    count: Option<usize>,
    letter: char,
    width: usize,
}

impl Format {
    fn read(text: &str) -> Result<Self> {
        let bad = || Error::expected("a count, one of x, d, t, c, s, p and i, and b or w", text);
        let (digits, letters) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let count = (!digits.is_empty())
            .then(|| digits.parse().ok().filter(|it| (1..=0x10000).contains(it)).ok_or_else(bad));
        let mut format = Self { count: count.transpose()?, letter: 'x', width: 1 };
        for letter in letters.chars() {
            match letter {
                'b' => format.width = 1,
                'w' | 'h' => format.width = 2,
                'x' | 'd' | 'u' | 't' | 'c' | 's' | 'p' | 'i' => format.letter = letter,
                _ => return Err(bad()),
            }
        }
        Ok(format)
    }
}

pub(super) fn examine(Order { debugger, console, format, arguments }: &mut Order) -> Result<Reply> {
    let Format { count, letter, width } = Format::read(format)?;
    let (machine, symbols) = (debugger.machine(), debugger.symbols());
    let start = debugger
        .evaluate(
            if arguments.is_empty() && letter == 'i' { "$pc" } else { arguments },
            console.frame,
        )?
        .integer(2)?;
    if letter == 'i' {
        return say(code(debugger, symbols.spots(start, machine).take(count.unwrap_or(1))));
    }
    let usual = symbols.size_of_data(start, machine).filter(|_| letter == 's' || letter == 'p');
    let length = count.map_or(usual.unwrap_or(if letter == 's' { 32 } else { 8 }), |it| it * width);
    let bytes = machine.peek_bytes(start, length.min(0x10000 - usize::from(start)));
    let label = |offset: usize| format!("{}:", symbols.describe(start + offset as u16, machine));
    let text = |codes: &[u8]| Value::Text(machine.model(), codes.to_vec()).to_string();
    match letter {
        's' => say([format!("{} {}", label(0), text(&bytes))]),
        'p' => {
            let size = GLYPH * GLYPHS_TO_A_ROW;
            let rows = bytes.chunks(size).zip((0..).step_by(size));
            say(rows.flat_map(|(bytes, offset)| [label(offset)].into_iter().chain(pixels(bytes))))
        }
        _ => {
            let item = |bytes: &[u8]| {
                let value = bytes.iter().rfold(0, |value, &byte| value << 8 | u16::from(byte));
                match letter {
                    'x' => format!(" {value:0digits$X}", digits = 2 * width),
                    't' => format!(" {value:0digits$b}", digits = 8 * width),
                    'c' => format!(" {}", text(bytes)),
                    _ => format!(" {value:digits$}", digits = 1 + 2 * width),
                }
            };
            let rows = || bytes.chunks(BYTES_TO_A_ROW).zip((0..).step_by(BYTES_TO_A_ROW));
            let margin = rows().map(|(_, offset)| label(offset).len()).max().unwrap_or(0);
            say(rows().map(|(row, offset)| {
                format!(
                    "{:margin$}{}",
                    label(offset),
                    row.chunks(width).map(item).collect::<String>()
                )
            }))
        }
    }
}

/// Blocks of eight bytes side by side, as characters are kept.
fn pixels(bytes: &[u8]) -> Vec<String> {
    let dots = |byte: u8| (0..8).map(move |bit| if byte << bit < 0x80 { '·' } else { '█' });
    let row = |line: usize| {
        let glyphs = bytes.chunks(GLYPH).filter_map(|glyph| glyph.get(line));
        glyphs.flat_map(|&byte| [' '].into_iter().chain(dots(byte))).collect()
    };
    (0..bytes.len().min(GLYPH)).map(row).collect()
}

pub(super) fn disassemble(Order { debugger, console, arguments, .. }: &mut Order) -> Result<Reply> {
    let (machine, symbols) = (debugger.machine(), debugger.symbols());
    let address = |text: &str| {
        let location = debugger.locate(text, console.frame);
        let of_code = location.ok().and_then(|location| location.address());
        of_code.map_or_else(|| debugger.evaluate(text, console.frame)?.integer(2), Ok)
    };
    let (start, length) = match arguments.split_once(',') {
        Some((start, end)) => {
            let start = address(start)?;
            let length = match end.trim().strip_prefix('+') {
                Some(length) => debugger.evaluate(length, console.frame)?.integer(2)?,
                None => address(end)?.saturating_sub(start),
            };
            (start, Some(length))
        }
        None if arguments.is_empty() => {
            let here = debugger.frames().get(console.frame).and_then(|frame| frame.address);
            let back = |address, _| symbols.before(address, machine);
            ((0..3).fold(here.unwrap_or(machine.cpu.pc), back), None)
        }
        None => (address(arguments)?, None),
    };
    let is_within =
        |spot: &Spot| length.is_none_or(|it| spot.address.wrapping_sub(start) < it.max(1));
    let spots = symbols.spots(start, machine).take_while(is_within);
    say(code(debugger, spots.take(length.map_or(INSTRUCTIONS, |it| usize::from(it).max(1)))))
}

fn code(debugger: &Debugger, spots: impl Iterator<Item = Spot>) -> Vec<String> {
    let machine = debugger.machine();
    let rows = spots.flat_map(|spot| {
        let label = debugger.symbols().label(spot.address, machine).map(|name| format!("{name}:"));
        let mark = if spot.address == machine.cpu.pc { "=>" } else { "  " };
        let bytes: Vec<_> = spot.bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        let place = spot.place.map(|place| place.to_string()).unwrap_or_default();
        let row = format!(
            "{mark} ${:04X}  {:<12} {:<24} {place}",
            spot.address,
            bytes.join(" "),
            spot.text
        );
        label.into_iter().chain([row.trim_end().to_owned()])
    });
    rows.collect()
}
