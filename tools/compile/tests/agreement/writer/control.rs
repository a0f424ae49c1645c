//! Loops, jumps and subroutines.

use super::expression::tight;
use super::{FIRST_ROUTINE, ROUTINE_SPACING, SET_UP, Topic, Writer};

const COUNTERS: [&str; 3] = ["I", "J", "K"];
/// How often a program may pass the places from which it could go round for ever.
const TURNS: u8 = 40;
/// The main program is the first to have labels, and ON ERR's is its first.
const HANDLER: usize = 0;
const LAST_LINE: usize = 9990;

impl Writer {
    pub(super) fn main_program(&mut self) {
        self.new_label();
        if self.has(Topic::OnErr) {
            self.statement(format!("ON ERR GO TO @{HANDLER}@"));
        }
        let pieces = if self.has(Topic::Long) { 110 } else { self.rng.usize(2..=8) };
        self.pieces(pieces, 2);
        if self.has(Topic::OnErr) {
            self.statement("ON ERR RESET");
        }
        let end = self.pick(&["STOP", "GOTO 9990", "GOTO 9999"]);
        self.statement(end);
    }

    pub(super) fn subroutine(&mut self, routine: usize) {
        self.routine = Some(routine);
        let pieces = self.rng.usize(1..=3);
        self.pieces(pieces, 1);
        // Without a RETURN it runs on into the next.
        if routine + 1 == self.routines || self.chance(90) {
            self.statement("RETURN");
        }
    }

    /// It goes on from somewhere in the program, and keeps a record of where it has been.
    pub(super) fn handler(&mut self) {
        if !self.has(Topic::OnErr) {
            return;
        }
        self.routine = None;
        self.place(HANDLER);
        self.count_turn();
        self.statement("PRINT PEEK 23739;PEEK 23736;PEEK 23738;");
        let (mend, condition) = (self.simple(), self.condition(0));
        self.statement(mend);
        if self.chance(30) {
            self.statement(format!("IF {condition} THEN ON ERR CONTINUE"));
        }
        let onward = if self.chance(70) {
            "GOTO PEEK 23736+256*PEEK 23737+1".into()
        } else {
            format!("GOTO @{}@", self.rng.usize(..self.labels.len()))
        };
        self.statement(onward);
    }

    /// There are several ways for a program to run off its end.
    pub(super) fn last_line(&mut self) {
        self.start_at(LAST_LINE);
        let last = self.pick(&["REM The end", "IF 0 THEN STOP", "PRINT \".\";"]);
        self.statement(last);
    }

    fn count_turn(&mut self) {
        let count = if self.is_zx81() { 16507 } else { 23681 };
        let stop = if self.has(Topic::OnErr) { "ON ERR RESET : STOP" } else { "STOP" };
        self.statement(format!("POKE {count},PEEK {count}+1"));
        // A Spectrum starts with 91 there.
        let first = if self.is_zx81() { 0 } else { 91 };
        self.statement(format!("IF PEEK {count}>{} THEN {stop}", first + TURNS));
    }

    fn pieces(&mut self, count: usize, depth: u8) {
        (0..count).for_each(|_| self.piece(depth));
    }

    fn body(&mut self, depth: u8) {
        let count = self.rng.usize(1..=3);
        self.pieces(count, depth - 1);
    }

    fn piece(&mut self, depth: u8) {
        let can_nest = depth > 0 && self.loops.len() < COUNTERS.len();
        match self.rng.u8(..30) {
            0..5 if can_nest => self.plain_loop(depth),
            5..8 if can_nest && self.has(Topic::WildLoops) => self.wild_loop(depth),
            8 | 9 if can_nest => self.alternatives(depth),
            10 | 11 if can_nest => self.loop_by_hand(depth),
            12 | 13 if self.has(Topic::Jumps) => self.jump(),
            14..17 if self.routines > 0 => self.go_sub(),
            17 if self.has(Topic::Clear) => self.clear(),
            18..21 => self.conditional(),
            21 | 22 => self.narrowed(),
            _ => {
                if self.has(Topic::Jumps) && self.chance(20) {
                    let label = self.new_label();
                    self.place(label);
                }
                let statement = self.simple();
                self.statement(statement);
            }
        }
    }

