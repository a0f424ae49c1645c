//! Why a program has stopped.

use crate::{Crash, Stoppage};
use std::fmt;
use std::time::Duration;

/// The end of a run. It displays as one line or more, or as nothing for [`Stop::Arrived`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Stop {
    /// It is where the step was to take it.
    Arrived,
    /// At one or more breakpoints or watchpoints.
    Hit(Vec<Hit>),
    /// Just before the write that was looked for.
    LastWrite(String),
    /// There is no such write in all that is remembered, and the program has not moved.
    NeverWritten(Duration),
    /// The program has crashed.
    Crash(Box<Crash>),
    /// Just after a return that [`Settings::check_returns`](super::Settings::check_returns) objects to.
    StrayReturn(String),
    /// BASIC has stopped.
    Report(Box<Stoppage>),
    /// The ROM wants a key, and there is nobody to press one.
    Waiting,
    /// The limit on one run is up.
    TimeUp(Duration),
    /// The host asked.
    Paused,
    /// Nothing earlier is remembered.
    StartOfHistory,
}

/// A breakpoint or a watchpoint that has been set off.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hit {
    /// Its number.
    pub id: u32,
    /// Whether it is a watchpoint.
    pub is_watch: bool,
    /// What set it off, or why its condition could not be worked out.
    pub news: Option<String>,
}

impl fmt::Display for Hit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", if self.is_watch { "watchpoint" } else { "breakpoint" }, self.id)?;
        self.news.iter().try_for_each(|news| write!(f, ": {news}"))
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Arrived => Ok(()),
            Self::Hit(hits) => hits.iter().try_for_each(|hit| writeln!(f, "{hit}")),
            Self::LastWrite(news) | Self::StrayReturn(news) => writeln!(f, "{news}"),
            Self::NeverWritten(past) => writeln!(
                f,
                "nothing has written there in the {:.2} s that are remembered",
                past.as_secs_f64()
            ),
            Self::Crash(crash) => {
                write!(f, "the program crashed: {}\n{}", crash.symptom, crash.details())
            }
            Self::Report(stoppage) if stoppage.report.is_error() => {
                write!(f, "the program stopped with {}\n{stoppage}", stoppage.report)
            }
            Self::Report(stoppage) => writeln!(f, "the program stopped with {}", stoppage.report),
            Self::Waiting => writeln!(f, "the machine is waiting for a key"),
            Self::TimeUp(limit) => writeln!(f, "still running after {} s", limit.as_secs_f64()),
            Self::Paused => writeln!(f, "paused"),
            Self::StartOfHistory => writeln!(f, "this is as far back as the history goes"),
        }
    }
}
