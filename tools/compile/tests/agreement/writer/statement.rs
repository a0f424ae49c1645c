//! The statements that go on to the next.

use super::expression::tight;
use super::{RESULTS, Topic, Writer};
use zxforge_model::Computer;

const COLOURS: [(&str, i32); 6] =
    [("INK", 9), ("PAPER", 9), ("BRIGHT", 1), ("FLASH", 1), ("OVER", 1), ("INVERSE", 1)];
/// The lines of DATA start here. Numbers are in the first three, and texts in the last.
const DATA: i32 = 8900;

impl Writer {
    /// One statement, or on a Spectrum perhaps more.
    pub(super) fn simple(&mut self) -> String {
        let depth = self.pick(&[0, 1, 1, 1, 2, 2, 3]);
        loop {
            return match self.rng.u8(..50) {
                0..5 => format!("LET {}={}", self.variable(), self.number(depth)),
                5..8 => {
                    let (it, sign) = (self.variable(), self.pick(&["+", "+", "-", "*"]));
                    format!("LET {it}={it}{sign}{}", self.operand(depth / 2))
                }
                8 => format!("LET {}={}", self.variable(), self.constant()),
                9..14 => self.result(depth),
                14..17 => self.print(depth),
                17..21 if self.has(Topic::Arrays) => {
                    format!("LET {}={}", self.element(depth / 2), self.number(depth))
                }
                21 if self.has(Topic::Shapes) => self.dim(),
                22..27 if self.has(Topic::Strings) => self.text_assignment(depth),
                27..29 if self.has(Topic::Data) => self.read(),
                29 if self.has(Topic::Input) => self.input(),
                30..32 if self.has(Topic::Memory) => {
                    format!("POKE {},{}", self.spare_address(1), self.within(-255, 255, depth))
                }
                32..35 if self.has(Topic::Graphics) => self.graphics(depth / 2),
                35 if self.has(Topic::Sound) => self.sound(),
                36 if self.has(Topic::Unset) => match self.rng.u8(..3) {
                    0 => format!("LET U$={}", self.literal()),
                    _ => format!("LET U={}", self.number(depth)),
                },
                37 if self.has(Topic::Random) => format!("RAND {}", self.rng.u16(1..)),
                38 if self.has(Topic::Scroll) => self.pick(&["SCROLL", "SCROLL", "CLS"]).into(),
                39 if self.has(Topic::Val) => {
                    format!("LET {}=\"{}*2\"", self.name(&["V$"]), self.variable())
                }
                40.. if self.has(Topic::Grids) => self.stencil(),
                _ => continue,
            };
        }
    }

    /// Adds to an element of `R`, or sets it.
    pub(super) fn result(&mut self, depth: u8) -> String {
        let result = format!("{}{})", self.name(&["R("]), self.rng.usize(1..=RESULTS));
        if self.chance(40) {
            format!("LET {result}={result}+{}", self.operand(depth))
        } else {
            format!("LET {result}={}", self.number(depth))
        }
    }

    fn print(&mut self, depth: u8) -> String {
        let mut text = "PRINT ".to_owned();
        if self.has(Topic::Scroll) && self.chance(60) {
            text += "AT 21,0;";
        }
        for _ in 0..self.rng.u8(1..=3) {
            let item = match self.rng.u8(..12) {
                0 => format!("AT {},{}", self.within(0, 18, 1), self.within(0, 31, 1)),
                1 => format!("TAB {}", self.within(0, 40, 1)),
                2 | 3 if self.has(Topic::Graphics) && !self.is_zx81() => self.colour(),
                8 if self.has(Topic::Strays) && !self.is_zx81() => {
                    format!("{}{}", self.pick(&["", "\"A\"+", "\"1\"<"]), self.screen_text())
                }
                4..8 if self.has(Topic::Strings) || self.has(Topic::Strays) => self.text(depth),
                _ => self.number(depth),
            };
            text += &item;
            text += self.pick(&[";", ";", ";", ";", ";", ";\" \";", ","]);
        }
        if self.chance(10) {
            text.pop();
        }
        text
    }

    fn colour(&mut self) -> String {
        let (keyword, most) = self.pick(&COLOURS);
        format!("{keyword} {}", self.within(0, most, 1))
    }

    /// Unless the program dares, an array gets no smaller and keeps its number of dimensions.
    fn dim(&mut self) -> String {
        let (name, sizes): (_, &[i32]) = self.pick(&[
            ("P(", &[6][..]),
            ("Q(", &[3, 4]),
            ("M$", &[3, 5]),
            ("N$", &[6]),
            ("B$", &[4]),
        ]);
        self.used.insert(name);
        let risk = std::mem::take(&mut self.risk);
        let mut sizes: Vec<_> = sizes.iter().map(|&it| self.within(it, it + 3, 1)).collect();
        self.risk = risk;
        if self.dares() {
            sizes[0] = self.pick(&["2", "0", "-1", "2,2", "300,300"]).into();
        }
        format!("DIM {}({})", name.trim_end_matches('('), sizes.join(","))
    }

