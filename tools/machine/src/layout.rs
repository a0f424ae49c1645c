//! Which keys type a character or a keyword, read from the ROM's own key tables.

use crate::profile::{Keyboard, Profile};
use crate::setup::family_name;
use crate::spelling::Spellings;
use crate::{Keys, Machine, UnknownKey};
use zxforge_model::{INVERSE, Model};

/// Something that the machine's keyboard cannot type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Untypeable {
    #[error("the {}'s keyboard cannot type `{}`", family_name(*.1), .0)]
    Character(char, Model),
    #[error("the {}'s keyboard cannot type code {}", family_name(*.1), .0)]
    Code(u8, Model),
    #[error(transparent)]
    Key(#[from] UnknownKey),
    #[error("`{0}` is not closed: write key names as `{{ENTER}}`, and the character as `\\{0}`")]
    Unclosed(char),
}

/// Keys to press one after another.
pub(crate) type Strokes = Vec<Keys>;

/// How to type on one keyboard.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    /// The codes that can be typed, each with its strokes. The first way is the best.
    codes: Vec<(u8, Strokes)>,
    /// Characters that are typed as tokens.
    operators: &'static [(char, u8)],
    /// What is held to make a letter a capital.
    capitals: Keys,
    spellings: Spellings,
}

/// The ZX80 types and stores its operators as tokens: each with the character that it shows.
const ZX80_OPERATORS: [(char, u8); 11] = [
    (';', 215),
    (',', 216),
    (')', 217),
    ('(', 218),
    ('-', 220),
    ('+', 221),
    ('*', 222),
    ('/', 223),
    ('=', 227),
    ('>', 228),
    ('<', 229),
];

impl Layout {
    pub fn new(profile: &Profile, rom: &[u8]) -> Self {
        let (mut layout, tables) = (Self::default(), &rom[profile.key_tables.into()..]);
        if profile.has_menu {
            layout.spellings = Spellings::new(rom);
        }
        match profile.keyboard {
            Keyboard::Zx80 => {
                layout.add_zx80_keys(tables);
                layout.operators = &ZX80_OPERATORS;
            }
            Keyboard::Zx81 => {
                layout.add_zx80_keys(tables);
                layout.add_zx81_modes(tables);
            }
            Keyboard::Spectrum => {
                layout.add_spectrum_letters(tables);
                layout.add_spectrum_digits(tables);
                layout.capitals = Keys::SHIFT;
            }
        }
        layout
    }

    fn add(&mut self, code: u8, strokes: &[Keys]) {
        self.codes.push((code, strokes.to_vec()));
    }

    /// The tables give the 39 keys after SHIFT in matrix order: plain, then shifted.
    fn add_zx80_keys(&mut self, tables: &[u8]) {
        const LETTERS: std::ops::Range<u8> = 0x26..0x40;
        const LETTER_TO_KEYWORD: u8 = 0xC0;
        for index in 0..39 {
            let (key, code) = (Keys::at(index + 1), tables[index]);
            self.add(code, &[key]);
            self.add(tables[39 + index], &[Keys::SHIFT | key]);
            if LETTERS.contains(&code) {
                self.add(code + LETTER_TO_KEYWORD, &[key]);
            }
        }
    }

    /// Two more tables: after FUNCTION, and shifted within GRAPHICS.
    fn add_zx81_modes(&mut self, tables: &[u8]) {
        const GLYPHS: u8 = 0x40;
        let (function, graphics) = (Keys::SHIFT | Keys::ENTER, Keys::SHIFT | key('9'));
        for index in 0..39 {
            let (key, plain, shifted) = (Keys::at(index + 1), tables[index], tables[39 + index]);
            self.add(tables[78 + index], &[function, key]);
            if plain < GLYPHS {
                self.add(plain | INVERSE, &[graphics, key, graphics]);
            }
            let graphic = if shifted < GLYPHS { shifted | INVERSE } else { tables[113 + index] };
            self.add(graphic, &[graphics, Keys::SHIFT | key, graphics]);
        }
    }