    fn conditional(&mut self) {
        let depth = self.rng.u8(..3);
        let condition = if self.chance(10) { self.number(depth) } else { self.condition(depth) };
        let mut then = self.simple();
        if !self.is_zx81() && self.chance(30) {
            then = format!("{then}: {}", self.simple());
        }
        self.statement(format!("IF {condition} THEN {then}"));
    }

    /// Uses a variable where only a test has made it safe to.
    fn narrowed(&mut self) {
        let (it, low) = (self.readable(), self.pick(&[0, 1, 1, -3, 250, 32765]));
        let high = low + self.rng.i32(0..=5);
        let condition = match self.rng.u8(..4) {
            0 => format!("{it}>={low} AND {it}<={high}"),
            1 => format!("NOT ({it}<{low} OR {high}<{it})"),
            2 => format!("{it}+1>={} THEN IF {}-{it}>=2", low + 1, high + 2),
            _ => format!("{it}={low} OR {it}={high}"),
        };
        self.loops.extend([(it, Some((low, high))); 3]);
        let then = self.simple();
        self.loops.truncate(self.loops.len() - 3);
        self.statement(format!("IF {condition} THEN {then}"));
    }

    fn alternatives(&mut self, depth: u8) {
        let (otherwise, end, condition) = (self.new_label(), self.new_label(), self.condition(1));
        self.statement(format!("IF {condition} THEN GOTO @{otherwise}@"));
        self.body(depth);
        if self.chance(50) {
            self.statement(format!("GOTO @{end}@"));
        }
        self.place(otherwise);
        self.body(depth);
        self.place(end);
    }

    /// The first value, the limit and the step of a few turns, or of none.
    fn course(&mut self) -> [i32; 3] {
        let step = self.pick(&[1, 1, 1, 1, -1, -1, 2, -2, 3, 100, -127, 20000, -30000]);
        let turns = self.pick(&[0, 1, 2, 3, 3, 4, 5]);
        let span = step * (turns - 1) + self.pick(&[0, 0, 0, step / 2]);
        let first = match self.rng.u8(..6) {
            0 if self.has(Topic::Edges) => self.edge(),
            1 if self.has(Topic::Edges) => self.edge() - span,
            _ if step < 0 => self.rng.i32(-1..=2) - span,
            _ => self.rng.i32(-1..=2),
        };
        [first, first + span, step]
    }

