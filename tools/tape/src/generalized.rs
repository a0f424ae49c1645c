//! TZX block 19: data in an alphabet of its own.

use nom::bytes::complete::take;
use nom::multi::count;
use nom::number::complete::{le_u8, le_u16, le_u32};
use nom::{IResult, Parser};

/// A pilot tone and data, each spelt in symbols that are made of pulses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generalized {
    /// The silence after it.
    pub pause_ms: u16,
    /// The symbols of the pilot tone and sync.
    pub pilot_symbols: SymbolTable,
    /// The pilot tone and sync: each a symbol, and how many times it is played.
    pub pilot: Vec<(u8, u16)>,
    /// The symbols of the data.
    pub data_symbols: SymbolTable,
    /// How many symbols `data` holds.
    pub data_length: u32,
    /// The symbols, packed into as few bits each as the alphabet allows, highest first.
    pub data: Vec<u8>,
}

/// An alphabet. Where nothing is spelt in it, a file gives its dimensions but no symbols.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SymbolTable {
    /// The pulses that each symbol has room for.
    pub width: u8,
    /// How many symbols there are, with 0 for 256.
    pub size: u8,
    /// The symbols.
    pub symbols: Vec<Symbol>,
}

/// A few pulses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The two lowest bits are its [`Polarity`].
    pub flags: u8,
    /// As many as the table is wide. A zero ends the symbol early.
    pub slots: Vec<u16>,
}

/// The level at which a symbol starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    /// With an edge, as any pulse does.
    Opposite,
    /// With no edge, prolonging the pulse before.
    Same,
    /// Low.
    Low,
    /// High.
    High,
}

impl Symbol {
    /// How it starts.
    pub fn polarity(&self) -> Polarity {
        match self.flags & 3 {
            0 => Polarity::Opposite,
            1 => Polarity::Same,
            2 => Polarity::Low,
            _ => Polarity::High,
        }
    }

    /// The pulses that are played.
    pub fn pulses(&self) -> &[u16] {
        self.slots.split(|&slot| slot == 0).next().unwrap_or_default()
    }
}

impl SymbolTable {
    fn read(input: &[u8], width: u8, size: u8, used: bool) -> IResult<&[u8], Self, ()> {
        let present = if used { usize::from(size.wrapping_sub(1)) + 1 } else { 0 };
        let symbol = (le_u8, count(le_u16, width.into()));
        let symbols = count(symbol.map(|(flags, slots)| Symbol { flags, slots }), present);
        symbols.map(|symbols| Self { width, size, symbols }).parse(input)
    }

    fn write(&self, body: &mut Vec<u8>) {
        for symbol in &self.symbols {
            body.push(symbol.flags);
            body.extend(symbol.slots.iter().flat_map(|slot| slot.to_le_bytes()));
        }
    }

    pub(crate) fn bits_per_symbol(&self) -> usize {
        (u8::BITS - self.size.wrapping_sub(1).leading_zeros()) as usize
    }
}

impl Generalized {
    /// Reads what follows the block's length.
    pub(crate) fn read(body: &[u8]) -> Option<Self> {
        let dimensions = || (le_u32::<_, ()>, le_u8, le_u8);
        let (rest, (pause_ms, (pilots, pilot_width, pilot_size), (data_length, width, size))) =
            (le_u16, dimensions(), dimensions()).parse(body).ok()?;
        let (rest, pilot_symbols) =
            SymbolTable::read(rest, pilot_width, pilot_size, pilots > 0).ok()?;
        let (rest, pilot) = take::<_, _, ()>((pilots as usize).checked_mul(3)?)(rest).ok()?;
        let pilot = pilot.chunks(3).map(|run| (run[0], u16::from_le_bytes([run[1], run[2]])));
        let (data, data_symbols) = SymbolTable::read(rest, width, size, data_length > 0).ok()?;
        let bits = u64::from(data_length) * data_symbols.bits_per_symbol() as u64;
        (bits.div_ceil(8) <= data.len() as u64).then(|| Self {
            pause_ms,
            pilot_symbols,
            pilot: pilot.collect(),
            data_symbols,
            data_length,
            data: data.to_vec(),
        })
    }

    pub(crate) fn to_body(&self) -> Vec<u8> {
        let mut body = self.pause_ms.to_le_bytes().to_vec();
        body.extend((self.pilot.len() as u32).to_le_bytes());
        body.extend([self.pilot_symbols.width, self.pilot_symbols.size]);
        body.extend(self.data_length.to_le_bytes());
        body.extend([self.data_symbols.width, self.data_symbols.size]);
        self.pilot_symbols.write(&mut body);
        for (symbol, times) in &self.pilot {
            body.push(*symbol);
            body.extend(times.to_le_bytes());
        }
        self.data_symbols.write(&mut body);
        body.extend(&self.data);
        body
    }

    /// The data, as runs of one symbol. An alphabet of one takes no bits, so it is a single run.
    pub(crate) fn data_run(&self, index: usize) -> Option<(u8, u32)> {
        let width = self.data_symbols.bits_per_symbol();
        if width == 0 {
            return (index == 0).then_some((0, self.data_length));
        }
        let first = (index < self.data_length as usize).then(|| index * width)?;
        let bit = |at: usize| Some(self.data.get(at / 8)? >> (7 - at % 8) & 1);
        let symbol = (first..first + width).try_fold(0, |high, at| Some(high << 1 | bit(at)?))?;
        Some((symbol, 1))
    }
}
