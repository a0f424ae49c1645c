//! The bytes on a tape, whatever kind of block carries them.

use crate::decode::{self, Damage, Decoder, Found, MILLISECOND, duration};
use crate::wav::LONGEST;
use crate::{Block, Level, Packet, Player, RomData, Tape};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::time::Duration;

/// More than the samples of the largest direct recording that a file may hold.
const MOST_PULSES: u64 = 160_000_000;
/// Edges that are further apart than this are in separate sounds.
const LONGEST_PULSE: f64 = 10.0 * MILLISECOND;
/// Less sound than this beside a block is only the edge that ends it, or a click.
const LONGEST_CLICK: Duration = Duration::from_millis(25);

/// A tape as a machine would hear it.
///
/// A TZX file may spell a block out as a tone, pulses and bits, in symbols of its own, or as a
/// recording. Here each such signal is the plain block that it stands for.
///
/// ```
/// use zxtape::{Block, Packet, Tape};
///
/// let data = Packet::encode(0xFF, b"hello").into();
/// let spelt_out = Tape::from_iter([
///     Block::Tone { pulse: 2168, count: 3223 },
///     Block::Pulses(vec![667, 735]),
///     Block::PureData { zero: 855, one: 1710, data, pause_ms: 1000 },
/// ]);
/// assert_eq!(spelt_out.contents().tape().blocks, [Block::spectrum(0xFF, b"hello")]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contents {
    /// In the order that they are first played, and then those that never are.
    pub items: Vec<Item>,
    /// The tape's blocks that have been decoded, but that hold other sound too.
    pub partly_read: BTreeSet<usize>,
    /// Whether there are signals that were left as they are, as the tape plays for over two
    /// hours or has more pulses than any recording.
    pub is_too_long: bool,
    /// The tape's blocks that end a signal whose bits are all alike, and might be 0 or 1.
    pub guessed: BTreeSet<usize>,
}

/// A block of a tape, or one that its signal stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// The block.
    pub block: Block,
    /// Which of the tape's blocks it is, or ends in.
    pub index: usize,
    /// Whether it was decoded from blocks of other kinds.
    pub is_decoded: bool,
    /// Whether a player comes to it. Loops, jumps and calls are followed, and not played.
    pub is_played: bool,
    /// What was lost of a decoded block. For a wrong checksum, see [`Packet::is_intact`].
    pub damage: Option<Damage>,
    /// Which of the tape's blocks it starts in, and how far in.
    pub(crate) start: (usize, Duration),
}

impl Contents {
    /// A tape of all that is played, and then of any bytes that are not.
    pub fn tape(&self) -> Tape {
        let wanted = self.items.iter().filter(|item| item.is_played || is_plain(&item.block));
        wanted.map(|item| item.block.clone()).collect()
    }

    /// Whether any signal was decoded.
    pub fn has_decoded(&self) -> bool {
        self.items.iter().any(|item| item.is_decoded)
    }
}

impl Tape {
    /// The plain blocks that its signals stand for, if they are sound and there is nothing else.
    pub fn decoded(&self) -> Option<Self> {
        let contents = self.contents();
        let is_clear = |item: &Item| {
            item.damage.is_none()
                && !is_bare_signal(&item.block)
                && item.block.packet().is_none_or(Packet::is_intact)
        };
        let is_whole = contents.partly_read.is_empty() && contents.items.iter().all(is_clear);
        is_whole.then(|| contents.tape())
    }

    pub(crate) fn is_too_long_to_play(&self) -> bool {
        let extent = self.extent();
        extent.strokes > MOST_PULSES || extent.duration() > LONGEST
    }

