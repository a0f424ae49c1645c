//! Who took a step, and for whom.

use super::{Agent, Deed, Witness};
use crate::calls::{Call, Kind};
use crate::crash::misstep::{Doer, Misstep, Named, Slip};
use crate::flow::Flow;
use crate::stepper::Stepper;
use zxforge_machine::Machine;

/// The ROM's own calls go no deeper.
const DEEPEST_ROM: usize = 32;

impl Witness<'_> {
    pub(super) fn agent(&self, stepper: &Stepper) -> Agent {
        let Stepper { machine, last, calls, .. } = stepper;
        let is_own = |address| self.symbols.is_own_code(address, machine);
        let caller = |call: &Call| match call.kind {
            Kind::Interrupt { .. } => Some(Agent::Interrupt),
            _ => is_own(call.site).then_some(Agent::Call(call.site)),
        };
        if last.flow != Flow::Interrupt && is_own(last.pc) {
            return Agent::Own;
        }
        let of_basic = || machine.statement().map(Agent::Statement);
        calls
            .innermost_first()
            .take(DEEPEST_ROM)
            .find_map(caller)
            .or_else(of_basic)
            .unwrap_or(Agent::Rom)
    }

    pub(super) fn doer(&self, deed: Deed, machine: &Machine) -> Doer {
        let as_it_was = || self.blocks.get(&deed.pc).filter(|_| deed.flow == Flow::Repeat).cloned();
        let spot = || as_it_was().unwrap_or_else(|| self.symbols.spot(deed.pc, machine));
        match deed.agent {
            _ if deed.is_load => Doer::Tape,
            Agent::Own => Doer::Code(spot()),
            Agent::Interrupt => Doer::Interrupt,
            Agent::Call(site) => Doer::RomFor(self.symbols.spot(site, machine)),
            // A crash may have made nonsense of the system variables.
            Agent::Statement(statement) if self.program.1.has(statement) => {
                let excerpt = self.symbols.info.statement(statement, machine);
                Doer::Basic(statement, excerpt.map(|excerpt| excerpt.place.clone()))
            }
            Agent::Statement(_) | Agent::Rom => Doer::Rom(spot()),
        }
    }

    /// The step `deed`, as what brought the CPU to where it is.
    pub(super) fn journey(&self, deed: Deed, machine: &Machine) -> Misstep {
        let to = self.named(machine.cpu.pc, machine);
        let slip = match (self.doer(deed, machine), deed.flow) {
            (Doer::Interrupt, _) => Slip::Interrupted { to },
            (Doer::Code(last), Flow::Plain | Flow::Push | Flow::Pop | Flow::MoveStack) => {
                Slip::FellThrough { last }
            }
            (Doer::Code(by), _) => Slip::Went { by, to },
            (by, _) => Slip::Basic { by, to },
        };
        Misstep { time: deed.time, slip }
    }

    pub(super) fn named(&self, address: u16, machine: &Machine) -> Named {
        // `ROM_START` would only distract from the number.
        if address == 0 { "$0000".into() } else { self.symbols.describe(address, machine) }
    }
}
