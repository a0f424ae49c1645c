//! A step whose time ran out.

use super::{Stop, at};
use std::time::Duration;
use zxforge_inspect::Place;

#[derive(Clone, Debug)]
pub(crate) struct Late {
    pub goal: Goal,
    pub limit: Duration,
    pub whereabouts: Whereabouts,
}

/// What was waited for.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Goal {
    #[error("\"{0}\" to appear")]
    Text(String),
    #[error("\"{0}\" to go")]
    NoText(String),
    #[error("line {0} to run")]
    Line(u16),
    #[error("the CPU to reach {0}")]
    Address(u16),
    #[error("the program to ask for a key")]
    Input,
    #[error("the program to ask for key {number} of {total}")]
    Key { number: usize, total: usize },
    #[error("the program to stop")]
    Stop,
    #[error("BASIC to start a line or wait for a key")]
    BetweenLines,
    #[error("the routine to return")]
    Return,
}

/// What the machine was doing instead.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Whereabouts {
    #[error("the program has stopped with {0}")]
    Stopped(Stop),
    #[error("the CPU is in `{0}`")]
    Routine(String),
    #[error("the program is in line {0}{place}", place = at(.1.as_ref()))]
    Line(u16, Option<Place>),
    #[error("the CPU is at {0}")]
    Address(u16),
}

impl Late {
    pub fn sides(&self) -> (String, String) {
        let Self { goal, limit, whereabouts } = self;
        (format!("{goal} within {} s", limit.as_secs_f64()), whereabouts.to_string())
    }
}
