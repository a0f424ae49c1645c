//! The lengths of pulses, as both a CSW file and TZX's block hold them: each is one byte, or a zero
//! and then four.

use crate::Fault;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus};

/// The two kinds of compression.
pub(super) const PLAIN: u8 = 1;
pub(super) const DEFLATED: u8 = 2;

/// What stopped a reader, after so many bytes.
type Stop = Option<(usize, Fault)>;

/// As many runs as can be read. What is inflated is taken from `allowance`.
pub(super) fn read(data: &[u8], compression: u8, allowance: &mut usize) -> (Vec<u32>, Stop) {
    let (mut plain, inflated, stop);
    match compression {
        PLAIN => (plain, stop) = (data, None),
        DEFLATED => {
            (inflated, stop) = inflate_within(data, allowance);
            plain = &inflated;
        }
        _ => return (Vec::new(), Some((0, Fault::BadField("kind of compression")))),
    }
    let mut runs = Vec::new();
    loop {
        let run;
        (run, plain) = match *plain {
            [] => return (runs, stop),
            [0, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
            [0, ..] => return (runs, stop.or(Some((data.len(), Fault::PulsesCutShort)))),
            [short, ref rest @ ..] => (short.into(), rest),
        };
        runs.push(run);
    }
}

fn inflate_within(data: &[u8], allowance: &mut usize) -> (Vec<u8>, Stop) {
    let mut state = InflateState::new_boxed(DataFormat::Zlib);
    let (mut inflated, mut read, mut buffer) = (Vec::new(), 0, [0; 4096]);
    let fault = loop {
        let step = inflate(&mut state, &data[read..], &mut buffer, MZFlush::None);
        read += step.bytes_consumed;
        inflated.extend(&buffer[..step.bytes_written]);
        match step.status {
            _ if inflated.len() > *allowance => break Some(Fault::InflatesTooFar),
            Ok(MZStatus::Ok) => {}
            Ok(MZStatus::StreamEnd) => break None,
            Err(MZError::Buf) => break Some(Fault::PulsesCutShort),
            _ => break Some(Fault::BadField("compressed data")),
        }
    };
    *allowance = allowance.saturating_sub(inflated.len());
    (inflated, fault.map(|fault| (read, fault)))
}

pub(super) fn deflate(runs: &[u32]) -> Vec<u8> {
    const LEVEL: u8 = 6;
    let mut bytes = Vec::with_capacity(runs.len());
    for &run in runs {
        match u8::try_from(run) {
            Ok(short @ 1..) => bytes.push(short),
            _ => bytes.extend([0].into_iter().chain(run.to_le_bytes())),
        }
    }
    compress_to_vec_zlib(&bytes, LEVEL)
}