    /// What a machine would hear.
    pub fn contents(&self) -> Contents {
        let order = self.play_order().blocks;
        let mut contents = Contents::default();
        let mut decoded = Decoded::default();
        if order.iter().any(|&index| is_bare_signal(&self.blocks[index])) {
            contents.is_too_long = self.is_too_long_to_play();
            if !contents.is_too_long {
                decoded = Decoded::of(self, &order);
            }
        }
        let mut is_met = vec![false; self.blocks.len()];
        let mut found = decoded.found.into_iter().peekable();
        let mut found_before = HashSet::new();
        for (position, &index) in order.iter().enumerate() {
            let ending_here = std::iter::from_fn(|| found.next_if(|&(end, _)| end == position));
            for (place, (_, item)) in ending_here.enumerate() {
                if found_before.insert((index, place)) {
                    contents.items.push(item);
                }
            }
            if !std::mem::replace(&mut is_met[index], true) && !decoded.carriers.contains(&index) {
                contents.items.push(Item::of(self, index, true));
            }
        }
        let unplayed = (0..self.blocks.len()).filter(|&index| !is_met[index]);
        contents.items.extend(unplayed.map(|index| Item::of(self, index, false)));
        Contents { partly_read: decoded.partly_read, guessed: decoded.guessed, ..contents }
    }
}

impl Item {
    fn of(tape: &Tape, index: usize, is_played: bool) -> Self {
        let block = &tape.blocks[index];
        let decoded = match (block, block.rom_data()) {
            (Block::Generalized(_), Some(RomData::Zx80 { image })) => {
                Some(Block::zx80(image.into()))
            }
            (Block::Generalized(_), Some(RomData::Zx81 { name, image })) => {
                Some(Block::zx81(name, image.into()))
            }
            (&Block::Turbo { timing, ref data, pause_ms }, _) if data.used_in_last < 8 => {
                // The ROM does not listen to bits that follow the checksum.
                let whole = data.bytes.split_last().map(|(_, whole)| whole);
                let whole = whole.filter(|whole| Packet(whole).is_intact());
                whole.map(|whole| Block::Turbo { timing, data: whole.to_vec().into(), pause_ms })
            }
            _ => None,
        };
        let is_decoded = decoded.is_some();
        let block = decoded.unwrap_or_else(|| block.clone());
        Self { block, index, is_decoded, is_played, damage: None, start: (index, Duration::ZERO) }
    }
}

/// Whether a block's bytes can be seen without playing it.
fn is_plain(block: &Block) -> bool {
    block.packet().is_some() || block.rom_data().is_some()
}

fn is_bare_signal(block: &Block) -> bool {
    block.has_signal() && !is_plain(block)
}

/// A run of edges in one block.
struct Sound {
    /// Where that block is in the order of play.
    position: usize,
    /// When that block starts.
    block_start: Duration,
    time: Range<Duration>,
}

/// What the bare signals of a tape stand for.
#[derive(Default)]
struct Decoded {
    /// Each with the position of the block that it ends in.
    found: Vec<(usize, Item)>,
    /// The blocks that those were found in.
    carriers: HashSet<usize>,
    partly_read: BTreeSet<usize>,
    guessed: BTreeSet<usize>,
}

impl Decoded {
    fn of(tape: &Tape, order: &[usize]) -> Self {
        let (all_found, sounds) = listen(tape);
        let mut decoded = Self::default();
        let mut unread: Vec<_> =
            sounds.iter().map(|it| it.time.end.saturating_sub(it.time.start)).collect();
        let mut is_announced = false;
        let guesses: Vec<_> =
            (0..all_found.len()).map(|at| decode::is_guess(&all_found, at)).collect();
        for (mut found, is_guess) in all_found.into_iter().zip(guesses) {
            let follows_header = std::mem::replace(&mut is_announced, found.announces().is_some());
            let first = sounds.partition_point(|sound| !sound.lasts_past(found.time.start));
            let count =
                sounds[first..].partition_point(|sound| sound.starts_before(found.time.end));
            let carrying = &sounds[first..][..count];
            let indices = || carrying.iter().map(|sound| order[sound.position]);
            let is_news = is_news(&found, indices().map(|index| &tape.blocks[index]));
            let Some(last) =
                carrying.last().filter(|_| is_news && is_block(&found, follows_header))
            else {
                continue;
            };
            decoded.carriers.extend(indices());
            for (sound, unread) in carrying.iter().zip(&mut unread[first..]) {
                let start = sound.time.start.max(found.time.start);
                let shared = sound.time.end.min(found.time.end).saturating_sub(start);
                *unread = unread.saturating_sub(shared);
            }
            // A block of bytes can be as odd as that, and is taken as it is.
            if found.block.packet().is_some() {
                found.damage.take_if(|it| matches!(it, Damage::Checksum | Damage::Inconsistent));
            }
            decoded.guessed.extend(is_guess.then_some(order[last.position]));
            let Sound { position, block_start, .. } = carrying[0];
            let start = (order[position], found.time.start.saturating_sub(block_start));
            let (Found { block, damage, .. }, index) = (found, order[last.position]);
            let item = Item { block, index, is_decoded: true, is_played: true, damage, start };
            decoded.found.push((last.position, item));
        }
        let with_more = sounds.iter().zip(unread).filter(|&(_, unread)| unread > LONGEST_CLICK);
        let with_more = with_more.map(|(sound, _)| order[sound.position]);
        decoded.partly_read = with_more.filter(|index| decoded.carriers.contains(index)).collect();
        decoded
    }
}

