//! Calls a Z80 routine, and notes all that it does.

use super::{Driver, Observer, Timeout};
use crate::{Event, Touch};
use std::collections::BTreeSet;
use std::time::Duration;
use zxforge_z80::{Cpu, State};

/// SP may drop this far at once and still be the stack. Further, it has been borrowed as a pointer.
const LARGEST_STACK_FRAME: u16 = 256;

/// What a routine did. Interrupt handlers that ran meanwhile are left out.
#[derive(Clone, Debug)]
pub struct Call {
    /// The CPU as the routine got it.
    pub before: Cpu,
    /// The CPU as the routine left it.
    pub after: Cpu,
    /// From its first instruction to the end of its RET, with wait states.
    pub t_states: u64,
    /// The addresses that it wrote to, other than its own stack.
    pub writes: BTreeSet<u16>,
}

impl<O: Observer> Driver<O> {
    /// Runs to a moment at which BASIC is between jobs, so that no routine is half done.
    pub fn wait_for_lull(&mut self, limit: Duration) -> Result<Event, Timeout> {
        self.wait(limit, |_, event| {
            matches!(event, Event::Line(_) | Event::Waiting | Event::Polling)
        })
    }

    /// Calls the routine at `address` from wherever the CPU is, with the registers that `prepare`
    /// leaves. Afterwards the interrupted program has its registers back, even if the time ran out.
    pub fn call(
        &mut self,
        address: u16,
        limit: Duration,
        prepare: impl FnOnce(&mut Cpu),
    ) -> Result<Call, Timeout> {
        self.call_in(None, address, limit, prepare)
    }

    /// The same, with a 128K's `page` switched in meanwhile: see [`Machine::can_call_in`].
    ///
    /// [`Machine::can_call_in`]: crate::Machine::can_call_in
    pub fn call_in(
        &mut self,
        page: Option<u8>,
        address: u16,
        limit: Duration,
        prepare: impl FnOnce(&mut Cpu),
    ) -> Result<Call, Timeout> {
        let caller = self.machine.cpu;
        let mut before = Cpu { state: State::Running, sp: self.machine.stack_for_call(), ..caller };
        let switched = self.machine.switch_for_call();
        let callers_page = page.and_then(|page| self.machine.switch_page(page));
        prepare(&mut before);
        let entry_sp = before.sp.wrapping_sub(2);
        self.machine.poke(entry_sp, &caller.pc.to_le_bytes());
        self.machine.cpu = Cpu { pc: address, sp: entry_sp, ..before };
        // How BASIC stopped before says nothing of a routine that does not come back.
        let earlier_report = self.machine.report.take();
        let callers_stops = std::mem::take(&mut self.machine.stops.progress);
        self.machine.stops.arrive(&self.machine.cpu);

        let mut call = Call { before, after: before, t_states: 0, writes: BTreeSet::new() };
        self.machine.board.sockets_mut().writes = Some(Vec::new());
        let returned = self.follow(&mut call, limit);
        self.machine.board.sockets_mut().writes = None;
        call.after = std::mem::replace(&mut self.machine.cpu, caller);
        self.machine.stops.progress = callers_stops;
        callers_page.and_then(|page| self.machine.switch_page(page));
        if let Some(switched) = switched {
            self.machine.switch_back(switched);
        }
        self.machine.note(Touch::Other);
        returned?;
        self.machine.report = self.machine.report.or(earlier_report);
        Ok(call)
    }

    /// Follows the routine that the program has just called, to its return.
    pub fn finish_call(&mut self, limit: Duration) -> Result<Call, Timeout> {
        let entered = self.machine.cpu;
        let (pc, sp) = (self.machine.peek_word(entered.sp), entered.sp.wrapping_add(2));
        let before = Cpu { pc, sp, ..entered };
        let mut call = Call { before, after: before, t_states: 0, writes: BTreeSet::new() };
        self.machine.keep_writes(true);
        let returned = self.follow(&mut call, limit);
        self.machine.keep_writes(false);
        returned.map(|()| Call { after: self.machine.cpu, ..call })
    }

    fn follow(&mut self, call: &mut Call, limit: Duration) -> Result<(), Timeout> {
        let place = |cpu: &Cpu| (cpu.pc, cpu.sp);
        let (deadline, mut interrupted_at) = (self.machine.after(limit), None);
        let mut deepest = self.machine.cpu.sp;
        while self.machine.now() < deadline && !self.observer.has_seen_enough() {
            let (from, start) = (self.machine.cpu, self.machine.now());
            if self.advance(0) == Event::Interrupt {
                interrupted_at.get_or_insert(place(&from));
            }
            let (to, t_states) = (self.machine.cpu, self.machine.now() - start);
            let writes = self
                .machine
                .board
                .sockets_mut()
                .writes
                .iter_mut()
                .flat_map(|writes| writes.drain(..));
            if interrupted_at.is_some() {
                writes.for_each(drop);
                interrupted_at.take_if(|at| *at == place(&to));
                continue;
            }
            call.t_states += t_states;
            if deepest.checked_sub(to.sp).is_some_and(|step| step <= LARGEST_STACK_FRAME) {
                deepest = to.sp;
            }
            let own_stack = deepest..call.before.sp;
            call.writes.extend(writes.filter(|address| !own_stack.contains(address)));
            if place(&to) == place(&call.before) {
                return Ok(());
            }
        }
        Err(Timeout(limit))
    }
}
