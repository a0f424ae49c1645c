//! The CPU while it works.

use crate::Cpu;
use std::ops::{Deref, DerefMut};

/// A [`Cpu`] whose busiest registers have been taken out, so that the compiler can keep them in the
/// host's. These fields hide the CPU's own, which are stale until the work is done.
///
/// That holds only while no function that takes one is called, so they are all inlined.
pub(crate) struct Core<'a> {
    pub a: u8,
    pub f: u8,
    pub pc: u16,
    /// R, turned left. Its seven bits that count are then at the top, and wrap by themselves.
    turned_r: u8,
    rest: &'a mut Cpu,
}

impl Cpu {
    /// Lends itself to `work` as a [`Core`].
    #[inline(always)]
    pub(crate) fn work(&mut self, work: impl FnOnce(&mut Core)) {
        // On the stack, the other registers need no pointer. Unless it is hidden, the compiler
        // takes this copy apart as well, and spends more on moving the parts than it saves.
        let mut copy = *self;
        std::hint::black_box(&mut copy);
        let Self { a, f, pc, r, .. } = *self;
        let mut core = Core { a, f, pc, turned_r: r.rotate_left(1), rest: &mut copy };
        work(&mut core);
        *self = *core.rest;
        (self.a, self.f, self.pc, self.r) = (core.a, core.f, core.pc, core.r());
    }
}

impl Core<'_> {
    #[inline(always)]
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    #[inline(always)]
    pub fn set_af(&mut self, value: u16) {
        [self.a, self.f] = value.to_be_bytes();
    }

    #[inline(always)]
    pub fn r(&self) -> u8 {
        self.turned_r.rotate_right(1)
    }

    #[inline(always)]
    pub fn set_r(&mut self, value: u8) {
        self.turned_r = value.rotate_left(1);
    }

    #[inline(always)]
    pub fn count_refreshes(&mut self, count: u8) {
        self.turned_r = self.turned_r.wrapping_add(count << 1);
    }
}

impl Deref for Core<'_> {
    type Target = Cpu;

    #[inline(always)]
    fn deref(&self) -> &Cpu {
        self.rest
    }
}

impl DerefMut for Core<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Cpu {
        self.rest
    }
}
