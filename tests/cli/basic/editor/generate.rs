//! Makes lines at random, as the codes that the editor would hold. About half are not valid.

use fastrand::Rng;
use zxforge_basic::keyword;
use zxforge_model::{Charset, Model};

/// The grammars of all the machines at once, so that each is offered the others' forms too.
/// A word in capitals is a keyword (`_` is a space in one), and `%x` is a rule.
const RULES: &[(&str, &str)] = &[
    ("%line", "%s | %s | %s | %s : %line | IF %n THEN %line"),
    (
        "%s",
        "LET %nv = %n | LET %sv = %t | PRINT %items | PRINT %items | LPRINT %items | INPUT %nv \
         | INPUT %sv | INPUT %inputs | FOR %l = %n TO %n | FOR %l = %n TO %n STEP %n | NEXT %l \
         | DIM %l ( %ns ) | DIM %l $ ( %ns ) | %alone | %maybe | %maybe %n | %one %n \
         | %two %n , %n | %colour %n | %draw %n , %n | %draw %colour %n %sep %n , %n , %n \
         | DATA %es | READ %nv , %sv | REM %junk %junk | %tape %t | %tape %t %file \
         | %tape * %t , %junk | DEF_FN %l ( ) = %n | DEF_FN %l ( %l , %l $ ) = %n \
         | DEF_FN %l $ ( %l ) = %t | LIST # %n | LIST # %n %sep %n | OPEN_# %n , %t \
         | OPEN_# %n , %t , %junk | %device %t | %device %t , | %device %t , %t | DELETE %n , %n \
         | DELETE , %n | DELETE %n , | ON_ERR GO_TO %n | ON_ERR CONTINUE | ON_ERR RESET \
         | RESET * | RESET # %n | SOUND %n , %n | SOUND %n , %n ; %n , %n",
    ),
    (
        "%alone",
        "CLS | STOP | RETURN | NEW | COPY | CONT | CONTINUE | FAST | SLOW | SCROLL | CAT | RESET | LOAD | SAVE",
    ),
    ("%maybe", "RUN | LIST | LLIST | CLEAR | RAND | RANDOMIZE | RANDOMISE | RESTORE"),
    ("%one", "GOTO | GO_TO | GOSUB | GO_SUB | PAUSE | BORDER | CLOSE_#"),
    ("%two", "POKE | PLOT | UNPLOT | BEEP | OUT"),
    ("%draw", "PLOT | DRAW | CIRCLE"),
    ("%colour", "INK | PAPER | FLASH | BRIGHT | INVERSE | OVER"),
    ("%tape", "LOAD | SAVE | VERIFY | MERGE"),
    ("%device", "CAT | FORMAT | ERASE | MOVE"),
    ("%file", "CODE | CODE %n | CODE %n , %n | LINE %n | SCREEN$ | DATA %l ( ) | DATA %l $ ( )"),
    ("%items", " | %item | %item | %sep %items | %item %sep %items | %item %sep %items"),
    ("%item", "%n | %t | %n | %t | AT %n , %n | TAB %n | %colour %n | # %n"),
    ("%inputs", "%input | %input %sep %inputs | %sep %inputs"),
    ("%input", "%nv | %sv | LINE %sv | ( %items ) | %item"),
    ("%sep", "; | ; | , | '"),
    ("%ns", "%n | %n | %n , %ns"),
    ("%es", "%n | %t | %n , %es | %t , %es"),
    (
        "%n",
        "%number | %number | %number | %nv | %nv | %nv | ( %n ) | - %n | + %n | %n %op %n \
         | %n %op %n | %t %compare %t | %fn %n | %of_text %t | %constant | %screen ( %n , %n ) \
         | FN %l ( ) | FN %l ( %es ) | BIN %bits | %spelt ( %n ) | code ( %t )",
    ),
    (
        "%t",
        "%string | %string | %string | %sv | %sv | ( %t ) | %t + %t | %t AND %n | %t ( %slice ) \
         | CHR$ %n | STR$ %n | VAL$ %t | INKEY$ | INKEY$ # %n | SCREEN$ ( %n , %n ) \
         | FN %l $ ( %es ) | tl $ ( %t ) | chr $ ( %n ) | str $ ( %n )",
    ),
    ("%nv", "%l | %l | %l | %l %l | %l 1 | %l ~ %l | %l ( %ns )"),
    ("%sv", "%l $ | %l $ | %l $ ( %slice ) | %l $ ( %ns , %slice )"),
    ("%slice", " | %n | TO | %n TO | TO %n | %n TO %n"),
    ("%l", "a | b | e | x | z"),
    ("%op", "+ | - | * | / | ^ | ** | AND | OR | %compare"),
    ("%compare", "= | < | > | <= | >= | <>"),
    ("%fn", "NOT | ABS | INT | SGN | SIN | SQR | PEEK | IN | USR | LN | EXP | ATN"),
    ("%of_text", "CODE | LEN | VAL | USR"),
    ("%constant", "PI | RND | FREE"),
    ("%screen", "ATTR | POINT | STICK"),
    ("%spelt", "rnd | peek | abs | usr"),
    ("%string", "\" \" | \" x \" | \" a ~ + : 1 \" | \" \" \" \""),
    ("%junk", "%n | %t | %l | : | \" | ~"),
    ("%bits", " | 1 | 0 %bits | 1 %bits | 1 ~ %bits | 10110101 %bits"),
    ("%number", "%digits | %digits | %digits | %mantissa | %mantissa | %mantissa e %power"),
    ("%mantissa", "%digits | %digits . | . %digits | %digits . %digits | . 000 %digits"),
    ("%power", "%d | - %d | + %d | %d %d | - %d %d | 3 %d | - 3 %d"),
    ("%digits", "%d | %d | %d %digits | %d %d %digits"),
    ("%d", "0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9"),
    (
        "%noise",
        "%l | %d | %op | %sep | %fn | %alone | ( | ) | : | $ | . | # | ~ | ~ | \" | TO | THEN | LINE | AT",
    ),
];

