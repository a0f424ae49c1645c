//! The calls that are under way, followed beside the machine's stack.
//!
//! The stack alone cannot say which of its words are return addresses, and programs borrow SP as a
//! pointer. So a call ends only when its own word is returned through or written over.

use crate::flow::{self, Flow};
use zxforge_machine::{Cpu, Machine};

/// A routine that has taken its return address has left once it jumps this far from its start.
const LONGEST_INLINE_READER: u16 = 128;
/// How much of a stack is searched for calls that nobody saw being made.
const DEEPEST_GUESS: u16 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Call,
    /// With whether the CPU was halted, and so has yet to reach the instruction that it goes back to.
    Interrupt {
        woke: bool,
    },
    /// The ROM handed over to the program's own code, as for USR.
    Entry,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub kind: Kind,
    /// The instruction that made it, or that was interrupted.
    pub site: u16,
    /// Where it went.
    pub entry: u16,
    /// Where its return address is kept, and what that is.
    pub slot: u16,
    pub back: u16,
    /// Whether the routine has popped that, as one with inline data does.
    pub is_popped: bool,
    /// How many interrupts are under way, with this one.
    interrupts: u16,
}

/// The outermost is first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Calls(Vec<Call>);

impl Calls {
    /// The calls of the program's own that a stack appears to hold.
    pub fn guess(machine: &Machine) -> Self {
        let slots = (machine.cpu.sp..u16::MAX).step_by(2).take(DEEPEST_GUESS.into());
        let call = |slot| {
            let back = machine.peek_word(slot);
            let (site, entry) = flow::call_before(machine, back)?;
            let kind = Kind::Call;
            let call = Call { kind, site, entry, slot, back, is_popped: false, interrupts: 0 };
            (!machine.is_system_code(site)).then_some(call)
        };
        Self(slots.rev().filter_map(call).collect())
    }

    pub fn innermost_first(&self) -> impl Iterator<Item = &Call> {
        self.0.iter().rev()
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn interrupts(&self) -> u16 {
        self.0.last().map_or(0, |call| call.interrupts)
    }

    /// Whether a call's return address has been popped from `slot`.
    pub fn has_lost(&self, slot: u16) -> bool {
        self.0.iter().any(|call| call.is_popped && call.slot == slot)
    }

    /// Whether the ROM has only just handed over to the program's own code.
    pub fn is_just_entered(&self, cpu: &Cpu) -> bool {
        self.0.last().is_some_and(|call| call.kind == Kind::Entry && call.entry == cpu.pc)
    }

    /// Whether the innermost routine has taken its return address, so that a plain jump may leave it.
    pub fn may_end_by_jump(&self) -> bool {
        self.0.last().is_some_and(|call| call.is_popped)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Follows a step from `pc` and `sp`, and gives the call that it ended.
    #[inline]
    pub fn follow(
        &mut self,
        machine: &Machine,
        flow: Flow,
        (pc, sp): (u16, u16),
        was_halted: bool,
    ) -> Option<Call> {
        match flow {
            Flow::Call => self.begin(machine, Kind::Call, pc),
            Flow::Interrupt => self.begin(machine, Kind::Interrupt { woke: was_halted }, pc),
            Flow::Push => self.push(machine.cpu.sp),
            Flow::Pop => {
                if let Some(index) = self.owner(sp) {
                    self.0[index].is_popped = true;
                }
            }
            Flow::Return | Flow::ComputedJump => {
                let owner = self.owner(sp).filter(|_| flow == Flow::Return);
                let ended = owner.or_else(|| self.left(machine.cpu.sp)).map(|it| self.end(it));
                if ended.is_none() && is_entry(machine, pc) {
                    self.begin(machine, Kind::Entry, pc);
                }
                return ended;
            }
            Flow::Jump => {
                let is_far = |&index: &usize| {
                    machine.cpu.pc.wrapping_sub(self.0[index].entry) > LONGEST_INLINE_READER
                };
                return self.left(machine.cpu.sp).filter(is_far).map(|index| self.end(index));
            }
            Flow::Plain | Flow::MoveStack | Flow::Repeat | Flow::Idle => {}
        }
        None
    }

    fn begin(&mut self, machine: &Machine, kind: Kind, site: u16) {
        let (entry, slot) = (machine.cpu.pc, machine.cpu.sp);
        if let Some(owner) = self.owner(slot) {
            // A routine that has popped its address may make calls, but not the one that led to it.
            let is_repeated = |call: &Call| call.slot == slot && call.site == site;
            let abandoned = (!self.0[owner].is_popped).then_some(owner);
            if let Some(index) = abandoned.or_else(|| self.0.iter().rposition(is_repeated)) {
                self.0.truncate(index);
            }
        }
        let interrupts =
            self.interrupts().saturating_add(matches!(kind, Kind::Interrupt { .. }).into());
        let back = machine.peek_word(slot);
        self.0.push(Call { kind, site, entry, slot, back, is_popped: false, interrupts });
    }

    fn push(&mut self, slot: u16) {
        match self.owner(slot) {
            Some(index) if self.0[index].is_popped => self.0[index].is_popped = false,
            Some(abandoned) => self.0.truncate(abandoned),
            None => {}
        }
    }

    fn end(&mut self, index: usize) -> Call {
        let call = self.0[index];
        self.0.truncate(index);
        call
    }

    /// The call whose return address is kept at `slot`.
    fn owner(&self, slot: u16) -> Option<usize> {
        if self.0.last()?.slot > slot {
            return None;
        }
        self.0.iter().rposition(|call| call.slot == slot)
    }

    /// The outermost of the calls whose return addresses have all been taken off the stack.
    fn left(&self, sp: u16) -> Option<usize> {
        let gone = self.innermost_first().take_while(|call| call.is_popped && call.slot < sp);
        Some(self.0.len() - gone.count()).filter(|&index| index < self.0.len())
    }
}

fn is_entry(machine: &Machine, from: u16) -> bool {
    let to = machine.cpu.pc;
    !machine.is_rom(to) && machine.is_system_code(from) && !machine.is_system_code(to)
}
