//! What can cost a ZX80 or ZX81 its picture.

use super::{Agent, Deed, Witness};
use crate::crash::misstep::{Misstep, Slip};
use crate::family::Family;
use crate::flow::{self, HALT};
use crate::stepper::{NOT_A_GLYPH, Stepper};
use zxforge_basic::syntax::Keyword;
use zxforge_machine::{Cpu, Machine};

/// A picture that is steady this part of a second after something was done has survived it.
const PARTS_OF_A_SECOND: u64 = 10;

impl Witness<'_> {
    pub(super) fn forgive_for_picture(&mut self, machine: &Machine) {
        if self.suspects.is_empty()
            || Family::of(machine.model()).display.is_some_and(|it| it.is_broken(machine))
        {
            return;
        }
        let lately =
            machine.now().saturating_sub(u64::from(machine.clock_hz()) / PARTS_OF_A_SECOND);
        self.suspects
            .retain(|it| !it.misstep.slip.is_against_picture() || it.misstep.time > lately);
    }

    /// `deed` is a step of the program's own.
    pub(super) fn see_registers_of_picture(&mut self, deed: Deed, before: &Cpu, stepper: &Stepper) {
        let (machine, after) = (&stepper.machine, &stepper.machine.cpu);
        let changes = [
            (before.ix != after.ix, Some("IX")),
            (before.iy != after.iy, Some("IY")),
            (before.af_alt != after.af_alt, Some("AF'")),
            (!before.iff1 && after.iff1, None),
        ];
        let Some((_, register)) = changes.into_iter().find(|&(has_changed, _)| has_changed) else {
            return;
        };
        let has_slow = Family::of(machine.model()).display.is_some_and(|it| it.mode.is_some());
        // A program that makes its own picture does so in an interrupt.
        if has_slow && machine.has_picture() && stepper.calls.interrupts() == 0 {
            let by = self.symbols.spot(deed.pc, machine);
            let slip = match register {
                Some(register) => Slip::TookRegister { by, register },
                None => Slip::EnabledInterrupts { by },
            };
            self.suspect(Misstep { time: deed.time, slip }, (deed.pc, deed.pc), stepper);
        }
    }

    pub(super) fn see_change_to_display(
        &mut self,
        deed: Deed,
        address: u16,
        old: u8,
        stepper: &Stepper,
    ) {
        let machine = &stepper.machine;
        let Some(display) = Family::of(machine.model()).display else { return };
        let file = machine.peek_word(display.d_file)..machine.peek_word(display.end);
        let damage = match machine.peek(address) {
            _ if address & !1 == display.d_file => "changed D_FILE",
            _ if !file.contains(&address) => return,
            _ if old == HALT => "wrote over a NEWLINE of the display file",
            HALT => "put a NEWLINE in the middle of the display file",
            new if new & NOT_A_GLYPH != 0 => "put a code that is no character in the display file",
            _ => return,
        };
        // The ROM moves the display about whenever it prints.
        let is_poke =
            || matches!(deed.agent, Agent::Statement(it) if self.program.1.does(it, Keyword::Poke));
        if deed.is_own() || !flow::is_block(machine, deed.pc) && is_poke() {
            let slip = Slip::SpoiltDisplay { by: self.doer(deed, machine), address, damage };
            self.suspect(Misstep { time: deed.time, slip }, (deed.pc, address), stepper);
        }
    }
}
