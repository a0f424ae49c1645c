//! A stack, or a block instruction, that runs on into what is not its own.

use super::{Deed, Witness};
use crate::crash::misstep::{Misstep, Slip};
use crate::family::Family;
use crate::stepper::Stepper;
use zxforge_machine::Machine;

const END_OF_ROM: u16 = 0x4000;
const SYSTEM_VARIABLES: &str = "BASIC's system variables";

/// The address just past each of the machine's own areas, and its name.
pub(super) fn ends_of_basic(machine: &Machine) -> [(u16, &'static str); 3] {
    [
        (machine.variables_area().end, "BASIC's variables and program"),
        (Family::of(machine.model()).system_variables.end, SYSTEM_VARIABLES),
        (END_OF_ROM, "the ROM"),
    ]
}

impl Witness<'_> {
    /// The stack comes from above, so it meets the last byte of an area first.
    pub(super) fn see_growth_of_stack(
        &mut self,
        deed: Deed,
        address: u16,
        old: u8,
        stepper: &Stepper,
    ) {
        let (machine, end) = (&stepper.machine, address.wrapping_add(1));
        let of_basic = self.ends_of_basic.iter().find(|(its, _)| *its == end);
        let of_code = self.ends_of_code.get(&end).filter(|code| code.last_word >> 8 == old.into());
        let what = of_code.map(|code| format!("the code at {}", code.place));
        let is_meant = || self.stack_tops.contains(&end) && end != END_OF_ROM;
        if let Some(what) =
            what.or(of_basic.map(|(_, what)| (*what).to_owned())).filter(|_| !is_meant())
        {
            let slip = Slip::StackGrew {
                by: self.doer(deed, machine),
                what,
                calls: stepper.calls.depth(),
            };
            self.suspect(Misstep { time: deed.time, slip }, (deed.pc, address), stepper);
        }
    }

    /// One of the program's own has written to `address`, and has more to write.
    pub(super) fn see_block_write(&mut self, deed: Deed, address: u16, stepper: &Stepper) {
        let machine = &stepper.machine;
        let is_live = |call: &crate::calls::Call| call.slot == address && !call.is_popped;
        let what = if address == Family::of(machine.model()).system_variables.start {
            SYSTEM_VARIABLES
        } else if stepper.calls.innermost_first().take(1).any(is_live) {
            "the stack"
        } else {
            return;
        };
        let slip = Slip::Overran { by: self.symbols.spot(deed.pc, machine), what };
        self.suspect(Misstep { time: deed.time, slip }, (deed.pc, address), stepper);
    }
}
