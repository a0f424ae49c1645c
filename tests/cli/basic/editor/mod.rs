//! Gives generated lines to a ROM's editor and to the tokenizer, and compares verdict and bytes.
//!
//! `ZXFORGE_LINES` and `ZXFORGE_SEED` make a longer or a different run.

mod generate;

use generate::{Generator, key};
use zxforge_basic::{ListOptions, Options, keyword, list, program_address, tokenize, typed_line};
use zxforge_machine::{Driver, Event};
use zxforge_model::{Charset, Model};
use zxforge_source::{MemoryFiles, Sources};
use zxforge_testkit::{boot, seconds};

pub fn agrees_with_the_rom(model: Model, usual_lines: u64) {
    let setting = |name, usual| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let lines = setting("ZXFORGE_LINES", usual_lines);
    let mut generator = Generator::new(model, setting("ZXFORGE_SEED", 1));
    let editor = Editor::new(model);
    let (mut accepted, mut disagreements) = (0, Vec::new());
    for _ in 0..lines {
        let codes = std::iter::repeat_with(|| generator.line())
            .find(|codes| is_usable(model, codes))
            .unwrap();
        let stored = editor.enter(&codes);
        accepted += u64::from(stored.is_some());
        disagreements.extend(disagreement(&editor, &codes, stored.as_deref()));
    }
    if model.charset() == Charset::Spectrum {
        // Either side of the limit on statements.
        for colons in [126, 127] {
            let codes = b"\xFB:".repeat(colons);
            disagreements.extend(disagreement(&editor, &codes, editor.enter(&codes).as_deref()));
        }
    }
    println!("{model}: the ROM accepted {accepted} of {lines} lines");
    assert!(
        disagreements.is_empty(),
        "{} disagreements:\n{}",
        disagreements.len(),
        disagreements.join("\n")
    );
    assert!((lines / 5..lines * 4 / 5).contains(&accepted), "the lines test too little");
}

/// A digit would be part of the line's number, as would a space on a ZX81. An empty line deletes.
fn is_usable(model: Model, codes: &[u8]) -> bool {
    let is_digit = |&code: &u8| ('0'..='9').any(|digit| key(model, digit) == Some(code));
    let first = codes.iter().find(|&&code| Some(code) != key(model, ' '));
    let indented = model == Model::Zx81 && codes.first() != first;
    codes.len() < 60 && !indented && first.is_some_and(|first| !is_digit(first))
}

fn disagreement(editor: &Editor, codes: &[u8], stored: Option<&[u8]>) -> Option<String> {
    let model = editor.model;
    let complain = |what: &str, text: &str, ours: Option<Vec<u8>>| {
        Some(format!("{what}: {text}\n   ROM {stored:02X?}\n  ours {ours:02X?}"))
    };
    let (exact, spelt) = (text(model, codes, false), text(model, codes, true));
    if !same(our_bytes(model, &exact).as_deref(), stored) {
        return complain("with keywords as codes", &exact, our_bytes(model, &exact));
    }
    let ours = our_bytes(model, &spelt);
    // Once spelt out, `LET SIN=1` is a line that the editor accepts, if it is typed in letters.
    let retyped = || editor.enter(&typed_line(model, &spelt).unwrap());
    let sets_a_name = ["LET", "INPUT", "READ"].iter().any(|word| spelt.contains(word));
    let other_reading = stored.is_none() && ours.is_some() && sets_a_name;
    let expected = if other_reading { retyped() } else { stored.map(Vec::from) };
    if !same(ours.as_deref(), expected.as_deref()) {
        return complain("with keywords spelt out", &spelt, ours);
    }
    let listing = list(stored?, ListOptions::new(model)).text;
    listing.contains("UNCHECKED").then(|| format!("listed as unchecked: {listing}"))
}

/// The editor leaves stray bytes in the slots of `DEF FN`, where the tokenizer puts zeros.
fn same(ours: Option<&[u8]>, rom: Option<&[u8]>) -> bool {
    let (Some(ours), Some(rom)) = (ours, rom) else { return ours == rom };
    let mut rom = rom.to_vec();
    for at in 5..ours.len().min(rom.len()).saturating_sub(6) {
        let follows_name = ours[at - 1].is_ascii_lowercase() || ours[at - 1] == b'$';
        if follows_name && ours[at..at + 6] == [14, 0, 0, 0, 0, 0] && ours[..at].contains(&0xCE) {
            rom[at + 1..at + 6].fill(0);
        }
    }
    ours == rom
}

