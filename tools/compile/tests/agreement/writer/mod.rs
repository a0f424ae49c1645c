//! Writes BASIC programs by chance, aimed at what a compiler could get wrong.
//!
//! Each program has only some of the [`Topic`]s, so that its ranges stay narrow enough to matter,
//! and its own appetite for operands that may be errors. Whatever could go round for ever counts its
//! turns in a spare system variable, which outlasts CLEAR, and stops when they are used up.

mod control;
mod expression;
mod grid;
mod statement;

use crate::rig::{SAVED_WITH, is_zx81};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::fmt::Write;
use zxforge_model::Computer;

/// Answers that will do for any INPUT.
pub const KEYS: &str = "2\n1.5\n-3\n300\n";

/// Subroutines are this far apart, so that a GO SUB can be computed.
const ROUTINE_SPACING: usize = 500;
const FIRST_ROUTINE: usize = 6000;
const SET_UP: usize = 9000;
/// The elements of `R`, which keeps results that would otherwise be overwritten.
const RESULTS: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Edges,
    Fractions,
    Maths,
    Idioms,
    Random,
    Arrays,
    Grids,
    Shapes,
    Strings,
    Strays,
    Functions,
    Val,
    Data,
    Input,
    Memory,
    Graphics,
    Sound,
    Jumps,
    WildLoops,
    Routines,
    Unset,
    Clear,
    OnErr,
    Scroll,
    Saved,
    Long,
}

/// Each with the percentage of programs that have it.
const TOPICS: [(Topic, u8); 26] = [
    (Topic::Edges, 50),
    (Topic::Fractions, 40),
    (Topic::Maths, 12),
    (Topic::Idioms, 50),
    (Topic::Random, 30),
    (Topic::Arrays, 50),
    (Topic::Grids, 25),
    (Topic::Shapes, 15),
    (Topic::Strings, 45),
    (Topic::Strays, 25),
    (Topic::Functions, 30),
    (Topic::Val, 20),
    (Topic::Data, 25),
    (Topic::Input, 8),
    (Topic::Memory, 20),
    (Topic::Graphics, 25),
    (Topic::Sound, 10),
    (Topic::Jumps, 45),
    (Topic::WildLoops, 40),
    (Topic::Routines, 50),
    (Topic::Unset, 15),
    (Topic::Clear, 10),
    (Topic::OnErr, 50),
    (Topic::Scroll, 20),
    (Topic::Saved, 10),
    (Topic::Long, 2),
];

struct Line {
    number: usize,
    /// `@3@` stands for the number of the line that has label 3.
    text: String,
}

struct Writer {
    rng: Rng,
    computer: Computer,
    topics: BTreeSet<Topic>,
    /// How many operands in a thousand take no care to be valid.
    risk: u32,
    lines: Vec<Line>,
    next_number: usize,
    /// Whether the last line can take another statement.
    is_open: bool,
    /// The line of each label, once it is placed.
    labels: Vec<Option<usize>>,
    /// The counters of the loops that are being written, each with its bounds if they are known.
    loops: Vec<(&'static str, Option<(i32, i32)>)>,
    /// The variables that have been used, and so must be set up.
    used: BTreeSet<&'static str>,
    routines: usize,
    /// The one that is being written.
    routine: Option<usize>,
    /// How many functions the expression that is being written may call.
    functions: usize,
    /// Whether it is the body of one.
    is_in_function: bool,
}

/// A source, in which every line has a number.
pub fn write(computer: Computer, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed ^ (computer as u64) << 32);
    let exists = |topic| match topic {
        Topic::OnErr => computer == Computer::Ts2068,
        Topic::Scroll => is_zx81(computer),
        Topic::Functions | Topic::Data | Topic::Sound => !is_zx81(computer),
        _ => true,
    };
    let topics = TOPICS.into_iter().filter(|&(it, share)| rng.u8(..100) < share && exists(it));
    let mut writer = Writer {
        topics: topics.map(|(topic, _)| topic).collect(),
        risk: [0, 0, 10, 30, 100][rng.usize(..5)],
        rng,
        computer,
        lines: Vec::new(),
        next_number: 10,
        is_open: false,
        labels: Vec::new(),
        loops: Vec::new(),
        used: BTreeSet::new(),
        routines: 0,
        routine: None,
        functions: 0,
        is_in_function: false,
    };
    writer.program()
}

