//! Threads and the time of day, which not every host has.

/// Decides when and where tests run.
pub trait Scheduler: Sync {
    /// Does `job` for every item, in any order or all at once, and gives the results in order.
    fn map<T: Sync, R: Send>(&self, items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R>;

    /// Does `job`, and says how many seconds it took.
    fn time<R>(&self, job: impl FnOnce() -> R) -> (R, f64);
}

/// Runs one test after another, and times none. This works anywhere, as in a browser.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct InTurn;

impl Scheduler for InTurn {
    fn map<T: Sync, R: Send>(&self, items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
        items.iter().map(job).collect()
    }

    fn time<R>(&self, job: impl FnOnce() -> R) -> (R, f64) {
        (job(), 0.0)
    }
}

/// The most that the platform can do.
#[cfg(target_family = "wasm")]
pub(crate) use InTurn as Fastest;

/// The most that the platform can do: a thread for each core, and the system's clock.
#[cfg(not(target_family = "wasm"))]
pub(crate) struct Fastest;

#[cfg(not(target_family = "wasm"))]
impl Scheduler for Fastest {
    fn map<T: Sync, R: Send>(&self, items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
        use rayon::prelude::*;
        items.par_iter().map(&job).collect()
    }

    fn time<R>(&self, job: impl FnOnce() -> R) -> (R, f64) {
        let start = std::time::Instant::now();
        (job(), start.elapsed().as_secs_f64())
    }
}
