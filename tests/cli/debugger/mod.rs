//! The debugger, and the crashes that `run` and `test` explain.

mod commands;
mod compiled;
mod crashes;
mod history;
mod sessions;
mod stepping;
mod watching;

use sessions::{converse, game};
