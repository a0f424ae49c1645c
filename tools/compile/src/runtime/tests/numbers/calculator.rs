//! The routines that do what some of the calculator's codes do.

use super::bare::{Bare, Number, OPERAND, Report};
use super::operands::{any, float, ordinary, pair, small, value_of, whole};
use super::{COMPUTERS, agree, calculate};
use fastrand::Rng;
use zxforge_model::Computer;
use zxforge_z80::flag;

type DrawPair = fn(&mut Rng) -> [Number; 2];

/// `a-b*INT (a/b)`. The calculator's own code for this goes wrong if the quotient is negative.
const MODULO: &str = "keep delete duplicate recall / int recall exchange * -";

/// Our accumulator, and what the ROM leaves on its stack.
fn results(bare: &mut Bare, ours: [Number; 2], theirs: &[Number]) -> [Result<Number, Report>; 2] {
    let ours = bare.call(ours[0], ours[1]).map(|()| bare.for_rom(bare.accumulator()));
    [ours, bare.ask(theirs).map(|()| bare.top())]
}

fn binary(name: &str, codes: &str, count: u64, draw: DrawPair) {
    for computer in COMPUTERS {
        let routine = name.split(',').next().unwrap();
        let bare = Bare::new(computer, routine, &calculate(computer, codes));
        agree(bare, name, count, draw, |bare, numbers| results(bare, numbers, &numbers));
    }
}

fn unary(name: &str, codes: &str, count: u64, draw: fn(&mut Rng) -> Number) {
    for computer in COMPUTERS {
        let routine = name.split(',').next().unwrap();
        let bare = Bare::new(computer, routine, &calculate(computer, codes));
        agree(bare, name, count, draw, |bare, number| results(bare, [number; 2], &[number]));
    }
}

/// A routine that answers in the flags, which `holds` reads.
fn comparison(routine: &str, operator: &str, holds: fn(bool, bool) -> bool) {
    for computer in COMPUTERS {
        let bare = Bare::new(computer, routine, &calculate(computer, operator));
        agree(bare, &format!("{routine} {operator}"), 3000, pair, |bare, [left, right]| {
            let ours = bare.call(left, right).map(|()| bare.cpu.f);
            let ours = ours.map(|flags| holds(flags & flag::Z != 0, flags & flag::C != 0));
            [ours, bare.ask(&[left, right]).map(|()| bare.top() != [0; 5])]
        });
    }
}

#[test]
fn sums() {
    binary("number_add", "+", 5000, pair);
}

#[test]
fn differences() {
    binary("number_subtract", "-", 5000, pair);
}

#[test]
fn products() {
    binary("number_multiply", "*", 5000, pair);
}

#[test]
fn doubles() {
    for computer in COMPUTERS {
        let bare = Bare::new(computer, "number_times_two", &calculate(computer, "*"));
        agree(bare, "number_times_two", 2000, any, |bare, number| {
            results(bare, [number; 2], &[number, small(2)])
        });
    }
}

#[test]
fn squares() {
    unary("number_square", "duplicate *", 2000, any);
}

#[test]
fn quotients() {
    binary("number_divide", "/", 5000, pair);
}

#[test]
fn operands_the_other_way_round() {
    binary("number_add", "exchange +", 2000, pair);
    binary("number_multiply", "exchange *", 2000, pair);
    binary("number_subtract_from", "exchange -", 2000, pair);
    binary("number_divide_into", "exchange /", 2000, pair);
}

#[test]
fn everyday_operands() {
    let bytes = |rng: &mut Rng| [(); 2].map(|()| small(rng.i32(1..200)));
    let floats = |rng: &mut Rng| [(); 2].map(|()| ordinary(rng));
    let mixed = |rng: &mut Rng| [ordinary(rng), small(rng.i32(1..200))];
    let kinds: [(&str, DrawPair); 3] = [("small", bytes), ("floating", floats), ("mixed", mixed)];
    for (kind, draw) in kinds {
        for (routine, codes) in [
            ("add", "+"),
            ("subtract", "-"),
            ("multiply", "*"),
            ("divide", "/"),
            ("quotient", "/ int"),
            ("modulo", MODULO),
        ] {
            binary(&format!("number_{routine}, {kind}"), codes, 200, draw);
        }
    }
    binary("number_modulo, by 65537", MODULO, 200, |rng| {
        [float(f64::from(rng.u32(1..=65536)) * 75.0), float(65537.0)]
    });
    binary("number_modulo, long by small", MODULO, 200, |rng| {
        [float(rng.u32(..).into()), small(rng.i32(1..1000))]
    });
    unary("number_square, floating", "duplicate *", 200, ordinary);
    unary("number_int, floating", "int", 200, ordinary);
}