impl Writer {
    fn program(&mut self) -> String {
        if self.has(Topic::OnErr) {
            self.risk = 4 * self.risk + 20;
        }
        self.routines = if self.has(Topic::Routines) { self.rng.usize(1..=3) } else { 0 };
        self.start_at(200);
        self.definitions();
        self.main_program();
        for routine in 0..self.routines {
            self.start_at(FIRST_ROUTINE + ROUTINE_SPACING * routine);
            self.subroutine(routine);
        }
        self.start_at(SET_UP - 200);
        self.handler();
        self.data();

        let mut saved = String::new();
        let mut set_up = self.set_up();
        if self.has(Topic::Saved) {
            let first: Vec<_> = set_up.extract_if(.., |_| self.rng.u8(..4) > 0).flatten().collect();
            saved += "1 REM Sets some variables\n";
            first.iter().zip(2..).for_each(|(it, line)| writeln!(saved, "{line} {it}").unwrap());
            saved += SAVED_WITH;
        }
        self.start_at(SET_UP);
        if self.has(Topic::Clear) || self.chance(20) {
            set_up.concat().into_iter().for_each(|it| self.statement(it));
            self.statement("RETURN");
            set_up = vec![vec![format!("GOSUB {SET_UP}")]];
        }
        self.last_line();
        self.start_at(10);
        if self.is_zx81() && self.chance(97) {
            self.statement("FAST");
        }
        set_up.concat().into_iter().for_each(|it| self.statement(it));
        saved + &self.text_of_lines()
    }

    /// For each variable, the statements that make it.
    fn set_up(&mut self) -> Vec<Vec<String>> {
        let mut used = Vec::from_iter(self.used.clone());
        self.rng.shuffle(&mut used);
        used.into_iter().map(|name| self.making(name)).collect()
    }

    fn making(&mut self, name: &'static str) -> Vec<String> {
        let first = match name {
            "U" | "U$" => return Vec::new(),
            "R(" => return vec![format!("DIM R({RESULTS})")],
            "P(" | "G(" => return vec![format!("DIM {name}6)")],
            "Q(" => return vec!["DIM Q(3,4)".into(), format!("LET Q(2,2)={}", self.constant())],
            "W(" => return vec!["DIM W(2,3,2)".into()],
            "S(" | "T(" | "V(" => return self.making_grid(name),
            "M$" => return vec!["DIM M$(3,5)".into(), "LET M$(2)=\"SECOND\"".into()],
            "N$" => return vec!["DIM N$(6)".into(), "LET N$=\"FOUR\"".into()],
            "V$" => format!("\"{}\"", self.pick(&["12", "2+3", "1.5", "-4"])),
            "A$" | "B$" => self.literal(),
            "C$" => "\"ABCDEF\"".into(),
            "D" | "E" => self.edge().to_string(),
            "X" | "Y" => self.fraction(),
            _ => self.rng.i32(-2..9).to_string(),
        };
        vec![format!("LET {name}={first}")]
    }

    fn text_of_lines(&mut self) -> String {
        self.lines.sort_by_key(|line| line.number);
        let mut source = String::new();
        for Line { number, text } in &self.lines {
            let parts = text.split('@').enumerate().map(|(at, part)| match at % 2 {
                0 => part.to_owned(),
                _ => self.labels[part.parse::<usize>().unwrap()].unwrap_or(9999).to_string(),
            });
            writeln!(source, "{number} {}", parts.collect::<String>()).unwrap();
        }
        source
    }

    fn start_at(&mut self, number: usize) {
        (self.next_number, self.is_open) = (number, false);
    }

    fn statement(&mut self, text: impl Into<String>) {
        let (text, joins) = (text.into(), self.is_open && self.chance(40));
        self.is_open = !self.is_zx81() && !text.starts_with("IF") && !text.starts_with("REM");
        match self.lines.last_mut() {
            Some(last) if joins => last.text.extend([": ", &text]),
            _ => {
                self.lines.push(Line { number: self.next_number, text });
                self.next_number += 2;
            }
        }
    }

    fn new_label(&mut self) -> usize {
        self.labels.push(None);
        self.labels.len() - 1
    }

    /// Now and then it is a number that no line has.
    fn place(&mut self, label: usize) {
        self.labels[label] = Some(self.next_number - usize::from(self.chance(10)));
        self.is_open = false;
    }

    fn has(&self, topic: Topic) -> bool {
        self.topics.contains(&topic)
    }

    fn is_zx81(&self) -> bool {
        is_zx81(self.computer)
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn dares(&mut self) -> bool {
        self.rng.u32(..1000) < self.risk
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn name(&mut self, choices: &[&'static str]) -> &'static str {
        let name = self.pick(choices);
        self.used.insert(name);
        name
    }
}
