//! The first release's names, over those that have taken their place.

use crate::{Audio, photo};
use std::io::{self, Seek, Write};
use zxforge_machine::{Machine, Picture, Watcher};

impl<W: Write + Seek> Audio<W> {
    /// Like [`Audio::start`], and makes the machine note its sound.
    pub fn new(machine: &mut Machine, out: W) -> Self {
        machine.take_sound();
        Self::start(machine, out)
    }

    /// Like [`Audio::stop`], after taking any sound that the machine still holds.
    pub fn finish(mut self, machine: &mut Machine) -> io::Result<()> {
        self.sound(&machine.take_sound());
        self.stop(machine)
    }
}

/// What [`photo::compare`] finds, in words.
pub fn difference(picture: &Picture, png: &[u8]) -> Option<String> {
    photo::compare(picture, png).err().map(|difference| difference.to_string())
}
