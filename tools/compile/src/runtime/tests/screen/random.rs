//! Statements at random: mostly those that programs have, with some of every oddity.

use super::statement::Statement;
use fastrand::Rng;
use std::ops::RangeInclusive;
use zxforge_model::Computer;

const COLOURS: [(&str, &[i32]); 6] = [
    ("ink", &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]),
    ("paper", &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]),
    ("flash", &[0, 0, 1, 8]),
    ("bright", &[0, 0, 1, 8]),
    ("inverse", &[0, 0, 1]),
    ("over", &[0, 0, 1]),
];

pub struct Writer {
    pub computer: Computer,
    pub rng: Rng,
}

impl Writer {
    pub fn statement(&mut self) -> Vec<Statement> {
        if self.computer == Computer::Zx81 { vec![self.for_zx81()] } else { self.for_spectrum() }
    }

    fn for_zx81(&mut self) -> Statement {
        match self.rng.u8(..40) {
            0..20 => self.print("PRINT"),
            20..22 => self.print("LPRINT"),
            22..27 => Statement::with_pair("PLOT", "plot", self.pair(63, 43)),
            27..30 => Statement::with_pair("PLOT", "plot", self.pair(3, 3)),
            30..33 => Statement::with_pair("UNPLOT", "unplot", self.pair(3, 3)),
            33..37 => Statement::call("SCROLL", "scroll_screen"),
            37 => Statement::call("CLS", "clear_screen"),
            38 => Statement::poke(16418, self.rng.u8(1..5)), // DF_SZ
            _ => Statement::poke(16389, self.pick(&[0x48, 0x80, 0x80])), // RAMTOP
        }
    }

    fn for_spectrum(&mut self) -> Vec<Statement> {
        vec![match self.rng.u8(..50) {
            0..22 => self.print("PRINT"),
            22 if self.has_printer() => self.print("LPRINT"),
            22..26 => self.colour("permanent"),
            26 => Statement::with_word("BORDER", "set_border", self.operand(0..=7)),
            27 => Statement::call("CLS", "clear_screen"),
            28..31 => self.poke(),
            31..33 => {
                let (keyword, routine) =
                    self.pick(&[("PLOT", "plot_plainly"), ("PLOT OVER 1;", "plot_over")]);
                Statement::with_pair(keyword, routine, self.pair(255, 175))
            }
            33..35 => {
                let point = self.pair(255, 175);
                self.graphics("PLOT", &Statement::with_pair("", "plot", point))
            }
            35..42 => return self.line(),
            42 => return self.curve(),
            43..45 => {
                Statement::function("POINT", "point_at", self.pair(255, 175)).seeded("RANDOMIZE")
            }
            45 => {
                Statement::function("ATTR", "attribute_at", self.pair(40, 40)).seeded("RANDOMIZE")
            }
            46 => Statement::function("SCREEN$", "character_at", self.pair(40, 40))
                .code_of()
                .seeded("RANDOMIZE"),
            _ => {
                let place = self.pair(21, 31);
                let at = Statement::with_pair("AT", "print_at", place).semicolon();
                let items = [at, self.colour("temporary").semicolon(), self.char().semicolon()];
                let read = Statement::function("SCREEN$", "character_at", place).code_of();
                return vec![Statement::print("PRINT", &items), read.seeded("RANDOMIZE")];
            }
        }]
    }

