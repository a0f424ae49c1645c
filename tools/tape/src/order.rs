//! Follows a tape's loops, jumps and calls.

use crate::{Block, Tape};
use std::collections::HashSet;

/// Blocks, of any kind, that are passed before a tape is taken to be absurd. A tape with no loop
/// cannot reach this, since its own blocks are allowed for too.
const MOST_REPEATS: usize = 1 << 20;

/// The blocks of a tape as they are played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayOrder {
    /// Indices into [`Tape::blocks`]. Loops, jumps, calls and returns are not among them.
    pub blocks: Vec<usize>,
    /// What ended the order early, if anything did.
    pub error: Option<FlowError>,
}

/// Why a tape cannot be played to its end. Blocks count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FlowError {
    /// A jump or a call leaves the tape.
    #[error("block {} leads outside the tape", .0 + 1)]
    Outside(usize),
    /// A jump repeats for ever. The order goes round once.
    #[error("block {} makes the tape repeat for ever", .0 + 1)]
    Endless(usize),
    /// Loops and calls repeat over a million blocks.
    #[error("block {} repeats too many blocks", .0 + 1)]
    TooLong(usize),
}

/// Where a player is. TZX nests neither loops nor calls, so there is at most one of each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Head {
    block: usize,
    /// The loop's first block, and the rounds that remain.
    repeat: Option<(usize, u16)>,
    /// The calling block, and how many of its calls are done.
    call: Option<(usize, usize)>,
}

impl Tape {
    /// The order in which the blocks are played.
    pub fn play_order(&self) -> PlayOrder {
        let mut blocks = Vec::new();
        let error = self.follow(&mut blocks).err();
        PlayOrder { blocks, error }
    }

    fn follow(&self, order: &mut Vec<usize>) -> Result<(), FlowError> {
        let mut head = Head::default();
        let mut visited = HashSet::new();
        let steers = self.blocks.iter().any(|block| matches!(block, Block::Jump(_)));
        let mut previous = 0;
        for _ in 0..=self.blocks.len() + MOST_REPEATS {
            let here = head.block;
            let Some(block) = self.blocks.get(here) else { return Ok(()) };
            if steers && !visited.insert(head) {
                return Err(FlowError::Endless(previous));
            }
            head.block += 1;
            match block {
                Block::Jump(distance) => head.block = self.target(here, *distance)?,
                Block::LoopStart(times) => head.repeat = Some((here + 1, *times)),
                Block::LoopEnd => {
                    if let Some((first, rounds @ 2..)) = head.repeat.take() {
                        (head.block, head.repeat) = (first, Some((first, rounds - 1)));
                    }
                }
                Block::Call(_) => self.call(&mut head, here, 0)?,
                Block::Return => {
                    if let Some((caller, done)) = head.call {
                        self.call(&mut head, caller, done + 1)?;
                    }
                }
                _ => order.push(here),
            }
            previous = here;
        }
        Err(FlowError::TooLong(previous))
    }

    /// Makes the next call of the block `caller`, or goes on after that block.
    fn call(&self, head: &mut Head, caller: usize, done: usize) -> Result<(), FlowError> {
        (head.block, head.call) = match &self.blocks[caller] {
            Block::Call(distances) if done < distances.len() => {
                (self.target(caller, distances[done])?, Some((caller, done)))
            }
            _ => (caller + 1, None),
        };
        Ok(())
    }

    fn target(&self, from: usize, distance: i16) -> Result<usize, FlowError> {
        let target = from.checked_add_signed(distance.into());
        target.filter(|&target| target <= self.blocks.len()).ok_or(FlowError::Outside(from))
    }
}
