//! Reads a ZX80's or ZX81's program as its ROM does: by how long each burst lasts, whatever pulses
//! it is made of.

use super::{Ending, Reading, pack};
use crate::zx8x::recognise;
use crate::{Block, RomData, Zx8x};
use std::cmp::Reverse;
use std::ops::Range;

/// The ROMs' own limits. A shorter burst is noise, and a shorter gap is part of a burst.
const SHORTEST_ZERO: f64 = 1900.0;
const SHORTEST_ONE: f64 = 6650.0;
const LONGEST_ONE: f64 = 14_000.0;
/// A ZX80 would wait for longer, but no tape makes it.
const GAPS: Range<f64> = 1400.0..70_000.0;

/// Up to the end of `E_LINE`, and up to the end of memory.
const BITS: Range<usize> = 8 * 12..8 * 0xC100;

/// The bursts of the program that is being heard.
pub(super) struct Bursts {
    /// The level that they are made of.
    is_high: bool,
    current: Option<Range<f64>>,
    ended: Vec<Range<f64>>,
}

impl Bursts {
    pub fn new(is_high: bool) -> Self {
        Self { is_high, current: None, ended: Vec::new() }
    }

    pub fn push(&mut self, is_high: bool, pulse: Range<f64>, readings: &mut Vec<Reading>) {
        let length = pulse.end - pulse.start;
        if is_high != self.is_high {
            if length >= GAPS.start {
                let burst = self.current.take();
                self.ended.extend(burst.filter(|burst| {
                    (SHORTEST_ZERO..=LONGEST_ONE).contains(&(burst.end - burst.start))
                }));
            }
            if length >= GAPS.end || self.ended.len() == BITS.end {
                self.finish(readings);
            }
            return;
        }
        let start = self.current.as_ref().map_or(pulse.start, |burst| burst.start);
        if pulse.end - start > LONGEST_ONE {
            // This is silence or hiss, which may run into a first burst.
            self.finish(readings);
        }
        self.current = Some(start..pulse.end);
    }

    fn finish(&mut self, readings: &mut Vec<Reading>) {
        if self.ended.len() >= BITS.start {
            readings.extend(read(&self.ended));
        }
        self.ended.clear();
    }
}

fn read(bursts: &[Range<f64>]) -> Option<Reading> {
    let length = |burst: &Range<f64>| burst.end - burst.start;
    let bits: Vec<bool> = bursts.iter().map(|burst| length(burst) >= SHORTEST_ONE).collect();
    let usual = |kind| {
        median(
            bursts
                .iter()
                .zip(&bits)
                .filter(|&(_, &bit)| bit == kind)
                .map(|(burst, _)| length(burst)),
        )
    };
    let usual = [usual(false)?, usual(true)?];
    let gaps = || bursts.windows(2).map(|pair| pair[1].start - pair[0].end);
    let (usual_gap, difference) = (median(gaps())?, usual[1] - usual[0]);
    let is_odd =
        |at: usize| (length(&bursts[at]) - usual[usize::from(bits[at])]).abs() > 0.3 * difference;
    // A 1 that has lost its end is a 0 with a long gap.
    let odd = gaps()
        .chain([usual_gap])
        .enumerate()
        .skip(1)
        .filter(|&(at, gap)| is_odd(at) || gap > usual_gap + 0.7 * difference);
    let odd: Vec<usize> = odd.map(|(at, _)| at).collect();
    // Other signals can be cut into bursts too, but not into regular ones.
    if odd.len() > bits.len() / 50 {
        return None;
    }
    // If noise has run into the first burst, a guess is better.
    let skipped = usize::from(is_odd(0));
    let (block, loaded_bits) = program(&bits[skipped..], bits.len() - skipped)?;
    let doubt = odd.first().filter(|&&at| at < skipped + loaded_bits).map(|&at| bursts[at].start);
    let time = bursts.first()?.start..bursts.last()?.end;
    let is_exact = odd.is_empty() && (bits.len() - skipped).is_multiple_of(8);
    let ending = if skipped + loaded_bits == bits.len() { Ending::Clean } else { Ending::Ragged };
    Some(Reading { start: time.start, time, block, doubt, is_exact, ending })
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f64::total_cmp).1)
}

/// Makes a program of the first `count` bits, allowing for one missed or a few imagined at the
/// start. Gives also how many of the bits the ROM would load.
pub(crate) fn program(bits: &[bool], count: usize) -> Option<(Block, usize)> {
    let missed = [(0, &[][..]), (0, &[true]), (0, &[false])].into_iter();
    let shifts = missed.chain((1..8).map(|imagined| (imagined, &[][..])));
    let programs = shifts.filter_map(|(skip, add)| {
        let mut bytes = pack(&[add, bits.get(skip..)?].concat());
        // The last bit or two may be weak.
        bytes.truncate(((count + add.len()).saturating_sub(skip) + 2) / 8);
        let (machine, image, block) = match recognise(&bytes)? {
            RomData::Zx81 { name, image } => (Zx8x::Zx81, image, Block::zx81(name, image.to_vec())),
            _ => (Zx8x::Zx80, &bytes[..], Block::zx80(bytes.clone())),
        };
        let spare = image.len().saturating_sub(machine.claimed_length(image)?.ok()?);
        let loaded_bits = 8 * (bytes.len() - spare) - add.len() + skip;
        Some((Reverse(machine.evidence(image)), block, loaded_bits))
    });
    programs.min_by_key(|&(evidence, ..)| evidence).map(|(_, block, bits)| (block, bits))
}