    /// No string may double for ever, since the two ways run out of memory at different times.
    fn text_assignment(&mut self, depth: u8) -> String {
        let it = self.string();
        match self.rng.u8(..10) {
            0..3 => format!("LET {}={}", self.part(depth / 2), self.text(depth)),
            3 => format!("LET {it}={it}+{}", self.literal()),
            4 => format!(
                "LET {it}={it}+({}+\"UVW\")({} TO 3)",
                self.text(depth),
                self.within(1, 4, 0)
            ),
            5 => format!("LET {it}={it}(2 TO )"),
            6 => format!("LET {it}={}+{it}", self.literal()),
            7 => format!("LET {it}=({}+\"UVW\")( TO 2)+{it}", self.text(depth)),
            _ => format!(
                "IF LEN {}+LEN {}<99 THEN LET {it}={}",
                self.name(&["A$"]),
                self.name(&["B$"]),
                self.text(depth)
            ),
        }
    }

    fn numeric_target(&mut self) -> String {
        if self.has(Topic::Arrays) && self.chance(40) {
            self.element(1)
        } else {
            self.variable().into()
        }
    }

    fn read(&mut self) -> String {
        match self.rng.u8(..6) {
            0 => format!("RESTORE {DATA}+2*{}", tight(self.within(0, 2, 1))),
            1 => {
                let target = if self.chance(70) { self.string().into() } else { self.part(0) };
                format!("RESTORE {}: READ {target}: RESTORE ", DATA + 6)
            }
            2 => format!("RESTORE {}: READ {}", self.pick(&[0, DATA + 1]), self.numeric_target()),
            3 => format!("READ {},{}", self.numeric_target(), self.numeric_target()),
            _ => format!("READ {}", self.numeric_target()),
        }
    }

    pub(super) fn data(&mut self) {
        if !self.has(Topic::Data) {
            return;
        }
        let has_formulas = self.chance(40);
        for line in 0..4 {
            let items: Vec<_> = (0..if line < 3 { 6 } else { 1 })
                .map(|_| match (line, has_formulas && self.chance(30)) {
                    (3, true) => format!("{}+\"Z\"", self.part(0)),
                    (3, false) => self.literal(),
                    (_, true) => self.number(1),
                    (_, false) => self.constant(),
                })
                .collect();
            self.start_at((DATA + 2 * line) as usize);
            self.statement(format!("DATA {}", items.join(",")));
        }
    }

    fn input(&mut self) -> String {
        let target = match self.rng.u8(..4) {
            0 => self.string().into(),
            1 if self.has(Topic::Strings) => self.part(0),
            _ => self.numeric_target(),
        };
        match self.rng.u8(..4) {
            0 if !self.is_zx81() => {
                format!("INPUT ({});{target},{}", self.number(1), self.variable())
            }
            _ => format!("INPUT {target}"),
        }
    }

    fn graphics(&mut self, depth: u8) -> String {
        if self.is_zx81() {
            let command = self.pick(&["PLOT", "PLOT", "UNPLOT"]);
            return format!(
                "{command} {},{}",
                self.within(0, 63, depth),
                self.within(10, 43, depth)
            );
        }
        let colour = if self.chance(30) { self.colour() + ";" } else { String::new() };
        let place = format!("{},{}", self.within(60, 190, depth), self.within(50, 130, depth));
        let line = format!("{},{}", self.within(-20, 20, depth), self.within(-20, 20, depth));
        match self.rng.u8(..16) {
            0..4 => self.colour(),
            4 => format!("BORDER {}", self.within(0, 7, depth)),
            5 => format!("CIRCLE {colour}{place},{}", self.within(0, 4, depth)),
            6 => format!("PLOT {place}: DRAW {colour}{line},{}", self.pick(&["0", ".5", "-1"])),
            7..11 => format!("PLOT {place}: DRAW {colour}{line}"),
            11 => "CLS".into(),
            _ => format!("PLOT {colour}{place}"),
        }
    }

    fn sound(&mut self) -> String {
        match self.rng.u8(..3) {
            0 if self.computer == Computer::Ts2068 => {
                format!(
                    "SOUND {},{};8,{}",
                    self.within(0, 6, 1),
                    self.within(0, 15, 1),
                    self.within(0, 15, 0)
                )
            }
            1 => format!("OUT 254,{}", self.within(0, 31, 1)),
            _ => format!("BEEP .01,{}", self.within(-5, 30, 1)),
        }
    }

    /// They hide variables of the same names. But after ON ERR has caught an error in a function, the
    /// ROM lets them go on doing so, which the compiler only warns of.
    pub(super) fn parameters(&self) -> [&'static str; 3] {
        if self.has(Topic::OnErr) { ["F", "H", "Z$"] } else { ["A", "X", "A$"] }
    }

    /// Each function may call those before it.
    pub(super) fn definitions(&mut self) {
        if !self.has(Topic::Functions) {
            return;
        }
        self.used.extend(["A", "X"]);
        self.is_in_function = true;
        let [a, x, text] = self.parameters();
        let heads =
            [format!("A({a},{x})"), format!("B({x},{text},{a})"), format!("D$({text},{a},{x})")];
        for head in heads {
            let depth = self.rng.u8(1..=2);
            let body = if head.starts_with('D') { self.text(depth) } else { self.number(depth) };
            self.statement(format!("DEF FN {head}={body}"));
            self.functions += 1;
        }
        self.is_in_function = false;
    }
}
