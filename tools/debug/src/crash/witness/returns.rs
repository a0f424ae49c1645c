//! Whether a return went where a call meant it to.

use super::{Deed, Witness};
use crate::calls::{Call, Kind};
use crate::crash::misstep::{Misstep, Slip};
use crate::family::Family;
use crate::flow::Flow;
use crate::stepper::Stepper;

/// How many instructions lie between a push and a return that is no jump, at the least.
const SHORTEST_BODY: u64 = 3;
/// How far before a push the address that is pushed may be written out.
const LITERAL_REACH: u16 = 12;
/// How many bytes a routine may have left on the stack.
const MOST_SAVED: u16 = 12;

impl Witness<'_> {
    pub(super) fn see_return(&mut self, deed: Deed, stepper: &Stepper) {
        let machine = &stepper.machine;
        let (to, ended) = (machine.cpu.pc, stepper.last.ended);
        let proper = ended.filter(|call| call.slot == deed.sp && call.back == to);
        let slip = match proper {
            Some(call) => {
                let is_own = deed.is_own() && call.kind == Kind::Call;
                self.forgive_for_return(stepper.calls.depth(), is_own);
                let has_changed = self.hl_alt_at_entry.is_some_and(|it| it != machine.cpu.hl_alt);
                let matters = Family::of(machine.model()).usr_must_keep_hl_alt;
                (call.kind == Kind::Entry && has_changed && matters)
                    .then(|| Slip::ChangedHlAlt { by: self.symbols.spot(deed.pc, machine) })
            }
            // A jump by way of the stack.
            None if self.memory[usize::from(to)].is_code => None,
            None => self.stray_return(deed, stepper),
        };
        if let Some(slip) = slip {
            self.suspect(Misstep { time: deed.time, slip }, (deed.pc, to), stepper);
            let is_sure = self.has_forgotten_pop(deed, stepper);
            if let Some(suspect) =
                self.suspects.last_mut().filter(|it| it.misstep.time == deed.time)
            {
                suspect.is_sure = is_sure;
            }
        }
    }

    /// Whether a return went into the middle of the ROM, through a register that its routine had
    /// saved and worked on from. A jump by way of the stack pushes an address that it has in mind.
    fn has_forgotten_pop(&self, deed: Deed, stepper: &Stepper) -> bool {
        let (machine, to) = (&stepper.machine, stepper.machine.cpu.pc);
        let is_saving = |push: Deed| {
            let has_literal =
                (2..=LITERAL_REACH).any(|back| machine.peek_word(push.pc.wrapping_sub(back)) == to);
            push.is_own()
                && push.flow == Flow::Push
                && deed.number - push.number > SHORTEST_BODY
                && !has_literal
        };
        let is_just_above = |call: &Call| {
            !call.is_popped && (2..=MOST_SAVED).contains(&call.slot.wrapping_sub(deed.sp))
        };
        deed.is_own()
            && self.memory[usize::from(deed.sp)].writer.is_some_and(is_saving)
            && stepper.calls.innermost_first().next().is_some_and(is_just_above)
            && self.symbols.is_amid_rom(to, machine)
    }

    /// The ROM returns through words of its own all the time, which is no fault.
    fn stray_return(&self, deed: Deed, stepper: &Stepper) -> Option<Slip> {
        let machine = &stepper.machine;
        let spot = |deed: Deed| self.symbols.spot(deed.pc, machine);
        let (by, to) = (|| spot(deed), || self.named(machine.cpu.pc, machine));
        let ended = stepper.last.ended;
        let had_call = ended.is_some_and(|call| call.slot == deed.sp);
        let writers = [0, 1].map(|it| self.memory[usize::from(deed.sp.wrapping_add(it))].writer);
        let writer = writers.into_iter().flatten().max_by_key(|writer| writer.time);
        let has_moved = |mover: &Deed| {
            deed.is_own()
                && !had_call
                && writer.is_none_or(|it| !it.is_push() || it.time < mover.time)
        };
        match (writer, self.popped, self.moved_stack.filter(has_moved)) {
            (_, Some(taker), _) if deed.is_own() && ended.is_some() && !had_call => {
                Some(Slip::LostReturn { by: by(), to: to(), taker: spot(taker) })
            }
            (_, _, Some(mover)) if stepper.calls.depth() > 0 => {
                Some(Slip::MisplacedReturn { by: by(), to: to(), mover: spot(mover) })
            }
            (Some(writer), ..) if writer.is_push() => {
                (writer.is_own() && writer.flow == Flow::Push).then(|| Slip::PushedReturn {
                    by: by(),
                    to: to(),
                    pusher: self.doer(writer, machine),
                })
            }
            (Some(writer), ..) if writer.is_own() || writer.is_load || had_call => {
                Some(Slip::SpoiltReturn { by: by(), to: to(), writer: self.doer(writer, machine) })
            }
            _ => None,
        }
    }
}