    /// A subroutine has counters of its own, unless loops are wild.
    fn counter(&mut self) -> &'static str {
        match self.routine {
            Some(routine) if !self.has(Topic::WildLoops) => ["L", "M", "N"][routine],
            _ => COUNTERS[self.loops.len()],
        }
    }

    fn plain_loop(&mut self, depth: u8) {
        let (counter, [first, limit, step]) = (self.counter(), self.course());
        let stride = if step == 1 { String::new() } else { format!(" STEP {step}") };
        self.statement(format!("FOR {counter}={first} TO {limit}{stride}"));
        self.loops.push((counter, Some((first.min(limit), first.max(limit)))));
        if self.has(Topic::WildLoops) && self.routines > 0 {
            self.count_turn();
        }
        if self.chance(97) {
            self.body(depth);
        }
        self.loops.pop();
        self.statement(format!("NEXT {counter}"));
    }

    fn wild_loop(&mut self, depth: u8) {
        let counter =
            if self.chance(80) { self.counter() } else { self.name(&["I", "A", "D", "X"]) };
        // A FOR cannot be left to the ROM, so it must have no strays.
        let (topics, functions) = (self.topics.clone(), std::mem::take(&mut self.functions));
        self.topics.retain(|it| ![Topic::Strays, Topic::Strings, Topic::Val].contains(it));
        let (first, span, step) = (self.operand(1), self.within(0, 4, 1), self.within(1, 2, 1));
        let head = match self.rng.u8(..6) {
            0 => format!("{first} TO {first}+{span}"),
            1 => format!("{first}+{span} TO {first} STEP -{}", tight(step)),
            2 => format!("{} TO {span} STEP {step}", self.within(-1, 2, 1)),
            3 => format!("{first} TO {} STEP {}", self.number(0), self.number(0)),
            4 => format!("{span} TO 2 STEP {}", self.pick(&[".5", "-.75", "SGN (2.5-A)"])),
            _ => format!("1 TO {span}"),
        };
        (self.topics, self.functions) = (topics, functions);
        self.used.insert("A");
        self.statement(format!("FOR {counter}={head}"));
        self.loops.push((counter, None));
        self.count_turn();
        self.body(depth);
        match self.rng.u8(..8) {
            0 => {
                let change = self.operand(0);
                self.statement(format!("LET {counter}={counter}+{change}"));
            }
            1 => {
                let (condition, value) = (self.condition(0), self.number(1));
                self.statement(format!("IF {condition} THEN LET {counter}={value}"));
            }
            2 => {
                let condition = self.condition(0);
                self.statement(format!("IF {condition} THEN NEXT {counter}"));
                self.piece(0);
            }
            3 => {
                let (next, condition) = (self.new_label(), self.condition(0));
                let [first, limit, step] = self.course();
                self.statement(format!("IF {condition} THEN GOTO @{next}@"));
                self.statement(format!("FOR {counter}={first} TO {limit} STEP {step}"));
                self.piece(0);
                self.place(next);
            }
            _ => {}
        }
        self.loops.pop();
        self.statement(format!("NEXT {counter}"));
    }

    fn loop_by_hand(&mut self, depth: u8) {
        let (counter, [first, limit, step], top) =
            (self.counter(), self.course(), self.new_label());
        self.statement(format!("LET {counter}={first}"));
        self.place(top);
        self.loops.push((counter, Some((first.min(limit), first.max(limit)))));
        self.count_turn();
        self.body(depth);
        self.loops.pop();
        self.statement(format!("LET {counter}={counter}{step:+}"));
        let relation = self.pick(if step > 0 { &["<", "<="] } else { &[">", ">="] });
        self.statement(format!("IF {counter}{relation}{limit} THEN GOTO @{top}@"));
    }

    /// To any label at all, so into loops and subroutines and out of them.
    fn jump(&mut self) {
        let (next, condition) = (self.new_label(), self.condition(1));
        let other = self.rng.usize(1..self.labels.len());
        self.count_turn();
        let jump = match self.rng.u8(..6) {
            0 => format!("GOTO @{next}@+(@{other}@-@{next}@)*({condition})"),
            1 => format!("GOTO (@{other}@ AND ({condition}))+(@{next}@ AND NOT ({condition}))"),
            2 => format!("GOTO @{next}@+2*ABS SGN {}", self.operand(1)),
            3 if self.routine.is_some() || self.dares() => format!("IF {condition} THEN RETURN"),
            _ => format!("IF {condition} THEN GOTO @{other}@"),
        };
        self.statement(jump);
        self.piece(0);
        self.place(next);
    }

    fn go_sub(&mut self) {
        let routine = self.rng.usize(..self.routines);
        let line = if self.chance(25) {
            let which = self.within(0, self.routines as i32 - 1, 1);
            // Not so far as 32768, where the ROM would run the last command that was typed.
            format!("{FIRST_ROUTINE}+{ROUTINE_SPACING}*INT ((({which}) AND ({which})<50)+.5)")
        } else {
            (FIRST_ROUTINE + ROUTINE_SPACING * routine).to_string()
        };
        if self.routine.is_none() && self.chance(70) {
            return self.statement(format!("GOSUB {line}"));
        }
        let condition = self.condition(0);
        self.count_turn();
        self.statement(format!("IF {condition} THEN GOSUB {line}"));
    }

    fn clear(&mut self) {
        let condition = self.condition(0);
        self.count_turn();
        // 128 BASIC keeps two bytes of the last GO SUB by mistake.
        let may_be_called = self.routines > 0 && self.computer == zxforge_model::Computer::Zx128;
        match self.rng.u8(..4) {
            _ if may_be_called => {}
            0 => self.statement(format!("IF {condition} THEN RUN")),
            1 if !self.is_zx81() => self.statement("CLEAR 59000"),
            2 => self.statement(format!("IF {condition} THEN CLEAR")),
            _ => self.statement("CLEAR"),
        }
        if !self.dares() {
            self.statement(format!("GOSUB {SET_UP}"));
        }
    }
}