    /// A 128K would wait for ever at its serial port.
    fn has_printer(&self) -> bool {
        self.computer != Computer::Zx128
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Nearly always in its range, and often at an end of it.
    fn operand(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (least, most) = (*range.start(), *range.end());
        match self.rng.u16(..400) {
            0 => self.pick(&[256, -256, 255, 257, 32767, -32767]),
            1..3 => most + self.rng.i32(1..4),
            3..6 => -self.rng.i32(range),
            6..60 => self.pick(&[least, most]),
            _ => self.rng.i32(range),
        }
    }

    fn pair(&mut self, first: i32, second: i32) -> [i32; 2] {
        [self.operand(0..=first), self.operand(0..=second)]
    }

    fn colour(&mut self, kind: &str) -> Statement {
        let (name, values) = self.pick(&COLOURS);
        let value = if self.rng.u8(..80) == 0 {
            self.pick(&[-1, 2, 8, 9, 10, 256])
        } else {
            self.pick(values)
        };
        Statement::with_word(&name.to_uppercase(), &format!("{kind}_{name}"), value)
    }

    fn poke(&mut self) -> Statement {
        let (address, values) = match self.rng.u8(..14) {
            0 => (23606, 0..=255),  // CHARS
            1 => (23607, 0..=60),   // its high byte, within the ROM
            2 => (23675, 88..=255), // UDG, clear of the stack
            3 => (23693, 0..=255),  // ATTR_P
            4 => (23694, 0..=255),  // MASK_P
            5 => (23697, 0..=255),  // P_FLAG
            6 => (23688, 1..=35),   // S_POSN's column
            7 => (23689, 2..=24),   // and its row
            8 => (23684, 0..=255),  // DF_CC
            9 => (23685, 64..=79),  // its high byte
            10 => (23692, 1..=255), // SCR_CT
            11 => (23659, 2..=5),   // DF_SZ
            12 => (23612, 0..=1),   // TV_FLAG
            _ => (23678, 0..=255),  // COORDS, up
        };
        Statement::poke(address, self.rng.u8(values))
    }

    fn graphics(&mut self, keyword: &str, operands: &Statement) -> Statement {
        let mut statement = Statement::call(&format!("{keyword} "), "graphics_begin");
        for _ in 0..self.pick(&[0, 0, 1, 1, 2]) {
            statement = statement.then(&self.colour("graphic").semicolon());
        }
        statement.then(operands)
    }

    fn line(&mut self) -> Vec<Statement> {
        let [x, y] = [self.rng.i32(0..256), self.rng.i32(0..176)];
        let reach = self.pick(&[1, 3, 20, 255, 255]);
        let mut distance = |from: i32, most: i32| match self.rng.u8(..8) {
            0 => 0,
            _ => self.operand((from - reach).max(0)..=(from + reach).min(most)) - from,
        };
        let distances = [distance(x, 255), distance(y, 175)].map(|it| it.max(-32767));
        let start = self.graphics("PLOT", &Statement::with_pair("", "plot", [x, y]));
        let line = self.graphics("DRAW", &Statement::with_pair("", "draw", distances));
        if self.rng.u8(..10) == 0 { vec![start, self.poke(), line] } else { vec![start, line] }
    }

    fn curve(&mut self) -> Vec<Statement> {
        let stacked = |routine: &str, operands: [u8; 3]| {
            let code = operands.map(|it| format!(" ld a,{it}\n call ROM_STACK_A\n")).concat();
            Statement::new(operands.map(|it| it.to_string()).join(","), code + " call " + routine)
        };
        let [x, y, size] = [self.rng.u8(10..230), self.rng.u8(10..150), self.rng.u8(..14)];
        if self.rng.bool() {
            return vec![self.graphics("CIRCLE", &stacked("draw_circle", [x, y, size]))];
        }
        let arc = stacked("draw_arc", [size, self.rng.u8(..14), self.rng.u8(..4)]);
        let start = Statement::with_pair("", "plot", [x.into(), y.into()]);
        vec![self.graphics("PLOT", &start), self.graphics("DRAW", &arc)]
    }

    fn print(&mut self, keyword: &str) -> Statement {
        let (count, mut items) = (self.rng.u8(..6), Vec::new());
        if self.computer == Computer::Zx81 && self.rng.bool() {
            // Or else the screen is soon full.
            items.push(Statement::with_pair("AT", "print_at", self.pair(15, 31)).semicolon());
        }
        for index in 1..=count {
            let item = self.item();
            items.push(match self.rng.u8(..10) {
                0 => item.then(&Statement::call(",", "print_comma")),
                1 if self.computer != Computer::Zx81 => {
                    item.then(&Statement::call("'", "print_newline"))
                }
                ..6 if index == count => item,
                _ => item.semicolon(),
            });
        }
        Statement::print(keyword, &items)
    }

    fn item(&mut self) -> Statement {
        let is_zx81 = self.computer == Computer::Zx81;
        match self.rng.u8(..if is_zx81 { 30 } else { 38 }) {
            0..12 => {
                let longest = if self.rng.u8(..30) == 0 { 600 } else { self.pick(&[3, 10, 40]) };
                let length = self.rng.usize(..longest);
                Statement::text(&(0..length).flat_map(|_| self.codes()).collect::<Vec<_>>())
            }
            12..16 => self.char(),
            16..18 => self.plain_text(),
            18..20 => Statement::number(self.rng.u16(..), if is_zx81 { 28 } else { b'0' }),
            20 => Statement::variable(),
            21..24 => Statement::with_word("TAB", "print_tab", self.operand(0..=70).abs()),
            24..30 => Statement::with_pair("AT", "print_at", self.pair(21, 31)),
            30..37 => self.colour("temporary"),
            _ => {
                let others = if self.has_printer() { [3, 3, 4, 16] } else { [2, 2, 4, 16] };
                let streams = if self.rng.u8(..4) == 0 { &others[..] } else { &[0, 1, 2] };
                Statement::with_word("#", "print_stream", self.pick(streams))
            }
        }
    }

    fn plain_text(&mut self) -> Statement {
        let is_zx81 = self.computer == Computer::Zx81;
        let length = self.pick(&[1, 2, 5, 12, 32]);
        let code = |_| match self.rng.u8(..5) {
            0 => self.pick(if is_zx81 { &[0] } else { b" !z" }),
            _ => self.rng.u8(if is_zx81 { 12..64 } else { b'#'..b'z' }),
        };
        Statement::plain_text(&(0..length).map(code).collect::<Vec<_>>())
    }

    fn char(&mut self) -> Statement {
        Statement::char(if self.rng.u8(..10) == 0 { self.rng.u8(..) } else { self.codes()[0] })
    }

    /// A character, a keyword, or a control code with its operands. Any of them can be in quotes.
    fn codes(&mut self) -> Vec<u8> {
        let kind = self.rng.u8(..100);
        if self.computer == Computer::Zx81 {
            return vec![match kind {
                0..20 => 0,
                20..85 => self.rng.u8(12..64),
                85..90 => self.rng.u8(1..11),
                90..97 => self.rng.u8(128..192),
                _ => self.rng.u8(192..),
            }];
        }
        vec![match kind {
            0..15 => b' ',
            15..75 => self.rng.u8(35..128),
            75..80 => self.pick(&[33, 122, 123, 124, 125, 126, 127]),
            80..94 => self.rng.u8(128..165),
            94..97 => self.rng.u8(165..),
            97 => self.pick(&[6, 9, 12, 31]),
            98 => return vec![self.rng.u8(16..22), self.rng.u8(..2)],
            _ => return vec![self.rng.u8(22..24), self.rng.u8(..13), self.rng.u8(15..32)],
        }]
    }
}