/// Below this, rules take only their first three choices, which end soon.
const DEEPEST: usize = 5;

/// The editor lets a colour be put anywhere in a line.
const RED_INK: [u8; 2] = [16, 2];

pub struct Generator {
    rng: Rng,
    model: Model,
}

impl Generator {
    pub fn new(model: Model, seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), model }
    }

    pub fn line(&mut self) -> Vec<u8> {
        let rule = if self.rng.u8(..8) == 0 { "PRINT %number" } else { "%line" };
        let mut codes = self.expand(rule, 0);
        while self.rng.u8(..3) == 0 && !codes.is_empty() {
            let at = self.rng.usize(..codes.len());
            match self.rng.u8(..4) {
                0 => drop(codes.remove(at)),
                1 => codes.truncate(at + 1),
                removed => {
                    let noise = self.expand("%noise", 0);
                    codes.splice(at..at + usize::from(removed - 2), noise);
                }
            }
        }
        if self.model.charset() == Charset::Spectrum && self.rng.u8(..8) == 0 {
            let at = self.rng.usize(..=codes.len());
            codes.splice(at..at, RED_INK);
        }
        codes
    }

    /// Tries until every keyword and character that comes up is one that the machine has.
    fn expand(&mut self, words: &str, depth: usize) -> Vec<u8> {
        std::iter::repeat_with(|| self.try_words(words, depth)).flatten().next().unwrap()
    }

    fn try_words(&mut self, words: &str, depth: usize) -> Option<Vec<u8>> {
        let mut codes = Vec::new();
        for word in words.split_whitespace() {
            if let Some((_, choices)) = RULES.iter().find(|(name, _)| *name == word) {
                let choices: Vec<_> = choices.split('|').collect();
                let open = if depth > DEEPEST { choices.len().min(3) } else { choices.len() };
                let mut tries = (0..4).map(|_| {
                    let choice = choices[self.rng.usize(..open)];
                    self.try_words(choice, depth + 1)
                });
                codes.extend(tries.find_map(|codes| codes)?);
            } else if let Some(code) = (0..=255)
                .find(|&code| keyword(self.model, code).is_some_and(|spelt| spells(spelt, word)))
            {
                codes.push(code);
            } else if word.contains(char::is_uppercase) || word.len() > 1 && self.lacks(word) {
                return None;
            } else {
                codes.extend(word.chars().map(|c| key(self.model, c)).collect::<Option<Vec<_>>>()?);
            }
        }
        Some(codes)
    }

    /// Operators of two characters are keywords, and only the ZX80 spells its functions out.
    fn lacks(&self, word: &str) -> bool {
        word.contains(['<', '>', '*'])
            || word.contains(char::is_lowercase) && self.model != Model::Zx80
    }
}

fn spells(spelling: &str, word: &str) -> bool {
    spelling.bytes().eq(word.bytes().map(|c| if c == b'_' { b' ' } else { c }))
}

/// The code that a key gives. `~` is the space bar.
pub fn key(model: Model, c: char) -> Option<u8> {
    let c = if c == '~' { ' ' } else { c };
    match model.charset() {
        Charset::Zx80
            if c != '_'
                && let Some(at) = ";,)(_-+*/___=><".find(c) =>
        {
            Some(215 + at as u8)
        }
        Charset::Spectrum => Charset::Spectrum.to_code(c),
        charset => charset.to_code(c.to_ascii_uppercase()),
    }
}
