//! Larger arrays, whose elements are used beside their neighbours.

use super::Writer;

/// A loop's variable, and its bounds.
type Counter = (&'static str, (i32, i32));

/// The compiler finds an element in another way at 50 of them, and again at 255.
fn sizes_of(array: &str) -> &'static [i32] {
    match array {
        "S(" => &[50],
        "T(" => &[15, 17],
        _ => &[9, 29],
    }
}

impl Writer {
    /// The elements differ, so that a wrong one shows.
    pub(super) fn making_grid(&mut self, array: &str) -> Vec<String> {
        let value = self.pick(&["Z", "5*Z", "1000*Z", "9-Z", "Z/4"]);
        match *sizes_of(array) {
            [rows, columns] => vec![
                format!("DIM {array}{rows},{columns})"),
                format!("FOR Z=1 TO {rows}"),
                format!("FOR O=1 TO {columns} STEP 2"),
                format!("LET {array}Z,O)=O+{value}"),
                "NEXT O".into(),
                "NEXT Z".into(),
            ],
            ref sizes => vec![
                format!("DIM {array}{})", sizes[0]),
                format!("FOR Z=1 TO {}", sizes[0]),
                format!("LET {array}Z)={value}"),
                "NEXT Z".into(),
            ],
        }
    }

    pub(super) fn stencil(&mut self) -> String {
        let array = self.name(&["S(", "T(", "V("]);
        let counters: Vec<_> = sizes_of(array).iter().map(|&size| self.counter_for(size)).collect();
        let [a, b, c] = [(); 3].map(|()| self.neighbour(array, &counters));
        let (sign, other) = (self.pick(&["+", "-", "*"]), self.readable());
        match self.rng.u8(..5) {
            0 => format!("LET {a}={b}"),
            1 => format!("LET {a}={b}{sign}{c}"),
            2 => format!("LET {}={a}{sign}({b}-{c}*{other})", self.variable()),
            3 => format!("IF {a}{}{b} THEN LET {c}={other}", self.pick(&["<", ">", "=", ">="])),
            _ => format!("PRINT {a}{sign}{b};"),
        }
    }

    /// A loop's counter, if there is one that stays within a dimension.
    fn counter_for(&mut self, size: i32) -> Option<Counter> {
        let counters = self.loops.iter().filter_map(|&(name, bounds)| Some((name, bounds?)));
        let fitting: Vec<_> = counters.filter(|(_, (least, most))| most - least < size).collect();
        self.rng.choice(fitting)
    }

    fn neighbour(&mut self, array: &str, counters: &[Option<Counter>]) -> String {
        let subscript = |(&size, counter): (&i32, &Option<Counter>)| match *counter {
            Some((name, (least, most))) if !self.dares() => {
                let anywhere = self.rng.i32(1 - least..=size - most);
                format!("{name}{:+}", self.pick(&[1 - least, size - most, anywhere]))
            }
            _ => self.within(1, size, 1),
        };
        let subscripts: Vec<_> = sizes_of(array).iter().zip(counters).map(subscript).collect();
        format!("{array}{})", subscripts.join(","))
    }
}
