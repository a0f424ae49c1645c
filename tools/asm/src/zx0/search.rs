//! Finds the shortest ZX0 for some bytes, and writes it. `include/zx0.inc` describes the format.
//!
//! A copy that reuses the last distance is cheap, so the best way to pack a prefix is not enough
//! to go on from. The search also keeps, for each distance, the best way that ends by using it.
//! A way is dropped as soon as nothing leads back to it, which keeps the memory small.

use std::rc::Rc;

/// The distance that an unpacker starts with.
const FIRST_DISTANCE: usize = 1;
/// A way that is this many bits behind the best is given up.
const HOPELESS: u32 = 512;
/// In place of the high part of a distance.
const END: usize = 256;

/// Packs `data`, which is not empty, with copies from no further back than `reach`.
pub(super) fn pack(data: &[u8], reach: usize) -> Vec<u8> {
    let last = search(data, reach);
    let mut steps: Vec<_> = std::iter::successors(Some(&last), |it| it.previous.as_ref()).collect();
    steps.reverse();
    let (mut writer, mut last_distance) = (Writer::default(), FIRST_DISTANCE);
    for pair in steps.windows(2) {
        let (start, Step { end, distance, .. }) = (pair[0].end, &**pair[1]);
        match *distance {
            None => writer.literals(&data[start..*end], start == 0),
            Some(distance) if distance == last_distance => writer.repeat(end - start),
            Some(distance) => {
                writer.copy(distance, end - start);
                last_distance = distance;
            }
        }
    }
    writer.bit(true);
    writer.high_distance(END);
    writer.bytes
}

/// The last part of a way to pack the bytes up to `end`.
struct Step {
    end: usize,
    /// The size of the whole way.
    bits: u32,
    /// Literals have none.
    distance: Option<usize>,
    previous: Option<Rc<Self>>,
}

/// A way can have more steps than the stack has room for.
impl Drop for Step {
    fn drop(&mut self) {
        let mut next = self.previous.take();
        while let Some(mut step) = next.and_then(Rc::into_inner) {
            next = step.previous.take();
        }
    }
}

/// A copy that most likely will not be wanted, and so is not yet a [`Step`].
#[derive(Clone, Copy)]
struct Candidate {
    end: usize,
    bits: u32,
    /// Where it starts, if it follows the best way to there. If not, it follows its track's literals.
    start: Option<usize>,
}

impl Candidate {
    /// The size of the way, with literals from here to `end`.
    fn with_literals(self, end: usize) -> u32 {
        self.bits + 1 + number_bits(end - self.end) + 8 * (end - self.end) as u32
    }
}

/// What is known of one distance.
#[derive(Clone, Default)]
struct Track {
    /// How many of the latest bytes equal those at this distance.
    run: usize,
    /// The best way whose last copy has this distance.
    copy: Option<Candidate>,
    /// The same, with literals up to the start of the run.
    literals: Option<Rc<Step>>,
}

impl Track {
    fn copy_step(&self, distance: usize, best: &[Rc<Step>]) -> Option<Rc<Step>> {
        let Candidate { end, bits, start } = self.copy?;
        let previous = start.map(|start| &best[start]).or(self.literals.as_ref()).cloned();
        Some(Rc::new(Step { end, bits, distance: Some(distance), previous }))
    }

    fn literal_step(&self, distance: usize, end: usize, best: &[Rc<Step>]) -> Option<Rc<Step>> {
        let (bits, previous) = (self.copy?.with_literals(end), self.copy_step(distance, best));
        Some(Rc::new(Step { end, bits, distance: None, previous }))
    }

    /// Takes in a byte that matches, and gives the size of the best way that copies it.
    fn extend(&mut self, distance: usize, best: &[Rc<Step>], lengths: &mut Lengths) -> Option<u32> {
        let (at, end) = (best.len() - 1, best.len());
        if self.run == 0 {
            self.copy = self.copy.filter(|copy| copy.with_literals(at) < best[at].bits + HOPELESS);
            self.literals = self.literal_step(distance, at, best);
        }
        self.run += 1;
        let mut copy = self.literals.as_ref().map(|literals| Candidate {
            end,
            bits: literals.bits + 1 + number_bits(self.run),
            start: None,
        });
        if self.run > 1 {
            let (length, bits) = lengths.best_up_to(self.run, best);
            let bits = bits + 8 + number_bits((distance - 1) / 128 + 1);
            if copy.is_none_or(|repeat| bits < repeat.bits) {
                copy = Some(Candidate { end, bits, start: Some(end - length) });
            }
        }
        self.copy = copy;
        Some(copy?.bits)
    }
}

