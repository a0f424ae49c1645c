//! Looks into a running machine, and says what it sees in terms of the sources.
//!
//! [`DebugInfo`] ties addresses and line numbers to source text. The rest are
//! [`Watcher`](zxforge_machine::Watcher)s, which a driver tells of everything that happens.

mod audio;
mod compat;
mod coverage;
mod debug_info;
mod film;
pub mod photo;
mod profile;
mod subject;
mod text;
mod trace;

pub use audio::Audio;
pub use coverage::{Coverage, Language, LineHits, Tally};
pub use debug_info::{Data, DataKind, DebugInfo, EndOfCode, Excerpt, Place, Site};
pub use film::Film;
pub use profile::Profile;
pub use subject::{Loadable, Medium, NoSuchProgram, Subject, wind_to};
pub use text::one_line;
pub use trace::Trace;
