//! A step whose time ran out.

use super::{Stop, at};
use std::time::Duration;
use zxforge_debug::Scene;
use zxforge_inspect::Place;

#[derive(Clone, Debug)]
pub(crate) struct Late {
    pub goal: Goal,
    pub limit: Duration,
    pub whereabouts: Whereabouts,
    /// Unless BASIC has stopped.
    pub scene: Option<Scene>,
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
    #[error("{0} {1} times, and not only {2},")]
    Times(Box<Goal>, usize, usize),
    /// What was wanted, and what there was at the end.
    #[error("{0}")]
    Condition(String, String),
    #[error("the CPU to come round to {0} again")]
    Round(u16),
    #[error("the machine to restart")]
    Restart,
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
        let Self { goal, limit, whereabouts, .. } = self;
        let actual = match goal {
            Goal::Condition(_, actual) => format!("{actual}, and {whereabouts}"),
            _ => whereabouts.to_string(),
        };
        (format!("{goal} within {} s", limit.as_secs_f64()), actual)
    }

    pub fn details(&self) -> String {
        match (&self.whereabouts, &self.scene) {
            (Whereabouts::Stopped(stop), _) => stop.details(),
            (_, scene) => scene.as_ref().map(Scene::to_string).unwrap_or_default(),
        }
    }
}