/// For each limit from 2, the best length for a copy that ends at the byte in hand, with the bits
/// of that length and of all before the copy.
#[derive(Default)]
struct Lengths(Vec<(usize, u32)>);

impl Lengths {
    fn best_up_to(&mut self, limit: usize, best: &[Rc<Step>]) -> (usize, u32) {
        while self.0.len() + 2 <= limit {
            let length = self.0.len() + 2;
            let bits = best[best.len() - length].bits + number_bits(length - 1);
            let shorter = self.0.last().copied().filter(|&(_, shorter)| shorter < bits);
            self.0.push(shorter.unwrap_or((length, bits)));
        }
        self.0[limit - 2]
    }
}

/// The last step of the best way to pack all of `data`.
fn search(data: &[u8], reach: usize) -> Rc<Step> {
    let mut tracks = vec![Track::default(); reach.min(data.len()) + 1];
    tracks[FIRST_DISTANCE].copy = Some(Candidate { end: 0, bits: 0, start: None });
    let mut best = vec![Rc::new(Step { end: 0, bits: 0, distance: None, previous: None })];
    let mut lengths = Lengths::default();
    for (at, &byte) in data.iter().enumerate() {
        lengths.0.clear();
        let (mut fewest, mut winner) = (u32::MAX, FIRST_DISTANCE);
        for (index, track) in tracks[1..=at.min(reach)].iter_mut().enumerate() {
            let distance = index + 1;
            let bits = if data[at - distance] == byte {
                track.extend(distance, &best, &mut lengths)
            } else {
                track.run = 0;
                track.copy.map(|copy| copy.with_literals(at + 1))
            };
            if let Some(bits) = bits
                && bits < fewest
            {
                (fewest, winner) = (bits, distance);
            }
        }
        let step = match &tracks[winner] {
            track if track.run > 0 => track.copy_step(winner, &best),
            track => track.literal_step(winner, at + 1, &best),
        };
        best.push(step.expect("the best way to the byte before is in a track, and can go on"));
    }
    best.swap_remove(data.len())
}

/// The size of a number in Elias's gamma code.
fn number_bits(number: usize) -> u32 {
    2 * number.ilog2() + 1
}

/// Bits are gathered in bytes of their own, among the whole bytes.
#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    /// The byte that is being filled, and its next bit.
    gathering: (usize, u8),
    /// The low byte of a distance has room for the bit after it.
    has_spare_bit: bool,
}

impl Writer {
    fn literals(&mut self, bytes: &[u8], is_first: bool) {
        if !is_first {
            self.bit(false);
        }
        self.number(bytes.len());
        self.bytes.extend(bytes);
    }

    fn repeat(&mut self, length: usize) {
        self.bit(false);
        self.number(length);
    }

    fn copy(&mut self, distance: usize, length: usize) {
        self.bit(true);
        self.high_distance((distance - 1) / 128 + 1);
        self.bytes.push((127 - (distance - 1) % 128) as u8 * 2);
        self.has_spare_bit = true;
        self.number(length - 1);
    }

    fn number(&mut self, number: usize) {
        self.digits(number, number.ilog2());
    }

    fn high_distance(&mut self, number: usize) {
        self.digits(!number, number.ilog2());
    }

    fn digits(&mut self, digits: usize, count: u32) {
        for place in (0..count).rev() {
            self.bit(false);
            self.bit(digits >> place & 1 == 1);
        }
        self.bit(true);
    }

    fn bit(&mut self, is_set: bool) {
        let (at, mask) = if std::mem::take(&mut self.has_spare_bit) {
            (self.bytes.len() - 1, 1)
        } else {
            if self.gathering.1 == 0 {
                self.gathering = (self.bytes.len(), 0x80);
                self.bytes.push(0);
            }
            let next = self.gathering;
            self.gathering.1 >>= 1;
            next
        };
        self.bytes[at] |= if is_set { mask } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn another_packer_gives_the_same_bytes(
            phrases in vec(vec(prop_oneof![0..3_u8, any::<u8>()], 1..9), 1..9),
            order in vec(0..9_usize, 1..120),
        ) {
            let data: Vec<_> = order.iter().flat_map(|at| &phrases[at % phrases.len()]).copied().collect();
            let theirs = zx0::Compressor::new().compress(&data).output;
            prop_assert_eq!(super::pack(&data, 32640), theirs);
        }
    }
}
