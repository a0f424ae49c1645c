//! Numbers, conditions and texts.

use super::{Topic, Writer};
use zxforge_model::Computer;

const RELATIONS: [&str; 6] = ["=", "<>", "<", ">", "<=", ">="];
/// Where a byte, a signed word and the small form end, and where ranges are stretched to.
const EDGES: [i32; 10] = [127, 255, 256, 4095, 16384, 32767, 32768, 40000, 65535, 65536];

/// The same as the operand of anything.
pub fn tight(expression: String) -> String {
    let is_atom = expression.chars().all(|it| it.is_ascii_alphanumeric() || "$.".contains(it));
    if is_atom { expression } else { format!("({expression})") }
}

impl Writer {
    pub(super) fn edge(&mut self) -> i32 {
        (self.pick(&EDGES) + self.pick(&[0, 0, 0, -1, 1, -2, -5])) * self.pick(&[1, 1, -1])
    }

    pub(super) fn fraction(&mut self) -> String {
        let all =
            [".5", "1.5", "-2.5", ".1", "2.49", "-.4", "255.5", "1E10", "3E-5", "65535.5", "2.0"];
        self.pick(&all).into()
    }

    pub(super) fn constant(&mut self) -> String {
        match self.rng.u8(..20) {
            0..4 if self.has(Topic::Edges) => self.edge().to_string(),
            4..7 if self.has(Topic::Fractions) => self.fraction(),
            7 if self.has(Topic::Idioms) => {
                let all =
                    ["NOT PI", "SGN PI", "INT PI", "PI/PI", "VAL \"12\"", "CODE \"A\"", "-PI"];
                self.pick(&all).into()
            }
            8 => self.rng.i32(-300..300).to_string(),
            _ => self.rng.i32(-2..9).to_string(),
        }
    }

