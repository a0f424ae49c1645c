//! Our arithmetic against each ROM's calculator.
//!
//! `ZXFORGE_OPERANDS` sets how many operands each routine gets on each ROM. With `--nocapture`, the
//! mean T-states are shown beside the ROM's.

mod bare;
mod calculator;
mod operands;
mod words;

use bare::{Bare, Number, Report};
use fastrand::Rng;
use std::fmt::Debug;
use zxforge_model::Computer;

const COMPUTERS: [Computer; 3] = [Computer::Zx48, Computer::Ts2068, Computer::Zx81];

/// Source for some of the calculator's codes, given by name.
fn calculate(computer: Computer, names: &str) -> String {
    const CODES: &str = "jump_if_true exchange delete - * / ^ or and <= >= <> > < = + \
        text_and text<= text>= text<> text> text< text= text+ val$ usr$ read_in negate code val len \
        sin cos tan asn acs atn ln exp int sqr sgn abs peek in usr str$ chr$ not duplicate modulo \
        jump data count_down <0 >0 end";
    let codes = CODES.split_whitespace().filter(|name| {
        computer != Computer::Zx81 || !matches!(*name, "val$" | "usr$" | "read_in" | "in")
    });
    let code_of = |name| match name {
        "keep" => 0xC4,
        "recall" => 0xE4,
        _ => codes.clone().position(|it| it == name).expect(name),
    };
    let names = names.split_whitespace().chain(["end"]);
    let bytes: Vec<String> = names.map(|name| code_of(name).to_string()).collect();
    // A comparison finds out which it is from B.
    format!(" ld b,{}\n rst ROM_CALCULATE\n db {}", bytes[0], bytes.join(","))
}

impl Bare {
    /// A number in the form that this ROM would have it in.
    fn for_rom(&self, number: Number) -> Number {
        match number {
            [0, 0 | 0xFF, _, _, 0] if self.computer == Computer::Zx81 => {
                operands::float(operands::value_of(number))
            }
            _ => number,
        }
    }

    /// Runs the counterpart on numbers of either form.
    fn ask(&mut self, numbers: &[Number]) -> Result<(), Report> {
        let numbers: Vec<Number> = numbers.iter().map(|&it| self.for_rom(it)).collect();
        self.ask_rom(&numbers)
    }
}

/// Draws operands, and sees that the two answers that `answers` gives for them, ours and the right
/// one, are the same.
fn agree<Operands: Copy + Debug, Answer: PartialEq + Debug>(
    mut bare: Bare,
    name: &str,
    usual_count: u64,
    mut draw: impl FnMut(&mut Rng) -> Operands,
    answers: impl Fn(&mut Bare, Operands) -> [Answer; 2],
) {
    let count = std::env::var("ZXFORGE_OPERANDS").map_or(usual_count, |it| it.parse().unwrap());
    let mut rng = Rng::with_seed(1982);
    for _ in 0..count {
        let operands = draw(&mut rng);
        let [ours, right] = answers(&mut bare, operands);
        let computer = bare.computer;
        assert!(
            ours == right,
            "{computer:?} {name} {operands:02X?}: {ours:02X?}, not {right:02X?}"
        );
    }
    let [ours, theirs] = bare.spent.map(|it| it / count);
    println!("{name:32} {:8} {ours:6} T, ROM {theirs:6} T", format!("{:?}", bare.computer));
}
