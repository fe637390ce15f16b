//! SIGINT and SIGTERM end the program at once, with 130 and 143, unless some work has asked to
//! tidy up first.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{fmt, io};

/// The error that carries a signal up to `main`.
#[derive(Debug)]
pub struct Interrupted {
    pub exit_code: u8,
}

impl Interrupted {
    pub const BY_KEYBOARD: Self = Self { exit_code: 128 + SIGINT as u8 };
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stopped by a signal")
    }
}

impl std::error::Error for Interrupted {}

pub struct Signals {
    exit_at_once: Arc<AtomicBool>,
    exit_code: Arc<AtomicUsize>,
}

impl Signals {
    pub fn install() -> io::Result<Self> {
        let signals = Self { exit_at_once: Arc::new(true.into()), exit_code: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(
                signal,
                128 + signal,
                signals.exit_at_once.clone(),
            )?;
            flag::register_usize(signal, signals.exit_code.clone(), 128 + signal as usize)?;
        }
        Ok(signals)
    }

    /// From now on a signal, however often it comes, only makes `check` fail.
    pub fn defer(&self) {
        self.exit_at_once.store(false, SeqCst);
    }

    /// As `defer`, and for the other signals that would leave a terminal in raw mode. A count
    /// leaves those alone, so that `nohup` works.
    pub fn defer_all(&self) -> io::Result<()> {
        self.defer();
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
            flag::register_usize(signal, self.exit_code.clone(), 128 + signal as usize)?;
        }
        Ok(())
    }

    pub fn check(&self) -> Result<(), Interrupted> {
        match self.exit_code.load(SeqCst) {
            0 => Ok(()),
            code => Err(Interrupted { exit_code: code as u8 }),
        }
    }
}