    /// One that may be assigned to.
    pub(super) fn variable(&mut self) -> &'static str {
        match self.rng.u8(..12) {
            0..3 if self.has(Topic::Edges) => self.name(&["D", "E"]),
            3..6 if self.has(Topic::Fractions) => self.name(&["X", "Y"]),
            6 => self.name(&["TOTAL", "T2"]),
            _ => self.name(&["A", "B", "C"]),
        }
    }

    pub(super) fn readable(&mut self) -> &'static str {
        match self.rng.u8(..20) {
            0..10 if self.is_in_function => self.pick(&self.parameters()[..2]),
            0..9 if !self.loops.is_empty() => self.loops[self.rng.usize(..self.loops.len())].0,
            10 if self.has(Topic::Unset) && self.chance(30) => "U",
            11 => self.name(&["I", "J"]),
            _ => self.variable(),
        }
    }

    pub(super) fn element(&mut self, depth: u8) -> String {
        let array = match self.rng.u8(..6) {
            0 if self.has(Topic::Fractions) => self.name(&["G("]),
            _ => self.name(&["P(", "P(", "Q(", "Q(", "W("]),
        };
        let sizes: &[i32] = match array {
            "Q(" => &[3, 4],
            "W(" => &[2, 3, 2],
            _ => &[6],
        };
        let subscripts: Vec<_> = sizes.iter().map(|&size| self.within(1, size, depth)).collect();
        format!("{array}{})", subscripts.join(","))
    }

    pub(super) fn operand(&mut self, depth: u8) -> String {
        tight(self.number(depth))
    }

    pub(super) fn number(&mut self, depth: u8) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return if self.chance(65) { self.readable().into() } else { self.constant() };
        };
        loop {
            let other = self.rng.u8(..=depth);
            return match self.rng.u8(..36) {
                0..8 => {
                    let sign = self.pick(&["+", "+", "-", "-", "*"]);
                    format!("{}{sign}{}", self.operand(depth), self.operand(other))
                }
                8 => {
                    format!("{}{}", self.pick(&["-", "ABS ", "SGN ", "INT "]), self.operand(depth))
                }
                9 => format!("{}{}", self.pick(&["-", "ABS ", "NOT "]), self.operand(depth)),
                10 => self.condition(depth),
                11 => {
                    let word = self.pick(&["AND", "OR"]);
                    format!("{} {word} {}", self.operand(depth), tight(self.condition(other)))
                }
                12 => self.number(0),
                13..15 if self.has(Topic::Fractions) => {
                    format!("{}/{}", self.operand(depth), self.divisor(other))
                }
                15..17 if self.has(Topic::Maths) => self.maths(depth),
                17..21 if self.has(Topic::Idioms) => self.idiom(depth),
                21..23 if self.has(Topic::Random) => self.dice(other),
                23..27 if self.has(Topic::Arrays) => self.element(depth),
                27..29 if self.has(Topic::Strings) => {
                    format!("{} {}", self.pick(&["LEN", "CODE"]), tight(self.text(depth)))
                }
                29..31 if self.functions > 0 => self.call(depth),
                31..33 if self.has(Topic::Val) => self.value(depth),
                33 if self.has(Topic::Memory) => match self.rng.u8(..3) {
                    0 => format!("PEEK {}", tight(self.surely_within(8000, depth))),
                    _ => format!("PEEK {}", tight(self.spare_address(depth))),
                },
                34 if self.has(Topic::Graphics) && !self.is_zx81() => {
                    let function = self.pick(&["POINT", "ATTR"]);
                    format!("{function} ({},{})", self.within(0, 21, other), self.within(0, 31, 0))
                }
                35 if self.has(Topic::Strays) => format!("LEN {}", tight(self.stray(other))),
                _ => continue,
            };
        }
    }

    fn divisor(&mut self, depth: u8) -> String {
        match self.rng.u8(..6) {
            _ if self.dares() => self.operand(depth),
            0 => format!("(ABS {}+1)", self.operand(depth)),
            1 => tight(self.within(1, 9, depth)),
            2 => {
                let variable = self.readable();
                format!("({variable} OR NOT {variable})")
            }
            3 if self.has(Topic::Edges) => tight(self.edge().to_string()),
            _ => self
                .pick(&["1", "2", "3", "4", "7", "8", "10", "256", "512", "(-2)", "(-3)"])
                .into(),
        }
    }

    fn maths(&mut self, depth: u8) -> String {
        let power = if self.is_zx81() { "**" } else { "^" };
        match self.rng.u8(..4) {
            0 => format!("{} {}", self.pick(&["SIN", "COS", "ATN"]), self.operand(depth)),
            1 => {
                format!("{} {}", self.pick(&["SQR", "LN", "EXP"]), tight(self.within(1, 50, depth)))
            }
            2 => {
                format!("{} {}", self.pick(&["ASN", "ACS", "TAN"]), tight(self.within(0, 1, depth)))
            }
            _ => {
                format!("{}{power}{}", tight(self.within(0, 9, depth)), tight(self.within(0, 5, 0)))
            }
        }
    }

    fn idiom(&mut self, depth: u8) -> String {
        let (a, b) = (self.operand(depth), self.divisor(0));
        match self.rng.u8(..7) {
            5 => format!("{a}/{b}{}INT ({a}/{b})", self.pick(&["=", "<>"])),
            6 => format!("INT ({a}/{b})={a}/{b}"),
            0 | 1 => format!("INT ({a}/{b})"),
            2 => format!("{a}-INT ({a}/{b})*{b}"),
            _ => format!("{a}-{b}*INT ({a}/{b})"),
        }
    }

    fn dice(&mut self, depth: u8) -> String {
        let (count, first) = (self.operand(depth), self.operand(0));
        match self.rng.u8(..6) {
            0 => format!("INT (RND*{count})"),
            1 => format!("INT ({count}*RND)+{first}"),
            2 => format!("INT (RND*{count}+{first})"),
            3 => format!("INT ({first}+{count}*RND)"),
            4 => "RND>.5".into(),
            _ => format!("INT (RND*{})", self.pick(&[2, 6, 256, 1000, 65535])),
        }
    }

    fn call(&mut self, depth: u8) -> String {
        match self.rng.usize(..self.functions.min(2)) {
            0 => format!("FN A({},{})", self.number(depth), self.number(depth)),
            _ => format!("FN B({},{},{})", self.number(0), self.text(depth), self.number(depth)),
        }
    }

    fn value(&mut self, depth: u8) -> String {
        match self.rng.u8(..5) {
            0 => {
                format!("VAL \"{}{}{}\"", self.readable(), self.pick(&["+", "*"]), self.readable())
            }
            1 => format!("VAL (\"{}-\"+{})", self.readable(), self.name(&["V$"])),
            2 => format!("VAL STR$ {}", self.operand(depth)),
            3 if self.has(Topic::Arrays) => format!("VAL (\"{}2)+\"+\"1\")", self.name(&["P("])),
            _ => format!("VAL {}", self.name(&["V$"])),
        }
    }

    /// A number that is within bounds, unless the program dares.
    pub(super) fn within(&mut self, low: i32, high: i32, depth: u8) -> String {
        let (span, constant) = (high - low + 1, self.rng.i32(low..=high));
        if self.dares() {
            return match self.rng.u8(..4) {
                0 => self.pick(&[low - 1, high + 1]).to_string(),
                1 => format!("{}+{constant}", self.readable()),
                _ => self.number(depth),
            };
        }
        let fitting = self.loops.iter().filter_map(|&(name, bounds)| Some((name, bounds?)));
        let fitting: Vec<_> = fitting.filter(|(_, (least, most))| most - least < span).collect();
        match self.rng.u8(..10) {
            0..5 if !fitting.is_empty() => {
                let (counter, (least, most)) = self.pick(&fitting);
                match self.rng.u8(..3) {
                    0 if low <= least && most <= high => counter.into(),
                    1 => format!("{}-{counter}", high + least),
                    _ => format!("{counter}{:+}", high - most),
                }
            }
            5 if span > 1 => format!("{}+({})", constant.min(high - 1), self.condition(depth / 2)),
            6 if self.has(Topic::Random) => format!("INT (RND*{span}+{low})"),
            7 => {
                let it = self.readable();
                format!(
                    "({it} AND {it}>={low} AND {it}<={high})+({low} AND ({it}<{low} OR {it}>{high}))"
                )
            }
            8 if self.has(Topic::Fractions) => {
                format!("{constant}{}", self.pick(&["+.4", "-.3", "/1"]))
            }
            9 if span > 2 => {
                format!("{}+SGN {}", constant.clamp(low + 1, high - 1), self.operand(depth))
            }
            _ => constant.to_string(),
        }
    }

    /// In memory that is free however the program is run.
    pub(super) fn spare_address(&mut self, depth: u8) -> String {
        let start = if self.is_zx81() { 32300 } else { 64800 };
        format!("{start}+{}", tight(self.surely_within(7, depth)))
    }

    /// For an address, since one that strays into the compiled code is report A.
    fn surely_within(&mut self, high: i32, depth: u8) -> String {
        // A program that can come into a loop from elsewhere may have anything in its counter.
        let is_wild = [Topic::Jumps, Topic::WildLoops, Topic::OnErr].iter().any(|&it| self.has(it));
        let loops = if is_wild { std::mem::take(&mut self.loops) } else { self.loops.clone() };
        let risk = std::mem::take(&mut self.risk);
        let number = self.within(0, high, depth);
        (self.risk, self.loops) = (risk, loops);
        number
    }

    pub(super) fn condition(&mut self, depth: u8) -> String {
        let relation = self.pick(&RELATIONS);
        match (self.rng.u8(..12), depth.checked_sub(1)) {
            (0..3, Some(depth)) => {
                let (left, right) = (self.condition(depth), self.condition(depth));
                format!("({left}) {} ({right})", self.pick(&["AND", "OR"]))
            }
            (3, Some(depth)) => format!("NOT ({})", self.condition(depth)),
            (4..6, _) if self.has(Topic::Strings) => {
                format!("{}{relation}{}", tight(self.text(depth)), tight(self.text(depth)))
            }
            (6, _) => format!("NOT {}", self.operand(depth)),
            (7..10, _) => format!("{}{relation}{}", self.readable(), tight(self.constant())),
            _ => format!("{}{relation}{}", self.operand(depth), self.operand(depth / 2)),
        }
    }

    pub(super) fn literal(&mut self) -> String {
        format!("\"{}\"", self.pick(&["", "A", "B", "7", "AB", "ABC", "XYZZY", "A LONGER TEXT"]))
    }

    pub(super) fn string(&mut self) -> &'static str {
        match self.rng.u8(..8) {
            0..3 if self.is_in_function && !self.has(Topic::OnErr) => self.name(&["A$"]),
            3 if self.has(Topic::Unset) && self.chance(20) => "U$",
            4 if self.has(Topic::Arrays) => self.name(&["N$"]),
            _ => self.name(&["A$", "B$"]),
        }
    }

    /// A part of a variable. `C$` never has fewer than six characters.
    pub(super) fn part(&mut self, depth: u8) -> String {
        match self.rng.u8(..7) {
            0 if self.has(Topic::Arrays) => {
                format!("{}({})", self.name(&["M$"]), self.within(1, 3, depth))
            }
            1 if self.has(Topic::Arrays) => {
                let (row, slice) = (self.within(1, 3, depth), self.slice(5, depth));
                format!("{}({row}{}{slice})", self.name(&["M$"]), self.pick(&[",", ")("]))
            }
            2 if self.has(Topic::Arrays) => {
                format!("{}({})", self.name(&["N$"]), self.slice(6, depth))
            }
            3 if self.dares() => format!("{}({})", self.string(), self.slice(2, depth)),
            4 => format!("{}({} TO )", self.string(), self.pick(&[1, 2, 3, 20])),
            _ => format!("{}({})", self.name(&["C$"]), self.slice(6, depth)),
        }
    }

    fn slice(&mut self, length: i32, depth: u8) -> String {
        let first = self.within(1, length, depth);
        match self.rng.u8(..8) {
            0 => format!("{first} TO "),
            1 => format!(" TO {first}"),
            2 => format!("{first} TO {first}"),
            3 | 4 => format!("{first} TO {}", self.within(0, length, depth)),
            _ => first,
        }
    }

    pub(super) fn text(&mut self, depth: u8) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return if self.chance(60) { self.string().into() } else { self.literal() };
        };
        match self.rng.u8(..14) {
            0..3 => format!("{}+{}", self.text(depth), tight(self.text(depth))),
            3..6 => self.part(depth),
            6 => format!("({} AND {})", self.text(depth), tight(self.condition(depth))),
            7 => format!("CHR$ {}", tight(self.letter(depth))),
            8 => format!("({}+\"PQR\")({})", self.text(depth), self.slice(3, depth)),
            9 | 10 if self.has(Topic::Strays) => self.stray(depth),
            11 if self.functions > 2 => {
                format!("FN D$({},{},2)", self.text(depth), self.number(depth))
            }
            12 if self.has(Topic::Val) && !self.is_zx81() => {
                format!("VAL$ \"{}+{}\"", self.string(), self.string())
            }
            13 => format!("STR$ INT {}", self.operand(depth)),
            _ => self.text(0),
        }
    }

    /// A code that prints as one character, if it is valid.
    fn letter(&mut self, depth: u8) -> String {
        if self.dares() {
            return self.pick(&["256", "-1", "255.5"]).into();
        }
        let risk = std::mem::take(&mut self.risk);
        let code = self.within(38, 63, depth);
        self.risk = risk;
        code
    }

    /// What may leave a stray on a Spectrum's stack.
    fn stray(&mut self, depth: u8) -> String {
        match self.rng.u8(..4) {
            0 if self.computer == Computer::Ts2068 => self.screen_text(),
            _ => format!("STR$ {}", self.operand(depth)),
        }
    }

    /// A Spectrum's stray, taken for a number, would show where the workspace is.
    pub(super) fn screen_text(&mut self) -> String {
        format!("SCREEN$ ({},{})", self.within(0, 2, 0), self.within(0, 9, 0))
    }
}
