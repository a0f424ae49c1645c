//! Stops a program, looks into it and runs it backwards, in BASIC and Z80 alike.
//!
//! A machine is a value and its runs are repeatable. So the past is kept as a few copies of the
//! machine and the keys that were pressed, and any moment is found again by replaying from a copy.
//!
//! - A [`Sentry`] looks on at full speed for signs of a crash. When it sees one, it replays the last
//!   seconds with a closer watch, and traces the [`Crash`] to its first cause.
//! - A [`Debugger`] has breakpoints, watchpoints, steps in both directions, and expressions.
//! - A [`Console`] works a debugger with gdb's words.
//!
//! Nothing here knows of a terminal, a window or a protocol.

mod calls;
mod console;
mod crash;
mod debugger;
mod error;
mod expression;
mod family;
mod flow;
mod history;
mod program;
pub mod registers;
mod scene;
mod sentry;
mod slots;
mod stepper;
mod stoppage;
mod symbols;
pub mod variables;

pub use console::{Console, Reply, Vocabulary};
pub use crash::Crash;
pub use debugger::{
    Breakpoint, Count, Debugger, Direction, Hit, Location, Motion, Planner, Rules, Settings, Stop,
    Target, Use,
};
pub use error::{Error, Result};
pub use expression::Value;
pub use scene::{Frame, Scene};
pub use sentry::Sentry;
pub use stoppage::Stoppage;
pub use symbols::{Spot, Symbols};
pub use zxforge_inspect::Place;
