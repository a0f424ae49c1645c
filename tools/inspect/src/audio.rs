//! The loudspeaker, as a WAV file.

use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::{self, Seek, Write};
use zxforge_machine::sound::{Change, Synthesiser};
use zxforge_machine::{Event, Machine, Watcher};

const SPEC: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 44_100,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

/// Writes a WAV as the machine runs.
pub struct Audio<W: Write + Seek> {
    synthesiser: Synthesiser,
    /// What has been heard since samples were last made.
    changes: Vec<(u64, Change)>,
    /// The first error ends the recording.
    writer: hound::Result<WavWriter<W>>,
}

impl<W: Write + Seek> Audio<W> {
    /// Starts recording.
    pub fn start(machine: &Machine, out: W) -> Self {
        Self {
            synthesiser: Synthesiser::starting_now(machine, SPEC.sample_rate),
            changes: Vec::new(),
            writer: WavWriter::new(out, SPEC),
        }
    }

    /// Ends the recording.
    pub fn stop(mut self, machine: &Machine) -> io::Result<()> {
        self.catch_up(machine);
        self.writer.and_then(WavWriter::finalize).map_err(io::Error::other)
    }

    fn catch_up(&mut self, machine: &Machine) {
        let changes = std::mem::take(&mut self.changes);
        let mut samples = self.synthesiser.play(&changes, machine.now()).into_iter();
        if let Ok(writer) = &mut self.writer
            && let Err(error) = samples
                .try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))
        {
            self.writer = Err(error);
        }
    }
}

impl<W: Write + Seek> Watcher for Audio<W> {
    fn wants_sound(&self) -> bool {
        true
    }

    fn sound(&mut self, changes: &[(u64, Change)]) {
        self.changes.extend(changes);
    }

    fn event(&mut self, machine: &Machine, event: Event) {
        if event == Event::Frame {
            self.catch_up(machine);
        }
    }
}
