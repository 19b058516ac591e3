//! Holds back Ctrl+C and `kill`, so that a match can first clear up and report.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The signal that has come, or 0.
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        let caught = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(SeqCst) != 0
    }

    /// Dies of the signal, if one came. That tells a shell to end its loop or script too.
    pub fn release(self) -> io::Result<()> {
        match self.0.load(SeqCst) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as _),
        }
    }
}
