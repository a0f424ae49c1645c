//! Holds back Ctrl-C while files are half written, for just long enough to remove them.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

struct Signals {
    /// Whether a signal ends the program at once, as usual.
    is_fatal: Arc<AtomicBool>,
    /// The one that was held back, or 0.
    caught: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { is_fatal: Arc::new(true.into()), caught: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // Without a handler, what is left waits for the next command to sweep it.
        let _unhandled = flag::register_conditional_default(signal, signals.is_fatal.clone())
            .and_then(|_| flag::register_usize(signal, signals.caught.clone(), signal as usize));
    }
    signals
});

/// While this lives a signal waits, and when it is dropped the signal takes effect.
pub struct Deferral(&'static Signals);

/// A file whose writes fail once a signal has come.
pub struct Interruptible(File, &'static Signals);

impl Deferral {
    pub fn begin() -> Self {
        SIGNALS.is_fatal.store(false, SeqCst);
        Self(&SIGNALS)
    }

    /// Whether a signal has come. Ctrl-C is then spent, but any other still takes effect.
    pub fn take_interrupt(&self) -> bool {
        let caught = &self.0.caught;
        caught.compare_exchange(SIGINT as usize, 0, SeqCst, SeqCst).unwrap_or_else(|other| other)
            != 0
    }

    pub fn interruptible(&self, file: File) -> Interruptible {
        Interruptible(file, self.0)
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        self.0.is_fatal.store(true, SeqCst);
        if let signal @ 1.. = self.0.caught.load(SeqCst) {
            let _unknown_signal = low_level::emulate_default_handler(signal as i32);
        }
    }
}

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Not `Interrupted`, which only makes the caller try again.
        if self.1.caught.load(SeqCst) == 0 {
            self.0.write(bytes)
        } else {
            Err(io::Error::other("it was interrupted"))
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Seek for Interruptible {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}
