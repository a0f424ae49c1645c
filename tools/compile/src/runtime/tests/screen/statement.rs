//! A statement twice over: as BASIC, and as the calls that a compiler would make of it.

use std::fmt::Write;

#[derive(Clone, Default)]
pub struct Statement {
    pub basic: String,
    pub code: String,
}

impl Statement {
    pub fn new(basic: impl Into<String>, code: impl Into<String>) -> Self {
        Self { basic: basic.into(), code: code.into() + "\n" }
    }

    pub fn then(self, next: &Self) -> Self {
        Self { basic: self.basic + &next.basic, code: self.code + &next.code }
    }

    pub fn call(basic: &str, routine: &str) -> Self {
        Self::new(basic, format!(" call {routine}"))
    }

    pub fn with_word(keyword: &str, routine: &str, word: i32) -> Self {
        Self::new(format!("{keyword} {word}"), format!(" ld hl,{word}\n call {routine}"))
    }

    pub fn with_pair(keyword: &str, routine: &str, [first, second]: [i32; 2]) -> Self {
        let code = format!(" ld de,{first}\n ld hl,{second}\n call {routine}");
        Self::new(format!("{keyword} {first},{second}"), code)
    }

    pub fn poke(address: u16, value: u8) -> Self {
        Self::new(format!("POKE {address},{value}"), format!(" ld a,{value}\n ld ({address}),a"))
    }

    pub fn char(code: u8) -> Self {
        Self::new(format!("CHR$ {code}"), format!(" ld a,{code}\n call print_char"))
    }

    /// A string in quotes, which is in line if it is short enough.
    pub fn text(codes: &[u8]) -> Self {
        let (mut basic, mut bytes) = (String::new(), String::new());
        for code in codes {
            write!(basic, "\\{{{code}}}").unwrap();
            writeln!(bytes, " db {code}").unwrap();
        }
        let length = codes.len();
        let code = if length < 256 {
            format!(" call print_inline\n db {length}\n{bytes}")
        } else {
            format!(" ld de,$+12\n ld bc,{length}\n call print_text\n jp $+3+{length}\n{bytes}")
        };
        Self::new(format!("\"{basic}\""), code)
    }

    /// One that has only characters of the font, and no more than a row of them.
    pub fn plain_text(codes: &[u8]) -> Self {
        Self { code: plain_code(codes.iter().copied()), ..Self::text(codes) }
    }

    /// A number, in a character set whose digits start at `zero`.
    pub fn number(number: u16, zero: u8) -> Self {
        let basic = number.to_string();
        Self { code: plain_code(basic.bytes().map(|it| it - b'0' + zero)), basic }
    }

    /// The first variable.
    pub fn variable() -> Self {
        let find = " ld hl,(VARS)\n inc hl\n ld c,(hl)\n inc hl\n ld b,(hl)\n inc hl\n ex de,hl";
        Self::new("A$", format!("{find}\n call print_text"))
    }

    /// Shows the byte that a function gives, by putting it in SEED.
    pub fn seeded(self, keyword: &str) -> Self {
        let basic = format!("{keyword} {}+256", self.basic);
        Self::new(basic, self.code + " inc h\n ld (SEED),hl")
    }

    /// The CODE of a function that gives one character or none.
    pub fn code_of(self) -> Self {
        let code = " ld h,b\n ld l,c\n dec c\n jr nz,$+4\n ld a,(de)\n ld l,a";
        Self::new(format!("CODE {}", self.basic), self.code + code)
    }

    pub fn function(name: &str, routine: &str, [first, second]: [i32; 2]) -> Self {
        let basic = format!("{name} ({first},{second})");
        Self { basic, ..Self::with_pair("", routine, [first, second]) }
    }

    /// A PRINT or an LPRINT of items that have their separators.
    pub fn print(keyword: &str, items: &[Self]) -> Self {
        let begin = Self::call(&format!("{keyword} "), &(keyword.to_lowercase() + "_begin"));
        let all = items.iter().fold(begin, Self::then);
        let is_open = all.basic.ends_with([';', ',', '\'']);
        if is_open { all } else { all.then(&Self::call("", "print_newline")) }
    }

    pub fn semicolon(self) -> Self {
        self.then(&Self::new(";", ""))
    }
}

fn plain_code(codes: impl Iterator<Item = u8>) -> String {
    let codes: Vec<_> = codes.map(|it| it.to_string()).collect();
    let (length, codes) = (codes.len(), codes.join(","));
    format!(" ld de,$+11\n ld bc,{length}\n call print_plain\n jr $+2+{length}\n db {codes}\n")
}
