//! The loudspeaker, as a WAV file.

use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::{self, Seek, Write};
use zxforge_machine::sound::Synthesiser;
use zxforge_machine::{Event, Machine, Observer};

const SPEC: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 44_100,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

/// Writes a WAV as the machine runs.
pub struct Audio<W: Write + Seek> {
    synthesiser: Synthesiser,
    /// The first error ends the recording.
    writer: hound::Result<WavWriter<W>>,
}

impl<W: Write + Seek> Audio<W> {
    /// Starts recording.
    pub fn new(machine: &mut Machine, out: W) -> Self {
        Self {
            synthesiser: Synthesiser::new(machine, SPEC.sample_rate),
            writer: WavWriter::new(out, SPEC),
        }
    }

    /// Ends the recording.
    pub fn finish(mut self, machine: &mut Machine) -> io::Result<()> {
        self.catch_up(machine);
        self.writer.and_then(WavWriter::finalize).map_err(io::Error::other)
    }

    fn catch_up(&mut self, machine: &mut Machine) {
        let mut samples = self.synthesiser.samples(machine).into_iter();
        if let Ok(writer) = &mut self.writer
            && let Err(error) = samples
                .try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))
        {
            self.writer = Err(error);
        }
    }
}

impl<W: Write + Seek> Observer for Audio<W> {
    fn event(&mut self, machine: &mut Machine, event: Event) {
        if event == Event::Frame {
            self.catch_up(machine);
        }
    }
}
