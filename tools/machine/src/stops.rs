//! The addresses at which a machine has something to say.
//!
//! A user's breakpoints and the ROM's landmarks are kept apart, and neither hides the other: where
//! both are at one address, the breakpoint comes first, since a landmark may move the CPU on.

use crate::compiled::Trail;
use crate::profile::{Landmark, RomMap};
use std::collections::BTreeSet;
use std::sync::Arc;
use zxforge_z80::{Cpu, State};

/// For each address, whether there is a stop of any kind. A running board reads only this, and
/// one that is neither a breakpoint nor a landmark is a tripwire.
pub(crate) type StopMap = [bool; 0x10000];

/// One thing to say about the address that the CPU has reached.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
    Breakpoint,
    /// One of the ROMs has a landmark here, though it may not be the one in view. Or a compiled
    /// program has a statement here, though it may not be in memory.
    Landmark,
}

#[derive(Clone)]
pub(crate) struct Stops {
    roms: &'static [RomMap],
    breakpoints: Arc<BTreeSet<u16>>,
    /// Where the statements of compiled programs start.
    sites: Arc<BTreeSet<u16>>,
    map: Arc<StopMap>,
    pub progress: Progress,
}

/// Which stops have been told of. It belongs with the CPU's registers.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    /// The address that the CPU has just reached, and which kind of stop to look for next.
    arrival: Option<(u16, Kind)>,
    /// Stops that were interrupted, which must not count again when the handler
    /// returns to them. The innermost is last.
    interrupted: Vec<Place>,
    pub trail: Trail,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    pc: u16,
    sp: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Breakpoint,
    Landmark,
}

impl Stops {
    pub fn new(roms: &'static [RomMap]) -> Self {
        let mut map = [false; _];
        for &(address, _) in roms.iter().flat_map(|rom| rom.landmarks) {
            map[usize::from(address)] = true;
        }
        let (breakpoints, sites, progress) = Default::default();
        Self { roms, breakpoints, sites, map: Arc::new(map), progress }
    }

    pub fn map(&self) -> &StopMap {
        &self.map
    }

    pub fn has_landmarks(&self) -> bool {
        !self.roms.is_empty()
    }

    pub fn set_breakpoint(&mut self, address: u16, set: bool) {
        let breakpoints = Arc::make_mut(&mut self.breakpoints);
        if set {
            breakpoints.insert(address);
        } else {
            breakpoints.remove(&address);
        }
        Arc::make_mut(&mut self.map)[usize::from(address)] = set || self.is_landmark(address);
    }

    pub fn set_tripwires(&mut self, addresses: impl IntoIterator<Item = u16>) {
        let map = Arc::make_mut(&mut self.map);
        addresses.into_iter().for_each(|address| map[usize::from(address)] = true);
    }

    pub fn add_sites(&mut self, addresses: impl Iterator<Item = u16> + Clone) {
        Arc::make_mut(&mut self.sites).extend(addresses.clone());
        self.set_tripwires(addresses);
    }

    /// Where the CPU is, if that is at a stop.
    #[inline]
    pub fn place_of(&self, cpu: &Cpu) -> Option<Place> {
        let is_at_one = self.map[usize::from(cpu.pc)] && cpu.state == State::Running;
        is_at_one.then_some(Place { pc: cpu.pc, sp: cpu.sp })
    }

    /// Notes that the CPU has moved to where it now is.
    #[inline]
    pub fn arrive(&mut self, cpu: &Cpu) {
        let Some(place) = self.place_of(cpu) else { return };
        let Progress { arrival, interrupted, .. } = &mut self.progress;
        match interrupted.iter().position(|&left| left == place) {
            Some(resumed) => interrupted.truncate(resumed),
            None => *arrival = Some((place.pc, Kind::Breakpoint)),
        }
    }

    /// Notes that the landmark at which the CPU is has more to say.
    pub fn arrive_again(&mut self, pc: u16) {
        self.progress.arrival = Some((pc, Kind::Landmark));
    }

    /// Notes that an interrupt took the CPU from a stop.
    #[inline(never)]
    pub fn interrupt(&mut self, from: Place) {
        // What was interrupted deeper in the stack has been abandoned.
        self.progress.interrupted.retain(|left| left.sp > from.sp);
        self.progress.interrupted.push(from);
    }

    /// Whether there may be a stop that has not been told of.
    #[inline]
    pub fn has_arrived(&self) -> bool {
        self.progress.arrival.is_some()
    }

    /// The next stop at `pc` that has not been told of.
    #[inline]
    pub fn take_due(&mut self, pc: u16) -> Option<Stop> {
        let (_, kind) = self.progress.arrival.take().filter(|&(address, _)| address == pc)?;
        if kind == Kind::Breakpoint && self.breakpoints.contains(&pc) {
            self.progress.arrival = Some((pc, Kind::Landmark));
            return Some(Stop::Breakpoint);
        }
        if self.is_landmark(pc) {
            return Some(Stop::Landmark);
        }
        (kind == Kind::Breakpoint).then(|| self.trip(pc))
    }

    #[cold]
    fn trip(&mut self, address: u16) -> Stop {
        Arc::make_mut(&mut self.map)[usize::from(address)] = false;
        Stop::Breakpoint
    }

    fn is_landmark(&self, address: u16) -> bool {
        (0..self.roms.len()).any(|rom| self.landmark_at(rom, address).is_some())
            || self.sites.contains(&address)
    }

    pub fn landmark_at(&self, rom: usize, address: u16) -> Option<Landmark> {
        self.roms
            .get(rom)?
            .landmarks
            .iter()
            .find(|&&(at, _)| at == address)
            .map(|&(_, landmark)| landmark)
    }
}