    /// The tables are in alphabetical order: extended, extended and shifted, then SYMBOL SHIFT.
    fn add_spectrum_letters(&mut self, tables: &[u8]) {
        const FIRST_UDG: u8 = 0x90;
        const FIRST_COMMAND: u8 = 0xE6;
        let (extend, graphics) = (Keys::SHIFT | Keys::SYMBOL, Keys::SHIFT | key('9'));
        for index in 0..26 {
            let (letter, tables) = (key(char::from(b'A' + index)), &tables[usize::from(index)..]);
            self.add(b'a' + index, &[letter]);
            self.add(b'A' + index, &[Keys::SHIFT | letter]);
            self.add(FIRST_COMMAND + index, &[letter]);
            self.add(tables[0x27], &[extend, letter]);
            self.add(tables[0x41], &[extend, Keys::SYMBOL | letter]);
            self.add(tables[0x65], &[Keys::SYMBOL | letter]);
            if index < 21 {
                self.add(FIRST_UDG + index, &[graphics, letter, graphics]);
            }
        }
    }

    fn add_spectrum_digits(&mut self, tables: &[u8]) {
        const FIRST_BLOCK: u8 = 0x80;
        let (extend, graphics) = (Keys::SHIFT | Keys::SYMBOL, Keys::SHIFT | key('9'));
        self.add(b' ', &[Keys::SPACE]);
        self.add(b'\r', &[Keys::ENTER]);
        // The TS2068's DELETE keyword, which is the DELETE key at the start of a statement.
        self.add(0x0C, &[Keys::SHIFT | key('0')]);
        for (value, &symbol) in (0..).zip(b"_!@#$%&'()") {
            let digit = key(char::from(b'0' + value));
            self.add(b'0' + value, &[digit]);
            self.add(symbol, &[Keys::SYMBOL | digit]);
            self.add(tables[0x7F + usize::from(value)], &[extend, Keys::SYMBOL | digit]);
            if (1..=8).contains(&value) {
                let block = FIRST_BLOCK + value % 8;
                self.add(block, &[graphics, digit, graphics]);
                self.add(block ^ 0x0F, &[graphics, Keys::SHIFT | digit, graphics]);
            }
        }
    }
}

fn key(label: char) -> Keys {
    Keys::labelled(label).expect("a letter or a digit")
}

impl Machine {
    /// The keys that type a code of the machine's own, in the editor's usual mode for it.
    pub fn strokes_for_code(&self, code: u8) -> Result<Strokes, Untypeable> {
        let found = self.layout.codes.iter().find(|(known, _)| *known == code);
        found.map(|(_, strokes)| strokes.clone()).ok_or(Untypeable::Code(code, self.model()))
    }

    /// The keys that type a line into the 128K's editor.
    pub(crate) fn strokes_to_spell(&self, codes: &[u8]) -> Result<Strokes, Untypeable> {
        let letters = self.layout.spellings.spell(codes);
        self.strokes_for_codes(&letters.map_err(|code| Untypeable::Code(code, self.model()))?)
    }

    pub(crate) fn strokes_for_codes(&self, codes: &[u8]) -> Result<Strokes, Untypeable> {
        let strokes = codes.iter().map(|&code| self.strokes_for_code(code));
        Ok(strokes.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The keys that type a text, in which `\n` is ENTER, `{SHIFT+5}` names keys, and a backslash
    /// before any other character stands for that character.
    pub fn strokes_for_text(&self, text: &str) -> Result<Strokes, Untypeable> {
        let (mut strokes, mut rest) = (Vec::new(), text.chars());
        while let Some(c) = rest.next() {
            match c {
                '{' => {
                    let (names, after) =
                        rest.as_str().split_once('}').ok_or(Untypeable::Unclosed(c))?;
                    strokes.push(names.parse()?);
                    rest = after.chars();
                }
                '\\' => match rest.next().unwrap_or(c) {
                    'n' | 'r' => strokes.push(Keys::ENTER),
                    escaped => strokes.extend(self.strokes_for(escaped)?),
                },
                _ => strokes.extend(self.strokes_for(c)?),
            }
        }
        Ok(strokes)
    }

    /// The keys that type a character. A line end is ENTER.
    pub fn strokes_for(&self, c: char) -> Result<Strokes, Untypeable> {
        let operator = self.layout.operators.iter().find(|&&(shown, _)| shown == c);
        let code = operator.map(|&(_, token)| token).or_else(|| self.model().charset().to_code(c));
        match (c, Keys::labelled(c)) {
            ('\n', _) => Some(vec![Keys::ENTER]),
            (' ', _) => Some(vec![Keys::SPACE]),
            ('A'..='Z', Some(key)) => Some(vec![self.layout.capitals | key]),
            (_, Some(key)) => Some(vec![key]),
            _ => code.and_then(|code| self.strokes_for_code(code).ok()),
        }
        .ok_or(Untypeable::Character(c, self.model()))
    }
}
