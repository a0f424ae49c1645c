//! Test scripts: short text files that load a program, use it as a person would, and check it.
//!
//! ```text
//! load game.toml
//!
//! test "the first move"
//!     type "A1\n"
//!     expect text "YOUR TURN"
//!     expect score = 10
//! ```
//!
//! [`Script::read`] parses one, and [`run`] runs many in parallel. Files and ROMs come from a [`Host`].

mod expression;
mod family;
mod fault;
mod golden;
mod junit;
mod numbers;
mod outcome;
mod parse;
mod runner;
mod schedule;
mod script;
mod session;

pub use junit::{errors_to_junit, to_junit};
pub use outcome::{Failure, Outcome, Results, Verdict};
pub use parse::{Sequel, Word, WordKind};
pub use runner::{Host, Options, Unavailable, run, run_with};
pub use schedule::{InTurn, Scheduler};
pub use script::Script;
