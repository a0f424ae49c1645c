//! The crate through its public API.

mod audio_in;
mod audio_out;
mod files;
mod mutation;
mod playing;
mod samples;
mod wear;
