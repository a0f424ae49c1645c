//! The lengths of a Spectrum's pulses.

use std::ops::RangeInclusive;

/// What the ROMs of the 48K Spectrum and the TS2068 are both sure to load, in T-states for each pulse.
pub(crate) mod rom {
    use std::ops::RangeInclusive;

    pub const PILOT: RangeInclusive<u16> = 1800..=3250;
    /// How many it counts, after it has sat out the first second of the tone.
    pub const PILOT_PULSES: u16 = 512;
    pub const SYNC: [RangeInclusive<u16>; 2] = [480..=1050, 480..=3000];
    pub const ZERO: RangeInclusive<u16> = 520..=1190;
    pub const ONE: RangeInclusive<u16> = 1350..=2700;
    /// About where a 0 becomes a 1.
    pub const THRESHOLD: u16 = 1270;
}

/// The pulses of a Spectrum's signal, in T-states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// One pulse of the pilot tone.
    pub pilot: u16,
    /// How many of those there are.
    pub pilot_pulses: u16,
    /// The two pulses that end the tone.
    pub sync: [u16; 2],
    /// Each of the two pulses of a 0.
    pub zero: u16,
    /// Each of the two pulses of a 1.
    pub one: u16,
}

impl Timing {
    /// What the ROM saves before and in a block with this flag.
    pub const fn rom(flag: u8) -> Self {
        let pilot_pulses = if flag < 0x80 { 8063 } else { 3223 };
        Self { pilot: 2168, pilot_pulses, sync: [667, 735], zero: 855, one: 1710 }
    }

    /// The timing of a signal whose tone lasted for `tone`.
    pub(crate) fn measured(pilot: f64, tone: f64, sync: [f64; 2], bits: [f64; 2]) -> Self {
        let round = |length: f64| length.round() as u16;
        let [zero, one] = bits.map(round);
        Self {
            pilot: round(pilot),
            pilot_pulses: round(tone / pilot),
            sync: sync.map(round),
            zero,
            one,
        }
    }

    /// Whether the ROM's own routine would read it.
    pub(crate) fn suits_rom(self) -> bool {
        const FEWEST_PILOT_PULSES: u16 = 2200;
        // The ROM sees a very short pulse late, which only bits with a margin can make up for.
        let suits_sync = |(pulse, limits): (&u16, RangeInclusive<u16>)| {
            limits.contains(pulse) || pulse < limits.start() && self.is_near_standard()
        };
        rom::PILOT.contains(&self.pilot)
            && self.pilot_pulses >= FEWEST_PILOT_PULSES
            && self.sync.iter().zip(rom::SYNC).all(suits_sync)
            && rom::ZERO.contains(&self.zero)
            && rom::ONE.contains(&self.one)
    }

    /// Whether any loader that reads it would read the ROM's own timing too.
    pub(crate) fn is_near_standard(self) -> bool {
        let standard = Self::rom(0);
        let near = |ours: u16, its: u16| ours.abs_diff(its) <= its / 4;
        near(self.pilot, standard.pilot)
            && near(self.zero, standard.zero)
            && near(self.one, standard.one)
    }
}