/// Whether decoding has shown more than the blocks that carry a signal show by themselves.
fn is_news<'a>(found: &Found, carriers: impl Iterator<Item = &'a Block> + Clone) -> bool {
    let says_as_much = |plain: &Block| {
        // A block with no tone of its own is the better for one that comes before it.
        let is_same = plain.packet() == found.block.packet()
            && (plain.rom_data().is_some() || found.block.rom_data().is_none());
        is_same || found.damage.is_some()
    };
    carriers.clone().any(is_bare_signal) && !carriers.filter(|it| is_plain(it)).any(says_as_much)
}

/// A loader with a scheme of its own sounds like damage. Only what the ROM was to load can be known
/// to be damaged.
fn is_block(found: &Found, follows_header: bool) -> bool {
    match (&found.block, found.damage) {
        (_, None) | (Block::Zx80 { .. } | Block::Zx81 { .. }, _) => true,
        (Block::Standard { data, .. }, Some(damage)) => {
            let is_header = data.len() <= Packet::HEADER_SIZE && data[0] == Packet::HEADER;
            follows_header || is_header || matches!(damage, Damage::Checksum | Damage::Inconsistent)
        }
        (_, Some(damage)) => follows_header || damage == Damage::Inconsistent,
    }
}

impl Sound {
    /// Allows for rounding, where one block starts as another ends.
    const SLACK: Duration = Duration::from_micros(20);

    fn lasts_past(&self, time: Duration) -> bool {
        self.time.end > time + Self::SLACK
    }

    fn starts_before(&self, time: Duration) -> bool {
        self.time.start + Self::SLACK < time
    }
}

/// Plays a tape to a decoder.
fn listen(tape: &Tape) -> (Vec<Found>, Vec<Sound>) {
    let mut decoder = Decoder::new(None);
    let mut sounds: Vec<((usize, f64), Range<f64>)> = Vec::new();
    let (mut time, mut level) = (0.0, Level::Silent);
    // The position of the block that is playing, and when it started.
    let mut playing = (0, 0.0);
    for (position, pulse) in Player::new(tape.clone()).placed_pulses() {
        if position != playing.0 {
            playing = (position, time);
        }
        if pulse.level.is_high() != decoder.is_high() {
            decoder.edge(time);
        }
        if pulse.level != level && pulse.level != Level::Silent {
            let end = time + f64::from(pulse.t_states).min(LONGEST_PULSE);
            match sounds.last_mut() {
                Some((last, sound)) if last.0 == position && time - sound.end < LONGEST_PULSE => {
                    sound.end = end;
                }
                _ => sounds.push((playing, time..end)),
            }
        }
        (time, level) = (time + f64::from(pulse.t_states), pulse.level);
    }
    let sound = |((position, block_start), time): ((usize, f64), Range<f64>)| Sound {
        position,
        block_start: duration(block_start),
        time: duration(time.start)..duration(time.end),
    };
    (decode::settle(decoder.finish()), sounds.into_iter().map(sound).collect())
}
