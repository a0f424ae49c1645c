//! Puts a tape, a cartridge, a snapshot or a saved state into the machine under test.

use super::{Session, Tester};
use crate::fault::{Checked, Fault};
use crate::script::{Load, Target};
use std::time::Duration;
use zxforge_inspect::{Loadable, Medium, wind_to};
use zxforge_machine::{Driver, Loading, Machine};
use zxforge_media::Kind;
use zxforge_model::Computer;
use zxtape::Tape;

impl Session<'_> {
    pub(super) fn load(&mut self, load: &Load, limit: Duration) -> Checked {
        for path in &load.paths {
            if let Some(machine) = self.shared.host.resume(path)? {
                return self.resume(machine, load);
            }
        }
        let (cartridges, tapes): (Vec<_>, Vec<_>) =
            load.paths.iter().cloned().partition(|path| Kind::Cartridge.is_name_of(path));
        let mut media = [cartridges, tapes].into_iter().filter(|paths| !paths.is_empty());
        media.try_for_each(|paths| self.load_medium(&Load { paths, ..load.clone() }, limit))
    }

    /// The sources of what was loaded before are taken to be those of the state.
    fn resume(&mut self, mut machine: Machine, load: &Load) -> Checked {
        if load.paths.len() > 1 || load.from.is_some() || !load.run || load.loading == Loading::Real
        {
            return Err(Fault::StateWithOptions);
        }
        let wanted = self.target.map(|target| target.setup(Some(machine.setup().ram)));
        let wanted = wanted.or(self.tester.as_ref().map(|tester| tester.machine().setup()));
        if let Some(wanted) = wanted.filter(|&wanted| wanted != machine.setup()) {
            return Err(Fault::OtherMachine(load.paths[0].clone(), machine.setup(), wanted));
        }
        self.target
            .iter()
            .try_for_each(|target| machine.fit(machine.add_ons().with(target.add_ons)))?;
        let mut tester = Tester::new(self.shared, Driver::new(machine));
        if let Some(mut earlier) = self.tester.take() {
            earlier.hand_in_coverage();
            earlier.subject.into_iter().for_each(|subject| tester.follow(subject));
        }
        self.tester = Some(tester);
        Ok(())
    }

    fn load_medium(&mut self, load: &Load, limit: Duration) -> Checked {
        let running = self.tester.as_ref().map(|tester| tester.driver.machine.computer());
        let named = self.target.map(|target| target.setup(None).computer());
        let opened = self.shared.open(&load.paths, running.or(named))?;
        let Loadable { subject, add_ons, snapshot, .. } = &*opened;
        let target = self.target.unwrap_or(Target::of(Computer::of(subject.model, subject.ram)));
        let (setup, add_ons) = (target.setup(subject.ram), add_ons.with(target.add_ons));
        let wound = |tape: &Tape| {
            load.from.as_ref().map_or_else(|| Ok(tape.clone()), |it| wind_to(tape, it))
        };
        let mut tester = match (self.tester.take(), &subject.medium) {
            (_, Medium::Tape(tape)) if let Some(snapshot) = snapshot => {
                let needs_tape = load.from.is_some() || load.loading != Loading::Instant;
                if needs_tape && tape.blocks.is_empty() || !load.run {
                    return Err(Fault::NoTapeInSnapshot);
                }
                let mut machine = self.shared.host.power_on(setup)?;
                machine.fit(add_ons)?;
                machine.restore_snapshot(snapshot)?;
                machine.insert_tape(wound(tape)?, load.loading);
                Tester::new(self.shared, Driver::new(machine))
            }
            (Some(tester), Medium::Tape(_)) => tester,
            (None, Medium::Tape(_)) => Tester::new(self.shared, self.shared.boot(setup)?),
            (_, Medium::Cartridge(cartridge)) => {
                let mut machine = self.shared.host.power_on(setup)?;
                machine.fit(add_ons)?;
                machine.insert_cartridge(cartridge)?;
                // Its program starts, and may make a sound, while the machine boots.
                machine.take_sound();
                Tester { acted_at: 0, ..Tester::new(self.shared, Driver::boot(machine)) }
            }
        };
        tester.driver.machine.fit(add_ons)?;
        tester.follow(opened.clone());
        let tester = self.tester.insert(tester);
        if let (Medium::Tape(tape), None) = (&subject.medium, snapshot) {
            let tape = wound(tape)?;
            // A cartridge may have an editor of its own, or a program that wants the tape.
            if !tester.machine().has_cartridge()
                || tester.driver.future().wait_for_editor(limit).is_ok()
            {
                tester.wait_for_editor(limit)?;
            }
            tester.act();
            if load.run {
                tester.driver.start(tape, load.loading)?;
            } else {
                tester.driver.load(tape, load.loading).map(drop)?;
            }
        }
        tester.is_busy = true;
        Ok(())
    }
}
