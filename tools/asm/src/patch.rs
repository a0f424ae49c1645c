//! Spares most sources their second pass.
//!
//! Usually all that the first pass lacks is the values of some bytes. Their expressions are kept
//! here, and worked out once every symbol is known. Nothing is reported from here: if anything is
//! amiss, the source is simply read again.

use crate::dialect::Rules;
use crate::expr::{Arithmetic, Node, evaluate};
use crate::image::{Image, Place};
use crate::symbols::Symbols;

/// More would take more memory than a second pass takes time.
const MOST_NODES: usize = 1 << 18;

#[derive(Clone, Copy, Debug)]
pub struct PatchId(u32);

/// What a value that is not known yet is for.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The symbol table sees to it.
    Constant,
    /// A number of this many bytes.
    Number(Place, u8),
    /// The distance of a relative jump from this address.
    Distance(Place, u16),
}

#[derive(Default)]
pub struct Patches {
    nodes: Vec<Node>,
    /// Where each expression ends in `nodes`, and its purpose if that is one of ours.
    kept: Vec<(u32, Option<Purpose>)>,
    is_useless: bool,
}

impl Patches {
    /// Keeps an expression that has no value yet.
    pub fn add(&mut self, nodes: &[Node]) -> Option<PatchId> {
        self.is_useless |= self.nodes.len() > MOST_NODES;
        if self.is_useless {
            return None;
        }
        self.nodes.extend_from_slice(nodes);
        self.kept.push((self.nodes.len() as u32, None));
        Some(PatchId(self.kept.len() as u32 - 1))
    }

    pub fn assign(&mut self, id: Option<PatchId>, purpose: Purpose) {
        if let Some(PatchId(index)) = id {
            self.is_useless |= self.kept[index as usize].1.replace(purpose).is_some();
        }
    }

    /// Notes that patching would not be enough.
    pub fn give_up(&mut self) {
        self.is_useless = true;
    }

    /// Fills in every missing byte. None means that the image has to be made again.
    pub fn apply(&self, image: &mut Image, symbols: &Symbols, rules: &Rules) -> Option<()> {
        (!self.is_useless).then_some(())?;
        let (mut start, mut stack) = (0, Vec::new());
        for &(end, purpose) in &self.kept {
            let nodes = &self.nodes[std::mem::replace(&mut start, end as usize)..end as usize];
            let value =
                evaluate(nodes, Arithmetic::of(rules), &mut stack, |id| symbols.value(id)).ok()?;
            match purpose? {
                Purpose::Constant => {}
                Purpose::Number(place, size) => {
                    let (number, size) = (rules.width.signed(value), size.into());
                    fits(number, size)
                        .then(|| image.patch(place, &number.to_le_bytes()[..size]))?;
                }
                Purpose::Distance(place, from) => {
                    let distance = i64::from(u16::try_from(value).ok()?) - i64::from(from);
                    image.patch(place, &i8::try_from(distance).ok()?.to_le_bytes());
                }
            }
        }
        Some(())
    }
}

/// Whether `size` bytes can hold the number, signed or unsigned.
pub fn fits(number: i64, size: usize) -> bool {
    let limit = 1_i64 << (8 * size);
    (-limit / 2..limit).contains(&number)
}
