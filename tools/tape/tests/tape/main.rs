//! The crate through its public API.

mod audio_in;
mod audio_out;
mod contents;
mod files;
mod flaws;
mod mutation;
mod playing;
mod pulse_files;
mod samples;
mod timings;
mod wear;
