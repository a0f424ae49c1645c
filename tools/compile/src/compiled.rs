//! What the compiler gives.

use crate::analysis::{Analysis, Range as Values};
use crate::ir::{Kind, Program, StepId};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use zxforge_source::Diagnostic;

/// A compiled program. To the ROM it is one more BASIC program: a few lines that call the code, and
/// the code itself after them. It is saved and loaded with the original's variables.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// What takes the place of the original's lines in memory.
    pub bytes: Vec<u8>,
    /// The line at which it must be started.
    pub autostart: u16,
    /// Where that line is in [`bytes`](Self::bytes).
    pub autostart_offset: usize,
    /// The addresses of the machine code and its data. The library is at the end.
    pub code: Range<u16>,
    /// The room that it makes before its code when it is first started, to move that to quicker
    /// RAM. It may be empty. Every other address here is where things are after that.
    pub gap: Range<u16>,
    /// Z80 source that assembles to [`bytes`](Self::bytes).
    pub source: String,
    /// The statements that can run, in the order of their code.
    pub sites: Vec<Site>,
    /// The simple numeric variables. Strings and arrays are among the ROM's variables, as ever.
    pub slots: Vec<Slot>,
    /// The routines of the library that it has, each with its address.
    pub routines: Vec<(String, u16)>,
    /// Which variables are integers and why the rest are not, and what was left to the ROM.
    pub explanation: String,
    /// Whether it may find a ZX81's display file for itself, and so tell if that has been expanded.
    pub finds_display: bool,
    /// What had to be guessed.
    pub warnings: Vec<Diagnostic>,
    pub(crate) tolerances: Arc<Tolerances>,
}

impl Compiled {
    /// Whether the code would be right if, as the statement `site` began, something outside the
    /// program set the variable or an element of the array called `name` to `value`. Inside a
    /// subroutine, the site of each GO SUB that is waiting must admit it too.
    pub fn admits(&self, site: usize, name: &str, is_array: bool, value: f64) -> bool {
        let range = self.tolerances.0.get(&(name.to_owned(), is_array)).and_then(|it| it.get(site));
        match range {
            None | Some(Values::Any) => true,
            Some(Values::Whole) => value.fract() == 0.0,
            Some(&Values::Small(low, high)) => {
                value.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(&value)
            }
            Some(Values::Empty) => false,
        }
    }
}

/// What the code takes each variable to be at each site, by its name and whether it is an array.
#[derive(Debug)]
pub(crate) struct Tolerances(HashMap<(String, bool), Vec<Values>>);

impl Tolerances {
    pub fn new(program: &Program, analysis: &Analysis, steps: &[StepId]) -> Self {
        let numeric = program.variables.iter().enumerate().filter_map(|(id, variable)| {
            let is_array = match variable.kind {
                Kind::Number(_) => false,
                Kind::Numbers { .. } => true,
                _ => return None,
            };
            let states = steps.iter().filter_map(|&step| analysis.states[step].as_ref());
            let ranges = states.map(|state| match state[id].range {
                // It has no value yet, so any will do that the slot is fit to hold.
                Values::Empty if analysis.is_integer(id) => analysis.assigned[id],
                Values::Empty => Values::Any,
                range => range,
            });
            Some(((variable.name.clone(), is_array), ranges.collect()))
        });
        Self(numeric.collect())
    }
}

/// The code of a statement. The CPU passes its first address once each time that it starts, and
/// never otherwise. One that needs no code has the address of the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site {
    /// The number of its line.
    pub line: u16,
    /// Its place in the line, from 1.
    pub statement: u8,
    /// Where its code is.
    pub code: Range<u16>,
}

/// Where compiled code keeps a simple numeric variable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// Its name, as [`Variable::name`](zxforge_basic::Variable::name) has it.
    pub name: String,
    /// The address of its five bytes, which have a Spectrum's two forms on every machine.
    pub address: u16,
}

impl Slot {
    /// How the five bytes start while they hold nothing. The value, if there is one, is then
    /// among the ROM's variables. At any other time it is the ROM's that is out of date.
    pub const EMPTY: [u8; 2] = [0, 1];
}