fn our_bytes(model: Model, body: &str) -> Option<Vec<u8>> {
    let mut sources = Sources::default();
    let file = sources.add("line.bas", format!("1 {body}"));
    let program = tokenize(file, &mut sources, &MemoryFiles::default(), &Options::new(model));
    (!program.has_errors()).then_some(program.bytes)
}

/// The codes as a source would give them. In strings and remarks, keywords need escapes.
fn text(model: Model, codes: &[u8], spell_keywords: bool) -> String {
    let (mut text, mut quoted, mut remark) = (String::new(), false, false);
    for (at, &code) in codes.iter().enumerate() {
        let character = ('!'..='z').find(|&c| key(model, c) == Some(code));
        match (keyword(model, code), character) {
            (Some(word), _) if spell_keywords && !quoted && !remark => {
                text.extend([" ", word, " "]);
            }
            (_, Some(c)) => {
                // A space keeps `<` and `=` apart, and is not stored.
                let joins = "<>*/".contains(c) || c == '=';
                text.extend((joins && !quoted && !remark).then_some(' '));
                text.push(c);
            }
            _ => text.extend(["\\{", &code.to_string(), "}"]),
        }
        let inner_quote = model == Model::Zx81 && character == Some('"') && !remark;
        if inner_quote && quoted && codes.get(at + 1) == Some(&code) {
            text.push(' ');
        }
        quoted ^= character == Some('"');
        remark |= !quoted && keyword(model, code) == Some("REM");
    }
    text
}

/// A machine at its first prompt.
struct Editor {
    model: Model,
    driver: Driver,
}

/// The addresses of some system variables.
struct Pointers {
    e_line: u16,
    vars: u16,
    /// Those that lie beyond the line being edited, lowest first.
    beyond: &'static [u16],
    /// The ZX80 and ZX81 keep the cursor in the line, as a code.
    cursor_bytes: u16,
}

impl Editor {
    fn new(model: Model) -> Self {
        Self { model, driver: boot(model) }
    }

    fn pointers(&self) -> Pointers {
        match self.model.charset() {
            Charset::Zx80 => Pointers {
                e_line: 0x400A,
                vars: 0x4008,
                beyond: &[0x400C, 0x400E, 0x4010],
                cursor_bytes: 1,
            },
            // The ZX81's program ends at its display file.
            Charset::Zx81 => Pointers {
                e_line: 0x4014,
                vars: 0x400C,
                beyond: &[0x401A, 0x401C],
                cursor_bytes: 1,
            },
            Charset::Spectrum => Pointers {
                e_line: 23641,
                vars: 23627,
                beyond: &[23649, 23651, 23653],
                cursor_bytes: 0,
            },
        }
    }

    /// The program after `codes` are entered as line 1, unless the editor refuses them.
    ///
    /// They are put after the cursor, because no keys give a keyword where the editor expects a
    /// letter. The number and ENTER are typed.
    fn enter(&self, codes: &[u8]) -> Option<Vec<u8>> {
        let (mut driver, pointers) = (self.driver.clone(), self.pointers());
        let machine = &mut driver.machine;
        let at = machine.peek_word(pointers.e_line) + pointers.cursor_bytes;
        let end = machine.peek_word(*pointers.beyond.last().unwrap());
        let moved = machine.peek_bytes(at, usize::from(end - at) + 1);
        machine.poke(at, &[codes, &moved].concat());
        for &pointer in pointers.beyond {
            machine.poke(pointer, &(machine.peek_word(pointer) + codes.len() as u16).to_le_bytes());
        }
        driver.type_text("1\n").unwrap();
        driver.finish_typing();
        driver.wait(seconds(20.0), |_, event| event == Event::Waiting).ok()?;
        let start = program_address(self.model);
        let length = driver.machine.peek_word(pointers.vars) - start;
        (length > 0).then(|| driver.machine.peek_bytes(start, length.into()))
    }
}
