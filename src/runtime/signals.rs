//! Handles signals. SIGINT and SIGTERM end the program at once, unless some work has *deferred*
//! them so that it can tidy up first.

use super::system::{OWN_STATUS, field};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{fmt, io};

/// The error that carries a signal up to `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupted {
    /// A SIGINT that came from the terminal, and not from another process.
    CtrlC,
    Sent(u8),
}

impl Interrupted {
    /// The value that stands for Ctrl-C in `deferred`. No signal has this number.
    #[cfg(unix)]
    const CTRL_C: usize = 256;

    fn decode(code: usize) -> Self {
        u8::try_from(code).map_or(Self::CtrlC, Self::Sent)
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stopped by a signal")
    }
}

impl std::error::Error for Interrupted {}

#[derive(Clone, Default)]
pub struct Signals {
    ends_at_once: Arc<AtomicBool>,
    /// The signal that was deferred, or 0.
    deferred: Arc<AtomicUsize>,
    has_come: Arc<AtomicBool>,
}

impl Signals {
    /// Installs the handlers. `end` is the function that ends the program after a signal.
    pub fn install(end: fn(Interrupted) -> !) -> io::Result<Self> {
        let signals = Self {
            ends_at_once: Arc::new(true.into()),
            deferred: Arc::default(),
            has_come: Arc::default(),
        };
        signals.listen(end).map(|()| signals)
    }

    /// Starts a thread that listens for signals, since only there is it safe to ask who sent one.
    /// If the thread can't start, signals keep their usual effect.
    #[cfg(unix)]
    fn listen(&self, end: fn(Interrupted) -> !) -> io::Result<()> {
        use signal_hook::iterator::{SignalsInfo, exfiltrator::WithRawSiginfo};
        let mut arrivals = SignalsInfo::<WithRawSiginfo>::new([0; 0])?;
        let (handle, signals) = (arrivals.handle(), self.clone());
        let listen = move || {
            for info in arrivals.forever() {
                #[cfg(any(target_vendor = "apple", target_os = "freebsd"))]
                let is_from_kernel = info.si_pid == 0;
                #[cfg(not(any(target_vendor = "apple", target_os = "freebsd")))]
                let is_from_kernel = info.si_code > 0;
                let is_ctrl_c = is_from_kernel && info.si_signo == SIGINT;
                let code = if is_ctrl_c { Interrupted::CTRL_C } else { info.si_signo as usize };
                if signals.ends_at_once.load(SeqCst) {
                    end(Interrupted::decode(code));
                }
                signals.deferred.store(code, SeqCst);
            }
        };
        if std::thread::Builder::new().spawn(listen).is_ok() {
            for signal in not_ignored([SIGINT, SIGTERM]) {
                handle.add_signal(signal)?;
                flag::register(signal, self.has_come.clone())?;
            }
        }
        Ok(())
    }

    #[cfg(not(unix))]
    fn listen(&self, _: fn(Interrupted) -> !) -> io::Result<()> {
        for signal in not_ignored([SIGINT, SIGTERM]) {
            flag::register_conditional_shutdown(signal, 128 + signal, self.ends_at_once.clone())?;
            flag::register_usize(signal, self.deferred.clone(), signal as usize)?;
        }
        Ok(())
    }

    /// Defers SIGINT and SIGTERM. From now on they don't end the program, and only make `check`
    /// fail.
    pub fn defer(&self) {
        self.ends_at_once.store(false, SeqCst);
    }

    /// Defers SIGINT, SIGTERM, and the signals with which a scheduler or a lost terminal ends a
    /// job. From now on they only make `check` fail.
    pub fn defer_warnings(&self) -> io::Result<()> {
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};
            // `nohup` makes the program ignore SIGHUP, and we must respect that. Only Linux lets us
            // find it out.
            let hang_up = cfg!(target_os = "linux").then_some(SIGHUP);
            self.defer_too([SIGUSR1, SIGUSR2, SIGXCPU].into_iter().chain(hang_up))?;
        }
        self.defer_too([])
    }

    /// Defers SIGINT, SIGTERM, and the other signals that would leave the terminal in raw mode.
    /// From now on they only make `check` fail.
    pub fn defer_all(&self) -> io::Result<()> {
        #[cfg(unix)]
        self.defer_too([signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT])?;
        self.defer_too([])
    }

    fn defer_too(&self, signals: impl IntoIterator<Item = c_int>) -> io::Result<()> {
        self.defer();
        let register =
            |signal| flag::register_usize(signal, self.deferred.clone(), signal as usize);
        not_ignored(signals).try_for_each(|signal| register(signal).map(drop))
    }

    pub fn check(&self) -> Result<(), Interrupted> {
        // If a signal has come, wait until the listener has stored it. The signal must be reported
        // instead of any error that it caused, such as a closed pipe.
        while self.has_come.load(SeqCst) && self.deferred.load(SeqCst) == 0 {
            std::thread::yield_now();
        }
        match self.deferred.load(SeqCst) {
            0 => Ok(()),
            code => Err(Interrupted::decode(code)),
        }
    }
}

/// Leaves out the signals that were already ignored when the program started, as SIGHUP is under
/// `nohup`. That needs the system to report them.
pub fn not_ignored(signals: impl IntoIterator<Item = c_int>) -> impl Iterator<Item = c_int> {
    let ignored = field(OWN_STATUS, "SigIgn:").and_then(|set| u64::from_str_radix(&set, 16).ok());
    signals.into_iter().filter(move |signal| ignored.unwrap_or(0) >> (signal - 1) & 1 == 0)
}