#[test]
fn whole_quotients() {
    binary("number_quotient", "/ int", 3000, pair);
}

#[test]
fn remainders() {
    binary("number_modulo", MODULO, 3000, pair);
}

#[test]
fn comparisons() {
    comparison("number_compare", ">", |is_zero, is_negative| !is_zero && !is_negative);
    comparison("number_compare", "=", |is_zero, _| is_zero);
    comparison("number_compare_from", "<", |is_zero, is_negative| !is_zero && !is_negative);
}

#[test]
fn negated_comparisons() {
    comparison("number_compare", "<=", |is_zero, is_negative| is_zero || is_negative);
    comparison("number_compare", "<>", |is_zero, _| !is_zero);
    comparison("number_compare_from", ">=", |is_zero, is_negative| is_zero || is_negative);
}

#[test]
fn whole_parts() {
    unary("number_int", "int", 5000, any);
}

#[test]
fn signs() {
    unary("number_negate", "negate", 1000, any);
    unary("number_abs", "abs", 1000, any);
    unary("number_sgn", "sgn", 1000, any);
    for (routine, code, answer) in [("number_test", "not", flag::Z), ("number_sign", "<0", flag::C)]
    {
        for computer in COMPUTERS {
            let bare = Bare::new(computer, routine, &calculate(computer, code));
            agree(bare, routine, 1000, any, |bare, number| {
                bare.call(number, number).unwrap();
                let ours = (bare.cpu.f & answer != 0, bare.accumulator());
                bare.ask(&[number]).unwrap();
                [ours, (bare.top() != [0; 5], number)]
            });
        }
    }
}

/// Mostly where the functions are used, but anything at times.
fn argument(rng: &mut Rng) -> Number {
    match rng.u8(..4) {
        0 => float(rng.f64() * 2.0 - 1.0),
        1 => float(std::f64::consts::FRAC_PI_4 * f64::from(rng.i8(..))),
        _ => any(rng),
    }
}

#[test]
fn functions() {
    for name in ["sin", "cos", "tan", "asn", "acs", "atn", "ln", "exp", "sqr"] {
        unary(&format!("number_{name}"), name, 150, argument);
    }
    binary("number_power", "^", 150, |rng| [argument(rng), argument(rng)]);
}

#[test]
fn everyday_functions() {
    for name in ["sin", "cos", "tan", "atn", "ln", "exp", "sqr"] {
        unary(&format!("number_{name}, floating"), name, 20, ordinary);
    }
    binary("number_power, small", "^", 20, |rng| [0..200, 0..4].map(|it| small(rng.i32(it))));
}

/// SIN and COS remember their last argument, so these are often the same or differ in one byte.
#[test]
fn repeated_angles() {
    let draw = |rng: &mut Rng| {
        // The ROM's INT goes wrong at this many turns, and the series overflows.
        let mut angle =
            float(if rng.u8(..4) == 0 { -65536.75 * std::f64::consts::TAU } else { 1.0 });
        angle[rng.usize(..5)] ^= u8::from(rng.bool()) << 6;
        angle
    };
    unary("number_sin, repeated", "sin", 150, draw);
    unary("number_cos, repeated", "cos", 150, draw);
}

#[test]
fn exp_at_the_ends_of_its_range() {
    unary("number_exp, extreme", "exp", 100, |rng| {
        let power_of_two = [126.0, -130.0, -65538.0][rng.usize(..3)] + rng.f64() * 4.0;
        float(power_of_two * std::f64::consts::LN_2)
    });
}

fn printing(name: &str, count: u64, draw: fn(&mut Rng) -> Number) {
    for computer in COMPUTERS {
        let counterpart = calculate(computer, "str$") + "\n call ROM_STACK_FETCH";
        let bare = Bare::new(computer, "number_text", &counterpart);
        agree(bare, name, count, draw, |bare, number| {
            let ours = bare.call(number, number).map(|()| bare.text());
            [ours, bare.ask(&[number]).map(|()| bare.text())]
        });
    }
}

#[test]
fn texts() {
    printing("number_text", 1500, any);
}

#[test]
fn everyday_texts() {
    printing("number_text, floating", 50, ordinary);
    printing("number_text, long", 50, |rng| float(rng.u32(65536..100_000_000).into()));
}

