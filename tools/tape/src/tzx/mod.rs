//! TZX 1.20: a signature, then blocks that each start with an ID.

mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

pub(crate) const SIGNATURE: &[u8] = b"ZXTape!\x1A";

/// How a block's length is found. After its ID come `fixed` bytes, a count of `count_size` bytes,
/// and that many items of `item_size` bytes.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub kind: &'static str,
    fixed: usize,
    count_size: usize,
    item_size: usize,
}

impl Layout {
    pub fn of(id: u8) -> Self {
        let (kind, fixed, count_size, item_size) = match id {
            0x10 => ("standard data", 2, 2, 1),
            0x11 => ("turbo data", 15, 3, 1),
            0x12 => ("tone", 4, 0, 1),
            0x13 => ("pulses", 0, 1, 2),
            0x14 => ("pure data", 7, 3, 1),
            0x15 => ("direct recording", 5, 3, 1),
            0x18 => ("CSW recording", 0, 4, 1),
            0x19 => ("generalized data", 0, 4, 1),
            0x20 => ("pause", 2, 0, 1),
            0x21 => ("group start", 0, 1, 1),
            0x22 => ("group end", 0, 0, 1),
            0x23 => ("jump", 2, 0, 1),
            0x24 => ("loop start", 2, 0, 1),
            0x25 => ("loop end", 0, 0, 1),
            0x26 => ("call", 0, 2, 2),
            0x27 => ("return", 0, 0, 1),
            0x28 => ("menu", 0, 2, 1),
            0x2A => ("stop if 48K", 0, 4, 1),
            0x2B => ("signal level", 0, 4, 1),
            0x30 => ("text", 0, 1, 1),
            0x31 => ("message", 1, 1, 1),
            0x32 => ("archive info", 0, 2, 1),
            0x33 => ("hardware type", 0, 1, 3),
            0x34 => ("emulation info", 8, 0, 1),
            0x35 => ("custom info", 16, 4, 1),
            0x40 => ("snapshot", 1, 3, 1),
            0x5A => ("glue", 9, 0, 1),
            // The standard promises that any later block starts with its length.
            _ => ("unknown", 0, 4, 1),
        };
        Self { kind, fixed, count_size, item_size }
    }

    /// Where the items start in a block's body.
    fn head_length(self) -> usize {
        self.fixed + self.count_size
    }

    /// The length of the body that `rest` starts with, or the least that it could be.
    fn body_length(self, rest: &[u8]) -> usize {
        let count = rest.get(self.fixed..self.head_length()).unwrap_or_default();
        let count = count.iter().rfold(0, |high, &low| high << 8 | usize::from(low));
        count.saturating_mul(self.item_size).saturating_add(self.head_length())
    }

    /// A body, unless there are too many items to count.
    fn join(self, fixed: &[u8], items: &[u8]) -> Option<Vec<u8>> {
        let count = ((items.len() / self.item_size) as u64).to_le_bytes();
        let (count, overflow) = count.split_at(self.count_size);
        overflow.iter().all(|&byte| byte == 0).then(|| [fixed, count, items].concat())
    }
}
