//! Compares a number that a machine holds with one that a script names.
#![expect(clippy::float_cmp, reason = "the last bit is what this is about")]

use crate::family::Family;
use std::cmp::Ordering;
use zxforge_basic::{Options, decode_number, encode_number, tokenize};
use zxforge_model::Model;
use zxforge_source::{MemoryFiles, Sources};

/// The machines keep 32 bits of a number.
const MANTISSA_BITS: i32 = 32;
/// No ROM misreads a number by more than this part of it.
const WORST_READING: f64 = 1e-8;

/// How `held` stands to `wanted`. They are equal if `held` is what the machine has for `wanted`.
pub(crate) fn compare(model: Model, held: f64, wanted: f64) -> Ordering {
    match held.partial_cmp(&wanted) {
        Some(ordering) if !stands_for(model, held, wanted) => ordering,
        _ => Ordering::Equal,
    }
}

/// A held number for a message: to nine digits, or to all if that would hide a difference.
pub(crate) fn shown(model: Model, held: f64, wanted: f64) -> f64 {
    let short = to_digits(held, 9);
    let is_misleading = short == to_digits(wanted, 9) && compare(model, held, wanted).is_ne();
    if held.fract() == 0.0 && held.abs() < 1e10 || is_misleading {
        to_digits(held, 11)
    } else {
        short
    }
}

fn stands_for(model: Model, held: f64, wanted: f64) -> bool {
    let is_whole = wanted.fract() == 0.0;
    // No machine can hold 1E20, which is a size more than a count.
    let is_big_and_round =
        wanted.abs() > 2f64.powi(MANTISSA_BITS) && to_digits(wanted, 8) == wanted;
    let is_near = (held - wanted).abs() <= wanted.abs() * WORST_READING;
    if is_whole && !is_big_and_round || !is_near || !Family::of(model).has_fractions {
        return false;
    }
    let nearest = encode_number(model, wanted).and_then(|bytes| decode_number(model, &bytes));
    let last_bit = 2f64.powi(wanted.abs().log2().floor() as i32 + 1 - MANTISSA_BITS);
    let is_neighbour = nearest != Some(wanted) && (held - wanted).abs() < last_bit;
    // Nobody can write out a root or a sine, so nine digits of one will do.
    let is_written_out =
        !is_whole && to_digits(wanted, 7) != wanted && to_digits(held, 9) == wanted;
    is_neighbour || is_written_out || readings(model, wanted.abs()).any(|it| it == held.abs())
}

/// What the ROMs make of a number in a program: a 48K has a little less than a half for `.5`. A
/// tape keeps the readings of the machine that it was made for, so each of the family counts.
fn readings(model: Model, value: f64) -> impl Iterator<Item = f64> {
    let family = Model::ALL.into_iter().filter(move |other| other.charset() == model.charset());
    let is_far_from_one = !(0.1..2f64.powi(MANTISSA_BITS)).contains(&value);
    let spellings = [Some(value.to_string()), is_far_from_one.then(|| format!("{value:E}"))];
    let pairs = family.flat_map(move |model| spellings.clone().map(|literal| (model, literal)));
    pairs.filter_map(|(model, literal)| {
        let mut sources = Sources::default();
        let file = sources.add("number", format!("1 PRINT {}", literal?));
        let line =
            tokenize(file, &mut sources, &MemoryFiles::default(), &Options::new(model)).bytes;
        // Five bytes, and the end of the line.
        decode_number(model, line.last_chunk::<6>()?)
    })
}

fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