#[test]
fn rounding_to_an_unsigned_word() {
    for computer in COMPUTERS {
        let find = if computer == Computer::Zx81 { "ROM_FIND_INT" } else { "ROM_FIND_INT2" };
        let bare = Bare::new(computer, "number_to_word", &format!(" call {find}"));
        agree(bare, "number_to_word", 4000, any, |bare, number| {
            let ours = bare.call(number, number).map(|()| bare.cpu.hl);
            [ours, bare.ask(&[number]).map(|()| bare.cpu.bc)]
        });
    }
}

#[test]
fn rounding_to_a_signed_word() {
    for computer in COMPUTERS {
        let bare = Bare::new(computer, "number_to_signed", " call ROM_FP_TO_BC");
        agree(bare, "number_to_signed", 4000, any, |bare, number| {
            let ours = bare.call(number, number).map(|()| bare.cpu.hl);
            bare.ask(&[number]).unwrap();
            let magnitude = if bare.cpu.f & flag::C == 0 { bare.cpu.bc.min(32767) } else { 32767 };
            [ours, Ok(if bare.cpu.f & flag::Z == 0 { magnitude.wrapping_neg() } else { magnitude })]
        });
    }
}

/// Source for the ROM's RND, with the seed at `OPERAND`.
fn rnd(computer: Computer) -> String {
    let (token, end) = if computer == Computer::Zx81 { (0x40, 0x76) } else { (0xA5, 0x0D) };
    format!(
        " ld hl,({OPERAND})\n ld (SEED),hl\n ld hl,FLAGS\n set 7,(hl)\n ld hl,.text\n \
         ld (CH_ADD),hl\n call ROM_EVALUATE\n jr .done\n.text: db {token},{end}\n.done:"
    )
}

/// Any seed, but often one that is at an end or leads to one.
fn seed(rng: &mut Rng) -> u16 {
    [0, 65535, 45438, 20097, rng.u16(..)][rng.usize(..64).min(4)]
}

#[test]
fn random_numbers() {
    for computer in COMPUTERS {
        let bare = Bare::new(computer, "random_number", &rnd(computer));
        let address = bare.address_of("SEED");
        agree(bare, "random_number", 500, seed, |bare, seed| {
            bare.poke(address, &seed.to_le_bytes());
            bare.call_with([0; 5], 0).unwrap();
            let ours = (bare.accumulator(), bare.word_at(address));
            bare.poke(OPERAND, &seed.to_le_bytes());
            bare.ask(&[]).unwrap();
            [ours, (bare.top(), bare.word_at(address))]
        });
    }
}

#[test]
fn random_words() {
    for computer in COMPUTERS {
        let counterpart = rnd(computer) + "\n" + &calculate(computer, "* int");
        let bare = Bare::new(computer, "random_below", &counterpart);
        let address = bare.address_of("SEED");
        let draw = |rng: &mut Rng| (seed(rng), whole(rng, 16) as u16);
        agree(bare, "random_below", 500, draw, |bare, (seed, limit)| {
            bare.poke(address, &seed.to_le_bytes());
            bare.call_with([0; 5], limit).unwrap();
            let ours = (bare.for_rom(small(bare.cpu.hl.into())), bare.word_at(address));
            bare.poke(OPERAND, &seed.to_le_bytes());
            bare.ask(&[small(limit.into())]).unwrap();
            [ours, (bare.top(), bare.word_at(address))]
        });
    }
}

#[test]
fn numbers_go_on_the_calculators_stack_and_come_off() {
    for computer in COMPUTERS {
        let negation = calculate(computer, "negate");
        let round_trip = format!(
            "{negation}\n ret\nround_trip:\n call stack_number\n{negation}\n jp unstack_number"
        );
        let bare = Bare::new(computer, "round_trip", &round_trip);
        let stack_end = bare.address_of("STKEND");
        agree(bare, "stack_number and back", 200, any, |bare, number| {
            let before = bare.word_at(stack_end);
            bare.call(number, number).unwrap();
            let ours = (bare.accumulator(), bare.word_at(stack_end));
            bare.ask(&[number]).unwrap();
            [ours, (bare.top(), before)]
        });
    }
}

#[test]
fn a_zx81s_whole_numbers_become_small() {
    let bare = Bare::new(Computer::Zx81, "number_from_rom", "");
    let draw = |rng: &mut Rng| if rng.bool() { any(rng) } else { float(value_of(any(rng))) };
    agree(bare, "number_from_rom", 5000, draw, |bare, number| {
        bare.call(number, number).unwrap();
        let value = value_of(number);
        let fits = value.fract() == 0.0 && value.abs() < 65536.0;
        [bare.accumulator(), if fits { small(value as i32) } else { number }]
    });
}
